//! The program, run as a user runs it. One test binary, so that it links once.

mod advice;
mod answers;
mod axes;
mod bad_rules;
mod battle_advice;
mod battles;
mod chance;
mod designing;
mod docs;
mod encounters;
mod flags;
mod formats;
mod game_files;
mod import;
mod json_and_markdown;
mod large_shops;
mod limits;
#[cfg(unix)]
mod outputs;
mod patches;
mod readers;
mod real_sheets;
mod report;
mod report_folder;
mod rules;
mod sandbox;
mod serve;
mod sheet_options;
mod sheets;
mod shell;
#[cfg(windows)]
mod windows;
mod workbench;
mod workbooks;
