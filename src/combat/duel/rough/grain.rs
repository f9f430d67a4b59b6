//! How finely a bound is worked out. Finer is tighter, but fewer ranges share each part of the work.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Grain {
    /// For the many ranges of a search.
    Coarse,
    /// For the few loadouts that pass that, to spare most of them their exact odds.
    Fine,
}

#[derive(Debug, Clone, Copy)]
pub struct Fineness {
    /// The bits of a total that are kept.
    pub total_bits: u32,
    /// A wide range is loose anyway, so it is rounded by up to 2^-this of its width.
    pub width_bits: u32,
    /// See [`Formula::envelope`](crate::formula::Formula::envelope).
    pub pairs: usize,
    /// Units in a usual hit. Rounding to them costs half of one, and a table's work grows with their square.
    pub units: f64,
    /// The bits of an hp, in units, that are kept.
    pub hp_bits: u32,
    /// The bits of a reach that are found. Each hp that is tried needs a lasting for each hit.
    pub reach_bits: u32,
}

impl Grain {
    pub(super) fn fineness(self) -> Fineness {
        match self {
            Self::Coarse => {
                Fineness { total_bits: 6, width_bits: 2, pairs: 200, units: 64.0, hp_bits: 8, reach_bits: 7 }
            }
            Self::Fine => Fineness {
                total_bits: 10,
                width_bits: 3,
                pairs: 640,
                units: 256.0,
                hp_bits: 11,
                reach_bits: 9,
            },
        }
    }
}
