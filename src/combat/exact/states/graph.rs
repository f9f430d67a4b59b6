//! Every state that a fight can come to, and what leads from each to the next.

use super::forecast::{Forecast, forecast};
use super::interner::Interner;
use crate::combat::exact::components::Links;
use crate::combat::model::{Agenda, Halt, Listing, Model, Phase, Pick, Play, Policy, State, Team, Watcher};
use crate::combat::{Context, is_unlimited, too_large};
use crate::error::Result;
use crate::limits;
use crate::run::{Progress, go_on};

/// What following one way out of a node, and solving for it, takes in terms added up.
pub(super) const TERMS_PER_WAY: u64 = 1_500;
const WAYS_PER_LOOK: u64 = 16_384;
/// A graph is begun unless its forecast is this many times the ways that it may follow.
const BENEFIT_OF_DOUBT: f64 = 2.0;
/// After one part in this many of its work, a graph must be on course to finish.
const TRIAL_SHARE: u64 = 100;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    /// Its edges are a member's options.
    Decision,
    /// Its edges have odds.
    Chance,
    Won,
    Lost,
}

/// The members' moves on the way out of a node: each a member's number, and then the move's, in 16 bits.
#[derive(Default)]
struct Moves(Vec<u32>);

impl Watcher for Moves {
    fn moved(&mut self, member: usize, index: usize) {
        self.0.push((member << 16 | index) as u32);
    }
}

/// The start is node 0. All that happens between a node and its roll is sure, so belongs to the node.
#[derive(Default)]
pub struct Graph {
    pub(super) states: Interner,
    pub(super) kinds: Vec<Kind>,
    pub(super) edges: Links,
    /// By edge.
    pub(super) odds: Vec<f64>,
    /// By node: the rounds that begin, and what the fight's length grows by.
    pub(super) rounds: Vec<[u8; 2]>,
    pub(super) moves: Links,
    /// In terms added up.
    pub work: u64,
}

impl Graph {
    /// With no policy, the members' decisions are left open.
    pub fn explore(
        &mut self,
        model: &Model,
        policy: Option<&Policy>,
        most_work: u64,
        Context { has_chance, progress, .. }: Context,
    ) -> Result<()> {
        let is_open_ended = is_unlimited(most_work);
        let expected = if is_open_ended { Forecast::default() } else { forecast(model, policy)? };
        if expected.most > BENEFIT_OF_DOUBT * (most_work / TERMS_PER_WAY) as f64
            && (has_chance || policy.is_none())
        {
            return Err(too_large());
        }
        let mut rounds = 1.0;
        let mut play = Play::new(model, policy, Listing::default(), Moves::default());
        let (mut from, mut to, mut picks, mut edges) =
            (model.start.clone(), model.start.clone(), Vec::new(), Vec::new());
        let forgets_fallen = !model.layout.reaches_fallen_foes();
        self.states.insert(&model.start);
        while self.kinds.len() < self.states.len() {
            self.states.restore(self.kinds.len(), &mut from);
            let kind = match from.agenda.phase {
                Phase::Won => Kind::Won,
                Phase::Lost => Kind::Lost,
                _ if play.is_decision(&from) => Kind::Decision,
                _ => Kind::Chance,
            };
            rounds += f64::from(u8::from(from.agenda.phase == Phase::Round));
            if self.work > most_work / TRIAL_SHARE
                && self.work as f64 / rounds * expected.likely > BENEFIT_OF_DOUBT * most_work as f64
            {
                return Err(too_large());
            }
            play.restart();
            play.watcher.0.clear();
            if kind == Kind::Decision {
                play.options(&from, &mut picks)?;
                for &pick in &picks {
                    to.clone_from(&from);
                    play.decide(&mut to, pick);
                    edges.push((self.states.insert(&to).0 as u32, 1.0));
                }
            }
            let mut has_way = kind == Kind::Chance;
            while has_way {
                to.clone_from(&from);
                play.restart();
                play.watcher.0.clear();
                advance_past_sure_picks(&mut play, &mut to, &mut picks)?;
                tidy(model, &mut to, forgets_fallen);
                edges.push((self.states.insert(&to).0 as u32, play.luck.odds));
                has_way = play.luck.next_way();
                self.spend(1 + std::mem::take(&mut play.luck.weighed), most_work, progress)?;
            }
            if kind == Kind::Chance {
                merge(&mut edges);
            }
            self.kinds.push(kind);
            self.rounds.push([play.rounds, play.length()].map(|count| count as u8));
            self.moves.push(play.watcher.0.iter().copied());
            self.odds.extend(edges.iter().map(|(_, odds)| odds));
            self.edges.push(edges.drain(..).map(|(target, _)| target));
        }
        Ok(())
    }

    fn spend(&mut self, ways: u64, most_work: u64, progress: &dyn Progress) -> Result<()> {
        self.work += ways * TERMS_PER_WAY;
        if self.work > most_work
            || self.states.len() > limits::GRAPH_NODES
            || self.odds.len() > 8 * limits::GRAPH_NODES
        {
            return Err(too_large());
        }
        if (self.work / TERMS_PER_WAY).is_multiple_of(WAYS_PER_LOOK) { go_on(progress) } else { Ok(()) }
    }

    /// Each target, with its odds.
    pub(super) fn edges_of(&self, node: u32) -> impl Iterator<Item = (usize, f64)> + Clone {
        self.edges
            .of(node)
            .iter()
            .map(|&target| target as usize)
            .zip(self.odds[self.edges.span(node)].iter().copied())
    }
}

fn advance_past_sure_picks(
    play: &mut Play<Listing, Moves>,
    state: &mut State,
    picks: &mut Vec<Pick>,
) -> Result<()> {
    while play.advance(state)? == Halt::Decision {
        play.options(state, picks)?;
        let [only] = picks[..] else { break };
        play.decide(state, only);
    }
    Ok(())
}

/// Forgets what can no longer matter, so that more states are one.
fn tidy(model: &Model, state: &mut State, forgets_fallen: bool) {
    match state.agenda.phase {
        Phase::Lost => {
            state.fields.fill(0);
            state.agenda = Agenda::fresh(Phase::Lost, 0, Team(0), Team(0));
        }
        phase if forgets_fallen || phase == Phase::Won => state.forget_fallen(&model.layout),
        _ => {}
    }
}

fn merge(edges: &mut Vec<(u32, f64)>) {
    edges.sort_by_key(|(target, _)| *target);
    edges.dedup_by(|next, kept| {
        kept.1 += if next.0 == kept.0 { next.1 } else { 0.0 };
        next.0 == kept.0
    });
}
