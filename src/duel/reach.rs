//! The closed form of a duel.

use crate::error::Result;
use crate::game::{Boss, Rules, Side, Stats};
use crate::loadout::{Gear, Opening};

/// Everything about a fight but the loadout and the boss's hp.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Matchup {
    /// Before any items.
    pub player: Stats,
    pub boss_damage: i64,
    pub boss_armor: i64,
}

impl Matchup {
    pub fn new(player: Stats, boss: Boss) -> Self {
        Self { player, boss_damage: boss.damage, boss_armor: boss.armor }
    }

    pub fn duel(&self, rules: &Rules, bonus: Stats, opening: Opening) -> Result<Duel> {
        let player = self.player + bonus;
        Ok(Duel {
            player_hp: player.hp,
            hit: rules.hit.hit(player.damage, self.boss_armor)?,
            boss_hit: rules.boss_hit().hit(self.boss_damage, player.armor)?,
            first: rules.first,
            opening,
        })
    }
}

/// Both sides' hits, for each of a shop's distinct totals. A side is redone only when its inputs change.
#[derive(Default)]
pub struct Hits {
    /// By index into [`Gear::damages`].
    pub dealt: Vec<i64>,
    /// By index into [`Gear::armors`].
    pub taken: Vec<i64>,
    dealt_for: Option<(i64, i64)>,
    taken_for: Option<(i64, i64)>,
}

impl Hits {
    pub fn update(&mut self, rules: &Rules, gear: &Gear, matchup: &Matchup) -> Result<()> {
        self.update_dealt(rules, gear, matchup)?;
        self.update_taken(rules, gear, matchup)
    }

    pub fn update_dealt(&mut self, rules: &Rules, gear: &Gear, matchup: &Matchup) -> Result<()> {
        let (damage, armor) = (matchup.player.damage, matchup.boss_armor);
        if self.dealt_for.take() != Some((damage, armor)) {
            self.dealt = gear
                .damages
                .iter()
                .map(|&bonus| rules.hit.hit(damage + i64::from(bonus), armor))
                .collect::<Result<_>>()?;
        }
        self.dealt_for = Some((damage, armor));
        Ok(())
    }

    pub fn update_taken(&mut self, rules: &Rules, gear: &Gear, matchup: &Matchup) -> Result<()> {
        let (damage, armor) = (matchup.boss_damage, matchup.player.armor);
        if self.taken_for.take() != Some((damage, armor)) {
            self.taken = gear
                .armors
                .iter()
                .map(|&bonus| rules.boss_hit().hit(damage, armor + i64::from(bonus)))
                .collect::<Result<_>>()?;
        }
        self.taken_for = Some((damage, armor));
        Ok(())
    }
}

/// How many strikes the player lives to make.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Strikes(i64);

impl Strikes {
    /// No hp to begin with: unlike zero strikes, this loses even if potions would kill the boss.
    const DEAD: Self = Self(-1);
    const ENDLESS: Self = Self(i64::MAX);

    #[inline]
    pub fn new(player_hp: i64, boss_hit: i64, first: Side) -> Self {
        match (player_hp, boss_hit) {
            (..=0, _) => Self::DEAD,
            (_, 0) => Self::ENDLESS,
            _ => Self((player_hp - 1) / boss_hit + i64::from(first == Side::Player)),
        }
    }

    /// The most hp that these strikes remove, capped at `i64::MAX`; negative for a dead player.
    #[inline]
    pub fn reach(self, hit: i64) -> i64 {
        if self == Self::DEAD { self.0 } else { self.0.saturating_mul(hit) }
    }

    /// The most hp that a boss can have and still lose, with no cap; `None` if there is no most.
    pub fn exact_reach(self, hit: i64, opening: Opening) -> Option<i128> {
        match self {
            Self::DEAD => Some(0),
            Self::ENDLESS if hit > 0 => None,
            Self(strikes) => opening.stretch(i128::from(strikes) * i128::from(hit)),
        }
    }
}

/// One loadout against a boss of any hp.
#[derive(Debug, Clone, Copy)]
pub struct Duel {
    pub player_hp: i64,
    pub hit: i64,
    pub boss_hit: i64,
    pub first: Side,
    pub opening: Opening,
}

/// How a duel stands when it is over, or when neither side can hurt the other.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ending {
    pub won: bool,
    /// The player's strikes.
    pub turns: i64,
    pub hp_left: i64,
    pub boss_hp_left: i64,
}

impl Duel {
    pub fn ending(&self, boss_hp: i64) -> Ending {
        let strikes = Strikes::new(self.player_hp, self.boss_hit, self.first);
        let to_remove = self.opening.hp_left(boss_hp);
        if to_remove <= strikes.reach(self.hit) {
            let turns = if to_remove == 0 { 0 } else { (to_remove - 1) / self.hit + 1 };
            let blows_taken = (turns - i64::from(self.first == Side::Player)).max(0);
            return Ending {
                won: true,
                turns,
                hp_left: self.player_hp - blows_taken * self.boss_hit,
                boss_hp_left: 0,
            };
        }
        match strikes {
            Strikes::DEAD => Ending { won: false, turns: 0, hp_left: 0, boss_hp_left: boss_hp },
            Strikes::ENDLESS => {
                Ending { won: false, turns: 0, hp_left: self.player_hp, boss_hp_left: to_remove }
            }
            Strikes(turns) => {
                Ending { won: false, turns, hp_left: 0, boss_hp_left: to_remove - turns * self.hit }
            }
        }
    }

    /// The most hp that a boss can have and still fall within `turns` strikes.
    pub fn reach_in(&self, turns: i64) -> i64 {
        self.opening.stretch_capped(turns.saturating_mul(self.hit))
    }
}
