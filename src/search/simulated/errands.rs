//! What a shopper is asked once it has climbed: which trial to settle, and the answers to other questions about the boss.

use super::proposals::Demand;
use super::shopper::{Aim, Learnt, Shopper, Trial};
use crate::combat::PlayPlan;
use crate::error::Result;
use crate::search::Loadout;
use itertools::Itertools;
use std::cmp::Reverse;

/// Trials that are played again before one is settled, and that are kept for later questions.
const SHORTLIST: usize = 10;
const KEPT: usize = 60;
/// Enough to tell a sure loss from a likely win.
const SCREENING_FIGHTS: u64 = 40;
/// Cheaper loadouts that are solved exactly around one that wins.
const NEAREST: usize = 12;
/// About the chance that better play may still add.
const NEAR_MISS: f64 = 0.04;
/// Steps towards the cheapest win with or without one item.
const STEPS_FOR_ITEM: usize = 4;

impl Learnt {
    /// Keeps the trials that no cheaper one beats.
    pub fn trim(&mut self) {
        self.trials.sort_by(|a, b| a.cost.cmp(&b.cost).then(b.strength.total_cmp(&a.strength)));
        let mut record = f64::NEG_INFINITY;
        self.trials.retain(|trial| {
            let is_record = trial.strength > record;
            record = record.max(trial.strength);
            is_record
        });
        let stride = self.trials.len().div_ceil(KEPT).max(1);
        self.trials = self.trials.iter().step_by(stride).cloned().collect();
    }
}

impl Shopper<'_, '_> {
    /// A loadout that wins about half of its fights, where a change of play shows most plainly. `None` if none is legal.
    pub fn evenly_matched(&mut self, plan: &PlayPlan) -> Result<Option<Trial>> {
        self.bisected(plan, 0.4, i64::MAX)
    }

    /// Play matters most, so it is learnt first, on ever cheaper [even](Self::evenly_matched) loadouts. Returns one that nearly wins with it.
    pub fn learn_play(&mut self, mut even: Trial, work: u64) -> Result<Trial> {
        loop {
            // Past a cliff all is won, so there is nothing to learn. Other play may win just below it.
            let below = self
                .learnt
                .trials
                .iter()
                .filter(|trial| trial.cost < even.cost && even.chance > self.confidence);
            let pupil = below
                .max_by_key(|trial| trial.cost)
                .map_or(even.clone(), |below| Trial { plan: even.plan.clone(), ..below.clone() });
            let part = work / if even.chance > 0.0 { 3 } else { 8 };
            let coached = self.coached(&pupil, part, self.confidence.midpoint(1.0))?;
            let has_room =
                self.work() + part / 2 < work && pupil.cost > 0 && coached.chance > pupil.chance + 0.05;
            let coached = if coached.chance == 0.0 && even.chance > 0.0 { even } else { coached };
            match has_room.then(|| self.evenly_matched(&coached.plan)).transpose()?.flatten() {
                Some(next) => even = next,
                None => {
                    return Ok(self
                        .bisected(&coached.plan, self.confidence - 0.1, i64::MAX)?
                        .unwrap_or(coached));
                }
            }
        }
    }

    /// A win that is cheaper than `from` and a few changes away, if a glance at many finds one. Where a stat has a
    /// threshold, a straight line does not lead there.
    pub fn cheaper_nearby(&mut self, from: &Trial, work: u64) -> Result<Option<Trial>> {
        let most = (work / 2 / self.work_of(SCREENING_FIGHTS)) as usize;
        let mut runners = self.proposer(Demand::Nothing).cheaper_neighbours(&from.loadout, most)?;
        let (confidence, mut trials) = (self.confidence, Vec::new());
        for fights in [
            SCREENING_FIGHTS,
            self.affordable(work / 4, 3 * SHORTLIST),
            self.affordable(work / 4, SHORTLIST / 2),
        ] {
            runners.insert(0, from.loadout.clone());
            let hopefuls = self
                .race(runners, &from.plan, fights)?
                .into_iter()
                .skip(1)
                .filter(|trial| trial.cost < from.cost && trial.chance_give_or_take(1.0) >= confidence);
            let places = if trials.is_empty() { 3 * SHORTLIST } else { SHORTLIST / 2 };
            trials = hopefuls
                .k_smallest_by_key(places, |trial| (trial.chance < confidence, trial.cost))
                .collect_vec();
            runners = trials.iter().map(|trial| trial.loadout.clone()).collect();
        }
        Ok(trials.into_iter().find(|trial| trial.chance >= confidence))
    }

