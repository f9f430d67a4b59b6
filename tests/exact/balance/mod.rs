//! What `tune`, `moves` and `campaign` claim, held against the sweeps and against plain models.

mod campaign;
mod games;
mod tune;

use crate::oracle::table::Row;

fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap_or_else(|_| panic!("{column} of {row:?}"))
}
