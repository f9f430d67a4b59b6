//! The baseline for the simulator: one fight of `examples/saltmarch`, written out by hand in ordinary loops on one thread.
//!
//! It is the Sunken Gate, in [`LOADOUT`] and under the example's tactics.

use fastrand::Rng;
use std::io;

pub const LOADOUT: &str = "Warden: Gaff | Oilskin; Scout: Gaff; Adept: Reed Wand; 2x Tonic | Salts";

const MEMBERS: usize = 4;
const WARDEN: usize = 0;
const SCOUT: usize = 1;
const ADEPT: usize = 2;
const HEALER: usize = 3;
const KNIGHT: usize = 4;

#[derive(Clone, Copy)]
struct Fighter {
    hp: i64,
    full_hp: i64,
    mp: i64,
    atk: i64,
    dfn: i64,
    mag: i64,
    agi: i64,
    taunting: i64,
    poison: i64,
}

const fn fighter([hp, mp, atk, dfn, mag, agi]: [i64; 6]) -> Fighter {
    Fighter { hp, full_hp: hp, mp, atk, dfn, mag, agi, taunting: 0, poison: 0 }
}

const START: [Fighter; 7] = [
    fighter([106, 9, 17, 13, 0, 5]),
    fighter([79, 12, 17, 7, 0, 12]),
    fighter([63, 25, 5, 5, 13, 8]),
    fighter([74, 21, 7, 7, 8, 6]),
    fighter([420, 0, 24, 12, 20, 7]),
    fighter([50, 0, 12, 4, 0, 10]),
    fighter([50, 0, 12, 4, 0, 10]),
];

#[derive(Clone, Copy, PartialEq)]
enum Move {
    Attack(usize),
    Taunt,
    TwinShot,
    Flame(usize),
    Hail,
    Mend(usize),
    Tonic(usize),
    Salts(usize),
    Venom(usize),
    Surge,
}

struct Fight<'a> {
    all: [Fighter; 7],
    tonics: i64,
    salts: i64,
    luck: &'a mut Rng,
}

