//! A slow and plain battle: it lists every state, and raises their chances from 0 until none moves.

use super::formula::{Formula, Scope, Stat, Statement, Stats};
use std::collections::{BTreeSet, HashMap};

const HP: usize = Stat::Hp as usize;
const PLAYER: usize = 0;

#[derive(Clone)]
pub struct Move {
    pub name: &'static str,
    pub when: Option<Formula>,
    pub uses: Option<(Stat, i64)>,
    pub weight: Option<Formula>,
    pub effect: Vec<Statement>,
}

#[derive(Clone)]
pub struct Rules {
    pub hit: Formula,
    pub first: Formula,
    pub on_start: Vec<Statement>,
    pub each_turn: Vec<Statement>,
    pub can_act: Formula,
    pub moves: Vec<Move>,
    pub boss_moves: Vec<Move>,
    pub is_listed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Task {
    EachTurn,
    CanAct,
    Move,
    Rest,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct State {
    /// The player, and then every foe.
    pub fighters: Vec<Stats>,
    /// The last foe for which `on_start` ran.
    pub front: usize,
    pub player_leads: bool,
    /// What is left of the round, from its end.
    tasks: Vec<(usize, Task)>,
}

type Spread<T> = Vec<(T, f64)>;

pub struct Choice {
    pub name: Option<&'static str>,
    next: Spread<usize>,
}

/// Every state of one battle. The first is its start.
pub struct Table {
    pub states: Vec<State>,
    pub choices: Vec<Vec<Choice>>,
}

pub struct Battle<'a> {
    pub rules: &'a Rules,
    /// As they start: the player, and then every foe.
    pub fighters: Vec<Stats>,
    /// By fighter.
    pub waves: Vec<usize>,
}

impl State {
    fn stands(&self, fighter: usize) -> bool {
        self.fighters[fighter][HP] > 0
    }

    fn first_standing_foe(&self) -> Option<usize> {
        (1..self.fighters.len()).find(|&foe| self.stands(foe))
    }

    fn is_won(&self) -> bool {
        self.stands(PLAYER) && self.first_standing_foe().is_none()
    }

