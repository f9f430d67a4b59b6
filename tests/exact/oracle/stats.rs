//! Stats as fractions and dice, and the values that they can roll.

use num_rational::Ratio;
use std::collections::BTreeMap;
use std::fmt;

pub type Exact = Ratio<i64>;

pub fn whole(number: i64) -> Exact {
    number.into()
}

pub fn fraction(numerator: i64, denominator: i64) -> Exact {
    Exact::new(numerator, denominator)
}

pub fn float(value: Exact) -> f64 {
    *value.numer() as f64 / *value.denom() as f64
}

/// As a table writes it: to six places, with halves going up.
pub fn written(value: Exact) -> String {
    float((value * 1_000_000 + fraction(1, 2)).floor() / 1_000_000).to_string()
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Stat {
    pub number: Exact,
    /// The sides of each die.
    pub dice: Vec<i64>,
}

impl fmt::Display for Stat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dice: String = self.dice.iter().map(|sides| format!("d{sides}+")).collect();
        f.write_str(&(dice + &written(self.number)).replace("+-", "-"))
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Stats(pub BTreeMap<&'static str, Stat>);

impl Stats {
    pub fn of(&self, name: &str) -> Exact {
        self.0.get(name).map_or(whole(0), |stat| stat.number)
    }

    pub fn hp(&self) -> i64 {
        self.of("hp").to_integer()
    }

    pub fn set(&mut self, name: &'static str, number: impl Into<Exact>) {
        self.0.entry(name).or_default().number = number.into();
    }

    pub fn add(&mut self, other: &Self) {
        for (name, stat) in &other.0 {
            let total = self.0.entry(name).or_default();
            total.number += stat.number;
            total.dice.extend(&stat.dice);
        }
    }

    /// A stat's dice without its number.
    pub fn dice(&self, name: &str) -> Luck {
        let sides = self.0.get(name).map_or(&[][..], |stat| &stat.dice);
        sides.iter().fold(Luck::sure(0), |total, &sides| total.plus(&Luck::roll(1, sides)))
    }

    pub fn rolled(&self, name: &str) -> Luck {
        self.dice(name).map(|dice| dice + self.of(name))
    }
}

/// The odds of each value.
#[derive(Debug, Clone)]
pub struct Luck(pub BTreeMap<Exact, Exact>);

impl Luck {
    pub fn sure(value: impl Into<Exact>) -> Self {
        Self([(value.into(), whole(1))].into())
    }

    pub fn roll(low: i64, high: i64) -> Self {
        let high = high.max(low);
        Self((low..=high).map(|value| (whole(value), fraction(1, high - low + 1))).collect())
    }

    pub fn chance(odds: Exact) -> Self {
        let odds = odds.clamp(whole(0), whole(1));
        let outcomes = [(whole(0), whole(1) - odds), (whole(1), odds)];
        Self(outcomes.into_iter().filter(|(_, odds)| *odds > whole(0)).collect())
    }

    pub fn then(&self, next: impl Fn(Exact) -> Self) -> Self {
        let mut mixed = BTreeMap::new();
        for (&value, &odds) in &self.0 {
            for (result, more_odds) in next(value).0 {
                *mixed.entry(result).or_default() += odds * more_odds;
            }
        }
        Self(mixed)
    }

    pub fn map(&self, change: impl Fn(Exact) -> Exact) -> Self {
        self.then(|value| Self::sure(change(value)))
    }

    pub fn plus(&self, other: &Self) -> Self {
        self.then(|value| other.map(|more| value + more))
    }

    /// Rounded down and never below 0, as hits and strikes are.
    pub fn counted(&self) -> Vec<(i64, Exact)> {
        let rounded = self.map(|value| value.floor().max(whole(0)));
        rounded.0.into_iter().map(|(value, odds)| (value.to_integer(), odds)).collect()
    }
}
