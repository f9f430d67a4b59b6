//! `check`.

use crate::analysis::{Flaw, FlawCounts};
use crate::cli::flags::boss::ManyBosses;
use crate::cli::{flags::game::GameFlags, flags::output::OutputFlags, run::RunFlags};
use crate::error::Result;
use crate::game::LEVEL;
use crate::query::Query;
use crate::search::Solver;
use crate::words::grouped;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use itertools::Itertools;
use std::sync::Arc;

const DENIED: [Flaw; 2] = [Flaw::Unwinnable, Flaw::Unaffordable];
const NONE: &str = "none";

/// List a game's flaws, and exit with status 1 if one is of a denied kind
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lootsweep check --hp 50..150 --damage 8 --armor 2 --budget 200 --format text
  lootsweep check --game game.toml --deny unwinnable,unaffordable,dominated
  lootsweep check --game game.toml --only unwinnable,unaffordable")]
pub struct Args {
    /// The kinds of finding that fail the check [default: unwinnable,unaffordable]
    #[arg(long, value_name = "KIND,...", value_delimiter = ',', ignore_case = true, value_parser = flaw_or(&[NONE]))]
    deny: Option<Vec<Option<Flaw>>>,
    /// Look only for these kinds, and for those that --deny names; judging items takes the longest
    #[arg(long, value_name = "KIND,...", value_delimiter = ',', ignore_case = true, value_parser = flaw_or(&[]))]
    only: Vec<Option<Flaw>>,
    #[command(flatten)]
    bosses: ManyBosses,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    run: RunFlags,
}

/// One of the `others` is no flaw.
fn flaw_or(others: &'static [&'static str]) -> impl TypedValueParser<Value = Option<Flaw>> {
    let names = Flaw::ALL.map(Flaw::name).into_iter().chain(others.iter().copied());
    PossibleValuesParser::new(names)
        .map(|name| Flaw::ALL.into_iter().find(|flaw| name.eq_ignore_ascii_case(flaw.name())))
}

impl Args {
    /// Whether a finding is of a denied kind.
    pub fn run(self) -> Result<bool> {
        let mut run = self.run.start()?;
        let mut draft = self.game.load_for_sweep(&mut run)?;
        let bosses = self.bosses.load(&self.game, &mut draft, &mut run)?;
        let named = self.deny.iter().flatten().flatten().copied().collect_vec();
        let denied = if self.deny.is_some() { &named[..] } else { &DENIED };
        let is_sought =
            |flaw: &Flaw| self.only.is_empty() || self.only.contains(&Some(*flaw)) || named.contains(flaw);
        let sought = Flaw::ALL.into_iter().filter(is_sought).collect_vec();
        if draft.game.rules.budget.is_none() && sought.contains(&Flaw::Unaffordable) {
            run.tell("note: the game has no budget, so no boss is unaffordable; --budget gives one");
        }
        let (game, enemies) = (&draft.game, bosses.enemies());
        let has_own_levels =
            bosses.levels.is_some() || enemies.iter().any(|enemy| enemy.player.given(LEVEL).is_some());
        if !game.levels.is_empty() && game.levels.chosen().is_none() && !has_own_levels {
            let level = game.player.get(LEVEL);
            run.tell(format_args!(
                "note: every boss is met at level {level}; a roster's player_level column gives each its own"
            ));
        }

        let (solver, counts) = (Solver::new(&draft.game)?, Arc::<FlawCounts>::default());
        let query = Query::counted_check(&solver, &bosses, sought, counts.clone());
        match run.telling(&solver, self.output.write_table(&run, query)) {
            // A reader that left early must not hide a finding from CI.
            Err(error) if !error.is_closed_pipe() => return Err(error),
            _ => {}
        }
        let found = Flaw::ALL.into_iter().filter(|&flaw| counts.of(flaw) > 0).collect_vec();
        let has_failed = found.iter().any(|flaw| denied.contains(flaw));
        let in_words = |flaw: &Flaw| {
            let mark = if denied.contains(flaw) { " (denied)" } else { "" };
            format!("{} {}{mark}", grouped(counts.of(*flaw)), flaw.name())
        };
        let summary =
            if found.is_empty() { "no findings".into() } else { found.iter().map(in_words).join(", ") };
        run.tell(format_args!("The check {}: {summary}", if has_failed { "failed" } else { "passed" }));
        Ok(has_failed)
    }
}
