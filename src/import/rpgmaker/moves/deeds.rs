//! The skills and items that the hero may use, and what a battle must remember because of them.

use crate::error::Result;
use crate::import::rpgmaker::data::{Condition, Skill, effect, entries, entry};
use crate::import::rpgmaker::foes::Foe;
use crate::import::rpgmaker::hero::Hero;
use crate::import::rpgmaker::project::Project;
use crate::import::rpgmaker::shops::{Goods, Offer, Shops};
use crate::import::rpgmaker::side::Side;
use crate::import::rpgmaker::stats::{DEATH, PARAMS};
use crate::import::rpgmaker::status::{Memory, Status};
use crate::import::rpgmaker::test::Test;
use itertools::Itertools;
use std::collections::BTreeSet;

/// The id of the Guard command's skill.
pub const GUARD: usize = 2;

/// One entry of the hero's battle menu.
#[derive(Clone)]
pub struct Deed {
    pub skill: Skill,
    pub source: Source,
}

#[derive(Clone)]
pub enum Source {
    Attack,
    Guard,
    /// From the class, at this level.
    Learned,
    /// From a trait.
    Granted,
    Item(Offer),
}

impl Deed {
    pub fn is_item(&self) -> bool {
        matches!(self.source, Source::Item(_))
    }

    /// Whether it is on the menu and not greyed out, its cost aside.
    pub fn is_open(&self, hero: Side) -> Test {
        let has_menu = hero.has(&format!("has_type{}", self.skill.stype_id));
        let is_listed = match self.source {
            Source::Item(_) => return Test::from(self.skill.is_for_battles()),
            Source::Attack | Source::Guard => Test::Always,
            Source::Learned => has_menu,
            Source::Granted => has_menu.and(hero.has(&format!("has_skill{}", self.skill.id))),
        };
        is_listed.and(hero.may_use(&self.skill))
    }
}

/// In the menu's order: the attack, skills, guard and items.
pub fn deeds(project: &Project, shops: &Shops, hero: &Hero, attack: &Skill) -> Result<Vec<Deed>> {
    let side = Side::of_hero(project, "a", hero);
    let granted = side.with_items().flat_map(|stats| stats.skills.iter().copied());
    let skills = hero.learned.iter().copied().chain(granted).sorted().dedup();
    let mut deeds = vec![Deed { skill: attack.clone(), source: Source::Attack }];
    for id in skills
        .filter(|id| *id != GUARD)
        .chain([GUARD])
        .filter(|id| *id != attack.id && project.has_skill(*id))
    {
        let source = match id {
            GUARD => Source::Guard,
            _ if hero.learned.contains(&id) => Source::Learned,
            _ => Source::Granted,
        };
        deeds.push(Deed { skill: project.skill(id)?, source });
    }
    for (id, item) in entries(&project.items).filter(|(_, item)| item.itype_id <= 1) {
        let offer = shops.offer(Goods::Item, id, item.price);
        deeds.extend(
            offer.map(|offer| Deed { skill: Skill { id, ..item.clone() }, source: Source::Item(offer) }),
        );
    }
    deeds.retain(|deed| matches!(deed.source, Source::Attack) || deed.is_open(side) != Test::Never);
    Ok(deeds)
}

/// Whether a skill's damage formula has this text, such as `b.tp`.
pub fn mentions(skill: &Skill, text: &str) -> bool {
    skill.damage.kind != 0 && skill.damage.formula.split_whitespace().collect::<String>().contains(text)
}

/// Whether its user's `mp` or `tp` decides anything about a skill.
pub fn reads_own(skill: &Skill, pool: &str) -> bool {
    let cost = if pool == "mp" { skill.mp_cost } else { skill.tp_cost };
    let reads_target = mentions(skill, &format!("b.{pool}"));
    cost > 0 || mentions(skill, &format!("a.{pool}")) || (reads_target && skill.is_for_friend())
}

pub fn reads_opponents(skill: &Skill, pool: &str) -> bool {
    skill.is_for_opponent() && mentions(skill, &format!("b.{pool}"))
}

/// One side and all that it may use.
pub struct Repertoire<'a> {
    pub side: Side<'a>,
    pub skills: Vec<&'a Skill>,
}

impl Repertoire<'_> {
    /// The states and the buffs that its skills for one target can bring.
    fn brings(&self, is_for: fn(&Skill) -> bool) -> (BTreeSet<usize>, BTreeSet<usize>) {
        let (mut states, mut buffs) = (BTreeSet::new(), BTreeSet::new());
        for one in self.skills.iter().filter(|skill| is_for(skill)).flat_map(|skill| &skill.effects) {
            match one.code {
                _ if one.is_attack_states() => states.extend(self.side.attack_states()),
                effect::ADD_STATE => states.extend([one.data_id]),
                effect::ADD_BUFF | effect::ADD_DEBUFF => buffs.extend([one.data_id]),
                _ => {}
            }
        }
        (states, buffs)
    }

    fn reads_param(&self, other: &Self, id: usize) -> bool {
        let Some(&name) = PARAMS.get(id).filter(|_| id >= 2) else { return false };
        let reads = |skill: &Skill, party| {
            mentions(skill, &format!("{party}.{name}")) || mentions(skill, &format!("{party}.param({id})"))
        };
        ["agi", "luk"].contains(&name)
            || self
                .skills
                .iter()
                .any(|skill| reads(skill, "a") || (skill.is_for_friend() && reads(skill, "b")))
            || other.skills.iter().any(|skill| skill.is_for_opponent() && reads(skill, "b"))
    }

    fn tests_state(&self, other: &Self, id: usize) -> bool {
        let mut skills = self.skills.iter().chain(&other.skills);
        conditions(self.side.foes).contains(&Condition::State(id))
            || skills.any(|skill| mentions(skill, &format!("isStateAffected({id})")))
    }

    /// What can happen to this side and would matter, with at `most` so many states and so many buffs.
    /// The `idle` counters are known not to matter.
    pub fn memory(&self, other: &Self, most: usize, idle: &BTreeSet<String>) -> Memory {
        let project = self.side.project;
        let (own, theirs) = (self.brings(Skill::is_for_friend), other.brings(Skill::is_for_opponent));
        let status = |&id: &usize| {
            let status = Status::new(project, id, entry(&project.states, id).filter(|_| id != DEATH)?)?;
            let matters = status.has_effect || self.tests_state(other, id);
            (matters && !idle.contains(&status.counter)).then_some((id, status))
        };
        let needs = |pool| {
            self.skills.iter().any(|skill| reads_own(skill, pool))
                || other.skills.iter().any(|skill| reads_opponents(skill, pool))
        };
        Memory {
            states: own.0.union(&theirs.0).filter_map(status).take(most).collect(),
            buffs: own
                .1
                .union(&theirs.1)
                .copied()
                .filter(|&id| self.reads_param(other, id))
                .take(most)
                .collect(),
            has_mp: needs("mp") || conditions(self.side.foes).any(|one| matches!(one, Condition::Mp(..))),
            has_tp: needs("tp"),
        }
    }
}

fn conditions(foes: &[Foe]) -> impl Iterator<Item = Condition> {
    foes.iter().flat_map(|foe| &foe.actions).map(|action| action.condition())
}
