//! An RPG Maker MV or MZ project as one actor against its enemies.
//!
//! `project` reads the `data`, and `hero` and `foes` turn it into `stats`. `duel` or `moves` writes the
//! `rules`, from the formulas of a `side` and a `strike` around the `script` that it translates. `files`
//! keeps the stats that those rules read.

mod data;
mod duel;
mod files;
mod foes;
mod hero;
mod moves;
mod pool;
mod project;
mod rules;
mod script;
mod shops;
mod side;
mod stats;
mod status;
mod strike;
mod summary;
mod test;
mod troops;

use super::Imported;
use crate::error::{Result, error};
use crate::input::Notes;
use crate::words::quoted;
use data::Skill;
use foes::{ATTACK, Foe};
use hero::Hero;
use moves::Battle;
use project::Project;
use rules::Rules;
use shops::Shops;
use std::path::Path;
use troops::Encounter;

pub struct Choices {
    /// An id; by default the first actor's.
    pub actor: Option<usize>,
    /// By default the actor's starting level.
    pub level: Option<usize>,
    /// JavaScript in place of the basic attack's damage formula.
    pub formula: Option<String>,
    /// Whether to sell all that has a price in the database, whatever the events sell.
    pub database: bool,
    /// Whether to bring in skills, items, states, action patterns and troops.
    pub moves: bool,
}

impl Choices {
    #[allow(dead_code)]
    pub fn new(
        actors: Vec<usize>,
        level: Option<usize>,
        formula: Option<String>,
        database: bool,
        moves: bool,
    ) -> Self {
        Self { actor: actors.first().copied(), level, formula, database, moves }
    }
}

struct Game<'a> {
    project: &'a Project,
    shops: &'a Shops,
    hero: &'a Hero,
    foes: &'a [Foe],
    /// The hero's attack and the enemies'.
    skills: [&'a Skill; 2],
    rules: Rules,
    encounters: Vec<Encounter>,
}

pub fn import(path: &Path, choices: &Choices, notes: &mut Notes) -> Result<Imported> {
    let mut project = Project::open(path, notes)?;
    if choices.moves {
        project.read_for_moves(notes)?;
    }
    let shops = if choices.database { Shops::default() } else { Shops::read(&mut project, notes)? };
    let mut hero = Hero::new(&project, &shops, choices.actor, choices.level)?;
    let mut foes = foes::foes(&project, hero.level)?;
    let skills = [&project.skill(hero.attack_skill)?, &project.skill(ATTACK)?];
    let by_hand = choices.formula.as_deref();
    let rules = if choices.moves {
        let rules;
        Battle { hero, foes, rules } = moves::battle(&project, &shops, hero, foes, skills, by_hand)?;
        rules
    } else {
        duel::arm(&mut hero.stats, skills[0]);
        foes.iter_mut().for_each(|foe| duel::arm(&mut foe.stats, skills[1]));
        duel::rules(&project, &hero, &foes, skills, by_hand)?
    };
    if hero.slots.is_empty() {
        let who = quoted(&hero.name);
        if !shops.are_events() && !choices.moves {
            let error =
                error!("{who} can equip nothing that has a price; price some items, or choose another actor");
            return Err(error.flags("--actor N"));
        }
        let remedy =
            if shops.are_events() { "--database sells all that has a price" } else { "price some items" };
        notes.warn(format!("no shop sells anything that {who} can equip; {remedy}"));
    }

    let encounters = troops::encounters(&project, &foes);
    let game = Game { project: &project, shops: &shops, hero: &hero, foes: &foes, skills, rules, encounters };
    Ok(Imported { files: game.files()?, inputs: project.paths.clone(), summary: game.summary() })
}
