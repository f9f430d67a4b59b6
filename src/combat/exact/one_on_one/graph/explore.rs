//! Finding the nodes that a battle can reach.

use super::builder::{Exit, Outcome};
use super::cache::{OpenAction, TransitionCache};
use super::kernel::{Area, BOSS, PLAYER, To};
use crate::combat::exact::one_on_one::layout::{Fields, PLAYER_HP, Phase, State, StateLayout};
use crate::combat::exact::one_on_one::script::Script;
use crate::combat::too_large;
use crate::error::Result;
use crate::game::Play;
use crate::limits;
use crate::run::{Progress, go_on};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::collections::VecDeque;

/// The target of an exit that no hp values can take.
pub const NOWHERE: u32 = u32::MAX;
/// The label of anything but a move of the player's.
pub const PASS: u8 = u8::MAX;

/// How far a counter may grow before it is worth asking whether anyone can live that long.
const UNWATCHED_GROWTH: i64 = 256;
/// Times that a node's hp may be found higher before it is taken to be full.
const MOST_RAISES: u8 = 8;
/// What finding a node, and weighing an outcome in exact numbers, take in terms added up.
pub const TERMS_PER_NODE: u64 = 15_000;
const TERMS_PER_OUTCOME: u64 = 1_000;
const LEAST_TERMS_PER_STATE: u64 = 10;
/// Finding the nodes may take one part in this many of the work that is left.
const EXPLORING_SHARE: u64 = 6;
const NODES_PER_LOOK: usize = 1_024;

#[derive(Debug, Clone)]
pub struct Choice {
    /// The move's place in the game, or [`PASS`].
    pub label: u8,
    pub kernel: u32,
    /// By exit.
    pub targets: SmallVec<[u32; 4]>,
}

pub struct Node {
    /// The hp of the player and of the front foe are 1 here, since the value table holds them.
    pub state: State,
    pub choices: Vec<Choice>,
}

/// Where one fight begins.
#[derive(Debug, Clone, Copy)]
pub struct Root {
    pub node: u32,
    pub player_hp: i64,
}

#[derive(Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    pub roots: Vec<Root>,
}

pub struct Explorer<'a> {
    pub layout: &'a StateLayout,
    /// With several, the player may follow any of them at each step, so does as well as with the best.
    pub scripts: &'a [&'a Script],
    pub play: Play,
    pub cache: &'a mut TransitionCache,
    pub progress: &'a dyn Progress,
    /// In terms added up, which each node and each outcome that is weighed count for.
    pub work: &'a mut u64,
    pub most_work: u64,
    /// Whether to follow the most hp that each node is reached with. That is slower and merges worse, but it
    /// ends where a counter grows for as long as a fight lasts. It turns on when it is needed.
    pub tracks_reachable_hp: &'a mut bool,
}

/// The most hp that a node has been reached with.
#[derive(Clone, Copy, Default)]
struct Peak {
    hp: [i64; 2],
    raises: u8,
    is_waiting: bool,
}

#[derive(Default)]
struct Walk {
    graph: Graph,
    numbers: FxHashMap<State, u32>,
    peaks: Vec<Peak>,
    waiting: VecDeque<u32>,
}

