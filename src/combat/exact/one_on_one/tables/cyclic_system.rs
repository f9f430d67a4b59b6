//! Cells whose values depend on each other, as a list of sums to work out in order.
//!
//! What a choice gets from outside the cyclic system is put in a register first, a row at a time. The rest is
//! the same for every row and for every stock of mp, so is put in order just once. Two misses in a row
//! lead back to the same cell, which has a closed form: a choice that gains `g` and returns with odds `r`
//! is worth `g / (1 - r)`. Only a component with several states to choose in is left as an [`IntervalIteration`].

use super::interval_iteration::{IntervalIteration, Measure};
use super::ways::Ways;
use crate::combat::exact::components::Links;
use crate::error::Result;
use crate::run::Progress;
use itertools::Itertools;

/// The most states of a component in closed form. Its sums grow with their square.
const MOST_CLOSED: usize = 12;

/// One choice at one state. A state is known by the register for its value.
pub struct Branch {
    /// The register for what it gets from outside the cyclic system.
    pub gain: u32,
    /// The odds of leaving the cyclic system.
    pub leaves: f64,
    pub links: Vec<(u32, f64)>,
}

/// Sets a register to a weighted sum of others, or raises it to that.
struct Sum {
    register: u32,
    is_rival: bool,
    /// Where its terms end.
    end: u32,
}

#[derive(Default)]
pub struct CyclicSystem {
    sums: Vec<Sum>,
    terms: Vec<(u32, f64)>,
    /// Each with the number of sums that come before it.
    iterations: Vec<(usize, IntervalIteration)>,
}

/// A way's value, in terms of registers and of the states of its component.
#[derive(Clone)]
struct Form {
    state: usize,
    known: Vec<(u32, f64)>,
    unknown: Vec<f64>,
    leaves: f64,
}

impl Form {
    /// Takes its own state out of it, by the closed form. Returns whether it ever leads elsewhere.
    fn unroll(&mut self) -> bool {
        self.unknown[self.state] = 0.0;
        let moves = self.leaves + self.unknown.iter().sum::<f64>();
        if moves < f64::MIN_POSITIVE {
            (self.known, self.leaves) = (Vec::new(), 1.0);
            return false;
        }
        let known = self.known.iter_mut().map(|(_, odds)| odds);
        known.chain(&mut self.unknown).chain([&mut self.leaves]).for_each(|odds| *odds /= moves);
        true
    }

    fn put_in(&mut self, other: &Self) {
        let share = std::mem::take(&mut self.unknown[other.state]);
        for &(register, odds) in other.known.iter().filter(|_| share > 0.0) {
            match self.known.iter_mut().find(|(own, _)| *own == register) {
                Some((_, sum)) => *sum += share * odds,
                None => self.known.push((register, share * odds)),
            }
        }
        self.unknown.iter_mut().zip(&other.unknown).for_each(|(sum, odds)| *sum += share * odds);
        self.leaves += share * other.leaves;
    }
}

impl CyclicSystem {
    /// `branches` gives a state's choices. `cell` gives its row and column, by either of which most lead only to earlier ones.
    pub fn new(
        states: usize,
        branches: impl Fn(u32) -> Vec<Branch>,
        cell: impl Fn(u32) -> [usize; 2],
    ) -> Self {
        let mut links = Links::default();
        for state in 0..states as u32 {
            links.push(branches(state).into_iter().flat_map(|branch| branch.links).map(|(target, _)| target));
        }
        let (mut system, mut place_in_component) = (Self::default(), vec![None; states]);
        for members in links.components().iter() {
            if let [state] = *members
                && !links.of(state).contains(&state)
            {
                system.add_best(
                    state,
                    branches(state)
                        .into_iter()
                        .map(|branch| [(branch.gain, 1.0)].into_iter().chain(branch.links)),
                );
                continue;
            }
            let first = narrower_axis(members, &links, &cell);
            let rank = |&state: &u32| [first, 1 - first].map(|axis| cell(state)[axis]);
            let members = members.iter().copied().sorted_by_cached_key(rank).collect_vec();
            members
                .iter()
                .zip(0..)
                .for_each(|(&state, place)| place_in_component[state as usize] = Some(place));
            let ways = system.ways_within(members.iter().map(|&state| branches(state)), &place_in_component);
            members.iter().for_each(|&state| place_in_component[state as usize] = None);
            let choosing = (0..members.len()).filter(|&state| ways.of(state).len() != 1).at_most_one().ok();
            match choosing.filter(|_| members.len() <= MOST_CLOSED) {
                Some(choosing) => system.add_closed_form(&members, &ways, choosing.unwrap_or(0)),
                None => system.iterations.push((system.sums.len(), IntervalIteration::new(members, ways))),
            }
        }
        system
    }

