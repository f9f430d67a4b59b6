//! Quick bounds on the duels of all loadouts within a range of totals.
//!
//! The best case gives the player the high end of each [`Envelope`](crate::formula::Envelope) and the boss the low end, and
//! rounds everything the player's way: the totals to cells, each hit to a sketch, and both hp. Its chance is then no lower than that
//! of any loadout in the range. The worst case is the mirror image. Neither needs a direction for any stat.

mod cells;
mod grain;
mod lasting;
mod sketch;

pub use grain::Grain;

use super::fighter::{Attack, Lead, Timing};
use super::fixed;
use super::odds::dot;
use crate::combat::Matchup;
use crate::combat::SLACK;
use crate::formula::{Number, Span, Trend};
use crate::game::{Binding, Decimal, Game, Role, Schema};
use cells::Cells;
use grain::Fineness;
use lasting::{Lastings, MOST_TURNS, Striking};
use rustc_hash::FxHashMap;
use sketch::{Rounding, Sketch, extremes};

/// What a bound on a chance is moved by, to cover all that is dropped and rounded on the way to it.
const MARGIN: f64 = 1e-7;
/// Memory past which everything is dropped, and made again as needed.
const MOST_BYTES: usize = if cfg!(test) { 1 << 17 } else { 64 << 20 };
const MOST_CELLS: usize = if cfg!(test) { 50 } else { 1 << 17 };
/// A reach past this is taken to have no most.
const MOST_REACH: i64 = 1 << 55;

/// Which way a bound errs, for the player.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lean {
    Best,
    Worst,
}

/// One end of what a side's turn deals.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Damage {
    pub least: i64,
    pub most: i64,
    /// `None` without chance.
    striking: Option<Striking>,
}

/// The best case of some loadouts, or their worst. It means nothing after the next one is made.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bound {
    pub(super) dealt: Damage,
    pub(super) taken: Damage,
    timing: u32,
    pub(super) hp: i64,
    lean: Lean,
}

impl Bound {
    #[inline]
    fn strikings(&self) -> [Striking; 2] {
        [self.dealt, self.taken].map(|damage| damage.striking.expect("the game has chance"))
    }
}

/// Formulas that are bounded together, and their results by lean and by cell.
struct Part<'a, T, const N: usize> {
    formulas: [Binding<'a>; N],
    cells: [Cells<Option<T>>; 2],
}

impl<'a, T: Copy, const N: usize> Part<'a, T, N> {
    fn new(roles: [Role<'a>; N], schema: &'a Schema, fineness: Fineness) -> Self {
        let cells = [(); 2].map(|()| Cells::new(schema, schema.digits_read(roles), fineness));
        Self { formulas: roles.map(|role| Binding::new(role, schema)), cells }
    }

    fn meet(&mut self, Matchup { player, boss, .. }: &Matchup) {
        if self.formulas.each_mut().map(|formula| formula.meet(player, boss)).contains(&true) {
            self.clear();
        }
    }

    fn clear(&mut self) {
        self.cells.iter_mut().for_each(Cells::clear);
    }

    fn len(&self) -> usize {
        self.cells.iter().map(Cells::len).sum()
    }
}

pub struct Rough<'a> {
    /// Each side's hit and strikes.
    player: Part<'a, Damage, 2>,
    boss: Part<'a, Damage, 2>,
    /// The two delays, and who goes first.
    order: Part<'a, u32, 3>,
    timings: Vec<Timing>,
    timing_numbers: FxHashMap<Timing, u32>,
    lastings: Lastings,
    fineness: Fineness,
    /// The last reach that was found. The next is seldom far from it.
    last_reach: i64,
    has_chance: bool,
    confidence: Decimal,
}

impl<'a> Rough<'a> {
    pub fn new(game: &'a Game, schema: &'a Schema, has_chance: bool, grain: Grain) -> Self {
        let fineness = grain.fineness();
        let [boss_hit, boss_strikes, delay, boss_delay, first] = game.rules.guard();
        Self {
            player: Part::new(game.rules.attack(), schema, fineness),
            boss: Part::new([boss_hit, boss_strikes], schema, fineness),
            order: Part::new([delay, boss_delay, first], schema, fineness),
            timings: Vec::new(),
            timing_numbers: FxHashMap::default(),
            lastings: Lastings::new(fineness.hp_bits),
            fineness,
            last_reach: 0,
            has_chance,
            confidence: game.rules.confidence,
        }
    }

    pub fn meet(&mut self, matchup: &Matchup) {
        self.last_reach = 0;
        self.player.meet(matchup);
        self.boss.meet(matchup);
        self.order.meet(matchup);
    }

    #[inline]
    fn make_room(&mut self) {
        let cells = self.player.len() + self.boss.len() + self.order.len() + self.timings.len();
        if cells > MOST_CELLS || self.lastings.bytes() > MOST_BYTES {
            self.player.clear();
            self.boss.clear();
            self.order.clear();
            (self.timings, self.timing_numbers) = Default::default();
            self.lastings = Lastings::new(self.fineness.hp_bits);
        }
    }

