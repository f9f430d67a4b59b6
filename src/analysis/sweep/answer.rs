//! What can be asked about one boss, and the answer.

use crate::combat::{Basis, Figure, Wanted};
use crate::game::Decimal;
use crate::search::{Figures, Needs, Pick, Step};

/// Which parts of an [`Answer`] to work out.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Asked {
    pub counts: bool,
    pub win_cost: bool,
    pub win_floor: bool,
    pub win: bool,
    pub win_chance: bool,
    pub turns: bool,
    pub hp_left: bool,
    pub margin: bool,
    pub fights: bool,
    pub plain_chance: bool,
    pub spent: bool,
    pub loss_cost: bool,
    pub loss: bool,
    pub loss_chance: bool,
    pub max_hp: bool,
    pub budget: bool,
    pub budget_chance: bool,
    pub budget_loadout: bool,
    pub budget_max_hp: bool,
    pub min_level: bool,
    pub best_chance: bool,
    pub best_loadout: bool,
}

impl Asked {
    pub fn needs(self) -> Needs {
        Needs {
            counts: self.counts,
            losses: self.loss_cost || self.loss || self.loss_chance,
            floor: self.win_floor,
            rows: true,
            ..Needs::default()
        }
    }

    pub(super) fn wanted(self) -> Wanted {
        Wanted {
            ending: self.turns || self.hp_left,
            plain: self.plain_chance,
            spent: self.spent,
            ..Wanted::default()
        }
    }

    /// Whether more is asked of the cheapest win's fight than its chance.
    pub(super) fn details(self) -> bool {
        self.wanted() != Wanted::default() || self.margin || self.fights
    }

    pub(super) fn best_buy(self) -> bool {
        self.budget_chance || self.budget_loadout
    }

    pub(super) fn best(self) -> bool {
        self.best_chance || self.best_loadout
    }

    /// Whether the fight at the line's own level plays no part.
    pub(super) fn only_min_level(self) -> bool {
        self == Self { min_level: true, budget: self.budget, ..Self::default() }
    }
}

/// What is not asked, or does not exist, is `None`. So two bosses' rows are the same just when their answers are equal.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Answer {
    /// The wins and the losses.
    pub counts: Option<(u128, u128)>,
    pub win_cost: Option<Decimal>,
    /// Nothing cheaper wins. It is the win's cost, unless a bounded search could not prove that.
    pub win_floor: Option<Decimal>,
    pub win: Option<Pick>,
    pub win_chance: Option<Decimal>,
    pub turns: Option<Figure>,
    pub hp_left: Option<Figure>,
    /// These four are about the cheapest win too.
    pub margin: Option<Decimal>,
    pub fights: Option<u64>,
    pub plain_chance: Option<Decimal>,
    /// By the game's `spent_names`.
    pub spent: Option<Figures>,
    pub loss_cost: Option<Decimal>,
    pub loss: Option<Pick>,
    pub loss_chance: Option<Decimal>,
    /// `None` too if there is no most.
    pub max_hp: Option<i128>,
    pub budget: Option<Decimal>,
    pub budget_chance: Option<Decimal>,
    pub budget_loadout: Option<Pick>,
    pub budget_max_hp: Option<i128>,
    pub min_level: Option<i64>,
    /// At any price.
    pub best_chance: Option<Decimal>,
    pub best_loadout: Option<Pick>,
    /// The weakest of all that was asked.
    pub basis: Basis,
}

impl Answer {
    /// It borrows the other's counts for a moment, since copying an answer to compare it slows a sweep.
    #[inline]
    pub fn is_same_but_for_counts(&mut self, other: &Self) -> bool {
        let own = std::mem::replace(&mut self.counts, other.counts);
        let is_same = self == other;
        self.counts = own;
        is_same
    }

    /// Sets what a step says, with the chances of a game that has none.
    #[inline]
    pub(super) fn set_step(&mut self, step: &Step, asked: &Asked) {
        self.counts = step.counts.filter(|_| asked.counts);
        self.win_cost = step.win.filter(|_| asked.win_cost).map(Pick::cost);
        self.win_floor = step
            .floor
            .or(step.win.filter(|_| step.standing.wins == Basis::Exact).map(Pick::cost))
            .filter(|_| asked.win_floor);
        self.win = step.win.filter(|_| asked.win);
        self.win_chance = step.win.filter(|_| asked.win_chance).map(|_| Decimal::ONE);
        self.loss_cost = step.loss.filter(|_| asked.loss_cost).map(Pick::cost);
        self.loss = step.loss.filter(|_| asked.loss);
        self.loss_chance = step.loss.filter(|_| asked.loss_chance).map(|_| Decimal::default());
    }
}
