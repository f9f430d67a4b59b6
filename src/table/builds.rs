//! The tables with a loadout in each row, against one boss: `frontier` and `best`.

use super::kinds::{CHANCE, FIGURE, StatColumn, cost_kind, left_out};
use super::{BasisColumn, Cell, Columns, Kind, Listed, Value};
use crate::analysis::{Lineup, Point, Purchase, Ranked, best, frontier};
use crate::combat::{Basis, Ending};
use crate::error::Result;
use crate::formula::Formula;
use crate::game::{Bosses, Game};
use crate::run::Progress;
use crate::search::{Catalog, Solver};
use itertools::{Either, Itertools, chain};

/// Each row is its cells, and a column's tag is its place among them.
pub type Builds<'a> = Listed<'a, usize, Vec<Value>>;

/// A row's leading cells, its purchase, and what they rest on.
type Build = (Vec<Value>, Purchase, Basis);

/// A table of the `leading` columns, the player's totals, the loadout, what is left out and the basis.
fn table<'a>(
    (name, leading): (&'static str, Vec<(&'static str, Kind)>),
    (solver, bosses, score): (&'a Solver, &Bosses, Option<&Formula>),
    chosen: &[String],
    work: impl Fn(&dyn Progress) -> Result<Vec<Build>> + Sync + 'a,
) -> Result<Builds<'a>> {
    let (stats, basis) =
        (StatColumn::of_player(&solver.game, bosses, score), BasisColumn::new(solver, bosses, chosen));
    let last = [("loadout", true), ("left_out", solver.leaves_out(bosses)), ("basis", basis.is_usual)];
    let own = leading.iter().map(|(name, _)| *name).chain(last.map(|(name, _)| name)).collect_vec();
    let all = chain!(
        leading.iter().map(|&(name, kind)| (name.to_string(), kind, true)),
        stats.iter().map(|column| (column.name_beside(&own), column.kind, true)),
        last.map(|(name, is_usual)| (name.into(), Kind::Text, is_usual)),
    );
    let (usual, extra): (Vec<_>, Vec<_>) =
        all.enumerate().partition_map(|(place, (name, kind, is_usual))| {
            if is_usual { Either::Left((place, name, kind)) } else { Either::Right((place, name, kind)) }
        });
    let columns = Columns::new(usual).with_extra(extra).choose(chosen)?;
    let of_boss = bosses.enemies().first().map(|enemy| enemy.left_out.clone()).unwrap_or_default();
    let catalog = Catalog::new(&solver.game);
    let row = move |(mut cells, purchase, own): Build| {
        basis.heed(own);
        cells.extend(stats.iter().map(|column| column.value(&purchase.stats)));
        let left_out = Value::of(Cell::text_or_empty(&left_out(&of_boss, &catalog, Some(&purchase.loadout))));
        cells.extend([Value::Text(purchase.name), left_out, Value::Text(own.name().into())]);
        cells
    };
    let work = Box::new(move |progress: &dyn Progress| Ok(work(progress)?.into_iter().map(&row).collect()));
    Ok(Listed { name, columns, row_count: None, work, cell: |row, place| row[place].cell() })
}

pub fn frontier_table<'a>(lineup: Lineup<'a>, chosen: &[String]) -> Result<Builds<'a>> {
    let game: &Game = &lineup.solver.game;
    let mut leading = vec![("cost", cost_kind(game))];
    match game.has_chance(lineup.bosses) || !lineup.has_staircase() {
        true => leading.push(("chance", CHANCE)),
        false => leading.extend([("turns", Kind::Whole), ("hp_left", Kind::Whole)]),
    }
    let row = |Point { purchase, chance, ending, basis }| match ending {
        Some(Ending { turns, hp_left }) => (
            vec![
                Value::Decimal(purchase.cost),
                Value::Whole(turns.rounded()),
                Value::Whole(hp_left.rounded()),
            ],
            purchase,
            basis,
        ),
        None => (vec![Value::Decimal(purchase.cost), Value::Decimal(chance)], purchase, basis),
    };
    table(("frontier", leading), (lineup.solver, lineup.bosses, None), chosen, move |progress| {
        Ok(frontier(&lineup, progress)?.into_iter().map(row).collect())
    })
}

pub fn best_table<'a>(
    solver: &'a Solver,
    bosses: Option<&'a Bosses>,
    score: Option<&'a Formula>,
    top: usize,
    chosen: &[String],
) -> Result<Builds<'a>> {
    let leading = vec![
        ("rank", Kind::Whole),
        ("cost", cost_kind(&solver.game)),
        ("score", if score.is_some() { FIGURE } else { CHANCE }),
    ];
    let row = |(rank, Ranked { score, purchase, basis })| {
        (vec![Value::Whole(rank), Value::Decimal(purchase.cost), Value::Decimal(score)], purchase, basis)
    };
    table(("best", leading), (solver, bosses.unwrap_or(&Bosses::default()), score), chosen, move |progress| {
        Ok((1..).zip(best(solver, bosses, score, top, progress)?).map(row).collect())
    })
}
