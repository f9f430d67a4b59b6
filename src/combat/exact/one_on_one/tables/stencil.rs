//! Some of a kernel's terms, laid out to be added up a row at a time with vector instructions.
//!
//! The additions have a fixed order, so every machine and every thread gives the same bits.

use super::frame::{BLOCK, Frame};
use crate::combat::exact::one_on_one::graph::{KernelTerm, Map, To};
use pulp::{Arch, Simd, WithSimd};
use std::sync::Arc;

/// A term with fewer columns than this is not worth a look in every block.
const NARROW: usize = 4;

/// `WINDOW[BLOCK - n..]` starts with `n` zeros, and `WINDOW[2 * BLOCK - n..]` with `n` ones.
static WINDOW: [f64; 3 * BLOCK] = {
    let (mut window, mut index) = ([0.0; 3 * BLOCK], BLOCK);
    while index < 2 * BLOCK {
        window[index] = 1.0;
        index += 1;
    }
    window
};

/// A term, as what it adds to the columns `start..end`.
#[derive(Clone, Copy)]
struct Tap {
    odds: f64,
    /// From the first cell of the row, or of the value table if the term leads to a fixed row.
    offset: isize,
    start: u32,
    end: u32,
}

/// The taps that read one value table.
#[derive(Default)]
struct Bundle {
    exit: u32,
    has_fixed_row: bool,
    /// For whole rows, for parts of rows, for a few columns, and for many columns that all read one cell.
    whole: Vec<Tap>,
    partial: Vec<Tap>,
    narrow: Vec<Tap>,
    single: Vec<Tap>,
}

/// Rows that have the same terms.
#[derive(Default)]
struct Band {
    /// By column, the odds of winning at once.
    won: Option<Arc<[f64]>>,
    bundles: Vec<Bundle>,
}

pub struct Stencil {
    frame: Frame,
    arch: Arch,
    bands: Vec<Band>,
    /// By row.
    band_of: Vec<u32>,
}

impl Stencil {
    pub fn new<'a>(frame: Frame, terms: impl Iterator<Item = &'a KernelTerm> + Clone) -> Self {
        let terms = terms.filter(|term| term.to != To::Lost);
        let spans = frame.bands(terms.clone().map(|term| term.area));
        let band_of: Vec<_> =
            spans.iter().zip(0..).flat_map(|(span, band)| span.values().map(move |_| band)).collect();
        let mut bands: Vec<_> = spans.iter().map(|_| Band::default()).collect();
        let mut won = vec![Vec::new(); bands.len()];
        for term in terms {
            let rows = term.area.0[frame.across];
            for band in band_of[rows.low as usize - 1] as usize..=band_of[rows.high as usize - 1] as usize {
                match term.to {
                    To::Exit(exit) => bands[band].add(frame, exit, term),
                    _ => won[band].push(term),
                }
            }
        }
        for (index, terms) in won.iter().enumerate().filter(|(_, terms)| !terms.is_empty()) {
            bands[index].won = match index.checked_sub(1).filter(|&before| won[before] == *terms) {
                Some(before) => bands[before].won.clone(),
                None => Some(odds_by_column(frame, terms)),
            };
        }
        Self { frame, arch: Arch::new(), bands, band_of }
    }

    /// Fills `out` with the mean of what a row leads to. `value table` gives each exit's values, if it has any,
    /// and a win counts for 1 if `counts_wins`.
    #[inline]
    pub fn gather<'p>(
        &self,
        row: i64,
        counts_wins: bool,
        table: impl Fn(u32) -> Option<&'p [f64]>,
        out: &mut [f64],
    ) {
        let band = &self.bands[self.band_of[row as usize - 1] as usize];
        match band.won.as_ref().filter(|_| counts_wins) {
            Some(won) => out.copy_from_slice(won),
            None => out.fill(0.0),
        }
        for bundle in &band.bundles {
            let Some(values) = table(bundle.exit) else { continue };
            let base = if bundle.has_fixed_row { 0 } else { self.frame.row(row).start as isize };
            self.arch.dispatch(Adding { bundle, values, base, out });
        }
    }
}

