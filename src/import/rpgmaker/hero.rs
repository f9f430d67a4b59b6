//! One actor at one level, and the slots and items that are open to them.

use super::data::{Actor, Equipment, Trait, entries, entry};
use super::foes::ATTACK;
use super::project::Project;
use super::shops::{Goods, Offer, Shops};
use super::stats::{Stats, code};
use crate::error::{Result, bail, error};
use crate::import::names::{Names, words};
use crate::limits;
use crate::words::{listed, quoted};
use itertools::Itertools;
use std::collections::BTreeSet;

/// The equipment type of weapons.
const WEAPON: usize = 1;
/// Each item held can double the size of a battle.
const LARGEST_BAG: usize = 3;

#[derive(Clone)]
pub struct Hero {
    pub name: String,
    pub level: usize,
    pub attack_skill: usize,
    /// The ids of the skills that the class has taught by now.
    pub learned: BTreeSet<usize>,
    /// From the actor, the class and whatever is locked on.
    pub stats: Stats,
    /// Only those with something for sale.
    pub slots: Vec<Slot>,
    /// The equipment types that some item seals and another fills.
    pub sealable: BTreeSet<usize>,
    /// How many items are not for sale, and how many of the rest the actor cannot put on.
    pub unsold: usize,
    pub unfit: usize,
    pub has_starting_gear: bool,
}

#[derive(Clone)]
pub struct Slot {
    /// Its place on the equipment screen, from 1.
    pub number: usize,
    pub name: String,
    pub items: Vec<Item>,
}

impl Slot {
    /// The number of the slot for what is used rather than worn.
    pub const BAG: usize = 0;
}

#[derive(Clone)]
pub struct Item {
    pub name: String,
    pub offer: Offer,
    pub stats: Stats,
}

/// A weapon or an armor.
#[derive(Clone, Copy)]
struct Gear<'a> {
    id: usize,
    is_weapon: bool,
    data: &'a Equipment,
}

fn ids<'a>(traits: impl IntoIterator<Item = &'a Trait>, code: u32) -> impl Iterator<Item = usize> {
    traits.into_iter().filter(move |one| one.code == code).map(|one| one.data_id)
}

fn has(traits: &[&Trait], code: u32, id: usize) -> bool {
    ids(traits.iter().copied(), code).contains(&id)
}

impl Gear<'_> {
    /// Whether someone with these traits can keep it on, in a slot of that equipment type.
    fn fits(self, traits: &[&Trait], kind: usize) -> bool {
        let is_trained = match self.is_weapon {
            true => has(traits, code::WEAPON_TYPE, self.data.wtype_id),
            false => has(traits, code::ARMOR_TYPE, self.data.atype_id),
        };
        let is_sealed = has(traits, code::SEAL, kind) || ids(&self.data.traits, code::SEAL).contains(&kind);
        self.data.etype_id == kind && is_trained && !is_sealed
    }

    fn offer(self, shops: &Shops) -> Option<Offer> {
        shops.offer(if self.is_weapon { Goods::Weapon } else { Goods::Armor }, self.id, self.data.price)
    }

    /// Notes in `stats` that it is worn.
    fn wear(self, stats: &mut Stats) {
        stats.set(&format!("fills_slot{}", self.data.etype_id), 1.0);
        if self.is_weapon {
            stats.set("armed", 1.0);
            stats.set(&format!("wields{}", self.data.wtype_id), 1.0);
        }
    }

    fn stats(self, project: &Project, slot: usize) -> Stats {
        let mut stats = Stats::new(project, self.data.params, &self.data.traits);
        stats.put_in_slot(slot);
        stats.heed_note(&self.data.note);
        self.wear(&mut stats);
        for one in &self.data.traits {
            match one.code {
                code::SEAL => stats.set(&format!("seals_slot{}", one.data_id), 1.0),
                code::ATTACK_SKILL => {
                    stats.leave_out(&format!("attack skill {}", project.skill_name(one.data_id)))
                }
                code::WEAPON_TYPE..=code::SLOT_TYPE => stats.leave_out("changes to what can be equipped"),
                _ => {}
            }
        }
        stats
    }
}

fn choose_actor(project: &Project, wanted: Option<usize>) -> Result<&Actor> {
    let place = project.place("Actors");
    let Some((first, _)) = entries(&project.actors).next() else {
        bail!("{place} has no actors; add one in RPG Maker");
    };
    let id = wanted.unwrap_or(first);
    entry(&project.actors, id).ok_or_else(|| {
        let known = entries(&project.actors).map(|(id, actor)| format!("{id} {}", quoted(&actor.name)));
        error!("{place} has no actor {id}; choose from {}", listed(known, 12)).flags("--actor N")
    })
}

/// The equipment type of each slot.
fn slot_kinds(project: &Project, traits: &[&Trait]) -> Result<Vec<usize>> {
    let mut kinds = (1..project.system.equip_types.len()).collect_vec();
    if kinds.len() > limits::SLOTS {
        let place = project.place("System");
        bail!(Limit: "{place} is past the limit of {} equipment types; remove some", limits::SLOTS);
    }
    let wields_two = ids(traits.iter().copied(), code::SLOT_TYPE).max() == Some(1);
    if wields_two && kinds.len() >= 2 {
        kinds[1] = WEAPON;
    }
    Ok(kinds)
}

fn starting_gear<'a>(project: &'a Project, actor: &Actor, index: usize, kind: usize) -> Option<Gear<'a>> {
    let (id, is_weapon) = (*entry(&actor.equips, index)?, kind == WEAPON);
    let data = entry(if is_weapon { &project.weapons } else { &project.armors }, id)?;
    Some(Gear { id, is_weapon, data })
}

