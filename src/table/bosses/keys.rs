//! The columns of a boss sweep that say which fight a row is about.

use crate::analysis::{Line, Lineup};
use crate::game::{HP, LEVEL, Side, names_read};
use crate::table::kinds::StatColumn;
use crate::table::{Cell, Columns, Kind, Value};

#[derive(Clone, Copy, PartialEq)]
pub enum Key {
    Boss,
    PlayerHp,
    /// By index among the player's stats before items.
    PlayerStat(usize),
    /// By index among the boss's stats.
    Stat(usize),
}

/// Whether a column is written when the user chooses none, only when chosen, or not at all.
#[derive(Clone, Copy, PartialEq)]
pub enum Offered {
    Usual,
    Extra,
    No,
}

pub fn only_if(is_offered: bool) -> Offered {
    if is_offered { Offered::Usual } else { Offered::No }
}

pub fn usual_if(is_usual: bool) -> Offered {
    if is_usual { Offered::Usual } else { Offered::Extra }
}

pub type Offer<F> = (F, String, Kind, Offered);

pub fn offered<F: Copy>(all: &[Offer<F>]) -> Columns<F> {
    let those = |wanted| {
        all.iter().filter(move |own| own.3 == wanted).map(|(field, name, kind, _)| (*field, name, *kind))
    };
    Columns::new(those(Offered::Usual)).with_extra(those(Offered::Extra))
}

pub struct Keys {
    /// The player's base stats other than hp: the level first.
    player_stats: Vec<StatColumn>,
    stats: Vec<StatColumn>,
}

impl Keys {
    pub fn new(lineup: &Lineup) -> Self {
        let (game, bosses) = (&lineup.solver.game, lineup.bosses);
        let mut names = names_read(game.rules.roles(), Side::Player);
        names.extend(bosses.player_stats.keys().map(String::as_str));
        let level = (!game.levels.is_empty()).then_some(LEVEL);
        let others = names.into_iter().filter(|&name| name != HP && Some(name) != level);
        let stats =
            Lineup::stats_read(lineup.solver).into_iter().filter(|stat| game.shows(Side::Boss, stat, bosses));
        Self {
            player_stats: level
                .into_iter()
                .chain(others)
                .map(|name| StatColumn::of_base(name, game, bosses))
                .collect(),
            stats: stats.map(|stat| StatColumn::of_boss(stat, bosses)).collect(),
        }
    }

    /// A party's stats are each member's own, so its table has only those that a range runs along.
    pub fn columns<F>(&self, lineup: &Lineup, field: impl Fn(Key) -> F) -> Vec<Offer<F>> {
        let (game, bosses) = (&lineup.solver.game, lineup.bosses);
        let has_player_hp = !game.has_party() || bosses.player_hp.is_some();
        let mut all = vec![
            (field(Key::Boss), "boss".to_string(), Kind::Text, only_if(lineup.has_names())),
            (field(Key::PlayerHp), "player_hp".into(), Kind::Whole, only_if(has_player_hp)),
        ];
        for (index, StatColumn { stat, kind }) in self.player_stats.iter().enumerate() {
            let (own, is_key) = (field(Key::PlayerStat(index)), bosses.player_stats.contains_key(stat));
            if stat == LEVEL && !game.levels.is_empty() {
                all.insert(1, (own, LEVEL.into(), *kind, Offered::Usual));
            } else if is_key || !game.has_party() {
                all.push((own, format!("player_{stat}"), *kind, usual_if(is_key)));
            }
        }
        for (index, StatColumn { stat, kind }) in self.stats.iter().enumerate() {
            let is_read = game.rules.boss_columns().contains(stat.as_str()) && !game.has_party();
            all.push((
                field(Key::Stat(index)),
                format!("boss_{stat}"),
                *kind,
                usual_if(is_read || lineup.runs_along(stat)),
            ));
        }
        all
    }

    /// A boss's name is not copied, but left to [`Key::cell`].
    pub fn value(&self, key: Key, line: &Line) -> Value {
        let matchup = &line.setting.matchup;
        match key {
            Key::Boss => Value::Empty,
            Key::PlayerHp => Value::Whole(matchup.player.hp()),
            Key::PlayerStat(index) => self.player_stats[index].value(&matchup.player),
            Key::Stat(index) => self.stats[index].value_of_boss(matchup),
        }
    }
}

impl Key {
    #[inline]
    pub fn cell<'a>(self, value: &'a Value, line: &'a Line) -> Cell<'a> {
        if self == Self::Boss { Cell::Text(line.name) } else { value.cell() }
    }
}