    /// Goes down from a win, to a cheaper one nearby or else to a near miss that better play lifts to one. Returns each, dearest first.
    pub fn haggled(&mut self, mut win: Trial, work: u64) -> Result<Vec<Trial>> {
        let (end, mut wins, mut missed) = (self.work() + work, Vec::new(), Vec::new());
        while self.work() < end && win.cost > 0 {
            let next =
                match self.cheaper_nearby(&win, work / 10)?.filter(|next| !missed.contains(&next.loadout)) {
                    Some(next) => next,
                    None => {
                        let nearest = self.strongest_below(&win, win.cost, &missed)?.into_iter().next();
                        let Some(miss) = nearest
                            .filter(|miss| miss.chance_give_or_take(2.0) >= self.confidence - NEAR_MISS)
                        else {
                            break;
                        };
                        self.coached(
                            &miss,
                            end.saturating_sub(self.work()).min(work / 2),
                            self.confidence + 0.015,
                        )?
                    }
                };
            let again = self.tried(&next.loadout, &next.plan, self.affordable(work / 12, 1))?;
            if again.chance_give_or_take(0.5) >= self.confidence {
                wins.push(again.clone());
                win = again;
            } else {
                missed.push(again.loadout);
                win.plan = again.plan;
            }
        }
        Ok(wins)
    }

    /// Of the trials that cost `least` or more, played again with the latest plan. Each `attempt` asks for a wider lead.
    pub fn cheapest_likely_win(
        &mut self,
        last: &Trial,
        least: i64,
        attempt: usize,
        work: u64,
    ) -> Result<Option<Trial>> {
        let (confidence, lead) = (self.confidence, 0.5 + 0.7 * attempt as f64);
        let mut cheapest = self.step_until_it_wins(last, lead, work / 2)?.filter(|trial| trial.cost >= least);
        let most = cheapest.as_ref().map_or(i64::MAX, |trial| trial.cost);
        let hopefuls = self.learnt.trials.iter().filter(|trial| {
            (least..most).contains(&trial.cost) && trial.chance_give_or_take(1.0) >= confidence - 0.01
        });
        // One glance can flatter, so those seen longest come first.
        let by_promise =
            hopefuls.sorted_by_key(|trial| (trial.chance_give_or_take(-1.5) < confidence - 0.02, trial.cost));
        let shortlist = by_promise.unique_by(|trial| &trial.loadout).take(SHORTLIST).cloned().collect_vec();
        let fights = self.affordable(work / 2, shortlist.len() + 3);
        for trial in shortlist.into_iter().sorted_by_key(|trial| trial.cost) {
            let mut again = self.tried(&trial.loadout, &last.plan, fights)?;
            if again.chance_give_or_take(-lead) < confidence && trial.plan != last.plan {
                again = self.tried(&trial.loadout, &trial.plan, fights)?;
            }
            if again.chance_give_or_take(-lead) >= confidence {
                cheapest = Some(again);
                break;
            }
        }
        Ok(cheapest)
    }

    /// Adds the cheapest strength that the regression knows of, a little at a time.
    fn step_until_it_wins(&mut self, from: &Trial, lead: f64, work: u64) -> Result<Option<Trial>> {
        let fights = self.affordable(work, 5);
        let mut at = self.tried(&from.loadout, &from.plan, fights)?;
        for more in [0.04, 0.08, 0.15, 0.3, 0.6] {
            if at.chance_give_or_take(-lead) >= self.confidence || at.chance < 0.5 * self.confidence {
                break;
            }
            let proposals = self.proposer(Demand::Nothing).proposals(&at.loadout)?;
            let Some(next) = proposals.iter().find(|proposal| proposal.gain >= at.lack().max(0.0) + more)
            else {
                break;
            };
            at = self.tried(&next.loadout, &at.plan, fights)?;
        }
        Ok(Some(at).filter(|at| {
            at.chance_give_or_take(-lead) >= self.confidence || (at.chance == 1.0 && self.confidence == 1.0)
        }))
    }

    /// Those that cost under `most` and should be strongest, less some that are already known.
    pub fn strongest_below(&mut self, from: &Trial, most: i64, known: &[Loadout]) -> Result<Vec<Trial>> {
        let proposals = self
            .proposer(Demand::Nothing)
            .proposals(&from.loadout)?
            .into_iter()
            .map(|proposal| (proposal.loadout, proposal.cost));
        let all = proposals.chain(self.learnt.trials.iter().map(|trial| (trial.loadout.clone(), trial.cost)));
        let open = all
            .filter(|(loadout, cost)| *cost < most && !known.contains(loadout))
            .map(|(loadout, _)| loadout)
            .unique();
        let regression = &self.learnt.regression;
        let likeliest = open
            .k_largest_by(4 * NEAREST, |a, b| regression.strength(a).total_cmp(&regression.strength(b)))
            .collect_vec();
        let trials = self
            .race([from.loadout.clone()].into_iter().chain(likeliest).collect(), &from.plan, 300)?
            .into_iter()
            .skip(1);
        let near = trials.filter(|trial| trial.chance_give_or_take(2.0) >= self.confidence - 0.15);
        Ok(near.k_largest_by(NEAREST, |a, b| a.strength.total_cmp(&b.strength)).collect())
    }

