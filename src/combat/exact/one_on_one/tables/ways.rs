//! The choices of the states of one component, in terms of each other.

use std::ops::Range;

/// One choice at one state.
pub struct Way {
    /// The register that has the sum, over what leaves the component, of odds times value.
    pub gain: u32,
    /// The odds of leaving the component.
    pub leaves: f64,
    /// How often it is taken, on average, until it leads to another state.
    pub repeats: f64,
    links: Range<u32>,
}

#[derive(Default)]
pub struct Ways {
    /// By state, where its ways end.
    ends: Vec<u32>,
    ways: Vec<Way>,
    /// To other states of the component, with their odds.
    links: Vec<(u32, f64)>,
    band: [usize; 2],
}

impl Ways {
    /// Adds a way for the next state. One that only ever leads back to that state is left out: it never wins.
    pub fn push(&mut self, gain: u32, leaves: f64, links: impl Iterator<Item = (u32, f64)>) {
        let (state, start) = (self.ends.len() as u32, self.links.len());
        self.links.extend(links.filter(|&(target, odds)| target != state && odds > 0.0));
        for &(target, _) in &self.links[start..] {
            let farthest = &mut self.band[usize::from(target > state)];
            *farthest = (*farthest).max(target.abs_diff(state) as usize);
        }
        // Adding up what goes elsewhere keeps the digits that 1 less the odds of staying would lose.
        let moves = leaves + self.links[start..].iter().map(|(_, odds)| odds).sum::<f64>();
        if moves >= f64::MIN_POSITIVE {
            self.ways.push(Way {
                gain,
                leaves,
                repeats: 1.0 / moves,
                links: start as u32..self.links.len() as u32,
            });
        }
    }

    pub fn end_state(&mut self) {
        self.ends.push(self.ways.len() as u32);
    }

    pub fn states(&self) -> usize {
        self.ends.len()
    }

    /// About the work of going through them all once.
    pub fn size(&self) -> usize {
        self.links.len() + 4 * self.ways.len() + 1
    }

    /// How many states back a link may lead, and how many ahead. Hp moves only so far in a turn, so they are few.
    pub fn band(&self) -> [usize; 2] {
        self.band
    }

    pub fn all(&self) -> &[Way] {
        &self.ways
    }

    #[inline]
    pub fn numbers_of(&self, state: usize) -> Range<usize> {
        state.checked_sub(1).map_or(0, |before| self.ends[before] as usize)..self.ends[state] as usize
    }

    #[inline]
    pub fn of(&self, state: usize) -> &[Way] {
        &self.ways[self.numbers_of(state)]
    }

    #[inline]
    pub fn links(&self, way: &Way) -> &[(u32, f64)] {
        &self.links[way.links.start as usize..way.links.end as usize]
    }
}
