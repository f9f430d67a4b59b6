//! The game's course, guessed from its maps and events: who meets which troop, and with what on offer.
//!
//! The walk is a player who does all that can be done. It takes every step whose switches are on, goes
//! through the doors of a town, fights what waits there, and then moves on to the first map in the editor's
//! list that it has a way to. Switches are never turned off, so each step is taken once and the walk ends.
//! A stage ends when, after a fight, there is something new to be had.

mod places;
mod steps;

pub use steps::{Goods, Kind};

use super::data::entry;
use super::project::Project;
use crate::error::Result;
use crate::input::Notes;
use itertools::Itertools;
use places::{Address, Place};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use steps::{Deed, Fact, Need, Step};

/// The rest of the party sit a battle out.
const BATTLE_MEMBERS: usize = 4;
/// A shop whose own prices are mostly under this share of the database's takes something other than gold.
const TOKEN_SHARE: f64 = 0.1;

/// Where something is first had.
#[derive(Clone)]
pub struct Source {
    pub place: String,
    pub stage: usize,
}

pub struct Sale {
    pub source: Source,
    pub price: f64,
    /// The shop seems to take another currency, so the price is the database's.
    pub is_for_tokens: bool,
    /// No way there was found, so it may be a room for testing.
    pub is_remote: bool,
}

pub struct Meeting {
    pub troop: usize,
    pub stage: usize,
    /// The actors' ids; empty if no one has joined yet.
    pub party: Vec<usize>,
    pub places: Vec<String>,
}

/// A row of the route.
#[derive(Default)]
pub struct Area {
    pub name: String,
    /// Troops, with their weights.
    pub wild: Vec<(usize, usize)>,
    pub fights: usize,
    pub gold: f64,
    pub boss: Option<usize>,
}

#[derive(Default)]
pub struct Course {
    /// In the order first met.
    pub meetings: Vec<Meeting>,
    pub sales: BTreeMap<Goods, Vec<Sale>>,
    pub finds: BTreeMap<Goods, Source>,
    /// By the actor's id, which is 0 for all, and the skill's.
    pub lessons: BTreeMap<(usize, usize), Source>,
    pub areas: Vec<Area>,
    pub starting_gold: f64,
    /// Who would fight at the end.
    pub last_party: Vec<usize>,
    /// Maps with troops or goods, to which no way was found.
    pub remote: BTreeSet<String>,
}

struct Walk<'a> {
    project: &'a Project,
    places: Vec<Place>,
    course: Course,
    /// The places that have been entered, by their index, in order.
    entered: Vec<usize>,
    /// The doors that are open: from a place, to a place.
    doors: BTreeSet<(usize, usize)>,
    facts: HashMap<Fact, f64>,
    party: Vec<usize>,
    /// The actors whom a choice at each place has swapped out.
    swapped: BTreeSet<(usize, usize)>,
    stage: usize,
    has_fought_in_stage: bool,
    /// What has been found since the last area.
    gold: f64,
    /// The places that were entered, once no way on is left. The rest is then taken for its troops and goods alone.
    reached: Option<Vec<usize>>,
}

impl Course {
    pub fn read(project: &mut Project, may_skip_maps: bool, notes: &mut Notes) -> Result<Self> {
        let places = places::read(project, may_skip_maps, notes)?;
        let mut walk = Walk {
            project,
            places,
            course: Self::default(),
            entered: Vec::new(),
            doors: BTreeSet::new(),
            facts: HashMap::new(),
            party: Vec::new(),
            swapped: BTreeSet::new(),
            stage: 1,
            has_fought_in_stage: false,
            gold: 0.0,
            reached: None,
        };
        walk.change_party(&project.system.party_members, &[]);
        walk.run();
        Ok(walk.course)
    }
}

impl Project {
    /// The name and the database's price of goods, if they exist.
    pub fn goods(&self, (kind, id): Goods) -> Option<(&str, f64)> {
        match kind {
            Kind::Item => entry(&self.items, id).map(|item| (item.name.as_str(), item.price)),
            Kind::Weapon => entry(&self.weapons, id).map(|gear| (gear.name.as_str(), gear.price)),
            Kind::Armor => entry(&self.armors, id).map(|gear| (gear.name.as_str(), gear.price)),
        }
    }
}

