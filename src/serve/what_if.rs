//! A page's query: changes to the game, and what is asked about the changed game.

use super::sheets::{self, Sheet};
use crate::analysis::Lineup;
use crate::error::{Error, Result, bail, error};
use crate::formula::Read;
use crate::game::{Bosses, Game, LEVEL, Role, Roster, Side};
use crate::game::{checked_boss_hp, names_read};
use crate::input::parse_whole;
use crate::report::Subject;
use crate::request::{Request, form::Options, options::GameOptions};
use crate::run::Progress;
use crate::search::Loadout;
use crate::words::{one_of, quoted};
use serde_json::{Value, json};

/// The keys, or their first parts, that ask about the game and do not change it.
const ASKING: [&str; 7] = ["boss", "player", "loadout", "play", "within", "stat", "share"];

/// The keys that are flags of the same name.
const RULES: [&str; 4] = ["confidence", "budget", "require", "ban"];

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
        // A page has boxes where the command line has flags.
        let message = self.error.with_flags().spelled(|mention| Some(mention.flag.clone()));
        json!({ "error": if self.key.is_some() { message } else { self.error.to_string() }, "key": self.key })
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
        changes.sort();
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

    pub fn changes_route(&self) -> bool {
        self.rows_of(Sheet::Route).is_some()
    }

    pub fn rows_of(&self, sheet: Sheet) -> Option<&str> {
        self.changes.iter().find(|(key, _)| Sheet::named(key) == Some(sheet)).map(|(_, rows)| rows.as_str())
    }

    pub fn get(&self, wanted: &str) -> Result<&str> {
        let found = self.asked.iter().rfind(|(key, _)| key == wanted);
        found.map(|(_, value)| value.as_str()).ok_or_else(|| error!("the question has no {wanted}; add it"))
    }

    /// The game and the roster of `saved`, changed. Only after a failure is each change tried alone, to find its box.
    pub fn apply(&self, saved: &Subject) -> Result<(Game, Option<Roster>), Refusal> {
        let changed = |changes: &[(String, String)]| {
            let mut roster = saved.named_roster();
            let (sheets, others): (Vec<_>, Vec<_>) =
                changes.iter().partition(|(key, _)| Sheet::named(key).is_some());
            let mut game = saved.solver.game.clone();
            for (key, rows) in sheets {
                game = Sheet::named(key).expect("it is one of them").apply(game, rows)?;
            }
            let request = others.into_iter().try_fold(Request::new(), with_change)?;
            let game = GameOptions::of(&request)?.what_if(game, roster.as_mut())?;
            check_budget(&saved.solver.game, &game).map(|()| (game, roster))
        };
        changed(&self.changes).or_else(|error| {
            self.changes.chunks(1).try_for_each(|one| changed(one).map(drop).map_err(about(&one[0].0)))?;
            Err(error.into())
        })
    }

    /// The loadout that is asked about. A banned item has left the shop, which would then deny that it exists.
    pub fn loadout(&self, subject: &Subject, boss: &Bosses) -> Result<Loadout> {
        let (text, solver) = (self.get("loadout")?, &subject.solver);
        solver.read_loadout(text, &Lineup::new(solver, boss)?.line(0)).map_err(|error| {
            let flags =
                subject.origin.flags.iter().filter_map(|flag| Some((&flag.name, flag.value.as_ref()?)));
            let mut bans = self.changes.iter().map(|(key, name)| (key, name)).chain(flags);
            let is_held = |name: &str| {
                let mut parts = text.split(['|', ';']).map(|part| part.trim().to_lowercase());
                solver.game.shop.spelling_of(name).is_err()
                    && parts.any(|part| part.ends_with(&name.to_lowercase()))
            };
            match bans.find(|(key, name)| *key == "ban" && is_held(name)) {
                Some((_, name)) => {
                    error!("{} is banned; drop it from the loadout, or lift the ban", quoted(name))
                }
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
        let mut enemy = subject.unnamed_boss(hp)?;
        for (key, value) in &self.asked {
            enemy = match key.split_once('.') {
                Some(("boss", name)) if name != "hp" => enemy.with_stat(name, value).map_err(about(key))?,
                Some(("player", name)) => enemy.with_player_stat(name, value).map_err(about(key))?,
                _ => enemy,
            };
        }
        Ok(subject.roster_of(&[enemy]))
    }

    /// The same, at the level at which it is met.
    pub fn met_boss(&self, subject: &Subject, progress: &dyn Progress) -> Result<Bosses, Refusal> {
        Ok(subject.solver.levelled(&self.boss(subject)?, None, progress)?)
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
        sheets::csv(
            &["kind", "name", "field", "value"],
            rows.iter().map(|row| row.map(String::from).into()).collect(),
        )
    }
}

fn with_change(request: Request, (key, value): &(String, String)) -> Result<Request> {
    Ok(match (patch_row(key), key.strip_prefix("at.")) {
        (Some([kind, name, field]), _) => request.with("set", &*format!("{kind}:{name}.{field}={value}")),
        (_, Some(LEVEL)) => request.with(LEVEL, value.as_str()),
        (_, Some(stat)) => request.with("player-stat", &*format!("{stat}={value}")),
        _ if RULES.contains(&key.as_str()) => request.with(key, value.as_str()),
        _ => bail!("{} is no part of a question; use boss.STAT, player.STAT, {}", quoted(key), one_of(RULES)),
    })
}

/// Sheets are read only for the stats that the saved rules read, so any other would silently count as 0.
fn check_budget(game: &Game, changed: &Game) -> Result<()> {
    let Some(budget) = &changed.rules.budget else { return Ok(()) };
    let role = Role::of_player(budget);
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
    Ok(())
}
