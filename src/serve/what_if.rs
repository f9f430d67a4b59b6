//! A page's query: changes to the game, and what is asked about the changed game.

use crate::analysis::Lineup;
use crate::error::{Error, Result, bail, error};
use crate::formula::{Formula, Purpose, Read};
use crate::game::{Bosses, Enemy, Game, LEVEL, Patch, Role, Roster, Side, Stat};
use crate::game::{checked_boss_hp, names_read, parse_confidence};
use crate::input::parse_whole;
use crate::report::Subject;
use crate::run::Silent;
use crate::search::Loadout;
use crate::table::{Cell, Columns, Format, Kind, Listed, write_table};
use crate::words::quoted;
use serde_json::{Value, json};

/// The keys, or their first parts, that ask about the game and do not change it.
const ASKING: [&str; 6] = ["boss", "player", "loadout", "within", "stat", "share"];

/// An error, with the key of the box that it is about.
pub struct Refusal {
    key: Option<String>,
    error: Error,
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self { key: None, error }
    }
}

impl Refusal {
    pub fn to_json(&self) -> Value {
        json!({ "error": self.error.to_string(), "key": self.key })
    }
}

fn about(key: &str) -> impl FnOnce(Error) -> Refusal {
    move |error| Refusal { key: Some(key.into()), error }
}

/// The kind, name and field of `set.item.cost.Sabre` or `set.player.hp`.
fn patch_row(key: &str) -> Option<[&str; 3]> {
    let (kind, rest) = key.strip_prefix("set.")?.split_once('.')?;
    let (field, name) = rest.split_once('.').unwrap_or((rest, "player"));
    Some([kind, name, field])
}

pub struct WhatIf {
    changes: Vec<(String, String)>,
    asked: Vec<(String, String)>,
}

impl WhatIf {
    pub fn parse(form: &[u8]) -> Self {
        let is_asking = |key: &str| ASKING.contains(&key.split('.').next().unwrap_or_default());
        let pairs = form_urlencoded::parse(form).into_owned();
        let (asked, mut changes): (Vec<_>, Vec<_>) = pairs.partition(|(key, _)| is_asking(key));
        // A banned item must still be there when its own values are changed.
        changes.sort_by_key(|(key, _)| (key == "ban", key.clone()));
        Self { changes, asked }
    }

    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    /// The same for two queries that are the same question.
    pub fn key(&self) -> String {
        format!("{:?}{:?}", self.changes, self.asked)
    }

    /// The same for two queries that make the same game, whatever they do to its bosses. Empty for the saved one.
    pub fn key_of_game(&self) -> String {
        self.changes
            .iter()
            .filter(|(key, _)| !key.starts_with("set.boss."))
            .map(|pair| format!("{pair:?}"))
            .collect()
    }

    pub fn get(&self, wanted: &str) -> Result<&str> {
        let found = self.asked.iter().rfind(|(key, _)| key == wanted);
        found.map(|(_, value)| value.as_str()).ok_or_else(|| error!("the question has no {wanted}; add it"))
    }

    pub fn apply(&self, mut game: Game, mut roster: Option<&mut Roster>) -> Result<Game, Refusal> {
        for changes in self.changes.chunk_by(|(a, _), (b, _)| patch_row(a).and(patch_row(b)).is_some()) {
            match changes {
                [(key, value)] if patch_row(key).is_none() => game = changed(game, key, value).map_err(about(key))?,
                rows => apply_patch(rows, &mut game, roster.as_deref_mut())?,
            }
        }
        Ok(game)
    }

    /// The loadout that is asked about. A banned item has left the shop, which would then deny that it exists.
    pub fn loadout(&self, subject: &Subject, boss: &Bosses) -> Result<Loadout> {
        let (text, solver) = (self.get("loadout")?, &subject.solver);
        solver.read_loadout(text, &Lineup::new(solver, boss)?.line(0)).map_err(|error| {
            let flags = subject.origin.flags.iter().filter_map(|flag| Some((&flag.name, flag.value.as_ref()?)));
            let mut bans = self.changes.iter().map(|(key, name)| (key, name)).chain(flags);
            let is_held = |name: &str| {
                let mut parts = text.split(['|', ';']).map(|part| part.trim().to_lowercase());
                solver.game.shop.spelling_of(name).is_err() && parts.any(|part| part.ends_with(&name.to_lowercase()))
            };
            match bans.find(|(key, name)| *key == "ban" && is_held(name)) {
                Some((_, name)) => error!("{} is banned; drop it from the loadout, or lift the ban", quoted(name)),
                None => error,
            }
        })
    }

