//! The least cost of a win along a line of bosses, for one branch of a choice.
//!
//! Going through candidates from the cheapest, each one that reaches further than all before it is
//! the next step. The walk starts at the cost of the line's cheapest win, since nothing cheaper wins
//! anywhere, and stops at the last boss that can be beaten.

use super::choices::Branch;
use crate::analysis::Line;
use crate::duel::{Solver, Staircase, Strikes};
use crate::loadout::Opening;
use itertools::Itertools;

pub const NO_WIN: i64 = i64::MAX;
/// The widest spread of totals that gets a lookup table.
const WIDEST_TABLE: i64 = 1 << 22;

/// Steps of (the hp index where it ends, value). The last ends with the winnable bosses.
pub type Curve<T> = Vec<(u64, T)>;

/// The runs over which neither curve changes: where each ends, and both values.
pub fn together<A: Copy, B: Copy>(
    mut a: &[(u64, A)],
    mut b: &[(u64, B)],
) -> impl Iterator<Item = (u64, A, B)> {
    std::iter::from_fn(move || {
        let (&(a_end, a_value), &(b_end, b_value)) = a.first().zip(b.first())?;
        (a, b) = (&a[usize::from(a_end <= b_end)..], &b[usize::from(b_end <= a_end)..]);
        Some((a_end.min(b_end), a_value, b_value))
    })
}

/// Finds a total among a shop's distinct ones.
struct Index<'a> {
    totals: &'a [i32],
    /// By distance from the lowest; empty if they spread too far.
    table: Vec<u32>,
}

impl<'a> Index<'a> {
    fn new(totals: &'a [i32]) -> Self {
        let (lowest, highest) = (totals[0], totals[totals.len() - 1]);
        let near = (lowest..=highest).take(if i64::from(highest) - i64::from(lowest) < WIDEST_TABLE {
            usize::MAX
        } else {
            0
        });
        Self {
            totals,
            table: near.map(|total| totals.partition_point(|&other| other < total) as u32).collect(),
        }
    }

    #[inline]
    fn of(&self, total: i64) -> usize {
        match self.table.get((total - i64::from(self.totals[0])) as usize) {
            Some(&index) => index as usize,
            None => self.totals.partition_point(|&other| i64::from(other) < total),
        }
    }
}

pub struct Tracer<'a> {
    solver: &'a Solver,
    damages: Index<'a>,
    armors: Index<'a>,
    /// The inventories that no stronger one undercuts, with their costs, from the dearest.
    potions: Vec<(Opening, i64)>,
}

impl<'a> Tracer<'a> {
    pub fn new(solver: &'a Solver) -> Self {
        let mut potions = solver
            .stock
            .classes
            .iter()
            .rev()
            .map(|(opening, tally)| (*opening, tally.cheapest.cost().micros()))
            .collect_vec();
        potions.dedup_by(|weaker, stronger| weaker.1 >= stronger.1);
        Self {
            solver,
            damages: Index::new(&solver.gear.damages),
            armors: Index::new(&solver.gear.armors),
            potions,
        }
    }

    /// Fills `curve` for the first `winnable` bosses of the line. `staircase` must be the line's, with both sides' hits.
    pub fn trace(
        &self,
        branch: &Branch,
        line: &Line,
        staircase: &Staircase,
        winnable: u64,
        curve: &mut Curve<i64>,
    ) {
        let least_cost =
            staircase.steps[0].win.map_or(0, |win| win.cost().micros()) - self.potions[0].1 - branch.cost;
        let (hits, first, last_hp) =
            (&staircase.hits, self.solver.game.rules.first, line.hp.value(winnable - 1));
        let player_hp = line.matchup.player.hp + branch.bonus.hp;
        let mut furthest = self.solver.stock.strongest().hp_left(line.hp.first()) - 1;
        curve.clear();
        for rest in &branch.rest[branch.rest.partition_point(|rest| rest.cost < least_cost)..] {
            let boss_hit = hits.taken[self.armors.of(branch.bonus.armor + i64::from(rest.armor))];
            let hit = hits.dealt[self.damages.of(branch.bonus.damage + i64::from(rest.damage))];
            let reach = Strikes::new(player_hp + i64::from(rest.hp), boss_hit, first).reach(hit);
            if reach > furthest {
                furthest = reach;
                let beaten =
                    |opening: Opening| line.hp.count_up_to(opening.stretch_capped(reach).min(last_hp));
                curve.extend(
                    self.potions
                        .iter()
                        .map(|&(opening, cost)| (beaten(opening), branch.cost + rest.cost + cost)),
                );
                if reach >= last_hp {
                    break;
                }
            }
        }
        curve.sort_unstable_by_key(|&(_, cost)| cost);
        curve.push((winnable, NO_WIN));
        curve.retain(|&(end, _)| end > 0);
        curve.dedup_by(|dearer, cheaper| dearer.0 <= cheaper.0);
    }
}
