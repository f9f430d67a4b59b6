//! The charts, one file each.

mod heat_map;
mod item_usage;
mod level_map;
mod plot;
mod potions;
mod roster;
mod scale;
mod shades;
mod staircases;

pub use plot::{Width, escaped};

use super::data::Usage;
use super::data::{Gap, HpRun};
use super::{Contents, Subject};
use crate::game::{Decimal, Range};
use crate::words::{capitalized, grouped};
use itertools::Itertools;
use scale::Scale;

const PLOT_HEIGHT: f64 = 270.0;
pub const POTIONS: &str = "potions.svg";

pub struct Chart {
    pub file: String,
    pub svg: String,
}

pub fn all(contents: &Contents, width: Width) -> Vec<Chart> {
    let (subject, mut charts) = (contents.subject, Vec::new());
    let game = &subject.solver.game;
    let mut add = |file: &str, svg| charts.push(Chart { file: file.into(), svg });
    if let Some(grid_sweep) = &contents.grid_sweep {
        add("heat-map.svg", heat_map::draw(grid_sweep, &game.cost_unit, width));
        if subject.has_losses() {
            add("staircases.svg", staircases::draw(grid_sweep, &game.cost_unit, width));
        }
    }
    if !contents.roster.is_empty() {
        add("roster-costs.svg", roster::draw(contents, width));
    }
    for sweep in contents.sweeps.iter().filter(|sweep| sweep.rosters.iter().any(Option::is_some)) {
        add(&format!("roster-by-{}.svg", sweep.axis.stat), level_map::draw(subject, sweep, width));
    }
    if let Usage::Judged(items) = &contents.items {
        add("item-usage.svg", item_usage::draw(items, width));
    }
    add(POTIONS, potions::draw(&game.potions, &contents.plans, width));
    charts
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
fn answer_in_words(name: &str, HpRun { answer, gap, .. }: &HpRun, subject: &Subject) -> String {
    match gap {
        Some(Gap::TooLarge) => return format!("{name}: unanswered, as its battle is too large"),
        Some(Gap::Skipped) => return format!("{name}: left out, as its battles take long"),
        Some(Gap::Unfound) => return format!("{name}: no win was found, or ruled out"),
        None => {}
    }
    let unit = &subject.solver.game.cost_unit;
    let mut text = format!("{name}: cheapest win {}", price(answer.win_cost, unit));
    text.extend(answer.win_chance.map(|chance| format!(" ({})", chance.rounded_percentage())));
    text.extend(subject.has_losses().then(|| format!(", dearest loss {}", price(answer.loss_cost, unit))));
    text.extend(answer.budget.map(|budget| format!(", budget {}", price(Some(budget), unit))));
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
