//! The inner loop of a potion sweep in the line formats: small numbers, spelt by lookup.

use super::Series;
use itertools::{iproduct, izip};
use std::ops::Range;
use std::sync::OnceLock;

/// Numbers below this are looked up.
const SMALL: u16 = 1 << 14;
/// Numbers below this are looked up two at a time.
const TINY: u16 = 100;
/// Any `u16` is a safe key, though fewer are used.
const KEYS: usize = 1 << u16::BITS;
const WORD: usize = size_of::<u64>();
/// A word's top three bits are the length of its text.
const LENGTH_SHIFT: u32 = u64::BITS - 3;
/// Rows whose keys lie together, so that one row's keys are a fixed distance apart.
const GROUP: usize = 64;
/// Keys whose words are all read before any is stored. Some processors make a read wait for every earlier
/// store's address, which here depends on the reads before it.
const LANES: usize = 8;
/// The key of no text, for the lanes that are left over.
const BLANK: u16 = u16::MAX;

type Keys = [[u16; GROUP]; LANES];

/// By key: the text of each small number and then of each pair of tiny ones, a joint after every number.
fn spellings(joint: u8) -> &'static [u64; KEYS] {
    static BY_JOINT: [OnceLock<Box<[u64; KEYS]>>; 256] = [const { OnceLock::new() }; 256];
    BY_JOINT[usize::from(joint)].get_or_init(|| {
        let mut words = vec![0; KEYS];
        for number in 0..SMALL {
            words[usize::from(number)] = spelling(&[number], joint);
        }
        for (left, right) in iproduct!(0..TINY, 0..TINY) {
            words[usize::from(pair_key(left, right))] = spelling(&[left, right], joint);
        }
        words.try_into().expect("there is a word for each key")
    })
}

fn spelling(numbers: &[u16], joint: u8) -> u64 {
    let (mut word, mut length) = (0, 0);
    for &number in numbers {
        for byte in itoa::Buffer::new().format(number).bytes().chain([joint]) {
            word |= u64::from(byte) << (8 * length);
            length += 1;
        }
    }
    word | length << LENGTH_SHIFT
}

fn pair_key(left: u16, right: u16) -> u16 {
    SMALL + left * TINY + right
}

