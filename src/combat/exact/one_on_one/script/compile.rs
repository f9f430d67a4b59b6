//! From rules and stats to a script.

use super::interner::{Interner, Part};
use super::parts::{Action, CompiledEffect, Expr, Op, Sink, Source};
use crate::combat::exact::one_on_one::layout::{Phase, StateLayout, Who};
use crate::formula::{Assignment, Effect, Formula, Input, Number, Origin, Purpose, Read, Target};
use crate::game::{HP, Move, PLAYER, Play, Rules, SIDES, Side, Stats};
use itertools::Itertools;
use std::sync::LazyLock;

static PLAIN_ATTACK: LazyLock<[Move; 1]> = LazyLock::new(|| [Move::new("Attack")]);
static ALWAYS: LazyLock<Formula> =
    LazyLock::new(|| Formula::parse("1", Purpose::CanAct).expect("it is a number"));

/// The rules between the player and one foe. Pairs are by side.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Pairing {
    pub on_start: Part<CompiledEffect>,
    pub first: Part<Expr>,
    pub each_turn: [Part<CompiledEffect>; 2],
    pub can_act: [Part<Expr>; 2],
    pub moves: [Part<Vec<Action>>; 2],
}

impl Pairing {
    /// The number of the piece that runs at a place.
    pub fn piece_at(&self, place: Phase) -> u32 {
        let side = place.side() as usize;
        match place {
            Phase::Start | Phase::Arrival(_) => self.on_start.number,
            Phase::Round => self.first.number,
            Phase::Upkeep(_) => self.each_turn[side].number,
            Phase::Waking(_) => self.can_act[side].number,
            Phase::Move(_) | Phase::Rest(_) => self.moves[side].number,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Script {
    /// By foe.
    pub pairings: Vec<Pairing>,
    /// By field: whether anything reads it.
    pub is_read: Vec<bool>,
    /// Those whose full hp is read, or is the limit of some healing.
    pub minds_full_hp: Vec<Who>,
    /// By side: whether any formula reads the hp that it has left.
    pub reads_hp: [bool; 2],
    pub rolls: bool,
    pub play: Play,
    pub variant: Variant,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Variant {
    Usual,
    /// Keeps even the counters that nothing reads, for a person to see.
    EveryCounter,
    /// The player takes the first open move that uses nothing.
    PlainPlay,
}

/// A pairing before its pieces are interned.
struct Draft {
    on_start: CompiledEffect,
    first: Expr,
    each_turn: [CompiledEffect; 2],
    can_act: [Expr; 2],
    moves: [Vec<Action>; 2],
}

impl Draft {
    fn effects(&mut self) -> impl Iterator<Item = &mut CompiledEffect> {
        let of_moves = self.moves.iter_mut().flatten().map(|action| &mut action.effect);
        [&mut self.on_start].into_iter().chain(&mut self.each_turn).chain(of_moves)
    }

    fn exprs(&self) -> impl Iterator<Item = &Expr> {
        let actions = self.moves.iter().flatten();
        let effects = [&self.on_start]
            .into_iter()
            .chain(&self.each_turn)
            .chain(actions.clone().map(|action| &action.effect));
        effects
            .flat_map(CompiledEffect::exprs)
            .chain([&self.first])
            .chain(&self.can_act)
            .chain(actions.flat_map(Action::tests))
    }
}

/// `player` is the totals with items. Its hp and counters count only where `start` reads a counter.
pub fn compile(
    rules: &Rules,
    layout: &StateLayout,
    player: &Stats,
    variant: Variant,
    interner: &mut Interner,
) -> Script {
    let draft = |foe| Compiler { rules, layout, player, foe }.draft(variant);
    let mut drafts = (0..layout.foes.len() as u8).map(draft).collect_vec();
    let is_read = match variant {
        Variant::EveryCounter => vec![true; layout.field_count()],
        _ => drop_unread(&mut drafts, layout.field_count()),
    };
    let rolls = drafts.iter().any(|draft| {
        draft.exprs().any(|expr| expr.formula.rolls())
            || draft.moves[Side::Boss as usize].iter().filter(|action| action.weight.is_some()).count() > 1
    });
    let reads_hp = SIDES.map(|side| {
        let fields = drafts.iter().flat_map(Draft::exprs).flat_map(Expr::fields);
        fields.map(|field| layout.owner_and_name(field)).any(|(who, name)| who.side() == side && name == HP)
    });
    let sources = drafts.iter().flat_map(Draft::exprs).flat_map(|expr| &expr.sources);
    let mut minded = sources
        .filter_map(|source| if let Source::FullHp(who) = source { Some(*who) } else { None })
        .collect_vec();
    for op in drafts.iter_mut().flat_map(Draft::effects).flat_map(|effect| &effect.ops) {
        if let Sink::Hp(_, Assignment::Add | Assignment::Set, who) = op.sink {
            minded.push(who);
        }
    }
    let pairing = |Draft { on_start, first, each_turn, can_act, moves }| Pairing {
        on_start: interner.effect(on_start),
        first: interner.test(first),
        each_turn: each_turn.map(|effect| interner.effect(effect)),
        can_act: can_act.map(|test| interner.test(test)),
        moves: moves.map(|menu| interner.menu(menu)),
    };
    let minds_full_hp = minded.into_iter().unique().collect();
    let play = if variant == Variant::PlainPlay { Play::Listed } else { rules.battle.play };
    Script {
        pairings: drafts.into_iter().map(pairing).collect(),
        is_read,
        minds_full_hp,
        reads_hp,
        rolls,
        play,
        variant,
    }
}

/// Drops the changes to counters that only such changes read, and returns which fields are read.
fn drop_unread(drafts: &mut [Draft], fields: usize) -> Vec<bool> {
    let mut is_read = vec![false; fields];
    for draft in drafts.iter() {
        let actions = draft.moves.iter().flatten();
        let tests =
            [&draft.first].into_iter().chain(&draft.can_act).chain(actions.clone().flat_map(Action::tests));
        let spent = actions.flat_map(|action| &action.uses).map(|(field, _)| *field);
        tests.flat_map(Expr::fields).chain(spent).for_each(|field| is_read[field] = true);
    }
    let mut has_grown = true;
    while has_grown {
        let before = is_read.clone();
        for effect in drafts.iter_mut().flat_map(Draft::effects) {
            let needed = needed_ops(effect, &before);
            let attack =
                effect.attack.iter().flatten().filter(|_| needed.iter().any(|op| op.value.formula.attacks()));
            needed
                .iter()
                .map(|op| &op.value)
                .chain(attack)
                .flat_map(Expr::fields)
                .for_each(|field| is_read[field] = true);
        }
        has_grown = before != is_read;
    }
    for effect in drafts.iter_mut().flat_map(Draft::effects) {
        effect.ops = needed_ops(effect, &is_read).into_iter().cloned().collect();
        effect.attack.take_if(|_| !effect.ops.iter().any(|op| op.value.formula.attacks()));
    }
    is_read
}

/// The changes to hp and to the fields that are read, and the steps that those read.
fn needed_ops<'d>(effect: &'d CompiledEffect, is_read: &[bool]) -> Vec<&'d Op> {
    let mut needed = Vec::<&Op>::new();
    for op in effect.ops.iter().rev() {
        let is_needed = match op.sink {
            Sink::Hp(..) => true,
            Sink::Counter(field, _) => is_read[field],
            Sink::Step(step) => needed.iter().any(|later| later.value.reads_step(step)),
        };
        needed.extend(is_needed.then_some(op));
    }
    needed.reverse();
    needed
}

struct Compiler<'a> {
    rules: &'a Rules,
    layout: &'a StateLayout,
    player: &'a Stats,
    foe: u8,
}

impl Compiler<'_> {
    fn draft(&self, variant: Variant) -> Draft {
        let battle = &self.rules.battle;
        let effect = |effect: &Option<Effect>, actor| {
            effect.as_ref().map(|own| self.effect(own, actor)).unwrap_or_default()
        };
        let menu = |actor| match self.rules.moves(actor) {
            [] => self.menu(&*PLAIN_ATTACK, actor),
            moves if actor == Side::Player && variant == Variant::PlainPlay => {
                self.menu(moves, actor).into_iter().filter(|action| action.uses.is_empty()).collect()
            }
            moves => self.menu(moves, actor),
        };
        Draft {
            on_start: effect(&battle.on_start, Side::Player),
            first: self.expr(&self.rules.first, Side::Player, &[]),
            each_turn: SIDES.map(|actor| effect(&battle.each_turn, actor)),
            can_act: SIDES.map(|actor| self.expr(battle.can_act.as_ref().unwrap_or(&ALWAYS), actor, &[])),
            moves: SIDES.map(menu),
        }
    }

