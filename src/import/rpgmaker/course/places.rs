//! The maps and the common events, as pages of steps.

use super::steps::{Deed, Fact, Need, Step, page_needs, steps};
use crate::error::Result;
use crate::import::rpgmaker::data::{Command, entries, entry, id};
use crate::import::rpgmaker::project::Project;
use crate::input::Notes;
use crate::words::printable;
use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;

/// The trigger of a page that runs as soon as it can. Only a parallel one is higher.
const AUTORUN: u8 = 3;
const USUAL_ENCOUNTER_STEP: usize = 30;

#[derive(Deserialize, Default)]
#[serde(default)]
struct EventPage {
    conditions: Value,
    trigger: u8,
    list: Vec<Command>,
}

#[derive(Deserialize)]
struct Event {
    pages: Vec<EventPage>,
}

#[derive(Deserialize, Default)]
#[serde(rename_all = "camelCase", default)]
struct Map {
    width: usize,
    height: usize,
    encounter_step: Option<usize>,
    encounter_list: Vec<Value>,
    events: Vec<Option<Event>>,
}

#[derive(Deserialize)]
struct MapInfo {
    name: String,
    #[serde(default)]
    order: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Address {
    Map(usize),
    Common(usize),
}

pub struct Page {
    pub runs_by_itself: bool,
    /// Those that are still to be taken.
    pub steps: Vec<Step>,
}

impl Page {
    pub fn has_battle(&self) -> bool {
        self.steps.iter().any(|step| matches!(step.deed, Deed::Battle(_)))
    }
}

pub struct Place {
    pub address: Address,
    pub name: String,
    /// The troops that are met at random, with their weights.
    pub wild: Vec<(usize, usize)>,
    /// How many of them are met in crossing it from corner to corner.
    pub fights: usize,
    /// Those that run by themselves come first.
    pub pages: Vec<Page>,
}

fn named(name: &str, otherwise: String) -> String {
    Some(printable(name).trim().to_string()).filter(|name| !name.is_empty()).unwrap_or(otherwise)
}

fn read_map(project: &mut Project, number: usize, name: &str, notes: &mut Notes) -> Result<Option<Place>> {
    let file = format!("Map{number:03}");
    let path = project.place(&file);
    let Some(map) = project.read::<Map>(&file)? else {
        notes.warn_of("maps", "missing", file, || {
            format!("{path} is missing, so its shops and troops are left out")
        });
        return Ok(None);
    };
    let mut pages = Vec::new();
    for (event, Event { pages: own }) in entries(&map.events) {
        for page in own {
            let steps = steps(&page.list, &page_needs(&page.conditions, [number, event]), [number, event])
                .map_err(|error| error.at(format!("{path}, event {event}")))?;
            pages.push(Page { runs_by_itself: page.trigger >= AUTORUN, steps });
        }
    }
    pages.sort_by_key(|page| !page.runs_by_itself);
    let wild = map.encounter_list.iter().map(|one| (id(&one["troopId"]), id(&one["weight"])));
    Ok(Some(Place {
        address: Address::Map(number),
        name: named(name, file),
        wild: wild.filter(|(_, weight)| *weight > 0).collect(),
        fights: (map.width.saturating_add(map.height))
            .div_ceil(map.encounter_step.unwrap_or(USUAL_ENCOUNTER_STEP).max(1))
            .max(1),
        pages,
    }))
}

/// The maps in the editor's order, and then the common events.
pub fn read(project: &mut Project, may_skip: bool, notes: &mut Notes) -> Result<Vec<Place>> {
    let infos: Vec<Option<MapInfo>> = project.read("MapInfos")?.unwrap_or_default();
    // A file that the editor does not list is left over from a deleted map.
    let listed = entries(&infos).sorted_by_key(|(_, info)| info.order).map(|(id, _)| id);
    let mut places = Vec::new();
    for id in if infos.is_empty() { project.map_ids() } else { listed.collect() } {
        match read_map(project, id, entry(&infos, id).map_or("", |info| &info.name), notes) {
            Ok(place) => places.extend(place),
            Err(error) if may_skip => notes.warn(format!("a map is left out: {error}")),
            Err(error) => return Err(error.flags("--database goes on without that map")),
        }
    }
    for (id, event) in entries(&project.common_events) {
        let runs_by_itself = event.trigger > 0;
        let needs = Vec::from_iter(runs_by_itself.then_some(Need::new(Fact::Switch(event.switch_id), 1)));
        let steps = steps(&event.list, &needs, [0, id])
            .map_err(|error| error.at(format!("{}, event {id}", project.place("CommonEvents"))))?;
        places.push(Place {
            address: Address::Common(id),
            name: named(&event.name, format!("common event {id}")),
            wild: Vec::new(),
            fights: 0,
            pages: vec![Page { runs_by_itself, steps }],
        });
    }
    Ok(places)
}
