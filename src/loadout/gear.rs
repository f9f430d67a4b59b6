//! A whole shop's classes, indexed so that a hit is worked out once for each distinct damage or armor.

use super::{Class, Fold, Tally, classes::too_many_classes, forecast::surely_exceeds, ledger::Ledger};
use crate::error::Result;
use crate::game::Shop;
use crate::limits;
use itertools::Itertools;
use rayon::prelude::*;

pub struct Gear {
    /// By armor, then hp, then damage.
    pub classes: Vec<Class<Tally>>,
    /// The distinct damage bonuses, ascending.
    pub damages: Vec<i32>,
    /// The distinct armor bonuses, ascending.
    pub armors: Vec<i32>,
    /// Where each class's damage is in `damages`.
    pub damage_indices: Vec<u32>,
    pub bands: Vec<Band>,
    required: Vec<usize>,
    ledger: Ledger,
}

/// Neighbouring classes with the same armor and hp, which survive equally long.
pub struct Band {
    pub armor_index: u32,
    pub hp: i32,
    start: u32,
    end: u32,
}

impl Band {
    pub fn classes(&self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl Gear {
    /// The shop must have passed its checks.
    pub fn fold(shop: &Shop) -> Result<Self> {
        if surely_exceeds(shop, limits::CLASSES) {
            return Err(too_many_classes());
        }
        let mut ledger = Ledger::new(shop.items().count());
        let mut classes = ledger.required(shop);
        for (first_position, slot) in shop.placed_slots().collect_vec().into_iter().rev() {
            classes = ledger.add_slot(classes, first_position, slot)?;
        }

        let damage = |class: &Class<Tally>| class.key.bonus().damage as i32;
        let mut damages = classes.iter().map(damage).collect_vec();
        damages.par_sort_unstable();
        damages.dedup();
        damages.shrink_to_fit();
        let damage_indices = classes
            .par_iter()
            .map(|class| damages.partition_point(|&other| other < damage(class)) as u32)
            .collect();

        let (mut armors, mut bands, mut start) = (Vec::new(), Vec::new(), 0);
        for (count, bonus) in classes
            .iter()
            .map(|class| class.key.bonus())
            .dedup_by_with_count(|a, b| (a.armor, a.hp) == (b.armor, b.hp))
        {
            if armors.last() != Some(&(bonus.armor as i32)) {
                armors.push(bonus.armor as i32);
            }
            bands.push(Band {
                armor_index: armors.len() as u32 - 1,
                hp: bonus.hp as i32,
                start,
                end: start + count as u32,
            });
            start += count as u32;
        }
        let required = shop.items().positions(|item| item.required).collect();
        Ok(Self { classes, damages, armors, damage_indices, bands, required, ledger })
    }

    /// Fills `out` with the positions of a member's items, in shop order.
    pub fn positions(&self, node: u32, out: &mut Vec<usize>) {
        out.clear();
        self.ledger.positions(node, out);
        if !self.required.is_empty() {
            out.extend(&self.required);
            out.sort_unstable();
        }
    }
}