impl Hero {
    pub fn new(project: &Project, shops: &Shops, actor: Option<usize>, level: Option<usize>) -> Result<Self> {
        let actor = choose_actor(project, actor)?;
        let (who, level) = (quoted(&actor.name), level.unwrap_or(actor.initial_level));
        let classes = project.place("Classes");
        let Some(class) = entry(&project.classes, actor.class_id) else {
            bail!(
                "{classes} has no class {}, which {who} belongs to; choose one in RPG Maker",
                actor.class_id
            );
        };
        if !(1..=actor.max_level).contains(&level) {
            let error = error!("{who} cannot be level {level}; choose from 1 to {}", actor.max_level);
            return Err(error.flags("--level N"));
        }
        let mut params = [0.0; 8];
        for (param, curve) in params.iter_mut().zip(&class.params) {
            *param = *entry(curve, level).ok_or_else(|| {
                error!("{classes}: class {} has no stats for level {level}; choose another", actor.class_id)
                    .flags("--level N")
            })?;
        }

        let mut traits = actor.traits.iter().chain(&class.traits).collect_vec();
        let (mut open, mut locked_on, mut has_starting_gear) = (Vec::new(), Vec::new(), false);
        for (index, kind) in slot_kinds(project, &traits)?.into_iter().enumerate() {
            let worn = starting_gear(project, actor, index, kind).filter(|gear| gear.fits(&traits, kind));
            if has(&traits, code::LOCK, kind) {
                locked_on.extend(worn);
            } else {
                open.push((index + 1, kind));
                has_starting_gear |= worn.is_some();
            }
        }
        for gear in &locked_on {
            traits.extend(&gear.data.traits);
            params.iter_mut().zip(gear.data.params).for_each(|(param, bonus)| *param += bonus);
        }
        let mut stats = Stats::new(project, params, traits.iter().copied());
        stats.set("level", level as f64);
        locked_on.iter().for_each(|gear| gear.wear(&mut stats));

        let mut hero = Self {
            name: actor.name.clone(),
            level,
            attack_skill: ids(traits.iter().copied(), code::ATTACK_SKILL).max().unwrap_or(ATTACK),
            learned: class
                .learnings
                .iter()
                .filter(|one| one.level <= level)
                .map(|one| one.skill_id)
                .collect(),
            stats,
            slots: Vec::new(),
            sealable: BTreeSet::new(),
            unsold: 0,
            unfit: 0,
            has_starting_gear,
        };
        hero.stock(project, shops, &traits, &open);
        Ok(hero)
    }

    /// Fills the `open` slots, each given by its number and its equipment type.
    fn stock(&mut self, project: &Project, shops: &Shops, traits: &[&Trait], open: &[(usize, usize)]) {
        let mut priced = Vec::new();
        for (is_weapon, file) in [(true, &project.weapons), (false, &project.armors)] {
            for (id, data) in entries(file) {
                let gear = Gear { id, is_weapon, data };
                if let Some(offer) = gear.offer(shops) {
                    priced.push((gear, offer));
                    self.unfit += usize::from(!open.iter().any(|&(_, kind)| gear.fits(traits, kind)));
                } else {
                    self.unsold += usize::from(!data.name.trim().is_empty());
                }
            }
        }
        let (mut slot_names, mut item_names) = (Names::default(), Names::default());
        for &(number, kind) in open {
            let hand = if number == kind { "" } else { " (off hand)" };
            let mut items = Vec::new();
            for (gear, offer) in priced.iter().filter(|(gear, _)| gear.fits(traits, kind)) {
                let name = item_names.give(&format!("{}{hand}", gear.data.name), gear.id);
                items.push(Item { name, offer: offer.clone(), stats: gear.stats(project, number) });
                self.sealable.extend(ids(&gear.data.traits, code::SEAL));
            }
            if !items.is_empty() {
                let written = entry(&project.system.equip_types, kind).map_or("", String::as_str);
                let name = slot_names.give(&words(&format!("{written}{hand}")), number);
                self.slots.push(Slot { number, name, items });
            }
        }
        let sealed = std::mem::take(&mut self.sealable);
        self.sealable =
            sealed.into_iter().filter(|kind| self.most(&format!("fills_slot{kind}")) > 0.0).collect();
    }

    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.slots.iter().flat_map(|slot| &slot.items)
    }

    /// How many loadouts there are with a bag of that size.
    fn loadouts(&self, bag_size: usize) -> f64 {
        let choices = |slot: &Slot| {
            let most = if slot.number == Slot::BAG { bag_size } else { 1 };
            (1..=most).map(|held| (slot.items.len() + held) as f64 / held as f64).product::<f64>()
        };
        self.slots.iter().map(choices).product()
    }

    /// Whether a battle can be fought with each loadout in turn, which needs no direction for any stat.
    pub fn is_listable(&self, bag_size: usize) -> bool {
        self.loadouts(bag_size).round() <= limits::BATTLE_CLASSES as f64
    }

    /// The largest that leaves the shop listable, or else 1.
    pub fn bag_size(&self) -> usize {
        (1..=LARGEST_BAG).rfind(|&size| self.is_listable(size)).unwrap_or(1)
    }

    /// No loadout has less of a stat than this.
    pub fn least(&self, name: &str) -> f64 {
        let worst = |slot: &Slot| slot.items.iter().map(|item| item.stats.sum(name)).fold(0.0, f64::min);
        self.stats.sum(name) + self.slots.iter().map(worst).sum::<f64>()
    }

    /// No loadout has more of a stat than this.
    pub fn most(&self, name: &str) -> f64 {
        let best = |slot: &Slot| slot.items.iter().map(|item| item.stats.sum(name)).fold(0.0, f64::max);
        self.stats.sum(name) + self.slots.iter().map(best).sum::<f64>()
    }
}
