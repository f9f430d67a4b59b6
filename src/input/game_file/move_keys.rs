//! The game file's `[[moves]]` and `[[boss_moves]]`.

use super::toml_text::TomlText;
use super::values::{Count, Makers, Text};
use crate::error::Result;
use crate::game::{BattleRules, Move};
use serde::Deserialize;
use std::collections::BTreeMap;
use toml::Spanned;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MoveKeys {
    name: String,
    when: Option<Spanned<Text>>,
    #[serde(default)]
    uses: BTreeMap<String, Spanned<Count>>,
    weight: Option<Spanned<Text>>,
    effect: Option<Spanned<Text>>,
    target: Option<Spanned<Text>>,
    r#for: Option<Makers>,
    times: Option<Spanned<Count>>,
    again: Option<Spanned<Text>>,
    blocked: Option<Spanned<Text>>,
    prefer: Option<Spanned<Text>>,
    speed: Option<Spanned<Text>>,
    cover: Option<Spanned<Text>>,
    interrupt: Option<Spanned<Text>>,
    field: Option<bool>,
}

pub type MoveList = Vec<Spanned<MoveKeys>>;

/// A file that has nothing but moves.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MoveFile {
    pub moves: MoveList,
    pub boss_moves: MoveList,
}

impl MoveKeys {
    fn read(&self, toml: &TomlText) -> Result<Move> {
        type Setter = fn(Move, &str) -> Result<Move>;
        let setters: [(_, Setter); 10] = [
            (&self.when, Move::with_when),
            (&self.weight, Move::with_weight),
            (&self.effect, Move::with_effect),
            (&self.target, |made, text| Ok(made.with_target(text.parse()?))),
            (&self.again, Move::with_again),
            (&self.blocked, Move::with_blocked),
            (&self.prefer, Move::with_prefer),
            (&self.speed, Move::with_speed),
            (&self.cover, Move::with_cover),
            (&self.interrupt, |made, text| Ok(made.interrupting(text.parse()?))),
        ];
        let mut made = Move::new(&self.name).only_for(self.r#for.iter().flat_map(|names| &names.0));
        for (key, set) in setters {
            if let Some(key) = key {
                made = set(made, &key.get_ref().0).map_err(|error| error.at(toml.place(key.span().start)))?;
            }
        }
        for (stat, amount) in &self.uses {
            made = made
                .with_uses(stat, amount.get_ref().0)
                .map_err(|error| error.at(toml.place(amount.span().start)))?;
        }
        if let Some(times) = &self.times {
            made = made
                .with_times(times.get_ref().0)
                .map_err(|error| error.at(toml.place(times.span().start)))?;
        }
        Ok(if self.field == Some(true) { made.in_field() } else { made })
    }
}

/// Rules with these moves, and nothing else.
pub fn read_moves(moves: &MoveList, boss_moves: &MoveList, toml: &TomlText) -> Result<BattleRules> {
    let mut rules = BattleRules::default();
    for (list, is_players) in [(moves, true), (boss_moves, false)] {
        for keys in list {
            let place = toml.place(keys.span().start);
            let new = Move { place: place.clone(), ..keys.get_ref().read(toml)? };
            let added = if is_players { rules.add_move(new) } else { rules.add_boss_move(new) };
            added.map_err(|error| error.at(&place))?;
        }
    }
    Ok(rules)
}
