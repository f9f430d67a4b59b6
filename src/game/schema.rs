//! What items add, as rows of whole numbers; and feeding such a row to a formula.
//!
//! A *digit* is one thing that items change: a stat's number, or its count of dice of one size.
//! A stat that no formula reads, or that no item changes, has none and costs nothing.

use super::stats::{HP, add_dice};
use super::{Decimal, Game, Hero, Item, Role, Side, Stat, Stats, names_read};
use crate::error::{Result, bail};
use crate::formula::{Bounds, Dice, Envelope, Formula, Input, Number, Trend};
use crate::limits;
use crate::words::grouped;
use itertools::Itertools;
use num_integer::Integer;
use std::collections::BTreeSet;
use std::ops::Range;

#[derive(Debug, Clone)]
pub struct Digit {
    pub stat: String,
    /// The size of the dice that it counts; `None` for the number.
    pub sides: Option<u32>,
    /// What one step of it is worth, in millionths for a number.
    pub unit: i64,
    /// No set of items that a loadout can hold adds up to less, or to more.
    pub low: i64,
    pub high: i64,
}

#[derive(Debug, Clone)]
pub struct Schema {
    /// First those of the guard, then hp, then the rest of the attack's, then those that no fight reads.
    pub digits: Vec<Digit>,
    /// How many of the first digits decide a fight.
    pub fighting: usize,
    /// A row of digits for each item, in shop order.
    rows: Vec<i64>,
}

fn amount(item: &Item, stat: &str, sides: Option<u32>) -> i64 {
    let value = item.stats.get(stat);
    match sides {
        None => value.number.micros(),
        Some(sides) => value.dice.iter().find(|dice| dice.sides == sides).map_or(0, |dice| dice.count.into()),
    }
}

impl Schema {
    /// For the duel and the limits.
    pub fn of_duel(game: &Game) -> Result<Self> {
        let rules = &game.rules;
        if rules.is_battle() {
            return Self::new(game, names_read(rules.fight(), Side::Player).into_iter().chain([HP]));
        }
        let mut guard = names_read(rules.guard(), Side::Player).into_iter().collect_vec();
        guard.push(HP);
        Self::new(game, guard.into_iter().chain(names_read(rules.attack(), Side::Player)))
    }

    /// For a score and the limits.
    pub fn of_score(game: &Game, score: &Formula) -> Result<Self> {
        Self::new(game, names_read([Role::of_player(score)], Side::Player).into_iter())
    }

