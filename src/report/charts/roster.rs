//! The cost curve along the roster, with a named row for each boss and the budget over it.

use super::plot::{CLEAR, Ink, Key, Plot, Width};
use super::{answer_in_words, basis_in_words, cost_scale};
use crate::report::Contents;
use crate::report::data::Gap;
use crate::words::{counted, grouped};
use itertools::Itertools;

const MOST_ROWS: usize = 500;

pub fn draw(Contents { subject, roster, .. }: &Contents, width: Width) -> String {
    let (game, all) = (&subject.solver.game, subject.judged().enemies().len());
    let rows = &roster[..roster.len().min(MOST_ROWS)];
    let which = if rows.len() < all {
        format!("The first {}", counted(rows.len(), subject.noun()))
    } else {
        format!("Each {}", subject.noun())
    };
    let subtitle =
        format!("{which}, as it is met{}", basis_in_words(rows.iter().map(|row| row.own.answer.basis)));
    let mut plot = Plot::new("roster", width, "Cost along the roster", &subtitle);
    let mut keys = vec![(Key::Area(Ink::Blue.fill()), "Cheapest win")];
    keys.extend((!subject.is_costly()).then(|| (Key::Dot(Ink::Orange.fill()), "Dearest loss")));
    if game.rules.budget.is_some() {
        keys.extend([
            (Key::Line(Ink::Text.stroke(1.5)), "Budget"),
            (Key::Area(Ink::Red.fill()), "Past the budget"),
        ]);
    }
    keys.push((Key::Area(plot.hatching()), "No loadout wins"));
    plot.legend(keys);

    let answers = rows.iter().map(|row| &row.own.answer).collect_vec();
    let costs = answers.iter().flat_map(|answer| [answer.win_cost, answer.loss_cost, answer.budget]);
    let figures = rows.iter().map(|row| match row.own.answer.win_cost {
        Some(cost) => grouped(cost),
        None => row.own.gap.map_or("no win", Gap::name).into(),
    });
    let labels = subject.names.iter().cloned().zip(figures).collect_vec();
    let scale = cost_scale(&game.cost_unit, costs);
    let end = scale.high;
    plot.rows(scale, &labels);
    let mut budgets = Vec::new();
    for (row, answer) in answers.iter().enumerate() {
        match answer.win_cost {
            Some(win) => {
                plot.bar(row, 0.0, win.to_f64(), &Ink::Blue.fill());
                if let Some(budget) = answer.budget.filter(|&budget| budget < win) {
                    plot.bar(row, budget.to_f64().max(0.0), win.to_f64(), &Ink::Red.fill());
                }
            }
            None if rows[row].own.gap.is_some() => {}
            None => plot.bar(row, 0.0, end, &plot.hatching()),
        }
        if let Some(loss) = answer.loss_cost {
            plot.dot(plot.at(loss.to_f64(), row as f64 + 0.5), &Ink::Orange.fill());
        }
        if let Some(budget) = answer.budget {
            budgets.extend([row, row + 1].map(|edge| plot.at(budget.to_f64().max(0.0), edge as f64)));
        }
    }
    plot.line(budgets, &Ink::Text.stroke(1.5));
    for (index, row) in rows.iter().enumerate() {
        let paint = format!(r#"{CLEAR} data-boss="{index}""#);
        plot.spot(plot.row(index), &paint, &answer_in_words(&subject.names[index], &row.own, subject));
    }
    plot.finish()
}
