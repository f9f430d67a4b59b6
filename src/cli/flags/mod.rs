//! A request's flags as arguments, and the flags that only the command line has.

mod filled;
mod output;
#[cfg(feature = "page")]
mod subject;

pub use filled::{Filled, request_of};
pub use output::OutputFlags;
#[cfg(feature = "page")]
pub use subject::SubjectOptions;
