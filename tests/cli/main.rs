//! The program, run as a user runs it. One test binary, so that it links once.
#![cfg(unix)]

mod answers;
mod docs;
mod flags;
mod formats;
mod game_files;
mod limits;
mod outputs;
mod report;
mod sandbox;
mod sheets;
mod workbooks;
