//! The best plan for every inventory of a sweep.
//!
//! Solving a shape is cheaper than writing its row. So a sorted sweep solves as it hands out jobs, one
//! thread at a time, and only what follows is spread out. An unsorted sweep solves every shape first.

use crate::error::Result;
use crate::game::Potions;
use crate::potion::{
    Assigner, Inventories, InventoryIndex, Lattice, Packing, Scores, Shapes, attack_colors, plenty_order,
};
use crate::run::{Progress, Shard, pieces};
use itertools::Itertools;
use num_traits::{AsPrimitive, WrappingAdd};
use std::ops::Range;
use std::sync::Arc;

/// Inventories in one batch. More spread the cost of handing it on; fewer stay in cache.
const BATCH_ROWS: usize = 1024;
/// The longest run. Each is written out at this length, over what the one before left, so that nothing
/// branches on a run's own.
const RUN_ROWS: usize = 16;

/// A number that each inventory has. Totals are in units of the table's last decimal place.
#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    /// The potions of one colour.
    Count(usize),
    Potions,
    Total,
    Greedy,
    AttacksOf(usize),
}

pub struct InventorySweep {
    scores: Scores,
    shapes: Shapes,
    packing: Packing,
    /// `None` for a sorted sweep.
    index: Option<InventoryIndex>,
    share: Range<u64>,
}

/// Inventories that one thread takes.
pub struct InventoryJob {
    /// The next inventory.
    counts: Vec<u32>,
    rows: Range<usize>,
    /// The packed plans of this job's rows or, for an unsorted sweep, of every shape.
    plans: Arc<Vec<i64>>,
}

/// Inventories in which only the last count rises, by one each.
struct Run {
    rows: usize,
    /// Of the first inventory.
    potions: i64,
    greedy: i64,
}

/// Some inventories and their plans, read through the [`InventorySweep`] that filled it.
#[derive(Default)]
pub struct InventoryBatch {
    rows: usize,
    runs: Vec<Run>,
    /// The first inventory of each run.
    counts: Vec<u32>,
    plans: Vec<i64>,
}

impl InventoryBatch {
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// Writes the values that start each run at one of `firsts`, and rise by `step`.
    fn spread<T>(&self, firsts: impl Iterator<Item = i64>, step: i64, values: &mut Vec<T>)
    where
        T: Copy + Default + WrappingAdd + 'static,
        i64: AsPrimitive<T>,
    {
        let rises: [T; RUN_ROWS] = std::array::from_fn(|row| step.wrapping_mul(row as i64).as_());
        values.resize(self.rows + RUN_ROWS, T::default());
        let (slots, mut done) = (&mut values[..], 0);
        for (run, first) in self.runs.iter().zip(firsts) {
            for (value, rise) in slots[done..][..RUN_ROWS].iter_mut().zip(&rises) {
                *value = rise.wrapping_add(&first.as_());
            }
            done += run.rows;
        }
        values.truncate(self.rows);
    }
}

impl InventorySweep {
    pub fn new(potions: &Potions, inventories: Inventories, shard: Shard) -> Result<Self> {
        let colors = potions.colors.len();
        let shapes = Shapes::new(inventories, colors)?;
        let scores = Scores::new(potions, shapes.most_potions().into())?;
        let index = (!inventories.sorted).then(|| InventoryIndex::new(inventories, colors)).transpose()?;
        let share = shard.of(index.as_ref().map_or(shapes.len(), InventoryIndex::len));
        let packing = Packing::new(&scores, shapes.most_potions());
        Ok(Self { scores, shapes, packing, index, share })
    }

    pub fn scores(&self) -> &Scores {
        &self.scores
    }

    pub fn rows(&self) -> u64 {
        self.share.end - self.share.start
    }

    /// No inventory has more of `measure`, and none has less than 0.
    pub fn most(&self, measure: Measure) -> i64 {
        match measure {
            Measure::Count(_) => self.shapes.max().into(),
            Measure::Potions | Measure::AttacksOf(_) => self.shapes.most_potions().into(),
            Measure::Total | Measure::Greedy => self.scores.highest_total,
        }
    }

    /// Cuts the sweep into jobs of `job_rows` inventories, and starts `progress`.
    pub fn jobs(
        &self,
        job_rows: u64,
        progress: &dyn Progress,
    ) -> Result<impl Iterator<Item = InventoryJob> + Send> {
        let mut lattice = Lattice::new(&self.shapes, &self.scores, self.index.is_none())?;
        lattice.solve_until(if self.index.is_some() { self.shapes.len() } else { self.share.start }, |_| ());
        let every_plan = self.index.as_ref().map(|index| (index, Arc::new(lattice.take_plans())));
        progress.start(self.rows().into(), "rows");
        Ok(pieces(self.share.clone(), job_rows).map(move |piece| {
            let rows = 0..(piece.end - piece.start) as usize;
            if let Some((index, plans)) = &every_plan {
                return InventoryJob { counts: index.nth(piece.start), rows, plans: plans.clone() };
            }
            let counts = lattice.next_shape().to_vec();
            let mut plans = Vec::with_capacity(rows.len() * self.packing.words);
            lattice.solve_until(piece.end, |solved| plans.extend_from_slice(solved));
            InventoryJob { counts, rows, plans: Arc::new(plans) }
        }))
    }

