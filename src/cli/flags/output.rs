//! Where a table or a text goes, and in what format.

use crate::cli::terminal::print;
use crate::error::{Error, Result, bail};
use crate::query::Query;
use crate::run::{Progress, Silent};
use crate::table::{Decimals, Format, Output, Style};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Output")]
pub struct OutputFlags {
    /// Write to this file, in the format of its extension; an old file is replaced only when the new one is complete
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The format, whatever the extension
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(Format::NAMES.map(|(name, _)| name)).try_map(|name| Format::named(&name).ok_or("unknown format")))]
    format: Option<Format>,
    /// Leave out the header row
    #[arg(long)]
    no_header: bool,
    /// The separator in CSV, such as ';' or 'tab'
    #[arg(long, value_name = "CHAR", value_parser = parse_delimiter)]
    delimiter: Option<u8>,
    /// Start CSV with a byte order mark, so that Excel reads it as UTF-8
    #[arg(long)]
    bom: bool,
    /// Write every place of a decimal column, like 2.00 beside 7.25
    #[arg(long)]
    fixed_decimals: bool,
    /// Write decimals like 7,5, and separate CSV with ';'
    #[arg(long)]
    decimal_comma: bool,
    /// Do not put ' before CSV text that a spreadsheet would run as a formula
    #[arg(long)]
    no_formula_guard: bool,
    /// Print the number of rows, and write nothing
    #[arg(long, help_heading = "Run")]
    pub dry_run: bool,
}

fn parse_delimiter(text: &str) -> Result<u8> {
    match text.as_bytes() {
        b"tab" | b"\\t" | b"\t" => Ok(b'\t'),
        &[byte] if byte == b' ' || (byte.is_ascii_punctuation() && !b"\"'.-".contains(&byte)) => Ok(byte),
        _ => bail!(
            "give one character that is no quote and no part of a number, such as ';' or '|', or the word tab"
        ),
    }
}

impl OutputFlags {
    /// `None` for standard output.
    fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| *path != Path::new("-"))
    }

    /// `None` if the user chose none.
    fn chosen_format(&self) -> Result<Option<Format>> {
        let extension =
            self.path().and_then(Path::extension).unwrap_or_default().to_string_lossy().to_lowercase();
        Ok(match extension.as_str() {
            _ if self.format.is_some() => self.format,
            "txt" => Some(Format::Text),
            "ndjson" => Some(Format::JsonLines),
            "xls" | "ods" | "gz" | "zip" | "zst" | "html" => {
                bail!(
                    "-o: cannot write .{extension} files; use .csv, .tsv, .json, .jsonl, .xlsx or .parquet, or give --format"
                )
            }
            _ => Format::named(&extension),
        })
    }

    fn decimals(&self) -> Decimals {
        Decimals { is_fixed: self.fixed_decimals, has_comma: self.decimal_comma }
    }

    fn style(&self) -> Result<Style> {
        let format = self.chosen_format()?.unwrap_or(Format::Csv);
        if (self.delimiter.is_some() || self.bom) && ![Format::Csv, Format::Tsv].contains(&format) {
            bail!("--delimiter and --bom are for CSV and TSV; drop them, or add --format csv");
        }
        if self.fixed_decimals && [Format::Xlsx, Format::Parquet].contains(&format) {
            bail!("xlsx and Parquet give each number its type, so need no --fixed-decimals; drop it");
        }
        if self.decimal_comma && ![Format::Csv, Format::Tsv, Format::Text].contains(&format) {
            bail!("--decimal-comma is for CSV, TSV and text; drop it, or add --format csv");
        }
        if self.decimal_comma && self.delimiter == Some(b',') {
            bail!("with --decimal-comma a comma cannot also separate the cells; drop --delimiter");
        }
        Ok(Style {
            format,
            header: !self.no_header,
            delimiter: self.delimiter,
            byte_order_mark: self.bom,
            formula_guard: !self.no_formula_guard,
            decimals: self.decimals(),
        })
    }

    fn open(&self, inputs: &[PathBuf]) -> Result<Output> {
        self.path().map_or_else(Output::standard, |path| Output::create(path, inputs))
    }

    /// For the commands that write for a person unless a flag asks for their row.
    pub fn wants_table(&self) -> Result<bool> {
        let has_table_flag =
            self.no_header || self.bom || self.delimiter.is_some() || self.decimals() != Decimals::default();
        Ok(self.chosen_format()?.map_or(has_table_flag, |format| format != Format::Text))
    }

    pub fn write_table(&self, query: Query, inputs: &[PathBuf], progress: &dyn Progress) -> Result<()> {
        let style = self.style()?;
        if self.dry_run {
            return print(format!("{}\n", query.count_rows_with(progress)?));
        }
        let mut out = self.open(inputs)?;
        if out.is_terminal() && [Format::Xlsx, Format::Parquet].contains(&style.format) {
            bail!("xlsx and Parquet are not for a terminal; add -o FILE");
        }
        // A bar would be drawn over rows that are scrolling by.
        let is_scrolling = out.is_terminal() && style.format != Format::Text && query.streams();
        query.write_styled(style, &mut out, if is_scrolling { &Silent } else { progress })?;
        // Whoever gathers the parts takes one that exists to be complete.
        if query.is_shard() {
            out.sync()?;
        }
        Output::commit([out])
    }

    pub fn write_text(&self, text: &[u8], inputs: &[PathBuf]) -> Result<()> {
        if self.dry_run {
            return print("1\n");
        }
        let mut out = self.open(inputs)?;
        out.write_all(text).map_err(Error::writing)?;
        Output::commit([out])
    }
}
