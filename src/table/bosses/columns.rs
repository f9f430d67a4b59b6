//! The columns of the boss sweep, and what each needs worked out.

use super::keys::{Key, Keys, Offered, offered, only_if, usual_if};
use crate::analysis::{Answer, Asked, Lineup};
use crate::game::{Decimal, Search};
use crate::table::kinds::{CHANCE, FIGURE, cost_kind, figure_cell};
use crate::table::{Cell, Columns, Kind};

#[derive(Clone, Copy, PartialEq)]
pub enum Field {
    Key(Key),
    Hp,
    HpFrom,
    HpTo,
    /// The cheapest win's, the dearest loss's, the budget's or the best chance's.
    Loadout(usize),
    Quantity(Quantity),
    /// By index among the counters that can be spent.
    Spent(usize),
    LeftOut,
}

/// A number that comes from the answer.
#[derive(Clone, Copy, PartialEq)]
pub enum Quantity {
    Wins,
    Losses,
    WinCost,
    WinFloor,
    WinChance,
    LossCost,
    LossChance,
    MaxBeatableHp,
    Turns,
    HpLeft,
    Budget,
    BudgetChance,
    BudgetMaxHp,
    MinLevel,
    BestChance,
    PlainChance,
    Margin,
    Fights,
    Basis,
}

pub fn columns(lineup: &Lineup, keys: &Keys, compact: bool) -> Columns<Field> {
    let (solver, game) = (lineup.solver, &lineup.solver.game);
    let (count, cost, has_chance) =
        (Kind::Count { most: solver.loadouts }, cost_kind(game), game.has_chance(lineup.bosses));
    let (alone, party) = (usual_if(!game.has_party()), usual_if(game.has_party()));
    let in_duel = |offered| if lineup.has_staircase() { offered } else { Offered::No };
    let (budget, chance) = (only_if(game.rules.budget.is_some()), usual_if(has_chance && !compact));
    let ending = if has_chance { FIGURE } else { Kind::Whole };

    let loss_chance = if game.has_party() { Offered::Extra } else { chance };

    let mut all = keys.columns(lineup, Field::Key);
    let others = [
        (Field::Hp, "boss_hp", Kind::Whole, only_if(!compact)),
        (Field::HpFrom, "boss_hp_from", Kind::Whole, only_if(compact)),
        (Field::HpTo, "boss_hp_to", Kind::Whole, only_if(compact)),
        (Field::Quantity(Quantity::Wins), "wins", count, alone),
        (Field::Quantity(Quantity::Losses), "losses", count, alone),
        (Field::Quantity(Quantity::WinCost), "min_win_cost", cost, Offered::Usual),
        (
            Field::Quantity(Quantity::WinFloor),
            "min_win_floor",
            cost,
            usual_if(game.rules.search == Search::Bounded),
        ),
        (Field::Loadout(0), "min_win_loadout", Kind::Text, Offered::Usual),
        (Field::Quantity(Quantity::WinChance), "min_win_chance", CHANCE, chance),
        (Field::Quantity(Quantity::Turns), "min_win_turns", ending, party),
        (Field::Quantity(Quantity::LossCost), "max_loss_cost", cost, alone),
        (Field::Loadout(1), "max_loss_loadout", Kind::Text, alone),
        (Field::Quantity(Quantity::LossChance), "max_loss_chance", CHANCE, loss_chance),
        (Field::Quantity(Quantity::Budget), "budget", FIGURE, budget),
        (Field::Quantity(Quantity::BudgetChance), "budget_chance", CHANCE, budget),
        (Field::Loadout(2), "budget_loadout", Kind::Text, budget),
        (Field::Quantity(Quantity::BudgetMaxHp), "budget_max_hp", Kind::Whole, in_duel(budget)),
        (Field::Quantity(Quantity::MaxBeatableHp), "max_beatable_hp", Kind::Whole, in_duel(Offered::Extra)),
        (Field::Quantity(Quantity::HpLeft), "min_win_hp_left", ending, Offered::Extra),
        (Field::Quantity(Quantity::MinLevel), "min_level", Kind::Whole, Offered::Extra),
        (Field::Quantity(Quantity::BestChance), "best_chance", CHANCE, Offered::Extra),
        (Field::Loadout(3), "best_loadout", Kind::Text, Offered::Extra),
        (Field::Quantity(Quantity::PlainChance), "min_win_plain_chance", CHANCE, Offered::Extra),
        (Field::Quantity(Quantity::Margin), "margin", CHANCE, Offered::Extra),
        (Field::Quantity(Quantity::Fights), "fights", Kind::Whole, Offered::Extra),
        (Field::LeftOut, "left_out", Kind::Text, usual_if(solver.leaves_out(lineup.bosses))),
        (
            Field::Quantity(Quantity::Basis),
            "basis",
            Kind::Text,
            usual_if(solver.may_be_inexact(lineup.bosses)),
        ),
    ];
    all.extend(others.map(|(field, name, kind, offered)| (field, name.into(), kind, offered)));
    for (index, name) in game.spent_names().iter().enumerate() {
        all.push((Field::Spent(index), format!("min_win_spent_{name}"), FIGURE, Offered::Extra));
    }
    offered(&all)
}

