//! A game's rules for one loadout and its foes, with every fixed stat worked into the formulas.
//!
//! What is left reads only fields. Moves that cannot be open are gone, and so are changes to counters
//! that nothing reads. Loadouts with equal scripts differ at most in where they start.

mod compile;
mod interner;
mod parts;

pub use compile::{Pairing, Script, Variant, compile};
pub use interner::{Interner, Part};
pub use parts::{Action, CompiledEffect, Expr, Op, Sink};
