//! The search for a party, and for any battle that the other strategies cannot finish.
//!
//! Where the loadouts are few and each fight is small, the [`listing`] solves them all. Otherwise a [`shopper`] climbs
//! through simulated fights, guided by a [`regression`] of the odds on what each member wears. What it finds is then
//! solved exactly if that fits, and otherwise measured on fresh luck.

mod errands;
mod listing;
mod memory;
mod proposals;
mod regression;
mod searcher;
mod shopper;

pub use memory::Memory;
pub use searcher::Trials;
