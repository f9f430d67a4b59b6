//! Typed options and messages, which the command line, Python and the page each fill in.
//!
//! A [`Request`] holds what was given for each flag. Each option is declared once, where its struct reads it from
//! a `Form`, and that declaration is also the flag's help and Python's keyword. A [`Runner`](crate::Runner) answers.
//!
//! ```
//! use lootsweep::request::{Cache, Request};
//! use lootsweep::{Array, ArrayValues, Listener, Progress, Runner};
//! use std::sync::{Arc, Mutex};
//!
//! #[derive(Default)]
//! struct Kept(Mutex<Vec<Array>>);
//!
//! impl Progress for Kept {}
//! impl Listener for Kept {
//!     fn batch(&self, arrays: Vec<Array>) {
//!         self.0.lock().unwrap().extend(arrays);
//!     }
//! }
//!
//! let request = Request::new().with("hp", "100").with("damage", "8").with("armor", "2");
//! let kept = Arc::new(Kept::default());
//! Runner::new().answer("fight", &request.with("columns", "min_win_cost"), &mut Cache::default(), kept.clone())?;
//! assert_eq!(kept.0.lock().unwrap()[0].values, ArrayValues::Whole(vec![91]));
//! # Ok::<(), lootsweep::Error>(())
//! ```

pub(crate) mod form;
mod given;
pub(crate) mod load;
pub(crate) mod options;
pub(crate) mod questions;
pub(crate) mod runner;
pub(crate) mod session;

pub use crate::error::{Mention, Message, Note, NoteKind};
pub use crate::input::Input;
pub use given::{Given, Request};
pub use load::Cache;
pub use questions::{COMMANDS, Command, Status};
