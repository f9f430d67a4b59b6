//! How often the plan makes each move in the fights that it wins, and what mostly sets each one off.
//!
//! The odds of being at each state are pushed forward from the start. Times the chance from there, they
//! are how often a won fight passes through it.

use super::policy::Policy;
use crate::combat::battle::cast::{Cast, Who};
use crate::combat::battle::chart::{BOSS, PASS, PLAYER, To};
use crate::error::Result;
use crate::game::{SIDES, Side};
use crate::run::{Progress, go_on};
use itertools::Itertools;
use std::collections::BTreeMap;

/// Odds below this share of the chance are not followed. The figures are told to two digits.
const NEGLIGIBLE: f64 = 1e-11;
/// States that may be passed through, as a multiple of all that there are and at the least.
const MOST_PASSES: u64 = 20;
const LEAST_VISITS: u64 = 20_000_000;
/// A cue covers at least this share of a move's uses, and lets in at most this share of the other moves'.
const COVERS: f64 = 0.9;
const LETS_IN: f64 = 0.6;

/// A bound that one number is mostly within when a move is made.
#[derive(Debug, Clone)]
pub struct Cue {
    pub side: Side,
    /// `hp`, or a counter.
    pub name: String,
    pub is_at_most: bool,
    pub bound: i64,
    /// Of the move's uses.
    pub share: f64,
}

#[derive(Debug, Clone)]
pub struct Habit {
    /// By its place in the game.
    pub action: usize,
    pub uses_per_win: f64,
    /// The most used move has none.
    pub cue: Option<Cue>,
}

/// For each number of the player and then of the front foe, a move's uses by its value.
type Tally = Vec<BTreeMap<i64, f64>>;

struct Flow<'a> {
    policy: &'a Policy<'a>,
    cast: &'a Cast,
    least: f64,
    /// By node and cell. A node that nothing has come to has none.
    odds: Vec<Vec<f64>>,
    tallies: BTreeMap<u8, Tally>,
    visits_left: u64,
}

/// The most used first. `None` if the fight goes round in circles for too long to follow.
pub fn habits(
    policy: &Policy,
    cast: &Cast,
    chance: f64,
    progress: &dyn Progress,
) -> Result<Option<Vec<Habit>>> {
    let nodes = policy.chart.graph.nodes.len();
    let visits_left = LEAST_VISITS.max(MOST_PASSES * (nodes * policy.cells()) as u64);
    let mut flow = Flow {
        policy,
        cast,
        least: NEGLIGIBLE * chance,
        odds: vec![Vec::new(); nodes],
        tallies: BTreeMap::new(),
        visits_left,
    };
    flow.add(policy.start.0, policy.start.1, 1.0);
    for circle in circles_from_start(policy) {
        if !flow.drain(circle) {
            return Ok(None);
        }
        go_on(progress)?;
    }
    let uses = |tally: &Tally| tally[0].values().sum::<f64>();
    let by_use = flow
        .tallies
        .iter()
        .filter(|(_, tally)| uses(tally) > 0.0)
        .sorted_by(|a, b| uses(b.1).total_cmp(&uses(a.1)));
    let habit = |(rank, (&action, tally))| Habit {
        action: usize::from(action),
        uses_per_win: uses(tally) / chance,
        cue: (rank > 0).then(|| flow.cue(action)).flatten(),
    };
    Ok(Some(by_use.enumerate().map(habit).collect()))
}

/// Each after all that lead to it, and the nearest to the start first, so that few hold odds at once.
fn circles_from_start<'a>(policy: &Policy<'a>) -> impl Iterator<Item = &'a [u32]> + use<'a> {
    let (chart, numbers) = (policy.chart, policy.chart.circles.numbers());
    let circles = chart.circles.iter().collect_vec();
    let mut depths = vec![0; circles.len()];
    for (number, members) in circles.iter().enumerate().rev() {
        let choices = members.iter().flat_map(|&node| &chart.graph.nodes[node as usize].choices);
        for &next in
            choices.flat_map(|choice| &choice.targets).filter_map(|&target| numbers.get(target as usize))
        {
            if next as usize != number {
                depths[next as usize] = depths[next as usize].max(depths[number] + 1);
            }
        }
    }
    circles.into_iter().zip(depths).sorted_by_key(|(_, depth)| *depth).map(|(members, _)| members)
}

