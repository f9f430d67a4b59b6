//! What records mean: shops, rosters and the other kinds of sheet.

pub mod boss_file;
pub mod encounters;
pub mod levels;
pub mod party;
pub mod patch;
pub mod roster;
pub mod route;
mod shelves;
pub mod shop;
pub mod tactics;
#[cfg(test)]
mod tests;
