//! Each rule twice: as the formula that the library reads, and as Rust.

use super::stats::{Exact, Luck, Stats, fraction, whole};
use std::fmt;

pub struct Rule<T> {
    pub text: &'static str,
    pub of: fn(&Stats, &Stats) -> T,
}

impl<T> Copy for Rule<T> {}

impl<T> Clone for Rule<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> fmt::Debug for Rule<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text)
    }
}

const fn rule<T>(text: &'static str, of: fn(&Stats, &Stats) -> T) -> Rule<T> {
    Rule { text, of }
}

fn edge(a: &Stats, b: &Stats) -> Exact {
    a.of("damage") - b.of("armor")
}

fn truth(is_true: bool) -> Exact {
    whole(is_true.into())
}

pub const HITS: &[Rule<Luck>] = &[
    rule("max(1, damage - armor)", |a, b| Luck::sure(edge(a, b).max(whole(1)))),
    rule("damage - armor", |a, b| Luck::sure(edge(a, b))),
    rule("round(a.damage * 10 / (10 + max(0, b.armor)))", |a, b| {
        Luck::sure(a.of("damage") * 10 / (b.of("armor").max(whole(0)) + 10) + fraction(1, 2))
    }),
    rule("edge = max(1, damage - armor); edge * if(a.fire and b.weak, 2, 1)", |a, b| {
        let is_burnt = a.of("fire") != whole(0) && b.of("weak") != whole(0);
        Luck::sure(edge(a, b).max(whole(1)) * if is_burnt { 2 } else { 1 })
    }),
    rule("max(0, damage - armor / 2) * (1 + max(0, a.crit)) + if(a.fire >= 2, 3, 0)", |a, b| {
        let base = (a.of("damage") - b.of("armor") / 2).max(whole(0));
        Luck::sure(base * (a.of("crit").max(whole(0)) + 1) + truth(a.of("fire") >= whole(2)) * 3)
    }),
    // More agility can hurt, so this one has no direction.
    rule("damage - armor + 2 - abs(a.agi - b.agi)", |a, b| {
        let gap = a.of("agi") - b.of("agi");
        Luck::sure(edge(a, b) + 2 - gap.max(-gap))
    }),
];

pub const RANDOM_HITS: &[Rule<Luck>] = &[
    rule("chance(0.75) * (max(1, damage - armor) + roll(0, 2))", |a, b| {
        let landed = Luck::roll(0, 2).map(|extra| edge(a, b).max(whole(1)) + extra);
        Luck::chance(fraction(3, 4)).then(|lands| landed.map(|hit| hit * lands))
    }),
    rule("a.weapon + (damage - armor) / 2", |a, b| a.rolled("weapon").map(|roll| roll + edge(a, b) / 2)),
    rule(
        "r = d6; if(r == 6, a.weapon + dice(a.weapon), if(r > 1 and r + damage >= armor + 6, a.weapon, 0))",
        |a, b| {
            Luck::roll(1, 6).then(|roll| match roll.to_integer() {
                6 => a.rolled("weapon").plus(&a.dice("weapon")),
                2.. if roll + edge(a, b) >= whole(6) => a.rolled("weapon"),
                _ => Luck::sure(0),
            })
        },
    ),
    rule("max(0, damage - armor) * (1 + chance(a.crit))", |a, b| {
        Luck::chance(a.of("crit")).map(|critical| edge(a, b).max(whole(0)) * (critical + 1))
    }),
    rule("roll(damage / 2 - armor, damage - armor)", |a, b| {
        let low = a.of("damage") / 2 - b.of("armor");
        Luck::roll(low.floor().to_integer(), edge(a, b).floor().to_integer())
    }),
];

/// Each list of strikes, delays and firsts starts with the default.
pub const STRIKES: &[Rule<Luck>] = &[
    rule("1", |_, _| Luck::sure(1)),
    rule("if(a.agi >= b.agi + 2, 2, 1)", |a, b| Luck::sure(truth(a.of("agi") >= b.of("agi") + 2) + 1)),
    rule("min(2.5, a.agi / 2)", |a, _| Luck::sure((a.of("agi") / 2).min(fraction(5, 2)))),
];

pub const RANDOM_STRIKES: &[Rule<Luck>] = &[
    rule("1 + chance(a.agi / 10)", |a, _| Luck::chance(a.of("agi") / 10).map(|extra| extra + 1)),
    rule("roll(0, 2)", |_, _| Luck::roll(0, 2)),
];

pub const DELAYS: &[Rule<Exact>] = &[
    rule("1", |_, _| whole(1)),
    rule(
        "if(a.agi > b.agi, 1, 1.5)",
        |a, b| if a.of("agi") > b.of("agi") { whole(1) } else { fraction(3, 2) },
    ),
    rule("1 / clamp(floor(a.agi / 2), 1, 3)", |a, _| {
        (a.of("agi") / 2).floor().clamp(whole(1), whole(3)).recip()
    }),
    rule("clamp(a.weight, 1, 2)", |a, _| a.of("weight").clamp(whole(1), whole(2))),
];

pub const FIRSTS: &[Rule<Luck>] = &[
    rule("player", |_, _| Luck::sure(1)),
    rule("boss", |_, _| Luck::sure(0)),
    rule("a.agi >= b.agi", |a, b| Luck::sure(truth(a.of("agi") >= b.of("agi")))),
];

pub const RANDOM_FIRSTS: &[Rule<Luck>] = &[
    rule("chance(0.5)", |_, _| Luck::chance(fraction(1, 2))),
    rule("d4 + a.agi >= d4 + b.agi", |a, b| {
        Luck::roll(1, 4)
            .then(|ours| Luck::roll(1, 4).map(|theirs| truth(ours + a.of("agi") >= theirs + b.of("agi"))))
    }),
];

pub const ALLOWS: &[Rule<bool>] = &[
    rule("hands <= 2", |a, _| a.of("hands") <= whole(2)),
    rule("weight <= 1.5 * agi", |a, _| a.of("weight") <= a.of("agi") * fraction(3, 2)),
    rule("hands != 1", |a, _| a.of("hands") != whole(1)),
    rule("hp >= 9 or armor > 1", |a, _| a.hp() >= 9 || a.of("armor") > whole(1)),
    rule("not (fire and weight > 1)", |a, _| a.of("fire") == whole(0) || a.of("weight") <= whole(1)),
];

pub const BUDGETS: &[Rule<Exact>] = &[
    rule("6", |_, _| whole(6)),
    rule("b.purse", |_, b| b.of("purse")),
    rule("1.5 * b.purse", |_, b| b.of("purse") * fraction(3, 2)),
];

pub const SCORES: &[Rule<Exact>] = &[
    rule("a.damage + a.hp / 3", |a, _| a.of("damage") + a.of("hp") / 3),
    rule("max(0, damage - armor) * max(1, a.agi) - a.weight", |a, b| {
        edge(a, b).max(whole(0)) * a.of("agi").max(whole(1)) - a.of("weight")
    }),
    rule("-(a.agi - 4) ^ 2", |a, _| -(a.of("agi") - 4).pow(2)),
];

#[derive(Debug, Clone)]
pub struct Rules {
    pub hit: Rule<Luck>,
    pub boss_hit: Rule<Luck>,
    pub strikes: Rule<Luck>,
    pub delay: Rule<Exact>,
    pub first: Rule<Luck>,
    pub confidence: Exact,
    pub has_chance: bool,
    pub allow: Vec<Rule<bool>>,
    pub budget: Option<Rule<Exact>>,
    pub has_families: bool,
    pub has_stages: bool,
}
