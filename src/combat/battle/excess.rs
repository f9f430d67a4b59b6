//! Refusing a battle with too many states, and saying what makes it so.

use super::cast::{Cast, Field, FullHp, State};
use super::script::{Action, Script, Sink};
use crate::error::{Error, error};
use crate::game::{HP, Side};
use crate::words::{grouped, listed, quoted, shell_word};
use itertools::Itertools;
use rustc_hash::FxHashSet;
use std::cmp::Reverse;

/// A counter that has risen this often, and is still rising, is taken to have no cap.
const RUNAWAY_RISES: usize = 200;
/// Counters that a refusal names.
const MOST_NAMED: usize = 4;

/// The values that one counter was seen to have.
#[derive(Default)]
struct Census {
    field: Field,
    values: FxHashSet<i64>,
    highest: i64,
    rises: usize,
    /// Whether its highest value came in the later half of the states.
    is_rising: bool,
}

fn census<'a>(cast: &Cast, states: impl ExactSizeIterator<Item = &'a State>) -> Vec<Census> {
    let counters = (0..cast.field_count()).filter(|&field| cast.owner_and_name(field).1 != HP);
    let (mut all, half) =
        (counters.map(|field| Census { field, ..Census::default() }).collect_vec(), states.len() / 2);
    for (index, state) in states.enumerate() {
        for census in &mut all {
            let value = state.fields[census.field];
            census.values.insert(value);
            if value > census.highest {
                (census.highest, census.rises, census.is_rising) = (value, census.rises + 1, index > half);
            }
        }
    }
    all.into_iter()
        .filter(|census| census.values.len() > 1)
        .sorted_by_key(|census| Reverse(census.values.len()))
        .collect()
}

/// `states` are those found so far, in order.
pub fn refusal<'a>(
    cast: &Cast,
    script: &Script,
    full: &FullHp,
    states: impl ExactSizeIterator<Item = &'a State>,
) -> Error {
    let counters = census(cast, states);
    let called = |census: &Census| {
        let (owner, name) = cast.owner_and_name(census.field);
        format!("the {}'s {}", owner.side().name(), quoted(name))
    };
    let cap =
        |census: &Census| format!("as in a.{0} = min(a.{0} + 1, 10)", cast.owner_and_name(census.field).1);
    let riser = counters.iter().filter(|census| census.is_rising).max_by_key(|census| census.rises);
    if let Some(riser) = riser.filter(|riser| riser.rises >= RUNAWAY_RISES) {
        return error!(
            Formula: "the battle is past the limit of states, because {} keeps growing, to {} and on; cap it where it is raised, {}",
            called(riser),
            grouped(riser.highest),
            cap(riser)
        );
    }
    let [ours, theirs] = full.plane().map(grouped);
    let sizes = counters
        .iter()
        .map(|census| format!("{} or more values of {}", grouped(census.values.len()), called(census)));
    let cause = match counters.is_empty() {
        true => format!("{ours} by {theirs} hp"),
        false => format!("{ours} by {theirs} hp, for {}", listed(sizes, MOST_NAMED)),
    };
    let moves = script.bouts.iter().flat_map(|bout| bout.moves[Side::Player as usize].iter()).collect_vec();
    let changing = |census: &Census| {
        moves.iter().filter(|action| changes(action, census.field)).map(|action| &action.name).collect_vec()
    };
    let culprits = counters.iter().flat_map(changing).unique().collect_vec();
    let remedies = [
        Some("scale hp and hits down".into()),
        riser
            .filter(|riser| riser.rises > MOST_NAMED)
            .map(|riser| format!("cap {}, {}", called(riser), cap(riser))),
        (cast.foes.len() > 1).then(|| "fight fewer foes".into()),
        (!culprits.is_empty()).then(|| {
            format!("ban some of the moves {}", culprits.iter().map(|name| quoted(name)).join(", "))
        }),
    ];
    let error = error!(Limit: "the battle is past the limit of states, with {cause}; {}", remedies.into_iter().flatten().join(", or "));
    if culprits.is_empty() {
        error
    } else {
        error.flags(culprits.iter().map(|name| format!("--ban {}", shell_word(name))).join(" "))
    }
}

fn changes(action: &Action, field: Field) -> bool {
    action.uses.iter().any(|(spent, _)| *spent == field)
        || action.deed.ops.iter().any(|op| matches!(op.sink, Sink::Counter(changed, _) if changed == field))
}
