//! Telling a file's format from its contents.

mod aligned;
pub mod delimited;
mod json;
mod markdown;
#[cfg(feature = "workbooks")]
mod workbook;

use super::cells::Sheet;
use super::field::Field;
use super::header::Wanted;
use super::options::SheetOptions;
use crate::error::{Result, bail};
use crate::input::text::notes::Notes;
use crate::input::text::source::Source;
use crate::words::quoted;

pub fn read_sheet(
    source: &Source,
    wanted: &Wanted,
    options: &SheetOptions,
    notes: &mut Notes,
) -> Result<Sheet> {
    let (name, part) = (&source.name, options.part.as_deref());
    if source.is_workbook() {
        #[cfg(feature = "workbooks")]
        return workbook::read(source, part, wanted, notes);
        #[cfg(not(feature = "workbooks"))]
        bail!(
            "{name} is a workbook, and this build reads none; save it as CSV, or turn on lootsweep's `workbooks` feature"
        );
    }
    let text = source.text(options.encoding, notes)?;
    if json::is_json(name, &text) {
        return json::read(name, &text, part, wanted, notes);
    }
    let (separator, score) = delimited::best_separator(&text, wanted);
    if let Some(sheet) = markdown::read(name, &text, part, wanted, score, notes)? {
        return Ok(sheet);
    }
    if let Some(part) = part {
        bail!("{name} is not a workbook, so has no sheet {}; remove `sheet`", quoted(part));
    }
    if wanted.required.contains(&Field::Slot)
        && let Some(sheet) = aligned::read(name, &text)?
    {
        return Ok(sheet);
    }
    delimited::read(name, &text, separator)
}
