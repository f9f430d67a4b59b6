//! One loadout in a matchup: everyone's stats, and each rule compiled for each pair of fighters when it is first needed.

use super::expression::{Change, Expression, Form, Place, Reading, Simple, Sink};
use super::layout::{Field, Layout, Team};
use super::library::{Build, Changes};
use super::rules::{MoveRules, Source, Statement, Statements};
use super::state::State;
use super::statuses::{Guarded, Zeros};
use crate::error::{Error, Result, bail};
use crate::formula::{Assignment, Number, Origin, Read, Target, Varying, Whose};
use crate::game::{Aim, Decimal, HP, Side, Stats};
use crate::limits;
use crate::words::quoted;
use itertools::izip;
use std::sync::{Arc, OnceLock};

/// What one fighter's rule comes to against each `b`.
pub struct PerTarget<S, T> {
    source: S,
    /// Just one if the rule has no `b`.
    made: Box<[OnceLock<T>]>,
    mask: usize,
}

pub type Rule = PerTarget<Source, Made>;
pub type Effect = PerTarget<Statements, Changes>;

pub enum Made {
    /// With its denominator. It is kept small, so that the rules of a fight stay in the processor's first cache.
    Simple(Simple, u32),
    Other(Box<Guarded<Expression>>),
}

impl<S, T> PerTarget<S, T> {
    fn new(source: S, has_b: bool, layout: &Layout) -> Self {
        let (count, mask) = if has_b { (layout.fighters.len(), usize::MAX) } else { (1, 0) };
        Self { source, made: (0..count).map(|_| OnceLock::new()).collect(), mask }
    }
}

fn reads_b(formula: &Source) -> bool {
    formula.reads().iter().any(|read| read.whose == Whose::B)
}

impl Rule {
    pub fn of(source: Option<&Source>, layout: &Layout) -> Option<Self> {
        source.map(|source| Self::new(source.clone(), reads_b(source), layout))
    }

    /// `a` must be the fighter whose rule it is.
    #[inline(always)]
    pub fn between(&self, model: &Model, a: usize, b: usize) -> &Made {
        self.made[b & self.mask].get().unwrap_or_else(|| self.make(model, a, b))
    }

    #[cold]
    #[inline(never)]
    fn make(&self, model: &Model, a: usize, b: usize) -> &Made {
        self.made[b & self.mask].get_or_init(|| model.made(&self.source, [a, b]))
    }

    /// For any state.
    #[cold]
    pub fn in_general(&self, model: &Model, a: usize, b: usize) -> Expression {
        model.expression(&self.source, [a, b], &[], &mut Zeros::default())
    }

    /// Whether it is the same for every `b`.
    #[inline]
    pub fn has_no_b(&self) -> bool {
        self.mask == 0
    }
}

impl Effect {
    fn of(source: &Statements, layout: &Layout) -> Option<Self> {
        let has_b = |own: &Statement| {
            reads_b(&own.value) || matches!(own.target, Target::Stat { whose: Whose::B, .. })
        };
        (!source.is_empty()).then(|| Self::new(source.clone(), source.iter().any(has_b), layout))
    }

    #[inline(always)]
    pub fn between(&self, model: &Model, [a, b]: [usize; 2], fields: &[i64]) -> &[Change] {
        let made = self.made[b & self.mask].get().unwrap_or_else(|| self.make(model, a, b));
        made.at(fields, move || model.changes(&self.source, [a, b], &mut Zeros::default()))
    }

    #[cold]
    #[inline(never)]
    fn make(&self, model: &Model, a: usize, b: usize) -> &Changes {
        let builds = [a, if self.mask == 0 { a } else { b }].map(|fighter| model.builds[fighter]);
        let make = || {
            let mut zeros = Zeros::among(&model.is_status);
            Guarded::new(model.changes(&self.source, [a, b], &mut zeros), zeros).into()
        };
        self.made[b & self.mask].get_or_init(|| model.layout.library.changes(&self.source, builds, make))
    }
}

pub struct Action {
    pub rules: Arc<MoveRules>,
    pub aim: Aim,
    /// Those that it can reach while they stand, and once they have fallen.
    pub reach: [Team; 2],
    pub uses: Box<[(Field, i64)]>,
    pub when: Option<Rule>,
    pub has_rolled_when: bool,
    pub blocked: Option<Rule>,
    pub weight: Option<Rule>,
    pub prefer: Option<Rule>,
    pub speed: Option<Rule>,
    pub again: Option<Rule>,
    /// By the fighter who may cover. Empty if nobody may.
    pub cover: Vec<Rule>,
    pub effect: Option<Effect>,
}

