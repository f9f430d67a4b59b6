//! Tactics in the form that their search changes: rows made of a few kinds of test, with round numbers.

use crate::combat::model::{Field, Model};
use crate::formula::{Formula, Purpose};
use crate::game::Tactic;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::sync::Arc;

/// More would not read as a player's advice.
pub const MOST_TESTS: usize = 3;
pub const MOST_ROWS_PER_MEMBER: usize = 12;

/// A number that a row can test, and the bounds that are worth trying.
#[derive(Debug, Clone, PartialEq)]
pub struct Subject {
    /// Like `b.hp`.
    pub text: String,
    pub is_targets: bool,
    /// By fighter: where it is kept.
    pub fields: Vec<Option<Field>>,
    /// Whether its bounds are percentages of full hp.
    is_share: bool,
    /// Ascending. Each is the most that counts as low.
    pub bounds: Vec<i64>,
    /// The places of those that are round.
    pub round: Vec<usize>,
}

impl Subject {
    /// For a whole number from `least` to `most`.
    pub fn counting(text: String, fields: Vec<Option<Field>>, least: i64, most: i64) -> Self {
        let (is_targets, round) =
            (text.starts_with("b.") || text.ends_with("(b)"), round_numbers(most).collect_vec());
        // One hp can be the difference between surviving the hardest blow and not.
        let fine = (0..most).step_by(unit_for(most / 5) as usize);
        let bounds = fine.merge(round.iter().copied()).dedup().filter(|&bound| bound >= least).collect_vec();
        let round = bounds.iter().positions(|bound| round.contains(bound)).collect();
        Self { text, is_targets, fields, is_share: false, bounds, round }
    }

    /// For the hp of fighters that have different amounts of it.
    #[must_use]
    pub fn in_percent(self) -> Self {
        let bounds = (5..100).step_by(5).collect_vec();
        let round = bounds.iter().positions(|percent| percent % 10 == 0 || percent % 25 == 0).collect();
        Self { is_share: true, bounds, round, ..self }
    }

    /// The place of the nearest round bound below this one, or above it.
    pub fn next_round(&self, bound: usize, is_up: bool) -> Option<usize> {
        let mut round = self.round.iter().copied();
        if is_up { round.find(|&own| own > bound) } else { round.rfind(|&own| own < bound) }
    }

    /// How many of the bounds a fighter is above.
    pub fn level(&self, model: &Model, fighter: usize, fields: &[i64]) -> u8 {
        let value = self.fields[fighter].map_or(0, |field| fields[field]);
        self.bounds.partition_point(|&bound| match self.is_share {
            true => i128::from(bound) * i128::from(model.full_hp[fighter]) < 100 * i128::from(value),
            false => bound < value,
        }) as u8
    }

    fn test(&self, Test { bound, is_low, .. }: Test) -> String {
        let (text, is_whole_count) = (&self.text, self.bounds.last().is_some_and(|&last| last < FEW));
        match (self.bounds[bound], is_low) {
            (percent, _) if self.is_share => {
                format!(
                    "{text} {} start({text}) * {}",
                    if is_low { "<=" } else { ">" },
                    percent as f64 / 100.0
                )
            }
            (0, true) => format!("not {text}"),
            (0, false) => text.clone(),
            (bound, true) => format!("{text} <= {bound}"),
            (bound, false) if is_whole_count => format!("{text} >= {}", bound + 1),
            (bound, false) => format!("{text} > {bound}"),
        }
    }
}

/// Up to this many values are each worth a bound.
const FEW: i64 = 30;

/// The least of 1, 2, 5, 10 and so on of which a few make up `size`.
fn unit_for(size: i64) -> i64 {
    let mut units = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
    units.find(|&unit| unit.saturating_mul(FEW) >= size).unwrap_or(size)
}

/// From 0 to below `most`: every number while they are few, and otherwise a few dozen round ones.
fn round_numbers(most: i64) -> impl Iterator<Item = i64> {
    let finest = unit_for(most / 4);
    std::iter::successors(Some(0_i64), move |&last| {
        let step = unit_for(last.saturating_mul(4).min(most)).max(finest);
        (last / step + 1).checked_mul(step)
    })
    .take_while(move |&bound| bound < most)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Test {
    /// Among the [`Vocabulary::subjects`], and among that one's bounds.
    pub subject: usize,
    pub bound: usize,
    pub is_low: bool,
}

/// Which of several targets a row takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Preference {
    First,
    Weakest,
    Strongest,
    MostHurt,
}

