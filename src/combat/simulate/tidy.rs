//! A plan as advice: without the rows, tests and odd numbers that change little or nothing.

use super::coach::{Coach, PRICE_OF_A_WORD};
use super::edits::Edit;
use super::fights::{is_won, score, tally};
use super::plan::{MOST_TESTS, Plan, Preference, Row, Vocabulary};
use super::race::Rival;
use crate::combat::model::Model;
use crate::error::Result;
use crate::game::Tactic;
use crate::limits;
use crate::run::go_on;
use itertools::Itertools;

/// The least and the most fights that a simpler row is judged on.
const FIGHTS: [u64; 2] = [100, 3_000];
/// In terms added up: a fiftieth of a second.
const LEAST_WORK: u64 = 60_000_000;
/// The chance that one simplification may cost, and all of them.
const MOST_LOSS: [f64; 2] = [1.5 * PRICE_OF_A_WORD, 5.0 * PRICE_OF_A_WORD];
/// Dropping the row, its target or its preference; and for each test, dropping it or rounding it either way.
const WAYS: usize = 3 + 3 * MOST_TESTS;

impl Coach<'_> {
    pub fn tidied(&mut self, model: &Model, plan: &Plan, most_work: u64) -> Result<Vec<Tactic>> {
        let (mut race, mut plan, policy) = (self.fresh_race(model), plan.clone(), self.policy(plan, model));
        race.extend_baseline(&policy, FIGHTS[0])?;
        let fights =
            most_work / race.baseline.work_per_fight() / (2 + self.vocabulary.words(&plan.rows) as u64);
        race.extend_baseline(&policy, fights.clamp(FIGHTS[0], FIGHTS[1]))?;
        let (fights, least) = (race.baseline.len(), race.baseline.chance() - MOST_LOSS[1]);
        let followed = tally(model, &policy, race.luck, 0..fights)?.followed;
        let mut uses = followed.iter().chain(std::iter::repeat(&0));
        plan.rows.retain(|_| uses.next().is_some_and(|&uses| uses > 0));
        for (id, way) in
            plan.rows.iter().rev().map(|row| row.id).collect_vec().into_iter().cartesian_product(0..WAYS)
        {
            go_on(self.progress)?;
            // Very long fights leave no work for this.
            if race.work > 3 * most_work.max(LEAST_WORK) {
                break;
            }
            let row = plan.rows.iter().find(|row| row.id == id);
            let Some(edit) = row.and_then(|row| simpler(row, way, &self.vocabulary)) else { continue };
            let mut rivals = vec![self.rival(model, &plan, edit, 0.0)];
            for fights in [fights.div_ceil(16), fights.div_ceil(4), fights] {
                race.play_on(&mut rivals, fights, limits::ROUNDS);
                // Where all is won, or all is lost, how near it was still tells good advice from none.
                rivals.retain(|rival| {
                    let leads = [is_won, score].map(|by| rival.sample.lead(&race.baseline, by));
                    leads.into_iter().all(|(mean, error)| mean + 2.0 * error >= -MOST_LOSS[0] / 2.0)
                });
            }
            let loses_little = |own: &Rival| {
                own.sample.lead(&race.baseline, is_won).0 >= -MOST_LOSS[0] && own.sample.chance() >= least
            };
            if let Some(rival) = rivals.pop().filter(loses_little) {
                (plan.rows, race.baseline) = (rival.edit.applied(&plan.rows), rival.sample);
            }
        }
        self.work += race.work + race.baseline.work;
        Ok(self.tactics(&plan, model))
    }
}

/// One of the ways to say less than a row does.
fn simpler(row: &Row, way: usize, vocabulary: &Vocabulary) -> Option<Edit> {
    let mut row = row.clone();
    match way {
        0 => return Some(Edit::Remove(row.id)),
        1 => _ = row.target.take()?,
        2 if row.prefer != Preference::First => row.prefer = Preference::First,
        2 => return None,
        _ => {
            // From the last test to the first, so that dropping one does not renumber the next.
            let place = MOST_TESTS - 1 - (way - 3) / 3;
            let test = row.tests.get_mut(place)?;
            match way % 3 {
                0 => _ = row.tests.remove(place),
                _ if vocabulary.is_round(test) => return None,
                side => test.bound = vocabulary.subjects[test.subject].next_round(test.bound, side == 1)?,
            }
        }
    }
    Some(Edit::Replace(row))
}
