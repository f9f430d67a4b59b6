//! The one model of a round, for any number of fighters.
//!
//! A [`Layout`] says who is in a matchup and where their numbers are kept. A [`Model`] adds one loadout, with each
//! formula compiled for each pair of fighters. A [`Play`] takes a [`State`] on to the next decision, over a source
//! of [`Luck`] that draws outcomes or lists them.

mod compiled;
mod expression;
mod layout;
mod library;
mod liveness;
mod log;
mod luck;
mod pick;
mod play;
mod policy;
mod rules;
mod state;
mod statuses;
mod step;

pub use compiled::{Model, start_of};
pub use layout::{Field, Fighter, Layout, Team};
pub use log::Log;
pub use luck::{Draws, Listing, Luck};
pub use play::{Play, Watcher};
pub use policy::Policy;
pub use state::{Agenda, Phase, Pick, State};
pub use step::Halt;
