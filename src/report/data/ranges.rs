//! Ranges made to fit a roster, for a game that gives none of its own.

use crate::analysis::Lineup;
use crate::game::{Axis, Bosses, Decimal, Grid, Range, Side, Stat, Stride, names_read};
use itertools::Itertools;
use std::collections::BTreeSet;

/// Values along hp, the boss's main stat of attack, and its main stat of defence.
const VALUES: [u64; 3] = [200, 40, 12];
/// A fight with chance is about a hundred times the work.
const VALUES_WITH_CHANCE: [u64; 3] = [40, 8, 2];

/// `given`, or else ranges that span the roster. Any other stat that is read gets the roster's median.
pub fn grid_for(roster: &Lineup, given: Option<Grid>) -> Grid {
    let (bosses, game) = (roster.bosses, &roster.solver.game);
    let mut grid = given.unwrap_or_else(|| spanning(roster));
    // The player's names count too, since one that only the roster gives would be unknown without it.
    let mut names = Lineup::stats_read(roster.solver);
    names.extend(names_read(game.rules.roles(), Side::Player));
    for name in names {
        let values = sorted_values(bosses, name);
        let is_stage = game.rules.stage.as_deref() == Some(name);
        let typical = if is_stage { values.last() } else { values.get(values.len() / 2) };
        grid.stats.entry(name.into()).or_insert_with(|| Axis::single(typical.unwrap_or(Stat::ZERO)));
    }
    grid
}

fn spanning(roster: &Lineup) -> Grid {
    let (bosses, game) = (roster.bosses, &roster.solver.game);
    let [along_hp, along_attack, along_defence] =
        if game.has_chance(bosses) { VALUES_WITH_CHANCE } else { VALUES };
    let hp = bosses.enemies().iter().map(|enemy| enemy.hp).sorted().collect_vec();
    let mut grid = Grid { hp: round_range(&hp, along_hp, 1, true), stats: Default::default() };

    let most_varied = |names: BTreeSet<&str>| {
        let variety = |name: &&str| bosses.samples(name).into_iter().unique().count();
        names.into_iter().max_by_key(variety).map(String::from)
    };
    let attack = most_varied(names_read([game.rules.guard()[0]], Side::Boss));
    let defence = most_varied(names_read(game.rules.attack(), Side::Boss));
    for (name, count) in [(defence, along_defence), (attack, along_attack)] {
        grid.stats.extend(name.map(|name| {
            let axis = spanning_axis(sorted_values(bosses, &name), count);
            (name, axis)
        }));
    }
    grid
}

fn sorted_values(bosses: &Bosses, name: &str) -> Vec<Stat> {
    in_order_of_mean(bosses.samples(name))
}

fn in_order_of_mean(values: Vec<Stat>) -> Vec<Stat> {
    values.into_iter().sorted_by(|a, b| mean(a).total_cmp(&mean(b)).then(a.cmp(b))).collect()
}

/// The same values from the weakest to the strongest, as a chart or a slider must have them.
pub fn by_mean(axis: &Axis) -> Axis {
    match axis {
        Axis::Listed(values) => Axis::Listed(in_order_of_mean(values.clone())),
        Axis::Numbers(_) => axis.clone(),
    }
}

fn mean(stat: &Stat) -> f64 {
    let dice = stat.dice.iter().map(|dice| f64::from(dice.count) * f64::from(dice.sides + 1) / 2.0);
    stat.number.to_f64() + dice.sum::<f64>()
}

fn spanning_axis(mut values: Vec<Stat>, count: u64) -> Axis {
    if values.iter().any(Stat::has_dice) {
        values.dedup();
        let spread = values.iter().step_by(values.len().div_ceil(count as usize));
        return Axis::Listed(spread.cloned().sorted().collect());
    }
    let places = values.iter().map(|value| value.number.places()).max().unwrap_or(0);
    let micros = values.iter().map(|value| value.number.micros()).collect_vec();
    Axis::Numbers(round_range(&micros, count, Decimal::from_units(1, places).micros(), false))
}

/// About `count` round values over sorted ones, less the top twentieth: one superboss would squeeze all the rest.
fn round_range(values: &[i64], count: u64, finest: i64, is_positive: bool) -> Range {
    let low = values.first().copied().unwrap_or(finest);
    let high = values.iter().rev().nth(values.len() / 20).copied().unwrap_or(low);
    let step = round_step(((high - low) as f64 / count as f64).max(finest as f64)) as i64;
    let below = low.div_euclid(step) * step;
    let first = if is_positive { below.max(step) } else { below };
    Stride { first, step, count: ((high - first).max(0) as u64).div_ceil(step as u64) + 1 }.into()
}

/// The next of 1, 2, 5, 10, 20 and so on that is at least `least`.
pub fn round_step(least: f64) -> f64 {
    let mut steps = (-6..20).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
    steps.find(|&step| step >= least).unwrap_or(least)
}
