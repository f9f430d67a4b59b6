//! Reading what people write and save: sheets, boss files, game files and ranges.
//!
//! Each folder imports only from those before it. `text` reads bytes and numbers, `sheet` makes cells of
//! any format, `records` puts them under a header, `content` gives them their meaning, and `game_file`
//! says which sheets a game has. [`SheetOptions`] carries what the user said to each step.

mod content;
#[cfg(all(test, feature = "workbooks"))]
mod fuzz;
mod game_file;
mod records;
mod sheet;
mod text;

pub use content::boss_file::read_boss;
pub use content::shop::{file_slot, read_shops};
pub use game_file::{GameFile, GameOrShop, GivenSheets, TEMPLATE, read_game_or_shop};
pub use records::prices::parse_cost_unit;
pub use records::summary::is_summary;
pub use sheet::column_name::ColumnName;
pub use sheet::filter::{Condition, SheetKind, Test};
pub use sheet::options::{ColumnChoice, SheetOptions, parse_encoding};
pub use text::coins::Coins;
pub use text::notes::Notes;
pub use text::range::{parse_axis, parse_boss_hp_range, parse_stat_range, parse_whole};
pub use text::source::{Input, Source};
