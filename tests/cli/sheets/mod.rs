//! Files as people save them.

mod advice;
mod columns;
mod encounters;
mod game_files;
mod json_and_markdown;
mod levels;
mod limits;
mod parties;
mod real_sheets;
mod sheet_options;
mod text;
mod toml_and_xml;
mod workbooks;

#[cfg(unix)]
pub use text::SHOP;
