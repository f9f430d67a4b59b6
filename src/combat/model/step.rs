//! The order of a round. Each phase is one step, and sets the one that follows it.
//!
//! ```text
//! Join -> Round -> PickAhead -> Order -> NextTurn -> EachRound -> Round ...
//!                                        NextTurn -> EachTurn -> CanAct -> Choose -> Make -> Hit -> AfterMove -> Again -> NextTurn
//! ```
//!
//! `Interrupt` comes before the picks and around each turn. `Again` may go back to `Choose`. `Rest` is a member's forced pass.

use super::compiled::{Effect, Rule};
use super::layout::Team;
use super::log::Happening;
use super::luck::Luck;
use super::play::{Play, Watcher};
use super::state::{MOST_FIGHTERS, Phase, Pick, State};
use crate::error::{Error, Result, error};
use crate::game::{Aim, Interrupt};
use crate::limits;
use crate::words::{grouped, quoted};

/// What a turn costs beside its formulas and its maker's statuses, in instructions.
const TURN_WORK: u64 = 20;

/// Why play has stopped.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Halt {
    Won,
    Lost,
    /// A member is to take one of the [options](Play::options).
    Decision,
    /// Where outcomes are listed: a step has had several, or a round begins.
    Pause,
}

impl<L: Luck, W: Watcher> Play<'_, L, W> {
    pub fn advance(&mut self, state: &mut State) -> Result<Halt> {
        // The phases are asked for in their usual order, which the processor foresees as it cannot a jump.
        macro_rules! step {
            ($phase:pat, $work:expr) => {
                if matches!(state.agenda.phase, $phase) {
                    $work;
                    if self.fault.is_some() {
                        return Err(self.fault.take().expect("it was just seen"));
                    }
                    if L::LISTS && (self.luck.has_branched() || state.agenda.phase == Phase::Round) {
                        return Ok(Halt::Pause);
                    }
                }
            };
        }
        loop {
            match state.agenda.phase {
                Phase::Won => return Ok(Halt::Won),
                Phase::Lost => return Ok(Halt::Lost),
                Phase::Rest => return Ok(Halt::Decision),
                Phase::Round if !L::LISTS && self.rounds >= self.most_rounds && self.policy.is_some() => {
                    return Ok(Halt::Lost);
                }
                _ => {}
            }
            step!(Phase::Round, self.begin_round(state));
            step!(Phase::Interrupt, self.interrupt(state));
            step!(
                Phase::PickAhead,
                if self.pick_ahead(state).is_none() {
                    return Ok(Halt::Decision);
                }
            );
            step!(Phase::Order, self.order(state));
            loop {
                step!(Phase::NextTurn, self.next_turn(state));
                let actor = usize::from(state.agenda.actor);
                step!(Phase::EachTurn, self.each_turn(actor, state));
                step!(Phase::CanAct, self.can_act(actor, state));
                step!(
                    Phase::Choose,
                    match self.pick(actor, state) {
                        Some(pick) => self.decide(state, pick),
                        None => return Ok(Halt::Decision),
                    }
                );
                step!(Phase::Make, self.make(actor, state));
                step!(Phase::Hit, self.hit(actor, state));
                step!(Phase::AfterMove, self.after_move(actor, state));
                step!(Phase::Again, self.again(actor, state));
                if state.agenda.phase != Phase::NextTurn {
                    break;
                }
            }
            step!(Phase::Join | Phase::EachRound, self.for_each_waiting(state));
        }
    }

    /// Whose decision it is.
    #[inline(always)]
    pub fn decider(&self, state: &State) -> usize {
        if state.agenda.phase == Phase::PickAhead {
            state.agenda.waiting.first()
        } else {
            state.agenda.actor.into()
        }
    }

    /// Whether [`Self::advance`] would halt at once, for a decision.
    pub fn is_decision(&self, state: &State) -> bool {
        let is_picking = match state.agenda.phase {
            Phase::PickAhead => !state.agenda.waiting.is_empty(),
            phase => matches!(phase, Phase::Choose | Phase::Rest),
        };
        is_picking && self.policy.is_none() && self.model.layout.members.has(self.decider(state))
    }

    /// Forgets how long the fight and the turn have lasted.
    #[inline]
    pub fn restart(&mut self) {
        (self.rounds, self.turns, self.moves_in_turn) = (0, 0, 0);
    }

    /// What may be done at a [`Halt::Decision`].
    pub fn options(&mut self, state: &State, picks: &mut Vec<Pick>) -> Result<()> {
        picks.clear();
        match state.agenda.phase {
            Phase::Rest => picks.push(Pick::PASS),
            _ => self.open_picks(self.decider(state), state, picks),
        }
        self.fault.take().map_or(Ok(()), Err)
    }

    /// Takes one of the options.
    #[inline(always)]
    pub fn decide(&mut self, state: &mut State, pick: Pick) {
        let (decider, agenda) = (self.decider(state), &mut state.agenda);
        match agenda.phase {
            Phase::PickAhead => {
                (agenda.picks[decider], agenda.waiting) = (pick, agenda.waiting.less(Team::of(decider)))
            }
            Phase::Rest => agenda.phase = Phase::AfterMove,
            _ => (agenda.made, agenda.phase) = (pick, Phase::Make),
        }
    }

    /// `None` once a pick is left to the caller.
    #[inline(always)]
    fn pick_ahead(&mut self, state: &mut State) -> Option<()> {
        for decider in state.agenda.waiting {
            self.luck.begin(Some(MOST_FIGHTERS + decider));
            state.agenda.picks[decider] = self.pick(decider, state)?;
            state.agenda.waiting.next();
            if self.luck.has_branched() || self.fault.is_some() {
                return Some(());
            }
        }
        state.agenda.phase = Phase::Order;
        Some(())
    }

    /// `None` if it is left to the caller.
    #[inline(always)]
    fn pick(&mut self, decider: usize, state: &State) -> Option<Pick> {
        match self.model.layout.members.has(decider) {
            true => Some(self.members_pick(self.policy?, decider, state)),
            false => Some(self.foes_pick(decider, state)),
        }
    }

    #[inline(always)]
    fn tell(&mut self, happening: Happening, pair: [usize; 2], state: &State) {
        if W::LOGS {
            self.watcher.happened(happening, pair, &state.fields);
        }
    }

    /// Runs a rule's effect. The phase must already be the one that follows. Returns whether anyone fell.
    #[inline(always)]
    fn effect(
        &mut self,
        effect: &Effect,
        happening: Happening,
        [a, b]: [usize; 2],
        state: &mut State,
    ) -> bool {
        let fallen = self.run(effect.between(self.model, [a, b], &state.fields), state);
        self.tell(happening, [a, b], state);
        fallen.inspect(|&fallen| self.fall(fallen, state)).is_some()
    }

    /// Takes away what a fighter that has just fallen had yet to do, and to suffer.
    fn fall(&mut self, fallen: usize, state: &mut State) {
        let (layout, agenda) = (&*self.model.layout, &mut state.agenda);
        if agenda.standing.and(layout.members).is_empty() || agenda.standing.less(layout.members).is_empty() {
            let next = usize::from(agenda.wave) + 1;
            return state.begin_wave(layout, next);
        }
        (agenda.waiting, agenda.picks[fallen]) = (agenda.waiting.less(Team::of(fallen)), Pick::PASS);
        let is_in_turn = matches!(agenda.phase, Phase::CanAct | Phase::Hit | Phase::AfterMove | Phase::Again);
        if is_in_turn && usize::from(agenda.actor) == fallen && agenda.phase != Phase::Hit {
            self.end_turn(state);
        }
    }

    #[inline(always)]
    fn for_each_waiting(&mut self, state: &mut State) {
        let happening =
            if state.agenda.phase == Phase::Join { Happening::Joining } else { Happening::RoundEnding };
        while let Some(fighter) = state.agenda.waiting.next() {
            let actor = &self.model.actors[fighter];
            let effect = if happening == Happening::Joining { &actor.on_join } else { &actor.each_round };
            let Some(effect) = effect else { continue };
            if self.effect(effect, happening, [fighter; 2], state) || self.luck.has_branched() {
                return;
            }
        }
        state.agenda.phase = Phase::Round;
    }

    /// Runs `on_start` if a new foe has come to the front, and returns whether it did.
    #[inline(always)]
    fn meets_new_foe(&mut self, state: &mut State) -> bool {
        if self.model.layout.has_party {
            return false;
        }
        let front = self.front(0, state);
        let met = std::mem::replace(&mut state.agenda.met, front as u8);
        if usize::from(met) == front {
            return false;
        }
        let happening = if front == 1 { Happening::Start } else { Happening::Arrival };
        match &self.model.actors[0].on_start {
            Some(effect) => _ = self.effect(effect, happening, [0, front], state),
            None => self.tell(happening, [0, front], state),
        }
        true
    }

    #[inline(always)]
    fn begin_round(&mut self, state: &mut State) {
        if self.meets_new_foe(state) {
            return;
        }
        self.rounds += 1;
        self.luck.begin(None);
        self.tell(Happening::Round, [0; 2], state);
        match self.model.layout.interrupts.is_empty() {
            true => self.begin_picks(state),
            false => (state.agenda.phase, state.agenda.interrupt) = (Phase::Interrupt, Some((0, true))),
        }
    }

    #[inline(always)]
    fn begin_picks(&mut self, state: &mut State) {
        match self.model.layout.picks_ahead {
            true => (state.agenda.phase, state.agenda.waiting) = (Phase::PickAhead, state.agenda.standing),
            false => state.agenda.phase = Phase::Order,
        }
    }

    /// Makes the next interrupting move that is open or, with none left, goes on with the round.
    fn interrupt(&mut self, state: &mut State) {
        let (model, (first, is_before_round)) =
            (self.model, state.agenda.interrupt.expect("moves are interrupting"));
        for (place, &(maker, slot, time)) in model.layout.interrupts.iter().enumerate().skip(first.into()) {
            if !state.agenda.present.has(maker) || (time == Interrupt::Round && !is_before_round) {
                continue;
            }
            let action = &model.actors[maker].actions[slot];
            // Nearly every one waits on a counter of its maker's, so that is asked first.
            let wait = action.when.as_ref().filter(|when| when.has_no_b() && !action.has_rolled_when);
            self.work += 2;
            if wait.is_some_and(|when| !self.holds(when, [maker; 2], &state.fields)) {
                continue;
            }
            let among = self.targets(action, maker, Team(u64::MAX), state);
            self.work += 2 * among.size() as u64 + 4;
            if !among.is_empty() {
                let made = Pick::new(slot, self.aimed(action, maker, among, state));
                let agenda = &mut state.agenda;
                (agenda.actor, agenda.made, agenda.phase, self.moves_in_turn) =
                    (maker as u8, made, Phase::Make, 0);
                agenda.interrupt = Some((place as u16 + 1, is_before_round));
                return;
            }
        }
        state.agenda.interrupt = None;
        if is_before_round { self.begin_picks(state) } else { self.call_next(state) }
    }

    /// The highest initiative goes first; of equals, the earliest.
    #[inline(always)]
    fn order(&mut self, state: &mut State) {
        let (model, standing, mut count) = (self.model, state.agenda.standing, 0);
        self.luck.begin(Some(2 * MOST_FIGHTERS));
        let has_initiative = model.actors[0].initiative.is_some();
        let leads = !has_initiative && self.holds(&model.first, [0, self.front(0, state)], &state.fields);
        for fighter in standing {
            let (actor, pair) = (&model.actors[fighter], [fighter; 2]);
            let speed = actor
                .actions
                .get(usize::from(state.agenda.picks[fighter].slot))
                .and_then(|action| action.speed.as_ref());
            let usual = || i64::from(model.layout.members.has(fighter) == leads);
            self.scores[count] = match (&actor.initiative, speed) {
                (None, None) => usual() as f64,
                (Some(initiative), None) => self.real(initiative, pair, &state.fields),
                (initiative, Some(speed)) => {
                    let mut value = |rule: &Rule| self.value(rule, fighter, fighter, &state.fields);
                    initiative.as_ref().map_or(usual().into(), &mut value).plus(&value(speed)).to_f64()
                }
            };
            count += 1;
        }
        let (scores, agenda, mut later) = (&self.scores[..count], &mut state.agenda, [0_u8; MOST_FIGHTERS]);
        // Counting those who come later has no branch to mispredict, as a sort would.
        for ((place, &score), fighter) in scores.iter().enumerate().zip(standing) {
            let mut rank = later[place];
            for other in place + 1..count {
                let is_ahead = u8::from(scores[other] <= score);
                (rank, later[other]) = (rank + is_ahead, later[other] + 1 - is_ahead);
            }
            agenda.order[usize::from(rank)] = fighter as u8;
        }
        (agenda.order_length, agenda.waiting, agenda.phase) = (scores.len() as u8, standing, Phase::NextTurn);
        agenda.leads = !model.layout.has_party && agenda.order[scores.len() - 1] == 0;
    }

    #[inline(always)]
    fn next_turn(&mut self, state: &mut State) {
        if self.meets_new_foe(state) {
            return;
        }
        match self.model.layout.interrupts.is_empty() {
            true => self.call_next(state),
            false => (state.agenda.phase, state.agenda.interrupt) = (Phase::Interrupt, Some((0, false))),
        }
    }

    #[inline(always)]
    fn call_next(&mut self, state: &mut State) {
        let agenda = &mut state.agenda;
        while agenda.order_length > 0 {
            agenda.order_length -= 1;
            let fighter = usize::from(std::mem::take(&mut agenda.order[usize::from(agenda.order_length)]));
            if agenda.waiting.has(fighter) {
                (agenda.actor, agenda.waiting) = (fighter as u8, agenda.waiting.less(Team::of(fighter)));
                agenda.phase = if self.model.actors[fighter].each_turn.is_some() {
                    Phase::EachTurn
                } else {
                    Phase::CanAct
                };
                (self.moves_in_turn, self.work) =
                    (0, self.work + TURN_WORK + self.model.layout.counters[0].len() as u64 / 2);
                return self.luck.begin(Some(fighter));
            }
        }
        self.luck.begin(Some(2 * MOST_FIGHTERS + 1));
        agenda.leads = false;
        match self.model.actors[0].each_round {
            Some(_) => (agenda.phase, agenda.waiting) = (Phase::EachRound, agenda.standing),
            None => agenda.phase = Phase::Round,
        }
    }

    #[inline(always)]
    fn each_turn(&mut self, actor: usize, state: &mut State) {
        state.agenda.phase = Phase::CanAct;
        let (model, front) = (self.model, self.front(actor, state));
        let has_fall = model.actors[actor]
            .each_turn
            .as_ref()
            .is_some_and(|effect| self.effect(effect, Happening::Upkeep, [actor, front], state));
        // Without a party, any fall ends the turn that it comes in.
        if has_fall && !model.layout.has_party && state.agenda.phase == Phase::CanAct {
            self.end_turn(state);
        }
    }

    #[inline(always)]
    fn can_act(&mut self, actor: usize, state: &mut State) {
        let (model, pair) = (self.model, [actor, self.front(actor, state)]);
        self.turns += u32::from(actor == 0);
        let acts =
            model.actors[actor].can_act.as_ref().is_none_or(|test| self.holds(test, pair, &state.fields));
        let picked = std::mem::replace(&mut state.agenda.picks[actor], Pick::PASS);
        if !acts {
            self.tell(Happening::CannotAct, pair, state);
            let is_decided = self.policy.is_some() || !model.layout.members.has(actor);
            state.agenda.phase = if is_decided { Phase::AfterMove } else { Phase::Rest };
        } else if model.layout.picks_ahead {
            let action = model.actors[actor].actions.get(usize::from(picked.slot));
            let is_kept = action.is_some_and(|action| self.can_pay(action, actor, state));
            (state.agenda.made, state.agenda.phase) =
                (if is_kept { picked } else { Pick::PASS }, Phase::Make);
        } else {
            state.agenda.phase = Phase::Choose;
        }
    }

    #[inline(always)]
    fn make(&mut self, actor: usize, state: &mut State) {
        let (model, Pick { slot, target }) = (self.model, state.agenda.made);
        let Some(action) = model.actors[actor].actions.get(usize::from(slot)) else {
            if self.moves_in_turn == 0 {
                self.tell(Happening::NoOpenMove, [actor, self.front(actor, state)], state);
            }
            state.agenda.phase = Phase::AfterMove;
            return;
        };
        let (reach, is_member) = (action.reach(state), model.layout.members.has(actor));
        let targets = match action.aim.is_picked() && !reach.is_empty() {
            true if reach.has(target.into()) => Team::of(target.into()),
            true if is_member => Team::of(reach.first()),
            true => Team::of(self.drawn(actor, reach, state)),
            false => reach,
        };
        action.uses.iter().for_each(|&(field, amount)| state.fields[field] -= amount);
        if is_member {
            self.watcher.moved(actor, action.rules.index);
        }
        let agenda = &mut state.agenda;
        (agenda.made.target, agenda.targets, agenda.runs, agenda.phase) =
            (0, targets, action.rules.times, Phase::Hit);
        self.tell(Happening::Making(slot), [actor, targets.or(Team::of(MOST_FIGHTERS)).first()], state);
    }

    #[inline(always)]
    fn hit(&mut self, actor: usize, state: &mut State) {
        let model = self.model;
        let action = &model.actors[actor].actions[usize::from(state.agenda.made.slot)];
        while !state.agenda.targets.is_empty() {
            let mut target = match action.aim {
                Aim::Random | Aim::RandomAlly => self.drawn(actor, action.reach(state), state),
                Aim::Scatter => self.drawn(actor, state.agenda.targets, state),
                _ => state.agenda.targets.first(),
            };
            let (aimed_at, agenda) = (target, &mut state.agenda);
            agenda.runs -= 1;
            if agenda.runs == 0 {
                agenda.targets =
                    if action.aim.is_drawn() { Team(0) } else { agenda.targets.less(Team::of(target)) };
                agenda.runs = action.rules.times;
            }
            if !action.cover.is_empty() {
                let others =
                    model.layout.sides_of(target)[0].and(state.agenda.standing).less(Team::of(target));
                target = { others }
                    .find(|&other| self.holds(&action.cover[other], [other, target], &state.fields))
                    .unwrap_or(target);
            }
            let is_wasted = action.aim == Aim::Scatter && !state.agenda.standing.has(aimed_at);
            let effect = action.effect.as_ref().filter(|_| !is_wasted);
            let fallen = effect
                .and_then(|effect| self.run(effect.between(model, [actor, target], &state.fields), state));
            if self.fault.is_some() {
                return self.locate_fault([actor, target], state);
            }
            if fallen.is_some_and(|fallen| self.ends_move(fallen, state)) {
                return;
            }
            if self.luck.has_branched() && !state.agenda.targets.is_empty() {
                return;
            }
        }
        self.tell(Happening::Made, [actor; 2], state);
        state.agenda.runs = 0;
        match state.agenda.standing.has(actor) {
            true if action.rules.interrupt.is_none() && model.actors[actor].after_move.is_some() => {
                state.agenda.phase = Phase::AfterMove
            }
            true if action.again.is_some() => state.agenda.phase = Phase::Again,
            _ => self.end_turn(state),
        }
    }

    /// After a fall in the middle of a move. Returns whether the wave or the fight is over.
    fn ends_move(&mut self, fallen: usize, state: &mut State) -> bool {
        let (layout, agenda) = (&self.model.layout, &mut state.agenda);
        let rules =
            &self.model.actors[usize::from(agenda.actor)].actions[usize::from(agenda.made.slot)].rules;
        if fallen == usize::from(agenda.actor) && rules.aim != Aim::All {
            agenda.targets = Team(0);
        } else if !rules.aim.is_drawn() && agenda.targets.has(fallen) {
            if agenda.targets.first() == fallen {
                agenda.runs = rules.times;
            }
            agenda.targets = agenda.targets.less(Team::of(fallen));
        }
        let is_over =
            agenda.standing.and(layout.members).is_empty() || agenda.standing.less(layout.members).is_empty();
        if is_over {
            self.tell(Happening::Made, [state.agenda.actor.into(); 2], state);
        }
        self.fall(fallen, state);
        is_over
    }

    #[cold]
    fn locate_fault(&mut self, pair: [usize; 2], state: &State) {
        let rules = &self.model.actors[pair[0]].actions[usize::from(state.agenda.made.slot)].rules;
        let fault =
            self.fault.take().map(|own| self.model.fault_of_attack(pair, &state.fields).unwrap_or(own));
        self.fault = fault.map(|fault| rules.locate(fault));
    }

    #[inline(always)]
    fn after_move(&mut self, actor: usize, state: &mut State) {
        state.agenda.phase = Phase::Again;
        if let Some(effect) = &self.model.actors[actor].after_move {
            self.effect(effect, Happening::AfterMove, [actor; 2], state);
        }
    }

    #[inline(always)]
    fn again(&mut self, actor: usize, state: &mut State) {
        let action = self.model.actors[actor].actions.get(usize::from(state.agenda.made.slot));
        let again = action.and_then(|action| action.again.as_ref());
        if !again.is_some_and(|again| self.holds(again, [actor, self.front(actor, state)], &state.fields)) {
            return self.end_turn(state);
        }
        self.moves_in_turn += 1;
        if self.moves_in_turn > limits::MOVES_IN_TURN {
            self.fail(self.endless_turn(state));
        }
        (state.agenda.made, state.agenda.phase) = (Pick::PASS, Phase::Choose);
    }

    /// For a state in a turn that never ends.
    #[cold]
    pub fn endless_turn(&self, state: &State) -> Error {
        let fighter = &self.model.layout.fighters[usize::from(state.agenda.actor)];
        let repeated = fighter
            .moves
            .get(usize::from(state.agenda.made.slot))
            .or(fighter.moves.iter().find(|own| own.again.is_some()));
        let error = error!(
            Formula: "its `again` never stops, so {}'s turn goes past the limit of {} moves; count them, as with a.swings += 1 and again = \"a.swings < 2\", or let the move use something",
            if fighter.kind.is_empty() { "the boss".into() } else { quoted(&fighter.kind) },
            grouped(limits::MOVES_IN_TURN)
        );
        repeated.into_iter().fold(error, |error, own| own.locate(error))
    }

    #[inline(always)]
    fn end_turn(&mut self, state: &mut State) {
        let agenda = &mut state.agenda;
        (agenda.actor, agenda.made) = (0, Pick::PASS);
        agenda.phase = if agenda.interrupt.is_some() { Phase::Interrupt } else { Phase::NextTurn };
    }

    /// Runs `after_fight` for each member.
    pub fn after_fight(&mut self, state: &mut State) -> Result<()> {
        for member in self.model.layout.members {
            if let Some(effect) = &self.model.actors[member].after_fight {
                self.run(effect.between(self.model, [member, member], &state.fields), state);
            }
        }
        self.fault.take().map_or(Ok(()), Err)
    }

    /// Makes a move outside any round, on its target or on all that it reaches. Returns whether it was open on the target.
    pub fn try_out(&mut self, maker: usize, Pick { slot, target }: Pick, state: &mut State) -> Result<bool> {
        let (model, target) = (self.model, usize::from(target));
        let action = &model.actors[maker].actions[usize::from(slot)];
        let is_open = self.targets(action, maker, Team::of(target), state).has(target);
        if let (true, Some(effect)) = (is_open, &action.effect) {
            action.uses.iter().for_each(|&(field, amount)| state.fields[field] -= amount);
            let is_for_all = matches!(action.aim, Aim::Foes | Aim::Allies | Aim::All);
            for target in if is_for_all { action.reach(state) } else { Team::of(target) } {
                let _ = (0..action.rules.times)
                    .find_map(|_| self.run(effect.between(model, [maker, target], &state.fields), state));
            }
        }
        self.fault.take().map_or(Ok(is_open), Err)
    }

    /// Whether the maker of a move that has just been tried out would go on to another.
    pub fn would_go_on(&mut self, maker: usize, slot: usize, mut state: State) -> bool {
        let (model, front) = (self.model, self.front(maker, &state));
        let actor = &model.actors[maker];
        let Some(again) = actor.actions[slot].again.as_ref().filter(|_| front < MOST_FIGHTERS) else {
            return false;
        };
        if let Some(effect) = &actor.after_move {
            self.run(effect.between(model, [maker; 2], &state.fields), &mut state);
        }
        self.holds(again, [maker, front], &state.fields) & self.fault.take().is_none()
    }
}
