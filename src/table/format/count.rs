//! Counting rows without writing them.

use super::{Block, Series, Sink};
use crate::error::Result;

pub struct CountSink<'a>(pub &'a mut u128);

impl Block for u128 {
    const ONLY_COUNTS: bool = true;

    fn push(&mut self, rows: usize, _: &[Series]) {
        *self += rows as u128;
    }

    fn is_full(&self) -> bool {
        false
    }
}

impl Sink for CountSink<'_> {
    type Block = u128;

    fn empty_block(&self) -> u128 {
        0
    }

    fn write(&mut self, block: &mut u128) -> Result<()> {
        *self.0 += std::mem::take(block);
        Ok(())
    }

    fn finish(self) -> Result<()> {
        Ok(())
    }
}
