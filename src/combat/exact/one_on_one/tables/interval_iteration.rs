//! States that all lead to each other, with no closed form: a boss that heals, or a player who can wait.
//!
//! Chances are closed in on from below and from above until the two meet. From above alone they would
//! never come down in an *end component*, a set of states that the player need never leave, so each end component is held
//! to its best way out. Where the component leaks so slowly that this would take long, it is solved by policy iteration.

use super::policy_iteration;
use super::ways::{Way, Ways};
use crate::combat::exact::components::Links;
use crate::error::Result;
use crate::run::{Progress, go_on};

/// Components of up to this many states can be solved by policy iteration, in a table of at most 16 bytes for each pair.
const MOST_BY_POLICY_ITERATION: usize = 2_500;
/// Elimination runs in vectors, and much of its band stays empty. So this many of its steps count as one link.
const STEPS_PER_LINK: usize = 8;
/// Links that may be followed in a larger one: some ten seconds.
const MOST_WORK: usize = 5_000_000_000;
const WORK_PER_LOOK: usize = 20_000_000;
/// Only to judge what is worth sharing between threads.
const USUAL_SWEEPS: usize = 20;
/// The gap at which the two sides have met. A fight may pass through thousands of components, and stay within 1e-10.
const EXACT_GAP: f64 = 1e-14;
/// A gap that rounding keeps open is let pass up to this.
const STUCK_GAP: f64 = 1e-12;
/// For a bound, as a share of the chance of a loss, so that it can still tell a near certainty from a certain win.
const ROUGH_GAP: f64 = 1e-3;

/// What is worked out for each state.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Measure {
    /// The chance of a win. Where it is not exact, it is too low.
    Chance,
    /// No less than the chance, and quicker.
    ChanceCeiling,
    /// The turns of the fights won times their chance, negated so that the best is still the highest.
    Turns,
    /// The hp left in the fights won times their chance, under the plan.
    HpLeft,
}

impl Measure {
    pub fn is_chance(self) -> bool {
        matches!(self, Self::Chance | Self::ChanceCeiling)
    }
}

struct EndComponent {
    states: Vec<u32>,
    /// The ways that may leave it.
    exits: Vec<u32>,
}

pub struct IntervalIteration {
    /// Each state's register.
    registers: Vec<u32>,
    ways: Ways,
    end_components: Vec<EndComponent>,
    /// Whether every way of playing gets out in the end.
    always_leaks: bool,
}

impl IntervalIteration {
    pub fn new(registers: Vec<u32>, ways: Ways) -> Self {
        let end_components = end_components(&ways);
        let always_leaks =
            end_components.is_empty() && (0..ways.states()).all(|state| !ways.of(state).is_empty());
        Self { registers, end_components, ways, always_leaks }
    }

    /// About the links that a solution follows.
    pub fn work(&self) -> usize {
        USUAL_SWEEPS * self.ways.size()
    }

    pub fn solve(&self, registers: &mut [f64], measure: Measure, progress: &dyn Progress) -> Result<()> {
        let (states, sweep) = (self.registers.len(), self.ways.size());
        let patience = if states <= MOST_BY_POLICY_ITERATION {
            100 * sweep + states * self.ways.band().iter().product::<usize>() / STEPS_PER_LINK
        } else {
            MOST_WORK
        };
        let mut bounds = vec![self.first_bounds(registers, measure); states];
        let (mut work, mut is_met) = (0, false);
        while !is_met && work < patience {
            is_met = match measure.is_chance() {
                true => self.sweep_chances(registers, &mut bounds, measure == Measure::ChanceCeiling),
                false => self.sweep_means(registers, &mut bounds),
            };
            work += sweep;
            if work > WORK_PER_LOOK && work % WORK_PER_LOOK < sweep {
                go_on(progress)?;
            }
        }
        let values = match (is_met, states <= MOST_BY_POLICY_ITERATION) {
            (true, _) => bounds
                .into_iter()
                .map(|[low, high]| if measure == Measure::Chance { low } else { high })
                .collect(),
            (_, true) => policy_iteration::solve(&self.ways, registers, progress)?,
            _ => return Err(policy_iteration::too_slow()),
        };
        self.registers.iter().zip(values).for_each(|(&register, value)| registers[register as usize] = value);
        Ok(())
    }

