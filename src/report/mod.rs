//! The report: standard tables, findings in plain words, charts, and a page to explore them.

mod charts;
mod data;
mod files;
mod folder;
mod page;
mod roster_table;

pub use data::{
    Contents, Depth, Flag, HpRun, Origin, Scope, Story, Subject, Usage, answer_one, answer_roster,
    chance_curve,
};
pub use files::{row_counts, write};
pub use page::{Interner, item_verdicts, live_page};
