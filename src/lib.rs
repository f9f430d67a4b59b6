//! Exact, parallel search over RPG fights.
//!
//! - Given a shop and a boss, what is the least gold that wins, and the most that still loses?
//!   Build a [`Solver`] from a [`Game`], and call [`Solver::fight`].
//! - Given coloured potions, which split into attacks of distinct colours deals the most damage?
//!   Call [`Potions::plan`].
//!
//! A [`Query`] answers either for whole ranges at once, as a table in any [`Format`], and
//! [`GameFile`] reads your own game.
//!
//! ```
//! use lootsweep::{Bosses, Format, Game, Query, Solver};
//!
//! let solver = Solver::new(&Game::classic())?;
//! let bosses = Bosses::grid("100..103:3", "9", "2")?;
//! let mut csv = Vec::new();
//! Query::bosses(&solver, &bosses)
//!     .columns(["boss_hp", "min_win_cost", "max_loss_cost"])
//!     .write(Format::Csv, &mut csv)?;
//! assert_eq!(csv, b"boss_hp,min_win_cost,max_loss_cost\n100,111,188\n103,121,201\n");
//! # Ok::<(), lootsweep::Error>(())
//! ```
#![warn(missing_docs, missing_debug_implementations)]

// The tests' oracle names the crate as its users do.
#[cfg(test)]
extern crate self as lootsweep;

// A module imports only from those below it. `docs/code.md` is the map.
mod cli;

mod serve;

mod report;

mod import;

mod query;
#[cfg(test)]
mod query_tests;

mod table;

mod input;

mod analysis;

mod search;

mod run;

mod combat;

mod potion;

mod game;

mod formula;

mod error;
mod limits;
mod words;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

pub use analysis::{Fight, Outcome};
pub use cli::run_command_line;
pub use error::{Error, ErrorKind};
pub use game::{Better, Boss, Bosses, Decimal, Enemy, Game, Item, Move, Play, Potions, Search, Slot, Stat};
pub use input::GameFile;
pub use potion::{Attack, Inventories, Plan};
pub use query::Query;
pub use run::Progress;
pub use search::Solver;
pub use table::{Format, Row, Value};
