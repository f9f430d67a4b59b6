//! Refusing a shop for its size.

use crate::error::{Error, ErrorKind};

pub const SMALLER_SHOP: &str = "remove items or slots, read fewer stats, or state which way each is `better`";
const FLAG: &str = "--search bounded";

/// Every such refusal also offers the search that takes any shop.
pub fn too_large(cause: impl Into<String>, remedy: &str) -> Error {
    Error::new(ErrorKind::Limit, cause)
        .advising(&format!("{remedy}, or take the best that a bounded search finds"))
        .flags(FLAG)
}

/// Whether it is the shop that is too large, and not a fight or a formula.
pub fn is_for_size(error: &Error) -> bool {
    error.has_flags(FLAG)
}
