//! The library's tables as text, and their comparison with the rows expected.

use itertools::Itertools;
use lootsweep::{Error, Format, Query};
use std::collections::BTreeMap;

/// Cells by column.
pub type Row = BTreeMap<String, String>;

/// Two ways of summing may round a mean's sixth place differently.
const MEANS: [&str; 2] = ["min_win_turns", "min_win_hp_left"];

pub fn row<const N: usize>(cells: [(&str, String); N]) -> Row {
    cells.into_iter().map(|(column, cell)| (column.into(), cell)).collect()
}

pub fn cell(value: Option<impl ToString>) -> String {
    value.map_or(String::new(), |value| value.to_string())
}

pub fn rows_of(query: &Query) -> Result<Vec<Row>, Error> {
    let mut bytes = Vec::new();
    query.write(Format::Csv, &mut bytes)?;
    Ok(csv::Reader::from_reader(&bytes[..]).into_deserialize().map(Result::unwrap).collect())
}

/// The first difference in the columns that both have, if there is one.
pub fn difference(found: &[Row], expected: &[Row]) -> Option<String> {
    for (index, (ours, theirs)) in found.iter().zip(expected).enumerate() {
        let shared =
            ours.iter().filter_map(|(column, cell)| Some((column, cell, theirs.get(column)?))).collect_vec();
        assert!(!shared.is_empty(), "{ours:?} and {theirs:?} share no column");
        for (column, cell, wanted) in shared {
            let gap = cell.parse::<f64>().ok().zip(wanted.parse::<f64>().ok()).map(|(a, b)| (a - b).abs());
            let is_same = cell == wanted || cell.strip_suffix(".0") == Some(wanted);
            if !(is_same || MEANS.contains(&column.as_str()) && gap.is_some_and(|gap| gap < 2e-6)) {
                return Some(format!("row {index}, {column}:\n   found {ours:?}\nexpected {theirs:?}"));
            }
        }
    }
    let lengths = [found.len(), expected.len()];
    (lengths[0] != lengths[1])
        .then(|| format!("{lengths:?} rows:\n   found {found:?}\nexpected {expected:?}"))
}
