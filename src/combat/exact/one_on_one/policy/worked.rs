//! Working out one fighter's plan, with chance or without, and reading it in three ways.

use super::following::Policy;
use super::occupancy::{Occupancy, occupancy};
use super::situations::{situation, situations};
use crate::combat::exact::one_on_one::chance_bounds::Question;
use crate::combat::exact::one_on_one::graph::{HpRange, StateGraph};
use crate::combat::exact::one_on_one::layout::PLAYER_HP;
use crate::combat::exact::one_on_one::loadouts::Fighter;
use crate::combat::exact::one_on_one::script::Variant;
use crate::combat::exact::one_on_one::solver::TableSolver;
use crate::combat::exact::one_on_one::tables::{Aim, Solution};
use crate::combat::exact::states::Playout;
use crate::combat::model::{Halt, Model, State};
use crate::combat::policy::{Decision, StatePlan};
use crate::combat::{BossHp, Chance, Ending, Figure, Measured, SureFight, Wanted};
use crate::error::{ErrorKind, Result};
use crate::game::Decimal;

/// Moves whose chances are this close are tied. The plan may give that much up in each turn, which would
/// show in the sixth place over more turns than a long fight's, so there the tie is strict.
const TIE: f64 = 1e-9;
const LONG_FIGHT: f64 = 400.0;
const STRICT_TIE: f64 = 1e-14;
/// Means over less of a chance than this are not worth the name.
const LEAST_CHANCE: f64 = 1e-12;

enum Worked {
    Sure(Box<Model>, Box<Playout>),
    /// With the first foe's hp in the first value table.
    Rolled(Box<StateGraph>, Box<Solution>, i64),
}

