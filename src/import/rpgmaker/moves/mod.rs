//! A battle's rules: skills, items, states and action patterns.
//!
//! `deeds` lists what the hero may use and works out the counters that are needed, `menu` makes moves of
//! skills with `effect`, `hit` and `pattern`, and `round` writes what happens between them. Every counter
//! multiplies the work of a battle, so none is kept that nothing could read.

mod deeds;
mod effect;
mod hit;
mod menu;
mod pattern;
mod round;

use super::data::{Condition, Skill, damage};
use super::foes::{ATTACK, Foe};
use super::hero::{Hero, Item, Slot};
use super::pool::Pool;
use super::project::Project;
use super::rules::{Move, Rules, Unread};
use super::shops::Shops;
use super::side::Side;
use super::stats::{DEATH, Stats};
use super::status::Memory;
use super::test::Test;
use crate::error::{ErrorKind, Result};
use crate::import::names::{Names, labels};
use deeds::{Deed, Repertoire, Source, reads_opponents, reads_own};
use itertools::Itertools;
use menu::Menu;
use pattern::Pattern;
use std::collections::BTreeMap;

/// An enemy's mp is not counted if it pays for its dearest skill this often.
/// Few fights last so long, and counting would multiply their size by as much.
const AMPLE_USES: f64 = 25.0;
/// How many states and buffs of each side, and how many items, to try for, until the rules fit the limits.
const SHRINKING: [usize; 13] = [usize::MAX, 20, 16, 12, 10, 8, 6, 5, 4, 3, 2, 1, 0];

/// The fighters, with the stats that the rules give them, and those rules.
pub struct Battle {
    pub hero: Hero,
    pub foes: Vec<Foe>,
    pub rules: Rules,
}

/// What stays the same while the rules are shrunk.
struct Setting<'a> {
    project: &'a Project,
    /// The hero's attack and the enemies'.
    attacks: [&'a Skill; 2],
    by_hand: Option<&'a str>,
    deeds: Vec<Deed>,
    /// The enemies', by id.
    skills: BTreeMap<usize, Skill>,
}

pub fn battle(
    project: &Project,
    shops: &Shops,
    mut hero: Hero,
    mut foes: Vec<Foe>,
    attacks: [&Skill; 2],
    by_hand: Option<&str>,
) -> Result<Battle> {
    // The formula by hand is the one that must be searched for what it reads.
    let attacks =
        attacks.map(|attack| by_hand.map_or(attack.clone(), |formula| attack.with_formula(formula)));
    let mut skills = BTreeMap::from([(ATTACK, attacks[1].clone())]);
    for foe in &mut foes {
        foe.actions.retain(|action| project.has_skill(action.skill_id));
        for id in foe.actions.iter().map(|action| action.skill_id).filter(|id| *id != ATTACK) {
            skills.insert(id, project.skill(id)?);
        }
        foe.stats.set("mp", foe.stats.sum("mmp"));
    }
    give_mp(project, &mut hero);
    let deeds = deeds::deeds(project, shops, &hero, &attacks[0])?;
    let setting = Setting { project, attacks: attacks.each_ref(), by_hand, deeds, skills };
    let mut tries = SHRINKING.iter().map(|&most| setting.lean_battle(&hero, &foes, most)).peekable();
    loop {
        match tries.next().expect("the last try is returned") {
            Err(error) if error.kind() == ErrorKind::Limit && tries.peek().is_some() => {}
            result => return result,
        }
    }
}

fn give_mp(project: &Project, hero: &mut Hero) {
    let pool = Pool::new(project, hero, "mmp");
    hero.stats.set("mp", pool.own);
    for item in hero.slots.iter_mut().flat_map(|slot| &mut slot.items) {
        item.stats.set("mp", pool.bonus(item));
    }
}

