//! The command line: one file for each command, with the flags that they share beside them.

mod commands;
mod flags;
mod progress;
mod run;
pub mod runner;
mod signals;
mod story;

use crate::error::{Result, silence_caught_panics};
use clap::{Parser, Subcommand};
use commands::*;
use std::process::ExitCode;

const STOPPED_AT_GATE: u8 = 1;
const FAILED: u8 = 2;

/// Exact, parallel search over RPG fights: the cheapest win, the dearest loss and the best potion plan
#[derive(Parser)]
#[command(name = "lootsweep", version, max_term_width = 110)]
#[command(after_help = "Examples:
  lootsweep report
  lootsweep fight --hp 100 --damage 8 --armor 2
  lootsweep plan 2 2 2 1 1")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    #[cfg(feature = "page")]
    Report(report::Args),
    #[cfg(feature = "page")]
    Serve(serve::Args),
    Fight(fight::Args),
    Tactics(tactics::Args),
    Plan(plan::Args),
    /// Write a table for whole ranges of bosses or of potion inventories
    #[command(
        subcommand,
        after_help = "Examples:
  lootsweep sweep bosses --hp 1..200 --damage 8 --armor 2
  lootsweep sweep potions --max 3 --sorted"
    )]
    Sweep(Sweep),
    Loadouts(loadouts::Args),
    Frontier(frontier::Args),
    Best(best::Args),
    Items(items::Args),
    Check(check::Args),
    Tune(tune::Args),
    Diff(diff::Args),
    #[command(subcommand)]
    Import(import::Tool),
    Init(init::Args),
    Completions(completions::Args),
}

#[derive(Subcommand)]
enum Sweep {
    Bosses(Box<sweep_bosses::Args>),
    Potions(Box<sweep_potions::Args>),
}

/// The status of a command that a script may have stop on what it finds.
fn gate(should_stop: bool) -> ExitCode {
    ExitCode::from(if should_stop { STOPPED_AT_GATE } else { 0 })
}

fn run(command: Command) -> Result<ExitCode> {
    match command {
        #[cfg(feature = "page")]
        Command::Report(args) => args.run(),
        #[cfg(feature = "page")]
        Command::Serve(args) => args.run(),
        Command::Fight(args) => args.run(),
        Command::Tactics(args) => args.run(),
        Command::Plan(args) => args.run(),
        Command::Sweep(Sweep::Bosses(args)) => args.run(),
        Command::Sweep(Sweep::Potions(args)) => args.run(),
        Command::Loadouts(args) => args.run(),
        Command::Frontier(args) => args.run(),
        Command::Best(args) => args.run(),
        Command::Items(args) => args.run(),
        Command::Check(args) => return args.run().map(gate),
        Command::Tune(args) => args.run(),
        Command::Diff(args) => return args.run().map(gate),
        Command::Import(tool) => tool.run(),
        Command::Init(args) => args.run(),
        Command::Completions(args) => args.run(<Cli as clap::CommandFactory>::command()),
    }
    .map(|()| ExitCode::SUCCESS)
}

/// The whole `lootsweep` program, on this process's arguments.
///
/// It sets up signal handlers and rayon's global pool, so call it once, from `main`.
pub fn run_command_line() -> ExitCode {
    run_command_line_with(std::env::args_os())
}

/// As [`run_command_line`], on these arguments. The first is the program's name.
pub fn run_command_line_with(arguments: impl IntoIterator<Item = std::ffi::OsString>) -> ExitCode {
    silence_caught_panics();
    match run(Cli::parse_from(arguments).command) {
        Ok(status) => status,
        Err(error) if error.is_closed_pipe() => ExitCode::SUCCESS,
        Err(error) => {
            run::say(format_args!("error: {}", error.for_command_line()));
            ExitCode::from(FAILED)
        }
    }
}
