//! A game file's slots, from inline items and from sheets.

use super::sheet_keys::Home;
use super::{schema, values};
use crate::error::{Result, bail};
use crate::formula::stat_name;
use crate::game::{Decimal, HP, Item, Slot};
use crate::input::content::shop;
use crate::input::records::strays::Strays;
use crate::input::records::table::Records;
use crate::input::sheet::advice::Reach;
use crate::input::sheet::options::SheetOptions;
use crate::input::text::entry::Layout;
use crate::input::text::notes::Notes;
use crate::input::text::source::Source;
use crate::limits;
use crate::words::quoted;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

/// What is kept of the sheets from one slot to the next.
#[derive(Default)]
pub struct Sheets {
    pub findings: shop::Findings,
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
        self.strays.entry(key).or_default()
    }

    pub fn check_strays(&mut self) -> Result<()> {
        std::mem::take(&mut self.strays).into_values().try_for_each(Strays::check)
    }
}

pub fn bare_slot(schema::Slot { name, min, max, repeat, shared, .. }: &schema::Slot) -> Slot {
    let [min, max] =
        [(min, 0), (max, 1)].map(|(count, default)| count.as_ref().map_or(default, |count| count.0 as usize));
    Slot {
        repeat: repeat.unwrap_or(false),
        is_shared: shared.unwrap_or(false),
        ..Slot::new(name.trim(), min..=max, [])
    }
}

pub fn read_slot(
    keys: &schema::Slot,
    earlier: &[Slot],
    home: &Home,
    shared: &SheetOptions,
    sheets: &mut Sheets,
    notes: &mut Notes,
) -> Result<Slot> {
    let schema::Slot { name, items, file, .. } = keys;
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
        slot.items.push(inline_item(item, shared, &mut sheets.findings.columns)?);
    }
    let Some((path, own)) = keys.sheet().resolve(home)? else {
        return Ok(slot);
    };
    let reach = if own.filter.is_empty() { Reach::Usual } else { Reach::Slot };
    let options = shared.over(SheetOptions { reach, ..own });
    let records = match sheets.last.take().filter(|(last, how, _)| *last == path && how.opens_like(&options))
    {
        Some((.., records)) => records,
        None => {
            let source = Source::read(&path, limits::FILE_BYTES)?;
            Records::read(&source, &shop::wanted(false, &options)?, &options, notes)?
        }
    };
    let inline = slot.items.len();
    slot.items.extend(
        shop::items(&records, &options, &mut sheets.findings, notes)?
            .into_iter()
            .filter_map(|(_, item)| item),
    );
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
    let bare = match &item.cost {
        _ if options.no_prices => Item::new(name, Decimal::default()),
        Some(cost) => Item::new(name, cost.0),
        None if options.vocabulary.is_gear(name) => Item::unpriced(name),
        None => bail!("the key \"cost\" is missing from {}; add it, or set `no_prices`", quoted(name)),
    };
    let exclusive = options.vocabulary.exclusive.as_deref().map(stat_name);
    let mut made = Item { stats: values::classic_stats(&item.hp, &item.damage, &item.armor), ..bare };
    if let Some(values::Names(list)) = &item.r#for {
        made.wearers = options
            .vocabulary
            .members_in(list)
            .map_err(|error| error.at(format!("the `for` of {}", quoted(name))))?;
    }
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
