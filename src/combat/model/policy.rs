//! Rows of tactics, ready for one model.

use super::compiled::{Model, Rule};
use super::layout::Team;
use crate::game::{Tactic, is_called};
use crate::words::position_of;

pub struct Row {
    /// The move's place among its maker's.
    pub slot: usize,
    /// Those that have the row's name.
    pub targets: Team,
    pub when: Option<Rule>,
    pub prefer: Option<Rule>,
    /// Among the tactics. A move that is taken as listed has none.
    pub number: Option<usize>,
}

/// By member: the rows that it goes through.
pub struct Policy(pub(super) Vec<Vec<Row>>);

impl Policy {
    /// These rows, and then each move as listed.
    pub fn new(model: &Model, tactics: &[Tactic]) -> Self {
        Self::of_moves(model, tactics, |_| true)
    }

    /// Each member takes its first open move that uses nothing.
    pub fn plain(model: &Model) -> Self {
        Self::of_moves(model, &[], |uses_nothing| uses_nothing)
    }

    fn of_moves(model: &Model, tactics: &[Tactic], keeps: fn(bool) -> bool) -> Self {
        let (layout, everyone) = (&*model.layout, Team(u64::MAX));
        let rows_of = |member: usize| {
            let fighter = &layout.fighters[member];
            let own = tactics
                .iter()
                .enumerate()
                .filter(|(_, row)| row.member.is_empty() || is_called(&fighter.name, &row.member));
            let written = own.filter_map(|(number, row)| {
                let is_named = |&other: &usize| {
                    [&layout.fighters[other].kind, &layout.fighters[other].name]
                        .iter()
                        .any(|name| is_called(name, &row.target))
                };
                Some(Row {
                    slot: position_of(&row.move_name, fighter.moves.iter().map(|own| own.name.as_str()))?,
                    targets: if row.target.is_empty() {
                        everyone
                    } else {
                        (0..layout.fighters.len()).filter(is_named).collect()
                    },
                    when: Rule::of(row.when.as_ref(), layout),
                    prefer: Rule::of(row.prefer.as_ref(), layout),
                    number: Some(number),
                })
            });
            let listed = fighter.moves.iter().enumerate().filter(|(_, own)| keeps(own.uses.is_empty())).map(
                |(slot, own)| Row {
                    slot,
                    targets: everyone,
                    when: None,
                    prefer: Rule::of(own.prefer.as_ref(), layout),
                    number: None,
                },
            );
            written.chain(listed).collect()
        };
        Self(layout.members.map(rows_of).collect())
    }
}
