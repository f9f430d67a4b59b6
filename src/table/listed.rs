//! Tables small enough to work out whole before any row is written.

use super::{Cell, Column, Columns, Rows, Series, Table};
use crate::error::Result;
use crate::run::Progress;
use itertools::Itertools;

type Work<'a, R> = dyn Fn(&dyn Progress) -> Result<Vec<R>> + Sync + 'a;

pub struct Listed<'a, F, R> {
    pub name: &'static str,
    pub columns: Columns<F>,
    pub row_count: Option<u128>,
    pub work: Box<Work<'a, R>>,
    pub cell: fn(&R, F) -> Cell<'_>,
}

impl<F: Copy + Sync, R: Send> Table for Listed<'_, F, R> {
    type Job = Vec<R>;
    type Scratch = ();

    fn name(&self) -> &'static str {
        self.name
    }

    fn columns(&self) -> &[Column] {
        &self.columns.columns
    }

    fn row_count(&self) -> Option<u128> {
        self.row_count
    }

    /// It is all one job, which spills as it fills.
    fn row_bytes(&self) -> usize {
        1
    }

    fn jobs(&self, _: u64, progress: &dyn Progress) -> Result<impl Iterator<Item = Vec<R>> + Send> {
        let rows = (self.work)(progress)?;
        progress.finish();
        Ok(std::iter::once(rows))
    }

    fn fill(&self, job: Vec<R>, (): &mut (), rows: &mut dyn Rows) -> Result<u64> {
        for row in job {
            rows.push(
                1,
                &self
                    .columns
                    .fields
                    .iter()
                    .map(|&field| Series::Same((self.cell)(&row, field)))
                    .collect_vec(),
            )?;
        }
        Ok(0)
    }
}