impl TableSolver<'_> {
    fn work_out(&mut self, fighter: Fighter, boss_hp: BossHp) -> Result<Worked> {
        let (full, left) = (self.loadouts.first_full_hp(boss_hp), self.hp_left(boss_hp));
        let question = Question { full, left: HpRange::new(left, left) };
        let is_over = self.loadouts.hp(fighter) <= 0 || self.is_won_by_potions(boss_hp);
        if is_over || !self.loadouts.script(fighter).rolls {
            let model = self.loadouts.model(fighter, [full, left])?;
            let playout = self.with_search(fighter, &model, |search| search.play_out())?;
            self.learn_chance(fighter, question, u8::from(playout.halt == Halt::Won).into());
            return Ok(Worked::Sure(model.into(), playout.into()));
        }
        let (mut state_graph, mut solution) = self.solution(&[fighter], question, Aim::Plan { tie: TIE })?;
        if solution.turns > LONG_FIGHT {
            drop(solution);
            (state_graph, solution) = self.solution(&[fighter], question, Aim::Plan { tie: STRICT_TIE })?;
        }
        self.learn_chance(fighter, question, solution.chances[0][0]);
        Ok(Worked::Rolled(state_graph.into(), solution.into(), question.columns().low))
    }

    fn ending_of(&self, worked: &Worked) -> Result<Ending> {
        match worked {
            Worked::Sure(model, playout) => {
                let [turns, hp_left] =
                    [playout.turns.len() as i64, playout.last.fields[model.layout.fighters[0].hp]];
                match playout.halt {
                    _ if !self.has_chance() => {
                        Ok(Ending { turns: Figure::Exact(turns), hp_left: Figure::Exact(hp_left) })
                    }
                    Halt::Won => Ending::of_means(turns as f64, hp_left as f64),
                    _ => Ending::of_means(0.0, 0.0),
                }
            }
            Worked::Rolled(_, solution, _) if solution.chances[0][0] > LEAST_CHANCE => {
                Ending::of_means(solution.turns, solution.hp_left)
            }
            Worked::Rolled(..) => Ending::of_means(0.0, 0.0),
        }
    }

    /// It finds no tactics.
    pub fn measure(&mut self, fighter: Fighter, boss_hp: BossHp, wanted: Wanted) -> Result<Measured> {
        let (totals, mut measured) = (self.loadouts.totals(fighter), Measured::default());
        let mut unrounded = None;
        if wanted.has_means() {
            let followed =
                if wanted.spent { self.loadouts.variant(&totals, Variant::EveryCounter)? } else { fighter };
            let worked = self.work_out(followed, boss_hp)?;
            measured.ending = Some(self.ending_of(&worked)?);
            if wanted.spent || wanted.uses {
                let Occupancy { uses, left } = self.occupancy_of(&worked)?;
                let fall =
                    |(place, &start): (usize, &i64)| left.get(place).map_or(0.0, |left| start as f64 - left);
                let counters = self.loadouts.start(followed)[1..].iter().enumerate();
                (measured.spent, measured.uses) =
                    (counters.map(fall).map(Decimal::nearest).collect(), vec![uses]);
            }
            unrounded = Some(match worked {
                Worked::Rolled(_, solution, _) => solution.chances[0][0],
                Worked::Sure(_, playout) => {
                    let Playout { turns, halt, log, .. } = *playout;
                    let moves = turns.into_iter().filter_map(|(_, made)| made).collect();
                    measured.sure_fight = Some(SureFight { moves, log, is_endless: halt == Halt::Decision });
                    u8::from(halt == Halt::Won).into()
                }
            });
        }
        let (chance, is_win) = match unrounded {
            Some(chance) => (chance, self.is_win(fighter, boss_hp, chance)?),
            None => (self.chance(fighter, boss_hp)?.to_f64(), self.beats(fighter, boss_hp)?),
        };
        if wanted.plain {
            let plain = self.loadouts.variant(&totals, Variant::PlainPlay)?;
            measured.plain_chance = match self.chance(plain, boss_hp) {
                // It is only for comparison, so must not cost the answer.
                Err(error) if error.kind() != ErrorKind::Stopped => None,
                plain => Some(plain?),
            };
        }
        Ok(Measured {
            chance: Chance::exact(Decimal::nearest(chance)),
            unrounded_chance: chance,
            is_win,
            ..measured
        })
    }

    /// Nothing is left where nothing is won.
    fn occupancy_of(&self, worked: &Worked) -> Result<Occupancy> {
        let (rules, layout) = (&self.context.game.rules, &self.loadouts.layout);
        let mut totals = Occupancy { uses: vec![0.0; rules.move_names().count()], left: Vec::new() };
        match worked {
            Worked::Sure(model, playout) => {
                playout
                    .turns
                    .iter()
                    .filter_map(|(_, made)| *made)
                    .for_each(|index| totals.uses[index] += 1.0);
                let last = self.loadouts.fields_from(model, &playout.last.fields);
                totals.left = last[1..layout.names[0].len()]
                    .iter()
                    .filter(|_| playout.halt == Halt::Won)
                    .map(|&left| left as f64)
                    .collect();
                Ok(totals)
            }
            Worked::Rolled(state_graph, solution, hp) => match solution.chances[0][0] {
                ..=LEAST_CHANCE => Ok(totals),
                chance => occupancy(
                    &Policy::new(state_graph, solution, *hp),
                    rules,
                    layout,
                    chance,
                    self.context.progress,
                ),
            },
        }
    }

    pub fn state_plan(&mut self, totals: &[i64], boss_hp: BossHp) -> Result<StatePlan> {
        let fighter = self.loadouts.variant(totals, Variant::EveryCounter)?;
        let (worked, layout) = (self.work_out(fighter, boss_hp)?, &self.loadouts.layout);
        let situations = match worked {
            Worked::Sure(model, playout) => {
                let of_turn = |(state, made): &(State, Option<usize>)| {
                    let fields = self.loadouts.fields_from(&model, &state.fields);
                    let hp = [PLAYER_HP, layout.hp_field(layout.front(&fields))].map(|field| fields[field]);
                    let decision = Decision {
                        hp,
                        action: (*made)? as u8,
                        chance: u32::from(playout.halt == Halt::Won).into(),
                    };
                    Some(situation(layout, &fields, state.agenda.leads, vec![decision]))
                };
                playout.turns.iter().filter_map(of_turn).collect()
            }
            Worked::Rolled(state_graph, solution, hp) => {
                situations(&Policy::new(&state_graph, &solution, hp), layout)
            }
        };
        Ok(StatePlan { moves: self.context.game.rules.move_names().map(String::from).collect(), situations })
    }
}
