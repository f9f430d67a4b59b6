//! One side's rules, with `attack()` written out and each formula in the form that a round needs.

use crate::error::Error;
use crate::formula::{Effect, Formula, Target};
use crate::game::{Aim, Interrupt, Move, Rules, Side};
use crate::words::quoted;
use std::sync::Arc;

/// Formulas are compiled once for each address, so these are shared and never copied.
pub type Source = Arc<Formula>;

pub struct Statement {
    pub target: Target,
    pub value: Source,
}

pub type Statements = Arc<[Statement]>;

pub struct MoveRules {
    /// Among its side's moves in the game.
    pub index: usize,
    pub name: String,
    pub aim: Aim,
    pub uses: Vec<(String, i64)>,
    pub times: u8,
    pub is_for_field: bool,
    pub interrupt: Option<Interrupt>,
    pub effect: Statements,
    /// These are 1 or 0.
    pub when: Option<Source>,
    pub blocked: Option<Source>,
    pub again: Option<Source>,
    pub cover: Option<Source>,
    pub weight: Option<Source>,
    pub prefer: Option<Source>,
    pub speed: Option<Source>,
}

pub struct SideRules {
    /// What `attack()` stands for.
    pub attack: [Formula; 2],
    pub on_start: Statements,
    pub on_join: Statements,
    pub each_turn: Statements,
    pub after_move: Statements,
    pub each_round: Statements,
    pub after_fight: Statements,
    pub can_act: Option<Source>,
    pub initiative: Option<Source>,
    pub aggro: Option<Source>,
}

pub fn truth(formula: Option<&Formula>) -> Option<Source> {
    formula.map(|formula| formula.as_truth().into())
}

fn value(formula: Option<&Formula>) -> Option<Source> {
    formula.map(|formula| formula.clone().into())
}

fn statements(effect: Option<&Effect>, [hit, strikes]: &[Formula; 2]) -> Statements {
    let statement = |own: &crate::formula::Statement| {
        let value = own.value.with_attack(hit, strikes);
        let value = if matches!(own.target, Target::Step(_)) { value } else { value.rounded_down() };
        Statement { target: own.target.clone(), value: value.into() }
    };
    effect.iter().flat_map(|effect| &effect.statements).map(statement).collect()
}

impl SideRules {
    pub fn new(rules: &Rules, side: Side) -> Self {
        let (battle, is_players) = (&rules.battle, side == Side::Player);
        let attack = [if is_players { &rules.hit } else { rules.boss_hit() }.clone(), rules.strikes.clone()];
        Self {
            on_start: statements(battle.on_start.as_ref().filter(|_| is_players), &attack),
            on_join: statements(battle.on_join.as_ref(), &attack),
            each_turn: statements(battle.each_turn.as_ref(), &attack),
            after_move: statements(battle.after_move.as_ref(), &attack),
            each_round: statements(battle.each_round.as_ref(), &attack),
            after_fight: statements(battle.after_fight.as_ref().filter(|_| is_players), &attack),
            can_act: truth(battle.can_act.as_ref()),
            initiative: value(battle.initiative.as_ref()),
            aggro: value(battle.aggro.as_ref()),
            attack,
        }
    }

    /// The effects that run by themselves.
    pub fn effects(&self) -> [&Statements; 6] {
        [
            &self.on_start,
            &self.on_join,
            &self.each_turn,
            &self.after_move,
            &self.each_round,
            &self.after_fight,
        ]
    }
}

impl MoveRules {
    pub fn new(index: usize, own: &Move, side: &SideRules, usual_aim: Aim) -> Self {
        Self {
            index,
            name: own.name.clone(),
            aim: own.aim.unwrap_or(usual_aim),
            uses: own.uses.iter().filter(|(_, amount)| *amount > 0).cloned().collect(),
            times: own.times,
            is_for_field: own.is_for_field,
            interrupt: own.interrupt,
            effect: statements(Some(&own.effect), &side.attack),
            when: truth(own.when.as_ref()),
            blocked: truth(own.blocked.as_ref()),
            again: truth(own.again.as_ref()),
            cover: truth(own.cover.as_ref()),
            weight: value(own.weight.as_ref()),
            prefer: value(own.prefer.as_ref()),
            speed: value(own.speed.as_ref()),
        }
    }

    pub fn locate(&self, error: Error) -> Error {
        error.at(format!("move {}", quoted(&self.name)))
    }
}
