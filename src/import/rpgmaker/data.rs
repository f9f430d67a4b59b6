//! The project's database, as its JSON files have it. An entry's id is its place in its file.

use crate::error::{Result, bail, error};
use crate::input::{Notes, Source};
use crate::limits;
use itertools::Itertools;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;
use std::path::{Path, PathBuf};

const FILES: [&str; 7] = ["Actors", "Classes", "Weapons", "Armors", "Enemies", "Skills", "System"];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Trait {
    pub code: u32,
    pub data_id: usize,
    /// Traits that take no value may have none.
    pub value: Option<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Actor {
    pub name: String,
    pub class_id: usize,
    pub initial_level: usize,
    pub max_level: usize,
    pub equips: Vec<Option<usize>>,
    pub traits: Vec<Trait>,
}

#[derive(Deserialize)]
pub struct Class {
    /// For each parameter, its value at each level.
    pub params: [Vec<Option<f64>>; 8],
    pub traits: Vec<Trait>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Equipment {
    pub name: String,
    pub price: f64,
    pub etype_id: usize,
    #[serde(default)]
    pub wtype_id: usize,
    #[serde(default)]
    pub atype_id: usize,
    pub params: [f64; 8],
    pub traits: Vec<Trait>,
    #[serde(default)]
    pub note: String,
}

#[derive(Deserialize)]
pub struct Enemy {
    pub name: String,
    pub params: [f64; 8],
    pub traits: Vec<Trait>,
    pub actions: Vec<Action>,
    #[serde(default)]
    pub note: String,
}

#[derive(Deserialize, Clone, PartialEq)]
#[serde(rename_all = "camelCase")]
pub struct Action {
    pub skill_id: usize,
    #[serde(default = "usual_rating")]
    pub rating: i32,
    #[serde(default)]
    condition_type: u8,
    #[serde(default)]
    condition_param1: f64,
    #[serde(default)]
    condition_param2: f64,
}

fn usual_rating() -> i32 {
    5
}

/// When an enemy may take an action.
#[derive(Clone, Copy, PartialEq)]
pub enum Condition {
    Always,
    /// That turn and then every so many; only that turn if `every` is 0.
    Turn {
        first: u32,
        every: u32,
    },
    /// The least and the most, as shares of the whole.
    Hp(f64, f64),
    Mp(f64, f64),
    State(usize),
    PartyLevel(usize),
    Switch(usize),
}

impl Action {
    pub fn condition(&self) -> Condition {
        let (one, two) = (self.condition_param1, self.condition_param2);
        match self.condition_type {
            1 => Condition::Turn { first: one as u32, every: two as u32 },
            2 | 3 if one <= 0.0 && two >= 1.0 => Condition::Always,
            2 => Condition::Hp(one, two),
            3 => Condition::Mp(one, two),
            4 => Condition::State(one as usize),
            5 => Condition::PartyLevel(one as usize),
            6 => Condition::Switch(one as usize),
            _ => Condition::Always,
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Skill {
    #[serde(skip)]
    pub id: usize,
    pub damage: Damage,
    pub hit_type: u8,
    pub success_rate: u16,
    pub repeats: u16,
    pub scope: u8,
    pub speed: i32,
    #[serde(default)]
    pub note: String,
    #[serde(default)]
    pub effects: Vec<Effect>,
    /// 0 for always, and 1 for battles alone.
    #[serde(default)]
    pub occasion: u8,
    #[serde(default)]
    pub mp_cost: u32,
    #[serde(default)]
    pub tp_cost: u32,
    #[serde(default)]
    pub stype_id: usize,
    #[serde(default)]
    pub required_wtype_id1: usize,
    #[serde(default)]
    pub required_wtype_id2: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Effect {
    pub code: u32,
    pub data_id: usize,
}

impl Effect {
    /// Whether it stands for the states that the user's own traits add to an attack.
    pub fn is_attack_states(&self) -> bool {
        (self.code, self.data_id) == (21, 0)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Damage {
    #[serde(rename = "type")]
    pub kind: u8,
    pub formula: String,
    /// Below 0 for the attacker's own elements.
    pub element_id: i32,
    pub variance: u16,
    pub critical: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct System {
    #[serde(default)]
    pub game_title: String,
    #[serde(default)]
    pub currency_unit: String,
    pub elements: Vec<Option<String>>,
    pub equip_types: Vec<Option<String>>,
    /// Only MZ has this and `advanced`. It is 0 for battles in turns.
    pub battle_system: Option<u8>,
    advanced: Option<IgnoredAny>,
}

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
}

/// The entries of a file, with their ids.
pub fn entries<T>(file: &[Option<T>]) -> impl Iterator<Item = (usize, &T)> {
    file.iter().enumerate().filter_map(|(id, entry)| Some((id, entry.as_ref()?)))
}

pub fn entry<T>(file: &[Option<T>], id: usize) -> Option<&T> {
    file.get(id)?.as_ref()
}

/// Text in angle brackets is how plugins are told what to do.
pub fn has_tags(note: &str) -> bool {
    note.split_once('<').is_some_and(|(_, rest)| rest.contains('>'))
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
        })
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
        self.system.battle_system.is_some() || self.system.advanced.is_some()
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
        let name = self.skills.get(id).and_then(|skill| skill["name"].as_str());
        name.filter(|name| !name.trim().is_empty()).map_or(id.to_string(), String::from)
    }
}
