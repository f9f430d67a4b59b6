//! Reading what people write and save: sheets, boss files, game files and ranges.
//!
//! Bytes become a [`sheet::Sheet`] of cells whatever the format, a header turns that into
//! [`records::Records`], and `shop` and `roster` give the records their meaning.
//! [`SheetOptions`] carries what the user said to each step.

mod aligned;
mod boss_file;
mod coins;
mod delimited;
mod field;
mod filter;
mod formats;
#[cfg(test)]
mod fuzz;
mod game_file;
mod header;
mod json;
mod markdown;
mod notes;
mod number;
mod options;
mod prices;
mod range;
mod records;
mod roster;
mod rule_keys;
mod schema;
mod selection;
mod sheet;
mod shop;
mod source;
mod stat_columns;
mod summary;
mod toml_text;
mod unpacked;
mod vocabulary;
mod workbook;
mod xlsx_markup;

pub use boss_file::read_boss;
pub use coins::Coins;
pub use filter::{Condition, Test};
pub use game_file::{GameFile, GameOrShop, TEMPLATE, read_game_or_shop};
pub use header::check_choice;
pub use notes::Notes;
pub use options::{ColumnChoice, ColumnName, SheetOptions, parse_encoding};
pub use prices::parse_cost_unit;
pub use range::{parse_axis, parse_boss_hp_range, parse_stat_range, parse_whole};
pub use roster::read_roster;
pub use shop::{file_slot, read_shops};
pub use source::Source;
pub use summary::is_summary;
