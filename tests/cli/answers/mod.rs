//! What each command answers.

mod advice;
mod axes;
mod basis;
mod chance;
mod given;
mod known;
mod large_shops;
mod parties;
mod rules;
