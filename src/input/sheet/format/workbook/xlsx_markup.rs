//! What an xlsx file says that calamine does not pass on. A part that cannot be read says nothing.

use quick_xml::events::{BytesStart, Event};
use std::io::{BufReader, Cursor};
use std::ops::RangeInclusive;

fn each_tag(book: &[u8], part: &str, name: &str, mut visit: impl FnMut(&BytesStart)) {
    let Ok(mut archive) = zip::ZipArchive::new(Cursor::new(book)) else { return };
    let Ok(part) = archive.by_name(part) else { return };
    let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(BufReader::new(part)), Vec::new());
    loop {
        match reader.read_event_into(&mut buffer) {
            Ok(Event::Start(tag) | Event::Empty(tag)) if tag.local_name().as_ref() == name => visit(&tag),
            Ok(Event::Eof) | Err(_) => return,
            Ok(_) => {}
        }
        buffer.clear();
    }
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let mut attributes = tag.attributes();
    let found = attributes
        .with_checks(false)
        .map_while(Result::ok)
        .find(|found| found.key.local_name().as_ref() == name)?;
    quick_xml::escape::unescape(&found.value).ok().map(String::from)
}

fn is_set(tag: &BytesStart, name: &str) -> bool {
    matches!(attribute(tag, name).as_deref(), Some("1" | "true"))
}

/// Programs that write formulas without working them out set this, and save 0 as each result.
pub fn asks_to_be_recalculated(book: &[u8]) -> bool {
    let mut asks = false;
    each_tag(book, "xl/workbook.xml", "calcPr", |tag| asks |= is_set(tag, "fullCalcOnLoad"));
    asks
}

pub fn hidden_rows(book: &[u8], worksheet: &str) -> Vec<RangeInclusive<u32>> {
    let (mut id, mut target, mut hidden, mut row) = (None, None, Vec::new(), 0_u32);
    each_tag(book, "xl/workbook.xml", "sheet", |tag| {
        if attribute(tag, "name").as_deref() == Some(worksheet) {
            id = attribute(tag, "id");
        }
    });
    each_tag(book, "xl/_rels/workbook.xml.rels", "Relationship", |tag| {
        if attribute(tag, "Id") == id {
            target = attribute(tag, "Target");
        }
    });
    let Some(target) = target else { return hidden };
    let part = target.strip_prefix('/').map_or_else(|| format!("xl/{target}"), String::from);
    each_tag(book, &part, "row", |tag| {
        row = attribute(tag, "r").and_then(|number| number.parse().ok()).unwrap_or(row.saturating_add(1));
        hidden.extend(is_set(tag, "hidden").then_some(row..=row));
    });
    hidden
}
