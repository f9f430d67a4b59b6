//! The answers for each boss of a roster, and for the same fight with a little more or less hp.

use super::Subject;
use super::answers::{Stretch, each_line, thorough, usual};
use super::curve::chance_curve;
use crate::analysis::{Line, Lineup, Point};
use crate::error::Result;
use crate::game::{Bosses, Enemy, Range, Roster};
use crate::limits;
use crate::run::{Progress, step};
use crate::search::Plan;
use rayon::prelude::*;
use std::borrow::Cow;

/// With chance, other hp values are worked out only if one pass over the roster visits no more classes than this.
const MOST_CLASS_VISITS_WITH_CHANCE: u64 = 1 << 23;
const MOST_NEARBY_WITH_CHANCE: u64 = 50;

pub struct RosterRow<'a> {
    pub enemy: &'a Enemy,
    pub own: Stretch,
    /// Hp values around its own, and the answers along them.
    pub nearby: Option<(Range, Vec<Stretch>)>,
    pub curve: Option<Vec<Point>>,
}

impl Subject {
    /// The roster's bosses that a page lists.
    pub(super) fn listed_enemies(&self) -> &[Enemy] {
        let all = self.judged().enemies();
        &all[..all.len().min(limits::PAGE_ROWS)]
    }

    /// Some bosses of the roster, with all its columns, so that no stat becomes unknown.
    pub fn roster_of(&self, enemies: &[Enemy]) -> Bosses {
        let rules = &self.solver.game.rules;
        let read = rules.roles().flat_map(|role| role.formula.reads()).map(|read| read.name.clone());
        Bosses::of_roster(Roster {
            enemies: enemies.into(),
            columns: read.chain(rules.stage.clone()).collect(),
        })
    }
}

/// `is_ahead` adds what a written page needs because it cannot ask later.
pub fn rows<'a>(subject: &'a Subject, is_ahead: bool, progress: &dyn Progress) -> Result<Vec<RosterRow<'a>>> {
    let (solver, enemies, mut rows) = (&subject.solver, subject.listed_enemies(), Vec::new());
    if enemies.is_empty() {
        return Ok(rows);
    }
    let bosses = subject.roster_of(enemies);
    let (lineup, has_chance) = (Lineup::new(solver, &bosses)?, subject.has_chance());
    let plan = Plan::new(solver, &bosses, thorough(has_chance).needs(), progress)?;
    each_line(
        (&lineup, &plan),
        thorough(has_chance),
        |index| lineup.line(index),
        progress,
        |index, mut line| {
            rows.push(RosterRow {
                enemy: &enemies[index as usize],
                own: line.remove(0),
                nearby: None,
                curve: None,
            });
        },
    )?;
    if !is_ahead {
        return Ok(rows);
    }

    let mut spread = limits::PAGE_ROSTER_ANSWERS / lineup.lines / 2;
    if has_chance {
        let is_cheap = plan.work_per_line().saturating_mul(lineup.lines) <= MOST_CLASS_VISITS_WITH_CHANCE;
        spread = if is_cheap { spread.min(MOST_NEARBY_WITH_CHANCE) } else { 0 };
    }
    let around = |index: u64| {
        let (hp, spread) = (enemies[index as usize].hp, spread as i64);
        Range::span((hp - spread).max(1), (hp + spread.min(hp.max(100))).min(limits::BOSS_HP))
    };
    if spread > 0 {
        let line_at = |index| Line { hp: Cow::Owned(around(index)), ..lineup.line(index) };
        each_line((&lineup, &plan), usual(has_chance), line_at, progress, |index, line| {
            rows[index as usize].nearby = Some((around(index), line));
        })?;
    }
    if has_chance {
        progress.start(rows.len().min(limits::PAGE_CURVES) as u128, "bosses");
        rows.par_iter_mut().take(limits::PAGE_CURVES).try_for_each(|row| {
            row.curve = chance_curve(solver, &subject.roster_of(std::slice::from_ref(row.enemy)), progress)?;
            step(progress, 1)
        })?;
    }
    Ok(rows)
}
