//! A troop's event pages, as moves that interrupt the fight.
//!
//! The troop's first foe makes them, standing or fallen, and each runs on all fighters and picks out its own.
//! Its `round` is the engine's count of turns, and `between` is on from a round's end until the next is
//! counted. `page2` is 1 while page 2 runs and 2 once it has. A transformation is made by the new form, which
//! takes over the old one's hp, states and turn.

use super::action::{Move, Sides};
use super::effect::Effect;
use super::pattern::MOST_ROUNDS;
use super::side::{Counter, Side, number};
use super::test::Test;
use crate::import::rpgmaker::battle_events::{Change, Page, Who};
use crate::import::rpgmaker::data::DEATH;
use crate::import::rpgmaker::fighter::Fighter;
use itertools::Itertools;

const ONCE_A_TURN: u8 = 1;
const EVERY_MOMENT: u8 = 2;

fn is(who: Who, b: Side) -> Test {
    let equals = |stat, id| Test::If(format!("{} == {id}", b.read(stat)));
    match who {
        Who::Actor(None) => b.has("actor"),
        Who::Actor(Some(id)) => equals("actor", id),
        Who::Enemy(None) => !b.has("actor"),
        Who::Enemy(Some(place)) => equals("place", place),
    }
}

fn is_there(who: Who, b: Side) -> Test {
    is(who, b).and(if matches!(who, Who::Enemy(_)) { !b.has("hidden") } else { Test::Always })
}

fn write_change(out: &mut Effect, sides: Sides, who: Who, change: Change) {
    let everyone = sides.everyone.called("b");
    let b = if matches!(who, Who::Actor(_)) { sides.party } else { sides.foes }.called("b");
    let (hp, reached) = (b.read("hp"), is_there(who, everyone));
    let stands = reached.clone().and(!b.is_in_state(DEATH));
    match change {
        Change::Hp { amount, .. } if amount >= 0.0 => out.add(&stands, &hp, &number(amount)),
        Change::Hp { amount, may_kill } => out.hurt(&stands, b, &number(-amount), (!may_kill).into()),
        Change::Mp(amount) => out.gain_mp(&reached, b, &number(amount)),
        Change::Tp(amount) => out.gain_tp(&reached, b, &number(amount)),
        Change::AddState(id) => out.add_state(b, id, || stands),
        Change::RemoveState(id) => {
            if id == DEATH {
                out.clear_if_fallen(&reached, b);
            }
            out.remove_state(&reached, b, id);
        }
        Change::Recover => {
            let reached = out.test("reached", reached);
            out.clear_if_fallen(&reached, b);
            out.clear(&reached, b.states().filter_map(|(id, ..)| b.peek(Counter::State(id))).collect_vec());
            out.gain_mp(&reached, b, &b.param(1));
            out.add(&reached, &hp, &b.param(0));
        }
        Change::Appear if b.has("hidden") != Test::Never => {
            let appears = out.test("appears", is(who, everyone).and(Test::If("b.hidden == 1".into())));
            out.set(&appears, "b.hidden", "0");
            out.add(&appears, &hp, &b.param(0));
        }
        Change::Switch(id, is_on) => {
            out.set(&is(who, everyone), &format!("b.switch{id}"), &u8::from(is_on).to_string())
        }
        Change::Appear | Change::Transform(_) => {}
    }
}

/// With the new form as `a`.
fn transformation(sides: Sides) -> String {
    let (a, b, mut out) = (sides.foes, sides.foes.called("b"), Effect::default());
    let place = sides.everyone.called("b").read("place");
    let turns = out.test("turns", Test::If(format!("{place} == a.place and not b.hidden and a.hidden")));
    let pools = |side: Side| {
        [side.peek(Counter::Tp), side.peek(Counter::Mp)].into_iter().flatten().chain(side.conditions())
    };
    for (new, old) in pools(a).zip(pools(b)) {
        out.set(&turns, &new, &if new == "a.mp" { format!("min({old}, start({new}))") } else { old });
    }
    out.set(&turns, "a.due", "not (a.between or b.acted)");
    out.set(&turns, "a.hidden", "0");
    out.set(&turns, "b.hidden", "2");
    out.add(&turns, "a.hp", "b.hp");
    out.subtract(&turns, "b.hp", "b.hp");
    out.text()
}

fn interrupt(name: String, makers: &[&Fighter], moment: &'static str, when: Test, effect: String) -> Move {
    let only_for = makers.iter().map(|foe| foe.name.clone()).collect();
    let target = if effect.contains("b.") || when.text().is_some_and(|when| when.contains("b.")) {
        "all"
    } else {
        "self"
    };
    Move { name, only_for, interrupt: Some(moment), target, times: 1, when, effect, ..Move::default() }
}

