//! Decisions that a plan comes to, and what each move and target would be worth there.
//!
//! Each is tried on the same luck to the end of the round, and the [`Critic`] judges where that leaves the fight. So a few
//! thousand fights tell of every row that could be written, where a race tells of a few.

use super::critic::Critic;
use super::fights::{Stream, TERMS_PER_INSTRUCTION, result_of, score};
use super::plan::{Preference, Subject, Test};
use crate::combat::model::{Draws, Halt, Model, Phase, Pick, Play, Policy, State, Team};
use crate::error::Result;
use crate::run::each;
use itertools::Itertools;

/// Decisions in one job, jobs that are run together, and the decisions that are taken from one fight.
const DECISIONS: usize = 32;
const JOBS: u64 = 4;
const PER_FIGHT: f32 = 12.0;
/// How much less often one is taken where the outcome is plain.
const LEAST_INTEREST: f32 = 0.1;
/// More would take longer to fit rows to than they are worth.
const MOST_LESSONS: usize = 12_000;
/// The part of the work that goes to the critic, and its first rate of learning.
const TRAINING: f64 = 0.5;
const RATE: f32 = 0.02;
/// With no more than this many standing, a round is so short that a move is followed for two.
const FEW_FIGHTERS: usize = 3;
/// What halting for a decision, or for a round, adds. In instructions.
const HALT_WORK: u64 = 12;

pub struct Lesson {
    pub member: usize,
    /// Each open move, by its place in the game, and those whom it is open on.
    moves: Vec<(usize, Team)>,
    /// By open move and fighter: the score that it leads to, times the decisions in a fight that this one stands for.
    worths: Vec<f32>,
    /// By fighter and subject.
    levels: Vec<u8>,
    subjects: usize,
    /// By preference: the fighters, the best liked first.
    orders: Vec<u8>,
}

impl Lesson {
    #[inline(always)]
    fn fighters(&self) -> usize {
        self.orders.len() / Preference::ALL.len()
    }

    /// Each target that a move is open on with its worth, the best liked first.
    #[inline(always)]
    pub fn targets(&self, action: usize, prefer: Preference) -> impl Iterator<Item = (usize, f32)> {
        let (count, place) = (self.fighters(), self.moves.iter().position(|own| own.0 == action));
        let order = if place.is_some() { &self.orders[prefer as usize * count..][..count] } else { &[] };
        let place = place.unwrap_or(0);
        let open = order
            .iter()
            .map(|&target| usize::from(target))
            .filter(move |&target| self.moves[place].1.has(target));
        open.map(move |target| (target, self.worths[place * count + target]))
    }

    pub fn actions(&self) -> impl Iterator<Item = usize> {
        self.moves.iter().map(|(action, _)| *action)
    }

    /// Of the first open move.
    pub fn listed_worth(&self) -> f32 {
        self.worths[self.moves[0].1.first()]
    }

    /// Of each subject, as a row for this target reads it.
    #[inline(always)]
    pub fn levels(&self, target: usize) -> &[u8] {
        &self.levels[target * self.subjects..][..self.subjects]
    }
}

#[inline(always)]
pub fn passes(tests: &[Test], levels: &[u8]) -> bool {
    tests.iter().all(|test| (usize::from(levels[test.subject]) <= test.bound) == test.is_low)
}

/// A state in which a member has a choice.
struct Decision {
    state: State,
    rounds: u32,
    /// How many it stands for.
    weight: f32,
}

/// What one job comes to.
struct Batch<T> {
    found: Vec<T>,
    fights: u64,
    work: u64,
}

pub struct Study<'a> {
    pub model: &'a Model,
    pub policy: &'a Policy,
    pub subjects: &'a [Subject],
    pub most_rounds: u32,
    /// About how many there are in a fight.
    pub decisions: f32,
}

type Player<'a> = Play<'a, Draws, ()>;

