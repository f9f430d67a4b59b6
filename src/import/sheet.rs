//! A small CSV sheet for people to edit.

use crate::error::{Result, bail};
use crate::game::Decimal;
use crate::limits;
use crate::run::Silent;
use crate::table::{Cell, Columns, Format, Kind, Listed, Style, write_table};
use crate::words::grouped;

/// A zero-width space. A spreadsheet takes what follows it as text, and our own reader trims it off.
const TEXT_MARK: char = '\u{200B}';

pub enum Value {
    Text(String),
    Number(Decimal),
}

impl Value {
    /// Text that a spreadsheet will not take for a formula, a number or a truth value.
    pub fn text(text: &str) -> Self {
        let starts_oddly = text.starts_with(|c: char| c.is_numeric() || "=+-@.('$#＝＋－＠".contains(c));
        let is_truth = ["true", "false"].iter().any(|truth| text.eq_ignore_ascii_case(truth));
        Self::Text(if starts_oddly || is_truth { format!("{TEXT_MARK}{text}") } else { text.into() })
    }
}

/// The nearest number that a sheet can hold.
pub fn decimal(number: f64) -> Result<Decimal> {
    if number.is_nan() || number.abs() > limits::STAT as f64 {
        bail!(Limit: "{number:e} is past the limit of {}; lower it in the project", grouped(limits::STAT));
    }
    Ok(Decimal::from_micros((number * 1e6).round() as i64))
}

pub fn csv(header: &[&str], rows: &[Vec<Value>]) -> Result<Vec<u8>> {
    let table = Listed {
        name: "import",
        // CSV writes each cell by its own kind.
        columns: Columns::new(header.iter().enumerate().map(|(index, name)| (index, *name, Kind::Text))),
        row_count: Some(rows.len() as u128),
        work: Box::new(|_| Ok(rows.iter().collect())),
        cell: |row: &&Vec<Value>, index| match &row[index] {
            Value::Text(text) => Cell::Text(text),
            Value::Number(number) => Cell::Amount(*number),
        },
    };
    let mut bytes = Vec::new();
    // Without the mark, Excel does not read the file as UTF-8.
    write_table(&table, Style { byte_order_mark: true, ..Format::Csv.into() }, &mut bytes, &Silent)?;
    Ok(bytes)
}
