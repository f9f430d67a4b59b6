//! The best play of one fighter: every state that it can come to, and what it comes to on average.

mod following;
mod occupancy;
mod situations;
mod worked;