impl Flow<'_> {
    #[inline]
    fn add(&mut self, node: u32, hp: [i64; 2], odds: f64) {
        let cells = &mut self.odds[node as usize];
        if cells.is_empty() {
            *cells = vec![0.0; self.policy.cells()];
        }
        cells[self.policy.cell(hp)] += odds;
    }

    /// Pushes a circle's odds on until none are left in it. Returns whether that ended in time.
    fn drain(&mut self, circle: &[u32]) -> bool {
        // By node and move: the uses by the player's hp, and by the boss's.
        let mut uses = BTreeMap::<(u32, u8), [Vec<f64>; 2]>::new();
        let mut is_live = circle.iter().any(|&node| !self.odds[node as usize].is_empty());
        while is_live {
            is_live = false;
            for cell in (0..self.policy.cells()).rev() {
                while let Some(&node) = circle
                    .iter()
                    .find(|&&node| self.odds[node as usize].get(cell).is_some_and(|&odds| odds > self.least))
                {
                    let Some(left) = self.visits_left.checked_sub(1) else { return false };
                    (self.visits_left, is_live) = (left, true);
                    self.visit(node, cell, &mut uses);
                }
            }
        }
        circle.iter().for_each(|&node| self.odds[node as usize] = Vec::new());
        uses.into_iter().for_each(|((node, action), by_hp)| self.tally(node, action, &by_hp));
        true
    }

    fn visit(&mut self, node: u32, cell: usize, uses: &mut BTreeMap<(u32, u8), [Vec<f64>; 2]>) {
        let (policy, odds) = (self.policy, std::mem::take(&mut self.odds[node as usize][cell]));
        let hp = policy.hp(cell);
        let step = policy.step(node, hp);
        if step.word.is_some_and(|word| !word.has_hope()) {
            return;
        }
        if let Some(word) = step.word.filter(|_| step.choice.label != PASS) {
            let by_hp = uses
                .entry((node, step.choice.label))
                .or_insert_with(|| policy.chart.size.map(|hp| vec![0.0; hp as usize + 1]));
            [PLAYER, BOSS]
                .into_iter()
                .for_each(|axis| by_hp[axis][hp[axis] as usize] += odds * word.chance().to_f64());
        }
        for term in policy.terms(step.choice, hp) {
            if let To::Exit(exit) = term.to {
                self.add(step.choice.targets[exit as usize], term.target(hp), odds * term.odds);
            }
        }
    }

    fn tally(&mut self, node: u32, action: u8, by_hp: &[Vec<f64>; 2]) {
        let (cast, fields) = (self.cast, &self.policy.chart.graph.nodes[node as usize].state.fields);
        let numbers = cast.names.iter().map(Vec::len).sum();
        let mut tally =
            self.tallies.entry(action).or_insert_with(|| vec![BTreeMap::new(); numbers]).iter_mut();
        for (who, by_hp) in [Who::Player, Who::Foe(cast.front(fields))].into_iter().zip(by_hp) {
            let of_hp = tally.next().expect("each side has hp");
            (0..)
                .zip(by_hp)
                .filter(|(_, uses)| **uses > 0.0)
                .for_each(|(hp, uses)| *of_hp.entry(hp).or_default() += uses);
            let all: f64 = by_hp.iter().sum();
            cast.fields_of(who)
                .skip(1)
                .zip(&mut tally)
                .for_each(|(field, own)| *own.entry(fields[field]).or_default() += all);
        }
    }

    /// The bound that covers most of a move's uses, and lets in the fewest of the others'.
    fn cue(&self, action: u8) -> Option<Cue> {
        let names = SIDES
            .into_iter()
            .flat_map(|side| self.cast.names[side as usize].iter().map(move |name| (side, name)));
        let cues = names.enumerate().cartesian_product([true, false]).filter_map(
            |((number, (side, name)), is_at_most)| {
                let own = &self.tallies[&action][number];
                let (all, mut values) = (own.values().sum::<f64>(), own.iter().collect_vec());
                if !is_at_most {
                    values.reverse();
                }
                let covered = values.into_iter().scan(0.0, |sum, (&value, uses)| {
                    *sum += uses;
                    Some((value, *sum / all))
                });
                let (bound, share) = covered.into_iter().find(|(_, share)| *share >= COVERS)?;
                let others = self
                    .tallies
                    .iter()
                    .filter(|(other, _)| **other != action)
                    .flat_map(|(_, tally)| &tally[number]);
                let within = others
                    .clone()
                    .filter(|&(&value, _)| if is_at_most { value <= bound } else { value >= bound });
                let let_in =
                    within.map(|(_, uses)| uses).sum::<f64>() / others.map(|(_, uses)| uses).sum::<f64>();
                (let_in <= LETS_IN)
                    .then(|| (let_in, Cue { side, name: name.clone(), is_at_most, bound, share }))
            },
        );
        cues.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, cue)| cue)
    }
}
