//! A duel whose odds are past a limit, simulated.
//!
//! The two sides are independent, so a fight is two draws: the turns that the player lives, and what it deals in them.
//! One set of fights then gives the chance against every hp, and more hp is never easier. Every loadout meets the same luck.

use super::blow::Blow;
use super::life::Life;
use super::race::Sums;
use super::sampler::Sampler;
use crate::combat::duel::fighter::{Lead, Timing};
use crate::combat::duel::fixed;
use crate::combat::{Basis, Chance, RISK};
use crate::game::{Decimal, Rules};
use rand::rngs::Xoshiro256PlusPlus as Luck;
use rand::{RngExt, SeedableRng};
use rustc_hash::FxHashMap;

/// Fights in the first look at a verdict. Each later look has four times as many.
const FIRST_LOOK: usize = 32;
/// A look settles a verdict if it would be wrong with odds of at most e to minus this.
const CERTAINTY: f64 = 20.0;
/// Wins that are enough for the means of their turns and hp left.
const ENOUGH_WINS: f64 = 4_000.0;
/// Draws that are kept before starting afresh.
const MOST_KEPT: usize = 1 << 22;

/// An attack and a life, with their numbers.
pub struct Duel<'a> {
    pub blows: &'a [Blow],
    pub attack: usize,
    pub life: (usize, &'a Life),
}

/// One side's turn: some strikes, each rolled apart.
struct Turn {
    hit: Sampler,
    strikes: Sampler,
}

impl Turn {
    fn of(blow: &Blow) -> Self {
        let once = Blow::new(&[(1, 1.0)]);
        let [hit, strikes] =
            blow.parts.as_deref().map_or([blow, &once], <[_; 2]>::each_ref).map(Sampler::new);
        Self { hit, strikes }
    }

    fn total(&self, turns: i64, luck: &mut Luck) -> i64 {
        self.hit.total(self.strikes.total(turns, luck), luck)
    }

    fn turns_to_deal(&self, hp: i64, luck: &mut Luck) -> i64 {
        self.strikes.blows_to_deal(self.hit.blows_to_deal(hp, luck), luck)
    }
}

#[derive(Default)]
struct Kept {
    /// By blow.
    turns: FxHashMap<usize, Turn>,
    /// By life: the turns that the player takes, fight by fight.
    lived: FxHashMap<usize, Vec<i64>>,
    /// By attack and life: what the player deals in each of the first fights, ascending.
    dealt: FxHashMap<(usize, usize), Vec<i64>>,
    size: usize,
}

impl Kept {
    fn prepare(&mut self, duel: &Duel) {
        if self.size > MOST_KEPT {
            *self = Self::default();
        }
        for blow in [duel.attack, duel.life.1.blow] {
            self.turns.entry(blow).or_insert_with(|| Turn::of(&duel.blows[blow]));
        }
    }
}

pub struct Drawn {
    seed: u64,
    margin: f64,
    fights: usize,
    kept: Kept,
    /// The answers that it has given.
    pub answers: u64,
}

/// The player's and the boss's.
fn luck_of(seed: u64, fight: usize) -> [Luck; 2] {
    let seed: u64 = Luck::seed_from_u64(seed).random();
    [0, 1].map(|side| Luck::seed_from_u64(seed ^ (2 * fight as u64 + side)))
}

fn drawn_timing(timing: &Timing, luck: &mut Luck) -> Timing {
    let lead = if luck.random::<f64>() < timing.lead.odds() { Lead::Player } else { Lead::Boss };
    Timing { lead, ..timing.clone() }
}

impl Drawn {
    pub fn new(&Rules { seed, margin, .. }: &Rules) -> Self {
        // By the Dvoretzky-Kiefer-Wolfowitz inequality, this many hold the margin at every hp at once.
        let fights = (libm::log(2.0 / RISK) / (2.0 * margin * margin)).ceil() as usize;
        Self { seed, margin, fights, kept: Kept::default(), answers: 0 }
    }

    /// For when blows and lives get new numbers.
    pub fn clear(&mut self) {
        self.kept = Kept::default();
    }

    pub fn measured(&self, value: Decimal) -> Chance {
        Chance {
            value,
            basis: Basis::Simulated,
            margin: Decimal::nearest(self.margin),
            fights: self.fights as u64,
        }
    }

    /// The share that is won of the first `fights`, or of more if they have been played.
    fn share_won(&mut self, duel: &Duel, boss_hp: i64, fights: usize) -> f64 {
        self.kept.prepare(duel);
        let (Kept { turns, lived, dealt, size }, (number, life)) = (&mut self.kept, duel.life);
        let (lived, dealt) =
            (lived.entry(number).or_default(), dealt.entry((duel.attack, number)).or_default());
        let known = dealt.len();
        for fight in known..fights {
            let [mut ours, mut theirs] = luck_of(self.seed, fight);
            if lived.len() == fight {
                let timing = drawn_timing(&life.timing, &mut theirs);
                lived.push(
                    fixed::defence(turns[&life.blow].turns_to_deal(life.hp, &mut theirs), 1, &timing).0,
                );
            }
            dealt.push(turns[&duel.attack].total(lived[fight], &mut ours));
        }
        if dealt.len() > known {
            *size += dealt.len() - known;
            dealt.sort_unstable();
        }
        1.0 - dealt.partition_point(|&total| total < boss_hp) as f64 / dealt.len() as f64
    }

    pub fn chance(&mut self, duel: &Duel, boss_hp: i64) -> f64 {
        self.share_won(duel, boss_hp, self.fights)
    }

    /// Whether [`Self::chance`] is `least` or more. It stops as soon as Bernstein's inequality leaves no doubt.
    pub fn reaches(&mut self, duel: &Duel, boss_hp: i64, least: f64) -> bool {
        let mut fights = FIRST_LOOK;
        loop {
            let (share, each) =
                (self.share_won(duel, boss_hp, fights.min(self.fights)), CERTAINTY / fights as f64);
            let doubt = (2.0 * each * (least * (1.0 - least)).max(0.0)).sqrt() + each / 1.5;
            if fights >= self.fights || (share - least).abs() > doubt {
                return share >= least;
            }
            fights *= 4;
        }
    }

    /// Here the draws are the turns that the boss takes to fall, and what it deals in them.
    pub fn sums(&mut self, duel: &Duel, boss_hp: i64) -> Sums {
        self.kept.prepare(duel);
        let (life, mut sums) = (duel.life.1, Sums::default());
        let [ours, theirs] = [duel.attack, life.blow].map(|blow| &self.kept.turns[&blow]);
        for fight in 0..self.fights {
            let [mut our_luck, mut their_luck] = luck_of(self.seed, fight);
            let (turns, timing) =
                (ours.turns_to_deal(boss_hp, &mut our_luck), drawn_timing(&life.timing, &mut their_luck));
            let blows = timing.boss_turns_before(turns)[usize::from(timing.lead == Lead::Boss)];
            let left = life.hp - theirs.total(blows, &mut their_luck);
            if left > 0 {
                sums = Sums {
                    odds: sums.odds + 1.0,
                    turns: sums.turns + turns as f64,
                    hp_left: sums.hp_left + left as f64,
                };
            }
            if sums.odds >= ENOUGH_WINS {
                break;
            }
        }
        sums
    }
}
