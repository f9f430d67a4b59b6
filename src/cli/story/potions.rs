//! A plan for potions, told to a person.

use crate::game::{Decimal, Potions};
use crate::potion::{Plan, potions_in};
use crate::words::{counted, printable};
use itertools::Itertools;
use std::io::{self, Write};
use unicode_width::UnicodeWidthStr;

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

pub fn tell_plan(out: &mut dyn Write, potions: &Potions, counts: &[u32], plan: &Plan) -> io::Result<()> {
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
