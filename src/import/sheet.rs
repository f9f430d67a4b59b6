//! A small CSV sheet for people to edit.

use crate::error::{Result, bail};
use crate::game::Decimal;
use crate::limits;
use crate::run::Silent;
use crate::table::{Cell, Columns, Format, Kind, Listed, Style, write_table};
use crate::words::{grouped, printable, quoted};

/// A zero-width space. A spreadsheet takes what follows it as text, and our own reader trims it off.
const TEXT_MARK: char = '\u{200B}';

enum Value {
    Text(String),
    Number(Decimal),
}

/// Written a column at a time.
pub struct Sheet<'a, Row, Title> {
    rows: &'a [Row],
    /// What an error calls a row.
    title: Title,
    header: Vec<&'a str>,
    cells: Vec<Vec<Value>>,
}

/// Text that a spreadsheet will not take for a formula, a number or a truth value.
fn guarded(text: String) -> String {
    let starts_oddly = text.starts_with(|c: char| c.is_numeric() || "=+-@.('$#＝＋－＠".contains(c));
    let is_truth = ["true", "false"].iter().any(|truth| text.eq_ignore_ascii_case(truth));
    if starts_oddly || is_truth { format!("{TEXT_MARK}{text}") } else { text }
}

/// The nearest number that a sheet can hold.
fn decimal(number: f64) -> Result<Decimal> {
    if number.is_nan() || number.abs() > limits::STAT as f64 {
        bail!(Limit: "{number:e} is past the limit of {}; lower it in the project", grouped(limits::STAT));
    }
    Ok(Decimal::from_micros((number * 1e6).round() as i64))
}

impl<'a, Row, Title: Fn(&Row) -> String> Sheet<'a, Row, Title> {
    pub fn new(rows: &'a [Row], title: Title) -> Self {
        Self { rows, title, header: Vec::new(), cells: rows.iter().map(|_| Vec::new()).collect() }
    }

    pub fn text(&mut self, name: &'a str, text: impl Fn(&Row) -> String) {
        self.header.push(name);
        for (row, cells) in self.rows.iter().zip(&mut self.cells) {
            cells.push(Value::Text(guarded(printable(&text(row)).into())));
        }
    }

    pub fn numbers(&mut self, name: &'a str, number: impl Fn(&Row) -> Option<f64>) -> Result<()> {
        self.header.push(name);
        for (row, cells) in self.rows.iter().zip(&mut self.cells) {
            let place = || format!("{}, {name}", quoted(&(self.title)(row)));
            let number = number(row).map(decimal).transpose().map_err(|error| error.at(place()))?;
            cells.push(number.map_or(Value::Text(String::new()), Value::Number));
        }
        Ok(())
    }

    pub fn csv(&self) -> Result<Vec<u8>> {
        let (header, rows) = (&self.header, &self.cells);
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
}
