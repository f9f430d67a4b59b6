//! How often each item is in a cheapest win.

use crate::balance::{ItemRow, Verdict};
use crate::report::plot::{Axis, Ink, Key, Plot, shortened};
use crate::words::{counted, percent};
use itertools::Itertools;

const MOST_BARS: usize = 44;
const BAR_PITCH: f64 = 17.0;

pub fn draw(items: &[ItemRow], winnable: u64) -> String {
    let shown = items
        .iter()
        .sorted_by_key(|row| std::cmp::Reverse((row.worth.best_for, row.worth.needed_for)))
        .take(MOST_BARS)
        .collect_vec();
    let which = if shown.len() < items.len() {
        format!("The {} most used of {} items", shown.len(), items.len())
    } else {
        "Every item".into()
    };
    let mut plot =
        Plot::new("items", "Item usage", &format!("{which}, over {}", counted(winnable, "winnable boss")));
    plot.legend(
        0.0,
        &[
            (Key::Area(Ink::Blue.fill()), "In every cheapest win"),
            (Key::Area(Ink::PaleBlue.fill()), "In one of several equally cheap"),
        ],
    );

    let share = |bosses: u64| 100.0 * bosses as f64 / winnable.max(1) as f64;
    let middle = |rank: usize| (shown.len() - rank) as f64 - 0.5;
    let ticks =
        shown.iter().enumerate().map(|(rank, row)| (middle(rank), shortened(&row.item.name, 24))).collect();
    let names = Axis { title: "Item".into(), low: 0.0, high: shown.len().max(1) as f64, ticks };
    // The longest bar leaves room for its label.
    let most = share(shown.first().map_or(0, |row| row.worth.best_for));
    let mut shares = Axis::up_to("Share of winnable bosses (%)", most * 1.12);
    shares.ticks.retain(|(share, _)| *share <= 100.0);
    plot.axes(shares, names, shown.len().max(3) as f64 * BAR_PITCH, false);
    for (rank, row) in shown.iter().enumerate() {
        let ((left, y), best) = (plot.at(0.0, middle(rank)), row.worth.best_for);
        for (bosses, ink) in [(best, Ink::PaleBlue), (row.worth.needed_for, Ink::Blue)] {
            plot.rectangle((left, y - 6.0), (plot.at(share(bosses), 0.0).0, y + 6.0), &ink.fill());
        }
        let (ink, label) = if row.verdict == Verdict::Dead {
            (Ink::Orange, "dead".into())
        } else {
            (Ink::Muted, percent(best.into(), winnable.into()))
        };
        plot.text((plot.at(share(best), 0.0).0 + 5.0, y + 4.5), ink, "", &label);
    }
    plot.finish()
}
