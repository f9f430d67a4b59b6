//! The options that say how to read sheets.

use crate::error::{Result, bail, error};
use crate::game::{Decimal, Game, checked_name};
use crate::input::{
    Coins, ColumnChoice, ColumnName, Condition, SheetKind, SheetOptions, Test, parse_cost_unit,
    parse_encoding,
};
use crate::request::form::{Form, Options};
use crate::request::session::Session;
use crate::words::quoted;
use encoding_rs::Encoding;
use itertools::Itertools;

pub struct ReadingOptions {
    column: Vec<ColumnChoice>,
    filter: Vec<(String, Test)>,
    boss_where: Vec<(String, Test)>,
    shop_where: Vec<(String, Test)>,
    pub encoding: Option<&'static Encoding>,
    coins: Vec<(String, Decimal)>,
    no_prices: bool,
    pub cost_unit: Option<String>,
}

impl Options for ReadingOptions {
    fn read(form: &mut Form) -> Self {
        form.heading("Sheets");
        Self {
            column: form.flag("column", "FIELD=HEADER", "Read a field or a stat from this header or column letter, in the sheets that have it; repeat for more").each(parse_choice),
            filter: form.flag("where", "COLUMN=VALUE", "Keep the rows with this value, or with COLUMN~TEXT those that contain it, in the sheets that have the column; repeat for more").each(parse_where),
            boss_where: form.flag("boss-where", "COLUMN=VALUE", "The same, for rosters alone").each(parse_where),
            shop_where: form.flag("shop-where", "COLUMN=VALUE", "The same, for shops alone").each(parse_where),
            encoding: form.flag("encoding", "LABEL", "The encoding of text that is not UTF-8, such as windows-1252 or shift_jis").one(parse_encoding),
            coins: form.flag("coins", "COIN=WORTH", "What each coin in a cost is worth, such as gp=1,sp=0.1").list(parse_coin),
            no_prices: form.switch("no-prices", "The shop has no prices: every item is on offer, and costs 0"),
            cost_unit: form.flag("cost-unit", "WORD", "What costs are counted in [default: gold]").one(parse_cost_unit),
        }
    }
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

impl ReadingOptions {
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

    pub fn picks_bosses(&self) -> bool {
        !self.boss_where.is_empty()
    }

    /// Once every sheet is read: a flag that fitted none of them would silently change nothing.
    pub fn check_used(&self, game: &Game, session: &Session) -> Result<()> {
        let options = self.options()?;
        let is_found = |key: &String| session.found_columns.contains(key);
        let chosen = options.columns.iter().map(|choice| &choice.column.text).filter(|name| !is_found(name));
        let tested = options.filter.iter().filter(|condition| !is_found(&condition.key())).map(|condition| {
            let (flag, sheet) = match condition.only_for {
                Some(SheetKind::Bosses) => ("--boss-where", "roster"),
                Some(SheetKind::Shop) => ("--shop-where", "shop"),
                _ => ("--where", "sheet"),
            };
            (flag, sheet, &condition.column.text)
        });
        let is_stage =
            |name: &str| game.rules.stage.as_ref().is_some_and(|stage| stage.eq_ignore_ascii_case(name));
        match chosen.map(|name| ("--column", "sheet", name)).chain(tested).next() {
            Some(("--where", _, name)) if is_stage(name) => Err(error!(
                "--where on the stage {} picks bosses only, and no roster with it was read; --shop-where picks items",
                quoted(name)
            )),
            Some((flag, sheet, name)) => Err(error!(
                "no {sheet} that was read has a column {} to use; check its spelling, or drop the flag",
                quoted(name)
            )
            .at(flag)),
            None => Ok(()),
        }
    }
}
