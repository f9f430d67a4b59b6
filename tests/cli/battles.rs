//! Battles, as a user runs them.
