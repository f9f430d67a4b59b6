//! Racing changed plans against the plan, on the same luck.
//!
//! The field is halved and the fights are doubled, heat by heat, so most of the work goes to the few that may be better.

use super::edits::Edit;
use super::fights::{Sample, Stream, sample, score};
use crate::combat::model::{Model, Policy};
use crate::error::Result;
use crate::limits;
use crate::run::each;
use itertools::Itertools;

const HEATS: usize = 5;
const FINALISTS: usize = 4;
/// Fights from which on a heat goes mostly by wins.
const COUNTING_FIGHTS: u64 = 1_000;
/// Standard errors by which a lead is so clear that the race is over.
const CLEAR_LEAD: f64 = 3.0;

pub struct Rival {
    pub edit: Edit,
    pub policy: Policy,
    /// What it must gain to be worth its added words.
    pub price: f64,
    pub sample: Sample,
}

/// A score that every fight tells something of, for the heats that are too short to count wins in.
fn early_score(result: f32) -> f32 {
    if result >= 1.0 { 1.0 - 0.5 * (2.0 - result).powi(2) } else { 0.4 * result * result }
}

pub struct Race<'a> {
    pub model: &'a Model,
    pub luck: Stream,
    /// The plan's own fights.
    pub baseline: Sample,
    pub has_chance: bool,
    /// In terms added up.
    pub work: u64,
}

impl<'a> Race<'a> {
    pub fn new(model: &'a Model, luck: Stream, has_chance: bool) -> Self {
        Self { model, luck, baseline: Sample::default(), has_chance, work: 0 }
    }

    /// Without chance, one fight tells all.
    fn enough(&self, fights: u64) -> u64 {
        if self.has_chance { fights } else { 1 }
    }

    /// Plays the plan's sample on to `fights`.
    pub fn extend_baseline(&mut self, policy: &Policy, fights: u64) -> Result<()> {
        let more =
            sample(self.model, policy, self.luck, self.baseline.len()..self.enough(fights), limits::ROUNDS)?;
        self.work += more.work;
        self.baseline.add(more);
        Ok(())
    }

    /// Rows that only stall would otherwise take most of the time.
    pub fn most_rounds(&self) -> u32 {
        (2 * self.baseline.longest).clamp(if self.baseline.longest == 0 { 150 } else { 30 }, limits::ROUNDS)
    }

    /// Plays each rival's sample on to `fights`. One whose rows fail is dropped.
    pub fn play_on(&mut self, rivals: &mut Vec<Rival>, fights: u64, most_rounds: u32) {
        let play = |rival: &Rival| {
            sample(self.model, &rival.policy, self.luck, rival.sample.len()..self.enough(fights), most_rounds)
                .ok()
        };
        let played = each(rivals, play);
        self.work += played.iter().flatten().map(|more| more.work).sum::<u64>();
        let mut played = played.into_iter();
        rivals.retain_mut(|rival| played.next().flatten().map(|more| rival.sample.add(more)).is_some());
    }

    /// Returns those that are left at the end, the best first.
    pub fn finalists(
        &mut self,
        policy: &Policy,
        mut rivals: Vec<Rival>,
        first_heat: u64,
    ) -> Result<Vec<Rival>> {
        let most_rounds = self.most_rounds();
        for fights in (0..HEATS).map(|heat| first_heat << heat) {
            self.extend_baseline(policy, fights)?;
            self.play_on(&mut rivals, fights, most_rounds);
            let places = (rivals.len() / 2).max(FINALISTS);
            let hope = |rival: &Rival| {
                let (mean, error) = rival
                    .sample
                    .lead(&self.baseline, if fights < COUNTING_FIGHTS { early_score } else { score });
                // A row that changes nothing here stays, since another loadout may have what it uses.
                let is_alive = mean + error > rival.price && (error > 0.0 || mean > 0.0);
                is_alive.then_some(mean - rival.price + if places == FINALISTS { 0.0 } else { 0.5 * error })
            };
            let ranked = rivals.into_iter().filter_map(|rival| Some((hope(&rival)?, rival)));
            rivals =
                ranked.sorted_by(|a, b| b.0.total_cmp(&a.0)).take(places).map(|(_, rival)| rival).collect();
            if rivals.first().is_none_or(|first| places == FINALISTS && self.leads(first, CLEAR_LEAD)) {
                break;
            }
        }
        Ok(rivals)
    }

    /// Whether it earns its price, with so many standard errors to spare.
    pub fn leads(&self, rival: &Rival, errors: f64) -> bool {
        let (mean, error) = rival.sample.lead(&self.baseline, score);
        mean > errors * error + rival.price && (error > 0.0 || mean > 0.0)
    }
}
