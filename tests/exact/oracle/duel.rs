//! One duel, three ways: replayed turn by turn, sampled, and as a chain over both sides' hp.

use super::rules::Rules;
use super::stats::{Exact, Stats, float, whole};
use fastrand::Rng;
use num_traits::{FromPrimitive, Num};
use std::collections::BTreeMap;

/// The player's figures come first in each pair.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Duel {
    pub player_hp: i64,
    pub hits: [Vec<(i64, Exact)>; 2],
    pub strikes: [Vec<(i64, Exact)>; 2],
    /// In a unit that makes both whole.
    pub delays: [i64; 2],
    /// The odds that the player goes first when both are due.
    pub lead: Exact,
}

/// The odds of a win, and the turns and hp left of the wins, weighted by their odds.
#[derive(Debug, Clone)]
pub struct Prospect<T> {
    pub odds: T,
    pub turns: T,
    pub hp_left: T,
}

impl Duel {
    pub fn new(rules: &Rules, player: &Stats, boss: &Stats) -> Self {
        let pace = (rules.delay.of)(player, boss) / (rules.delay.of)(boss, player);
        let second = (rules.first.of)(player, boss).0.get(&whole(0)).copied().unwrap_or_default();
        Self {
            player_hp: player.hp(),
            hits: [(rules.hit.of)(player, boss).counted(), (rules.boss_hit.of)(boss, player).counted()],
            strikes: [(player, boss), (boss, player)].map(|(a, b)| (rules.strikes.of)(a, b).counted()),
            delays: [*pace.numer(), *pace.denom()],
            lead: whole(1) - second,
        }
    }

    pub fn can_hurt(&self, side: usize) -> bool {
        [&self.hits[side], &self.strikes[side]].iter().all(|luck| luck.iter().any(|(value, _)| *value > 0))
    }

    /// Plays one fight. A win gives the player's turns and hp left.
    pub fn play(&self, boss_hp: i64, random: &mut Rng) -> Option<(i64, i64)> {
        let (mut hp, mut turns) = ([self.player_hp, boss_hp], [0, 0]);
        if !self.can_hurt(0) {
            return None;
        }
        while hp[0] > 0 && hp[1] > 0 {
            let due = [(turns[0] + 1) * self.delays[0], (turns[1] + 1) * self.delays[1]];
            let order: &[usize] = match due[0] - due[1] {
                ..0 => &[0],
                1.. => &[1],
                0 if random.f64() < float(self.lead) => &[0, 1],
                0 => &[1, 0],
            };
            for &side in order {
                if hp[side] > 0 {
                    turns[side] += 1;
                    for _ in 0..drawn(&self.strikes[side], random) {
                        hp[1 - side] -= drawn(&self.hits[side], random);
                    }
                }
            }
        }
        (hp[0] > 0).then_some((turns[0], hp[0]))
    }

    /// The odds of each total of damage in one turn of a side.
    pub fn turn<T: Num + Clone + FromPrimitive>(&self, side: usize) -> Vec<(i64, T)> {
        let mut turn = BTreeMap::new();
        for &(strikes, odds) in &self.strikes[side] {
            let mut totals = BTreeMap::from([(0, converted::<T>(odds))]);
            for _ in 0..strikes {
                for (total, odds) in std::mem::take(&mut totals) {
                    for &(hit, hit_odds) in &self.hits[side] {
                        add_to(&mut totals, total + hit, odds.clone() * converted(hit_odds));
                    }
                }
            }
            totals.into_iter().for_each(|(total, odds)| add_to(&mut turn, total, odds));
        }
        turn.into_iter().collect()
    }
}

fn drawn(luck: &[(i64, Exact)], random: &mut Rng) -> i64 {
    let mut rest = random.f64();
    for &(value, odds) in luck {
        rest -= float(odds);
        if rest < 0.0 {
            return value;
        }
    }
    luck[luck.len() - 1].0
}

fn converted<T: Num + FromPrimitive>(odds: Exact) -> T {
    T::from_i64(*odds.numer()).unwrap() / T::from_i64(*odds.denom()).unwrap()
}

fn add_to<T: Num + Clone>(odds_by_total: &mut BTreeMap<i64, T>, total: i64, odds: T) {
    let entry = odds_by_total.entry(total).or_insert(T::zero());
    *entry = entry.clone() + odds;
}

/// A moment at which one side is due, or both. Each side deals 0 when it is not.
struct Moment<T> {
    is_players: bool,
    damage: [Vec<(i64, T)>; 2],
}

/// The prospects from every pair of hp and every moment of the cycle of turns, in fractions or floats.
pub struct Chain<T> {
    player_hp: i64,
    lead: T,
    cycle: Vec<Moment<T>>,
    /// By the boss's hp less one, the player's hp less one, and the moment.
    prospects: Vec<Vec<Vec<Prospect<T>>>>,
}

