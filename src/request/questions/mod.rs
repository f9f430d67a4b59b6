//! A file for each command that writes a table: its options, and its answer.

mod best;
mod campaign;
mod check;
mod diff;
mod fight;
mod frontier;
mod items;
mod loadouts;
mod moves;
mod plan;
mod sweep_bosses;
mod sweep_potions;
mod tactics;
mod tune;

pub use {
    best::Best, campaign::Campaign, check::Check, diff::Diff, fight::Fight, frontier::Frontier, items::Items,
    loadouts::Loadouts, moves::Moves, plan::Plan, sweep_bosses::SweepBosses, sweep_potions::SweepPotions,
    tactics::Tactics, tune::Tune,
};

use super::form::{Flag, Form, Options, text};
use super::options::RunOptions;
use super::session::{Client, Session};
use crate::error::Result;
use std::sync::Arc;

/// The commands that write a table.
pub static COMMANDS: &[Command] = &[
    Command::of::<SweepBosses>("sweep bosses"),
    Command::of::<SweepPotions>("sweep potions"),
    Command::of::<Fight>("fight"),
    Command::of::<Tactics>("tactics"),
    Command::of::<Plan>("plan"),
    Command::of::<Loadouts>("loadouts"),
    Command::of::<Frontier>("frontier"),
    Command::of::<Best>("best"),
    Command::of::<Items>("items"),
    Command::of::<Moves>("moves"),
    Command::of::<Campaign>("campaign"),
    Command::of::<Check>("check"),
    Command::of::<Tune>("tune"),
    Command::of::<Diff>("diff"),
];

pub trait Question: Send + Sync {
    fn answer(&self, session: &mut Session) -> Result<Status>;
}

/// How a command ended, as its exit status.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    /// It wrote its table.
    Passed = 0,
    /// It wrote its table, and found what a script should stop for.
    Failed = 1,
}

impl Status {
    fn failed_if(has_failed: bool) -> Self {
        if has_failed { Self::Failed } else { Self::Passed }
    }
}

/// A question, with the options that every table has.
pub struct Asked<Q> {
    pub question: Q,
    pub columns: Vec<String>,
    pub run: RunOptions,
}

impl<Q: Options> Options for Asked<Q> {
    fn read(form: &mut Form) -> Self {
        let question = Q::read(form);
        form.heading("Output");
        let columns = form.flag("columns", "A,B", "Only these columns, in this order").list(text);
        Self { question, columns, run: RunOptions::read(form) }
    }
}

impl<Q> Asked<Q> {
    pub fn session(&self, client: Arc<dyn Client>) -> Session {
        let mut session = Session::new(client, self.run.quiet);
        session.columns.clone_from(&self.columns);
        session
    }
}

/// A command that writes a table.
#[derive(Debug)]
pub struct Command {
    /// Its words, such as `sweep bosses`.
    pub name: &'static str,
    pub(super) read: fn(&mut Form) -> Asked<Box<dyn Question>>,
}

impl Command {
    const fn of<Q: Question + Options + 'static>(name: &'static str) -> Self {
        Self {
            name,
            read: |form| {
                let Asked { question, columns, run } = Asked::<Q>::read(form);
                Asked { question: Box::new(question), columns, run }
            },
        }
    }

    /// One of [`COMMANDS`].
    pub fn named(name: &str) -> Option<&'static Self> {
        COMMANDS.iter().find(|command| command.name == name)
    }

    /// The flags that its request may have.
    pub fn flags(&self) -> Vec<Flag> {
        Form::flags(self.read)
    }
}
