//! The project's enemies.

use super::ATTACK;
use super::data::{Project, entries};
use super::stats::{PARAMS, Stats, code};
use crate::error::{Result, bail};
use crate::import::names::Names;

pub struct Foe {
    pub name: String,
    /// The parameters are final: their rates and the engine's limits are applied.
    pub stats: Stats,
}

/// The least and the most that the engine lets a parameter be.
pub fn param_limits(project: &Project, name: &str, is_actor: bool) -> (f64, f64) {
    match (project.is_mz(), name) {
        (true, "mhp") => (1.0, f64::INFINITY),
        (true, _) => (0.0, f64::INFINITY),
        (false, "mhp") => (1.0, if is_actor { 9_999.0 } else { 999_999.0 }),
        (false, "mmp") => (0.0, 9_999.0),
        (false, _) => (1.0, 999.0),
    }
}

pub fn final_param(project: &Project, stats: &Stats, name: &str, is_actor: bool) -> f64 {
    let (least, most) = param_limits(project, name, is_actor);
    (stats.sum(name) * stats.rate(&format!("{name}_rate"))).clamp(least, most).round()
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
        for action in enemy.actions.iter().filter(|action| action.skill_id != ATTACK) {
            stats.leave_out(&format!("skill {}", project.skill_name(action.skill_id)));
        }
        if enemy.actions.iter().all(|action| action.skill_id != ATTACK) {
            stats.leave_out("that it never uses the basic attack");
        }
        if enemy.traits.iter().any(|one| one.code == code::ATTACK_SKILL) {
            stats.leave_out("its own attack skill");
        }
        foes.push(Foe { name: names.give(&enemy.name, id), stats });
    }
    if foes.is_empty() {
        bail!("{} has no enemy with a name; add one in RPG Maker", project.place("Enemies"));
    }
    Ok(foes)
}
