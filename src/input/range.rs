//! Ranges and whole numbers as flags and game files write them: `7`, `1..200`, `10..200:10,500`.

use crate::error::{Result, bail};
use crate::game::{Bosses, Grid, Range, Stride, checked_boss_hp, checked_stat};
use crate::limits;
use crate::words::{grouped, quoted};
use std::num::IntErrorKind::{NegOverflow, PosOverflow};

pub fn parse_whole(text: &str) -> Result<i64> {
    match text.trim().replace('−', "-").replace('_', "").parse() {
        Ok(value) => Ok(value),
        Err(cause) if [PosOverflow, NegOverflow].contains(cause.kind()) => {
            bail!(Limit: "{} is too large; use a smaller number", quoted(text))
        }
        Err(_) => bail!("{} is not a whole number; write digits only, like 100", quoted(text)),
    }
}

pub fn parse_boss_hp_range(text: &str) -> Result<Range> {
    parse_range(text, checked_boss_hp)
}

pub fn parse_stat_range(text: &str) -> Result<Range> {
    parse_range(text, checked_stat)
}

fn parse_range(text: &str, check: fn(i64) -> Result<i64>) -> Result<Range> {
    if text.split(',').count() > limits::RANGE_PARTS {
        bail!(Limit:
            "the list has more than the limit of {} parts; use ranges with steps",
            grouped(limits::RANGE_PARTS)
        );
    }
    if text.split(',').skip(1).any(|part| matches!(part.as_bytes(), [b'0', b'0'..=b'9', b'0'..=b'9', ..])) {
        bail!(
            "{} seems to have a thousands separator, but a comma starts a new value; leave it out",
            quoted(text)
        );
    }
    Range::union(text.split(',').map(|part| parse_stride(part, check)).collect::<Result<_>>()?)
}

fn parse_stride(text: &str, check: fn(i64) -> Result<i64>) -> Result<Stride> {
    let (span, step) = text.split_once(':').filter(|_| text.contains("..")).unwrap_or((text, "1"));
    let (first, last) = span.split_once("..").unwrap_or((span, span));
    let is_digits = |part: &str| {
        let digits = part.trim().trim_start_matches(['+', '-', '−']);
        !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b'_')
    };
    if ![first, last, step].into_iter().all(is_digits) {
        bail!("{} is not a whole number or a range; write it like 7, 1..200 or 10..200:10", quoted(text));
    }
    let (first, last, step) = (check(parse_whole(first)?)?, check(parse_whole(last)?)?, parse_whole(step)?);
    if first > last {
        bail!("the range {} runs backward; write {last}..{first}", quoted(text));
    }
    if step < 1 {
        bail!("the range {} has a step of {step}; use a step of 1 or more", quoted(text));
    }
    let count = ((last - first) / step) as u64 + 1;
    Ok(if count == 1 { Stride::single(first) } else { Stride { first, step, count } })
}

impl Bosses {
    /// Every combination of three ranges, each written like `7`, `1..200`, `10..200:10` or a comma list of those.
    pub fn grid(hp: &str, damage: &str, armor: &str) -> Result<Self> {
        Ok(Self::of_grid(Grid {
            hp: parse_boss_hp_range(hp).map_err(|error| error.at("hp"))?,
            damage: parse_stat_range(damage).map_err(|error| error.at("damage"))?,
            armor: parse_stat_range(armor).map_err(|error| error.at("armor"))?,
        }))
    }

    /// Sweeps the player's hp too, over a range written as for [`Bosses::grid`].
    ///
    /// ```
    /// # use lootsweep::{Bosses, Format, Game, Query, Solver};
    /// let solver = Solver::new(&Game::classic())?;
    /// let bosses = Bosses::grid("100", "8", "2")?.with_player_hp("50,100")?;
    /// let mut csv = Vec::new();
    /// Query::bosses(&solver, &bosses).columns(["player_hp", "min_win_cost"]).write(Format::Csv, &mut csv)?;
    /// assert_eq!(csv, b"player_hp,min_win_cost\n50,138\n100,91\n");
    /// # Ok::<(), lootsweep::Error>(())
    /// ```
    pub fn with_player_hp(self, range: &str) -> Result<Self> {
        Ok(Self { player_hp: Some(parse_stat_range(range)?), ..self })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_are_sorted_and_rid_of_repeats() {
        for (text, expected) in [
            ("7", "7"),
            ("9, 1..3,2", "1 to 9 (4 values)"),
            ("10..205:10", "10 to 200 in steps of 10"),
            ("-2..1_000", "-2 to 1,000"),
            ("1..1000000000,5..900000000:7", "1 to 1,000,000,000"),
            ("1..5:9223372036854775807", "1"),
        ] {
            assert_eq!(parse_stat_range(text).unwrap().in_words(), expected);
        }
    }

    #[test]
    fn faults_are_explained() {
        for (text, cause) in [
            ("9..1", "write 1..9"),
            ("1..9:0", "step"),
            ("1-9", "like 7"),
            ("1..", "like 7"),
            ("", "like 7"),
            ("5:2", "like 7"),
            ("1,000", "thousands"),
            ("0..5", "at least 1 hp"),
            ("1..99999999999999999999", "too large"),
            ("1..100000000:2,1..100000000:3", "overlap"),
        ] {
            assert!(parse_boss_hp_range(text).unwrap_err().to_string().contains(cause), "{text}");
        }
    }
}
