//! What a report knows: typed answers and findings, before any chart or page is made of them.

mod answers;
mod contents;
mod curve;
mod findings;
mod gather;
mod grid_sweep;
mod obstacle;
mod origin;
mod player_axes;
mod policy_map;
mod potion_plans;
mod ranges;
mod rationed;
mod roster;
mod story;
mod subject;
mod undecided;
mod usage;

pub use answers::{Gap, HpRun, answer_one, answer_roster};
pub use contents::Contents;
pub use curve::chance_curve;
pub use grid_sweep::GridSweep;
pub use origin::{Flag, Origin, Scope};
pub use player_axes::{AxisSweep, PlayerAxis};
pub use potion_plans::PotionPlans;
pub use ranges::round_step;
pub use story::Story;
pub use subject::Subject;
pub use usage::{Depth, Usage};
