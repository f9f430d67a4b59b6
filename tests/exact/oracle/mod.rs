//! A slow and plain lootsweep: it lists every loadout and plays out every fight.
//!
//! It knows the library only by its public API. The library's own tests include it too, to reach the
//! paths that its smaller test constants open.

pub mod answers;
pub mod checks;
pub mod duel;
pub mod generate;
pub mod rules;
pub mod shop;
pub mod stats;
pub mod table;
