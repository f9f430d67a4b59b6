//! A shop that is too large for one strategy. The user hears of it only after asking for that one by name.

use crate::error::{Error, ErrorKind};

const FLAG: &str = "--search auto";

pub fn too_large(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::Limit, cause)
        .advising("remove items or slots, or let lootsweep choose the search")
        .flags(FLAG)
}

/// Whether it is the shop that is too large, and not a fight or a formula.
pub fn is_for_size(error: &Error) -> bool {
    error.has_flags(FLAG)
}
