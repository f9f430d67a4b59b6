//! The bosses whose cheapest win, best chance or dearest loss is something else after a patch.

mod change;
mod side;

pub use change::{Change, Changes};
pub use side::Side;

use super::opponent::Opponent;
use crate::analysis::{Answerer, Asked, ItemFindings, Line, Lineup};
use crate::combat::Basis;
use crate::error::{Result, bail, error};
use crate::game::{Bosses, Enemy, Foe, LEVEL};
use crate::run::Progress;
use crate::search::{SearchPlan, Solver};
use itertools::Itertools;
use std::collections::{BTreeSet, HashMap, VecDeque};
use std::ops::Range;

/// Two games, old and then new, each ready for its bosses.
pub struct Comparison<'a> {
    pub lineups: [Lineup<'a>; 2],
    /// `None` where both sides have the same bosses.
    pairs: Option<Vec<Pairing>>,
    pub plans: [SearchPlan<'a>; 2],
    asked: [Asked; 2],
    pub has_chances: bool,
    /// A party's dearest loss would cost far more than the rest.
    pub has_losses: bool,

    /// The boss's stats that either game reads.
    stats: BTreeSet<&'a str>,
    progress: &'a dyn Progress,
}

/// A boss's lines in the old lineup and in the new.
type Pairing = [Option<u64>; 2];

impl<'a> Comparison<'a> {
    pub fn new(
        solvers: [&'a Solver; 2],
        bosses: [&'a Bosses; 2],
        is_matched: bool,
        progress: &'a dyn Progress,
    ) -> Result<Self> {
        if bosses.iter().any(|bosses| bosses.sweeps_player()) {
            let error = error!(
                "a diff has no player_hp column, or any other for the player; give each stat one value"
            );
            return Err(error.flags("--player-hp, --player-stat, --level"));
        }
        let stats = solvers.into_iter().flat_map(Lineup::stats_read).collect();
        let pairs = is_matched.then(|| paired(bosses[0], bosses[1])).transpose()?;
        let old = Lineup::along(solvers[0], bosses[0], &stats)?.levelled(progress)?;
        let new =
            levelled_like(&old, Lineup::along(solvers[1], bosses[1], &stats)?, pairs.as_deref(), progress)?;
        let lineups = [old, new];
        let has_chances = (0..2).any(|side| solvers[side].game.has_chance(bosses[side]));
        let has_losses = !solvers.iter().any(|solver| solver.game.has_party());
        let asked = solvers.map(|solver| {
            let has_budget = solver.game.rules.budget.is_some();
            let (within_budget, at_any_price) = (has_chances && has_budget, has_chances && !has_budget);
            Asked {
                win: true,
                win_floor: true,
                loss: has_losses,
                budget: true,
                budget_chance: within_budget,
                budget_loadout: within_budget,
                best_chance: at_any_price,
                best_loadout: at_any_price,
                ..Asked::default()
            }
        });
        let plan = |side: usize| SearchPlan::new(solvers[side], bosses[side], asked[side].needs(), progress);
        Ok(Self {
            lineups,
            pairs,
            plans: [plan(0)?, plan(1)?],
            asked,
            has_chances,
            has_losses,
            stats,
            progress,
        })
    }

    /// How many lines there are, on either side or both.
    pub fn line_count(&self) -> u64 {
        self.pairs.as_ref().map_or(self.lineups[1].lines, |pairs| pairs.len() as u64)
    }

    pub fn is_matched(&self) -> bool {
        self.pairs.is_some()
    }

    fn lines(&self, pairing @ [old, new]: Pairing) -> [Option<Line<'a>>; 2] {
        let [before, after] = &self.lineups;
        let of_new = |index| match kept_level(before, after, pairing) {
            None => after.line(index),
            level => after.line_at(index, level),
        };
        [old.map(|index| before.line(index)), new.map(of_new)]
    }

    /// Whether the boss itself differs, in a way that a fight could tell.
    fn is_other_boss(&self, old: &Line, new: &Line) -> bool {
        let [was, now] = [old, new].map(|line| &line.setting.matchup);
        let differ = |(was, now): (&Foe, &Foe)| {
            (was.wave, was.hp) != (now.wave, now.hp)
                || self.stats.iter().any(|stat| was.stats.get(stat) != now.stats.get(stat))
        };
        old.hp != new.hp
            || self.stats.iter().any(|stat| was.boss.get(stat) != now.boss.get(stat))
            || was.foes.len() != now.foes.len()
            || was.foes.iter().zip(&now.foes).any(differ)
    }
}

/// A boss with no level keeps the one that the old game gives it, or else one change could hide behind another.
fn kept_level(old: &Lineup, new: &Lineup, pairing: Pairing) -> Option<i64> {
    let [Some(was), Some(now)] = pairing else { return None };
    let level =
        new.lacks_level(now).then(|| old.line(was).setting.matchup.player.given(LEVEL).cloned())??;
    new.solver.game.levels.player_at(&level).is_ok().then(|| level.as_whole())
}

/// Finds the new game's own levels only if some boss cannot keep the old one's.
fn levelled_like<'a>(
    old: &Lineup,
    new: Lineup<'a>,
    pairs: Option<&[Pairing]>,
    progress: &dyn Progress,
) -> Result<Lineup<'a>> {
    let lacks = |lineup: &Lineup| match lineup.bosses.roster {
        Some(_) => (0..lineup.lines).any(|index| lineup.lacks_level(index)),
        None => lineup.lacks_level(0),
    };
    let [was, now] = [old, &new].map(|lineup| &lineup.solver.game.levels);
    match pairs {
        _ if !lacks(old) && !lacks(&new) => Ok(new),
        None if lacks(old) == lacks(&new) && was.numbers().eq(now.numbers()) => Ok(new.at_levels_of(old)),
        // The level may change along hp, and would do so at other places on each side.
        None if new.bosses_per_line > 1 => {
            Err(error!("the two games have different levels, and these bosses have none; give one")
                .flags("--level N"))
        }
        Some(pairs)
            if pairs.iter().all(|&pair| {
                pair[1].is_none_or(|index| !new.lacks_level(index)) || kept_level(old, &new, pair).is_some()
            }) =>
        {
            Ok(new)
        }
        _ => new.levelled(progress),
    }
}

/// Some bosses that differ only in hp.
pub struct Compared {
    pub run: Range<u64>,
    pub sides: [Side; 2],
    pub change: Change,
}

impl Compared {
    pub fn basis(&self) -> Basis {
        self.sides[0].basis.weaker(self.sides[1].basis)
    }
}

/// One thread's means of comparing lines.
pub struct Comparer<'a> {
    comparison: &'a Comparison<'a>,
    /// The picks of the last line compared are their searchers'.
    pub answerers: [Answerer<'a>; 2],
    /// By side: where each run ends, and its answer.
    runs: [Vec<(u64, Side)>; 2],
}

impl<'a> Comparer<'a> {
    pub fn new(comparison: &'a Comparison<'a>) -> Self {
        let answerers = [0, 1].map(|side| Answerer::new(&comparison.plans[side], comparison.asked[side]));
        Self { comparison, answerers, runs: Default::default() }
    }

    /// Counts each boss of a line in `changes`, and returns both lines with the runs that have a row.
    pub fn compare(
        &mut self,
        index: u64,
        changes: &Changes,
    ) -> Result<([Option<Line<'a>>; 2], Vec<Compared>)> {
        let pairing = self.comparison.pairs.as_ref().map_or([Some(index); 2], |pairs| pairs[index as usize]);
        let lines = self.comparison.lines(pairing);
        let length = lines.iter().flatten().map(|line| line.hp.len()).max().unwrap_or(0);
        for (side, runs) in self.runs.iter_mut().enumerate() {
            runs.clear();
            match pairing[side].zip(lines[side].as_ref()) {
                Some(line) => self.answerers[side].each_run(line, 0..length, |run, answer, _| {
                    runs.push((run.end, Side::of(answer)));
                    Ok(())
                })?,
                None => runs.push((length, Side::default())),
            }
        }
        let is_other_boss =
            matches!(&lines, [Some(old), Some(new)] if self.comparison.is_other_boss(old, new));
        let (mut rows, mut places, mut start) = (Vec::new(), [0, 0], 0);
        while start < length {
            let [(old_end, old), (new_end, new)] = [0, 1].map(|side| &self.runs[side][places[side]]);
            let (ends, mut sides) = ([*old_end, *new_end], [old.clone(), new.clone()]);
            let (basis, mut end) = (old.basis.weaker(new.basis), ends[0].min(ends[1]));
            let change = match (pairing, &lines) {
                ([Some(old), Some(new)], [Some(was), Some(now)]) => {
                    if basis == Basis::Simulated {
                        end = start + 1;
                        self.reconcile(&mut sides, [(old, was), (new, now)], start)?;
                    }
                    let own_change = (is_other_boss && basis != Basis::None).then_some(Change::StatsOnly);
                    Change::between(&sides, changes.min_change).or(own_change)
                }
                ([Some(_), None], _) => Some(Change::Removed),
                _ => Some(Change::Added),
            };
            changes.count(end - start, change, basis);
            rows.extend(change.filter(|&change| changes.keeps(change)).map(|change| Compared {
                run: start..end,
                sides,
                change,
            }));
            places = [0, 1].map(|side| places[side] + usize::from(ends[side] == end));
            start = end;
        }
        Ok((lines, rows))
    }

    fn reconcile(&mut self, sides: &mut [Side; 2], lines: [(u64, &Line<'a>); 2], place: u64) -> Result<()> {
        let Comparison { lineups, progress, .. } = self.comparison;
        let opponents = [0, 1].map(|side| {
            let (index, line) = lines[side];
            Opponent::new(&lineups[side], (index, line.clone()), *progress).at_hp(line.hp.value(place))
        });
        side::reconcile(sides, self.answerers.each_mut().map(|answerer| &mut answerer.searcher), &opponents)
    }
}

/// Pairs two rosters by name, repeated names in their order: the new roster's bosses, and then those removed.
fn paired(old: &Bosses, new: &Bosses) -> Result<Vec<Pairing>> {
    if old.roster.is_none() || new.roster.is_none() {
        bail!("bosses are matched by name, so both sides need a roster; name one in each game file");
    }
    let key = |enemy: &Enemy| enemy.name.to_lowercase();
    let mut unpaired: HashMap<_, VecDeque<u64>> = HashMap::new();
    for (index, enemy) in (0..).zip(old.enemies()) {
        unpaired.entry(key(enemy)).or_default().push_back(index);
    }
    let pair = |(index, enemy)| [unpaired.get_mut(&key(enemy)).and_then(VecDeque::pop_front), Some(index)];
    let mut pairs = (0..).zip(new.enemies()).map(pair).collect_vec();
    pairs.extend(unpaired.into_values().flatten().sorted().map(|index| [Some(index), None]));
    Ok(pairs)
}

/// Each item of both shops whose verdict changed, like `Axe (viable to dead)`. `None` if judging them would be slow.
pub fn changed_verdicts(
    solvers: [&Solver; 2],
    bosses: [&Bosses; 2],
    progress: &dyn Progress,
) -> Result<Option<Vec<String>>> {
    let [old, new] = [Lineup::new(solvers[0], bosses[0])?, Lineup::new(solvers[1], bosses[1])?];
    if !old.is_quick_to_judge() || !new.is_quick_to_judge() {
        return Ok(None);
    }
    let lineups = [old.levelled(progress)?, new.levelled(progress)?];
    let (old, new) = (ItemFindings::new(&lineups[0], progress)?, ItemFindings::new(&lineups[1], progress)?);
    let before: HashMap<_, _> = old
        .rows
        .iter()
        .filter(|row| row.basis() == Basis::Exact)
        .map(|row| (&row.item.name, row.verdict))
        .collect();
    let changed = new.rows.iter().filter_map(|row| {
        let was =
            before.get(&row.item.name).filter(|was| **was != row.verdict && row.basis() == Basis::Exact)?;
        Some(format!("{} ({} to {})", row.item.name, was.name(), row.verdict.name()))
    });
    Ok(Some(changed.collect()))
}
