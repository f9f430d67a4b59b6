//! Items in slots, and the checks that make summing them safe.

use super::{Decimal, Stats};
use crate::error::{Result, bail, error};
use crate::limits;
use crate::words::{counted, grouped, position_of, quoted, suggestion};
use itertools::Itertools;
use num_integer::Integer;
use std::collections::BTreeSet;
use std::fmt::Display;
use std::ops::RangeInclusive;

/// Something for sale, whose stats add to the player's.
#[derive(Debug, Clone, PartialEq)]
pub struct Item {
    pub(crate) name: String,
    pub(crate) cost: Decimal,
    pub(crate) stats: Stats,
    /// No loadout holds two items of one group.
    pub(crate) group: Option<String>,
    /// What it does that the game does not model, in its sheet's words.
    pub(crate) left_out: String,
    /// In every loadout.
    pub(crate) required: bool,
    /// The key `for`: the members that may take it. Empty is anyone.
    pub(crate) wearers: Vec<String>,
    /// False for starting gear that has no price, which only its owners can hold.
    pub(crate) is_for_sale: bool,
}

impl Item {
    /// An item with no stats.
    pub fn new(name: impl Into<String>, cost: Decimal) -> Self {
        let (stats, left_out) = Default::default();
        Self {
            name: name.into(),
            cost,
            stats,
            group: None,
            left_out,
            required: false,
            wearers: Vec::new(),
            is_for_sale: true,
        }
    }

    /// An item with no stats that no shop sells, for someone's starting gear.
    pub fn unpriced(name: impl Into<String>) -> Self {
        Self { is_for_sale: false, ..Self::new(name, Decimal::default()) }
    }

    /// The same item, which only the members with these names may take.
    #[must_use]
    pub fn only_for<S: Into<String>>(self, members: impl IntoIterator<Item = S>) -> Self {
        Self { wearers: members.into_iter().map(Into::into).collect(), ..self }
    }

    /// The same item with a stat, whose value is anything that a [`Stat`](crate::Stat) can be read from.
    pub fn with_stat(mut self, name: &str, value: impl Display) -> Result<Self> {
        self.stats.set_written(name, &value.to_string())?;
        Ok(self)
    }

    /// The same item, never to be held together with another of this group.
    #[must_use]
    pub fn in_group(self, group: &str) -> Self {
        Self { group: Some(group.trim().to_lowercase()).filter(|group| !group.is_empty()), ..self }
    }
}

/// Items of which a loadout holds some number: each at most once, unless the slot is [repeating](Slot::repeating).
#[derive(Debug, Clone, PartialEq)]
pub struct Slot {
    pub(crate) name: String,
    pub(crate) min: usize,
    pub(crate) max: usize,
    /// Whether an item may be held several times.
    pub(crate) repeat: bool,
    /// Whether a party holds it once, and not once for each member.
    pub(crate) is_shared: bool,
    pub(crate) items: Vec<Item>,
}

impl Slot {
    /// `takes` is the least and the most items to buy, like `0..=2`.
    pub fn new(
        name: impl Into<String>,
        takes: RangeInclusive<usize>,
        items: impl IntoIterator<Item = Item>,
    ) -> Self {
        let (min, max) = takes.into_inner();
        Self {
            name: name.into(),
            min,
            max,
            repeat: false,
            is_shared: false,
            items: items.into_iter().collect(),
        }
    }

    /// The same slot, which may hold an item several times, up to its most in all. An item of a group is still held once.
    ///
    /// ```
    /// use lootsweep::{Boss, Game, Item, Slot, Solver};
    ///
    /// let stone = Item::new("Stone", 2.into()).with_stat("damage", 1)?;
    /// let game = Game::classic().with_slots([Slot::new("sling", 0..=9, [stone]).repeating()])?;
    /// let outcome = Solver::new(&game)?.fight(Boss::new(30, 10, 0)?)?;
    /// assert_eq!(outcome.cheapest_win().unwrap().loadout(), "3x Stone");
    /// # Ok::<(), lootsweep::Error>(())
    /// ```
    #[must_use]
    pub fn repeating(self) -> Self {
        Self { repeat: true, ..self }
    }

    /// The same slot, which a party holds once. Each stat that its items change is one pool, which every member spends.
    #[must_use]
    pub fn shared(self) -> Self {
        Self { is_shared: true, ..self }
    }

    /// The most items that can really be bought.
    pub(crate) fn most(&self) -> usize {
        if self.repeat && !self.items.is_empty() { self.max } else { self.max.min(self.items.len()) }
    }

    /// No purchase from it has a higher sum of `value`.
    fn highest_sum(&self, value: impl Fn(&Item) -> i64) -> i128 {
        let gains = self.items.iter().map(|item| i128::from(value(item).max(0)));
        match self.repeat {
            // A larger slot is refused when the shop is checked.
            true => gains.max().unwrap_or(0) * self.max.min(limits::LOADOUT_ITEMS) as i128,
            false => gains.k_largest(self.most()).sum(),
        }
    }

    fn required(&self) -> usize {
        self.items.iter().filter(|item| item.required).count()
    }

    /// How many items may be bought beside the required ones. The slot must be legal.
    pub(crate) fn free_picks(&self) -> RangeInclusive<usize> {
        let required = self.required();
        self.min.saturating_sub(required)..=self.most() - required
    }

