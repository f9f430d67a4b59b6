//! One pass over the classes gives the answers along the whole hp axis, as a few steps.
//!
//! Each class goes in the bin for the number of swept hp values that it beats. At the `h`-th value the
//! bins above `h` win and the others lose, so one pass up gives the dearest losses and one pass down
//! the cheapest wins. With hp `10, 20, 30` and reaches `5, 25, 99`:
//!
//! ```text
//! bin      0    2    3
//! step     hp 10..20: bins 2 and 3 win     hp 30: bin 3 wins
//! ```

use super::endurance::{EnduranceCache, Merged, merge};
use super::{Gear, Member, Tally, bins::Bins};
use crate::combat::duel::{Attack, Defence, Evaluator, Fighter, Guard, reach_without_chance};
use crate::combat::{self, Opening};
use crate::error::{ErrorKind, Result, bail};
use crate::game::Range;
use crate::run::{Progress, go_on};
use crate::search::{Entrant, Goal, Pick, Standing, Step, shop::stock::Stock};
use std::sync::Arc;

/// A gear's classes as one evaluator sees them. Each side is redone only when the evaluator says that it changed.
struct Armed<'a> {
    progress: &'a dyn Progress,
    gear: Arc<Gear>,
    attacks: Vec<Attack>,
    guards: Vec<Guard>,
    /// The evaluator's, when the attacks and the guards were worked out.
    epochs: [Option<u64>; 2],
    /// The last group's merged list.
    merged: Option<(u64, Option<Arc<Merged>>)>,
}

impl<'a> Armed<'a> {
    fn new(gear: Arc<Gear>, progress: &'a dyn Progress) -> Self {
        let (attacks, guards, epochs, merged) = Default::default();
        Self { progress, gear, attacks, guards, epochs, merged }
    }

    /// Only with chance can one boss take long enough to be worth stopping.
    #[inline]
    fn go_on(&self, evaluator: &Evaluator) -> Result<()> {
        if evaluator.has_chance() { go_on(self.progress) } else { Ok(()) }
    }

    fn update_attacks(&mut self, evaluator: &mut Evaluator) -> Result<()> {
        if self.epochs[0].take() != Some(evaluator.epochs()[0]) {
            let attack = |totals| self.go_on(evaluator).and_then(|()| evaluator.attack(totals));
            self.attacks = self.gear.attacks.iter().map(attack).collect::<Result<_>>()?;
        }
        self.epochs[0] = Some(evaluator.epochs()[0]);
        Ok(())
    }

    fn update_guards(&mut self, evaluator: &mut Evaluator) -> Result<()> {
        if self.epochs[1].take() != Some(evaluator.epochs()[1]) {
            let guard = |totals| self.go_on(evaluator).and_then(|()| evaluator.guard(totals));
            self.guards = self.gear.guards.iter().map(guard).collect::<Result<_>>()?;
        }
        self.epochs[1] = Some(evaluator.epochs()[1]);
        Ok(())
    }

    /// Gets ready for [`Self::sort_into`], and returns the most tallies that it will add.
    fn prepare(
        &mut self,
        evaluator: &mut Evaluator,
        group: Option<u64>,
        cache: &EnduranceCache,
    ) -> Result<usize> {
        let previous = self.merged.take();
        if let Some(group) = group {
            let list = match previous {
                Some((same, Some(list))) if same == group => Some(list),
                _ => match cache.find(group) {
                    Ok(list) => Some(list),
                    Err(has_room) if has_room || previous.is_some_and(|(same, _)| same == group) => {
                        self.update_guards(evaluator)?;
                        let defences = self.gear.bands.iter().map(|band| {
                            evaluator.defence(evaluator.body(self.guards[band.guard as usize], band.hp_bonus))
                        });
                        merge(&self.gear, &defences.collect::<Vec<_>>())
                            .inspect(|list| cache.keep(group, list))
                    }
                    Err(_) => None,
                },
            };
            self.merged = Some((group, list));
        }
        self.update_attacks(evaluator)?;
        match &self.merged {
            Some((_, Some(list))) => Ok(list.defences.len()),
            _ => self.update_guards(evaluator).map(|()| self.gear.len()),
        }
    }

