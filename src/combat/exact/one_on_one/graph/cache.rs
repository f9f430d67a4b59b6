//! What can happen at a node. Each piece of a script is built once for each set of values that it reads.

use super::builder::{Exit, Path, TransitionBuilder};
use super::kernel::{Area, BOSS, HpRange, Kernel};
use super::rank::is_no_worse;
use crate::combat::exact::one_on_one::layout::{
    Field, Fields, FullHp, PLAYER_HP, Phase, State, StateLayout, Turn, Who,
};
use crate::combat::exact::one_on_one::script::{Action, CompiledEffect, Pairing, Part};
use crate::error::Result;
use crate::game::Play;
use indexmap::IndexSet;
use itertools::iproduct;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;
use std::sync::Arc;

/// A piece of a script, and everything that its result depends on.
type Key = SmallVec<[i64; 16]>;

/// The number of no piece, for a turn in which nothing is done.
const IDLE: u32 = 0;

/// A kernel, and what becomes of the counters at each of its exits.
pub struct Transition {
    pub kernel: u32,
    pub exits: Vec<Exit>,
}

/// One thing that can be done at a node.
pub struct OpenAction {
    /// The player's move, by its place in the game.
    pub action: Option<usize>,
    pub transition: Arc<Transition>,
    /// After the move is paid for.
    pub fields: Fields,
}

/// Where a piece of a script runs.
#[derive(Clone, Copy)]
struct Scene<'a> {
    fields: &'a [i64],
    axes: [Field; 2],
    is_last: bool,
    area: Area,
}

impl Scene<'_> {
    fn key(self, piece: u32, reads: impl Iterator<Item = Field>, more: impl IntoIterator<Item = i64>) -> Key {
        let mut key = Key::from_slice(&[piece.into(), self.axes[BOSS] as i64, self.is_last.into()]);
        key.extend(more);
        key.extend(reads.map(|field| self.fields[field]));
        key
    }

    fn key_of<T>(self, part: &Part<T>) -> Key {
        self.key(part.number, part.reads.iter().copied(), [])
    }
}

pub struct TransitionCache {
    pub full: FullHp,
    /// Whether kernels say what becomes of the counters in a winning step. That makes fewer of them equal.
    pub keeps_wins: bool,
    pub kernels: IndexSet<Arc<Kernel>, FxBuildHasher>,
    transitions: FxHashMap<Key, Arc<Transition>>,
    /// Where a move's `when` is true.
    gates: FxHashMap<Key, Arc<[Area]>>,
    /// By two kernels and an axis: whether the first is no worse.
    ranks: FxHashMap<(u32, u32, usize), bool>,
    /// What all its builders have done.
    pub work: u64,
}

impl TransitionCache {
    pub fn new(full: FullHp, keeps_wins: bool) -> Self {
        let (kernels, transitions, gates, ranks, work) = Default::default();
        Self { full, keeps_wins, kernels, transitions, gates, ranks, work }
    }

    /// Whether `other` need never be taken where `one` can be. `unread` has the axes whose hp no formula reads.
    pub fn covers(&mut self, one: &OpenAction, other: &OpenAction, unread: &[usize]) -> bool {
        let (kernels, full, [ours, theirs]) =
            (&self.kernels, self.full.table(), [one, other].map(|open_action| open_action.transition.kernel));
        let is_ranked = |&axis: &usize| {
            let rank = || is_no_worse(&kernels[ours as usize], &kernels[theirs as usize], axis, full[axis]);
            *self.ranks.entry((ours, theirs, axis)).or_insert_with(rank)
        };
        one.action == other.action
            && one.transition.exits == other.transition.exits
            && (ours == theirs || unread.iter().any(is_ranked))
    }

    fn transition(
        &mut self,
        key: Key,
        scene: Scene,
        open: &[Area],
        build: impl Fn(&mut TransitionBuilder, Area) -> Result<()>,
    ) -> Result<Arc<Transition>> {
        if let Some(transition) = self.transitions.get(&key) {
            return Ok(transition.clone());
        }
        let mut builder = TransitionBuilder::new(&self.full, scene.fields, scene.axes, scene.is_last);
        open.iter().try_for_each(|&area| build(&mut builder, area))?;
        self.work += builder.work;
        let (mut kernel, exits) = builder.finish(open.into());
        if !self.keeps_wins {
            kernel.wins = Vec::new();
        }
        let transition =
            Arc::new(Transition { kernel: self.kernels.insert_full(kernel.into()).0 as u32, exits });
        self.transitions.insert(key, transition.clone());
        Ok(transition)
    }

    fn effect(
        &mut self,
        key: Key,
        scene: Scene,
        open: &[Area],
        effect: &CompiledEffect,
    ) -> Result<Arc<Transition>> {
        self.transition(key, scene, open, |builder, area| builder.run(effect, Path::new(area), 1.0))
    }

