//! The table of a playthrough.

use super::plain::{Layout, Plain, decimal, field, text};
use crate::analysis::Leg;
use crate::error::Result;
use crate::game::{Bosses, Decimal};
use crate::run::Progress;
use crate::search::Solver;
use crate::table::basis::BasisColumn;
use crate::table::kinds::CHANCE;
use crate::table::{Kind, Value};

/// Mean rewards can have any places.
const GOLD: Kind = Kind::Amount { places: 6, most_units: Decimal::MAX.micros() };

fn whole(number: Option<i64>) -> Value {
    number.map_or(Value::Empty, Value::Whole)
}

pub fn campaign_table<'a>(
    solver: &'a Solver,
    chosen: &[String],
    work: impl Fn(&dyn Progress) -> Result<Vec<Leg>> + Sync + 'a,
) -> Result<Plain<'a>> {
    let usual = vec![
        field("area", Kind::Text, |leg: &Leg| text(&leg.area)),
        field("level", Kind::Whole, |leg| whole(leg.level)),
        field("gold", GOLD, |leg| Value::Decimal(leg.gold)),
        field("survival", CHANCE, |leg| decimal(leg.survival.map(|chance| chance.value))),
        field("boss", Kind::Text, |leg| leg.boss.as_ref().map_or(Value::Empty, text)),
        field("chance", CHANCE, |leg| decimal(leg.chance.map(|chance| chance.value))),
        field("grind", Kind::Whole, |leg| whole(leg.shopping.as_ref().map(|shopping| shopping.grind))),
        field("loadout", Kind::Text, |leg| {
            leg.shopping.as_ref().map_or(Value::Empty, |shopping| text(&shopping.loadout))
        }),
    ];
    let extra = vec![
        field("level_after", Kind::Whole, |leg: &Leg| {
            whole(leg.shopping.as_ref().and_then(|shopping| shopping.level))
        }),
        field("gold_after", GOLD, |leg| decimal(leg.shopping.as_ref().map(|shopping| shopping.gold))),
        field("cost", GOLD, |leg| decimal(leg.shopping.as_ref().map(|shopping| shopping.cost))),
        field("margin", CHANCE, |leg| {
            decimal(leg.survival.iter().chain(&leg.chance).map(|chance| chance.margin).max())
        }),
    ];
    let layout = Layout { name: "campaign", usual, extra, basis: |leg| Some(leg.weakest_basis()) };
    layout.table(along_route(solver, chosen), chosen, work)
}

/// An area's survival may be simulated in any game.
pub(super) fn along_route<'a>(solver: &'a Solver, chosen: &[String]) -> BasisColumn<'a> {
    let mut column = BasisColumn::new(solver, &Bosses::default(), chosen);
    (column.is_usual, column.is_shown) = (true, column.is_shown || chosen.is_empty());
    column
}
