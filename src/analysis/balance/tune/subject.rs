//! Which foes each boss's tuning may change, and in which order the bosses go.
//!
//! A patch changes a foe in every encounter that has it. So a boss changes only the foes that no boss before it has,
//! and takes the others as they have been tuned. The order is found from the end: the bosses that have a foe to
//! themselves can go last, and with those set aside, others have.

use super::round::rounded_down;
use crate::combat::Figure;
use crate::error::Result;
use crate::game::{Bosses, Enemy, Game, HP, Stat, is_called, names_in};
use itertools::Itertools;
use std::collections::HashSet;

/// How far a lesser foe's value may be rounded, in percent.
const ROUNDING: i64 = 5;

pub struct Subject {
    /// On the roster.
    pub place: usize,
    pub name: String,
    /// The foes that it may change, by the names that a patch takes. It is empty if others have them all.
    pub foes: Vec<String>,
}

/// A new value for one stat of one foe.
#[derive(Debug, Clone, PartialEq)]
pub struct Edit {
    pub foe: String,
    pub stat: String,
    pub value: i64,
    pub old: Figure,
}

/// The bosses in layers, each of which depends only on those before it.
/// A foe that the route has as a random fight is spared, if its boss has another.
pub fn layers(game: &Game, bosses: &Bosses) -> Vec<Vec<Subject>> {
    let areas = game.route.iter().flat_map(|route| &route.areas);
    let wild = areas.flat_map(|area| names_in(&area.wild, &['/'], |_| false)).collect_vec();
    let is_wild = |foe: &String| wild.iter().any(|entry| is_called(foe, entry.name));
    let has_cast = bosses.roster.as_ref().is_some_and(|roster| roster.cast.is_some());
    let subject = |(place, (enemy, name)): (usize, (&Enemy, String))| {
        let foes = match (has_cast, enemy.is_encounter()) {
            (true, _) => enemy.made_of.iter().unique().cloned().collect(),
            (false, false) => vec![name.clone()],
            (false, true) => Vec::new(),
        };
        Subject { place, name, foes }
    };
    let mut left =
        bosses.enemies().iter().zip(bosses.distinct_names()).enumerate().map(subject).collect_vec();
    let mut layers = Vec::new();
    while !left.is_empty() {
        let users = left.iter().flat_map(|subject| subject.foes.clone()).counts();
        let is_own = |foe: &String| users[foe] == 1;
        // Of those that share a foe only the last goes now, so that the first is left with it.
        let (mut taken, mut goes) = (HashSet::new(), HashSet::new());
        for subject in left.iter().rev().filter(|subject| subject.foes.iter().any(is_own)) {
            if subject.foes.iter().all(|foe| !taken.contains(foe)) {
                taken.extend(subject.foes.clone());
                goes.insert(subject.place);
            }
        }
        let mut layer = left.extract_if(.., |subject| goes.contains(&subject.place)).collect_vec();
        if layer.is_empty() {
            let most_foes = left.iter().position_max_by_key(|subject| subject.foes.len());
            layer.extend(most_foes.map(|place| left.remove(place)));
        }
        for Subject { foes, .. } in &mut layer {
            foes.retain(is_own);
            if !foes.iter().all(is_wild) {
                foes.retain(|foe| !is_wild(foe));
            }
        }
        layers.push(layer);
    }
    layers.reverse();
    layers
}

fn value_of(enemy: &Enemy, foe: &str, stat: &str) -> Figure {
    let member = enemy.foes.iter().find(|own| own.kind == foe);
    let (hp, stats) = member.map_or((enemy.hp, &enemy.stats), |own| (own.hp, &own.stats));
    match stats.get(stat) {
        _ if stat == HP => Figure::Exact(hp),
        value if *value == Stat::whole(value.as_whole()) => Figure::Exact(value.as_whole()),
        value => Figure::Mean(value.number()),
    }
}

impl Subject {
    /// The value that stands for the whole boss: the greatest among its own foes.
    pub fn present(&self, enemy: &Enemy, stat: &str) -> i64 {
        self.foes.iter().map(|foe| value_of(enemy, foe, stat).rounded()).max().unwrap_or(0).max(0)
    }

    /// The changes that bring that value to `value`, and the lesser foes' along in proportion.
    pub fn edits(&self, enemy: &Enemy, stat: &str, value: i64) -> Vec<Edit> {
        let present = self.present(enemy, stat);
        let edit = |foe: &String| {
            let old = value_of(enemy, foe, stat);
            if old.rounded().max(0) == present {
                return Some(Edit { foe: foe.clone(), stat: stat.into(), value, old });
            }
            let scaled = (old.to_f64() * value as f64 / present as f64).round() as i64;
            let scaled = rounded_down(scaled, ROUNDING).max(i64::from(stat == HP));
            let is_changed = value != present && old.to_f64() > 0.0 && old != Figure::Exact(scaled);
            is_changed.then(|| Edit { foe: foe.clone(), stat: stat.into(), value: scaled, old })
        };
        self.foes.iter().filter_map(edit).collect()
    }
}

/// The boss with changes to foes of its own.
pub fn edited<'e>(enemy: &Enemy, edits: impl IntoIterator<Item = &'e Edit>) -> Result<Enemy> {
    let mut enemy = enemy.clone();
    edits.into_iter().try_for_each(|edit| enemy.set_foe_stat(&edit.foe, &edit.stat, edit.value))?;
    Ok(enemy)
}
