//! How many of the largest attacks can be traded for whole numbers of smaller ones.
//!
//! The attacks above some size matter to those below only by two numbers: how many they are, and how many
//! of their potions lie beyond that size's place. The changes to that pair which the smaller attacks can
//! make up for form a lattice in the plane, and it is built up size by size.

use super::problem::{Variables, attacks_of, room_in};

/// The whole combinations of `(period, 0)` and `slant`.
#[derive(Clone, Copy)]
struct Changes {
    period: i128,
    slant: (i128, i128),
}

impl Changes {
    /// By Euclid's algorithm on the second numbers.
    fn spanned_by(mut a: (i128, i128), mut b: (i128, i128)) -> Self {
        while a.1 != 0 {
            let times = b.1 / a.1;
            (a, b) = ((b.0 - times * a.0, b.1 - times * a.1), a);
        }
        let period = if b.1 == 0 { num_integer::gcd(a.0, b.0) } else { a.0.abs() };
        Self { period, slant: (b.0.checked_rem(period).unwrap_or(b.0), b.1) }
    }
}

/// The fewest attacks of `size` that smaller ones can replace without changing any of the `fixed` variables.
pub fn period(size: usize, fixed: Variables) -> Option<usize> {
    let is_fixed = |variable: usize| fixed >> variable & 1 == 1;
    let mut changes = Changes { period: 1, slant: (0, 0) };
    for place in 1..=size {
        let (attacks, beyond) = if is_fixed(room_in(place - 1)) { (0, 0) } else { changes.slant };
        // Each attack has one potion fewer beyond this place than beyond the last.
        changes = Changes::spanned_by((changes.period, -changes.period), (attacks, beyond - attacks));
        if place < size && !is_fixed(attacks_of(place)) {
            changes = Changes { period: 1, slant: (0, changes.slant.1) };
        }
    }
    usize::try_from(changes.period).ok().filter(|&period| period > 0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use itertools::Itertools;

    #[test]
    fn periods_match_a_search_of_all_small_trades() {
        const SIZE: usize = 5;
        let mut shortest = std::collections::BTreeMap::new();
        for larger in (2..SIZE).map(|_| -12..=12).chain([1..=6]).multi_cartesian_product() {
            let beyond =
                |j: i64| larger.iter().zip(2..).map(|(times, size)| times * (size - j).max(0)).sum::<i64>();
            let attacks = [&[-beyond(0)], &larger[..]].concat();
            let changed: Variables = (1..SIZE)
                .map(|j| {
                    u128::from(attacks[j - 1] != 0) << attacks_of(j)
                        | u128::from(beyond(j as i64) != 0) << room_in(j)
                })
                .sum();
            let times = attacks[SIZE - 1] as usize;
            shortest
                .entry(changed)
                .and_modify(|least: &mut usize| *least = times.min(*least))
                .or_insert(times);
        }
        for fixed in 0..1 << attacks_of(SIZE) {
            let allowed = shortest.iter().filter(|(changed, _)| *changed & fixed == 0);
            assert_eq!(period(SIZE, fixed), allowed.map(|(_, &times)| times).min(), "{fixed:b}");
        }
    }
}