impl<T: Num + Clone + FromPrimitive> Prospect<T> {
    fn none() -> Self {
        Self { odds: T::zero(), turns: T::zero(), hp_left: T::zero() }
    }

    fn add_win(&mut self, odds: T, hp_left: i64) {
        self.add(
            &Self { odds: T::one(), turns: T::zero(), hp_left: T::from_i64(hp_left).unwrap() },
            odds,
            true,
        );
    }

    /// Adds a future that comes about with these odds, after a turn of the player or not.
    fn add(&mut self, future: &Self, odds: T, takes_turn: bool) {
        let turn = if takes_turn { future.odds.clone() } else { T::zero() };
        self.odds = self.odds.clone() + odds.clone() * future.odds.clone();
        self.turns = self.turns.clone() + odds.clone() * (future.turns.clone() + turn);
        self.hp_left = self.hp_left.clone() + odds * future.hp_left.clone();
    }
}

impl<T: Num + Clone + FromPrimitive> Chain<T> {
    pub fn new(duel: &Duel) -> Self {
        let mut cycle = Vec::new();
        for time in 1..=duel.delays[0] * duel.delays[1] {
            let is_due = duel.delays.map(|delay| time % delay == 0);
            if is_due.contains(&true) {
                let damage =
                    [0, 1].map(|side| if is_due[side] { duel.turn(side) } else { vec![(0, T::one())] });
                cycle.push(Moment { is_players: is_due[0], damage });
            }
        }
        let player_hp = if duel.can_hurt(0) { duel.player_hp } else { 0 };
        Self { player_hp, lead: converted(duel.lead), cycle, prospects: Vec::new() }
    }

    pub fn against(&mut self, boss_hp: i64) -> Prospect<T> {
        if self.player_hp <= 0 {
            return Prospect::none();
        }
        for boss in self.prospects.len()..boss_hp as usize {
            self.prospects.push(Vec::new());
            for player_hp in 1..=self.player_hp {
                let moments = self.solve(boss as i64 + 1, player_hp);
                self.prospects[boss].push(moments);
            }
        }
        self.prospects[boss_hp as usize - 1][self.player_hp as usize - 1][0].clone()
    }

    /// The prospects of a moment in which somebody is hurt, and the odds that nobody is.
    fn step(&self, moment: usize, boss_hp: i64, player_hp: i64) -> (Prospect<T>, T) {
        let Moment { is_players, damage } = &self.cycle[moment];
        let (mut prospect, mut idle) = (Prospect::none(), T::zero());
        for (dealt, our_odds) in &damage[0] {
            for (taken, their_odds) in &damage[1] {
                let odds = our_odds.clone() * their_odds.clone();
                let (boss, player) = (boss_hp - dealt, player_hp - taken);
                if (*dealt, *taken) == (0, 0) {
                    idle = odds;
                } else if boss <= 0 {
                    prospect.add_win(odds.clone() * self.lead.clone(), player_hp);
                    if player > 0 {
                        prospect.add_win(odds * (T::one() - self.lead.clone()), player);
                    }
                } else if player > 0 {
                    let future = &self.prospects[boss as usize - 1][player as usize - 1];
                    prospect.add(&future[(moment + 1) % self.cycle.len()], odds, *is_players);
                }
            }
        }
        (prospect, idle)
    }

    /// A cycle in which nobody is hurt leads back to its start, which makes a geometric series.
    fn solve(&self, boss_hp: i64, player_hp: i64) -> Vec<Prospect<T>> {
        let steps: Vec<_> =
            (0..self.cycle.len()).map(|moment| self.step(moment, boss_hp, player_hp)).collect();
        let back_from = |end: Prospect<T>| {
            let mut moments = vec![end];
            for ((prospect, idle), moment) in steps.iter().zip(&self.cycle).rev() {
                let mut prospect = prospect.clone();
                prospect.add(&moments[0], idle.clone(), moment.is_players);
                moments.insert(0, prospect);
            }
            moments
        };
        let idle = steps.iter().fold(T::one(), |odds, (_, idle)| odds * idle.clone());
        let busy = T::one() - idle.clone();
        let cycle_turns =
            T::from_usize(self.cycle.iter().filter(|moment| moment.is_players).count()).unwrap();
        let once = back_from(Prospect::none()).swap_remove(0);
        let odds = once.odds / busy.clone();
        let turns = (once.turns + idle * cycle_turns * odds.clone()) / busy.clone();
        back_from(Prospect { odds, turns, hp_left: once.hp_left / busy })
    }
}
