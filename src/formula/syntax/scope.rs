//! Moving each step in to the least part of a formula that reads it.
//!
//! What reads a rolled step is worked out once for each of its values, so steps in a row cost their product.
//! Moved in, each is forgotten once its part has a distribution, and separate parts cost only their sum:
//!
//! ```text
//! r = d20; x = r * r; s = d20; x + s + s     becomes     (r = d20; r * r) + (s = d20; s + s)
//! ```
//!
//! A step stays out of a part that may be skipped, so that its faults still show, and out of one that is rolled several times.

use super::term::{Link, Operator, Term};
use crate::formula::Number;

/// Past this depth steps stay outside, since a tree is gone through by recursion.
const MOST_DEPTH: usize = 100;

/// `None` if there are no steps.
pub fn scoped(steps: &[Term], result: &Term) -> Option<Term> {
    if steps.is_empty() {
        return None;
    }
    let mut tree = result.clone();
    for (step, value) in steps.iter().enumerate().rev() {
        if !reads(&mut tree, step) {
            // It is still worked out, for its faults, but as one value.
            let nothing = Link { operator: Operator::Multiply, operand: Term::Number(Number::ZERO), at: 0 };
            let link = Link {
                operator: Operator::Add,
                operand: Term::Chain(value.clone().into(), vec![nothing]),
                at: 0,
            };
            if !matches!(value, Term::Number(_)) {
                tree = Term::Chain(tree.into(), vec![link]);
            }
        } else if depth(&mut tree) > MOST_DEPTH {
            enclose(&mut tree, step, value);
        } else {
            move_in(&mut tree, step, value);
        }
    }
    Some(tree)
}

fn reads(term: &mut Term, step: usize) -> bool {
    *term == Term::Step(step) || term.parts_mut().into_iter().any(|part| reads(part, step))
}

fn depth(term: &mut Term) -> usize {
    1 + term.parts_mut().into_iter().map(depth).max().unwrap_or(0)
}

fn enclose(term: &mut Term, step: usize, value: &Term) {
    let readers = std::mem::replace(term, Term::Attack);
    *term = Term::Scope(step, [value.clone(), readers].into());
}

/// The term must read the step.
fn move_in(term: &mut Term, step: usize, value: &Term) {
    if *term == Term::Step(step) {
        *term = value.clone();
        return;
    }
    let is_reader: Vec<_> = term.parts_mut().into_iter().map(|part| reads(part, step)).collect();
    let readers: Vec<_> = (0..is_reader.len()).filter(|&part| is_reader[part]).collect();
    match readers[..] {
        [only] if is_worked_out_once(term, only) => move_in(term.parts_mut().swap_remove(only), step, value),
        _ => enclose(grouped(term, &is_reader), step, value),
    }
}

fn is_worked_out_once(term: &Term, part: usize) -> bool {
    match term {
        Term::If(_) => part == 0,
        Term::Chain(_, links) => {
            links[..part].iter().all(|link| !matches!(link.operator, Operator::And | Operator::Or))
        }
        Term::Pool(pool) => part < pool.counts.len(),
        _ => true,
    }
}

/// Where the term is a sum, makes the parts that read a step into one part, and returns that. Otherwise returns the term.
fn grouped<'t>(term: &'t mut Term, is_reader: &[bool]) -> &'t mut Term {
    let is_additive = |link: &Link| matches!(link.operator, Operator::Add | Operator::Subtract);
    let (first, links) = match term {
        Term::Chain(first, links) if links.iter().all(is_additive) && is_reader.contains(&false) => {
            (first.clone(), links.clone())
        }
        _ => return term,
    };
    let at = links[0].at;
    let all = [Link { operator: Operator::Add, operand: *first, at }].into_iter().chain(links);
    let (mut readers, mut others) = (Vec::new(), Vec::new());
    for (link, &is_reader) in all.zip(is_reader) {
        if is_reader { readers.push(link) } else { others.push(link) }
    }
    *term = Term::Chain(Term::Chain(Term::Number(Number::ZERO).into(), readers).into(), others);
    term.parts_mut().swap_remove(0)
}
