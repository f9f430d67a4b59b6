//! Telling a file's format from its contents.

mod aligned;
pub mod delimited;
mod markdown;
mod objects;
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
use markdown::Page;
use objects::Syntax;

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
    let mut text = source.decoded(options.encoding)?;
    // What is pasted from a page or a chat keeps its code fence. The lines keep their numbers.
    let fenced =
        text.trim_end().strip_suffix("\n```").filter(|_| text.starts_with("```") && !name.ends_with(".md"));
    if let Some(inside) = fenced.and_then(|fenced| Some(&fenced[fenced.find('\n')?..])) {
        text = inside.into();
    }
    if let Some(syntax) = Syntax::of(source, &text) {
        return objects::read(syntax, name, &text, part, wanted, notes);
    }
    if markdown::may_be_markdown(&text) {
        let page = Page::parse(&text);
        let visible = page.visible_text();
        let [rival, with_hidden] = [&visible, &text].map(|text| delimited::best_separator(text, wanted).1);
        if let Some(sheet) = page.read(name, part, wanted, rival, notes)? {
            return Ok(sheet);
        }
        if rival == (0, 0) && with_hidden > rival {
            bail!(
                "{name} has its table inside a code fence or a comment, which is not read; remove the marks around it"
            );
        }
        text = visible;
    }
    if part.is_none()
        && wanted.required.contains(&Field::Slot)
        && let Some(sheet) = aligned::read(name, &text)?
    {
        return Ok(sheet);
    }
    let (separator, (_, fields)) = delimited::best_separator(&text, wanted);
    // A key with nothing after it can pass for one header, and columns that go by letters need none.
    if fields < 2 && !wanted.has_letters() && objects::looks_like_yaml(&text) {
        return objects::read(Syntax::Yaml, name, &text, part, wanted, notes);
    }
    if let Some(part) = part {
        bail!("{name} is not a workbook, so has no sheet {}; remove `sheet`", quoted(part));
    }
    delimited::read(name, &text, separator)
}
