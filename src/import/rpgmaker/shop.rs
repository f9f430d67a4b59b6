//! What the party can wear and carry: the shops' goods, the starting gear, and what events give.

use super::course::{Course, Goods, Kind, Sale, Source};
use super::data::{Equipment, Skill, entries, entry};
use super::fighter::{COLUMNS, Fighter, WEAPON};
use super::project::Project;
use super::stats::{Stats, code, slot_rate};
use crate::import::names::{Names, labels, words};
use itertools::Itertools;
use std::collections::BTreeMap;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Slot {
    /// By its number on the equipment screen.
    Worn(usize),
    /// Skills that events teach.
    Lessons,
    /// The party's items that are bought, and those that it is given.
    Bag,
    Keys,
}

#[derive(Clone, Default)]
pub struct Offer {
    /// `None` for starting gear that is not sold.
    pub price: Option<f64>,
    pub stage: Option<usize>,
    pub sold_in: Vec<String>,
    pub found_in: Option<String>,
}

#[derive(Clone)]
pub struct Item {
    pub name: String,
    pub slot: Slot,
    pub offer: Offer,
    pub stats: Stats,
    /// The ids of the actors who can take it, and of those who start with it.
    pub wearers: Vec<usize>,
    pub owners: Vec<usize>,
    /// What using it does, with the counter that holds how many there are.
    pub action: Option<(Skill, String)>,
}

pub struct Shop {
    pub items: Vec<Item>,
    pub slots: BTreeMap<Slot, String>,
    /// Names, for the summary.
    pub varied_prices: Vec<String>,
    pub token_prices: Vec<String>,
}

struct Stocking<'a> {
    project: &'a Project,
    course: &'a Course,
    sells_database: bool,
    names: Names,
    shop: Shop,
}

impl Offer {
    fn found(source: &Source) -> Self {
        Self {
            price: Some(0.0),
            stage: Some(source.stage),
            found_in: Some(source.place.clone()),
            ..Self::default()
        }
    }
}

impl Item {
    fn new(slot: Slot, offer: Offer, stats: Stats, wearers: Vec<usize>) -> Self {
        Self { name: String::new(), slot, offer, stats, wearers, owners: Vec::new(), action: None }
    }
}

fn gear_stats(project: &Project, gear: &Equipment) -> Stats {
    let mut stats = Stats::new(project, &gear.traits, &gear.note);
    COLUMNS.iter().zip(gear.params).for_each(|(name, value)| stats.set(name, value));
    gear.wear(&mut stats);
    stats.leave_out_pool_rates();
    let equip_codes = [code::WEAPON_TYPE, code::ARMOR_TYPE, code::LOCK, code::SLOT_TYPE];
    if gear.traits.iter().any(|one| equip_codes.contains(&one.code)) {
        stats.leave_out("changes to what can be equipped");
    }
    stats
}

impl Shop {
    pub fn new(project: &Project, course: &Course, members: &[Fighter], sells_database: bool) -> Self {
        let shop = Self {
            items: Vec::new(),
            slots: BTreeMap::new(),
            varied_prices: Vec::new(),
            token_prices: Vec::new(),
        };
        let mut stocking = Stocking { project, course, sells_database, names: Names::default(), shop };
        let slots = members.iter().flat_map(|member| &member.slots).map(|slot| (slot.number, slot.kind));
        for (number, kind) in slots.sorted().dedup() {
            stocking.add_gear(members, number, kind);
        }
        if project.has_moves {
            stocking.add_lessons(members);
            stocking.add_items();
        }
        let mut shop = stocking.shop;
        shop.split_rates(members);
        shop.name_slots(project);
        shop
    }

    /// Restates items' rates as stats that add up. One slot can use the rate's own stat, if members leave it at 1.
    fn split_rates(&mut self, members: &[Fighter]) {
        let mut first_slots = BTreeMap::new();
        for item in &mut self.items {
            let Slot::Worn(slot) = item.slot else { continue };
            for (name, rate) in std::mem::take(&mut item.stats.rates) {
                let is_free = members.iter().all(|member| member.stats.rate(&name) == 1.0);
                let is_first = *first_slots.entry(name.clone()).or_insert(slot) == slot;
                item.stats.set(&if is_free && is_first { name } else { slot_rate(&name, slot) }, rate - 1.0);
            }
        }
    }

    fn name_slots(&mut self, project: &Project) {
        let mut names = Names::default();
        for (index, slot) in self.items.iter().map(|item| item.slot).sorted().dedup().enumerate() {
            let written = match slot {
                Slot::Worn(number) => entry(&project.system.equip_types, number).map_or("", String::as_str),
                Slot::Lessons => "lessons",
                Slot::Bag => "bag",
                Slot::Keys => "key items",
            };
            self.slots.insert(slot, names.give(&words(written), index + 1));
        }
    }
}

