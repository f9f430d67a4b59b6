//! Answers as compact JSON, with each loadout and each item's name written once. `types.js` has the shapes.

use crate::analysis::Point;
use crate::combat::Basis;
use crate::report::data::{HpRun, Subject};
use crate::search::{Catalog, Loadout};
use itertools::Itertools;
use serde_json::{Map, Value, json};
use std::collections::HashMap;

/// Numbers are text, which a page shows without rounding.
pub fn text(number: Option<impl ToString>) -> Value {
    number.map(|number| number.to_string()).into()
}

/// Its positions, owners and potions.
type LoadoutKey = (Vec<usize>, Vec<u8>, Vec<u32>);

pub struct Interner<'a> {
    subject: &'a Subject,
    catalog: Catalog<'a>,
    loadouts: Vec<Value>,
    loadout_numbers: HashMap<LoadoutKey, usize>,
    part_numbers: HashMap<String, usize>,
}

impl<'a> Interner<'a> {
    pub fn new(subject: &'a Subject) -> Self {
        let (loadouts, loadout_numbers, part_numbers) = Default::default();
        Self { subject, catalog: Catalog::new(&subject.solver.game), loadouts, loadout_numbers, part_numbers }
    }

    fn number(&mut self, loadout: &Loadout) -> usize {
        let key = (loadout.positions.clone(), loadout.owners.clone(), loadout.potions.clone());
        *self.loadout_numbers.entry(key).or_insert_with(|| {
            let cost = self.catalog.cost(loadout).to_string();
            self.loadouts.push(if self.subject.solver.game.has_party() {
                json!([cost, [], { "name": self.catalog.name(loadout), "shares": self.catalog.shares(loadout) }])
            } else {
                let parts = self.catalog.parts(loadout).into_iter().map(|part| {
                    let next = self.part_numbers.len();
                    *self.part_numbers.entry(part).or_insert(next)
                });
                json!([cost, parts.collect_vec()])
            });
            self.loadouts.len() - 1
        })
    }

    pub fn run(&mut self, run: &HpRun) -> Value {
        let HpRun { end, answer, win, loss, best_buy, obstacle, gap, best, play: _, level, spent, hp_lost } =
            run;
        let names = if spent.is_empty() { Vec::new() } else { self.subject.solver.game.spent_names() };
        let spent = names.iter().zip(spent).filter(|(_, mean)| mean.micros() > 0);
        let spent = spent.map(|(name, mean)| json!([name, mean.to_string()])).collect_vec();
        let remarks = [
            ("obstacle", json!(obstacle)),
            ("floor", text(run.open_floor())),
            ("gap", text(gap.map(|gap| gap.name()))),
            ("basis", text((answer.basis != Basis::Exact).then_some(answer.basis))),
            ("margin", text(Some(self.subject.margin_of(run)).filter(|margin| margin.micros() > 0))),
            (
                "best",
                json!(best.as_ref().map(|(loadout, chance)| (self.number(loadout), chance.to_string()))),
            ),
            ("level", text(*level)),
            ("plainChance", text(answer.plain_chance)),
            ("turns", text(answer.turns.map(|turns| turns.to_f64()))),
            ("hpLost", text(*hp_lost)),
            ("spent", json!(Some(spent).filter(|spent| !spent.is_empty()))),
        ];
        let remarks: Map<_, _> = remarks
            .into_iter()
            .filter(|(_, value)| !value.is_null())
            .map(|(key, value)| (key.into(), value))
            .collect();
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
