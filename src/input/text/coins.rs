//! Costs in several coins, such as `1 gp 5 sp`.

use super::entry::Entry;
use super::number::{Notation, singular, unit_spelling};
use crate::error::{Result, bail};
use crate::game::Decimal;
use crate::limits;
use crate::words::{grouped, quoted, suggestion};
use std::collections::BTreeMap;

/// Each coin's worth in the unit of cost.
#[derive(Debug, Clone, Default)]
pub struct Coins(BTreeMap<String, Decimal>);

impl Coins {
    pub fn insert(&mut self, name: &str, worth: Decimal) -> Result<()> {
        let coin = unit_spelling(name);
        if coin.is_empty() || coin.contains(char::is_numeric) || worth == Decimal::default() {
            bail!(
                "{} cannot be a coin worth {worth}; give a name with no digits, and a worth above 0",
                quoted(name)
            );
        }
        self.0.insert(coin, worth);
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn over(&self, mut base: Self) -> Self {
        base.0.extend(self.0.clone());
        base
    }

    pub fn knows(&self, coin: &str) -> bool {
        self.worth(&unit_spelling(coin)).is_some()
    }

    fn worth(&self, unit: &str) -> Option<Decimal> {
        let in_any_number = || self.0.iter().find(|(coin, _)| singular(coin) == singular(unit));
        self.0.get(unit).or_else(|| Some(in_any_number()?.1)).copied()
    }

    /// Cuts before each number that follows a coin's name.
    fn parts<'a>(&self, text: &'a str) -> Vec<&'a str> {
        let (mut parts, mut start, mut after_digit) = (Vec::new(), 0, None);
        for (at, _) in text.match_indices(|c: char| c.is_ascii_digit()) {
            if let Some(end) = after_digit.replace(at + 1) {
                let unit = text[end..at].trim_end_matches([' ', ',', '+']);
                if self.worth(&unit_spelling(unit)).is_some() {
                    parts.push(&text[start..end + unit.len()]);
                    start = at;
                }
            }
        }
        parts.push(&text[start..]);
        parts
    }

    /// What a cell's coins come to. A bare number is in the unit of cost already.
    pub fn total(&self, cell: &Entry, notation: &Notation) -> Result<Decimal> {
        self.total_in("", cell, notation)
    }

    /// As [`Self::total`], where a bare number is in `coin` unless that is empty.
    pub fn total_in(&self, coin: &str, cell: &Entry, notation: &Notation) -> Result<Decimal> {
        let one = Decimal::from(1);
        let (parts, mut micros) = (self.parts(&cell.text), 0);
        for part in &parts {
            let (plain, unit) = notation.read(&Entry { text: (*part).into(), ..*cell }, false)?;
            let amount: Decimal = plain.parse()?;
            let unit = if unit.is_empty() && parts.len() == 1 { unit_spelling(coin) } else { unit };
            let is_bare = unit.is_empty() && parts.len() == 1;
            let Some(worth) = self.worth(&unit).or(is_bare.then_some(one)) else {
                bail!(
                    "{} has a number that is in none of the coins; add its coin to `coins`, or {}",
                    quoted(format!("{} {coin}", cell.text).trim_end()),
                    suggestion(&unit, self.0.keys().map(String::as_str))
                );
            };
            let product = i128::from(amount.micros()) * i128::from(worth.micros());
            if product % i128::from(one.micros()) != 0 {
                bail!(
                    "{} comes to more than six decimal places; count in a smaller coin",
                    quoted(&cell.text)
                );
            }
            micros += product / i128::from(one.micros());
            if micros > Decimal::MAX.micros().into() {
                bail!(Limit: "{} comes to more than the limit of {}; count in a larger coin", quoted(&cell.text), grouped(limits::AMOUNT));
            }
        }
        Ok(Decimal::from_micros(micros as i64))
    }
}