    /// No state does better than the best way out, nor worse than the worst unless it can stay for ever.
    fn first_bounds(&self, registers: &[f64], measure: Measure) -> [f64; 2] {
        if !measure.is_chance() {
            return [0.0; 2];
        }
        let outs = self.ways.all().iter().filter(|way| way.leaves > 0.0);
        let values = outs.map(|way| lesser(1.0, registers[way.gain as usize] / way.leaves));
        let [low, high] =
            values.fold([1.0_f64, 0.0], |[low, high], value| [lesser(low, value), greater(high, value)]);
        [if self.always_leaks { low.min(high) } else { 0.0 }, high]
    }

    #[inline]
    fn worth(&self, way: &Way, registers: &[f64], bounds: &[[f64; 2]]) -> [f64; 2] {
        let mut sums = [registers[way.gain as usize]; 2];
        for &(state, odds) in self.ways.links(way) {
            let [low, high] = bounds[state as usize];
            sums = [sums[0] + odds * low, sums[1] + odds * high];
        }
        [sums[0] * way.repeats, sums[1] * way.repeats]
    }

    /// Of a state's best way, from below and from above.
    #[inline]
    fn best_worth(&self, state: usize, registers: &[f64], bounds: &[[f64; 2]]) -> [f64; 2] {
        let [first, others @ ..] = self.ways.of(state) else { return [0.0; 2] };
        let mut best = self.worth(first, registers, bounds);
        for way in others {
            let [low, high] = self.worth(way, registers, bounds);
            best = [greater(best[0], low), greater(best[1], high)];
        }
        best
    }

    /// Returns whether the means have settled. Waiting for ever costs turns, and is no part of a plan, so one side is enough.
    fn sweep_means(&self, registers: &[f64], bounds: &mut [[f64; 2]]) -> bool {
        let mut has_moved = false;
        for state in 0..bounds.len() {
            let [_, mean] = self.best_worth(state, registers, bounds);
            has_moved |= (mean - bounds[state][1]).abs() > EXACT_GAP * mean.abs();
            bounds[state] = [mean; 2];
        }
        !has_moved
    }

    /// Returns whether the bounds are close enough.
    fn sweep_chances(&self, registers: &[f64], bounds: &mut [[f64; 2]], is_rough: bool) -> bool {
        let (mut gap, mut has_moved, allowance) = (0.0, false, if is_rough { ROUGH_GAP } else { 0.0 });
        for state in 0..bounds.len() {
            let ([low, high], [old_low, old_high]) =
                (self.best_worth(state, registers, bounds), bounds[state]);
            has_moved |= (low > old_low) | (high < old_high);
            let (low, high) = (greater(old_low, low), lesser(old_high, high));
            bounds[state] = [low, high];
            gap = greater(gap, high - low - allowance * (1.0 - high));
        }
        for EndComponent { states, exits } in &self.end_components {
            let worths =
                exits.iter().map(|&way| self.worth(&self.ways.all()[way as usize], registers, bounds)[1]);
            let best = worths.fold(0.0, greater);
            for &state in states {
                let high = &mut bounds[state as usize][1];
                has_moved |= best < *high;
                *high = lesser(*high, best);
            }
        }
        gap <= if has_moved && !is_rough { EXACT_GAP } else { STUCK_GAP }
    }
}

/// One instruction, where `f64::max` takes several to allow for a NaN that cannot come.
#[inline]
fn greater(one: f64, other: f64) -> f64 {
    if other > one { other } else { one }
}

#[inline]
fn lesser(one: f64, other: f64) -> f64 {
    if other < one { other } else { one }
}

/// Drops the ways that can leave a component, and finds the components of what is left, until none is dropped.
fn end_components(ways: &Ways) -> Vec<EndComponent> {
    let mut stays: Vec<_> = ways.all().iter().map(|way| way.leaves == 0.0).collect();
    while stays.contains(&true) {
        let mut links = Links::default();
        for state in 0..ways.states() {
            let staying = ways.numbers_of(state).filter(|&way| stays[way]);
            links.push(staying.flat_map(|way| ways.links(&ways.all()[way])).map(|(target, _)| *target));
        }
        let (components, before) = (links.components(), stays.clone());
        let numbers = components.numbers();
        for state in 0..ways.states() {
            for way in ways.numbers_of(state) {
                stays[way] &= ways
                    .links(&ways.all()[way])
                    .iter()
                    .all(|(target, _)| numbers[*target as usize] == numbers[state]);
            }
        }
        if stays == before {
            let end_component = |states: &[u32]| {
                let all = states.iter().flat_map(|&state| ways.numbers_of(state as usize));
                EndComponent {
                    states: states.into(),
                    exits: all.filter(|&way| !stays[way]).map(|way| way as u32).collect(),
                }
            };
            return components.iter().filter(|states| states.len() > 1).map(end_component).collect();
        }
    }
    Vec::new()
}
