//! Quick bounds on a shop's classes, so that a hopeless shop is refused before a long fold.
//!
//! Totals are hashed by a linear map onto a ring of bits, where adding an item is a rotation. Totals
//! with different hashes are different, so the bits set never outnumber the classes.

use super::classes::{too_many_classes, too_many_while_counting};
use super::fold::is_counted_among_all;
use crate::error::Result;
use crate::game::Schema;
use crate::search::shop::offer::{Offer, Shelf};
use itertools::Itertools;

/// Rotations done at most, at about a millisecond each. Leaving items out only lowers the bound.
const MOST_ROTATIONS: usize = 1_500;
/// Rings held at once, at a byte for each class of the limit.
const MOST_RINGS: usize = 17;

/// There are no more classes than this.
pub fn most_classes(schema: &Schema, loadouts: u128) -> u128 {
    schema
        .digits
        .iter()
        .map(|digit| (digit.high - digit.low) as u128 + 1)
        .fold(1, u128::saturating_mul)
        .min(loadouts)
}

struct Forecast<'a> {
    schema: &'a Schema,
    limit: usize,
    reached: Vec<u64>,
    rotations_left: usize,
}

fn ones(ring: &[u64]) -> usize {
    ring.iter().map(|word| word.count_ones() as usize).sum()
}

/// Fails if the fold would surely hold more than `limit` classes at some point.
pub fn check(schema: &Schema, offer: &Offer, limit: usize) -> Result<()> {
    let ways = |shelf: &Shelf| (shelf.wares.len() as u128 + 1).saturating_pow(*shelf.picks.end() as u32);
    let most_taken =
        offer.shelves.iter().map(|shelf| *shelf.picks.end()).filter(|&most| most > 1).max().unwrap_or(0);
    let loadouts = offer.shelves.iter().map(ways).fold(1, u128::saturating_mul);
    if most_classes(schema, u128::MAX).saturating_mul(most_taken as u128 + 1).min(loadouts) <= limit as u128 {
        return Ok(());
    }
    let mut forecast =
        Forecast { schema, limit, reached: vec![0; (limit / 8) | 1], rotations_left: MOST_ROTATIONS };
    forecast.reached[0] = 1;
    for shelf in offer.shelves.iter().rev() {
        // An item of a group may be ruled out, so it cannot be relied on.
        let turns = shelf
            .wares
            .iter()
            .filter(|ware| ware.group.is_none())
            .map(|ware| forecast.turn(ware.position))
            .collect_vec();
        let (most, rotations) = (*shelf.picks.end(), turns.len() * shelf.picks.end());
        if is_counted_among_all(shelf) && most < MOST_RINGS && rotations <= forecast.rotations_left {
            forecast.rotations_left -= rotations;
            forecast.add_counted(shelf, &turns)?;
        } else {
            forecast.add_by_hands(shelf, &turns)?;
        }
    }
    Ok(())
}

impl Forecast<'_> {
    /// How far an item turns the ring.
    fn turn(&self, position: usize) -> usize {
        // Odd, with no small relation between them, so that nearby totals rarely collide.
        let weights = std::iter::successors(Some(0x9E37_79B9_7F4A_7C15_u64), |weight| {
            Some((weight ^ (weight >> 29)).wrapping_mul(0xC2B2_AE3D_27D4_EB4F) | 1)
        });
        let terms = self
            .schema
            .row(position)
            .iter()
            .zip(weights)
            .map(|(&digit, weight)| i128::from(digit) * i128::from(weight));
        terms.sum::<i128>().rem_euclid(self.reached.len() as i128 * 64) as usize
    }

    /// Follows the fold exactly, with a ring for each number of items taken.
    fn add_counted(&mut self, shelf: &Shelf, turns: &[usize]) -> Result<()> {
        let (least, most) = shelf.picks.clone().into_inner();
        let mut rings = vec![vec![0; self.reached.len()]; most + 1];
        std::mem::swap(&mut rings[0], &mut self.reached);
        for (added, &turn) in turns.iter().enumerate() {
            for taken in (0..most.min(added + 1)).rev() {
                let (fewer, more) = rings.split_at_mut(taken + 1);
                add_rotated(&mut more[0], &fewer[taken], turn);
            }
        }
        for ring in &rings[least..] {
            add_rotated(&mut self.reached, ring, 0);
        }
        if ones(&self.reached) > self.limit {
            return Err(too_many_classes());
        }
        if rings[least..].iter().map(|ring| ones(ring)).sum::<usize>() > self.limit {
            return Err(too_many_while_counting(&shelf.name));
        }
        Ok(())
    }

    /// Deals the items into one hand for each pick. One choice from every hand is a legal purchase.
    fn add_by_hands(&mut self, shelf: &Shelf, turns: &[usize]) -> Result<()> {
        let (least, most) = shelf.picks.clone().into_inner();
        let mut next = vec![0; self.reached.len()];
        for hand in 0..most.min(turns.len()) {
            let nothing = (hand >= least).then_some(0);
            let choices = turns[hand..]
                .iter()
                .copied()
                .step_by(most)
                .chain(nothing)
                .unique()
                .take(MOST_ROTATIONS / 5)
                .collect_vec();
            let Some(left) = self.rotations_left.checked_sub(choices.len()) else { continue };
            self.rotations_left = left;
            next.fill(0);
            let few = (ones(&self.reached) < self.reached.len() / 8).then(|| set_bits(&self.reached));
            for (tried, turn) in choices.into_iter().enumerate() {
                match &few {
                    Some(bits) => bits
                        .iter()
                        .map(|bit| (bit + turn) % (64 * self.reached.len()))
                        .for_each(|bit| next[bit / 64] |= 1 << (bit % 64)),
                    None => add_rotated(&mut next, &self.reached, turn),
                }
                if few.is_none() && tried % 8 == 7 && ones(&next) > self.limit {
                    break;
                }
            }
            std::mem::swap(&mut self.reached, &mut next);
            if ones(&self.reached) > self.limit {
                return Err(too_many_classes());
            }
        }
        Ok(())
    }
}

fn set_bits(ring: &[u64]) -> Vec<usize> {
    let words = ring.iter().enumerate().filter(|(_, word)| **word != 0);
    words
        .flat_map(|(index, word)| {
            (0..64).filter(move |bit| word >> bit & 1 == 1).map(move |bit| 64 * index + bit)
        })
        .collect()
}

fn add_rotated(into: &mut [u64], from: &[u64], by: usize) {
    let shifted = |low: u64, high: u64| (high << (by % 64)) | (low >> 1 >> (63 - by % 64));
    let (wrapped, ahead) = into.split_at_mut(by / 64);
    let split = ahead.len();
    ahead[0] |= shifted(from[from.len() - 1], from[0]);
    for (into, from) in [(&mut ahead[1..], &from[..split]), (wrapped, &from[split - 1..])] {
        itertools::izip!(into, from, &from[1..]).for_each(|(word, &low, &high)| *word |= shifted(low, high));
    }
}
