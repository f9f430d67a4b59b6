//! A game file's slots, from inline items and from sheets.

use super::sheet_keys::SheetKeys;
use super::{schema, values};
use crate::error::{Result, bail};
use crate::formula::stat_name;
use crate::game::{Decimal, HP, Item, Shop, Slot};
use crate::input::content::shop;
use crate::input::records::strays::Strays;
use crate::input::records::table::Records;
use crate::input::sheet::options::SheetOptions;
use crate::input::text::entry::Layout;
use crate::input::text::notes::Notes;
use crate::input::text::source::Source;
use crate::limits;
use crate::words::quoted;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// What is kept of the sheets from one slot to the next.
#[derive(Default)]
pub struct Sheets {
    /// Neighbouring slots often share one.
    last: Option<(PathBuf, SheetOptions, Records)>,
    /// By the sheet's name, and the heading or key within it.
    strays: BTreeMap<(String, Option<String>), Strays>,
}

impl Sheets {
    fn strays_of(&mut self, records: &Records, options: &SheetOptions) -> &mut Strays {
        // A worksheet is in its name already, whether or not `sheet` chose it.
        let part = options.part.as_ref().filter(|_| records.sheet.layout != Layout::Workbook);
        let key = (records.sheet.name.clone(), part.map(|part| part.to_lowercase()));
        self.strays.entry(key).or_insert_with(|| Strays::new(records))
    }

    pub fn warn_of_strays(self, notes: &mut Notes) {
        self.strays.into_values().for_each(|strays| strays.warn(notes));
    }
}

pub fn bare_slot(schema::Slot { name, min, max, repeat, .. }: &schema::Slot) -> Slot {
    let [min, max] =
        [(min, 0), (max, 1)].map(|(count, default)| count.as_ref().map_or(default, |count| count.0 as usize));
    Slot { repeat: repeat.unwrap_or(false), ..Slot::new(name.trim(), min..=max, []) }
}

pub fn read_slot(
    keys: &schema::Slot,
    Shop { slots: earlier, columns: known }: &mut Shop,
    folder: &Path,
    shared: &SheetOptions,
    sheets: &mut Sheets,
    notes: &mut Notes,
) -> Result<Slot> {
    let schema::Slot { name, items, file, sheet, encoding, r#where: filter, columns, .. } = keys;
    let mut slot = bare_slot(keys);
    let (min, max) = (slot.min, slot.max);
    if min > max {
        bail!("its min of {min} is above its max of {max}; raise `max`");
    }
    if name.trim().is_empty()
        || earlier.iter().any(|slot| slot.name.to_lowercase() == name.trim().to_lowercase())
    {
        bail!("its name is empty or already taken; give each slot its own");
    }
    if items.is_none() && file.is_none() {
        bail!("it has no items; give it `items` or `file`");
    }
    for item in items.iter().flatten() {
        slot.items.push(inline_item(item, shared, known)?);
    }
    let Some((path, own)) = SheetKeys { file, sheet, encoding, filter, columns }.resolve(folder)? else {
        return Ok(slot);
    };
    let options = shared.over(own);
    let records = match sheets.last.take().filter(|(last, how, _)| *last == path && how.opens_like(&options))
    {
        Some((.., records)) => records,
        None => {
            let source = Source::read(&path, limits::FILE_BYTES)?;
            Records::read(&source, &shop::wanted(false, &options)?, &options, notes)?
        }
    };
    let inline = slot.items.len();
    slot.items
        .extend(shop::items(&records, &options, known, notes)?.into_iter().filter_map(|(_, item)| item));
    if slot.items.len() == inline {
        // A slot's own `where` that keeps nothing is a mistake, but a flag may well empty one slot of many.
        let has_excuse = records.has_only_a_header() || !shared.filter.is_empty();
        if !has_excuse || inline < if slot.repeat { min.min(1) } else { min } {
            bail!("{} has no items for sale; {}", records.sheet.name, shop::remedy_for_no_items(&options));
        }
        shop::warn_of_no_items(&records, notes);
    }
    sheets.strays_of(&records, &options).offer(&records, &options)?;
    sheets.last = Some((path, options, records));
    Ok(slot)
}

fn inline_item(item: &schema::Item, options: &SheetOptions, known: &mut BTreeSet<String>) -> Result<Item> {
    let name = item.name.trim();
    if name.is_empty() {
        bail!("an item has an empty name; name it");
    }
    let cost = match &item.cost {
        _ if options.no_prices => Decimal::default(),
        Some(cost) => cost.0,
        None => bail!("the key \"cost\" is missing from {}; add it, or set `no_prices`", quoted(name)),
    };
    let exclusive = options.vocabulary.exclusive.as_deref().map(stat_name);
    let mut made =
        Item { stats: values::classic_stats(&item.hp, &item.damage, &item.armor), ..Item::new(name, cost) };
    if exclusive.as_deref() == Some("name") {
        known.insert("name".into());
        made = made.in_group(name);
    }
    for (key, values::Text(value)) in &item.stats {
        match stat_name(key) {
            key if key == HP => {
                bail!("{}: hp does not go among the stats; write `hp` beside them", quoted(name))
            }
            key if Some(&key) == exclusive.as_ref() => {
                known.insert(key);
                made = made.in_group(value);
            }
            _ => made.stats.set_written(key, value).map_err(|error| error.at(quoted(name)))?,
        }
    }
    Ok(made)
}
