//! Climbing through loadouts by simulated fights.
//!
//! Each step surveys the loadouts one change away on the same luck, fits the regression, races the few proposals that
//! it likes best, moves to the winner, and lets the play adapt. No chance from here is shown: the fights are only for choosing.

use super::proposals::{Demand, Proposal, Proposer};
use super::regression::Regression;
use crate::combat::{Battle, Model, PlayPlan, Repertoire, Sample, Simulator, Target};
use crate::error::Result;
use crate::game::Tactic;
use crate::search::Loadout;
use crate::search::shop::racks::Racks;
use itertools::Itertools;

/// Fights for a glance at one loadout, and the most that one gets in a survey or a race.
const GLANCE: u64 = 200;
const MOST_FIGHTS: u64 = 6_000;
/// However long they are.
const FEWEST_FIGHTS: u64 = 8;
/// One loadout in a race gets at most one part in this many of the boss's work.
const TRIAL_SHARE: u64 = 60;
/// The least and the most loadouts in a survey, and those in a race.
const SURVEYED: [usize; 2] = [40, 90];
const RACED: usize = 10;
/// The furthest that one step may aim, in strength.
const LONGEST_STEP: f64 = 1.5;
/// The last part of the work for a cheapest win, in which the play stays as it is.
const TRIMMING: f64 = 0.2;
/// Steps with no gain after which a climb is over.
const PATIENCE: u32 = 4;
/// The parts of a step's work that go to the survey, the race and the play.
const SPLIT: [f64; 3] = [0.33, 0.22, 0.45];

/// A loadout, and how it did.
#[derive(Debug, Clone)]
pub struct Trial {
    pub loadout: Loadout,
    /// In millionths.
    pub cost: i64,
    pub chance: f64,
    pub fights: u64,
    /// The log-odds of its mean [`score`], which goes on rising where the chance has stopped at 0 or 1.
    pub strength: f64,
    /// The strength at which a loadout like it just wins.
    pub needed: f64,
    pub plan: PlayPlan,
}

impl Trial {
    /// The strength that it is short of a win by.
    pub fn lack(&self) -> f64 {
        self.needed - self.strength
    }

    /// The chance, moved by some standard errors.
    pub fn chance_give_or_take(&self, errors: f64) -> f64 {
        let (fights, chance) = (self.fights as f64, self.chance);
        chance
            + if self.fights > 1 {
                errors * ((chance * (1.0 - chance) + 1.0 / fights) / fights).sqrt()
            } else {
                0.0
            }
    }
}

#[derive(Debug, Clone, Copy)]
pub enum Aim {
    CheapestWin,
    /// The best chance for at most this many millionths, or one that is enough.
    BestChance {
        budget: i64,
        enough: f64,
    },
}

/// All that has been learnt about one boss.
#[derive(Clone, Default)]
pub struct Learnt {
    pub trials: Vec<Trial>,
    pub regression: Regression,
    repertoire: Option<Repertoire>,
    /// Each race has luck of its own.
    races: u64,
    /// In terms: what making a loadout ready takes, and what one fight took when last played.
    model_work: u64,
    fight_work: u64,
}

pub struct Shopper<'s, 'a> {
    pub racks: Racks<'a>,
    pub learnt: Learnt,
    battle: &'s mut Battle<'a>,
    simulator: Simulator<'a>,
    boss_hp: i64,
    pub confidence: f64,
    /// Of one loadout in a race, in terms.
    most_work: u64,
}

/// Of one of a [`Sample`]'s results. It stays short of 1, so that its log-odds go on rising.
fn score(result: f32) -> f32 {
    if result >= 1.0 { 0.84 + 0.08 * result } else { 0.5 * result * result }
}

fn log_odds(share: f64) -> f64 {
    let share = share.clamp(1e-4, 1.0 - 1e-4);
    libm::log(share / (1.0 - share))
}

impl<'s, 'a> Shopper<'s, 'a> {
    /// Returns it with a first plan; `None` if no loadout is legal.
    pub fn new(
        mut racks: Racks<'a>,
        battle: &'s mut Battle<'a>,
        (boss_hp, share_of_work): (i64, u64),
        learnt: Option<Learnt>,
    ) -> Result<Option<(Self, PlayPlan)>> {
        let Some(dearest) = racks.filled(i64::MAX)? else { return Ok(None) };
        let learnt =
            learnt.unwrap_or_else(|| Learnt { regression: Regression::new(&racks), ..Learnt::default() });
        let (simulator, confidence) =
            (battle.simulator_for_search(), racks.solver.game.rules.confidence.to_f64());
        let mut shopper = Self {
            racks,
            learnt,
            battle,
            simulator,
            boss_hp,
            confidence,
            most_work: share_of_work / TRIAL_SHARE,
        };
        let model = shopper.model(&dearest)?;
        let plan = shopper.simulator.first_plan(&model, &mut shopper.learnt.repertoire)?;
        Ok(Some((shopper, plan)))
    }

