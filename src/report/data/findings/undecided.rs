//! Counting the bosses that money alone does not decide: some loss that the budget affords costs as much as the cheapest win.
//!
//! The dearest loss settles it unless it is past the budget. Then the loadouts that cost between the cheapest win
//! and the budget are tried one by one. Most of those are badly chosen, so a loss soon turns up if there is one.

use crate::analysis::Line;
use crate::game::{Bosses, Decimal, Enemy, Shop, Slot};
use crate::report::data::{HpRun, Subject};
use crate::search::Loadout;
use std::ops::{ControlFlow, RangeInclusive};

/// In steps of the walk, for one boss and for all: a fraction of a second, and a second or two.
const MOST_STEPS: [u64; 2] = [2_000_000, 40_000_000];
/// What one fight counts as, without chance and with it.
const STEPS_PER_FIGHT: [u64; 2] = [200, 20_000];

pub struct Undecided<'a> {
    subject: &'a Subject,
    /// False once some boss was given up on.
    pub is_exact: bool,
    steps_left: u64,
}

/// Why a walk ended early.
enum Stop {
    Loss,
    OutOfSteps,
}

/// Through the loadouts whose cost, in millionths, is within `costs`.
struct Walk<'a> {
    subject: &'a Subject,
    boss: Bosses,
    line: &'a Line<'a>,
    costs: RangeInclusive<i128>,
    /// Each with the position of its first item, and the most that it and the later ones can cost.
    slots: Vec<(&'a Slot, usize, i128)>,
    loadout: Loadout,
    steps_per_fight: u64,
    steps: u64,
    most_steps: u64,
}

impl Walk<'_> {
    fn judge(&mut self) -> ControlFlow<Stop> {
        let solver = &self.subject.solver;
        self.steps += self.steps_per_fight;
        let fight = || solver.fight_of(&self.boss, self.loadout.clone(), false);
        let is_legal = solver.check_legal(&self.loadout, self.line).is_ok();
        if is_legal && fight().is_ok_and(|fight| !fight.is_win()) {
            ControlFlow::Break(Stop::Loss)
        } else {
            ControlFlow::Continue(())
        }
    }

    /// The slot at `place` holds `held` items so far, and may take more from its item `from` on.
    fn go_on(&mut self, place: usize, from: usize, held: usize, spent: i128) -> ControlFlow<Stop> {
        self.steps += 1;
        if self.steps > self.most_steps {
            return ControlFlow::Break(Stop::OutOfSteps);
        }
        let Some(&(slot, first, dearest_rest)) = self.slots.get(place) else {
            return if self.costs.contains(&spent) { self.judge() } else { ControlFlow::Continue(()) };
        };
        if spent > *self.costs.end() || spent + dearest_rest < *self.costs.start() {
            return ControlFlow::Continue(());
        }
        if held >= slot.min && !slot.items[from..].iter().any(|item| item.required) {
            self.go_on(place + 1, 0, 0, spent)?;
        }
        for (index, item) in slot.items.iter().enumerate().skip(from).take_while(|_| held < slot.max) {
            if self.subject.solver.is_on_sale(&item.stats, &self.line.setting.matchup.boss) {
                self.loadout.positions.push(first + index);
                self.go_on(place, index + 1, held + 1, spent + i128::from(item.cost.micros()))?;
                self.loadout.positions.pop();
            }
            if item.required {
                break;
            }
        }
        ControlFlow::Continue(())
    }
}

impl<'a> Undecided<'a> {
    pub fn new(subject: &'a Subject) -> Self {
        Self { subject, is_exact: true, steps_left: MOST_STEPS[1] }
    }

    /// How many of a line's bosses are undecided.
    pub fn count(&mut self, line: &Line, runs: &[HpRun]) -> u64 {
        let (mut start, mut count) = (0, 0);
        for HpRun { end, answer, .. } in runs {
            let (mut first, mut last) = (std::mem::replace(&mut start, *end), *end);
            let Some((win, loss)) = answer.win_cost.zip(answer.loss_cost) else { continue };
            let budget = answer.budget.unwrap_or(Decimal::MAX);
            if loss < win || budget < win {
                continue;
            }
            // What loses to a boss loses to it with more hp, so the undecided ones end the run.
            let mut probe = first;
            while loss > budget && first < last {
                if self.has_loss(line, line.hp.value(probe), [win, budget]) {
                    last = probe;
                } else {
                    first = probe + 1;
                }
                probe = first.midpoint(last);
            }
            count += end - first;
        }
        count
    }

    fn has_loss(&mut self, line: &Line, hp: i64, costs: [Decimal; 2]) -> bool {
        let (subject, game) = (self.subject, &self.subject.solver.game);
        let Ok(mut enemy) = Enemy::new("", hp) else { return false };
        (enemy.stats, enemy.player) =
            (line.setting.matchup.boss.clone(), line.setting.matchup.player.clone());
        let (mut slots, mut dearest_rest) = (Vec::new(), game.dearest_micros());
        for (first, slot) in game.shop.placed_slots() {
            slots.push((slot, first, dearest_rest));
            dearest_rest -= Shop::of(vec![slot.clone()]).highest_sum(|item| item.cost.micros());
        }
        let colors = game.potion_shop.as_ref().map_or(0, |_| game.potions.colors.len());
        let mut walk = Walk {
            subject,
            boss: subject.roster_of(&[enemy]),
            line,
            costs: costs[0].micros().into()..=costs[1].micros().into(),
            slots,
            loadout: Loadout { potions: vec![0; colors], ..Loadout::default() },
            steps_per_fight: STEPS_PER_FIGHT[usize::from(subject.has_chance())],
            steps: 0,
            most_steps: self.steps_left.min(MOST_STEPS[0]),
        };
        let ending = walk.go_on(0, 0, 0, 0);
        self.steps_left = self.steps_left.saturating_sub(walk.steps);
        // The walk buys no potions and no second copies, and takes prices to be positive.
        let is_whole = colors == 0
            && game.shop.slots.iter().all(|slot| !slot.repeat)
            && game.shop.items().all(|item| item.cost.micros() >= 0);
        match ending {
            ControlFlow::Break(Stop::Loss) => return true,
            ControlFlow::Break(Stop::OutOfSteps) => self.is_exact = false,
            ControlFlow::Continue(()) => self.is_exact &= is_whole,
        }
        false
    }
}