impl Setting<'_> {
    /// Only the finished rules show that a state changes no stat that they read. They are then written without it.
    fn lean_battle(&self, hero: &Hero, foes: &[Foe], most: usize) -> Result<Battle> {
        let mut idle = Unread::default();
        loop {
            let battle = self.battle(hero.clone(), foes.to_vec(), most, &idle)?;
            let more = [0, 1].map(|side| &idle[side] | &battle.rules.unread[side]);
            if more == idle {
                return Ok(battle);
            }
            idle = more;
        }
    }

    fn battle(&self, mut hero: Hero, mut foes: Vec<Foe>, most: usize, idle: &Unread) -> Result<Battle> {
        let project = self.project;
        let mut rules = Rules::default();
        let (deeds, [own, theirs]) = self.useful_deeds(&hero, &foes, most, idle, &mut rules.unused)?;
        let patterns = self.patterns(&deeds, &mut foes);
        hero.stats.set("max_tp", if own.has_tp { 100.0 } else { 0.0 });

        let player = Side::of_hero(project, "a", &hero).remembering(&own);
        let enemy = Side::of_foes(project, "b", &foes).remembering(&theirs);
        let menu = Menu::new(player, enemy, self.attacks[0], self.by_hand)?;
        rules.moves = deeds.iter().map(|deed| menu.deed(deed).map(|(made, _)| made)).try_collect()?;
        let menu = Menu::new(enemy, player, self.attacks[1], self.by_hand)?;
        let made: Vec<_> =
            patterns.iter().map(|pattern| menu.pattern(pattern, &self.skills, hero.level)).try_collect()?;
        rules.boss_moves = menu::merged(patterns.iter().zip(made.iter().map(|(moves, _)| &moves[..])));
        rules.first =
            round::first(player, enemy, i64::from(self.attacks[0].speed) - i64::from(self.attacks[1].speed));
        for foe in &mut foes {
            let index = foe.stats.sum("pattern") as usize - 1;
            let (moves, left_out) = &made[index];
            patterns[index].stamp(moves, &mut foe.stats);
            foe.stats.left_out.extend(left_out.iter().cloned());
            name_lost_states(project, &mut foe.stats, &own);
        }

        let both = own.clone().with(&theirs);
        let anyone = Side { foes: &foes, ..player }.remembering(&both);
        rules.each_turn = round::each_turn(anyone);
        let mp_cap = player.cap("mp").filter(|_| both.has_mp);
        let starts = [player.cap("hp"), mp_cap, rules.each_turn.as_ref().map(|_| round::ON_START.into())];
        rules.on_start = starts.into_iter().flatten().reduce(|all, next| format!("{all}\n{next}"));
        rules.can_act = (!anyone.is_held()).text();

        let gear = hero.slots.iter_mut().flat_map(|slot| &mut slot.items).map(|item| &mut item.stats);
        gear.chain([&mut hero.stats]).for_each(|stats| name_lost_states(project, stats, &theirs));
        pack_bag(&deeds, &mut rules.moves, &mut hero);
        Ok(Battle { rules: rules.finish(&hero)?, hero, foes })
    }

    /// The deeds that have a point, and what is remembered of the hero and of an enemy.
    /// Dropping a skill can leave no use for mp, and so none for what restores it.
    fn useful_deeds(
        &self,
        hero: &Hero,
        foes: &[Foe],
        most: usize,
        idle: &Unread,
        unused: &mut Vec<String>,
    ) -> Result<(Vec<&Deed>, [Memory; 2])> {
        let (player, enemy) =
            (Side::of_hero(self.project, "a", hero), Side::of_foes(self.project, "b", foes));
        let mut deeds = self.deeds.iter().collect_vec();
        loop {
            let ours = Repertoire { side: player, skills: deeds.iter().map(|deed| &deed.skill).collect() };
            let others = Repertoire { side: enemy, skills: self.skills.values().collect() };
            let [own, theirs] = [ours.memory(&others, most, &idle[0]), others.memory(&ours, most, &idle[1])];
            let menu = Menu::new(
                player.remembering(&own),
                enemy.remembering(&theirs),
                self.attacks[0],
                self.by_hand,
            )?;
            let (mut kept, mut items) = (Vec::new(), 0);
            for &deed in &deeds {
                let (made, has_point) = menu.deed(deed)?;
                if !has_point {
                    unused.push(made.omissions().unwrap_or(made.name));
                } else if deed.is_item() && items == most {
                    unused.push(format!("{} (past the limit of stats)", made.name));
                } else {
                    items += usize::from(deed.is_item());
                    kept.push(deed);
                }
            }
            if kept.len() == deeds.len() {
                return Ok((deeds, [own, theirs]));
            }
            deeds = kept;
        }
    }

    fn patterns(&self, deeds: &[&Deed], foes: &mut [Foe]) -> Vec<Pattern> {
        let hero_reads = |pool| deeds.iter().any(|deed| reads_opponents(&deed.skill, pool));
        let takes_mp = |deed: &&Deed| [damage::MP, damage::MP_DRAIN].contains(&deed.skill.damage.kind);
        let is_mp_watched = hero_reads("mp") || deeds.iter().any(takes_mp);
        let mut patterns = Vec::<Pattern>::new();
        for foe in foes {
            let skills = foe.actions.iter().map(|action| &self.skills[&action.skill_id]).collect_vec();
            let dearest = f64::from(skills.iter().map(|skill| skill.mp_cost).max().unwrap_or(0));
            let spends_mp = is_mp_watched
                || foe.stats.sum("mp") < AMPLE_USES * dearest * foe.stats.rate("mcr")
                || foe.actions.iter().any(|action| matches!(action.condition(), Condition::Mp(..)))
                || skills.iter().any(|skill| deeds::mentions(skill, ".mp"));
            let has_tp = hero_reads("tp") || skills.iter().any(|skill| reads_own(skill, "tp"));
            foe.stats.set("max_tp", if has_tp { 100.0 } else { 0.0 });

            let alike =
                patterns.iter().find(|other| other.actions == foe.actions && other.spends_mp == spends_mp);
            let number = alike.map_or(patterns.len() + 1, |other| other.number);
            foe.stats.set("pattern", number as f64);
            if number > patterns.len() {
                patterns.push(Pattern {
                    actions: foe.actions.clone(),
                    number,
                    spends_mp,
                    lag: (!self.project.is_mz()).into(),
                });
            }
        }
        patterns
    }
}