    fn who(&self, side: Side) -> Who {
        if side == Side::Player { Who::Player } else { Who::Foe(self.foe) }
    }

    /// `None` for a stat that stays as it is for the whole fight.
    fn source(&self, read: &Read, actor: Side) -> Option<Source> {
        let who = self.who(actor.of(read.whose));
        match read.origin {
            Origin::Step(step) => Some(Source::Step(step)),
            Origin::Standing => unreachable!("such rules are played state by state"),
            Origin::Start => (read.name == HP).then_some(Source::FullHp(who)),
            Origin::Present => self.layout.field(who, &read.name).map(Source::Field),
        }
    }

    /// `steps` has the values of the earlier steps that are plain numbers.
    fn expr(&self, formula: &Formula, actor: Side, steps: &[Option<Number>]) -> Expr {
        let formula = formula.given(|read| match self.source(read, actor) {
            Some(Source::Step(step)) => steps[step].clone().map(|number| Input { number, dice: Vec::new() }),
            Some(_) => None,
            None if actor.of(read.whose) == Side::Player => Some(self.player.get(&read.name).input()),
            None => Some(self.layout.foes[usize::from(self.foe)].stats.get(&read.name).input()),
        });
        let sources = formula.reads().iter().filter_map(|read| self.source(read, actor)).collect();
        Expr { formula, sources }
    }

