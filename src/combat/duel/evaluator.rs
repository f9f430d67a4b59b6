//! Where duels are fought: the formulas worked out for a loadout, and the answers for its attack and defence.

use super::fighter::{Attack, Body, Defence, Fighter, Guard, Lead, Timing};
use super::fixed;
use super::odds::{Drawn, Odds};
use super::rough::{Bound, Grain, Lean, Rough};
use super::striker::Striker;
use crate::combat::memo::{Latest, Memo};
use crate::combat::{Chance, Ending, Matchup};
use crate::error::{Result, bail};
use crate::formula::Trend;
use crate::game::{self, Decimal, Game, HP, Schema};
use crate::limits;
use rustc_hash::FxHashMap;
use std::ops::RangeInclusive;

/// Timings kept before an evaluator starts afresh with its next boss.
const MOST_TIMINGS: usize = 1 << 16;

/// One thread's place to fight in. What it hands out means nothing to another evaluator, nor after its next [`Self::meet`]
/// unless the epochs stay the same.
pub struct Evaluator<'a> {
    pub(super) player: Striker<'a>,
    pub(super) boss: Striker<'a>,
    first: Latest<'a, Lead>,
    attacks: Memo<Attack>,
    guards: Memo<Guard>,
    pub(super) timings: Vec<Timing>,
    timing_numbers: FxHashMap<Timing, u32>,
    /// `None` in a game without chance.
    pub(super) odds: Option<Odds>,
    /// By grain, or empty if no bounds will be asked for.
    rough: Vec<Rough<'a>>,
    latest_bound: Option<(Grain, Bound)>,
    base_hp: i64,
    /// The digit, and the hp in one step of it.
    hp_digit: Option<(usize, i64)>,
}

impl<'a> Evaluator<'a> {
    /// `sweeps_hp` says that many boss hp values will be asked about, which changes only what is fastest.
    pub fn new(game: &'a Game, schema: &'a Schema, has_chance: bool, sweeps_hp: bool) -> Self {
        let rules = &game.rules;
        let ([hit, strikes], [boss_hit, boss_strikes, delay, boss_delay, first]) =
            (rules.attack(), rules.guard());
        let hp_digit = schema
            .digits_of(HP)
            .next()
            .map(|digit| (digit, schema.digits[digit].unit / Decimal::ONE.micros()));
        let drawn = (rules.odds != game::Odds::Exact).then(|| Drawn::new(rules));
        Self {
            player: Striker::new([hit, strikes, delay], schema),
            boss: Striker::new([boss_hit, boss_strikes, boss_delay], schema),
            first: Latest::new(first, schema),
            attacks: Memo::new(schema, schema.digits_read(rules.attack())),
            guards: Memo::new(schema, schema.digits_read(rules.guard())),
            timings: Vec::new(),
            timing_numbers: FxHashMap::default(),
            odds: has_chance.then(|| Odds::new(rules.confidence, sweeps_hp || hp_digit.is_some(), drawn)),
            rough: Vec::new(),
            latest_bound: None,
            base_hp: 0,
            hp_digit,
        }
    }

    pub fn has_chance(&self) -> bool {
        self.odds.is_some()
    }

    /// Whether it holds so much that it will start afresh with the next matchup.
    pub fn is_full(&self) -> bool {
        self.timings.len() > MOST_TIMINGS || self.odds.as_ref().is_some_and(Odds::is_full)
    }

    pub fn meet(&mut self, matchup @ Matchup { player, boss, .. }: &Matchup) {
        self.rough.iter_mut().for_each(|rough| rough.meet(matchup));
        let is_full = self.is_full();
        if is_full {
            self.timings.clear();
            self.timing_numbers.clear();
            self.odds.iter_mut().for_each(Odds::clear);
            self.player.distributions.clear();
            self.boss.distributions.clear();
        }
        let new_for_attacks = [self.player.hit.meet(player, boss), self.player.strikes.meet(player, boss)];
        if is_full || new_for_attacks.contains(&true) {
            self.attacks.forget();
        }
        let new_for_guards = [
            self.boss.hit.meet(player, boss),
            self.boss.strikes.meet(player, boss),
            self.player.delay.meet(player, boss),
            self.boss.delay.meet(player, boss),
            self.first.meet(player, boss),
        ];
        if is_full || new_for_guards.contains(&true) {
            self.guards.forget();
        }
        self.base_hp = player.hp();
        self.odds.iter_mut().flat_map(|odds| &mut odds.drawn).for_each(|drawn| drawn.answers = 0);
    }

    /// How many answers have been simulated in this matchup.
    #[inline]
    pub fn simulations(&self) -> u64 {
        self.odds.as_ref().map_or(0, Odds::simulations)
    }

    /// A chance as it is shown, where there were so many [simulations](Self::simulations) before its fight was looked into.
    pub fn with_basis(&self, chance: Decimal, simulations: u64) -> Chance {
        match self.odds.as_ref().and_then(|odds| odds.drawn.as_ref()) {
            Some(drawn) if drawn.answers > simulations => drawn.measured(chance),
            _ => Chance::exact(chance),
        }
    }

