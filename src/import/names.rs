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
        let mut name = listable(printable(written).trim());
        while is_no_name(&name) || !self.taken.insert(name.to_lowercase()) {
            // With a space, `Total #7` could still pass for a row of totals.
            name = format!("{name}{}#{id}", if is_no_name(&name) { "" } else { " " });
        }
        name
    }
}

/// Whether a sheet's reader would take it for an empty cell, or for the label of a row of totals.
fn is_no_name(name: &str) -> bool {
    is_summary(name) || name == "\\N" || word(name).is_empty()
}

/// A name with look-alikes for the marks that part the names of a list, and for a count such as `3x`.
fn listable(written: &str) -> String {
    let name =
        written.replace('|', "¦").replace('>', "›").replace('/', "∕").replace(';', ",").replace(':', "꞉");
    match name.split_once("x ") {
        Some((count, rest)) if count.parse::<u64>().is_ok() => format!("{count}× {rest}"),
        _ => name,
    }
}

/// Only the letters and digits, in lower case: fit for part of a stat's name.
pub fn word(written: &str) -> String {
    written.nfkc().flat_map(char::to_lowercase).filter(|c| c.is_alphanumeric()).collect()
}

/// For each place in a list, a part of a stat's name: its own name if that tells it from the others, or else the place.
pub fn labels<'a>(names: impl Iterator<Item = Option<&'a str>>) -> Vec<String> {
    let words = names.map(|name| word(name.unwrap_or("")).chars().take(20).collect::<String>()).collect_vec();
    let counts = words.iter().counts();
    let is_fit = |own: &String| counts[own] == 1 && own.starts_with(char::is_alphabetic);
    words
        .iter()
        .enumerate()
        .map(|(place, own)| if is_fit(own) { own.clone() } else { place.to_string() })
        .collect()
}

/// Such words with spaces between them: fit for a slot's name.
pub fn words(written: &str) -> String {
    written.split_whitespace().map(word).filter(|word| !word.is_empty()).join(" ")
}