impl Stocking<'_> {
    fn push(&mut self, name: &str, id: usize, item: Item) {
        self.shop.items.push(Item { name: self.names.give(name, id), ..item });
    }

    /// Shops that take gold, and to which there is a way, set the price and the stage if there are any.
    fn sale(&mut self, goods: Goods) -> Option<Offer> {
        let (name, usual) = self.project.goods(goods)?;
        let all = self.course.sales.get(&goods).map_or(&[][..], Vec::as_slice);
        let priced = all.iter().filter(|sale| !sale.is_for_tokens || sale.price > 0.0);
        let sales: Vec<&Sale> = priced.min_set_by_key(|sale| (sale.is_for_tokens, sale.is_remote));
        let sold_in = sales.iter().map(|sale| sale.source.place.clone()).unique().collect();
        if self.sells_database && usual > 0.0 && !name.trim().is_empty() {
            return Some(Offer { price: Some(usual), sold_in, ..Offer::default() });
        }
        let (least, most) = sales.iter().map(|sale| sale.price).minmax().into_option()?;
        if least < most {
            self.shop.varied_prices.push(format!("{name} ({least} to {most})"));
        }
        if all.iter().any(|sale| sale.is_for_tokens && sale.price > 0.0) {
            self.shop.token_prices.push(name.into());
        }
        Some(Offer { price: Some(least), stage: Some(sales[0].source.stage), sold_in, found_in: None })
    }

    fn add_gear(&mut self, members: &[Fighter], number: usize, kind: usize) {
        let hand = if number == kind { "" } else { " (off hand)" };
        let slot_of = |member: &Fighter| {
            member.slots.iter().copied().find(|slot| (slot.number, slot.kind) == (number, kind))
        };
        for (id, gear) in entries(self.project.equipment(kind)) {
            let fit = members
                .iter()
                .filter(|member| {
                    slot_of(member).is_some()
                        && gear.fits(&member.stats, kind)
                        && !gear.displaces(&member.stats)
                })
                .collect_vec();
            if fit.is_empty() {
                continue;
            }
            let goods = (if kind == WEAPON { Kind::Weapon } else { Kind::Armor }, id);
            let owners =
                fit.iter().filter(|member| slot_of(member).is_some_and(|slot| slot.worn == Some(id)));
            let owners = owners.map(|member| member.id).collect_vec();
            let wearers = fit.iter().map(|member| member.id).collect_vec();
            let mut stats = gear_stats(self.project, gear);
            let is_scaled = |column, rate| {
                stats.sum(column) != 0.0 && fit.iter().any(|member| member.stats.rate(rate) != 1.0)
            };
            if is_scaled("hp", "mhp_rate") || is_scaled("mp", "mmp_rate") {
                stats.leave_out("its wearer's rate on its hp or mp");
            }
            let item = |offer, wearers| Item::new(Slot::Worn(number), offer, stats.clone(), wearers);
            // One is found, so it goes to the first member who lacks it.
            let finder = wearers.iter().find(|member| !owners.contains(member)).copied();
            let name = format!("{}{hand}", gear.name);
            let listed = match self.sale(goods) {
                Some(offer) => Some(item(offer, wearers)),
                None => (!owners.is_empty()).then(|| item(Offer::default(), owners.clone())),
            };
            let found_name = if listed.is_some() { format!("{name} (found)") } else { name.clone() };
            if let Some(listed) = listed {
                self.push(&name, id, Item { owners, ..listed });
            }
            if let Some((source, finder)) =
                self.course.finds.get(&goods).zip(finder).filter(|_| hand.is_empty())
            {
                self.push(&found_name, id, item(Offer::found(source), vec![finder]));
            }
        }
    }

    fn add_lessons(&mut self, members: &[Fighter]) {
        for (&(actor, id), source) in &self.course.lessons {
            let pupils = members
                .iter()
                .map(|member| member.id)
                .filter(|member| [0, *member].contains(&actor))
                .collect_vec();
            if let Some(skill) =
                self.project.skill(id).ok().filter(|skill| skill.is_for_battles() && !pupils.is_empty())
            {
                let mut stats = Stats::default();
                stats.teach(id);
                self.push(
                    &format!("{} (taught)", skill.title()),
                    id,
                    Item::new(Slot::Lessons, Offer::found(source), stats, pupils),
                );
            }
        }
    }

    /// An ordinary item that is found would be used up once in a whole game, so it counts for no troop.
    fn add_items(&mut self) {
        let labels = labels(self.project.items.iter().map(|item| Some(item.as_ref()?.name.as_str())));
        for (id, item) in
            entries(&self.project.items).filter(|(_, item)| item.is_for_battles() && item.scope != 0)
        {
            let found =
                self.course.finds.get(&(Kind::Item, id)).filter(|_| !item.consumable || item.itype_id > 1);
            let Some((slot, offer)) = (found.map(|source| (Slot::Keys, Offer::found(source))))
                .or_else(|| Some((Slot::Bag, self.sale((Kind::Item, id))?)))
            else {
                continue;
            };
            let (counter, mut stats) = (format!("item_{}", labels[id]), Stats::default());
            stats.set(&counter, 1.0);
            let action = Some((Skill { id, ..item.clone() }, counter));
            self.push(&item.name, id, Item { action, ..Item::new(slot, offer, stats, Vec::new()) });
        }
    }
}
