//! A fight's figures from its whole graph.

use crate::combat::exact::states::{Graph, Means, Solution};
use crate::combat::model::{Model, Policy};
use crate::combat::{Chance, Context, Ending, Figure, Measured, SLACK, Wanted};
use crate::error::{ErrorKind, Result};
use crate::game::{Decimal, HP};

pub fn measure(
    model: &Model,
    context: Context,
    wanted: Wanted,
    most_work: u64,
    work: &mut u64,
) -> Result<Measured> {
    let (rules, mut graph) = (&context.game.rules, Graph::default());
    let policy = rules.battle.fixed_tactics().map(|rows| Policy::new(model, rows));
    let mut solve = || {
        graph.explore(model, policy.as_ref(), most_work, context)?;
        let mut solution = Solution::new(&mut graph, model, most_work, context.progress)?;
        let chance = solution.chance();
        let is_win = chance + SLACK >= rules.confidence.to_f64()
            && (rules.confidence < Decimal::ONE || solution.is_certain());
        let mut measured = Measured {
            chance: Chance::exact(Decimal::nearest(chance)),
            unrounded_chance: chance,
            is_win,
            ..Measured::default()
        };
        if wanted.has_means() {
            set_means(&mut measured, solution.means(model, rules.move_names().count())?, model, context)?;
        }
        Ok(measured)
    };
    let measured: Result<Measured> = solve();
    *work += graph.work;
    let mut measured = measured?;
    if wanted.plain {
        let (mut plain, left) = (Graph::default(), most_work.saturating_sub(graph.work));
        let explored = plain.explore(model, Some(&Policy::plain(model)), left, context);
        measured.plain_chance =
            match explored.and_then(|()| Solution::new(&mut plain, model, left, context.progress)) {
                // It is only for comparison, so must not cost the answer.
                Err(error) if error.kind() != ErrorKind::Stopped => None,
                solution => Some(Decimal::nearest(solution?.chance())),
            };
    }
    Ok(measured)
}

/// The chance must be set.
pub fn set_means(
    measured: &mut Measured,
    Means { length, last, uses }: Means,
    model: &Model,
    context: Context,
) -> Result<()> {
    let total = |name: &str, fields: &dyn Fn(usize) -> f64| {
        model.layout.fields_of_members(name).into_iter().map(fields).sum::<f64>()
    };
    let hp_left = total(HP, &|field| last[field]);
    let fall = |name| {
        if measured.unrounded_chance > 0.0 {
            total(name, &|field| model.start.fields[field] as f64 - last[field])
        } else {
            0.0
        }
    };
    measured.spent = context.game.spent_names().into_iter().map(fall).map(Decimal::nearest).collect();
    measured.uses = uses;
    measured.ending = Some(match context.has_chance {
        true => Ending::of_means(length, hp_left)?,
        false => Ending {
            turns: Figure::Exact(length.round() as i64),
            hp_left: Figure::Exact(hp_left.round() as i64),
        },
    });
    Ok(())
}
