//! Typed options and messages, which the command line, Python and the page each fill in.

pub use crate::error::{Mention, Message, Note, NoteKind};
