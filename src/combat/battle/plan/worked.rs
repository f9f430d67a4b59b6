//! Working out one fighter's plan, with chance or without, and reading it in three ways.

use super::habits::habits;
use super::occupancy::{Occupancy, occupancy};
use super::policy::Policy;
use super::tactics::{Decision, Situation, Tactics, situations};
use super::tale::{Conduct, LogLine, Tale};
use crate::combat::battle::arena::Arena;
use crate::combat::battle::cast::{PLAYER_HP, State};
use crate::combat::battle::chart::{Chart, Span};
use crate::combat::battle::known::Question;
use crate::combat::battle::planes::{Aim, Solution};
use crate::combat::battle::script::Variant;
use crate::combat::battle::sure::{Event, Halt};
use crate::combat::battle::troupe::Fighter;
use crate::combat::{BossHp, Chance, Ending, Figure, Measured, Wanted};
use crate::error::{ErrorKind, Result, bail};
use crate::game::{Decimal, Side};
use crate::limits;
use crate::words::grouped;
use rustc_hash::FxHashSet;

/// Moves whose chances are this close are tied. The plan may give that much up in each turn, which would
/// show in the sixth place over more turns than a long fight's, so there the tie is strict.
const TIE: f64 = 1e-9;
const LONG_FIGHT: f64 = 400.0;
const STRICT_TIE: f64 = 1e-14;
/// Means over less of a chance than this are not worth the name.
const LEAST_CHANCE: f64 = 1e-12;

/// The one way that a battle with no rolls goes.
struct Playout {
    /// Each of the player's turns, and the move made in it.
    turns: Vec<(State, Option<usize>)>,
    /// [`Halt::PlayersTurn`] if it never ends.
    halt: Halt,
    last: State,
    log: Vec<Event>,
}

enum Worked {
    Sure(Playout),
    /// With the first foe's hp in the first plane.
    Rolled(Chart, Box<Solution>, i64),
}

