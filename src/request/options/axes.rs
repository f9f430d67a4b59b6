//! The ranges in `--set`, `--budget` and `--confidence`, along which `sweep bosses` repeats itself.

use crate::analysis::GameAxis;
use crate::error::{Result, bail};
use crate::game::Decimal;
use crate::input::parse_axis;
use crate::words::grouped;

/// Each value is a game of its own to load and fold.
const MOST_VALUES: u64 = 10_000;

/// What a flag gave.
pub struct Swept<T> {
    /// With a range, its lowest value.
    pub value: T,
    pub axis: Option<GameAxis>,
}

/// Reads one value, or a range of them. `axis` names the range's column.
pub fn swept<T>(
    text: &str,
    parse: impl Fn(&str) -> Result<T>,
    axis: impl FnOnce(Vec<Decimal>) -> GameAxis,
) -> Result<Swept<T>> {
    let is_numbers = text.chars().all(|c| c.is_ascii_digit() || ".,:%- ".contains(c));
    if !is_numbers || !(text.contains("..") || text.contains(',')) {
        return Ok(Swept { value: parse(text)?, axis: None });
    }
    if text.split(',').skip(1).any(|part| part.starts_with('0') && part[1..].starts_with(char::is_numeric)) {
        bail!("a comma parts the values of a list; write a number without one");
    }
    let range = parse_axis(text)?;
    if range.len() > MOST_VALUES {
        bail!(Limit: "it has more than the limit of {} values; give it a larger step", grouped(MOST_VALUES));
    }
    let values = Vec::from_iter((0..range.len()).map(|index| range.value(index).number()));
    // The last is tried too, so that no row is written before it is refused.
    parse(&values[values.len() - 1].to_string())?;
    Ok(Swept { value: parse(&values[0].to_string())?, axis: Some(axis(values)) })
}

/// Reads `NAME.FIELD=VALUE`, whose value may be a range.
pub fn setting(text: &str) -> Result<Swept<String>> {
    let Some((target, value)) = text.rsplit_once('=') else {
        return Ok(Swept { value: text.into(), axis: None });
    };
    swept(value, |value| Ok(format!("{target}={value}")), |values| GameAxis::setting(target, values))
}
