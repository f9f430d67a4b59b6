//! What a written page holds for each boss of a roster, because it cannot ask later.

use super::Subject;
use super::answers::{Stretch, each_line};
use super::curve::chance_curve;
use super::telling::Telling;
use crate::analysis::{Line, Lineup, Point};
use crate::error::Result;
use crate::game::Range;
use crate::limits;
use crate::run::{Progress, step};
use crate::search::Plan;
use rayon::prelude::*;
use std::borrow::Cow;

/// With chance, other hp values are worked out only if one pass over the roster visits no more classes than this.
const MOST_CLASS_VISITS_WITH_CHANCE: u64 = 1 << 23;
const MOST_NEARBY_WITH_CHANCE: u64 = 50;
/// Each has a picture of its plan.
const MOST_TOLD_BATTLES: usize = 100;

pub struct RosterRow {
    pub own: Stretch,
    /// Hp values around its own, and the answers along them.
    pub nearby: Option<(Range, Vec<Stretch>)>,
    pub curve: Option<Vec<Point>>,
    /// Of its cheapest win.
    pub telling: Option<Telling>,
}

impl From<Stretch> for RosterRow {
    fn from(own: Stretch) -> Self {
        Self { own, nearby: None, curve: None, telling: None }
    }
}

/// The same fights with a little more or less hp.
fn add_nearby(subject: &Subject, rows: &mut [RosterRow], progress: &dyn Progress) -> Result<()> {
    let (solver, enemies) = (&subject.solver, subject.listed_enemies());
    let bosses = subject.roster_of(enemies);
    let (lineup, wanted) = (Lineup::new(solver, &bosses)?, subject.usual(&bosses));
    let plan = Plan::new(solver, &bosses, wanted.needs(), progress)?;
    let mut spread = limits::PAGE_ROSTER_ANSWERS / lineup.lines / 2;
    if plan.has_chance {
        let is_cheap = plan.work_per_line().saturating_mul(lineup.lines) <= MOST_CLASS_VISITS_WITH_CHANCE;
        spread = if is_cheap { spread.min(MOST_NEARBY_WITH_CHANCE) } else { 0 };
    }
    if spread == 0 {
        return Ok(());
    }
    let around = |index: u64| {
        let (hp, spread) = (enemies[index as usize].hp, spread as i64);
        Range::span((hp - spread).max(1), (hp + spread.min(hp.max(100))).min(limits::BOSS_HP))
    };
    let line_at = |index| Line { hp: Cow::Owned(around(index)), ..lineup.line(index) };
    each_line((&lineup, &plan), wanted, line_at, progress, |index, line| {
        rows[index as usize].nearby = Some((around(index), line));
    })
}

pub fn look_ahead(subject: &Subject, rows: &mut [RosterRow], progress: &dyn Progress) -> Result<()> {
    if rows.is_empty() {
        return Ok(());
    }
    // In a battle each hp would be solved anew.
    if !subject.is_battle() {
        add_nearby(subject, rows, progress)?;
    }
    let most = rows.len().min(if subject.is_battle() { MOST_TOLD_BATTLES } else { limits::PAGE_CURVES });
    progress.start(most as u128, "bosses");
    rows[..most].par_iter_mut().zip(subject.listed_enemies()).try_for_each(|(row, enemy)| {
        let boss = subject.roster_of(std::slice::from_ref(enemy));
        row.curve = chance_curve(&subject.solver, &boss, progress)?;
        row.telling = row.own.win.clone().map(|win| Telling::new(subject, &boss, win, &[])).transpose()?;
        step(progress, 1)
    })
}
