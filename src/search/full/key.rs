//! A class's totals packed into one number, each digit as wide as its range needs.
//!
//! Adding keys adds their digits, so adding one key to a sorted list leaves it sorted.

use crate::error::Result;
use crate::game::Schema;
use crate::limits;
use crate::search::refusal::too_large;
use crate::search::shop::offer::Offer;

const WORD_BITS: u32 = 126;
/// Nearly every shop needs one word. The rest get this many.
pub const WIDE: usize = 6;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key<const N: usize>([i128; N]);

impl<const N: usize> Key<N> {
    pub const ZERO: Self = Self([0; N]);
    pub const MIN: Self = Self([i128::MIN; N]);
    pub const MAX: Self = Self([i128::MAX; N]);

    #[inline]
    pub fn plus(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] + other.0[word]))
    }
}

impl<const N: usize> std::hash::Hash for Key<N> {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.0.iter().for_each(|&word| state.write_i128(word));
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Field {
    word: usize,
    shift: u32,
    bits: u32,
    low: i64,
}

impl Field {
    fn mask(self) -> i128 {
        ((1 << self.bits) - 1) << self.shift
    }

    pub fn key<const N: usize>(self, value: i64) -> Key<N> {
        let mut key = Key::ZERO;
        key.0[self.word] = i128::from(value) << self.shift;
        key
    }
}

/// From the most significant: the schema's digits, and then what matters only while folding.
pub struct Layout {
    pub digits: Vec<Field>,
    /// The number of the set of groups held, and 1 more than the group of the item being added.
    pub held: Field,
    pub incoming: Field,
    /// The items taken from a slot that is not yet complete.
    pub taken: Field,
    /// By word: what makes every digit zero or more.
    bias: [i128; WIDE],
}

impl Layout {
    pub fn new(schema: &Schema, offer: &Offer) -> Result<Self> {
        let groups =
            offer.wares().filter_map(|ware| ware.group).max().map_or(0, |group| i64::from(group) + 1);
        let most_taken = offer.shelves.iter().map(|shelf| *shelf.picks.end() as i64 + 1).max().unwrap_or(0);
        let digits = schema.digits.iter().map(|digit| (digit.low, digit.high));
        let ranges =
            digits.chain([(0, if groups > 0 { u32::MAX.into() } else { 0 }), (0, groups), (0, most_taken)]);
        let (mut fields, mut bias) = (Vec::new(), [0; WIDE]);
        let (mut word, mut free) = (0, WORD_BITS);
        for (low, high) in ranges {
            let bits = 64 - (high - low).leading_zeros();
            if bits > free {
                (word, free) = (word + 1, WORD_BITS);
            }
            if word == WIDE {
                let cause = format!(
                    "the stats that items change need more than the limit of {} bits between them",
                    limits::KEY_BITS
                );
                return Err(too_large(cause));
            }
            free -= bits;
            fields.push(Field { word, shift: free, bits, low });
            bias[word] -= i128::from(low) << free;
        }
        // Digits sit at the low end of their word, where a hash mixes them best.
        for field in fields.iter_mut().filter(|field| field.word == word) {
            field.shift -= free;
        }
        bias[word] >>= free;
        let extra = fields.split_off(schema.len());
        Ok(Self { digits: fields, held: extra[0], incoming: extra[1], taken: extra[2], bias })
    }

    pub fn is_wide(&self) -> bool {
        self.taken.word > 0
    }

    pub fn pack<const N: usize>(&self, totals: &[i64]) -> Key<N> {
        self.digits.iter().zip(totals).fold(Key::ZERO, |key, (field, &total)| key.plus(field.key(total)))
    }

    #[inline]
    pub fn get<const N: usize>(&self, key: Key<N>, field: Field) -> i64 {
        (((key.0[field.word] + self.bias[field.word]) & field.mask()) >> field.shift) as i64 + field.low
    }

    pub fn unpack<const N: usize>(&self, key: Key<N>) -> impl Iterator<Item = i64> {
        self.digits.iter().map(move |&field| self.get(key, field))
    }

    /// A function whose results are equal just when these digits of two keys are.
    pub fn selector<const N: usize>(
        &self,
        digits: impl IntoIterator<Item = usize>,
    ) -> impl Fn(Key<N>) -> Key<N> {
        let mut masks = [0; N];
        digits
            .into_iter()
            .map(|digit| self.digits[digit])
            .for_each(|field| masks[field.word] |= field.mask());
        move |key| Key(std::array::from_fn(|word| (key.0[word] + self.bias[word]) & masks[word]))
    }
}
