//! The potion sweep: a row for each inventory.

mod columns;

pub use columns::plan_table;

use self::columns::{Field, columns};
use super::{Column, Columns, Kind, Rows, Series, Table, Texts};
use crate::analysis::{InventoryBatch, InventoryJob, InventorySweep};
use crate::error::Result;
use crate::game::Potions;
use crate::potion::{Inventories, set_bits};
use crate::run::{Progress, Shard};
use itertools::Itertools;
use rustc_hash::FxHashMap;

/// Attack names that a thread remembers.
const MOST_NAMES: usize = 1 << 16;

pub struct PotionSweep<'a> {
    colors: &'a [String],
    sweep: InventorySweep,
    columns: Columns<Field>,
}

#[derive(Default)]
pub struct Scratch {
    batch: InventoryBatch,
    /// By column.
    buffers: Vec<Buffers>,
    /// By set of colours: text like `x red+blue | `.
    names: FxHashMap<u64, String>,
}

/// A column uses one of these.
#[derive(Clone, Default)]
struct Buffers {
    short: Vec<u16>,
    units: Vec<i64>,
    texts: Texts,
}

impl<'a> PotionSweep<'a> {
    pub fn new(
        potions: &'a Potions,
        inventories: Inventories,
        chosen: &[String],
        shard: Shard,
    ) -> Result<Self> {
        let sweep = InventorySweep::new(potions, inventories, shard)?;
        let columns = columns(potions, sweep.scores()).choose(chosen)?;
        Ok(Self { colors: &potions.colors, sweep, columns })
    }

    fn write_plans(&self, batch: &InventoryBatch, names: &mut FxHashMap<u64, String>, texts: &mut Texts) {
        texts.clear();
        if names.len() > MOST_NAMES {
            names.clear();
        }
        self.sweep.attacks(batch, |attacks| {
            let text = &mut texts.buffer;
            for &(times, colors) in attacks {
                let name =
                    || format!("x {} | ", set_bits(colors).map(|color| &self.colors[color]).format("+"));
                text.push_str(itoa::Buffer::new().format(times));
                text.push_str(names.entry(colors).or_insert_with(name));
            }
            if !attacks.is_empty() {
                text.truncate(text.len() - " | ".len());
            }
            texts.end_text();
        });
    }

    fn series<'s>(&self, scratch: &'s mut Scratch) -> Vec<Series<'s>> {
        let Scratch { batch, buffers, names } = scratch;
        buffers.resize(self.columns.fields.len(), Buffers::default());
        let mut series = Vec::with_capacity(buffers.len());
        for (field, column, buffers) in itertools::izip!(&self.columns.fields, self.columns(), buffers) {
            let is_whole = !matches!(column.kind, Kind::Amount { places: 1.., .. });
            series.push(match *field {
                Field::Number(measure) if is_whole && self.sweep.most(measure) <= u16::MAX.into() => {
                    self.sweep.measure(batch, measure, &mut buffers.short);
                    Series::Short(&buffers.short)
                }
                Field::Number(measure) => {
                    self.sweep.measure(batch, measure, &mut buffers.units);
                    Series::Units(&buffers.units)
                }
                Field::Plan => {
                    self.write_plans(batch, names, &mut buffers.texts);
                    Series::Texts(&buffers.texts)
                }
            });
        }
        series
    }
}

impl Table for PotionSweep<'_> {
    type Job = InventoryJob;
    type Scratch = Scratch;

    fn name(&self) -> &'static str {
        "potions"
    }

    fn columns(&self) -> &[Column] {
        &self.columns.columns
    }

    fn row_count(&self) -> Option<u128> {
        Some(self.sweep.rows().into())
    }

    fn row_bytes(&self) -> usize {
        let (colors, fields) = (self.colors, &self.columns.fields);
        let plan = colors.len() * colors.iter().map(|name| name.len() + 2).sum::<usize>();
        5 * fields.len() + if fields.contains(&Field::Plan) { plan } else { 0 }
    }

    fn jobs(
        &self,
        block_rows: u64,
        progress: &dyn Progress,
    ) -> Result<impl Iterator<Item = Self::Job> + Send> {
        self.sweep.jobs(block_rows, progress)
    }

    fn fill(&self, mut job: Self::Job, scratch: &mut Scratch, rows: &mut dyn Rows) -> Result<u64> {
        let mut done = 0;
        while self.sweep.next_batch(&mut job, &mut scratch.batch) {
            let count = scratch.batch.rows();
            rows.push(count, &self.series(scratch))?;
            done += count as u64;
        }
        Ok(done)
    }
}
