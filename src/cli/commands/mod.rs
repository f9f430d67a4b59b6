//! The list of commands, and a file for each that does more than write a table.

mod completions;
mod fight;
mod import;
mod init;
mod plan;
#[cfg(feature = "page")]
mod report;
#[cfg(feature = "page")]
mod serve;
mod table;

use crate::error::Result;
use crate::request::{Status, questions};
use clap::{CommandFactory, Parser, Subcommand};
use table::Table;

/// Exact, parallel search over RPG fights: the cheapest win, the dearest loss and the best potion plan
#[derive(Parser)]
#[command(name = "lootsweep", version, max_term_width = 110)]
#[command(after_help = "Examples:
  lootsweep report
  lootsweep fight --hp 100 --damage 8 --armor 2
  lootsweep plan 2 2 2 1 1")]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    #[cfg(feature = "page")]
    Report(report::Args),
    #[cfg(feature = "page")]
    Serve(serve::Args),
    /// Find the cheapest win and the dearest loss against one boss
    #[command(after_help = "Examples:
  lootsweep fight --hp 100 --damage 8 --armor 2
  lootsweep fight --hp 12 --damage 7 --armor 2 --player-hp 8 --log
  lootsweep fight --hp 200 --damage 9 --armor 2 --potion-price 10
  lootsweep fight --hp 100 --damage 8 --armor 2 --hit 'chance(0.9) * max(1, damage - armor)' --loadout 'Greataxe | Chainmail'")]
    Fight(fight::Args),
    /// Write how to play a battle: the move at every state that it can come to, or a few rules
    #[command(after_help = "Examples:
  lootsweep tactics --hp 30 --damage 8 --armor 2 --each-turn 'a.hp += 1' --format text
  lootsweep tactics --game game.toml --boss 'Mire Hag' --loadout 'Pike | 2x Salve' --rules -o tactics.csv")]
    Tactics(Table<questions::Tactics>),
    /// Split one inventory of potions into the attacks that deal the most damage
    #[command(after_help = "Examples:
  lootsweep plan 2 2 2 1 1
  lootsweep plan red=2 blue=1
  lootsweep plan 2 2 2 1 1 --table 8,15.2,21.6,25.6,30 --minimize")]
    Plan(plan::Args),
    /// Write a table for whole ranges of bosses or of potion inventories
    #[command(
        subcommand,
        after_help = "Examples:
  lootsweep sweep bosses --hp 1..200 --damage 8 --armor 2
  lootsweep sweep potions --max 3 --sorted"
    )]
    Sweep(Sweep),
    /// List every legal purchase, with its cost and the player's totals
    #[command(after_help = "Examples:
  lootsweep loadouts
  lootsweep loadouts --require Dagger --ban Leather -o loadouts.xlsx")]
    Loadouts(Table<questions::Loadouts>),
    /// List the best trade-offs against one boss: of cost, turns and hp left, or of cost and chance
    #[command(after_help = "Examples:
  lootsweep frontier --hp 100 --damage 8 --armor 2 --format text")]
    Frontier(Table<questions::Frontier>),
    /// List the best builds within a budget: by the chance of beating one boss, or by a formula
    #[command(after_help = "Examples:
  lootsweep best --hp 100 --damage 8 --armor 2 --budget 120 --format text
  lootsweep best --by '2 * a.damage + a.armor' --budget 150 --top 3")]
    Best(Table<questions::Best>),
    /// Find dead, dominated and must-have items, and the price at which each is worth buying
    #[command(after_help = "Examples:
  lootsweep items --format text
  lootsweep items --hp 50..200 --damage 6..10 --armor 2 -o items.csv")]
    Items(Table<questions::Items>),
    /// Find what each move is worth, and which are useless or dominant
    #[command(after_help = "Examples:
  lootsweep moves --game game.toml --format text
  lootsweep moves --game game.toml --loadout '(starting gear)'")]
    Moves(Table<questions::Moves>),
    /// Follow a route: the level and the gold at each boss, and where the player must grind
    #[command(after_help = "Examples:
  lootsweep campaign --game game.toml --route route.csv --format text")]
    Campaign(Table<questions::Campaign>),
    /// List a game's flaws, and exit with status 1 if one is of a denied kind or a boss was not answered
    #[command(after_help = "Examples:
  lootsweep check --hp 50..150 --damage 8 --armor 2 --budget 200 --format text
  lootsweep check --game game.toml --deny unwinnable,unaffordable,dominated
  lootsweep check --game game.toml --only unwinnable,unaffordable")]
    Check(Table<questions::Check>),
    /// Write the patch that puts each boss of a roster at a share of its budget
    #[command(after_help = "Examples:
  lootsweep tune --game game.toml --share 80% -o patch.csv
  lootsweep tune --game game.toml --boss Dragon --stat damage --format text
  lootsweep tune --game game.toml --stat hp,damage --turns 5..20 --prices --share 80% -o patch.csv
  lootsweep diff game.toml --patch patch.csv")]
    Tune(Table<questions::Tune>),
    /// List the bosses that a balance patch makes easier, harder, winnable or unwinnable
    #[command(after_help = "Examples:
  lootsweep diff game.toml --set 'Dagger.cost=12' --format text
  lootsweep diff old/game.toml new/game.toml --format text
  lootsweep diff game.toml --ban Fireball
  lootsweep diff old-shop.csv new-shop.csv --bosses bosses.csv --exit-code")]
    Diff(Table<questions::Diff>),
    #[command(subcommand)]
    Import(import::Tool),
    Init(init::Args),
    Completions(completions::Args),
}

