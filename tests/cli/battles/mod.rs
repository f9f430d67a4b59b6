//! Battles, encounters and parties.

mod bad_rules;
mod encounters;
mod large;
mod large_duels;
mod moves;
mod parties;
