//! The search for tactics: a climb from rows that a player might first think of.
//!
//! Each step gathers [lessons](super::lessons) from the plan's own fights, takes the edits that they speak for, and races
//! those. A loss is scored by how near it was, so that there is a slope to climb even where nothing yet wins.

use super::critic::Critic;
use super::edits::{Edit, Editor};
use super::fights::{Sample, Stream, sample};
use super::fit::Fitter;
use super::lessons::Study;
use super::plan::{Plan, Row, Vocabulary};
use super::probe::{Profile, Repertoire, Role, first_rows};
use super::race::{Race, Rival};
use crate::combat::model::{Model, Phase, Policy};
use crate::error::{Error, Result};
use crate::game::Tactic;
use crate::run::{Progress, go_on};
use itertools::Itertools;
use std::sync::Arc;

/// Edits that are drawn at random in a step, and those of each kind, drawn and fitted, that go on to its race.
const DRAWN: usize = 96;
const RACED: usize = 12;
/// Fights in a race's first heat: at least, at first, and at most. More find smaller gains.
const FIRST_HEAT: [u64; 3] = [12, 48, 1_536];
/// For each fight of the first heat: the fights' worth of work in a step's lessons, and in the whole step.
const STUDY: u64 = 30;
const STEP: u64 = 190;
/// Steps with no gain at the largest size, after which the plan is taken to be as good as it gets.
const PATIENCE: u32 = 3;
/// Standard errors by which an edit must lead. Its lessons already speak for it.
const LEAD: f64 = 1.0;
/// The chance that a row or a test must earn to be worth reading.
pub(super) const PRICE_OF_A_WORD: f64 = 0.0007;
/// A chance above this is believed only after so many fights.
const NEARLY_SURE: (f64, u64) = (0.99, 2_000);
/// A first plan is looked at for this many rounds.
const DRAGGING_ROUNDS: u32 = 100;
/// What making a policy takes, in terms added up.
const TERMS_PER_POLICY: u64 = 100_000;

/// When to stop.
#[derive(Debug, Clone, Copy)]
pub struct Target {
    /// In the unit of all work: a term that an exact solver adds up.
    pub work: u64,
    /// A chance that is enough.
    pub chance: f64,
    /// Set where all that is asked is whether the plan can reach this chance.
    pub needed: Option<f64>,
}

impl Target {
    /// Whether the chance that is needed is clearly passed or, with this share of the work spent, out of reach.
    fn verdict(self, baseline: &Sample, spent: f64) -> Option<bool> {
        let (needed, chance) = (self.needed?, baseline.chance());
        let doubt = if baseline.len() > 1 {
            2.5 * (needed * (1.0 - needed) / baseline.len() as f64).sqrt()
        } else {
            0.0
        };
        (chance >= needed + doubt)
            .then_some(true)
            .or((chance + doubt < needed * Self::pace(spent)).then_some(false))
    }

    /// The least share of a chance that a search which is to reach it should have by now. Most gains come in the first steps,
    /// so that is three quarters after a quarter of the work.
    pub fn pace(spent: f64) -> f64 {
        (4.0 * spent - 0.1).min(0.55 + 0.8 * spent).min(1.0)
    }
}

pub struct Coach<'a> {
    profiles: Arc<[Profile]>,
    pub(super) vocabulary: Vocabulary,
    critic: Option<Critic>,
    stream: Stream,
    /// Each race has luck of its own, so that no plan is fitted to one run of it.
    races: u64,
    next_id: u32,
    has_chance: bool,
    pub(super) progress: &'a dyn Progress,
    /// In terms added up.
    pub work: u64,
}

/// Those that change the plan, each in its own way.
fn distinct(plan: &Plan, edits: impl Iterator<Item = Edit>) -> impl Iterator<Item = Edit> {
    let unnamed = |rows: Vec<Row>| rows.into_iter().map(|row| Row { id: 0, ..row }).collect_vec();
    let mut tried = rustc_hash::FxHashSet::from_iter([unnamed(plan.rows.clone())]);
    edits.filter(move |edit| tried.insert(unnamed(edit.applied(&plan.rows))))
}

impl<'a> Coach<'a> {
    /// It serves every loadout of the matchup that was probed.
    pub fn new(
        Repertoire { profiles, vocabulary }: Repertoire,
        stream: Stream,
        has_chance: bool,
        progress: &'a dyn Progress,
    ) -> Self {
        Self {
            next_id: profiles.len() as u32,
            profiles,
            vocabulary,
            critic: None,
            stream,
            races: 0,
            has_chance,
            progress,
            work: 0,
        }
    }