    pub fn work(&self) -> u64 {
        self.simulator.work()
    }

    fn model(&mut self, loadout: &Loadout) -> Result<Model> {
        let solver = self.racks.solver;
        self.battle.model(&solver.totals(loadout), solver.opening_of(loadout)?.on(self.boss_hp))
    }

    /// Plays each on the same luck. The first is what the others are compared with.
    pub fn race(&mut self, loadouts: Vec<Loadout>, plan: &PlayPlan, fights: u64) -> Result<Vec<Trial>> {
        let models: Vec<_> = loadouts.iter().map(|loadout| self.model(loadout)).try_collect()?;
        let policies = models.iter().map(|model| self.simulator.policy(model, plan)).collect_vec();
        self.learnt.races += 1;
        let fights = fights.min(self.most_work / self.learnt.fight_work.max(1)).max(FEWEST_FIGHTS);
        let samples =
            self.simulator.race(&models.iter().zip(&policies).collect_vec(), self.learnt.races, fights)?;
        (self.learnt.model_work, self.learnt.fight_work) =
            (Simulator::work_of(&models[0]), samples[0].work_per_fight());
        let trials = loadouts
            .into_iter()
            .zip(&samples)
            .map(|(loadout, sample)| self.trial(loadout, sample, plan))
            .collect_vec();
        for (trial, sample) in trials.iter().zip(&samples).skip(1) {
            let (mean, (_, error)) =
                (sample.mean(score).midpoint(samples[0].mean(score)), sample.lead(&samples[0], score));
            let (gain, error) =
                (trial.strength - trials[0].strength, error / (mean * (1.0 - mean)).max(1e-4));
            self.learnt.regression.observe(&trials[0].loadout, &trial.loadout, gain, error);
        }
        self.learnt.trials.extend(trials.iter().cloned());
        Ok(trials)
    }

    fn trial(&self, loadout: Loadout, sample: &Sample, plan: &PlayPlan) -> Trial {
        let chance = sample.chance();
        // With a few usual results mixed in, for a sample that has no wins or no losses.
        let mean_of = |is_won: bool, usual: f32| {
            let scores = sample
                .results
                .iter()
                .filter(|&&result| (result >= 1.0) == is_won)
                .map(|&result| f64::from(score(result)))
                .collect_vec();
            (scores.iter().sum::<f64>() + 3.0 * f64::from(score(usual))) / (scores.len() as f64 + 3.0)
        };
        let on_a_win = if chance > self.confidence {
            mean_of(true, 1.3).min(f64::from(score(1.5)))
        } else {
            mean_of(true, 1.3)
        };
        let needed = log_odds(
            self.confidence * on_a_win
                + (1.0 - self.confidence) * mean_of(false, 0.8).max(f64::from(score(0.6))),
        );
        let (cost, strength) = (self.racks.catalog.cost(&loadout).micros(), log_odds(sample.mean(score)));
        // The chance has the last word on which side of the confidence it is.
        let needed = if (chance >= self.confidence) == (strength >= needed) {
            needed
        } else {
            strength + 0.3 * (log_odds(self.confidence) - log_odds(chance)).clamp(-1.0, 1.0)
        };
        Trial { loadout, cost, chance, fights: sample.len(), strength, needed, plan: plan.clone() }
    }

    pub fn tried(&mut self, loadout: &Loadout, plan: &PlayPlan, fights: u64) -> Result<Trial> {
        Ok(self.race(vec![loadout.clone()], plan, fights)?.remove(0))
    }

    /// With only as many fights as it takes to tell roughly which side of `chance` it is on.
    fn glanced(&mut self, loadout: &Loadout, plan: &PlayPlan, chance: f64) -> Result<Trial> {
        let first =
            self.tried(loadout, plan, if self.learnt.fight_work > 0 { GLANCE / 5 } else { FEWEST_FIGHTS })?;
        let is_clear = first.chance_give_or_take(3.0) < chance || first.chance_give_or_take(-3.0) >= chance;
        if is_clear { Ok(first) } else { self.tried(loadout, plan, GLANCE) }
    }

