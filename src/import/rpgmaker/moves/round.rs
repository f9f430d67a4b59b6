//! The order of a round, and what the engine does between two rounds.
//!
//! A battle has no rule for a round's end. So each side's upkeep is *due* in the first turn of the next
//! round that it takes or faces, before anything else can touch it. `half` is 1 between the player's turn
//! and the front foe's, in whichever order they come. Foes further back face no turn, and are due in their own.

use crate::import::rpgmaker::side::Side;
use crate::import::rpgmaker::stats::Stats;
use crate::import::rpgmaker::status::{Buff, Moment, Timing};
use crate::import::rpgmaker::test::Test;
use itertools::Itertools;

const HALVES: &str =
    "# Each side's regeneration and durations are due once a round, before anything else touches it.
in_front = not a.pattern or a.front
a_due = not a.half
b_due = in_front and not b.half
a.half = in_front and if(a.pattern, b_due, a_due)
b.half = if(in_front, a.half, b.half)";

/// The change that `each_turn` relies on.
pub const ON_START: &str = "b.front = 1";

/// `hero` is `a`, and `foe` is `b`.
pub fn first(hero: Side, foe: Side, skill_bonus: i64) -> String {
    let [hero, foe] = [hero, foe].map(|side| side.at(Moment::NextRound));
    let is_faster = format!("{} >= {}", hero.speed("agi", skill_bonus), foe.speed("foe_agi", 0));
    // In the engine, whoever has no action is done with first, and so cannot be woken in time to act.
    let order = hero.is_held().choose("1", &foe.is_held().choose("0", &is_faster));
    format!("agi = {}\nfoe_agi = {}\n{order}", hero.param("agi"), foe.param("agi"))
}

/// `anyone` stands for the hero and the enemies alike. `None` if there is no upkeep.
pub fn each_turn(anyone: Side) -> Option<String> {
    let lines = ["a", "b"]
        .into_iter()
        .flat_map(|party| upkeep(Side { party, ..anyone }.at(Moment::RoundEnd)))
        .collect_vec();
    (!lines.is_empty()).then(|| format!("{HALVES}\n{}", lines.join("\n")))
}

fn upkeep(side: Side) -> Vec<String> {
    let due = format!("{}_due", side.party);
    let mut lines = regeneration(side, &due);
    // By the second turn of a round, `b` has acted.
    let wears_off = |counter: &str, timing| match (timing, side.party) {
        (Timing::ActionEnd, "b") => format!("{counter} -= {due} or in_front and {counter} == 1"),
        _ => format!("{counter} -= {due}"),
    };
    for status in side.memory.states.values().filter(|status| status.timing != Timing::Lasting) {
        lines.push(wears_off(&side.read(&status.counter), status.timing));
    }
    for &param in &side.memory.buffs {
        let Buff { up, down, turns } = Buff::new(side.party, param);
        lines.push(wears_off(&turns, Timing::ActionEnd));
        lines.extend([up, down].map(|stages| format!("{stages} = if({turns}, {stages}, 0)")));
    }
    if let Some(to) = side.sum("cycle_to") {
        let (round, from) = (side.read("round"), side.read("cycle_from"));
        lines.push(format!("{round} = if({due}, if({round} < {to}, {round} + 1, {from}), {round})"));
    }
    let is_past = |mark| format!("({mark} > 0 and {} <= {mark} * {})", side.read("hp"), side.param("mhp"));
    let passed = (1..).map_while(|index| side.sum(&format!("hp_mark{index}"))).map(is_past).join(" + ");
    if !passed.is_empty() {
        lines.push(format!("{0} = if({due}, {passed}, {0})", side.read("wounds")));
    }
    lines
}

fn regeneration(side: Side, due: &str) -> Vec<String> {
    let memory = side.memory;
    let (hp, begun) = (side.read("hp"), side.read("begun"));
    // No round has ended before the first. That matters only to what does not start full.
    let drains = |stats: &Stats| stats.sum("hrg") < 0.0 || (memory.has_mp && stats.sum("mrg") < 0.0);
    let needs_begun = memory.has_tp || side.with_items().any(drains);
    let ends = Test::If(due.into()).and(if needs_begun { Test::If(begun.clone()) } else { Test::Always });
    let amount =
        |whole: &str, rate| side.sum(rate).map(|rate| ends.choose(&format!("floor({whole} * {rate})"), "0"));

    let mut lines = Vec::new();
    if let Some(amount) = amount(&side.param("mhp"), "hrg") {
        lines.push(format!("regen = {amount}"));
        if side.with_states().any(|stats| stats.sum("hrg") > 0.0) {
            lines.push(side.gain_hp("max(0, regen)"));
        }
        if side.with_states().any(|stats| stats.sum("hrg") < 0.0) {
            let is_deadly = side.project.system.opt_slip_death;
            let loss =
                if is_deadly { "-regen".into() } else { format!("if(regen < 0, min(-regen, {hp} - 1), 0)") };
            lines.push(format!("{hp} -= {loss}"));
        }
    }
    lines.extend(
        amount(&side.param("mmp"), "mrg").filter(|_| memory.has_mp).map(|amount| side.gain_mp(&amount)),
    );
    lines.extend(amount("100", "trg").and_then(|amount| side.gain_tp(&amount)));
    lines.extend(side.gain_tp(&format!("if({due} and not {begun}, roll(0, 24), 0)")));
    lines.extend(needs_begun.then(|| format!("{begun} = {begun} or {due}")));
    lines
}
