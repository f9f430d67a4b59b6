//! The flags that `report` and `serve` share: what the page is about.

use crate::cli::run::Run;
use crate::cli::story::Story;
use crate::cli::{flags::boss::ManyBosses, flags::game::GameFlags};
use crate::error::{Error, Result};
use crate::game::{Bosses, Game};
use crate::report::{Flag, Origin, Scope, Subject};
use crate::search::{Loadout, Solver};
use clap::Args;
use itertools::Itertools;
use std::path::Path;

const POTION_FLAGS: [&str; 4] = ["colors", "table", "minimize", "max"];

#[derive(clap::Args)]
pub struct SubjectFlags {
    /// The most potions of each colour [default: 10, or fewer with many colours]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    max: Option<u32>,
    #[command(flatten)]
    bosses: ManyBosses,
    #[command(flatten)]
    game: GameFlags,
}

/// `run` has read the shop of `game`, and no roster yet.
fn scope_of(name: &str, value: &str, game: &Game, run: &Run) -> Scope {
    let (left, right) = value.split_once('=').unwrap_or_default();
    let if_shop_has =
        |column: &str| if run.found_columns.contains(column.trim()) { Scope::Game } else { Scope::Roster };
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

/// These flags as they were typed, which their parsed values no longer tell.
fn typed_flags(game: &Game, run: &Run) -> Vec<Flag> {
    let all = SubjectFlags::augment_args(clap::Command::new(""));
    let mut words = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let mut flags = Vec::new();
    while let Some(word) = words.next() {
        let Some(flag) = word.strip_prefix("--") else { continue };
        let (name, joined) =
            flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value.into())));
        let Some(argument) = all.get_arguments().find(|argument| argument.get_long() == Some(name)) else {
            continue;
        };
        let value = joined.or_else(|| argument.get_action().takes_values().then(|| words.next()).flatten());
        let scope = scope_of(name, value.as_deref().unwrap_or_default(), game, run);
        flags.push(Flag { name: name.into(), value, scope });
    }
    flags
}

fn narrate(solver: &Solver, boss: &Bosses, loadout: Loadout) -> Result<String> {
    let (fight, mut text) = (solver.fight_of(boss, loadout, false)?, Vec::new());
    let title = if fight.is_win() { "A win" } else { "A loss" };
    Story::new(&solver.game, boss, fight)?.tell(&mut text, title, false).map_err(Error::writing)?;
    Ok(String::from_utf8_lossy(&text).trim().into())
}

/// A file's name and its folder's, since most games are called `game.toml`.
fn short_name(path: &Path) -> String {
    let parts = path.iter().tail(2).map(|part| part.to_string_lossy());
    parts.filter(|part| ![".", "..", "/"].contains(&&**part)).join("/")
}

impl SubjectFlags {
    pub fn load(&self, run: &mut Run) -> Result<Subject> {
        // A load that failed leaves its notes behind.
        run.take_told();
        let mut draft = self.game.load_for_sweep(run)?;
        let flags = typed_flags(&draft.game, run);
        let (chosen, grid) =
            (self.bosses.roster(&self.game, &mut draft, run)?, self.bosses.grid(&draft.file));
        let (game, file) = (draft.game, draft.file);
        let sources = self.game.game.iter().chain(&self.game.shop).collect_vec();
        let has_potions = sources.is_empty()
            || file.has_potions()
            || game.potion_shop.is_some()
            || flags.iter().any(|flag| POTION_FLAGS.contains(&flag.name.as_str()));
        let name = match sources[..] {
            [] => "The classic game".into(),
            _ => sources.iter().map(|path| short_name(path)).join(", "),
        };
        let identity = format!("{:?}", sources.iter().map(|path| path.canonicalize().ok()).collect_vec());
        let origin =
            Origin { name, identity, flags, warnings: run.take_told(), has_potions, max: self.max, narrate };
        Subject::new(&game, grid, self.game.player.sweep(chosen), origin)
    }
}
