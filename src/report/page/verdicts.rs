//! What either page is told of the items, the moves, the route and the levels. `types.js` has the shapes.

use super::interner::text;
use crate::analysis::{ItemFindings, Leg, LevelRun, MoveRow};
use crate::combat::{Basis, Chance};
use crate::limits;
use crate::report::data::{Contents, HpRun, Subject, Usage};
use crate::words::listed;
use serde_json::{Value, json};

const MOST_DOMINATORS: usize = 4;

fn judged(items: &ItemFindings) -> Value {
    let rows = items.rows.iter().zip(items.doubts()).take(limits::PAGE_ROWS).map(|(row, doubt)| {
        json!({
            "name": row.item.name,
            "verdict": if items.misfit.is_some() { "unknown" } else { row.verdict.name() },
            "bestFor": row.worth.best_for.to_string(),
            "neededFor": row.worth.needed_for.to_string(),
            "breakEven": text(row.break_even_cost()),
            "dominatedBy": listed(items.dominators(row).iter().map(|item| &item.name), MOST_DOMINATORS),
            "doubt": doubt,
            "basis": text((items.basis() != Basis::Exact).then(|| row.basis())),
        })
    });
    rows.collect()
}

pub fn item_verdicts(subject: &Subject, usage: &Usage) -> Value {
    let wins = match usage {
        Usage::Judged(items) => return judged(items),
        Usage::Counted(wins) => wins,
    };
    let rows = subject.solver.game.shop.items().zip(wins).take(limits::PAGE_ROWS).map(|(item, &wins)| {
        json!({ "name": item.name, "verdict": if wins > 0 { "used" } else { "unused" }, "bestFor": wins.to_string() })
    });
    rows.collect()
}

pub fn move_worths(subject: &Subject, moves: &[MoveRow]) -> Value {
    let row = |row: &MoveRow| {
        json!({
            "member": subject.solver.game.has_party().then_some(&row.member),
            "name": row.name,
            "verdict": row.verdict.name(),
            "worth": text(row.worth),
            "margin": row.margin.to_string(),
            "against": row.worth_against,
            "uses": row.uses.to_string(),
            "share": text(row.share),
            "basis": row.basis.name(),
        })
    };
    moves.iter().map(row).collect()
}

pub fn route_legs(legs: &[Leg]) -> Value {
    let odds = |chance: Option<Chance>| {
        chance.map(|chance| [chance.value, chance.margin].map(|part| part.to_string()))
    };
    let row = |leg: &Leg| {
        json!({
            "area": leg.area,
            "level": text(leg.level),
            "gold": leg.gold.to_string(),
            "survival": odds(leg.survival.filter(|_| leg.fights > 0)),
            "boss": leg.boss,
            "chance": odds(leg.chance),
            "grind": text(leg.shopping.as_ref().map(|buy| buy.grind)),
            "loadout": leg.shopping.as_ref().map(|buy| &buy.loadout),
            "basis": leg.weakest_basis().name(),
        })
    };
    legs.iter().map(row).collect()
}

/// For each listed boss, the lowest level at which the budget buys a win, like `7` or `≤ 7`.
pub fn lowest_levels(contents: &Contents) -> Value {
    let lowest = |(place, own): (usize, &HpRun)| match (own.level, contents.levels()) {
        (Some(level), _) => text(own.is_affordable_win().then_some(level)),
        (None, levels) => text(
            levels
                .filter(|levels| levels.lowest(place).is_some())
                .map(|levels| levels.lowest_in_words(place)),
        ),
    };
    contents.roster.iter().map(|row| &row.own).enumerate().map(lowest).collect()
}

/// The same in the starting gear.
pub fn gear_levels(contents: &Contents) -> Value {
    let in_words = |&LevelRun { level, basis, .. }: &LevelRun| match level {
        Some(level) => level.to_string(),
        None if basis == Basis::None => "unanswered".into(),
        None => "none".into(),
    };
    contents.gear_levels.iter().map(in_words).collect()
}
