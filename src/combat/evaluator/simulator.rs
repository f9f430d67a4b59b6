//! The simulator as a search sees it: trying a loadout, improving its play, and measuring the result.

use super::state_by_state::set_means;
use crate::combat::exact::states::Means;
use crate::combat::model::{Model, Policy};
use crate::combat::simulate::{
    Coach, Plan, Played, Repertoire, Sample, Stream, Tally, Target, log_of_fight, measure, sample, tally,
};
use crate::combat::{Basis, Chance, Context, Measured};
use crate::error::{Result, error};
use crate::game::{Decimal, Rules, Tactic};
use crate::limits;
use crate::run::{each, go_on};

/// Tidying a plan gets one part in this many of the work of finding it.
const TIDYING_SHARE: u64 = 5;
/// In terms added up: once a hasty measure has taken this, it does not go on to several times as many fights.
const HASTY_WORK: u64 = 60_000_000;

pub struct Simulator<'a> {
    context: Context<'a>,
    /// Made for the first model whose play is to be found.
    coach: Option<Coach<'a>>,
    /// In terms added up, less the coach's.
    work: u64,
}

impl<'a> Simulator<'a> {
    /// What compiling one more loadout takes, in terms added up.
    pub fn work_of(model: &Model) -> u64 {
        400_000 + 25_000 * model.layout.field_count as u64
    }

    pub(super) fn new(context: Context<'a>) -> Result<Self> {
        if context.has_chance && context.game.rules.confidence == Decimal::ONE {
            let error = error!(
                "a confidence of 1 cannot be simulated, since no number of fights shows that none is ever lost; lower it, as to 0.99, or solve the fight exactly"
            );
            return Err(error.flags("--confidence, --odds exact"));
        }
        Ok(Self::unchecked(context))
    }

    /// For figures that no verdict rests on.
    pub(super) fn unchecked(context: Context<'a>) -> Self {
        Self { context, coach: None, work: 0 }
    }

    pub fn work(&self) -> u64 {
        self.work + self.coach.as_ref().map_or(0, |coach| coach.work)
    }

