//! The potion sweep: a row for each inventory.
//!
//! Solving a shape is far cheaper than writing its row. So a sorted sweep solves as it hands out jobs,
//! one thread at a time, and only the writing is spread out. An unsorted sweep solves every shape first.

use super::potion_columns::{Field, columns};
use super::{Column, Columns, Rows, Series, Table, Texts};
use crate::error::Result;
use crate::game::Potions;
use crate::potion::{
    Assigner, Inventories, InventoryIndex, Lattice, Packing, Scores, Shapes, attack_colors, plenty_order,
};
use crate::run::{Progress, Shard, pieces};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::sync::Arc;

/// Rows gathered as columns before they are encoded. More spread the cost of a push; fewer stay in cache.
const ROWS_AT_ONCE: usize = 512;
/// Attack names that a thread remembers.
const MOST_NAMES: usize = 1 << 16;

pub struct PotionSweep<'a> {
    potions: &'a Potions,
    scores: Scores,
    shapes: Shapes,
    packing: Packing,
    /// `None` for a sorted sweep.
    index: Option<InventoryIndex>,
    columns: Columns<Field>,
    share: Range<u64>,
}

pub struct Job {
    first: Vec<u32>,
    rows: usize,
    /// The packed plans of this job's rows or, for an unsorted sweep, of every shape.
    plans: Arc<Vec<i64>>,
}

/// Some rows, by column.
#[derive(Default)]
pub struct Scratch {
    counts: Vec<Vec<i64>>,
    potions: Vec<i64>,
    greedy: Vec<i64>,
    plans: Vec<i64>,
    /// By output column: the values unpacked from the plans.
    unpacked: Vec<Vec<i64>>,
    plan_texts: Texts,
    assigner: Assigner,
    /// By set of colours: text like `x red+blue | `.
    names: FxHashMap<u64, String>,
}

impl<'a> PotionSweep<'a> {
    pub fn new(
        potions: &'a Potions,
        inventories: Inventories,
        chosen: &[String],
        shard: Shard,
    ) -> Result<Self> {
        let colors = potions.colors.len();
        let shapes = Shapes::new(inventories, colors)?;
        let scores = Scores::new(potions, shapes.most_potions().into())?;
        let index = (!inventories.sorted).then(|| InventoryIndex::new(inventories, colors)).transpose()?;
        let share = shard.of(index.as_ref().map_or(shapes.len(), InventoryIndex::len));
        let (columns, packing) =
            (columns(potions, &scores).choose(chosen)?, Packing::new(&scores, shapes.most_potions()));
        Ok(Self { potions, scores, shapes, packing, index, columns, share })
    }

    /// Gathers `rows` shapes from `shape` on, a run at a time, and leaves `shape` at the next.
    fn gather_sorted(&self, shape: &mut [u32], rows: usize, scratch: &mut Scratch) {
        let (last, sign) = (shape.len() - 1, self.scores.sign);
        let greedy_step = sign * self.scores.greedy_step(last);
        let (slow, fastest) = scratch.counts.split_at_mut(last);
        let mut rising = [&mut fastest[0], &mut scratch.potions, &mut scratch.greedy].map(|column| {
            column.resize(rows, 0);
            &mut column[..]
        });
        let (mut done, mut held) = (0, shape.to_vec());
        while done < rows {
            let run = (rows - done).min(self.shapes.run_after(shape) as usize + 1);
            let firsts =
                [shape[last].into(), shape.iter().sum::<u32>().into(), sign * self.scores.greedy(shape)];
            for row in 0..run {
                for (column, first, step) in itertools::izip!(&mut rising, firsts, [1, 1, greedy_step]) {
                    column[done + row] = first + row as i64 * step;
                }
            }
            shape[last] += run as u32 - 1;
            self.shapes.advance(shape);
            done += run;
            // A slower count is written out only when it changes.
            for (column, held, &count) in itertools::izip!(&mut *slow, &mut held, &*shape) {
                if count != *held || done == rows {
                    column.resize(done, std::mem::replace(held, count).into());
                }
            }
        }
    }

    /// Gathers `rows` inventories from `counts` on, with their plans, and leaves `counts` at the next.
    fn gather_unsorted(
        &self,
        index: &InventoryIndex,
        counts: &mut [u32],
        rows: usize,
        plans: &[i64],
        scratch: &mut Scratch,
    ) {
        let (mut shape, words) = (counts.to_vec(), self.packing.words);
        for _ in 0..rows {
            shape.copy_from_slice(counts);
            shape.sort_unstable_by(|a, b| b.cmp(a));
            scratch.counts.iter_mut().zip(&*counts).for_each(|(column, &count)| column.push(count.into()));
            scratch.potions.push(shape.iter().sum::<u32>().into());
            scratch.greedy.push(self.scores.sign * self.scores.greedy(&shape));
            scratch.plans.extend(&plans[self.shapes.rank(shape.iter().copied()) as usize * words..][..words]);
            index.advance(counts);
        }
    }

