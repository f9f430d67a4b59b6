//! An RPG Maker MV or MZ project as a party against its troops.
//!
//! `project` reads the `data`, and `course` walks its maps. From those come the `roster`, each `fighter` and the
//! `shop`, whose traits are `stats`, and then the `rules`. `game` holds them all, for `game_file`, `sheets` and the
//! `summary` to write.

mod battle_events;
mod course;
mod data;
mod fighter;
mod game;
mod game_file;
mod gaps;
mod plugins;
mod project;
mod roster;
mod rules;
mod sheets;
mod shop;
mod stats;
mod summary;

pub use game::Choices;

use super::{GAME_FILE, Imported};
use crate::error::Result;
use crate::input::Notes;
use course::Course;
use game::Game;
use project::Project;
use std::path::Path;

pub fn import(path: &Path, choices: &Choices, notes: &mut Notes) -> Result<Imported> {
    let mut project = Project::open(path, choices.moves, notes)?;
    let course = Course::read(&mut project, choices.database, notes)?;
    let game = Game::new(&project, choices, course)?;
    game.warn(notes);
    let mut files = vec![(GAME_FILE, game.game_file().into_bytes())];
    files.extend(game.sheets()?);
    Ok(Imported { files, inputs: project.paths.clone(), summary: game.summary() })
}
