//! What records mean: shops, rosters and the other kinds of sheet.

pub mod boss_file;
pub mod roster;
pub mod shop;
