//! Tactics in the form that their search changes: rows made of a few kinds of test, with round numbers.

use crate::combat::model::Model;
use crate::formula::{Formula, Purpose};
use crate::game::Tactic;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::sync::Arc;

/// A number that a row can test, and the bounds that are worth trying.
#[derive(Debug, Clone)]
pub struct Subject {
    /// Like `b.hp`.
    pub text: String,
    /// Ascending. Each is the most that counts as low, and the least that counts as high.
    pub bounds: Vec<[String; 2]>,
}

impl Subject {
    /// For a whole number from `least` to `most`.
    pub fn counting(text: String, least: i64, most: i64) -> Self {
        let bound = |bound: i64, is_exact: bool| {
            [bound, bound + i64::from(is_exact || bound == 0)].map(|end| end.to_string())
        };
        Self {
            text,
            bounds: round_numbers(most)
                .filter(|&bound| bound >= least)
                .map(|low| bound(low, most <= FEW))
                .collect(),
        }
    }

    /// For the hp of fighters that have different amounts of it.
    pub fn share_of(text: &str) -> Self {
        let bound = |share: &str| [0; 2].map(|_| format!("start({text}) * {share}"));
        let shares = ["0.1", "0.2", "0.25", "0.3", "0.4", "0.5", "0.6", "0.7", "0.75", "0.8", "0.9"];
        Self { text: text.into(), bounds: shares.map(bound).into() }
    }
}

/// Up to this many values are each worth a bound.
const FEW: i64 = 30;

/// From 0 to below `most`: every number while they are few, and otherwise a few dozen round ones.
fn round_numbers(most: i64) -> impl Iterator<Item = i64> {
    let units = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
    let unit = move |size: i64| units.clone().find(|&unit| unit * FEW >= size).unwrap_or(size);
    let finest = unit(most / 4);
    std::iter::successors(Some(0), move |&last| {
        let step = unit((4 * last).min(most)).max(finest);
        Some((last / step + 1) * step)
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
    pub tests: SmallVec<[Test; 2]>,
    pub prefer: &'static str,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Plan {
    pub(super) rows: Vec<Row>,
    /// How many fights a race of changes to it begins with. It grows as gains get smaller.
    pub(super) first_heat: u64,
}

/// What the rows of one matchup can say.
#[derive(Default)]
pub struct Vocabulary {
    pub subjects: Vec<Subject>,
    /// Each text is parsed once, so that it is compiled once too.
    formulas: FxHashMap<String, Arc<Formula>>,
}

impl Vocabulary {
    fn formula(&mut self, text: &str, purpose: Purpose) -> Option<Arc<Formula>> {
        let parse = || Formula::parse(text, purpose).ok().map(Arc::new);
        match self.formulas.get(text) {
            _ if text.is_empty() => None,
            Some(known) => Some(known.clone()),
            None => parse().inspect(|new| _ = self.formulas.insert(text.into(), new.clone())),
        }
    }

    fn text_of(&self, &Test { subject, bound, is_low }: &Test) -> String {
        let Subject { text, bounds } = &self.subjects[subject];
        match (&bounds[bound], is_low) {
            ([low, _], true) if low == "0" => format!("not {text}"),
            ([low, _], false) if low == "0" => text.clone(),
            ([low, _], true) => format!("{text} <= {low}"),
            ([_, high], false) => format!("{text} >= {high}"),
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
            let when = row.tests.iter().map(|test| self.text_of(test)).join(" and ");
            Some(Tactic {
                member: row
                    .member
                    .filter(|_| model.layout.has_party)
                    .map_or(String::new(), |member| fighters[member].name.clone()),
                target: row.target.map_or(String::new(), |target| fighters[target].kind.clone()),
                when: self.formula(&when, Purpose::When),
                prefer: self.formula(row.prefer, Purpose::Prefer),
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