    /// `trends` are how each digit moves a loadout towards the lean, and `hp` is that end of the player's.
    /// `None` where a formula has no useful bound.
    #[inline]
    pub fn bound(&mut self, range: [&[i64]; 2], trends: &[Trend], hp: i64, lean: Lean) -> Option<Bound> {
        self.make_room();
        let Fineness { pairs, units, .. } = self.fineness;
        let (has_chance, lastings) = (self.has_chance, &mut self.lastings);
        let mut damage = |Part { formulas, cells }: &mut Part<Damage, 2>, is_favoured: bool| {
            cells[lean as usize].get(range, trends, |cell| {
                let rounding = if is_favoured { Rounding::Up } else { Rounding::Down };
                let [hit, strikes] = formulas.each_mut().map(|formula| formula.envelope(cell, pairs));
                let [least, most] = extremes(&hit, &strikes, rounding)?;
                let striking =
                    match has_chance {
                        true => Some(lastings.striking(
                            &Sketch::new(&hit, &strikes, rounding, units, lastings.arch())?,
                            rounding,
                        )),
                        false => None,
                    };
                Some(Damage { least, most, striking })
            })
        };
        let dealt = damage(&mut self.player, lean == Lean::Best)?;
        let taken = damage(&mut self.boss, lean == Lean::Worst)?;
        let timing = self.order.cells[lean as usize].get(range, trends, |cell| {
            let timing = timing(&mut self.order.formulas, cell, lean, pairs)?;
            Some(*self.timing_numbers.entry(timing).or_insert_with_key(|timing| {
                self.timings.push(timing.clone());
                self.timings.len() as u32 - 1
            }))
        })?;
        Some(Bound { dealt, taken, timing, hp, lean })
    }

    pub fn timing(&self, bound: &Bound) -> &Timing {
        &self.timings[bound.timing as usize]
    }

    #[inline]
    pub fn beats(&mut self, bound: &Bound, boss_hp: i64) -> bool {
        if self.confidence == Decimal::ONE && foregone(bound, boss_hp).is_none() {
            let turns = fixed::defence(bound.hp, bound.taken.most, self.timing(bound));
            return fixed::reach(Attack(bound.dealt.least), turns) >= boss_hp;
        }
        self.chance(bound, boss_hp) >= self.confidence.to_f64() - SLACK
    }

    /// For a best case: `least` if no more hp is beaten, and otherwise an hp past which none is; `None` if none was found.
    pub fn reach_beyond(&mut self, bound: &Bound, least: i64) -> Option<i64> {
        if least >= MOST_REACH {
            return None;
        }
        // Only round hp values are tried, so that bounds share their lastings.
        let bits = self.fineness.reach_bits;
        let step = |hp: i64| 1_i64 << (hp >> (bits - 1)).max(1).ilog2();
        let round = |hp: i64| hp & !(step(hp) - 1);
        let mut hp = round(self.last_reach).max(least + 1);
        let (mut beaten, mut unbeaten, mut stride) = (least, None, step(hp));
        while hp < MOST_REACH {
            if self.beats(bound, hp) {
                beaten = hp
            } else {
                unbeaten = Some(hp)
            }
            let next = match unbeaten {
                None => round(hp + stride),
                Some(_) if beaten == least => round((hp - stride).max(0)).max(least + 1),
                Some(unbeaten) => round(beaten.midpoint(unbeaten)),
            };
            if let Some(unbeaten) = unbeaten.filter(|&unbeaten| next <= beaten || next >= unbeaten) {
                self.last_reach = beaten;
                return Some(unbeaten - 1);
            }
            (hp, stride) = (next, (4 * stride).min(MOST_REACH));
        }
        None
    }

    /// The reach if every roll were its mean. It needs no lasting, however long the fight.
    #[inline]
    pub fn usual_reach(&self, bound: &Bound) -> f64 {
        if let Some(chance) = foregone(bound, 1) {
            return if chance > 0.0 { f64::INFINITY } else { 0.0 };
        }
        let [dealt, taken] = bound.strikings();
        dealt.mean * bound.hp as f64 / (taken.mean * self.timing(bound).pace.to_f64())
    }

    #[inline]
    pub fn chance(&mut self, bound: &Bound, boss_hp: i64) -> f64 {
        if let Some(chance) = foregone(bound, boss_hp) {
            return chance;
        }
        let [dealt, taken] = bound.strikings();
        let timing = &self.timings[bound.timing as usize];
        if let Some(chance) = of_long_fight(bound, boss_hp as f64, timing.pace.to_f64()) {
            return chance;
        }
        let (boss, player) = (self.lastings.find(dealt, boss_hp), self.lastings.find(taken, bound.hp));
        let (won, open) = match timing.pace {
            Number::Small(1, 1) => turn_about(&mut self.lastings, boss, player, timing.lead.odds()),
            _ => at_own_paces(&mut self.lastings, boss, player, timing),
        };
        match bound.lean {
            Lean::Best => (won + open + MARGIN).min(1.0),
            Lean::Worst => (won - MARGIN).max(0.0),
        }
    }
}

