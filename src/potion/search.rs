//! The best numbers of attacks for one inventory, by branch and bound.
//!
//! The number of the largest attacks is tried outwards from where the linear relaxation puts it, and for
//! each number the smaller sizes are solved in the same way. Going outwards stops for one of two reasons.
//!
//! - **The relaxation falls short.** Its gain is concave in that number, so it falls short further out too.
//! - **The answers repeat.** Every bound comes as a [`Proof`], which lists the variables that it needs to
//!   be zero or more. Suppose that `p` of the largest attacks can be traded for smaller ones without
//!   changing a variable that the last `p` proofs list, or one that the relaxation puts a price on. A plan
//!   further out can then be traded back among those `p` numbers, where their proofs cover it, and it loses
//!   no gain on the way. So it is no better than what is known.
//!
//! The second rule is what ends a run of a billion equal plans. Neither depends on the size of the counts,
//! and no float takes part.
//!
//! A state is also dropped if the relaxation falls short once it pays for the potions that its own sizes
//! cannot divide, or if the same state has been solved before.
//!
//! Ties go to the most attacks of the largest size. The relaxation breaks its own ties that way, so its gain
//! strictly falls on the way up, and a plan that is skipped there is strictly worse. One that is skipped on
//! the way down would lose the tie.

use super::corner::{Corner, Proof};
use super::period::period;
use super::problem::Problem;
use rustc_hash::FxHashMap;

/// The number of attacks of each size from 1, or `None` if that takes more than `steps` steps.
pub fn solve(problem: &Problem, steps: usize) -> Option<Vec<u64>> {
    let mut search = Search { problem, steps, known: FxHashMap::default() };
    let (mut corner, mut state) =
        (Corner::new(problem), State { size: problem.largest(), attacks: 0, spent: 0 });
    let anything = i128::from(i64::MIN);
    corner.settle(anything).ok()?;
    search.visit(state, &corner, anything)?;

    let mut sizes = vec![0; problem.largest()];
    while state.size > 1 {
        let times = search.known[&state].best_times?;
        sizes[state.size - 1] = times as u64;
        state = state.after(times);
    }
    sizes[0] = (problem.potions() - state.spent) as u64;
    Some(sizes)
}

/// All that the attacks up to `size` need to know of the larger ones.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    size: usize,
    attacks: i64,
    spent: i64,
}

impl State {
    fn after(self, times: i64) -> Self {
        Self {
            size: self.size - 1,
            attacks: self.attacks + times,
            spent: self.spent + times * self.size as i64,
        }
    }
}

struct Known {
    proof: Proof,
    /// The number of the largest attacks in the best plan, if one was found. It gains all that the proof allows.
    best_times: Option<i64>,
}

/// The numbers of the largest attacks on one side of the relaxation's.
struct Side<'a> {
    corner: Corner<'a>,
    /// The next to try.
    times: i64,
    direction: i64,
    tried: Vec<Proof>,
}

impl<'a> Side<'a> {
    fn new(mut corner: Corner<'a>, times: i64, direction: i64) -> Self {
        corner.set_held(times);
        Self { corner, times, direction, tried: Vec::new() }
    }

    /// The proof of the last numbers tried, if it covers all further ones.
    fn repeating(&self) -> Option<Proof> {
        let (priced, mut length) = (self.corner.priced(), 1);
        loop {
            let last = &self.tried[self.tried.len().checked_sub(length)?..];
            let proof = last.iter().copied().reduce(Proof::and)?;
            let period = period(self.corner.size(), proof.relies_on | priced)?;
            if period <= length {
                return Some(proof);
            }
            length = period;
        }
    }
}

struct Search<'a> {
    problem: &'a Problem,
    steps: usize,
    known: FxHashMap<State, Known>,
}

impl Search<'_> {
    /// What the attacks still open can gain: exactly, if that is `needed` or more. `corner` must be settled.
    fn visit(&mut self, state: State, corner: &Corner, needed: i128) -> Option<Proof> {
        if state.size == 1 {
            return Some(Proof { most: corner.most(), relies_on: 0 });
        }
        if let Some(known) = self.known.get(&state)
            && (known.best_times.is_some() || known.proof.most < needed)
        {
            return Some(known.proof);
        }
        let most = corner.most_with_remainder(self.problem.potions() - state.spent);
        if most < needed {
            return Some(Proof { most, relies_on: corner.priced() });
        }
        let known = self.branch(state, corner, needed)?;
        let proof = known.proof;
        self.known.insert(state, known);
        Some(proof)
    }

    fn branch(&mut self, state: State, corner: &Corner, needed: i128) -> Option<Known> {
        let (mut sides, mut proof) = sides_of(corner);
        let mut whole_line = None;
        let mut best: Option<(i128, i64)> = None;
        while let Some(index) = (0..sides.len()).max_by_key(|&index| sides[index].corner.most()) {
            self.steps = self.steps.checked_sub(1)?;
            let side = &mut sides[index];
            let needed = best.map_or(needed, |(gain, times)| gain + i128::from(side.times < times));
            if let Err(further_out) = side.corner.settle(needed) {
                proof = proof.and(further_out);
                sides.remove(index);
                continue;
            }
            let gain = i128::from(side.times) * i128::from(self.problem.gains[state.size]);
            let mut tried = self.visit(state.after(side.times), &side.corner.smaller(), needed - gain)?;
            if tried.most > i128::MIN {
                tried.most += gain;
            }
            if tried.most >= needed {
                best = Some((tried.most, side.times));
            }
            proof = proof.and(tried);
            side.tried.push(tried);

            if let Some(repeating) = side.repeating() {
                // A trade that loses nothing works both ways, so this proof alone covers every number.
                if side.corner.is_level() {
                    whole_line = Some(repeating);
                    if best.is_none() {
                        break;
                    }
                }
                sides.remove(index);
            } else {
                side.times += side.direction;
                side.corner.set_held(side.times);
            }
        }
        Some(Known { proof: whole_line.unwrap_or(proof), best_times: best.map(|(_, times)| times) })
    }
}

/// The ways to go from the relaxation's number of the largest attacks, and the proof for those that are shut.
fn sides_of<'a>(corner: &Corner<'a>) -> (Vec<Side<'a>>, Proof) {
    let (below, mut above) = corner.largest_attacks();
    let (mut sides, mut shut_by) = (Vec::new(), 0);
    match corner.holding(-1) {
        Ok(down) => {
            sides.push(Side::new(down, below, -1));
            above = below + 1;
        }
        Err(variables) => shut_by |= variables,
    }
    match corner.holding(1) {
        Ok(up) => sides.push(Side::new(up, above, 1)),
        Err(variables) => shut_by |= variables,
    }
    (sides, Proof::impossible(shut_by))
}
