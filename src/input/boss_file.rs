//! One boss: the puzzle's `Hit Points: 100` lines in any order, the same in two columns, or a one-row sheet.

use super::field::Field;
use super::formats::read_sheet;
use super::header::Wanted;
use super::notes::Notes;
use super::number::{Notation, is_blank};
use super::options::SheetOptions;
use super::records::Records;
use super::sheet::{Content, Entry, Layout, Sheet};
use super::source::Source;
use crate::error::{Result, bail, error};
use crate::game::{Boss, checked_boss_hp, checked_stat};
use crate::limits;
use crate::words::quoted;
use itertools::Itertools;
use std::path::Path;

const SEPARATORS: [char; 6] = [':', '=', ',', ';', '\t', '|'];

pub fn read_boss(path: &Path, options: &SheetOptions, notes: &mut Notes) -> Result<Boss> {
    parse_boss(&Source::read(path, limits::FILE_BYTES)?, options, notes)
}

pub fn parse_boss(source: &Source, options: &SheetOptions, notes: &mut Notes) -> Result<Boss> {
    let wanted = Wanted::new(&Field::STATS, &[]).choosing(&options.columns)?;
    let has_header = |sheet: &Sheet| {
        let header = wanted.find_header(&sheet.rows).map(|index| &sheet.rows[index]);
        header.is_some_and(|row| {
            wanted.score(row).0 > 1 && !row.cells.iter().any(|cell| cell.text.parse::<f64>().is_ok())
        })
    };
    match read_sheet(source, &wanted, options, notes) {
        Ok(sheet) if has_header(&sheet) => from_row(&Records::new(sheet, &wanted, notes)?, options, notes),
        sheet if source.is_workbook() => from_labels(&sheet?, notes),
        _ => from_labels(&lines(&source.name, &source.text(options.encoding, notes)?)?, notes),
    }
}

fn check_of(field: Field) -> fn(i64) -> Result<i64> {
    if field == Field::Hp { checked_boss_hp } else { checked_stat }
}

fn from_row(records: &Records, options: &SheetOptions, notes: &mut Notes) -> Result<Boss> {
    let [row] = records.rows(options, notes)?[..] else {
        return Err(error!(
            "{} must hold exactly one boss; read it as a roster, and pick one",
            records.sheet.name
        )
        .flags("--bosses FILE --boss NAME"));
    };
    let stat = |field| records.whole(row, field, check_of(field)).map(|value| value.unwrap_or(0));
    Boss::new(stat(Field::Hp)?, stat(Field::Damage)?, stat(Field::Armor)?)
        .map_err(|error| error.at(records.sheet.place(row.line())))
}

/// Each line, or each part of a line between ` / `, as a row of one cell.
fn lines(name: &str, text: &str) -> Result<Sheet> {
    let mut sheet = Sheet::new(name.into(), Layout::Text);
    for (line, number) in text.lines().zip(1..) {
        for part in line.split(" / ") {
            sheet.push_cell(number, 0, &part.replace('"', ""), Content::Text)?;
            sheet.end_row(1);
        }
    }
    Ok(sheet)
}

/// The label and the value of `Hit Points: 100`, `hp,100,,` or `HP 100`.
fn split_label(cell: &Entry) -> (&str, Entry) {
    let is_padding = |c: char| c.is_whitespace() || SEPARATORS.contains(&c);
    let text = cell.text.trim_matches(is_padding);
    let end = text.find(|c: char| SEPARATORS.contains(&c) || c.is_ascii_digit()).unwrap_or(text.len());
    let (label, value) = text.split_at(text[..end].trim_end().trim_end_matches(['+', '-', '−']).len());
    (label.trim(), Entry { text: value.trim_matches(is_padding).into(), ..*cell })
}

fn from_labels(sheet: &Sheet, notes: &mut Notes) -> Result<Boss> {
    let pairs = sheet.rows.iter().map(|row| match &*row.cells {
        [label, value, ..] => (&*label.text, value.clone()),
        _ => split_label(&row.cells[0]),
    });
    let (known, unknown): (Vec<_>, Vec<_>) =
        pairs.partition(|(label, _)| Field::STATS.iter().any(|stat| stat.goes_by(label)));
    let notation = Notation::of(sheet.layout, known.iter().map(|(_, value)| value));
    let stat = |field: Field, example| match known
        .iter()
        .filter(|(label, _)| field.goes_by(label))
        .take(2)
        .collect_vec()[..]
    {
        [] => {
            bail!("{} does not give the boss's {}; add a line like \"{example}\"", sheet.name, field.name())
        }
        [(label, value)] => {
            let number = if is_blank(&value.text) { Ok(0) } else { notation.whole(value) };
            number
                .and_then(check_of(field))
                .map_err(|error| error.at(format!("{}, {}", sheet.place(value.line), quoted(label))))
        }
        [(_, first), (label, again), ..] => {
            bail!(
                "{}: {} gives the {} again, after line {}; keep one",
                sheet.place(again.line),
                quoted(label),
                field.name(),
                first.line
            )
        }
    };
    let boss = Boss {
        hp: stat(Field::Hp, "Hit Points: 100")?,
        damage: stat(Field::Damage, "Damage: 8")?,
        armor: stat(Field::Armor, "Armor: 2")?,
    };
    for (label, value) in known.iter().filter(|(_, value)| value.text.is_empty()) {
        notes.warn_of(&sheet.name, "no value", quoted(label), || {
            format!("{}: {} has no value, so counts as 0", sheet.place(value.line), quoted(label))
        });
    }
    for (label, value) in unknown.iter().filter(|(_, value)| notation.whole(value).is_ok()) {
        notes.warn_of(&sheet.name, "other stat", quoted(label), || {
            format!("{}: ignored {}", sheet.place(value.line), quoted(label))
        });
    }
    Ok(boss)
}
