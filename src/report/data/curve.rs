//! Chance against cost for one boss: the frontier, with no more points than a chart can show.

use crate::analysis::{Lineup, Point, frontier_points};
use crate::error::{ErrorKind, Result};
use crate::game::Bosses;
use crate::run::Progress;
use crate::search::Solver;

/// A point is kept when it adds this share of the best chance.
const RISES: i64 = 40;

/// Against the first of `bosses`. The cheapest win and both ends are always kept.
/// `None` without chance, for a costly boss, where it would take most loadouts, or if the frontier is past a limit that the boss's other answers are not.
pub fn chance_curve(solver: &Solver, bosses: &Bosses, progress: &dyn Progress) -> Result<Option<Vec<Point>>> {
    if !solver.game.has_chance(bosses) || solver.is_costly(bosses) {
        return Ok(None);
    }
    match frontier_points(&Lineup::new(solver, bosses)?, Some(RISES), progress) {
        Err(error) if error.kind() == ErrorKind::Limit => Ok(None),
        points => points.map(Some),
    }
}
