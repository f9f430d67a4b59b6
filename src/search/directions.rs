//! Which way each stat helps: proved from the formulas where their signs show it, or else as stated.

use super::refusal::too_large;
use crate::error::{Error, Result, error};
use crate::formula::{Bounds, Formula, Number, Read, Trend};
use crate::game::{Better, Bosses, Decimal, Game, HP, Role, Schema, Search, Side, Stat, names_read};
use crate::words::{listed, quoted};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

/// Points tried along a stat's range when looking for a counterexample.
const PROBES: i64 = 12;

/// By digit of a schema.
#[derive(Debug, Clone)]
pub struct Directions {
    /// How the fight, or the score, goes as the digit rises.
    pub helps: Vec<Trend>,
    /// The same as far as the formulas' signs show it, which is what `dominated_by` goes by.
    pub shown: Vec<Trend>,
    /// How being legal goes as it rises.
    pub allows: Vec<Trend>,
    /// Whether the fight has bounds over ranges of totals, so that a search can prune with no direction.
    pub has_bounds: bool,
    /// The digits whose direction was stated, and not proved.
    trusted: Vec<(usize, Better)>,
}

/// The formulas' bounds over every loadout and every boss.
struct Prover<'a> {
    schema: &'a Schema,
    totals: [Vec<i64>; 2],
    ends: FxHashMap<(bool, &'a str), [Stat; 2]>,
    /// The reads that may not be whole.
    fractional: FxHashSet<(bool, &'a str)>,
}

impl<'a> Prover<'a> {
    fn new(
        game: &'a Game,
        schema: &'a Schema,
        bosses: &Bosses,
        roles: impl Iterator<Item = Role<'a>>,
    ) -> Self {
        let (mut ends, mut fractional) = (FxHashMap::default(), FxHashSet::default());
        for (role, read) in roles.flat_map(|role| role.formula.reads().iter().map(move |read| (role, read))) {
            let is_players = role.side_of(read) == Side::Player;
            ends.entry((is_players, read.name.as_str())).or_insert_with(|| {
                let samples = if is_players {
                    bosses.player_samples(&read.name, game)
                } else {
                    bosses.samples(&read.name)
                };
                let digits = schema
                    .digits
                    .iter()
                    .filter(|digit| is_players && digit.stat == read.name && digit.sides.is_none());
                let mut amounts =
                    samples.iter().map(|stat| stat.number().micros()).chain(digits.map(|digit| digit.unit));
                if amounts.any(|micros| micros % Decimal::ONE.micros() != 0) {
                    fractional.insert((is_players, read.name.as_str()));
                }
                let least = samples.iter().map(Stat::number).min().unwrap_or_default();
                let most = samples
                    .iter()
                    .map(|stat| stat.number().micros() + stat.highest_roll() as i64 * Decimal::ONE.micros());
                [Stat::of_micros(least.micros()), Stat::of_micros(most.max().unwrap_or(0))]
            });
        }
        let totals = [
            schema.digits.iter().map(|digit| digit.low).collect(),
            schema.digits.iter().map(|digit| digit.high).collect(),
        ];
        Self { schema, totals, ends, fractional }
    }

    /// As `stat` rises; `None` if the formula does not read it.
    fn inputs(&self, role: Role, stat: &str) -> Option<Vec<Bounds>> {
        role.reads_of(Side::Player).find(|read| read.name == stat)?;
        let ends = |side, name: &str| {
            let (_, ends) = self
                .ends
                .iter()
                .find(|(key, _)| **key == (side == Side::Player, name))
                .expect("every read has ends");
            ends.each_ref()
        };
        Some(self.schema.input_bounds(role, [&self.totals[0], &self.totals[1]], ends, Some(stat)))
    }

    fn trend(&self, role: Role, stat: &str, as_truth: bool) -> Trend {
        let Some(inputs) = self.inputs(role, stat) else { return Trend::Flat };
        let bounds = role.formula.bounds(&inputs);
        if as_truth { bounds.truth().trend } else { bounds.trend }
    }

    fn trend_of_hit(&self, role: Role, stat: &str) -> Trend {
        let is_whole = |read: &Read| {
            !self.fractional.contains(&(role.side_of(read) == Side::Player, read.name.as_str()))
        };
        let are_whole = role.formula.reads().iter().map(is_whole).collect_vec();
        self.inputs(role, stat)
            .map_or(Trend::Flat, |inputs| role.formula.trend_of_amount(&inputs, &are_whole))
    }

    fn trend_of_duel(&self, game: &Game, stat: &str, of_hit: impl Fn(Role) -> Trend) -> Trend {
        let ([hit, strikes], [boss_hit, boss_strikes, delay, boss_delay, first]) =
            (game.rules.attack(), game.rules.guard());
        let good = [strikes, boss_delay].map(|role| self.trend(role, stat, false));
        let bad = [boss_strikes, delay].map(|role| self.trend(role, stat, false).reversed());
        let own = if stat == HP { Trend::Rising } else { self.trend(first, stat, true) };
        good.into_iter().chain(bad).chain([of_hit(hit), of_hit(boss_hit).reversed()]).fold(own, Trend::and)
    }
}

impl Directions {
    pub fn of_duel(game: &Game, schema: &Schema, bosses: &Bosses) -> Self {
        let prover = Prover::new(game, schema, bosses, game.rules.fight().chain(game.rules.limits()));
        if game.is_battle(bosses) {
            let stocks = game.rules.stocks();
            let read = names_read(game.rules.fight(), Side::Player);
            return Self::new(game, &prover, false, |stat| match stat {
                _ if stocks.contains(stat) => Trend::Rising,
                _ if stat == HP || read.contains(stat) => Trend::Unknown,
                _ => Trend::Flat,
            });
        }
        let by_signs = |stat: &str| prover.trend_of_duel(game, stat, |hit| prover.trend(hit, stat, false));
        let by_gains = |stat: &str| prover.trend_of_duel(game, stat, |hit| prover.trend_of_hit(hit, stat));
        let shown = schema.digits.iter().map(|digit| by_signs(&digit.stat)).collect();
        Self { shown, ..Self::new(game, &prover, true, by_gains) }
    }

    pub fn of_score(game: &Game, schema: &Schema, bosses: &Bosses, score: &Formula) -> Self {
        let score = Role::of_player(score);
        let prover = Prover::new(game, schema, bosses, game.rules.limits().chain([score]));
        Self::new(game, &prover, false, |stat| prover.trend(score, stat, false))
    }

    fn new(game: &Game, prover: &Prover, has_bounds: bool, proved: impl Fn(&str) -> Trend) -> Self {
        let mut directions = Self {
            helps: Vec::new(),
            shown: Vec::new(),
            allows: Vec::new(),
            has_bounds,
            trusted: Vec::new(),
        };
        for (index, digit) in prover.schema.digits.iter().enumerate() {
            let mut helps = proved(&digit.stat);
            directions.shown.push(helps);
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

    /// The refusal to prune without them, after the full search's refusal if that led to pruning.
    pub fn missing(&self, schema: &Schema, after: Option<&Error>, can_sample: bool) -> Error {
        let digits = schema.digits.iter().zip(&self.helps).filter(|(_, helps)| **helps == Trend::Unknown);
        let stats = digits.map(|(digit, _)| &digit.stat).dedup().collect_vec();
        let names = listed(stats.iter().map(|stat| quoted(stat)), 10);
        let before = after.map_or(String::new(), |error| format!("{}; ", error.cause()));
        let cause = format!(
            "{before}the pruned search must know whether more or less is better for {names}, and the formulas do not show it"
        );
        let flags = stats.iter().map(|stat| format!("--better {stat}=more")).join(" ");
        let remedy = "if one way never hurts, state it with `better`";
        match can_sample {
            true => too_large(cause, remedy).flags(format!("{flags}, or --search bounded")),
            false => error!(Limit: "{cause}; {remedy}").flags(flags),
        }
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
