//! A route's areas, with their names found on the roster.

use crate::error::{Result, bail, error};
use crate::formula::Number;
use crate::game::{Area, Bosses, EXP, Enemy, Entry, Game, LEVEL, Roster, Route, Stat, names_in};
use crate::words::{grouped, quoted};

const GOLD: &str = "gold";
const MOST_WEIGHT: usize = 1_000_000;

/// What fights bring. It is exact, since a level may be reached on the very last point.
#[derive(Debug, Clone, Default)]
pub struct Reward {
    pub exp: Number,
    pub gold: Number,
}

impl Reward {
    fn of(enemy: &Enemy) -> Self {
        let mean = |stat: &Stat| {
            let of_dice = stat.dice.iter().map(|dice| i64::from(dice.count) * (i64::from(dice.sides) + 1));
            Number::from_micros(stat.number().micros()).plus(&Number::fraction(of_dice.sum(), 2))
        };
        let sum =
            |name| enemy.stats_of_each().fold(Number::ZERO, |sum, stats| sum.plus(&mean(stats.get(name))));
        Self { exp: sum(EXP), gold: sum(GOLD) }
    }

    /// With `times` of another.
    pub fn and(&self, times: &Number, each: &Self) -> Self {
        Self { exp: self.exp.plus(&times.times(&each.exp)), gold: self.gold.plus(&times.times(&each.gold)) }
    }
}

pub struct Stretch<'r> {
    pub area: &'r Area,
    /// Weights, and places among the [`Land::bosses`].
    pub wild: Vec<(u32, usize)>,
    /// Of one random fight.
    pub mean: Reward,
    pub boss: Option<(usize, Reward)>,
}

pub struct Land<'r> {
    pub stretches: Vec<Stretch<'r>>,
    /// All that is met on the way.
    pub bosses: Bosses,
    /// Each level, with the total that it takes.
    pub levels: Vec<(i64, Number)>,
}

impl<'r> Land<'r> {
    pub fn new(game: &Game, route: &'r Route, bosses: &Bosses) -> Result<Self> {
        let Some(mut roster) = bosses.roster.clone() else {
            return Err(error!("a route names the foes of a roster; give one").flags("--bosses FILE"));
        };
        if !is_played_once(bosses) {
            return Err(
                error!("a route is played once, not for ranges; drop them").flags("--set changes one value")
            );
        }
        let stretch = |area: &'r Area| {
            stretch(area, &mut roster).map_err(|error| error.at(format!("area {}", quoted(&area.name))))
        };
        let stretches: Vec<_> = route.areas.iter().map(stretch).collect::<Result<_>>()?;
        let levels = levels(game)?;
        let gives = |name| {
            roster.enemies.iter().flat_map(Enemy::stats_of_each).any(|stats| stats.given(name).is_some())
        };
        let is_earning = route.areas.iter().any(|area| !area.wild.is_empty());
        if is_earning && !gives(GOLD) && !gives(EXP) {
            return Err(error!("no foe gives any `exp` or `gold`, so fights would earn nothing; add those columns to the roster")
                .flags("--column exp=HEADER, --column gold=HEADER"));
        }
        // The route decides each level, so none need be searched for.
        for enemy in roster.enemies.iter_mut().filter(|_| !levels.is_empty()) {
            enemy.player.set(LEVEL, Stat::whole(levels[0].0));
        }
        Ok(Self {
            stretches,
            bosses: Bosses { roster: Some(roster), names_in_whole: None, is_aside: true, ..bosses.clone() },
            levels,
        })
    }

    /// The highest that this much reaches; `None` without a level table.
    pub fn level_at(&self, exp: &Number) -> Option<i64> {
        self.levels.iter().rfind(|(_, needed)| needed <= exp).or(self.levels.first()).map(|(level, _)| *level)
    }
}

/// Whether the bosses are a roster with no ranges.
pub fn is_played_once(bosses: &Bosses) -> bool {
    !bosses.sweeps_player() && bosses.hp_range().is_none() && bosses.variation.stats.is_empty()
}

fn levels(game: &Game) -> Result<Vec<(i64, Number)>> {
    let mut levels: Vec<(i64, Number)> = Vec::new();
    for (level, player) in game.levels.numbers().zip(game.levels.players()) {
        let exp = match player.given(EXP) {
            Some(exp) => Number::from_micros(exp.number().micros()),
            None if levels.is_empty() => Number::ZERO,
            None => {
                return Err(error!("the level table does not say what level {level} takes; give it an `exp` column, with each level's total")
                    .flags("--column exp=HEADER"));
            }
        };
        if levels.last().is_some_and(|(_, before)| *before > exp) {
            bail!(
                "level {level} takes less `exp` than the one before; write each level's total, not its step"
            );
        }
        levels.push((level, exp));
    }
    Ok(levels)
}

fn stretch<'r>(area: &'r Area, roster: &mut Roster) -> Result<Stretch<'r>> {
    let is_known =
        |name: &str| !roster.called(name).is_empty() || !roster.single_bosses().called(name).is_empty();
    let entries = if area.wild.is_empty() { Vec::new() } else { names_in(&area.wild, &['/'], is_known) };
    let mut wild = Vec::new();
    for Entry { name, count, .. } in entries {
        if name.is_empty() || !(1..=MOST_WEIGHT).contains(&count) {
            let (list, most) = (quoted(&area.wild), grouped(MOST_WEIGHT));
            bail!(
                "{list} lacks a name, or has a weight that is not from 1 to {most}; write it like \"3x Bat / Rat\""
            );
        }
        wild.push((count as u32, place_of(name, roster)?));
    }
    let total = wild.iter().map(|&(weight, _)| i64::from(weight)).sum();
    let mean = wild.iter().fold(Reward::default(), |mean, &(weight, place)| {
        mean.and(&Number::fraction(weight.into(), total), &Reward::of(&roster.enemies[place]))
    });
    if mean.exp.is_negative() || mean.gold.is_negative() {
        bail!("its random fights take `exp` or `gold` away; give each foe 0 or more");
    }
    let boss = (!area.boss.is_empty()).then(|| place_of(&area.boss, roster)).transpose()?;
    Ok(Stretch { area, wild, mean, boss: boss.map(|place| (place, Reward::of(&roster.enemies[place]))) })
}

fn place_of(name: &str, roster: &mut Roster) -> Result<usize> {
    match &roster.called(name)[..] {
        places @ [_, _, ..] => Err(roster.several_called(name, places)),
        _ => roster.pick(name),
    }
}
