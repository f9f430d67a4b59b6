//! A plain model of small party fights: each round is one tree of picks and rolls, and values are iterated until they settle.
//! Its moves are written out here by hand, so it shares neither the formulas nor the order of a round with the library.

use itertools::Itertools;
use std::collections::HashMap;

pub const MEMBERS: usize = 2;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Skill {
    Attack,
    Mend,
    Raise,
    Sweep,
    Spray,
    Jab,
    Drink,
}

#[derive(Debug, Clone, Copy)]
pub struct Fighter {
    pub hp: i8,
    pub might: i8,
    pub agi: i8,
    pub regen: i8,
}

#[derive(Debug, Clone)]
pub struct Fight {
    /// The members, and then the foes.
    pub fighters: Vec<Fighter>,
    /// The first fighter of the second wave, or their number.
    pub second_wave: usize,
    /// By member, in the order listed.
    pub skills: [Vec<Skill>; MEMBERS],
    pub picks_ahead: bool,
    pub is_listed: bool,
    /// Whether a foe quakes one time in three, whether it hunts the weakest, and whether Ann adds a coin to her initiative.
    pub quakes: bool,
    pub hunts: bool,
    pub is_order_rolled: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    hp: [i8; 5],
    mp: [i8; MEMBERS],
    tonics: i8,
    is_second_wave: bool,
}

type Pick = Option<(Skill, usize)>;
/// What is left of a round: each fighter still to act, and what it picked ahead.
type Turns<'a> = &'a [(usize, Pick)];

struct Solver<'a> {
    fight: &'a Fight,
    values: HashMap<State, f64>,
    found: Vec<State>,
}

impl Fight {
    pub fn chance(&self) -> f64 {
        let mut start = State { hp: [0; 5], mp: [1; MEMBERS], tonics: 1, is_second_wave: false };
        start.hp.iter_mut().zip(&self.fighters).for_each(|(hp, fighter)| *hp = fighter.hp);
        let (mut solver, mut moved) =
            (Solver { fight: self, values: [(start, 0.0)].into(), found: vec![start] }, 1.0);
        while moved > 1e-11 {
            let known = solver.found.len();
            moved = 0.0_f64;
            for place in (0..known).rev() {
                let (state, value) =
                    (solver.found[place], solver.pick_ahead(solver.found[place], Vec::new()));
                moved = moved.max(value - solver.values.insert(state, value).unwrap());
            }
            moved += (solver.found.len() - known) as f64;
        }
        solver.values[&start]
    }
}

