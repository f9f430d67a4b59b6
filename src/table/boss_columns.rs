//! The columns of the boss sweep, and what each needs worked out.

use super::kinds::{CHANCE, FIGURE, StatColumn, cost_kind, figure_cell};
use super::{Cell, Columns, Kind};
use crate::analysis::{Answer, Lineup, Wanted};
use crate::game::{Decimal, HP, LEVEL, Side, names_read};

#[derive(Clone, Copy, PartialEq)]
pub enum Field {
    Boss,
    PlayerHp,
    /// By index among the player's stats before items.
    PlayerStat(usize),
    /// By index among the boss's stats.
    Stat(usize),
    Hp,
    HpFrom,
    HpTo,
    /// The cheapest win's, the dearest loss's or the budget's.
    Loadout(usize),
    Figure(Figure),
}

/// A number that comes from the answer.
#[derive(Clone, Copy, PartialEq)]
pub enum Figure {
    Wins,
    Losses,
    WinCost,
    WinChance,
    LossCost,
    LossChance,
    MaxBeatableHp,
    Turns,
    HpLeft,
    Budget,
    BudgetChance,
    BudgetMaxHp,
}

/// Whether a column is written when the user chooses none, only when chosen, or not at all.
#[derive(Clone, Copy, PartialEq)]
enum Offered {
    Usual,
    Extra,
    No,
}

/// The player's base stats that may have a column, other than hp: the level first.
pub fn player_stats(lineup: &Lineup) -> Vec<StatColumn> {
    let (game, bosses) = (&lineup.solver.game, lineup.bosses);
    let mut names = names_read(game.rules.roles(), Side::Player);
    names.extend(bosses.player_stats.keys().map(String::as_str));
    let level = (!game.levels.is_empty()).then_some(LEVEL);
    let others = names.into_iter().filter(|&name| name != HP && Some(name) != level);
    level.into_iter().chain(others).map(|name| StatColumn::of_base(name, game, bosses)).collect()
}

/// `stats` are the player's and then the boss's.
pub fn columns(lineup: &Lineup, [player_stats, stats]: [&[StatColumn]; 2], compact: bool) -> Columns<Field> {
    let (solver, game) = (lineup.solver, &lineup.solver.game);
    let (count, cost, has_chance) =
        (Kind::Count { most: solver.loadouts }, cost_kind(game), game.has_chance(lineup.bosses));
    let only_if = |is_offered| if is_offered { Offered::Usual } else { Offered::No };
    let usual_if = |is_usual| if is_usual { Offered::Usual } else { Offered::Extra };
    let (budget, chance) = (only_if(game.rules.budget.is_some()), usual_if(has_chance && !compact));
    let ending = if has_chance { FIGURE } else { Kind::Whole };

    let mut all = vec![
        (Field::Boss, "boss".to_string(), Kind::Text, only_if(lineup.has_names())),
        (Field::PlayerHp, "player_hp".into(), Kind::Whole, Offered::Usual),
    ];
    for (index, StatColumn { stat, kind }) in player_stats.iter().enumerate() {
        if stat == LEVEL && !game.levels.is_empty() {
            all.insert(1, (Field::PlayerStat(index), LEVEL.into(), *kind, Offered::Usual));
        } else {
            let is_key = lineup.bosses.player_stats.contains_key(stat);
            all.push((Field::PlayerStat(index), format!("player_{stat}"), *kind, usual_if(is_key)));
        }
    }
    for (index, StatColumn { stat, kind }) in stats.iter().enumerate() {
        let is_key = game.rules.boss_columns().contains(stat.as_str()) || lineup.runs_along(stat);
        all.push((Field::Stat(index), format!("boss_{stat}"), *kind, usual_if(is_key)));
    }
    let others = [
        (Field::Hp, "boss_hp", Kind::Whole, only_if(!compact)),
        (Field::HpFrom, "boss_hp_from", Kind::Whole, only_if(compact)),
        (Field::HpTo, "boss_hp_to", Kind::Whole, only_if(compact)),
        (Field::Figure(Figure::Wins), "wins", count, Offered::Usual),
        (Field::Figure(Figure::Losses), "losses", count, Offered::Usual),
        (Field::Figure(Figure::WinCost), "min_win_cost", cost, Offered::Usual),
        (Field::Loadout(0), "min_win_loadout", Kind::Text, Offered::Usual),
        (Field::Figure(Figure::WinChance), "min_win_chance", CHANCE, chance),
        (Field::Figure(Figure::LossCost), "max_loss_cost", cost, Offered::Usual),
        (Field::Loadout(1), "max_loss_loadout", Kind::Text, Offered::Usual),
        (Field::Figure(Figure::LossChance), "max_loss_chance", CHANCE, chance),
        (Field::Figure(Figure::Budget), "budget", FIGURE, budget),
        (Field::Figure(Figure::BudgetChance), "budget_chance", CHANCE, budget),
        (Field::Loadout(2), "budget_loadout", Kind::Text, budget),
        (Field::Figure(Figure::BudgetMaxHp), "budget_max_hp", Kind::Whole, budget),
        (Field::Figure(Figure::MaxBeatableHp), "max_beatable_hp", Kind::Whole, Offered::Extra),
        (Field::Figure(Figure::Turns), "min_win_turns", ending, Offered::Extra),
        (Field::Figure(Figure::HpLeft), "min_win_hp_left", ending, Offered::Extra),
    ];
    all.extend(others.map(|(field, name, kind, offered)| (field, name.into(), kind, offered)));
    let those = |wanted| {
        all.iter()
            .filter(move |column| column.3 == wanted)
            .map(|(field, name, kind, _)| (*field, name, *kind))
    };
    Columns::new(those(Offered::Usual)).with_extra(those(Offered::Extra))
}

