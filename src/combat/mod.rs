//! Fights. A search holds a [`Fighter`] that it cannot look into, and asks an [`Evaluator`] whether it wins,
//! what its chance is, and how the fight ends.

mod chance;
mod context;
pub mod duel;
mod ending;
mod evaluator;
mod exact;
mod matchup;
mod measure;
mod memo;
mod model;
mod opening;
mod policy;
mod simulate;
mod strikes;

pub use chance::{Basis, Chance};
use chance::{RISK, SLACK};
pub use context::Context;
pub use duel::{Grain, Hits, Lean, Log};
pub use ending::{Ending, Figure};
pub use evaluator::{Account, Battle, Detail, Evaluator, Fighter, Simulator, Tale, survival};
pub use matchup::Matchup;
pub use measure::{Measured, SureFight, Wanted, is_unlimited, too_large};
pub use model::Model;
pub use opening::{BossHp, Opening};
pub use policy::{Advice, Situation, StatePlan};
pub use simulate::{Plan as PlayPlan, Repertoire, Sample, Target};
