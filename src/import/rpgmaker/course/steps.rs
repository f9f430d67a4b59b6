//! An event's commands as steps: what each does to the game's course, and what it waits for.

use crate::error::{Result, error};
use crate::import::rpgmaker::data::{Command, command, id};
use serde_json::Value;

/// More switches or variables than this in one command are a reset, and no part of the story.
const WIDEST_RANGE: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Item,
    Weapon,
    Armor,
}

const KINDS: [Kind; 3] = [Kind::Item, Kind::Weapon, Kind::Armor];

/// With the id in their file.
pub type Goods = (Kind, usize);

/// A number in the game's state. The walk only ever raises one.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Fact {
    Switch(usize),
    /// By its event's map and id, and its letter.
    SelfSwitch([usize; 2], String),
    Variable(usize),
    Holds(Goods),
    InParty(usize),
}

/// That a fact is at least some number, or that it is not.
#[derive(Clone)]
pub struct Need {
    pub fact: Fact,
    pub least: f64,
    pub is_negated: bool,
}

impl Need {
    pub fn new(fact: Fact, least: usize) -> Self {
        Self { fact, least: least as f64, is_negated: false }
    }

    fn negated(self) -> Self {
        Self { is_negated: !self.is_negated, ..self }
    }
}

#[derive(Clone)]
pub enum Deed {
    Raise(Fact, f64),
    Add(Fact, f64),
    /// Who joins and who leaves. Choices at one place that drop the same actor are alternatives.
    Party {
        joins: Vec<usize>,
        leaves: Vec<usize>,
        is_chosen: bool,
    },
    Transfer(usize),
    Call(usize),
    Battle(usize),
    /// Each with any price of the shop's own.
    Shop(Vec<(Goods, Option<f64>)>),
    Gold(f64),
    Find(Goods),
    Teach {
        actor: usize,
        skill: usize,
    },
}

#[derive(Clone)]
pub struct Step {
    pub needs: Vec<Need>,
    pub deed: Deed,
}

/// A branch that a command stands in.
#[derive(Default)]
struct Branch {
    need: Option<Need>,
    is_choice: bool,
    /// It may not be taken, so what it gives is not counted on.
    is_unsure: bool,
    /// The party lost or fled, or an earlier choice is the one that is taken to move the story.
    is_passed_over: bool,
}

/// What a map event's page waits for.
pub fn page_needs(conditions: &Value, event: [usize; 2]) -> Vec<Need> {
    let number = |key: &str| id(&conditions[key]);
    let needs = [
        ("switch1Valid", Fact::Switch(number("switch1Id")), 1),
        ("switch2Valid", Fact::Switch(number("switch2Id")), 1),
        ("selfSwitchValid", Fact::SelfSwitch(event, conditions["selfSwitchCh"].to_string()), 1),
        ("variableValid", Fact::Variable(number("variableId")), number("variableValue")),
        ("itemValid", Fact::Holds((Kind::Item, number("itemId"))), 1),
        ("actorValid", Fact::InParty(number("actorId")), 1),
    ];
    let set = needs.into_iter().filter(|(key, ..)| conditions[key] == true);
    set.map(|(_, fact, least)| Need::new(fact, least)).collect()
}

/// What a conditional branch waits for, where that is something that the walk follows.
fn branch_need(line: &Command, event: [usize; 2]) -> Option<Need> {
    let (fact, least) = match (line.id(0), line.id(2)) {
        (0, 0) => (Fact::Switch(line.id(1)), 1),
        (0, _) => return Some(Need::new(Fact::Switch(line.id(1)), 1).negated()),
        // The comparisons are =, ≥, ≤ and >.
        (1, 0) if [0, 1, 3].contains(&line.id(4)) => {
            (Fact::Variable(line.id(1)), line.id(3) + usize::from(line.id(4) == 3))
        }
        (2, 0) => (Fact::SelfSwitch(event, line.parameters[1].to_string()), 1),
        (4, 0) => (Fact::InParty(line.id(1)), 1),
        (8, _) => (Fact::Holds((Kind::Item, line.id(1))), 1),
        _ => return None,
    };
    Some(Need::new(fact, least))
}

fn sale(line: &Command) -> Option<(Goods, Option<f64>)> {
    let [kind, id] = [0, 1].map(|place| line.parameters[place].as_u64().map(|number| number as usize));
    let price = match line.id(2) {
        0 => None,
        _ => Some(line.parameters[3].as_f64().filter(|price| *price >= 0.0)?),
    };
    Some(((*KINDS.get(kind?)?, id?), price))
}

/// The amount of gold or goods that a command gives, which is below 0 if it takes them.
fn gain(line: &Command) -> Option<f64> {
    match line.code {
        command::GOLD => line.amount(0),
        command::ITEMS..=command::ARMORS => line.amount(1),
        _ => None,
    }
}

/// What a command does to switches and variables.
fn progress(line: &Command, event: [usize; 2]) -> Vec<Deed> {
    let range = (line.id(0)..=line.id(1)).take(WIDEST_RANGE);
    match (line.code, line.id(2), line.id(3)) {
        (command::SWITCHES, 0, _) => range.map(|id| Deed::Raise(Fact::Switch(id), 1.0)).collect(),
        (command::VARIABLES, 0, 0) => {
            range.map(|id| Deed::Raise(Fact::Variable(id), line.id(4) as f64)).collect()
        }
        (command::VARIABLES, 1, 0) => {
            range.map(|id| Deed::Add(Fact::Variable(id), line.id(4) as f64)).collect()
        }
        (command::SELF_SWITCH, ..) if line.id(1) == 0 => {
            vec![Deed::Raise(Fact::SelfSwitch(event, line.parameters[0].to_string()), 1.0)]
        }
        _ => Vec::new(),
    }
}