    fn new<'a>(game: &'a Game, deciding: impl Iterator<Item = &'a str>) -> Result<Self> {
        let deciding = deciding.unique().collect_vec();
        let stats = deciding
            .iter()
            .copied()
            .chain(names_read(game.rules.limits(), Side::Player))
            .unique()
            .collect_vec();
        let most = if game.rules.is_battle() { limits::BATTLE_STATS } else { limits::STATS };
        let all =
            game.rules.roles().flat_map(|role| role.formula.stats_read()).map(|read| read.name.as_str());
        if all.chain(stats.iter().copied().filter(|&stat| stat != HP)).unique().count() > most {
            bail!(Limit: "the formulas read more than the limit of {} stats; add some together in the sheets", most);
        }
        let mut digits = Vec::new();
        for stat in stats {
            let dice = game.shop.items().flat_map(|item| &item.stats.get(stat).dice);
            let sizes: BTreeSet<_> = dice.map(|dice| Some(dice.sides)).chain([None]).collect();
            for sides in sizes {
                digits.extend(Self::digit(game, stat, sides)?);
            }
        }
        if digits.len() > 2 * limits::STATS {
            bail!(Limit: "the items have more than the limit of {} stats and sizes of dice; use fewer sizes", 2 * limits::STATS);
        }
        let row = |item| {
            digits.iter().map(move |digit: &Digit| amount(item, &digit.stat, digit.sides) / digit.unit)
        };
        Ok(Self {
            rows: game.shop.items().flat_map(row).collect(),
            fighting: digits.iter().filter(|digit| deciding.contains(&digit.stat.as_str())).count(),
            digits,
        })
    }

    fn digit(game: &Game, stat: &str, sides: Option<u32>) -> Result<Option<Digit>> {
        let unit = game.shop.items().fold(0, |unit, item| amount(item, stat, sides).gcd(&unit));
        if unit == 0 {
            return Ok(None);
        }
        let [high, low] = [1, -1].map(|sign| game.shop.highest_sum(|item| sign * amount(item, stat, sides)));
        let one = if sides.is_some() { 1 } else { Decimal::ONE.micros() };
        if high.max(low) > i128::from(limits::BONUS_TOTAL * one) {
            let limit = grouped(limits::BONUS_TOTAL);
            bail!(Limit: "a loadout's {stat} bonuses can add up past the limit of ±{limit}; scale the stats down");
        }
        Ok(Some(Digit { stat: stat.into(), sides, unit, low: -low as i64 / unit, high: high as i64 / unit }))
    }

    pub fn len(&self) -> usize {
        self.digits.len()
    }

    /// What the item at `position` adds.
    pub fn row(&self, position: usize) -> &[i64] {
        &self.rows[position * self.len()..][..self.len()]
    }

    pub fn totals(&self, positions: &[usize]) -> Vec<i64> {
        let mut totals = vec![0; self.len()];
        for &position in positions {
            totals.iter_mut().zip(self.row(position)).for_each(|(total, digit)| *total += digit);
        }
        totals
    }

    pub fn digits_of(&self, stat: &str) -> Range<usize> {
        let start = self.digits.iter().position(|digit| digit.stat == stat).unwrap_or(0);
        start..start + self.digits.iter().filter(|digit| digit.stat == stat).count()
    }

    /// The digits that any of these formulas reads.
    pub fn digits_read<'a>(&self, roles: impl IntoIterator<Item = Role<'a>>) -> Vec<usize> {
        let names = names_read(roles, Side::Player);
        self.digits.iter().positions(|digit| names.contains(digit.stat.as_str())).collect()
    }

    /// The bounds of a formula's inputs, with each read between two stats and the items' totals between two rows.
    /// The trends are as the player's `rising` stat rises.
    pub fn input_bounds<'s>(
        &self,
        role: Role,
        [low, high]: [&[i64]; 2],
        ends: impl Fn(Side, &str) -> [&'s Stat; 2],
        rising: Option<&str>,
    ) -> Vec<Bounds> {
        let mut inputs = Vec::with_capacity(role.formula.reads().len());
        for read in role.formula.reads() {
            let side = role.side_of(read);
            let digits = if side == Side::Player { self.digits_of(&read.name) } else { 0..0 };
            let [least, most] = ends(side, &read.name);
            let [mut least, most] =
                [(least, low), (most, high)].map(|(base, totals)| self.total(base, digits.clone(), totals));
            least.dice.iter_mut().for_each(|dice| dice.sides = 1);
            let [least, most] = [least, most].map(|stat| {
                Number::from_micros(stat.number.micros()).plus(&(stat.highest_roll() as i64).into())
            });
            let trend =
                if side == Side::Player && rising == Some(&read.name) { Trend::Rising } else { Trend::Flat };
            inputs.push(Bounds::between(least, most, trend));
        }
        inputs
    }

    /// A player's stats with items that have these totals. Only those that a formula reads are raised.
    pub fn player(&self, base: &Stats, totals: &[i64]) -> Stats {
        let mut player = base.clone();
        for stat in self.digits.iter().map(|digit| digit.stat.as_str()).dedup() {
            player.set(stat, self.total(base.get(stat), self.digits_of(stat), totals));
        }
        player
    }

    /// Each hero's stats, or the player's alone. With a party, `totals` has a row for each member of the game, and then the shared one.
    pub fn members(&self, player: &Stats, heroes: &[Hero], totals: &[i64]) -> Vec<Stats> {
        let shared = &totals[totals.len() - self.len()..];
        let member = |hero: &Hero| {
            let own = totals[hero.place * self.len()..].iter().zip(shared).map(|(own, shared)| own + shared);
            self.player(&hero.stats, &own.collect_vec())
        };
        if heroes.is_empty() {
            vec![self.player(player, totals)]
        } else {
            heroes.iter().map(member).collect()
        }
    }

    fn total(&self, base: &Stat, digits: Range<usize>, totals: &[i64]) -> Stat {
        let mut total = base.clone();
        for (digit, steps) in self.digits[digits.clone()].iter().zip(&totals[digits]) {
            match digit.sides {
                None => total.number = Decimal::from_micros(total.number.micros() + steps * digit.unit),
                Some(sides) => add_dice(&mut total.dice, Dice { sides, count: (steps * digit.unit) as u32 }),
            }
        }
        total
    }
}

