//! The charts, one file each.

mod heat_map;
mod item_usage;
mod level_map;
mod loadout_map;
mod playthrough;
mod plot;
mod potions;
mod roster;
mod scale;
mod shades;
mod staircases;

pub use loadout_map::draw as loadout_map;
pub use playthrough::draw as playthrough;
pub use plot::{Width, escaped};

use super::data::Usage;
use super::data::{Gap, HpRun, odds_in_words};
use super::{Contents, Subject};
use crate::combat::Basis;
use crate::game::{Decimal, Range};
use crate::words::{capitalized, grouped};
use itertools::Itertools;
use scale::Scale;

const PLOT_HEIGHT: f64 = 270.0;

pub struct Chart {
    pub file: String,
    pub svg: String,
}

/// The first is the game's main chart.
pub fn all(contents: &Contents, width: Width) -> Vec<Chart> {
    let (subject, mut charts) = (contents.subject, Vec::new());
    let game = &subject.solver.game;
    let mut add = |file: &str, svg| charts.push(Chart { file: file.into(), svg });
    if let Some(legs) = &contents.route {
        add("playthrough.svg", playthrough(subject, legs, width));
    }
    if !contents.roster.is_empty() {
        add("roster-costs.svg", roster::draw(contents, width));
    }
    if let Some(grid_sweep) = &contents.grid_sweep {
        add("heat-map.svg", heat_map::draw(grid_sweep, &game.cost_unit, width));
        if !subject.is_costly() {
            add("staircases.svg", staircases::draw(grid_sweep, &game.cost_unit, width));
        }
    }
    for sweep in contents.sweeps.iter().filter(|sweep| sweep.rosters.iter().any(Option::is_some)) {
        add(&format!("roster-by-{}.svg", sweep.axis.stat), level_map::draw(subject, sweep, width));
    }
    if let Some(map) = &contents.loadout_map {
        add("roster-chances.svg", loadout_map(subject, map, width));
    }
    if let Usage::Judged(items) = &contents.items {
        add("item-usage.svg", item_usage::draw(items, subject.noun(), width));
    }
    if let Some(plans) = &contents.plans {
        add("potions.svg", potions::draw(&game.potions, plans, width));
    }
    charts
}

/// Like `. Simulated in part`, to end a subtitle.
fn basis_in_words(bases: impl Iterator<Item = Basis>) -> String {
    let (exact, others): (Vec<_>, Vec<_>) =
        bases.filter(|&basis| basis != Basis::None).unique().partition(|&basis| basis == Basis::Exact);
    let part = if exact.is_empty() { "" } else { " in part" };
    if others.is_empty() {
        String::new()
    } else {
        format!(". {}{part}", capitalized(&others.iter().join(" or ")))
    }
}

fn cost_scale(unit: &str, costs: impl Iterator<Item = Option<Decimal>>) -> Scale {
    Scale::up_to(&capitalized(unit), costs.flatten().max().map_or(0.0, Decimal::to_f64))
}

/// Like `1,200 gold`, or `none`.
fn price(cost: Option<Decimal>, unit: &str) -> String {
    cost.map_or("none".into(), |cost| format!("{} {unit}", grouped(cost)))
}

/// Like `8 to 40`, or `8` if both ends are the same.
fn from_to<T: PartialEq + std::fmt::Display>(low: T, high: T) -> String {
    if low == high { grouped(low) } else { format!("{} to {}", grouped(low), grouped(high)) }
}

/// Like `Imp: cheapest win 40 gold (93%), dearest loss 90 gold, budget 50 gold`.
fn answer_in_words(name: &str, run: &HpRun, subject: &Subject) -> String {
    let (HpRun { answer, gap, best, .. }, unit) = (run, &subject.solver.game.cost_unit);
    let odds = |chance| odds_in_words(chance, subject.margin_of(run));
    let mut text = match gap {
        Some(Gap::Unanswered) => {
            return format!("{name}: not answered, as it takes more than its share of work");
        }
        Some(Gap::Unfound) => format!("{name}: no win found"),
        None => format!("{name}: cheapest win {}", price(answer.win_cost, unit)),
    };
    text.extend(answer.win_chance.map(|chance| format!(" ({})", odds(chance))));
    text.extend(best.as_ref().map(|(_, chance)| format!(", best chance {}", odds(*chance))));
    text.extend(run.level.map(|level| format!(", at level {level}")));
    text.extend((!subject.is_costly()).then(|| format!(", dearest loss {}", price(answer.loss_cost, unit))));
    text.extend(answer.budget.map(|budget| format!(", budget {}", price(Some(budget), unit))));
    text.extend(
        (answer.basis != Basis::Exact && answer.basis != Basis::None).then(|| format!(", {}", answer.basis)),
    );
    text
}

fn hp_in_words(hp: &Range, from: u64, to: u64) -> String {
    format!("{} hp", from_to(hp.value(from), hp.value(to - 1)))
}

/// Like `bosses with armor 2, agi 5`.
fn bosses_with(stats: &[(&str, String)]) -> String {
    let stats = stats.iter().map(|(name, value)| format!("{name} {value}")).join(", ");
    if stats.is_empty() { "the ranges' bosses".into() } else { format!("bosses with {stats}") }
}

/// Each run with the indices where it starts and ends.
fn spans(runs: &[HpRun]) -> impl Iterator<Item = (u64, u64, &HpRun)> {
    runs.iter().scan(0, |start, run| Some((std::mem::replace(start, run.end), run.end, run)))
}
