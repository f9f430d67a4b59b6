//! The fights of a loadout that is given, with no search of the shop.

use super::LevelRun;
use super::min_level::lowest_level;
use crate::analysis::{Line, Lineup};
use crate::combat::{Basis, Context, Evaluator, Fighter, Measured, Opening, Wanted};
use crate::error::{ErrorKind, Message, Note, Result, error};
use crate::game::{Hero, Stats};
use crate::run::{Progress, go_on};
use crate::search::{Catalog, Loadout};
use crate::words::quoted;

/// In place of a loadout, for each boss's own.
const OF_ROSTER: &str = "(roster)";

/// One for all bosses, or one for each of a roster.
pub struct Given(Vec<Loadout>);

impl Given {
    pub fn one(loadout: Loadout) -> Self {
        Self(vec![loadout])
    }

    /// Refuses a loadout that would be illegal against any boss at all.
    pub fn read(lineup: &Lineup, text: &str) -> Result<Self> {
        let (game, enemies) = (&lineup.solver.game, lineup.bosses.enemies());
        let (catalog, is_own) = (Catalog::new(game), text.trim().eq_ignore_ascii_case(OF_ROSTER));
        let read = |text, heroes: &[Hero]| {
            let loadout = catalog.parse_for(text, heroes)?;
            lineup.solver.check_purchase(&loadout).map(|()| loadout)
        };
        if is_own && enemies.iter().all(|enemy| enemy.loadout.is_empty()) {
            let error = error!(
                "no boss has a loadout of its own; add a loadout column to the roster, or name the items"
            );
            return Err(error.at("--loadout"));
        }
        if !is_own && enemies.iter().all(|enemy| enemy.party.is_empty()) {
            let heroes = game.heroes(&[], &Stats::default(), None)?;
            return read(text, &heroes).map(Self::one).map_err(|error| error.at("--loadout"));
        }
        let own = enemies.iter().map(|enemy| {
            let (heroes, name) = (game.heroes(&enemy.party, &enemy.player, None)?, quoted(&enemy.name));
            match is_own {
                false => read(text, &heroes).map_err(|error| error.at(format!("--loadout against {name}"))),
                true if enemy.loadout.is_empty() => {
                    Err(error!("{name} has no loadout; name its items, or write (nothing)"))
                }
                true => {
                    read(&enemy.loadout, &heroes).map_err(|error| error.at(format!("the loadout of {name}")))
                }
            }
        });
        own.collect::<Result<_>>().map(Self)
    }

    pub fn of(&self, lineup: &Lineup, index: u64) -> &Loadout {
        &self.0[lineup.place_of(index).filter(|_| self.0.len() > 1).unwrap_or(0)]
    }

    pub fn all(&self) -> &[Loadout] {
        &self.0
    }
}

/// What came of one fight.
#[expect(clippy::large_enum_variant, reason = "nearly every one is fought, and none is kept")]
pub enum Bout {
    Fought(Measured),
    /// The loadout is not on sale for this boss, or not allowed at this level.
    Illegal,
    TooLarge,
}

impl Bout {
    pub fn measured(&self) -> Option<&Measured> {
        if let Self::Fought(measured) = self { Some(measured) } else { None }
    }

    pub fn basis(&self) -> Basis {
        match self {
            Self::Fought(measured) => measured.chance.basis,
            Self::Illegal => Basis::Exact,
            Self::TooLarge => Basis::None,
        }
    }
}

/// One thread's means of fighting them.
pub struct GivenFights<'a> {
    lineup: &'a Lineup<'a>,
    evaluator: Evaluator<'a>,
    progress: &'a dyn Progress,
}

impl<'a> GivenFights<'a> {
    pub fn new(lineup: &'a Lineup<'a>, progress: &'a dyn Progress) -> Self {
        let context = Context::new(&lineup.solver.game, &lineup.solver.schema, lineup.bosses, progress);
        // A battle's row must not depend on the other hp values.
        let most_boss_hp = context.most_boss_hp.filter(|_| lineup.has_staircase());
        Self { lineup, evaluator: Evaluator::new(Context { most_boss_hp, ..context }), progress }
    }

    /// Gives `each` the fight at every hp of a line.
    pub fn fight(
        &mut self,
        line: &Line,
        loadout: &Loadout,
        wanted: Wanted,
        mut each: impl FnMut(i64, Bout) -> Result<()>,
    ) -> Result<()> {
        let solver = self.lineup.solver;
        if solver.broken_rule(loadout, line)?.is_some() {
            return (0..line.hp.len()).try_for_each(|place| each(line.hp.value(place), Bout::Illegal));
        }
        let (fighter, opening) = self.enter(line, loadout)?;
        for hp in (0..line.hp.len()).map(|place| line.hp.value(place)) {
            go_on(self.progress)?;
            let measured = self.evaluator.measure(fighter, opening.on(hp), wanted);
            each(hp, self.unless_too_large(measured, line)?.map_or(Bout::TooLarge, Bout::Fought))?;
        }
        Ok(())
    }

    fn enter(&mut self, line: &Line, loadout: &Loadout) -> Result<(Fighter, Opening)> {
        let solver = self.lineup.solver;
        self.evaluator.meet(&line.setting.matchup);
        Ok((self.evaluator.fighter(&solver.totals(loadout))?, solver.opening_of(loadout)?))
    }

    /// A battle that is too large is only warned of.
    fn unless_too_large<T>(&self, answer: Result<T>, line: &Line) -> Result<Option<T>> {
        match answer {
            Err(error) if error.kind() == ErrorKind::Limit && !self.lineup.has_staircase() => {
                let name = if line.name.is_empty() { "a boss".into() } else { quoted(line.name) };
                let opening = Message::from(format!("{name} is left unanswered: "));
                self.lineup.solver.note(Note::warning(opening + error.with_flags()));
                Ok(None)
            }
            answer => answer.map(Some),
        }
    }

    /// The lowest level at which the loadout beats the boss at one `place` along a line's hp.
    pub fn level_run(&mut self, index: u64, place: u64, loadout: &Loadout) -> Result<LevelRun> {
        let lineup = self.lineup;
        let (level, basis) = lowest_level(&lineup.solver.game, |level| {
            let line = lineup.line_at(index, Some(level));
            go_on(self.progress)?;
            if lineup.solver.broken_rule(loadout, &line)?.is_some() {
                return Ok((false, Basis::Exact));
            }
            let (fighter, opening) = self.enter(&line, loadout)?;
            let is_win = self.evaluator.beats(fighter, opening.on(line.hp.value(place)));
            Ok(match self.unless_too_large(is_win, &line)? {
                Some(is_win) => {
                    (is_win, if self.evaluator.has_simulated() { Basis::Simulated } else { Basis::Exact })
                }
                None => (false, Basis::None),
            })
        })?;
        Ok(LevelRun { indices: place..place + 1, level, basis })
    }
}
