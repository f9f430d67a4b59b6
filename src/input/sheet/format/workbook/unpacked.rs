//! Measuring a workbook before calamine unpacks it into memory, and noting what calamine does not report.

use super::merges::Merge;
use crate::error::{Error, Result, bail, error};
use crate::limits;
use crate::words::grouped;
use quick_xml::events::{BytesStart, Event};
use std::collections::{HashMap, HashSet};
use std::io::{self, BufReader, Cursor, Read};
use std::ops::RangeInclusive;

pub enum Package {
    Xlsx,
    /// With each sheet's markup.
    Ods(Vec<Markup>),
}

/// What a worksheet has besides its values.
#[derive(Default)]
pub struct Markup {
    pub merges: Vec<Merge>,
    pub hidden_rows: Vec<RangeInclusive<u32>>,
    /// The row and column, from 0, of each ods formula that has no saved result.
    pub uncalculated: HashSet<(u32, u32)>,
    /// Likewise the numbers that show as something else.
    pub looks: HashMap<(u32, u32), Look>,
}

#[derive(Clone)]
pub enum Look {
    Date,
    Percentage,
    Error(std::rc::Rc<str>),
}

pub fn binary() -> Error {
    error!("is a binary workbook (xlsb), which cannot be read; save it as xlsx or CSV")
}

/// Such as `#DIV/0!` or `Err:502`, in any language.
fn is_error_text(text: &str) -> bool {
    let is_code = |(word, code): (&str, &str)| {
        word.starts_with(char::is_alphabetic) && code.len() == 3 && code.starts_with('5')
    };
    text.strip_prefix('#').is_some_and(|name| name.contains(char::is_uppercase))
        || text.split_once(':').is_some_and(is_code)
}

pub fn damaged(cause: impl std::fmt::Display) -> Error {
    error!("cannot be read as an xlsx or ods workbook ({cause}); save it again from a spreadsheet program")
}

/// Tells the two kinds apart, and refuses a workbook past the limits. The sizes that it declares are not trusted.
pub fn inspect(bytes: &[u8]) -> Result<Package> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut room = limits::UNPACKED_BYTES;
    for index in 0..archive.len() {
        let size = io::copy(&mut archive.by_index(index).map_err(damaged)?.take(room + 1), &mut io::sink())
            .map_err(damaged)?;
        room = room.checked_sub(size).ok_or_else(too_large)?;
    }
    if archive.by_name("xl/workbook.bin").is_ok() {
        return Err(binary());
    }
    let manifest =
        archive.by_name("META-INF/manifest.xml").ok().and_then(|part| io::read_to_string(part).ok());
    if manifest.is_some_and(|manifest| manifest.contains("encryption-data")) {
        bail!("is protected by a password; save a copy without one");
    }
    let Ok(content) = archive.by_name("content.xml") else { return Ok(Package::Xlsx) };
    check_repeats(content).map(Package::Ods)
}

fn too_large() -> Error {
    error!(Limit:
        "unpacks to more than the limit of {} MiB or {} cells; copy what is needed to a smaller workbook, or save it as CSV",
        limits::UNPACKED_BYTES >> 20,
        grouped(limits::SHEET_CELLS)
    )
}

/// An ods file can repeat a cell or a row by a count, and calamine holds each sheet as a full rectangle.
fn check_repeats(content: impl Read) -> Result<Vec<Markup>> {
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(content));
    reader.config_mut().expand_empty_elements = true;
    let mut extent = Extent::default();
    let mut buffer = Vec::new();
    loop {
        let event = reader.read_event_into(&mut buffer).map_err(damaged)?;
        match &event {
            Event::Start(tag) => extent.open(tag),
            Event::End(tag) if tag.name().as_ref().ends_with("table-cell") => extent.close_cell()?,
            Event::Text(text) => extent.show(text.trim()),
            Event::Eof => return Ok(extent.sheets),
            _ => {}
        }
        extent.cell_bytes += event.len() as u128;
        buffer.clear();
    }
}

