//! Rules of a battle that are legal, but can hardly be what was meant.

use super::counters::{Change, SIDES};
use super::rules::{Rules, names_read};
use super::{Aim, Move};
use crate::error::Note;
use crate::formula::{Number, Statement};
use crate::words::{closest, quoted};
use itertools::Itertools;
use std::collections::BTreeSet;

fn place(by: Option<&Move>, statement: &Statement) -> String {
    by.map_or(String::new(), |own| format!("move {}: ", quoted(&own.name))) + &statement.place()
}

impl Move {
    /// Whether it is always open to every boss that has `later`.
    fn is_always_open_before(&self, later: &Self) -> bool {
        let is_drawn =
            |weight: &crate::formula::Formula| weight.constant().is_some_and(|weight| *weight > Number::ZERO);
        [&self.when, &self.affordable, &self.blocked].iter().all(|test| test.is_none())
            && self.weight.as_ref().is_none_or(is_drawn)
            && self.aim != Some(Aim::Fallen)
            && self.interrupt.is_none()
            && (self.makers.is_empty()
                || (!later.makers.is_empty() && later.makers.iter().all(|name| self.is_for(name))))
    }
}

impl Rules {
    /// A warning for each.
    pub(super) fn slips(&self) -> Vec<Note> {
        self.unread_counters()
            .into_iter()
            .chain(self.idle_steps())
            .chain(self.shadowed_moves())
            .unique()
            .map(Note::warning)
            .collect()
    }

    fn idle_steps(&self) -> impl Iterator<Item = String> {
        SIDES.into_iter().flat_map(|side| self.effects(side)).flat_map(|(effect, by)| {
            effect.idle_steps().map(move |step| {
                format!("{}: this step is never read, so changes nothing; to change a stat, name its side, as in b.hp -= 20", place(by, step))
            })
        })
    }

    /// A boss takes its first open move, or if that has a weight, draws among those that have.
    fn shadowed_moves(&self) -> impl Iterator<Item = String> {
        let moves = &self.battle.boss_moves;
        moves.iter().enumerate().filter(|(_, own)| own.interrupt.is_none()).filter_map(|(index, own)| {
            let first = moves[..index].iter().position(|earlier| earlier.is_always_open_before(own))?;
            let may_be_drawn = own.weight.is_some() && moves[..=first].iter().any(|earlier| earlier.weight.is_some());
            (!may_be_drawn).then(|| format!(
                "the boss never makes the move {}, since {} comes before it and is always open; give both a `weight`, or the first a `when`",
                quoted(&own.name),
                quoted(&moves[first].name)
            ))
        })
    }

    /// A warning for each counter that is changed and never read, which is how a misspelling looks.
    fn unread_counters(&self) -> Vec<String> {
        let read = SIDES.map(|side| names_read(self.fight(), side));
        let (mut warned, mut warnings) = (BTreeSet::new(), Vec::new());
        for Change { side, name, statement, by } in self.changes() {
            let (ours, theirs) = (&read[side as usize], &read[side.other() as usize]);
            // `each_turn` serves both sides, and may be meant for one.
            let is_meant_for_other = by.is_none() && theirs.contains(name);
            if ours.contains(name) || is_meant_for_other || !warned.insert(name) {
                continue;
            }
            let remedy = match closest(name, ours.iter().copied()) {
                _ if theirs.contains(name) => "if the other side's is meant, swap a and b".into(),
                Some(meant) => format!("did you mean {}?", quoted(meant)),
                None => "read it in a formula, or drop the change".into(),
            };
            warnings.push(format!(
                "{}: the {}'s {} is changed and never read; {remedy}",
                place(by, statement),
                side.name(),
                quoted(name)
            ));
        }
        warnings
    }
}
