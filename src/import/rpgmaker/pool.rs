//! The hero's max hp or max mp as a column of the sheets.
//!
//! A column can only add, and the engine has a floor. Where one slot alone changes the pool, cutting each
//! item's loss short is exact. Where several do, the column holds only gains, and a rule takes off the rest.

use super::hero::{Hero, Item, Slot};
use super::project::Project;
use super::stats::{final_param, param_limits};

pub struct Pool<'a> {
    param: &'a str,
    rate: f64,
    /// Without items.
    pub own: f64,
    least_bonus: f64,
    pub needs_cap: bool,
}

impl<'a> Pool<'a> {
    /// `param` is `mhp` or `mmp`.
    pub fn new(project: &Project, hero: &Hero, param: &'a str) -> Self {
        let own = final_param(project, &hero.stats, param, true);
        let rate = hero.stats.rate(&format!("{param}_rate"));
        let uncut = Self { param, rate, own, least_bonus: f64::NEG_INFINITY, needs_cap: false };
        let room = param_limits(project, param, true).0 - own;
        let worst = |slot: &Slot| slot.items.iter().map(|item| uncut.bonus(item)).fold(0.0, f64::min);
        let changes = |slot: &&Slot| slot.items.iter().any(|item| uncut.bonus(item) != 0.0);
        let needs_cap =
            hero.slots.iter().map(worst).sum::<f64>() < room && hero.slots.iter().filter(changes).count() > 1;
        Self { least_bonus: if needs_cap { 0.0 } else { room }, needs_cap, ..uncut }
    }

    pub fn bonus(&self, item: &Item) -> f64 {
        (item.stats.sum(self.param) * self.rate).round().max(self.least_bonus)
    }
}
