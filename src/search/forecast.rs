//! Telling, before the work is spent, whether the exact search of a battle's shop will fit.
//!
//! A solution's work is known before it is run, and the number of solutions grows with the logarithm of the families that
//! are cheaper than the cheapest win. A search starts as if that were all of them. If it is refused at a heavy
//! solution, a brief simulation gives it a first answer, with which it may fit after all.

use super::Wish;

/// The most families in one bound. Each attack or defence that no other is plainly better than adds about half a solution to its cost.
pub const LARGEST_WINDOW: usize = 500;
/// That there is a win within a budget is worth a simulation, where the first bound takes more than one part in this many.
const SOLUTIONS_FOR_ANY_WIN: u64 = 16;

#[derive(Debug, Clone, Copy)]
pub struct FirstAnswer {
    /// In millionths; `None` if simulation found no win.
    pub cost: Option<i64>,
    /// How many solutions fit the work.
    pub solutions: u64,
}

/// About the solutions that it takes to rule out so many families, of which some nearly win.
pub fn solutions_among(families: usize) -> u64 {
    (families.clamp(1, LARGEST_WINDOW) as u64 + 1).pow(4).ilog2().into()
}

/// Of a search with no first answer.
pub fn expected_solutions(wish: Option<(i64, Wish)>, families: impl FnOnce() -> usize) -> u64 {
    match wish {
        Some((_, Wish::CheapestWin | Wish::Frontier)) => solutions_among(families()),
        Some((_, Wish::AnyWin(_))) => SOLUTIONS_FOR_ANY_WIN,
        _ => 1,
    }
}