    fn is_players_turn(&self) -> bool {
        self.stands(PLAYER)
            && self.first_standing_foe() == Some(self.front)
            && matches!(self.tasks.last(), Some((PLAYER, Task::Move | Task::Rest)))
    }
}

impl Battle<'_> {
    fn scope(&self, state: &State, pair: [usize; 2], x: i64) -> Scope<'_> {
        let (now, start) = (pair.map(|who| state.fighters[who]), pair.map(|who| self.fighters[who]));
        Scope { now, start, x, hit: &self.rules.hit }
    }

    fn run(&self, effect: &[Statement], state: &State, pair: [usize; 2], x: i64) -> Spread<State> {
        let Some((statement, rest)) = effect.split_first() else { return vec![(state.clone(), 1.0)] };
        let (Statement::Step(formula) | Statement::Change(.., formula)) = statement;
        let mut ends = Vec::new();
        for (value, odds) in formula.of(&self.scope(state, pair, x)) {
            let (mut state, mut x) = (state.clone(), x);
            if let Statement::Change(place, how, _) = statement {
                let (who, stat, amount) = (pair[place.0], place.1 as usize, value.max(0));
                let changed = match *how {
                    "=" => amount,
                    "+=" => state.fighters[who][stat] + amount,
                    _ => state.fighters[who][stat] - amount,
                };
                state.fighters[who][stat] =
                    changed.clamp(0, if stat == HP { self.fighters[who][HP] } else { 99 });
                if !state.stands(who) {
                    state.fighters[who] = Stats::default();
                    state.tasks.retain(|&(actor, _)| actor != who && (actor != pair[0] || state.front == 0));
                    ends.push((state, odds));
                    continue;
                }
            } else {
                x = value;
            }
            ends.extend(self.run(rest, &state, pair, x).into_iter().map(|(end, more)| (end, odds * more)));
        }
        ends
    }

    fn make(&self, own: &Move, state: &State, pair: [usize; 2], odds: f64) -> Spread<State> {
        let mut state = state.clone();
        own.uses.iter().for_each(|&(stat, amount)| state.fighters[pair[0]][stat as usize] -= amount);
        self.run(&own.effect, &state, pair, 0).into_iter().map(|(end, more)| (end, odds * more)).collect()
    }

    fn odds_open(own: &Move, scope: &Scope) -> f64 {
        let is_paid = own.uses.is_none_or(|(stat, amount)| scope.now[0][stat as usize] >= amount);
        let has_weight = own.weight.as_ref().is_none_or(|weight| weight.of(scope)[0].0 > 0);
        if is_paid && has_weight {
            own.when.as_ref().map_or(1.0, |when| when.odds_of_truth(scope))
        } else {
            0.0
        }
    }

    fn boss_move(&self, state: &State, pair: [usize; 2]) -> Spread<State> {
        let (scope, mut ends, mut undecided) = (self.scope(state, pair, 0), Vec::new(), 1.0);
        let open = self.rules.boss_moves.iter().filter(|own| Self::odds_open(own, &scope) > 0.0);
        let weighted =
            open.clone().filter_map(|own| Some((own, own.weight.as_ref()?.of(&scope)[0].0 as f64)));
        let total: f64 = weighted.clone().map(|(_, weight)| weight).sum();
        for own in open {
            if own.weight.is_some() {
                ends.extend(
                    weighted
                        .flat_map(|(own, weight)| self.make(own, state, pair, undecided * weight / total)),
                );
                return ends;
            }
            ends.extend(self.make(own, state, pair, undecided * Self::odds_open(own, &scope)));
            undecided *= 1.0 - Self::odds_open(own, &scope);
        }
        ends.push((state.clone(), undecided));
        ends
    }

    fn new_round(&self, state: &State, player_leads: bool) -> State {
        let is_in_wave = |&foe: &usize| state.stands(foe) && self.waves[foe] == self.waves[state.front];
        let mut order: Vec<_> = (1..self.fighters.len()).filter(is_in_wave).collect();
        order.insert(if player_leads { 0 } else { order.len() }, PLAYER);
        let tasks = order.into_iter().rev().flat_map(|who| [(who, Task::CanAct), (who, Task::EachTurn)]);
        State { tasks: tasks.collect(), player_leads, ..state.clone() }
    }

    /// What can be done next. There is nothing once the battle is over.
    fn choices(&self, state: &State) -> Vec<(Option<&'static str>, Spread<State>)> {
        let Some(front) = state.first_standing_foe().filter(|_| state.stands(PLAYER)) else {
            return Vec::new();
        };
        let mut state = state.clone();
        if front != state.front {
            if self.waves[front] != self.waves[state.front] {
                state.tasks.clear();
            }
            // It is nobody's turn, so a fall here ends none.
            state.front = 0;
            let ends = self.run(&self.rules.on_start, &state, [PLAYER, front], 0);
            return vec![(
                None,
                ends.into_iter().map(|(end, odds)| (State { front, ..end }, odds)).collect(),
            )];
        }
        let either = |test: &Formula, pair, next: &dyn Fn(bool) -> State| {
            let odds = test.odds_of_truth(&self.scope(&next(true), pair, 0));
            vec![(None, vec![(next(true), odds), (next(false), 1.0 - odds)])]
        };
        let Some((who, task)) = state.tasks.pop() else {
            return either(&self.rules.first, [PLAYER, front], &|leads| self.new_round(&state, leads));
        };
        let pair = [who, if who == PLAYER { front } else { PLAYER }];
        match task {
            Task::EachTurn => vec![(None, self.run(&self.rules.each_turn, &state, pair, 0))],
            Task::CanAct => either(&self.rules.can_act, pair, &|acts| {
                let mut state = state.clone();
                state.tasks.push((who, if acts { Task::Move } else { Task::Rest }));
                state
            }),
            Task::Move if who != PLAYER => vec![(None, self.boss_move(&state, pair))],
            Task::Move | Task::Rest => {
                let scope = self.scope(&state, pair, 0);
                let open = self
                    .rules
                    .moves
                    .iter()
                    .filter(|own| task == Task::Move && Self::odds_open(own, &scope) > 0.0);
                let open = open.take(if self.rules.is_listed { 1 } else { usize::MAX });
                let open: Vec<_> =
                    open.map(|own| (Some(own.name), self.make(own, &state, pair, 1.0))).collect();
                if open.is_empty() { vec![(None, vec![(state, 1.0)])] } else { open }
            }
        }
    }

    pub fn table(&self) -> Table {
        let start =
            State { fighters: self.fighters.clone(), front: 0, player_leads: true, tasks: Vec::new() };
        let mut numbers = HashMap::from([(start.clone(), 0)]);
        let mut table = Table { states: vec![start], choices: Vec::new() };
        while let Some(state) = table.states.get(table.choices.len()) {
            let mut choices = Vec::new();
            for (name, ends) in self.choices(state) {
                let next = ends.into_iter().filter(|(_, odds)| *odds > 1e-15).map(|(end, odds)| {
                    let number = numbers.entry(end).or_insert_with_key(|end| {
                        table.states.push(end.clone());
                        table.states.len() - 1
                    });
                    (*number, odds)
                });
                choices.push(Choice { name, next: next.collect() });
            }
            table.choices.push(choices);
        }
        table
    }
}

