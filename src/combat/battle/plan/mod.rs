//! The best play of one fighter: every state that it can come to, and what it comes to on average.

mod occupancy;
mod policy;
mod tactics;
mod worked;