pub struct Actor {
    pub actions: Vec<Action>,
    pub on_start: Option<Effect>,
    pub on_join: Option<Effect>,
    pub each_turn: Option<Effect>,
    pub after_move: Option<Effect>,
    pub each_round: Option<Effect>,
    pub after_fight: Option<Effect>,
    pub can_act: Option<Rule>,
    pub initiative: Option<Rule>,
    pub aggro: Option<Rule>,
}

pub struct Model {
    pub layout: Arc<Layout>,
    /// By fighter: with items, and before any potions.
    stats: Vec<Stats>,
    builds: Vec<Build>,
    pub full_hp: Vec<i64>,
    pub start: State,
    /// By field: whether it starts at 0, and mostly stays there.
    is_status: Vec<bool>,
    pub(super) actors: Vec<Actor>,
    pub(super) first: Rule,
}

impl Model {
    /// `members` have their items. `first_hp` is the first foe's hp before any potions, and after them.
    pub fn new(layout: &Arc<Layout>, members: Vec<Stats>, first_hp: [i64; 2]) -> Result<Self> {
        let foes = &layout.fighters[members.len()..];
        let of_foes = [first_hp[0]].into_iter().chain(foes[1..].iter().map(|foe| foe.full_hp));
        let full_hp: Vec<_> = members.iter().map(|member| member.hp().max(0)).chain(of_foes).collect();
        let stats: Vec<_> = members.into_iter().chain(foes.iter().map(|foe| foe.stats.clone())).collect();
        let (mut fields, mut is_status) = (vec![0; layout.field_count], vec![false; layout.field_count]);
        for ((fighter, stats), &hp) in layout.fighters.iter().zip(&stats).zip(&full_hp) {
            fields[fighter.hp] = hp;
            let side = fighter.side as usize;
            for (&field, name, &is_mostly_zero) in
                izip!(&fighter.counters, &layout.counters[side], &layout.statuses[side])
            {
                fields[field] = start_of(fighter.side, name, stats)?;
                is_status[field] = is_mostly_zero && fields[field] == 0;
            }
        }
        fields[foes[0].hp] = first_hp[1];
        let build = |fighter| {
            layout.library.build(
                fighter,
                full_hp[fighter],
                layout.members.has(fighter).then(|| stats[fighter].clone()),
            )
        };
        Ok(Self {
            builds: (0..stats.len()).map(build).collect(),
            start: State::new(layout, fields),
            actors: (0..layout.fighters.len()).map(|fighter| Actor::new(layout, fighter)).collect(),
            first: Rule::new(layout.first.clone(), reads_b(&layout.first), layout),
            layout: layout.clone(),
            stats,
            full_hp,
            is_status,
        })
    }

    pub fn stats(&self, fighter: usize) -> &Stats {
        &self.stats[fighter]
    }

    fn place(&self, read: &Read, pair: [usize; 2]) -> Option<Place> {
        let fighter = pair[read.whose as usize];
        match read.origin {
            Origin::Step(step) => Some(Place::Step(step)),
            Origin::Standing => Some(Place::Field(self.layout.fighters[fighter].side as usize)),
            Origin::Present => self.layout.field(fighter, &read.name).map(Place::Field),
            Origin::Start => None,
        }
    }

    #[cold]
    fn made(&self, source: &Source, pair: [usize; 2]) -> Made {
        let general = self.expression(source, pair, &[], &mut Zeros::default());
        if let (&Form::Simple(simple), Ok(denominator)) = (&general.form, general.denominator.try_into()) {
            return Made::Simple(simple, denominator);
        }
        let mut zeros = Zeros::among(&self.is_status);
        Made::Other(Guarded::new(self.expression(source, pair, &[], &mut zeros), zeros).into())
    }

    #[cold]
    fn expression(
        &self,
        source: &Source,
        pair: [usize; 2],
        steps: &[Reading],
        zeros: &mut Zeros,
    ) -> Expression {
        let reading = |read: &Read| match self.place(read, pair) {
            Some(Place::Step(step)) => steps[step].clone(),
            Some(Place::Field(field)) if zeros.assume(field) => Reading::Number(Number::ZERO),
            Some(Place::Field(_)) => Reading::Varying(Varying::Counter),
            None if read.name == HP => Reading::Number(self.full_hp[pair[read.whose as usize]].into()),
            None => Reading::Fixed(self.stats[pair[read.whose as usize]].get(&read.name).clone()),
        };
        let compiled = self.layout.library.compiled(source, source.reads().iter().map(reading).collect());
        let places = compiled.formula.reads().iter().filter_map(|read| self.place(read, pair)).collect();
        Expression::new(compiled, places)
    }

