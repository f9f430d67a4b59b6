//! One loadout's fight in full, for a person.

use super::Evaluator;
use super::simulator::Simulator;
use crate::combat::policy::Advice;
use crate::combat::{BossHp, Chance, Ending, Figure, Measured, SureFight, duel};
use crate::error::Result;
use crate::game::{Decimal, Stats};

#[derive(Debug, Clone)]
pub struct Account {
    pub is_win: bool,
    pub chance: Chance,
    pub unrounded_chance: f64,
    pub ending: Ending,
    pub has_chance: bool,
    /// The boss's, or the first foe's, after any potions.
    pub boss_hp: i64,
    pub detail: Detail,
}

#[derive(Debug, Clone)]
pub enum Detail {
    Duel(Box<duel::Account>),
    Battle(Box<Tale>),
}

#[derive(Debug, Clone)]
pub struct Tale {
    /// Each member's stats with items, in the order of the matchup's heroes.
    pub members: Vec<Stats>,
    pub sure_fight: Option<SureFight>,
    /// The rows behind a simulated chance. Any other has none until it is [advised](Evaluator::advise).
    pub advice: Option<Advice>,
    /// One fight under that advice, once it has been advised.
    pub log: Vec<String>,
    /// `None` where the player has only one move.
    pub plain_chance: Option<Decimal>,
    /// By [`Game::spent_names`](crate::Game::spent_names). It may be empty.
    pub spent: Vec<Decimal>,
}

impl Account {
    pub(super) fn of_duel(own: duel::Account, has_chance: bool) -> Self {
        let duel::Account { is_win, chance, unrounded_chance, ending, boss_hp, .. } = own;
        Self {
            is_win,
            chance,
            unrounded_chance,
            ending,
            has_chance,
            boss_hp,
            detail: Detail::Duel(own.into()),
        }
    }

    pub(super) fn of_battle(measured: Measured, members: Vec<Stats>, has_chance: bool, boss_hp: i64) -> Self {
        let Measured {
            chance,
            unrounded_chance,
            is_win,
            ending,
            plain_chance,
            spent,
            tactics,
            sure_fight,
            ..
        } = measured;
        let advice = tactics.map(|rows| Advice { rows, chance });
        let tale = Tale { members, sure_fight, advice, log: Vec::new(), plain_chance, spent };
        let ending = ending.unwrap_or(Ending { turns: Figure::Exact(0), hp_left: Figure::Exact(0) });
        Self {
            is_win,
            chance,
            unrounded_chance,
            ending,
            has_chance,
            boss_hp,
            detail: Detail::Battle(tale.into()),
        }
    }
}

impl Evaluator<'_> {
    /// A duel with chance has its log worked out only if `wants_log`.
    pub fn account(&mut self, totals: &[i64], boss_hp: BossHp, wants_log: bool) -> Result<Account> {
        match self {
            Self::Duel(evaluator) => Ok(Account::of_duel(
                evaluator.account(totals, boss_hp.left(), wants_log)?,
                evaluator.has_chance(),
            )),
            Self::Battle(battle) => battle.account(totals, boss_hp),
        }
    }

    /// Gives a battle's account its advice and its log. For the best play that takes a search, which `is_thorough` gives more work.
    pub fn advise(
        &mut self,
        totals: &[i64],
        boss_hp: BossHp,
        account: &mut Account,
        is_thorough: bool,
    ) -> Result<()> {
        let (Self::Battle(battle), Detail::Battle(tale)) = (self, &mut account.detail) else { return Ok(()) };
        let advice = match (tale.advice.take(), battle.context.game.rules.battle.fixed_tactics()) {
            (Some(advice), _) => advice,
            (None, Some(rows)) => Advice { rows: rows.into(), chance: account.chance },
            (None, None) => battle.advice(totals, boss_hp, Some(account.unrounded_chance), is_thorough)?,
        };
        tale.log = Simulator::unchecked(battle.context).log(&battle.model(totals, boss_hp)?, &advice.rows)?;
        tale.advice = Some(advice);
        Ok(())
    }
}
