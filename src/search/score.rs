//! The best loadouts by a formula of the user's, with no fight.

use super::pruned::{Extra, Judge, Order, Rating, Region, Space, Walker};
use super::stock::Stock;
use super::{Directions, Legality, Loadout, Pick, Ranking, Solver};
use crate::combat::Matchup;
use crate::error::Result;
use crate::formula::{Formula, Number};
use crate::game::{Binding, Bosses, Role, Schema};
use crate::run::Progress;
use itertools::Itertools;

struct ByFormula<'a> {
    score: Binding<'a>,
    ranking: Ranking<Number>,
}

impl Judge for ByFormula<'_> {
    type Score = Number;

    fn wants(&self, pick: Pick, score: Option<&Number>) -> bool {
        self.ranking.wants(pick, score)
    }

    fn rate(&mut self, region: &Region) -> Result<Rating<Number>> {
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

    fn take(&mut self, region: &Region, score: Number) -> Result<()> {
        self.ranking.take(region.pick, score);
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
) -> Result<Vec<(Number, Loadout)>> {
    let game = &solver.game;
    let (schema, stock) = (Schema::of_score(game, score)?, Stock::listed(game, ranking.top, false)?);
    let directions = Directions::of_score(game, &schema, bosses, score);
    let offer = solver.offer(solver.stages.of_boss(&matchup.boss));
    let space = Space::new(&schema, &offer, &Order::new(&directions, false, ranking.top), &[], progress)?;

    let (mut legality, mut walker) = (Legality::new(game, &schema), Walker::new(progress));
    let mut judge = ByFormula { score: Binding::new(Role::of_player(score), &schema), ranking };
    legality.meet(&matchup.player);
    judge.score.meet(&matchup.player, &matchup.boss);
    for (_, potions) in stock.picks(false) {
        space.walk(&mut walker, &mut legality, Extra::of_potions(potions), &mut judge)?;
    }
    let mut rows = Vec::new();
    for (score, pick) in judge.ranking.rows {
        let mut loadout = Loadout { positions: Vec::new(), potions: stock.inventory(pick).0.clone() };
        space.positions(pick, &mut loadout.positions);
        rows.push((score.0, loadout));
    }
    let middle = schema.digits.iter().map(|digit| digit.low.midpoint(digit.high)).collect_vec();
    for totals in rows.iter().take(1).map(|(_, loadout)| schema.totals(&loadout.positions)).chain([middle]) {
        directions.probe(&schema, &totals, |totals| judge.score.value(totals).ok())?;
    }
    Ok(rows)
}
