//! What the search is tested against: the full table, quadratic in the potions whatever the gains.
//!
//! A state is (size, attacks at least that large, potions in them). From it a plan either adds one
//! more attack of this size or moves on to the next smaller size. Values are needed for two attack
//! counts at a time; one bit for each state remembers the choice.

use super::problem::Problem;

const IMPOSSIBLE: i64 = i64::MIN;

pub fn solve(problem: &Problem) -> Vec<u64> {
    let (largest, potions) = (problem.largest(), problem.potions() as usize);
    let singles = (0..=potions).map(|spent| (potions - spent) as i64 * problem.gains[1]).collect();
    // By size, then by potions spent: the best gain of the rest.
    let mut rest = vec![vec![IMPOSSIBLE; potions + largest + 1]; largest + 1];
    rest[1] = singles;
    let mut adds_attack = vec![Vec::new(); largest + 1];

    for attacks in (0..=potions / 2).rev() {
        for size in (2..=largest).take_while(|size| attacks * size <= potions) {
            let (smaller, this) = rest.split_at_mut(size);
            let (smaller, this) = (&smaller[size - 1], &mut this[0]);
            let (first, last) = (attacks * size, potions.min(attacks * largest));
            let last_legal = problem.outside[size - 1] as usize + (size - 1) * attacks;
            let mut choices = vec![0_u64; (last - first) / 64 + 1];
            // Going up in place, `this[spent + size]` still holds the value for one more attack.
            for spent in first..=last {
                let moved_on = if spent <= last_legal { smaller[spent] } else { IMPOSSIBLE };
                let next = this[spent + size];
                let adds = next != IMPOSSIBLE && next + problem.gains[size] >= moved_on;
                this[spent] = if adds { next + problem.gains[size] } else { moved_on };
                choices[(spent - first) / 64] |= u64::from(adds) << ((spent - first) % 64);
            }
            adds_attack[size].push(choices);
        }
    }

    let (mut sizes, mut attacks, mut spent) = (vec![0; largest], 0, 0);
    for size in (2..=largest).rev() {
        let beyond = spent - attacks * size;
        while adds_attack[size][potions / size - attacks][beyond / 64] >> (beyond % 64) & 1 == 1 {
            sizes[size - 1] += 1;
            attacks += 1;
            spent += size;
        }
    }
    sizes[0] = (potions - spent) as u64;
    sizes
}
