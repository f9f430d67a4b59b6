//! Working formulas out over whole ranges of their inputs, to see which way they move with one stat.

use crate::formula::{Bounds, Read, Trend};
use crate::game::{Bosses, Decimal, Game, HP, Role, Schema, Side, Stat};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

/// The formulas' bounds over every loadout and every boss.
pub struct Prover<'a> {
    pub schema: &'a Schema,
    totals: [Vec<i64>; 2],
    ends: FxHashMap<(bool, &'a str), [Stat; 2]>,
    /// The reads that may not be whole.
    fractional: FxHashSet<(bool, &'a str)>,
}

impl<'a> Prover<'a> {
    pub fn new(
        game: &'a Game,
        schema: &'a Schema,
        bosses: &Bosses,
        roles: impl Iterator<Item = Role<'a>>,
    ) -> Self {
        let (mut ends, mut fractional) = (FxHashMap::default(), FxHashSet::default());
        for (role, read) in roles.flat_map(|role| role.formula.reads().iter().map(move |read| (role, read))) {
            let is_players = role.side_of(read) == Side::Player;
            ends.entry((is_players, read.name.as_str())).or_insert_with(|| {
                let samples = if is_players {
                    bosses.player_samples(&read.name, game)
                } else {
                    bosses.samples(&read.name)
                };
                let digits = schema
                    .digits
                    .iter()
                    .filter(|digit| is_players && digit.stat == read.name && digit.sides.is_none());
                let mut amounts =
                    samples.iter().map(|stat| stat.number().micros()).chain(digits.map(|digit| digit.unit));
                if amounts.any(|micros| micros % Decimal::ONE.micros() != 0) {
                    fractional.insert((is_players, read.name.as_str()));
                }
                let least = samples.iter().map(Stat::number).min().unwrap_or_default();
                let most = samples
                    .iter()
                    .map(|stat| stat.number().micros() + stat.highest_roll() as i64 * Decimal::ONE.micros());
                [Stat::of_micros(least.micros()), Stat::of_micros(most.max().unwrap_or(0))]
            });
        }
        let totals = [
            schema.digits.iter().map(|digit| digit.low).collect(),
            schema.digits.iter().map(|digit| digit.high).collect(),
        ];
        Self { schema, totals, ends, fractional }
    }

    /// As `stat` rises.
    pub fn inputs(&self, role: Role, stat: &str) -> Vec<Bounds> {
        let ends = |side, name: &str| {
            let (_, ends) = self
                .ends
                .iter()
                .find(|(key, _)| **key == (side == Side::Player, name))
                .expect("every read has ends");
            ends.each_ref()
        };
        self.schema.input_bounds(role, [&self.totals[0], &self.totals[1]], ends, Some(stat))
    }

    pub fn trend(&self, role: Role, stat: &str, as_truth: bool) -> Trend {
        if !role.reads_of(Side::Player).any(|read| read.name == stat) {
            return Trend::Flat;
        }
        let bounds = role.formula.bounds(&self.inputs(role, stat));
        if as_truth { bounds.truth().trend } else { bounds.trend }
    }

    pub fn trend_of_hit(&self, role: Role, stat: &str, inputs: &[Bounds]) -> Trend {
        if !role.reads_of(Side::Player).any(|read| read.name == stat) {
            return Trend::Flat;
        }
        let is_whole = |read: &Read| {
            !self.fractional.contains(&(role.side_of(read) == Side::Player, read.name.as_str()))
        };
        let are_whole = role.formula.reads().iter().map(is_whole).collect_vec();
        role.formula.trend_of_amount(inputs, &are_whole)
    }

    pub fn trend_of_duel(&self, game: &Game, stat: &str) -> Trend {
        let of_hit = |hit| self.trend_of_hit(hit, stat, &self.inputs(hit, stat));
        let ([hit, strikes], [boss_hit, boss_strikes, delay, boss_delay, first]) =
            (game.rules.attack(), game.rules.guard());
        let good = [strikes, boss_delay].map(|role| self.trend(role, stat, false));
        let bad = [boss_strikes, delay].map(|role| self.trend(role, stat, false).reversed());
        let own = if stat == HP { Trend::Rising } else { self.trend(first, stat, true) };
        good.into_iter().chain(bad).chain([of_hit(hit), of_hit(boss_hit).reversed()]).fold(own, Trend::and)
    }
}
