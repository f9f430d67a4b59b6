//! The table of a check's findings.

use super::campaign::along_route;
use super::plain::{Layout, Plain, field, text};
use crate::analysis::Finding;
use crate::error::Result;
use crate::game::Bosses;
use crate::run::Progress;
use crate::search::Solver;
use crate::table::Kind;
use crate::table::basis::BasisColumn;

pub fn check_table<'a>(
    solver: &'a Solver,
    bosses: &Bosses,
    chosen: &[String],
    work: impl Fn(&dyn Progress) -> Result<Vec<Finding>> + Sync + 'a,
) -> Result<Plain<'a>> {
    let usual = vec![
        field("kind", Kind::Text, |row: &Finding| text(row.flaw.name())),
        field("subject", Kind::Text, |row| text(&row.subject)),
        field("detail", Kind::Text, |row| text(&row.detail)),
    ];
    let layout = Layout { name: "check", usual, extra: Vec::new(), basis: |row| Some(row.basis) };
    let has_route = solver.game.route.is_some();
    let basis =
        if has_route { along_route(solver, chosen) } else { BasisColumn::new(solver, bosses, chosen) };
    layout.table(basis, chosen, work)
}
