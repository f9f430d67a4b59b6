//! `diff`.

use super::boss_flags::ManyBosses;
use super::game_flags::Sources;
use super::run::Run;
use super::{game_flags::GameFlags, output_flags::OutputFlags, run::RunFlags};
use crate::balance::Changes;
use crate::duel::Solver;
use crate::error::{Result, bail};
use crate::input::{GameOrShop, SheetOptions, file_slot, read_game_or_shop};
use crate::query::Query;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// List the bosses that a balance patch makes easier, harder, winnable or unwinnable
#[derive(clap::Args)]
#[command(mut_arg("shop", |shop| shop.hide(true)))]
#[command(after_help = "Examples:
  lootsweep diff old/game.toml new/game.toml --format text
  lootsweep diff old-shop.csv new-shop.csv --bosses bosses.csv --exit-code")]
pub struct Args {
    /// The game file or shop before the patch
    old: PathBuf,
    /// The same after the patch; the bosses are its own unless flags give others
    new: PathBuf,
    /// Exit with status 1 if any boss changed
    #[arg(long)]
    exit_code: bool,
    #[command(flatten)]
    bosses: ManyBosses,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    run: RunFlags,
}

impl Args {
    /// Whether `--exit-code` found a change.
    pub fn run(self) -> Result<bool> {
        let mut run = self.run.start()?;
        let mut sources = [self.side(&self.old, &mut run)?, self.side(&self.new, &mut run)?];
        let games = self.game.lay_over(&mut sources, &mut run)?;
        let bosses = self.bosses.load(&self.game, &mut sources[1].file, &mut run)?;
        let [old, new] = sources.each_mut().map(|source| (source.file.roster().ok(), source.file.grid()));
        if old != new {
            run.tell("warning: the two games' bosses differ, and a diff does not show that: both games fight the same bosses");
        }
        let solver = |game, path: &Path| Solver::new(game).map_err(|error| error.at(path.display()));
        let (old, new, changes) =
            (solver(&games[0], &self.old)?, solver(&games[1], &self.new)?, Arc::<Changes>::default());
        match self.output.write_table(&run, Query::counted_diff(&old, &new, &bosses, changes.clone())) {
            Ok(()) => run.tell(&changes),
            // The counts are incomplete, but a reader that left early must not hide a change from CI.
            Err(error) if error.is_closed_pipe() => {}
            Err(error) => return Err(error),
        }
        Ok(self.exit_code && changes.total() > 0)
    }

    fn side(&self, path: &Path, run: &mut Run) -> Result<Sources> {
        let rules = self.game.open(run)?;
        // Two versions of one slot must not be told apart by their files' names.
        let options = SheetOptions { slot: Some(file_slot(&self.old)), ..rules.shop_options() };
        match run.read(path, |path, notes| read_game_or_shop(path, &options, notes))? {
            _ if !self.game.shop.is_empty() => bail!("a diff takes its shops from OLD and NEW; drop --shop"),
            GameOrShop::Shop(shop) => Ok(Sources { file: rules, shop: Some(shop) }),
            GameOrShop::Game(_) if self.game.game.is_some() => bail!(
                "--game gives the rules for two shops, but {} is a game file; drop --game",
                path.display()
            ),
            GameOrShop::Game(mut file) => {
                file.overrides = rules.overrides;
                run.inputs.extend(file.sheet_paths());
                Ok(Sources { file: *file, shop: None })
            }
        }
    }
}
