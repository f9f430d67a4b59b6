//! Files as people save them.

mod game_files;
mod json_and_markdown;
mod limits;
mod real_sheets;
mod sheet_options;
mod text;
mod workbooks;

#[cfg(unix)]
pub use text::SHOP;
