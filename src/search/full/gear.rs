//! A shop's legal classes, indexed so that formulas are worked out once for each distinct attack or guard.

use super::classes::{Class, too_large_for_memory};
use super::{Tally, key::Layout};
use crate::error::Result;
use crate::game::{Decimal, Game, HP, Schema};
use rustc_hash::FxHashMap;

/// Rows of totals, each standing for all that agree with it in the digits that matter.
#[derive(Clone, Default)]
pub struct Profiles {
    totals: Vec<i64>,
    count: usize,
}

impl Profiles {
    fn push(&mut self, totals: impl Iterator<Item = i64>) -> u32 {
        self.totals.extend(totals);
        self.count += 1;
        self.count as u32 - 1
    }

    pub fn len(&self) -> usize {
        self.count
    }

    pub fn iter(&self) -> impl Iterator<Item = &[i64]> {
        let width = self.totals.len() / self.count.max(1);
        (0..self.count).map(move |index| &self.totals[index * width..][..width])
    }
}

/// Neighbouring classes with the same guard and hp, which survive equally long.
#[derive(Clone)]
pub struct Band {
    pub guard: u32,
    pub hp_bonus: i64,
    start: u32,
    end: u32,
}

impl Band {
    pub fn classes(&self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Clone, Default)]
pub struct Gear {
    /// By guard, then hp, then the rest of the attack.
    pub tallies: Vec<Tally>,
    /// Each class's place in `attacks`.
    pub attack_indices: Vec<u32>,
    pub attacks: Profiles,
    pub guards: Profiles,
    pub bands: Vec<Band>,
    pub loadouts: u128,
}

impl Gear {
    /// Classes that differ only in what no fight reads are merged.
    pub fn new<const N: usize>(
        classes: &[Class<N>],
        layout: &Layout,
        game: &Game,
        schema: &Schema,
        mut is_legal: impl FnMut(&Class<N>) -> Result<bool>,
    ) -> Result<Self> {
        let hp_digit = schema.digits_of(HP).next();
        let (fighting, attacking) =
            (layout.selector(0..schema.fighting), layout.selector(schema.digits_read(game.rules.attack())));
        let guarding = layout.selector(schema.digits_read(game.rules.guard()));
        let banding = layout.selector(schema.digits_read(game.rules.guard()).into_iter().chain(hp_digit));

        let (mut gear, mut attack_indices, mut previous) = (Self::default(), FxHashMap::default(), None);
        gear.tallies.try_reserve_exact(classes.len()).map_err(|_| too_large_for_memory())?;
        for class in classes {
            if !is_legal(class)? {
                continue;
            }
            gear.loadouts += class.tally.count;
            let (key, index) = (class.key, gear.len());
            let previous = previous.replace(key);
            if previous.is_some_and(|previous| fighting(previous) == fighting(key)) {
                gear.tallies[index - 1].merge(&class.tally);
                continue;
            }
            if previous.is_none_or(|previous| guarding(previous) != guarding(key)) {
                gear.guards.push(layout.unpack(key));
            }
            match gear.bands.last_mut() {
                Some(band) if previous.is_some_and(|previous| banding(previous) == banding(key)) => {
                    band.end += 1
                }
                _ => {
                    let hp = |digit: usize| {
                        layout.get(key, layout.digits[digit])
                            * (schema.digits[digit].unit / Decimal::ONE.micros())
                    };
                    let (guard, start) = (gear.guards.len() as u32 - 1, index as u32);
                    gear.bands.push(Band { guard, hp_bonus: hp_digit.map_or(0, hp), start, end: start + 1 });
                }
            }
            gear.attack_indices.push(
                *attack_indices
                    .entry(attacking(key))
                    .or_insert_with(|| gear.attacks.push(layout.unpack(key))),
            );
            gear.tallies.push(class.tally);
        }
        Ok(gear)
    }

    pub fn len(&self) -> usize {
        self.tallies.len()
    }
}
