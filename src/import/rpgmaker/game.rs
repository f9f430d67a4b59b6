//! A project as a game: who fights whom, with what, and by which rules.

use super::course::Course;
use super::data::{ATTACK, entries, entry};
use super::fighter::Fighter;
use super::gaps::{Gap, Owner, in_words};
use super::project::Project;
use super::roster::{Encounter, Roster};
use super::rules::Rules;
use super::shop::{Item, Shop, Slot};
use crate::error::{Result, bail, error};
use crate::import::names::Names;
use crate::limits;
use crate::words::{listed, quoted};
use itertools::Itertools;
use std::collections::BTreeSet;

pub struct Choices {
    /// The ids of those who meet every troop. If empty, events say who does.
    pub actors: Vec<usize>,
    /// By default each troop is met at the lowest level that wins.
    pub level: Option<usize>,
    /// JavaScript in place of the basic attack's damage formula.
    pub formula: Option<String>,
    /// Whether to take every troop, and sell all that has a price, whatever the events use.
    pub database: bool,
    /// Whether to bring in skills, items and states.
    pub moves: bool,
}

pub struct Game<'a> {
    pub project: &'a Project,
    pub choices: &'a Choices,
    pub course: Course,
    pub members: Vec<Fighter>,
    pub roster: Roster,
    pub shop: Shop,
    pub rules: Rules,
}

/// Gives each encounter a party, and lists all who are in one.
fn members(
    project: &Project,
    choices: &Choices,
    course: &Course,
    encounters: &mut [Encounter],
) -> Result<Vec<Fighter>> {
    let place = project.place("Actors");
    let Some((first, _)) = entries(&project.actors).next() else {
        bail!("{place} has no actors; add one in RPG Maker");
    };
    let chosen = choices.actors.iter().copied().unique().collect_vec();
    if chosen.len() > limits::MEMBERS {
        return Err(error!(Limit: "a party is past the limit of {} members; choose fewer", limits::MEMBERS)
            .flags("--actor"));
    }
    let last = if course.last_party.is_empty() { vec![first] } else { course.last_party.clone() };
    for encounter in encounters.iter_mut() {
        if !chosen.is_empty() || encounter.party.is_empty() {
            encounter.party.clone_from(if chosen.is_empty() { &last } else { &chosen });
        }
    }
    let (mut members, mut names) = (Vec::new(), Names::default());
    for &id in encounters.iter().flat_map(|encounter| &encounter.party).unique() {
        let actor = entry(&project.actors, id).ok_or_else(|| {
            let known = entries(&project.actors).map(|(id, actor)| format!("{id} {}", quoted(&actor.name)));
            error!("{place} has no actor {id}; choose from {}", listed(known, 12)).flags("--actor N")
        })?;
        let name = if actor.name.trim().is_empty() { format!("Actor {id}") } else { actor.name.clone() };
        members.push(Fighter::actor(project, id, actor, names.give(&name, id))?);
    }
    Ok(members)
}

impl<'a> Game<'a> {
    pub fn new(project: &'a Project, choices: &'a Choices, course: Course) -> Result<Self> {
        let mut roster = Roster::new(project, &course, choices.database)?;
        roster.foes.iter_mut().for_each(|foe| foe.set_cycle(project));
        let members = members(project, choices, &course, &mut roster.encounters)?;
        let shop = Shop::new(project, &course, &members, choices.database || course.sales.is_empty());
        let rules = Rules::new(project, &members, &roster, &shop.items, choices.formula.as_deref())?;
        if let Some((formula, cause)) =
            choices.formula.as_ref().zip(rules.unread.get(&project.skill(ATTACK)?.title()))
        {
            let error = error!(Formula: "cannot read the damage formula {}: {cause}; give a simpler one", quoted(formula));
            return Err(error.flags("as in --formula 'a.atk * 4 - b.def * 2'"));
        }
        let mut game = Self { project, choices, course, members, roster, shop, rules };
        if let Some(level) = choices.level.filter(|level| !(1..=game.top_level()).contains(level)) {
            let error = error!("the party cannot be level {level}; choose from 1 to {}", game.top_level());
            return Err(error.flags("--level N"));
        }
        game.settle_items();
        game.settle_encounters();
        game.renumber_stages();
        Ok(game)
    }

    pub fn top_level(&self) -> usize {
        self.members.iter().map(|member| member.levels.len()).fold(1, usize::max)
    }

    /// Notes what is left out of each item, and drops what is neither worn nor of any use in a fight.
    fn settle_items(&mut self) {
        let names = &self.rules.names;
        let is_bookkeeping = |name: &str| {
            ["hp", "armed", "wields", "fills_", "deals_"].iter().any(|start| name.starts_with(start))
        };
        for (index, Item { stats, .. }) in self.shop.items.iter_mut().enumerate() {
            stats.left_out.extend(in_words(self.rules.gaps.of(Owner::Item(index))));
            let is_unread = |(name, value): (&String, &f64)| {
                *value != 0.0 && !names.contains(name) && !is_bookkeeping(name)
            };
            if !self.project.has_moves && stats.sums.iter().any(is_unread) {
                stats.leave_out("what it does for skills and states");
            }
        }
        self.shop.items.retain(|Item { slot, stats, .. }| {
            matches!(slot, Slot::Worn(_))
                || !stats.left_out.is_empty()
                || stats.sums.keys().any(|name| names.contains(name))
        });
        self.shop.slots.retain(|slot, _| self.shop.items.iter().any(|item| item.slot == *slot));
    }

    /// Closes the gaps that are left by stages with nothing new for this party.
    fn renumber_stages(&mut self) {
        let first = self.roster.encounters.iter().filter_map(|encounter| encounter.stage).min();
        let starts: BTreeSet<_> =
            self.shop.items.iter().filter_map(|item| item.offer.stage).chain(first).collect();
        let of_items = self.shop.items.iter_mut().map(|item| &mut item.offer.stage);
        for stage in
            of_items.chain(self.roster.encounters.iter_mut().map(|encounter| &mut encounter.stage)).flatten()
        {
            *stage = starts.range(..=*stage).count();
        }
    }

    /// Gathers in each encounter what is left out of the project, and of all who fight in it.
    fn settle_encounters(&mut self) {
        let plugins = self.project.plugins.iter().flatten().collect_vec();
        let is_timed = self.project.system.battle_system.is_some_and(|system| system != 0);
        let shared = [
            (!plugins.is_empty()).then(|| {
                format!("{} {}", if plugins.len() == 1 { "plugin" } else { "plugins" }, listed(&plugins, 3))
            }),
            is_timed.then(|| "time progress".into()),
        ];
        let Roster { foes, encounters, .. } = &mut self.roster;
        for (index, encounter) in encounters.iter_mut().enumerate() {
            let party = self.members.iter().filter(|member| encounter.party.contains(&member.id));
            let mut gaps: BTreeSet<_> = self.rules.gaps.of(Owner::Troop(index)).cloned().collect();
            for fighter in party.chain(encounter.foes.iter().map(|&foe| &foes[foe])) {
                let owner =
                    if fighter.is_actor { Owner::Actor(fighter.id) } else { Owner::Enemy(fighter.id) };
                gaps.extend(self.rules.gaps.of(owner).cloned());
                gaps.extend(fighter.stats.left_out.iter().map(|what| Gap::new(what, &fighter.name)));
            }
            encounter.left_out.extend(shared.iter().flatten().cloned().chain(in_words(&gaps)));
        }
    }
}
