//! How often each item is in a cheapest win, slot by slot.

use super::plot::{CLEAR, Ink, Key, Plot, Width};
use super::{Scale, basis_in_words};
use crate::analysis::{ItemFindings, ItemRow, Verdict};
use crate::words::{counted, grouped, percent};
use itertools::Itertools;
use std::cmp::Reverse;

/// A shop with no more items than this shows them all; a larger one shows each slot's most used.
const MOST_BARS: usize = 60;
const LEAST_PER_SLOT: usize = 3;
const MOST_SLOTS: usize = 40;

enum Entry<'a> {
    Slot(&'a str),
    Item(&'a ItemRow<'a>),
    Others { all: usize, dead: usize },
}

fn entries<'a>(rows: &'a [ItemRow<'a>]) -> Vec<Entry<'a>> {
    let slots = rows.chunk_by(|a, b| std::ptr::eq(a.slot, b.slot)).take(MOST_SLOTS).collect_vec();
    let per_slot =
        if rows.len() <= MOST_BARS { MOST_BARS } else { (MOST_BARS / slots.len()).max(LEAST_PER_SLOT) };
    let mut entries = Vec::new();
    for slot in slots {
        let ranked = slot
            .iter()
            .sorted_by_key(|row| Reverse((row.worth.best_for, row.worth.needed_for)))
            .collect_vec();
        let (shown, others) = ranked.split_at(per_slot.min(ranked.len()));
        entries.push(Entry::Slot(&slot[0].slot.name));
        entries.extend(shown.iter().map(|row| Entry::Item(row)));
        if !others.is_empty() {
            let dead = others.iter().filter(|row| row.verdict == Verdict::Dead).count();
            entries.push(Entry::Others { all: others.len(), dead });
        }
    }
    entries
}

pub fn draw(items: &ItemFindings, noun: &str, width: Width) -> String {
    let (winnable, fits) = (items.winnable, items.misfit.is_none());
    let subtitle = match fits {
        true => {
            let basis = basis_in_words(items.rows.iter().map(ItemRow::basis));
            format!("By slot, over {}{basis}", counted(winnable, &format!("winnable {noun}")))
        }
        false => "The bosses do not fit this shop, so an unused item may still be a good one".into(),
    };
    let mut plot = Plot::new("items", width, "Item usage", &subtitle);
    plot.legend([
        (Key::Area(Ink::Blue.fill()), "In every cheapest win"),
        (Key::Area(Ink::PaleBlue.fill()), "In one of several equally cheap"),
    ]);

    let (entries, unused) = (entries(&items.rows), if fits { "dead" } else { "unused" });
    let label = |entry: &Entry| match entry {
        Entry::Slot(_) => Default::default(),
        Entry::Item(row) if row.verdict == Verdict::Dead => (row.item.name.clone(), unused.into()),
        Entry::Item(row) => (row.item.name.clone(), percent(row.worth.best_for.into(), winnable.into())),
        Entry::Others { all, dead } => {
            (format!("{} more", grouped(all)), format!("{} {unused}", grouped(dead)))
        }
    };
    let share = |bosses: u64| 100.0 * bosses as f64 / winnable.max(1) as f64;
    let most = items.rows.iter().map(|row| row.worth.best_for).max().unwrap_or(0);
    plot.rows(Scale::up_to("% of those", share(most)), &entries.iter().map(label).collect_vec());
    for (index, entry) in entries.iter().enumerate() {
        match entry {
            Entry::Slot(name) => plot.heading(index, name),
            Entry::Item(ItemRow { item, worth, .. }) => {
                plot.bar(index, 0.0, share(worth.best_for), &Ink::PaleBlue.fill());
                plot.bar(index, 0.0, share(worth.needed_for), &Ink::Blue.fill());
                let tip = format!(
                    "{}, {} {}: in a cheapest win against {}, and needed for {}",
                    item.name,
                    grouped(item.cost),
                    items.solver.game.cost_unit,
                    counted(worth.best_for, noun),
                    grouped(worth.needed_for)
                );
                plot.spot(plot.row(index), CLEAR, &tip);
            }
            Entry::Others { .. } => {}
        }
    }
    plot.finish()
}
