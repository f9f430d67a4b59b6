//! The report: standard tables, findings in plain words, charts, and a page to explore them.

mod answers;
mod charts;
mod contents;
mod curve;
mod files;
mod findings;
mod first_release;
mod ownership;
mod page;
mod plans;
mod roster;
mod spanning;
mod subject;
mod survey;

pub use answers::answer_one;
pub use contents::Contents;
pub use curve::chance_curve;
pub use files::{row_counts, write};
pub use page::{Book, live_page};
pub use subject::{Flag, Origin, Subject};