impl Study<'_> {
    /// Teaches the critic this plan, and then gathers lessons, until `most_work` is done. It is added to `work`.
    pub fn lessons(
        &self,
        critic: &mut Option<Critic>,
        luck: Stream,
        most_work: u64,
        work: &mut u64,
    ) -> Result<Vec<Lesson>> {
        let mut jobs = (0..)
            .step_by(JOBS as usize)
            .map(|first| (first..first + JOBS).map(|job| luck.branch(job)).collect_vec());
        let (mut done, training, mut lessons, mut fights) = (0, TRAINING * most_work as f64, Vec::new(), 0);
        if critic.is_none() {
            let first = self.batch(None, luck, |_, decision, _, _| Ok(Some(decision.state.fields)))?;
            *critic = Some(Critic::new(&self.model.start.fields, first.found.iter().map(Vec::as_slice)));
        }
        let critic = critic.as_mut().expect("it has been made");
        while let Some(jobs) = jobs.next().filter(|_| (done as f64) < training) {
            let rate = RATE * (1.0 - done as f64 / training) as f32;
            for batch in each(&jobs, |&luck| {
                self.batch(Some(critic), luck, |play, decision, luck, _| {
                    self.rest_of_fight(play, decision, luck).map(Some)
                })
            }) {
                let batch = batch?;
                done += batch.work
                    + batch
                        .found
                        .iter()
                        .map(|(rounds, score)| critic.learn(rounds, *score, rate))
                        .sum::<u64>();
            }
        }
        while let Some(jobs) =
            jobs.next().filter(|_| fights == 0 || (done < most_work && lessons.len() < MOST_LESSONS))
        {
            for batch in each(&jobs, |&luck| {
                self.batch(Some(critic), luck, |play, decision, luck, work| {
                    self.lesson(play, critic, &decision, luck, work)
                })
            }) {
                let batch = batch?;
                (done, fights) = (done + batch.work, fights + batch.fights);
                lessons.extend(batch.found);
            }
        }
        lessons.iter_mut().flat_map(|lesson| &mut lesson.worths).for_each(|worth| *worth /= fights as f32);
        *work += done;
        Ok(lessons)
    }

    /// Plays the plan, and looks into some of its decisions: mostly those of which the outcome is in doubt.
    fn batch<'p, T>(
        &'p self,
        critic: Option<&Critic>,
        luck: Stream,
        look: impl Fn(&mut Player<'p>, Decision, Stream, &mut u64) -> Result<Option<T>>,
    ) -> Result<Batch<T>> {
        let (model, mut random, share) =
            (self.model, luck.generator(), (PER_FIGHT / self.decisions).min(1.0));
        let (mut play, mut state) = (Play::new(model, None, luck.draws(0), ()), model.start.clone());
        let (mut taken, mut inputs, mut batch) =
            (Vec::new(), Vec::new(), Batch { found: Vec::new(), fights: 0, work: 0 });
        while taken.len() < DECISIONS && batch.fights < DECISIONS as u64 {
            state.clone_from(&model.start);
            (play.luck, batch.fights) = (luck.draws(batch.fights), batch.fights + 1);
            play.restart();
            play.work += HALT_WORK;
            while play.advance(&mut state)? == Halt::Decision && play.rounds <= self.most_rounds {
                let (can_act, drawn) = (state.agenda.phase != Phase::Rest, random.f32());
                if can_act && drawn < share {
                    let guess = critic
                        .map_or(0.5, |critic| critic.guess(&state.fields, &mut inputs, &mut batch.work));
                    let odds = share * (LEAST_INTEREST + 8.0 * guess * (1.0 - guess)).min(1.0);
                    taken.extend((drawn < odds).then(|| Decision {
                        state: state.clone(),
                        rounds: play.rounds,
                        weight: 1.0 / odds,
                    }));
                }
                let pick = if can_act {
                    play.members_pick(self.policy, play.decider(&state), &state)
                } else {
                    Pick::PASS
                };
                play.decide(&mut state, pick);
                play.work += HALT_WORK;
            }
        }
        play.policy = Some(self.policy);
        for (number, decision) in (0..).zip(taken) {
            batch.found.extend(look(&mut play, decision, luck.branch(number), &mut batch.work)?);
        }
        Ok(Batch { work: batch.work + play.work * TERMS_PER_INSTRUCTION, ..batch })
    }

    /// Plays to the start of the next round. Returns the fight's score if it ends before that.
    fn play_round(&self, play: &mut Player, state: &mut State) -> Result<Option<f32>> {
        (play.most_rounds, play.work) =
            (play.rounds + u32::from(state.agenda.phase == Phase::Round), play.work + HALT_WORK);
        play.advance(state)?;
        let is_over = state.agenda.phase != Phase::Round || play.rounds >= self.most_rounds;
        Ok(is_over.then(|| score(result_of(self.model, state))))
    }

    /// After any move at all, so that the critic also meets states that the plan does not. Returns the fields at each round, and the score.
    fn rest_of_fight(
        &self,
        play: &mut Player,
        Decision { mut state, rounds, .. }: Decision,
        luck: Stream,
    ) -> Result<(Vec<i64>, f32)> {
        let (mut picks, mut fields) = (Vec::new(), Vec::new());
        play.options(&state, &mut picks)?;
        play.restart();
        (play.luck, play.rounds) = (luck.draws(1), rounds);
        play.decide(&mut state, picks[luck.generator().usize(..picks.len())]);
        loop {
            match self.play_round(play, &mut state)? {
                Some(score) => return Ok((fields, score)),
                None => fields.extend(&state.fields),
            }
        }
    }

    /// `None` if there is no choice.
    fn lesson(
        &self,
        play: &mut Player,
        critic: &Critic,
        decision: &Decision,
        luck: Stream,
        work: &mut u64,
    ) -> Result<Option<Lesson>> {
        let (Decision { state, rounds, weight }, model) = (decision, self.model);
        let (member, fighters, mut picks) = (play.decider(state), &model.layout.fighters, Vec::new());
        play.options(state, &mut picks)?;
        if picks.len() < 2 {
            return Ok(None);
        }
        let (mut moves, mut worths, mut after, mut inputs) =
            (Vec::new(), Vec::new(), state.clone(), Vec::new());
        for picks in picks.chunk_by(|a, b| a.slot == b.slot) {
            let (slot, first) = (usize::from(picks[0].slot), worths.len());
            moves.push((fighters[member].moves[slot].index, play.open_targets(member, slot, state)));
            for &pick in picks {
                after.clone_from(state);
                play.restart();
                (play.luck, play.rounds) = (luck.draws(1), *rounds);
                play.decide(&mut after, pick);
                let mut score = self.play_round(play, &mut after)?;
                if score.is_none() && state.agenda.standing.size() <= FEW_FIGHTERS {
                    score = self.play_round(play, &mut after)?;
                }
                let worth = weight * score.unwrap_or_else(|| critic.guess(&after.fields, &mut inputs, work));
                // A move whose target is not picked has one worth for all.
                worths.resize(first + fighters.len(), worth);
                worths[first + usize::from(pick.target)] = worth;
            }
        }
        let level = |target: usize, subject: &Subject| {
            subject.level(model, if subject.is_targets { target } else { member }, &state.fields)
        };
        let levels = (0..fighters.len())
            .flat_map(|target| self.subjects.iter().map(move |subject| level(target, subject)))
            .collect_vec();
        let order = |prefer: Preference| {
            let liking = |target: u8| {
                prefer.of(state.fields[fighters[usize::from(target)].hp], model.full_hp[usize::from(target)])
            };
            (0..fighters.len() as u8).sorted_by(|&a, &b| liking(b).total_cmp(&liking(a)))
        };
        play.work += (levels.len() + 20 * fighters.len()) as u64;
        Ok(Some(Lesson {
            member,
            moves,
            worths,
            levels,
            subjects: self.subjects.len(),
            orders: Preference::ALL.into_iter().flat_map(order).collect(),
        }))
    }
}