    /// Lets the play adapt to the loadout, until its chance is `enough`.
    pub fn coached(&mut self, trial: &Trial, work: u64, enough: f64) -> Result<Trial> {
        let (model, mut plan) = (self.model(&trial.loadout)?, trial.plan.clone());
        if !self.simulator.improve(&model, &mut plan, work, enough)? {
            return Ok(trial.clone());
        }
        self.tried(&trial.loadout, &plan, self.affordable(work / 12, 1))
    }

    pub fn rows(&mut self, trial: &Trial, work: u64) -> Result<Vec<Tactic>> {
        let model = self.model(&trial.loadout)?;
        self.simulator.rows(&model, &trial.plan, work)
    }

    /// What one loadout takes to be made ready and to fight this often.
    pub fn work_of(&self, fights: u64) -> u64 {
        self.learnt.model_work + fights * self.learnt.fight_work
    }

    /// The fights that each of `count` loadouts can have.
    pub fn affordable(&self, work: u64, count: usize) -> u64 {
        (work / self.learnt.fight_work.max(1) / count.max(1) as u64).clamp(2 * FEWEST_FIGHTS, MOST_FIGHTS)
    }

    /// Bisects on a cap on each item's price. Returns the cheapest loadout tried that reaches `chance`, or else the strongest;
    /// `None` if none fits the budget.
    pub fn bisected(&mut self, plan: &PlayPlan, chance: f64, budget: i64) -> Result<Option<Trial>> {
        let wares = self.racks.racks.iter().flat_map(|rack| &rack.wares);
        let prices = wares
            .map(|(position, _)| self.racks.catalog.item(*position).cost.micros())
            .chain([0, i64::MAX])
            .sorted()
            .dedup()
            .collect_vec();
        let (mut low, mut high, mut best) = (0, prices.len(), None::<Trial>);
        // The least is tried first, since many bosses need nothing.
        let mut middle = 0;
        while low < high {
            let loadout = self
                .racks
                .filled(prices[middle])?
                .filter(|loadout| self.racks.catalog.cost(loadout).micros() <= budget);
            let trial = loadout.map(|loadout| self.glanced(&loadout, plan, chance)).transpose()?;
            match &trial {
                Some(trial) if trial.chance < chance => low = middle + 1,
                _ => high = middle,
            }
            let merit = |trial: &Trial| {
                if trial.chance >= chance { f64::MAX / (2.0 + trial.cost as f64) } else { trial.strength }
            };
            best = best.into_iter().chain(trial).max_by(|a, b| merit(a).total_cmp(&merit(b)));
            middle = low.midpoint(high);
        }
        Ok(best)
    }

    pub fn proposer(&mut self, demand: Demand) -> Proposer<'_, 'a> {
        Proposer { racks: &mut self.racks, regression: &self.learnt.regression, demand }
    }

    fn survey(&mut self, from: &Trial, work: u64) -> Result<()> {
        let mut changes = self.racks.changes(&from.loadout);
        fastrand::Rng::with_seed(self.learnt.races).shuffle(&mut changes);
        // Dropping what is held always counts. Of the rest, a sample is enough for the regression.
        changes.sort_by_key(|change| change.taken.is_some());
        let (mut loadouts, most) = (
            vec![from.loadout.clone()],
            ((work / self.work_of(2 * FEWEST_FIGHTS)) as usize).clamp(SURVEYED[0], SURVEYED[1]),
        );
        for change in changes {
            let next = self.racks.changed(&from.loadout, change);
            if loadouts.len() < most && self.racks.is_legal(&next)? {
                loadouts.push(next);
            }
        }
        self.learnt.regression.fade();
        let fights = self.affordable(work, loadouts.len());
        self.race(loadouts, &from.plan, fights)?;
        self.learnt.regression.fit();
        Ok(())
    }

