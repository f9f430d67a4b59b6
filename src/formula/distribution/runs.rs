//! Every value that a roll can have, with its odds.
//!
//! Values are exact, and only the odds are floats. They are kept as *runs* of evenly spaced values,
//! because dice stay runs under most of what formulas do to them: `round(2.5 + 2d6)` is a running sum
//! and a change of the first value, where a list of values would need 36 fractions added and sorted.

use crate::formula::Number;
use crate::formula::syntax::term::{Cause, Function, Operator};
use crate::limits;

/// The work that one pair of exact values counts for, where a pair of floats counts for 1.
const EXACT_PAIR: usize = 100;
/// Runs kept apart before overlapping ones are merged. Merging costs a sort of their values.
const LOOSE_RUNS: usize = 24;

/// The work that one use of a formula may still do.
pub struct Allowance(usize);

impl Default for Allowance {
    fn default() -> Self {
        Self(limits::ROLL_PAIRS * EXACT_PAIR)
    }
}

impl Allowance {
    /// For a try that can be made again with less to do.
    pub fn brief() -> Self {
        Self(Self::default().0 / 32)
    }

    fn spend(&mut self, work: usize) -> Result<(), Cause> {
        self.0 = self.0.checked_sub(work).ok_or(Cause::TooManyOutcomes)?;
        Ok(())
    }

    pub fn spend_exact(&mut self, pairs: usize) -> Result<(), Cause> {
        self.spend(pairs.saturating_mul(EXACT_PAIR))
    }
}

/// The pairs of small values that one step with this value costs as much as, beyond its own one.
fn surcharge(value: &Number) -> usize {
    let bits = if value.is_big() { value.bits() as usize } else { 0 };
    bits / 2 + (bits / 64).pow(2)
}

/// Every value of a run can happen, even if its odds have rounded to zero.
#[derive(Debug, Clone)]
struct Run {
    first: Number,
    /// Positive.
    step: Number,
    odds: Vec<f64>,
}

impl Run {
    fn point(value: Number, odds: f64) -> Self {
        Self { first: value, step: Number::ONE, odds: vec![odds] }
    }

    fn value(&self, index: usize) -> Number {
        self.first.plus(&self.step.times(&(index as i64).into()))
    }

    fn outcomes(&self) -> impl Iterator<Item = (Number, f64)> {
        self.odds.iter().enumerate().map(|(index, &odds)| (self.value(index), odds))
    }

    fn weighted(mut self, weight: f64) -> Self {
        if weight != 1.0 {
            self.odds.iter_mut().for_each(|odds| *odds *= weight);
        }
        self
    }

    fn scaled(mut self, factor: &Number) -> Self {
        if factor.is_zero() {
            return Self::point(Number::ZERO, self.odds.iter().sum());
        }
        let (first, step) = (self.first.times(factor), self.step.times(factor));
        if factor.is_negative() {
            let first = self.value(self.odds.len() - 1).times(factor);
            self.odds.reverse();
            return Self { first, step: step.negated(), odds: self.odds };
        }
        Self { first, step, odds: self.odds }
    }

    /// How many values are below `edge`, or at most `edge`.
    fn count_below(&self, edge: &Number, or_equal: bool) -> usize {
        let steps = edge.minus(&self.first).over(&self.step);
        let count =
            if or_equal { steps.floor_capped().saturating_add(1) } else { steps.ceil().floor_capped() };
        count.clamp(0, self.odds.len() as i64) as usize
    }
}

