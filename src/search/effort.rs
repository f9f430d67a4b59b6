//! How much work one search of one boss may do. It is counted in steps, so the answers are the same on any machine.

use crate::limits;

#[derive(Debug, Clone, Copy)]
pub struct Effort {
    /// Classes past which a search that counts nothing is pruned.
    pub classes: u128,
    /// Pairs of nodes in an exact walk.
    pub pairs: u64,
    /// Boxes looked at to aim a sample, and to prove a floor.
    pub aiming: u64,
    pub proving: u64,
    /// Part-loadouts in each half of a sample.
    pub points: usize,
    /// Terms added up in solving battles.
    pub terms: u64,
}

impl Effort {
    pub const USUAL: Self = Self {
        classes: limits::CLASSES as u128,
        pairs: limits::SEARCH_PAIRS,
        aiming: 20_000,
        proving: limits::FLOOR_BOXES,
        points: limits::SAMPLE_POINTS,
        terms: limits::BOSS_TERMS,
    };

    pub const GLANCE: Self = Self { aiming: 600, points: if cfg!(test) { 3 } else { 600 }, ..Self::USUAL };

    /// With `factor` times the work. A sample's pairs are the square of its points.
    pub fn times(self, factor: f64) -> Self {
        let scaled = |steps: u64, factor: f64| (steps as f64 * factor).ceil() as u64;
        Self {
            pairs: scaled(self.pairs, factor),
            aiming: scaled(self.aiming, factor),
            proving: scaled(self.proving, factor),
            points: scaled(self.points as u64, factor.sqrt()).max(2) as usize,
            terms: scaled(self.terms, factor),
            ..self
        }
    }
}
