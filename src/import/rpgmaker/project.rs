//! A project's data folder.

use super::data::{Actor, Class, Enemy, Equipment, Skill, State, System, Troop, entry, title};
use crate::error::{Result, bail, error};
use crate::import::names::labels;
use crate::input::{Notes, Source};
use crate::limits;
use itertools::Itertools;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::path::{Path, PathBuf};

const FILES: [&str; 7] = ["Actors", "Classes", "Weapons", "Armors", "Enemies", "Skills", "System"];

pub struct Project {
    folder: PathBuf,
    /// The files read so far.
    pub paths: Vec<PathBuf>,
    pub actors: Vec<Option<Actor>>,
    pub classes: Vec<Option<Class>>,
    pub weapons: Vec<Option<Equipment>>,
    pub armors: Vec<Option<Equipment>>,
    pub enemies: Vec<Option<Enemy>>,
    /// Unparsed, so that a fault in a skill that is not used stops nothing.
    skills: Vec<Value>,
    pub system: System,
    /// Whether skills and states are imported. If not, the lists below are empty.
    pub has_moves: bool,
    pub states: Vec<Option<State>>,
    pub items: Vec<Option<Skill>>,
    pub troops: Vec<Option<Troop>>,
    state_labels: Vec<String>,
}

fn path_of(folder: &Path, file: &str) -> PathBuf {
    folder.join(format!("{file}.json"))
}

fn read<T: DeserializeOwned>(folder: &Path, file: &str, notes: &mut Notes) -> Result<T> {
    let source = Source::read(&path_of(folder, file), limits::FILE_BYTES)?;
    serde_json::from_str(&source.text(None, notes)?).map_err(|cause| {
        error!("{}: {cause}; save the project again in RPG Maker MV or MZ, unencrypted", source.name)
    })
}

impl Project {
    /// `path` is the project's folder, a file in that, its `data` folder, or a deployed game.
    pub fn open(path: &Path, notes: &mut Notes) -> Result<Self> {
        let root = path.parent().filter(|_| path.is_file()).unwrap_or(path);
        let places = [root.join("data"), root.join("www/data"), root.into()];
        let Some(folder) = places.into_iter().find(|folder| path_of(folder, "Actors").is_file()) else {
            bail!(Read:
                "{} has no data/Actors.json; give the folder of an RPG Maker MV or MZ project",
                path.display()
            );
        };
        Ok(Self {
            actors: read(&folder, "Actors", notes)?,
            classes: read(&folder, "Classes", notes)?,
            weapons: read(&folder, "Weapons", notes)?,
            armors: read(&folder, "Armors", notes)?,
            enemies: read(&folder, "Enemies", notes)?,
            skills: read(&folder, "Skills", notes)?,
            system: read(&folder, "System", notes)?,
            paths: FILES.iter().map(|file| path_of(&folder, file)).collect(),
            folder,
            has_moves: false,
            states: Vec::new(),
            items: Vec::new(),
            troops: Vec::new(),
            state_labels: Vec::new(),
        })
    }

    pub fn read_for_moves(&mut self, notes: &mut Notes) -> Result<()> {
        self.has_moves = true;
        self.states = self.read_list("States", notes)?;
        self.items = self.read_list("Items", notes)?;
        self.troops = self.read_list("Troops", notes)?;
        self.state_labels = labels(self.states.iter().map(|state| Some(state.as_ref()?.name.as_str())));
        Ok(())
    }

    fn read_list<T: DeserializeOwned>(&mut self, file: &str, notes: &mut Notes) -> Result<Vec<T>> {
        Ok(self.read(file, notes)?.unwrap_or_else(|| {
            notes.warn(format!("{} is missing, so there are no {}", self.place(file), file.to_lowercase()));
            Vec::new()
        }))
    }

    /// A further file, or `None` if the project lacks it.
    pub fn read<T: DeserializeOwned>(&mut self, file: &str, notes: &mut Notes) -> Result<Option<T>> {
        let path = path_of(&self.folder, file);
        if !path.exists() {
            return Ok(None);
        }
        self.paths.push(path);
        read(&self.folder, file, notes).map(Some)
    }

    /// The ids of the maps that have a file.
    pub fn map_ids(&self) -> Vec<usize> {
        let files = self.folder.read_dir().into_iter().flatten().flatten();
        let id = |name: &str| name.strip_prefix("Map")?.strip_suffix(".json")?.parse().ok();
        files.filter_map(|file| id(file.file_name().to_str()?)).sorted().collect()
    }

    /// How messages name one of the files.
    pub fn place(&self, file: &str) -> String {
        path_of(&self.folder, file).display().to_string()
    }

    pub fn is_mz(&self) -> bool {
        self.system.is_mz()
    }

    pub fn has_skill(&self, id: usize) -> bool {
        self.skills.get(id).is_some_and(|skill| !skill.is_null())
    }

    pub fn skill(&self, id: usize) -> Result<Skill> {
        let place = self.place("Skills");
        let Some(skill) = self.skills.get(id).filter(|skill| !skill.is_null()) else {
            bail!("{place} has no skill {id}, which is the basic attack; add it in RPG Maker");
        };
        let skill = Skill::deserialize(skill)
            .map_err(|cause| error!("{place}, skill {id}: {cause}; correct it in RPG Maker"))?;
        Ok(Skill { id, ..skill })
    }

    pub fn skill_name(&self, id: usize) -> String {
        title(self.skills.get(id).and_then(|skill| skill["name"].as_str()).unwrap_or(""), id)
    }

    pub fn state_name(&self, id: usize) -> String {
        title(entry(&self.states, id).map_or("", |state| &state.name), id)
    }

    /// A state in a stat's name.
    pub fn state_label(&self, id: usize) -> String {
        self.state_labels.get(id).cloned().unwrap_or(id.to_string())
    }
}