    fn plan_of(&self, keeps: impl Fn(&Profile) -> bool) -> Plan {
        let mut rows = first_rows(&self.profiles);
        rows.retain(|row| self.profiles.iter().any(|own| own.action == row.action && keeps(own)));
        Plan { rows, first_heat: FIRST_HEAT[1] }
    }

    /// The rows that a player might first think of. Rows that heal for ever are slow to climb from, so where those
    /// drag the fight out to no gain, it has only the attacks.
    pub fn first_plan(&mut self, model: &Model) -> Result<Plan> {
        let plans = [self.plan_of(|_| true), self.plan_of(|own| own.role == Role::Harms)];
        let mut tried = |plan| {
            let policy = self.policy(plan, model);
            let sample = sample(model, &policy, self.stream, 0..FIRST_HEAT[0], DRAGGING_ROUNDS)?;
            self.work += sample.work;
            Ok::<_, Error>(sample)
        };
        let usual = tried(&plans[0])?;
        let drags = usual.rounds > usual.len() * u64::from(DRAGGING_ROUNDS) / 2 && {
            let attacking = tried(&plans[1])?;
            2 * attacking.rounds < usual.rounds && attacking.chance() > usual.chance().clamp(0.5, 0.9)
        };
        Ok(plans[usize::from(drags)].clone())
    }

    /// The first rows, less the attacks that use something.
    pub fn thrifty_plan(&self) -> Plan {
        self.plan_of(|own| own.role != Role::Harms || own.uses_nothing)
    }

    pub fn tactics(&mut self, plan: &Plan, model: &Model) -> Vec<Tactic> {
        self.vocabulary.tactics(plan, model)
    }

    pub fn policy(&mut self, plan: &Plan, model: &Model) -> Policy {
        self.work += TERMS_PER_POLICY;
        Policy::new(model, &self.tactics(plan, model))
    }

