//! What a table must provide, and sending one through the pipeline into a format.

pub use super::format::{Array, ArrayValues, Decimals, TakeBatch};
use super::format::{
    ArraySink, Arrays, Block, Column, CountSink, Delimited, Format, Json, LineSink, Series, Sink, Style,
    TextSink,
};
use super::value::{ValueSink, Visit};
use crate::error::Result;
use crate::run::{Outlet, Progress, in_order, step};
use std::io::Write;

pub trait Rows {
    /// Adds `rows` rows, given column by column; no more at once than a job was offered.
    fn push(&mut self, rows: usize, series: &[Series]) -> Result<()>;

    /// Whether any number of rows may be pushed at once, with no series.
    fn only_counts(&self) -> bool;
}

pub trait Table: Sync {
    type Job: Send;
    /// Buffers that one thread keeps from job to job.
    type Scratch: Default;

    /// Names the worksheet.
    fn name(&self) -> &'static str;

    fn columns(&self) -> &[Column];

    /// `None` if only doing the work tells.
    fn row_count(&self) -> Option<u128>;

    /// About the most bytes that a row takes as CSV.
    fn row_bytes(&self) -> usize;

    /// Cuts the table into jobs of about `block_rows` rows, and starts `progress`.
    fn jobs(
        &self,
        block_rows: u64,
        progress: &dyn Progress,
    ) -> Result<impl Iterator<Item = Self::Job> + Send>;

    /// Returns how far the job moved the progress.
    fn fill(&self, job: Self::Job, scratch: &mut Self::Scratch, rows: &mut dyn Rows) -> Result<u64>;
}

impl<B: Block> Rows for Outlet<'_, '_, B> {
    fn push(&mut self, rows: usize, series: &[Series]) -> Result<()> {
        if self.block.is_full() {
            self.block.seal()?;
            self.spill()?;
        }
        self.block.push(rows, series);
        Ok(())
    }

    fn only_counts(&self) -> bool {
        B::ONLY_COUNTS
    }
}

/// How many rows of about so many bytes go in one block.
pub type BlockRows<'b> = &'b dyn Fn(usize) -> u64;

/// Whatever gives rows: a [`Table`], or several in turn.
pub trait Source {
    /// Names the worksheet.
    fn name(&self) -> &'static str;

    fn columns(&self) -> &[Column];

    /// `None` if only doing the work tells.
    fn row_count(&self) -> Option<u128>;

    /// Gives every row to a sink, which is opened as late as can be, so that an early failure writes nothing.
    fn pour<S: Sink>(
        &self,
        block_rows: BlockRows,
        open: impl FnOnce() -> Result<S>,
        progress: &dyn Progress,
    ) -> Result<S>;
}

impl<T: Table> Source for T {
    fn name(&self) -> &'static str {
        Table::name(self)
    }

    fn columns(&self) -> &[Column] {
        Table::columns(self)
    }

    fn row_count(&self) -> Option<u128> {
        Table::row_count(self)
    }

    fn pour<S: Sink>(
        &self,
        block_rows: BlockRows,
        open: impl FnOnce() -> Result<S>,
        progress: &dyn Progress,
    ) -> Result<S> {
        let (jobs, mut sink) = (self.jobs(block_rows(self.row_bytes()), progress)?, open()?);
        fill_sink(jobs, |job, scratch, rows| self.fill(job, scratch, rows), &mut sink, progress)?;
        Ok(sink)
    }
}

/// `fill` is as [`Table::fill`].
pub fn fill_sink<J: Send, Scratch: Default, S: Sink>(
    jobs: impl Iterator<Item = J> + Send,
    fill: impl Fn(J, &mut Scratch, &mut dyn Rows) -> Result<u64> + Sync,
    sink: &mut S,
    progress: &dyn Progress,
) -> Result<()> {
    let work = |job, scratch: &mut Scratch, outlet: &mut Outlet<S::Block>| {
        let done = fill(job, scratch, outlet)?;
        outlet.block.seal()?;
        step(progress, done)
    };
    in_order(jobs, &sink.empty_block(), work, |block| sink.write(block))
}

fn drain<S: Sink>(
    table: &impl Source,
    block_rows: BlockRows,
    open: impl FnOnce() -> Result<S>,
    progress: &dyn Progress,
) -> Result<()> {
    table.pour(block_rows, open, progress)?.finish()?;
    progress.finish();
    Ok(())
}

pub fn write_table(
    table: &impl Source,
    style: Style,
    out: &mut (dyn Write + Send),
    progress: &dyn Progress,
) -> Result<()> {
    style.format.check_rows(table.row_count().unwrap_or(0))?;
    let (columns, rows) = (table.columns(), &|bytes| style.format.block_rows(bytes));
    match style.format {
        Format::Csv | Format::Tsv => {
            drain(table, rows, || Ok(LineSink::new(Delimited::new(style, columns), columns, out)), progress)
        }
        Format::Json | Format::JsonLines => {
            drain(table, rows, || Ok(LineSink::new(Json::new(style), columns, out)), progress)
        }
        Format::Text => drain(table, rows, || Ok(TextSink::new(columns, style, out)), progress),
        #[cfg(feature = "workbooks")]
        Format::Xlsx => drain(
            table,
            rows,
            || super::format::XlsxSink::new(table.name(), columns, style.header, out),
            progress,
        ),
        #[cfg(not(feature = "workbooks"))]
        Format::Xlsx => {
            crate::error::bail!(Write: "this build writes no xlsx; turn on lootsweep's `workbooks` feature")
        }
        #[cfg(feature = "parquet")]
        Format::Parquet => drain(table, rows, || super::format::ParquetSink::new(columns, out), progress),
        #[cfg(not(feature = "parquet"))]
        Format::Parquet => {
            crate::error::bail!(Write: "this build writes no Parquet; turn on lootsweep's `parquet` feature")
        }
    }
}

/// Hands `visit` each row in order, until it has had enough.
pub fn visit_rows(table: &impl Source, visit: &mut Visit, progress: &dyn Progress) -> Result<()> {
    let mut is_done = false;
    let sink = ValueSink { columns: table.columns(), visit, is_done: &mut is_done };
    let result = drain(table, &|bytes| Format::Csv.block_rows(bytes), || Ok(sink), progress);
    if is_done { Ok(()) } else { result }
}

/// Hands `take` the rows in order, a batch of typed columns at a time.
pub fn batch_rows(table: &impl Source, take: &mut TakeBatch, progress: &dyn Progress) -> Result<()> {
    drain(table, &Arrays::block_rows, || Ok(ArraySink::new(table.columns(), take)), progress)
}

pub fn count_rows(table: &impl Source, progress: &dyn Progress) -> Result<u128> {
    if let Some(rows) = table.row_count() {
        return Ok(rows);
    }
    let mut rows = 0;
    let sink = CountSink(&mut rows);
    drain(table, &|bytes| Format::Csv.block_rows(bytes), || Ok(sink), progress)?;
    Ok(rows)
}