    /// Less those that change nothing.
    #[cold]
    fn changes(&self, statements: &[Statement], pair: [usize; 2], zeros: &mut Zeros) -> Box<[Change]> {
        let (mut changes, mut steps) = (Vec::new(), Vec::new());
        for Statement { target, value } in statements {
            let sink = match target {
                Target::Step(step) => Sink::Step(*step),
                Target::Stat { whose, name, how } => {
                    let fighter = pair[*whose as usize];
                    match self.layout.field(fighter, name) {
                        Some(field) if name == HP => Sink::Hp { field, how: *how, fighter },
                        Some(field) => Sink::Counter(field, *how),
                        None => continue,
                    }
                }
            };
            let value = self.expression(value, pair, &steps, zeros);
            let constant = value.compiled.formula.constant();
            let is_needed = match (sink, constant.map(Number::floor_capped)) {
                (Sink::Step(_), _) => {
                    let varying = Reading::Varying(Varying::Step(value.compiled.denominator()));
                    steps.push(constant.map_or(varying, |number| Reading::Number(number.reduced())));
                    constant.is_none()
                }
                (Sink::Counter(field, Assignment::Set), Some(..=0)) => !zeros.assume(field),
                (Sink::Counter(_, how) | Sink::Hp { how, .. }, Some(..=0)) => how == Assignment::Set,
                (Sink::Counter(field, Assignment::Subtract), Some(..=limits::HIT)) => !zeros.assume(field),
                (Sink::Counter(field, _), _) => {
                    zeros.forget(field);
                    true
                }
                (Sink::Hp { .. }, _) => true,
            };
            changes.extend(is_needed.then_some(Change { sink, value }));
        }
        changes.into()
    }

    /// The fault of the hit or the strikes between two fighters, which a fault of an effect that attacks may really be.
    #[cold]
    pub(super) fn fault_of_attack(&self, pair: [usize; 2], fields: &[i64]) -> Option<Error> {
        self.layout.sides[self.layout.fighters[pair[0]].side as usize].attack.iter().find_map(|formula| {
            let input = |read: &Read| {
                let mut input = self.stats[pair[read.whose as usize]].get(&read.name).input();
                match self.place(read, pair) {
                    Some(Place::Field(field)) => input.number = fields[field].into(),
                    _ if read.name == HP => input.number = self.full_hp[pair[read.whose as usize]].into(),
                    _ => {}
                }
                input
            };
            formula.distribution(&formula.reads().iter().map(input).collect::<Vec<_>>()).err()
        })
    }
}

pub fn start_of(side: Side, name: &str, stats: &Stats) -> Result<i64> {
    let value = stats.get(name);
    if value.has_dice() || value.number().places() > 0 || value.number() < Decimal::default() {
        let (side, name) = (side.name(), quoted(name));
        bail!(Formula: "the {side}'s {name} is {value}, but the battle changes it, so it must start whole and not negative; round it, or change a counter of another name");
    }
    Ok(value.as_whole())
}

impl Actor {
    fn new(layout: &Layout, index: usize) -> Self {
        let fighter = &layout.fighters[index];
        let (side, rule) = (&layout.sides[fighter.side as usize], |source: &Option<Source>| {
            Rule::of(source.as_ref(), layout)
        });
        let [own, other] = layout.sides_of(index);
        let action = |rules: &Arc<MoveRules>| Action {
            aim: rules.aim,
            reach: match rules.aim {
                Aim::Foe | Aim::Foes | Aim::Random | Aim::Scatter | Aim::Front => [other, Team(0)],
                Aim::Ally | Aim::Allies | Aim::RandomAlly => [own, Team(0)],
                Aim::Fallen => [Team(0), own],
                Aim::Oneself => [Team::of(index); 2],
                Aim::All => [own.or(other); 2],
            },
            uses: rules
                .uses
                .iter()
                .map(|(name, amount)| (layout.field(index, name).expect("what is used is live"), *amount))
                .collect(),
            when: rule(&rules.when),
            has_rolled_when: rules.when.as_ref().is_some_and(|when| when.rolls()),
            blocked: rule(&rules.blocked),
            weight: rule(&rules.weight),
            prefer: rule(&rules.prefer),
            speed: rule(&rules.speed),
            again: rule(&rules.again),
            cover: layout.fighters.iter().map_while(|_| rule(&rules.cover)).collect(),
            effect: Effect::of(&rules.effect, layout),
            rules: rules.clone(),
        };
        let [on_start, on_join, each_turn, after_move, each_round, after_fight] =
            side.effects().map(|effect| Effect::of(effect, layout));
        Self {
            actions: fighter.moves.iter().map(action).collect(),
            on_start,
            on_join,
            each_turn,
            after_move,
            each_round,
            after_fight,
            can_act: rule(&side.can_act),
            initiative: rule(&side.initiative),
            aggro: rule(&side.aggro),
        }
    }
}