    pub(super) fn fresh_race<'m>(&mut self, model: &'m Model) -> Race<'m> {
        self.races += 1;
        Race::new(model, self.stream.branch(self.races), self.has_chance)
    }

    /// Returns the verdict, if the target asks for one and it is clear.
    pub fn improve(&mut self, model: &Model, plan: &mut Plan, target: Target) -> Result<Option<bool>> {
        if matches!(model.start.agenda.phase, Phase::Won | Phase::Lost) {
            return Ok(None);
        }
        let (start, mut failures, mut nearest, mut stalls) = (self.work, 0, 0.0, 0);
        loop {
            go_on(self.progress)?;
            let (mut race, policy) = (self.fresh_race(model), self.policy(plan, model));
            race.extend_baseline(&policy, FIRST_HEAT[0])?;
            let fight_work = race.baseline.work_per_fight();
            race.extend_baseline(
                &policy,
                (8 * plan.first_heat).min(4_000).min(target.work / 8 / fight_work),
            )?;
            if race.baseline.chance() >= target.chance
                && target.chance > NEARLY_SURE.0
                && target.needed.is_none()
            {
                race.extend_baseline(&policy, NEARLY_SURE.1.min(target.work / 4 / fight_work))?;
            }
            self.work += std::mem::take(&mut race.work);
            let (chance, nearness, spent) =
                (race.baseline.chance(), race.baseline.mean(|result| result), self.work - start);
            // Where nothing wins, only coming much nearer is a reason to go on.
            stalls =
                if chance > 0.0 || nearness > nearest + 0.03 || !self.has_chance { 0 } else { stalls + 1 };
            nearest = nearness.max(nearest);
            let verdict = target.verdict(&race.baseline, spent as f64 / target.work.max(1) as f64);
            // The nearer the losses, the more steps it may stall for.
            let is_hopeless = f64::from(stalls) > 1.0 + 5.0 * nearest * nearest;
            let affordable =
                target.work.saturating_sub(spent) / if self.has_chance { STEP * fight_work } else { 1 };
            if verdict.is_some()
                || is_hopeless
                || chance >= target.chance
                || affordable < FIRST_HEAT[0] / 3
                || failures == PATIENCE
            {
                return Ok(verdict.or(target.needed.filter(|_| is_hopeless).map(|_| false)));
            }
            let first_heat = plan.first_heat.min(affordable.max(FIRST_HEAT[0]));
            let price = PRICE_OF_A_WORD * chance.max(1e-4).sqrt();
            let edits = self.edits(plan, &policy, &race, first_heat, price)?;
            let rivals = edits.into_iter().map(|edit| self.rival(model, plan, edit, price)).collect();
            let finalists = race.finalists(&policy, rivals, first_heat)?;
            if self.adopt(plan, finalists, race, price) {
                failures = 0;
            } else {
                failures += u32::from(plan.first_heat == FIRST_HEAT[2]);
                plan.first_heat = (plan.first_heat * 4 / 3).min(FIRST_HEAT[2]);
            }
        }
    }

    /// The moves that the loadout can pay for, or whose price something may give.
    fn usable(&self, model: &Model) -> Vec<usize> {
        let layout = &model.layout;
        let is_stocked = |member: usize, name: &str, amount: i64| {
            layout.field(member, name).is_some_and(|field| model.start.fields[field] >= amount)
                || layout.may_rise(name)
        };
        let moves = layout.members.flat_map(|member| {
            layout.fighters[member]
                .moves
                .iter()
                .filter(move |own| own.uses.iter().all(|(name, amount)| is_stocked(member, name, *amount)))
        });
        moves.map(|own| own.index).sorted().dedup().collect()
    }

    /// The field of a race. Without chance a rival takes one fight, so all that are drawn run.
    fn edits(
        &mut self,
        plan: &Plan,
        policy: &Policy,
        race: &Race,
        first_heat: u64,
        price: f64,
    ) -> Result<Vec<Edit>> {
        let (model, usable) = (race.model, &self.usable(race.model));
        let (layout, profiles, vocabulary) = (&*model.layout, &self.profiles[..], &self.vocabulary);
        let (random, next_id) = (&mut race.luck.generator(), &mut self.next_id);
        let mut editor = Editor { plan, layout, profiles, vocabulary, usable, random, next_id };
        let drawn = distinct(plan, (0..8 * DRAWN).filter_map(|_| editor.draw())).take(DRAWN).collect();
        if !self.has_chance {
            return Ok(drawn);
        }
        let decisions =
            (race.baseline.rounds * layout.members.size() as u64) as f32 / race.baseline.len() as f32;
        let study = Study {
            model,
            policy,
            subjects: &vocabulary.subjects,
            most_rounds: race.most_rounds(),
            decisions,
        };
        let work = STUDY * first_heat * race.baseline.work_per_fight();
        let lessons = study.lessons(&mut self.critic, race.luck.branch(0), work, &mut self.work)?;
        let fitter = Fitter::new(&lessons, layout, profiles, vocabulary, price as f32);
        let fitted = fitter.edits(&plan.rows, &mut self.next_id, &mut self.work);
        let screened = fitter.screened(&plan.rows, drawn, &mut self.work);
        Ok(distinct(plan, [fitted, screened].into_iter().flat_map(|edits| edits.into_iter().take(RACED)))
            .collect())
    }

    /// `price` is a word's.
    pub(super) fn rival(&mut self, model: &Model, plan: &Plan, edit: Edit, price: f64) -> Rival {
        let edited = Plan { rows: edit.applied(&plan.rows), ..*plan };
        let price = price * (self.vocabulary.words(&edited.rows) - self.vocabulary.words(&plan.rows));
        Rival { edit, policy: self.policy(&edited, model), price, sample: Sample::default() }
    }

    /// Makes each edit that leads the plan as it then stands. Returns whether any is a gain.
    fn adopt(&mut self, plan: &mut Plan, finalists: Vec<Rival>, mut race: Race, price: f64) -> bool {
        let (mut has_changed, mut has_gained) = (false, false);
        for finalist in finalists {
            let fights = finalist.sample.len();
            let mut rivals =
                vec![if has_changed { self.rival(race.model, plan, finalist.edit, price) } else { finalist }];
            race.play_on(&mut rivals, fights, race.most_rounds());
            if let Some(rival) = rivals.pop().filter(|rival| race.leads(rival, LEAD)) {
                has_gained |= race.leads(&rival, 2.0 * LEAD);
                (plan.rows, race.baseline, has_changed) =
                    (rival.edit.applied(&plan.rows), rival.sample, true);
            }
        }
        self.work += race.work;
        has_gained
    }
}