impl Fight<'_> {
    fn standing(&self, of_members: bool) -> impl Iterator<Item = usize> + Clone {
        if of_members { 0..MEMBERS } else { MEMBERS..START.len() }.filter(|&other| self.all[other].hp > 0)
    }

    fn fallen(&self) -> Option<usize> {
        (0..MEMBERS).find(|&member| self.all[member].hp == 0)
    }

    fn members_pick(&self, member: usize) -> Move {
        let (own, all, foes) = (self.all[member], &self.all, self.standing(false).count());
        let below =
            |parts: i64| self.standing(true).filter(move |&ally| parts * all[ally].hp <= all[ally].full_hp);
        let most_hurt =
            below(2).min_by(|&a, &b| (all[a].hp * all[b].full_hp).cmp(&(all[b].hp * all[a].full_hp)));
        let weakest = self.standing(false).min_by_key(|&foe| all[foe].hp).unwrap_or(KNIGHT);
        match (self.fallen(), most_hurt, below(4).min_by_key(|&ally| all[ally].hp)) {
            (Some(ally), ..) if self.salts > 0 => Move::Salts(ally),
            (_, Some(ally), _) if member == HEALER && own.mp >= 4 => Move::Mend(ally),
            (.., Some(ally)) if self.tonics > 0 => Move::Tonic(ally),
            _ if member == WARDEN && own.mp >= 3 && own.taunting == 0 => Move::Taunt,
            _ if member == SCOUT && own.mp >= 4 && foes == 1 => Move::TwinShot,
            _ if member == ADEPT && own.mp >= 8 && foes >= 2 => Move::Hail,
            _ if member == ADEPT && own.mp >= 4 => Move::Flame(weakest),
            _ => Move::Attack(weakest),
        }
    }

    fn drawn(&mut self, of_members: bool) -> usize {
        let aggro = |other: usize| 1 + 5 * i64::from(self.all[other].taunting > 0);
        let total: i64 = self.standing(of_members).map(aggro).sum();
        let mut left = self.luck.i64(0..total);
        let is_drawn = |&other: &usize| {
            left -= 1 + 5 * i64::from(self.all[other].taunting > 0);
            left < 0
        };
        self.standing(of_members).find(is_drawn).unwrap_or(0)
    }

    fn foes_pick(&mut self, foe: usize) -> Move {
        match self.luck.u8(..4) {
            0 if foe == KNIGHT => Move::Surge,
            0 => Move::Venom(self.drawn(true)),
            _ => Move::Attack(self.drawn(true)),
        }
    }

    fn attack(&mut self, actor: usize, target: usize) -> i64 {
        if self.luck.f64() >= 0.9 {
            return 0;
        }
        let usual = (2 * self.all[actor].atk - self.all[target].dfn).max(1) * self.luck.i64(85..=115);
        usual * if self.luck.f64() < 0.05 { 2 } else { 1 }
            / if self.all[target].taunting > 0 { 200 } else { 100 }
    }

    fn change_hp(&mut self, target: usize, by: i64) {
        self.all[target].hp = (self.all[target].hp + by).clamp(0, self.all[target].full_hp);
    }

    /// The same target if it still stands.
    fn aimed(&mut self, actor: usize, target: usize) -> usize {
        let first = self.standing(target < MEMBERS).next();
        match first {
            _ if self.all[target].hp > 0 => target,
            Some(first) if actor < MEMBERS => first,
            _ => self.drawn(true),
        }
    }

    fn make(&mut self, actor: usize, made: Move) {
        let mag = self.all[actor].mag;
        match made {
            Move::Attack(target) | Move::Venom(target) => {
                let target = self.aimed(actor, target);
                let damage = self.attack(actor, target);
                self.change_hp(target, -damage);
                if matches!(made, Move::Venom(_)) && self.all[target].hp > 0 && self.luck.bool() {
                    self.all[target].poison = 4;
                }
            }
            Move::Taunt => (self.all[actor].mp, self.all[actor].taunting) = (self.all[actor].mp - 3, 3),
            Move::TwinShot => {
                self.all[actor].mp -= 4;
                for _ in 0..2 {
                    if self.standing(false).next().is_some() {
                        let target = self.drawn(false);
                        let damage = self.attack(actor, target) * 9 / 10;
                        self.change_hp(target, -damage);
                    }
                }
            }
            Move::Flame(target) => {
                let (target, damage) = (self.aimed(actor, target), 3 * mag * self.luck.i64(90..=110) / 100);
                self.all[actor].mp -= 4;
                self.change_hp(target, -damage);
            }
            Move::Hail => {
                self.all[actor].mp -= 8;
                for foe in MEMBERS..START.len() {
                    let damage = 2 * mag * self.luck.i64(90..=110) / 100;
                    self.change_hp(foe, -damage);
                }
            }
            Move::Surge => {
                for member in 0..MEMBERS {
                    let damage = mag * self.luck.i64(85..=115) / 100;
                    self.change_hp(member, -damage);
                }
            }
            Move::Mend(target) => {
                let target = self.aimed(actor, target);
                (self.all[actor].mp, self.all[target].poison) = (self.all[actor].mp - 4, 0);
                self.change_hp(target, 10 + 3 * mag);
            }
            Move::Tonic(target) if self.tonics > 0 => {
                let target = self.aimed(actor, target);
                self.tonics -= 1;
                self.change_hp(target, 50);
            }
            Move::Salts(target) if self.salts > 0 => {
                self.salts -= 1;
                if let Some(target) =
                    Some(target).filter(|&target| self.all[target].hp == 0).or(self.fallen())
                {
                    (self.all[target].poison, self.all[target].hp) = (0, self.all[target].full_hp / 2);
                }
            }
            Move::Tonic(_) | Move::Salts(_) => {}
        }
    }

    fn is_over(&self) -> bool {
        [true, false].into_iter().any(|side| self.standing(side).next().is_none())
    }

    fn is_won(&mut self) -> bool {
        let mut turns = Vec::with_capacity(START.len());
        while !self.is_over() {
            turns.clear();
            for actor in 0..START.len() {
                if self.all[actor].hp > 0 {
                    let made = if actor < MEMBERS { self.members_pick(actor) } else { self.foes_pick(actor) };
                    turns.push((
                        self.all[actor].agi
                            + self.luck.i64(1..=6)
                            + if made == Move::Taunt { 100 } else { 0 },
                        actor,
                        made,
                    ));
                }
            }
            turns.sort_by_key(|&(initiative, ..)| -initiative);
            let mut has_fallen = [false; START.len()];
            for &(_, actor, made) in &turns {
                if !has_fallen[actor] && !self.is_over() {
                    self.make(actor, made);
                    has_fallen
                        .iter_mut()
                        .zip(&self.all)
                        .for_each(|(has_fallen, own)| *has_fallen |= own.hp == 0);
                }
            }
            for own in 0..if self.is_over() { 0 } else { START.len() } {
                if self.all[own].hp > 0 {
                    self.all[own].taunting = (self.all[own].taunting - 1).max(0);
                    self.change_hp(own, -i64::from(self.all[own].poison > 0) * self.all[own].full_hp / 12);
                    self.all[own].poison = (self.all[own].poison - 1).max(0);
                }
            }
        }
        self.standing(true).next().is_some()
    }
}

pub fn print_chance(fights: &str) -> io::Result<()> {
    let (fights, mut luck) = (fights.parse::<u32>().map_err(io::Error::other)?, Rng::with_seed(1));
    let wins =
        (0..fights).filter(|_| Fight { all: START, tonics: 2, salts: 1, luck: &mut luck }.is_won()).count();
    println!("{}", wins as f64 / f64::from(fights));
    Ok(())
}