    pub fn is_exact(&self) -> bool {
        self.iterations.is_empty()
    }

    /// About the terms that a solution adds up, one at a time.
    pub fn work(&self) -> usize {
        self.terms.len() + self.iterations.iter().map(|(_, iteration)| iteration.work()).sum::<usize>()
    }

    /// Sets a register to the greatest of some sums, or to 0 if there are none.
    fn add_best<T: IntoIterator<Item = (u32, f64)>>(
        &mut self,
        register: u32,
        sums: impl IntoIterator<Item = T>,
    ) {
        let before = self.sums.len();
        for terms in sums {
            self.terms.extend(terms);
            self.sums.push(Sum {
                register,
                is_rival: self.sums.len() > before,
                end: self.terms.len() as u32,
            });
        }
        if self.sums.len() == before {
            self.sums.push(Sum { register, is_rival: false, end: self.terms.len() as u32 });
        }
    }

    /// Adds what leads to earlier components to each choice's gain, which leaves only the links within this one.
    fn ways_within(
        &mut self,
        states: impl Iterator<Item = Vec<Branch>>,
        place_in_component: &[Option<u32>],
    ) -> Ways {
        let mut ways = Ways::default();
        for branches in states {
            for Branch { gain, leaves, links } in branches {
                let earlier = links
                    .iter()
                    .copied()
                    .filter(|(target, _)| place_in_component[*target as usize].is_none())
                    .collect_vec();
                let within = links
                    .iter()
                    .filter_map(|&(target, odds)| Some((place_in_component[target as usize]?, odds)));
                ways.push(gain, leaves + earlier.iter().map(|(_, odds)| odds).sum::<f64>(), within);
                if !earlier.is_empty() {
                    self.add_best(gain, [[(gain, 1.0)].into_iter().chain(earlier)]);
                }
            }
            ways.end_state();
        }
        ways
    }

    /// Every state but `choosing` has one way, so can be put into the others.
    fn add_closed_form(&mut self, members: &[u32], ways: &Ways, choosing: usize) {
        let mut forms = Vec::new();
        for state in 0..members.len() {
            for way in ways.of(state) {
                let mut unknown = vec![0.0; members.len()];
                ways.links(way).iter().for_each(|&(target, odds)| unknown[target as usize] += odds);
                forms.push(Form { state, known: vec![(way.gain, 1.0)], unknown, leaves: way.leaves });
            }
        }
        for index in 0..forms.len() {
            if forms[index].state != choosing {
                forms[index].unroll();
                let solved = forms[index].clone();
                forms.iter_mut().for_each(|form| form.put_in(&solved));
            }
        }
        let (choices, others): (Vec<_>, Vec<_>) = forms.into_iter().partition(|form| form.state == choosing);
        self.add_best(
            members[choosing],
            choices.into_iter().filter_map(|mut form| form.unroll().then_some(form.known)),
        );
        for form in others {
            self.add_best(
                members[form.state],
                [form.known.into_iter().chain([(members[choosing], form.unknown[choosing])])],
            );
        }
    }

    pub fn solve(&self, registers: &mut [f64], measure: Measure, progress: &dyn Progress) -> Result<()> {
        let mut done = 0;
        for (until, iteration) in &self.iterations {
            self.add_up(done..*until, registers);
            iteration.solve(registers, measure, progress)?;
            done = *until;
        }
        self.add_up(done..self.sums.len(), registers);
        Ok(())
    }

    fn add_up(&self, sums: std::ops::Range<usize>, registers: &mut [f64]) {
        let mut start = sums.start.checked_sub(1).map_or(0, |before| self.sums[before].end);
        for &Sum { register, is_rival, end } in &self.sums[sums] {
            let mut total = 0.0;
            for &(from, odds) in &self.terms[start as usize..end as usize] {
                total += odds * registers[from as usize];
            }
            let own = &mut registers[register as usize];
            *own = if is_rival && *own > total { *own } else { total };
            start = end;
        }
    }
}

/// The axis to sort a component by, so that its links stay within the narrower [band](Ways::band).
fn narrower_axis(members: &[u32], links: &Links, cell: impl Fn(u32) -> [usize; 2]) -> usize {
    if members.len() <= MOST_CLOSED {
        return 0;
    }
    let band = |axis: usize| {
        let place = |state: u32| cell(state)[axis];
        let steps = members
            .iter()
            .flat_map(|&from| links.of(from).iter().map(move |&to| place(from).abs_diff(place(to))));
        let lines = members.iter().map(|&state| place(state)).unique().count();
        (1 + steps.max().unwrap_or(0)) * members.len() / lines
    };
    usize::from(band(1) < band(0))
}