    /// [`Self::sort_into`] a bin for each reach in the window.
    fn sort_by_reach(
        &self,
        bins: &mut Bins,
        evaluator: &mut Evaluator,
        (low, high): (i64, i64),
    ) -> Result<()> {
        self.sort_into(bins, evaluator, (low, high), |reach| (reach - low) as u64, |bin| low + bin as i64 + 1)
    }

    /// Adds the classes to the bins that their reaches, held to the window, belong in. `least_after`
    /// gives the least reach of the bin after one, which must not be the last.
    #[inline]
    fn sort_into(
        &self,
        bins: &mut Bins,
        evaluator: &mut Evaluator,
        (low, high): (i64, i64),
        bin_of: impl Fn(i64) -> u64,
        least_after: impl Fn(u64) -> i64,
    ) -> Result<()> {
        let Some((_, Some(merged))) = &self.merged else {
            for band in &self.gear.bands {
                self.go_on(evaluator)?;
                let defence =
                    evaluator.defence(evaluator.body(self.guards[band.guard as usize], band.hp_bonus));
                for (tally, &attack) in
                    self.gear.tallies[band.classes()].iter().zip(&self.gear.attack_indices[band.classes()])
                {
                    let fighter = Fighter::without_body(self.attacks[attack as usize], defence);
                    bins.add(bin_of(evaluator.reach(fighter, low..=high)?), tally);
                }
            }
            return Ok(());
        };
        for (std::ops::Range { mut start, end }, &attack) in merged.attacks().zip(&self.attacks) {
            let reach = |defence: &Defence| reach_without_chance(attack, *defence);
            while start < end {
                let own = reach(&merged.defences[start]).max(low).min(high);
                let (bin, later) = (bin_of(own), &merged.defences[start + 1..end]);
                let alike = if own == high {
                    later.len()
                } else {
                    let limit = least_after(bin);
                    later.iter().take_while(|defence| reach(defence) < limit).count()
                };
                bins.add(bin, &merged.tally(start..start + 1 + alike, end));
                start += 1 + alike;
            }
        }
        Ok(())
    }
}

/// Its buffers are reused from one matchup to the next; it must stay with one evaluator.
pub struct Scan<'a> {
    armed: Armed<'a>,
    pub guard_group: Option<u64>,
    by_reach: Bins,
    by_beaten: Bins,
}

impl<'a> Scan<'a> {
    pub fn new(progress: &'a dyn Progress) -> Self {
        let (gear, guard_group, by_reach, by_beaten) = Default::default();
        Self { armed: Armed::new(gear, progress), guard_group, by_reach, by_beaten }
    }

    pub fn wear(&mut self, gear: Arc<Gear>) {
        self.armed = Armed::new(gear, self.armed.progress);
    }

    /// Whether a pass over the classes fits a boss's share of work.
    pub fn fits_share(
        &mut self,
        evaluator: &mut combat::Evaluator,
        boss_hp: i64,
        effort: f64,
    ) -> Result<bool> {
        let (armed, evaluator) = (&mut self.armed, duel(evaluator)?);
        match armed.update_attacks(evaluator).and_then(|()| armed.update_guards(evaluator)) {
            Err(error) if error.kind() == ErrorKind::Limit && evaluator.is_full() => Ok(false),
            result => result.map(|()| evaluator.fit_share(&armed.attacks, &armed.guards, boss_hp, effort)),
        }
    }

    pub fn staircase(
        &mut self,
        evaluator: &mut Evaluator,
        stock: &Stock,
        hp: &Range,
        cache: &EnduranceCache,
        steps: &mut Vec<Step>,
    ) -> Result<()> {
        let Self { armed, guard_group, by_reach, by_beaten } = self;
        let visits = armed.prepare(evaluator, *guard_group, cache)?;
        let (below, top, count) = (hp.first() - 1, hp.last(), hp.len());
        let has_gaps = (top - below) as u64 > count;
        let beaten = |reach: i64| match reach {
            _ if has_gaps && reach < top => hp.count_up_to(reach),
            _ => count.min((reach.clamp(below, top) - below) as u64),
        };
        if stock.is_empty() {
            by_beaten.reset(count, visits);
            if has_gaps {
                armed.sort_into(by_beaten, evaluator, (below, top), beaten, |bin| hp.value(bin))?;
            } else {
                armed.sort_by_reach(by_beaten, evaluator, (below, top))?;
            }
            set_steps(steps, count, by_beaten.finish(), false);
            return Ok(());
        }

        // Gear with equal reach is merged first, so that far fewer pairs with potions remain.
        let low = stock.classes[stock.classes.len() - 1].0.hp_left(hp.first()) - 1;
        by_reach.reset((top - low) as u64, visits);
        armed.sort_by_reach(by_reach, evaluator, (low, top))?;
        let by_reach = by_reach.finish();
        by_beaten.reset(count, by_reach.len() * stock.classes.len());
        for (bin, gear) in by_reach {
            for (opening, potions) in &stock.classes {
                by_beaten.add(beaten(opening.stretch(low + *bin as i64)), &gear.join(potions));
            }
        }
        set_steps(steps, count, by_beaten.finish(), true);
        Ok(())
    }

