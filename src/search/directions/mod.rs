//! Which way each stat helps: proved from the formulas where their signs show it, or else as stated.

mod battle;
mod prover;

use crate::error::{Error, Message, Result, error, flag};
use crate::formula::{Formula, Number, Trend};
use crate::game::{Better, Bosses, Decimal, Game, Role, Schema, Search};
use crate::words::{listed, quoted};
use battle::trend_of_battle;
use itertools::Itertools;
use prover::Prover;

/// Points tried along a stat's range when looking for a counterexample.
const PROBES: i64 = 12;

/// By digit of a schema.
#[derive(Debug, Clone, Default)]
pub struct Directions {
    /// How the fight, or the score, goes as the digit rises.
    pub helps: Vec<Trend>,
    /// How being legal goes as it rises.
    pub allows: Vec<Trend>,
    /// Whether the fight has bounds over ranges of totals, so that a search can prune with no direction.
    pub has_bounds: bool,
    /// The digits that decide only who goes first in a duel.
    pub minor: Vec<usize>,
    /// The digits whose direction was stated, and not proved.
    trusted: Vec<(usize, Better)>,
}

impl Directions {
    pub fn of_fight(game: &Game, schema: &Schema, bosses: &Bosses) -> Self {
        let prover = Prover::new(game, schema, bosses, game.rules.fight().chain(game.rules.limits()));
        if game.is_battle(bosses) {
            return Self::new(game, &prover, false, |stat| trend_of_battle(&prover, game, bosses, stat));
        }
        let [guard @ .., first] = game.rules.guard();
        let major =
            schema.digits_read(game.rules.attack().into_iter().chain(guard).chain(game.rules.limits()));
        let minor = schema.digits_read([first]).into_iter().filter(|digit| !major.contains(digit)).collect();
        Self { minor, ..Self::new(game, &prover, true, |stat| prover.trend_of_duel(game, stat)) }
    }

    pub fn of_score(game: &Game, schema: &Schema, bosses: &Bosses, score: &Formula) -> Self {
        let score = Role::of_player(score);
        let prover = Prover::new(game, schema, bosses, game.rules.limits().chain([score]));
        Self::new(game, &prover, false, |stat| prover.trend(score, stat, false))
    }

    fn new(game: &Game, prover: &Prover, has_bounds: bool, proved: impl Fn(&str) -> Trend) -> Self {
        let mut directions = Self { has_bounds, ..Self::default() };
        for (index, digit) in prover.schema.digits.iter().enumerate() {
            let mut helps = proved(&digit.stat);
            let rules = game.rules.limits().map(|rule| prover.trend(rule, &digit.stat, true));
            let allows = rules.fold(Trend::Flat, Trend::and);
            let stated = game.rules.better.get(&digit.stat).filter(|_| game.rules.search != Search::Full);
            if let Some(&better) = stated {
                let trend = if better == Better::More { Trend::Rising } else { Trend::Falling };
                // A proof the other way stands, but the statement is still put to the test.
                if helps.and(trend) == Trend::Unknown {
                    directions.trusted.push((index, better));
                }
                // A statement speaks of legal totals, and the best of a range may be past them.
                let holds_throughout = allows.and(trend) != Trend::Unknown;
                if helps == Trend::Unknown && (holds_throughout || !has_bounds) {
                    helps = trend;
                }
            }
            directions.helps.push(helps);
            directions.allows.push(allows);
        }
        directions
    }

    pub fn can_prune(&self) -> bool {
        self.has_bounds || !self.helps.contains(&Trend::Unknown)
    }

    pub fn are_proved(&self) -> bool {
        self.trusted.is_empty()
    }

    /// The refusal to prune without them.
    pub fn missing(&self, schema: &Schema) -> Error {
        let digits = schema.digits.iter().zip(&self.helps).filter(|(_, helps)| **helps == Trend::Unknown);
        let stats = digits.map(|(digit, _)| &digit.stat).dedup().collect_vec();
        let names = listed(stats.iter().map(|stat| quoted(stat)), 10);
        let flags: Message = stats.iter().map(|stat| flag("better", format!("{stat}=more"))).collect();
        error!(Limit: "the pruned search must know whether more or less is better for {names}, and the formulas do not show it; if one way never hurts, state it with `better`, or else let lootsweep choose the search")
            .flags(flags + ", or --search auto")
    }

    /// Looks for a counterexample to each stated direction along the lines through `totals`.
    /// `worth` is how well some totals do; `None` where they are not legal, or a formula fails.
    pub fn probe(
        &self,
        schema: &Schema,
        totals: &[i64],
        mut worth: impl FnMut(&[i64]) -> Option<Number>,
    ) -> Result<()> {
        for &(index, better) in &self.trusted {
            let (digit, mut point) = (&schema.digits[index], totals.to_vec());
            let spread = (0..=PROBES).map(|probe| digit.low + (digit.high - digit.low) * probe / PROBES);
            let near = (totals[index] - 1..=totals[index] + 1)
                .filter(|steps| (digit.low..=digit.high).contains(steps));
            let tried = spread.chain(near).sorted().dedup().filter_map(|steps| {
                point[index] = steps;
                Some((steps, worth(&point)?))
            });
            for ((less, with_less), (more, with_more)) in tried.tuple_windows() {
                let (word, worse, other) = match better {
                    Better::More if with_more < with_less => ("more", more, less),
                    Better::Less if with_less < with_more => ("less", less, more),
                    _ => continue,
                };
                let [worse, other] = [worse, other].map(|steps| match digit.sides {
                    None => Decimal::from_micros(steps * digit.unit).to_string(),
                    Some(sides) => format!("{}d{sides}", steps * digit.unit),
                });
                let error = error!(
                    "`better` says that {word} {} never hurts, but a bonus of {worse} does worse than one of {other}; correct it, or search in full",
                    quoted(&digit.stat)
                );
                return Err(error.flags("--better, --search full"));
            }
        }
        Ok(())
    }
}
