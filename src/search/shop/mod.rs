//! The shop as every strategy sees it: what is on sale, what is legal, and how a purchase is written.

pub mod enumerate;
pub mod legality;
pub mod loadout;
pub mod offer;
mod owners;
pub mod racks;
pub mod reading;
pub mod stock;
pub mod tally;
