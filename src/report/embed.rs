//! The answers that the page looks up, as compact JSON. `page.js` describes the same shapes.

use super::Contents;
use crate::duel::{Solver, Step};
use crate::game::Range;
use crate::loadout::{Catalog, Member};
use crate::potion::attack_colors;
use itertools::Itertools;
use serde_json::{Value, json};
use std::collections::HashMap;

/// Numbers each distinct loadout, and each distinct part of a loadout's name.
struct Loadouts<'a> {
    solver: &'a Solver,
    catalog: Catalog<'a>,
    numbers: HashMap<Member, usize>,
    listed: Vec<Value>,
    part_numbers: HashMap<String, usize>,
}

impl Loadouts<'_> {
    fn number(&mut self, member: Member) -> usize {
        *self.numbers.entry(member).or_insert_with(|| {
            let name = self.catalog.name(&self.solver.loadout(member));
            let parts = name.split(" | ").map(|part| {
                let next = self.part_numbers.len();
                *self.part_numbers.entry(part.into()).or_insert(next)
            });
            self.listed.push(json!([member.cost().to_string(), parts.collect_vec()]));
            self.listed.len() - 1
        })
    }

    fn step(&mut self, step: &Step) -> Value {
        let [win, loss] =
            [step.win, step.loss].map(|member| member.map_or(-1, |member| self.number(member) as i64));
        json!([step.end, step.wins.to_string(), win, loss])
    }
}

fn strides(range: &Range) -> Value {
    range.strides(0..range.len()).map(|stride| json!([stride.first, stride.step, stride.count])).collect()
}

fn bosses(Contents { solver, survey, roster, .. }: &Contents) -> Value {
    let mut loadouts = Loadouts {
        solver,
        catalog: Catalog::new(&solver.game),
        numbers: HashMap::new(),
        listed: Vec::new(),
        part_numbers: HashMap::new(),
    };
    let lines: Value = survey
        .lines
        .iter()
        .map(|steps| steps.iter().map(|step| loadouts.step(step)).collect::<Value>())
        .collect();
    let roster = roster.iter().flat_map(|roster| &roster.rows).map(|(row, player, step)| {
        json!({ "name": row.name, "stats": [row.boss.hp, row.boss.damage, row.boss.armor], "player": player.listed(), "step": loadouts.step(step) })
    });
    json!({
        "axes": [strides(&survey.grid.hp), strides(&survey.grid.damage), strides(&survey.grid.armor)],
        "player": solver.game.player.listed(),
        "unit": solver.game.cost_unit,
        "total": solver.loadouts.to_string(),
        "lines": lines,
        "roster": roster.collect::<Value>(),
        "loadouts": loadouts.listed,
        "parts": loadouts.part_numbers.iter().sorted_by_key(|(_, number)| **number).map(|(part, _)| part).collect_vec(),
    })
}

fn potions(Contents { solver, plans, .. }: &Contents) -> Value {
    let potions = &solver.game.potions;
    let in_order = (0..potions.colors.len()).collect_vec();
    let by_shape = plans.embedded.iter().map(|(solved, attacks)| {
        let attack = |&(times, places): &(u32, u64)| {
            [times as usize].into_iter().chain(attack_colors(places, &in_order)).collect_vec()
        };
        let plan = json!([
            solved.total.to_string(),
            solved.greedy.to_string(),
            solved.gap().to_string(),
            attacks.iter().map(attack).collect_vec()
        ]);
        (solved.shape.iter().join(" "), plan)
    });
    json!({
        "colors": potions.colors,
        "table": potions.table.iter().map(ToString::to_string).collect_vec(),
        "minimize": potions.minimize,
        "max": plans.embedded_max,
        "plans": by_shape.collect::<serde_json::Map<_, _>>(),
    })
}

/// Safe inside a `script` element, since it holds no `<`.
pub fn json(contents: &Contents) -> String {
    json!({ "bosses": bosses(contents), "potions": potions(contents) }).to_string().replace('<', "\\u003c")
}