impl Walk<'_> {
    fn run(&mut self) {
        let is_running = |place: &Place| {
            matches!(place.address, Address::Common(_)) && place.pages.iter().any(|page| page.runs_by_itself)
        };
        self.entered = self.places.iter().positions(is_running).collect();
        let first_map = self.places.iter().position(|place| matches!(place.address, Address::Map(_)));
        let mut next = self.find(Address::Map(self.project.system.start_map_id)).or(first_map);
        loop {
            next.into_iter().for_each(|place| self.enter(place));
            self.settle();
            next = self.way_on(true);
            if next.is_none() && !self.fight() {
                next = self.way_on(false).or_else(|| self.locked_door());
                if next.is_none() {
                    break;
                }
            }
        }
        self.course.last_party = self.fighters();
        self.reached = Some(self.entered.clone());
        for place in 0..self.places.len() {
            self.enter(place);
            self.settle();
            while self.fight() {}
        }
    }

    fn is_over(&self) -> bool {
        self.reached.is_some()
    }

    fn find(&self, address: Address) -> Option<usize> {
        self.places.iter().position(|place| place.address == address)
    }

    fn enter(&mut self, place: usize) {
        if self.entered.contains(&place) {
            return;
        }
        self.entered.push(place);
        let Place { name, wild, fights, .. } = &self.places[place];
        let area = Area { name: name.clone(), wild: wild.clone(), fights: *fights, ..Area::default() };
        if !area.wild.is_empty() {
            // A scene on arriving may change the party first.
            while self.take_page(place, |page| page.runs_by_itself && !page.has_battle()) {}
            let new = area.wild.iter().filter(|(troop, _)| self.meet(*troop, place)).count();
            if new > 0 || !self.is_over() {
                self.course.areas.push(Area { gold: std::mem::take(&mut self.gold), ..area });
            }
        }
    }

    /// Takes every step that is open, on pages with no battle.
    fn settle(&mut self) {
        while (0..self.entered.len()).any(|at| self.take_page(self.entered[at], |page| !page.has_battle())) {}
    }

    /// Takes the open steps of one page with a battle, if there is one.
    fn fight(&mut self) -> bool {
        (0..self.entered.len()).any(|at| self.take_page(self.entered[at], places::Page::has_battle))
    }

    fn is_open(&self, step: &Step) -> bool {
        let is_met =
            |need: &Need| (*self.facts.get(&need.fact).unwrap_or(&0.0) >= need.least) != need.is_negated;
        self.is_over() || step.needs.iter().all(is_met)
    }

    /// Takes the open steps of the first wanted page that has any.
    fn take_page(&mut self, place: usize, is_wanted: impl Fn(&places::Page) -> bool) -> bool {
        let pages = &self.places[place].pages;
        let has_open_step = |page: &places::Page| page.steps.iter().any(|step| self.is_open(step));
        let Some(page) = pages.iter().position(|page| has_open_step(page) && is_wanted(page)) else {
            return false;
        };
        let runs_by_itself = pages[page].runs_by_itself;
        for step in std::mem::take(&mut self.places[place].pages[page].steps) {
            if self.is_open(&step) {
                self.take(step.deed, place, runs_by_itself);
            } else {
                self.places[place].pages[page].steps.push(step);
            }
        }
        true
    }

    fn is_safe(&self, place: usize) -> bool {
        let is_battle = |step: &Step| matches!(step.deed, Deed::Battle(_)) && self.is_open(step);
        let Place { wild, pages, .. } = &self.places[place];
        wild.is_empty() && !pages.iter().flat_map(|page| &page.steps).any(is_battle)
    }

    /// The first new place behind an open door; if it `must_be_safe`, with no fight on either side.
    fn way_on(&self, must_be_safe: bool) -> Option<usize> {
        let new = self.doors.iter().filter(|(_, to)| !self.entered.contains(to));
        new.filter(|(from, to)| !must_be_safe || (self.is_safe(*from) && self.is_safe(*to)))
            .map(|(_, to)| *to)
            .min()
    }

    /// The first new place behind a door that waits for something that the walk does not follow.
    fn locked_door(&self) -> Option<usize> {
        let steps =
            self.entered.iter().flat_map(|&place| &self.places[place].pages).flat_map(|page| &page.steps);
        let behind = steps.filter_map(|step| match step.deed {
            Deed::Transfer(map) => self.find(Address::Map(map)),
            _ => None,
        });
        behind.filter(|place| !self.entered.contains(place)).min()
    }

    fn take(&mut self, deed: Deed, place: usize, runs_by_itself: bool) {
        match deed {
            Deed::Battle(troop) => self.battle(troop, place),
            Deed::Shop(goods) => self.shop(&goods, place),
            _ if self.is_over() => {}
            Deed::Raise(fact, value) => {
                let known = self.facts.entry(fact).or_default();
                *known = known.max(value);
            }
            Deed::Add(fact, value) => *self.facts.entry(fact).or_default() += value,
            Deed::Party { joins, leaves, is_chosen } => {
                let is_first_swap = leaves.iter().all(|&actor| self.swapped.insert((place, actor)));
                // A choice that only drops someone is an offer that the player can refuse.
                if !is_chosen || (is_first_swap && !joins.is_empty()) {
                    self.change_party(&joins, &leaves);
                }
            }
            Deed::Transfer(map) => self.doors.extend(self.find(Address::Map(map)).map(|to| (place, to))),
            Deed::Call(event) => self.find(Address::Common(event)).into_iter().for_each(|to| self.enter(to)),
            Deed::Gold(gold) => match self.course.areas.last_mut() {
                None if runs_by_itself => self.course.starting_gold += gold,
                Some(area) if area.boss.is_none() && area.name == self.places[place].name => {
                    area.gold += gold
                }
                _ => self.gold += gold,
            },
            Deed::Find(goods) if !self.course.finds.contains_key(&goods) => {
                let source = self.source(place, true);
                self.course.finds.insert(goods, source);
            }
            Deed::Find(_) => {}
            Deed::Teach { actor, skill } => {
                let source = self.source(place, true);
                self.course.lessons.entry((actor, skill)).or_insert(source);
            }
        }
    }

    fn change_party(&mut self, joins: &[usize], leaves: &[usize]) {
        self.party.retain(|actor| !leaves.contains(actor));
        for &actor in joins.iter().filter(|actor| entry(&self.project.actors, **actor).is_some()) {
            self.facts.insert(Fact::InParty(actor), 1.0);
            if !self.party.contains(&actor) {
                self.party.push(actor);
            }
        }
    }

    fn fighters(&self) -> Vec<usize> {
        self.party.iter().take(BATTLE_MEMBERS).copied().collect()
    }

    fn source(&mut self, place: usize, is_new: bool) -> Source {
        if is_new && std::mem::take(&mut self.has_fought_in_stage) {
            self.stage += 1;
        }
        Source { place: self.places[place].name.clone(), stage: self.stage }
    }

    fn note_if_remote(&mut self, place: usize) {
        let Place { address, name, .. } = &self.places[place];
        if self.reached.as_ref().is_some_and(|reached| !reached.contains(&place))
            && matches!(address, Address::Map(_))
        {
            self.course.remote.insert(name.clone());
        }
    }

    /// Whether this is the first time.
    fn meet(&mut self, troop: usize, place: usize) -> bool {
        self.has_fought_in_stage = true;
        let (name, is_over) = (self.places[place].name.clone(), self.is_over());
        if let Some(meeting) = self.course.meetings.iter_mut().find(|meeting| meeting.troop == troop) {
            meeting.places.extend((!is_over && !meeting.places.contains(&name)).then_some(name));
            return false;
        }
        self.note_if_remote(place);
        self.course.meetings.push(Meeting {
            troop,
            stage: self.stage,
            party: self.fighters(),
            places: vec![name],
        });
        true
    }

    /// A troop's first event makes it a boss. After that it counts as one more fight on the way.
    fn battle(&mut self, troop: usize, place: usize) {
        let is_new = self.meet(troop, place);
        if self.is_over() && !is_new {
            return;
        }
        let (areas, name) = (&mut self.course.areas, &self.places[place].name);
        if areas.last().is_none_or(|area| area.boss.is_some() || area.name != *name) {
            areas.push(Area { name: name.clone(), ..Area::default() });
        }
        let area = areas.last_mut().expect("there is an area by now");
        area.gold += std::mem::take(&mut self.gold);
        if is_new {
            area.boss = Some(troop);
        } else {
            area.wild.push((troop, 1));
            area.fights += 1;
        }
    }

    fn shop(&mut self, goods: &[(Goods, Option<f64>)], place: usize) {
        let (project, is_remote) = (self.project, self.is_over());
        let known = || goods.iter().filter_map(|&(goods, own)| Some((goods, own, project.goods(goods)?.1)));
        let shares =
            known().filter_map(|(_, own, usual)| (usual > 0.0).then_some(own? / usual)).collect_vec();
        let takes_tokens = 2 * shares.iter().filter(|share| **share < TOKEN_SHARE).count() > shares.len();
        for (goods, own, usual) in known() {
            let is_new = !self.course.sales.contains_key(&goods);
            if is_new {
                self.note_if_remote(place);
            }
            let (source, is_for_tokens) = (self.source(place, is_new), takes_tokens && own.is_some());
            let price = own.filter(|_| !is_for_tokens).unwrap_or(usual);
            self.course.sales.entry(goods).or_default().push(Sale {
                source,
                price,
                is_for_tokens,
                is_remote,
            });
        }
    }
}
