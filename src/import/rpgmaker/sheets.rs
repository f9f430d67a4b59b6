//! The sheets. They hold only the stats that the rules read.

use super::course::Area;
use super::fighter::{COLUMNS, Fighter};
use super::game::Game;
use super::roster::Encounter;
use super::shop::Item;
use crate::error::Result;
use crate::import::sheet::Sheet;
use itertools::Itertools;

pub const PARTY: &str = "party.csv";
pub const LEVELS: &str = "levels.csv";
pub const ITEMS: &str = "items.csv";
pub const ENEMIES: &str = "enemies.csv";
pub const ENCOUNTERS: &str = "encounters.csv";
pub const ROUTE: &str = "route.csv";

/// Hp and the other parameters among some stats, in the engine's order; and the rest.
fn params_and_traits(stats: &[String]) -> (Vec<&str>, Vec<&str>) {
    let params = COLUMNS.into_iter().filter(|param| *param == "hp" || stats.iter().any(|stat| stat == param));
    (params.collect(), stats.iter().map(String::as_str).filter(|stat| !COLUMNS.contains(stat)).collect())
}

impl Game<'_> {
    pub fn sheets(&self) -> Result<Vec<(&'static str, Vec<u8>)>> {
        let mut files = vec![
            (PARTY, self.party_sheet()?),
            (LEVELS, self.level_sheet()?),
            (ITEMS, self.item_sheet()?),
            (ENEMIES, self.enemy_sheet()?),
            (ENCOUNTERS, self.encounter_sheet()?),
        ];
        if !self.route().is_empty() {
            files.push((ROUTE, self.route_sheet()?));
        }
        Ok(files)
    }

    pub fn has_stages(&self) -> bool {
        let is_met = self.roster.encounters.iter().any(|encounter| encounter.stage.is_some());
        is_met && self.shop.items.iter().any(|item| item.offer.stage.is_some())
    }

    /// In the order of `ids`.
    fn member_names(&self, ids: &[usize]) -> String {
        ids.iter()
            .filter_map(|id| self.members.iter().find(|member| member.id == *id))
            .map(|member| &member.name)
            .join(" | ")
    }

    fn party_sheet(&self) -> Result<Vec<u8>> {
        let mut sheet = Sheet::new(&self.members, |member| member.name.clone());
        sheet.text("name", |member| member.name.clone());
        sheet.text("gear", |member| {
            self.shop
                .items
                .iter()
                .filter(|item| item.owners.contains(&member.id))
                .map(|item| &item.name)
                .join(" | ")
        });
        for stat in params_and_traits(&self.rules.party_stats).1 {
            let is_own = self.members.iter().any(|member| member.value(stat, 1) != 0.0);
            if is_own || self.shop.items.iter().all(|item| item.stats.sum(stat) == 0.0) {
                sheet.numbers(stat, |member| Some(member.value(stat, 1)))?;
            }
        }
        sheet.csv()
    }

    fn level_sheet(&self) -> Result<Vec<u8>> {
        let rows = self.members.iter().cartesian_product(1..=self.top_level()).collect_vec();
        let mut sheet = Sheet::new(&rows, |(member, level)| format!("{} at level {level}", member.name));
        sheet.text("member", |(member, _)| member.name.clone());
        sheet.numbers("level", |(_, level)| Some(*level as f64))?;
        // All members have one level, which goes by the curve of the first who can reach it.
        sheet.numbers("exp", |(_, level)| {
            self.members.iter().find_map(|member| member.exp.get(level - 1).copied())
        })?;
        for param in params_and_traits(&self.rules.party_stats).0 {
            sheet.numbers(param, |(member, level)| Some(member.value(param, *level)))?;
        }
        sheet.csv()
    }

    fn item_sheet(&self) -> Result<Vec<u8>> {
        let items = &self.shop.items;
        let mut sheet = Sheet::new(items, |item: &Item| item.name.clone());
        sheet.text("name", |item| item.name.clone());
        sheet.text("slot", |item| self.shop.slots[&item.slot].clone());
        sheet.numbers("cost", |item| item.offer.price)?;
        if self.has_stages() {
            sheet.numbers("stage", |item| item.offer.stage.map(|stage| stage as f64))?;
        }
        sheet.text("for", |item| {
            if item.wearers.len() < self.members.len() {
                self.member_names(&item.wearers)
            } else {
                String::new()
            }
        });
        let names = self.rules.names.iter().cloned().collect_vec();
        let (params, traits) = params_and_traits(&names);
        for stat in params
            .into_iter()
            .chain(traits)
            .filter(|stat| *stat == "hp" || items.iter().any(|item| item.stats.sum(stat) != 0.0))
        {
            sheet.numbers(stat, |item| Some(item.stats.sum(stat)).filter(|value| *value != 0.0))?;
        }
        sheet.text("sold_in", |item| item.offer.sold_in.join("; "));
        sheet.text("found_in", |item| item.offer.found_in.clone().unwrap_or_default());
        sheet.text("left_out", |item| item.stats.left_out.iter().join("; "));
        sheet.csv()
    }

    fn enemy_sheet(&self) -> Result<Vec<u8>> {
        let mut sheet = Sheet::new(&self.roster.foes, |foe: &Fighter| foe.name.clone());
        sheet.text("name", |foe| foe.name.clone());
        let (params, traits) = params_and_traits(&self.rules.foe_stats);
        for stat in params.into_iter().chain(["exp", "gold"]).chain(traits) {
            sheet.numbers(stat, |foe| Some(foe.value(stat, 1)))?;
        }
        sheet.csv()
    }

    fn encounter_sheet(&self) -> Result<Vec<u8>> {
        let mut sheet = Sheet::new(&self.roster.encounters, |encounter: &Encounter| encounter.name.clone());
        sheet.text("name", |encounter| encounter.name.clone());
        sheet.numbers("troop", |encounter| encounter.troop.map(|id| id as f64))?;
        sheet.text("foes", |encounter| {
            encounter.foes.iter().map(|&foe| &self.roster.foes[foe].name).join(" | ")
        });
        sheet.text("party", |encounter| self.member_names(&encounter.party));
        if self.has_stages() {
            sheet.numbers("stage", |encounter| encounter.stage.map(|stage| stage as f64))?;
        }
        sheet.text("met_in", |encounter| encounter.places.join("; "));
        sheet.text("left_out", |encounter| encounter.left_out.join("; "));
        sheet.csv()
    }

    fn troop_name(&self, troop: usize) -> Option<&String> {
        self.roster
            .encounters
            .iter()
            .find(|encounter| encounter.troop == Some(troop))
            .map(|encounter| &encounter.name)
    }

    /// The areas in which anything is fought.
    pub fn route(&self) -> Vec<&Area> {
        let troops = |area: &Area| area.wild.iter().map(|(troop, _)| *troop).chain(area.boss).collect_vec();
        self.course
            .areas
            .iter()
            .filter(|area| troops(area).into_iter().any(|troop| self.troop_name(troop).is_some()))
            .collect()
    }

    fn route_sheet(&self) -> Result<Vec<u8>> {
        let wild = |area: &&Area| {
            let troops = area.wild.iter().map(|(troop, _)| *troop).unique();
            let weight = |troop| {
                area.wild.iter().filter(|(other, _)| *other == troop).map(|(_, weight)| weight).sum::<usize>()
            };
            troops
                .filter_map(|troop| Some(format!("{}x {}", weight(troop), self.troop_name(troop)?)))
                .join(" / ")
        };
        let route = self.route();
        let mut sheet = Sheet::new(&route, |area| area.name.clone());
        sheet.text("area", |area| area.name.clone());
        sheet.text("wild", wild);
        sheet.numbers("fights", |area| Some(if wild(area).is_empty() { 0.0 } else { area.fights as f64 }))?;
        sheet.numbers("gold", |area| Some(area.gold))?;
        sheet.text("boss", |area| {
            area.boss.and_then(|boss| self.troop_name(boss)).cloned().unwrap_or_default()
        });
        sheet.csv()
    }
}