#[inline]
fn foregone(bound: &Bound, boss_hp: i64) -> Option<f64> {
    match () {
        _ if bound.hp <= 0 => Some(0.0),
        _ if boss_hp <= 0 => Some(1.0),
        _ if bound.dealt.most == 0 => Some(0.0),
        _ if bound.taken.most == 0 => Some(1.0),
        _ => None,
    }
}

/// For a fight that outlasts any lasting. The side that should fall first wins only if, midway between the two expected ends,
/// its own total is far above its mean or the other's far below. Chernoff's bound gives the odds of each.
#[inline]
fn of_long_fight(bound: &Bound, boss_hp: f64, pace: f64) -> Option<f64> {
    let ([dealt, taken], hp) = (bound.strikings(), bound.hp as f64);
    let [to_win, to_fall] = [boss_hp / dealt.mean, hp / (taken.mean * pace)];
    if to_win.min(to_fall) <= MOST_TURNS as f64 || (to_win + to_fall).is_infinite() {
        return None;
    }
    let (turns, is_best) = (to_win.midpoint(to_fall).floor(), bound.lean == Lean::Best);
    let tail = |mean: f64, goal: f64, most: i64, is_upper: bool| {
        let gap = if is_upper { goal - mean } else { mean - goal };
        if gap > 0.0 { libm::exp(-gap * gap / ((2.0 * mean + gap) * most as f64)) } else { 1.0 }
    };
    let boss_turns = (turns * pace - f64::from(u8::from(is_best))).max(0.0);
    let upset = tail(turns * dealt.mean, boss_hp, bound.dealt.most, is_best)
        + tail(boss_turns * taken.mean, hp, bound.taken.most, !is_best)
        + MARGIN;
    Some(if is_best { upset } else { 1.0 - upset }.clamp(0.0, 1.0))
}

/// `None` if a delay may not be above zero.
fn timing(
    [delay, boss_delay, first]: &mut [Binding; 3],
    cell: [&[i64]; 2],
    lean: Lean,
    pairs: usize,
) -> Option<Timing> {
    let ((quickest, slowest), (boss_quickest, boss_slowest)) =
        delay.bounds(cell).range.zip(boss_delay.bounds(cell).range)?;
    if quickest <= Number::ZERO || boss_quickest <= Number::ZERO {
        return None;
    }
    let pace = if lean == Lean::Best { quickest.over(&boss_slowest) } else { slowest.over(&boss_quickest) };
    let first = first.envelope(cell, pairs).truth();
    let is_first = |span: Span| if lean == Lean::Best { span.high > 0.0 } else { span.low > 0.0 };
    let lead = match first.atoms().iter().filter(|atom| is_first(atom.span)).count() {
        0 => Lead::Boss,
        all if all == first.atoms().len() => Lead::Player,
        _ => Lead::Rolled(
            first
                .atoms()
                .iter()
                .filter(|atom| is_first(atom.span))
                .map(|atom| atom.odds)
                .sum::<f64>()
                .to_bits(),
        ),
    };
    Some(Timing { pace: pace.reduced(), lead })
}

/// Where a round is a turn for each: the odds of a win until one side's lasting ends, and that both then still stand.
#[inline]
fn turn_about(lastings: &mut Lastings, boss: usize, player: usize, lead: f64) -> (f64, f64) {
    let rounds = loop {
        let [boss_turns, player_turns] = [boss, player].map(|side| lastings.all[side].falls.len());
        let turns = boss_turns.min(player_turns);
        let ends = |side: usize| lastings.all[side].is_complete && lastings.all[side].falls.len() == turns;
        if ends(boss) || ends(player) {
            break turns;
        }
        lastings.extend(if boss_turns < player_turns { boss } else { player }, turns + turns / 8 + 8);
    };
    let (boss, player) = (&lastings.all[boss], &lastings.all[player]);
    let won = |weight: f64, blows_before: usize| match weight > 0.0 {
        true => weight * dot(lastings.arch(), &boss.falls[..rounds], &player.stands[blows_before..]),
        false => 0.0,
    };
    (won(lead, 0) + won(1.0 - lead, 1), boss.stands[rounds] * player.stands[rounds])
}

/// As [`turn_about`], for any delays.
fn at_own_paces(lastings: &mut Lastings, boss: usize, player: usize, timing: &Timing) -> (f64, f64) {
    let (mut won, mut stands, lead) = (0.0, 1.0, timing.lead.odds());
    for turn in 1.. {
        let [if_first, if_second] = timing.boss_turns_before(turn as i64).map(|blows| blows as usize);
        lastings.extend(boss, turn);
        lastings.extend(player, if_second);
        let (boss, player) = (&lastings.all[boss], &lastings.all[player]);
        let after = |blows: usize| player.stands.get(blows).copied().or(player.is_over().then_some(0.0));
        match (boss.falls.get(turn - 1), after(if_first), after(if_second)) {
            (Some(falls), Some(if_first), Some(if_second)) if stands > 0.0 => {
                stands = lead * if_first + (1.0 - lead) * if_second;
                won += falls * stands;
            }
            _ => return (won, boss.stands[turn - 1] * stands),
        }
    }
    unreachable!("a lasting has an end")
}
