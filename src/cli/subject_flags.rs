//! The flags that `report` and `serve` share: what the page is about.

use super::run::Run;
use super::{boss_flags::ManyBosses, game_flags::GameFlags};
use crate::error::Result;
use crate::report::{Flag, Origin, Subject};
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

/// These flags as they were typed, which their parsed values no longer tell.
fn typed_flags() -> Vec<Flag> {
    let all = SubjectFlags::augment_args(clap::Command::new(""));
    let about_game = GameFlags::augment_args(clap::Command::new(""));
    let mut words = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let mut flags = Vec::new();
    while let Some(word) = words.next() {
        let Some(flag) = word.strip_prefix("--") else { continue };
        let (name, joined) =
            flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value.into())));
        let is_it = |argument: &&clap::Arg| argument.get_long() == Some(name);
        let Some(argument) = all.get_arguments().find(is_it) else { continue };
        flags.push(Flag {
            name: name.into(),
            value: joined.or_else(|| argument.get_action().takes_values().then(|| words.next()).flatten()),
            is_about_game: about_game.get_arguments().any(|argument| is_it(&argument)),
        });
    }
    flags
}

/// A file's name and its folder's, since most games are called `game.toml`.
fn short_name(path: &Path) -> String {
    let parts = path.iter().tail(2).map(|part| part.to_string_lossy());
    parts.filter(|part| ![".", "..", "/"].contains(&&**part)).join("/")
}

impl SubjectFlags {
    pub fn load(&self, run: &mut Run) -> Result<Subject> {
        self.game.player.check_single(Some("--player-hp"))?;
        let mut draft = self.game.load_for_sweep(run)?;
        let (roster, grid) =
            (self.bosses.roster(&self.game, &mut draft, run)?, self.bosses.grid(&draft.file));
        let (game, file) = (draft.game, draft.file);
        let (sources, flags) = (self.game.game.iter().chain(&self.game.shop).collect_vec(), typed_flags());
        let has_potions = sources.is_empty()
            || file.has_potions()
            || game.potion_shop.is_some()
            || flags.iter().any(|flag| POTION_FLAGS.contains(&flag.name.as_str()));
        let name = match sources[..] {
            [] => "The classic game".into(),
            _ => sources.iter().map(|path| short_name(path)).join(", "),
        };
        let origin = Origin { name, flags, has_potions, max: self.max };
        Subject::new(&game, grid, roster, self.game.player.hp(), origin)
    }
}
