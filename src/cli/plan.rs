//! `plan`.

use super::{
    game_flags::open_game_file, output_flags::OutputFlags, potion_flags::PotionFlags, run::RunFlags,
};
use crate::error::{Result, bail, error};
use crate::game::{Decimal, Potions};
use crate::input::parse_whole;
use crate::limits;
use crate::potion::{Plan, potions_in};
use crate::query::Query;
use crate::words::{counted, grouped, position_of, printable, quoted, suggestion};
use itertools::Itertools;
use std::io::{self, Write};
use std::path::PathBuf;
use unicode_width::UnicodeWidthStr;

/// Split one inventory of potions into the attacks that deal the most damage
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lootsweep plan 2 2 2 1 1
  lootsweep plan red=2 blue=1
  lootsweep plan 2 2 2 1 1 --table 8,15.2,21.6,25.6,30 --minimize")]
pub struct Args {
    /// How many potions of each colour: in colour order, or as COLOUR=COUNT
    #[arg(value_name = "COUNT", value_delimiter = ',', allow_negative_numbers = true)]
    counts: Vec<String>,
    /// A game file, for its colours and table
    #[arg(long, value_name = "FILE")]
    game: Option<PathBuf>,
    #[command(flatten)]
    potions: PotionFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    run: RunFlags,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let mut run = self.run.start()?;
        let mut potions = self
            .potions
            .lay_over(open_game_file(self.game.as_deref(), &mut run)?.game_without_shop().potions)?;
        let counts = if self.counts.iter().any(|count| count.contains('=')) {
            named_counts(&self.counts, &potions)?
        } else {
            self.counts.iter().map(|count| parse_count(count)).try_collect()?
        };
        if counts.len() > potions.colors.len() && !self.potions.sets_colors() {
            potions = potions.with_color_count(counts.len())?;
        }
        if self.output.wants_table()? {
            return self.output.write_table(&run, Query::plan(&potions, &counts));
        }
        let plan = potions.plan(&counts)?;
        self.output.write_text(&run, |out| describe(out, &potions, &counts, &plan))
    }
}

fn parse_count(text: &str) -> Result<u32> {
    let count = parse_whole(text)?;
    count.try_into().map_err(|_| {
        error!(
            Limit: "{count} is outside the limit for a number of potions; give 0 to {}",
            grouped(limits::PLAN_POTIONS)
        )
    })
}

fn named_counts(pairs: &[String], potions: &Potions) -> Result<Vec<u32>> {
    let (colors, mut counts) = (potions.colors.iter().map(String::as_str), vec![None; potions.colors.len()]);
    for pair in pairs {
        let Some((name, count)) = pair.rsplit_once('=') else {
            bail!(
                "{} has no colour, but other counts do; name them all, like red=2 blue=1, or none",
                quoted(pair)
            );
        };
        let Some(color) = position_of(name, colors.clone()) else {
            bail!("unknown colour {} (--colors names others); {}", quoted(name), suggestion(name, colors));
        };
        if counts[color].replace(parse_count(count).map_err(|error| error.at(name))?).is_some() {
            bail!("the colour {} is given twice; give it once", quoted(name));
        }
    }
    Ok(counts.into_iter().map(Option::unwrap_or_default).collect())
}

/// An attack on each line, in aligned columns.
pub fn write_attacks(out: &mut dyn Write, indent: &str, potions: &Potions, plan: &Plan) -> io::Result<()> {
    let names = plan
        .attacks()
        .iter()
        .map(|attack| printable(&attack.colors().join(" + ")).into_owned())
        .collect_vec();
    let name_width = names.iter().map(|name| name.width()).max().unwrap_or(0);
    let times_width = plan.attacks().iter().map(|attack| attack.times().to_string().len()).max().unwrap_or(0);
    for (attack, name) in plan.attacks().iter().zip(names) {
        let (padding, each) =
            (" ".repeat(name_width - name.width()), if attack.times() > 1 { " each" } else { "" });
        writeln!(
            out,
            "{indent}{:times_width$}x {name}{padding}  {}{}{each}",
            attack.times(),
            attack.damage(),
            potions.unit()
        )?;
    }
    Ok(())
}

fn describe(out: &mut dyn Write, potions: &Potions, counts: &[u32], plan: &Plan) -> io::Result<()> {
    if plan.attacks().is_empty() {
        return writeln!(out, "The inventory is empty: there is nothing to attack with.");
    }
    let held = counts
        .iter()
        .zip(&potions.colors)
        .filter(|(count, _)| **count > 0)
        .map(|(count, color)| format!("{count} {}", printable(color)));
    writeln!(out, "{}: {}", counted(potions_in(counts), "potion"), held.format(", "))?;
    write_attacks(out, "  ", potions, plan)?;
    let (total, greedy, unit) = (plan.total(), plan.greedy_total(), potions.unit());
    let (gain, word) = (
        Decimal::from_micros((total.micros() - greedy.micros()).abs()),
        if potions.minimize { "Saving" } else { "Gain" },
    );
    writeln!(out, "Total {}: {total}{unit}", potions.total_name())?;
    writeln!(out, "{word} over greedy: {gain} (going round by round gives {greedy}{unit})")
}
