//! The planner's fast path: a depth-first search that [`Bound`] keeps narrow.
//!
//! It aims at the bound itself, and lowers its aim until some plan meets it. Sizes are tried from the
//! largest, with the most attacks first, so the first plan found with a total also wins the tie.

use super::{bound::Bound, planner::Problem};
use rustc_hash::FxHashMap;

/// States between new sets of prices. A set costs about as much as this many states, and slows each later one.
const STATES_PER_CUT: usize = if cfg!(test) { 50 } else { 1_000 };

/// `None` if the search would visit more than `budget` states.
pub fn solve(problem: &Problem, budget: usize) -> Option<Vec<u32>> {
    let bound = Bound::new(problem);
    let ceiling = bound.rest(problem.largest(), 0, 0, 0);
    let sizes = vec![0; problem.largest()];
    let mut search = Search {
        problem,
        bound,
        budget,
        aim: ceiling,
        nearest_miss: 0,
        seen: FxHashMap::default(),
        sizes,
        best: None,
    };
    loop {
        search.seen.clear();
        search.nearest_miss = i128::MIN;
        search.visit(problem.largest(), State { attacks: 0, spent: 0, gain: 0 })?;
        if search.best.is_some() {
            return search.best;
        }
        search.aim = search.nearest_miss.min(ceiling - 2 * (ceiling - search.aim));
    }
}

/// The attacks chosen so far.
#[derive(Clone, Copy)]
struct State {
    attacks: i64,
    spent: i64,
    gain: i64,
}

struct Search<'a> {
    problem: &'a Problem,
    bound: Bound<'a>,
    budget: usize,
    /// The least total worth finding.
    aim: i128,
    /// The highest bound that fell short of the aim.
    nearest_miss: i128,
    /// The best gain with which each (size, attacks, spent) was reached.
    seen: FxHashMap<(u8, u16, u16), i64>,
    sizes: Vec<u32>,
    best: Option<Vec<u32>>,
}

impl Search<'_> {
    /// Tries each number of attacks of `size` after `start`. `None` when the budget runs out.
    fn visit(&mut self, size: usize, start: State) -> Option<()> {
        let problem = self.problem;
        let after = |times: i64| State {
            attacks: start.attacks + times,
            spent: start.spent + times * size as i64,
            gain: start.gain + times * problem.gains[size],
        };
        if size == 1 {
            let singles = problem.potions() - start.spent;
            if self.meets_aim(after(singles).gain.into()) {
                self.sizes[0] = singles as u32;
                self.best = Some(self.sizes.clone());
                self.aim = i128::from(after(singles).gain) + 1;
            }
            return Some(());
        }
        let room = |j: usize| problem.room(j, start.attacks, start.spent) / (size - j) as i64;
        let most = (0..size).map(room).min().unwrap_or(0);
        // Once a state is hopeless or already done, so is every state with more attacks of this size.
        let mut open = 0;
        while open <= most && self.is_promising(size, after(open)) && self.is_new(size, after(open)) {
            self.budget = self.budget.checked_sub(1)?;
            if self.budget.is_multiple_of(STATES_PER_CUT) {
                self.bound.cut(size, after(open).attacks, after(open).spent);
            }
            open += 1;
        }
        for times in (0..open).rev() {
            if self.is_promising(size - 1, after(times)) {
                self.sizes[size - 1] = times as u32;
                self.visit(size - 1, after(times))?;
            }
        }
        Some(())
    }

    fn is_promising(&mut self, size: usize, state: State) -> bool {
        self.meets_aim(
            i128::from(state.gain)
                + self.bound.rest(size, state.attacks, state.spent, self.aim - i128::from(state.gain)),
        )
    }

    fn meets_aim(&mut self, total: i128) -> bool {
        if total < self.aim {
            self.nearest_miss = self.nearest_miss.max(total);
        }
        total >= self.aim
    }

    fn is_new(&mut self, size: usize, state: State) -> bool {
        let best =
            self.seen.entry((size as u8, state.attacks as u16, state.spent as u16)).or_insert(i64::MIN);
        let is_better = state.gain > *best;
        *best = state.gain.max(*best);
        is_better
    }
}
