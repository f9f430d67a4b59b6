//! What is left out of skills and states, kept with those whose fights it bears on.

use crate::words::listed;
use itertools::Itertools;
use std::collections::{BTreeMap, BTreeSet};

const MOST_NAMES: usize = 4;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gap {
    what: String,
    whose: String,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    /// By id.
    Actor(usize),
    Enemy(usize),
    /// By their places in the shop and among the encounters.
    Item(usize),
    Troop(usize),
}

#[derive(Default)]
pub struct Gaps(BTreeMap<Owner, BTreeSet<Gap>>);

impl Gap {
    pub fn new(what: &str, whose: &str) -> Self {
        Self { what: what.into(), whose: whose.into() }
    }
}

impl Gaps {
    pub fn add(&mut self, owners: impl IntoIterator<Item = Owner>, gaps: &BTreeSet<Gap>) {
        owners.into_iter().for_each(|owner| self.0.entry(owner).or_default().extend(gaps.iter().cloned()));
    }

    pub fn of(&self, owner: Owner) -> impl Iterator<Item = &Gap> {
        self.0.get(&owner).into_iter().flatten()
    }
}

/// A phrase for each kind, such as `the damage formula of Gamble, Jackpot`. The gaps must be in order.
pub fn in_words<'a>(gaps: impl IntoIterator<Item = &'a Gap>) -> Vec<String> {
    let kinds = gaps.into_iter().chunk_by(|gap| &gap.what);
    kinds
        .into_iter()
        .map(|(what, gaps)| format!("{what} of {}", listed(gaps.map(|gap| &gap.whose), MOST_NAMES)))
        .collect()
}
