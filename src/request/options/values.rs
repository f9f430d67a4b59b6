//! The kinds of value that several flags take.

use crate::error::{Result, bail, error};
use crate::formula::{Formula, Purpose};
use crate::game::{Decimal, Stat, checked_name};
use crate::input::parse_whole;
use crate::words::grouped;
use std::fmt::Display;
use std::ops::RangeInclusive;

pub fn formula(purpose: Purpose) -> impl Fn(&str) -> Result<Formula> {
    move |text| Formula::parse(text, purpose)
}

pub fn count_in<T: TryFrom<i64> + PartialOrd + Display>(
    allowed: RangeInclusive<T>,
) -> impl Fn(&str) -> Result<T> {
    move |text| {
        let count = T::try_from(parse_whole(text)?).ok().filter(|count| allowed.contains(count));
        count.ok_or_else(|| error!("give {} to {}", allowed.start(), grouped(allowed.end())))
    }
}

pub fn count(text: &str) -> Result<u32> {
    count_in(0..=u32::MAX)(text)
}

pub fn share(text: &str) -> Result<Decimal> {
    match text.parse::<Stat>() {
        Ok(share) if !text.contains(char::is_alphabetic) && share.number() >= Decimal::default() => {
            Ok(share.number())
        }
        _ => bail!("write a share that is not negative, like 0.8 or 80%"),
    }
}

/// A stat's name, and the text after the `=`.
pub fn split_stat<'a>(text: &'a str, example: &str) -> Result<(String, &'a str)> {
    match text.split_once('=') {
        Some((name, value)) => Ok((checked_name(name)?, value)),
        None => bail!("write the stat's name and its value, like {example}"),
    }
}
