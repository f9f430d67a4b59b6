//! What the user is told of a sheet's columns: which were used, and which of the rest look like stats.

use super::selection::Selection;
use super::table::Records;
use crate::formula::stat_name;
use crate::input::sheet::field::{Field, simplified};
use crate::input::sheet::header::column_flag;
use crate::input::sheet::options::SheetOptions;
use crate::input::text::entry::Entry;
use crate::input::text::notes::Notes;
use crate::input::text::number::is_blank;
use crate::words::{listed, quoted};
use itertools::Itertools;

/// The column in which a sheet says what an item does that the game does not model.
pub const LEFT_OUT: &str = "left_out";
/// Ignored columns that look like stats and whose cells are then looked at.
const MOST_SUSPECTS: usize = 200;

pub fn describe(records: &Records, selection: &Selection, options: &SheetOptions, notes: &mut Notes) {
    let used = records.used().map(|(name, cell)| match name {
        name if simplified(&cell.text) == simplified(name) => name.to_string(),
        name => format!("{} as {name}", quoted(&cell.text)),
    });
    let vocabulary = &options.vocabulary;
    let tested = vocabulary.traits.iter().flat_map(|rule| &rule.filter).map(|test| &*test.column.text);
    let texts = tested.chain(vocabulary.exclusive.as_deref()).chain([LEFT_OUT]).map(simplified).collect_vec();
    let is_read =
        |cell: &Entry| selection.columns().contains(&cell.column) || texts.contains(&simplified(&cell.text));
    let ignored = records.unused().filter(|cell| !is_read(cell));
    let suspects =
        ignored.clone().filter_map(|cell| Some((cell, stat_named_in(records, &cell.text, options)?)));
    for (cell, stat) in suspects.take(MOST_SUSPECTS) {
        warn_of_lost_stat(records, cell, stat, notes);
    }
    let ignored = listed(ignored.map(|cell| quoted(&cell.text)), 12);
    let ignored = if ignored.is_empty() { ignored } else { format!("; ignored {ignored}") };
    notes.note(format!("{}: used the columns {}{ignored}", records.sheet.name, used.format(", ")));
}

/// The stat that is read, and that a header such as `ATK Bonus` or `dmg.0` has in it.
fn stat_named_in<'a>(records: &'a Records, header: &str, options: &SheetOptions) -> Option<&'a str> {
    if records.sought.iter().all(|field| *field <= Field::Cost) {
        return None;
    }
    let words = format!("_{}_", stat_name(header));
    let is_in_it = |stat: &&String| {
        words.contains(&format!("_{stat}_")) && words.starts_with("_player_") == stat.starts_with("player_")
    };
    let stats = records.sought_stats.iter().filter(|stat| options.vocabulary.stage.as_ref() != Some(stat));
    let named = stats.filter(is_in_it).max_by_key(|stat| stat.len()).map(String::as_str);
    let is_read = |field: &Field| {
        *field > Field::Cost && (options.vocabulary.is_classic || records.sought.contains(field))
    };
    named.or_else(|| {
        Field::ALL
            .into_iter()
            .filter(is_read)
            .find(|field| field.is_named_in(header))
            .map(|field| -> &str { field.name() })
    })
}

fn warn_of_lost_stat(records: &Records, ignored: &Entry, stat: &str, notes: &mut Notes) {
    // Levels are all the player's, so their stats have no prefix.
    let stat =
        stat.strip_prefix("player_").filter(|_| records.sought.contains(&Field::Level)).unwrap_or(stat);
    let (sheet, header) = (&records.sheet.name, quoted(&ignored.text));
    let remedy = format!("{} or a game file's `columns` uses it", column_flag(stat, &ignored.text));
    let is_chosen = records.chosen.iter().any(|name| name == stat);
    let Some((_, used)) = records.stats().find(|(name, _)| *name == stat) else {
        if is_chosen {
            return;
        }
        return notes.warn_of(sheet, "lost stat", header.clone(), || {
            format!("{sheet}: the column {header} looks like a stat, but is ignored; {remedy}")
        });
    };
    let is_value = |cell: &Entry| {
        cell.text.contains(|c| ('1'..='9').contains(&c)) && records.stat_notation.stat(cell, "").is_ok()
    };
    let mut filled =
        records.candidates().filter(|row| row.cell(ignored.column).is_some_and(is_value)).peekable();
    let has_values = filled.peek().is_some();
    let alone = filled.find(|row| row.cell(used.column).is_none_or(|cell| is_blank(&cell.text)));
    // Whoever chose a column has seen the others.
    if alone.is_some() || (has_values && !is_chosen) {
        notes.warn_of(sheet, "rival stat", header.clone(), || {
            let alone =
                alone.map_or(String::new(), |row| format!(", which {} leaves empty", records.label(row)));
            let used = quoted(&used.text);
            format!(
                "{sheet}: the column {header} looks like a stat, but is ignored for {used}{alone}; {remedy}"
            )
        });
    }
}
