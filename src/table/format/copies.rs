//! The inner loop of a boss sweep in the line formats: copies of one row, with the digits patched.

use super::Series;
use std::ops::Range;

/// Every format spells a whole number of up to this many digits plainly, or none of its column.
const PLAIN_DIGITS: usize = 15;

static FOUR_DIGITS: [[u8; 4]; 10_000] = {
    let (mut spellings, mut number) = ([[0; 4]; 10_000], 0);
    while number < spellings.len() {
        let digits = [number / 1_000, number / 100 % 10, number / 10 % 10, number % 10];
        spellings[number] =
            [digits[0] as u8 + b'0', digits[1] as u8 + b'0', digits[2] as u8 + b'0', digits[3] as u8 + b'0'];
        number += 1;
    }
    spellings
};

/// Where a row has a cell of a column that varies.
pub type Place = (Range<usize>, usize);

/// How many of the rows after `row` have a number as wide as `cell`, which is how that row's was written.
#[inline]
fn equally_wide(series: Series, cell: &[u8], row: usize, most: usize) -> usize {
    if cell.len() > PLAIN_DIGITS || !cell.first().is_some_and(|byte| (b'1'..=b'9').contains(byte)) {
        return 0;
    }
    let least = 10_u64.pow(cell.len() as u32 - 1);
    match series {
        Series::Rising { first, step } => {
            let room = 10 * least - 1 - (first + step * row as i64) as u64;
            most.min((room / step as u64) as usize)
        }
        Series::Counts(counts) => {
            let alike = u128::from(least)..u128::from(10 * least);
            counts[row + 1..][..most].iter().take_while(|count| alike.contains(count)).count()
        }
        _ => 0,
    }
}

#[inline]
fn patch(digits: &mut [u8], mut number: u64) {
    let (leading, fours) = digits.as_rchunks_mut();
    for four in fours.iter_mut().rev() {
        *four = FOUR_DIGITS[(number % 10_000) as usize];
        number /= 10_000;
    }
    for (digit, spelt) in leading.iter_mut().rev().zip(FOUR_DIGITS[number as usize].iter().rev()) {
        *digit = *spelt;
    }
}

/// `out` ends, from `start`, with the first of `rows`. Adds those after it for as long as they differ
/// from it only in digits, and returns how many that is.
#[inline]
pub fn write_copies(
    out: &mut Vec<u8>,
    start: usize,
    places: &[Place],
    series: &[Series],
    rows: Range<usize>,
) -> usize {
    let mut copies = rows.len() - 1;
    for (place, column) in places {
        copies = equally_wide(series[*column], &out[start..][place.clone()], rows.start, copies);
        if copies == 0 {
            return 0;
        }
    }
    let width = out.len() - start;
    let end = out.len() + copies * width;
    while out.len() < end {
        out.extend_from_within(start..start + (out.len() - start).min(end - out.len()));
    }
    for (place, column) in places {
        let cells = out[start + width..].chunks_exact_mut(width).map(|copy| &mut copy[place.clone()]);
        match series[*column] {
            Series::Rising { first, step } => {
                for (cell, row) in cells.zip(rows.start as i64 + 1..) {
                    patch(cell, (first + step * row) as u64);
                }
            }
            Series::Counts(counts) => {
                for (cell, &count) in cells.zip(&counts[rows.start + 1..]) {
                    patch(cell, count as u64);
                }
            }
            _ => unreachable!("no other series is equally wide"),
        }
    }
    copies
}

#[cfg(test)]
mod tests {
    use super::super::{Block, Cell, Column, Format, Json, Kind, LineSink, Series, Sink};
    use fastrand::Rng;

    /// Close to where a number gains a digit, or to where JSON starts to quote it.
    fn near_an_edge(random: &mut Rng) -> i64 {
        let edge = if random.u8(..8) == 0 { 1 << 53 } else { 10_i64.pow(random.u32(..=17)) };
        edge + random.i64(-12..=2)
    }

    #[test]
    fn copied_rows_are_those_that_plain_formatting_gives() {
        let random = &mut Rng::with_seed(1);
        for _ in 0..3000 {
            let (rows, first, step) = (random.usize(1..30), near_an_edge(random), random.i64(1..5));
            let usual = near_an_edge(random).unsigned_abs();
            let mut count = || if random.u8(..9) == 0 { random.u64(..12) } else { usual + random.u64(..14) };
            let counts: Vec<u128> = (0..rows).map(|_| count().into()).collect();
            let most = if random.u8(..4) == 0 { u128::MAX } else { *counts.iter().max().unwrap() };

            let columns = [("hp", Kind::Whole), ("name", Kind::Text), ("wins", Kind::Count { most })]
                .map(|(name, kind)| Column { name: name.into(), kind });
            let mut written = Vec::new();
            let mut sink = LineSink::new(Json::new(Format::JsonLines.into()), &columns, &mut written);
            let mut block = sink.empty_block();
            let name = Series::Same(Cell::Text("Axe 12"));
            block.push(rows, &[Series::Rising { first, step }, name, Series::Counts(&counts)]);
            sink.write(&mut block).and_then(|()| sink.finish()).unwrap();

            let expected = (0..).zip(&counts).map(|(row, count)| {
                let hp = first + step * row;
                let hp = if hp > 1 << 53 { format!("\"{hp}\"") } else { hp.to_string() };
                let wins = if most > 1 << 53 { format!("\"{count}\"") } else { count.to_string() };
                format!("{{\"hp\":{hp},\"name\":\"Axe 12\",\"wins\":{wins}}}\n")
            });
            assert_eq!(String::from_utf8(written).unwrap(), expected.collect::<String>());
        }
    }
}