impl Preference {
    pub const ALL: [Self; 4] = [Self::First, Self::Weakest, Self::Strongest, Self::MostHurt];

    fn formula(self) -> &'static str {
        ["", "-b.hp", "b.hp", "-b.hp / start(b.hp)"][self as usize]
    }

    /// The formula's value.
    pub fn of(self, hp: i64, full_hp: i64) -> f64 {
        [0.0, -hp as f64, hp as f64, -hp as f64 / full_hp.max(1) as f64][self as usize]
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Row {
    /// It stays with the row as that is changed and moved.
    pub id: u32,
    /// `None` is every member that has the move.
    pub member: Option<usize>,
    /// The move's place in the game.
    pub action: usize,
    /// A fighter whose name the target must have.
    pub target: Option<usize>,
    pub tests: SmallVec<[Test; MOST_TESTS]>,
    pub prefer: Preference,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Plan {
    pub(super) rows: Vec<Row>,
    /// How many fights a race of changes to it begins with. It grows as gains get smaller.
    pub(super) first_heat: u64,
}

impl Plan {
    pub fn has_rows_of(&self, other: &Self) -> bool {
        self.rows == other.rows
    }
}

/// What the rows of one matchup can say.
#[derive(Clone, Default)]
pub struct Vocabulary {
    pub subjects: Vec<Subject>,
    /// Each text is parsed once, so that it is compiled once too.
    formulas: FxHashMap<String, Arc<Formula>>,
}

impl Vocabulary {
    pub fn is_round(&self, test: &Test) -> bool {
        self.subjects[test.subject].round.contains(&test.bound)
    }

    /// What a player must keep in mind: a row, a name and a test count 1, and an odd number a half.
    pub fn words(&self, rows: &[Row]) -> f64 {
        (rows.len() + rows.iter().flat_map(|row| row.target).count()) as f64
            + self.words_of(rows.iter().flat_map(|row| &row.tests))
    }

    pub fn words_of<'t>(&self, tests: impl IntoIterator<Item = &'t Test>) -> f64 {
        tests.into_iter().map(|test| if self.is_round(test) { 1.0 } else { 1.5 }).sum()
    }

    fn formula(&mut self, text: &str, purpose: Purpose) -> Option<Arc<Formula>> {
        let parse = || Formula::parse(text, purpose).ok().map(Arc::new);
        match self.formulas.get(text) {
            _ if text.is_empty() => None,
            Some(known) => Some(known.clone()),
            None => parse().inspect(|new| _ = self.formulas.insert(text.into(), new.clone())),
        }
    }

    pub fn tactics(&mut self, plan: &Plan, model: &Model) -> Vec<Tactic> {
        let fighters = &model.layout.fighters;
        let mut tactic = |row: &Row| {
            let own = model
                .layout
                .members
                .flat_map(|member| &fighters[member].moves)
                .find(|own| own.index == row.action)?;
            let when = row.tests.iter().map(|test| self.subjects[test.subject].test(*test)).join(" and ");
            Some(Tactic {
                member: row
                    .member
                    .filter(|_| model.layout.has_party)
                    .map_or(String::new(), |member| fighters[member].name.clone()),
                target: row.target.map_or(String::new(), |target| fighters[target].kind.clone()),
                when: self.formula(&when, Purpose::When),
                prefer: self.formula(row.prefer.formula(), Purpose::Prefer),
                ..Tactic::new(&own.name)
            })
        };
        plan.rows.iter().filter_map(&mut tactic).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::round_numbers;

    #[test]
    fn bounds_are_round_and_few() {
        assert!(round_numbers(5).eq(0..5));
        for most in [31, 130, 968, 16_000] {
            let bounds: Vec<_> = round_numbers(most).collect();
            assert!((12..=45).contains(&bounds.len()), "{bounds:?}");
            assert!(
                bounds.iter().all(|bound| (2 * bound).to_string().trim_end_matches('0').len() <= 2),
                "{bounds:?}"
            );
        }
    }
}
