//! The engine's battle, written as rules, moves and effects.
//!
//! The rules are written again and again, each time with only the counters that the last pass both caused and
//! felt, until none drops out. So a state that nothing inflicts, or that changes nothing, costs no fight anything.

mod action;
mod effect;
mod hit;
mod menu;
mod pages;
mod pattern;
mod round;
mod script;
mod side;
mod test;

pub use action::Move;
pub use hit::USUAL_FORMULA;

use super::data::{ATTACK, DEATH, entries};
use super::fighter::Fighter;
use super::gaps::{Gap, Gaps, Owner};
use super::project::Project;
use super::roster::Roster;
use super::shop::{Item, Slot};
use super::stats::Stats;
use crate::error::Result;
use crate::import::names::Names;
use crate::limits;
use action::Sides;
use itertools::Itertools;
use round::Round;
use side::{Context, Counter, Side};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Rules {
    /// Keys of `[rules]`, with their formulas.
    pub formulas: Vec<(&'static str, String)>,
    pub allow: Vec<String>,
    pub moves: Vec<Move>,
    pub boss_moves: Vec<Move>,
    pub gaps: Gaps,
    /// Every stat and counter that is named.
    pub names: BTreeSet<String>,
    /// The stats that the party's sheets must give, and the enemies'.
    pub party_stats: Vec<String>,
    pub foe_stats: Vec<String>,
    /// By the skill's name, why its damage formula cannot be read.
    pub unread: BTreeMap<String, String>,
}

/// The names after `a.` and `b.`.
fn names_in(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|c: char| !c.is_alphanumeric() && !"._".contains(c));
    words.filter_map(|word| word.strip_prefix("a.").or(word.strip_prefix("b."))).map(String::from)
}

impl Move {
    fn names(&self) -> Vec<String> {
        let Self { when, is_free, weight, speed, cover, again, .. } = self;
        let formulas =
            [when.text(), is_free.text(), weight.clone(), speed.clone(), cover.clone(), again.clone()];
        let text = formulas.iter().flatten().chain([&self.effect]).join(" ");
        names_in(&text).chain(self.uses.iter().map(|(name, _)| name.clone())).collect()
    }

    /// Its `blocked`.
    pub fn block(&self) -> Option<String> {
        (self.is_free != test::Test::Always).then(|| (!self.is_free.clone()).text().unwrap_or("1".into()))
    }
}

/// What keeps a sealed slot empty, and mp from starting below 0.
fn allow(party: Side) -> Vec<String> {
    let slots = party.context.items.iter().filter_map(|item| match item.slot {
        Slot::Worn(number) => Some(number),
        _ => None,
    });
    let clashes = |kind| party.has(&format!("seals_slot{kind}")).and(party.has(&format!("fills_slot{kind}")));
    let is_sealed = |kind: &usize| party.range(&format!("seals_slot{kind}")).1 > 0.0;
    let mut rules = slots.dedup().filter(is_sealed).filter_map(|kind| (!clashes(kind)).text()).collect_vec();
    rules
        .extend(party.peek(Counter::Mp).filter(|_| party.range("mp").0 < 0.0).map(|mp| format!("{mp} >= 0")));
    rules
}

fn write_once(context: &Context, members: &[Fighter], roster: &Roster) -> Result<Rules> {
    let fighters = members.iter().chain(&roster.foes).collect_vec();
    let side = |fighters| Side { context, letter: "a", fighters };
    let (party, foes) = fighters.split_at(members.len());
    let sides = Sides { party: side(party), foes: side(foes), everyone: side(&fighters) };
    // These are there from the start.
    sides.everyone.cause(Counter::Mp);
    sides.everyone.cause(Counter::Tp);

    let mut gaps = Gaps::default();
    let mut moves = menu::moves(sides, &mut gaps)?;
    let mut boss_moves = pattern::moves(sides, &mut gaps)?;
    let attack = context.project.skill(ATTACK)?;
    for (side, moves) in [(sides.party, &mut moves), (sides.foes, &mut boss_moves)] {
        round::confuse(sides, side, &attack, moves);
        let again = round::actions(side).map(|_| "a.actions".to_string());
        moves.iter_mut().for_each(|one| one.again.clone_from(&again));
    }
    for (index, encounter) in
        roster.encounters.iter().enumerate().filter(|(_, encounter)| !encounter.pages.is_empty())
    {
        let own = encounter.foes.iter().map(|&foe| foes[foe]).collect_vec();
        for one in pages::moves(sides, &encounter.name, &own, &encounter.pages) {
            gaps.add([Owner::Troop(index)], &one.left_out);
            boss_moves.push(one);
        }
    }

    let mut names: BTreeSet<_> = moves.iter().chain(&boss_moves).flat_map(Move::names).collect();
    let formulas =
        Round { sides, names: &names }.rules().into_iter().filter_map(|(key, text)| Some((key, text?)));
    let (formulas, allow) = (formulas.collect_vec(), allow(sides.party));
    names.extend(formulas.iter().map(|(_, text)| text).chain(&allow).flat_map(|text| names_in(text)));
    Ok(Rules { formulas, allow, moves, boss_moves, gaps, names, ..Rules::default() })
}

impl Rules {
    /// `formula` is JavaScript in place of the basic attack's damage formula.
    pub fn new(
        project: &Project,
        members: &[Fighter],
        roster: &Roster,
        items: &[Item],
        formula: Option<&str>,
    ) -> Result<Self> {
        let states = entries(&project.states).filter(|(id, _)| *id != DEATH).map(|(id, state)| {
            let mut stats = Stats::new(project, &state.traits, &state.note);
            stats.leave_out_pool_rates();
            (id, (state, stats))
        });
        let mut context = Context {
            project,
            items,
            states: states.collect(),
            formula,
            kept: None,
            tally: Default::default(),
        };
        loop {
            let mut rules = write_once(&context, members, roster)?;
            let tally = context.tally.take();
            let is_still_kept = |counter: &_| context.kept.as_ref().is_none_or(|kept| kept.contains(counter));
            let kept = Some(tally.caused.intersection(&tally.felt).copied().filter(is_still_kept).collect());
            if kept != context.kept {
                context.kept = kept;
                continue;
            }
            let read = tally.stats.into_iter().filter(|(_, name)| rules.names.contains(name));
            (rules.party_stats, rules.foe_stats) = read.partition_map(|(is_party, name)| {
                if is_party { itertools::Either::Left(name) } else { itertools::Either::Right(name) }
            });
            rules.unread = tally.unread;
            rules.fit(members);
            return Ok(rules);
        }
    }

    /// Gives each move a name of its own, and drops the party's moves that are past the limit.
    fn fit(&mut self, members: &[Fighter]) {
        for moves in [&mut self.moves, &mut self.boss_moves] {
            let mut names = Names::default();
            moves.iter_mut().enumerate().for_each(|(index, one)| one.name = names.give(&one.name, index + 1));
        }
        if self.moves.len() > limits::MOVES {
            let gaps = self.moves.drain(limits::MOVES..).map(|one| Gap::new("the move", &one.name)).collect();
            self.gaps.add(members.iter().map(|member| Owner::Actor(member.id)), &gaps);
        }
    }
}