/// Adds what these columns need.
pub fn asked(mut asked: Asked, fields: &[Field]) -> Asked {
    for field in fields {
        *match field {
            Field::Key(_) => {
                continue;
            }
            Field::Hp | Field::HpFrom | Field::HpTo | Field::Quantity(Quantity::Basis) => continue,
            Field::Spent(_) => &mut asked.spent,
            Field::Quantity(Quantity::PlainChance) => &mut asked.plain_chance,
            Field::Quantity(Quantity::Margin) => &mut asked.margin,
            Field::Quantity(Quantity::Fights) => &mut asked.fights,
            Field::Loadout(0) | Field::LeftOut => &mut asked.win,
            Field::Loadout(1) => &mut asked.loss,
            Field::Loadout(2) => &mut asked.budget_loadout,
            Field::Loadout(_) => &mut asked.best_loadout,
            Field::Quantity(Quantity::BestChance) => &mut asked.best_chance,
            Field::Quantity(Quantity::Wins | Quantity::Losses) => &mut asked.counts,
            Field::Quantity(Quantity::WinCost) => &mut asked.win_cost,
            Field::Quantity(Quantity::WinFloor) => &mut asked.win_floor,
            Field::Quantity(Quantity::WinChance) => &mut asked.win_chance,
            Field::Quantity(Quantity::LossCost) => &mut asked.loss_cost,
            Field::Quantity(Quantity::LossChance) => &mut asked.loss_chance,
            Field::Quantity(Quantity::MaxBeatableHp) => &mut asked.max_hp,
            Field::Quantity(Quantity::Turns) => &mut asked.turns,
            Field::Quantity(Quantity::HpLeft) => &mut asked.hp_left,
            Field::Quantity(Quantity::Budget) => &mut asked.budget,
            Field::Quantity(Quantity::BudgetChance) => &mut asked.budget_chance,
            Field::Quantity(Quantity::BudgetMaxHp) => &mut asked.budget_max_hp,
            Field::Quantity(Quantity::MinLevel) => &mut asked.min_level,
        } = true;
    }
    asked
}

impl Quantity {
    #[inline]
    pub fn cell(self, answer: &Answer) -> Cell<'static> {
        let amount = |amount: Option<Decimal>| amount.map(Cell::Amount);
        let reach = |hp: Option<i128>| hp.map(|hp| Cell::Count(hp as u128));
        let cell = match self {
            Self::Wins => answer.counts.map(|(wins, _)| Cell::Count(wins)),
            Self::Losses => answer.counts.map(|(_, losses)| Cell::Count(losses)),
            Self::WinCost => amount(answer.win_cost),
            Self::WinFloor => amount(answer.win_floor),
            Self::WinChance => amount(answer.win_chance),
            Self::LossCost => amount(answer.loss_cost),
            Self::LossChance => amount(answer.loss_chance),
            Self::MaxBeatableHp => reach(answer.max_hp),
            Self::Turns => answer.turns.map(figure_cell),
            Self::HpLeft => answer.hp_left.map(figure_cell),
            Self::Budget => amount(answer.budget),
            Self::BudgetChance => amount(answer.budget_chance),
            Self::BudgetMaxHp => reach(answer.budget_max_hp),
            Self::BestChance => amount(answer.best_chance),
            Self::PlainChance => amount(answer.plain_chance),
            Self::Margin => amount(answer.margin),
            Self::Fights => answer.fights.map(|fights| Cell::Whole(fights as i64)),
            Self::Basis => Some(Cell::Text(answer.basis.name())),
            Self::MinLevel => answer.min_level.map(Cell::Whole),
        };
        cell.unwrap_or(Cell::Empty)
    }
}
