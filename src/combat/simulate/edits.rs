//! Small changes to a plan, drawn at random.

use super::plan::{MOST_ROWS_PER_MEMBER, MOST_TESTS, Plan, Preference, Row, Test, Vocabulary};
use super::probe::{Profile, Role};
use crate::combat::model::{Layout, Team};
use fastrand::Rng;
use itertools::Itertools;

/// It names rows by their ids, so it can still be made after another edit has been.
#[derive(Debug, Clone, PartialEq)]
pub enum Edit {
    Remove(u32),
    /// Takes the place of the row with its id.
    Replace(Row),
    /// Goes before the row with this id, or last. Any row with its own id goes.
    Insert(Row, Option<u32>),
    Several(Vec<Edit>),
}

impl Edit {
    pub fn applied(&self, rows: &[Row]) -> Vec<Row> {
        let mut rows = rows.to_vec();
        self.apply(&mut rows);
        rows
    }

    fn apply(&self, rows: &mut Vec<Row>) {
        match self {
            Self::Remove(id) => rows.retain(|row| row.id != *id),
            Self::Replace(new) => {
                rows.iter_mut().filter(|row| row.id == new.id).for_each(|row| row.clone_from(new))
            }
            Self::Insert(new, next) => {
                rows.retain(|row| row.id != new.id);
                rows.insert(
                    rows.iter().position(|row| Some(row.id) == *next).unwrap_or(rows.len()),
                    new.clone(),
                );
            }
            Self::Several(edits) => edits.iter().for_each(|edit| edit.apply(rows)),
        }
    }
}

pub struct Editor<'a> {
    pub plan: &'a Plan,
    pub layout: &'a Layout,
    pub profiles: &'a [Profile],
    pub vocabulary: &'a Vocabulary,
    /// The moves that some member can pay for at the start, or may come to.
    pub usable: &'a [usize],
    pub random: &'a mut Rng,
    pub next_id: &'a mut u32,
}

impl<'a> Editor<'a> {
    /// `None` if the kind that was drawn does not suit the row that was.
    pub fn draw(&mut self) -> Option<Edit> {
        let rows = self.plan.rows.iter().filter(|row| self.usable.contains(&row.action)).collect_vec();
        let kind = self.random.u8(..100);
        let Some(mut row) = self.random.choice(rows).filter(|_| kind >= 28).cloned() else {
            return self.new_row();
        };
        let profile = self.profile(row.action)?;
        match kind {
            ..50 => self.shift_bound(&mut row)?,
            50..63 => self.add_test(&mut row, profile)?,
            63..66 => _ = row.tests.remove(self.random.choice(0..row.tests.len())?),
            66..73 => return Some(Edit::Remove(row.id)),
            73..82 => return Some(Edit::Insert(row.clone(), self.place_for(&row))),
            82..86 => row.prefer = self.random.choice(profile.preferences(self.layout).collect_vec())?,
            86..89 => row.target = self.target(profile).filter(|_| row.target.is_none()),
            89..93 => {
                row.member = self
                    .random
                    .choice(profile.makers.collect_vec())
                    .filter(|_| row.member.is_none() || profile.makers.size() == 1)
            }
            _ => return self.focus(profile),
        }
        Some(Edit::Replace(row))
    }

