//! One boss: the puzzle's `Hit Points: 100` lines in any order, the same in two columns, or a one-row sheet.

use crate::error::{Note, Result, bail, error};
use crate::formula::stat_name;
use crate::game::{Enemy, HP, Side, checked_boss_hp};
use crate::input::records::stat_columns::StatColumns;
use crate::input::records::table::Records;
use crate::input::sheet::cells::Sheet;
use crate::input::sheet::field::Field;
use crate::input::sheet::filter::SheetKind;
use crate::input::sheet::format::read_sheet;
use crate::input::sheet::header::Wanted;
use crate::input::sheet::options::SheetOptions;
use crate::input::sheet::vocabulary::Vocabulary;
use crate::input::text::entry::{Content, Entry, Layout};
use crate::input::text::notes::Notes;
use crate::input::text::number::{Notation, is_blank, narrowed};
use crate::input::text::source::{Input, Source};
use crate::limits;
use crate::words::quoted;
use itertools::Itertools;

const SEPARATORS: [char; 6] = [':', '=', ',', ';', '\t', '|'];

pub fn read_boss(input: &Input, options: &SheetOptions, notes: &mut Notes) -> Result<Enemy> {
    parse_boss(&Source::read(input, limits::FILE_BYTES)?, options, notes)
}

pub fn parse_boss(source: &Source, options: &SheetOptions, notes: &mut Notes) -> Result<Enemy> {
    let options = &options.for_kind(SheetKind::Bosses);
    let wanted =
        Wanted::new(&needed_fields(&options.vocabulary), &[]).with_stats_of(Side::Boss, &options.vocabulary);
    let wanted = wanted.with_player(&options.vocabulary).choosing(options)?;
    let has_header = |sheet: &Sheet| {
        let header = wanted.find_header(&sheet.rows).map(|index| &sheet.rows[index]);
        header.is_some_and(|row| {
            wanted.score(row).1 >= wanted.required.len().min(2)
                && !row.cells.iter().any(|cell| cell.text.parse::<f64>().is_ok())
        })
    };
    match read_sheet(source, &wanted, options, notes) {
        Ok(sheet) if has_header(&sheet) => from_row(&Records::new(sheet, &wanted, notes)?, options, notes),
        sheet if source.is_workbook() => from_labels(&sheet?, &options.vocabulary, notes),
        _ => {
            from_labels(&lines(&source.name, &source.decoded(options.encoding)?)?, &options.vocabulary, notes)
        }
    }
}

fn needed_fields(vocabulary: &Vocabulary) -> Vec<Field> {
    let is_needed =
        |field: &Field| *field == Field::Hp || vocabulary.boss_needs().any(|name| name == field.name());
    Field::STATS.into_iter().filter(is_needed).collect()
}

fn from_row(records: &Records, options: &SheetOptions, notes: &mut Notes) -> Result<Enemy> {
    let [row] = records.rows(options, notes)?[..] else {
        return Err(error!(
            "{} must hold exactly one boss; read it as a roster, and pick one",
            records.sheet.name
        )
        .flags("--bosses FILE --boss NAME"));
    };
    let columns = StatColumns::new(records, options, true)?;
    let hp = columns.boss_hp(row, notes)?.unwrap_or(0);
    let enemy = Enemy::new("", hp).map_err(|error| error.at(records.sheet.place(row.line())))?;
    columns.check_percentages(&[row], options)?;
    let [mut stats, player] = columns.read(row, notes)?;
    // An empty cell is a stat of zero, which is not the same as a missing one.
    for name in columns.names().intersection(&options.vocabulary.boss) {
        stats.set(name.as_str(), stats.get(name).clone());
    }
    Ok(Enemy { stats, player, ..enemy })
}

/// Each line, or each part of a line between ` / `, as a row of one cell.
fn lines(name: &str, text: &str) -> Result<Sheet> {
    let mut sheet = Sheet::new(name.into(), Layout::Text);
    for (line, number) in narrowed(text).lines().zip(1..) {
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

fn from_labels(sheet: &Sheet, vocabulary: &Vocabulary, notes: &mut Notes) -> Result<Enemy> {
    let pairs = sheet.rows.iter().map(|row| match &*row.cells {
        [label, value, ..] => (&*label.text, value.clone()),
        _ => split_label(&row.cells[0]),
    });
    let stat_of = |label: &str| {
        let name = stat_name(label);
        let field =
            || Field::STATS.iter().find(|field| field.goes_by(label)).map(|field| field.name().to_string());
        if vocabulary.named().contains(&name) { Some(name) } else { field() }
    };
    let (known, unknown): (Vec<_>, Vec<_>) = pairs.partition(|(label, _)| stat_of(label).is_some());
    let notation = Notation::of(sheet.layout, known.iter().map(|(_, value)| value));
    let mut boss = Enemy::new("", 1)?;
    for stat in [HP].into_iter().chain(vocabulary.boss.iter().chain(&vocabulary.stage).map(String::as_str)) {
        let (label, value) = match known
            .iter()
            .filter(|(label, _)| stat_of(label).as_deref() == Some(stat))
            .take(2)
            .collect_vec()[..]
        {
            [] if vocabulary.stage.as_deref() == Some(stat)
                || (stat != HP && !vocabulary.boss_needs().contains(&stat.to_string())) =>
            {
                continue;
            }
            [] => {
                let examples = [(HP, "Hit Points: 100"), ("damage", "Damage: 8"), ("armor", "Armor: 2")];
                let example = examples
                    .iter()
                    .find(|(name, _)| *name == stat)
                    .map_or(format!("{stat}: 3"), |(_, line)| line.to_string());
                bail!("{} does not give the boss's {stat}; add a line like \"{example}\"", sheet.name)
            }
            [only] => only,
            [(_, first), (label, again), ..] => {
                bail!(
                    "{}: {} gives the {stat} again, after line {}; keep one",
                    sheet.place(again.line),
                    quoted(label),
                    first.line
                )
            }
        };
        let at_label =
            |error: crate::Error| error.at(format!("{}, {}", sheet.place(value.line), quoted(label)));
        let is_empty = is_blank(&value.text);
        if stat == HP {
            boss.hp = if is_empty { Ok(0) } else { notation.whole(value) }
                .and_then(checked_boss_hp)
                .map_err(at_label)?;
        } else {
            boss.stats.set(
                stat,
                if is_empty { Default::default() } else { notation.stat(value, stat).map_err(at_label)? },
            );
        }
    }
    for (label, value) in known.iter().filter(|(_, value)| value.text.is_empty()) {
        notes.warn_of(&sheet.name, "no value", quoted(label), || {
            format!("{}: {} has no value, so counts as 0", sheet.place(value.line), quoted(label))
        });
    }
    for (label, value) in unknown.iter().filter(|(_, value)| notation.whole(value).is_ok()) {
        notes.fold(&sheet.name, "other stat", quoted(label), || {
            Note::remark(format!("{}: ignored {}", sheet.place(value.line), quoted(label)))
        });
    }
    Ok(boss)
}
