//! What a written page holds for each boss of a roster, because it cannot ask later.

use super::Subject;
use super::answers::HpRun;
use super::curve::chance_curve;
use super::player_axes::AxisSweep;
use super::story::Story;
use crate::analysis::{Line, Lineup, Point};
use crate::error::Result;
use crate::game::{Bosses, LEVEL, Range};
use crate::limits;
use crate::run::{Progress, step};
use rayon::prelude::*;
use std::borrow::Cow;

/// With chance, other hp values are worked out only if one pass over the roster visits no more classes than this.
const MOST_CLASS_VISITS_WITH_CHANCE: u64 = 1 << 23;
const MOST_NEARBY_WITH_CHANCE: u64 = 50;
/// Each is solved again, and may have a map of its plan.
const MOST_TOLD_COSTLY: usize = 100;

pub struct RosterRow {
    pub own: HpRun,
    /// Hp values around its own, and the answers along them.
    pub nearby: Option<(Range, Vec<HpRun>)>,
    pub curve: Option<Vec<Point>>,
    /// Of its cheapest win, or else of its best chance.
    pub story: Option<Story>,
    /// Of its cheapest win at the lowest level that has one, unless that is its own.
    pub lowest_story: Option<Story>,
}

impl From<HpRun> for RosterRow {
    fn from(own: HpRun) -> Self {
        Self { own, nearby: None, curve: None, story: None, lowest_story: None }
    }
}

/// The same fights with a little more or less hp.
fn add_nearby(subject: &Subject, rows: &mut [RosterRow], progress: &dyn Progress) -> Result<()> {
    let enemies = subject.met_enemies(progress)?;
    let bosses = subject.roster_of(enemies);
    let (lineup, inquiry) = (Lineup::new(&subject.solver, &bosses)?, subject.usual(&bosses));
    let plan = inquiry.plan(&lineup, progress)?;
    let mut spread = limits::PAGE_ROSTER_ANSWERS / lineup.lines / 2;
    if plan.has_chance {
        let is_cheap = plan.work_per_line().saturating_mul(lineup.lines) <= MOST_CLASS_VISITS_WITH_CHANCE;
        spread = if is_cheap { spread.min(MOST_NEARBY_WITH_CHANCE) } else { 0 };
    }
    // Another hp may be met at another level.
    if spread == 0 || rows.iter().any(|row| row.own.level.is_some()) {
        return Ok(());
    }
    let around = |index: u64| {
        let (hp, spread) = (enemies[index as usize].hp, spread as i64);
        Range::span((hp - spread).max(1), (hp + spread.min(hp.max(100))).min(limits::BOSS_HP))
    };
    let line_at = |index| Line { hp: Cow::Owned(around(index)), ..lineup.line(index) };
    inquiry.each_line((&lineup, &plan), line_at, progress, |index, line| {
        rows[index as usize].nearby = Some((around(index), line));
    })
}

/// `levels` has the roster's answers at other levels, if any are held.
pub fn look_ahead(
    subject: &Subject,
    rows: &mut [RosterRow],
    levels: Option<&AxisSweep>,
    progress: &dyn Progress,
) -> Result<()> {
    let enemies = subject.met_enemies(progress)?;
    let tell = |(place, row): (usize, &mut RosterRow)| {
        let enemy = &enemies[place];
        let boss = subject.roster_of(std::slice::from_ref(enemy));
        row.curve = chance_curve(&subject.solver, &boss, progress)?;
        row.story = Story::of_run(subject, &boss, &row.own, progress)?;
        let own_level = subject.common_level().or(enemy.player.given(LEVEL));
        let lowest = levels.and_then(|levels| levels.lowest(place));
        if let Some((level, answer)) =
            lowest.filter(|(level, _)| Some(*level) != own_level && row.own.level.is_none())
        {
            let boss = Bosses { levels: Some(Range::single(level.as_whole())), ..boss };
            row.lowest_story = Story::of_run(subject, &boss, answer, progress)?;
        }
        step(progress, 1)
    };
    if !rows.is_empty() && !subject.is_costly() {
        add_nearby(subject, rows, progress)?;
    }
    let most = if subject.is_costly() { MOST_TOLD_COSTLY } else { limits::PAGE_CURVES };
    progress.start(rows.len().min(most) as u128, "stories");
    rows.par_iter_mut().take(most).enumerate().try_for_each(tell)
}
