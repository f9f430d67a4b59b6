//! The limit on what the strikes of one turn add up to.

use crate::error::{Result, bail};
use crate::limits;
use crate::words::grouped;

#[inline]
pub fn check_turn(hit: i64, strikes: i64) -> Result<()> {
    if hit.saturating_mul(strikes) > limits::HIT {
        let limit = grouped(limits::HIT);
        bail!(Limit: "{strikes} strikes of {hit} are too large for a turn, past the limit of {limit}; scale them down");
    }
    Ok(())
}
