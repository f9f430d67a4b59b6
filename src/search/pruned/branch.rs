//! The loadouts that hold one item of a slot, or none.

use super::space::Space;
use std::sync::Arc;

/// An item or none, together with any loadout of `rest`.
pub struct Branch {
    /// The item's position in the shop.
    pub position: Option<usize>,
    pub(in crate::search) cost: i64,
    pub(in crate::search) totals: Vec<i64>,
    pub(in crate::search) group: Option<u32>,
    pub(in crate::search) rest: Arc<Space>,
}