    /// The strongest found for a budget in millionths, and then up to `top` in all of those next to it.
    pub fn best_within(&mut self, from: &Trial, budget: i64, top: usize, work: u64) -> Result<Vec<Trial>> {
        let known = self.learnt.trials.iter().chain([from]).filter(|trial| trial.cost <= budget);
        let known = known
            .max_by(|a, b| {
                a.chance_give_or_take(-2.0)
                    .total_cmp(&b.chance_give_or_take(-2.0))
                    .then(a.strength.total_cmp(&b.strength))
            })
            .cloned();
        let starts = known
            .into_iter()
            .chain(self.bisected(&from.plan, 1.0, budget)?)
            .map(|trial| trial.loadout)
            .unique()
            .collect_vec();
        if starts.is_empty() {
            return Ok(Vec::new());
        }
        let start = self.race(starts, &from.plan, 1_000)?.into_iter().min_by(|a, b| {
            b.chance.total_cmp(&a.chance).then(if a.chance < 1.0 {
                b.strength.total_cmp(&a.strength)
            } else {
                a.cost.cmp(&b.cost)
            })
        });
        let best =
            self.climb(start.expect("there is a start"), Aim::BestChance { budget, enough: 0.999 }, work)?;
        let others = self
            .proposer(Demand::Nothing)
            .proposals(&best.loadout)?
            .into_iter()
            .filter(|proposal| proposal.cost <= budget);
        let others = others.k_largest_by(top - 1, |a, b| a.gain.total_cmp(&b.gain)).map(|other| Trial {
            loadout: other.loadout,
            cost: other.cost,
            ..best.clone()
        });
        Ok([best.clone()].into_iter().chain(others).collect())
    }

    /// The dearest loadout if it seems to lose, and otherwise the dearest trial that still does once its play has adapted.
    pub fn dearest_likely_loss(&mut self, from: &Trial, work: u64) -> Result<Vec<Trial>> {
        let dearest = self.racks.filled(i64::MAX)?;
        let mut at = dearest.map(|loadout| self.tried(&loadout, &from.plan, 400)).transpose()?;
        if let Some(Trial { loadout, .. }) = at.as_ref().filter(|at| at.chance >= self.confidence) {
            // The regression knows little of loadouts this dear, so each is tried that lacks one or two kinds of item.
            let without = |dropped: Vec<(usize, usize)>| {
                loadout.with_copies(
                    loadout.copies().filter(|copy| !dropped.contains(copy)),
                    &self.racks.solver.game,
                )
            };
            let lesser = (1..=2)
                .flat_map(|count| loadout.copies().dedup().combinations(count))
                .map(without)
                .take(4 * SHORTLIST);
            let mut runners = vec![loadout.clone()];
            for lesser in lesser.collect_vec() {
                runners.extend(self.racks.is_legal(&lesser)?.then_some(lesser));
            }
            self.race(runners, &from.plan, 200)?;
        }
        // Down from there, by what gives up most strength for least gold.
        for _ in 0..self.racks.racks.len() + STEPS_FOR_ITEM {
            let Some(held) = at.as_ref().filter(|at| at.chance >= self.confidence).cloned() else { break };
            let proposals = self.proposer(Demand::Nothing).proposals(&held.loadout)?;
            let next = proposals
                .iter()
                .rfind(|proposal| proposal.gain <= held.lack().max(-1.0) - 0.1)
                .or(proposals.iter().min_by(|a, b| a.gain.total_cmp(&b.gain)));
            at = next.map(|next| self.tried(&next.loadout, &from.plan, 400)).transpose()?;
        }
        let losses =
            self.learnt.trials.iter().filter(|trial| trial.chance_give_or_take(1.0) < self.confidence);
        for loss in losses
            .sorted_by_key(|trial| Reverse(trial.cost))
            .unique_by(|trial| &trial.loadout)
            .take(SHORTLIST)
            .cloned()
            .collect_vec()
        {
            let coached = self.coached(&loss, work / 6, self.confidence + 0.02)?;
            if coached.chance_give_or_take(1.0) < self.confidence {
                return Ok(vec![coached]);
            }
        }
        Ok(Vec::new())
    }

    /// The cost in millionths of the cheapest win found that meets a demand, with the play of `from`. One at `least` ends the search.
    pub fn cheapest_that(
        &mut self,
        demand: Demand,
        from: &Trial,
        least: i64,
        work: u64,
    ) -> Result<Option<i64>> {
        let Some(mended) = self.proposer(demand).mended(&from.loadout)? else { return Ok(None) };
        let first = self.learnt.trials.len();
        let mut at = self.tried(&mended, &from.plan, 600)?;
        for step in 0..3 * STEPS_FOR_ITEM {
            if at.cost <= least && at.chance_give_or_take(-0.5) >= self.confidence {
                break;
            }
            let has_win = self.learnt.trials[first..].iter().any(|trial| trial.chance >= self.confidence);
            if has_win && step >= STEPS_FOR_ITEM / 2 {
                break;
            }
            // That nothing wins without an item is a strong claim, so the play gets its chance too.
            if step >= STEPS_FOR_ITEM {
                at = self.coached(&at, work, self.confidence + 0.01)?;
            }
            at = self.step(&at, Aim::CheapestWin, demand, work / 2)?;
        }
        let wins = self.learnt.trials[first..]
            .iter()
            .filter(|trial| trial.chance_give_or_take(-0.5) >= self.confidence);
        Ok(wins
            .map(|trial| trial.cost)
            .min()
            .or((at.chance_give_or_take(2.0) >= self.confidence).then_some(at.cost)))
    }
}
