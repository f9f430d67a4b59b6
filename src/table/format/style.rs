//! The formats, and what the pipeline needs to know about each.

use super::{Decimals, lines};
use crate::error::{Result, error};
use crate::limits;
use crate::words::grouped;

/// How a table is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Aligned columns for reading, up to a million rows.
    Text,
    /// Comma-separated values.
    Csv,
    /// Tab-separated values, quoted like CSV.
    Tsv,
    /// One JSON array of objects.
    Json,
    /// One JSON object on each line.
    JsonLines,
    /// An Excel workbook, up to 1,048,575 rows. It needs the feature `workbooks`.
    Xlsx,
    /// Compressed Apache Parquet. It needs the feature `parquet`.
    Parquet,
}

impl Format {
    /// Each format under its name for `--format`, which is also its file extension.
    pub(crate) const NAMES: [(&str, Self); 7] = [
        ("text", Self::Text),
        ("csv", Self::Csv),
        ("tsv", Self::Tsv),
        ("json", Self::Json),
        ("jsonl", Self::JsonLines),
        ("xlsx", Self::Xlsx),
        ("parquet", Self::Parquet),
    ];

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, format)| *format)
    }

    /// The rows in one job, if a row's text takes up to about `row_bytes`.
    pub(crate) fn block_rows(self, row_bytes: usize) -> u64 {
        match self {
            // Repeated text is stored once, so a row group can be much larger than a block of lines.
            #[cfg(feature = "parquet")]
            Self::Parquet => super::parquet::GROUP_ROWS.min(super::parquet::GROUP_BYTES / row_bytes),
            _ => lines::BLOCK_BYTES / row_bytes,
        }
        .max(1) as u64
    }

    pub(crate) fn check_rows(self, rows: u128) -> Result<()> {
        let (limit, what) = match self {
            Self::Xlsx => (limits::XLSX_ROWS, "an xlsx sheet"),
            Self::Text => (limits::TEXT_ROWS, "aligned text"),
            _ => return Ok(()),
        };
        if rows > limit {
            let error = error!(Limit:
                "the table has more rows than the limit of {} for {what}; narrow it, or write Parquet or CSV",
                grouped(limit)
            );
            return Err(error.flags("--compact shortens a boss sweep"));
        }
        Ok(())
    }
}

/// A format and its options.
#[derive(Debug, Clone, Copy)]
pub struct Style {
    pub format: Format,
    pub header: bool,
    /// `None` for the format's own.
    pub delimiter: Option<u8>,
    pub byte_order_mark: bool,
    pub formula_guard: bool,
    pub decimals: Decimals,
}

impl From<Format> for Style {
    fn from(format: Format) -> Self {
        Self {
            format,
            header: true,
            delimiter: None,
            byte_order_mark: false,
            formula_guard: true,
            decimals: Decimals::default(),
        }
    }
}
