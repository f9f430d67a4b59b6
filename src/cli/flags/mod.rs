//! The flags that commands share.

pub mod boss;
pub mod draft;
pub mod game;
pub mod output;
pub mod player;
pub mod potion;
pub mod rule;
pub mod sheet;
#[cfg(feature = "page")]
pub mod subject;