    /// Races the most promising proposals against `from`, and returns the best of them all.
    pub fn step(&mut self, from: &Trial, aim: Aim, demand: Demand, work: u64) -> Result<Trial> {
        let proposals = self.proposer(demand).proposals(&from.loadout)?;
        let lacking = from.lack().clamp(-LONGEST_STEP, LONGEST_STEP);
        let cheapest_with = |gain: f64| proposals.iter().filter(move |proposal| proposal.gain >= gain);
        let strongest = |budget: i64| {
            proposals
                .iter()
                .filter(move |proposal| proposal.cost <= budget)
                .sorted_by(|a, b| b.gain.total_cmp(&a.gain))
        };
        let runners: Vec<&Proposal> = match aim {
            Aim::BestChance { budget, .. } => strongest(budget)
                .take(RACED / 2)
                .interleave(strongest(budget).step_by(12).take(RACED / 2))
                .collect(),
            Aim::CheapestWin => {
                let near =
                    [0.0, 0.12, -0.12, 0.3].map(|more| cheapest_with(lacking + more).take(3).collect_vec());
                let halfway = cheapest_with(lacking / 2.0).take(2);
                (0..3)
                    .flat_map(|rank| near.iter().filter_map(move |own| own.get(rank).copied()))
                    .interleave(halfway)
                    .chain(strongest(i64::MAX).take(2))
                    .collect()
            }
        };
        let runners = runners.into_iter().map(|proposal| proposal.loadout.clone()).unique().take(RACED);
        let loadouts = [from.loadout.clone()].into_iter().chain(runners).collect_vec();
        // What strength costs hereabouts, in millionths.
        let [less, more] = [-0.3, 0.3].map(|more| {
            cheapest_with(more)
                .next()
                .map_or(from.cost as f64 * (1.0 + more), |proposal| proposal.cost as f64)
        });
        let price = ((more - less) / 0.6).max(0.05 * from.cost as f64).max(1.0);
        let merit = |trial: &Trial| match (aim, trial.lack()) {
            (Aim::BestChance { .. }, _) => trial.strength,
            (Aim::CheapestWin, lack) => {
                -(trial.cost as f64
                    + price * if lack > 0.0 { 1.3 * lack + lack * lack } else { 0.5 * lack.max(-0.6) })
            }
        };
        let best_first =
            |trials: Vec<Trial>| trials.into_iter().sorted_by(|a, b| merit(b).total_cmp(&merit(a)));
        let fights = self.affordable(work / 2, loadouts.len());
        let finalists = best_first(self.race(loadouts, &from.plan, fights)?)
            .take(3)
            .map(|trial| trial.loadout)
            .collect_vec();
        let fights = self.affordable(work / 2, finalists.len());
        let best = best_first(self.race(finalists, &from.plan, fights)?).next().expect("a race has a runner");
        self.learnt.regression.fit();
        Ok(best)
    }

    /// Steps grow, since the first need only be roughly right.
    pub fn climb(&mut self, mut at: Trial, aim: Aim, work: u64) -> Result<Trial> {
        let (most_work, mut size, mut failures, mut record) =
            (self.work() + work, work as f64 / 45.0, 0, f64::NEG_INFINITY);
        while self.work() < most_work && failures < PATIENCE {
            let (is_done, enough, merit) = match aim {
                Aim::CheapestWin if at.chance >= self.confidence => (
                    at.cost == 0 && at.chance_give_or_take(-2.0) >= self.confidence,
                    1.0,
                    1e3 / libm::log(2.0 + at.cost as f64),
                ),
                Aim::CheapestWin => (false, 1.0, at.strength - 20.0),
                Aim::BestChance { enough, .. } => (
                    at.chance_give_or_take(if enough < 0.99 { -2.0 } else { 0.0 }) >= enough,
                    enough,
                    at.strength,
                ),
            };
            // Where only a win is asked for, a climb that is far behind is given up.
            let spent = 1.0 - (most_work - self.work()) as f64 / work as f64;
            if is_done
                || (enough <= self.confidence
                    && enough < 1.0
                    && at.chance_give_or_take(2.0) < enough * Target::pace(spent))
            {
                break;
            }
            // Where nothing comes near, only a large gain is a reason to go on.
            let is_hopeless = at.chance < 0.02;
            let least_gain = if is_hopeless { 0.25 } else { 0.01 };
            failures = if merit > record + least_gain { 0 } else { failures + 1 + u32::from(is_hopeless) };
            record = record.max(merit);
            let [survey, race, play] =
                SPLIT.map(|part| (part * size.min((most_work - self.work()) as f64)) as u64);
            let is_trimming = matches!(aim, Aim::CheapestWin)
                && ((most_work - self.work()) as f64) < TRIMMING * work as f64;
            self.survey(&at, survey)?;
            at = self.step(&at, aim, Demand::Nothing, race)?;
            if !(is_trimming && at.chance > 0.7) {
                at = self.coached(&at, play, enough.min(0.99).max(self.confidence + 0.005))?;
            }
            let left = most_work.saturating_sub(self.work());
            if failures + 1 >= PATIENCE
                && matches!(aim, Aim::CheapestWin)
                && at.chance >= self.confidence
                && left > work / 10
            {
                at = self.cheaper_nearby(&at, left.min(work / 8))?.inspect(|_| failures = 0).unwrap_or(at);
            }
            size = (size * if is_hopeless { 1.0 } else { 1.25 }).min(work as f64 / 7.0);
        }
        Ok(at)
    }
}
