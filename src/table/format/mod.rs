//! Columns and cells, and one file for each format.
//!
//! A table pushes runs of rows into a [`Block`] on a worker thread, and a [`Sink`] takes the blocks in
//! order. Neither knows anything else about the other, so every format serves every table.

mod arrays;
mod batch;
mod column;
mod copies;
mod count;
mod decimals;
mod delimited;
mod json;
mod lines;
#[cfg(feature = "parquet")]
mod parquet;
mod series;
mod small_columns;
mod style;
mod text;
#[cfg(feature = "workbooks")]
mod xlsx;

#[cfg(feature = "parquet")]
pub use self::parquet::ParquetSink;
pub use arrays::{Array, ArraySink, ArrayValues, Arrays, TakeBatch};
pub use column::{Column, Columns, Kind};
pub use count::CountSink;
pub use decimals::Decimals;
pub use delimited::Delimited;
pub use json::Json;
pub use lines::LineSink;
pub use series::{Cell, Series, Texts};
pub use style::{Format, Style};
pub use text::TextSink;
#[cfg(feature = "workbooks")]
pub use xlsx::XlsxSink;

use crate::error::Result;

/// Where a table's rows go first. It is cloned while empty, and reused.
pub trait Block: Clone + Send + Sync {
    const ONLY_COUNTS: bool = false;

    /// Adds `rows` rows, given column by column.
    fn push(&mut self, rows: usize, series: &[Series]);

    /// Whether it should be written before it takes more.
    fn is_full(&self) -> bool;

    /// Does whatever encoding is left, while still on the worker thread.
    fn seal(&mut self) -> Result<()> {
        Ok(())
    }
}

pub trait Sink: Send {
    type Block: Block;

    fn empty_block(&self) -> Self::Block;

    /// Writes a sealed block and leaves it empty.
    fn write(&mut self, block: &mut Self::Block) -> Result<()>;

    fn finish(self) -> Result<()>;
}
