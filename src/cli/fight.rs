//! `fight`.

use super::{boss_flags::OneBoss, plan::write_attacks};
use super::{game_flags::GameFlags, output_flags::OutputFlags, run::RunFlags};
use crate::duel::{Fight, Solver};
use crate::error::{Result, bail};
use crate::game::{Boss, Bosses, Game, Side};
use crate::potion::Plan;
use crate::query::Query;
use crate::words::{counted, grouped, percent, printable};
use std::io::{self, Write};

/// Find the cheapest win and the dearest loss against one boss
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lootsweep fight --hp 100 --damage 8 --armor 2
  lootsweep fight --hp 12 --damage 7 --armor 2 --player-hp 8 --log
  lootsweep fight --hp 200 --damage 9 --armor 2 --potion-price 10")]
pub struct Args {
    /// Replay both fights turn by turn
    #[arg(long)]
    log: bool,
    #[command(flatten)]
    boss: OneBoss,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    run: RunFlags,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let mut run = self.run.start()?;
        let (game, mut file) = self.game.load(&mut run)?;
        let row = self.boss.load(&self.game, &mut file, &mut run)?;
        let (solver, boss) = (Solver::new(&game)?, row.boss);
        if self.output.wants_table()? {
            if self.log {
                bail!("--log is text for a person, and does not fit a table; drop it, or the table's flags");
            }
            let bosses =
                if row.name.is_empty() { Bosses::of_grid(boss.into()) } else { Bosses::of_roster(vec![row]) };
            return self.output.write_table(&run, Query::bosses(&solver, &bosses));
        }

        let outcome = solver.fight_as(row.player(game.player), boss)?;
        let story = |fight| Story::new(&game, boss, fight);
        let [win, loss] =
            [outcome.cheapest_win(), outcome.dearest_loss()].map(|fight| fight.map(story).transpose());
        let stories = [
            ("Cheapest win", win?, "no loadout beats this boss"),
            ("Dearest loss", loss?, "every loadout wins"),
        ];
        self.output.write_text(&run, |out| {
            let name = if row.name.is_empty() { "Boss".into() } else { printable(&row.name) };
            writeln!(out, "{name}: {} hp, {} damage, {} armor", boss.hp, boss.damage, boss.armor)?;
            let (wins, all) = (outcome.wins(), solver.loadouts);
            writeln!(
                out,
                "Winning loadouts: {} of {} ({})",
                grouped(wins),
                grouped(all),
                percent(wins, all)
            )?;
            stories.iter().try_for_each(|(title, story, otherwise)| match story {
                Some(story) => story.tell(out, title, self.log),
                None => writeln!(out, "\n{title}: none, {otherwise}"),
            })
        })
    }
}

struct Story<'a> {
    game: &'a Game,
    boss: Boss,
    fight: &'a Fight,
    plan: Plan,
}

impl<'a> Story<'a> {
    fn new(game: &'a Game, boss: Boss, fight: &'a Fight) -> Result<Self> {
        Ok(Self { game, boss, fight, plan: game.potions.plan(&fight.potions)? })
    }

    fn tell(&self, out: &mut dyn Write, title: &str, log: bool) -> io::Result<()> {
        let Fight { player, duel, ending, .. } = self.fight;
        writeln!(
            out,
            "\n{title}: {} {}\n  {}",
            self.fight.cost(),
            self.game.cost_unit,
            printable(self.fight.loadout())
        )?;
        writeln!(
            out,
            "  {} hp, {} damage, {} armor: hits for {}, is hit for {}",
            player.hp, player.damage, player.armor, duel.hit, duel.boss_hit
        )?;
        if player.hp <= 0 {
            return writeln!(out, "  Loses before the fight, with no hp to begin with");
        }
        if !self.plan.attacks().is_empty() {
            let left = duel.opening.hp_left(self.boss.hp);
            writeln!(
                out,
                "  Opens with potions for {}%, which leave the boss {left} hp:",
                self.plan.total()
            )?;
            write_attacks(out, "    ", &self.game.potions, &self.plan)?;
        }
        if log {
            for (index, blow) in duel.replay(self.boss.hp).enumerate() {
                let (by, target) =
                    if blow.by == Side::Player { ("player", "boss") } else { ("boss", "player") };
                writeln!(
                    out,
                    "    Turn {}: the {by} deals {}; the {target} has {} hp left",
                    index / 2 + 1,
                    blow.hit,
                    blow.hp_left
                )?;
            }
        }
        let turns = counted(ending.turns, "turn");
        if ending.won {
            writeln!(out, "  Wins in {turns} with {} hp left", ending.hp_left)
        } else if ending.hp_left > 0 {
            writeln!(out, "  Loses, because neither side can hurt the other")
        } else {
            writeln!(out, "  Falls after {turns}; the boss has {} hp left", ending.boss_hp_left)
        }
    }
}
