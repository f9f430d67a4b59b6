//! Where a battle cannot be lost, which is what a confidence of 1 asks. A chance can round to 1, so this uses none.
//!
//! A state is certain if some move there leads only to certain states, and can also bring a win nearer.

use super::group::Group;
use crate::combat::battle::chart::{BOSS, Chart, Choice, NOWHERE, PLAYER, Span, Term, To};
use crate::error::Result;
use crate::limits;
use crate::run::{Progress, go_on};
use itertools::iproduct;

struct Marks {
    columns: usize,
    /// By plane and cell.
    cells: Vec<Vec<bool>>,
}

impl Marks {
    fn cell(&self, hp: [i64; 2]) -> usize {
        (hp[PLAYER] - 1) as usize * self.columns + (hp[BOSS] - 1) as usize
    }

    fn has_target(&self, choice: &Choice, term: &Term, hp: [i64; 2]) -> bool {
        match term.to {
            To::Exit(exit) => {
                let plane = choice.targets[exit as usize];
                plane != NOWHERE && self.cells[plane as usize][self.cell(term.target(hp))]
            }
            end => end == To::Won,
        }
    }

    /// Marks a group's states by a rule, until no mark changes.
    fn settle(&mut self, group: &Group, rule: impl Fn(&Self, u32, [i64; 2]) -> bool) {
        let mut has_changed = true;
        while has_changed {
            has_changed = false;
            for hp in
                iproduct!(1..=group.chart.size[PLAYER], 1..=group.chart.size[BOSS]).map(<[i64; 2]>::from)
            {
                let cell = self.cell(hp);
                while let Some(plane) = group
                    .planes
                    .clone()
                    .find(|&plane| rule(self, plane, hp) != self.cells[plane as usize][cell])
                {
                    self.cells[plane as usize][cell] ^= true;
                    has_changed = true;
                }
            }
        }
    }
}

/// Whether the marks, two for each state, fit in memory.
pub fn can_mark(chart: &Chart) -> bool {
    2 * (chart.size[PLAYER] * chart.size[BOSS]) as u64 * chart.planes.len() as u64 <= limits::BATTLE_BYTES
}

/// By root, and then by the boss's hp.
pub fn certain_wins(chart: &Chart, boss_hp: Span, progress: &dyn Progress) -> Result<Vec<Vec<bool>>> {
    let size = (chart.size[PLAYER] * chart.size[BOSS]) as usize;
    let marks =
        || Marks { columns: chart.size[BOSS] as usize, cells: vec![vec![true; size]; chart.planes.len()] };
    let (mut safe, mut winning) = (marks(), marks());
    let terms = |choice, hp| chart.shape(choice).terms.iter().filter(move |term| term.area.contains(hp));
    let is_safe = |safe: &Marks, choice, hp| {
        chart.shape(choice).is_open(hp) && terms(choice, hp).all(|term| safe.has_target(choice, term, hp))
    };
    for planes in &chart.groups {
        let (group, own) =
            (Group { chart, planes: planes.clone() }, planes.start as usize..planes.end as usize);
        loop {
            go_on(progress)?;
            safe.settle(&group, |safe, plane, hp| {
                safe.cells[plane as usize][safe.cell(hp)]
                    && chart.planes[plane as usize].choices.iter().any(|choice| is_safe(safe, choice, hp))
            });
            winning.cells[own.clone()].iter_mut().for_each(|cells| cells.fill(false));
            winning.settle(&group, |winning, plane, hp| {
                let gains = |choice| {
                    is_safe(&safe, choice, hp)
                        && terms(choice, hp).any(|term| winning.has_target(choice, term, hp))
                };
                safe.cells[plane as usize][safe.cell(hp)]
                    && chart.planes[plane as usize].choices.iter().any(gains)
            });
            if safe.cells[own.clone()] == winning.cells[own.clone()] {
                break;
            }
            safe.cells[own.clone()].clone_from_slice(&winning.cells[own.clone()]);
        }
    }
    let at = |node: u32, hp| safe.cells[chart.plane_of[node as usize] as usize][safe.cell(hp)];
    Ok(chart
        .graph
        .roots
        .iter()
        .map(|root| boss_hp.values().map(|hp| at(root.node, [root.player_hp, hp])).collect())
        .collect())
}