    fn profile(&self, action: usize) -> Option<&'a Profile> {
        self.profiles.iter().find(|profile| profile.action == action)
    }

    fn makers(&self, row: &Row) -> Team {
        row.member
            .map(Team::of)
            .or(self.profile(row.action).map(|profile| profile.makers))
            .unwrap_or_default()
    }

    fn id(&mut self) -> u32 {
        *self.next_id += 1;
        *self.next_id
    }

    fn target(&mut self, profile: &Profile) -> Option<usize> {
        self.random.choice(profile.kinds(self.layout))
    }

    /// The id of a row to go before: one that some maker of this row follows too, since the others make no difference.
    fn place_for(&mut self, row: &Row) -> Option<u32> {
        let is_rival =
            |other: &&Row| other.id != row.id && !self.makers(other).and(self.makers(row)).is_empty();
        let rivals = self.plan.rows.iter().filter(is_rival).collect_vec();
        let first_attack = rivals
            .iter()
            .find(|other| self.profile(other.action).is_some_and(|profile| profile.role == Role::Harms));
        first_attack
            .filter(|_| self.random.u8(..3) == 0)
            .or(rivals.get(self.random.usize(..=rivals.len())))
            .map(|other| other.id)
    }

    fn new_row(&mut self) -> Option<Edit> {
        let action = *self.random.choice(self.usable)?;
        let profile = self
            .profile(action)
            .filter(|_| self.plan.rows.len() < MOST_ROWS_PER_MEMBER * self.layout.members.size())?;
        let mut row = profile.usual_row(self.id());
        let is_known = self.plan.rows.iter().any(|known| known.action == action);
        if profile.makers.size() > 1 && self.random.bool() {
            row.member = self.random.choice(profile.makers.collect_vec());
        }
        if !profile.cues.is_empty() && self.random.u8(..4) == 0 {
            row.tests = self.random.choice(&profile.cues).copied().into_iter().collect();
        }
        if is_known && self.random.bool() {
            self.shift_bound(&mut row);
        }
        match self.random.u8(..if is_known { 4 } else { 8 }) {
            ..3 => _ = self.add_test(&mut row, profile),
            3 => row.target = self.target(profile),
            _ => {}
        }
        Some(Edit::Insert(row.clone(), self.place_for(&row)))
    }

    fn shift_bound(&mut self, row: &mut Row) -> Option<()> {
        let place = self.random.choice(0..row.tests.len())?;
        let test = &mut row.tests[place];
        let (subject, is_up) = (&self.vocabulary.subjects[test.subject], self.random.bool());
        let count = subject.round.len();
        for _ in 0..self.random.choice([1, 1, 2, 1 + count / 6, 1 + count / 3])? {
            test.bound = subject.next_round(test.bound, is_up).unwrap_or(test.bound);
        }
        Some(())
    }

    fn add_test(&mut self, row: &mut Row, profile: &Profile) -> Option<()> {
        // The first few are hp and who stands, which matter most often.
        let among = if self.random.bool() { profile.subjects.len().min(3) } else { profile.subjects.len() };
        let subject = *self.random.choice(&profile.subjects[..among])?;
        let round = &self.vocabulary.subjects[subject].round;
        let bound = round[self.random.usize(..round.len()).min(self.random.usize(..2 * round.len()))];
        let drawn = Test { subject, bound, is_low: self.random.bool() };
        let test =
            self.random.choice(&profile.cues).copied().filter(|_| self.random.u8(..5) == 0).unwrap_or(drawn);
        row.tests.retain(|known| (known.subject, known.is_low) != (test.subject, test.is_low));
        (row.tests.len() < MOST_TESTS).then(|| row.tests.push(test))
    }

    /// All attack one kind of foe first, or all prefer alike. One member alone would gain little by it.
    fn focus(&mut self, profile: &Profile) -> Option<Edit> {
        let is_attack = |row: &&Row| {
            self.profile(row.action).is_some_and(|own| own.role == Role::Harms && own.aim.is_picked())
        };
        let attacks = self
            .plan
            .rows
            .iter()
            .filter(is_attack)
            .filter(|_| profile.role == Role::Harms && self.layout.foes().size() > 1)
            .collect_vec();
        let (target, prefer) =
            (self.target(profile).filter(|_| self.random.u8(..4) > 0), self.random.choice(Preference::ALL)?);
        let edit = |row: &Row| match (target, row.target) {
            (None, _) => Edit::Replace(Row { prefer, ..row.clone() }),
            (_, Some(_)) => Edit::Remove(row.id),
            _ => Edit::Insert(Row { id: self.id(), target, ..row.clone() }, Some(row.id)),
        };
        Some(Edit::Several(attacks.into_iter().map(edit).collect()))
    }
}
