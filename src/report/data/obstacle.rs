//! Why no loadout is legal in a fight, in the page's words.

use crate::analysis::Line;
use crate::error::Result;
use crate::game::Item;
use crate::search::{Legality, Solver};
use itertools::Itertools;

fn locked(solver: &Solver) -> impl Iterator<Item = &Item> + Clone {
    solver.game.shop.items().filter(|item| item.required)
}

fn names<'a>(items: impl IntoIterator<Item = &'a Item>) -> String {
    items.into_iter().map(|item| &item.name).join(" and ")
}

fn not_on_sale(solver: &Solver, line: &Line) -> Option<String> {
    let (stage, boss) = (solver.game.rules.stage.as_deref()?, &line.setting.matchup.boss);
    let (is_on_sale, now) = (|item: &&Item| solver.is_on_sale(&item.stats, boss), boss.get(stage));
    if let Some(item) = locked(solver).find(|item| !is_on_sale(item)) {
        let (name, then) = (&item.name, item.stats.get(stage));
        return Some(format!(
            "{name} is locked, but it goes on sale at {stage} {then}, and this boss is at {stage} {now}."
        ));
    }
    let mut slots = solver.game.shop.slots.iter();
    let bare = slots.find(|slot| {
        let on_sale = slot.items.iter().filter(is_on_sale).count();
        on_sale < slot.min && (on_sale == 0 || !slot.repeat)
    })?;
    Some(format!(
        "The slot {} must be filled, and too few of its items are on sale at {stage} {now}.",
        bare.name
    ))
}

fn exclusive_locks(solver: &Solver) -> Option<String> {
    let group = locked(solver).filter_map(|item| item.group.as_ref()).duplicates().next()?;
    let rivals = locked(solver).filter(|item| item.group.as_ref() == Some(group));
    Some(format!("{} are locked, but a loadout may hold only one item of the group {group}.", names(rivals)))
}

fn broken_rule(solver: &Solver, line: &Line) -> Result<String> {
    let game = &solver.game;
    let positions = game.shop.items().positions(|item| item.required).collect_vec();
    let mut legality = Legality::new(game, &solver.schema);
    legality.meet(&line.setting.matchup.player);
    Ok(match legality.broken_rule(&solver.schema.totals(&positions))? {
        Some(rule) if !positions.is_empty() => {
            format!("Locking {} breaks the rule {}.", names(locked(solver)), rule.text().trim())
        }
        _ if game.rules.allow.is_empty() => {
            "The slots cannot be filled without two items of one group.".into()
        }
        _ => format!(
            "None keeps the rule {}.",
            game.rules.allow.iter().map(|rule| rule.text().trim()).join(" and ")
        ),
    })
}

/// For a fight that nothing wins. Unless `is_certain` that nothing is legal, only what proves it is given.
pub fn of(solver: &Solver, line: &Line, is_certain: bool) -> Result<Option<String>> {
    let cause = match not_on_sale(solver, line).or_else(|| exclusive_locks(solver)) {
        None if is_certain => Some(broken_rule(solver, line)?),
        cause => cause,
    };
    Ok(cause.map(|cause| format!("No loadout is legal. {cause}")))
}
