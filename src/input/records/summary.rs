//! Telling a row of totals or averages by its label.

use crate::input::sheet::field::simplified;

const WORDS: [&str; 7] = ["total", "subtotal", "grandtotal", "sum", "average", "avg", "median"];

/// The whole label, its first word and its last, each simplified and singular.
fn stems(label: &str) -> [String; 3] {
    let words = || label.split_whitespace();
    [Some(label), words().next(), words().next_back()]
        .map(|text| simplified(text.unwrap_or("")).trim_end_matches('s').to_string())
}

/// Such as `Average` or `Weapons total`.
pub fn is_summary(label: &str) -> bool {
    let [whole, _, last] = stems(label);
    WORDS.contains(&whole.as_str()) || matches!(last.as_str(), "total" | "subtotal")
}

/// Such as `Joe Average`, which could also be a name.
pub fn may_be_summary(label: &str) -> bool {
    let [whole, first, last] = stems(label);
    whole == "mean" || WORDS.contains(&first.as_str()) || WORDS.contains(&last.as_str())
}
