//! A tuning's table, which is a patch.

use super::plain::{Layout, Plain, decimal, field, text};
use crate::analysis::{Lineup, Tuned, Tuning, check_tunable, tuned_patch};
use crate::combat::Figure;
use crate::error::Result;
use crate::game::{Bosses, Decimal, Enemy, HP};
use crate::run::Shard;
use crate::search::Solver;
use crate::table::basis::BasisColumn;
use crate::table::kinds::{FIGURE, StatColumn};
use crate::table::{Kind, Value};

fn figure(figure: Option<Figure>) -> Value {
    match figure {
        Some(Figure::Exact(whole)) => Value::Whole(whole),
        Some(Figure::Mean(number)) => Value::Decimal(number),
        None => Value::Empty,
    }
}

/// New prices have no limit but that of any amount.
fn amount(places: u32) -> Kind {
    if places == 0 { Kind::Whole } else { Kind::Amount { places, most_units: Decimal::MAX.units(places) } }
}

pub fn tune_table<'a>(
    solver: &'a Solver,
    bosses: &'a Bosses,
    tuning: &'a Tuning,
    shard: Shard,
    chosen: &[String],
) -> Result<Plain<'a>> {
    check_tunable(&Lineup::new(solver, bosses)?, tuning)?;
    let cost_places = solver.game.cost_places();
    let new_places = if tuning.prices { cost_places } else { 0 };
    let places_of = |stat: &String| match StatColumn::of_boss(stat, bosses).kind {
        Kind::Amount { places, .. } if stat != HP => places,
        _ => 0,
    };
    let old_places = tuning.stats.iter().map(places_of).fold(new_places, u32::max);
    let cost_kind = Kind::Amount { places: cost_places, most_units: Decimal::MAX.units(cost_places) };
    let turns_kind = if solver.game.has_chance(bosses) { FIGURE } else { Kind::Whole };
    let mut usual = vec![
        field("kind", Kind::Text, |row: &Tuned| text(row.kind)),
        field("name", Kind::Text, |row| text(&row.name)),
        field("field", Kind::Text, |row| text(&row.field)),
        field("value", amount(new_places), |row| figure(Some(row.value))),
        field("old", amount(old_places), |row| figure(row.old)),
        field("min_win_cost", cost_kind, |row| decimal(row.fight.as_ref().map(|(_, win)| win.cost))),
        field("share", FIGURE, |row| decimal(row.fight.as_ref().and_then(|(_, win)| win.share()))),
        field("turns", turns_kind, |row| figure(row.fight.as_ref().map(|(_, win)| win.turns))),
    ];
    let mut extra = Vec::new();
    let fight = field("fight", Kind::Text, |row: &Tuned| {
        row.fight.as_ref().map_or(Value::Empty, |(name, _)| text(name))
    });
    if bosses.enemies().iter().any(Enemy::is_encounter) { &mut usual } else { &mut extra }.push(fight);
    let layout = Layout { name: "tune", usual, extra, basis: |row| Some(row.fight.as_ref()?.1.basis) };
    layout.table(BasisColumn::new(solver, bosses, chosen), chosen, move |progress| {
        let (rows, notes) =
            tuned_patch(&Lineup::new(solver, bosses)?.levelled(progress)?, tuning, shard, progress)?;
        notes.into_iter().for_each(|note| solver.note(note));
        Ok(rows)
    })
}
