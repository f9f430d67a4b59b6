//! A lone player's battle without chance, as a search for a shortest path.
//!
//! States are taken in order of what has been spent of one stock, and otherwise in the order found. So
//! one search gives the least of that stock that wins; and with no stock, the first win found takes the
//! fewest turns, by the earliest moves.

use super::interner::Interner;
use crate::combat::model::{Draws, Field, Halt, Log, Model, Pick, Play, State, Watcher};
use crate::combat::too_large;
use crate::error::Result;
use crate::limits;
use crate::run::{Progress, go_on};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const STATES_PER_LOOK: u64 = 4_096;

/// How a state was come to.
#[derive(Clone, Copy)]
struct Reached {
    spent: i64,
    from: usize,
    by: Pick,
}

/// The one way that the battle goes under the best play.
pub struct Playout {
    /// Each of the player's turns, and the move made in it, by its place in the game.
    pub turns: Vec<(State, Option<usize>)>,
    /// [`Halt::Decision`] if it never ends.
    pub halt: Halt,
    pub last: State,
    pub log: Vec<String>,
}

pub struct ShortestWin<'a> {
    pub model: &'a Model,
    /// Whether the player always takes the first open move, and whether only of those that use nothing.
    pub is_listed: bool,
    pub is_plain: bool,
    /// Counters that nothing reads, which would only tell equal states apart.
    pub unread: Vec<Field>,
    pub most_states: u64,
    pub progress: &'a dyn Progress,
    /// The states gone through, added up over all runs.
    pub states: u64,
}

impl<'a> ShortestWin<'a> {
    fn play<W: Watcher>(&self, watcher: W) -> Play<'a, Draws, W> {
        Play::new(self.model, None, Draws::of_fight(0, 0), watcher)
    }

    fn options<W: Watcher>(
        &self,
        play: &mut Play<Draws, W>,
        state: &State,
        picks: &mut Vec<Pick>,
    ) -> Result<()> {
        play.options(state, picks)?;
        let moves = &self.model.layout.fighters[0].moves;
        picks.retain(|pick| {
            !self.is_plain || moves.get(usize::from(pick.slot)).is_none_or(|own| own.uses.is_empty())
        });
        picks.extend(picks.is_empty().then_some(Pick::PASS));
        picks.truncate(if self.is_listed { 1 } else { usize::MAX });
        Ok(())
    }

    fn number(&self, state: &mut State, states: &mut Interner) -> (usize, bool) {
        self.unread.iter().for_each(|&field| state.fields[field] = 0);
        state.forget_fallen(&self.model.layout);
        states.insert(state)
    }

    /// The least of `stock` that a win spends, and the player's picks. Nothing but the player's `uses` may read or change it.
    pub fn search(&mut self, stock: Option<Field>) -> Result<Option<(i64, Vec<Pick>)>> {
        let (mut play, mut state, mut picks) = (self.play(()), self.model.start.clone(), Vec::new());
        match play.advance(&mut state)? {
            Halt::Decision => {}
            halt => return Ok((halt == Halt::Won).then(|| (0, Vec::new()))),
        }
        // A state is kept with none of the stock, so that ways to it which spend more are dropped.
        let take_stock =
            |state: &mut State| stock.map_or(0, |field| std::mem::take(&mut state.fields[field]));
        let (held, mut next, mut states) = (take_stock(&mut state), state.clone(), Interner::default());
        self.number(&mut state, &mut states);
        let mut ways = vec![Reached { spent: 0, from: 0, by: Pick::PASS }];
        let (mut waiting, mut win) = (BinaryHeap::from([Reverse((0, 0))]), None::<Reached>);
        while let Some(Reverse((spent, from))) =
            waiting.pop().filter(|Reverse((spent, _))| win.is_none_or(|win| *spent < win.spent))
        {
            if ways[from].spent < spent {
                continue;
            }
            states.restore(from, &mut state);
            stock.into_iter().for_each(|field| state.fields[field] = held - spent);
            self.options(&mut play, &state, &mut picks)?;
            for &by in &picks {
                next.clone_from(&state);
                play.decide(&mut next, by);
                let halt = play.advance(&mut next)?;
                let way = Reached { spent: held - take_stock(&mut next), from, by };
                if halt == Halt::Won && win.is_none_or(|win| way.spent < win.spent) {
                    win = Some(way);
                } else if halt == Halt::Decision {
                    let (number, is_new) = self.number(&mut next, &mut states);
                    ways.extend(is_new.then_some(way));
                    if is_new || way.spent < ways[number].spent {
                        ways[number] = way;
                        waiting.push(Reverse((way.spent, number)));
                    }
                }
            }
            self.states += 1;
            if self.states.is_multiple_of(STATES_PER_LOOK) {
                go_on(self.progress)?;
            }
            if self.states > self.most_states || ways.len() > limits::GRAPH_NODES {
                return Err(too_large());
            }
        }
        Ok(win.map(|win| {
            let back = std::iter::successors(Some(win), |way| (way.from > 0).then(|| ways[way.from]));
            let mut picks: Vec<_> = back.map(|way| way.by).collect();
            picks.reverse();
            (win.spent, picks)
        }))
    }

    /// Where nothing wins, all moves tie, and the first is taken.
    pub fn play_out(&mut self) -> Result<Playout> {
        let mut planned = self.search(None)?.into_iter().flat_map(|(_, picks)| picks);
        let (mut play, mut state) = (self.play(Log::new(self.model)), self.model.start.clone());
        let (mut halt, mut turns, mut seen, mut picks) =
            (play.advance(&mut state)?, Vec::new(), Interner::default(), Vec::new());
        while halt == Halt::Decision && self.number(&mut state.clone(), &mut seen).1 {
            self.options(&mut play, &state, &mut picks)?;
            let pick = planned.next().unwrap_or(picks[0]);
            turns.push((
                state.clone(),
                self.model.layout.fighters[0].moves.get(usize::from(pick.slot)).map(|own| own.index),
            ));
            play.decide(&mut state, pick);
            halt = play.advance(&mut state)?;
        }
        Ok(Playout { turns, halt, last: state, log: play.watcher.lines })
    }
}
