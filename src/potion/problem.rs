//! One inventory as an integer program.
//!
//! Its variables are the number of attacks of each size, and the room left in each inequality. All must
//! be whole and none negative. They are numbered so that the first `2 * size` are those still open once
//! the attacks larger than `size` are chosen.

use num_integer::Integer;

pub struct Problem {
    /// By size from 0: the gain over spending the same potions singly. They have no common divisor, so that
    /// bounds round down as far as they can.
    pub gains: Vec<i64>,
    /// `outside[j]` is the number of potions outside the `j` most plentiful colours.
    pub outside: Vec<i64>,
}

impl Problem {
    /// `gains` starts at size 1.
    pub fn new(gains: &[i64], shape: &[u32]) -> Self {
        let colors = shape.iter().filter(|&&count| count > 0).count();
        let gains = &gains[..gains.len().min(colors.max(1))];
        let outside = (0..gains.len()).map(|j| shape.iter().skip(j).map(|&count| i64::from(count)).sum());
        let over_singles = gains.iter().zip(1..).map(|(gain, size)| gain - size * gains[0]);
        let divisor = over_singles.clone().fold(0, |divisor, gain| gain.gcd(&divisor)).max(1);
        let gains = [0].into_iter().chain(over_singles.map(|gain| gain / divisor)).collect();
        Self { gains, outside: outside.collect() }
    }

    pub fn largest(&self) -> usize {
        self.gains.len() - 1
    }

    pub fn potions(&self) -> i64 {
        self.outside[0]
    }
}

/// A set of variables, a bit for each.
pub type Variables = u128;

/// The variable for the number of attacks of `size`.
pub const fn attacks_of(size: usize) -> usize {
    2 * size - 1
}

/// The reverse of [`attacks_of`].
pub fn size_of_attacks(variable: usize) -> Option<usize> {
    (variable % 2 == 1).then_some(variable / 2 + 1)
}

/// The variable for the room in inequality `j`. That in inequality 0 stays 0, since every potion is spent.
pub const fn room_in(j: usize) -> usize {
    2 * j
}
