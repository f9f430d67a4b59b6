//! The bosses whose cheapest win or dearest loss costs something else after a patch.

use crate::analysis::{ItemFindings, Line, Lineup};
use crate::error::{Result, bail, error};
use crate::game::{Bosses, Decimal, Enemy};
use crate::run::Progress;
use crate::search::{Needs, Pick, Plan, Searcher, Solver, Step};
use crate::words::{counted, grouped};
use itertools::Itertools;
use std::collections::{HashMap, VecDeque};
use std::fmt;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Change {
    Easier,
    Harder,
    NowWinnable,
    NowUnwinnable,
    NowAffordable,
    NowUnaffordable,
    LossOnly,
    StatsOnly,
    Added,
    Removed,
}

/// By [`Change`]: the cell, and the words in the summary.
const CHANGES: [(&str, &str); 10] = [
    ("easier", "easier"),
    ("harder", "harder"),
    ("now_winnable", "now winnable"),
    ("now_unwinnable", "now unwinnable"),
    ("now_affordable", "now affordable"),
    ("now_unaffordable", "now unaffordable"),
    ("loss_only", "in the dearest loss only"),
    ("stats_only", "in their stats only"),
    ("added", "added"),
    ("removed", "removed"),
];

impl Change {
    /// `budgets` are the old one and the new.
    pub fn between(old: &Step, new: &Step, budgets: [Option<Decimal>; 2]) -> Option<Self> {
        let affords = |side: usize, cost| budgets[side].is_none_or(|budget| cost <= budget);
        match (old.win.map(Pick::cost), new.win.map(Pick::cost)) {
            (None, Some(_)) => Some(Self::NowWinnable),
            (Some(_), None) => Some(Self::NowUnwinnable),
            (Some(was), Some(now)) if affords(0, was) && !affords(1, now) => Some(Self::NowUnaffordable),
            (Some(was), Some(now)) if !affords(0, was) && affords(1, now) => Some(Self::NowAffordable),
            (was, now) if now < was => Some(Self::Easier),
            (was, now) if now > was => Some(Self::Harder),
            _ => (old.loss.map(Pick::cost) != new.loss.map(Pick::cost)).then_some(Self::LossOnly),
        }
    }

    /// Every change's name.
    pub fn names() -> impl Iterator<Item = &'static str> {
        CHANGES.into_iter().map(|(name, _)| name)
    }

    pub fn name(self) -> &'static str {
        CHANGES[self as usize].0
    }
}

/// The bosses compared so far, and how many changed in each way. It displays as one line.
#[derive(Debug, Default)]
pub struct Changes {
    compared: AtomicU64,
    /// Bosses whose battle is too large on one side or both.
    unanswered: AtomicU64,
    counts: [AtomicU64; CHANGES.len()],
    /// By [`Change`]: whether it has no rows.
    is_left_out: [bool; CHANGES.len()],
}

impl Changes {
    /// Only the changes with these names have rows; all do if there are no names.
    pub fn only(names: &[String]) -> Self {
        let is_named = |name| names.iter().any(|given| given.eq_ignore_ascii_case(name));
        Self { is_left_out: CHANGES.map(|(name, _)| !names.is_empty() && !is_named(name)), ..Self::default() }
    }

    pub fn keeps(&self, change: Change) -> bool {
        !self.is_left_out[change as usize]
    }

    /// The bosses that have a row.
    pub fn kept(&self) -> u64 {
        let kept = self.counts.iter().zip(self.is_left_out).filter(|(_, is_left_out)| !is_left_out);
        kept.map(|(count, _)| count.load(Relaxed)).sum()
    }

    pub fn count(&self, bosses: u64, change: Option<Change>) {
        self.compared.fetch_add(bosses, Relaxed);
        if let Some(change) = change {
            self.counts[change as usize].fetch_add(bosses, Relaxed);
        }
    }

    pub fn count_unanswered(&self, bosses: u64) {
        self.unanswered.fetch_add(bosses, Relaxed);
    }

    pub fn unanswered(&self) -> u64 {
        self.unanswered.load(Relaxed)
    }

