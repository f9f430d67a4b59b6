//! One fight, move by move, for a person.

use super::compiled::Model;
use super::layout::Layout;
use super::play::Watcher;
use crate::game::Side;
use itertools::Itertools;

/// Lines past which a log is cut short.
const MOST_LINES: usize = 100_000;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Happening {
    Start,
    Arrival,
    Joining,
    Round,
    Upkeep,
    CannotAct,
    NoOpenMove,
    /// A move, by its place among its maker's, is paid for. `b` is its first target, if it has one.
    Making(u16),
    Made,
    AfterMove,
    RoundEnding,
}

pub struct Log<'a> {
    layout: &'a Layout,
    /// As the last line left them.
    fields: Vec<i64>,
    /// The move under way, and its first target.
    making: (u16, usize),
    rounds: u32,
    pub lines: Vec<String>,
}

impl<'a> Log<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self {
            layout: &model.layout,
            fields: model.start.fields.clone(),
            making: (0, 0),
            rounds: 0,
            lines: Vec::new(),
        }
    }

    fn name(&self, fighter: usize) -> &str {
        match &self.layout.fighters[fighter] {
            own if own.side == Side::Player && !self.layout.has_party => "the player",
            own if own.name.is_empty() && (own.kind.is_empty() || !self.layout.has_party) => "the boss",
            own if own.name.is_empty() => &own.kind,
            own => &own.name,
        }
    }

    /// Like `Ann has 9 hp, 2 poison`. A pool is told only when it changes.
    fn standing(&self, fighter: usize, fields: &[i64]) -> String {
        let (layout, own) = (self.layout, &self.layout.fighters[fighter]);
        let is_pooled = |field: &usize| {
            layout.members.filter(|&member| layout.fighters[member].counters.contains(field)).count() > 1
        };
        let is_told = |field: &usize| {
            if is_pooled(field) { fields[*field] != self.fields[*field] } else { fields[*field] > 0 }
        };
        let counters =
            own.counters.iter().zip(&layout.counters[own.side as usize]).filter(|(field, _)| is_told(field));
        let counters = counters.map(|(&field, name)| format!(", {} {name}", fields[field])).join("");
        format!("{} has {} hp{counters}", self.name(fighter), fields[own.hp])
    }

    /// Those whom a line is about: a lone player and its foe, or whoever has changed. Of a pool, only the actor tells.
    fn shown(&self, [actor, other]: [usize; 2], fields: &[i64]) -> Vec<usize> {
        let layout = self.layout;
        let has_changed = |&fighter: &usize| {
            let own = &layout.fighters[fighter];
            let is_pooled = |field: &usize| {
                fighter != actor
                    && layout.members.has(fighter)
                    && layout.fighters[actor].counters.contains(field)
            };
            own.counters
                .iter()
                .filter(|field| !is_pooled(field))
                .chain([&own.hp])
                .any(|&field| fields[field] != self.fields[field])
        };
        let front = layout.foes().find(|&foe| self.fields[layout.fighters[foe].hp] > 0);
        let foe = [actor, other].into_iter().find(|&fighter| layout.foes().has(fighter)).or(front);
        let always = [0].into_iter().chain(foe).filter(|_| !layout.has_party);
        always.chain((0..layout.fighters.len()).filter(has_changed)).unique().collect()
    }
}

impl Watcher for Log<'_> {
    const LOGS: bool = true;

    fn happened(&mut self, happening: Happening, [actor, mut other]: [usize; 2], fields: &[i64]) {
        let (name, has_changes) = (self.name(actor), self.fields != fields);
        let what = match happening {
            Happening::Making(slot) => return self.making = (slot, other),
            _ if self.lines.len() >= MOST_LINES => return,
            Happening::Round => {
                self.rounds += 1;
                return self.lines.extend(self.layout.has_party.then(|| format!("Round {}", self.rounds)));
            }
            Happening::Made => {
                let own = &self.layout.fighters[actor].moves[usize::from(self.making.0)];
                other = Some(self.making.1)
                    .filter(|&target| target < self.layout.fighters.len())
                    .unwrap_or(actor);
                let is_aimed = own.aim.is_picked() && other != actor;
                format!(
                    "{} by {name}{}",
                    own.name,
                    if is_aimed { format!(" on {}", self.name(other)) } else { String::new() }
                )
            }
            Happening::Arrival => format!("Next is {}", self.name(other)),
            Happening::CannotAct => format!("No move, as {name} cannot act"),
            Happening::NoOpenMove => format!("No move is open to {name}"),
            _ if !has_changes => return,
            Happening::Start => "At the start".into(),
            Happening::Joining => format!("As {name} joins"),
            Happening::Upkeep => format!("As {name}'s turn opens"),
            Happening::AfterMove => format!("After {name}'s move"),
            Happening::RoundEnding => format!("As the round ends for {name}"),
        };
        let standing = |fighter| self.standing(fighter, fields);
        let standings = self.shown([actor, other], fields).into_iter().map(standing).join("; ");
        let indent = if self.layout.has_party { "  " } else { "" };
        self.lines.push(if standings.is_empty() {
            format!("{indent}{what}")
        } else {
            format!("{indent}{what}: {standings}")
        });
        self.fields.copy_from_slice(fields);
    }
}
