//! Tables of outcomes, each drawn from with one random number.

use super::Varying;
use crate::formula::syntax::term::{Link, Operator, Term};
use crate::formula::{Formula, Input, Number};
use fastrand::Rng;
use std::sync::{Arc, OnceLock};

/// Tables that one formula may have, and about the outcomes that one may take to make. Past these a program is quicker in all.
const MOST_TABLES: usize = 64;
const MOST_OUTCOMES: f64 = 1_200.0;
/// Entries of the guide for each outcome. More make a second look rarer.
const GUIDE_SIZE: usize = 4;

/// Outcomes in ascending order, so that more luck never gives less.
#[derive(Clone)]
pub struct Table {
    /// Each outcome, after the most luck that gives it.
    outcomes: Arc<[(u64, i64)]>,
    /// By the leading bits of the luck: the first outcome that it can give.
    guide: Arc<[u16]>,
    shift: u32,
}

impl Table {
    fn new(formula: &Formula, inputs: &[Input], denominator: i64) -> Option<Self> {
        let (mut outcomes, mut total) = (Vec::new(), 0.0);
        for (value, odds) in formula.distribution(inputs).ok()?.outcomes() {
            let Number::Small(numerator, _) = value.times(&denominator.into()).floor() else { return None };
            total += odds;
            outcomes.push(((total * u64::MAX as f64) as u64, numerator));
        }
        u16::try_from(outcomes.len()).ok()?;
        outcomes.last_mut()?.0 = u64::MAX;
        let entries = (GUIDE_SIZE * outcomes.len()).next_power_of_two();
        let (shift, mut first) = (u64::BITS - entries.ilog2(), 0);
        let guide = (0..entries as u64).map(|entry| {
            while outcomes[first].0 < entry << shift {
                first += 1;
            }
            first as u16
        });
        Some(Self { guide: guide.collect(), outcomes: outcomes.into(), shift })
    }

    #[inline]
    pub fn draw(&self, luck: &mut Rng) -> i64 {
        let drawn = luck.u64(..);
        let mut place = usize::from(self.guide[(drawn >> self.shift) as usize]);
        // One step is common and cannot be foreseen, so it is taken without a branch.
        place += usize::from(self.outcomes[place].0 < drawn);
        while self.outcomes[place].0 < drawn {
            place += 1;
        }
        self.outcomes[place].1
    }
}

/// A table for each combination of the counters' values that a formula tells apart. Each is made when it is first needed.
pub struct Tables {
    /// By read: the value from which on all are alike.
    caps: Vec<i64>,
    denominator: i64,
    tables: Box<[OnceLock<Option<Table>>]>,
}

impl Tables {
    pub fn new(formula: &Formula, reads: &[Varying], denominator: i64) -> Option<Self> {
        if !formula.rolls() || reads.iter().any(|read| *read != Varying::Counter) {
            return None;
        }
        let (mut tree, mut caps) = (formula.tree().clone(), vec![0; reads.len()]);
        find_caps(&mut tree, None, &mut caps);
        let count = caps.iter().try_fold(1_usize, |count, &cap| count.checked_mul(cap as usize + 1))?;
        (count <= MOST_TABLES && outcomes(&mut tree) <= MOST_OUTCOMES).then(|| Self {
            caps,
            denominator,
            tables: (0..count).map(|_| OnceLock::new()).collect(),
        })
    }

    /// `None` if the formula fails for some roll.
    #[inline(always)]
    pub fn of(&self, formula: &Formula, counter: impl Fn(usize) -> i64) -> Option<&Table> {
        let mut index = 0;
        for (read, &cap) in self.caps.iter().enumerate() {
            index = index * (cap + 1) + counter(read).min(cap);
        }
        self.tables[index as usize].get().unwrap_or_else(|| self.made(formula, index)).as_ref()
    }

    #[cold]
    fn made(&self, formula: &Formula, index: i64) -> &Option<Table> {
        let (mut inputs, mut rest) = (vec![Input::default(); self.caps.len()], index);
        for (input, cap) in inputs.iter_mut().zip(&self.caps).rev() {
            (input.number, rest) = ((rest % (cap + 1)).into(), rest / (cap + 1));
        }
        self.tables[index as usize].get_or_init(|| Table::new(formula, &inputs, self.denominator))
    }
}

/// `cap` is set where the term's values are all alike from there on.
fn find_caps(term: &mut Term, cap: Option<i64>, caps: &mut [i64]) {
    let cap_before = |link: &Link| match link.operator {
        Operator::And | Operator::Or => Some(1),
        operator if operator.is_comparison() => {
            Some(link.operand.number()?.floor_capped().clamp(0, MOST_TABLES as i64) + 1)
        }
        _ => None,
    };
    match term {
        Term::Stat(read, _) => caps[*read] = caps[*read].max(cap.unwrap_or(MOST_TABLES as i64)),
        Term::If(parts) => {
            parts.iter_mut().zip([Some(1), None, None]).for_each(|(part, cap)| find_caps(part, cap, caps))
        }
        Term::Chain(first, links) => {
            find_caps(first, links.first().and_then(cap_before), caps);
            for link in links {
                find_caps(
                    &mut link.operand,
                    matches!(link.operator, Operator::And | Operator::Or).then_some(1),
                    caps,
                );
            }
        }
        _ => term.parts_mut().into_iter().for_each(|part| find_caps(part, None, caps)),
    }
}

/// About how many outcomes are weighed to find a term's distribution.
fn outcomes(term: &mut Term) -> f64 {
    match term {
        Term::Dice(dice, _) => f64::from(dice.count) * f64::from(dice.sides),
        Term::Chance(_) => 2.0,
        Term::Roll(ends, _) => match (ends[0].number(), ends[1].number()) {
            (Some(low), Some(high)) => high.minus(low).to_f64() + 1.0,
            _ => f64::INFINITY,
        },
        Term::Chain(first, links) => {
            links.iter_mut().fold(outcomes(first), |left, link| match link.operator {
                Operator::Multiply | Operator::Divide | Operator::Power | Operator::Min | Operator::Max => {
                    left * outcomes(&mut link.operand)
                }
                _ => left + outcomes(&mut link.operand) - 1.0,
            })
        }
        Term::Pool(pool) => {
            let counts = pool.counts.iter_mut().map(|count| {
                count.number().map_or_else(|| outcomes(&mut count.clone()) + 8.0, Number::to_f64)
            });
            counts.product::<f64>() * outcomes(&mut pool.roll)
        }
        Term::Scope(_, parts) => outcomes(&mut parts[0]) * outcomes(&mut parts[1]),
        _ => 1.0 + term.parts_mut().into_iter().map(|part| outcomes(part) - 1.0).sum::<f64>(),
    }
}
