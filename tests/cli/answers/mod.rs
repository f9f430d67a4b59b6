//! What each command answers.

mod advice;
mod axes;
mod chance;
mod known;
mod large_shops;
mod rules;
