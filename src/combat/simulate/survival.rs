//! Several random fights in a row, with hp and counters carried over.

use super::coach::{Coach, Target};
use super::fights::{Stream, in_jobs};
use super::interval::measure;
use super::probe::Repertoire;
use crate::combat::Chance;
use crate::combat::model::{Draws, Halt, Luck, Model, Pick, Play, Policy, State};
use crate::error::Result;
use crate::game::{Decimal, Rules};
use crate::run::{Progress, each, go_on};
use indexmap::IndexMap;
use itertools::{Itertools, iproduct};
use std::ops::Range;

/// Between fights, the party mends anyone below one of these shares of full hp. The best is kept.
const MENDING: [f64; 3] = [0.9, 0.6, 0.35];
/// Runs that each way to play is tried on.
const TRIAL_RUNS: u64 = 300;
const RUNS_PER_JOB: u64 = 25;
/// Moves between two fights, past which the party goes on.
const MOST_FIELD_MOVES: usize = 200;
/// Different ways that the party may stand, past which a run without rolls is simulated too.
const MOST_STANDINGS: usize = 20_000;

struct Run<'a> {
    /// Each with its weight. Their members' fields are in the same places.
    wild: &'a [(f64, Model)],
    policies: &'a [Policy],
    mending: f64,
    fights: u32,
}

type Players<'a> = Vec<Play<'a, Draws, ()>>;

/// The chance of winning `fights` in a row, each drawn by weight. The play is the best of a few, where the rules leave it open.
pub fn survival(
    wild: &[(f64, Model)],
    fights: u32,
    rules: &Rules,
    has_chance: bool,
    work: u64,
    progress: &dyn Progress,
) -> Result<Chance> {
    let search = Stream::for_search(rules.seed);
    let ways_against = |(_, model): &(f64, Model)| {
        if let Some(rows) = rules.battle.fixed_tactics() {
            return Ok(vec![Policy::new(model, rows)]);
        }
        let mut coach = Coach::new(Repertoire::probed(model, search)?, search, has_chance, progress);
        let target = Target { work: work / 2 / wild.len() as u64, chance: 0.995, needed: None };
        let plans = [coach.first_plan(model)?, coach.thrifty_plan()].into_iter();
        plans
            .map(|mut plan| coach.improve(model, &mut plan, target).map(|_| coach.policy(&plan, model)))
            .collect()
    };
    let mut ways = [Vec::new(), Vec::new()];
    for policies in each(wild, ways_against) {
        ways.iter_mut().zip(policies?).for_each(|(way, policy)| way.push(policy));
    }
    let has_choice = |model: &Model| {
        model.layout.members.map(|member| &model.layout.fighters[member].moves).any(|moves| moves.len() > 1)
    };
    let has_choice = wild.iter().any(|(_, model)| has_choice(model) || model.layout.has_party);
    let runs = iproduct!(ways.iter().filter(|way| !way.is_empty()), MENDING).take(if has_choice {
        usize::MAX
    } else {
        1
    });
    let runs = runs.map(|(policies, mending)| Run { wild, policies, mending, fights }).collect_vec();
    let mut best = (&runs[0], 0);
    for run in runs.iter().filter(|_| has_choice) {
        go_on(progress)?;
        best = std::cmp::max_by_key((run, run.wins(search, 0..TRIAL_RUNS)?), best, |(_, wins)| *wins);
        if best.1 == TRIAL_RUNS {
            break;
        }
    }
    match if has_chance || has_choice { None } else { best.0.exact_chance()? } {
        Some(chance) => Ok(Chance::exact(Decimal::nearest(chance))),
        None => measure(rules.margin, None, |runs| {
            go_on(progress).and_then(|()| best.0.wins(Stream::for_measure(rules.seed), runs))
        }),
    }
}

