//! Reading what people write and save: sheets, boss files, game files and ranges.
//!
//! Bytes become a [`sheet::Sheet`] of cells whatever the format, a header turns that into
//! [`records::Records`], and `shop` and `roster` give the records their meaning.

mod aligned;
mod boss_file;
mod delimited;
#[cfg(test)]
mod fuzz;
mod game_file;
mod header;
mod notes;
mod number;
mod range;
mod records;
mod roster;
mod schema;
mod sheet;
mod shop;
mod source;
mod unpacked;
mod workbook;

pub use boss_file::read_boss;
pub use game_file::{GameFile, GameOrShop, TEMPLATE, read_game_or_shop};
pub use notes::Notes;
pub use range::{parse_boss_hp_range, parse_stat_range, parse_whole};
pub use roster::read_roster;
pub use shop::read_shop;