    /// Adds what one script allows at a state. `pairing` is the one with the foe that the place is about.
    pub fn open_actions(
        &mut self,
        layout: &StateLayout,
        pairing: &Pairing,
        play: Play,
        state: &State,
        out: &mut Vec<OpenAction>,
    ) -> Result<()> {
        let (fields, front) = (&state.fields, layout.front(&state.fields));
        let area = Area::up_to([self.full.player, self.full.of(Who::Foe(front))]);
        let scene = Scene {
            fields,
            axes: [PLAYER_HP, layout.hp_field(front)],
            is_last: layout.standing(fields).nth(1).is_none(),
            area,
        };
        let side = state.place.side() as usize;
        let transition = match state.place {
            Phase::Start => {
                self.effect(scene.key_of(&pairing.on_start), scene, &[area], &pairing.on_start)?
            }
            Phase::Upkeep(_) => {
                self.effect(scene.key_of(&pairing.each_turn[side]), scene, &[area], &pairing.each_turn[side])?
            }
            Phase::Arrival(_) => self.arrival(&pairing.on_start, scene)?,
            Phase::Round | Phase::Waking(_) => {
                let test = if state.place == Phase::Round { &pairing.first } else { &pairing.can_act[side] };
                self.transition(scene.key_of(test), scene, &[area], |builder, area| builder.test(test, area))?
            }
            Phase::Move(Turn { of: Who::Player, .. }) => {
                return self.moves(&pairing.moves[side], play, scene, out);
            }
            Phase::Move(_) => {
                let menu = &pairing.moves[side];
                self.transition(scene.key_of(menu), scene, &[area], |builder, area| {
                    builder.boss_move(menu, area)
                })?
            }
            Phase::Rest(_) => self.idle(scene, &[area])?,
        };
        out.push(OpenAction { action: None, transition, fields: fields.clone() });
        Ok(())
    }

    fn arrival(&mut self, on_start: &Part<CompiledEffect>, scene: Scene) -> Result<Arc<Transition>> {
        let (field, area) = (scene.axes[BOSS], scene.area.with(BOSS, HpRange::new(1, 1)));
        // The longer key keeps it apart from the same effect elsewhere.
        let (hp, reads) = (scene.fields[field], on_start.reads.iter().copied());
        let build = |builder: &mut TransitionBuilder, area| {
            builder.run(on_start, Path::arriving(area, field, hp), 1.0)
        };
        self.transition(scene.key(on_start.number, reads, [hp]), scene, &[area], build)
    }

    fn idle(&mut self, scene: Scene, open: &[Area]) -> Result<Arc<Transition>> {
        self.effect(scene.key(IDLE, [].into_iter(), corners(open)), scene, open, &CompiledEffect::default())
    }

    fn moves(
        &mut self,
        menu: &Part<Vec<Action>>,
        play: Play,
        scene: Scene,
        out: &mut Vec<OpenAction>,
    ) -> Result<()> {
        let mut no_move_yet = SmallVec::<[Area; 2]>::from_elem(scene.area, 1);
        for action in menu.iter().filter(|action| action.is_affordable(scene.fields)) {
            let gate = self.gate(menu.number, action, scene).map_err(|error| action.locate(error))?;
            let gate = gate.as_deref().unwrap_or(std::slice::from_ref(&scene.area));
            let open: SmallVec<[Area; 2]> = match play {
                Play::Best => gate.into(),
                Play::Listed => iproduct!(gate, &no_move_yet)
                    .map(|(a, b)| a.and(*b))
                    .filter(|area| !area.is_empty())
                    .collect(),
            };
            if open.is_empty() {
                continue;
            }
            for &hole in gate {
                no_move_yet = no_move_yet.iter().flat_map(|area| area.without(hole)).collect();
            }
            let mut fields = Fields::from_slice(scene.fields);
            action.pay(&mut fields);
            let paid = Scene { fields: &fields, ..scene };
            let key = paid.key(
                menu.number,
                action.effect.fields_needed(),
                [action.index as i64].into_iter().chain(corners(&open)),
            );
            let transition =
                self.effect(key, paid, &open, &action.effect).map_err(|error| action.locate(error))?;
            out.push(OpenAction { action: Some(action.index), transition, fields });
        }
        if !no_move_yet.is_empty() {
            out.push(OpenAction {
                action: None,
                transition: self.idle(scene, &no_move_yet)?,
                fields: scene.fields.into(),
            });
        }
        Ok(())
    }

    /// `None` for a move with no `when`.
    fn gate(&mut self, menu: u32, action: &Action, scene: Scene) -> Result<Option<Arc<[Area]>>> {
        let Some(when) = &action.when else { return Ok(None) };
        let key = scene.key(menu, when.fields(), [action.index as i64]);
        if let Some(open) = self.gates.get(&key) {
            return Ok(Some(open.clone()));
        }
        let truths = TransitionBuilder::new(&self.full, scene.fields, scene.axes, scene.is_last)
            .truths(Some(when), scene.area)?;
        let open: Arc<[Area]> =
            truths.into_iter().filter(|(_, is_open, _)| *is_open).map(|(area, ..)| area).collect();
        self.gates.insert(key, open.clone());
        Ok(Some(open))
    }
}

fn corners(areas: &[Area]) -> impl Iterator<Item = i64> {
    areas.iter().flat_map(|area| area.0).flat_map(|span| [span.low, span.high])
}
