//! Battles, encounters and parties.

mod bad_rules;
mod encounters;
mod moves;