/// A formula with its inputs, which change only where the fighters or the totals do.
pub struct Binding<'a> {
    pub role: Role<'a>,
    schema: &'a Schema,
    /// By read: the stat before any items.
    bases: Vec<Stat>,
    /// The reads that items change, with their digits.
    changing: Vec<(usize, Range<usize>)>,
    inputs: Vec<Input>,
}

impl<'a> Binding<'a> {
    pub fn new(role: Role<'a>, schema: &'a Schema) -> Self {
        let reads = role.formula.reads();
        let of_player = reads.iter().enumerate().filter(|(_, read)| role.side_of(read) == Side::Player);
        let changing = of_player.map(|(index, read)| (index, schema.digits_of(&read.name)));
        Self {
            role,
            schema,
            bases: vec![Stat::default(); reads.len()],
            changing: changing.filter(|(_, digits)| !digits.is_empty()).collect(),
            inputs: vec![Input::default(); reads.len()],
        }
    }

    /// Returns whether anything that the formula reads has changed.
    pub fn meet(&mut self, player: &Stats, boss: &Stats) -> bool {
        let mut has_changed = false;
        for (index, read) in self.role.formula.reads().iter().enumerate() {
            let stat = if self.role.side_of(read) == Side::Player { player } else { boss }.get(&read.name);
            if self.bases[index] != *stat {
                (self.bases[index], self.inputs[index], has_changed) = (stat.clone(), stat.input(), true);
            }
        }
        has_changed
    }

    /// Returns whether the inputs have changed.
    #[inline]
    pub fn wear(&mut self, totals: &[i64]) -> bool {
        let mut has_changed = false;
        for (index, digits) in &self.changing {
            let total = self.schema.total(&self.bases[*index], digits.clone(), totals);
            let input = Input { number: Number::from_micros(total.number.micros()), dice: total.dice };
            has_changed |= input != self.inputs[*index];
            self.inputs[*index] = input;
        }
        has_changed
    }

    pub fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    /// The formula must not be random.
    pub fn value(&mut self, totals: &[i64]) -> Result<Number> {
        self.wear(totals);
        self.role.formula.value(&self.inputs)
    }

    /// What the formula can be, and with what odds, for totals between two rows.
    pub fn envelope(&mut self, [low, high]: [&[i64]; 2], most_pairs: usize) -> Envelope {
        self.wear(low);
        let least = self.inputs.clone();
        self.wear(high);
        self.role.formula.envelope([&least, &self.inputs], most_pairs)
    }

    /// What the formula can be for totals between two rows. It must not be random.
    pub fn bounds(&self, [low, high]: [&[i64]; 2]) -> Bounds {
        let exactly =
            |input: &Input| Bounds::between(input.number.clone(), input.number.clone(), Trend::Flat);
        let mut inputs = self.inputs.iter().map(exactly).collect_vec();
        for (index, digits) in &self.changing {
            let [least, most] = [low, high]
                .map(|totals| self.schema.total(&self.bases[*index], digits.clone(), totals).input().number);
            inputs[*index] = Bounds::between(least, most, Trend::Flat);
        }
        self.role.formula.bounds(&inputs)
    }
}