    fn write_plans(&self, scratch: &mut Scratch) {
        let Scratch { counts: columns, plans, plan_texts, assigner, names, .. } = scratch;
        let lanes = (1..=self.scores.gains.len()).map(|size| self.packing.attacks_of(size)).collect_vec();
        let (mut counts, mut shape, mut sizes) =
            (vec![0; columns.len()], vec![0; columns.len()], vec![0; lanes.len()]);
        let mut order = (0..columns.len()).collect_vec();
        plan_texts.clear();
        if names.len() > MOST_NAMES {
            names.clear();
        }
        for (row, plan) in plans.chunks_exact(self.packing.words).enumerate() {
            counts.iter_mut().zip(&*columns).for_each(|(count, column)| *count = column[row] as u32);
            sizes.iter_mut().zip(&lanes).for_each(|(times, lane)| *times = lane(plan) as u32);
            if self.index.is_some() {
                plenty_order(&counts, &mut order);
            }
            shape.iter_mut().zip(&order).for_each(|(count, &color)| *count = counts[color]);
            let text = &mut plan_texts.buffer;
            let start = text.len();
            assigner.assign(&shape, &sizes, |times, places| {
                let colors = if self.index.is_some() {
                    attack_colors(places, &order).map(|color| 1 << color).sum()
                } else {
                    places
                };
                let name = || {
                    format!(
                        "x {} | ",
                        attack_colors(places, &order).map(|color| &self.potions.colors[color]).format("+")
                    )
                };
                text.push_str(itoa::Buffer::new().format(times));
                text.push_str(names.entry(colors).or_insert_with(name));
            });
            text.truncate(text.len().saturating_sub(" | ".len()).max(start));
            plan_texts.end_text();
        }
    }

    fn push(&self, scratch: &mut Scratch, rows: &mut dyn Rows) -> Result<()> {
        let fields = &self.columns.fields;
        if fields.contains(&Field::Plan) {
            self.write_plans(scratch);
        }
        scratch.unpacked.resize(fields.len(), Vec::new());
        for (values, field) in scratch.unpacked.iter_mut().zip(fields) {
            values.clear();
            match *field {
                Field::Total => self
                    .packing
                    .unpack(&scratch.plans, values, |plan| self.scores.sign * self.packing.gain(plan)),
                Field::AttacksOf(size) => {
                    self.packing.unpack(&scratch.plans, values, self.packing.attacks_of(size))
                }
                _ => {}
            }
        }
        let series = fields.iter().zip(&scratch.unpacked).map(|(field, unpacked)| match *field {
            Field::Color(color) => Series::Units(&scratch.counts[color]),
            Field::Potions => Series::Units(&scratch.potions),
            Field::Greedy => Series::Units(&scratch.greedy),
            Field::Total | Field::AttacksOf(_) => Series::Units(unpacked),
            Field::Plan => Series::Texts(&scratch.plan_texts),
        });
        rows.push(scratch.potions.len(), &series.collect_vec())
    }
}

impl Table for PotionSweep<'_> {
    type Job = Job;
    type Scratch = Scratch;

    fn name(&self) -> &'static str {
        "potions"
    }

    fn columns(&self) -> &[Column] {
        &self.columns.columns
    }

    fn row_count(&self) -> Option<u128> {
        Some((self.share.end - self.share.start).into())
    }

    fn row_bytes(&self) -> usize {
        let (colors, fields) = (&self.potions.colors, &self.columns.fields);
        let plan = colors.len() * colors.iter().map(|name| name.len() + 2).sum::<usize>();
        5 * fields.len() + if fields.contains(&Field::Plan) { plan } else { 0 }
    }

    fn jobs(&self, block_rows: u64, progress: &dyn Progress) -> Result<impl Iterator<Item = Job> + Send> {
        let mut lattice = Lattice::new(&self.shapes, &self.scores, self.index.is_none())?;
        lattice.solve_until(if self.index.is_some() { self.shapes.len() } else { self.share.start }, |_| ());
        let every_plan = self.index.as_ref().map(|index| (index, Arc::new(lattice.take_plans())));
        progress.start((self.share.end - self.share.start).into(), "rows");
        Ok(pieces(self.share.clone(), block_rows).map(move |piece| {
            let rows = (piece.end - piece.start) as usize;
            if let Some((index, plans)) = &every_plan {
                return Job { first: index.nth(piece.start), rows, plans: plans.clone() };
            }
            let (first, mut plans) =
                (lattice.next_shape().to_vec(), Vec::with_capacity(rows * self.packing.words));
            lattice.solve_until(piece.end, |solved| plans.extend_from_slice(solved));
            Job { first, rows, plans: Arc::new(plans) }
        }))
    }

    fn fill(&self, mut job: Job, scratch: &mut Scratch, rows: &mut dyn Rows) -> Result<u64> {
        scratch.counts.resize(job.first.len(), Vec::new());
        for done in (0..job.rows).step_by(ROWS_AT_ONCE) {
            let (count, words) = (ROWS_AT_ONCE.min(job.rows - done), self.packing.words);
            scratch
                .counts
                .iter_mut()
                .chain([&mut scratch.potions, &mut scratch.greedy, &mut scratch.plans])
                .for_each(Vec::clear);
            if let Some(index) = &self.index {
                self.gather_unsorted(index, &mut job.first, count, &job.plans, scratch);
            } else {
                self.gather_sorted(&mut job.first, count, scratch);
                scratch.plans.extend_from_slice(&job.plans[done * words..][..count * words]);
            }
            self.push(scratch, rows)?;
        }
        Ok(job.rows as u64)
    }
}