    /// A roster of one: the changed `subject`'s boss of that name, or a boss made of the query's own stats.
    pub fn boss(&self, subject: &Subject) -> Result<Bosses, Refusal> {
        if let Ok(name) = self.get("boss") {
            let roster = subject.named_roster().unwrap_or_default();
            let place = roster.position(name)?;
            return Ok(subject.roster_of(&roster.enemies[place..=place]));
        }
        let hp = parse_whole(self.get("boss.hp")?).and_then(checked_boss_hp).map_err(about("boss.hp"))?;
        let mut enemy = Enemy::new("", hp)?;
        for (key, value) in &self.asked {
            enemy = match key.split_once('.') {
                Some(("boss", name)) if name != "hp" => enemy.with_stat(name, value).map_err(about(key))?,
                Some(("player", name)) => enemy.with_player_stat(name, value).map_err(about(key))?,
                _ => enemy,
            };
        }
        Ok(subject.roster_of(&[enemy]))
    }

    /// The changes to single values, as `--patch` takes them. A picked level holds for every boss, whatever its own is.
    pub fn patch_file(&self, saved: &Subject) -> Result<String> {
        let mut rows = Vec::new();
        for (key, value) in &self.changes {
            match (patch_row(key), key.strip_prefix("at.")) {
                (Some([kind, name, field]), _) => rows.push([kind, name, field, value]),
                (_, Some(LEVEL)) if saved.roster.is_some() && !saved.solver.game.levels.is_empty() => {
                    rows.extend(saved.names.iter().map(|name| ["boss", name, "player_level", value]))
                }
                (_, Some(stat)) => rows.push(["player", "player", stat, value]),
                _ => {}
            }
        }
        let table = Listed {
            name: "patch",
            columns: Columns::new(
                (0..).zip(["kind", "name", "field", "value"]).map(|(place, name)| (place, name, Kind::Text)),
            ),
            row_count: Some(rows.len() as u128),
            work: Box::new(|_| Ok(rows.clone())),
            cell: |row, place: usize| match row[place].parse::<Stat>() {
                Ok(value) if place == 3 && !value.has_dice() => Cell::Amount(value.number()),
                _ => Cell::Text(row[place]),
            },
        };
        let mut csv = Vec::new();
        write_table(&table, Format::Csv.into(), &mut csv, &Silent)?;
        Ok(String::from_utf8_lossy(&csv).into())
    }
}

/// All at once, since a tuned roster has thousands. Only after a failure is each tried alone, to find its box.
fn apply_patch(rows: &[(String, String)], game: &mut Game, mut roster: Option<&mut Roster>) -> Result<(), Refusal> {
    let mut apply = |rows: &[(String, String)]| {
        let mut cells = rows.iter().filter_map(|(key, value)| Some((patch_row(key)?, value)));
        let patch = cells
            .try_fold(Patch::new(), |patch, ([kind, name, field], value)| patch.with_change(kind, name, field, value))?;
        patch.apply_to(game, roster.as_deref_mut()).map(drop)
    };
    if apply(rows).is_err() {
        rows.chunks(1).try_for_each(|row| apply(row).map_err(about(&row[0].0)))?;
    }
    Ok(())
}

fn changed(mut game: Game, key: &str, value: &str) -> Result<Game> {
    match (key, key.strip_prefix("at.")) {
        (_, Some(LEVEL)) if !game.levels.is_empty() => return game.at_level(parse_whole(value)?),
        (_, Some(stat)) => game.set_player_stat(stat, value.parse::<Stat>()?.checked_as(stat)?)?,
        ("require", _) => return game.requiring(value),
        ("ban", _) => return game.banning(value),
        ("confidence", _) => game.rules.confidence = parse_confidence(value)?,
        ("budget", _) => game.rules.budget = Some(budget_for(&game, value)?),
        _ => bail!(
            "{} is no part of a question; use boss.STAT, player.STAT, confidence, budget, require or ban",
            quoted(key)
        ),
    }
    Ok(game)
}

/// Sheets are read only for the stats that the saved rules read, so any other would silently count as 0.
fn budget_for(game: &Game, text: &str) -> Result<Formula> {
    let budget = Formula::parse(text, Purpose::Budget)?;
    let role = Role::of_player(&budget);
    let is_known = |read: &&Read| {
        let side = role.side_of(read);
        names_read(game.rules.roles(), side).contains(read.name.as_str())
            || (side == Side::Boss && game.rules.stage.as_ref() == Some(&read.name))
    };
    if let Some(read) = budget.reads().iter().find(|read| !is_known(read)) {
        bail!(
            "the budget reads {}, which the game's rules do not; put this budget in the game file",
            quoted(&read.name)
        );
    }
    Ok(budget)
}
