//! An RPG Maker MV or MZ project as one actor and one enemy who trade the basic attack.
//!
//! `data` reads the project, `hero` and `foes` turn it into `stats`, `rules` writes the formulas
//! around the `script` that it translates, and `files` keeps the stats that those formulas read.

mod data;
mod files;
mod foes;
mod hero;
mod pool;
mod rules;
mod script;
mod shops;
mod side;
mod stats;
mod strike;
mod summary;
mod test;

use super::{GAME_FILE, Imported};
use crate::error::{Result, error};
use crate::input::Notes;
use crate::words::quoted;
use data::{Project, Skill};
use foes::Foe;
use hero::Hero;
use rules::Rules;
use shops::Shops;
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
    /// Whether to sell all that has a price in the database, whatever the events sell.
    pub database: bool,
}

struct Duel<'a> {
    project: &'a Project,
    shops: &'a Shops,
    hero: &'a Hero,
    foes: &'a [Foe],
    /// The hero's attack and the enemies'.
    skills: [&'a Skill; 2],
    rules: Rules,
}

fn arm(stats: &mut Stats, skill: &Skill) {
    stats.set("repeats", skill.repeats.into());
    stats.set("targets", strike::targets(skill));
}

pub fn import(path: &Path, choices: &Choices, notes: &mut Notes) -> Result<Imported> {
    let mut project = Project::open(path, notes)?;
    let shops = if choices.database { Shops::default() } else { Shops::read(&mut project, notes)? };
    let mut hero = Hero::new(&project, &shops, choices)?;
    if hero.slots.is_empty() {
        let who = quoted(&hero.name);
        if !shops.are_events() {
            let error =
                error!("{who} can equip nothing that has a price; price some items, or choose another actor");
            return Err(error.flags("--actor N"));
        }
        notes.warn(format!(
            "no shop sells anything that {who} can equip; --database sells all that has a price"
        ));
    }
    let mut foes = foes::foes(&project, hero.level)?;
    let skills = [&project.skill(hero.attack_skill)?, &project.skill(ATTACK)?];
    arm(&mut hero.stats, skills[0]);
    foes.iter_mut().for_each(|foe| arm(&mut foe.stats, skills[1]));

    let rules = Rules::new(&project, &hero, &foes, skills, choices.formula.as_deref())?;
    let duel = Duel { project: &project, shops: &shops, hero: &hero, foes: &foes, skills, rules };
    let files = vec![
        (GAME_FILE, duel.game_file()?),
        (files::ITEMS, duel.item_sheet()?),
        (files::ENEMIES, duel.enemy_sheet()?),
    ];
    Ok(Imported { files, inputs: project.paths.clone(), summary: duel.summary() })
}
