//! The slots that a shop's sheets make, where no game file lays them out.

use crate::error::{Result, error, message};
use crate::game::{ARMOR, Item, Slot, Stat};
use crate::input::records::table::Records;
use crate::input::sheet::advice::column_flags;
use crate::input::sheet::cells::Row;
use crate::input::sheet::field::Field;
use crate::input::sheet::likeness::{WEAPON, family, is_slot};
use crate::input::sheet::options::SheetOptions;
use crate::input::text::notes::Notes;
use crate::words::{listed, quoted};
use indexmap::IndexMap;
use itertools::Itertools;
use std::collections::{BTreeMap, HashMap};
use unicode_normalization::UnicodeNormalization;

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
                    is_among_weapons: family(own_slot) == Some(WEAPON),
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

    /// The slots, with kinds such as sword and axe as one.
    pub fn by_family(mut self, options: &SheetOptions, notes: &mut Notes) -> Result<Vec<Slot>> {
        let is_laid_out = |slot: &Slot| options.slot_tests.iter().any(|test| test.passes_text(&slot.name));
        self.kinds.retain(|&index, _| !is_laid_out(&self.slots[index]));
        let family_of = |(index, Slot { name, .. }): (usize, &Slot)| match self.kinds.get(&index) {
            Some(kind) => family(name).or((kind.is_among_weapons && !is_slot(name)).then_some(WEAPON)),
            None => family(name).filter(|family| family == name),
        };
        let families = self.slots.iter().enumerate().map(family_of).collect_vec();
        self.check_wielding(&families, options)?;
        let mut groups: IndexMap<_, Vec<Slot>> = IndexMap::new();
        for (slot, family) in self.slots.into_iter().zip(families) {
            groups.entry(family.map_or(slot.name.clone(), String::from)).or_default().push(slot);
        }
        let joined = |(name, mut kinds): (String, Vec<Slot>)| {
            if kinds.len() == 1 {
                return kinds.remove(0);
            }
            notes.note(format!(
                "the kinds {} are one slot, {name}",
                listed(kinds.iter().map(|kind| &kind.name), 10)
            ));
            let min = kinds.iter().map(|kind| kind.min).max().unwrap_or(0);
            Slot::new(name, min..=1, kinds.into_iter().flat_map(|kind| kind.items))
        };
        Ok(groups.into_iter().map(joined).collect())
    }

    /// Refuses kinds that may be further weapons, and may not.
    fn check_wielding(&self, families: &[Option<&str>], options: &SheetOptions) -> Result<()> {
        let arms = |item: &&Item| {
            let attack = options.vocabulary.main_attack().map_or(Stat::ZERO, |stat| item.stats.get(stat));
            attack.has_dice() || attack > item.stats.get(ARMOR).max(Stat::ZERO)
        };
        let weapons = families
            .iter()
            .positions(|family| *family == Some(WEAPON))
            .map(|index| &self.slots[index].name)
            .collect_vec();
        let doubtful = self.kinds.iter().filter(|(index, _)| families[**index].is_none()).filter_map(
            |(&index, kind)| {
                let slot = &self.slots[index];
                let is_armed =
                    !is_slot(&slot.name) && 2 * slot.items.iter().filter(arms).count() > slot.items.len();
                Some((&slot.name, kind.guessed_from.as_ref().filter(|_| is_armed)?))
            },
        );
        let doubtful = doubtful.collect_vec();
        let Some((_, header)) = doubtful.first().filter(|_| doubtful.len() + weapons.len().min(1) > 1) else {
            return Ok(());
        };
        let kinds = weapons.into_iter().chain(doubtful.iter().map(|(name, _)| *name));
        let error = error!(
            "if each {} is a slot, the player can wield all of {} at once; if they are one, give it a `where` with those values in a game file",
            quoted(header),
            listed(kinds.map(|name| quoted(name)), 10)
        );
        Err(error.flags(message!("if each is a slot, add ") + column_flags(&[(Field::Slot.name(), header)])))
    }
}