impl Arena<'_> {
    fn work_out(&mut self, fighter: Fighter, boss_hp: BossHp) -> Result<Worked> {
        let (full, left) = (self.troupe.first_full_hp(boss_hp), self.hp_left(boss_hp));
        let question = Question { full, left: Span::new(left, left) };
        let is_over = self.troupe.hp(fighter) <= 0 || self.is_won_by_potions(boss_hp);
        if is_over || !self.troupe.script(fighter).rolls {
            return self.play_out(fighter, question).map(Worked::Sure);
        }
        let (mut chart, mut solution) = self.solution(&[fighter], question, Aim::Plan { tie: TIE })?;
        if solution.turns > LONG_FIGHT {
            drop(solution);
            (chart, solution) = self.solution(&[fighter], question, Aim::Plan { tie: STRICT_TIE })?;
        }
        self.learn_chance(fighter, question, solution.chances[0][0]);
        Ok(Worked::Rolled(chart, solution.into(), question.columns().low))
    }

    /// Where nothing wins, all moves tie, and the first is taken.
    fn play_out(&self, fighter: Fighter, question: Question) -> Result<Playout> {
        let full = self.troupe.full_hp(self.troupe.hp(fighter), question.full);
        let route = self.route(fighter, (&full, question.left.low), None, &mut 0)?;
        let mut planned = route.into_iter().flat_map(|route| route.actions);
        let mut referee = self.referee(fighter, &full);
        referee.log = Some(Vec::new());
        let (mut state, mut halt) = referee.begin(self.troupe.fields(fighter, question.left.low)?)?;
        let (mut turns, mut seen) = (Vec::new(), FxHashSet::default());
        while halt == Halt::PlayersTurn && !seen.contains(&state) {
            seen.insert(state.clone());
            let action = planned.next().map_or_else(|| referee.options(&state).map(|open| open[0]), Ok)?;
            turns.push((state.clone(), action.map(|action| action.index)));
            halt = referee.take_turn(&mut state, action)?;
        }
        Ok(Playout { turns, halt, last: state, log: referee.log.unwrap_or_default() })
    }

    fn ending_of(&self, worked: &Worked) -> Result<Ending> {
        let means = match worked {
            Worked::Sure(Playout { turns, last, .. }) if !self.has_chance() => {
                return Ok(Ending {
                    turns: Figure::Exact(turns.len() as i64),
                    hp_left: Figure::Exact(last.fields[PLAYER_HP].max(0)),
                });
            }
            Worked::Sure(Playout { turns, halt: Halt::Won, last, .. }) => {
                [turns.len() as f64, last.fields[PLAYER_HP] as f64]
            }
            Worked::Rolled(_, solution, _) if solution.chances[0][0] > LEAST_CHANCE => {
                [solution.turns, solution.hp_left]
            }
            _ => [0.0; 2],
        };
        if means[0] >= limits::FIGURE as f64 {
            bail!(Limit: "a won battle lasts more than the limit of {} turns on average; raise the odds of a hit", grouped(limits::FIGURE));
        }
        let [turns, hp_left] = means.map(|mean| Figure::Mean(Decimal::nearest(mean)));
        Ok(Ending { turns, hp_left })
    }

    pub fn ending(&mut self, fighter: Fighter, boss_hp: BossHp) -> Result<Ending> {
        let worked = self.work_out(fighter, boss_hp)?;
        self.ending_of(&worked)
    }

    pub fn measure(&mut self, fighter: Fighter, boss_hp: BossHp, wanted: Wanted) -> Result<Measured> {
        let (totals, mut measured) = (self.troupe.totals(fighter), Measured::default());
        if wanted.ending || wanted.spent || wanted.uses {
            let followed =
                if wanted.spent { self.troupe.variant(&totals, Variant::EveryCounter)? } else { fighter };
            let worked = self.work_out(followed, boss_hp)?;
            measured.ending = Some(self.ending_of(&worked)?);
            if wanted.spent || wanted.uses {
                let Occupancy { uses, left } = self.occupancy_of(&worked)?;
                let fall =
                    |(place, &start): (usize, &i64)| left.get(place).map_or(0.0, |left| start as f64 - left);
                let counters = self.troupe.start(followed)[1..].iter().enumerate();
                (measured.spent, measured.uses) =
                    (counters.map(fall).map(Decimal::nearest).collect(), vec![uses]);
            }
        }
        let chance = self.chance(fighter, boss_hp)?;
        if wanted.plain {
            let plain = self.troupe.variant(&totals, Variant::PlainPlay)?;
            measured.plain_chance = Some(self.chance(plain, boss_hp)?);
        }
        let is_win = self.beats(fighter, boss_hp)?;
        Ok(Measured { chance: Chance::exact(chance), unrounded_chance: chance.to_f64(), is_win, ..measured })
    }

    /// Nothing is left where nothing is won.
    fn occupancy_of(&self, worked: &Worked) -> Result<Occupancy> {
        let (rules, cast) = (&self.venue.game.rules, &self.troupe.cast);
        let mut totals = Occupancy { uses: vec![0.0; rules.move_names().count()], left: Vec::new() };
        match worked {
            Worked::Sure(Playout { turns, halt, last, .. }) => {
                turns.iter().filter_map(|(_, action)| *action).for_each(|index| totals.uses[index] += 1.0);
                let counters = last.fields[1..cast.names[0].len()].iter().filter(|_| *halt == Halt::Won);
                totals.left = counters.map(|&left| left as f64).collect();
                Ok(totals)
            }
            Worked::Rolled(chart, solution, hp) => match solution.chances[0][0] {
                ..=LEAST_CHANCE => Ok(totals),
                chance => {
                    occupancy(&Policy::new(chart, solution, *hp), rules, cast, chance, self.venue.progress)
                }
            },
        }
    }

    pub fn tale(&mut self, totals: &[i64], boss_hp: BossHp) -> Result<Tale> {
        let fighter = self.fighter(totals)?;
        let worked = self.work_out(fighter, boss_hp)?;
        let (ending, cast) = (self.ending_of(&worked)?, &self.troupe.cast);
        let (chance, conduct) = match worked {
            Worked::Sure(Playout { turns, halt, log, .. }) => {
                let log = log.into_iter().map(|event| LogLine::new(cast, event)).collect();
                let actions = turns.into_iter().map(|(_, action)| action).collect();
                (
                    u8::from(halt == Halt::Won).into(),
                    Conduct::Sure { actions, log, is_endless: halt == Halt::PlayersTurn },
                )
            }
            Worked::Rolled(chart, solution, hp) => match solution.chances[0][0] {
                chance if Decimal::nearest(chance) == Decimal::default() => {
                    (chance, Conduct::Habits(Vec::new()))
                }
                chance => (
                    chance,
                    habits(&Policy::new(&chart, &solution, hp), cast, chance, self.venue.progress)?
                        .map_or(Conduct::Untold, Conduct::Habits),
                ),
            },
        };
        let is_win = self.is_win(fighter, boss_hp, chance)?;
        Ok(Tale {
            is_win,
            unrounded_chance: chance,
            ending,
            conduct,
            plain_chance: self.plain_chance(totals, boss_hp)?,
            boss_hp: self.hp_left(boss_hp),
        })
    }

    fn plain_chance(&mut self, totals: &[i64], boss_hp: BossHp) -> Result<Option<Decimal>> {
        let rules = &self.venue.game.rules;
        if rules.moves(Side::Player).len() < 2 {
            return Ok(None);
        }
        let plain = self.troupe.variant(totals, Variant::PlainPlay)?;
        match self.chance(plain, boss_hp) {
            Ok(chance) => Ok(Some(chance)),
            // It is only for comparison, so must not cost the answer.
            Err(error) if error.kind() != ErrorKind::Stopped => Ok(None),
            Err(error) => Err(error),
        }
    }

    pub fn tactics(&mut self, totals: &[i64], boss_hp: BossHp) -> Result<Tactics> {
        let fighter = self.troupe.variant(totals, Variant::EveryCounter)?;
        let (worked, cast) = (self.work_out(fighter, boss_hp)?, &self.troupe.cast);
        let situations = match worked {
            Worked::Sure(Playout { turns, halt, .. }) => {
                let situation = |(state, action): (State, Option<usize>)| {
                    let hp = [PLAYER_HP, cast.hp_field(cast.front(&state.fields))]
                        .map(|field| state.fields[field]);
                    let decision =
                        Decision { hp, action: action? as u8, chance: u32::from(halt == Halt::Won).into() };
                    Some(Situation::new(cast, &state, vec![decision]))
                };
                turns.into_iter().filter_map(situation).collect()
            }
            Worked::Rolled(chart, solution, hp) => situations(&Policy::new(&chart, &solution, hp), cast),
        };
        Ok(Tactics::new(&self.venue.game.rules, situations))
    }
}
