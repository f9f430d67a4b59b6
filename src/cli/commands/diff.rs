//! `diff`.

use crate::analysis::{Change, Changes, changed_verdicts};
use crate::cli::flags::boss::ManyBosses;
use crate::cli::flags::draft::Draft;
use crate::cli::flags::game::Sources;
use crate::cli::run::{Run, say};
use crate::cli::{flags::game::GameFlags, flags::output::OutputFlags, run::RunFlags};
use crate::error::{Result, bail};
use crate::game::{Bosses, Game};
use crate::input::{FightSheets, GameOrShop, SheetOptions, file_slot, read_game_or_shop};
use crate::query::Query;
use crate::search::Solver;
use crate::words::{counted, listed};
use clap::builder::PossibleValuesParser;
use itertools::Itertools;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// List the bosses that a balance patch makes easier, harder, winnable or unwinnable
#[derive(clap::Args)]
#[command(mut_arg("shop", |shop| shop.hide(true)))]
#[command(after_help = "Examples:
  lootsweep diff game.toml --set 'Dagger.cost=12' --format text
  lootsweep diff old/game.toml new/game.toml --match-bosses --format text
  lootsweep diff old-shop.csv new-shop.csv --bosses bosses.csv --exit-code")]
pub struct Args {
    /// The game file or shop before the patch; alone, it is compared with itself after --set and --patch
    old: Option<PathBuf>,
    /// The same after the patch; the bosses are its own unless flags give others
    new: Option<PathBuf>,
    /// Only the rows with these kinds of change
    #[arg(long, value_name = "CHANGE,...", value_delimiter = ',', ignore_case = true, value_parser = PossibleValuesParser::new(Change::names()))]
    only: Vec<String>,
    /// Exit with status 1 if there is any row
    #[arg(long)]
    exit_code: bool,
    /// Let each game fight its own roster, and pair the bosses by name
    #[arg(long)]
    match_bosses: bool,
    #[command(flatten)]
    bosses: ManyBosses,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    run: RunFlags,
}

const MOST_VERDICTS: usize = 20;

/// What is compared, old and then new.
struct Sides {
    games: [Game; 2],
    bosses: [Bosses; 2],
    is_matched: bool,
}

impl Args {
    /// Whether `--exit-code` found a change.
    pub fn run(self) -> Result<bool> {
        let mut run = self.run.start()?;
        let Sides { games, bosses, is_matched } = match (&self.old, &self.new) {
            (Some(old), Some(new)) => self.two_games(old, new, &mut run)?,
            _ => self.one_game(&mut run)?,
        };
        let solver = |game, path: Option<&PathBuf>| {
            Solver::new(game)
                .map_err(|error| path.into_iter().fold(error, |error, path| error.at(path.display())))
        };
        let (old, new) = (solver(&games[0], self.old.as_ref())?, solver(&games[1], self.new.as_ref())?);
        let changes = Arc::new(Changes::only(&self.only));
        let query = Query::counted_diff([&old, &new], bosses.each_ref(), is_matched, changes.clone());
        match run.telling(&new, run.telling(&old, self.output.write_table(&run, query))) {
            Ok(()) => {
                if !run.quiet && !run.dry_run {
                    tell_verdicts([&old, &new], bosses.each_ref(), &run);
                }
                // Even when quiet, since a check that passes in silence would hide the gap.
                if changes.unanswered() > 0 && run.quiet { say(&changes) } else { run.tell(&changes) }
            }
            // The counts are incomplete, but a reader that left early must not hide a change from CI.
            Err(error) if error.is_closed_pipe() => {}
            Err(error) => return Err(error),
        }
        Ok(self.exit_code && changes.kept() > 0)
    }

    /// A game, and its patched self.
    fn one_game(&self, run: &mut Run) -> Result<Sides> {
        if !self.game.has_patch() {
            bail!(
                "there is nothing to compare with; give OLD and NEW, or change the one game with --set or --patch"
            );
        }
        let mut draft = match &self.old {
            Some(path) => {
                let sources = vec![self.side(path, path, run)?];
                self.game.drafts(sources, run)?.remove(0)
            }
            None => self.game.load_for_sweep(run)?,
        };
        let before = draft.game.clone();
        let bosses = self.bosses.load_before_and_after(&self.game, &mut draft, run)?;
        let is_matched = bosses[0].roster.is_some() && !self.bosses.has_ranges();
        Ok(Sides { games: [before, draft.game], bosses, is_matched })
    }

