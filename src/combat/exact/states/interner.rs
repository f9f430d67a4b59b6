//! States by number, kept small.

use crate::combat::model::{Agenda, State};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

/// An agenda's number and then the fields, seven bits to a byte.
type Key = SmallVec<[u8; 24]>;

#[derive(Default)]
pub struct Interner {
    agendas: IndexSet<Agenda, FxBuildHasher>,
    states: IndexSet<Key, FxBuildHasher>,
}

impl Interner {
    pub fn len(&self) -> usize {
        self.states.len()
    }

    /// Its number, and whether it is new.
    pub fn insert(&mut self, state: &State) -> (usize, bool) {
        let mut key = Key::new();
        let agenda = self
            .agendas
            .get_index_of(&state.agenda)
            .unwrap_or_else(|| self.agendas.insert_full(state.agenda).0);
        for mut number in [agenda as u64].into_iter().chain(state.fields.iter().map(|&field| field as u64)) {
            while number >= 0x80 {
                key.push(number as u8 | 0x80);
                number >>= 7;
            }
            key.push(number as u8);
        }
        self.states.insert_full(key)
    }

    /// `state` must be of the same model.
    pub fn restore(&self, index: usize, state: &mut State) {
        let bytes = self.states[index].split_inclusive(|&byte| byte < 0x80);
        let mut numbers = bytes
            .map(|bytes| bytes.iter().rev().fold(0, |number, &byte| number << 7 | i64::from(byte & 0x7F)));
        state.agenda = self.agendas[numbers.next().unwrap_or(0) as usize];
        state.fields.iter_mut().zip(numbers).for_each(|(field, number)| *field = number);
    }
}
