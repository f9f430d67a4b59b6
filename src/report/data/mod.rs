//! What a report knows: typed answers and findings, before any chart or page is made of them.

mod ahead;
mod answers;
mod appraisal;
mod contents;
mod curve;
mod findings;
mod grid_sweep;
mod loadout_map;
mod obstacle;
mod origin;
mod player_axes;
mod policy_map;
mod potion_plans;
mod ranges;
mod story;
mod subject;
mod usage;

pub use answers::{Gap, HpRun, answer_one};
pub use appraisal::{Appraisal, Part};
pub use contents::Contents;
pub use curve::chance_curve;
pub use findings::{Findings, odds_in_words};
pub use grid_sweep::GridSweep;
pub use loadout_map::LoadoutMap;
pub use origin::{Flag, Origin, Scope};
pub use player_axes::{AxisSweep, PlayerAxis};
pub use potion_plans::PotionPlans;
pub use ranges::round_step;
pub use story::Story;
pub use subject::Subject;
pub use usage::{Depth, Usage};
