//! The fold that remembers which items each cheapest and dearest member holds.
//!
//! Of two lists of equal length, the tie rule prefers the one with the earliest item that the other
//! lacks. That order also compares lists of any lengths, and compares joined lists by head and then
//! by tail. The fold adds earlier items at each step, so numbering each step's new nodes in order of
//! (head, tail) keeps "higher means earlier" true, and a tie costs one integer comparison.

use super::classes::{Class, too_large_for_memory};
use super::{Member, Tally};
use crate::error::Result;
use crate::search::shop::tally::NODE_BITS;
use rayon::prelude::*;

/// Nodes allowed for each class before the unused ones are swept away. Fewer mean more sweeps.
const NODES_PER_CLASS: usize = 4;

/// Node 0 is no items, the next are the single items from last to first, and the rest are pairs of nodes.
pub struct Backpointers {
    items: u32,
    pairs: Vec<[u32; 2]>,
    /// How many pairs the last sweep kept.
    kept: usize,
}

fn members<const N: usize>(classes: &mut [Class<N>]) -> impl Iterator<Item = &mut Member> {
    classes.iter_mut().flat_map(|class| [&mut class.tally.cheapest, &mut class.tally.dearest])
}

impl Backpointers {
    pub fn new(items: usize) -> Self {
        Self { items: items as u32, pairs: Vec::new(), kept: 0 }
    }

    fn pair_index(&self, node: u32) -> Option<usize> {
        node.checked_sub(self.items + 1).map(|index| index as usize)
    }

    /// Appends the positions of a node's items, in shop order.
    pub fn positions(&self, mut node: u32, out: &mut Vec<usize>) {
        while let Some(index) = self.pair_index(node) {
            let [head, tail] = self.pairs[index];
            self.positions(head, out);
            node = tail;
        }
        if node > 0 {
            out.push((self.items - node) as usize);
        }
    }

    /// Paying `cost` for the item at `position`, or for no item that is a choice.
    pub fn purchase(&self, cost: i64, position: Option<usize>) -> Tally {
        Tally::single(
            cost,
            position.is_some().into(),
            position.map_or(0, |position| self.items - position as u32),
        )
    }

    /// Gives a node to each member that a join made. It must come before the next join.
    pub fn settle<const N: usize>(&mut self, classes: &mut [Class<N>]) -> Result<()> {
        // Each entry is head, tail and class. Two members that are the same loadout share one.
        let unsettled = |(class, index): (&Class<N>, u32)| {
            let [cheapest, dearest] = [class.tally.cheapest, class.tally.dearest]
                .map(|member| [member.head(), member.tail(), index]);
            [Some(cheapest), (dearest != cheapest).then_some(dearest)]
                .into_iter()
                .flatten()
                .filter(|entry| entry[0] > 0)
        };
        let count = classes.iter().zip(0..).flat_map(unsettled).count();
        let mut fresh = Vec::new();
        let is_full = self.items as usize + self.pairs.len() + count >= 1 << NODE_BITS;
        if is_full || fresh.try_reserve_exact(count).and(self.pairs.try_reserve_exact(count)).is_err() {
            return Err(too_large_for_memory());
        }
        fresh.extend(classes.iter().zip(0..).flat_map(unsettled));
        fresh.par_sort_unstable_by_key(|&[head, tail, _]| (u64::from(head) << 32) + u64::from(tail));
        for [head, tail, index] in fresh {
            self.pairs.push([head, tail]);
            let owners = members(&mut classes[index as usize..][..1])
                .filter(|member| (member.head(), member.tail()) == (head, tail));
            owners.for_each(|member| member.settle(self.items + self.pairs.len() as u32));
        }
        Ok(())
    }

    /// Sweeps away unused nodes, when `classes` are the only ones still in use.
    pub fn forget_others<const N: usize>(&mut self, classes: &mut [Class<N>]) {
        if self.pairs.len() <= self.kept + NODES_PER_CLASS * classes.len() {
            return;
        }
        // First 1 for each pair in use, then its new node. A pair only refers to lower ones.
        let mut renumbered = vec![0_u32; self.pairs.len()];
        members(classes)
            .filter_map(|member| self.pair_index(member.tail()))
            .for_each(|index| renumbered[index] = 1);
        for index in (0..self.pairs.len()).rev() {
            if renumbered[index] > 0 {
                self.pairs[index]
                    .iter()
                    .filter_map(|&node| self.pair_index(node))
                    .for_each(|part| renumbered[part] = 1);
            }
        }
        self.kept = 0;
        for index in 0..self.pairs.len() {
            if renumbered[index] > 0 {
                self.pairs[self.kept] =
                    self.pairs[index].map(|node| self.pair_index(node).map_or(node, |part| renumbered[part]));
                self.kept += 1;
                renumbered[index] = self.items + self.kept as u32;
            }
        }
        self.pairs.truncate(self.kept);
        for member in members(classes) {
            member.settle(self.pair_index(member.tail()).map_or(member.tail(), |index| renumbered[index]));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::full::key::Key;

    /// Each item is the best so far, so each step makes a new node and orphans the old one.
    #[test]
    fn unused_nodes_are_swept_away() {
        let mut backpointers = Backpointers::new(500);
        let mut classes = Vec::new();
        for position in (0..499).rev() {
            let tally = backpointers.purchase(1, Some(position)).join(&backpointers.purchase(1, Some(499)));
            classes = vec![Class { key: Key::<1>::ZERO, tally }];
            backpointers.settle(&mut classes).unwrap();
            backpointers.forget_others(&mut classes);
        }
        let mut positions = Vec::new();
        backpointers.positions(classes[0].tally.cheapest.tail(), &mut positions);
        assert_eq!(positions, [0, 499]);
        assert!(backpointers.pairs.len() < 10, "{}", backpointers.pairs.len());
    }
}
