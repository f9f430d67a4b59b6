//! The flags that `report` and `serve` share: what the page is about.

use crate::analysis::Fight;
use crate::cli::story::Story;
use crate::error::{Error, Result};
use crate::game::{Bosses, Game};
use crate::input::Input;
use crate::report::{Flag, Origin, Scope, Subject};
use crate::request::Request;
use crate::request::form::{Form, Options};
use crate::request::options::{GameOptions, ManyBosses, count};
use crate::request::session::Session;
use crate::run::Silent;
use crate::search::Solver;
use itertools::Itertools;
use std::path::Path;

const POTION_FLAGS: [&str; 4] = ["colors", "table", "minimize", "max"];

pub struct SubjectOptions {
    max: Option<u32>,
    bosses: ManyBosses,
    game: GameOptions,
    /// These flags as they were typed, which their values no longer tell.
    given: Request,
}

impl Options for SubjectOptions {
    fn read(form: &mut Form) -> Self {
        let help = "The most potions of each colour [default: 10, or fewer with many colours]";
        let ((max, bosses, game), given) = form.recording(|form| {
            (form.flag("max", "N", help).one(count), Options::read(form), Options::read(form))
        });
        Self { max, bosses, game, given }
    }
}

/// `session` has read the shop of `game`, and no roster yet.
fn scope_of(name: &str, value: &str, game: &Game, session: &Session) -> Scope {
    let (left, right) = value.split_once('=').unwrap_or_default();
    let if_shop_has = |column: &str| {
        if session.found_columns.contains(column.trim()) { Scope::Game } else { Scope::Roster }
    };
    match name {
        "max" => Scope::Report,
        "hp" | "damage" | "armor" | "boss-stat" => Scope::Ranges,
        "boss" => Scope::Choice,
        "bosses" | "encounters" | "boss-where" => Scope::Roster,
        "column" => if_shop_has(right),
        "where" => if_shop_has(left),
        "set" => {
            let named = left.rsplit_once('.').unwrap_or_default().0;
            let is_item = named.starts_with("item:") || game.shop.spelling_of(named).is_ok();
            if is_item || named.eq_ignore_ascii_case("player") { Scope::Game } else { Scope::Roster }
        }
        _ => Scope::Game,
    }
}

fn scoped_flags(given: &Request, game: &Game, session: &Session) -> Vec<Flag> {
    let flags = given.iter().map(|(name, value)| {
        let value = value.text();
        Flag {
            name: name.into(),
            scope: scope_of(name, value.as_deref().unwrap_or_default(), game, session),
            value,
        }
    });
    flags.collect()
}

fn narrate(solver: &Solver, boss: &Bosses, fight: Fight) -> Result<String> {
    let (title, mut text) = (if fight.is_win() { "A win" } else { "A loss" }, Vec::new());
    Story::new(solver, boss, fight, false, &Silent)?.tell(&mut text, title, false).map_err(Error::writing)?;
    Ok(String::from_utf8_lossy(&text).trim().into())
}

/// A file's name and its folder's, since most games are called `game.toml`.
fn short_name(path: &Path) -> String {
    let parts = path.iter().tail(2).map(|part| part.to_string_lossy());
    parts.filter(|part| ![".", "..", "/"].contains(&&**part)).join("/")
}

impl SubjectOptions {
    pub fn load(&self, session: &mut Session) -> Result<Subject> {
        // A load that failed leaves its notes behind.
        session.told.clear();
        let mut draft = self.game.draft(session)?;
        let flags = scoped_flags(&self.given, &draft.game, session);
        let (chosen, grid) =
            (self.bosses.roster(&self.game, &mut draft, session)?, self.bosses.grid(&draft.file));
        let (game, file) = (draft.game, draft.file);
        let sources = self.game.game.iter().chain(&self.game.shop).filter_map(Input::path).collect_vec();
        let has_potions = sources.is_empty()
            || file.has_potions()
            || game.potion_shop.is_some()
            || flags.iter().any(|flag| POTION_FLAGS.contains(&flag.name.as_str()));
        let name = match sources[..] {
            [] => "The classic game".into(),
            _ => sources.iter().map(|path| short_name(path)).join(", "),
        };
        let identity = format!("{:?}", sources.iter().map(|path| path.canonicalize().ok()).collect_vec());
        let origin = Origin {
            name,
            identity,
            flags,
            warnings: session.told.iter().map(ToString::to_string).collect(),
            is_rationed: false,
            has_potions,
            max: self.max,
            narrate,
        };
        Subject::new(&game, grid, self.game.player.sweep(chosen), origin)
    }
}
