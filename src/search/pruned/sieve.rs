//! A quick first look for covered points, which leaves the tree far fewer to search.
//!
//! Points come in the order of the tie rule, and each is held against a few hundred earlier ones at
//! once. With few stats those are nearly all that could cover it.

use super::half::Half;
use crate::formula::Trend;
use itertools::Itertools;

const RIVALS: usize = if cfg!(test) { 3 } else { 256 };

/// For each point, false if `keep` earlier ones were found to cover it. `None` if the totals are too large to sift.
pub fn sift(half: &Half, trends: &[Trend], keep: usize) -> Option<Vec<bool>> {
    // Signed so that more is better in each. A total with no direction must be no less and no more.
    let mut axes = Vec::new();
    for (digit, trend) in trends.iter().enumerate() {
        let is_varied = !(0..half.len()).map(|point| half.totals_of(point)[digit]).all_equal();
        axes.extend((is_varied && matches!(trend, Trend::Rising | Trend::Unknown)).then_some((digit, 1)));
        axes.extend((is_varied && matches!(trend, Trend::Falling | Trend::Unknown)).then_some((digit, -1)));
    }
    if axes.is_empty() || half.totals.iter().any(|total| total.abs() >= i32::MAX.into()) {
        return None;
    }
    let mut rivals = vec![[i32::MIN; RIVALS]; axes.len()];
    let (mut is_kept, mut oldest) = (vec![true; half.len()], 0);
    let mut by_tie = half.points.iter().map(|point| point.tie).zip(0_usize..).collect_vec();
    by_tie.sort_unstable();
    for (_, point) in by_tie {
        let totals = half.totals_of(point);
        let own = axes.iter().map(|&(digit, sign)| sign * totals[digit] as i32);
        let covers = agreeing(&rivals, own.clone(), |rival, own| rival >= own);
        is_kept[point] = (covers.iter().sum::<i32>() as usize) < keep;
        // One that holds a group covers only others that hold it.
        if !is_kept[point] || half.points[point].held != 0 {
            continue;
        }
        let weaker = agreeing(&rivals, own.clone(), |rival, own| rival <= own);
        let place = weaker.iter().position(|&is_weaker| is_weaker == 1 && keep == 1).unwrap_or_else(|| {
            oldest = (oldest + 1) % RIVALS;
            oldest
        });
        rivals.iter_mut().zip(own).for_each(|(axis, own)| axis[place] = own);
    }
    Some(is_kept)
}

/// 1 for each rival that passes the test along every axis. Plain arrays let the compiler use vectors.
#[inline]
fn agreeing(
    rivals: &[[i32; RIVALS]],
    own: impl Iterator<Item = i32>,
    test: impl Fn(i32, i32) -> bool,
) -> [i32; RIVALS] {
    let mut all = [1; RIVALS];
    for (axis, own) in rivals.iter().zip(own) {
        for (all, &rival) in all.iter_mut().zip(axis) {
            *all &= i32::from(test(rival, own));
        }
    }
    all
}
