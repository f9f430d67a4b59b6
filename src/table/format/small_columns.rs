//! The inner loop of a potion sweep in the line formats: small numbers, spelt by lookup.

use super::{Kind, Series};
use itertools::{iproduct, izip};
use std::ops::Range;
use std::sync::OnceLock;

/// Numbers below this are looked up.
const SMALL: usize = 1 << 14;
/// Numbers below this are looked up two at a time.
const TINY: usize = SMALL.isqrt();
const KEYS: usize = 2 * SMALL;
const WORD: usize = size_of::<u64>();
/// Few enough that a row's length fits in a `u8`.
const MOST_COLUMNS: usize = 32;

/// By key: the text of each small number and then of each pair of tiny ones, a joint after every number.
struct Spellings {
    texts: [[u8; WORD]; KEYS],
    lengths: [u8; KEYS],
}

impl Spellings {
    fn with_joint(joint: u8) -> &'static Self {
        static BY_JOINT: [OnceLock<Box<Spellings>>; 256] = [const { OnceLock::new() }; 256];
        BY_JOINT[usize::from(joint)].get_or_init(|| {
            let mut all = Box::new(Self { texts: [[joint; WORD]; KEYS], lengths: [0; KEYS] });
            for number in 0..SMALL {
                all.append(number, number);
            }
            for (left, right) in iproduct!(0..TINY, 0..TINY) {
                all.append(pair_key(left, right), left);
                all.append(pair_key(left, right), right);
            }
            all
        })
    }

    /// Writes the digits, and steps over the joint that already follows them.
    fn append(&mut self, key: usize, number: usize) {
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(number).as_bytes();
        self.texts[key][self.lengths[key].into()..][..digits.len()].copy_from_slice(digits);
        self.lengths[key] += digits.len() as u8 + 1;
    }
}

fn pair_key(left: usize, right: usize) -> usize {
    SMALL + left * TINY + right
}

/// What one key stands for.
enum Lookup<'a> {
    Small(&'a [i64]),
    Tiny(&'a [i64]),
    Pair(&'a [i64], &'a [i64]),
}

/// The keys to [`Spellings`], row after row.
fn keys(rows: usize, lookups: &[Lookup]) -> Vec<u16> {
    let mut keys = vec![0; rows * lookups.len()];
    for (place, lookup) in lookups.iter().enumerate() {
        let keys = keys.chunks_exact_mut(lookups.len()).map(|row| &mut row[place]);
        match *lookup {
            Lookup::Small(numbers) | Lookup::Tiny(numbers) => {
                keys.zip(numbers).for_each(|(key, &number)| *key = number as u16);
            }
            Lookup::Pair(left, right) => izip!(keys, left, right).for_each(|(key, &left, &right)| {
                *key = pair_key(left as usize, right as usize) as u16;
            }),
        }
    }
    keys
}

/// The columns that open a row with small whole numbers, each followed by a one-byte joint.
#[derive(Default)]
pub struct SmallColumns {
    columns: usize,
    keys: Vec<u16>,
    keys_per_row: usize,
    /// After every column but the last.
    joint: u8,
    last_joint: u8,
}

impl SmallColumns {
    /// Takes columns, each with the joint after it, for as long as they are small and joined alike.
    pub fn new<'a>(rows: usize, candidates: impl Iterator<Item = (Series<'a>, Kind, u8)>) -> Self {
        let (mut small, mut lookups) = (Self::default(), Vec::new());
        for candidate in candidates.take(MOST_COLUMNS) {
            let (Series::Units(numbers), Kind::Whole | Kind::Amount { places: 0, .. }, joint) = candidate
            else {
                break;
            };
            let bits = numbers.iter().fold(0, |bits, &number| bits | number as u64);
            if bits >= SMALL as u64 || small.last_joint != small.joint {
                break;
            }
            if lookups.is_empty() {
                small.joint = joint;
            }
            small.last_joint = joint;
            small.columns += 1;
            match lookups.last() {
                _ if bits >= TINY as u64 => lookups.push(Lookup::Small(numbers)),
                Some(&Lookup::Tiny(left)) => {
                    lookups.pop();
                    lookups.push(Lookup::Pair(left, numbers));
                }
                _ => lookups.push(Lookup::Tiny(numbers)),
            }
        }
        Self { keys: keys(rows, &lookups), keys_per_row: lookups.len(), ..small }
    }

    pub fn len(&self) -> usize {
        self.columns
    }

    /// Stores a whole word for each key and steps over only its text, so nothing branches on a length.
    #[inline]
    pub fn write(&self, rows: Range<usize>, out: &mut Vec<u8>) {
        // Any `u8` is a safe offset into a line, which spares the inner loop its bounds checks.
        const LINE: usize = u8::MAX as usize + WORD;
        if self.columns == 0 {
            return;
        }
        let (Spellings { texts, lengths }, mut end) = (Spellings::with_joint(self.joint), out.len());
        let keys = &self.keys[rows.start * self.keys_per_row..rows.end * self.keys_per_row];
        out.resize(end + keys.len() * WORD + LINE, 0);
        for row in keys.chunks_exact(self.keys_per_row) {
            let (line, mut length) = (&mut out[end..][..LINE], 0_u8);
            for key in row.iter().map(|&key| usize::from(key) % KEYS) {
                line[length.into()..][..WORD].copy_from_slice(&texts[key]);
                length += lengths[key];
            }
            line[usize::from(length - 1)] = self.last_joint;
            end += usize::from(length);
        }
        out.truncate(end);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fastrand::Rng;

    fn random_column(random: &mut Rng, rows: usize) -> (Vec<i64>, u8) {
        let edges = [0, 9, 10, 99, 100, 127, 128, 999, 1000, 9999, 10_000, 16_383, 16_384, -1];
        let kinds = if random.u8(..20) == 0 { edges.len() } else { random.usize(1..=12) };
        let numbers = (0..rows).map(|_| edges[random.usize(..kinds)]).collect();
        (numbers, if random.u8(..20) == 0 { b'\n' } else { b';' })
    }

    #[test]
    fn small_columns_are_spelt_as_plain_formatting_spells_them() {
        let random = &mut Rng::with_seed(1);
        for _ in 0..2000 {
            let rows = random.usize(1..5);
            let columns: Vec<_> = (0..random.usize(1..40)).map(|_| random_column(random, rows)).collect();
            let candidates =
                columns.iter().map(|(numbers, joint)| (Series::Units(numbers), Kind::Whole, *joint));
            let small = SmallColumns::new(rows, candidates);

            let fits = |&index: &usize| {
                columns[index].0.iter().all(|number| (0..16_384).contains(number))
                    && columns[..index].iter().all(|(_, joint)| *joint == columns[0].1)
            };
            assert_eq!(small.len(), (0..columns.len().min(32)).take_while(fits).count());

            let (first, mut written) = (random.usize(..rows), b"before".to_vec());
            small.write(first..rows, &mut written);
            let cells = iproduct!(first..rows, &columns[..small.len()])
                .map(|(row, (numbers, joint))| format!("{}{}", numbers[row], char::from(*joint)));
            assert_eq!(String::from_utf8(written).unwrap(), format!("before{}", cells.collect::<String>()));
        }
    }
}
