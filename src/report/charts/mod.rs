//! The charts, one file each.

mod heat_map;
mod item_usage;
mod potions;
mod roster;
mod staircases;

use super::Contents;
use super::plot::{Axis, Ink, Key};
use crate::duel::Step;
use crate::game::{Range, Stride};
use crate::loadout::Member;
use crate::words::{capitalized, grouped};
use itertools::Itertools;

const PLOT_HEIGHT: f64 = 270.0;

pub struct Chart {
    pub file: &'static str,
    pub svg: String,
}

pub fn all(contents: &Contents) -> Vec<Chart> {
    let unit = &contents.solver.game.cost_unit;
    let mut charts = vec![
        ("heat-map.svg", heat_map::draw(&contents.survey, unit)),
        ("staircases.svg", staircases::draw(&contents.survey, unit)),
        ("potions.svg", potions::draw(&contents.solver.game.potions, &contents.plans)),
    ];
    charts.extend(contents.roster.iter().map(|roster| ("roster-costs.svg", roster::draw(roster, unit))));
    charts.push(("item-usage.svg", item_usage::draw(&contents.items, contents.winnable)));
    charts.into_iter().map(|(file, svg)| Chart { file, svg }).collect()
}

fn gold(member: Option<Member>) -> Option<f64> {
    member.map(|member| member.cost().to_f64())
}

fn gold_axis<'a>(unit: &str, steps: impl Iterator<Item = &'a Step>) -> Axis {
    Axis::up_to(
        &capitalized(unit),
        steps.flat_map(|step| [step.win, step.loss]).filter_map(gold).fold(0.0, f64::max),
    )
}

fn cost_keys() -> [(Key, &'static str); 2] {
    [(Key::Line(Ink::Blue.stroke(2.5)), "Cheapest win"), (Key::Line(Ink::Orange.dashed()), "Dearest loss")]
}

/// Round values, placed among the cells. `None` if the range is uneven, or holds fewer than two.
fn round_ticks(range: &Range) -> Option<Vec<(f64, String)>> {
    let Ok(Stride { first, step, count: 2.. }) = range.strides(0..range.len()).exactly_one() else {
        return None;
    };
    let (first, step) = (first as f64, step as f64);
    let ticks = Axis::between("", first, range.last() as f64, step).ticks;
    let in_cells = |(value, label)| ((value - first) / step + 0.5, label);
    (ticks.len() > 1).then(|| ticks.into_iter().map(in_cells).collect())
}

/// An axis of indices with one cell for each value, so that uneven ranges work too.
fn cells_axis(title: &str, range: &Range) -> Axis {
    let ticks = round_ticks(range).unwrap_or_else(|| {
        let spread = (0..range.len()).step_by(range.len().div_ceil(5) as usize);
        spread.map(|index| (index as f64 + 0.5, grouped(range.value(index)))).collect()
    });
    Axis { title: title.into(), low: 0.0, high: range.len() as f64, ticks }
}

/// Each step with the indices where it starts and ends.
fn spans(steps: &[Step]) -> impl Iterator<Item = (f64, f64, &Step)> + Clone {
    steps
        .iter()
        .scan(0, |start, step| Some((std::mem::replace(start, step.end) as f64, step.end as f64, step)))
}

/// Joins neighbouring spans that hold the same.
fn merged<T: PartialEq>(spans: impl Iterator<Item = (f64, f64, T)>) -> impl Iterator<Item = (f64, f64, T)> {
    spans.coalesce(|a, b| if a.2 == b.2 { Ok((a.0, b.1, a.2)) } else { Err((a, b)) })
}