    fn total(&self) -> u64 {
        self.counts.iter().map(|count| count.load(Relaxed)).sum()
    }
}

impl fmt::Display for Changes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {} changed", grouped(self.total()), counted(self.compared.load(Relaxed), "boss"))?;
        let counts =
            self.counts.iter().map(|count| count.load(Relaxed)).zip(CHANGES).filter(|(count, _)| *count > 0);
        let kinds = counts.map(|(count, (_, words))| format!("{} {words}", grouped(count))).join(", ");
        if !kinds.is_empty() {
            write!(f, ": {kinds}")?;
        }
        if self.kept() < self.total() {
            write!(f, "; {} kept", grouped(self.kept()))?;
        }
        if self.unanswered() > 0 {
            write!(f, "; {} too large to compare", grouped(self.unanswered()))?;
        }
        Ok(())
    }
}

/// Two games, old and then new, each ready for its bosses.
pub struct Comparison<'a> {
    pub lineups: [Lineup<'a>; 2],
    pub plans: [Plan<'a>; 2],
}

/// A boss's lines in the old lineup and in the new.
pub type Pairing = [Option<u64>; 2];

impl<'a> Comparison<'a> {
    pub fn new(
        solvers: [&'a Solver; 2],
        bosses: [&'a Bosses; 2],
        progress: &'a dyn Progress,
    ) -> Result<Self> {
        if bosses.iter().any(|bosses| bosses.sweeps_player()) {
            let error = error!(
                "a diff has no player_hp column, or any other for the player; give each stat one value"
            );
            return Err(error.flags("--player-hp, --player-stat, --level"));
        }
        let stats = solvers.into_iter().flat_map(Lineup::stats_read).collect();
        let lineups =
            [Lineup::along(solvers[0], bosses[0], &stats)?, Lineup::along(solvers[1], bosses[1], &stats)?];
        let plan = |side: usize| {
            Plan::new(solvers[side], bosses[side], Needs { losses: true, ..Needs::default() }, progress)
        };
        Ok(Self { lineups, plans: [plan(0)?, plan(1)?] })
    }

    /// Solves one side's line, which leaves its steps in the searcher.
    pub fn solve(&self, side: usize, index: u64, searcher: &mut Searcher) -> Result<Line<'a>> {
        let line = self.lineups[side].line(index);
        searcher.meet(&line.setting)?;
        searcher.find_steps(&line.hp)?;
        Ok(line)
    }

    /// For two solved lines with the same hp values: each run over which neither answer changes, with both.
    pub fn runs<'s>([old, new]: &'s [Searcher; 2]) -> impl Iterator<Item = (Range<u64>, [Step; 2])> + 's {
        let (mut old, mut new, mut start) = (&old.steps[..], &new.steps[..], 0);
        std::iter::from_fn(move || {
            let steps = [*old.first()?, *new.first()?];
            let end = steps[0].end.min(steps[1].end);
            (old, new) = (&old[usize::from(steps[0].end == end)..], &new[usize::from(steps[1].end == end)..]);
            Some((std::mem::replace(&mut start, end)..end, steps))
        })
    }
}

/// Pairs two rosters by name, repeated names in their order: the new roster's bosses, and then those removed.
pub fn paired(old: &Bosses, new: &Bosses) -> Result<Vec<Pairing>> {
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
    let lineups = [Lineup::new(solvers[0], bosses[0])?, Lineup::new(solvers[1], bosses[1])?];
    if !lineups.iter().all(Lineup::is_quick_to_judge) {
        return Ok(None);
    }
    let (old, new) = (ItemFindings::new(&lineups[0], progress)?, ItemFindings::new(&lineups[1], progress)?);
    let before: HashMap<_, _> = old.rows.iter().map(|row| (&row.item.name, row.verdict)).collect();
    let changed = new.rows.iter().filter_map(|row| {
        let was = before.get(&row.item.name).filter(|was| **was != row.verdict)?;
        Some(format!("{} ({} to {})", row.item.name, was.name(), row.verdict.name()))
    });
    Ok(Some(changed.collect()))
}
