//! The troops that are fought, and their enemies.
//!
//! A troop with battle events has rows of its own among the foes: one for each place, and one more for each
//! enemy that the one in that place can turn into. Those that are not there at the start are `hidden`.

use super::battle_events::{self, Change, Page, Who, switch_of};
use super::course::{Course, Meeting};
use super::data::{Condition, Member, Troop, entries, entry};
use super::fighter::Fighter;
use super::project::Project;
use crate::error::{Result, bail};
use crate::import::names::Names;
use crate::limits;
use itertools::Itertools;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Encounter {
    pub name: String,
    /// `None` for an enemy that is fought alone, in a project with no troops.
    pub troop: Option<usize>,
    /// Places in the roster's foes.
    pub foes: Vec<usize>,
    /// Actors' ids.
    pub party: Vec<usize>,
    pub stage: Option<usize>,
    pub places: Vec<String>,
    pub pages: Vec<Page>,
    pub left_out: Vec<String>,
}

#[derive(Default)]
pub struct Roster {
    pub foes: Vec<Fighter>,
    pub encounters: Vec<Encounter>,
    /// Troops with enemies that no map or event uses.
    pub unmet: usize,
    /// The rows that troops share, by the enemy's id.
    shared: BTreeMap<usize, usize>,
    foe_names: Names,
    troop_names: Names,
}

/// The engine skips a member whose enemy is gone, so it has no place.
fn members<'a>(project: &Project, troop: &'a Troop) -> Vec<&'a Member> {
    troop.members.iter().filter(|member| entry(&project.enemies, member.enemy_id).is_some()).collect()
}

/// The switches that an enemy's actions wait for.
fn switches(project: &Project, enemy: usize) -> impl Iterator<Item = usize> {
    let actions = entry(&project.enemies, enemy).into_iter().flat_map(|enemy| &enemy.actions);
    actions.filter(|_| project.has_moves).filter_map(|action| match action.condition() {
        Condition::Switch(id) => Some(id),
        _ => None,
    })
}

impl Roster {
    /// With `takes_all`, or if the course meets none, every troop of the database is taken.
    pub fn new(project: &Project, course: &Course, takes_all: bool) -> Result<Self> {
        let is_fit = |troop: &Troop| members(project, troop).iter().any(|member| !member.hidden);
        let mut rest: BTreeMap<_, _> = entries(&project.troops).filter(|(_, troop)| is_fit(troop)).collect();
        let mut roster = Self::default();
        for meeting in &course.meetings {
            if let Some(troop) = rest.remove(&meeting.troop) {
                roster.add_troop(project, meeting.troop, troop, Some(meeting));
            }
        }
        roster.unmet = rest.len();
        if takes_all || roster.encounters.is_empty() {
            rest.into_iter().for_each(|(id, troop)| roster.add_troop(project, id, troop, None));
        }
        if roster.encounters.is_empty() {
            for (id, _) in entries(&project.enemies).filter(|(_, enemy)| !enemy.name.trim().is_empty()) {
                let foe = roster.shared_foe(project, id);
                let name = roster.foes[foe].name.clone();
                let left_out = switches(project, id).map(|id| format!("switch {id}")).collect();
                roster.encounters.push(Encounter { name, foes: vec![foe], left_out, ..Encounter::default() });
            }
        }
        if roster.encounters.is_empty() {
            bail!("{} has no enemy with a name; add one in RPG Maker", project.place("Enemies"));
        }
        Ok(roster)
    }

    fn add_foe(&mut self, project: &Project, id: usize, suffix: &str) -> usize {
        let enemy = entry(&project.enemies, id).expect("only enemies that exist are added");
        let name = self.foe_names.give(&format!("{}{suffix}", enemy.name), id);
        self.foes.push(Fighter::enemy(project, id, enemy, name));
        self.foes.len() - 1
    }

    fn shared_foe(&mut self, project: &Project, id: usize) -> usize {
        let row = self.shared.get(&id).copied().unwrap_or_else(|| self.add_foe(project, id, ""));
        *self.shared.entry(id).or_insert(row)
    }

    fn add_troop(&mut self, project: &Project, id: usize, troop: &Troop, meeting: Option<&Meeting>) {
        let members = members(project, troop);
        let of_enemies = entries(&project.enemies).flat_map(|(id, _)| switches(project, id));
        let heeded = troop.pages.iter().filter_map(switch_of).chain(of_enemies).collect();
        let (mut pages, mut left_out) = battle_events::read(project, &troop.pages, &heeded);

        let mut foes = Vec::new();
        for (place, member) in (1..).zip(&members) {
            let is_here = |who| matches!(who, Who::Enemy(other) if other.is_none_or(|other| other == place));
            let changes = pages.iter().flat_map(|page| &page.changes).filter(|(who, _)| is_here(*who));
            if member.hidden && !changes.clone().any(|(_, change)| matches!(change, Change::Appear)) {
                continue;
            }
            if pages.is_empty() {
                foes.push(self.shared_foe(project, member.enemy_id));
                continue;
            }
            let later = changes.filter_map(|(_, change)| match change {
                Change::Transform(enemy) => entry(&project.enemies, *enemy).map(|_| *enemy),
                _ => None,
            });
            let forms = std::iter::once(member.enemy_id).chain(later).unique().collect_vec();
            for (form, &enemy) in forms.iter().enumerate() {
                let row = self.add_foe(project, enemy, &format!(" ({id}.{place})"));
                let stats = &mut self.foes[row].stats;
                stats.set("place", place as f64);
                // 1 waits to appear, and 2 for a transformation.
                stats.set("hidden", if form > 0 { 2.0 } else { f64::from(member.hidden) });
                if form + 1 < forms.len() {
                    ["exp", "gold"].iter().for_each(|reward| stats.set(reward, 0.0));
                }
                foes.push(row);
            }
        }
        if foes.len() > limits::FOES {
            foes.truncate(limits::FOES);
            left_out.push(format!("all but {} of its enemies", limits::FOES));
        }

        let of_foes = foes.iter().flat_map(|&foe| switches(project, self.foes[foe].id));
        let awaited: BTreeSet<_> = pages.iter().filter_map(|page| page.switch).chain(of_foes).collect();
        let mut unset = awaited.clone();
        for page in &mut pages {
            page.changes
                .retain(|(_, change)| !matches!(change, Change::Switch(id, _) if !awaited.contains(id)));
            for (_, change) in &page.changes {
                if let Change::Switch(id, true) = change {
                    unset.remove(id);
                }
            }
        }
        left_out.extend(unset.iter().map(|id| format!("what waits for switch {id}")));

        let listed = members.iter().filter_map(|member| entry(&project.enemies, member.enemy_id));
        let name = if troop.name.trim().is_empty() {
            listed.map(|enemy| &enemy.name).join(", ")
        } else {
            troop.name.clone()
        };
        self.encounters.push(Encounter {
            name: self.troop_names.give(&name, id),
            troop: Some(id),
            foes,
            party: meeting.map(|meeting| meeting.party.clone()).unwrap_or_default(),
            stage: meeting.map(|meeting| meeting.stage),
            places: meeting.map(|meeting| meeting.places.clone()).unwrap_or_default(),
            pages,
            left_out,
        });
    }
}