    /// A class's members fight alike, so only its cheapest is put forward.
    pub fn pursue<G: Goal>(
        &mut self,
        evaluator: &mut combat::Evaluator,
        potions: &[(Opening, Pick)],
        cache: &EnduranceCache,
        goal: &mut G,
    ) -> Result<()> {
        self.armed.prepare(duel(evaluator)?, self.guard_group.filter(|_| !G::READS_ENDINGS), cache)?;
        let mut offer =
            |evaluator: &mut combat::Evaluator, cheapest: Member, fighter: Fighter| -> Result<()> {
                for &(opening, potions) in potions {
                    let entrant = Entrant {
                        pick: cheapest.pick(false, false).and(potions),
                        fighter: fighter.into(),
                        opening,
                    };
                    if goal.wants(entrant.pick, None)
                        && let Some(score) = goal.rate(evaluator, &entrant)?
                        && goal.wants(entrant.pick, Some(&score))
                    {
                        goal.take(evaluator, &entrant, score)?;
                    }
                }
                Ok(())
            };
        let Armed { gear, attacks, guards, merged, .. } = &self.armed;
        if let Some((_, Some(list))) = merged {
            for (entries, &attack) in list.attacks().zip(attacks) {
                for entry in entries.clone() {
                    if let Some(cheapest) = list.unrivalled(entry, entries.end) {
                        offer(evaluator, cheapest, Fighter::without_body(attack, list.defences[entry]))?;
                    }
                }
            }
            return Ok(());
        }
        for band in &gear.bands {
            self.armed.go_on(duel(evaluator)?)?;
            let body = duel(evaluator)?.body(guards[band.guard as usize], band.hp_bonus);
            let defence = duel(evaluator)?.defence(body);
            for (tally, &attack) in
                gear.tallies[band.classes()].iter().zip(&gear.attack_indices[band.classes()])
            {
                offer(evaluator, tally.cheapest, Fighter::new(attacks[attack as usize], defence, body))?;
            }
        }
        Ok(())
    }
}

/// A plan gives classes to a scan only where there is a staircase.
#[inline]
fn duel<'r, 'a>(evaluator: &'r mut combat::Evaluator<'a>) -> Result<&'r mut Evaluator<'a>> {
    let combat::Evaluator::Duel(evaluator) = evaluator else { bail!("only a duel can be scanned") };
    Ok(evaluator)
}

fn set_steps(steps: &mut Vec<Step>, count: u64, bins: &[(u64, Tally)], has_potions: bool) {
    let step = |end, losers: &Tally| Step {
        end,
        counts: Some((0, losers.count)),
        win: None,
        floor: None,
        standing: Standing::EXACT,
        loss: (losers.count > 0).then(|| losers.dearest.pick(has_potions, true)),
    };
    let (mut losers, mut winners) = (Tally::NONE, Tally::NONE);
    steps.clear();
    for &(end, tally) in bins {
        if end > 0 {
            steps.push(step(end, &losers));
        }
        losers.merge(&tally);
    }
    for (step, (_, tally)) in steps.iter_mut().rev().zip(bins.iter().rev()) {
        winners.merge(tally);
        step.counts = Some((winners.count, losers.count - winners.count));
        step.win = Some(winners.cheapest.pick(has_potions, false));
    }
    if steps.last().is_none_or(|step| step.end < count) {
        steps.push(step(count, &losers));
    }
}
