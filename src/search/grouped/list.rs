//! Every class of a shop, with every class of potions, in one list.

use super::bounding::{Candidate, GroupedBounding};
use crate::combat::{Evaluator, Fighter, Opening};
use crate::error::Result;
use crate::game::Schema;
use crate::run::{Progress, Silent, may_share, step};
use crate::search::Pick;
use crate::search::forecast::FirstAnswer;
use crate::search::full::{Folded, Gear};
use crate::search::goal::First;
use crate::search::goal::{Entrant, Goal};
use crate::search::shop::stock::Stock;
use itertools::{Itertools, izip};

/// Terms that may be added up for one boss just to count its wins: about a second's work.
const COUNTING_WORK: u64 = 4_000_000_000;

struct Entry {
    class: usize,
    opening: Opening,
    cheapest: Pick,
    dearest: Pick,
    count: u128,
}

#[derive(Default)]
pub struct List {
    /// By class of gear.
    totals: Vec<Vec<i64>>,
    /// By class of gear, in the evaluator's present matchup. Empty until they are needed.
    fighters: Vec<Fighter>,
    /// From the cheapest.
    entries: Vec<Entry>,
    /// Places in `entries`, from the dearest.
    by_dearest: Vec<usize>,
}

impl List {
    pub fn new(folded: &Folded, gear: &Gear, schema: &Schema, stock: &Stock) -> Self {
        let (mut list, mut positions) = (Self::default(), Vec::new());
        for (class, tally) in gear.tallies.iter().enumerate() {
            let [cheapest, dearest] = tally.picks();
            folded.positions(cheapest, &mut positions);
            list.totals.push(schema.totals(&positions));
            for ((opening, cheap), (_, dear), (_, potions)) in
                izip!(stock.picks(false), stock.picks(true), &stock.classes)
            {
                list.entries.push(Entry {
                    class,
                    opening,
                    cheapest: cheapest.and(cheap),
                    dearest: dearest.and(dear),
                    count: tally.count * potions.count,
                });
            }
        }
        list.entries.sort_by_key(|entry| entry.cheapest);
        list.by_dearest =
            (0..list.entries.len()).sorted_by_key(|&place| list.entries[place].dearest).collect();
        list
    }

    /// For when the evaluator has met another matchup.
    pub fn forget_fighters(&mut self) {
        self.fighters.clear();
    }

    /// The evaluator must know all the fighters before it solves one, to solve its kin with it.
    /// A boss that is one of many leaves the progress to its sweep.
    fn begin<'p>(
        &mut self,
        evaluator: &mut Evaluator,
        progress: &'p dyn Progress,
    ) -> Result<&'p dyn Progress> {
        if self.fighters.is_empty() {
            self.fighters = self.totals.iter().map(|totals| evaluator.fighter(totals)).try_collect()?;
        }
        let progress = if may_share() { progress } else { &Silent };
        progress.start(self.entries.len() as u128, "loadouts");
        Ok(progress)
    }

    fn candidate(&self, entry: &Entry, pick: Pick) -> Candidate<'_> {
        Candidate {
            entrant: Entrant { pick, fighter: self.fighters[entry.class], opening: entry.opening },
            totals: &self.totals[entry.class],
        }
    }

    /// A class's members fight alike, so only its cheapest is put forward.
    pub fn pursue(
        &mut self,
        evaluator: &mut Evaluator,
        goal: &mut impl Goal,
        first_answer: Option<FirstAnswer>,
        progress: &dyn Progress,
    ) -> Result<()> {
        let progress = self.begin(evaluator, progress)?;
        GroupedBounding { evaluator, goal, progress, first_answer }
            .run(self.entries.iter().map(|entry| self.candidate(entry, entry.cheapest)))
    }

    pub fn dearest_loss(
        &mut self,
        evaluator: &mut Evaluator,
        boss_hp: i64,
        progress: &dyn Progress,
    ) -> Result<Option<Pick>> {
        let (progress, mut goal) = (self.begin(evaluator, progress)?, First::loss(boss_hp));
        let entries = self.by_dearest.iter().map(|&place| &self.entries[place]);
        GroupedBounding { evaluator, goal: &mut goal, progress, first_answer: None }
            .run(entries.map(|entry| self.candidate(entry, entry.dearest)))?;
        Ok(goal.found)
    }

    /// The wins and the losses; `None` if they take too much work, unless `at_any_cost`.
    pub fn counts(
        &mut self,
        evaluator: &mut Evaluator,
        boss_hp: i64,
        at_any_cost: bool,
        progress: &dyn Progress,
    ) -> Result<Option<(u128, u128)>> {
        let (progress, start) = (self.begin(evaluator, progress)?, evaluator.work());
        let (mut wins, mut losses) = (0, 0);
        for (place, entry) in self.entries.iter().enumerate() {
            // It gives up as soon as it is far behind. Early solutions serve later entries too.
            let pace = (0.05 + 3.0 * place as f64 / self.entries.len() as f64).min(1.0);
            if (evaluator.work() - start) as f64 > pace * COUNTING_WORK as f64 && !at_any_cost {
                return Ok(None);
            }
            *(if evaluator.beats(self.fighters[entry.class], entry.opening.on(boss_hp))? {
                &mut wins
            } else {
                &mut losses
            }) += entry.count;
            step(progress, 1)?;
        }
        Ok(Some((wins, losses)))
    }
}
