//! The tables with a loadout in each row, against one boss: `frontier`, `best`, and one given loadout.

use super::kinds::{CHANCE, FIGURE, StatColumn, cost_kind, figure_cell};
use super::{BasisColumn, Cell, Columns, Kind, Listed, Value};
use crate::analysis::{Judged, Lineup, Point, Purchase, Ranked, best, frontier};
use crate::combat::{Basis, Chance, Ending, Figure, Measured, Wanted};
use crate::error::Result;
use crate::formula::Formula;
use crate::game::{Bosses, Decimal, Game};
use crate::run::Progress;
use crate::search::{Loadout, Solver};
use crate::words::position_of;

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

fn figure(figure: Figure) -> Value {
    match figure_cell(figure) {
        Cell::Amount(mean) => Value::Decimal(mean),
        _ => Value::Whole(figure.rounded()),
    }
}

pub fn frontier_table<'a>(lineup: Lineup<'a>, chosen: &[String]) -> Result<Builds<'a>> {
    let game: &Game = &lineup.solver.game;
    let mut leading = vec![("cost", cost_kind(game))];
    match game.has_chance(lineup.bosses) || !lineup.has_staircase() {
        true => leading.push(("chance", CHANCE)),
        false => leading.extend([("turns", Kind::Whole), ("hp_left", Kind::Whole)]),
    }
    let row = |Point { purchase, chance, ending, basis }| match ending {
        Some(Ending { turns, hp_left }) => {
            (vec![Value::Decimal(purchase.cost), figure(turns), figure(hp_left)], purchase, basis)
        }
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

pub fn fight_table<'a>(
    solver: &'a Solver,
    bosses: &'a Bosses,
    loadout: &'a Loadout,
    chosen: &[String],
) -> Result<Builds<'a>> {
    let (game, has_chance) = (&solver.game, solver.game.has_chance(bosses));
    let ending = if has_chance { FIGURE } else { Kind::Whole };
    let leading = vec![
        ("cost", cost_kind(game)),
        ("result", Kind::Text),
        ("chance", CHANCE),
        ("turns", ending),
        ("hp_left", ending),
    ];
    // How a battle ends costs several times as much as its chance.
    let is_chosen = |name| position_of(name, chosen.iter().map(String::as_str)).is_some();
    let wants_ending = chosen.is_empty() || is_chosen("turns") || is_chosen("hp_left");
    let last = (StatColumn::of_player(game, bosses, None), BasisColumn::new(solver, bosses, chosen));
    table("fight", leading, last, chosen, move |progress| {
        let wanted = Wanted { ending: wants_ending, ..Wanted::default() };
        let Judged { purchase, measured } = solver.judge(bosses, loadout.clone(), wanted, progress)?;
        let Measured { chance: Chance { value: chance, basis, .. }, is_win, ending, .. } = measured;
        let ending = ending.filter(|_| !has_chance || chance > Decimal::default());
        let [turns, hp_left] =
            ending.map_or([Value::Empty, Value::Empty], |ending| [ending.turns, ending.hp_left].map(figure));
        let result = Value::Text(if is_win { "win" } else { "loss" }.into());
        Ok(vec![(
            vec![Value::Decimal(purchase.cost), result, Value::Decimal(chance), turns, hp_left],
            purchase,
            basis,
        )])
    })
}
