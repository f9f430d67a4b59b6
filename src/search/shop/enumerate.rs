//! The plain enumerator: every loadout is one pick for each decision, the last changing fastest.

use super::loadout::Loadout;
use crate::game::Game;
use itertools::{Either, Itertools};
use std::ops::RangeInclusive;

/// What to buy from one slot, or how many potions of one colour.
#[derive(Clone)]
pub enum Decision {
    /// A pick is the positions of the items bought, once for each copy.
    Slot { required: Vec<usize>, free: Vec<usize>, picks: RangeInclusive<usize>, repeat: bool },
    /// A pick is the one number of potions bought.
    Color { stock: u32 },
}

/// The slots, then the colours for sale. The game must have passed its checks.
pub fn decisions(game: &Game) -> Vec<Decision> {
    let slots = game.shop.placed_slots().map(|(first, slot)| Decision::Slot {
        required: slot.items.iter().positions(|item| item.required).map(|index| first + index).collect(),
        free: slot
            .items
            .iter()
            .positions(|item| slot.repeat || !item.required)
            .map(|index| first + index)
            .collect(),
        picks: slot.free_picks(),
        repeat: slot.repeat,
    });
    let colors = game
        .potion_shop
        .iter()
        .flat_map(|stall| vec![Decision::Color { stock: stall.stock }; game.potions.colors.len()]);
    slots.chain(colors).collect()
}

impl Decision {
    /// Fewest items first, then in shop order.
    pub fn picks(&self) -> impl Iterator<Item = Vec<usize>> + Clone + Send {
        match self {
            Self::Slot { required, free, picks, repeat } => Either::Left(
                picks
                    .clone()
                    .flat_map(move |taken| match repeat {
                        true => Either::Left(free.iter().copied().combinations_with_replacement(taken)),
                        false => Either::Right(free.iter().copied().combinations(taken)),
                    })
                    .map(|pick| {
                        if required.is_empty() {
                            pick
                        } else {
                            pick.into_iter().merge(required.iter().copied()).collect()
                        }
                    }),
            ),
            Self::Color { stock } => Either::Right((0..=*stock as usize).map(|count| vec![count])),
        }
    }

    /// One pick from each of `decisions`, in every way.
    pub fn loadouts(decisions: &[Self]) -> impl Iterator<Item = Loadout> + Send {
        decisions.iter().map(Self::picks).multi_cartesian_product().map(move |picks| {
            let mut loadout = Loadout::default();
            decisions.iter().zip(picks).for_each(|(decision, pick)| decision.add(&pick, &mut loadout));
            loadout
        })
    }

    pub fn add(&self, pick: &[usize], loadout: &mut Loadout) {
        match self {
            Self::Slot { .. } => loadout.positions.extend(pick),
            Self::Color { .. } => loadout.potions.push(pick[0] as u32),
        }
    }
}
