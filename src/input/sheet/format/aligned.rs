//! The puzzle's shop layout: sections such as `Weapons:  Cost  Damage  Armor` over aligned rows.

use crate::error::{Result, bail};
use crate::input::sheet::cells::Sheet;
use crate::input::sheet::field::{Field, simplified};
use crate::input::text::entry::{Content, Layout};
use crate::words::quoted;
use itertools::Itertools;
use std::ops::Range;

const MOST_COLUMNS: usize = 64;

/// A piece of a line, and the characters that it covers.
#[derive(Clone)]
struct Piece<'a> {
    text: &'a str,
    start: usize,
    span: Range<usize>,
}

/// Splits at tabs and at runs of at least `gap` spaces, keeping only the last pieces.
fn pieces(line: &str, gap: usize) -> Vec<Piece<'_>> {
    let (mut found, mut blank): (Vec<Piece>, usize) = (Vec::new(), gap);
    for (position, (offset, c)) in line.char_indices().enumerate() {
        if c.is_whitespace() {
            blank += if c == '\t' { gap } else { 1 };
            continue;
        }
        if std::mem::take(&mut blank) >= gap {
            if found.len() > 2 * MOST_COLUMNS {
                found.drain(..MOST_COLUMNS - 1);
            }
            found.push(Piece { text: "", start: offset, span: position..position });
        }
        if let Some(piece) = found.last_mut() {
            (piece.text, piece.span.end) = (&line[piece.start..offset + c.len_utf8()], position + 1);
        }
    }
    found
}

/// The slot and the column headings of a section's first line.
fn section(line: &str) -> Option<(&str, Vec<Piece<'_>>)> {
    let (slot, _) = line.split_once(':')?;
    let is_heading =
        |piece: &Piece| piece.text.starts_with(char::is_alphabetic) && !piece.text.contains([',', ';', ':']);
    [2, 1].into_iter().find_map(|gap| {
        let headings = pieces(line, gap).into_iter().filter(|piece| piece.start > slot.len()).collect_vec();
        let has = |fields: &[Field]| {
            headings.iter().any(|piece| fields.iter().any(|field| field.goes_by(piece.text)))
        };
        let is_section = has(&[Field::Cost]) && has(&Field::STATS) && headings.iter().all(is_heading);
        (is_section && headings.len() <= MOST_COLUMNS).then_some((slot, headings))
    })
}

/// The name and a value for each heading.
fn item<'a>(line: &'a str, headings: &[Piece]) -> Option<(&'a str, Vec<&'a str>)> {
    let from_the_right = |pieces: &[Piece<'a>]| {
        let values = &pieces[pieces.len().checked_sub(headings.len()).filter(|&names| names > 0)?..];
        Some((&line[..values[0].start], values.iter().map(|piece| piece.text).collect_vec()))
    };
    let wide = pieces(line, 2);
    if let Some(found) = from_the_right(&wide) {
        // A number set apart at the end of the name is really one value too many.
        let before = &wide[..wide.len() - headings.len()];
        return (before.len() == 1 || before[before.len() - 1].text.parse::<f64>().is_err()).then_some(found);
    }
    if wide.len() == 1 || wide[0].span.end > headings[0].span.start {
        // With single spaces, a missing value would take the `+1` of `Damage +1` for the cost.
        return from_the_right(&pieces(line, 1)).filter(|(_, values)| !values[0].starts_with('+'));
    }
    // Some cells are empty, so each value must stand under its own heading.
    let mut values = vec![""; headings.len()];
    for piece in &wide[1..] {
        let is_above =
            |heading: &Piece| heading.span.start < piece.span.end && piece.span.start < heading.span.end;
        let column = headings
            .iter()
            .positions(is_above)
            .exactly_one()
            .ok()
            .filter(|&column| values[column].is_empty())?;
        values[column] = piece.text;
    }
    (!line.contains('\t')).then_some((wide[0].text, values))
}

/// `#1 Sword` is a name.
fn is_comment(line: &str) -> bool {
    line.trim_start().strip_prefix('#').is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// The shop as a sheet with `slot` and `name` columns; `None` if the text is in another layout.
pub fn read(name: &str, text: &str) -> Result<Option<Sheet>> {
    let mut lines = text
        .lines()
        .zip(1..)
        .filter(|(line, _)| !line.trim().is_empty())
        .skip_while(|(line, _)| section(line).is_none());
    let Some((first_line, (mut slot, mut headings))) =
        lines.next().and_then(|(line, number)| Some((number, section(line)?)))
    else {
        return Ok(None);
    };
    let mut sheet = Sheet::new(name.into(), Layout::Text);
    // Above the first headings, a line that ends in a colon is more often a title.
    for (line, number) in text.lines().zip(1..first_line) {
        let bare = line.trim().strip_suffix(':');
        let is_slot =
            |name: &&str| ["weapon", "armor", "ring"].contains(&name.to_lowercase().trim_end_matches('s'));
        sheet.sections.extend(bare.filter(is_slot).map(|name| (number, name.into())));
    }
    sheet.sections.push((first_line, slot.into()));
    let mut header = vec!["slot", "name"];
    let mut columns = place_headings(&mut header, headings.iter().map(|heading| heading.text));
    for (line, number) in lines {
        if let Some(next) = section(line) {
            (slot, headings) = next;
            sheet.sections.push((number, slot.into()));
            columns = place_headings(&mut header, headings.iter().map(|heading| heading.text));
            if header.len() > MOST_COLUMNS {
                bail!(Limit:
                    "{}: the sections have more than {MOST_COLUMNS} different headings; remove some",
                    sheet.place(number)
                );
            }
        } else if let Some(bare) = line.trim().strip_suffix(':') {
            slot = bare;
            sheet.sections.push((number, slot.into()));
        } else if line.contains(char::is_alphanumeric) && !is_comment(line) {
            let Some((item, values)) = item(line, &headings) else {
                let expected = headings.iter().map(|heading| heading.text).join(", ");
                bail!(
                    "{}: {} is not a name followed by {expected}; give each a value, 0 if need be",
                    sheet.place(number),
                    quoted(line.trim())
                );
            };
            for (column, text) in
                [(0, slot), (1, item)].into_iter().chain(columns.iter().copied().zip(values))
            {
                sheet.push_cell(number, column, text, Content::Text)?;
            }
            sheet.end_row(0);
        }
    }
    header
        .iter()
        .zip(0..)
        .try_for_each(|(heading, column)| sheet.push_cell(first_line, column, heading, Content::Text))?;
    sheet.end_header();
    Ok(Some(sheet))
}

/// The sheet's column for each of a section's headings. Sections may differ, and may name one stat differently.
pub fn place_headings<'a>(header: &mut Vec<&'a str>, headings: impl Iterator<Item = &'a str>) -> Vec<u32> {
    let is_same = |a: &str, b: &str| {
        simplified(a) == simplified(b)
            || [Field::Name, Field::Cost]
                .iter()
                .chain(&Field::STATS)
                .any(|field| field.goes_by(a) && field.goes_by(b))
    };
    let mut columns = Vec::new();
    for heading in headings {
        let known =
            header.iter().zip(0..).find(|(name, column)| is_same(name, heading) && !columns.contains(column));
        columns.push(known.map(|(_, column)| column).unwrap_or_else(|| {
            header.push(heading);
            header.len() as u32 - 1
        }));
    }
    columns
}
