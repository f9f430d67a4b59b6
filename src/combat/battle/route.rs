//! Looking for a win among the states that a battle without chance can reach.
//!
//! States are taken in order of what has been spent of one stock, and otherwise in the order found. So
//! one search gives the least of that stock that wins; and with no stock, the first win found takes the
//! fewest turns, by the earliest moves.

use super::cast::{Field, Fields, State};
use super::excess::refusal;
use super::script::Action;
use super::sure::{Halt, Referee};
use crate::error::Result;
use crate::limits;
use crate::run::{Progress, go_on};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const STATES_PER_LOOK: usize = 4_096;

/// How a state was come to.
#[derive(Clone, Copy)]
struct Reached<'a> {
    spent: i64,
    from: usize,
    by: Option<&'a Action>,
}

/// A way to win.
pub struct Route<'a> {
    pub spent: i64,
    /// What the player does in each turn.
    pub actions: Vec<Option<&'a Action>>,
}

pub struct Search<'r, 'a> {
    pub referee: &'r mut Referee<'a>,
    /// Nothing but the player's `uses` may read or change it.
    pub stock: Option<Field>,
    pub progress: &'r dyn Progress,
    /// The states gone through, added up over all runs.
    pub work: &'r mut u64,
}

impl<'a> Search<'_, 'a> {
    pub fn run(&mut self, start: Fields) -> Result<Option<Route<'a>>> {
        let (mut first, halt) = self.referee.begin(start.clone())?;
        if halt != Halt::PlayersTurn {
            return Ok((halt == Halt::Won).then_some(Route { spent: 0, actions: Vec::new() }));
        }
        // A state is kept with none of the stock, so that ways to it which spend more are dropped.
        let held = self.take_stock(&mut first);
        let most = limits::BATTLE_SURE_STATES * 16 / start.len().max(16);
        let mut ways = IndexMap::<State, Reached, FxBuildHasher>::default();
        ways.insert(first, Reached { spent: 0, from: 0, by: None });
        let (mut waiting, mut win) = (BinaryHeap::from([Reverse((0, 0))]), None::<Reached>);
        while let Some(Reverse((spent, from))) = waiting.pop() {
            if win.is_some_and(|win| win.spent <= spent) {
                break;
            }
            let (state, way) = ways.get_index(from).expect("what waits is known");
            if way.spent < spent {
                continue;
            }
            let mut state = state.clone();
            self.stock.iter().for_each(|&field| state.fields[field] = held - spent);
            for by in self.referee.options(&state)? {
                let mut next = state.clone();
                let halt = self.referee.take_turn(&mut next, by)?;
                let way = Reached { spent: held - self.take_stock(&mut next), from, by };
                let is_better = |known: Option<&Reached>| known.is_none_or(|known| way.spent < known.spent);
                match halt {
                    Halt::Won if is_better(win.as_ref()) => win = Some(way),
                    Halt::PlayersTurn if is_better(ways.get(&next)) => {
                        waiting.push(Reverse((way.spent, ways.insert_full(next, way).0)));
                    }
                    _ => {}
                }
            }
            *self.work += 1;
            if from.is_multiple_of(STATES_PER_LOOK) {
                go_on(self.progress)?;
            }
            if ways.len() > most {
                return Err(refusal(self.referee.cast, self.referee.script, self.referee.full, ways.keys()));
            }
        }
        Ok(win.map(|win| {
            let back = std::iter::successors(Some(win), |way| (way.from > 0).then(|| ways[way.from]));
            let mut actions: Vec<_> = back.map(|way| way.by).collect();
            actions.reverse();
            Route { spent: win.spent, actions }
        }))
    }

    fn take_stock(&self, state: &mut State) -> i64 {
        self.stock.map_or(0, |field| std::mem::take(&mut state.fields[field]))
    }
}
