//! The rules that an import writes, and the stats that they read.

use super::hero::Hero;
use super::test::Test;
use crate::error::{Error, Result, bail};
use crate::formula::{Effect, Formula, Purpose, Target, Whose};
use crate::limits;
use itertools::Itertools;
use std::collections::BTreeSet;

#[derive(Clone, Default, PartialEq)]
pub struct Move {
    pub name: String,
    pub when: Test,
    pub uses: Vec<(String, u32)>,
    pub weight: Option<String>,
    pub effect: String,
    pub left_out: BTreeSet<String>,
}

impl Move {
    /// Like `Smoke (a common event; escape)`.
    pub fn omissions(&self) -> Option<String> {
        (!self.left_out.is_empty()).then(|| format!("{} ({})", self.name, self.left_out.iter().join("; ")))
    }
}

#[derive(Default)]
pub struct Rules {
    pub hit: Option<String>,
    pub boss_hit: Option<String>,
    pub strikes: Option<String>,
    pub first: String,
    pub on_start: Option<String>,
    pub each_turn: Option<String>,
    pub can_act: Option<String>,
    pub allow: Vec<String>,
    pub moves: Vec<Move>,
    pub boss_moves: Vec<Move>,
    /// The skills and items that have no move, each with what is left out of it.
    pub unused: Vec<String>,
    /// The stats that the sheets must give each side.
    pub hero_reads: BTreeSet<String>,
    pub foe_reads: BTreeSet<String>,
    pub unread: Unread,
}

/// The hero's counters and an enemy's that are changed and never read.
pub type Unread = [BTreeSet<String>; 2];

const HERO: usize = 0;
const FOE: usize = 1;

/// The names that are read and changed, of the hero and of an enemy.
#[derive(Default)]
struct Tally {
    read: [BTreeSet<String>; 2],
    changed: [BTreeSet<String>; 2],
}

fn side(actor: usize, party: Whose) -> usize {
    if party == Whose::A { actor } else { 1 - actor }
}

fn locate(error: Error, purpose: Purpose) -> Error {
    error.at(format!("the project's {} rule", purpose.name())).flags("--formula gives a simpler one")
}

impl Tally {
    fn take(&mut self, formula: &Formula, actor: usize) {
        for read in formula.stats_read().filter(|read| read.name != "hp") {
            self.read[side(actor, read.whose)].insert(read.name.clone());
        }
    }

    fn formulas(
        &mut self,
        texts: impl IntoIterator<Item: AsRef<str>>,
        purpose: Purpose,
        actor: usize,
    ) -> Result<()> {
        for text in texts {
            self.take(
                &Formula::parse(text.as_ref(), purpose).map_err(|error| locate(error, purpose))?,
                actor,
            );
        }
        Ok(())
    }

    fn effect(&mut self, text: Option<&String>, actor: usize) -> Result<()> {
        let Some(text) = text else { return Ok(()) };
        for statement in
            Effect::parse(text, Purpose::Effect).map_err(|error| locate(error, Purpose::Effect))?.statements
        {
            self.take(&statement.value, actor);
            if let Target::Stat { whose, name, .. } = statement.target {
                self.changed[side(actor, whose)].insert(name);
            }
        }
        Ok(())
    }
}

impl Rules {
    /// Adds what keeps sealed slots empty, checks every formula against the limits, and finds the stats that are read.
    pub fn finish(mut self, hero: &Hero) -> Result<Self> {
        let rule = |kind| format!("a.seals_slot{kind} == 0 or a.fills_slot{kind} == 0");
        self.allow = hero.sealable.iter().map(rule).collect();
        let mut tally = Tally::default();
        for (actor, hit, moves) in [(HERO, &self.hit, &self.moves), (FOE, &self.boss_hit, &self.boss_moves)] {
            tally.formulas(hit, Purpose::Hit, actor)?;
            tally.formulas(&self.strikes, Purpose::Strikes, actor)?;
            tally.formulas(&self.can_act, Purpose::CanAct, actor)?;
            tally.effect(self.each_turn.as_ref(), actor)?;
            for one in moves {
                tally.formulas(one.when.text(), Purpose::When, actor)?;
                tally.formulas(&one.weight, Purpose::Weight, actor)?;
                tally.effect(Some(&one.effect), actor)?;
                tally.read[actor].extend(one.uses.iter().map(|(name, _)| name.clone()));
            }
        }
        tally.formulas([&self.first], Purpose::First, HERO)?;
        tally.formulas(&self.allow, Purpose::Allow, HERO)?;
        tally.effect(self.on_start.as_ref(), HERO)?;
        if tally.read.iter().chain(&tally.changed).flatten().unique().count() > limits::STATS {
            bail!(Limit:
                "the project's rules read more than the limit of {} stats; import a copy with fewer elements",
                limits::STATS
            );
        }
        self.unread = [HERO, FOE].map(|side| &tally.changed[side] - &tally.read[side]);
        // Of all that effects change, only mp does not start at 0.
        [self.hero_reads, self.foe_reads] = [HERO, FOE].map(|side| {
            let is_given = |name: &&String| *name == "mp" || !tally.changed[side].contains(*name);
            tally.read[side].iter().filter(is_given).cloned().collect()
        });
        Ok(self)
    }
}
