//! Playing many fights under one policy.

use crate::combat::model::{Draws, Halt, Log, Model, Phase, Play, Policy, State, Team, Watcher};
use crate::error::Result;
use crate::limits;
use crate::run::each;
use fastrand::Rng;
use std::ops::Range;

/// What one of the simulator's instructions takes, in the terms that the exact solvers add up.
pub const TERMS_PER_INSTRUCTION: u64 = 11;
/// Fights in one job: enough to be worth handing to another thread.
const FIGHTS_PER_JOB: u64 = 512;

/// A run of luck, numbered by fight.
#[derive(Debug, Clone, Copy)]
pub struct Stream(u64);

impl Stream {
    /// For the chances that are shown.
    pub fn for_measure(seed: u64) -> Self {
        Self(seed).branch(0)
    }

    /// For choosing a loadout or a play.
    pub fn for_search(seed: u64) -> Self {
        Self(seed).branch(1)
    }

    /// Another that has nothing to do with this one, nor with its other branches.
    #[must_use]
    pub fn branch(self, number: u64) -> Self {
        Self(Rng::with_seed(Rng::with_seed(self.0).u64(..) ^ number).u64(..))
    }

    pub fn generator(self) -> Rng {
        Rng::with_seed(self.0)
    }

    #[inline]
    pub(super) fn draws(self, fight: u64) -> Draws {
        Draws::of_fight(self.0, fight)
    }
}

/// Plays from `state`, and returns whether the fight is won.
#[inline]
fn fight<W: Watcher>(play: &mut Play<Draws, W>, state: &mut State, luck: Draws) -> Result<bool> {
    play.luck = luck;
    play.restart();
    Ok(play.advance(state)? == Halt::Won)
}

/// For a win, 1 and the share of the members' hp that is left. For a loss, the share of the foes' that was taken, just under 1 at most.
pub fn result_of(model: &Model, state: &State) -> f32 {
    let left = |side: Team| {
        let hp =
            side.map(|fighter| (state.fields[model.layout.fighters[fighter].hp], model.full_hp[fighter]));
        let (left, full) =
            hp.fold((0.0, 0.0), |(left, full), own| (left + own.0 as f32, full + own.1 as f32));
        left / full.max(1.0)
    };
    match state.agenda.phase {
        Phase::Won => 1.0 + left(model.layout.members),
        Phase::Lost => 0.999 * (1.0 - left(model.layout.foes())),
        // A fight that never ends is the dearest to play, so is never taken for a near miss.
        _ => 0.0,
    }
}

/// Of a result, as 1 or 0.
pub fn is_won(result: f32) -> f32 {
    f32::from(u8::from(result >= 1.0))
}

/// Of a result. Wins count most, and nearness gives a slope.
pub fn score(result: f32) -> f32 {
    if result >= 1.0 { 0.96 + 0.02 * result } else { 0.1 * result * result }
}

/// How each of some fights went, for comparing rivals fight by fight.
#[derive(Debug, Clone, Default)]
pub struct Sample {
    pub results: Vec<f32>,
    /// The rounds of them all, and of the longest win.
    pub rounds: u64,
    pub longest: u32,
    /// In terms added up.
    pub work: u64,
}

impl Sample {
    pub fn len(&self) -> u64 {
        self.results.len() as u64
    }

    pub fn work_per_fight(&self) -> u64 {
        self.work.div_ceil(self.len()).max(1)
    }

    pub fn chance(&self) -> f64 {
        self.mean(is_won)
    }

    pub fn mean(&self, score: impl Fn(f32) -> f32) -> f64 {
        self.results.iter().map(|&result| f64::from(score(result))).sum::<f64>()
            / self.results.len().max(1) as f64
    }

    /// The mean by which it leads another, fight by fight, and its standard error.
    pub fn lead(&self, theirs: &Self, score: fn(f32) -> f32) -> (f64, f64) {
        let (mut sum, mut squares, count) = (0.0, 0.0, self.len().min(theirs.len()) as f64);
        for (&ours, &theirs) in self.results.iter().zip(&theirs.results) {
            let difference = f64::from(score(ours) - score(theirs));
            (sum, squares) = (sum + difference, squares + difference * difference);
        }
        let mean = sum / count;
        (mean, ((squares / count - mean * mean).max(0.0) / count).sqrt())
    }

    pub fn add(&mut self, more: Self) {
        self.results.extend(more.results);
        self.rounds += more.rounds;
        (self.longest, self.work) = (self.longest.max(more.longest), self.work + more.work);
    }
}

