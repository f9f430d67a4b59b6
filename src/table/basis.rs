//! The column that says what a row rests on, and the warning that stands in for it.

use super::Kind;
use crate::combat::Basis;
use crate::error::{Note, message};
use crate::game::Bosses;
use crate::search::Solver;
use crate::words::position_of;

const NAME: &str = "basis";

#[derive(Clone, Copy)]
pub struct BasisColumn<'a> {
    solver: &'a Solver,
    pub is_usual: bool,
    pub is_shown: bool,
}

impl<'a> BasisColumn<'a> {
    pub fn new(solver: &'a Solver, bosses: &Bosses, chosen: &[String]) -> Self {
        let is_usual = solver.may_be_inexact(bosses);
        let is_chosen = position_of(NAME, chosen.iter().map(|name| name.trim())).is_some();
        Self { solver, is_usual, is_shown: if chosen.is_empty() { is_usual } else { is_chosen } }
    }

    /// To go after the table's usual columns, if it is one of them.
    pub fn usual<F>(self, field: F) -> Option<(F, &'static str, Kind)> {
        self.is_usual.then_some((field, NAME, Kind::Text))
    }

    /// To go among its extra ones otherwise.
    pub fn extra<F>(self, field: F) -> Option<(F, &'static str, Kind)> {
        (!self.is_usual).then_some((field, NAME, Kind::Text))
    }

    /// Warns of a row that is not exact, unless the column will say so.
    #[inline]
    pub fn heed(self, basis: Basis) {
        if basis != Basis::Exact && !self.is_shown {
            self.solver.note(Note::warning(message!(
                "some rows are not exact, and the table does not say which; add basis to --columns"
            )));
        }
    }
}
