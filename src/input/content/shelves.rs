//! The slots that a shop's sheets make, where no game file lays them out.

use crate::error::{Result, error, message};
use crate::game::{ARMOR, Item, Slot, Stat};
use crate::input::records::table::Records;
use crate::input::sheet::advice::column_flags;
use crate::input::sheet::cells::Row;
use crate::input::sheet::field::Field;
use crate::input::sheet::likeness::{is_slot, is_weapon};
use crate::input::sheet::options::SheetOptions;
use crate::input::text::notes::Notes;
use crate::words::{listed, quoted};
use itertools::Itertools;
use std::collections::{BTreeMap, HashMap};
use unicode_normalization::UnicodeNormalization;

const WEAPON: &str = "weapon";

/// One spelling for all the ways to write a slot, so that a stray capital does not make a second hand.
pub fn slot_name(written: &str) -> String {
    let name = written.nfkc().collect::<String>().to_lowercase().split_whitespace().join(" ");
    match name.trim_end_matches(['.', ':']) {
        "weapons" => WEAPON.into(),
        "rings" => "ring".into(),
        "" => name,
        bare => bare.into(),
    }
}

/// Where a slot came from, if that was a column such as `type`, which may not mean a slot at all.
struct Kind {
    /// The column's header, unless the user chose it.
    guessed_from: Option<String>,
    /// Whether it stands in a file of weapons.
    is_among_weapons: bool,
}

/// Slots as they fill, from one sheet after another.
#[derive(Default)]
pub struct Shelves {
    pub slots: Vec<Slot>,
    pub items: usize,
    index_of: HashMap<String, usize>,
    kinds: BTreeMap<usize, Kind>,
}

impl Shelves {
    fn open(&mut self, written: &str) -> usize {
        *self.index_of.entry(slot_name(written)).or_insert_with_key(|name| {
            self.slots.push(Slot::customary(name));
            self.slots.len() - 1
        })
    }

    /// `own_slot` is for a sheet with no slot column.
    pub fn stock(
        &mut self,
        records: &Records,
        own_slot: &str,
        items: Vec<(&Row, Option<Item>)>,
        notes: &mut Notes,
    ) -> Result<()> {
        let header = records.heading(Field::Slot);
        let only_slot = header.is_none().then(|| self.open(own_slot));
        let is_chosen = records.chosen.iter().any(|name| name == Field::Slot.name());
        for (row, item) in items {
            // An unpriced item still opens its slot, which keeps its place and its minimum. A stray note does not.
            if item.is_none()
                && [Field::Slot, Field::Name].iter().any(|&field| records.text(row, field).is_err())
            {
                continue;
            }
            let index = match only_slot {
                Some(index) => index,
                None => self.open(records.text(row, Field::Slot)?),
            };
            if let Some(header) = header.filter(|header| !header.to_lowercase().ends_with("slot")) {
                let kind = || Kind {
                    guessed_from: (!is_chosen).then(|| header.into()),
                    is_among_weapons: is_weapon(own_slot),
                };
                self.kinds.entry(index).or_insert_with(kind);
            }
            self.items += usize::from(item.is_some());
            self.slots[index].items.extend(item);
        }
        for (line, section) in &records.sheet.sections {
            let index = self.open(section);
            if self.slots[index].items.is_empty() {
                notes.warn_of(&records.sheet.name, "empty section", quoted(section), || {
                    format!(
                        "{}: the section {} has nothing for sale",
                        records.sheet.place(*line),
                        quoted(section)
                    )
                });
            }
        }
        Ok(())
    }

    /// The slots, with kinds such as sword and axe as one. Refuses kinds that may be weapons, and may not.
    pub fn with_one_weapon(mut self, options: &SheetOptions, notes: &mut Notes) -> Result<Vec<Slot>> {
        let is_laid_out = |slot: &Slot| options.slot_tests.iter().any(|test| test.passes_text(&slot.name));
        self.kinds.retain(|&index, _| !is_laid_out(&self.slots[index]));
        let is_wielded = |index: &usize| {
            let name = &self.slots[*index].name;
            name == WEAPON
                || self
                    .kinds
                    .get(index)
                    .is_some_and(|kind| is_weapon(name) || (kind.is_among_weapons && !is_slot(name)))
        };
        let wielded = (0..self.slots.len()).filter(is_wielded).collect_vec();
        let arms = |item: &&Item| {
            let attack = options.vocabulary.main_attack().map_or(Stat::ZERO, |stat| item.stats.get(stat));
            attack.has_dice() || attack > item.stats.get(ARMOR).max(Stat::ZERO)
        };
        let doubtful =
            self.kinds.iter().filter(|(index, _)| !wielded.contains(index)).filter_map(|(&index, kind)| {
                let slot = &self.slots[index];
                let is_armed =
                    !is_slot(&slot.name) && 2 * slot.items.iter().filter(arms).count() > slot.items.len();
                Some((&slot.name, kind.guessed_from.as_ref().filter(|_| is_armed)?))
            });
        let doubtful = doubtful.collect_vec();
        if let Some((_, header)) = doubtful.first().filter(|_| doubtful.len() + wielded.len().min(1) > 1) {
            let kinds = wielded
                .iter()
                .map(|&index| &self.slots[index].name)
                .chain(doubtful.iter().map(|(name, _)| *name));
            let error = error!(
                "if each {} is a slot, the player can wield all of {} at once; if they are one, give it a `where` with those values in a game file",
                quoted(header),
                listed(kinds.map(|name| quoted(name)), 10)
            );
            return Err(error
                .flags(message!("if each is a slot, add ") + column_flags(&[(Field::Slot.name(), header)])));
        }
        let [first, _, ..] = wielded[..] else { return Ok(self.slots) };
        let is_needed = wielded.iter().any(|index| self.slots[*index].min > 0);
        let kinds = wielded.iter().rev().map(|&index| self.slots.remove(index)).collect_vec();
        notes.note(format!(
            "the kinds {} are one slot, {WEAPON}",
            listed(kinds.iter().rev().map(|slot| &slot.name), 10)
        ));
        let items = kinds.into_iter().rev().flat_map(|slot| slot.items);
        self.slots.insert(first, Slot::new(WEAPON, usize::from(is_needed)..=1, items));
        Ok(self.slots)
    }
}
