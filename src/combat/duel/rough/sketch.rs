//! A turn's damage, rounded one way to a few dozen values.
//!
//! A sketch is how often it lands, a unit, and a *shape*: what it deals when it lands, in units. Hits that differ only in
//! size or in how often they miss then have one shape, and share the tables that are most of the work.

use crate::combat::duel::odds::{Blow, of_strikes};
use crate::formula::{Envelope, Span};
use crate::limits;
use pulp::Arch;

/// A hit with more atoms that land is a sum of rolls. Its shape differs from cell to cell, so it gets half the units.
const MOST_PLAIN_ATOMS: usize = 128;
/// Odds are rounded to this, so that equal shapes are found equal however they were worked out.
const LEAST_ODDS: f64 = 1.0 / (1_u64 << 44) as f64;
/// For the same reason a value this close to a whole number of units is that number. The unit makes up for it.
const NUDGE: f64 = 1e-9;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Rounding {
    Down,
    Up,
}

impl Rounding {
    /// The end of an amount, which is never below zero.
    #[inline]
    pub fn end(self, span: Span) -> f64 {
        if self == Self::Up { span.high } else { span.low }.max(0.0)
    }
}

/// The least and the most of one end of a turn's damage; `None` past the limit of a hit.
pub fn extremes(hit: &Envelope, strikes: &Envelope, rounding: Rounding) -> Option<[i64; 2]> {
    let [hit, strikes] = [hit, strikes].map(|amount| {
        let ends = amount.atoms().iter().map(|atom| Span::at(rounding.end(atom.span)));
        let span = ends.reduce(Span::hull).expect("something happens");
        [span.low as i64, span.high as i64]
    });
    let most = hit[1].checked_mul(strikes[1]).filter(|&most| most.max(hit[1]) <= limits::HIT)?;
    Some([hit[0] * strikes[0], most])
}

pub struct Sketch {
    pub landing: f64,
    pub unit: f64,
    /// Ascending, and empty if it never lands.
    pub shape: Vec<(i64, f64)>,
}

impl Sketch {
    /// `None` if the strikes are too many to add up.
    pub fn new(
        hit: &Envelope,
        strikes: &Envelope,
        rounding: Rounding,
        units: f64,
        arch: Arch,
    ) -> Option<Self> {
        let is_plain = hit.atoms().iter().filter(|atom| atom.span.high > 0.0).count() <= MOST_PLAIN_ATOMS;
        let (unit, mut outcomes) = in_units(hit, rounding, if is_plain { units } else { units / 2.0 });
        let counts =
            merged(strikes.atoms().iter().map(|atom| (rounding.end(atom.span) as i64, atom.odds)).collect());
        if !matches!(counts[..], [(1, _)]) {
            outcomes = of_strikes(arch, &outcomes, &counts).ok()?;
        }
        outcomes.retain(|&(units, _)| units > 0);
        let landing: f64 = outcomes.iter().map(|(_, odds)| odds).sum();
        let grained = |odds: f64| (odds / LEAST_ODDS + 0.5) as i64 as f64 * LEAST_ODDS;
        outcomes.iter_mut().for_each(|(_, odds)| *odds = grained(*odds / landing));
        outcomes.retain(|&(_, odds)| odds > 0.0);
        Some(Self { landing: grained(landing).min(1.0), unit, shape: outcomes })
    }

    pub fn mean(&self) -> f64 {
        self.landing * self.unit * self.shape.iter().map(|&(units, odds)| units as f64 * odds).sum::<f64>()
    }

    pub fn blow(&self) -> Blow {
        Blow::new(&self.shape)
    }
}

/// A unit, and one strike's outcomes in it.
fn in_units(hit: &Envelope, rounding: Rounding, usual_units: f64) -> (f64, Vec<(i64, f64)>) {
    let ends = hit.atoms().iter().map(|atom| (rounding.end(atom.span), atom.odds));
    let (mut landing, mut sum, mut inverses, mut least) = (0.0, 0.0, 0.0, f64::MAX);
    for (damage, odds) in ends.clone().filter(|&(damage, _)| damage >= 1.0) {
        (landing, sum, inverses) = (landing + odds, sum + odds * damage, inverses + odds / damage);
        least = least.min(damage);
    }
    // The harmonic mean keeps a rare and huge hit from coarsening all the others.
    let usual = if landing > 0.0 { (sum / landing).min(8.0 * landing / inverses) } else { 0.0 };
    let unit = usual / usual_units;
    if unit <= 1.0 {
        return (1.0, merged(ends.map(|(damage, odds)| (damage as i64, odds)).collect()));
    }
    // Rounding a large hit down to a whole number would blur its shape, so the unit allows for that instead.
    let keeps_fractions = least >= usual_units;
    let units = |damage: f64| {
        let units = if keeps_fractions && damage >= 1.0 { damage } else { damage as i64 as f64 } / unit;
        (units + if rounding == Rounding::Up { 1.0 - NUDGE } else { NUDGE }) as i64
    };
    let allowance = match rounding {
        Rounding::Up => 1.0 + 2.0 * NUDGE,
        Rounding::Down if keeps_fractions => 1.0 - 2.0 * NUDGE - 1.0 / least,
        Rounding::Down => 1.0 - 2.0 * NUDGE,
    };
    (unit * allowance, merged(ends.map(|(damage, odds)| (units(damage), odds)).collect()))
}

/// Sorted, with equal values merged.
fn merged(mut outcomes: Vec<(i64, f64)>) -> Vec<(i64, f64)> {
    let most = outcomes.iter().map(|&(value, _)| value).max().unwrap_or(0);
    if most < 4 * outcomes.len() as i64 {
        let mut odds_of = vec![0.0; most as usize + 1];
        outcomes.drain(..).for_each(|(value, odds)| odds_of[value as usize] += odds);
        outcomes.extend((0..).zip(odds_of).filter(|&(_, odds)| odds > 0.0));
        return outcomes;
    }
    outcomes.sort_by_key(|&(value, _)| value);
    outcomes.dedup_by(|next, kept| (next.0 == kept.0).then(|| kept.1 += next.1).is_some());
    outcomes
}