    /// Whether the chance is past a limit of working it out.
    pub fn must_simulate(&mut self, totals: &[i64], boss_hp: i64) -> Result<bool> {
        let Fighter { attack, defence, .. } = self.fighter(totals)?;
        Ok(self.odds.as_mut().is_some_and(|odds| odds.exact_chance(attack, defence, boss_hp).is_err()))
    }

    /// Whether all of these can be given their chances against `boss_hp` within a boss's share of work.
    pub fn fit_share(&self, attacks: &[Attack], guards: &[Guard], boss_hp: i64, effort: f64) -> bool {
        self.odds.as_ref().is_none_or(|odds| odds.fit_share(attacks, guards, [self.base_hp, boss_hp], effort))
    }

    /// While one of these stays the same, so does every attack, or every guard.
    pub fn epochs(&self) -> [u64; 2] {
        [self.attacks.epoch, self.guards.epoch]
    }

    #[inline]
    pub fn attack(&mut self, totals: &[i64]) -> Result<Attack> {
        if let Some(attack) = self.attacks.get(totals) {
            return Ok(attack);
        }
        let attack = Attack(self.player.blow(totals, self.odds.as_mut())?);
        self.attacks.insert(totals, attack);
        Ok(attack)
    }

    #[inline]
    pub fn guard(&mut self, totals: &[i64]) -> Result<Guard> {
        match self.guards.get(totals) {
            Some(guard) => Ok(guard),
            None => self.new_guard(totals),
        }
    }

    fn new_guard(&mut self, totals: &[i64]) -> Result<Guard> {
        let (blow, has_chance) = (self.boss.blow(totals, self.odds.as_mut())?, self.has_chance());
        let pace = self.player.delay(totals)?.over(self.boss.delay(totals)?).reduced();
        let lead = *self.first.get(totals, |formula, inputs| {
            if !has_chance {
                return Ok(if formula.value(inputs)?.is_zero() { Lead::Boss } else { Lead::Player });
            }
            Ok(match formula.distribution(inputs)?.odds_of_truth() {
                (Some(_), Some(odds)) => Lead::Rolled(odds.to_bits()),
                (None, _) => Lead::Player,
                (_, None) => Lead::Boss,
            })
        })?;
        let timing = self.timing_number(Timing { pace, lead });
        self.guards.insert(totals, Guard { blow, timing });
        Ok(Guard { blow, timing })
    }

    fn timing_number(&mut self, timing: Timing) -> u32 {
        *self.timing_numbers.entry(timing).or_insert_with_key(|timing| {
            self.timings.push(timing.clone());
            self.timings.len() as u32 - 1
        })
    }

    /// The hp that items with these totals add.
    #[inline]
    fn hp_bonus(&self, totals: &[i64]) -> i64 {
        self.hp_digit.map_or(0, |(digit, unit)| totals[digit] * unit)
    }

    #[inline]
    pub fn body(&self, guard: Guard, hp_bonus: i64) -> Body {
        Body { guard, hp: self.base_hp + hp_bonus }
    }

    #[inline]
    pub fn fighter(&mut self, totals: &[i64]) -> Result<Fighter> {
        let (attack, guard) = (self.attack(totals)?, self.guard(totals)?);
        let body = self.body(guard, self.hp_bonus(totals));
        Ok(Fighter::new(attack, self.defence(body), body))
    }

    #[inline]
    pub fn defence(&mut self, Body { guard, hp }: Body) -> Defence {
        let timing = &self.timings[guard.timing as usize];
        match &mut self.odds {
            _ if hp <= 0 => Defence::DEAD,
            Some(odds) => odds.defence(guard, hp, timing),
            None if guard.blow == 0 => Defence::ENDLESS,
            None => fixed::defence(hp, guard.blow, timing),
        }
    }

    /// The most hp, after any potions, that a boss can have and still lose, held to `window`.
    /// It is -1 for a player with no hp. A narrow window saves work.
    #[inline(always)]
    pub fn reach(
        &mut self,
        Fighter { attack, defence, .. }: Fighter,
        window: RangeInclusive<i64>,
    ) -> Result<i64> {
        let (low, high) = window.into_inner();
        match &mut self.odds {
            None => Ok(fixed::reach(attack, defence).max(low).min(high)),
            Some(odds) => odds.reach(attack, defence, low, high),
        }
    }

    /// Whether the boss loses, with this hp after any potions.
    #[inline]
    pub fn beats(&mut self, Fighter { attack, defence, .. }: Fighter, boss_hp: i64) -> Result<bool> {
        match &mut self.odds {
            None => Ok(fixed::reach(attack, defence) >= boss_hp),
            Some(odds) => odds.beats(attack, defence, boss_hp),
        }
    }

    /// See [`Odds::usual_reach`].
    #[inline]
    pub fn usual_reach(&self, Fighter { attack, defence, .. }: Fighter) -> i64 {
        match &self.odds {
            None => fixed::reach(attack, defence),
            Some(odds) => odds.usual_reach(attack, defence) as i64,
        }
    }