#[derive(Subcommand)]
enum Sweep {
    /// The cheapest win and the dearest loss for every boss in some ranges, or on a roster
    #[command(after_help = "Examples:
  lootsweep sweep bosses --hp 1..1000 --damage 1..20 --armor 0..9 -o bosses.csv
  lootsweep sweep bosses --hp 1..1000000 --damage 8 --armor 2 --compact --columns boss_hp_from,boss_hp_to,min_win_cost
  lootsweep sweep bosses --game game.toml --loadout '(starting gear)' --level 1..10
  lootsweep sweep bosses --hp 100 --damage 8 --armor 2 --set Longsword.cost=30..50:10 --budget 80,100")]
    Bosses(Table<questions::SweepBosses>),
    /// The best plan for every inventory of potions
    #[command(after_help = "Examples:
  lootsweep sweep potions --max 10 --sorted -o potions.csv
  lootsweep sweep potions --colors 3 --table 3,7,12 --max-total 6")]
    Potions(Table<questions::SweepPotions>),
}

impl Cli {
    pub fn run(self) -> Result<Status> {
        let passed = |()| Status::Passed;
        match self.command {
            #[cfg(feature = "page")]
            Command::Report(args) => args.run().map(passed),
            #[cfg(feature = "page")]
            Command::Serve(args) => args.run().map(passed),
            Command::Fight(args) => args.run(),
            Command::Plan(args) => args.run(),
            Command::Tactics(table) => table.run(),
            Command::Sweep(Sweep::Bosses(table)) => table.run(),
            Command::Sweep(Sweep::Potions(table)) => table.run(),
            Command::Loadouts(table) => table.run(),
            Command::Frontier(table) => table.run(),
            Command::Best(table) => table.run(),
            Command::Items(table) => table.run(),
            Command::Moves(table) => table.run(),
            Command::Campaign(table) => table.run(),
            Command::Check(table) => table.run(),
            Command::Tune(table) => table.run(),
            Command::Diff(table) => table.run(),
            Command::Import(tool) => tool.run().map(passed),
            Command::Init(args) => args.run().map(passed),
            Command::Completions(args) => args.run(Self::command()).map(passed),
        }
    }
}
