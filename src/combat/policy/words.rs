//! Rows of tactics in words.

use super::Advice;
use crate::game::{Aim, Game, Tactic, is_called};
use itertools::Itertools;

impl Advice {
    /// A line for each row, like `Cleric: Mend on the most hurt, with an ally at 40% hp or less`, and one for what is left.
    pub fn in_words(&self, game: &Game) -> Vec<String> {
        let rest = match (game.rules.move_names().exactly_one(), self.rows.is_empty()) {
            (Ok(only), true) => only.into(),
            (_, true) => "the first open move, as listed".into(),
            _ => format!("otherwise {}", first_open_move(game)),
        };
        let is_last_for_all = |row: &Tactic| {
            row.member.is_empty()
                && row.target.is_empty()
                && row.when.is_none()
                && is_always_open(game, &row.move_name)
        };
        let rows = self.rows.iter().map(|row| row_in_words(row, game));
        rows.chain((!self.rows.last().is_some_and(is_last_for_all)).then_some(rest)).collect()
    }
}

fn is_always_open(game: &Game, name: &str) -> bool {
    let own = game.rules.battle.moves.iter().find(|own| is_called(&own.name, name));
    own.is_none_or(|own| {
        !own.is_banned
            && own.makers.is_empty()
            && own.uses.is_empty()
            && own.when.is_none()
            && own.blocked.is_none()
    })
}

fn first_open_move(game: &Game) -> &str {
    game.rules.move_names().next().filter(|name| is_always_open(game, name)).unwrap_or("the first open move")
}

fn row_in_words(row: &Tactic, game: &Game) -> String {
    let [member, name, target, when, prefer] = row.cells();
    let aim = game.rules.battle.moves.iter().find(|own| is_called(&own.name, name)).and_then(|own| own.aim);
    let other = match aim {
        Some(aim) if !aim.is_at_opponents() => "an ally",
        None | Some(Aim::Front) if !game.has_party() => "the foe",
        _ => "a foe",
    };
    let choice = match prefer {
        "" => String::new(),
        "-b.hp" => "the weakest".into(),
        "b.hp" => "the strongest".into(),
        "-b.hp / start(b.hp)" => "the most hurt".into(),
        formula => format!("the one with the most {formula}"),
    };
    let whom = [&choice, target].into_iter().filter(|part| !part.is_empty()).join(" ");
    let tests = when
        .split(" and ")
        .filter(|test| !test.is_empty())
        .map(|test| test_in_words(test, other))
        .collect::<Option<Vec<_>>>();
    let condition = tests.map_or_else(|| format!("when {when}"), |tests| tests.join(" and "));
    let parts = [(member, "", ": "), (name, "", ""), (&whom, " on ", ""), (&condition, ", ", "")];
    parts
        .iter()
        .filter(|(text, ..)| !text.is_empty())
        .map(|(text, before, after)| format!("{before}{text}{after}"))
        .join("")
}

/// `None` unless it is of a kind that the search for tactics writes.
fn test_in_words(test: &str, other: &str) -> Option<String> {
    let comparison = [(" <= ", ["", " or less"]), (" >= ", ["", " or more"]), (" > ", ["over ", ""])]
        .into_iter()
        .find_map(|(sign, words)| Some((test.split_once(sign)?, words)));
    let (subject, bound) = match comparison {
        Some(((subject, bound), [before, words])) => {
            let share = bound
                .strip_prefix(&format!("start({subject}) * "))
                .and_then(|share| share.parse::<f64>().ok());
            let amount = share
                .map(|share| format!("{:.0}%", 100.0 * share))
                .or(bound.parse::<u64>().ok().map(|_| bound.into()))?;
            (subject, Some((format!("{before}{amount}"), words)))
        }
        None => (test.strip_prefix("not ").unwrap_or(test), None),
    };
    let (letter, name) = subject.split_once('.').unwrap_or(("", subject));
    let is_name = name.chars().all(|c| c.is_alphanumeric() || c == '_');
    let how = if test.starts_with("not ") { "no " } else { "" };
    Some(match (letter, name, bound) {
        ("", "standing(a)", Some((count, words))) => format!("with {count}{words} of the party standing"),
        ("", "standing(b)", Some((count, words))) if other != "an ally" => {
            format!("with {count}{words} of the foes standing")
        }
        ("a", _, Some((amount, words))) if is_name => format!("at {amount} {name}{words}"),
        ("b", _, Some((amount, words))) if is_name => format!("with {other} at {amount} {name}{words}"),
        ("a", _, None) if is_name => format!("with {how}{name}"),
        ("b", _, None) if is_name => format!("when {other} has {how}{name}"),
        _ => return None,
    })
}