    /// The reach if it is above `least`, and otherwise `least`; `i128::MAX` if there is no most.
    pub fn reach_beyond(&mut self, Fighter { attack, defence, .. }: Fighter, least: i128) -> Result<i128> {
        let reach = match &mut self.odds {
            Some(odds) => {
                let low = least.try_into().unwrap_or(i64::MAX);
                odds.reach(attack, defence, low, i64::MAX)
                    .map(|reach| if reach == i64::MAX { i128::MAX } else { reach.into() })?
            }
            None if defence == Defence::DEAD => -1,
            None if defence == Defence::ENDLESS && attack.0 > 0 => i128::MAX,
            None => i128::from(defence.0) * i128::from(attack.0),
        };
        if reach < i128::MAX && (reach > limits::REACH || (reach > 0 && defence.0 == Defence::ENDLESS.0 - 1))
        {
            bail!(Limit: "a loadout beats more hp than the limit of 10^30; scale hits down, or bring the delays closer");
        }
        Ok(reach.max(least))
    }

    /// The chance of a win, to six places, against a boss with this hp after any potions.
    #[inline]
    pub fn chance(&mut self, Fighter { attack, defence, .. }: Fighter, boss_hp: i64) -> Result<Decimal> {
        match &mut self.odds {
            None => Ok(u32::from(fixed::reach(attack, defence) >= boss_hp).into()),
            Some(odds) => odds.chance(attack, defence, boss_hp).map(Decimal::nearest),
        }
    }

    /// Whether the chance may be `least` or more. It is quicker than [`Self::chance`], and errs only towards yes.
    #[inline]
    pub fn may_have_chance(
        &mut self,
        Fighter { attack, defence, .. }: Fighter,
        boss_hp: i64,
        least: Decimal,
    ) -> Result<bool> {
        match &mut self.odds {
            None => Ok(true),
            Some(odds) => odds.may_have_chance(attack, defence, boss_hp, least),
        }
    }

    /// With chance, the means over the fights won; zero if none is.
    pub fn ending(&mut self, fighter: Fighter, boss_hp: i64) -> Result<Ending> {
        let timing = &self.timings[fighter.body().guard.timing as usize];
        match &mut self.odds {
            None => Ok(fixed::ending(fighter, timing, boss_hp)),
            Some(odds) => odds.ending(fighter, timing, boss_hp),
        }
    }
}

/// Bounds on a range of totals. An evaluator holds one at a time.
impl<'a> Evaluator<'a> {
    /// Without this there are no bounds. It must come before any matchup.
    pub fn prepare_bounds(&mut self, game: &'a Game, schema: &'a Schema) {
        self.rough = [Grain::Coarse, Grain::Fine]
            .map(|grain| Rough::new(game, schema, self.has_chance(), grain))
            .into();
    }

    /// Takes up the best case of the totals between two rows, or their worst, if it can be told. See [`Rough::bound`].
    #[inline]
    pub fn bound(&mut self, range: [&[i64]; 2], trends: &[Trend], lean: Lean, grain: Grain) -> bool {
        let hp = self.base_hp + self.hp_bonus(range[usize::from(lean == Lean::Best)]);
        let bound = self.rough.get_mut(grain as usize).and_then(|rough| rough.bound(range, trends, hp, lean));
        self.latest_bound = bound.map(|bound| (grain, bound));
        bound.is_some()
    }

    #[inline]
    fn latest_bound(&mut self) -> (&mut Rough<'a>, &Bound) {
        let (grain, bound) = self.latest_bound.as_ref().expect("a bound was taken up");
        (&mut self.rough[*grain as usize], bound)
    }

    /// Without chance, the bound is a fighter like any other.
    pub fn bound_as_fighter(&mut self) -> Fighter {
        let (rough, &bound) = self.latest_bound();
        let timing = rough.timing(&bound).clone();
        let body = Body {
            guard: Guard { blow: bound.taken.most, timing: self.timing_number(timing) },
            hp: bound.hp,
        };
        Fighter::new(Attack(bound.dealt.most), self.defence(body), body)
    }

    #[inline]
    pub fn bound_beats(&mut self, boss_hp: i64) -> bool {
        let (rough, bound) = self.latest_bound();
        rough.beats(bound, boss_hp)
    }

    #[inline]
    pub fn bound_chance(&mut self, boss_hp: i64) -> Decimal {
        let (rough, bound) = self.latest_bound();
        Decimal::nearest(rough.chance(bound, boss_hp))
    }

    #[inline]
    pub fn bound_usual_reach(&mut self) -> i64 {
        let (rough, bound) = self.latest_bound();
        rough.usual_reach(bound) as i64
    }

    /// As [`Self::reach_beyond`], of a best case.
    pub fn bound_reach_beyond(&mut self, least: i128) -> i128 {
        let (rough, bound) = self.latest_bound();
        rough.reach_beyond(bound, least.try_into().unwrap_or(i64::MAX)).map_or(i128::MAX, i128::from)
    }
}