/// The odds of the sum of two runs with one step.
fn convolved(left: &[f64], right: &[f64], allowance: &mut Allowance) -> Result<Vec<f64>, Cause> {
    let length = left.len() + right.len() - 1;
    let is_die = |odds: &[f64]| odds.len() > 3 && odds.iter().all(|&each| each == odds[0]);
    if let Some((die, other)) = [(right, left), (left, right)].into_iter().find(|(die, _)| is_die(die)) {
        allowance.spend(2 * length)?;
        // The second sum keeps what the first rounds away, so that errors do not build up along the run.
        let (mut window, mut lost, mut sums) = (0.0_f64, 0.0, Vec::with_capacity(length));
        for index in 0..length {
            let leaving = index.checked_sub(die.len()).map_or(0.0, |index| other[index]);
            let change = other.get(index).unwrap_or(&0.0) - leaving;
            let moved = window + change;
            lost += (window - moved) + change;
            window = moved;
            sums.push((window + lost).max(0.0) * die[0]);
        }
        return Ok(sums);
    }
    let (short, long) = if left.len() < right.len() { (left, right) } else { (right, left) };
    allowance.spend(short.len() * long.len() / 4)?;
    let mut sums = vec![0.0; length];
    for (offset, weight) in short.iter().enumerate() {
        sums[offset..].iter_mut().zip(long).for_each(|(sum, odds)| *sum += weight * odds);
    }
    Ok(sums)
}

#[derive(Debug, Clone)]
pub struct Distribution(Form);

#[derive(Debug, Clone)]
enum Form {
    Sure(Number),
    /// They may overlap.
    Runs(Vec<Run>),
}

impl From<Number> for Distribution {
    fn from(value: Number) -> Self {
        Self(Form::Sure(value))
    }
}

impl Distribution {
    /// No outcomes yet, to [`Self::mix`] others into.
    pub(in crate::formula) fn empty() -> Self {
        Self(Form::Runs(Vec::new()))
    }

    pub(in crate::formula) fn sure(&self) -> Option<&Number> {
        if let Form::Sure(value) = &self.0 { Some(value) } else { None }
    }

    pub(in crate::formula) fn roll(low: &Number, high: &Number) -> Result<Self, Cause> {
        let first = low.floor();
        match high.minus(&first).floor_capped() {
            ..=0 => Ok(first.into()),
            span if span as usize >= limits::OUTCOMES => Err(Cause::TooManyOutcomes),
            span => {
                let odds = vec![1.0 / (span + 1) as f64; span as usize + 1];
                Ok(Self(Form::Runs(vec![Run { first, step: Number::ONE, odds }])))
            }
        }
    }

    /// The ends have half the odds of the values between, so that the variance too is nearly the roll's.
    pub(in crate::formula) fn roll_in_steps(low: &Number, high: &Number, steps: i64) -> Self {
        let odds = (0..=steps).map(|step| if step % steps == 0 { 0.5 } else { 1.0 } / steps as f64).collect();
        let step = high.floor().minus(&low.floor()).over(&steps.into());
        Self(Form::Runs(vec![Run { first: low.floor(), step, odds }]))
    }

    pub(in crate::formula) fn chance(odds: &Number) -> Self {
        if *odds <= Number::ZERO || *odds >= Number::ONE {
            return Number::from(*odds >= Number::ONE).into();
        }
        Self::truth(Some(Number::ONE.minus(odds).to_f64()), Some(odds.to_f64()))
    }

    /// `None` for what cannot happen.
    fn truth(no: Option<f64>, yes: Option<f64>) -> Self {
        match (no, yes) {
            (Some(no), Some(yes)) => {
                Self(Form::Runs(vec![Run { first: Number::ZERO, step: Number::ONE, odds: vec![no, yes] }]))
            }
            _ => Number::from(yes.is_some()).into(),
        }
    }

    fn into_runs(self) -> Vec<Run> {
        match self.0 {
            Form::Sure(value) => vec![Run::point(value, 1.0)],
            Form::Runs(runs) => runs,
        }
    }

    /// Its values, with any that it has twice counted twice.
    pub fn len(&self) -> usize {
        match &self.0 {
            Form::Sure(_) => 1,
            Form::Runs(runs) => runs.iter().map(|run| run.odds.len()).sum(),
        }
    }

    fn run_count(&self) -> usize {
        match &self.0 {
            Form::Sure(_) => 1,
            Form::Runs(runs) => runs.len(),
        }
    }

