//! The tables with a loadout in each row, against one boss: `frontier` and `best`.

use super::kinds::{CHANCE, FIGURE, StatColumn, cost_kind};
use super::{BasisColumn, Columns, Kind, Listed, Value};
use crate::analysis::{Lineup, Point, Purchase, Ranked, best, frontier};
use crate::combat::{Basis, Ending};
use crate::error::Result;
use crate::formula::Formula;
use crate::game::{Bosses, Game};
use crate::run::Progress;
use crate::search::Solver;

/// Each row is its cells, and a column's tag is its place among them.
pub type Builds<'a> = Listed<'a, usize, Vec<Value>>;

/// A row's leading cells, its purchase, and what they rest on.
type Build = (Vec<Value>, Purchase, Basis);

/// A table of the `leading` columns, the player's totals, the loadout and the basis.
fn table<'a>(
    name: &'static str,
    leading: Vec<(&'static str, Kind)>,
    (stats, basis): (Vec<StatColumn>, BasisColumn<'a>),
    chosen: &[String],
    work: impl Fn(&dyn Progress) -> Result<Vec<Build>> + Sync + 'a,
) -> Result<Builds<'a>> {
    let own: Vec<_> = leading.iter().map(|(name, _)| *name).chain(["loadout", "basis"]).collect();
    let stat_names: Vec<_> = stats.iter().map(|column| (column.name_beside(&own), column.kind)).collect();
    let names = leading.into_iter().chain(stat_names.iter().map(|(name, kind)| (name.as_str(), *kind)));
    let names: Vec<_> = (0..)
        .zip(names.chain([("loadout", Kind::Text)]))
        .map(|(place, (name, kind))| (place, name, kind))
        .collect();
    let last = names.len();
    let columns = Columns::new(
        names.into_iter().chain(basis.usual(last).map(|(place, name, kind)| (place, name as &str, kind))),
    )
    .with_extra(basis.extra(last))
    .choose(chosen)?;
    let row = move |(mut cells, purchase, own): Build| {
        basis.heed(own);
        cells.extend(stats.iter().map(|column| column.value(&purchase.stats)));
        cells.extend([purchase.name, own.name().into()].map(Value::Text));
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
    let stats = StatColumn::of_player(game, lineup.bosses, None);
    let basis = BasisColumn::new(lineup.solver, lineup.bosses, chosen);
    table("frontier", leading, (stats, basis), chosen, move |progress| {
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
    let stats = StatColumn::of_player(&solver.game, bosses.unwrap_or(&Bosses::default()), score);
    let basis = BasisColumn::new(solver, bosses.unwrap_or(&Bosses::default()), chosen);
    table("best", leading, (stats, basis), chosen, move |progress| {
        Ok((1..).zip(best(solver, bosses, score, top, progress)?).map(row).collect())
    })
}
