//! The loadouts that nothing beats on cost and on what it buys: turns and hp left or, with chance, the chance.

use super::Purchase;
use crate::analysis::Lineup;
use crate::analysis::goals::BestChances;
use crate::combat::{Basis, Ending, Evaluator, Figure};
use crate::error::{Note, Result};
use crate::game::Decimal;
use crate::run::Progress;
use crate::search::{Bar, Catalog, Entrant, Goal, Needs, Pick, Ranking, SearchPlan, Searcher, Wish};
use std::cmp::Reverse;

pub struct Point {
    pub purchase: Purchase,
    pub chance: Decimal,
    /// `None` with chance.
    pub ending: Option<Ending>,
    pub basis: Basis,
}

/// Both parts are better the higher they are.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Merit([i64; 2]);

struct Front {
    boss_hp: i64,
    kept: Vec<(Pick, Merit)>,
    /// Neighbours tend to be beaten by the same loadout.
    last_winner: usize,
    /// Of the loadout just rated.
    merit: Merit,
}

fn beats(&(pick, Merit([a, b])): &(Pick, Merit), &(other_pick, Merit([c, d])): &(Pick, Merit)) -> bool {
    a >= c && b >= d && (pick <= other_pick || (pick.cost() <= other_pick.cost() && (a, b) != (c, d)))
}

impl Goal for Front {
    type Score = ();

    const READS_ENDINGS: bool = true;

    fn wants(&self, _: Pick, _: Option<&()>) -> bool {
        true
    }

    fn wish(&self) -> Option<(i64, Wish)> {
        Some((self.boss_hp, Wish::Frontier))
    }

    fn bar(&self, pick: Pick) -> Option<(i64, Bar)> {
        let earlier =
            self.kept.iter().filter(|(kept, _)| *kept < pick).map(|(_, Merit([chance, _]))| *chance);
        Some((self.boss_hp, Bar::Chance(Decimal::from_micros(earlier.max().unwrap_or(0) + 1))))
    }

    #[inline]
    fn rate(&mut self, evaluator: &mut Evaluator, entrant: &Entrant) -> Result<Option<()>> {
        let (fighter, hp) = (entrant.fighter, entrant.opening.on(self.boss_hp));
        self.merit = match () {
            _ if !evaluator.is_duel_without_chance() => match evaluator.chance(fighter, hp)?.micros() {
                0 => return Ok(None),
                chance => Merit([chance, 0]),
            },
            _ if evaluator.beats(fighter, hp)? => {
                let ending = evaluator.ending(fighter, hp)?;
                Merit([-ending.turns.rounded(), ending.hp_left.rounded()])
            }
            _ => return Ok(None),
        };
        let is_beaten_by = |kept| beats(kept, &(entrant.pick, self.merit));
        if self.kept.get(self.last_winner).is_some_and(is_beaten_by) {
            return Ok(None);
        }
        let Some(winner) = self.kept.iter().rposition(is_beaten_by) else { return Ok(Some(())) };
        self.last_winner = winner;
        Ok(None)
    }

    fn take(&mut self, _: &mut Evaluator, entrant: &Entrant, (): ()) -> Result<()> {
        let point = (entrant.pick, self.merit);
        self.kept.retain(|kept| !beats(&point, kept));
        self.kept.push(point);
        Ok(())
    }
}

/// Takes loadouts cheapest first, and only those that [`Outline`] keeps.
struct Rises {
    boss_hp: i64,
    outline: Outline,
    kept: Vec<(Pick, Merit)>,
    /// Of the loadout just rated.
    chance: i64,
}

/// Which points of a frontier with chance are enough to draw it. Chances are in millionths.
#[derive(Clone, Copy)]
struct Outline {
    confidence: i64,
    best: i64,
    rises: i64,
}

impl Outline {
    /// The first win, the best chance, and each point that adds one of the rises are kept.
    fn keeps(self, last: Option<i64>, chance: i64) -> bool {
        let Some(last) = last else { return chance > 0 };
        let is_first_win = last < self.confidence && chance >= self.confidence;
        chance > last && (is_first_win || chance >= self.best || (chance - last) * self.rises >= self.best)
    }
}

impl Goal for Rises {
    type Score = ();

    fn wants(&self, _: Pick, _: Option<&()>) -> bool {
        self.kept.last().is_none_or(|(_, Merit([chance, _]))| *chance < self.outline.best)
    }

