//! What records mean: shops, rosters and the other kinds of sheet.

pub mod boss_file;
pub mod encounters;
pub mod levels;
pub mod patch;
pub mod roster;
pub mod shop;
#[cfg(test)]
mod tests;
