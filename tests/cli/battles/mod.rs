//! Battles, encounters and parties.

mod bad_rules;
mod encounters;
mod large;
mod moves;
mod parties;