    fn rate(&mut self, evaluator: &mut Evaluator, entrant: &Entrant) -> Result<Option<()>> {
        self.chance = evaluator.chance(entrant.fighter, entrant.opening.on(self.boss_hp))?.micros();
        let last = self.kept.last().map(|&(pick, Merit([chance, _]))| (pick.cost(), chance));
        let betters_last =
            last.is_some_and(|(cost, chance)| entrant.pick.cost() == cost && self.chance > chance);
        Ok((betters_last || self.outline.keeps(last.map(|(_, chance)| chance), self.chance)).then_some(()))
    }

    fn take(&mut self, _: &mut Evaluator, entrant: &Entrant, (): ()) -> Result<()> {
        self.kept.pop_if(|(pick, _)| pick.cost() == entrant.pick.cost());
        self.kept.push((entrant.pick, Merit([self.chance, 0])));
        Ok(())
    }
}

/// Against the lineup's first boss, by cost and then by turns or chance.
pub fn frontier(lineup: &Lineup, progress: &dyn Progress) -> Result<Vec<Point>> {
    let bosses = lineup.solver.levelled(lineup.bosses, None, progress)?;
    let (points, basis) = trace(&Lineup::new(lineup.solver, &bosses)?, None, progress)?;
    if points.is_empty() {
        let found = if basis == Basis::Exact { "" } else { " that was found" };
        lineup
            .solver
            .note(Note::remark(format!("no loadout{found} beats this boss, so the table has no rows")));
    }
    Ok(points)
}

/// As [`frontier`], with no note when there are none. With chance, `rises` leaves only about that many points, evenly spread.
pub fn frontier_points(lineup: &Lineup, rises: Option<i64>, progress: &dyn Progress) -> Result<Vec<Point>> {
    trace(lineup, rises, progress).map(|(points, _)| points)
}

fn trace(lineup: &Lineup, rises: Option<i64>, progress: &dyn Progress) -> Result<(Vec<Point>, Basis)> {
    let (solver, line) = (lineup.solver, lineup.line(0));
    let plan = SearchPlan::new(solver, lineup.bosses, Needs::default(), progress)?;
    let mut searcher = Searcher::new(&plan);
    let mut front =
        Front { boss_hp: line.hp.first(), kept: Vec::new(), last_winner: 0, merit: Merit([0; 2]) };
    searcher.meet(&line.setting)?;
    let (boss_hp, confidence) = (front.boss_hp, solver.game.rules.confidence.micros());
    if let Some(rises) = rises.filter(|_| searcher.is_cheapest_first_with_chance()) {
        let mut best = BestChances { boss_hp, ranking: Ranking::new(1, None) };
        searcher.pursue(&mut best)?;
        let best = best.ranking.last().map_or(0, |(chance, _)| chance.micros());
        let mut goal =
            Rises { boss_hp, outline: Outline { confidence, best, rises }, kept: Vec::new(), chance: 0 };
        searcher.pursue(&mut goal)?;
        front.kept = goal.kept;
    } else {
        searcher.pursue(&mut front)?;
    }
    front.kept.sort_by_key(|&(pick, Merit(merit))| (pick.cost(), Reverse(merit)));
    if let Some((rises, &(_, Merit([best, _])))) = rises.zip(front.kept.last()) {
        let outline = Outline { confidence, best, rises };
        front
            .kept
            .dedup_by(|(_, Merit([chance, _])), (_, Merit([last, _]))| !outline.keeps(Some(*last), *chance));
    }
    searcher.probe(&front.kept.iter().take(1).map(|(pick, _)| *pick).collect::<Vec<_>>(), front.boss_hp)?;
    let (catalog, has_endings) = (Catalog::new(&solver.game), searcher.evaluator.is_duel_without_chance());
    let point = |&(pick, Merit([first, second])): &(Pick, Merit)| Point {
        purchase: Purchase::new(&catalog, &line.setting.matchup.player, searcher.loadout(pick)),
        chance: if has_endings { Decimal::ONE } else { Decimal::from_micros(first) },
        ending: has_endings
            .then_some(Ending { turns: Figure::Exact(-first), hp_left: Figure::Exact(second) }),
        basis: searcher.standing().wins,
    };
    Ok((front.kept.iter().map(point).collect(), searcher.standing().wins))
}
