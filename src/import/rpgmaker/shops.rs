//! What is for sale: the goods of Shop Processing commands, or else all that the database prices.

use super::data::{entries, entry};
use super::project::Project;
use crate::error::{Result, error};
use crate::input::Notes;
use crate::words::printable;
use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;
use std::collections::BTreeMap;

/// Opens a shop, and holds its first goods.
const SHOP: u32 = 302;
const MORE_GOODS: u32 = 605;
const REMEDY: &str = "--database sells what the database prices, and reads no events";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Goods {
    Item,
    Weapon,
    Armor,
}

#[derive(Deserialize)]
struct Command {
    code: u32,
    #[serde(default)]
    parameters: Value,
}

/// A page of a map's event, or a common event.
#[derive(Deserialize)]
struct Page {
    #[serde(default)]
    name: String,
    #[serde(default)]
    list: Vec<Command>,
}

#[derive(Deserialize)]
struct Event {
    pages: Vec<Page>,
}

#[derive(Deserialize)]
struct Map {
    #[serde(default)]
    events: Vec<Option<Event>>,
}

#[derive(Deserialize)]
struct MapInfo {
    name: String,
}

struct Sale {
    place: String,
    /// `None` for the database's.
    price: Option<f64>,
}

#[derive(Clone)]
pub struct Offer {
    /// The lowest.
    pub price: f64,
    pub dearest: f64,
    /// The names of maps and common events.
    pub places: Vec<String>,
}

/// With no sales, the database is the shop.
#[derive(Default)]
pub struct Shops {
    sales: BTreeMap<(Goods, usize), Vec<Sale>>,
}

/// A command's kind of goods, their id, and any price of the shop's own.
fn goods(parameters: &Value) -> Option<(Goods, usize, Option<f64>)> {
    let kind = *[Goods::Item, Goods::Weapon, Goods::Armor].get(parameters[0].as_u64()? as usize)?;
    let price =
        if parameters[2] == 0 { None } else { Some(parameters[3].as_f64().filter(|price| *price >= 0.0)?) };
    Some((kind, parameters[1].as_u64()? as usize, price))
}

fn named(name: &str, otherwise: String) -> String {
    Some(printable(name).trim().to_string()).filter(|name| !name.is_empty()).unwrap_or(otherwise)
}

impl Shops {
    /// Troops' events are not read, since the engine opens no shop in a battle.
    pub fn read(project: &mut Project, notes: &mut Notes) -> Result<Self> {
        let mut shops = Self::default();
        shops.read_events(project, notes).map_err(|error| error.flags(REMEDY))?;
        if !shops.are_events() {
            notes.note("no event sells anything by Shop Processing, so all that has a price in the database is on sale".into());
        }
        Ok(shops)
    }

    fn read_events(&mut self, project: &mut Project, notes: &mut Notes) -> Result<()> {
        let infos: Vec<Option<MapInfo>> = project.read("MapInfos", notes)?.unwrap_or_default();
        // A file that the editor does not list is left over from a deleted map.
        let ids =
            if infos.is_empty() { project.map_ids() } else { entries(&infos).map(|(id, _)| id).collect() };
        for id in ids {
            let file = format!("Map{id:03}");
            let place = project.place(&file);
            let Some(map) = project.read::<Map>(&file, notes)? else {
                notes.warn_of("maps", "missing", file, || {
                    format!("{place} is missing, so any shop in it is left out")
                });
                continue;
            };
            let name = named(entry(&infos, id).map_or("", |info| &info.name), file);
            for (id, event) in entries(&map.events) {
                for page in &event.pages {
                    self.take(page, &name).map_err(|error| error.at(format!("{place}, event {id}")))?;
                }
            }
        }
        let common: Vec<Option<Page>> = project.read("CommonEvents", notes)?.unwrap_or_default();
        for (id, event) in entries(&common) {
            self.take(event, &named(&event.name, format!("common event {id}")))
                .map_err(|error| error.at(format!("{}, event {id}", project.place("CommonEvents"))))?;
        }
        Ok(())
    }

    fn take(&mut self, page: &Page, place: &str) -> Result<()> {
        let mut is_in_shop = false;
        for Command { code, parameters } in &page.list {
            is_in_shop = *code == SHOP || (is_in_shop && *code == MORE_GOODS);
            if is_in_shop {
                let (kind, id, price) = goods(parameters)
                    .ok_or_else(|| error!("cannot read a shop's goods; choose them again in RPG Maker"))?;
                // The editor writes a shop with no goods as item 0.
                if id > 0 {
                    self.sales.entry((kind, id)).or_default().push(Sale { place: place.into(), price });
                }
            }
        }
        Ok(())
    }

    pub fn are_events(&self) -> bool {
        !self.sales.is_empty()
    }

    /// `usual` is the database's price.
    pub fn offer(&self, kind: Goods, id: usize, usual: f64) -> Option<Offer> {
        if !self.are_events() {
            return (usual > 0.0).then(|| Offer { price: usual, dearest: usual, places: Vec::new() });
        }
        let sales = self.sales.get(&(kind, id))?;
        let (price, dearest) = sales.iter().map(|sale| sale.price.unwrap_or(usual)).minmax().into_option()?;
        Some(Offer { price, dearest, places: sales.iter().map(|sale| sale.place.clone()).unique().collect() })
    }
}