    fn effect(&self, effect: &Effect, actor: Side) -> CompiledEffect {
        let (mut ops, mut steps) = (Vec::new(), Vec::new());
        for statement in &effect.statements {
            let value = self.expr(&statement.value, actor, &steps);
            let constant = value.formula.constant();
            let sink = match &statement.target {
                Target::Step(step) => {
                    steps.push(constant.cloned());
                    constant.is_none().then_some(Sink::Step(*step))
                }
                Target::Stat { how: Assignment::Add | Assignment::Subtract, .. }
                    if constant.is_some_and(|amount| *amount < Number::ONE) =>
                {
                    None
                }
                Target::Stat { whose, name, how } => {
                    let who = self.who(actor.of(*whose));
                    let field = self.layout.field(who, name).expect("what is changed has a field");
                    Some(if name == HP { Sink::Hp(field, *how, who) } else { Sink::Counter(field, *how) })
                }
            };
            ops.extend(sink.map(|sink| Op { sink, value }));
        }
        let hit = if actor == Side::Player { &self.rules.hit } else { self.rules.boss_hit() };
        let attacks = ops.iter().any(|op| op.value.formula.attacks());
        let attack =
            attacks.then(|| [hit, &self.rules.strikes].map(|formula| self.expr(formula, actor, &[])));
        CompiledEffect { ops, step_count: steps.len(), attack }
    }

    fn menu(&self, moves: &[Move], actor: Side) -> Vec<Action> {
        let mut actions = Vec::new();
        let maker =
            if actor == Side::Player { PLAYER } else { &self.layout.foes[usize::from(self.foe)].kind };
        for (index, own) in moves.iter().enumerate().filter(|(_, own)| own.is_for(maker)) {
            let [when, weight] =
                [&own.when, &own.weight].map(|formula| Some(self.expr(formula.as_ref()?, actor, &[])));
            let constant =
                |expr: &Option<Expr>| expr.as_ref().and_then(|expr| expr.formula.constant().cloned());
            let truth = constant(&when).map(|value| !value.is_zero());
            if truth == Some(false) || constant(&weight).is_some_and(|weight| weight <= Number::ZERO) {
                continue;
            }
            let field = |name| self.layout.field(self.who(actor), name).expect("what is used has a field");
            actions.push(Action {
                index,
                name: own.name.as_str().into(),
                uses: own
                    .uses
                    .iter()
                    .filter(|(_, amount)| *amount > 0)
                    .map(|(name, amount)| (field(name), *amount))
                    .collect(),
                when: when.filter(|_| truth.is_none()),
                weight,
                effect: self.effect(&own.effect, actor),
            });
        }
        actions
    }
}
