//! The project's enemies.

use super::data::{Action, Condition, entries};
use super::project::Project;
use super::stats::{PARAMS, Stats, code, final_param};
use crate::error::{Result, bail};
use crate::import::names::{Names, listable};

/// The id of the basic attack.
pub const ATTACK: usize = 1;

#[derive(Clone)]
pub struct Foe {
    pub id: usize,
    pub name: String,
    /// The parameters are final: their rates and the engine's limits are applied.
    pub stats: Stats,
    pub actions: Vec<Action>,
    pub attacks: Attacks,
}

/// An action this far below the best that is open is not taken.
pub const RATING_GAP: i32 = 3;

/// How an enemy's pattern treats the basic attack.
#[derive(Clone, Copy, PartialEq)]
pub enum Attacks {
    Freely,
    /// Its condition, or another action's, rules it out in some turns.
    AtTimes,
    /// It is rated too far below an action that has no condition.
    Outrated,
    Never,
}

fn attacks(actions: &[Action], level: usize) -> Attacks {
    let is_certain = |action: &&Action| match action.condition() {
        Condition::PartyLevel(least) => level >= least,
        condition => condition == Condition::Always,
    };
    let (attacks, others): (Vec<_>, Vec<_>) = actions.iter().partition(|action| action.skill_id == ATTACK);
    let outrates = |other: &Action, attack: &Action| other.rating.saturating_sub(attack.rating) >= RATING_GAP;
    if attacks.is_empty() {
        Attacks::Never
    } else if attacks
        .iter()
        .all(|attack| others.iter().copied().filter(is_certain).any(|other| outrates(other, attack)))
    {
        Attacks::Outrated
    } else if attacks
        .into_iter()
        .filter(is_certain)
        .any(|attack| !others.iter().any(|other| outrates(other, attack)))
    {
        Attacks::Freely
    } else {
        Attacks::AtTimes
    }
}

impl Foe {
    fn leave_out_pattern(&mut self, project: &Project) {
        for action in self.actions.iter().filter(|action| action.skill_id != ATTACK) {
            self.stats.leave_out(&format!("skill {}", project.skill_name(action.skill_id)));
        }
        self.stats.leave_out(match self.attacks {
            Attacks::Freely => return,
            Attacks::AtTimes => "that a condition rules out its basic attack in some turns",
            Attacks::Outrated => "that its basic attack is rated 3 or more below another action",
            Attacks::Never => "that it never uses the basic attack",
        });
    }
}

/// Every enemy with a name: the editor fills unused places with nameless ones.
pub fn foes(project: &Project, level: usize) -> Result<Vec<Foe>> {
    let (mut foes, mut names) = (Vec::new(), Names::default());
    for (id, enemy) in entries(&project.enemies).filter(|(_, enemy)| !enemy.name.trim().is_empty()) {
        let mut stats = Stats::new(project, enemy.params, &enemy.traits);
        for name in PARAMS {
            stats.set(name, final_param(project, &stats, name, false));
        }
        stats.set("level", level as f64);
        stats.heed_note(&enemy.note);
        if enemy.traits.iter().any(|one| one.code == code::ATTACK_SKILL) {
            stats.leave_out("its own attack skill");
        }
        let name =
            names.give(&if project.has_moves { listable(&enemy.name) } else { enemy.name.clone() }, id);
        let mut foe =
            Foe { id, name, stats, actions: enemy.actions.clone(), attacks: attacks(&enemy.actions, level) };
        if !project.has_moves {
            foe.leave_out_pattern(project);
        }
        foes.push(foe);
    }
    if foes.is_empty() {
        bail!("{} has no enemy with a name; add one in RPG Maker", project.place("Enemies"));
    }
    Ok(foes)
}