impl Choice {
    pub fn mean(&self, values: &[f64]) -> f64 {
        self.next.iter().map(|&(state, odds)| odds * values[state]).sum()
    }
}

impl Table {
    /// Applies a rule to every state that is not an end, until no value moves.
    fn settle(&self, of_win: f64, rule: impl Fn(usize, &[f64]) -> f64) -> Vec<f64> {
        let mut values: Vec<_> =
            self.states.iter().map(|state| if state.is_won() { of_win } else { 0.0 }).collect();
        loop {
            let mut most_moved = 0.0_f64;
            for state in (0..values.len()).rev().filter(|&state| !self.choices[state].is_empty()) {
                let value = rule(state, &values);
                most_moved = most_moved.max((value - values[state]).abs() / value.max(1e-9));
                values[state] = value;
            }
            if most_moved < 1e-14 {
                return values;
            }
        }
    }

    /// By state, under the best play.
    pub fn chances(&self) -> Vec<f64> {
        self.settle(1.0, |state, chances| {
            self.choices[state].iter().map(|own| own.mean(chances)).fold(0.0, f64::max)
        })
    }

    /// The fewest turns, on average, that a won fight can take with moves that keep the best chance.
    pub fn fewest_turns(&self, chances: &[f64]) -> f64 {
        let turns = self.settle(0.0, |state, turns| {
            let tied =
                self.choices[state].iter().filter(|own| own.mean(chances) >= chances[state] * (1.0 - 1e-9));
            let own_turn = if self.states[state].is_players_turn() { chances[state] } else { 0.0 };
            own_turn + tied.map(|own| own.mean(turns)).fold(f64::INFINITY, f64::min)
        });
        turns[0] / chances[0]
    }

    /// Whether some state can be come back to, with some hope of a win.
    pub fn has_circle(&self, chances: &[f64]) -> bool {
        let mut is_done: Vec<_> = chances.iter().map(|&chance| chance == 0.0).collect();
        while let Some(left) = Some(is_done.iter().filter(|done| !**done).count()).filter(|&left| left > 0) {
            for state in (0..is_done.len()).rev() {
                is_done[state] |=
                    self.choices[state].iter().flat_map(|own| &own.next).all(|&(next, _)| is_done[next]);
            }
            if is_done.iter().filter(|done| !**done).count() == left {
                return true;
            }
        }
        false
    }

    /// Keeps only the move that `plan` names, wherever it can come to. Returns the states in which it was asked.
    pub fn follow(&mut self, plan: impl Fn(&State) -> String) -> Vec<usize> {
        let (mut waiting, mut reached, mut asked) = (vec![0], BTreeSet::from([0]), Vec::new());
        while let Some(state) = waiting.pop() {
            if self.choices[state].iter().any(|own| own.name.is_some()) {
                let name = plan(&self.states[state]);
                self.choices[state].retain(|own| own.name == Some(&name));
                assert_eq!(self.choices[state].len(), 1, "{name} is not open at {:?}", self.states[state]);
                asked.push(state);
            }
            let next = self.choices[state].iter().flat_map(|own| &own.next);
            waiting.extend(next.map(|&(next, _)| next).filter(|&next| reached.insert(next)));
        }
        asked
    }
}
