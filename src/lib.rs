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
//!
//! # Features
//!
//! All are on by default. With `default-features = false` the engine is left, with every table and
//! the text formats, and it builds much sooner.
//!
//! | Feature | Adds |
//! |---|---|
//! | `cli` | the program, `run_command_line` and `Runner` |
//! | `page` | the commands `report` and `serve` |
//! | `workbooks` | reading xlsx and ods, and writing xlsx |
//! | `parquet` | writing Parquet |
#![warn(missing_docs, missing_debug_implementations)]
// Parts of the engine serve only the features. The default build is the one that finds dead code.
#![cfg_attr(
    not(all(feature = "page", feature = "parquet", feature = "workbooks")),
    allow(dead_code, unused_imports)
)]

// The tests' oracle names the crate as its users do.
#[cfg(test)]
extern crate self as lootsweep;

// A module imports only from those below it. `docs/code.md` is the map.
#[cfg(feature = "cli")]
mod cli;

#[cfg(feature = "page")]
mod serve;

#[cfg(feature = "page")]
mod report;

#[cfg(feature = "cli")]
pub mod request;

#[cfg(feature = "cli")]
mod import;

mod query;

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
mod kept;
mod limits;
mod words;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

pub use analysis::{Fight, Outcome, Tuning};
#[cfg(feature = "cli")]
pub use cli::runner::{Flag, Listener, Runner};
#[cfg(feature = "cli")]
pub use cli::{run_command_line, run_command_line_with};
pub use combat::{Basis, Chance};
pub use error::{Error, ErrorKind};
pub use game::{
    Aim, Area, Better, Boss, Bosses, Commands, Decimal, Enemy, Game, Interrupt, Item, Level, Member, Move,
    Odds, Patch, Play, Potions, Route, Search, Slot, Stat, Tactic,
};
pub use input::GameFile;
pub use potion::{Attack, Inventories, Plan};
pub use query::Query;
pub use run::Progress;
pub use search::Solver;
#[cfg(feature = "cli")]
pub use table::{Array, ArrayValues};
pub use table::{Format, Row, Value};