fn odds_by_column(frame: Frame, terms: &[&KernelTerm]) -> Arc<[f64]> {
    let mut odds = vec![0.0; frame.stride];
    for term in terms {
        let columns = term.area.0[frame.along];
        odds[columns.low as usize - 1..columns.high as usize].iter_mut().for_each(|sum| *sum += term.odds);
    }
    odds.into()
}

impl Band {
    fn add(&mut self, frame: Frame, exit: u32, term: &KernelTerm) {
        let (has_fixed_row, row) = match term.maps[frame.across] {
            Map::Shift(rows) => (false, rows as isize * frame.stride as isize),
            Map::Fixed(row) => (true, frame.row(row).start as isize),
        };
        let known = self
            .bundles
            .iter()
            .rposition(|bundle| (bundle.exit, bundle.has_fixed_row) == (exit, has_fixed_row));
        if known.is_none() {
            self.bundles.push(Bundle { exit, has_fixed_row, ..Bundle::default() });
        }
        let last = self.bundles.len() - 1;
        let (bundle, columns) = (&mut self.bundles[known.unwrap_or(last)], term.area.0[frame.along]);
        let tap = |offset: i64, end| Tap {
            odds: term.odds,
            offset: row + offset as isize,
            start: columns.low as u32 - 1,
            end,
        };
        let (end, runs_to_end) = (columns.high as u32, columns.high as usize == frame.columns);
        match term.maps[frame.along] {
            Map::Fixed(column) => bundle.single.push(tap(column - 1, end)),
            Map::Shift(shift) if columns.len() == frame.columns => bundle.whole.push(tap(shift, end)),
            Map::Shift(shift) if columns.len() < NARROW => bundle.narrow.push(tap(shift, end)),
            // What lies past the last column is thrown away, so needs no mask.
            Map::Shift(shift) => {
                bundle.partial.push(tap(shift, if runs_to_end { frame.stride as u32 } else { end }))
            }
        }
    }
}

struct Adding<'a> {
    bundle: &'a Bundle,
    values: &'a [f64],
    base: isize,
    out: &'a mut [f64],
}

#[inline(always)]
fn block_at(values: &[f64], at: isize) -> &[f64; BLOCK] {
    values[at as usize..].first_chunk().expect("a table has margins")
}

impl WithSimd for Adding<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) {
        let Self { bundle, values, base, out } = self;
        for (index, out) in out.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
            let (start, mut sums) = ((index * BLOCK) as isize, *out);
            for tap in &bundle.whole {
                let from = block_at(values, base + start + tap.offset);
                for lane in 0..BLOCK {
                    sums[lane] += tap.odds * from[lane];
                }
            }
            for tap in &bundle.partial {
                let (before, until) = (tap.start as isize - start, tap.end as isize - start);
                if before <= 0 && until >= BLOCK as isize {
                    let from = block_at(values, base + start + tap.offset);
                    for lane in 0..BLOCK {
                        sums[lane] += tap.odds * from[lane];
                    }
                } else if before < BLOCK as isize && until > 0 {
                    let from = block_at(values, base + start + tap.offset);
                    let after_start = block_at(&WINDOW, BLOCK as isize - before.max(0));
                    let before_end = block_at(&WINDOW, 2 * BLOCK as isize - until.min(BLOCK as isize));
                    for lane in 0..BLOCK {
                        sums[lane] += tap.odds * after_start[lane] * before_end[lane] * from[lane];
                    }
                }
            }
            *out = sums;
        }
        for tap in &bundle.narrow {
            let from = &values[(base + tap.offset + tap.start as isize) as usize..];
            out[tap.start as usize..tap.end as usize]
                .iter_mut()
                .zip(from)
                .for_each(|(sum, value)| *sum += tap.odds * value);
        }
        for tap in &bundle.single {
            let value = tap.odds * values[(base + tap.offset) as usize];
            out[tap.start as usize..tap.end as usize].iter_mut().for_each(|sum| *sum += value);
        }
    }
}
