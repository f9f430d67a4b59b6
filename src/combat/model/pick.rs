//! Which moves are open, on whom, and which one a fighter takes.

use super::compiled::{Action, Rule};
use super::layout::Team;
use super::luck::Luck;
use super::play::{Play, Watcher};
use super::policy::Policy;
use super::state::{Pick, State};
use crate::game::Aim;
use std::hint::select_unpredictable;

/// So that a sum of weights is finite.
const MOST_WEIGHT: f64 = 1e300;

impl Action {
    #[inline(always)]
    pub(super) fn reach(&self, State { agenda, .. }: &State) -> Team {
        let all =
            self.reach[0].and(agenda.standing).or(self.reach[1].and(agenda.present.less(agenda.standing)));
        if self.aim == Aim::Front { Team(all.0 & all.0.wrapping_neg()) } else { all }
    }
}

impl<L: Luck, W: Watcher> Play<'_, L, W> {
    #[inline(always)]
    pub(super) fn front(&self, fighter: usize, state: &State) -> usize {
        self.model.layout.sides_of(fighter)[1].and(state.agenda.standing).first()
    }

    #[inline(always)]
    pub(super) fn can_pay(&mut self, action: &Action, maker: usize, state: &State) -> bool {
        action.uses.iter().all(|&(field, amount)| state.fields[field] >= amount)
            && !matches!(&action.blocked, Some(blocked) if self.holds(blocked, [maker, maker], &state.fields))
    }

    /// Those of whom a test is true.
    #[inline(always)]
    fn narrowed(&mut self, test: &Rule, maker: usize, among: Team, state: &State) -> Team {
        if test.has_no_b() {
            return if !among.is_empty() && self.holds(test, [maker, maker], &state.fields) {
                among
            } else {
                Team(0)
            };
        }
        let mut kept = 0;
        for target in among {
            kept |= u64::from(self.holds(test, [maker, target], &state.fields)) << target;
        }
        Team(kept)
    }

    /// Empty if the move is closed. A `when` that rolls is left for later.
    #[inline(always)]
    pub(super) fn targets(&mut self, action: &Action, maker: usize, among: Team, state: &State) -> Team {
        let reach = action.reach(state).and(among);
        if reach.is_empty() || !self.can_pay(action, maker, state) {
            return Team(0);
        }
        match &action.when {
            Some(when) if !action.has_rolled_when => self.narrowed(when, maker, reach, state),
            _ => reach,
        }
    }

    #[inline(always)]
    fn preferred(&mut self, prefer: Option<&Rule>, maker: usize, among: Team, state: &State) -> Team {
        let Some(prefer) = prefer.filter(|_| among.has_several()) else { return among };
        let (mut best, mut kept) = (f64::NEG_INFINITY, 0);
        for target in among {
            let value = self.real(prefer, [maker, target], &state.fields);
            kept = select_unpredictable(value > best, 0, kept) | u64::from(value >= best) << target;
            best = if value > best { value } else { best };
        }
        Team(kept)
    }

    /// One of a team that is not empty: by `aggro` among opponents, and otherwise evenly.
    #[inline]
    pub(super) fn drawn(&mut self, maker: usize, among: Team, state: &State) -> usize {
        if !among.has_several() {
            return among.first();
        }
        let is_among_opponents = among.and(self.model.layout.sides_of(maker)[0]).is_empty();
        let (mut count, mut total) = (0, 0.0);
        if let Some(aggro) = self.model.actors[maker].aggro.as_ref().filter(|_| is_among_opponents) {
            for fighter in among {
                let weight = self.real(aggro, [maker, fighter], &state.fields).clamp(0.0, MOST_WEIGHT);
                (self.scores[count], count, total) = (weight, count + 1, total + weight);
            }
        }
        if total == 0.0 {
            (count, total) = (among.size(), among.size() as f64);
            self.scores[..count].fill(1.0);
        }
        let place = self.luck.weighted(&self.scores[..count], total);
        // Stopping at the one drawn would be a branch that cannot be foreseen.
        among.enumerate().fold(0, |found, (own, fighter)| select_unpredictable(own == place, fighter, found))
    }

    /// What the policy has a member do.
    #[inline]
    pub fn members_pick(&mut self, policy: &Policy, member: usize, state: &State) -> Pick {
        let actions = &self.model.actors[member].actions;
        for row in &policy.0[member] {
            self.work += 2;
            let mut among = self.targets(&actions[row.slot], member, row.targets, state);
            if among.is_empty() {
                continue;
            }
            if let Some(when) = &row.when {
                among = self.narrowed(when, member, among, state);
            }
            if !among.is_empty() {
                row.number.into_iter().for_each(|number| self.watcher.followed(number));
                return Pick::new(
                    row.slot,
                    self.preferred(row.prefer.as_ref(), member, among, state).first(),
                );
            }
        }
        Pick::PASS
    }

    /// Its first open move or, if that has a weight, one drawn among all the open ones that have.
    #[inline]
    pub(super) fn foes_pick(&mut self, foe: usize, state: &State) -> Pick {
        let (actions, everyone, mut total) = (&self.model.actors[foe].actions, Team(u64::MAX), 0.0);
        self.weights.clear();
        self.candidates.clear();
        for (slot, action) in actions.iter().enumerate() {
            self.work += 2;
            if action.rules.interrupt.is_some() || (action.weight.is_none() && total > 0.0) {
                continue;
            }
            let among = self.targets(action, foe, everyone, state);
            match &action.weight {
                _ if among.is_empty() => {}
                Some(weight) => {
                    let weight =
                        self.real(weight, [foe, self.front(foe, state)], &state.fields).min(MOST_WEIGHT);
                    if weight > 0.0 {
                        self.weights.push(weight);
                        self.candidates.push((slot, among));
                        total += weight;
                    }
                }
                None => {
                    let target = self.aimed(action, foe, among, state);
                    let when = action.when.as_ref().filter(|_| action.has_rolled_when);
                    if when.is_none_or(|when| self.holds(when, [foe, target], &state.fields)) {
                        return Pick::new(slot, if action.aim.is_picked() { target } else { 0 });
                    }
                }
            }
        }
        if total == 0.0 {
            return Pick::PASS;
        }
        let (slot, among) = self.candidates[self.luck.weighted(&self.weights, total)];
        Pick::new(slot, self.aimed(&actions[slot], foe, among, state))
    }

    #[inline(always)]
    pub(super) fn aimed(&mut self, action: &Action, foe: usize, among: Team, state: &State) -> usize {
        if !action.aim.is_picked() && !action.has_rolled_when {
            return 0;
        }
        let among = self.preferred(action.prefer.as_ref(), foe, among, state);
        self.drawn(foe, among, state)
    }

    /// Those on whom one of a member's moves is open.
    pub fn open_targets(&mut self, member: usize, slot: usize, state: &State) -> Team {
        self.targets(&self.model.actors[member].actions[slot], member, Team(u64::MAX), state)
    }

    /// All that a member may pick, in the order listed. With nothing open, it is one pass.
    pub(super) fn open_picks(&mut self, member: usize, state: &State, picks: &mut Vec<Pick>) {
        for (slot, action) in self.model.actors[member].actions.iter().enumerate() {
            let among = self.open_targets(member, slot, state);
            match action.aim.is_picked() {
                true => picks.extend(among.map(|target| Pick::new(slot, target))),
                false => picks.extend((!among.is_empty()).then(|| Pick::new(slot, 0))),
            }
        }
        picks.extend(picks.is_empty().then_some(Pick::PASS));
    }
}
