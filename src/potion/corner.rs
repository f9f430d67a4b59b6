//! The linear relaxation, in which attacks may be fractions, solved exactly by the dual simplex method.
//!
//! A *corner* is a point at which some variables are zero, with an *edge* for each of them: the move that
//! raises it and leaves the other zeros alone. Every plan is the point plus some amount of each edge.
//! Every edge makes a plan worse, by its gain or else by the tie rule, so no plan beats the point. While
//! the point has a negative variable, it slides along the edge that mends that at the least loss.
//!
//! The inequalities' matrix is the square of a matrix of prefix sums. By the Cauchy-Binet formula each of
//! its minors is a product of lengths that add up to 64 or less, and so is below 2^34. Edges and
//! denominators are such minors, which keeps everything here inside `i128`.

use super::problem::{Problem, Variables, attacks_of, room_in, size_of_attacks};
use super::remainders::least_losses;
use num_integer::Integer;
use std::rc::Rc;

/// The binary places kept of a loss. It is rounded down, which can only loosen a bound.
const LOSS_PLACES: u32 = 16;

/// A move, in the smallest whole numbers.
pub struct Edge {
    /// By variable.
    changes: Vec<i64>,
    pub gain: i128,
}

impl Edge {
    fn new(problem: &Problem, changes: Vec<i128>) -> Self {
        Self {
            gain: gain_of(problem, &changes),
            changes: changes.iter().map(|&change| change as i64).collect(),
        }
    }

    /// This move, with as much of `other` as leaves `variable` alone.
    fn cancelled(&self, other: &Self, variable: usize, problem: &Problem, size: usize) -> Self {
        let (own, others) = (i128::from(self.changes[variable]), i128::from(other.changes[variable]));
        let pairs = self.changes[..2 * size].iter().zip(&other.changes);
        let (keep, take) = (others.abs(), own * others.signum());
        let mut changes: Vec<_> = pairs.map(|(&a, &b)| i128::from(a) * keep - i128::from(b) * take).collect();
        reduce(&mut changes, &mut 0);
        Self::new(problem, changes)
    }

    /// Whether it loses less than `other` for the same change in `variable`.
    fn is_better(&self, other: &Self, variable: usize, problem: &Problem, size: usize) -> bool {
        let (own, others) = (self.changes[variable].abs(), other.changes[variable].abs());
        if let (Some(a), Some(b)) = (self.gain.checked_mul(others.into()), other.gain.checked_mul(own.into()))
            && a != b
        {
            return a > b;
        }
        let difference = self.cancelled(other, variable, problem, size);
        let largest_change =
            (1..=size).rev().map(|size| difference.changes[attacks_of(size)]).find(|&x| x != 0);
        (difference.gain, largest_change.unwrap_or(0)) > (0, 0)
    }
}

fn gain_of(problem: &Problem, values: &[i128]) -> i128 {
    (1..=values.len() / 2).map(|size| values[attacks_of(size)] * i128::from(problem.gains[size])).sum()
}

/// Divides out the common factor.
fn reduce(values: &mut [i128], denominator: &mut i128) {
    let mut factor = *denominator;
    for &value in values.iter().filter(|&&value| value != 0) {
        if factor == 1 {
            return;
        }
        if factor == 0 {
            factor = value.abs();
        } else if value % factor != 0 {
            factor = factor.gcd(&(value % factor));
        }
    }
    values.iter_mut().filter(|value| **value != 0).for_each(|value| *value /= factor);
    *denominator /= factor;
}

/// No plan gains more than `most`, even if every variable but those it `relies_on` may be negative.
#[derive(Clone, Copy)]
pub struct Proof {
    pub most: i128,
    pub relies_on: Variables,
}

impl Proof {
    /// There is no such plan at all.
    pub fn impossible(relies_on: Variables) -> Self {
        Self { most: i128::MIN, relies_on }
    }

    /// The proof for the plans of both.
    pub fn and(self, other: Self) -> Self {
        Self { most: self.most.max(other.most), relies_on: self.relies_on | other.relies_on }
    }
}

#[derive(Clone)]
pub struct Corner<'a> {
    problem: &'a Problem,
    /// The point, by variable, for the sizes that are still open.
    numerators: Vec<i128>,
    denominator: i128,
    /// Each with the variable that it raises from zero.
    edges: Vec<(usize, Rc<Edge>)>,
    /// While the number of the largest attacks is held, the move that changes it.
    held: Option<Rc<Edge>>,
}

impl<'a> Corner<'a> {
    /// Spends every potion on the size that gains the most for each, whatever the inequalities say.
    pub fn new(problem: &'a Problem) -> Self {
        let (largest, gain) = (problem.largest(), |size: usize| i128::from(problem.gains[size]));
        let better = |a: usize, b: usize| if gain(b) * a as i128 >= gain(a) * b as i128 { b } else { a };
        let best = (1..=largest).fold(1, better);
        let add = |values: &mut [i128], size: usize, times: i128| {
            values[attacks_of(size)] += times;
            (0..size).for_each(|j| values[room_in(j)] -= times * (size - j) as i128);
        };
        let mut numerators = vec![0; 2 * largest];
        (0..largest).for_each(|j| numerators[room_in(j)] = i128::from(problem.outside[j]) * best as i128);
        add(&mut numerators, best, problem.potions().into());
        let edge = |size: usize| {
            let mut changes = vec![0; 2 * largest];
            add(&mut changes, size, best as i128);
            add(&mut changes, best, -(size as i128));
            (attacks_of(size), Rc::new(Edge::new(problem, changes)))
        };
        let edges = (1..=largest).filter(|&size| size != best).map(edge).collect();
        Self { problem, numerators, denominator: best as i128, edges, held: None }
    }