/// Names what is left out of the states that someone's attack inflicts on a side with that memory.
fn name_lost_states(project: &Project, stats: &mut Stats, target: &Memory) {
    for id in stats.attack_states.clone() {
        let name = project.state_name(id);
        match target.states.get(&id) {
            Some(status) => status
                .stats
                .left_out
                .iter()
                .for_each(|what| stats.leave_out(&format!("{what} of state {name}"))),
            None if id == DEATH && !project.states.is_empty() => {}
            None => stats.leave_out(&format!("state {name}")),
        }
    }
}

/// Puts the items on sale, ties their moves to them, and names every move apart from all that `--ban` could also mean.
fn pack_bag(deeds: &[&Deed], moves: &mut [Move], hero: &mut Hero) {
    let mut names = Names::default();
    for item in hero.items() {
        names.give(&item.name, 0);
    }
    let labels = labels(deeds.iter().map(|deed| deed.is_item().then_some(deed.skill.name.as_str())));
    let mut items = Vec::new();
    for ((Deed { skill, source }, made), label) in deeds.iter().copied().zip(moves).zip(labels) {
        if let Source::Item(offer) = source {
            let (name, stock) = (names.give(&skill.name, skill.id), format!("item_{label}"));
            let mut stats = Stats::default();
            stats.set(&stock, 1.0);
            stats.left_out = made.left_out.clone();
            made.name = format!("Use {name}");
            if skill.consumable {
                made.uses.push((stock, 1));
            } else {
                made.when = Test::If(format!("a.{stock}"));
            }
            items.push(Item { name, offer: offer.clone(), stats });
        }
        made.name = names.give(&made.name, skill.id);
    }
    if !items.is_empty() {
        let is_taken = hero.slots.iter().any(|slot| slot.name == "bag");
        hero.slots.push(Slot {
            number: Slot::BAG,
            name: if is_taken { "bag #0" } else { "bag" }.into(),
            items,
        });
    }
}
