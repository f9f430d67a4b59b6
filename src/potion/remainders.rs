//! The cheapest way to leave each remainder, with any number of attacks of some sizes.

/// By remainder after dividing by `divisor`: the least loss of attacks whose potions leave it. `attacks` are
/// sizes with their losses, none negative. A remainder that they cannot leave has a loss past any gain.
pub fn least_losses(divisor: usize, attacks: impl Iterator<Item = (usize, i128)>) -> Vec<i128> {
    let mut least = vec![i128::MAX / 2; divisor];
    least[0] = 0;
    for (size, loss) in attacks {
        if loss >= least[size % divisor] {
            continue;
        }
        // Adding this size goes round in cycles. Two laps pass every remainder after the cycle's cheapest.
        let cycles = num_integer::gcd(size, divisor);
        for mut from in 0..cycles {
            for _ in 0..2 * divisor / cycles {
                let to = (from + size) % divisor;
                least[to] = least[to].min(least[from] + loss);
                from = to;
            }
        }
    }
    least
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn losses_match_a_table_by_potions() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let divisor = random.usize(1..12);
            let mut attacks: Vec<_> = (0..4).map(|_| (random.usize(1..15), random.i128(0..30))).collect();
            attacks.push((1, 100));
            let mut by_potions = vec![0];
            for potions in 1..200 {
                let fitting = attacks.iter().filter(|(size, _)| *size <= potions);
                by_potions.push(fitting.map(|(size, loss)| by_potions[potions - size] + loss).min().unwrap());
            }
            let least = |remainder| *by_potions.iter().skip(remainder).step_by(divisor).min().unwrap();
            assert_eq!(
                least_losses(divisor, attacks.into_iter()),
                (0..divisor).map(least).collect::<Vec<_>>()
            );
        }
    }
}
