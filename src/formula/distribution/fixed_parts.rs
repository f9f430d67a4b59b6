//! The parts of a formula that read stats and roll nothing.
//!
//! A distribution depends on the stats only through these. `max(0, damage - armor) + d6` has one, so 12 damage against
//! 5 armor rolls as 9 against 2 does, and one distribution serves both.

use crate::formula::syntax::term::Term;
use crate::formula::value::evaluate::value_of;
use crate::formula::{Formula, Input, Number};

pub struct FixedParts(Vec<Term>);

impl FixedParts {
    pub fn of(formula: &Formula) -> Self {
        let mut parts = Self(Vec::new());
        parts.find(&mut formula.tree().clone());
        parts
    }

    fn find(&mut self, term: &mut Term) {
        if is_fixed(term) {
            self.0.extend(reads_stat(term).then(|| term.clone()));
            return;
        }
        let leading = term.parts_mut().into_iter().map(is_fixed).take_while(|&is_fixed| is_fixed).count();
        if let Term::Chain(first, links) = term
            && leading > 1
        {
            **first = Term::Chain(first.clone(), links.drain(..leading - 1).collect());
        }
        term.parts_mut().into_iter().for_each(|part| self.find(part));
    }

    /// Inputs for which these are equal have equal distributions. `None` if an input has dice, or a part has a fault.
    pub fn values(&self, inputs: &[Input]) -> Option<Vec<Number>> {
        if inputs.iter().any(|input| !input.dice.is_empty()) {
            return None;
        }
        self.0.iter().map(|part| value_of(part, inputs).ok()).collect()
    }
}

fn is_fixed(term: &mut Term) -> bool {
    matches!(term, Term::Number(_) | Term::Stat(..) | Term::Call(..) | Term::Chain(..) | Term::If(_))
        && term.parts_mut().into_iter().all(is_fixed)
}

fn reads_stat(term: &mut Term) -> bool {
    matches!(term, Term::Stat(..)) || term.parts_mut().into_iter().any(reads_stat)
}
