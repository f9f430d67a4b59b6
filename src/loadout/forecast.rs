//! A quick lower bound on a shop's classes, so that a hopeless shop is refused before a long fold.
//!
//! Totals are hashed by a linear map onto a ring of bits, where adding an item is a rotation. Totals
//! with different hashes are different, so the bits set never outnumber the classes.

use crate::game::{Shop, Slot, Stats};
use itertools::Itertools;
use num_integer::Integer;

/// Items tried at most, at about a millisecond each. Leaving items out only lowers the bound.
const MOST_ITEMS: usize = 1_500;
/// Odd, with no small relation between them, so that nearby totals rarely collide.
const WEIGHTS: [u64; 3] = [0x9E37_79B9_7F4A_7C15, 0xC2B2_AE3D_27D4_EB4F, 0x1656_67B1_9E37_79F9];

/// Whether the shop surely has more than `limit` classes. It must have passed its checks.
pub fn surely_exceeds(shop: &Shop, limit: usize) -> bool {
    // Stats are counted in their common unit, or multiples of 64 would all land on one bit of each word.
    let units =
        [0, 1, 2].map(|stat| shop.items().fold(0, |unit, item| item.bonus.listed()[stat].gcd(&unit)).max(1));
    let in_units = |bonus: Stats, stat: usize| bonus.listed()[stat] / units[stat];
    let spread = |stat| {
        [1, -1].map(|sign| shop.highest_sum(|item| sign * in_units(item.bonus, stat))).iter().sum::<i128>()
            + 1
    };
    let loadouts = shop.checked_count().ok().flatten().unwrap_or(u128::MAX);
    if loadouts.min((0..3).map(spread).product::<i128>() as u128) <= limit as u128 {
        return false;
    }
    let words = (limit / 8) | 1;
    let (mut reached, mut next, mut budget) = (vec![0_u64; words], vec![0_u64; words], MOST_ITEMS);
    reached[0] = 1;
    for choices in shop.slots.iter().flat_map(hands) {
        let Some(left) = budget.checked_sub(choices.len()) else { continue };
        budget = left;
        next.fill(0);
        for bonus in choices {
            let hash: i128 =
                (0..3).map(|stat| i128::from(in_units(bonus, stat)) * i128::from(WEIGHTS[stat])).sum();
            add_rotated(&mut next, &reached, hash.rem_euclid(words as i128 * 64) as usize);
        }
        std::mem::swap(&mut reached, &mut next);
        if reached.iter().map(|word| word.count_ones() as usize).sum::<usize>() > limit {
            return true;
        }
    }
    false
}

/// Deals a slot's items into one hand for each pick. One choice from every hand is a legal purchase.
fn hands(slot: &Slot) -> impl Iterator<Item = Vec<Stats>> {
    let (least, most) = slot.free_picks().into_inner();
    let free = slot.items.iter().filter(|item| !item.required).map(|item| item.bonus).collect_vec();
    (0..most).map(move |hand| {
        let nothing = (hand >= least).then(Stats::default);
        free[hand..].iter().copied().step_by(most).chain(nothing).unique().take(MOST_ITEMS / 5).collect()
    })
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
