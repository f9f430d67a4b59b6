//! Enemies' action patterns: their conditions and ratings. Enemies that act alike share one.

use crate::import::rpgmaker::data::{Action, Condition};
use crate::import::rpgmaker::foes::RATING_GAP;
use crate::import::rpgmaker::rules::Move;
use crate::import::rpgmaker::side::Side;
use crate::import::rpgmaker::stats::Stats;
use crate::import::rpgmaker::test::Test;
use itertools::Itertools;
use num_integer::Integer;

/// The least difference that a sheet can hold.
const HAIR: f64 = 1e-6;
/// Turn conditions repeat after this many rounds at the latest. A battle that counted more would be refused.
const LONGEST_CYCLE: u64 = 100_000;

pub struct Pattern {
    pub actions: Vec<Action>,
    /// What keys its moves, from 1.
    pub number: usize,
    pub spends_mp: bool,
    /// How far the engine's count of turns is behind the round when enemies choose: 1 in MV, and 0 in MZ.
    pub lag: u64,
}

impl Pattern {
    fn conditions(&self) -> impl Iterator<Item = Condition> {
        self.actions.iter().map(Action::condition)
    }

    /// The first round that meets a turn condition, which is 0 if none does.
    fn first_round(&self, first: u32, every: u32) -> u64 {
        u64::from(if first == 0 { every } else { first }) + self.lag
    }

    /// The `round` counter runs up to the second of these, and then goes back to the first.
    fn cycle(&self) -> Option<(u64, u64)> {
        let (mut from, mut length) = (None, 1);
        for condition in self.conditions() {
            if let Condition::Turn { first, every } = condition {
                from =
                    from.max(Some((self.first_round(first, every) + 1).saturating_sub(every.into()).max(1)));
                length = length.lcm(&u64::from(every.max(1))).min(LONGEST_CYCLE);
            }
        }
        from.map(|from| (from, from + length - 1))
    }

    /// The shares of hp at or below which some condition changes, from the highest.
    /// The `wounds` counter holds how many of them were passed as the round began.
    fn marks(&self) -> Vec<f64> {
        let mut marks = Vec::new();
        for condition in self.conditions() {
            if let Condition::Hp(least, most) = condition {
                marks.extend([least - HAIR, most].into_iter().filter(|mark| (0.0..1.0).contains(mark)));
            }
        }
        marks.into_iter().sorted_by(|left, right| right.total_cmp(left)).dedup().collect()
    }

    /// Gives an enemy the stats by which `each_turn` keeps those counters, if any of its `moves` reads them.
    pub fn stamp(&self, moves: &[Move], stats: &mut Stats) {
        let tests = moves.iter().flat_map(|one| [one.when.text(), one.weight.clone()]).flatten().join(" ");
        if let Some((from, to)) = self.cycle().filter(|_| tests.contains("a.round")) {
            stats.set("cycle_from", from as f64);
            stats.set("cycle_to", to as f64);
        }
        for (index, mark) in self.marks().into_iter().enumerate().filter(|_| tests.contains("a.wounds")) {
            stats.set(&format!("hp_mark{}", index + 1), mark);
        }
    }

    /// Switches are taken to be off.
    pub fn meets(&self, action: &Action, foe: Side, level: usize) -> Test {
        match action.condition() {
            Condition::Always => Test::Always,
            Condition::Turn { first, every } => {
                let first = self.first_round(first, every);
                let last = self.cycle().map_or(0, |(_, to)| to);
                Test::If(match every {
                    0 if first == 0 => return Test::Never,
                    1 => format!("a.round >= {first}"),
                    _ if every == 0 || first + u64::from(every) > last => format!("a.round == {first}"),
                    _ => format!(
                        "a.round >= {first} and a.round == {first} + {every} * floor((a.round - {first}) / {every})"
                    ),
                })
            }
            Condition::Hp(least, most) => {
                let is_within = |share: f64| match self.marks().iter().position(|mark| *mark == share) {
                    Some(index) => Test::If(format!("a.wounds > {index}")),
                    None => Test::from(share >= 1.0),
                };
                is_within(most).and(!is_within(least - HAIR))
            }
            Condition::Mp(least, most) => {
                Test::If(format!("{0} >= {least} and {0} <= {most}", foe.share("mp")))
            }
            Condition::State(id) => foe.is_in_state(id),
            Condition::PartyLevel(least) => Test::from(level >= least),
            Condition::Switch(_) => Test::Never,
        }
    }

    /// The weight of an action, given the test of whether each is open. `None` if it is never drawn.
    pub fn weight(&self, action: &Action, are_open: &[Test]) -> Option<String> {
        let rivals = || {
            let gaps =
                self.actions.iter().map(|other| other.rating.saturating_sub(action.rating).min(RATING_GAP));
            gaps.zip(are_open)
        };
        let certain =
            rivals().filter(|(_, is_open)| **is_open == Test::Always).map(|(gap, _)| gap).fold(0, i32::max);
        let possible = rivals().filter(|(gap, is_open)| *gap > certain && **is_open != Test::Never);
        let possible =
            possible.map(|(gap, is_open)| is_open.choose(&gap.to_string(), "0")).unique().join(", ");
        match RATING_GAP - certain {
            0 => None,
            weight if possible.is_empty() => Some(weight.to_string()),
            _ => Some(format!("{RATING_GAP} - max({certain}, {possible})")),
        }
    }
}