impl Solver<'_> {
    fn side(&self, state: &State, of_members: bool) -> Vec<usize> {
        let Fight { second_wave, fighters, .. } = self.fight;
        let foes = if state.is_second_wave { *second_wave..fighters.len() } else { MEMBERS..*second_wave };
        if of_members { 0..MEMBERS } else { foes }.filter(|&fighter| state.hp[fighter] > 0).collect()
    }

    fn everyone(&self, state: &State) -> Vec<usize> {
        [self.side(state, true), self.side(state, false)].concat()
    }

    fn at_round_start(&mut self, state: State) -> f64 {
        *self.values.entry(state).or_insert_with(|| {
            self.found.push(state);
            0.0
        })
    }

    fn reach(&self, state: &State, skill: Skill, maker: usize) -> Vec<usize> {
        match skill {
            Skill::Mend | Skill::Drink => self.side(state, true),
            Skill::Raise => (0..MEMBERS).filter(|&member| state.hp[member] == 0).collect(),
            _ => self.side(state, maker >= MEMBERS),
        }
    }

    fn can_pay(state: &State, skill: Skill, maker: usize) -> bool {
        match skill {
            _ if maker >= MEMBERS => true,
            Skill::Attack => true,
            Skill::Drink => state.tonics > 0,
            _ => state.mp[maker] > 0,
        }
    }

    /// The mean of `then` over a target drawn by might.
    fn drawn(&mut self, among: &[usize], mut then: impl FnMut(&mut Self, usize) -> f64) -> f64 {
        let weights =
            among.iter().map(|&fighter| f64::from(self.fight.fighters[fighter].might)).collect_vec();
        among.iter().zip(&weights).map(|(&fighter, weight)| weight * then(self, fighter)).sum::<f64>()
            / weights.iter().sum::<f64>()
    }

    fn picked(&mut self, state: State, maker: usize, then: &dyn Fn(&mut Self, Pick) -> f64) -> f64 {
        if maker < MEMBERS {
            let skills =
                self.fight.skills[maker].iter().filter(|&&skill| Self::can_pay(&state, skill, maker));
            let picks = skills.flat_map(|&skill| {
                self.reach(&state, skill, maker).into_iter().map(move |target| (skill, target))
            });
            let picks = picks.take(if self.fight.is_listed { 1 } else { usize::MAX }).collect_vec();
            return picks.into_iter().map(|pick| then(self, Some(pick))).fold(0.0, f64::max);
        }
        let mut among = self.side(&state, true);
        if self.fight.hunts {
            among = among.into_iter().min_set_by_key(|&member| state.hp[member]);
        }
        let attack = self.drawn(&among, |solver, target| then(solver, Some((Skill::Attack, target))));
        if self.fight.quakes { (2.0 * attack + then(self, Some((Skill::Sweep, 0)))) / 3.0 } else { attack }
    }

    fn pick_ahead(&mut self, state: State, picks: Vec<(usize, Pick)>) -> f64 {
        let Some(&next) = self.everyone(&state).get(picks.len()) else {
            let coins = if self.fight.is_order_rolled { 0..2 } else { 0..1 };
            let play = |coin: i8| {
                let speed = |&(fighter, pick): &(usize, Pick)| {
                    self.fight.fighters[fighter].agi
                        + coin * i8::from(fighter == 0)
                        + 9 * i8::from(matches!(pick, Some((Skill::Mend, _))))
                };
                let turns = picks.iter().copied().sorted_by_key(|turn| -speed(turn)).collect_vec();
                self.go_on(state, &turns)
            };
            return coins.clone().map(play).sum::<f64>() / coins.len() as f64;
        };
        let then = |solver: &mut Self, pick| solver.pick_ahead(state, [&picks[..], &[(next, pick)]].concat());
        if self.fight.picks_ahead { self.picked(state, next, &then) } else { then(self, None) }
    }

    fn go_on(&mut self, mut state: State, turns: Turns) -> f64 {
        let Some((&(maker, pick), rest)) = turns.split_first() else {
            for fighter in self.everyone(&state) {
                let own = self.fight.fighters[fighter];
                state.hp[fighter] = own.hp.min(state.hp[fighter] + own.regen);
            }
            return self.at_round_start(state);
        };
        match pick {
            Some(_) => self.make(state, maker, pick, rest),
            None => self.picked(state, maker, &|solver, pick| solver.make(state, maker, pick, rest)),
        }
    }

    fn make(&mut self, mut state: State, maker: usize, pick: Pick, rest: Turns) -> f64 {
        let Some((skill, target)) = pick.filter(|&(skill, _)| Self::can_pay(&state, skill, maker)) else {
            return self.go_on(state, rest);
        };
        let reach = self.reach(&state, skill, maker);
        if maker >= MEMBERS && skill == Skill::Attack && !reach.contains(&target) {
            return self
                .drawn(&reach, |solver, target| solver.make(state, maker, Some((skill, target)), rest));
        }
        match skill {
            Skill::Drink => state.tonics -= 1,
            Skill::Attack => {}
            _ => state.mp.get_mut(maker).into_iter().for_each(|mp| *mp -= 1),
        }
        let Some(&target) = reach.iter().find(|&&own| own == target).or(reach.first()) else {
            return self.go_on(state, rest);
        };
        let (full, might) = (self.fight.fighters[target].hp, self.fight.fighters[maker].might);
        let go_on = |solver: &mut Self, state, rest: Turns| solver.go_on(state, rest);
        match skill {
            Skill::Attack => {
                0.25 * self.go_on(state, rest) + 0.75 * self.hurt(state, &[target], might, rest, &go_on)
            }
            Skill::Sweep => self.hurt(state, &reach, 1, rest, &go_on),
            Skill::Jab => self.hurt(state, &[target], 1, rest, &|solver, state, rest| {
                solver.picked(state, maker, &|solver, pick| solver.make(state, maker, pick, rest))
            }),
            Skill::Spray => {
                let second = |solver: &mut Self, state, rest: Turns| {
                    solver.drawn(&solver.side(&state, false), |solver, target| {
                        solver.hurt(state, &[target], 1, rest, &go_on)
                    })
                };
                self.drawn(&reach, |solver, target| solver.hurt(state, &[target], 1, rest, &second))
            }
            Skill::Mend | Skill::Drink | Skill::Raise => {
                state.hp[target] =
                    full.min(state.hp[target] + if skill == Skill::Raise { full / 2 } else { 2 });
                self.go_on(state, rest)
            }
        }
    }

    fn hurt(
        &mut self,
        mut state: State,
        targets: &[usize],
        damage: i8,
        rest: Turns,
        then: &dyn Fn(&mut Self, State, Turns) -> f64,
    ) -> f64 {
        targets.iter().for_each(|&target| state.hp[target] = (state.hp[target] - damage).max(0));
        if self.side(&state, true).is_empty() {
            return 0.0;
        }
        if self.side(&state, false).is_empty() {
            let is_last = state.is_second_wave || self.fight.second_wave == self.fight.fighters.len();
            return if is_last { 1.0 } else { self.at_round_start(State { is_second_wave: true, ..state }) };
        }
        then(self, state, &rest.iter().copied().filter(|(fighter, _)| state.hp[*fighter] > 0).collect_vec())
    }
}
