//! What has been compiled for any loadout of a matchup. Most of one loadout's rules are another's too.

use super::expression::{Change, Reading};
use super::rules::{Source, Statements};
use super::statuses::Guarded;
use crate::formula::{Compiled, Input, Read};
use crate::game::Stats;
use crate::kept::Kept;
use smallvec::SmallVec;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

pub type Changes = Arc<Guarded<Box<[Change]>>>;

/// Equal for one fighter in two loadouts only if its stats are the same in both.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Build(u64);

/// The address of a formula, and what its reads are.
type FormulaKey = (usize, SmallVec<[Reading; 4]>);

#[derive(Default)]
pub struct Library {
    /// The source is kept too, so that no other can take its address. An effect's is the layout's own.
    formulas: Kept<FormulaKey, (Source, Arc<Compiled>), 30_000>,
    effects: Kept<(usize, [Build; 2]), Changes, 6_000>,
    builds: Kept<(usize, i64, Option<Stats>), Build, 1_000>,
    next_build: AtomicU64,
}

impl Library {
    /// `stats` may be left out for a fighter who has the same in every loadout.
    pub fn build(&self, fighter: usize, full_hp: i64, stats: Option<Stats>) -> Build {
        let new = |_: &_| Build(self.next_build.fetch_add(1, Ordering::Relaxed));
        self.builds.get((fighter, full_hp, stats), new)
    }

    pub fn changes(&self, source: &Statements, pair: [Build; 2], make: impl FnOnce() -> Changes) -> Changes {
        self.effects.get((source.as_ptr() as usize, pair), |_| make())
    }

    /// `readings` has one for each read.
    pub fn compiled(&self, source: &Source, readings: SmallVec<[Reading; 4]>) -> Arc<Compiled> {
        let make = |(_, readings): &FormulaKey| (source.clone(), compile(source, readings).into());
        self.formulas.get((Arc::as_ptr(source) as usize, readings), make).1
    }
}

fn compile(source: &Source, readings: &[Reading]) -> Compiled {
    let reading = |read: &Read| {
        &readings[source.reads().iter().position(|own| own == read).expect("it is one of the formula's")]
    };
    let formula = source.given(|read| match reading(read) {
        Reading::Fixed(stat) => Some(stat.input()),
        Reading::Number(number) => Some(Input { number: number.clone(), dice: Vec::new() }),
        Reading::Varying(_) => None,
    });
    let varying = formula
        .reads()
        .iter()
        .filter_map(|read| if let Reading::Varying(own) = reading(read) { Some(*own) } else { None });
    let varying: Vec<_> = varying.collect();
    Compiled::new(formula, &varying)
}
