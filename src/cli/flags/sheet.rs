//! The flags that say how to read sheets.

use crate::cli::run::Run;
use crate::error::{Result, bail, error};
use crate::game::{Decimal, checked_name};
use crate::input::{
    Coins, ColumnChoice, ColumnName, Condition, SheetKind, SheetOptions, Test, parse_cost_unit,
    parse_encoding,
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
    /// Keep the rows with this value, or with COLUMN~TEXT those that contain it, in the sheets that have the column; repeat for more
    #[arg(long = "where", value_name = "COLUMN=VALUE", value_parser = parse_where)]
    filter: Vec<(String, Test)>,
    /// --where for rosters alone
    #[arg(long, value_name = "COLUMN=VALUE", value_parser = parse_where)]
    boss_where: Vec<(String, Test)>,
    /// --where for shops alone
    #[arg(long, value_name = "COLUMN=VALUE", value_parser = parse_where)]
    shop_where: Vec<(String, Test)>,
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

fn parse_where(text: &str) -> Result<(String, Test)> {
    match text.split_once('~').filter(|(name, _)| !text.contains('=') && !name.trim().is_empty()) {
        Some((name, part)) => Ok((name.trim().into(), Test::ContainsOneOf(vec![part.trim().to_lowercase()]))),
        None => parse_pair(text).map(|(name, value)| (name, Test::one_of([value]))),
    }
}

/// Tests of one column are alternatives.
fn conditions(tests: &[(String, Test)], only_for: Option<SheetKind>) -> impl Iterator<Item = Condition> {
    let columns = tests.iter().map(|(column, _)| column).unique_by(|column| column.to_lowercase());
    columns.map(move |column| {
        let pairs = tests.iter().filter(|(other, _)| other.to_lowercase() == column.to_lowercase());
        Condition {
            column: ColumnName { text: column.clone(), is_optional: true },
            test: Test::Any(pairs.map(|(_, test)| test.clone()).collect()),
            only_for,
        }
    })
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
        let filter = conditions(&self.filter, None)
            .chain(conditions(&self.boss_where, Some(SheetKind::Bosses)))
            .chain(conditions(&self.shop_where, Some(SheetKind::Shop)));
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
        let is_found = |key: &String| run.found_columns.contains(key);
        let chosen = options.columns.iter().map(|choice| &choice.column.text).filter(|name| !is_found(name));
        let tested = options.filter.iter().filter(|condition| !is_found(&condition.key())).map(|condition| {
            let (flag, sheet) = match condition.only_for {
                Some(SheetKind::Bosses) => ("--boss-where", "roster"),
                Some(SheetKind::Shop) => ("--shop-where", "shop"),
                _ => ("--where", "sheet"),
            };
            (flag, sheet, &condition.column.text)
        });
        match chosen.map(|name| ("--column", "sheet", name)).chain(tested).next() {
            Some((flag, sheet, name)) => Err(error!(
                "{flag}: no {sheet} that was read has a column {} to use; check its spelling, or drop the flag",
                quoted(name)
            )),
            None => Ok(()),
        }
    }
}
