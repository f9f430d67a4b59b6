//! Excel workbooks, with a frozen header, filters and fitted widths.

use super::{Column, Decimals, Format, Kind, Sink, batch::Batch};
use crate::error::{Error, Result, catching_panics, error};
use crate::limits;
use crate::words::{grouped, quoted};
use rust_xlsxwriter::{DocProperties, ExcelDateTime, Workbook, XlsxError};
use std::io::Write;
use unicode_width::UnicodeWidthStr;

/// A spreadsheet keeps this many digits of a number. Longer ones are written as text.
const EXACT_DIGITS: usize = 15;
const WIDEST_COLUMN: usize = 100;
/// Room in a header for the bold face and the filter's button.
const HEADER_PADDING: usize = 3;

pub struct XlsxSink<W> {
    out: W,
    empty: Batch,
    book: Workbook,
    names: Vec<String>,
    widths: Vec<usize>,
    has_header: bool,
    rows: u32,
}

/// The writer keeps its rows in a temporary file, and panics when that cannot grow.
fn guarded<T>(work: impl FnOnce() -> Result<T, XlsxError>) -> Result<T> {
    match catching_panics(work) {
        Ok(Ok(value)) => Ok(value),
        Ok(Err(cause)) => {
            Err(error!(Write: "cannot build the workbook: {cause}; write CSV or Parquet instead"))
        }
        Err(cause) => {
            Err(error!(Write: "cannot build the workbook: {cause}; free some space in the temporary folder"))
        }
    }
}

impl<W> XlsxSink<W> {
    pub fn new(name: &str, columns: &[Column], has_header: bool, out: W) -> Result<Self> {
        let mut book = Workbook::new();
        guarded(|| {
            // A fixed date keeps the file the same from run to run.
            book.set_properties(
                &DocProperties::new().set_creation_datetime(&ExcelDateTime::from_ymd(2000, 1, 1)?),
            );
            let sheet = book.add_worksheet_with_constant_memory()?.set_name(name)?;
            if has_header {
                let names = columns.iter().map(|column| &column.name);
                sheet
                    .write_row_with_format(0, 0, names, &rust_xlsxwriter::Format::new().set_bold())?
                    .set_freeze_panes(1, 0)?;
            }
            Ok(())
        })?;
        let widths = columns.iter().map(|column| column.name.width() + HEADER_PADDING).collect();
        let names = columns.iter().map(|column| column.name.clone()).collect();
        let empty = Batch::new(columns, Decimals::default());
        Ok(Self { out, empty, book, names, widths, has_header, rows: 0 })
    }

    /// `first_row` counts from 0.
    fn check_lengths(&self, block: &Batch, first_row: u32) -> Result<()> {
        for (index, row) in (0..block.rows).zip(first_row + 1..) {
            for ((text, _), name) in block.row(index).zip(&self.names) {
                if text.len() > limits::XLSX_CELL_CHARS && text.chars().count() > limits::XLSX_CELL_CHARS {
                    let error = error!(Limit:
                        "row {row}, column {}: the cell has {} characters, and the limit for xlsx is {}; leave that column out, or write CSV or Parquet",
                        quoted(name),
                        grouped(text.chars().count()),
                        grouped(limits::XLSX_CELL_CHARS)
                    );
                    return Err(error.flags("--columns chooses the columns"));
                }
            }
        }
        Ok(())
    }
}

fn exact_number(text: &str) -> Option<f64> {
    let digits = text
        .trim_end_matches(".0")
        .trim_start_matches(['-', '0', '.'])
        .bytes()
        .filter(u8::is_ascii_digit)
        .count();
    text.parse().ok().filter(|_| digits <= EXACT_DIGITS)
}

impl<W: Write + Send> Sink for XlsxSink<W> {
    type Block = Batch;

    fn empty_block(&self) -> Batch {
        self.empty.clone()
    }

    fn write(&mut self, block: &mut Batch) -> Result<()> {
        let first_row = self.rows + u32::from(self.has_header);
        Format::Xlsx.check_rows(u128::from(self.rows) + block.rows as u128)?;
        self.check_lengths(block, first_row)?;
        guarded(|| {
            let sheet = self.book.worksheet_from_index(0)?;
            for (index, row) in (0..block.rows).zip(first_row..) {
                for ((text, kind), column) in
                    block.row(index).zip(0..).filter(|((text, _), _)| !text.is_empty())
                {
                    match (kind != Kind::Text).then(|| exact_number(text)).flatten() {
                        Some(number) => sheet.write_number(row, column, number)?,
                        None => sheet.write_string(row, column, text)?,
                    };
                    self.widths[usize::from(column)] = text.width().max(self.widths[usize::from(column)]);
                }
            }
            Ok(())
        })?;
        self.rows += block.rows as u32;
        block.clear();
        Ok(())
    }

    fn finish(mut self) -> Result<()> {
        // Through memory, so that a closed pipe or a full disk comes back as itself.
        let bytes = guarded(|| {
            let sheet = self.book.worksheet_from_index(0)?;
            for (width, column) in self.widths.iter().zip(0..) {
                sheet.set_column_width(column, (width + 1).min(WIDEST_COLUMN) as f64)?;
            }
            if self.has_header {
                sheet.autofilter(0, 0, self.rows, self.widths.len() as u16 - 1)?;
            }
            self.book.save_to_buffer()
        })?;
        self.out.write_all(&bytes).and_then(|()| self.out.flush()).map_err(Error::writing)
    }
}
