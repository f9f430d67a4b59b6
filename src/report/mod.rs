//! The report: standard tables, findings in plain words, charts, and a page to explore them.

pub mod charts;
mod data;
mod files;
mod folder;
pub mod page;

pub use data::{
    Appraisal, Contents, Depth, Flag, HpRun, LoadoutMap, Origin, Part, Scope, Story, Subject, answer_one,
    chance_curve,
};
pub use files::{row_counts, write};
