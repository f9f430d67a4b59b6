//! Named stats, whose values are decimals or dice.

use super::Decimal;
use crate::error::{Error, Result, bail, error};
use crate::formula::{Dice, Input, Number, stat_name};
use crate::limits;
use crate::words::{grouped, quoted};
use std::{fmt, str::FromStr, sync::Arc};

pub const HP: &str = "hp";
pub const DAMAGE: &str = "damage";
pub const ARMOR: &str = "armor";

/// The value of a stat: a decimal, and any dice that are added to it.
///
/// ```
/// use lootsweep::Stat;
///
/// assert_eq!("12%".parse::<Stat>()?.to_string(), "0.12");
/// assert_eq!("yes".parse::<Stat>()?.number(), 1.into());
/// assert_eq!("d6 + 3 + d6".parse::<Stat>()?.to_string(), "2d6+3");
/// # Ok::<(), lootsweep::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Stat {
    pub(crate) number: Decimal,
    /// One entry for each size, ascending.
    pub(crate) dice: Vec<Dice>,
}

impl Stat {
    pub(crate) const ZERO: &Self = &Self { number: Decimal::from_micros(0), dice: Vec::new() };

    /// It must be within the limit.
    pub(crate) fn whole(whole: i64) -> Self {
        Self::of_micros(whole * Decimal::ONE.micros())
    }

    pub(crate) fn of_micros(micros: i64) -> Self {
        Self { number: Decimal::from_micros(micros), dice: Vec::new() }
    }

    /// The part that is not dice.
    pub fn number(&self) -> Decimal {
        self.number
    }

    /// Whether it is rolled.
    pub fn has_dice(&self) -> bool {
        !self.dice.is_empty()
    }

    /// For `hp`, which is always whole.
    pub(crate) fn as_whole(&self) -> i64 {
        self.number.units(0)
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.number = Decimal::from_micros(self.number.micros().saturating_add(other.number.micros()));
        other.dice.iter().for_each(|&dice| add_dice(&mut self.dice, dice));
    }

    pub(crate) fn input(&self) -> Input {
        Input { number: Number::from_micros(self.number.micros()), dice: self.dice.clone() }
    }

    /// The most that the dice add.
    pub(crate) fn highest_roll(&self) -> i128 {
        self.dice.iter().map(|dice| i128::from(dice.count) * i128::from(dice.sides)).sum()
    }

    pub(crate) fn percentage_of_hp(written: &str) -> Error {
        error!(
            "{} is a percentage, and hp is only ever added; write the whole number of hp that it comes to",
            quoted(written)
        )
    }

    /// A value of the stat called `name`, as a person writes it.
    pub(crate) fn parse_as(written: &str, name: &str) -> Result<Self> {
        if name == HP && written.trim_end().ends_with('%') {
            return Err(Self::percentage_of_hp(written));
        }
        written.parse::<Self>()?.checked_as(name)
    }

    /// Refuses a value past the limits, or one that does not suit the stat called `name`.
    pub(crate) fn checked_as(self, name: &str) -> Result<Self> {
        if self.number.micros().unsigned_abs() > Self::whole(limits::STAT).number.micros() as u64 {
            bail!(Limit: "{self} is too large for a stat; keep it within ±{}", grouped(limits::STAT));
        }
        if self.highest_roll() > limits::OUTCOMES as i128 {
            let limit = grouped(limits::OUTCOMES);
            bail!(Limit: "the dice can total more than the limit of {limit}; use fewer or smaller dice");
        }
        if name == HP && self.has_dice() {
            bail!("hp cannot be dice, as {self} is; write one whole number, such as their average");
        }
        if name == HP && self.number.places() > 0 {
            bail!("{self} is not a whole number, as hp must be; round it, or scale hp and hits up");
        }
        Ok(self)
    }
}

pub fn add_dice(all: &mut Vec<Dice>, more: Dice) {
    match all.binary_search_by_key(&more.sides, |dice| dice.sides) {
        _ if more.count == 0 => {}
        Ok(index) => all[index].count = all[index].count.saturating_add(more.count),
        Err(index) => all.insert(index, more),
    }
}

/// Reads `3`, `-0.5`, `12%`, `yes`, `no`, `d6` or `2d4+1`.
impl FromStr for Stat {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let plain = text.trim().to_lowercase().replace(['−', '–'], "-");
        if let Some(truth) =
            [["no", "false"], ["yes", "true"]].iter().position(|words| words.contains(&&*plain))
        {
            return Ok(Self::whole(truth as i64));
        }
        let fault =
            || error!("{} is not a stat's value; write it like 12, 0.5, 12%, yes or 2d6+1", quoted(text));
        let (mut total, mut numbers) = (Self::default(), 0);
        let terms = plain.strip_prefix('+').unwrap_or(&plain).replace('-', "+-");
        for term in terms.strip_prefix('+').unwrap_or(&terms).split('+') {
            let (sign, term) = term.strip_prefix('-').map_or((1, term.trim()), |rest| (-1, rest.trim()));
            let size = |digits: &str| match digits.bytes().all(|byte| byte.is_ascii_digit()) {
                true if !digits.is_empty() => Ok(digits.parse().unwrap_or(u32::MAX)),
                _ => Err(fault()),
            };
            if let Some((count, sides)) = term.split_once('d') {
                let dice =
                    Dice { count: if count.is_empty() { 1 } else { size(count)? }, sides: size(sides)? };
                // Tables write `0d0` for no dice at all.
                if dice.count > 0 && (sign < 0 || dice.sides == 0) {
                    bail!(
                        "{} takes dice away or has a die with no sides; only add dice, like 2d6-1",
                        quoted(text)
                    );
                }
                add_dice(&mut total.dice, dice);
                continue;
            }
            let (digits, divisor) = term.strip_suffix('%').map_or((term, 1), |digits| (digits.trim(), 100));
            numbers += 1;
            // `3-5` is a range of damage, not a sum.
            if numbers > 1
                || !digits.contains(|c: char| c.is_ascii_digit())
                || digits.contains(char::is_alphabetic)
            {
                return Err(fault());
            }
            let micros = digits.replace('_', "").parse::<Decimal>()?.micros();
            if micros % divisor != 0 {
                bail!("{} has more than six decimal places as a fraction; round it", quoted(text));
            }
            total.add(&Self::of_micros(sign * micros / divisor));
        }
        total.checked_as("")
    }
}