    /// The largest size that is still open.
    pub fn size(&self) -> usize {
        self.numerators.len() / 2
    }

    /// The point's number of the largest attacks, rounded down and up.
    pub fn largest_attacks(&self) -> (i64, i64) {
        let (whole, rest) = self.numerators[attacks_of(self.size())].div_mod_floor(&self.denominator);
        (whole as i64, whole as i64 + i64::from(rest > 0))
    }

    /// The point's gain, rounded down.
    pub fn most(&self) -> i128 {
        gain_of(self.problem, &self.numerators).div_euclid(self.denominator)
    }

    /// A lower [`Self::most`], given the `potions` to spend. The point's sizes can only spend a multiple of
    /// their common divisor, so the remainder takes attacks of other sizes, each at its edge's loss.
    pub fn most_with_remainder(&self, potions: i64) -> i128 {
        let at_zero = self.raised_by(|_| true);
        let used = (1..=self.size()).filter(|&size| at_zero >> attacks_of(size) & 1 == 0);
        let divisor = used.fold(0, |divisor, size| size.gcd(&divisor));
        let remainder = (potions % divisor as i64) as usize;
        if remainder == 0 {
            return self.most();
        }
        let losses = self.edges.iter().filter_map(|(variable, edge)| {
            let loss = (-edge.gain << LOSS_PLACES) / i128::from(edge.changes[*variable]);
            Some((size_of_attacks(*variable)?, loss))
        });
        let (whole, rest) = gain_of(self.problem, &self.numerators).div_mod_floor(&self.denominator);
        let gain = (whole << LOSS_PLACES) + (rest << LOSS_PLACES) / self.denominator;
        (gain - least_losses(divisor, losses)[remainder]) >> LOSS_PLACES
    }

    /// The variables that cannot rise without a loss of gain.
    pub fn priced(&self) -> Variables {
        self.raised_by(|edge| edge.gain < 0)
    }

    fn raised_by(&self, is_wanted: impl Fn(&Edge) -> bool) -> Variables {
        self.edges.iter().filter(|(_, edge)| is_wanted(edge)).map(|(variable, _)| 1 << variable).sum()
    }

    /// Whether the number that is held can change at no loss of gain.
    pub fn is_level(&self) -> bool {
        self.held.as_ref().is_some_and(|edge| edge.gain == 0)
    }

    /// Finds the relaxation's best point, or proves that no plan gains `needed`.
    pub fn settle(&mut self, needed: i128) -> Result<(), Proof> {
        loop {
            let most = self.most();
            if most < needed {
                return Err(Proof { most, relies_on: self.priced() });
            }
            let negative = (0..self.numerators.len()).filter(|&variable| self.numerators[variable] < 0);
            let Some(variable) = negative.min_by_key(|&variable| self.numerators[variable]) else {
                return Ok(());
            };
            let blocked = |relies_on: Variables| Proof::impossible(relies_on | 1 << variable);
            let edge = self.take_best_edge(variable, 1).map_err(blocked)?;
            self.slide(&edge, variable, 0);
            self.edges.push((variable, edge));
        }
    }

    /// A corner in which [`Self::set_held`] moves the number of the largest attacks, up for a `direction` of
    /// 1 and down for -1. If it cannot move that way, the variables that stop it.
    pub fn holding(&self, direction: i64) -> Result<Self, Variables> {
        let mut corner = self.clone();
        corner.held = Some(corner.take_best_edge(attacks_of(self.size()), direction)?);
        Ok(corner)
    }

    pub fn set_held(&mut self, times: i64) {
        if let Some(edge) = self.held.clone() {
            self.slide(&edge, attacks_of(self.size()), times);
        }
    }

    /// The corner for the smaller sizes, with the number that is held fixed for good.
    pub fn smaller(&self) -> Self {
        let numerators = self.numerators[..self.numerators.len() - 2].into();
        Self { numerators, edges: self.edges.clone(), held: None, ..*self }
    }

    /// Takes out the edge that moves `variable` in `direction` at the least loss, and makes the others leave
    /// it alone. If there is none, the variables that stop it.
    fn take_best_edge(&mut self, variable: usize, direction: i64) -> Result<Rc<Edge>, Variables> {
        let (problem, size) = (self.problem, self.size());
        let mut best: Option<usize> = None;
        for (index, (_, edge)) in self.edges.iter().enumerate() {
            if edge.changes[variable].signum() == direction
                && best.is_none_or(|best| edge.is_better(&self.edges[best].1, variable, problem, size))
            {
                best = Some(index);
            }
        }
        let best = best.ok_or_else(|| self.raised_by(|edge| edge.changes[variable] != 0))?;
        let (_, taken) = self.edges.swap_remove(best);
        for edge in self.edges.iter_mut().map(|(_, edge)| edge).chain(&mut self.held) {
            if edge.changes[variable] != 0 {
                *edge = Rc::new(edge.cancelled(&taken, variable, problem, size));
            }
        }
        Ok(taken)
    }

    /// Moves the point along `edge` until `variable` is `target`.
    fn slide(&mut self, edge: &Edge, variable: usize, target: i64) {
        let rate = i128::from(edge.changes[variable]);
        let distance = (i128::from(target) * self.denominator - self.numerators[variable]) * rate.signum();
        if distance == 0 {
            return;
        }
        for (value, &change) in self.numerators.iter_mut().zip(&edge.changes) {
            *value = *value * rate.abs() + i128::from(change) * distance;
        }
        self.denominator *= rate.abs();
        reduce(&mut self.numerators, &mut self.denominator);
    }
}