    /// The largest among its values, near enough.
    fn surcharge(&self) -> usize {
        match &self.0 {
            Form::Sure(value) => surcharge(value),
            Form::Runs(runs) => {
                runs.iter().map(|run| surcharge(&run.first).max(surcharge(&run.step))).max().unwrap_or(0)
            }
        }
    }

    /// Each value once, ascending.
    pub fn outcomes(&self) -> Vec<(Number, f64)> {
        match &self.0 {
            Form::Sure(value) => vec![(value.clone(), 1.0)],
            Form::Runs(runs) => merged(runs.iter().flat_map(Run::outcomes).collect()),
        }
    }

    pub(in crate::formula) fn from_outcomes(outcomes: Vec<(Number, f64)>) -> Result<Self, Cause> {
        let mut outcomes = merged(outcomes);
        if outcomes.len() > limits::OUTCOMES {
            return Err(Cause::TooManyOutcomes);
        }
        if outcomes.len() == 1 && (outcomes[0].1 - 1.0).abs() < 1e-13 {
            return Ok(outcomes.remove(0).0.into());
        }
        let mut runs: Vec<Run> = Vec::new();
        for (value, odds) in outcomes {
            match runs.last_mut() {
                Some(run) if run.value(run.odds.len()) == value => run.odds.push(odds),
                _ => runs.push(Run::point(value.reduced(), odds)),
            }
        }
        Ok(Self(Form::Runs(runs)))
    }

    /// Merges the runs that overlap or touch, if all are of whole numbers in steps of 1.
    pub(in crate::formula) fn joined(mut self) -> Self {
        let is_plain = |run: &Run| {
            run.step == Number::ONE
                && matches!(run.first, Number::Small(first, 1) if first.unsigned_abs() < 1 << 60)
        };
        if let Form::Runs(runs) = &mut self.0
            && runs.len() > 1
            && runs.iter().all(is_plain)
        {
            runs.sort_by_key(|run| run.first.floor_capped());
            runs.dedup_by(|next, kept| {
                let offset = (next.first.floor_capped() - kept.first.floor_capped()) as usize;
                let touches = offset <= kept.odds.len();
                if touches {
                    kept.odds.resize(kept.odds.len().max(offset + next.odds.len()), 0.0);
                    kept.odds[offset..].iter_mut().zip(&next.odds).for_each(|(sum, odds)| *sum += odds);
                }
                touches
            });
        }
        self
    }

    pub(in crate::formula) fn tidied(self, allowance: &mut Allowance) -> Result<Self, Cause> {
        match &self.0 {
            Form::Runs(runs) if runs.len() > LOOSE_RUNS || self.len() > limits::OUTCOMES => {
                allowance.spend_exact(self.len() / 4 + self.len() * self.surcharge())?;
                Self::from_outcomes(runs.iter().flat_map(Run::outcomes).collect())
            }
            _ => Ok(self),
        }
    }

    /// Adds the outcomes of `part`, which happens with the odds `weight`.
    pub(in crate::formula) fn mix(
        &mut self,
        part: Self,
        weight: f64,
        allowance: &mut Allowance,
    ) -> Result<(), Cause> {
        allowance.spend(EXACT_PAIR + 8 * part.len())?;
        let mut runs = std::mem::replace(self, Self::empty()).into_runs();
        runs.extend(part.into_runs().into_iter().map(|run| run.weighted(weight)));
        *self = Self(Form::Runs(runs));
        Ok(())
    }

    /// The odds of zero and of anything else; `None` for what cannot happen.
    pub fn odds_of_truth(&self) -> (Option<f64>, Option<f64>) {
        self.odds_against_zero(Operator::Unequal)
    }

