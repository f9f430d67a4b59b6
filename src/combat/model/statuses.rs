//! Counters that are mostly 0, such as poison or a buff.
//!
//! Most of an imported game's rules do nothing while those are 0. So each rule is compiled twice: for when the statuses
//! that it touches are all 0, and for any state. Which counters are taken for statuses changes only the speed and the luck.

use super::layout::Field;
use super::rules::SideRules;
use crate::formula::{Assignment, Input, Number, Origin, Read, Target};
use std::sync::OnceLock;

/// By counter: whether no rule raises it while all such are 0. Only a move can then bring it on.
pub fn statuses(side: &SideRules, counters: &[String]) -> Vec<bool> {
    let (mut is_status, place) =
        (vec![true; counters.len()], |name: &String| counters.binary_search(name).ok());
    loop {
        let zero = |read: &Read| {
            place(&read.name)
                .filter(|&own| is_status[own] && read.origin == Origin::Present)
                .map(|_| Input::default())
        };
        let raised = side.effects().into_iter().flat_map(|effect| effect.iter()).filter_map(|statement| {
            let Target::Stat { name, how: Assignment::Set | Assignment::Add, .. } = &statement.target else {
                return None;
            };
            place(name).filter(|&own| {
                is_status[own]
                    && statement.value.given(zero).constant().is_none_or(|amount| *amount > Number::ZERO)
            })
        });
        let raised: Vec<_> = raised.collect();
        if raised.is_empty() {
            return is_status;
        }
        raised.into_iter().for_each(|own| is_status[own] = false);
    }
}

/// The fields that a compilation may take to be 0, and those of which it has done so.
#[derive(Default)]
pub struct Zeros {
    may_assume: Vec<bool>,
    assumed: Vec<Field>,
}

impl Zeros {
    pub fn among(is_status: &[bool]) -> Self {
        Self { may_assume: is_status.into(), ..Self::default() }
    }

    pub fn assume(&mut self, field: Field) -> bool {
        let may = self.may_assume.get(field) == Some(&true);
        if may && !self.assumed.contains(&field) {
            self.assumed.push(field);
        }
        may
    }

    /// After a change to it.
    pub fn forget(&mut self, field: Field) {
        self.may_assume.get_mut(field).into_iter().for_each(|may| *may = false);
    }
}

/// A compiled rule for when some fields are 0, and one for any state.
pub struct Guarded<T> {
    zeros: Box<[Field]>,
    usual: T,
    general: OnceLock<T>,
}

impl<T> Guarded<T> {
    pub fn new(usual: T, zeros: Zeros) -> Self {
        Self { zeros: zeros.assumed.into(), usual, general: OnceLock::new() }
    }

    #[inline(always)]
    pub fn at(&self, fields: &[i64], general: impl FnOnce() -> T) -> &T {
        let mut any = 0;
        for &field in &self.zeros {
            any |= fields[field];
        }
        if any == 0 {
            return &self.usual;
        }
        self.general.get().unwrap_or_else(move || self.general.get_or_init(general))
    }
}
