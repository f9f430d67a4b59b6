//! What a step of a battle does to both sides' hp.
//!
//! `b.hp -= d2` against 5 hp is four terms, each with odds of a half and for all of the player's hp:
//!
//! ```text
//! boss hp 1     is won          boss hp 2..5  shifts by -1
//! boss hp 1..2  is won          boss hp 3..5  shifts by -2
//! ```

use crate::combat::exact::one_on_one::layout::Field;
use smallvec::SmallVec;
use std::hash::{Hash, Hasher};

/// New values of fields, by field.
pub type Changes = SmallVec<[(Field, i64); 4]>;

/// The two axes of a value table.
pub const PLAYER: usize = 0;
pub const BOSS: usize = 1;

/// Hp values, both ends included.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct HpRange {
    pub low: i64,
    pub high: i64,
}

impl HpRange {
    pub fn new(low: i64, high: i64) -> Self {
        Self { low, high }
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn len(self) -> usize {
        (self.high - self.low + 1) as usize
    }

    #[inline]
    pub fn contains(self, hp: i64) -> bool {
        self.low <= hp && hp <= self.high
    }

    pub fn and(self, other: Self) -> Self {
        Self::new(self.low.max(other.low), self.high.min(other.high))
    }

    /// The values up to `hp`, and those above it.
    pub fn split(self, hp: i64) -> [Self; 2] {
        [Self::new(self.low, self.high.min(hp)), Self::new(self.low.max(hp + 1), self.high)]
    }

    pub fn values(self) -> std::ops::Range<i64> {
        self.low..self.high + 1
    }
}

/// A span for each axis.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Area(pub [HpRange; 2]);

impl Area {
    pub fn up_to(hp: [i64; 2]) -> Self {
        Self(hp.map(|hp| HpRange::new(1, hp)))
    }

    pub fn is_empty(self) -> bool {
        self.0.iter().any(|span| span.is_empty())
    }

    #[inline]
    pub fn contains(self, hp: [i64; 2]) -> bool {
        self.0[PLAYER].contains(hp[PLAYER]) && self.0[BOSS].contains(hp[BOSS])
    }

    pub fn with(mut self, axis: usize, span: HpRange) -> Self {
        self.0[axis] = span;
        self
    }

    pub fn and(self, other: Self) -> Self {
        Self([PLAYER, BOSS].map(|axis| self.0[axis].and(other.0[axis])))
    }

    /// What lies outside `hole`.
    pub fn without(self, hole: Self) -> impl Iterator<Item = Self> {
        let outside = |area: Self, axis: usize| {
            let (own, hole) = (area.0[axis], hole.0[axis]);
            [own.split(hole.low - 1)[0], own.split(hole.high)[1]].map(|span| area.with(axis, span))
        };
        let beside = self.with(PLAYER, self.0[PLAYER].and(hole.0[PLAYER]));
        outside(self, PLAYER).into_iter().chain(outside(beside, BOSS)).filter(|area| !area.is_empty())
    }
}

/// What becomes of one side's hp.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Map {
    Shift(i64),
    Fixed(i64),
}

impl Map {
    pub const SAME: Self = Self::Shift(0);

    #[inline]
    pub fn of(self, hp: i64) -> i64 {
        match self {
            Self::Shift(change) => hp + change,
            Self::Fixed(value) => value,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum To {
    Won,
    Lost,
    /// The battle goes on, at the node that this exit leads to.
    Exit(u32),
}

/// Towards an exit, a fixed map never leaves its hp as it was: that one value has a term of its own.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct KernelTerm {
    pub area: Area,
    pub maps: [Map; 2],
    pub to: To,
    pub odds: f64,
}

impl KernelTerm {
    #[inline]
    pub fn target(&self, hp: [i64; 2]) -> [i64; 2] {
        [self.maps[PLAYER].of(hp[PLAYER]), self.maps[BOSS].of(hp[BOSS])]
    }

    pub fn raises(&self, axis: usize) -> bool {
        self.maps[axis].of(self.area.0[axis].low) > self.area.0[axis].low
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Kernel {
    /// Where it can happen at all. There, the odds of the terms add up to 1.
    pub open: Vec<Area>,
    pub terms: Vec<KernelTerm>,
    /// The ways to win that change counters first, with their odds.
    pub wins: Vec<(Area, Changes, f64)>,
}

impl Kernel {
    pub fn is_open(&self, hp: [i64; 2]) -> bool {
        self.open.iter().any(|area| area.contains(hp))
    }

    pub fn changes_no_hp(&self) -> bool {
        matches!(&self.terms[..], [KernelTerm { maps: [Map::SAME, Map::SAME], to: To::Exit(_), .. }])
    }

    /// For each of these values on one axis, the terms that hold somewhere at it.
    pub fn terms_along(&self, axis: usize, values: HpRange) -> Vec<Vec<&KernelTerm>> {
        let mut lists = vec![Vec::new(); values.len()];
        for term in &self.terms {
            term.area.0[axis]
                .and(values)
                .values()
                .for_each(|hp| lists[(hp - values.low) as usize].push(term));
        }
        lists
    }
}

impl Eq for Kernel {}

impl Hash for Kernel {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.terms.iter().for_each(|term| (term.area, term.maps, term.to, term.odds.to_bits()).hash(state));
    }
}
