//! Which way each stat helps: proved from the formulas where their signs show it, or else as stated.

use crate::error::{Error, Result, error};
use crate::formula::{Formula, Number, Trend};
use crate::game::{Better, Bosses, Decimal, Game, HP, Role, Schema, Search, Side, Stat, names_read};
use crate::words::{listed, quoted};
use itertools::Itertools;
use rustc_hash::FxHashMap;

/// Points tried along a stat's range when looking for a counterexample.
const PROBES: i64 = 12;

/// By digit of a schema.
#[derive(Debug, Clone)]
pub struct Directions {
    /// How the fight, or the score, goes as the digit rises.
    pub helps: Vec<Trend>,
    /// How being legal goes as it rises.
    pub allows: Vec<Trend>,
    /// The digits whose direction was stated, and not proved.
    trusted: Vec<(usize, Better)>,
}

/// The formulas' bounds over every loadout and every boss.
struct Prover<'a> {
    schema: &'a Schema,
    totals: [Vec<i64>; 2],
    ends: FxHashMap<(bool, &'a str), [Stat; 2]>,
}

impl<'a> Prover<'a> {
    fn new(
        game: &'a Game,
        schema: &'a Schema,
        bosses: &Bosses,
        roles: impl Iterator<Item = Role<'a>>,
    ) -> Self {
        let mut ends = FxHashMap::default();
        for (role, read) in roles.flat_map(|role| role.formula.reads().iter().map(move |read| (role, read))) {
            let is_players = role.side_of(read) == Side::Player;
            ends.entry((is_players, read.name.as_str())).or_insert_with(|| {
                let samples = if is_players {
                    bosses.player_samples(&read.name, game)
                } else {
                    bosses.samples(&read.name)
                };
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
        Self { schema, totals, ends }
    }

    fn trend(&self, role: Role, stat: &str, as_truth: bool) -> Trend {
        if !role.reads_of(Side::Player).any(|read| read.name == stat) {
            return Trend::Flat;
        }
        let ends = |side, name: &str| {
            let (_, ends) = self
                .ends
                .iter()
                .find(|(key, _)| **key == (side == Side::Player, name))
                .expect("every read has ends");
            ends.each_ref()
        };
        let bounds = self.schema.bounds(role, [&self.totals[0], &self.totals[1]], ends, Some(stat));
        if as_truth { bounds.truth().trend } else { bounds.trend }
    }

    fn trend_of_duel(&self, game: &Game, stat: &str) -> Trend {
        let ([hit, strikes], [boss_hit, boss_strikes, delay, boss_delay, first]) =
            (game.rules.attack(), game.rules.guard());
        let good = [hit, strikes, boss_delay].map(|role| self.trend(role, stat, false));
        let bad = [boss_hit, boss_strikes, delay].map(|role| self.trend(role, stat, false).reversed());
        let own = if stat == HP { Trend::Rising } else { self.trend(first, stat, true) };
        good.into_iter().chain(bad).fold(own, Trend::and)
    }
}

impl Directions {
    pub fn of_duel(game: &Game, schema: &Schema, bosses: &Bosses) -> Self {
        let prover = Prover::new(game, schema, bosses, game.rules.fight().chain(game.rules.limits()));
        if game.is_battle(bosses) {
            let stocks = game.rules.stocks();
            let read = names_read(game.rules.fight(), Side::Player);
            return Self::new(game, &prover, |stat| match stat {
                _ if stocks.contains(stat) => Trend::Rising,
                _ if stat == HP || read.contains(stat) => Trend::Unknown,
                _ => Trend::Flat,
            });
        }
        Self::new(game, &prover, |stat| prover.trend_of_duel(game, stat))
    }

    pub fn of_score(game: &Game, schema: &Schema, bosses: &Bosses, score: &Formula) -> Self {
        let score = Role::of_player(score);
        let prover = Prover::new(game, schema, bosses, game.rules.limits().chain([score]));
        Self::new(game, &prover, |stat| prover.trend(score, stat, false))
    }

    fn new(game: &Game, prover: &Prover, proved: impl Fn(&str) -> Trend) -> Self {
        let mut directions = Self { helps: Vec::new(), allows: Vec::new(), trusted: Vec::new() };
        for (index, digit) in prover.schema.digits.iter().enumerate() {
            let mut helps = proved(&digit.stat);
            let stated = game.rules.better.get(&digit.stat).filter(|_| game.rules.search != Search::Full);
            if let Some(&better) = stated {
                let trend = if better == Better::More { Trend::Rising } else { Trend::Falling };
                // A proof the other way stands, but the statement is still put to the test.
                if helps.and(trend) == Trend::Unknown {
                    directions.trusted.push((index, better));
                }
                helps = if helps == Trend::Unknown { trend } else { helps };
            }
            directions.helps.push(helps);
            let rules = game.rules.limits().map(|rule| prover.trend(rule, &digit.stat, true));
            directions.allows.push(rules.fold(Trend::Flat, Trend::and));
        }
        directions
    }

    pub fn are_known(&self) -> bool {
        !self.helps.contains(&Trend::Unknown)
    }

    pub fn are_proved(&self) -> bool {
        self.trusted.is_empty()
    }

    /// The refusal to prune without them, after what led to pruning.
    pub fn missing(&self, schema: &Schema, cause: &str) -> Error {
        let digits = schema.digits.iter().zip(&self.helps).filter(|(_, helps)| **helps == Trend::Unknown);
        let stats = digits.map(|(digit, _)| &digit.stat).dedup().collect_vec();
        let names = listed(stats.iter().map(|stat| quoted(stat)), 10);
        let error = error!(
            Limit: "{cause}the pruned search must know whether more or less is better for {names}, and the formulas do not show it; if one way never hurts, state it with `better`"
        );
        error.flags(stats.iter().map(|stat| format!("--better {stat}=more")).join(" "))
    }

    /// Looks for a counterexample to each stated direction along the lines through `totals`.
    /// `worth` is how well some totals do; `None` where a formula fails.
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
