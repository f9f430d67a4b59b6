//! Level and gold along the route, against what each boss needs.

use super::plot::{CLEAR, Ink, Key, Plot, Width};
use super::{Scale, basis_in_words};
use crate::analysis::Leg;
use crate::report::data::{Subject, odds_in_words};
use crate::words::{capitalized, counted, grouped};
use itertools::Itertools;

/// One area in one of the two panels.
struct Bar {
    /// On arrival, and after any grinding.
    held: [f64; 2],
    /// What the win takes.
    needed: Option<f64>,
}

fn in_words(leg: &Leg, unit: &str) -> String {
    let mut text = format!("{}: arrives with {} {unit}", leg.area, grouped(leg.gold.to_f64().floor()));
    text.extend(leg.level.map(|level| format!(" at level {level}")));
    let survival = leg.survival.filter(|_| leg.fights > 0);
    text.extend(survival.map(|chance| format!(", surviving {}", odds_in_words(chance.value, chance.margin))));
    let Some(boss) = &leg.boss else { return text };
    text.extend(
        leg.chance.map(|chance| {
            format!(". Beats {boss} {} on arrival", odds_in_words(chance.value, chance.margin))
        }),
    );
    text + &match &leg.shopping {
        Some(buy) => {
            format!(". After {}, a win costs {} {unit}", counted(buy.grind, "extra fight"), grouped(buy.cost))
        }
        None => format!(". No grinding buys a win against {boss}"),
    }
}

fn panel(plot: &mut Plot, title: &str, legs: &[Leg], unit: &str, bar_of: impl Fn(&Leg) -> Bar) {
    let bars = legs.iter().map(bar_of).collect_vec();
    let figure = |Bar { held, .. }: &Bar| held.iter().map(|value| grouped(value.floor())).dedup().join(" → ");
    let labels = legs.iter().zip(&bars).map(|(leg, bar)| (leg.area.clone(), figure(bar))).collect_vec();
    let most = bars.iter().flat_map(|bar| bar.held.into_iter().chain(bar.needed)).fold(1.0, f64::max);
    let scale = Scale::between(title, 0.0, 1.06 * most, 1.0);
    let end = scale.high;
    plot.rows(scale, &labels);
    for (row, (leg, Bar { held: [arrival, ground], needed })) in legs.iter().zip(bars).enumerate() {
        plot.bar(row, 0.0, arrival.max(0.0), &Ink::Blue.fill());
        match leg.boss.is_some() && leg.shopping.is_none() {
            true => plot.bar(row, arrival.max(0.0), end, &plot.hatching()),
            false => plot.bar(row, arrival.max(0.0), ground.max(0.0), &Ink::Red.fill()),
        }
        if let Some(needed) = needed {
            plot.dot(plot.at(needed.max(0.0), row as f64 + 0.5), &Ink::Orange.fill());
        }
        plot.spot(plot.row(row), CLEAR, &in_words(leg, unit));
    }
}

pub fn draw(subject: &Subject, legs: &[Leg], width: Width) -> String {
    let (unit, noun) = (&subject.solver.game.cost_unit, subject.noun());
    let subtitle =
        format!("On reaching each area's {noun}{}", basis_in_words(legs.iter().map(|leg| leg.basis)));
    let mut plot = Plot::new("route", width, "The playthrough", &subtitle);
    plot.legend([
        (Key::Area(Ink::Blue.fill()), "On arrival"),
        (Key::Area(Ink::Red.fill()), "Gained by grinding"),
        (Key::Dot(Ink::Orange.fill()), "What the win takes"),
        (Key::Area(plot.hatching()), "No grinding is enough"),
    ]);
    if legs.iter().any(|leg| leg.level.is_some()) {
        panel(&mut plot, "Level", legs, unit, |leg| {
            let (arrival, buy) = (leg.level.unwrap_or(0), leg.shopping.as_ref());
            let reached = buy.and_then(|buy| buy.level).unwrap_or(arrival);
            // With no grinding, the route does not tell how much lower a level would do.
            let lowest = buy.and(leg.boss.as_deref()).and_then(|boss| subject.found_level(boss));
            let needed = if reached > arrival { Some(reached) } else { lowest };
            Bar {
                held: [arrival, reached].map(|level| level as f64),
                needed: needed.map(|level| level as f64),
            }
        });
    }
    panel(&mut plot, &capitalized(unit), legs, unit, |leg| {
        let buy = leg.shopping.as_ref();
        Bar {
            held: [leg.gold, buy.map_or(leg.gold, |buy| buy.gold)].map(|gold| gold.to_f64()),
            needed: buy.map(|buy| buy.cost.to_f64()),
        }
    });
    plot.finish()
}
