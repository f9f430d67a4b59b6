//! The best loadouts by a formula of the user's, with no fight.

use super::bounded::BoxSearch;
use super::pruned::{Extra, Judge, Order, Rating, Region, Space, Walker};
use super::refusal::is_for_size;
use super::{Directions, Legality, Loadout, Pick, Ranking, Solver};
use crate::combat::{Basis, Grain, Matchup};
use crate::error::Result;
use crate::formula::{Formula, Number};
use crate::game::{Binding, Bosses, Role, Schema};
use crate::run::Progress;
use crate::search::shop::stock::Stock;
use itertools::Itertools;
use std::cmp::Reverse;

struct ByFormula<'a> {
    score: Binding<'a>,
    ranking: Ranking<Number>,
}

impl Judge for ByFormula<'_> {
    type Score = Number;

    fn wants(&self, pick: Pick, score: Option<&Number>) -> bool {
        self.ranking.wants(pick, score)
    }

    fn bound(&mut self, region: &Region, _: Grain) -> Result<Rating<Number>> {
        Ok(match region.best {
            Some(best) => Rating::AtMost(self.score.value(best)?),
            // Bounds need no directions, so any formula can be ranked by.
            None => self
                .score
                .bounds(region.range)
                .range
                .map_or(Rating::Unknown, |(_, most)| Rating::AtMost(most)),
        })
    }

    fn rate(&mut self, _: Pick, totals: &[i64]) -> Result<Option<Number>> {
        self.score.value(totals).map(Some)
    }

    fn take(&mut self, pick: Pick, _: &[i64], score: Number) -> Result<()> {
        self.ranking.take(pick, score);
        Ok(())
    }
}

/// Fills an empty ranking, and returns its rows. `bosses` is the matchup's one boss.
pub fn best_by_formula(
    solver: &Solver,
    (bosses, matchup): (&Bosses, &Matchup),
    score: &Formula,
    ranking: Ranking<Number>,
    progress: &dyn Progress,
) -> Result<(Vec<(Number, Loadout)>, Basis)> {
    let game = &solver.game;
    let (schema, stock) = (Schema::of_score(game, score)?, Stock::listed(game, ranking.top, false)?);
    let directions = Directions::of_score(game, &schema, bosses, score);
    let offer = solver.offer(solver.stages.of_boss(&matchup.boss));
    let order = Order::new(&directions, false, ranking.top);
    let (mut legality, mut walker) =
        (Legality::new(game, &schema), Walker::new(progress, solver.effort.pairs));
    let mut judge = ByFormula { score: Binding::new(Role::of_player(score), &schema), ranking };
    legality.meet(&matchup.player);
    judge.score.meet(&matchup.player, &matchup.boss);
    let mut rank = |space: &Space, legality: &mut Legality, judge: &mut ByFormula| -> Result<Vec<_>> {
        walker.finds.start_ranking();
        for (_, potions) in stock.picks(false) {
            space.walk(&mut walker, legality, Extra::of_potions(potions), judge)?;
        }
        let row = |(score, pick): (Reverse<Number>, Pick)| {
            let mut loadout = Loadout { potions: stock.inventory(pick).0.clone(), ..Loadout::default() };
            space.positions(pick, &mut loadout.positions);
            (score.0, loadout)
        };
        Ok(judge.ranking.rows.drain(..).map(row).collect())
    };
    let whole = Space::new(&schema, &offer, &order, &[], progress);
    let (rows, basis) = match whole.and_then(|space| rank(&space, &mut legality, &mut judge)) {
        Err(error) if is_for_size(&error) && solver.may_sample() => {
            solver.note_sampling();
            judge.ranking.rows.clear();
            let mut boxes = BoxSearch::new(&schema, &offer, &order, progress);
            let aim = boxes.aim(&legality, Pick::default(), &mut judge, solver.effort.aiming)?;
            let sampling =
                boxes.sampling(aim.map(|aim| aim.prices).into_iter().collect(), solver.effort.points);
            let sample = Space::sampled(&schema, &offer, &order, sampling, progress)?;
            (rank(&sample, &mut legality, &mut judge)?, Basis::Bounded)
        }
        rows => (rows?, Basis::Exact),
    };
    let middle = schema.digits.iter().map(|digit| digit.low.midpoint(digit.high)).collect_vec();
    for totals in rows.iter().take(1).map(|(_, loadout)| schema.totals(&loadout.positions)).chain([middle]) {
        directions.probe(&schema, &totals, |totals| {
            let is_legal = legality.broken_rule(totals).ok()?.is_none();
            judge.score.value(totals).ok().filter(|_| is_legal)
        })?;
    }
    Ok((rows, basis))
}