#[derive(Default)]
struct Extent {
    sheets: Vec<Markup>,
    earlier_cells: u128,
    /// The rectangle, from the top left corner, that this sheet's values cover.
    height: u128,
    width: u128,
    /// Where the open cell ends, and how many it stands for.
    row: u128,
    column: u128,
    row_repeats: u128,
    column_repeats: u128,
    has_value: bool,
    /// A formula whose result is `""` has no value either, but it has a paragraph.
    lacks_result: bool,
    is_formula: bool,
    is_percentage: bool,
    /// OpenOffice saves an error as the value 0, and only the cell's text tells.
    error: Option<Look>,
    cell_bytes: u128,
    bytes: u128,
}

impl Extent {
    fn open(&mut self, tag: &BytesStart) {
        let count = |key| -> u128 {
            let value = tag.try_get_attribute(key).ok().flatten().map(|attribute| attribute.value);
            value.map_or(1, |value| value.trim().parse().unwrap_or(u32::MAX).into())
        };
        match tag.name().as_ref() {
            "table:table" => {
                let earlier_cells = self.earlier_cells + self.height * self.width;
                self.sheets.push(Markup::default());
                *self = Self {
                    sheets: std::mem::take(&mut self.sheets),
                    earlier_cells,
                    bytes: self.bytes,
                    ..Self::default()
                };
            }
            "table:table-row" => {
                self.row_repeats = count("table:number-rows-repeated");
                let visibility = tag.try_get_attribute("table:visibility").ok().flatten();
                if let Some(sheet) =
                    self.sheets.last_mut().filter(|_| visibility.is_some_and(|how| how.value != "visible"))
                {
                    sheet.hidden_rows.push((self.row + 1) as u32..=(self.row + self.row_repeats) as u32);
                }
                (self.row, self.column) = (self.row + self.row_repeats, 0);
            }
            "table:table-cell" | "table:covered-table-cell" => {
                self.column_repeats = count("table:number-columns-repeated");
                let span = |first: u128, key| {
                    first as u32..=(first as u32).saturating_add(count(key).max(1) as u32 - 1)
                };
                let lines = span(self.row, "table:number-rows-spanned");
                let columns = span(self.column, "table:number-columns-spanned");
                let is_merged = lines.start() < lines.end() || columns.start() < columns.end();
                if let Some(sheet) = self.sheets.last_mut().filter(|_| is_merged) {
                    sheet.merges.push(Merge { columns, lines });
                }
                self.is_formula = tag.contains("table:formula");
                (self.lacks_result, self.error) = (self.is_formula, None);
                let kind = tag.try_get_attribute("office:value-type").ok().flatten();
                self.is_percentage = kind.is_some_and(|kind| kind.value == "percentage");
                self.column += self.column_repeats;
                self.has_value = tag.contains("value") || tag.contains("formula");
                self.cell_bytes = 0;
            }
            "text:s" => self.cell_bytes += count("text:c"),
            "text:p" => (self.has_value, self.lacks_result) = (true, false),
            _ => self.has_value = true,
        }
    }

    /// A comment on the cell comes before its own text, so the last one counts.
    fn show(&mut self, text: &str) {
        if self.is_formula && !text.is_empty() {
            self.error = is_error_text(text).then(|| Look::Error(text.into()));
        }
    }

    fn close_cell(&mut self) -> Result<()> {
        if self.has_value {
            (self.height, self.width) = (self.row.max(1), self.width.max(self.column));
            self.bytes += self.cell_bytes * self.row_repeats.max(1) * self.column_repeats.max(1);
        }
        let cells = self.earlier_cells + self.height * self.width;
        if cells > limits::SHEET_CELLS as u128 || self.bytes > limits::UNPACKED_BYTES.into() {
            return Err(too_large());
        }
        let lacks_result = std::mem::take(&mut self.lacks_result);
        let look = self.error.take().or(std::mem::take(&mut self.is_percentage).then_some(Look::Percentage));
        if let Some(sheet) =
            self.sheets.last_mut().filter(|_| self.has_value && (lacks_result || look.is_some()))
        {
            let columns = self.column.saturating_sub(self.column_repeats)..self.column;
            for (row, column) in itertools::iproduct!(self.row - self.row_repeats..self.row, columns) {
                let position = (row as u32, column as u32);
                sheet.uncalculated.extend(lacks_result.then_some(position));
                sheet.looks.extend(look.clone().map(|look| (position, look)));
            }
        }
        Ok(())
    }
}
