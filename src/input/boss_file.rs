//! One boss: the puzzle's `Hit Points: 100` lines in any order, the same in two columns, or a one-row sheet.

use super::header::{Field, Wanted};
use super::notes::Notes;
use super::number::{Style, is_blank};
use super::records::{Filter, Records, read_sheet};
use super::sheet::{Cell, Kind, Layout, Sheet};
use super::source::Source;
use crate::error::{Result, bail};
use crate::game::{Boss, checked_boss_hp, checked_stat};
use crate::limits;
use crate::words::quoted;
use itertools::Itertools;
use std::path::Path;

const STATS: Wanted = Wanted::new(&Field::STATS, &[]);
const SEPARATORS: [char; 6] = [':', '=', ',', ';', '\t', '|'];

pub fn read_boss(path: &Path, notes: &mut Notes) -> Result<Boss> {
    parse_boss(&Source::read(path, limits::FILE_BYTES)?, notes)
}

pub fn parse_boss(source: &Source, notes: &mut Notes) -> Result<Boss> {
    let has_header = |sheet: &Sheet| {
        let header = STATS.find_header(&sheet.rows).map(|index| &sheet.rows[index]);
        header.is_some_and(|row| {
            STATS.score(row).0 > 1 && !row.cells.iter().any(|cell| cell.text.parse::<f64>().is_ok())
        })
    };
    match read_sheet(source, None, &STATS, notes) {
        Ok(sheet) if has_header(&sheet) => from_row(&Records::new(sheet, &STATS)?, notes),
        sheet if source.is_workbook() => from_labels(&sheet?, notes),
        _ => from_labels(&lines(source)?, notes),
    }
}

fn check_of(field: Field) -> fn(i64) -> Result<i64> {
    if field == Field::Hp { checked_boss_hp } else { checked_stat }
}

fn from_row(records: &Records, notes: &mut Notes) -> Result<Boss> {
    records.describe(&Filter::new(), notes);
    let [row] = records.rows(&Filter::new(), notes)?[..] else {
        bail!(
            "{} must hold exactly one boss; to pick one from a roster, use --bosses FILE --boss NAME",
            records.sheet.name
        );
    };
    let stat = |field| records.whole(row, field, check_of(field)).map(|value| value.unwrap_or(0));
    Boss::new(stat(Field::Hp)?, stat(Field::Damage)?, stat(Field::Armor)?)
        .map_err(|error| error.at(records.sheet.place(row.line())))
}

/// Each line, or each part of a line between ` / `, as a row of one cell.
fn lines(source: &Source) -> Result<Sheet> {
    let mut sheet = Sheet::new(source.name.clone(), Layout::Text);
    for (line, number) in source.text()?.lines().zip(1..) {
        for part in line.split(" / ") {
            sheet.push_cell(number, 0, &part.replace('"', ""), Kind::Text)?;
            sheet.end_row(1);
        }
    }
    Ok(sheet)
}

/// The label and the value of `Hit Points: 100`, `hp,100,,` or `HP 100`.
fn split_label(cell: &Cell) -> (&str, Cell) {
    let is_padding = |c: char| c.is_whitespace() || SEPARATORS.contains(&c);
    let text = cell.text.trim_matches(is_padding);
    let end = text.find(|c: char| SEPARATORS.contains(&c) || c.is_ascii_digit()).unwrap_or(text.len());
    let (label, value) = text.split_at(text[..end].trim_end().trim_end_matches(['+', '-', '−']).len());
    (label.trim(), Cell { text: value.trim_matches(is_padding).into(), ..*cell })
}

fn from_labels(sheet: &Sheet, notes: &mut Notes) -> Result<Boss> {
    let pairs = sheet.rows.iter().map(|row| match &*row.cells {
        [label, value, ..] => (&*label.text, value.clone()),
        _ => split_label(&row.cells[0]),
    });
    let (known, unknown): (Vec<_>, Vec<_>) =
        pairs.partition(|(label, _)| Field::STATS.iter().any(|stat| stat.goes_by(label)));
    let style = Style::of(sheet.layout, known.iter().map(|(_, value)| value));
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
            let number = if is_blank(&value.text) { Ok(0) } else { style.whole(value) };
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
    let empty = known.iter().filter(|(_, value)| value.text.is_empty()).collect_vec();
    notes.warn_of_each(&empty, |(label, value)| {
        format!("{}: {} has no value, so counts as 0", sheet.place(value.line), quoted(label))
    });
    let other_stats = unknown.iter().filter(|(_, value)| style.whole(value).is_ok()).collect_vec();
    notes.warn_of_each(&other_stats, |(label, value)| {
        format!("{}: ignored {}", sheet.place(value.line), quoted(label))
    });
    Ok(boss)
}
