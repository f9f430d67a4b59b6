//! What can happen at a node. Each piece of a script is woven once for each set of values that it reads.

use super::rank::is_no_worse;
use super::shape::{Area, BOSS, Shape, Span};
use super::weave::{Exit, Strand, Weaver};
use crate::combat::battle::cast::{Cast, Field, Fields, FullHp, PLAYER_HP, Place, State, Turn, Who};
use crate::combat::battle::script::{Action, Bout, Deed, Part};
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

/// A shape, and what becomes of the counters at each of its exits.
pub struct Kernel {
    pub shape: u32,
    pub exits: Vec<Exit>,
}

/// One thing that can be done at a node.
pub struct Prospect {
    /// The player's move, by its place in the game.
    pub action: Option<usize>,
    pub kernel: Arc<Kernel>,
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

pub struct Loom {
    pub full: FullHp,
    /// Whether shapes say what becomes of the counters in a winning step. That makes fewer of them equal.
    pub keeps_wins: bool,
    pub shapes: IndexSet<Arc<Shape>, FxBuildHasher>,
    kernels: FxHashMap<Key, Arc<Kernel>>,
    /// Where a move's `when` is true.
    gates: FxHashMap<Key, Arc<[Area]>>,
    /// By two shapes and an axis: whether the first is no worse.
    ranks: FxHashMap<(u32, u32, usize), bool>,
    /// What all its weavers have done.
    pub work: u64,
}

impl Loom {
    pub fn new(full: FullHp, keeps_wins: bool) -> Self {
        let (shapes, kernels, gates, ranks, work) = Default::default();
        Self { full, keeps_wins, shapes, kernels, gates, ranks, work }
    }

    /// Whether `other` need never be taken where `one` can be. `unread` has the axes whose hp no formula reads.
    pub fn covers(&mut self, one: &Prospect, other: &Prospect, unread: &[usize]) -> bool {
        let (shapes, full, [ours, theirs]) =
            (&self.shapes, self.full.plane(), [one, other].map(|prospect| prospect.kernel.shape));
        let is_ranked = |&axis: &usize| {
            let rank = || is_no_worse(&shapes[ours as usize], &shapes[theirs as usize], axis, full[axis]);
            *self.ranks.entry((ours, theirs, axis)).or_insert_with(rank)
        };
        one.action == other.action
            && one.kernel.exits == other.kernel.exits
            && (ours == theirs || unread.iter().any(is_ranked))
    }

    fn kernel(
        &mut self,
        key: Key,
        scene: Scene,
        open: &[Area],
        weave: impl Fn(&mut Weaver, Area) -> Result<()>,
    ) -> Result<Arc<Kernel>> {
        if let Some(kernel) = self.kernels.get(&key) {
            return Ok(kernel.clone());
        }
        let mut weaver = Weaver::new(&self.full, scene.fields, scene.axes, scene.is_last);
        open.iter().try_for_each(|&area| weave(&mut weaver, area))?;
        self.work += weaver.work;
        let (mut shape, exits) = weaver.finish(open.into());
        if !self.keeps_wins {
            shape.wins = Vec::new();
        }
        let kernel = Arc::new(Kernel { shape: self.shapes.insert_full(shape.into()).0 as u32, exits });
        self.kernels.insert(key, kernel.clone());
        Ok(kernel)
    }

    fn deed(&mut self, key: Key, scene: Scene, open: &[Area], deed: &Deed) -> Result<Arc<Kernel>> {
        self.kernel(key, scene, open, |weaver, area| weaver.run(deed, Strand::new(area), 1.0))
    }

    /// Adds what one script allows at a state. `bout` is the one with the foe that the place is about.
    pub fn prospects(
        &mut self,
        cast: &Cast,
        bout: &Bout,
        play: Play,
        state: &State,
        out: &mut Vec<Prospect>,
    ) -> Result<()> {
        let (fields, front) = (&state.fields, cast.front(&state.fields));
        let area = Area::up_to([self.full.player, self.full.of(Who::Foe(front))]);
        let scene = Scene {
            fields,
            axes: [PLAYER_HP, cast.hp_field(front)],
            is_last: cast.standing(fields).nth(1).is_none(),
            area,
        };
        let side = state.place.side() as usize;
        let kernel = match state.place {
            Place::Start => self.deed(scene.key_of(&bout.on_start), scene, &[area], &bout.on_start)?,
            Place::Upkeep(_) => {
                self.deed(scene.key_of(&bout.each_turn[side]), scene, &[area], &bout.each_turn[side])?
            }
            Place::Arrival(_) => self.arrival(&bout.on_start, scene)?,
            Place::Round | Place::Waking(_) => {
                let test = if state.place == Place::Round { &bout.first } else { &bout.can_act[side] };
                self.kernel(scene.key_of(test), scene, &[area], |weaver, area| weaver.test(test, area))?
            }
            Place::Move(Turn { of: Who::Player, .. }) => {
                return self.moves(&bout.moves[side], play, scene, out);
            }
            Place::Move(_) => {
                let menu = &bout.moves[side];
                self.kernel(scene.key_of(menu), scene, &[area], |weaver, area| weaver.boss_move(menu, area))?
            }
            Place::Rest(_) => self.idle(scene, &[area])?,
        };
        out.push(Prospect { action: None, kernel, fields: fields.clone() });
        Ok(())
    }

    fn arrival(&mut self, on_start: &Part<Deed>, scene: Scene) -> Result<Arc<Kernel>> {
        let (field, area) = (scene.axes[BOSS], scene.area.with(BOSS, Span::new(1, 1)));
        // The longer key keeps it apart from the same effect elsewhere.
        let (hp, reads) = (scene.fields[field], on_start.reads.iter().copied());
        let weave = |weaver: &mut Weaver, area| weaver.run(on_start, Strand::arriving(area, field, hp), 1.0);
        self.kernel(scene.key(on_start.number, reads, [hp]), scene, &[area], weave)
    }

    fn idle(&mut self, scene: Scene, open: &[Area]) -> Result<Arc<Kernel>> {
        self.deed(scene.key(IDLE, [].into_iter(), corners(open)), scene, open, &Deed::default())
    }

    fn moves(
        &mut self,
        menu: &Part<Vec<Action>>,
        play: Play,
        scene: Scene,
        out: &mut Vec<Prospect>,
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
                action.deed.fields_needed(),
                [action.index as i64].into_iter().chain(corners(&open)),
            );
            let kernel = self.deed(key, paid, &open, &action.deed).map_err(|error| action.locate(error))?;
            out.push(Prospect { action: Some(action.index), kernel, fields });
        }
        if !no_move_yet.is_empty() {
            out.push(Prospect {
                action: None,
                kernel: self.idle(scene, &no_move_yet)?,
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
        let truths = Weaver::new(&self.full, scene.fields, scene.axes, scene.is_last)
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
