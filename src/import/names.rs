//! A project's names, made fit for sheets.

use crate::input::is_summary;
use crate::words::printable;
use itertools::Itertools;
use std::collections::HashSet;
use unicode_normalization::UnicodeNormalization;

/// Hands out names that differ from each other, and that a sheet's reader will not skip.
#[derive(Default)]
pub struct Names {
    taken: HashSet<String>,
}

impl Names {
    /// The name as it is if that will do, and otherwise with the project's `id` for it.
    pub fn give(&mut self, written: &str, id: usize) -> String {
        let mut name = printable(written).trim().to_string();
        while is_no_name(&name) || !self.taken.insert(name.to_lowercase()) {
            name = format!("{name} #{id}").trim().into();
        }
        name
    }
}

/// Whether a sheet's reader would take it for an empty cell, or for the label of a row of totals.
fn is_no_name(name: &str) -> bool {
    is_summary(name) || name == "\\N" || word(name).is_empty()
}

/// Only the letters and digits, in lower case: fit for part of a stat's name.
pub fn word(written: &str) -> String {
    written.nfkc().flat_map(char::to_lowercase).filter(|c| c.is_alphanumeric()).collect()
}

/// Such words with spaces between them: fit for a slot's name.
pub fn words(written: &str) -> String {
    written.split_whitespace().map(word).filter(|word| !word.is_empty()).join(" ")
}