impl fmt::Display for Stat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts: Vec<_> =
            self.dice.iter().rev().map(|dice| format!("{}d{}", dice.count, dice.sides)).collect();
        if parts.is_empty() || self.number != Decimal::default() {
            parts.push(self.number.to_string());
        }
        f.pad(&parts.join("+").replace("+-", "-"))
    }
}

/// Stats by name. One that is missing counts as zero.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Stats(Vec<(Arc<str>, Stat)>);

impl Stats {
    pub fn classic(hp: i64, damage: i64, armor: i64) -> Self {
        Self(
            [(ARMOR, armor), (DAMAGE, damage), (HP, hp)]
                .map(|(name, value)| (name.into(), Stat::whole(value)))
                .into(),
        )
    }

    fn position(&self, name: &str) -> Result<usize, usize> {
        self.0.binary_search_by(|(known, _)| (**known).cmp(name))
    }

    /// `None` if it was never given, which is not the same as zero for a stage.
    pub fn given(&self, name: &str) -> Option<&Stat> {
        self.position(name).ok().map(|index| &self.0[index].1)
    }

    pub fn get(&self, name: &str) -> &Stat {
        self.given(name).unwrap_or(Stat::ZERO)
    }

    pub fn hp(&self) -> i64 {
        self.get(HP).as_whole()
    }

    pub fn set(&mut self, name: impl AsRef<str> + Into<Arc<str>>, value: Stat) {
        match self.position(name.as_ref()) {
            Ok(index) => self.0[index].1 = value,
            Err(index) => self.0.insert(index, (name.into(), value)),
        }
    }

    /// Sets a stat from a name and a value as a person writes them.
    pub fn set_written(&mut self, name: &str, value: &str) -> Result<()> {
        let name = checked_name(name)?;
        let value = Stat::parse_as(value, &name);
        self.set(name.as_str(), value.map_err(|error| error.at(&name))?);
        Ok(())
    }

    /// Replaces the stats that `other` gives.
    pub fn overlay(&mut self, other: &Self) {
        other.0.iter().for_each(|(name, value)| self.set(name.clone(), value.clone()));
    }

    pub fn add(&mut self, other: &Self) {
        for (name, value) in &other.0 {
            match self.position(name) {
                Ok(index) => self.0[index].1.add(value),
                Err(index) => self.0.insert(index, (name.clone(), value.clone())),
            }
        }
    }

    /// In alphabetical order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Stat)> + Clone {
        self.0.iter().map(|(name, value)| (&**name, value))
    }
}

/// A stat's name as formulas spell it.
pub fn checked_name(written: &str) -> Result<String> {
    match stat_name(written) {
        name if name.is_empty() => bail!("{} cannot name a stat; use letters or digits", quoted(written)),
        name => Ok(name),
    }
}

pub fn checked_stat(value: i64) -> Result<i64> {
    if !(-limits::STAT..=limits::STAT).contains(&value) {
        bail!(Limit: "{value} is too large for a stat; keep it within ±{}", grouped(limits::STAT));
    }
    Ok(value)
}

pub fn checked_boss_hp(value: i64) -> Result<i64> {
    if value < 1 {
        bail!("a boss has at least 1 hp, not {value}; use 1 or more");
    }
    if value > limits::BOSS_HP {
        bail!(Limit: "{value} is too large for a boss's hp; the limit is {}", grouped(limits::BOSS_HP));
    }
    Ok(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_read_and_written() {
        for (text, shown) in [
            ("+5", "5"),
            ("−0.25", "-0.25"),
            ("12.5 %", "0.125"),
            ("YES", "1"),
            ("false", "0"),
            ("D6", "1d6"),
            ("2d4 - 1", "2d4-1"),
            ("-1+d4+d8+d4", "1d8+2d4-1"),
            ("0d6", "0"),
            ("0d0+2", "2"),
        ] {
            assert_eq!(text.parse::<Stat>().unwrap().to_string(), shown);
        }
    }

    #[test]
    fn doubtful_values_are_refused() {
        for (text, cause) in [
            ("3-5", "not a stat's value"),
            ("", "not a stat's value"),
            ("--5", "not a stat's value"),
            ("d", "not a stat's value"),
            ("1d8 fire", "not a stat's value"),
            ("d8-d4", "only add dice"),
            ("2d0", "no sides"),
            ("0.00001%", "six decimal places"),
            ("1000000d1000000", "limit"),
            ("1000000000.5", "too large"),
        ] {
            assert!(text.parse::<Stat>().unwrap_err().to_string().contains(cause), "{text}");
        }
        assert!(["1.5", "d6", "100%"].iter().all(|hp| Stats::default().set_written("HP", hp).is_err()));
    }
}
