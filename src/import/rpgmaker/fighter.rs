//! An actor or an enemy, as a row of a sheet.

use super::data::{Action, Actor, Class, Enemy, Equipment, entry};
use super::project::Project;
use super::stats::{PARAMS, Stats, code, param_limits};
use crate::error::{Result, bail};
use crate::limits;
use crate::words::quoted;
use itertools::Itertools;
use std::collections::BTreeMap;

/// The equipment type of weapons.
pub const WEAPON: usize = 1;
/// The sheets' names for the parameters.
pub const COLUMNS: [&str; 8] = ["hp", "mp", "atk", "def", "mat", "mdf", "agi", "luk"];

#[derive(Clone, Default)]
pub struct Fighter {
    pub name: String,
    /// Among actors, or among enemies.
    pub id: usize,
    pub is_actor: bool,
    /// All but the parameters. An actor's include those of what is locked on.
    pub stats: Stats,
    /// The parameters at each level from 1, with max hp and max mp as they end up. An enemy has one level.
    pub levels: Vec<[f64; 8]>,
    /// The exp that each of an actor's levels takes.
    pub exp: Vec<f64>,
    /// The level at which an actor learns each skill.
    pub skills: BTreeMap<usize, usize>,
    pub slots: Vec<Slot>,
    pub actions: Vec<Action>,
}

/// A place on an actor's equipment screen that is not locked.
#[derive(Clone, Copy)]
pub struct Slot {
    /// From 1.
    pub number: usize,
    /// The equipment type that it takes.
    pub kind: usize,
    /// The id of the starting gear.
    pub worn: Option<usize>,
}

impl Equipment {
    /// Whether someone with these traits can keep it on, in a slot of that equipment type.
    pub fn fits(&self, wearer: &Stats, kind: usize) -> bool {
        let is_trained = match kind {
            WEAPON => wearer.has(code::WEAPON_TYPE, self.wtype_id),
            _ => wearer.has(code::ARMOR_TYPE, self.atype_id),
        };
        self.etype_id == kind && is_trained && !wearer.has(code::SEAL, kind) && !self.seals(kind)
    }

    /// Whether it seals a slot in which something is locked on.
    pub fn displaces(&self, wearer: &Stats) -> bool {
        self.traits
            .iter()
            .any(|one| one.code == code::SEAL && wearer.sum(&format!("fills_slot{}", one.data_id)) > 0.0)
    }

    fn seals(&self, kind: usize) -> bool {
        self.traits.iter().any(|one| (one.code, one.data_id) == (code::SEAL, kind))
    }

    /// Notes in `stats` that it is worn.
    pub fn wear(&self, stats: &mut Stats) {
        stats.set(&format!("fills_slot{}", self.etype_id), 1.0);
        if self.etype_id == WEAPON {
            stats.set("armed", 1.0);
            stats.set(&format!("wields{}", self.wtype_id), 1.0);
        }
        for sealed in self.traits.iter().filter(|one| one.code == code::SEAL) {
            stats.set(&format!("seals_slot{}", sealed.data_id), 1.0);
        }
    }
}

impl Project {
    /// What can go in a slot of that equipment type.
    pub fn equipment(&self, kind: usize) -> &[Option<Equipment>] {
        if kind == WEAPON { &self.weapons } else { &self.armors }
    }
}

/// Each slot, with the starting gear that the engine would leave on.
fn slots(project: &Project, actor: &Actor, bare: &Stats) -> Result<Vec<Slot>> {
    let count = project.system.equip_types.len();
    if count > limits::SLOTS {
        let place = project.place("System");
        bail!(Limit: "{place} is past the limit of {} equipment types; remove some", limits::SLOTS);
    }
    let wields_two = bare.ids(code::SLOT_TYPE).max() == Some(1);
    let gear = |slot: &Slot| entry(project.equipment(slot.kind), slot.worn?);
    let mut slots = Vec::new();
    for number in 1..count {
        let kind = if wields_two && number == 2 { WEAPON } else { number };
        let slot = Slot { number, kind, worn: entry(&actor.equips, number - 1).copied() };
        let fits = gear(&slot).is_some_and(|gear| gear.fits(bare, kind));
        slots.push(Slot { worn: slot.worn.filter(|_| fits), ..slot });
    }
    for index in 0..slots.len() {
        if slots.iter().filter_map(gear).any(|gear| gear.seals(slots[index].kind)) {
            slots[index].worn = None;
        }
    }
    Ok(slots)
}

impl Fighter {
    pub fn actor(project: &Project, id: usize, actor: &Actor, name: String) -> Result<Self> {
        let (classes, class_id) = (project.place("Classes"), actor.class_id);
        let Some(class): Option<&Class> = entry(&project.classes, class_id) else {
            bail!(
                "{classes} has no class {class_id}, which {} belongs to; choose one in RPG Maker",
                quoted(&name)
            );
        };
        let traits = || actor.traits.iter().chain(&class.traits);
        let bare = Stats::new(project, traits(), "");
        let (locked, open): (Vec<_>, Vec<_>) =
            slots(project, actor, &bare)?.into_iter().partition(|slot| bare.has(code::LOCK, slot.kind));
        let locked =
            locked.iter().filter_map(|slot| entry(project.equipment(slot.kind), slot.worn?)).collect_vec();
        let mut stats = Stats::new(project, traits().chain(locked.iter().flat_map(|gear| &gear.traits)), "");
        locked.iter().for_each(|gear| gear.wear(&mut stats));
        stats.set("actor", id as f64);

        let mut member = Self { name, id, is_actor: true, stats, slots: open, ..Self::default() };
        for level in 1..=actor.max_level {
            let own = class.params.iter().map(|curve| entry(curve, level)).collect::<Option<Vec<_>>>();
            let Some(own) = own else { break };
            let worn = |param: usize| locked.iter().map(|gear| gear.params[param]).sum::<f64>();
            member.add_level(project, std::array::from_fn(|param| own[param] + worn(param)));
            member.exp.push(class.exp(level));
        }
        if member.levels.is_empty() {
            bail!("{classes}: class {class_id} has no stats for level 1; set its curves in RPG Maker");
        }
        for learning in class.learnings.iter().filter(|learning| learning.level <= member.levels.len()) {
            let level = member.skills.entry(learning.skill_id).or_insert(learning.level);
            *level = learning.level.min(*level);
        }
        Ok(member)
    }

    pub fn enemy(project: &Project, id: usize, enemy: &Enemy, name: String) -> Self {
        let mut stats = Stats::new(project, &enemy.traits, &enemy.note);
        for (stat, value) in [("enemy", id as f64), ("exp", enemy.exp), ("gold", enemy.gold)] {
            stats.set(stat, value);
        }
        let mut foe = Self { name, id, stats, actions: enemy.actions.clone(), ..Self::default() };
        foe.add_level(project, enemy.params);
        foe
    }

    fn add_level(&mut self, project: &Project, mut params: [f64; 8]) {
        for (value, name) in params.iter_mut().zip(&PARAMS[..2]) {
            let (least, most) = param_limits(project, name, self.is_actor);
            *value = (*value * self.stats.rate(&format!("{name}_rate"))).clamp(least, most).round();
        }
        self.levels.push(params);
    }

    /// A cell of its row. Past its greatest level, an actor grows no more.
    pub fn value(&self, column: &str, level: usize) -> f64 {
        match COLUMNS.iter().position(|param| *param == column) {
            Some(param) => self.levels[level.min(self.levels.len()) - 1][param],
            None => self.stats.value(column),
        }
    }
}