    fn two_games(&self, old: &Path, new: &Path, run: &mut Run) -> Result<Sides> {
        let sources = vec![self.side(old, old, run)?, self.side(new, old, run)?];
        let (mut old, mut new) =
            self.game.drafts(sources, run)?.into_iter().collect_tuple().expect("there are two");
        if self.game.has_patch() {
            run.tell(
                "note: --set and --patch change both OLD and NEW; give one game to see what they change",
            );
        }
        let is_matched = self.match_bosses || (new.file.matches_bosses() && !self.bosses.is_given());
        let bosses = self.both_bosses([&mut old, &mut new], is_matched, run)?;
        Ok(Sides { games: [old.game, new.game], bosses, is_matched })
    }

    /// Patches both drafts, and returns the old game's bosses and the new one's.
    fn both_bosses(
        &self,
        [old, new]: [&mut Draft; 2],
        is_matched: bool,
        run: &mut Run,
    ) -> Result<[Bosses; 2]> {
        // One roster may have to serve both games' rules.
        let [old_words, new_words] = [&old.file, &new.file].map(|file| file.overrides.vocabulary.clone());
        new.file.overrides.vocabulary = new_words.as_ref().clone().with(&old_words).into();
        old.file.overrides.vocabulary = old_words.as_ref().clone().with(&new_words).into();
        if is_matched && self.bosses.is_given() {
            bail!(
                "--match-bosses takes each roster from its own game file; drop --bosses and the ranges, or drop --match-bosses"
            );
        }
        let bosses = self.bosses.load(&self.game, new, run)?;
        if is_matched {
            return Ok([self.bosses.load(&self.game, old, run)?, bosses]);
        }
        if !old.patch.is_empty() {
            let roster = self.bosses.read_roster(new, run)?;
            old.apply_patch(roster, true, run).map_err(|error| error.at("in OLD"))?;
        }
        let [was, now] =
            [old, new].map(|source| (source.file.fights(FightSheets::default()).ok(), source.file.grid()));
        if was != now {
            // Even when quiet, since a check that passes in silence would hide the change.
            say(
                "warning: the two games' bosses differ, and this diff does not show that: both fight the same ones; add --match-bosses to compare the rosters",
            );
        }
        Ok([bosses.clone(), bosses])
    }

    fn side(&self, path: &Path, old: &Path, run: &mut Run) -> Result<Sources> {
        let rules = self.game.open(run)?;
        // Two versions of one slot must not be told apart by their files' names.
        let options = SheetOptions { slot: Some(file_slot(old)), ..rules.shop_options() };
        match run.read(path, |path, notes| read_game_or_shop(path, &options, notes))? {
            _ if !self.game.shop.is_empty() => bail!("a diff takes its shops from OLD and NEW; drop --shop"),
            GameOrShop::Shop(shop) => Ok(Sources { file: rules, shop: Some(shop) }),
            GameOrShop::Game(_) if self.game.game.is_some() => bail!(
                "--game gives the rules for two shops, but {} is a game file; drop --game",
                path.display()
            ),
            GameOrShop::Game(mut file) => {
                self.game.prepare(&mut file)?;
                run.inputs.extend(file.sheet_paths());
                Ok(Sources { file: *file, shop: None })
            }
        }
    }
}

/// The table is already written, so a failure here is no failure of the diff.
fn tell_verdicts(solvers: [&Solver; 2], bosses: [&Bosses; 2], run: &Run) {
    let progress = run.progress();
    let changed = changed_verdicts(solvers, bosses, &*progress);
    progress.finish();
    match changed {
        Ok(Some(items)) if items.is_empty() => {}
        Ok(Some(items)) => {
            run.tell(format_args!(
                "{} changed: {}",
                counted(items.len(), "verdict"),
                listed(&items, MOST_VERDICTS)
            ));
        }
        Ok(None) | Err(_) => run.tell(
            "note: the items' verdicts were not compared, as that would take long; run `items` on each side",
        ),
    }
}