/// The commands after the one at `at`, to the end of its branch.
fn rest_of_branch(list: &[Command], at: usize) -> impl Iterator<Item = &Command> {
    list[at..].iter().take_while(move |line| line.indent >= list[at].indent)
}

pub fn steps(list: &[Command], needs: &[Need], event: [usize; 2]) -> Result<Vec<Step>> {
    let is_trade = list.iter().any(|line| line.code == command::GOLD && line.id(0) == 1);
    let (mut steps, mut branches) = (Vec::new(), Vec::<Branch>::new());
    // For each indent, whether an earlier choice there has moved the story.
    let mut has_chosen = std::collections::BTreeMap::new();
    let mut party_read_to = 0;
    for (at, line) in list.iter().enumerate() {
        let closed = branches.get(line.indent).and_then(|branch| branch.need.clone());
        branches.resize_with(line.indent.min(list.len()), Branch::default);
        let is_passed_over = branches.iter().any(|branch| branch.is_passed_over);
        let is_gift = !is_trade && !is_passed_over && !branches.iter().any(|branch| branch.is_unsure);
        let is_chosen = branches.iter().any(|branch| branch.is_choice);
        let mut deeds = if is_passed_over { Vec::new() } else { progress(line, event) };
        let mut opened = None;
        match line.code {
            command::IF => {
                let need = branch_need(line, event);
                let is_unsure = !matches!(need, Some(Need { fact: Fact::Switch(_) | Fact::Holds(_), .. }));
                opened = Some(Branch { need, is_unsure, ..Branch::default() });
            }
            command::ELSE => {
                let need = closed.filter(|need| matches!(need.fact, Fact::Switch(_))).map(Need::negated);
                opened = Some(Branch { is_unsure: need.is_none(), need, ..Branch::default() });
            }
            command::CHOICES => drop(has_chosen.insert(line.indent, false)),
            command::WHEN | command::WHEN_CANCELLED => {
                let mut inside = list[at + 1..].iter().take_while(|inner| inner.indent > line.indent);
                let moves_story = inside.any(|inner| {
                    [command::PARTY, command::SWITCHES].contains(&inner.code) || gain(inner).is_some()
                });
                let is_passed_over = has_chosen.get(&line.indent) == Some(&true);
                has_chosen.insert(line.indent, is_passed_over || moves_story);
                opened = Some(Branch { is_choice: true, is_passed_over, ..Branch::default() });
            }
            command::IF_ESCAPED | command::IF_LOST => {
                opened = Some(Branch { is_passed_over: true, ..Branch::default() });
            }
            command::PARTY if !is_passed_over && at >= party_read_to => {
                // Changes with no battle or transfer between them are one.
                let is_alongside =
                    |next: &&Command| ![command::BATTLE, command::TRANSFER].contains(&next.code);
                let run = rest_of_branch(list, at).take_while(is_alongside).collect::<Vec<_>>();
                let run = run.split(|next| next.indent > line.indent).next().unwrap_or(&[]);
                party_read_to = at + run.len();
                let changes = || run.iter().filter(|next| next.code == command::PARTY);
                let [joins, leaves] = [0, 1]
                    .map(|how| changes().filter(|next| next.id(1) == how).map(|next| next.id(0)).collect());
                deeds.push(Deed::Party { joins, leaves, is_chosen });
            }
            command::TRANSFER if line.id(0) == 0 => deeds.push(Deed::Transfer(line.id(1))),
            command::CALL => deeds.push(Deed::Call(line.id(0))),
            command::BATTLE if line.id(0) == 0 => deeds.push(Deed::Battle(line.id(1))),
            command::SHOP => {
                let more = list[at + 1..].iter().take_while(|next| next.code == command::MORE_GOODS);
                let sales = std::iter::once(line).chain(more).map(sale).collect::<Option<_>>();
                deeds.push(Deed::Shop(
                    sales.ok_or_else(|| {
                        error!("cannot read a shop's goods; choose them again in RPG Maker")
                    })?,
                ));
            }
            command::GOLD if is_gift => deeds.extend(gain(line).map(Deed::Gold)),
            command::ITEMS..=command::ARMORS if gain(line).is_some_and(|count| count > 0.0) => {
                let goods = (KINDS[(line.code - command::ITEMS) as usize], line.id(0));
                deeds.push(Deed::Raise(Fact::Holds(goods), 1.0));
                deeds.extend(is_gift.then_some(Deed::Find(goods)));
            }
            command::SKILL if !is_passed_over && (line.id(0), line.id(2)) == (0, 0) => {
                deeds.push(Deed::Teach { actor: line.id(1), skill: line.id(3) });
            }
            _ => {}
        }
        let needs = || needs.iter().chain(branches.iter().flat_map(|branch| &branch.need)).cloned().collect();
        steps.extend(deeds.into_iter().map(|deed| Step { needs: needs(), deed }));
        branches.extend(opened);
    }
    Ok(steps)
}
