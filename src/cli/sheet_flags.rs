//! The flags that say how to read sheets.

use super::run::Run;
use crate::error::{Result, bail, error};
use crate::game::{Decimal, checked_name};
use crate::input::{
    Coins, ColumnChoice, ColumnName, Condition, SheetOptions, Test, parse_cost_unit, parse_encoding,
};
use crate::words::quoted;
use encoding_rs::Encoding;
use itertools::Itertools;

#[derive(clap::Args)]
#[command(next_help_heading = "Sheets (shops and rosters)")]
pub struct SheetFlags {
    /// Read a field or a stat from this header or column letter, in the sheets that have it; repeat for more
    #[arg(long, value_name = "FIELD=HEADER", value_parser = parse_choice)]
    column: Vec<ColumnChoice>,
    /// Keep the rows with this value, in the sheets that have the column; repeat for more
    #[arg(long = "where", value_name = "COLUMN=VALUE", value_parser = parse_pair)]
    filter: Vec<(String, String)>,
    /// The encoding of text sheets, such as big5 or shift_jis [default: UTF-8, UTF-16 or Windows-1252]
    #[arg(long, value_name = "LABEL", value_parser = parse_encoding)]
    encoding: Option<&'static Encoding>,
    /// What each coin in a cost is worth, such as gp=1,sp=0.1
    #[arg(long, value_name = "COIN=WORTH", value_delimiter = ',', value_parser = parse_coin)]
    coins: Vec<(String, Decimal)>,
    /// The shop has no prices: every item is on offer, and costs 0
    #[arg(long)]
    no_prices: bool,
    /// What costs are counted in [default: gold]
    #[arg(long, value_name = "WORD", value_parser = parse_cost_unit)]
    pub cost_unit: Option<String>,
}

fn parse_pair(text: &str) -> Result<(String, String)> {
    match text.split_once('=') {
        Some((name, value)) if !name.trim().is_empty() => Ok((name.trim().into(), value.trim().into())),
        _ => bail!("write a name and a value with = between them"),
    }
}

fn parse_choice(text: &str) -> Result<ColumnChoice> {
    let (field, text) = parse_pair(text)?;
    let field = checked_name(&field)?;
    Ok(ColumnChoice { field, column: ColumnName { text, is_optional: true } })
}

fn parse_coin(text: &str) -> Result<(String, Decimal)> {
    let (name, worth) = parse_pair(text)?;
    Ok((name, worth.parse()?))
}

impl SheetFlags {
    pub fn options(&self) -> Result<SheetOptions> {
        let mut coins = Coins::default();
        for (name, worth) in &self.coins {
            coins.insert(name, *worth).map_err(|error| error.at("--coins"))?;
        }
        // Values for one column are alternatives.
        let columns = self.filter.iter().map(|(column, _)| column).unique_by(|column| column.to_lowercase());
        let filter = columns.map(|column| {
            let pairs = self.filter.iter().filter(|(other, _)| other.to_lowercase() == column.to_lowercase());
            Condition {
                column: ColumnName { text: column.clone(), is_optional: true },
                test: Test::one_of(pairs.map(|(_, value)| value)),
            }
        });
        Ok(SheetOptions {
            encoding: self.encoding,
            columns: self.column.iter().rev().cloned().collect(),
            filter: filter.collect(),
            coins,
            no_prices: self.no_prices,
            ..SheetOptions::default()
        })
    }

    /// Once every sheet is read: a flag that fitted none of them would silently change nothing.
    pub fn check_used(&self, run: &Run) -> Result<()> {
        let options = self.options()?;
        let chosen = options.columns.iter().map(|choice| ("--column", &choice.column.text));
        let tested = options.filter.iter().map(|condition| ("--where", &condition.column.text));
        match chosen.chain(tested).find(|(_, name)| !run.found_columns.contains(*name)) {
            Some((flag, name)) => Err(error!(
                "{flag}: no sheet that was read has a column {} to use; check its spelling, or drop the flag",
                quoted(name)
            )),
            None => Ok(()),
        }
    }
}