    /// The odds that comparing with zero is false, and that it is true.
    fn odds_against_zero(&self, comparison: Operator) -> (Option<f64>, Option<f64>) {
        let holds =
            |value: &Number| comparison.apply(value, &Number::ZERO).is_ok_and(|truth| !truth.is_zero());
        let mut totals = [None, None];
        let mut add = |is_true: bool, odds: &[f64]| {
            if !odds.is_empty() {
                *totals[usize::from(is_true)].get_or_insert(0.0) += odds.iter().sum::<f64>();
            }
        };
        match &self.0 {
            Form::Sure(value) => add(holds(value), &[1.0]),
            Form::Runs(runs) => {
                for run in runs {
                    let [zero, above] =
                        [false, true].map(|or_equal| run.count_below(&Number::ZERO, or_equal));
                    add(holds(&(-1).into()), &run.odds[..zero]);
                    add(holds(&Number::ZERO), &run.odds[zero..above]);
                    add(holds(&Number::ONE), &run.odds[above..]);
                }
            }
        }
        totals.into()
    }

    pub(in crate::formula) fn call(
        mut self,
        function: Function,
        allowance: &mut Allowance,
    ) -> Result<Self, Cause> {
        allowance.spend_exact(self.len() * self.surcharge())?;
        let is_rounding = matches!(function, Function::Floor | Function::Ceil | Function::Round);
        match &mut self.0 {
            Form::Sure(value) => *value = function.apply(value)?,
            Form::Runs(runs) if is_rounding && runs.iter().all(|run| run.step.is_whole()) => {
                for run in runs {
                    run.first = function.apply(&run.first)?;
                }
            }
            Form::Runs(runs) => {
                allowance.spend_exact(runs.iter().map(|run| run.odds.len()).sum())?;
                let outcomes = runs.iter().flat_map(Run::outcomes);
                let results = outcomes.map(|(value, odds)| Ok((function.apply(&value)?, odds)));
                return Self::from_outcomes(results.collect::<Result<_, _>>()?);
            }
        }
        Ok(self)
    }

    /// The two sides are rolled apart.
    pub(in crate::formula) fn combine(
        self,
        operator: Operator,
        other: Self,
        allowance: &mut Allowance,
    ) -> Result<Self, Cause> {
        if let (Some(left), Some(right)) = (self.sure(), other.sure()) {
            let result = operator.apply(left, right)?;
            allowance.spend_exact(surcharge(left) + surcharge(right) + surcharge(&result))?;
            return Ok(result.into());
        }
        let run_pairs = self.len().min(other.len()) * self.run_count().max(other.run_count());
        allowance.spend_exact(run_pairs.saturating_mul(self.surcharge().max(other.surcharge())))?;
        let combined = match (operator, other.sure()) {
            (Operator::Add, _) => self.plus(other, allowance)?,
            (Operator::Subtract, Some(right)) => self.plus(right.negated().into(), allowance)?,
            (Operator::Subtract, _) => {
                self.plus(other.times(Number::from(-1).into(), allowance)?, allowance)?
            }
            (Operator::Multiply, _) => self.times(other, allowance)?,
            (Operator::Divide, Some(right)) if !right.is_zero() => {
                self.times(Number::ONE.over(right).into(), allowance)?
            }
            (Operator::Min | Operator::Max, Some(edge)) => self.clamped(operator, edge),
            (Operator::Min | Operator::Max, _) if self.sure().is_some() => {
                other.combine(operator, self, allowance)?
            }
            _ if operator.is_comparison() => {
                let (no, yes) =
                    self.combine(Operator::Subtract, other, allowance)?.odds_against_zero(operator);
                Self::truth(no, yes)
            }
            _ => return self.pair_by_pair(operator, &other, allowance),
        };
        let is_huge =
            |run: &Run| [&run.first, &run.step].iter().any(|n| n.is_big() && n.bits() > limits::NUMBER_BITS);
        if matches!(&combined.0, Form::Runs(runs) if runs.iter().any(is_huge)) {
            return Err(Cause::TooManyDigits);
        }
        combined.tidied(allowance)
    }

    fn pair_by_pair(
        &self,
        operator: Operator,
        other: &Self,
        allowance: &mut Allowance,
    ) -> Result<Self, Cause> {
        let each = 1 + self.surcharge().max(other.surcharge());
        allowance.spend_exact((self.len() * other.len()).saturating_mul(each))?;
        let (right, mut results) = (other.outcomes(), Vec::new());
        for (left, left_odds) in self.outcomes() {
            for (right, right_odds) in &right {
                let result = operator.apply(&left, right)?;
                allowance.spend_exact(surcharge(&result))?;
                results.push((result, left_odds * right_odds));
            }
        }
        Self::from_outcomes(results)
    }

