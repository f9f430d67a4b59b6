//! Every boss of a roster, fitted under one list of prices.

use super::Tuning;
use super::fit::{Fit, Fitter, Miss};
use super::subject::{Edit, Subject, edited};
use crate::analysis::Lineup;
use crate::analysis::balance::opponent::{Opponent, level_found, unless_too_large};
use crate::analysis::balance::pool::{Lender, Pool};
use crate::combat::Figure;
use crate::error::{ErrorKind, Result};
use crate::game::{Axis, Bosses, Enemy, HP, LEVEL, Range, Stat};
use crate::limits;
use crate::run::{Progress, step};
use crate::search::{Needs, SearchPlan, Solver};
use crate::words::quoted;
use itertools::Itertools;
use rayon::prelude::*;
use std::collections::HashMap;

/// One boss's result.
pub struct Fitted<'s> {
    pub subject: &'s Subject,
    pub fit: Result<Fit, Miss>,
    pub edits: Vec<Edit>,
    /// The turns before, if they are to be compared.
    pub old_turns: Option<f64>,
}

/// What stays the same whatever the prices.
pub struct Bench<'a> {
    /// Of the unchanged game, which decides each boss's level.
    pub lineup: &'a Lineup<'a>,
    pub layers: &'a [Vec<Subject>],
    pub tuning: &'a Tuning,
    pub progress: &'a dyn Progress,
}

/// The changes to each foe, by its name.
type Edits = HashMap<String, Vec<Edit>>;

fn with_edits(enemy: &Enemy, edits: &Edits) -> Result<Enemy> {
    edited(enemy, enemy.made_of.iter().unique().filter_map(|foe| edits.get(foe)).flatten())
}

fn edits_by_foe(fitted: &[Fitted]) -> Edits {
    fitted.iter().flat_map(|boss| &boss.edits).map(|edit| (edit.foe.clone(), edit.clone())).into_group_map()
}

impl<'a> Bench<'a> {
    /// In the order of the layers. `earlier` has the fits to start from, in that order too, or is empty.
    pub fn fit(&self, solver: &Solver, earlier: &[Option<Fit>]) -> Result<Vec<Fitted<'a>>> {
        let (mut fitted, plan) = (Vec::new(), self.shared_plan(solver));
        let pool = plan.as_ref().map(Pool::new);
        let lender = pool.as_ref().map(|pool| pool as &dyn Lender);
        self.progress.start(self.layers.iter().map(Vec::len).sum::<usize>() as u128, "bosses");
        for layer in self.layers {
            let (edits, done) = (edits_by_foe(&fitted), fitted.len());
            let of_boss = |(index, subject): (usize, &'a Subject)| {
                let earlier = earlier.get(done + index).and_then(Option::as_ref);
                let boss = self.fit_one(solver, lender, subject, &edits, earlier);
                step(self.progress, 1).and(boss.map_err(|error| error.at(quoted(&subject.name))))
            };
            for boss in layer.par_iter().enumerate().map(of_boss).collect::<Vec<_>>() {
                fitted.push(boss?);
            }
        }
        Ok(fitted)
    }

    /// One plan for every duel of the roster at every value of its stats, if what it rests on can be proved of them all.
    fn shared_plan<'s>(&self, solver: &'s Solver) -> Option<SearchPlan<'s>>
    where
        'a: 's,
    {
        let mut bosses = self.lineup.bosses.clone();
        let moves_stage = self.tuning.stats.iter().any(|stat| solver.game.rules.stage.as_ref() == Some(stat));
        if moves_stage || !self.lineup.has_staircase() {
            return None;
        }
        for stat in self.tuning.stats.iter().filter(|stat| *stat != HP) {
            let least = bosses
                .samples(stat)
                .iter()
                .map(|value| value.number().to_f64().floor() as i64)
                .fold(0, i64::min);
            let any = Range::span(least, limits::STAT);
            bosses.variation.stats.insert(stat.clone(), Axis::of_wholes(&any));
        }
        let plan = SearchPlan::new(solver, &bosses, Needs { floor: true, ..Needs::default() }, self.progress);
        plan.ok().filter(|plan| plan.directions.can_prune())
    }

    /// `before` has the bosses that it depends on.
    pub fn fitter<'s>(
        &self,
        solver: &'s Solver,
        subject: &'s Subject,
        before: &[Fitted],
    ) -> Result<Fitter<'s, 's>>
    where
        'a: 's,
    {
        self.fitter_after(solver, subject, &edits_by_foe(before))
    }

    fn fitter_after<'s>(
        &self,
        solver: &'s Solver,
        subject: &'s Subject,
        edits: &Edits,
    ) -> Result<Fitter<'s, 's>>
    where
        'a: 's,
    {
        let (index, enemy) = (subject.place as u64, &self.lineup.bosses.enemies()[subject.place]);
        let opponent =
            Opponent::new(self.lineup, (index, self.lineup.line(index)), self.progress).in_game(solver);
        Ok(Fitter { opponent, enemy: with_edits(enemy, edits)?, subject, tuning: self.tuning })
    }

    fn fit_one(
        &self,
        solver: &Solver,
        lender: Option<&dyn Lender>,
        subject: &'a Subject,
        edits: &Edits,
        earlier: Option<&Fit>,
    ) -> Result<Fitted<'a>> {
        let (fitter, enemies) = (self.fitter_after(solver, subject, edits)?, self.lineup.bosses.enemies());
        let fitter = Fitter { opponent: fitter.opponent.borrowing(lender), ..fitter };
        let fit = match fitter.fit(earlier) {
            // One boss must not cost a roster its other rows.
            Err(error) if error.kind() == ErrorKind::Limit && enemies.len() > 1 => Err(Miss::TooLarge(error)),
            fit => fit?,
        };
        let edits = fit.as_ref().map(|fit| fitter.edits(fit.values)).unwrap_or_default();
        let is_changed = edits.iter().any(|edit| edit.old != Figure::Exact(edit.value));
        let old_turns = match &fit {
            Ok(fit) if is_changed && self.tuning.turns.is_none() && earlier.is_none() => {
                unless_too_large(fitter.old_turns(fit))?
            }
            _ => None,
        };
        Ok(Fitted { subject, fit, edits, old_turns })
    }

    /// The roster with the changes made, and each boss at the level that the unchanged game gives it.
    pub fn patched(&self, fitted: &[Fitted]) -> Result<Bosses> {
        let (edits, mut bosses) = (edits_by_foe(fitted), self.lineup.bosses.clone());
        let enemies = bosses.roster.as_mut().map_or(&mut [][..], |roster| &mut roster.enemies);
        for Fitted { subject, edits: own, .. } in fitted {
            let enemy = &mut enemies[subject.place];
            *enemy = if enemy.made_of.is_empty() { edited(enemy, own)? } else { with_edits(enemy, &edits)? };
            if let Some(level) = level_found(self.lineup, subject.place as u64) {
                enemy.player.set(LEVEL, Stat::whole(level));
            }
        }
        Ok(bosses)
    }
}
