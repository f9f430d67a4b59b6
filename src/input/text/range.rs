//! Ranges and whole numbers as flags and game files write them: `7`, `1..200`, `10..200:10,500`.

use crate::error::{Result, bail};
use crate::game::{ARMOR, Axis, Bosses, DAMAGE, Grid, HP, Range, Stat, Stride};
use crate::game::{checked_boss_hp, checked_name, checked_stat};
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

/// A stat's values in a grid. Its ranges may have decimals, and its list may hold anything that a stat can be.
pub fn parse_axis(text: &str) -> Result<Axis> {
    let (mut strides, mut rolled) = (Vec::new(), Vec::new());
    for part in parts(text)? {
        let (span, step) = part.split_once(':').filter(|_| part.contains("..")).unwrap_or((part, "1"));
        let (first, last) = span.split_once("..").unwrap_or((span, span));
        match [first, last, step].map(str::parse::<Stat>) {
            [Ok(value), ..] if value.has_dice() && !part.contains("..") => rolled.push(value),
            [Ok(first), Ok(last), Ok(step)]
                if [&first, &last, &step].iter().all(|value| !value.has_dice()) =>
            {
                let [first, last, step] = [first, last, step].map(|value| value.number());
                if first > last {
                    bail!("the range {} runs backward; write {last}..{first}", quoted(part));
                }
                if step.micros() <= 0 {
                    bail!("the range {} has a step of {step}; use a step above 0", quoted(part));
                }
                let count = ((last.micros() - first.micros()) / step.micros()) as u64 + 1;
                strides.push(Stride {
                    first: first.micros(),
                    step: if count > 1 { step.micros() } else { Stat::whole(1).number().micros() },
                    count,
                });
            }
            [Err(error), ..] | [_, Err(error), _] | [.., Err(error)]
                if part.replace("..", "").contains('.') =>
            {
                return Err(error);
            }
            // A step may be far larger than any stat.
            _ => strides.extend(parse_stat_range(part)?.scaled(Stat::whole(1).number().micros()).as_stride()),
        }
    }
    if rolled.is_empty() {
        return Range::union(strides).map(Axis::Numbers);
    }
    if strides.iter().any(|stride| stride.count > 1) {
        bail!("{} mixes dice with a range; list each value", quoted(text));
    }
    rolled.extend(strides.iter().map(|stride| Stat::of_micros(stride.first)));
    rolled.sort_by_key(|value| {
        (value.highest_roll() * 1_000_000 + i128::from(value.number().micros()), value.clone())
    });
    rolled.dedup();
    Ok(Axis::Listed(rolled))
}

fn parse_range(text: &str, check: fn(i64) -> Result<i64>) -> Result<Range> {
    Range::union(parts(text)?.map(|part| parse_stride(part, check)).collect::<Result<_>>()?)
}

fn parts(text: &str) -> Result<impl Iterator<Item = &str>> {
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
    Ok(text.split(','))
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
        Self::of_grid(Grid::default()).with_stat(HP, hp)?.with_stat(DAMAGE, damage)?.with_stat(ARMOR, armor)
    }

    /// The same grid with these values of one stat, or of hp. A grid must give every stat of the boss that the rules read.
    ///
    /// ```
    /// let bosses = lootsweep::Bosses::default().with_stat("hp", "10..50:10")?.with_stat("evasion", "0..0.3:0.1")?;
    /// # Ok::<(), lootsweep::Error>(())
    /// ```
    pub fn with_stat(mut self, name: &str, range: &str) -> Result<Self> {
        let name = checked_name(name)?;
        if self.roster.is_some() {
            bail!("a roster has no ranges; give each of its bosses the stat");
        }
        if name == HP {
            self.grid.hp = parse_boss_hp_range(range).map_err(|error| error.at(HP))?;
        } else {
            let axis = parse_axis(range).map_err(|error| error.at(&name))?;
            self.grid.stats.insert(name, axis);
        }
        Ok(self)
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

    /// Sweeps the player's level too, in place of each fight's own. The game must have a level table.
    pub fn with_levels(self, range: &str) -> Result<Self> {
        Ok(Self { levels: Some(parse_stat_range(range)?), ..self })
    }

    /// Sweeps a base stat of the player too, over values written as for [`Bosses::with_stat`].
    pub fn with_player_stat(mut self, name: &str, range: &str) -> Result<Self> {
        let name = checked_name(name)?;
        if name == HP {
            return self.with_player_hp(range);
        }
        let axis = parse_axis(range).map_err(|error| error.at(&name))?;
        self.player_stats.insert(name, axis);
        Ok(self)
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
