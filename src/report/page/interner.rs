//! Answers as compact JSON, with each loadout and each item's name written once. `types.js` has the shapes.

use crate::analysis::Point;
use crate::game::Game;
use crate::report::data::HpRun;
use crate::search::{Catalog, Loadout};
use itertools::Itertools;
use serde_json::{Map, Value, json};
use std::collections::HashMap;

/// Numbers are text, which a page shows without rounding.
pub fn text(number: Option<impl ToString>) -> Value {
    number.map(|number| number.to_string()).into()
}

pub struct Interner<'a> {
    catalog: Catalog<'a>,
    loadouts: Vec<Value>,
    loadout_numbers: HashMap<(Vec<usize>, Vec<u32>), usize>,
    part_numbers: HashMap<String, usize>,
}

impl<'a> Interner<'a> {
    pub fn new(game: &'a Game) -> Self {
        let (loadouts, loadout_numbers, part_numbers) = Default::default();
        Self { catalog: Catalog::new(game), loadouts, loadout_numbers, part_numbers }
    }

    fn number(&mut self, loadout: &Loadout) -> usize {
        *self.loadout_numbers.entry((loadout.positions.clone(), loadout.potions.clone())).or_insert_with(
            || {
                let parts = self.catalog.parts(loadout).into_iter().map(|part| {
                    let next = self.part_numbers.len();
                    *self.part_numbers.entry(part).or_insert(next)
                });
                self.loadouts.push(json!([self.catalog.cost(loadout).to_string(), parts.collect_vec()]));
                self.loadouts.len() - 1
            },
        )
    }

    pub fn run(&mut self, run: &HpRun) -> Value {
        let HpRun { end, answer, win, loss, best_buy, obstacle, gap } = run;
        let mut remarks = Map::new();
        remarks.extend(obstacle.as_ref().map(|cause| ("obstacle".into(), json!(cause))));
        remarks.extend(run.open_floor().map(|floor| ("floor".into(), text(Some(floor)))));
        remarks.extend(gap.map(|gap| ("gap".into(), json!(gap.name()))));
        let [win, loss, best_buy] =
            [win, loss, best_buy].map(|loadout| json!(loadout.as_ref().map(|loadout| self.number(loadout))));
        let mut parts = vec![
            json!(end),
            win,
            loss,
            text(answer.counts.map(|(wins, _)| wins)),
            text(answer.counts.map(|(wins, losses)| wins + losses)),
            text(answer.win_chance),
            text(answer.loss_chance),
            text(answer.budget),
            best_buy,
            text(answer.budget_chance),
            text(answer.budget_max_hp),
            if remarks.is_empty() { Value::Null } else { remarks.into() },
        ];
        while parts.last().is_some_and(Value::is_null) {
            parts.pop();
        }
        parts.into()
    }

    pub fn line(&mut self, runs: &[HpRun]) -> Value {
        runs.iter().map(|run| self.run(run)).collect()
    }

    pub fn curve(&mut self, points: Option<&[Point]>) -> Value {
        let point = |point: &Point| json!([self.number(&point.purchase.loadout), point.chance.to_string()]);
        points.map(|points| points.iter().map(point).collect_vec()).into()
    }

    /// What the numbers of loadouts stand for.
    pub fn finish(self) -> Value {
        let parts = self.part_numbers.into_iter().sorted_by_key(|(_, number)| *number).map(|(part, _)| part);
        json!({ "loadouts": self.loadouts, "parts": parts.collect_vec() })
    }
}
