//! The report: standard tables, findings in plain words, charts, and a page to explore them.

mod answers;
mod charts;
mod contents;
mod curve;
mod files;
mod findings;
mod first_release;
mod gather;
mod ladders;
mod obstacle;
mod origin;
mod ownership;
mod page;
mod picture;
mod plans;
mod rationed;
mod roster;
mod roster_table;
mod spanning;
mod subject;
mod survey;
mod telling;
mod undecided;
mod usage;

pub use answers::{Stretch, answer_one, answer_roster};
pub use contents::Contents;
pub use curve::chance_curve;
pub use files::{row_counts, write};
pub use origin::{Flag, Origin, Scope};
pub use page::{Book, item_verdicts, live_page};
pub use subject::Subject;
pub use telling::Telling;
pub use usage::{Depth, Usage};
