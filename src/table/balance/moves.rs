//! The table of what each move is worth.

use super::plain::{Layout, Plain, decimal, field, text};
use crate::analysis::MoveRow;
use crate::error::Result;
use crate::game::{Bosses, Decimal};
use crate::run::Progress;
use crate::search::Solver;
use crate::table::basis::BasisColumn;
use crate::table::kinds::{CHANCE, FIGURE};
use crate::table::{Kind, Value};

pub fn moves_table<'a>(
    solver: &'a Solver,
    bosses: &Bosses,
    chosen: &[String],
    work: impl Fn(&dyn Progress) -> Result<Vec<MoveRow>> + Sync + 'a,
) -> Result<Plain<'a>> {
    let usual = vec![
        field("member", Kind::Text, |row: &MoveRow| text(&row.member)),
        field("move", Kind::Text, |row| text(&row.name)),
        field("worth", CHANCE, |row| decimal(row.worth)),
        field("worth_against", Kind::Text, |row| row.worth_against.as_ref().map_or(Value::Empty, text)),
        field("uses", FIGURE, |row| decimal(row.worth.map(|_| Decimal::nearest(row.uses)))),
        field("share", CHANCE, |row| decimal(row.share.map(Decimal::nearest))),
        field("verdict", Kind::Text, |row| text(row.verdict.name())),
    ];
    let extra = vec![field("margin", CHANCE, |row: &MoveRow| decimal(row.worth.map(|_| row.margin)))];
    Layout { name: "moves", usual, extra, basis: |row| Some(row.basis) }.table(
        BasisColumn::new(solver, bosses, chosen),
        chosen,
        work,
    )
}
