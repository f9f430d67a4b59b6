//! What an xlsx file says that calamine does not pass on. Its parts must have their usual names.

use super::unpacked::{Look, Markup};
use super::xlsx_parts::{LINKS, STYLES, WORKBOOK};
use super::xml::{Archive, attribute, each_tag};
use quick_xml::events::BytesStart;
use std::collections::HashMap;
use std::io::Cursor;

fn is_set(tag: &BytesStart, name: &str) -> bool {
    matches!(attribute(tag, name).as_deref(), Some("1" | "true"))
}

fn number(tag: &BytesStart, name: &str) -> Option<u32> {
    attribute(tag, name)?.parse().ok()
}

/// Programs that write formulas without working them out set this, and save 0 as each result.
pub fn asks_to_be_recalculated(book: &[u8]) -> bool {
    let (Ok(mut archive), mut asks) = (Archive::new(Cursor::new(book)), false) else { return false };
    each_tag(&mut archive, WORKBOOK, |name, tag| asks |= name == "calcPr" && is_set(tag, "fullCalcOnLoad"));
    asks
}

/// How each cell style shows a number, where that matters.
fn looks(archive: &mut Archive) -> Vec<Option<Look>> {
    let (mut codes, mut formats, mut list) = (HashMap::new(), Vec::new(), String::new());
    each_tag(archive, STYLES, |name, tag| match name {
        "numFmts" | "cellXfs" | "cellStyleXfs" | "dxfs" => list = name.into(),
        "numFmt" if list == "numFmts" => {
            codes.extend(number(tag, "numFmtId").zip(attribute(tag, "formatCode")))
        }
        "xf" if list == "cellXfs" => formats.push(number(tag, "numFmtId").unwrap_or(0)),
        _ => {}
    });
    // A sign in quotes or after a backslash is only shown, and does not scale the number.
    let scales = |code: &str| code.replace("\\%", "").split('"').step_by(2).any(|part| part.contains('%'));
    let look = |format| match (codes.get(&format), format) {
        (Some(code), _) => scales(code).then_some(Look::Percentage),
        (None, 9 | 10 | 67 | 68) => Some(Look::Percentage),
        // The Thai ones. calamine knows those of other places.
        (None, 71..=81) => Some(Look::Date),
        _ => None,
    };
    formats.into_iter().map(look).collect()
}

/// The column, from 0, of a cell such as `AB7`.
fn column_of(reference: &str) -> u32 {
    let letters = reference.bytes().take_while(u8::is_ascii_alphabetic).map(|letter| u32::from(letter & 31));
    letters.fold(0_u32, |column, letter| column.saturating_mul(26).saturating_add(letter)).saturating_sub(1)
}

/// A worksheet's hidden rows, and the looks of its cells.
pub fn of_worksheet(book: &[u8], worksheet: &str) -> Markup {
    let (mut markup, mut id, mut target) = (Markup::default(), None, None);
    let Ok(mut archive) = Archive::new(Cursor::new(book)) else { return markup };
    each_tag(&mut archive, WORKBOOK, |name, tag| {
        if name == "sheet" && attribute(tag, "name").as_deref() == Some(worksheet) {
            id = attribute(tag, "id");
        }
    });
    each_tag(&mut archive, LINKS, |_, tag| {
        if attribute(tag, "Id") == id {
            target = attribute(tag, "Target");
        }
    });
    let Some(target) = target else { return markup };
    let (looks, mut line, mut next_column, mut open) = (looks(&mut archive), 0_u32, 0_u32, None);
    let has_looks = looks.iter().any(Option::is_some);
    each_tag(&mut archive, &format!("xl/{target}"), |name, tag| match name {
        "row" => {
            (line, next_column) = (number(tag, "r").unwrap_or(line.saturating_add(1)), 0);
            markup.hidden_rows.extend(is_set(tag, "hidden").then_some(line..=line));
        }
        "c" if has_looks => {
            let column = attribute(tag, "r").map_or(next_column, |reference| column_of(&reference));
            next_column = column.saturating_add(1);
            let look = looks.get(number(tag, "s").unwrap_or(0) as usize).cloned().flatten();
            open = look.map(|look| ((line.saturating_sub(1), column), look));
        }
        "v" => markup.looks.extend(open.take()),
        _ => {}
    });
    markup
}