impl Run<'_> {
    fn players(&self) -> Players<'_> {
        self.wild
            .iter()
            .zip(self.policies)
            .map(|((_, model), policy)| Play::new(model, Some(policy), Draws::of_fight(0, 0), ()))
            .collect()
    }

    fn fresh(&self) -> Vec<i64> {
        let model = &self.wild[0].1;
        model.start.fields[..model.layout.fighters[model.layout.foes().first()].hp].into()
    }

    fn wins(&self, stream: Stream, runs: Range<u64>) -> Result<u64> {
        in_jobs(runs, RUNS_PER_JOB, |runs| self.wins_of_job(stream, runs), |wins, more| *wins += more)
    }

    fn wins_of_job(&self, stream: Stream, runs: Range<u64>) -> Result<u64> {
        let (mut players, weights, mut wins) =
            (self.players(), self.wild.iter().map(|(weight, _)| *weight).collect_vec(), 0);
        for run in runs {
            let (stream, mut members, mut is_alive) = (stream.branch(run), self.fresh(), true);
            for number in 0..u64::from(self.fights) {
                let met = stream.draws(2 * number).weighted(&weights, weights.iter().sum());
                is_alive =
                    is_alive && self.meet(&mut players[met], &mut members, stream.draws(2 * number + 1))?;
            }
            wins += u64::from(is_alive);
        }
        Ok(wins)
    }

    /// Where nothing rolls, only who is met is left to chance. `None` if the party can stand in too many ways.
    fn exact_chance(&self) -> Result<Option<f64>> {
        let (mut players, total) = (self.players(), self.wild.iter().map(|(weight, _)| weight).sum::<f64>());
        let mut standings = IndexMap::from([(self.fresh(), 1.0)]);
        for _ in 0..self.fights {
            for ((mut members, odds), met) in iproduct!(std::mem::take(&mut standings), 0..self.wild.len()) {
                if self.meet(&mut players[met], &mut members, Draws::of_fight(0, 0))? {
                    *standings.entry(members).or_default() += odds * self.wild[met].0 / total;
                }
            }
            if standings.len() > MOST_STANDINGS {
                return Ok(None);
            }
        }
        Ok(Some(standings.values().sum()))
    }

    /// Mends the members, fights, and leaves their fields as `after_fight` does. Returns whether they won.
    fn meet(&self, play: &mut Play<Draws, ()>, members: &mut [i64], luck: Draws) -> Result<bool> {
        let (model, count) = (play.model, members.len());
        let start =
            |members: &[i64]| State::new(&model.layout, [members, &model.start.fields[count..]].concat());
        let mut state = start(members);
        play.luck = luck;
        for _ in 0..MOST_FIELD_MOVES {
            let Some(pick) = self.best_mending(play, &state)? else { break };
            play.try_out(pick.0, pick.1, &mut state)?;
        }
        // A field move was tried beside the foes, but leaves them as they were.
        state = start(&state.fields[..count]);
        play.restart();
        let is_won = play.advance(&mut state)? == Halt::Won;
        play.after_fight(&mut state)?;
        members.copy_from_slice(&state.fields[..count]);
        Ok(is_won)
    }

    /// The maker and the move that give most hp to those who need it; of equals, the first listed.
    fn best_mending(&self, play: &mut Play<Draws, ()>, state: &State) -> Result<Option<(usize, Pick)>> {
        let (model, layout) = (play.model, &*play.model.layout);
        let lack = |state: &State| {
            layout
                .members
                .map(|member| {
                    (self.mending * model.full_hp[member] as f64
                        - state.fields[layout.fighters[member].hp] as f64)
                        .max(0.0)
                })
                .sum::<f64>()
        };
        let mut best = (lack(state), None);
        for maker in layout.members.and(state.agenda.standing).filter(|_| lack(state) > 0.0) {
            let slots = layout.fighters[maker].moves.iter().positions(|own| own.is_for_field);
            for (slot, target) in iproduct!(slots.collect_vec(), state.agenda.present) {
                let mut after = state.clone();
                if play.try_out(maker, Pick::new(slot, target), &mut after)? && lack(&after) < best.0 {
                    best = (lack(&after), Some((maker, Pick::new(slot, target))));
                }
            }
        }
        Ok(best.1)
    }
}
