//! An RPG Maker MV or MZ project as one actor and one enemy who trade the basic attack.
//!
//! `data` reads the project, `hero` and `foes` turn it into `stats`, `rules` writes the formulas
//! around the `script` that it translates, and `files` keeps the stats that those formulas read.

mod data;
mod files;
mod foes;
mod hero;
mod rules;
mod script;
mod stats;
mod summary;

use super::{GAME_FILE, Imported};
use crate::error::Result;
use crate::input::Notes;
use data::{Project, Skill};
use foes::Foe;
use hero::Hero;
use rules::Rules;
use stats::Stats;
use std::path::Path;

/// The id of the basic attack.
const ATTACK: usize = 1;

pub struct Choices {
    /// An id; by default the first actor's.
    pub actor: Option<usize>,
    /// By default the actor's starting level.
    pub level: Option<usize>,
    /// JavaScript in place of the basic attack's damage formula.
    pub formula: Option<String>,
}

struct Duel<'a> {
    project: &'a Project,
    hero: &'a Hero,
    foes: &'a [Foe],
    /// The hero's attack and the enemies'.
    skills: [&'a Skill; 2],
    rules: Rules,
}

fn arm(stats: &mut Stats, skill: &Skill) {
    stats.set("repeats", skill.repeats.into());
    stats.set("targets", rules::targets(skill));
}

pub fn import(path: &Path, choices: &Choices, notes: &mut Notes) -> Result<Imported> {
    let project = Project::open(path, notes)?;
    let mut hero = Hero::new(&project, choices)?;
    let mut foes = foes::foes(&project, hero.level)?;
    let skills = [&project.skill(hero.attack_skill)?, &project.skill(ATTACK)?];
    arm(&mut hero.stats, skills[0]);
    foes.iter_mut().for_each(|foe| arm(&mut foe.stats, skills[1]));

    let rules = Rules::new(&project, &hero, &foes, skills, choices.formula.as_deref())?;
    let duel = Duel { project: &project, hero: &hero, foes: &foes, skills, rules };
    let files = vec![
        (GAME_FILE, duel.game_file()?),
        (files::ITEMS, duel.item_sheet()?),
        (files::ENEMIES, duel.enemy_sheet()?),
    ];
    Ok(Imported { files, inputs: project.paths(), summary: duel.summary() })
}
