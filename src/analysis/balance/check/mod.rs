//! A game's flaws as a list: of its bosses, its items, its moves and its route.

mod bosses;
mod flaws;

pub use flaws::{Finding, Flaw, FlawCounts};

use super::campaign::{Leg, campaign, is_played_once};
use super::moves::{self, Loadouts, MoveRow, MoveVerdict};
use crate::analysis::{ItemFindings, Lineup, Verdict};
use crate::combat::Basis;
use crate::error::{Note, Result};
use crate::game::{Decimal, Game};
use crate::run::{Progress, Shard};
use crate::words::{counted, grouped, listed};

const MOST_DOMINATORS: usize = 5;

/// The findings of these kinds: by kind, and then in the order of the bosses, the shop, the moves or the route.
/// A boss that could not be checked for them is always listed.
///
/// A shard has its part of the bosses. The items, the moves and the route each fall whole to one shard.
pub fn check(lineup: &Lineup, flaws: &[Flaw], shard: Shard, progress: &dyn Progress) -> Result<Vec<Finding>> {
    let Lineup { solver, bosses, .. } = *lineup;
    let seeks = |part: u64, kinds: &[Flaw]| {
        shard.of(3).contains(&part) && kinds.iter().any(|kind| flaws.contains(kind))
    };
    let has_all_foes = is_played_once(bosses) && bosses.names_in_whole.is_none();
    let (mut findings, wins) = bosses::of_bosses(lineup, flaws, shard, progress)?;
    if seeks(0, &[Flaw::Dead, Flaw::Dominated, Flaw::MustHave]) {
        findings.extend(of_items(lineup, progress)?);
    }
    if seeks(1, &[Flaw::Useless, Flaw::Dominant]) && solver.game.rules.battle.moves.len() > 1 {
        findings.extend(
            moves::verdicts(lineup, Loadouts::Given(&wins), progress)?
                .iter()
                .filter_map(|row| of_move(&solver.game, row)),
        );
    }
    if seeks(2, &[Flaw::Grind, Flaw::Attrition]) && solver.game.route.is_some() && has_all_foes {
        findings.extend(campaign(solver, bosses, progress)?.iter().flat_map(|leg| of_leg(&solver.game, leg)));
    }
    findings.retain(|finding| flaws.contains(&finding.flaw) || finding.flaw == Flaw::Unanswered);
    findings.sort_by_key(|finding| finding.flaw);
    Ok(findings)
}

fn of_items(lineup: &Lineup, progress: &dyn Progress) -> Result<Vec<Finding>> {
    let items = ItemFindings::tried_out(lineup, false, progress)?;
    items.misfit_in_words().into_iter().for_each(|misfit| lineup.solver.note(Note::warning(misfit)));
    items.unjudged_dominance().into_iter().for_each(|caveat| lineup.solver.note(Note::remark(caveat)));
    let (unit, mut findings) = (&lineup.solver.game.cost_unit, Vec::new());
    for (row, doubt) in items.rows.iter().zip(items.doubts()) {
        let mut find = |flaw, detail, basis| {
            findings.push(Finding { flaw, subject: row.item.name.clone(), detail, basis })
        };
        if row.verdict == Verdict::Dead {
            let price = match row.break_even_cost() {
                Some(cost) if cost >= Decimal::default() => {
                    format!("; it breaks even at {} {unit}", grouped(cost))
                }
                Some(_) => ", even if free".into(),
                None => String::new(),
            };
            let detail =
                format!("in no cheapest win{price}{}{doubt}", if doubt.is_empty() { "" } else { "; " });
            find(Flaw::Dead, detail, row.basis());
        }
        // An item that the game requires is meant to be in every win.
        if row.verdict == Verdict::MustHave && !row.item.required {
            let (needing, all) = (grouped(row.worth.needed_for), counted(items.winnable, "winnable boss"));
            let only_way = Some(row.worth.only_way_for).filter(|&bosses| bosses > 0);
            let only_way = only_way.map(|bosses| format!(", and the only way to beat {}", grouped(bosses)));
            let detail =
                format!("in every cheapest win against {needing} of {all}{}", only_way.unwrap_or_default());
            find(Flaw::MustHave, detail, row.basis());
        }
        let better = items.dominators(row);
        if !better.is_empty() {
            let names = listed(better.iter().map(|item| &item.name), MOST_DOMINATORS);
            find(Flaw::Dominated, format!("no better and no cheaper than {names}"), Basis::Exact);
        }
    }
    Ok(findings)
}

fn of_move(game: &Game, row: &MoveRow) -> Option<Finding> {
    let (flaw, detail) = match row.verdict {
        MoveVerdict::Useless if row.uses == 0.0 => (Flaw::Useless, "it is never made".into()),
        MoveVerdict::Useless => (Flaw::Useless, "no chance falls by one point without it".into()),
        MoveVerdict::Dominant => {
            (Flaw::Dominant, format!("it takes {:.0}% of the turns", (100.0 * row.share?).floor()))
        }
        MoveVerdict::Useful | MoveVerdict::Unknown => return None,
    };
    let subject = if game.has_party() { format!("{}: {}", row.member, row.name) } else { row.name.clone() };
    Some(Finding { flaw, subject, detail, basis: row.basis })
}

fn of_leg(game: &Game, leg: &Leg) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut find =
        |flaw, detail, basis| findings.push(Finding { flaw, subject: leg.area.clone(), detail, basis });
    match (&leg.boss, &leg.shopping) {
        _ if leg.basis == Basis::None => {
            find(Flaw::Unanswered, "the route is too large to follow exactly".into(), Basis::None)
        }
        (Some(boss), Some(shopping)) if shopping.grind > leg.fights.into() => {
            let (extra, own) = (counted(shopping.grind, "extra fight"), grouped(leg.fights));
            find(Flaw::Grind, format!("{boss} takes {extra}, and the area has {own}"), leg.basis)
        }
        (Some(boss), None) => find(Flaw::Grind, format!("no grinding here is enough for {boss}"), leg.basis),
        _ => {}
    }
    if let Some(survival) = leg.survival.filter(|survival| survival.bounds()[1] < game.rules.confidence) {
        let (fights, chance) = (counted(leg.fights, "fight"), 100.0 * survival.value.to_f64());
        let detail =
            format!("the chance of surviving its {fights} is {:.1}%", (10.0 * chance).floor() / 10.0);
        find(Flaw::Attrition, detail, leg.weakest_basis());
    }
    findings
}
