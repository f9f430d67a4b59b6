//! The best builds against one boss, or by a formula.

use super::Purchase;
use crate::analysis::Lineup;
use crate::analysis::goals::{BestChances, closest_loss};
use crate::combat::{Basis, Matchup};
use crate::error::{Note, Result, bail};
use crate::formula::{Formula, Number};
use crate::game::{Bosses, Decimal, Role};
use crate::limits;
use crate::run::Progress;
use crate::search::{Catalog, Needs, Ranking, SearchPlan, Searcher, Solver, best_by_formula};
use crate::words::grouped;
use itertools::Itertools;
use std::cmp::Reverse;

pub struct Ranked {
    pub score: Decimal,
    pub purchase: Purchase,
    pub basis: Basis,
}

/// The `top` best within the budget, by `score` or else by the chance of beating the first of `bosses`.
/// With no bosses, the score and the budget must read none.
pub fn best(
    solver: &Solver,
    bosses: Option<&Bosses>,
    score: Option<&Formula>,
    top: usize,
    progress: &dyn Progress,
) -> Result<Vec<Ranked>> {
    if !(1..=limits::TOP).contains(&top) {
        bail!(Limit: "{top} is outside the limit for the number of builds; ask for 1 to {}", grouped(limits::TOP));
    }
    if score.is_some() && (solver.game.has_party() || solver.game.owns_repeating()) {
        let cause = match solver.game.has_party() {
            true => "a score reads one fighter's totals, and a party has several",
            false => {
                "a score cannot rank a shop in which some copies of an item are owned and more are for sale"
            }
        };
        bail!("{cause}; drop --by, to rank by the chance of beating a boss");
    }
    let levelled = bosses.map(|bosses| solver.levelled(bosses, None, progress)).transpose()?;
    let (bosses, nobody) = (levelled.as_ref(), Bosses::roster([]));
    if let Some(priced) = score.and_then(|score| solver.game.priced_for(score, bosses.unwrap_or(&nobody))) {
        if solver.game.potion_shop.is_some() {
            solver.note(Note::remark(
                "a score that reads the cost ranks loadouts without potions, which add to no stat",
            ));
        }
        let priced = Solver::new(&priced)?;
        let ranked = rank(&priced, bosses, score, top, progress);
        priced.take_typed_notes().into_iter().for_each(|note| solver.note(note));
        return ranked;
    }
    rank(solver, bosses, score, top, progress)
}

fn rank(
    solver: &Solver,
    bosses: Option<&Bosses>,
    score: Option<&Formula>,
    top: usize,
    progress: &dyn Progress,
) -> Result<Vec<Ranked>> {
    let (game, nobody) = (&solver.game, Bosses::roster([]));
    let lineup = bosses.map(|bosses| Lineup::new(solver, bosses)).transpose()?;
    let line = lineup.as_ref().map(|lineup| lineup.line(0));
    let alone = Matchup { player: game.player.clone(), ..Matchup::default() };
    let (bosses, matchup) =
        (bosses.unwrap_or(&nobody), line.as_ref().map_or(&alone, |line| &line.setting.matchup));
    let others = score.into_iter().chain(&game.rules.budget).map(Role::of_player);
    game.check_names(game.rules.limits().chain(others), bosses)?;
    let budget = solver.budget(matchup)?;

    let (rows, basis): (Vec<_>, _) = match (score, &line) {
        (Some(score), _) => {
            let (rows, basis) =
                best_by_formula(solver, (bosses, matchup), score, Ranking::new(top, budget), progress)?;
            let rows = rows.into_iter().map(|(value, loadout)| Ok((rounded(&value)?, loadout)));
            (rows.collect::<Result<_>>()?, basis)
        }
        (None, Some(line)) => {
            let plan =
                SearchPlan::new(solver, bosses, Needs { ranked: Some(top), ..Needs::default() }, progress)?;
            let (mut searcher, mut goal) = (
                Searcher::new(&plan),
                BestChances { boss_hp: line.hp.first(), ranking: Ranking::new(top, budget) },
            );
            searcher.meet(&line.setting)?;
            searcher.pursue(&mut goal)?;
            searcher.probe(
                &goal.ranking.rows.iter().take(1).map(|(_, pick)| *pick).collect::<Vec<_>>(),
                goal.boss_hp,
            )?;
            if let Some(&(Reverse(chance), _)) = goal.ranking.rows.first() {
                note_no_win(&mut searcher, goal.boss_hp, budget, chance)?;
            }
            let rows = goal.ranking.rows.iter().map(|&(chance, pick)| (chance.0, searcher.loadout(pick)));
            // A search that gave way to simulation may have come to one loadout both ways.
            (rows.unique_by(|(_, loadout)| loadout.clone()).collect(), searcher.standing().wins)
        }
        (None, None) => bail!("builds are ranked against a boss or by a formula; give one"),
    };
    if rows.is_empty() {
        let within = budget.map_or(String::new(), |budget| format!(" and costs at most {budget}"));
        let found = if basis == Basis::Exact { "" } else { " that was found" };
        solver.note(Note::remark(format!("no loadout{found} is legal{within}, so the table has no rows")));
    }
    let catalog = Catalog::new(game);
    let ranked = |(score, loadout)| Ranked {
        score,
        purchase: Purchase::new(&catalog, &matchup.player, loadout),
        basis,
    };
    Ok(rows.into_iter().map(ranked).collect())
}

/// Rows that all lose would otherwise read as advice. `chance` is the best of them.
fn note_no_win(
    searcher: &mut Searcher,
    boss_hp: i64,
    budget: Option<Decimal>,
    chance: Decimal,
) -> Result<()> {
    let (solver, game) = (searcher.plan.solver, &searcher.plan.solver.game);
    if chance >= game.rules.confidence {
        return Ok(());
    }
    let closest = match closest_loss(searcher, boss_hp, budget)? {
        Some((pick, hp)) => {
            let name = Catalog::new(game).name(&searcher.loadout(pick));
            format!("; the closest loss leaves the boss {hp} hp: {name}")
        }
        None if searcher.plan.has_chance => {
            format!(
                ": the best chance is {}, and a win is {}",
                chance.rounded_percentage(),
                game.rules.confidence.percentage()
            )
        }
        None => String::new(),
    };
    let affordable = if budget.is_some() { " affordable" } else { "" };
    let found = if searcher.standing().wins == Basis::Exact { "" } else { " that was found" };
    solver.note(Note::remark(format!("nothing{affordable}{found} wins{closest}")));
    Ok(())
}

/// To six places, halves going up. Builds are ranked before rounding.
fn rounded(score: &Number) -> Result<Decimal> {
    match score.plus(&Number::fraction(1, 2_000_000)).floor_micros() {
        micros if micros.unsigned_abs() < limits::FIGURE * Decimal::ONE.micros() as u64 => {
            Ok(Decimal::from_micros(micros))
        }
        _ => {
            bail!(Limit: "a score of {score} is past the limit of {}; scale the formula down", grouped(limits::FIGURE))
        }
    }
}
