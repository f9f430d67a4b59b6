//! A project's data folder.

use super::data::{Actor, Class, CommonEvent, Enemy, Equipment, Skill, State, System, Troop, entry, title};
use super::plugins::battle_plugins;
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
    /// Whether skills, items and states are imported. If not, the next two lists are empty.
    pub has_moves: bool,
    pub states: Vec<Option<State>>,
    pub items: Vec<Option<Skill>>,
    pub troops: Vec<Option<Troop>>,
    pub common_events: Vec<Option<CommonEvent>>,
    /// Those that change battles, or `None` if the project's list of plugins is not at hand.
    pub plugins: Option<Vec<String>>,
    state_labels: Vec<String>,
    element_labels: Vec<String>,
}

fn path_of(folder: &Path, file: &str) -> PathBuf {
    folder.join(format!("{file}.json"))
}

fn read<T: DeserializeOwned>(folder: &Path, file: &str) -> Result<T> {
    let source = Source::read(&path_of(folder, file), limits::FILE_BYTES)?;
    serde_json::from_str(&source.utf8()?).map_err(|cause| {
        error!("{}: {cause}; save the project again in RPG Maker MV or MZ, unencrypted", source.name)
    })
}

impl Project {
    /// `path` is the project's folder, a file in that, its `data` folder, or a deployed game.
    pub fn open(path: &Path, has_moves: bool, notes: &mut Notes) -> Result<Self> {
        let root = path.parent().filter(|_| path.is_file()).unwrap_or(path);
        let places = [root.join("data"), root.join("www/data"), root.into()];
        let Some(folder) = places.into_iter().find(|folder| path_of(folder, "Actors").is_file()) else {
            bail!(Read:
                "{} has no data/Actors.json; give the folder of an RPG Maker MV or MZ project",
                path.display()
            );
        };
        let mut project = Self {
            actors: read(&folder, "Actors")?,
            classes: read(&folder, "Classes")?,
            weapons: read(&folder, "Weapons")?,
            armors: read(&folder, "Armors")?,
            enemies: read(&folder, "Enemies")?,
            skills: read(&folder, "Skills")?,
            system: read(&folder, "System")?,
            paths: FILES.iter().map(|file| path_of(&folder, file)).collect(),
            plugins: battle_plugins(&folder.join("../js")),
            folder,
            has_moves,
            states: Vec::new(),
            items: Vec::new(),
            troops: Vec::new(),
            common_events: Vec::new(),
            state_labels: Vec::new(),
            element_labels: Vec::new(),
        };
        if has_moves {
            project.states = project.read_list("States", notes)?;
            project.items = project.read_list("Items", notes)?;
        }
        project.troops = project.read_list("Troops", notes)?;
        project.common_events = project.read("CommonEvents")?.unwrap_or_default();
        project.state_labels = labels(project.states.iter().map(|state| Some(state.as_ref()?.name.as_str())));
        project.element_labels = labels(project.system.elements.iter().map(Option::as_deref));
        Ok(project)
    }

    fn read_list<T: DeserializeOwned>(&mut self, file: &str, notes: &mut Notes) -> Result<Vec<T>> {
        Ok(self.read(file)?.unwrap_or_else(|| {
            notes.warn(format!("{} is missing, so there are no {}", self.place(file), file.to_lowercase()));
            Vec::new()
        }))
    }

    /// A further file, or `None` if the project lacks it.
    pub fn read<T: DeserializeOwned>(&mut self, file: &str) -> Result<Option<T>> {
        let path = path_of(&self.folder, file);
        if !path.exists() {
            return Ok(None);
        }
        self.paths.push(path);
        read(&self.folder, file).map(Some)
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
            bail!("{place} has no skill {id}; add it in RPG Maker");
        };
        let skill = Skill::deserialize(skill)
            .map_err(|cause| error!("{place}, skill {id}: {cause}; correct it in RPG Maker"))?;
        Ok(Skill { id, ..skill })
    }

    /// Whether a plugin may take orders from a note. They stand in angle brackets.
    pub fn heeds(&self, note: &str) -> bool {
        let has_tags = note.split_once('<').is_some_and(|(_, rest)| rest.contains('>'));
        has_tags && self.plugins.as_ref().is_none_or(|plugins| !plugins.is_empty())
    }

    /// An element in a stat's name.
    pub fn element_label(&self, id: usize) -> String {
        self.element_labels.get(id).cloned().unwrap_or(id.to_string())
    }

    pub fn state_name(&self, id: usize) -> String {
        title(entry(&self.states, id).map_or("", |state| &state.name), id)
    }

    /// A state in a stat's name.
    pub fn state_label(&self, id: usize) -> String {
        self.state_labels.get(id).cloned().unwrap_or(id.to_string())
    }
}