/// What one key stands for.
enum Lookup<'a> {
    Small(&'a [u16]),
    Tiny(&'a [u16]),
    Pair(&'a [u16], &'a [u16]),
}

/// The keys to [`spellings`]: for each group of rows, those of each lookup.
fn keys(rows: usize, lookups: &[Lookup]) -> Vec<Keys> {
    let per_group = lookups.len().div_ceil(LANES);
    let mut keys = vec![[[BLANK; GROUP]; LANES]; rows.div_ceil(GROUP) * per_group];
    for (place, lookup) in lookups.iter().enumerate() {
        for (keys, first) in keys.chunks_exact_mut(per_group).zip((0..).step_by(GROUP)) {
            let keys = &mut keys[place / LANES][place % LANES];
            match *lookup {
                Lookup::Small(numbers) | Lookup::Tiny(numbers) => {
                    keys.iter_mut().zip(&numbers[first..]).for_each(|(key, &number)| *key = number);
                }
                Lookup::Pair(left, right) => izip!(keys, &left[first..], &right[first..])
                    .for_each(|(key, &left, &right)| *key = pair_key(left, right)),
            }
        }
    }
    keys
}

/// The columns that open a row with small whole numbers, each followed by a one-byte joint.
#[derive(Default)]
pub struct SmallColumns {
    columns: usize,
    keys: Vec<Keys>,
    keys_per_group: usize,
    /// No row has more bytes.
    longest_row: usize,
    /// After every column but the last.
    joint: u8,
    last_joint: u8,
}

impl SmallColumns {
    /// Takes columns, each with the joint after it, for as long as they are small and joined alike.
    pub fn new<'a>(rows: usize, candidates: impl Iterator<Item = (Series<'a>, u8)>) -> Self {
        let (mut small, mut lookups) = (Self::default(), Vec::new());
        for candidate in candidates {
            let (Series::Short(numbers), joint) = candidate else { break };
            let largest = numbers.iter().copied().fold(0, u16::max);
            if largest >= SMALL || small.last_joint != small.joint {
                break;
            }
            if lookups.is_empty() {
                small.joint = joint;
            }
            small.last_joint = joint;
            small.columns += 1;
            small.longest_row += largest.max(1).ilog10() as usize + 2;
            match lookups.last() {
                _ if largest >= TINY => lookups.push(Lookup::Small(numbers)),
                Some(&Lookup::Tiny(left)) => {
                    lookups.pop();
                    lookups.push(Lookup::Pair(left, numbers));
                }
                _ => lookups.push(Lookup::Tiny(numbers)),
            }
        }
        if lookups.is_empty() {
            return small;
        }
        Self { keys: keys(rows, &lookups), keys_per_group: lookups.len().div_ceil(LANES), ..small }
    }

    pub fn len(&self) -> usize {
        self.columns
    }

    /// Stores a whole word for each key and steps over only its text, so nothing branches on a length.
    #[inline]
    pub fn write(&self, rows: Range<usize>, out: &mut Vec<u8>) {
        // No lengths can add up to more, which spares the inner loop its bounds checks.
        const REACH: usize = LANES * WORD;
        if self.columns == 0 {
            return;
        }
        let (words, mut end) = (spellings(self.joint), out.len());
        out.resize(end + rows.len() * self.longest_row + REACH, 0);
        let (bytes, last_joint) = (&mut out[..], self.last_joint);
        for group in rows.start / GROUP..rows.end.div_ceil(GROUP) {
            let keys = &self.keys[group * self.keys_per_group..][..self.keys_per_group];
            for row in rows.start.saturating_sub(group * GROUP)..GROUP.min(rows.end - group * GROUP) {
                for keys in keys {
                    let mut texts = [0; LANES];
                    for (text, keys) in texts.iter_mut().zip(keys) {
                        *text = words[usize::from(keys[row])];
                    }
                    let (line, mut length) = (&mut bytes[end..][..REACH], 0);
                    for text in texts {
                        line[length..][..WORD].copy_from_slice(&text.to_le_bytes());
                        length += (text >> LENGTH_SHIFT) as usize;
                    }
                    end += length;
                }
                bytes[end - 1] = last_joint;
            }
        }
        out.truncate(end);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fastrand::Rng;

    fn random_column(random: &mut Rng, rows: usize) -> (Vec<u16>, u8) {
        let edges = [0, 9, 10, 99, 100, 127, 128, 999, 1000, 9999, 10_000, 16_383, 16_384, u16::MAX];
        let kinds = if random.u8(..20) == 0 { edges.len() } else { random.usize(1..=12) };
        let numbers = (0..rows).map(|_| edges[random.usize(..kinds)]).collect();
        (numbers, if random.u8(..20) == 0 { b'\n' } else { b';' })
    }

    #[test]
    fn small_columns_are_spelt_as_plain_formatting_spells_them() {
        let random = &mut Rng::with_seed(1);
        for _ in 0..2000 {
            let rows = if random.u8(..20) == 0 { random.usize(60..200) } else { random.usize(1..5) };
            let columns: Vec<_> = (0..random.usize(1..40)).map(|_| random_column(random, rows)).collect();
            let candidates = columns.iter().map(|(numbers, joint)| (Series::Short(numbers), *joint));
            let small = SmallColumns::new(rows, candidates);

            let fits = |&index: &usize| {
                columns[index].0.iter().all(|number| (0..16_384).contains(number))
                    && columns[..index].iter().all(|(_, joint)| *joint == columns[0].1)
            };
            assert_eq!(small.len(), (0..columns.len()).take_while(fits).count());

            let (first, mut written) = (random.usize(..rows), b"before".to_vec());
            small.write(first..rows, &mut written);
            let cells = iproduct!(first..rows, &columns[..small.len()])
                .map(|(row, (numbers, joint))| format!("{}{}", numbers[row], char::from(*joint)));
            assert_eq!(String::from_utf8(written).unwrap(), format!("before{}", cells.collect::<String>()));
        }
    }
}
