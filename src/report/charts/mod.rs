//! The charts, one file each.

mod heat_map;
mod item_usage;
mod plot;
mod potions;
mod roster;
mod scale;
mod staircases;

pub use plot::{Width, escaped};
pub use scale::round_step;

use super::Contents;
use super::answers::Stretch;
use crate::game::{Decimal, Range};
use crate::words::{capitalized, grouped};
use itertools::Itertools;
use scale::Scale;

const PLOT_HEIGHT: f64 = 270.0;
pub const POTIONS: &str = "potions.svg";

pub struct Chart {
    pub file: &'static str,
    pub svg: String,
}

pub fn all(contents: &Contents, width: Width) -> Vec<Chart> {
    let game = &contents.subject.solver.game;
    let mut charts = vec![
        ("heat-map.svg", heat_map::draw(&contents.survey, &game.cost_unit, width)),
        ("staircases.svg", staircases::draw(&contents.survey, &game.cost_unit, width)),
    ];
    if !contents.roster.is_empty() {
        charts.push(("roster-costs.svg", roster::draw(contents, width)));
    }
    charts.push(("item-usage.svg", item_usage::draw(&contents.items, width)));
    charts.push((POTIONS, potions::draw(&game.potions, &contents.plans, width)));
    charts.into_iter().map(|(file, svg)| Chart { file, svg }).collect()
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

fn hp_in_words(hp: &Range, from: u64, to: u64) -> String {
    format!("{} hp", from_to(hp.value(from), hp.value(to - 1)))
}

/// Like `bosses with 2 armor, 5 agi`.
fn bosses_with(stats: &[(&str, String)]) -> String {
    let stats = stats.iter().map(|(name, value)| format!("{value} {name}")).join(", ");
    if stats.is_empty() { "the ranges' bosses".into() } else { format!("bosses with {stats}") }
}

/// Each stretch with the indices where it starts and ends.
fn spans(stretches: &[Stretch]) -> impl Iterator<Item = (u64, u64, &Stretch)> {
    stretches
        .iter()
        .scan(0, |start, stretch| Some((std::mem::replace(start, stretch.end), stretch.end, stretch)))
}
