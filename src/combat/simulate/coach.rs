//! The search for tactics: a climb from rows that a player might first think of.
//!
//! Each step races a few dozen edits against the plan on the same luck. The field is halved and the fights are doubled,
//! heat by heat, so most of the work goes to the few that may be better. A loss is scored by how near it was, so
//! that there is a slope to climb even where nothing yet wins.

use super::edits::{Edit, Editor};
use super::fights::{Sample, Stream, sample, tally};
use super::plan::{Plan, Row, Vocabulary};
use super::probe::{Profile, Role, first_rows, probe};
use crate::combat::model::{Model, Policy};
use crate::error::Result;
use crate::game::Tactic;
use crate::limits;
use crate::run::{Progress, each, go_on};
use itertools::Itertools;

/// Edits in a race, and those that may be taken from one.
const FIELD: usize = 64;
const FINALISTS: usize = 4;
/// Fights in a race's first heat: at first, and at most. More find smaller gains.
const FIRST_HEAT: [u64; 2] = [24, 768];
/// Races with no gain at the largest size, after which the plan is taken to be as good as it gets.
const PATIENCE: u32 = 4;
/// Fights from which on a heat goes mostly by wins.
const COUNTING_FIGHTS: u64 = 1_000;
/// Standard errors by which an edit must lead.
const LEAD: f64 = 2.0;
/// The chance that a row or a test must earn to be worth reading.
const PRICE_OF_A_WORD: f64 = 0.0008;
/// Fights that a row or a test is judged on before it is dropped.
const TIDYING_FIGHTS: u64 = 3_000;
/// What making a policy takes, in terms added up.
const TERMS_PER_POLICY: u64 = 100_000;

/// When to stop.
#[derive(Debug, Clone, Copy)]
pub struct Target {
    /// In the unit of all work: a term that an exact solver adds up.
    pub work: u64,
    /// A chance that is enough.
    pub chance: f64,
}

pub struct Coach<'a> {
    profiles: Vec<Profile>,
    vocabulary: Vocabulary,
    stream: Stream,
    /// Each race has luck of its own, so that no plan is fitted to one run of it.
    races: u64,
    next_id: u32,
    has_chance: bool,
    progress: &'a dyn Progress,
    /// In terms added up.
    pub work: u64,
}

struct Rival {
    edit: Edit,
    policy: Policy,
    /// The rows and tests that it has more than the plan.
    words: f64,
    sample: Sample,
}

/// Of one of a [`Sample`]'s results. Wins count most, and nearness gives a slope.
fn score(result: f32) -> f32 {
    if result >= 1.0 { 0.95 + 0.05 * result } else { 0.25 * result * result }
}

/// A score that every fight tells something of, for the heats that are too short to count wins in.
fn margin(result: f32) -> f32 {
    if result >= 1.0 { 1.0 - 0.5 * (2.0 - result).powi(2) } else { 0.4 * result * result }
}

fn is_won(result: f32) -> f32 {
    f32::from(u8::from(result >= 1.0))
}

fn words(rows: &[Row]) -> f64 {
    rows.iter().map(|row| 1 + row.tests.len()).sum::<usize>() as f64
}

impl<'a> Coach<'a> {
    /// It serves every loadout of the model's matchup, and the strongest tells it most.
    pub fn new(model: &Model, stream: Stream, has_chance: bool, progress: &'a dyn Progress) -> Result<Self> {
        let mut vocabulary = Vocabulary::default();
        let profiles = probe(model, stream.branch(0), &mut vocabulary)?;
        Ok(Self {
            next_id: profiles.len() as u32,
            profiles,
            vocabulary,
            stream,
            races: 0,
            has_chance,
            progress,
            work: 0,
        })
    }

    pub fn first_plan(&self) -> Plan {
        Plan { rows: first_rows(&self.profiles), first_heat: FIRST_HEAT[0] }
    }

    /// The first plan, less the attacks that use something.
    pub fn thrifty_plan(&self) -> Plan {
        let is_lavish = |row: &Row| {
            self.profiles
                .iter()
                .any(|own| own.action == row.action && own.role == Role::Harms && !own.uses_nothing)
        };
        let mut plan = self.first_plan();
        plan.rows.retain(|row| !is_lavish(row));
        plan
    }

    pub fn tactics(&mut self, plan: &Plan, model: &Model) -> Vec<Tactic> {
        self.vocabulary.tactics(plan, model)
    }

    pub fn policy(&mut self, plan: &Plan, model: &Model) -> Policy {
        self.work += TERMS_PER_POLICY;
        Policy::new(model, &self.tactics(plan, model))
    }

    fn fresh_luck(&mut self) -> Stream {
        self.races += 1;
        self.stream.branch(self.races)
    }

    /// Without chance, one fight tells all.
    fn enough(&self, fights: u64) -> u64 {
        if self.has_chance { fights } else { 1 }
    }

