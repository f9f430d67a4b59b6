//! The cost of a win for each boss of the roster, at each level or each value of a player's stat.

use super::plot::{Key, Plot, Width, escaped};
use super::shades::Shades;
use super::{Scale, answer_in_words, basis_in_words};
use crate::report::Subject;
use crate::report::data::AxisSweep;
use crate::words::{capitalized, counted};
use itertools::Itertools;

const MOST_CELLS: usize = 2_500;
pub const UNKNOWN: &str = r##"fill="#8c959f" fill-opacity="0.3""##;
/// It must stand out on every shade, and on a light or a dark page.
const PAST_BUDGET: &str = r##"fill="#1f2328" stroke="#ffffff" pointer-events="none""##;

pub fn draw(subject: &Subject, sweep: &AxisSweep, width: Width) -> String {
    let (game, axis) = (&subject.solver.game, &sweep.axis);
    let (values, columns): (Vec<_>, Vec<_>) =
        sweep.held().map(|(value, roster)| (value.to_string(), roster)).unzip();
    let names = &subject.names[..columns[0].len().min(MOST_CELLS / columns.len())];
    let what = if axis.is_of_levels(subject) { "level".into() } else { format!("player {}", axis.stat) };
    let which = match names.len() {
        count if count < subject.names.len() => format!("the first {}", counted(count, subject.noun())),
        _ => format!("each {}", subject.noun()),
    };
    let affordable = if game.rules.budget.is_some() { " within the budget" } else { "" };
    let basis = basis_in_words(columns.iter().copied().flatten().map(|cell| cell.answer.basis));
    let subtitle = format!(
        "The cheapest win against {which}. On the right is the lowest {what} here that wins{affordable}{basis}"
    );
    let title = format!("{} needed at each {what}", capitalized(&game.cost_unit));
    let mut plot = Plot::new(&format!("by-{}", axis.stat), width, &title, &subtitle);
    let costs =
        columns.iter().flat_map(|column| &column[..names.len()]).filter_map(|cell| cell.answer.win_cost);
    let shades = Shades::new(&plot, costs.map(|cost| (cost, 1)));
    let mut keys = shades.keys();
    keys.extend(game.rules.budget.as_ref().map(|_| (Key::Dot(PAST_BUDGET.into()), "Past the budget".into())));
    let has_gaps = columns.iter().any(|column| column.iter().any(|cell| cell.gap.is_some()));
    keys.extend(has_gaps.then(|| (Key::Area(UNKNOWN.into()), "No win found".into())));
    plot.legend(keys);

    let labels =
        names.iter().enumerate().map(|(row, name)| (name.clone(), sweep.lowest_in_words(row))).collect_vec();
    plot.rows(Scale::of_labels(&capitalized(&what), &values), &labels);
    for (row, column) in (0..names.len()).cartesian_product(0..columns.len()) {
        let (cell, value, [x, y]) = (&columns[column][row], &values[column], [column as f64, row as f64]);
        let fill =
            if cell.gap.is_some() { UNKNOWN.into() } else { shades.paint(shades.band(cell.answer.win_cost)) };
        let paint = format!(r#"{fill} data-pick="{row}" data-at="{}={value}""#, escaped(&axis.stat));
        let tip = answer_in_words(&format!("{} at {what} {value}", names[row]), cell, subject);
        plot.spot([plot.at(x, y + 0.06), plot.at(x + 1.0, y + 0.94)], &paint, &tip);
        if cell.is_past_budget() {
            plot.dot(plot.at(x + 0.5, y + 0.5), PAST_BUDGET);
        }
    }
    plot.finish()
}
