//! Aligned columns for a terminal: numbers to the right, text to the left, and a dash for what is missing.

use super::{Block, Cell, Column, Format, Kind, Series, Sink, Style, batch::Batch};
use crate::error::{Error, Result, bail};
use crate::limits;
use crate::words::printable;
use std::io::{BufWriter, Write};
use unicode_width::UnicodeWidthStr;

pub struct TextSink<W> {
    out: W,
    empty: Batch,
    batches: Vec<Batch>,
    rows: u128,
    bytes: usize,
    columns: usize,
}

impl<W> TextSink<W> {
    pub fn new(columns: &[Column], style: Style, out: W) -> Self {
        let empty = Batch::new(columns, style.decimals);
        let mut names = empty.clone();
        names.push(
            style.header.into(),
            &columns.iter().map(|column| Series::Same(Cell::Text(&column.name))).collect::<Vec<_>>(),
        );
        Self { out, empty, batches: vec![names], rows: 0, bytes: 0, columns: columns.len() }
    }
}

impl<W: Write + Send> Sink for TextSink<W> {
    type Block = Batch;

    fn empty_block(&self) -> Batch {
        self.empty.clone()
    }

    fn write(&mut self, block: &mut Batch) -> Result<()> {
        self.rows += block.rows as u128;
        self.bytes += block.bytes();
        if self.bytes > limits::TEXT_BYTES {
            bail!(Limit:
                "the table is larger than the limit of {} MiB for aligned text; narrow it, or write CSV",
                limits::TEXT_BYTES >> 20
            );
        }
        if block.rows > 0 {
            self.batches.push(std::mem::replace(block, self.empty.clone()));
        }
        Format::Text.check_rows(self.rows)
    }

    fn finish(self) -> Result<()> {
        let rows = || self.batches.iter().flat_map(|batch| (0..batch.rows).map(|row| batch.row(row)));

        let mut widths = vec![0; self.columns];
        for row in rows() {
            row.zip(&mut widths).for_each(|((text, _), width)| *width = shown(text).width().max(*width));
        }
        let mut out = BufWriter::new(self.out);
        for row in rows() {
            let mut line = String::new();
            for ((text, kind), width) in row.zip(&widths) {
                let text = shown(text);
                let padding = " ".repeat(width - text.width());
                line.extend(if kind == Kind::Text {
                    [&*text, &padding, "  "]
                } else {
                    [&padding, &*text, "  "]
                });
            }
            writeln!(out, "{}", line.trim_end()).map_err(Error::writing)?;
        }
        out.flush().map_err(Error::writing)
    }
}

fn shown(text: &str) -> std::borrow::Cow<'_, str> {
    printable(if text.is_empty() { "-" } else { text })
}