    pub(crate) fn takes(&self) -> String {
        if self.min == self.max { self.min.to_string() } else { format!("{}..{}", self.min, self.max) }
    }

    /// `None` past 128 bits.
    fn checked_count(&self) -> Result<Option<u128>> {
        let (name, required) = (quoted(&self.name), self.required());
        if self.min > self.max {
            bail!("slot {name} has a min of {} above its max of {}; raise the max", self.min, self.max);
        }
        if self.repeat && self.max > limits::LOADOUT_ITEMS {
            let error = error!(
                Limit: "slot {name} repeats its items up to {} times, and the limit for a loadout is {}; lower its max",
                grouped(self.max),
                grouped(limits::LOADOUT_ITEMS)
            );
            return Err(error.flags("--slot"));
        }
        if self.min > self.most() {
            let error = error!(
                "no loadout is legal: slot {name} takes at least {} but has {} for sale; lower its min, add items or ban fewer",
                self.min,
                counted(self.items.len(), "item")
            );
            return Err(error.flags("--slot, --ban"));
        }
        if required > self.max {
            let error = error!(
                "no loadout is legal: slot {name} takes at most {} but must hold {}; raise its max or require fewer",
                self.max,
                counted(required, "required item")
            );
            return Err(error.flags("--slot, --require"));
        }
        let ways = |picks: usize| match self.repeat && picks > 0 {
            true => binomial((self.items.len() + picks - 1) as u128, picks as u128),
            false => binomial((self.items.len() - required) as u128, picks as u128),
        };
        Ok(self.free_picks().try_fold(0_u128, |sum, picks| sum.checked_add(ways(picks)?)))
    }
}

/// The ways to choose `k` of `n`, where `k <= n`; `None` only if that is past 128 bits.
pub fn binomial(n: u128, k: u128) -> Option<u128> {
    (1..=k.min(n - k)).try_fold(1_u128, |ways, i| {
        let common = ways.gcd(&i);
        (ways / common).checked_mul((n - i + 1) / (i / common))
    })
}

/// Slots in order. An item's *position* counts through all of them.
#[derive(Debug, Clone, PartialEq)]
pub struct Shop {
    pub slots: Vec<Slot>,
    /// The stats that its sheets have a column for, filled or not.
    pub columns: BTreeSet<String>,
}

impl Shop {
    pub fn of(slots: Vec<Slot>) -> Self {
        Self { slots, columns: BTreeSet::new() }
    }

    /// Every stat that an item or a column gives.
    pub fn stat_names(&self) -> BTreeSet<&str> {
        let given = self.items().flat_map(|item| item.stats.iter().map(|(name, _)| name));
        given.chain(self.columns.iter().map(String::as_str)).collect()
    }

    pub fn items(&self) -> impl Iterator<Item = &Item> + Clone {
        self.slots.iter().flat_map(|slot| &slot.items)
    }

    /// Each slot, with the position of its first item.
    pub fn placed_slots(&self) -> impl Iterator<Item = (usize, &Slot)> {
        self.slots
            .iter()
            .scan(0, |next, slot| Some((std::mem::replace(next, *next + slot.items.len()), slot)))
    }

    pub fn slot_at(&self, position: usize) -> &Slot {
        self.placed_slots()
            .find(|(first, slot)| position < first + slot.items.len())
            .expect("it is in the shop")
            .1
    }

    /// Finds a slot by name, in any letter case, singular or plural.
    pub fn slot_mut(&mut self, name: &str) -> Result<&mut Slot> {
        let names = self.slots.iter().map(|slot| slot.name.as_str());
        let spellings = [name, &format!("{name}s"), name.trim_end_matches(['s', 'S'])];
        match spellings.iter().find_map(|spelling| position_of(spelling, names.clone())) {
            Some(index) => Ok(&mut self.slots[index]),
            None => bail!("the shop has no slot {}; {}", quoted(name), suggestion(name, names)),
        }
    }

    /// The name of an item as the shop spells it.
    pub fn spelling_of(&self, name: &str) -> Result<String> {
        let names = self.items().map(|item| item.name.as_str());
        let found = position_of(name, names.clone()).and_then(|position| names.clone().nth(position));
        found
            .map(String::from)
            .ok_or_else(|| error!("the shop has no item {}; {}", quoted(name), suggestion(name, names)))
    }

    /// No loadout's sum of `value` is higher than this.
    pub fn highest_sum(&self, value: impl Fn(&Item) -> i64) -> i128 {
        self.slots.iter().map(|slot| slot.highest_sum(&value)).sum()
    }

    /// How many ways there are to buy gear; `None` past 128 bits.
    pub fn checked_count(&self) -> Result<Option<u128>> {
        let counts: Vec<_> = self.slots.iter().map(Slot::checked_count).try_collect()?;
        Ok(counts.into_iter().try_fold(1_u128, |product, count| product.checked_mul(count?)))
    }
}

#[cfg(test)]
mod tests {
    use super::binomial;

    #[test]
    fn binomials_overflow_only_when_the_result_does() {
        assert_eq!(binomial(100, 6), Some(1_192_052_400));
        assert_eq!(binomial(131, 65), Some(188_694_833_082_770_476_622_296_176_145_946_360_850));
        assert_eq!(binomial(132, 66), None);
    }
}
