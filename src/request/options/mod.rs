//! The options that commands share.

mod axes;
mod game;
mod many_bosses;
mod one_boss;
mod player;
mod potions;
mod rules;
mod run;
mod sheets;
mod shop;
mod values;

pub use game::{GameOptions, Sources, open_game_file};
pub use many_bosses::ManyBosses;
pub use one_boss::OneBoss;
pub use potions::PotionOptions;
pub use run::{RunOptions, read_shard, thread_pool};
pub use values::{count, count_in, formula, share};
