//! A file for each command.

pub mod best;
pub mod check;
pub mod completions;
pub mod diff;
pub mod fight;
pub mod frontier;
pub mod import;
pub mod init;
pub mod items;
pub mod loadouts;
pub mod plan;
#[cfg(feature = "page")]
pub mod report;
#[cfg(feature = "page")]
pub mod serve;
pub mod sweep_bosses;
pub mod sweep_potions;
pub mod tactics;
pub mod tune;
