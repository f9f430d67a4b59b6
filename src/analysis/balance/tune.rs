//! For each boss of a roster, the value of one stat that puts it at a share of its budget.
//!
//! The search goes outward from the present value until a win and a loss lie on either side, and then halves the
//! gap. That ends at a value that wins while the next does not, which is the greatest one if more is harder.

use crate::analysis::within::{cheapest_win, has_win, most_hp};
use crate::analysis::{Line, Lineup};
use crate::error::{Error, ErrorKind, Result, bail, error};
use crate::game::{Bosses, Decimal, Enemy, HP, Stat};
use crate::limits;
use crate::run::{Progress, go_on, step};
use crate::search::{Needs, Pick, Plan, Searcher, Solver};
use crate::words::{grouped, quoted, suggestion};
use itertools::Itertools;
use rayon::prelude::*;

/// The first stride is the present value over this. Shorter ones stay nearer, and take more fights.
const FIRST_STRIDES: i64 = 8;
/// Strides double within this many times the present value. Beyond it they leap, to reach a stat's limit soon.
const NEAR: i64 = 8;
const LEAP: i64 = 64;
const NO_STATS: &str =
    "an encounter has no stats of its own to tune; pick one of its foes with --boss, to tune it as met alone";

pub struct Tuned {
    /// It fits this boss alone.
    pub name: String,
    pub value: i64,
    /// The boss as it was.
    pub old: Enemy,
    /// Of the cheapest win at the new value.
    pub cost: Decimal,
}

pub struct Tuning {
    pub rows: Vec<Tuned>,
    /// They name the bosses that have no row.
    pub warnings: Vec<String>,
}

/// Why a boss has no row.
enum Miss {
    NeverWins,
    AlwaysWins,
    MoreIsEasier,
    Encounter,
    TooLarge(Error),
    Failed(i64, Error),
}

/// One boss, to be fought at any value of the stat.
struct Trial<'a> {
    solver: &'a Solver,
    enemy: &'a Enemy,
    line: Line<'a>,
    stat: &'a str,
    share: Decimal,
    progress: &'a dyn Progress,
}

impl Trial<'_> {
    /// Calls `ask` with a searcher that has met the boss at this value, the boss's hp, and what can be spent.
    fn at<T>(&self, value: i64, ask: impl FnOnce(&mut Searcher, i64, Decimal) -> Result<T>) -> Result<T> {
        go_on(self.progress)?;
        let (mut enemy, mut setting) = (self.enemy.clone(), self.line.setting.clone());
        if self.stat == HP {
            enemy.hp = value;
        } else {
            enemy.stats.set(self.stat, Stat::whole(value));
            setting.matchup.boss.set(self.stat, Stat::whole(value));
        }
        let budget = self.solver.budget(&setting.matchup)?.unwrap_or_default();
        let micros = (i128::from(budget.micros()) * i128::from(self.share.micros()))
            .div_euclid(Decimal::ONE.micros().into());
        let spend = Decimal::from_micros(micros.clamp(-1, Decimal::MAX.micros().into()) as i64);
        // A plan of its own, since what can be proved of the formulas depends on the value.
        let (boss_hp, bosses) = (enemy.hp, Bosses::roster([enemy]));
        let plan = Plan::new(self.solver, &bosses, Needs::default(), self.progress)?;
        let mut searcher = Searcher::new(&plan);
        searcher.meet(&setting)?;
        ask(&mut searcher, boss_hp, spend)
    }

    fn find(&self) -> Result<Result<i64, Miss>> {
        if self.enemy.is_encounter() {
            return Ok(Err(Miss::Encounter));
        }
        if self.stat == HP && !self.solver.game.rules.is_battle() {
            return Ok(match self.at(self.enemy.hp, |searcher, _, spend| most_hp(searcher, spend))? {
                Some(0) => Err(Miss::NeverWins),
                Some(hp) if hp < limits::BOSS_HP.into() => Ok(hp as i64),
                _ => Err(Miss::AlwaysWins),
            });
        }
        let (present, lowest, highest) = match self.stat {
            HP => (self.enemy.hp, 1, limits::BOSS_HP),
            _ => (self.enemy.stats.get(self.stat).as_whole().max(0), 0, limits::STAT),
        };
        let wins = |value| self.at(value, has_win).map_err(|error| Miss::Failed(value, error));
        match edge(present, [lowest, highest], self.stat != HP, &wins) {
            Err(Miss::Failed(value, error))
                if value == present || ![ErrorKind::Limit, ErrorKind::Formula].contains(&error.kind()) =>
            {
                Err(error)
            }
            found => Ok(found),
        }
    }

    fn tuned(&self, name: &str) -> Result<Result<Tuned, Miss>> {
        let value = match self.find()? {
            Ok(value) => value,
            Err(miss) => return Ok(Err(miss)),
        };
        let cost = self.at(value, cheapest_win)?.map(Pick::cost).ok_or(Miss::NeverWins);
        Ok(cost.map(|cost| Tuned { name: name.into(), value, old: self.enemy.clone(), cost }))
    }
}