fn page_moves(sides: Sides, name: &str, foes: &[&Fighter], page: &Page) -> Vec<Move> {
    let (b, flag) = (sides.everyone.called("b"), format!("page{}", page.number));
    let (name, always) = (format!("{name}, page {}", page.number), &Test::Always);
    let starts = Test::all([
        Test::If(format!("not a.{flag}")),
        page.turn.map_or(Test::Always, |beat| beat.test("a.round", 0)),
        if page.is_at_turn_end { Test::If("a.between and a.round > 0".into()) } else { Test::Always },
        page.hp_mark.map_or(Test::Always, |(who, share)| {
            is_there(who, b).and(Test::If(format!("b.hp <= start(b.hp) * {}", number(share))))
        }),
        page.switch.map_or(Test::Always, |id| Test::If(sides.foes.read(&format!("switch{id}")))),
    ]);
    if starts == Test::Never {
        return Vec::new();
    }
    let is_running = Test::If(format!("b.{flag} == 1"));
    let mut moves = vec![interrupt(name.clone(), &foes[..1], "turn", starts, format!("a.{flag} = 1"))];
    // Each command is a move of its own, since a fall ends an effect.
    for &(who, change) in &page.changes {
        let name = format!("{name}, step {}", moves.len());
        if let (Who::Enemy(place), Change::Transform(enemy)) = (who, change) {
            let is_here = |foe: &Fighter| place.is_none_or(|place| foe.stats.sum("place") == place as f64);
            let forms = foes.iter().copied().filter(|foe| foe.id == enemy && is_here(foe)).collect_vec();
            if forms.iter().any(|form| {
                foes.iter().any(|foe| foe.id != enemy && foe.stats.sum("place") == form.stats.sum("place"))
            }) {
                let made = interrupt(name, &forms, "turn", is_running.clone(), transformation(sides));
                moves.push(Move { again: Some("a.due".into()), ..made });
            }
            continue;
        }
        let mut out = Effect::default();
        write_change(&mut out, sides, who, change);
        moves[0].left_out.extend(out.gaps("a battle event"));
        moves.extend(
            out.rule().map(|effect| {
                interrupt(name, &foes[..1], "turn", Test::If(format!("a.{flag} == 1")), effect)
            }),
        );
    }
    let mut end = Effect::default();
    end.set(always, &format!("a.{flag}"), if page.span == EVERY_MOMENT { "0" } else { "2" });
    moves.push(interrupt(
        format!("{name}, end"),
        &foes[..1],
        "turn",
        Test::If(format!("a.{flag} == 1")),
        end.text(),
    ));
    moves
}

pub fn moves(sides: Sides, name: &str, foes: &[&Fighter], pages: &[Page]) -> Vec<Move> {
    let mut moves = pages.iter().flat_map(|page| page_moves(sides, name, foes, page)).collect_vec();
    let text = moves.iter().flat_map(|one| [one.when.text(), Some(one.effect.clone())]).flatten().join(" ");
    let (mut begin, always) = (Effect::default(), &Test::Always);
    let own_beats =
        foes.iter().flat_map(|foe| foe.beats()).filter(|_| sides.foes.project().has_moves).collect_vec();
    if !own_beats.is_empty() {
        // Those who are hidden have not been counting.
        begin.set(always, "a.turn", "a.round");
    }
    if text.contains("a.round") || !own_beats.is_empty() {
        let beats = own_beats.into_iter().chain(pages.iter().filter_map(|page| page.turn));
        let last = beats
            .map(|beat| if beat.every > 0 { MOST_ROUNDS } else { u64::from(beat.first) + 1 })
            .fold(1, u64::max);
        begin.set(always, "a.round", &format!("min(a.round + 1, {last})"));
    }
    let repeated =
        pages.iter().filter(|page| page.span == ONCE_A_TURN).map(|page| format!("page{}", page.number));
    let reset =
        repeated.chain(["acted".into(), "between".into()]).filter(|name| text.contains(&format!(".{name}")));
    begin.clear(always, reset.map(|name| format!("a.{name}")));
    if text.contains("a.between") {
        moves.insert(
            0,
            interrupt(format!("{name}, a round ends"), foes, "round", Test::Always, "a.between = 1".into()),
        );
    }
    moves.extend(
        begin
            .rule()
            .map(|effect| interrupt(format!("{name}, a round begins"), foes, "round", Test::Always, effect)),
    );
    moves
}