    /// Returns whether the rows have changed.
    pub fn improve(&mut self, model: &Model, plan: &mut Plan, target: Target) -> Result<bool> {
        let (most_work, usable, mut failures) = (self.work + target.work, self.usable(model), 0);
        let rows = plan.rows.clone();
        loop {
            go_on(self.progress)?;
            let (luck, policy) = (self.fresh_luck(), self.policy(plan, model));
            let mut held = sample(
                model,
                &policy,
                luck,
                0..self.enough((16 * plan.first_heat).min(4_000)),
                limits::ROUNDS,
            )?;
            self.work += held.work;
            let (chance, is_spent) = (held.chance(), self.work >= most_work);
            let is_enough = chance >= target.chance
                && (chance < 1.0 || target.chance < 1.0 || held.len() >= self.enough(3_000));
            if is_enough || is_spent || failures == PATIENCE {
                return Ok(plan.rows != rows);
            }
            // A race takes about this many times its first heat, and is cut down to what is left.
            let affordable =
                (most_work - self.work) / (6 * FIELD as u64 * held.work.div_ceil(held.len()).max(1));
            let first_heat = plan.first_heat.min(affordable.max(FIRST_HEAT[0]));
            let finalists = if chance < 1.0 {
                self.race(model, plan, (&policy, &mut held), &usable, luck, first_heat)?
            } else {
                Vec::new()
            };
            if self.adopt(model, plan, finalists, held, luck)? {
                failures = 0;
            } else {
                failures += u32::from(plan.first_heat == FIRST_HEAT[1]);
                plan.first_heat = (plan.first_heat * 3 / 2).min(FIRST_HEAT[1]);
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

    fn rival(&mut self, model: &Model, plan: &Plan, edit: Edit) -> (Plan, Rival) {
        let mut edited = plan.clone();
        edit.apply(&mut edited.rows);
        let (policy, words) = (self.policy(&edited, model), words(&edited.rows) - words(&plan.rows));
        (edited, Rival { edit, policy, words, sample: Sample::default() })
    }

    fn field(&mut self, model: &Model, plan: &Plan, usable: &[usize], luck: Stream) -> Vec<Rival> {
        let (mut random, mut rivals) = (luck.generator(), Vec::new());
        let unnamed = |rows: &[Row]| rows.iter().map(|row| Row { id: 0, ..row.clone() }).collect_vec();
        let mut tried = rustc_hash::FxHashSet::from_iter([unnamed(&plan.rows)]);
        for _ in 0..8 * FIELD {
            let (layout, profiles, vocabulary) = (&*model.layout, &self.profiles[..], &self.vocabulary);
            let mut editor = Editor {
                plan,
                layout,
                profiles,
                vocabulary,
                usable,
                random: &mut random,
                next_id: &mut self.next_id,
            };
            let Some(edit) = editor.draw().filter(|_| rivals.len() < FIELD) else { continue };
            let mut rows = plan.rows.clone();
            edit.apply(&mut rows);
            if tried.insert(unnamed(&rows)) {
                rivals.push(self.rival(model, plan, edit).1);
            }
        }
        rivals
    }

    /// Plays each rival's sample on to `fights`. One whose rows fail is dropped.
    fn play_on(
        &mut self,
        model: &Model,
        rivals: &mut Vec<Rival>,
        luck: Stream,
        fights: u64,
        most_rounds: u32,
    ) {
        let play =
            |rival: &Rival| sample(model, &rival.policy, luck, rival.sample.len()..fights, most_rounds).ok();
        let played = each(rivals, play);
        self.work += played.iter().flatten().map(|more| more.work).sum::<u64>();
        let mut played = played.into_iter();
        rivals.retain_mut(|rival| played.next().flatten().map(|more| rival.sample.add(more)).is_some());
    }

    /// Returns those that are left at the end, the best first.
    fn race(
        &mut self,
        model: &Model,
        plan: &Plan,
        (policy, held): (&Policy, &mut Sample),
        usable: &[usize],
        luck: Stream,
        first_heat: u64,
    ) -> Result<Vec<Rival>> {
        let (mut rivals, mut fights) = (self.field(model, plan, usable, luck), self.enough(first_heat));
        // Rows that only stall would otherwise take most of the time.
        let most_rounds = (2 * held.longest).clamp(if held.longest == 0 { 150 } else { 30 }, limits::ROUNDS);
        for places in [FIELD / 2, FIELD / 4, FIELD / 8, FINALISTS, FINALISTS, FINALISTS] {
            if rivals.is_empty() {
                break;
            }
            let more = sample(model, policy, luck, held.len()..fights, limits::ROUNDS)?;
            self.work += more.work;
            held.add(more);
            self.play_on(model, &mut rivals, luck, fights, most_rounds);
            let is_last = places == FINALISTS;
            let hope = |rival: &Rival| {
                let (mean, error) =
                    rival.sample.lead(held, if fights < COUNTING_FIGHTS { margin } else { score });
                let makes_a_difference = error > 0.0 || mean > 0.0 || !self.has_chance;
                let mean = mean - PRICE_OF_A_WORD * rival.words * held.chance().sqrt();
                (mean + if is_last { 0.0 } else { 0.5 * error }, mean + error > 0.0 && makes_a_difference)
            };
            let ranked =
                rivals.into_iter().map(|rival| (hope(&rival), rival)).filter(|((_, is_alive), _)| *is_alive);
            rivals = ranked
                .sorted_by(|a, b| b.0.0.total_cmp(&a.0.0))
                .take(places)
                .map(|(_, rival)| rival)
                .collect();
            let is_clear = |rival: &Rival| matches!(rival.sample.lead(held, score), (mean, error) if mean > 2.0 * LEAD * error);
            if is_last && rivals.first().is_some_and(is_clear) {
                break;
            }
            fights = self.enough(2 * fights);
        }
        Ok(rivals)
    }

    /// Makes each edit that leads the plan as it then stands. Returns whether any does.
    fn adopt(
        &mut self,
        model: &Model,
        plan: &mut Plan,
        finalists: Vec<Rival>,
        mut held: Sample,
        luck: Stream,
    ) -> Result<bool> {
        let mut has_changed = false;
        for finalist in finalists {
            let (edited, rival) = self.rival(model, plan, finalist.edit.clone());
            let (fights, mut rivals) =
                (finalist.sample.len(), vec![if has_changed { rival } else { finalist }]);
            self.play_on(model, &mut rivals, luck, fights, limits::ROUNDS);
            let Some(rival) = rivals.pop() else { continue };
            let (mean, error) = rival.sample.lead(&held, score);
            if mean > LEAD * error + PRICE_OF_A_WORD * rival.words * held.chance().sqrt() && mean > 0.0 {
                (*plan, held, has_changed) = (edited, rival.sample, true);
            }
        }
        Ok(has_changed)
    }

    /// The plan as advice: without the rows and tests that change little or nothing for this loadout.
    pub fn tidied(&mut self, model: &Model, plan: &Plan, most_work: u64) -> Result<Vec<Tactic>> {
        let (luck, mut plan) = (self.fresh_luck(), plan.clone());
        let policy = self.policy(&plan, model);
        let first = tally(model, &policy, luck, 0..self.enough(300))?;
        let each = first.work.div_ceil(first.fights).max(1);
        let fights =
            self.enough((most_work / each / (2 + words(&plan.rows) as u64)).clamp(300, TIDYING_FIGHTS));
        let followed = tally(model, &policy, luck, 0..fights)?.followed;
        let mut uses = followed.iter().chain(std::iter::repeat(&0));
        plan.rows.retain(|_| uses.next().is_some_and(|&uses| uses > 0));
        let mut held = sample(model, &policy, luck, 0..fights, limits::ROUNDS)?;
        self.work += first.work + 2 * held.work;
        let least = held.chance() - 4.0 * PRICE_OF_A_WORD;
        for id in plan.rows.iter().rev().map(|row| row.id).collect_vec() {
            go_on(self.progress)?;
            // From the last test to the first, so that dropping one does not renumber the next.
            for simplification in 0..5 {
                let Some(edit) =
                    plan.rows.iter().find(|row| row.id == id).and_then(|row| simpler(row, simplification))
                else {
                    continue;
                };
                let (edited, rival) = self.rival(model, &plan, edit);
                let mut rivals = vec![rival];
                for fights in [fights.div_ceil(16), fights.div_ceil(4), fights] {
                    self.play_on(model, &mut rivals, luck, fights, limits::ROUNDS);
                    // Where all is won, or all is lost, how near it was still tells good advice from none.
                    rivals.retain(|rival| [is_won, score].into_iter().all(|by| matches!(rival.sample.lead(&held, by), (mean, error) if mean + 2.0 * error >= -PRICE_OF_A_WORD)));
                }
                let is_as_good = |rival: &Rival| {
                    rival.sample.lead(&held, is_won).0 >= -PRICE_OF_A_WORD && rival.sample.chance() >= least
                };
                if let Some(rival) = rivals.pop().filter(is_as_good) {
                    (plan, held) = (edited, rival.sample);
                }
            }
        }
        Ok(self.tactics(&plan, model))
    }
}

/// One of the ways to say less than a row does.
fn simpler(row: &Row, way: usize) -> Option<Edit> {
    let mut row = row.clone();
    match way {
        0 => return Some(Edit::Remove(row.id)),
        1 | 2 if 2 - way < row.tests.len() => _ = row.tests.remove(2 - way),
        3 => _ = row.target.take()?,
        4 if !row.prefer.is_empty() => row.prefer = "",
        _ => return None,
    }
    Some(Edit::Replace(row))
}