    fn plus(self, other: Self, allowance: &mut Allowance) -> Result<Self, Cause> {
        let (left, right) = match (self.0, other.0) {
            (Form::Sure(shift), Form::Runs(mut runs)) | (Form::Runs(mut runs), Form::Sure(shift)) => {
                runs.iter_mut().for_each(|run| run.first = run.first.plus(&shift));
                return Ok(Self(Form::Runs(runs)));
            }
            (left, right) => (Self(left).joined().into_runs(), Self(right).joined().into_runs()),
        };
        allowance.spend_exact(left.len() * right.len())?;
        let mut sums = Vec::new();
        for (left, right) in itertools::iproduct!(&left, &right) {
            let (short, long) =
                if left.odds.len() < right.odds.len() { (left, right) } else { (right, left) };
            if short.odds.len() > 1 && short.step == long.step {
                let odds = convolved(&left.odds, &right.odds, allowance)?;
                sums.push(Run { first: left.first.plus(&right.first), step: long.step.clone(), odds });
                continue;
            }
            allowance.spend(short.odds.len() * (EXACT_PAIR + 8 * long.odds.len()))?;
            for (shift, odds) in short.outcomes() {
                sums.push(Run { first: long.first.plus(&shift), ..long.clone() }.weighted(odds));
            }
        }
        Ok(Self(Form::Runs(sums)))
    }

    fn times(self, other: Self, allowance: &mut Allowance) -> Result<Self, Cause> {
        let (short, long) = if self.len() < other.len() { (self, other) } else { (other, self) };
        allowance.spend(short.len() * (EXACT_PAIR + 8 * long.len()))?;
        let (long, mut products) = (long.into_runs(), Vec::new());
        for (factor, odds) in short.outcomes() {
            products.extend(long.iter().map(|run| run.clone().scaled(&factor).weighted(odds)));
        }
        Ok(Self(Form::Runs(products)))
    }

    fn clamped(self, operator: Operator, edge: &Number) -> Self {
        let mut runs = Vec::new();
        for mut run in self.into_runs() {
            let below = run.count_below(edge, false);
            let above =
                Run { first: run.value(below), step: run.step.clone(), odds: run.odds.split_off(below) };
            let (kept, cut) = if operator == Operator::Max { (above, run) } else { (run, above) };
            runs.extend((!cut.odds.is_empty()).then(|| Run::point(edge.clone(), cut.odds.iter().sum())));
            runs.extend((!kept.odds.is_empty()).then_some(kept));
        }
        Self(Form::Runs(runs))
    }

    /// Each value rounded down and held to 0..=`i64::MAX`, once and ascending.
    pub fn whole_outcomes(&self) -> Vec<(i64, f64)> {
        let runs = match &self.0 {
            Form::Sure(value) => return vec![(value.floor_capped().max(0), 1.0)],
            Form::Runs(runs) => runs,
        };
        let mut outcomes = Vec::with_capacity(self.len());
        for run in runs {
            let (first, step) = (run.first.floor_capped(), run.step.floor_capped());
            let is_plain = run.step.is_whole() && first.unsigned_abs().max(step.unsigned_abs()) < 1 << 40;
            for (index, &odds) in run.odds.iter().enumerate() {
                let value =
                    if is_plain { first + step * index as i64 } else { run.value(index).floor_capped() };
                outcomes.push((value.max(0), odds));
            }
        }
        merged(outcomes)
    }
}

/// Sorted, with equal values merged.
fn merged<T: Ord>(mut outcomes: Vec<(T, f64)>) -> Vec<(T, f64)> {
    outcomes.sort_by(|a, b| a.0.cmp(&b.0));
    outcomes.dedup_by(|next, kept| {
        let is_same = next.0 == kept.0;
        if is_same {
            kept.1 += next.1;
        }
        is_same
    });
    outcomes
}
