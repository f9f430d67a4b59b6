//! For each blow and hp, the odds that its target still stands after each number of turns.
//!
//! A curve depends only on its blow and its hp, never on what was asked before, so threads agree to the bit.

use super::blow::Blow;
use super::rows::Rows;
use super::waves::Waves;
use crate::error::{Error, Result, error};
use crate::limits;
use crate::words::grouped;
use pulp::Arch;
use rustc_hash::FxHashMap;

/// A curve ends once its target stands with odds below this.
pub const OVER: f64 = 1e-13;
/// Memory for tables and curves, past which they are dropped and made again as needed.
const MOST_BYTES: usize = if cfg!(test) { 1 << 16 } else { 192 << 20 };
/// Multiplications worth spending on a table for a single hp, and for many.
const TABLE_WORK: [f64; 2] = [6e6, 1e9];
const TABLE_CELLS: f64 = 4e6;
/// Rows this narrow are cheap whatever their number.
const NARROW: f64 = 256.0;
/// Waves that one curve may add up: a few seconds.
const MOST_TERMS: u64 = 100_000_000;

pub fn too_long() -> Error {
    let limit = grouped(limits::TURNS);
    error!(Limit: "a fight with chance is too long to work out, past the limit of {limit} turns or of the work for them; lower both sides' hp, raise their hits, or let it be simulated").flags("--odds auto")
}

enum Table {
    Rows(Rows),
    Waves(Waves),
}

impl Table {
    fn new(blow: &Blow, cap: i64, serves_many: bool) -> Self {
        let blow = blow.capped(cap);
        let turns = (cap as f64 / blow.mean * 1.3 + 10.0).min(limits::TURNS as f64);
        let width =
            (16.0 * (blow.variance * turns).sqrt() + (blow.most() - blow.least() + 1) as f64).min(cap as f64);
        let is_affordable =
            turns * width * blow.outcomes.len() as f64 <= TABLE_WORK[usize::from(serves_many)];
        if width <= NARROW || (is_affordable && turns * width <= TABLE_CELLS) {
            Self::Rows(Rows::new(blow, cap))
        } else {
            Self::Waves(Waves::new(blow, cap))
        }
    }

    fn bytes(&self) -> usize {
        match self {
            Self::Rows(rows) => rows.bytes(),
            Self::Waves(waves) => waves.bytes(),
        }
    }
}

pub struct Curve {
    blow: usize,
    /// In the blow's units, rounded up.
    hp: i64,
    table: usize,
    /// From no turns on.
    pub stands: Vec<f64>,
    /// The odds of falling in each turn, from the first.
    pub falls: Vec<f64>,
    pub is_complete: bool,
    terms: u64,
}

pub struct Curves {
    pub arch: Arch,
    pub blows: Vec<Blow>,
    serves_many: bool,
    tables: Vec<Table>,
    table_numbers: FxHashMap<(usize, i64), usize>,
    pub all: Vec<Curve>,
    numbers: FxHashMap<(usize, i64), usize>,
    bytes: usize,
    scratch: Vec<f64>,
}

impl Curves {
    pub fn new(serves_many: bool) -> Self {
        let (blows, tables, table_numbers, all, numbers, scratch) = Default::default();
        Self { arch: Arch::new(), blows, serves_many, tables, table_numbers, all, numbers, bytes: 0, scratch }
    }

    pub fn clear(&mut self) {
        *self = Self::new(self.serves_many);
    }

    /// Drops the curves if they have grown too large, which ends the meaning of their numbers.
    #[inline]
    pub fn make_room(&mut self) {
        if self.bytes > MOST_BYTES {
            *self = Self { blows: std::mem::take(&mut self.blows), ..Self::new(self.serves_many) };
        }
    }

    #[inline]
    fn in_units(&self, blow: usize, hp: i64) -> i64 {
        let unit = self.blows[blow].unit;
        if unit == 1 { hp } else { (hp - 1) / unit + 1 }
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The number of the curve of a target with `hp`, above zero.
    #[inline]
    pub fn find(&mut self, blow: usize, hp: i64) -> usize {
        let hp = self.in_units(blow, hp);
        *self.numbers.entry((blow, hp)).or_insert_with(|| {
            let cap = (hp as u64).next_power_of_two().max(32) as i64;
            let table = *self.table_numbers.entry((blow, cap)).or_insert_with(|| {
                self.tables.push(Table::new(&self.blows[blow], cap, self.serves_many));
                self.bytes += self.tables[self.tables.len() - 1].bytes();
                self.tables.len() - 1
            });
            self.bytes += 2 * size_of::<Curve>();
            self.all.push(Curve {
                blow,
                hp,
                table,
                stands: vec![1.0],
                falls: Vec::new(),
                is_complete: false,
                terms: 0,
            });
            self.all.len() - 1
        })
    }

    /// Whether its target would on average still stand after the most turns that are worked out.
    #[inline]
    pub fn outlasts_limit(&self, curve: usize) -> bool {
        self.all[curve].hp as f64 > self.blows[self.all[curve].blow].mean * (limits::TURNS as f64 + 1.0)
    }

    /// Works the curve out for `turns`, or to its end.
    pub fn extend(&mut self, curve: usize, turns: usize) -> Result<()> {
        let curve = &mut self.all[curve];
        if curve.is_complete || curve.falls.len() >= turns {
            return Ok(());
        }
        if self.blows[curve.blow].parts.is_some() {
            return Err(error!(Limit: "a turn has too many totals of damage to work out"));
        }
        let table = &mut self.tables[curve.table];
        self.bytes -= table.bytes() + 16 * curve.falls.len();
        let mut extend = || {
            while !curve.is_complete && curve.falls.len() < turns {
                let turn = curve.stands.len();
                if turn > limits::TURNS || curve.terms > MOST_TERMS {
                    return Err(too_long());
                }
                let stands = match table {
                    Table::Rows(rows) => rows.below(self.arch, turn, curve.hp, &mut self.scratch),
                    Table::Waves(waves) => {
                        waves.terms = 0;
                        let stands = waves.below(turn, curve.hp)?;
                        curve.terms += waves.terms;
                        stands
                    }
                };
                curve.falls.push(curve.stands[turn - 1] - stands);
                curve.stands.push(stands);
                curve.is_complete = stands < OVER;
            }
            Ok(())
        };
        let result = extend();
        self.bytes += table.bytes() + 16 * curve.falls.len();
        result
    }

    /// The odds that the target stands after `turns`.
    pub fn stands(&mut self, curve: usize, turns: i64) -> Result<f64> {
        if self.blows[self.all[curve].blow].most() == 0 {
            return Ok(1.0);
        }
        self.extend(curve, turns as usize)?;
        Ok(self.all[curve].stands.get(turns as usize).copied().unwrap_or(0.0))
    }

    /// The mean of what is left of `hp` after `turns`, with none left for the fallen.
    pub fn left(&mut self, curve: usize, turns: i64, hp: i64) -> Result<f64> {
        let stands = self.stands(curve, turns)?;
        let Curve { blow, hp: units, table, .. } = self.all[curve];
        if stands == 0.0 || self.blows[blow].most() == 0 {
            return Ok(stands * hp as f64);
        }
        let left = match &mut self.tables[table] {
            Table::Rows(rows) => rows.left(self.arch, turns as usize, units, &mut self.scratch),
            Table::Waves(waves) => waves.left(turns as usize, units)?,
        };
        let unit = self.blows[blow].unit;
        Ok(left * unit as f64 - (units * unit - hp) as f64 * stands)
    }
}