/// A fight that comes to `most_rounds` is lost.
pub fn sample(
    model: &Model,
    policy: &Policy,
    stream: Stream,
    fights: Range<u64>,
    most_rounds: u32,
) -> Result<Sample> {
    let job = |fights: Range<u64>| {
        let (mut play, mut state) =
            (Play::new(model, Some(policy), stream.draws(0), ()), model.start.clone());
        let mut sample = Sample::default();
        play.most_rounds = most_rounds;
        for number in fights {
            state.clone_from(&model.start);
            let is_won = fight(&mut play, &mut state, stream.draws(number))?;
            sample.results.push(result_of(model, &state));
            sample.rounds += u64::from(play.rounds);
            sample.longest = sample.longest.max(if is_won { play.rounds } else { 0 });
        }
        Ok(Sample { work: play.work * TERMS_PER_INSTRUCTION, ..sample })
    };
    in_jobs(fights, FIGHTS_PER_JOB, job, Sample::add)
}

/// The jobs are the same on any number of threads, and are added up in order.
pub(super) fn in_jobs<T: Default + Send>(
    fights: Range<u64>,
    per_job: u64,
    job: impl Fn(Range<u64>) -> Result<T> + Sync,
    add: fn(&mut T, T),
) -> Result<T> {
    let jobs: Vec<_> = fights
        .clone()
        .step_by(per_job as usize)
        .map(|first| first..fights.end.min(first + per_job))
        .collect();
    each(&jobs, |fights| job(fights.clone()))
        .into_iter()
        .try_fold(T::default(), |mut all, part| part.map(|part| add(&mut all, part)).map(|()| all))
}

/// Totals over some fights.
#[derive(Debug, Clone, Default)]
pub struct Tally {
    pub fights: u64,
    pub wins: u64,
    /// Over the fights won: their lengths, and each field at the end.
    pub length: u64,
    pub last: Vec<i128>,
    /// By member, and then by move of the game, in rows of [`limits::MOVES`].
    pub uses: Vec<u64>,
    /// By row of the tactics.
    pub followed: Vec<u64>,
    /// In terms added up.
    pub work: u64,
}

impl Watcher for Tally {
    #[inline]
    fn moved(&mut self, member: usize, index: usize) {
        self.uses[member * limits::MOVES + index] += 1;
    }

    #[inline]
    fn followed(&mut self, row: usize) {
        if self.followed.len() <= row {
            self.followed.resize(row + 1, 0);
        }
        self.followed[row] += 1;
    }
}

impl Tally {
    pub fn add(&mut self, more: Self) {
        fn add_each<T: Copy + Default + std::ops::AddAssign>(totals: &mut Vec<T>, more: Vec<T>) {
            totals.resize(totals.len().max(more.len()), T::default());
            totals.iter_mut().zip(more).for_each(|(total, more)| *total += more);
        }
        self.fights += more.fights;
        self.wins += more.wins;
        self.length += more.length;
        self.work += more.work;
        add_each(&mut self.last, more.last);
        add_each(&mut self.uses, more.uses);
        add_each(&mut self.followed, more.followed);
    }
}

pub fn tally(model: &Model, policy: &Policy, stream: Stream, fights: Range<u64>) -> Result<Tally> {
    let job = |fights: Range<u64>| {
        let (last, uses) =
            (vec![0; model.start.fields.len()], vec![0; model.layout.members.size() * limits::MOVES]);
        let empty = Tally { fights: fights.end - fights.start, last, uses, ..Tally::default() };
        let (mut play, mut state) =
            (Play::new(model, Some(policy), stream.draws(0), empty), model.start.clone());
        for number in fights {
            state.clone_from(&model.start);
            if fight(&mut play, &mut state, stream.draws(number))? {
                play.watcher.wins += 1;
                play.watcher.length += u64::from(play.length());
                play.watcher
                    .last
                    .iter_mut()
                    .zip(&state.fields)
                    .for_each(|(total, &field)| *total += i128::from(field));
            }
        }
        Ok(Tally { work: play.work * TERMS_PER_INSTRUCTION, ..play.watcher })
    };
    in_jobs(fights, FIGHTS_PER_JOB, job, Tally::add)
}

/// The first fight of a stream, move by move, and how it ends.
pub fn log_of_fight(model: &Model, policy: &Policy, stream: Stream) -> Result<Vec<String>> {
    let mut play = Play::new(model, Some(policy), stream.draws(0), Log::new(model));
    let ending = match fight(&mut play, &mut model.start.clone(), stream.draws(0))? {
        true => "This fight is won",
        false if play.rounds >= limits::ROUNDS => "This fight does not end, so is lost",
        false => "This fight is lost",
    };
    play.watcher.lines.push(ending.into());
    Ok(play.watcher.lines)
}
