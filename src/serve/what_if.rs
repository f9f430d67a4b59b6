//! A page's question: one boss, one player, and changes to the rules and the shop.

use super::site::Edition;
use crate::error::{Result, bail};
use crate::formula::{Formula, Purpose, Read};
use crate::game::{Bosses, Enemy, Game, Role, Side, checked_boss_hp, names_read, parse_confidence};
use crate::input::parse_whole;
use crate::report::{Book, answer_one, chance_curve};
use crate::run::Progress;
use crate::search::Solver;
use crate::words::quoted;
use serde_json::{Value, json};

/// Calls `ask` with the solver and the roster of one that `query` describes.
fn asking(
    edition: &Edition,
    query: &str,
    ask: impl FnOnce(&Solver, &Bosses) -> Result<Value>,
) -> Result<Value> {
    let (mut enemy, mut has_hp, mut changes) = (Enemy::new("", 1)?, false, Vec::new());
    for (key, value) in form_urlencoded::parse(query.as_bytes()) {
        match key.split_once('.') {
            Some(("boss", "hp")) => {
                let hp = parse_whole(&value).and_then(checked_boss_hp);
                (enemy.hp, has_hp) = (hp.map_err(|error| error.at("the boss's hp"))?, true);
            }
            Some(("boss", name)) => {
                enemy = enemy.with_stat(name, value).map_err(|error| error.at("the boss"))?
            }
            Some(("player", name)) => {
                enemy = enemy.with_player_stat(name, value).map_err(|error| error.at("the player"))?
            }
            _ => changes.push((key.into_owned(), value.into_owned())),
        }
    }
    if !has_hp {
        bail!("the question has no boss.hp; add it");
    }
    let (subject, bosses) = (&edition.subject, edition.subject.roster_of(&[enemy]));
    if changes.is_empty() {
        return ask(&subject.solver, &bosses);
    }
    let solver = edition.variant(format!("{changes:?}"), || {
        let mut game = subject.solver.game.clone();
        changes.iter().try_for_each(|(key, value)| change(&mut game, key, value))?;
        Solver::new(&game)
    })?;
    ask(&solver, &bosses)
}

fn change(game: &mut Game, key: &str, value: &str) -> Result<()> {
    match key {
        "confidence" => game.rules.confidence = parse_confidence(value)?,
        "budget" if value.trim().is_empty() => game.rules.budget = None,
        "budget" => {
            let budget = Formula::parse(value, Purpose::Budget)?;
            // The page sends only the stats that the rules read, so any other would silently count as 0.
            let role = Role::of_player(&budget);
            let is_sent = |read: &&Read| {
                let side = role.side_of(read);
                names_read(game.rules.roles(), side).contains(read.name.as_str())
                    || (side == Side::Boss && game.rules.stage.as_ref() == Some(&read.name))
            };
            if let Some(read) = budget.reads().iter().find(|read| !is_sent(read)) {
                bail!(
                    "the budget reads {}, which the game's rules do not; put this budget in the game file",
                    quoted(&read.name)
                );
            }
            game.rules.budget = Some(budget);
        }
        "require" | "ban" => {
            let name = game.shop.spelling_of(value)?;
            for slot in &mut game.shop.slots {
                if key == "require" {
                    slot.items.iter_mut().for_each(|item| item.required |= item.name == name);
                } else if slot.items.iter().any(|item| item.required && item.name == name) {
                    bail!("{} is both locked and banned; drop one", quoted(&name));
                } else {
                    slot.items.retain(|item| item.name != name);
                }
            }
        }
        _ => bail!(
            "{} is no part of a question; use boss.STAT, player.STAT, confidence, budget, require or ban",
            quoted(key)
        ),
    }
    Ok(())
}

pub fn answer(edition: &Edition, query: &str, progress: &dyn Progress) -> Result<Value> {
    asking(edition, query, |solver, bosses| {
        let mut book = Book::new(&solver.game);
        let stretch = book.stretch(&answer_one(solver, bosses, progress)?);
        Ok(json!({ "stretch": stretch, "book": book.finish() }))
    })
}

pub fn curve(edition: &Edition, query: &str, progress: &dyn Progress) -> Result<Value> {
    asking(edition, query, |solver, bosses| {
        let mut book = Book::new(&solver.game);
        let curve = book.curve(chance_curve(solver, bosses, progress)?.as_deref());
        Ok(json!({ "curve": curve, "book": book.finish() }))
    })
}
