//! The damage of one turn, with its odds.

use super::vector::{convolve, pad};
use crate::combat::strikes::check_turn;
use crate::error::{Result, bail};
use crate::limits;
use crate::words::grouped;
use num_integer::Integer;
use pulp::Arch;

/// Multiplications that adding up one turn's strikes may take: about a second.
const MOST_STRIKE_WORK: f64 = 4e9;
pub const THIN_BANDS: usize = 64;

#[derive(Debug, Clone, PartialEq)]
pub struct Blow {
    /// Every damage is a multiple of this.
    pub unit: i64,
    /// In units, ascending.
    pub outcomes: Vec<(i64, f64)>,
    /// In units.
    pub mean: f64,
    pub variance: f64,
    /// The hit and the strikes, of a blow that can only be drawn.
    pub parts: Option<Box<[Blow; 2]>>,
}

/// The two ends of each band of outcomes, with the odds that keep its mean.
pub fn thinned(outcomes: &[(i64, f64)]) -> Vec<(i64, f64)> {
    let mut ends = Vec::new();
    for band in outcomes.chunks(outcomes.len().div_ceil(THIN_BANDS)) {
        let (low, high) = (band[0].0, band[band.len() - 1].0);
        let odds_of = |end: i64| -> f64 {
            let nearness = |value: i64| 1.0 - (value - end).abs() as f64 / (high - low).max(1) as f64;
            band.iter().map(|&(value, odds)| odds * nearness(value)).sum()
        };
        ends.extend([low, high].map(|end| (end, odds_of(end))).into_iter().take(band.len()));
    }
    ends
}

fn common_unit(outcomes: &[(i64, f64)]) -> i64 {
    let mut unit = 0;
    for (damage, _) in outcomes {
        unit = damage.gcd(&unit);
        if unit == 1 {
            break;
        }
    }
    unit.max(1)
}

/// Added in halves, since a plain sum of many equal odds rounds the same way each time.
fn total_odds(outcomes: &[(i64, f64)]) -> f64 {
    if outcomes.len() <= 16 {
        return outcomes.iter().map(|(_, odds)| odds).sum();
    }
    let (front, back) = outcomes.split_at(outcomes.len() / 2);
    total_odds(front) + total_odds(back)
}

impl Blow {
    /// The odds are scaled to add up to 1, so that no error in their sum is multiplied turn after turn.
    pub fn new(outcomes: &[(i64, f64)]) -> Self {
        let (unit, total) = (common_unit(outcomes), total_odds(outcomes));
        let in_units = |damage: i64| if unit == 1 { damage } else { damage / unit };
        Self::in_units(
            unit,
            outcomes.iter().map(|&(damage, odds)| (in_units(damage), odds / total)).collect(),
        )
    }

    /// Its outcomes are only the least and the most, with the true mean. So they overstate the variance.
    pub fn in_parts(hit: &[(i64, f64)], strikes: &[(i64, f64)]) -> Self {
        let parts = [hit, strikes].map(Self::new);
        let [least, most] = [Self::least, Self::most]
            .map(|end| parts.iter().map(|part| end(part) * part.unit).product::<i64>());
        if least == most {
            return Self::new(&[(most, 1.0)]);
        }
        let mean: f64 = parts.iter().map(|part| part.mean * part.unit as f64).product();
        let share = ((mean - least as f64) / (most - least) as f64).clamp(0.0, 1.0);
        Self { parts: Some(parts.into()), ..Self::new(&[(least, 1.0 - share), (most, share)]) }
    }

    fn in_units(unit: i64, outcomes: Vec<(i64, f64)>) -> Self {
        let mean: f64 = outcomes.iter().map(|&(damage, odds)| damage as f64 * odds).sum();
        let variance = outcomes.iter().map(|&(damage, odds)| (damage as f64 - mean).powi(2) * odds).sum();
        Self { unit, outcomes, mean, variance, parts: None }
    }

    pub fn least(&self) -> i64 {
        self.outcomes[0].0
    }

    pub fn most(&self) -> i64 {
        self.outcomes[self.outcomes.len() - 1].0
    }

    /// The outcomes that deal something.
    pub fn landed(&self) -> &[(i64, f64)] {
        &self.outcomes[usize::from(self.least() == 0)..]
    }

    pub fn odds_of_landing(&self) -> f64 {
        total_odds(self.landed())
    }

    /// The same against a target with at most `cap` units of hp, for which all larger blows are alike.
    pub fn capped(&self, cap: i64) -> Self {
        let (within, beyond) =
            self.outcomes.split_at(self.outcomes.partition_point(|&(damage, _)| damage < cap));
        let fatal = (!beyond.is_empty()).then(|| (cap, total_odds(beyond)));
        Self::in_units(self.unit, within.iter().copied().chain(fatal).collect())
    }
}

/// As [`of_strikes`], for a caller that has not checked the size of a turn.
pub fn total_of_strikes(hit: &[(i64, f64)], strikes: &[(i64, f64)]) -> Result<Vec<(i64, f64)>> {
    check_turn(hit[hit.len() - 1].0, strikes[strikes.len() - 1].0)?;
    if let [(1, _)] = strikes { Ok(hit.into()) } else { of_strikes(Arch::new(), hit, strikes) }
}

/// The total of a random number of strikes, each rolled apart.
pub fn of_strikes(arch: Arch, hit: &[(i64, f64)], strikes: &[(i64, f64)]) -> Result<Vec<(i64, f64)>> {
    if let [(damage, _)] = hit {
        let totals = strikes.iter().map(|&(count, odds)| (count * damage, odds));
        return Ok(if *damage == 0 { vec![(0, 1.0)] } else { totals.collect() });
    }
    let (hit, most_strikes) = (Blow::new(hit), strikes[strikes.len() - 1].0);
    let totals = hit.most() as f64 * most_strikes as f64;
    if totals > limits::DAMAGE_TOTALS as f64
        || totals * (most_strikes * hit.outcomes.len() as i64) as f64 > MOST_STRIKE_WORK
    {
        let (count, most) = (grouped(most_strikes), grouped(hit.most() * hit.unit));
        bail!(Limit: "{count} strikes of up to {most} are past the limit of what one turn can add up; use fewer strikes, or scale hits and hp down");
    }
    let (mut mixed, mut row, mut padded) = (vec![0.0; totals as usize + 1], vec![1.0], Vec::new());
    let mut struck = 0;
    for &(count, weight) in strikes {
        while struck < count {
            pad(&row, &mut padded);
            convolve(arch, &padded, &hit.outcomes, row.len() + (hit.most() - hit.least()) as usize, &mut row);
            struck += 1;
        }
        mixed[(count * hit.least()) as usize..]
            .iter_mut()
            .zip(&row)
            .for_each(|(sum, odds)| *sum += weight * odds);
    }
    Ok((0..)
        .zip(mixed)
        .filter(|(_, odds)| *odds > 0.0)
        .map(|(damage, odds)| (damage * hit.unit, odds))
        .collect())
}
