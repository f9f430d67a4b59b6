//! Keeping each piece of a script once, so that loadouts which share it share the work on it.

use super::parts::{Action, CompiledEffect, Expr};
use crate::combat::exact::one_on_one::layout::Field;
use rustc_hash::FxHashMap;
use std::hash::Hash;
use std::ops::Deref;
use std::sync::Arc;

/// A piece of a script. Equal pieces from one [`Interner`] are the same piece, so are compared by number.
#[derive(Debug)]
pub struct Part<T> {
    pub number: u32,
    /// The fields that it reads, ascending.
    pub reads: Arc<[Field]>,
    content: Arc<T>,
}

impl<T> Clone for Part<T> {
    fn clone(&self) -> Self {
        Self { number: self.number, reads: self.reads.clone(), content: self.content.clone() }
    }
}

impl<T> PartialEq for Part<T> {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number
    }
}

impl<T> Eq for Part<T> {}

impl<T> Hash for Part<T> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.number.hash(state);
    }
}

impl<T> Deref for Part<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.content
    }
}

/// The pieces of the scripts for one matchup.
#[derive(Default)]
pub struct Interner {
    effects: FxHashMap<Arc<CompiledEffect>, Part<CompiledEffect>>,
    tests: FxHashMap<Arc<Expr>, Part<Expr>>,
    menus: FxHashMap<Arc<Vec<Action>>, Part<Vec<Action>>>,
    count: u32,
}

fn keep<T: Hash + Eq>(
    kept: &mut FxHashMap<Arc<T>, Part<T>>,
    count: &mut u32,
    content: T,
    reads: impl FnOnce(&T) -> Vec<Field>,
) -> Part<T> {
    if let Some(part) = kept.get(&content) {
        return part.clone();
    }
    let mut reads = reads(&content);
    reads.sort_unstable();
    reads.dedup();
    *count += 1;
    let part = Part { number: *count, reads: reads.into(), content: Arc::new(content) };
    kept.insert(part.content.clone(), part.clone());
    part
}

impl Interner {
    pub fn effect(&mut self, effect: CompiledEffect) -> Part<CompiledEffect> {
        keep(&mut self.effects, &mut self.count, effect, |effect| effect.fields_needed().collect())
    }

    pub fn test(&mut self, test: Expr) -> Part<Expr> {
        keep(&mut self.tests, &mut self.count, test, |test| test.fields().collect())
    }

    pub fn menu(&mut self, menu: Vec<Action>) -> Part<Vec<Action>> {
        keep(&mut self.menus, &mut self.count, menu, |menu| {
            menu.iter().flat_map(Action::fields_needed).collect()
        })
    }
}
