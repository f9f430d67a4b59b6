//! A troop's event pages, as far as they can be modelled.

use super::data::{Beat, Command, TroopPage, command, entry, id};
use super::project::Project;
use std::collections::BTreeSet;

/// Common events that call each other any deeper are left out.
const DEEPEST_CALL: usize = 3;

#[derive(Clone, Copy)]
pub enum Who {
    /// By the place in the troop, from 1; `None` for all.
    Enemy(Option<usize>),
    Actor(Option<usize>),
}

#[derive(Clone, Copy)]
pub enum Change {
    Hp {
        amount: f64,
        may_kill: bool,
    },
    Mp(f64),
    Tp(f64),
    AddState(usize),
    RemoveState(usize),
    Recover,
    Appear,
    /// Into the enemy of that id.
    Transform(usize),
    Switch(usize, bool),
}

#[derive(Default)]
pub struct Page {
    /// From 1.
    pub number: usize,
    pub span: u8,
    pub is_at_turn_end: bool,
    pub turn: Option<Beat>,
    /// Whose hp must be at most that share.
    pub hp_mark: Option<(Who, f64)>,
    pub switch: Option<usize>,
    pub changes: Vec<(Who, Change)>,
}

/// The words for a command that changes a fight, and is not modelled.
fn unmodelled(code: u32) -> Option<&'static str> {
    Some(match code {
        command::FORCE_ACTION => "a forced action",
        command::ABORT | command::GAME_OVER => "an early end",
        command::PARTY => "a change of party",
        command::SCRIPT..=command::MZ_PLUGIN => "a script or a plugin's command",
        command::ITEMS..=command::ARMORS => "a change of items",
        // Levels, parameters, skills, equipment and class.
        316..=319 | 321 => "a change to an actor",
        command::ACTOR_HP..=command::ACTOR_RECOVERY | command::ACTOR_TP | command::ENEMY_TP => {
            "a change by a variable"
        }
        command::ENEMY_HP..=command::TRANSFORM => "a change by a variable",
        _ => return None,
    })
}

fn change(line: &Command) -> Option<(Who, Change)> {
    let is_for_actors = line.code <= command::ACTOR_TP;
    let (who, at) = match is_for_actors {
        true if line.id(0) != 0 => return None,
        true => (Who::Actor(Some(line.id(1)).filter(|id| *id > 0)), 2),
        false => (Who::Enemy(line.parameters[0].as_u64().map(|index| index as usize + 1)), 1),
    };
    let change = match line.code {
        command::ACTOR_HP | command::ENEMY_HP => {
            Change::Hp { amount: line.amount(at)?, may_kill: line.parameters[at + 3] == true }
        }
        command::ACTOR_MP | command::ENEMY_MP => Change::Mp(line.amount(at)?),
        command::ACTOR_TP | command::ENEMY_TP => Change::Tp(line.amount(at)?),
        command::ACTOR_STATE | command::ENEMY_STATE if line.id(at) == 0 => Change::AddState(line.id(at + 1)),
        command::ACTOR_STATE | command::ENEMY_STATE => Change::RemoveState(line.id(at + 1)),
        command::ACTOR_RECOVERY | command::ENEMY_RECOVERY => Change::Recover,
        command::APPEAR => Change::Appear,
        command::TRANSFORM => Change::Transform(line.id(1)),
        _ => return None,
    };
    Some((who, change))
}

/// What a list of commands does to a fight.
#[derive(Default)]
pub struct Reading {
    changes: Vec<(Who, Change)>,
    left_out: BTreeSet<&'static str>,
}

impl Reading {
    /// Only the switches that are `heeded` can matter.
    fn take(
        &mut self,
        project: &Project,
        list: &[Command],
        heeded: &BTreeSet<usize>,
        depth: usize,
        is_sure: bool,
    ) {
        for line in list {
            let is_sure = is_sure && line.indent == 0;
            let mut changes = Vec::from_iter(change(line));
            match line.code {
                command::SWITCHES => {
                    let set = heeded.iter().filter(|id| (line.id(0)..=line.id(1)).contains(id));
                    changes =
                        set.map(|&id| (Who::Enemy(None), Change::Switch(id, line.id(2) == 0))).collect();
                }
                command::CALL if depth == DEEPEST_CALL => drop(self.left_out.insert("a common event")),
                command::CALL => {
                    let called =
                        entry(&project.common_events, line.id(0)).map_or(&[][..], |event| &event.list);
                    self.take(project, called, heeded, depth + 1, is_sure);
                }
                code if changes.is_empty() => self.left_out.extend(unmodelled(code)),
                _ => {}
            }
            if is_sure {
                self.changes.append(&mut changes);
            } else if !changes.is_empty() {
                self.left_out.insert("a change in a branch");
            }
        }
    }
}

/// Whether a common event does anything to a fight but show it, or sets a switch.
pub fn changes_a_fight(project: &Project, event: usize) -> bool {
    let list = entry(&project.common_events, event).map_or(&[][..], |event| &event.list);
    let mut reading = Reading::default();
    reading.take(project, list, &BTreeSet::new(), 0, true);
    !reading.changes.is_empty() || !reading.left_out.is_empty()
}

/// The switch that a page waits for.
pub fn switch_of(page: &TroopPage) -> Option<usize> {
    (page.conditions["switchValid"] == true).then(|| id(&page.conditions["switchId"]))
}

/// The pages that change the fight, and words for what is left out of them.
pub fn read(project: &Project, pages: &[TroopPage], heeded: &BTreeSet<usize>) -> (Vec<Page>, Vec<String>) {
    let (mut read, mut left_out) = (Vec::new(), Vec::new());
    for (index, page) in pages.iter().enumerate() {
        let (is_set, number) = (|key| page.conditions[key] == true, |key| id(&page.conditions[key]));
        // The engine never runs a page with no condition.
        if !["turnEnding", "turnValid", "enemyValid", "actorValid", "switchValid"].into_iter().any(is_set) {
            continue;
        }
        let mut reading = Reading::default();
        reading.take(project, &page.list, heeded, 0, true);
        let share = |key| number(key) as f64 / 100.0;
        let enemy =
            is_set("enemyValid").then(|| (Who::Enemy(Some(number("enemyIndex") + 1)), share("enemyHp")));
        let actor = is_set("actorValid").then(|| (Who::Actor(Some(number("actorId"))), share("actorHp")));
        if enemy.is_some() && actor.is_some() && !reading.changes.is_empty() {
            reading = Reading { left_out: ["a test of two fighters' hp"].into(), ..Reading::default() };
        }
        left_out.extend(reading.left_out.iter().map(|what| format!("{what} in a battle event")));
        if !reading.changes.is_empty() {
            read.push(Page {
                number: index + 1,
                span: page.span,
                is_at_turn_end: is_set("turnEnding"),
                turn: is_set("turnValid")
                    .then(|| Beat { first: number("turnA") as u32, every: number("turnB") as u32 }),
                hp_mark: enemy.or(actor),
                switch: switch_of(page),
                changes: reading.changes,
            });
        }
    }
    (read, left_out)
}
