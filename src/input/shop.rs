//! Shops from sheets.

use super::aligned;
use super::header::{Field, Wanted, missing_column};
use super::notes::Notes;
use super::number::has_unclear_mark;
use super::records::{Filter, Records, read_sheet};
use super::sheet::Row;
use super::source::Source;
use crate::error::{Result, bail, error};
use crate::game::{Decimal, Item, Shop, Slot, Stats, checked_stat};
use crate::limits;
use crate::words::{grouped, quoted};
use itertools::Itertools;
use std::collections::{HashMap, HashSet};
use std::path::Path;
use unicode_normalization::UnicodeNormalization;

const WHOLE_SHOP: Wanted = Wanted::new(&[Field::Name, Field::Cost, Field::Slot], &Field::STATS);
/// In a game file, the slot is known.
pub const ONE_SLOT: Wanted = Wanted::new(&[Field::Name, Field::Cost], &Field::STATS);

/// A shop in the puzzle's layout or as a sheet. Each slot takes what is customary for its name.
pub fn read_shop(path: &Path, notes: &mut Notes) -> Result<Shop> {
    parse_shop(&Source::read(path, limits::FILE_BYTES)?, notes)
}

pub fn parse_shop(source: &Source, notes: &mut Notes) -> Result<Shop> {
    if source.name.ends_with(".toml") {
        bail!("{} is a game file, not a sheet; give it to --game", source.name);
    }
    let in_sections = if source.is_workbook() { None } else { aligned::read(&source.name, &source.text()?)? };
    let sheet = in_sections.map_or_else(|| read_sheet(source, None, &WHOLE_SHOP, notes), Ok)?;
    let records = Records::new(sheet, &WHOLE_SHOP)?;
    let (mut slots, mut index_of) = (Vec::new(), HashMap::new());
    for (row, item) in items(&records, &Filter::new(), notes)? {
        // An unpriced item still opens its slot, which keeps its place and its minimum. A stray note does not.
        if item.is_none() && [Field::Slot, Field::Name].iter().any(|&field| records.text(row, field).is_err())
        {
            continue;
        }
        let name = slot_name(records.text(row, Field::Slot)?);
        let index = *index_of.entry(name).or_insert_with_key(|name| {
            slots.push(Slot::customary(name));
            slots.len() - 1
        });
        slots[index].items.extend(item);
    }
    finish_shop(slots, &source.name, notes)
}

/// One spelling for all the ways to write a slot, so that a stray capital does not make a second hand.
fn slot_name(written: &str) -> String {
    let name = written.nfkc().collect::<String>().to_lowercase().split_whitespace().join(" ");
    match name.trim_end_matches(['.', ':']) {
        "weapons" => "weapon".into(),
        "rings" => "ring".into(),
        "" => name,
        bare => bare.into(),
    }
}

/// The rows that `filter` keeps, each with its item if that is for sale.
pub fn items<'a>(
    records: &'a Records,
    filter: &Filter,
    notes: &mut Notes,
) -> Result<Vec<(&'a Row, Option<Item>)>> {
    if !Field::STATS.iter().any(|&stat| records.has(stat)) {
        return Err(missing_column("damage, armor or hp", records.header())
            .at(records.sheet.place(records.header().line())));
    }
    records.describe(filter, notes);
    let (mut items, mut unpriced, mut first_unit) = (Vec::new(), Vec::new(), None);
    let mut has_shown_mark = false;
    for row in records.rows(filter, notes)? {
        let Some(cell) = records.cell(row, Field::Cost) else {
            unpriced.push(row);
            items.push((row, None));
            continue;
        };
        let at_cost = |error| records.locate(row, Field::Cost, error);
        let (cost, unit) = records.cost_style.amount(cell).map_err(at_cost)?;
        if has_unclear_mark(cell) && !std::mem::replace(&mut has_shown_mark, true) {
            notes.note(format!(
                "{}: read the cost {} as {cost}, and any others like it the same way",
                records.sheet.place(cell.line),
                quoted(&cell.text)
            ));
        }
        // Nothing is nothing in any unit.
        if cost != Decimal::default() {
            let (expected, first) = first_unit.get_or_insert_with(|| (unit.clone(), cell));
            if singular(expected) != singular(&unit) {
                let (this, that) = (quoted(&cell.text), quoted(&first.text));
                return Err(at_cost(error!(
                    "mixed units: {this} here, but {that} on line {}; write every cost in one unit",
                    first.line
                )));
            }
        }
        let stat = |field| records.whole(row, field, checked_stat).map(|value| value.unwrap_or(0));
        let bonus = Stats { damage: stat(Field::Damage)?, armor: stat(Field::Armor)?, hp: stat(Field::Hp)? };
        items.push((row, Some(Item::new(records.text(row, Field::Name)?, cost, bonus))));
        check_size(items.len() - unpriced.len(), 0, &records.sheet.name)?;
    }
    notes.warn_of_each(&unpriced, |row| {
        let name = records.cell(row, Field::Name).unwrap_or(&row.cells[0]);
        format!(
            "{}: {} has no price, so is not for sale",
            records.sheet.place(row.line()),
            quoted(&name.text)
        )
    });
    if items.len() == unpriced.len() {
        let remedy =
            if filter.is_empty() { "add rows with a name and a cost" } else { "check the values in `where`" };
        bail!("{} has no items for sale; {remedy}", records.sheet.name);
    }
    Ok(items)
}

fn singular(unit: &str) -> &str {
    unit.strip_suffix('s').filter(|stem| stem.len() > 1).unwrap_or(unit)
}

pub fn check_size(items: usize, slots: usize, source: &str) -> Result<()> {
    if items > limits::SHOP_ITEMS || slots > limits::SLOTS {
        bail!(
            "{source}: the shop is past the limit of {} items or {} slots; remove some",
            grouped(limits::SHOP_ITEMS),
            grouped(limits::SLOTS)
        );
    }
    Ok(())
}

/// Checks the size, and gives each repeated name a number.
pub fn finish_shop(mut slots: Vec<Slot>, source: &str, notes: &mut Notes) -> Result<Shop> {
    let names = slots.iter().flat_map(|slot| &slot.items).map(|item| item.name.clone()).collect_vec();
    check_size(names.len(), slots.len(), source)?;
    let written: HashSet<_> = names.iter().collect();
    let (mut copies, mut renamed) = (HashMap::new(), Vec::new());
    for (item, name) in slots.iter_mut().flat_map(|slot| &mut slot.items).zip(&names) {
        let copy = copies.entry(name).or_insert(0);
        *copy += 1;
        if *copy > 1 {
            while written.contains(&format!("{name} #{copy}")) {
                *copy += 1;
            }
            item.name = format!("{name} #{copy}");
            renamed.push((name, item.name.clone()));
        }
    }
    notes.warn_of_each(&renamed, |(name, new)| {
        format!("{source}: the name {} is repeated, so one is now {}", quoted(name), quoted(new))
    });
    Ok(Shop { slots })
}
