//! Measuring a workbook before calamine unpacks it into memory.

use super::sheet::Merge;
use crate::error::{Error, Result, error};
use crate::limits;
use crate::words::grouped;
use quick_xml::events::{BytesStart, Event};
use std::io::{self, BufReader, Cursor, Read};

pub enum Dialect {
    Xlsx,
    /// With each sheet's merged cells, which calamine does not report for ods.
    Ods(Vec<Vec<Merge>>),
}

pub fn damaged(cause: impl std::fmt::Display) -> Error {
    error!("cannot be read as an xlsx or ods workbook ({cause}); save it again from a spreadsheet program")
}

/// Tells the two kinds apart, and refuses a workbook past the limits. The sizes that it declares are not trusted.
pub fn inspect(bytes: &[u8]) -> Result<Dialect> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut room = limits::UNPACKED_BYTES;
    for index in 0..archive.len() {
        let size = io::copy(&mut archive.by_index(index).map_err(damaged)?.take(room + 1), &mut io::sink())
            .map_err(damaged)?;
        room = room.checked_sub(size).ok_or_else(too_large)?;
    }
    let Ok(content) = archive.by_name("content.xml") else { return Ok(Dialect::Xlsx) };
    check_repeats(content).map(Dialect::Ods)
}

fn too_large() -> Error {
    error!(
        "unpacks to more than the limit of {} MiB or {} cells; copy what is needed to a smaller workbook, or save it as CSV",
        limits::UNPACKED_BYTES >> 20,
        grouped(limits::SHEET_CELLS)
    )
}

/// An ods file can repeat a cell or a row by a count, and calamine holds each sheet as a full rectangle.
fn check_repeats(content: impl Read) -> Result<Vec<Vec<Merge>>> {
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(content));
    reader.config_mut().expand_empty_elements = true;
    let mut extent = Extent::default();
    let mut buffer = Vec::new();
    loop {
        let event = reader.read_event_into(&mut buffer).map_err(damaged)?;
        match &event {
            Event::Start(tag) => extent.open(tag),
            Event::End(tag) if tag.name().as_ref().ends_with("table-cell") => extent.close_cell()?,
            Event::Eof => return Ok(extent.merges),
            _ => {}
        }
        extent.cell_bytes += event.len() as u128;
        buffer.clear();
    }
}

#[derive(Default)]
struct Extent {
    merges: Vec<Vec<Merge>>,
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
                self.merges.push(Vec::new());
                *self = Self {
                    merges: std::mem::take(&mut self.merges),
                    earlier_cells,
                    bytes: self.bytes,
                    ..Self::default()
                };
            }
            "table:table-row" => {
                self.row_repeats = count("table:number-rows-repeated");
                (self.row, self.column) = (self.row + self.row_repeats, 0);
            }
            "table:table-cell" | "table:covered-table-cell" => {
                self.column_repeats = count("table:number-columns-repeated");
                let (line, spanned) = (self.row as u32, count("table:number-rows-spanned") as u32);
                if let Some(merges) = self.merges.last_mut().filter(|_| spanned > 1) {
                    merges.push(Merge {
                        column: self.column as u32,
                        lines: line..=line.saturating_add(spanned - 1),
                    });
                }
                self.column += self.column_repeats;
                self.has_value = tag.contains("value") || tag.contains("formula");
                self.cell_bytes = 0;
            }
            "text:s" => self.cell_bytes += count("text:c"),
            _ => self.has_value = true,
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
        Ok(())
    }
}
