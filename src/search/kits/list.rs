//! Every class of a shop, with every class of potions, in one list.

use super::first::First;
use super::hunt::{Hunt, Runner};
use crate::combat::{Arena, Fighter, Opening};
use crate::error::Result;
use crate::game::Schema;
use crate::run::{Progress, Silent, may_share, step};
use crate::search::full::{Folded, Gear};
use crate::search::goal::{Entrant, Goal};
use crate::search::pick::Pick;
use crate::search::stock::Stock;
use itertools::{Itertools, izip};

/// Terms that may be added up for one boss just to count its wins: about a second's work.
const COUNTING_WORK: u64 = 4_000_000_000;

struct Kit {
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
    /// By class of gear, in the arena's present matchup. Empty until they are needed.
    fighters: Vec<Fighter>,
    /// From the cheapest.
    kits: Vec<Kit>,
    /// Places in `kits`, from the dearest.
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
                list.kits.push(Kit {
                    class,
                    opening,
                    cheapest: cheapest.and(cheap),
                    dearest: dearest.and(dear),
                    count: tally.count * potions.count,
                });
            }
        }
        list.kits.sort_by_key(|kit| kit.cheapest);
        list.by_dearest = (0..list.kits.len()).sorted_by_key(|&place| list.kits[place].dearest).collect();
        list
    }

    /// For when the arena has met another matchup.
    pub fn forget_fighters(&mut self) {
        self.fighters.clear();
    }

    /// The arena must know all the fighters before it solves one, to solve its kin with it.
    /// A boss that is one of many leaves the progress to its sweep.
    fn begin<'p>(&mut self, arena: &mut Arena, progress: &'p dyn Progress) -> Result<&'p dyn Progress> {
        if self.fighters.is_empty() {
            self.fighters = self.totals.iter().map(|totals| arena.fighter(totals)).try_collect()?;
        }
        let progress = if may_share() { progress } else { &Silent };
        progress.start(self.kits.len() as u128, "loadouts");
        Ok(progress)
    }

    fn runner(&self, kit: &Kit, pick: Pick) -> Runner<'_> {
        Runner {
            entrant: Entrant { pick, fighter: self.fighters[kit.class], opening: kit.opening },
            totals: &self.totals[kit.class],
        }
    }

    /// A class's members fight alike, so only its cheapest is put forward.
    pub fn pursue(&mut self, arena: &mut Arena, goal: &mut impl Goal, progress: &dyn Progress) -> Result<()> {
        let progress = self.begin(arena, progress)?;
        Hunt { arena, goal, progress }.run(self.kits.iter().map(|kit| self.runner(kit, kit.cheapest)))
    }

    pub fn dearest_loss(
        &mut self,
        arena: &mut Arena,
        boss_hp: i64,
        progress: &dyn Progress,
    ) -> Result<Option<Pick>> {
        let (progress, mut goal) = (self.begin(arena, progress)?, First::loss(boss_hp));
        let kits = self.by_dearest.iter().map(|&place| &self.kits[place]);
        Hunt { arena, goal: &mut goal, progress }.run(kits.map(|kit| self.runner(kit, kit.dearest)))?;
        Ok(goal.found)
    }

    /// The wins and the losses; `None` if they take too much work, unless `at_any_cost`.
    pub fn counts(
        &mut self,
        arena: &mut Arena,
        boss_hp: i64,
        at_any_cost: bool,
        progress: &dyn Progress,
    ) -> Result<Option<(u128, u128)>> {
        let (progress, most_work) = (self.begin(arena, progress)?, arena.battle().work + COUNTING_WORK);
        let (mut wins, mut losses) = (0, 0);
        for kit in &self.kits {
            if arena.battle().work > most_work && !at_any_cost {
                return Ok(None);
            }
            *(if arena.beats(self.fighters[kit.class], kit.opening.on(boss_hp))? {
                &mut wins
            } else {
                &mut losses
            }) += kit.count;
            step(progress, 1)?;
        }
        Ok(Some((wins, losses)))
    }
}
