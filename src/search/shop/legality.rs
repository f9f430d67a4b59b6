//! The `allow` rules, for one loadout or for a whole range of totals.

use crate::error::Result;
use crate::formula::Formula;
use crate::game::{Binding, Game, Schema, Stats};

pub struct Legality<'a>(Vec<Binding<'a>>);

impl<'a> Legality<'a> {
    pub fn new(game: &'a Game, schema: &'a Schema) -> Self {
        Self(game.rules.limits().map(|role| Binding::new(role, schema)).collect())
    }

    /// Returns whether the player differs in anything that a rule reads.
    pub fn meet(&mut self, player: &Stats) -> bool {
        self.0.iter_mut().fold(false, |has_changed, rule| rule.meet(player, player) | has_changed)
    }

    /// The first rule that these totals break.
    pub fn broken_rule(&mut self, totals: &[i64]) -> Result<Option<&'a Formula>> {
        for rule in &mut self.0 {
            if rule.value(totals)?.is_zero() {
                return Ok(Some(rule.role.formula));
            }
        }
        Ok(None)
    }

    /// Whether all the totals between two rows are legal, or none; `None` if that cannot be told.
    pub fn verdict(&self, range: [&[i64]; 2]) -> Option<bool> {
        let mut verdict = Some(true);
        for rule in &self.0 {
            let bounds = rule.bounds(range);
            if !bounds.may_be_true() {
                return Some(false);
            }
            verdict.take_if(|_| bounds.may_be_zero());
        }
        verdict
    }
}
