//! The rules and the flags, as the top of the page states them.

use crate::formula::Formula;
use crate::game::{Commands, Move, Rules};
use crate::report::charts::escaped;
use crate::report::{Flag, Subject};
use crate::words::shell_word;
use itertools::Itertools;

fn code(text: &str) -> String {
    format!("<code>{}</code>", text.trim().lines().map(escaped).join("\n"))
}

fn moves(moves: &[Move]) -> Option<String> {
    let in_words = |one: &Move| {
        let mut text = format!("<b>{}</b>", escaped(&one.name));
        text.extend((!one.makers.is_empty()).then(|| format!(" ({})", escaped(&one.makers.join(", ")))));
        text.extend(one.aim.map(|aim| format!(", on {}", format!("{aim:?}").to_lowercase())));
        text.extend((one.times > 1).then(|| format!(", {} times", one.times)));
        let keys = [
            ("blocked when", &one.blocked),
            ("preferring", &one.prefer),
            ("with speed", &one.speed),
            ("again when", &one.again),
        ];
        text.extend(
            keys.iter().filter_map(|(key, own)| Some(format!(", {key} {}", code(own.as_ref()?.text())))),
        );
        text.extend(one.when.as_ref().map(|when| format!(", when {}", code(when.text()))));
        text.extend(one.uses.iter().map(|(stat, amount)| format!(", uses {amount} {}", escaped(stat))));
        text.extend(one.weight.as_ref().map(|weight| format!(", with weight {}", code(weight.text()))));
        format!("{text}: {}", if one.is_banned { "banned".into() } else { code(one.effect.text()) })
    };
    (!moves.is_empty()).then(|| moves.iter().map(in_words).join("<br>\n"))
}

/// The terms and descriptions of a list.
pub fn rules(subject: &Subject) -> String {
    let (game, usual) = (&subject.solver.game, Rules::default());
    let (rules, formula) = (&game.rules, |formula: &Formula| code(formula.text()));
    let unusual = |own: &Formula, usual: &Formula| (own.text() != usual.text()).then(|| formula(own));
    let slots =
        game.shop.slots.iter().map(|slot| format!("{} ({})", slot.name, slot.takes().replace("..", " to ")));
    let for_sale = game.potion_shop.as_ref().map(|stall| {
        format!(
            "up to {} of each colour, at {} {}",
            stall.stock,
            stall.prices.iter().join(", "),
            game.cost_unit
        )
    });
    let flags = subject.origin.flags.iter().map(|Flag { name, value, .. }| match value {
        Some(value) => format!("--{name} {}", shell_word(value)),
        None => format!("--{name}"),
    });
    let flags = flags.collect_vec();
    let entries = [
        ("A hit", Some(formula(&rules.hit))),
        ("The boss's hit", rules.boss_hit.as_ref().map(formula)),
        ("Strikes a turn", unusual(&rules.strikes, &usual.strikes)),
        ("Delay", unusual(&rules.delay, &usual.delay)),
        ("First to act", Some(formula(rules.battle.initiative.as_ref().unwrap_or(&rules.first)))),
        ("At the start", rules.battle.on_start.as_ref().map(|effect| code(effect.text()))),
        ("Each turn", rules.battle.each_turn.as_ref().map(|effect| code(effect.text()))),
        ("On joining", rules.battle.on_join.as_ref().map(|effect| code(effect.text()))),
        ("After a move", rules.battle.after_move.as_ref().map(|effect| code(effect.text()))),
        ("Each round", rules.battle.each_round.as_ref().map(|effect| code(effect.text()))),
        ("After a fight", rules.battle.after_fight.as_ref().map(|effect| code(effect.text()))),
        ("Aggro", rules.battle.aggro.as_ref().map(formula)),
        ("Commands", (rules.battle.commands == Commands::Ahead).then(|| "picked ahead of each round".into())),
        ("Can act", rules.battle.can_act.as_ref().map(formula)),
        ("The player's moves", moves(&rules.battle.moves)),
        ("The foes' moves", moves(&rules.battle.boss_moves)),
        (
            "A win",
            subject.has_chance().then(|| {
                format!(
                    "a chance of at least {}, which is called the confidence",
                    rules.confidence.percentage()
                )
            }),
        ),
        ("Slots", Some(escaped(&slots.format(", ").to_string()))),
        ("Allowed", (!rules.allow.is_empty()).then(|| rules.allow.iter().map(formula).join(" and "))),
        ("Exclusive", rules.exclusive.as_deref().map(code)),
        ("Stage", rules.stage.as_deref().map(code)),
        ("Budget", rules.budget.as_ref().map(formula)),
        ("Potions for sale", for_sale.as_deref().map(escaped)),
        ("Flags", Some(if flags.is_empty() { "none".into() } else { code(&flags.join(" ")) })),
    ];
    entries
        .into_iter()
        .filter_map(|(term, text)| Some(format!("<dt>{term}</dt><dd>{}</dd>", text?)))
        .join("\n")
}
