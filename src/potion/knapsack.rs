//! The best way to spend exactly some number of potions, when attacks of any size are unlimited.
//!
//! Let `b` be the size that is worth the most for each potion. Among any `b` other attacks, some hold
//! a multiple of `b` potions, and attacks of size `b` can replace those at no loss. So fewer than `b`
//! others are ever needed, and past the potions that they hold the answers repeat.

pub struct Knapsack {
    /// By potions, as far as the answers need not repeat.
    best: Vec<i128>,
    /// The size that is worth the most for each potion, and its worth.
    filler: (usize, i128),
}

impl Knapsack {
    pub fn of_singles(worth: i128) -> Self {
        Self { best: vec![0], filler: (1, worth) }
    }

    /// Also allows attacks of `size`, which is larger than any so far.
    pub fn with(&self, size: usize, worth: i128) -> Self {
        let is_better = worth * self.filler.0 as i128 > self.filler.1 * size as i128;
        let filler = if is_better { (size, worth) } else { self.filler };
        let mut best: Vec<_> = (0..=(filler.0 - 1) * size).map(|potions| self.best(potions)).collect();
        for potions in size..best.len() {
            best[potions] = best[potions].max(best[potions - size] + worth);
        }
        Self { best, filler }
    }

    pub fn best(&self, potions: usize) -> i128 {
        let (size, worth) = self.filler;
        let fillers = (potions + 1).saturating_sub(self.best.len()).div_ceil(size);
        self.best[potions - fillers * size] + fillers as i128 * worth
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeating_answers_match_the_whole_table() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let (base, spread) = (random.i128(-9..9), random.i128(1..30));
            let mut knapsack = Knapsack::of_singles(base);
            let mut whole: Vec<_> = (0..200).map(|potions| potions * base).collect();
            for size in 2..10 {
                let worth = base * size as i128 + random.i128(-spread..=spread);
                knapsack = knapsack.with(size, worth);
                for potions in size..whole.len() {
                    whole[potions] = whole[potions].max(whole[potions - size] + worth);
                }
                assert_eq!((0..200).map(|potions| knapsack.best(potions)).collect::<Vec<_>>(), whole);
            }
        }
    }
}