impl Explorer<'_> {
    /// Each start has the player's real hp. The first foe's is 0 if potions fell it, and another must then stand.
    pub fn run(&mut self, starts: &[Fields]) -> Result<Graph> {
        let (full, work_before) = (self.cache.full.table(), self.cache.work);
        // So a battle that cannot be solved is known for one before much of its share has gone.
        let left = self.most_work.saturating_sub(*self.work);
        let most_work = self.work.saturating_add(left / EXPLORING_SHARE);
        let most_states = limits::BATTLE_STATES.min(left / LEAST_TERMS_PER_STATE);
        let most_nodes =
            (most_states / (full[0] as u64).saturating_mul(full[1] as u64)).min(limits::BATTLE_NODES);
        let highest = |field: usize| starts.iter().map(|start| start[field]).max().unwrap_or(0);
        let unwatched: Fields =
            (0..self.layout.field_count()).map(|field| highest(field) + UNWATCHED_GROWTH).collect();
        let mut walk = Walk::default();
        if most_nodes < 2 {
            return Err(too_large());
        }
        for start in starts {
            let mut state = State { place: Phase::Start, fields: start.clone() };
            let (player_hp, first) =
                (std::mem::replace(&mut state.fields[PLAYER_HP], 1), self.layout.hp_field(0));
            match state.fields[first] {
                0 => {
                    state.place = self.layout.fall(0, Phase::Start, &mut state.fields).expect("a foe stands")
                }
                _ => state.fields[first] = 1,
            }
            let node = self.node_at(state, &mut walk)?;
            walk.reach(node, full, full);
            walk.graph.roots.push(Root { node, player_hp });
        }
        while let Some(node) = walk.waiting.pop_front() {
            let weighed = self.cache.work;
            self.expand(node, &mut walk)?;
            *self.work += TERMS_PER_NODE + (self.cache.work - weighed) * TERMS_PER_OUTCOME;
            if *self.work > most_work {
                return Err(too_large());
            }
            let is_large = walk.graph.nodes.len() as u64 > most_nodes
                || self.cache.work - work_before > limits::BATTLE_OUTCOMES;
            let has_grown = || {
                walk.graph.nodes[node as usize]
                    .state
                    .fields
                    .iter()
                    .zip(&unwatched)
                    .any(|(value, most)| value > most)
            };
            if !*self.tracks_reachable_hp && (is_large || has_grown()) {
                *self.tracks_reachable_hp = true;
                return self.run(starts);
            }
            if is_large {
                return Err(too_large());
            }
            if (node as usize).is_multiple_of(NODES_PER_LOOK) {
                go_on(self.progress)?;
            }
        }
        Ok(walk.graph)
    }

    fn open_actions(&mut self, state: &State) -> Result<Vec<OpenAction>> {
        let (foe, mut open_actions) =
            (usize::from(self.layout.foe_at(state.place, &state.fields)), Vec::new());
        if let [only] = self.scripts {
            return self
                .cache
                .open_actions(self.layout, &only.pairings[foe], self.play, state, &mut open_actions)
                .map(|()| open_actions);
        }
        let pairings = self.scripts.iter().map(|script| &script.pairings[foe]);
        for pairing in pairings.unique_by(|pairing| pairing.piece_at(state.place)) {
            self.cache.open_actions(self.layout, pairing, self.play, state, &mut open_actions)?;
        }
        // A foe that falls sooner brings the next one sooner, which may be worse.
        let axes = [PLAYER, BOSS].into_iter().take(if self.layout.foes.len() == 1 { 2 } else { 1 });
        let unread =
            axes.filter(|&axis| self.scripts.iter().all(|script| !script.reads_hp[axis])).collect_vec();
        let mut best = Vec::<OpenAction>::new();
        for open_action in open_actions {
            if !best.iter().any(|known| self.cache.covers(known, &open_action, &unread)) {
                best.retain(|known| !self.cache.covers(&open_action, known, &unread));
                best.push(open_action);
            }
        }
        Ok(best)
    }

    fn follow(&self, place: Phase, open_action: &OpenAction, exit: &Exit) -> State {
        let mut fields = Fields::from_slice(&open_action.fields);
        exit.changes.iter().for_each(|&(field, value)| fields[field] = value);
        let place = match exit.outcome {
            Outcome::Done(is_true) => self.layout.next(place, is_true, &fields),
            Outcome::Fell(foe) => self.layout.fall(foe, place, &mut fields).expect("the last fall is a win"),
        };
        State { place, fields }
    }

    /// The node of a state or, if nothing there depends on hp or on chance, of the first one after it that needs one.
    fn node_at(&mut self, entry: State, walk: &mut Walk) -> Result<u32> {
        if let Some(&node) = walk.numbers.get(&entry) {
            return Ok(node);
        }
        let mut state = entry.clone();
        while !state.place.is_players_turn() {
            match &self.open_actions(&state)?[..] {
                [only] if self.cache.kernels[only.transition.kernel as usize].changes_no_hp() => {
                    state = self.follow(state.place, only, &only.transition.exits[0]);
                }
                _ => break,
            }
        }
        let node = *walk.numbers.entry(state).or_insert_with_key(|state| {
            walk.graph.nodes.push(Node { state: state.clone(), choices: Vec::new() });
            walk.peaks.push(Peak::default());
            walk.graph.nodes.len() as u32 - 1
        });
        walk.numbers.insert(entry, node);
        Ok(node)
    }

    fn expand(&mut self, node: u32, walk: &mut Walk) -> Result<()> {
        walk.peaks[node as usize].is_waiting = false;
        let (state, peak) = (walk.graph.nodes[node as usize].state.clone(), walk.peaks[node as usize].hp);
        let (full, mut choices) = (self.cache.full.table(), Vec::new());
        for open_action in self.open_actions(&state)? {
            let mut targets = SmallVec::new();
            for (exit, peak) in open_action.transition.exits.iter().zip(self.peaks_after(&open_action, peak))
            {
                let Some(peak) = peak else {
                    targets.push(NOWHERE);
                    continue;
                };
                let target = self.node_at(self.follow(state.place, &open_action, exit), walk)?;
                walk.reach(target, peak, full);
                targets.push(target);
            }
            choices.push(Choice {
                label: open_action.action.map_or(PASS, |index| index as u8),
                kernel: open_action.transition.kernel,
                targets,
            });
        }
        walk.graph.nodes[node as usize].choices = choices;
        Ok(())
    }

    /// By exit: the most hp that it can be taken with, if it can be taken.
    fn peaks_after(&self, open_action: &OpenAction, peak: [i64; 2]) -> SmallVec<[Option<[i64; 2]>; 4]> {
        if !*self.tracks_reachable_hp {
            return SmallVec::from_elem(Some(peak), open_action.transition.exits.len());
        }
        let mut peaks =
            SmallVec::<[Option<[i64; 2]>; 4]>::from_elem(None, open_action.transition.exits.len());
        for term in &self.cache.kernels[open_action.transition.kernel as usize].terms {
            let area = term.area.and(Area::up_to(peak));
            if let (To::Exit(exit), false) = (term.to, area.is_empty()) {
                let (new, known) = (term.target(area.0.map(|span| span.high)), &mut peaks[exit as usize]);
                *known = Some(higher(known.unwrap_or(new), new));
            }
        }
        peaks
    }
}

fn higher(a: [i64; 2], b: [i64; 2]) -> [i64; 2] {
    [a[0].max(b[0]), a[1].max(b[1])]
}

impl Walk {
    fn reach(&mut self, node: u32, hp: [i64; 2], full: [i64; 2]) {
        let peak = &mut self.peaks[node as usize];
        if higher(peak.hp, hp) == peak.hp {
            return;
        }
        peak.hp = if peak.raises < MOST_RAISES { higher(peak.hp, hp) } else { full };
        if !peak.is_waiting {
            (peak.is_waiting, peak.raises) = (true, peak.raises + 1);
            self.waiting.push_back(node);
        }
    }
}