type Wins<'a> = &'a dyn Fn(i64) -> Result<bool, Miss>;

/// From `start` towards `end`: the last value tried whose outcome is `is_win`, and the first whose is not.
fn gallop(start: i64, end: i64, is_win: bool, wins: Wins) -> Result<Option<[i64; 2]>, Miss> {
    let (mut same, mut stride) = (start, (start / FIRST_STRIDES).max(1));
    while same != end {
        // Zero is tried last and apart, since a formula may divide by it.
        let next = if end > same {
            (same + stride).min(end)
        } else {
            (same - stride).max(end).max(i64::from(same > 1))
        };
        if wins(next)? != is_win {
            return Ok(Some([same, next]));
        }
        same = next;
        stride =
            stride.saturating_mul(if same > NEAR * (start + NEAR) { LEAP } else { 2 }).min(limits::BOSS_HP);
    }
    Ok(None)
}

/// A value near `present` that wins while the next does not. With `may_help`, more of the stat may be easier.
fn edge(present: i64, [lowest, highest]: [i64; 2], may_help: bool, wins: Wins) -> Result<i64, Miss> {
    let above = |win| gallop(win, highest, true, wins);
    let below = |loss| Ok(gallop(loss, lowest, false, wins)?.map(|[loss, win]| [win, loss]));
    let is_win = wins(present)?;
    let miss = if is_win { Miss::AlwaysWins } else { Miss::NeverWins };
    let [mut win, mut loss] = match if is_win { above(present)? } else { below(present)? } {
        Some(gap) => gap,
        None if !may_help => return Err(miss),
        None if is_win => {
            let [_, loss] = gallop(present, lowest, true, wins)?.ok_or(miss)?;
            below(loss)?.ok_or(Miss::MoreIsEasier)?
        }
        None => {
            let [_, win] = gallop(present, highest.min(NEAR * (present + NEAR)), false, wins)?.ok_or(miss)?;
            above(win)?.ok_or(Miss::MoreIsEasier)?
        }
    };
    while win + 1 < loss {
        let middle = win.midpoint(loss);
        if wins(middle)? { win = middle } else { loss = middle }
    }
    Ok(win)
}

/// Refuses what cannot be tuned.
pub fn check_tunable(lineup: &Lineup, stat: &str) -> Result<()> {
    let Lineup { solver, bosses, .. } = lineup;
    if bosses.roster.is_none() {
        return Err(error!("only named bosses can be tuned; give a roster").flags("--bosses FILE"));
    }
    if lineup.boss_count() != bosses.enemies().len() as u64
        || bosses.hp_range().is_some()
        || !bosses.variation.stats.is_empty()
    {
        return Err(error!("a boss is tuned for one fight, not for ranges; drop them")
            .flags("--set changes one value"));
    }
    if !bosses.enemies().is_empty() && bosses.enemies().iter().all(Enemy::is_encounter) {
        bail!("{NO_STATS}");
    }
    if solver.game.rules.budget.is_none() {
        return Err(
            error!("bosses are tuned to a budget, and the game has none; give one").flags("--budget N")
        );
    }
    let mut read = Lineup::stats_read(solver);
    read.insert(HP);
    if !read.contains(stat) {
        let remedy = suggestion(stat, read.iter().copied());
        return Err(error!("no rule reads the boss's {}; {remedy}", quoted(stat)).flags("--stat"));
    }
    if let Some(enemy) = bosses.enemies().iter().find(|enemy| enemy.stat(stat).is_some_and(Stat::has_dice)) {
        bail!(
            "the {stat} of {} has dice, which a whole number would replace; tune another stat",
            quoted(&enemy.name)
        );
    }
    Ok(())
}