pub fn wanted(fields: &[Field]) -> Wanted {
    let mut wanted = Wanted::default();
    for field in fields {
        *match field {
            Field::Boss | Field::PlayerHp | Field::PlayerStat(_) | Field::Stat(_) => continue,
            Field::Hp | Field::HpFrom | Field::HpTo => continue,
            Field::Loadout(0) => &mut wanted.win,
            Field::Loadout(1) => &mut wanted.loss,
            Field::Loadout(_) => &mut wanted.budget_loadout,
            Field::Figure(Figure::Wins | Figure::Losses) => &mut wanted.counts,
            Field::Figure(Figure::WinCost) => &mut wanted.win_cost,
            Field::Figure(Figure::WinChance) => &mut wanted.win_chance,
            Field::Figure(Figure::LossCost) => &mut wanted.loss_cost,
            Field::Figure(Figure::LossChance) => &mut wanted.loss_chance,
            Field::Figure(Figure::MaxBeatableHp) => &mut wanted.max_hp,
            Field::Figure(Figure::Turns) => &mut wanted.turns,
            Field::Figure(Figure::HpLeft) => &mut wanted.hp_left,
            Field::Figure(Figure::Budget) => &mut wanted.budget,
            Field::Figure(Figure::BudgetChance) => &mut wanted.budget_chance,
            Field::Figure(Figure::BudgetMaxHp) => &mut wanted.budget_max_hp,
        } = true;
    }
    wanted
}

impl Figure {
    #[inline]
    pub fn cell(self, answer: &Answer) -> Cell<'static> {
        let amount = |amount: Option<Decimal>| amount.map(Cell::Amount);
        let reach = |hp: Option<i128>| hp.map(|hp| Cell::Count(hp as u128));
        let cell = match self {
            Self::Wins => answer.counts.map(|(wins, _)| Cell::Count(wins)),
            Self::Losses => answer.counts.map(|(_, losses)| Cell::Count(losses)),
            Self::WinCost => amount(answer.win_cost),
            Self::WinChance => amount(answer.win_chance),
            Self::LossCost => amount(answer.loss_cost),
            Self::LossChance => amount(answer.loss_chance),
            Self::MaxBeatableHp => reach(answer.max_hp),
            Self::Turns => answer.turns.map(figure_cell),
            Self::HpLeft => answer.hp_left.map(figure_cell),
            Self::Budget => amount(answer.budget),
            Self::BudgetChance => amount(answer.budget_chance),
            Self::BudgetMaxHp => reach(answer.budget_max_hp),
        };
        cell.unwrap_or(Cell::Empty)
    }
}