    /// Moves the job's next inventories into `batch`, and returns whether there were any.
    pub fn next_batch(&self, job: &mut InventoryJob, batch: &mut InventoryBatch) -> bool {
        batch.rows = BATCH_ROWS.min(job.rows.len());
        batch.runs.clear();
        batch.counts.clear();
        batch.plans.clear();
        match &self.index {
            Some(index) => self.gather_unsorted(index, job, batch),
            None => self.gather_sorted(job, batch),
        }
        job.rows.start += batch.rows;
        batch.rows > 0
    }

    fn run(&self, rows: usize, shape: &[u32]) -> Run {
        let potions = shape.iter().sum::<u32>().into();
        Run { rows, potions, greedy: self.scores.sign * self.scores.greedy(shape) }
    }

    fn gather_sorted(&self, job: &mut InventoryJob, batch: &mut InventoryBatch) {
        let (shape, words) = (&mut job.counts[..], self.packing.words);
        batch.plans.extend_from_slice(&job.plans[job.rows.start * words..][..batch.rows * words]);
        let mut left = batch.rows;
        while left > 0 {
            let rows = left.min(RUN_ROWS).min(self.shapes.run_after(shape) as usize + 1);
            batch.runs.push(self.run(rows, shape));
            batch.counts.extend_from_slice(shape);
            shape[shape.len() - 1] += rows as u32 - 1;
            self.shapes.advance(shape);
            left -= rows;
        }
    }

    fn gather_unsorted(&self, index: &InventoryIndex, job: &mut InventoryJob, batch: &mut InventoryBatch) {
        let (mut shape, words) = (job.counts.clone(), self.packing.words);
        for _ in 0..batch.rows {
            shape.copy_from_slice(&job.counts);
            shape.sort_unstable_by(|a, b| b.cmp(a));
            batch.runs.push(self.run(1, &shape));
            batch.counts.extend_from_slice(&job.counts);
            let rank = self.shapes.rank(shape.iter().copied()) as usize;
            batch.plans.extend(&job.plans[rank * words..][..words]);
            index.advance(&mut job.counts);
        }
    }

    /// Sets `values` to `measure` for each inventory. `T` must hold [`Self::most`].
    pub fn measure<T>(&self, batch: &InventoryBatch, measure: Measure, values: &mut Vec<T>)
    where
        T: Copy + Default + WrappingAdd + 'static,
        i64: AsPrimitive<T>,
    {
        let (colors, sign, runs) = (self.shapes.colors(), self.scores.sign, batch.runs.iter());
        match measure {
            Measure::Count(color) => {
                let firsts = batch.counts.chunks_exact(colors).map(|counts| counts[color].into());
                batch.spread(firsts, (color + 1 == colors).into(), values);
            }
            Measure::Potions => batch.spread(runs.map(|run| run.potions), 1, values),
            Measure::Greedy => {
                batch.spread(runs.map(|run| run.greedy), sign * self.scores.greedy_step(colors - 1), values);
            }
            Measure::Total => {
                // No total is negative, so this undoes the sign more cheaply than a product.
                let gain = self.packing.gains();
                self.packing.unpack(&batch.plans, values, move |plan| gain(plan).abs().as_());
            }
            Measure::AttacksOf(size) => {
                let attacks = self.packing.attacks_of(size);
                self.packing.unpack(&batch.plans, values, move |plan| attacks(plan).as_());
            }
        }
    }

    /// Gives `each` every inventory's attacks, largest first: how often, and a bit for each colour.
    pub fn attacks(&self, batch: &InventoryBatch, mut each: impl FnMut(&[(u32, u64)])) {
        let colors = self.shapes.colors();
        let lanes = (1..=self.scores.gains.len()).map(|size| self.packing.attacks_of(size)).collect_vec();
        let (mut shape, mut sizes) = (vec![0; colors], vec![0; lanes.len()]);
        let (mut assigner, mut attacks) = (Assigner::default(), Vec::new());
        let mut order = (0..colors).collect_vec();
        let mut plans = batch.plans.chunks_exact(self.packing.words);
        for (run, counts) in batch.runs.iter().zip(batch.counts.chunks_exact(colors)) {
            if self.index.is_some() {
                plenty_order(counts, &mut order);
            }
            shape.iter_mut().zip(&order).for_each(|(count, &color)| *count = counts[color]);
            for plan in plans.by_ref().take(run.rows) {
                sizes.iter_mut().zip(&lanes).for_each(|(times, lane)| *times = lane(plan) as u64);
                attacks.clear();
                assigner.assign(&shape, &sizes, |times, places| attacks.push((times, places)));
                if self.index.is_some() {
                    for (_, places) in &mut attacks {
                        *places = attack_colors(*places, &order).map(|color| 1 << color).sum();
                    }
                }
                each(&attacks);
                shape[colors - 1] += 1;
            }
        }
    }
}