    fn fixed_tactics(&self) -> Option<&'a [Tactic]> {
        self.context.game.rules.battle.fixed_tactics()
    }

    /// The model should be of the strongest loadout. It is probed unless that has been `known` since an earlier search.
    pub fn first_plan(&mut self, model: &Model, known: &mut Option<Repertoire>) -> Result<Plan> {
        if self.fixed_tactics().is_none() && self.coach.is_none() {
            let Context { game, has_chance, progress, .. } = self.context;
            let stream = Stream::for_search(game.rules.seed);
            let repertoire = known.take().map_or_else(|| Repertoire::probed(model, stream), Ok)?;
            self.coach = Some(Coach::new(known.insert(repertoire).clone(), stream, has_chance, progress));
        }
        self.coach.as_mut().map_or_else(|| Ok(Plan::default()), |coach| coach.first_plan(model))
    }

    /// Returns whether the rows have changed.
    pub fn improve(&mut self, model: &Model, plan: &mut Plan, work: u64, enough: f64) -> Result<bool> {
        let before = plan.clone();
        self.coached(model, plan, Target { work, chance: enough, needed: None })?;
        Ok(!plan.has_rows_of(&before))
    }

    fn coached(&mut self, model: &Model, plan: &mut Plan, target: Target) -> Result<Option<bool>> {
        self.coach.as_mut().map_or(Ok(None), |coach| coach.improve(model, plan, target))
    }

    pub fn policy(&mut self, model: &Model, plan: &Plan) -> Policy {
        let fixed = self.fixed_tactics().unwrap_or_default();
        self.coach.as_mut().map_or_else(|| Policy::new(model, fixed), |coach| coach.policy(plan, model))
    }

    /// Some fights of each rival, on the same luck. Each `number` has other luck.
    pub fn race(&mut self, rivals: &[(&Model, &Policy)], number: u64, fights: u64) -> Result<Vec<Sample>> {
        go_on(self.context.progress)?;
        let stream = Stream::for_search(self.context.game.rules.seed).branch(u64::MAX - number);
        let fights = if self.context.has_chance { fights } else { 1 };
        let samples =
            each(rivals, |(model, policy)| sample(model, policy, stream, 0..fights, limits::ROUNDS));
        let samples = samples.into_iter().collect::<Result<Vec<_>>>()?;
        self.work += samples
            .iter()
            .zip(rivals)
            .map(|(sample, (model, _))| sample.work + Self::work_of(model))
            .sum::<u64>();
        Ok(samples)
    }

    /// The plan as advice for this loadout. With no work to tidy it, it is as it stands.
    pub fn rows(&mut self, model: &Model, plan: &Plan, work: u64) -> Result<Vec<Tactic>> {
        let fixed = self.fixed_tactics().unwrap_or_default();
        match &mut self.coach {
            None => Ok(fixed.into()),
            Some(coach) if work == 0 => Ok(coach.tactics(plan, model)),
            Some(coach) => coach.tidied(model, plan, work),
        }
    }

    /// `None` if the search has given up on the chance that is needed. Rows that are only to show a win are not tidied.
    pub(super) fn search(&mut self, model: &Model, target: Target) -> Result<Option<Vec<Tactic>>> {
        let mut plan = self.first_plan(model, &mut None)?;
        let tidying = match self.coached(model, &mut plan, target)? {
            Some(false) => return Ok(None),
            Some(true) => 0,
            None => self.work().max(target.work / 8).min(target.work).div_ceil(TIDYING_SHARE),
        };
        self.rows(model, &plan, tidying).map(Some)
    }

    /// A confidence very near 1 takes a finer one, or a few hundred wins would pass for it.
    pub(super) fn margin(&self) -> f64 {
        let Rules { margin, confidence, .. } = self.context.game.rules;
        let doubt = 1.0 - confidence.to_f64();
        if doubt > 0.0 && doubt < margin / 2.0 { (2.0 * doubt).max(margin / 3.0) } else { margin }
    }

    fn stream(&self) -> Stream {
        Stream::for_measure(self.context.game.rules.seed)
    }

    fn tally(&self, model: &Model, policy: &Policy, needed: Option<f64>) -> Result<(Chance, Tally)> {
        let mut all = Tally::default();
        let mut play = |fights| {
            go_on(self.context.progress)?;
            let more = tally(model, policy, self.stream(), fights)?;
            let wins = more.wins;
            all.add(more);
            Ok(Played { wins, are_last: self.context.game.rules.is_hasty && all.work > HASTY_WORK })
        };
        let chance = match self.context.has_chance {
            true => measure(self.margin(), needed, play)?,
            false => Chance {
                value: (play(0..1)?.wins as u32).into(),
                basis: Basis::Simulated,
                fights: 1,
                ..Chance::default()
            },
        };
        Ok((chance, all))
    }

    /// On luck that played no part in any choice. It stops short of the margin once the chance is clear of `needed`.
    pub(super) fn measure(&self, model: &Model, rows: &[Tactic], needed: Option<f64>) -> Result<Measured> {
        let (rules, (chance, all)) =
            (&self.context.game.rules, self.tally(model, &Policy::new(model, rows), needed)?);
        let (unrounded_chance, wins) = (all.wins as f64 / all.fights as f64, all.wins.max(1) as f64);
        let is_win = chance.value >= rules.confidence;
        let mut measured =
            Measured { chance, unrounded_chance, is_win, tactics: Some(rows.into()), ..Measured::default() };
        let of_member = |uses: &[u64]| {
            uses[..rules.move_names().count()].iter().map(|&uses| uses as f64 / all.fights as f64).collect()
        };
        let means = Means {
            length: all.length as f64 / wins,
            last: all.last.iter().map(|&total| total as f64 / wins).collect(),
            uses: all.uses.chunks(limits::MOVES).map(of_member).collect(),
        };
        set_means(&mut measured, means, model, self.context)?;
        Ok(measured)
    }

    pub(super) fn plain_chance(&self, model: &Model) -> Result<Decimal> {
        Ok(self.tally(model, &Policy::plain(model), None)?.0.value)
    }

    /// The first of the fights that are measured, move by move.
    pub(super) fn log(&self, model: &Model, rows: &[Tactic]) -> Result<Vec<String>> {
        log_of_fight(model, &Policy::new(model, rows), self.stream())
    }
}