/// `stat` is spelt as formulas do.
pub fn tune(lineup: &Lineup, stat: &str, share: Decimal, progress: &dyn Progress) -> Result<Tuning> {
    check_tunable(lineup, stat)?;
    let Lineup { solver, bosses, .. } = *lineup;
    // This readies the shop once, where each thread would otherwise do so.
    Plan::new(solver, bosses, Needs::default(), progress)?;
    progress.start(lineup.lines.into(), "bosses");
    let names = bosses.distinct_names();
    let skips_large_battles = solver.game.is_battle(bosses) && names.len() > 1;
    let of_boss = |(index, (enemy, name)): (usize, (&Enemy, &String))| {
        let trial = Trial { solver, enemy, line: lineup.line(index as u64), stat, share, progress };
        let found = match trial.tuned(name) {
            Err(error) if error.kind() == ErrorKind::Limit && skips_large_battles => {
                Err(Miss::TooLarge(error))
            }
            found => found.map_err(|error| error.at(quoted(name)))?,
        };
        step(progress, 1).map(|()| found)
    };
    let found: Vec<_> = bosses.enemies().par_iter().zip(&names).enumerate().map(of_boss).collect();

    let (mut rows, mut misses) = (Vec::new(), Vec::new());
    for (found, name) in found.into_iter().zip(&names) {
        match found? {
            Ok(row) => rows.push(row),
            Err(miss) => misses.push((reason(&miss, stat), name)),
        }
    }
    let warning = |reason: &String| {
        let names = misses.iter().filter(|(own, _)| own == reason).map(|(_, name)| name).join(", ");
        format!("warning: no row for {names}: {reason}")
    };
    Ok(Tuning { rows, warnings: misses.iter().map(|(reason, _)| reason).unique().map(warning).collect() })
}

fn reason(miss: &Miss, stat: &str) -> String {
    match miss {
        Miss::NeverWins => format!(
            "that share of the budget buys no win at any {stat} that was tried; tune another stat, or raise the budget"
        ),
        Miss::AlwaysWins => {
            format!("that share of the budget buys a win at every {stat} that was tried; tune another stat")
        }
        Miss::MoreIsEasier => {
            format!("more {stat} makes the fight easier, so no greatest value wins; tune another stat")
        }
        Miss::TooLarge(error) => error.for_command_line(),
        Miss::Encounter => NO_STATS.into(),
        Miss::Failed(value, error) => format!("at {stat} {}, {error}", grouped(value)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edge_wins_while_the_next_value_does_not() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..2000 {
            let (present, greatest) = (random.i64(0..200), random.i64(-1..=5000));
            let found = edge(present, [0, 5000], true, &|value| Ok(value <= greatest)).ok();
            assert_eq!(found, Some(greatest).filter(|value| (0..5000).contains(value)));

            let outcomes: Vec<_> = (0..=300).map(|_| random.bool()).collect();
            if let Ok(value) = edge(present, [0, 300], true, &|value| Ok(outcomes[value as usize])) {
                assert!(outcomes[value as usize] && !outcomes[value as usize + 1]);
            }
        }
    }

    #[test]
    fn a_band_of_wins_is_found_from_either_side() {
        for present in [0, 25, 90] {
            assert_eq!(
                edge(present, [0, 1000], true, &|value| Ok((10..=40).contains(&value))).ok(),
                Some(40)
            );
        }
        assert!(matches!(edge(5, [0, 1000], true, &|value| Ok(value > 9)), Err(Miss::MoreIsEasier)));
    }
}
