//! What each move is worth: the most that a chance falls when one member loses it, and the play adapts.
//!
//! Solving a fight again without a move is the whole cost, so few are. A move that the play never makes is worth
//! nothing there. Elsewhere the fall has a ceiling: the chance itself or, for a play that was found, the fall under the
//! same play less that move. Bosses are tried from the highest ceiling, until none can beat the worth so far.
//! Of simulated fights only a few are tried, so the worth is the greatest that was found.

use super::opponent::{Opponent, unless_too_large};
use crate::analysis::{Given, Lineup};
use crate::combat::{Basis, Chance, Measured, Wanted};
use crate::error::{Note, Result, error};
use crate::game::{Decimal, Game};
use crate::run::{Progress, Shard, step};
use crate::search::{Loadout, Solver};
use crate::words::{counted, grouped, listed};
use itertools::Itertools;
use rayon::prelude::*;

/// A move that is worth less is useless. A chance this close to 0 or 1 tells nothing.
const LEAST_WORTH: f64 = 0.01;
/// A dominant move takes this share of the turns of a member with so many moves.
const DOMINANT_SHARE: f64 = 0.9;
const DOMINANT_AMONG: usize = 3;
/// Under this, a brief measure says too little.
const SLIGHT_FALL: f64 = 0.08;
/// Simulated fights are taken so many at a time, from those in which the move is made most, until it shows a use. The play
/// then adapts in only so many.
const SIMULATED_AT_ONCE: usize = 5;
const MOST_ADAPTED: usize = 2;
/// Each boss's fight is held in memory.
const MOST_BOSSES: u64 = 100_000;

/// What each boss is fought with.
#[derive(Debug, Clone, Copy)]
pub enum Loadouts<'a> {
    /// Its cheapest win or, if it has none, its best chance.
    Found,
    /// As tables write it.
    Written(&'a str),
    /// By line: the cheapest wins that are already known. The others are found.
    Given(&'a [Option<Loadout>]),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum MoveVerdict {
    Useless,
    Useful,
    Dominant,
    Unknown,
}

impl MoveVerdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Useless => "useless",
            Self::Useful => "useful",
            Self::Dominant => "dominant",
            Self::Unknown => "unknown",
        }
    }
}

#[derive(Debug, Clone)]
pub struct MoveRow {
    pub member: String,
    pub name: String,
    /// `None` if the member is in no fight that was answered.
    pub worth: Option<Decimal>,
    pub worth_against: Option<String>,
    /// The mean in a fight.
    pub uses: f64,
    /// Of the member's turns, if it has any.
    pub share: Option<f64>,
    pub verdict: MoveVerdict,
    pub basis: Basis,
    /// Of the worth.
    pub margin: Decimal,
}

/// One boss's fight with every move.
struct Whole<'a> {
    name: String,
    opponent: Opponent<'a>,
    loadout: Loadout,
    measured: Measured,
    basis: Basis,
    /// Whether a move that mattered would show here.
    is_close: bool,
}

impl<'a> Whole<'a> {
    /// `None` if the loadout is not legal, or none is.
    fn new(
        name: String,
        opponent: Opponent<'a>,
        given: Option<Loadout>,
        is_cheapest: bool,
    ) -> Result<Option<Self>> {
        let (loadout, basis, play) = match given {
            Some(loadout) if !opponent.is_legal(&loadout)? => return Ok(None),
            Some(loadout) => (loadout, Basis::Exact, None),
            None => {
                let found = opponent.answer()?;
                let found = if found.buy.is_some() { found } else { opponent.best_chance(Decimal::MAX)? };
                let Some(buy) = found.buy else { return Ok(None) };
                (buy.loadout, found.basis, buy.play)
            }
        };
        let measured =
            opponent.measure(&loadout, play.as_deref(), Wanted { uses: true, ..Wanted::default() })?;
        // Without chance, a cheapest win is as close as a fight comes, unless there was nothing to buy.
        let is_close = match opponent.has_chance() {
            true => (LEAST_WORTH..=1.0 - LEAST_WORTH).contains(&measured.unrounded_chance),
            false => {
                measured.is_win
                    && (!is_cheapest || opponent.solver.loadouts == 1 || !loadout.positions.is_empty())
            }
        };
        Ok(Some(Self {
            name,
            basis: basis.weaker(measured.chance.basis),
            opponent,
            loadout,
            measured,
            is_close,
        }))
    }

    /// By move; `None` if the member is not in this fight.
    fn uses_of(&self, member: usize) -> Option<&[f64]> {
        let heroes = &self.opponent.line.setting.matchup.heroes;
        let place =
            if heroes.is_empty() { 0 } else { heroes.iter().position(|hero| hero.place == member)? };
        self.measured.uses.get(place).map(Vec::as_slice)
    }

    fn uses(&self, own: &OwnMove) -> f64 {
        self.uses_of(own.member).and_then(|uses| uses.get(own.index)).copied().unwrap_or(0.0)
    }

    fn is_simulated(&self) -> bool {
        self.measured.chance.basis == Basis::Simulated
    }

    /// The chance cannot fall by more than this without the move. With it comes a found play, less that move.
    fn ceiling(&self, without: &Solver, own: &OwnMove) -> Result<(f64, Option<Measured>)> {
        let (has_choice, chance) = (self.opponent.has_choice(), self.measured.unrounded_chance);
        match self.measured.tactics.as_deref() {
            _ if self.uses(own) == 0.0 && has_choice => Ok((0.0, None)),
            Some(play) if has_choice => {
                let opponent = self.opponent.in_game(without).briefly();
                let kept = opponent.measure(&self.loadout, Some(play), Wanted::default())?;
                Ok(((chance - kept.chance.bounds()[0].to_f64()).clamp(0.0, self.uses(own)), Some(kept)))
            }
            _ => Ok((chance, None)),
        }
    }

    /// Once the play has adapted. A found play is measured in full only where the fall is slight.
    fn chance_without(&self, without: &Solver, kept: Option<Measured>) -> Result<(f64, Chance)> {
        let opponent = self.opponent.in_game(without);
        let measure = |opponent: &Opponent, play| opponent.measure(&self.loadout, play, Wanted::default());
        let fall = |own: &Measured| self.measured.unrounded_chance - own.unrounded_chance;
        let best = if self.is_simulated() {
            let adapt = || measure(&opponent.clone().simulated().briefly(), None);
            let better = match kept {
                Some(kept) if fall(&kept) < LEAST_WORTH => kept,
                // A brief search may do worse than the play that was found with the move.
                Some(kept) => std::cmp::max_by_key(adapt()?, kept, |own| own.chance.value),
                None => adapt()?,
            };
            let is_slight = fall(&better) < SLIGHT_FALL;
            if is_slight { measure(&opponent, better.tactics.as_deref())? } else { better.clone() }
        } else {
            measure(&opponent, None)?
        };
        Ok((best.unrounded_chance, best.chance))
    }
}

/// A move of a member, by their places in the game.
struct OwnMove {
    member: usize,
    index: usize,
}

fn own_moves(game: &Game) -> Vec<OwnMove> {
    let moves = &game.rules.battle.moves;
    let of_member = |(member, name)| {
        let is_own =
            move |index: &usize| moves.get(*index).is_none_or(|own| !own.is_banned && own.is_for(name));
        (0..moves.len().max(1)).filter(is_own).map(move |index| OwnMove { member, index })
    };
    game.party.names().enumerate().flat_map(of_member).collect()
}

/// Each member's moves in order. Bosses that could not be answered go to the solver's notes.
pub fn moves(
    lineup: &Lineup,
    loadouts: Loadouts,
    shard: Shard,
    progress: &dyn Progress,
) -> Result<Vec<MoveRow>> {
    appraise(lineup, loadouts, shard, f64::INFINITY, progress)
}

/// As [`moves`], with the same verdicts, but a worth is only followed until it shows that the move has a use.
pub(super) fn verdicts(lineup: &Lineup, loadouts: Loadouts, progress: &dyn Progress) -> Result<Vec<MoveRow>> {
    appraise(lineup, loadouts, Shard::WHOLE, LEAST_WORTH, progress)
}

fn appraise(
    lineup: &Lineup,
    loadouts: Loadouts,
    shard: Shard,
    enough: f64,
    progress: &dyn Progress,
) -> Result<Vec<MoveRow>> {
    let (fights, is_complete) = whole_fights(lineup, loadouts, progress)?;
    let (game, all) = (&lineup.solver.game, own_moves(&lineup.solver.game));
    let part = shard.of(all.len() as u64);
    progress.start((part.end - part.start).into(), "moves");
    let row = |own: &OwnMove| {
        let fights = fights.iter().filter(|fight| fight.uses_of(own.member).is_some()).collect_vec();
        let fall = greatest_fall(game, own, &fights, enough)?;
        let uses_by_move = fights.iter().filter_map(|fight| fight.uses_of(own.member));
        let turns: f64 = uses_by_move.clone().flatten().sum();
        let uses: f64 = uses_by_move.filter_map(|uses| uses.get(own.index)).sum();
        let share = (turns > 0.0).then(|| uses / turns);
        let has_choice = all.iter().filter(|other| other.member == own.member).count() >= DOMINANT_AMONG;
        let basis = if is_complete { fall.basis } else { Basis::None };
        // A wide margin may hide a worth, unless the move is hardly ever made.
        let is_sharp = |fight: &&Whole| fight.measured.chance.margin.to_f64() <= LEAST_WORTH;
        let can_tell = basis != Basis::None
            && fights.iter().any(|fight| fight.is_close)
            && (uses < LEAST_WORTH || fights.iter().all(is_sharp));
        let verdict = match fall.worth {
            Some(worth) if fall.is_sure(worth) && has_choice && share >= Some(DOMINANT_SHARE) => {
                MoveVerdict::Dominant
            }
            Some(worth) if fall.is_sure(worth) => MoveVerdict::Useful,
            Some(..LEAST_WORTH) if can_tell => MoveVerdict::Useless,
            _ => MoveVerdict::Unknown,
        };
        step(progress, 1)?;
        Ok(MoveRow {
            member: game.party.names().nth(own.member).unwrap_or_default().into(),
            name: game.rules.move_names().nth(own.index).unwrap_or_default().into(),
            worth: fall.worth.map(|worth| Decimal::from_micros((worth * 1e6).round() as i64)),
            worth_against: fall.against,
            uses: uses / fights.len().max(1) as f64,
            share,
            verdict,
            basis,
            margin: fall.margin,
        })
    };
    all[part.start as usize..part.end as usize].par_iter().map(row).collect::<Vec<_>>().into_iter().collect()
}

/// The fights that were answered, and whether that is all of them.
fn whole_fights<'a>(
    lineup: &Lineup<'a>,
    loadouts: Loadouts,
    progress: &'a dyn Progress,
) -> Result<(Vec<Whole<'a>>, bool)> {
    if lineup.boss_count() > MOST_BOSSES {
        let most = grouped(MOST_BOSSES);
        return Err(
            error!(Limit: "moves are judged against at most {most} bosses; narrow the ranges, or give a roster"),
        );
    }
    let names = lineup.bosses.distinct_names();
    let written =
        if let Loadouts::Written(text) = loadouts { Some(Given::read(lineup, text)?) } else { None };
    progress.start(lineup.boss_count().into(), "bosses");
    let fight = |boss: u64| {
        let (index, place) = (boss / lineup.bosses_per_line, boss % lineup.bosses_per_line);
        let line = lineup.line(index);
        let (name, hp) = (lineup.describe((index, &line), place..place + 1, &names), line.hp.value(place));
        let given = match loadouts {
            Loadouts::Found => None,
            Loadouts::Written(_) => written.as_ref().map(|written| written.of(lineup, index).clone()),
            Loadouts::Given(wins) => wins.get(index as usize).cloned().flatten(),
        };
        let opponent = Opponent::new(lineup, (index, line), progress).at_hp(hp);
        let whole = Whole::new(name.clone(), opponent, given, written.is_none());
        step(progress, 1)?;
        Ok(unless_too_large(whole)?.ok_or(name))
    };
    let fights: Result<Vec<_>> =
        (0..lineup.boss_count()).into_par_iter().map(fight).collect::<Vec<_>>().into_iter().collect();
    let (fights, unanswered): (Vec<_>, Vec<String>) = fights?.into_iter().partition_result();
    if let illegal @ 1.. = fights.iter().filter(|fight| fight.is_none()).count() {
        let bosses = counted(illegal, "boss");
        lineup
            .solver
            .note(Note::remark(format!("no move is judged against {bosses}, for want of a legal loadout")));
    }
    if !unanswered.is_empty() {
        let names = listed(&unanswered, 10);
        lineup.solver.note(Note::warning(format!(
            "no move is judged against {names}: the fight is too large to answer exactly"
        )));
    }
    Ok((fights.into_iter().flatten().collect(), unanswered.is_empty()))
}

#[derive(Default)]
struct Fall {
    worth: Option<f64>,
    against: Option<String>,
    margin: Decimal,
    basis: Basis,
}

impl Fall {
    /// Whether it shows a use that luck cannot explain.
    fn is_sure(&self, worth: f64) -> bool {
        worth >= LEAST_WORTH && worth > self.margin.to_f64()
    }

    /// Takes in the fall in one more fight.
    fn raise(
        &mut self,
        fight: &Whole,
        (ceiling, kept): (f64, Option<Measured>),
        without: &Solver,
    ) -> Result<()> {
        let has_choice = fight.opponent.has_choice();
        if has_choice && ceiling == 0.0 {
            self.worth.get_or_insert(0.0);
            return Ok(());
        }
        let Some((left, Chance { margin, basis, .. })) =
            unless_too_large(fight.chance_without(without, kept))?
        else {
            self.basis = Basis::None;
            return Ok(());
        };
        let worth = (fight.measured.unrounded_chance - left).min(ceiling);
        // With a choice, a player who has the move can always do without it.
        let worth = if has_choice { worth.max(0.0) } else { worth };
        self.basis = self.basis.weaker(basis);
        let margin = Decimal::from_micros(margin.micros() + fight.measured.chance.margin.micros());
        // A use that has been shown must not give way to one that luck could explain.
        if self
            .worth
            .is_none_or(|greatest| worth > greatest && (worth > margin.to_f64() || !self.is_sure(greatest)))
        {
            self.worth = Some(worth);
            self.against = (worth >= 5e-7).then(|| fight.name.clone());
            self.margin = margin;
        }
        Ok(())
    }
}

fn greatest_fall(game: &Game, own: &OwnMove, fights: &[&Whole], enough: f64) -> Result<Fall> {
    let without = Solver::new(&game.without_move(own.member, own.index))?;
    let mut fall =
        Fall { basis: fights.iter().map(|fight| fight.basis).max().unwrap_or_default(), ..Fall::default() };
    let (mut simulated, solved): (Vec<&Whole>, Vec<_>) =
        fights.iter().partition(|fight| fight.is_simulated());
    simulated.sort_by(|a, b| b.uses(own).total_cmp(&a.uses(own)));
    for fights in [&solved[..]].into_iter().chain(simulated.chunks(SIMULATED_AT_ONCE)) {
        let ceilings =
            fights.iter().map(|&fight| fight.ceiling(&without, own).map(|ceiling| (ceiling, fight)));
        let ceilings =
            ceilings.collect::<Result<Vec<_>>>()?.into_iter().sorted_by(|a, b| b.0.0.total_cmp(&a.0.0));
        for (place, ((ceiling, kept), fight)) in ceilings.enumerate() {
            let is_enough = |worth| worth >= enough || (fight.is_simulated() && place >= MOST_ADAPTED);
            if fall.worth.is_some_and(|worth| worth >= ceiling || (is_enough(worth) && fall.is_sure(worth))) {
                break;
            }
            fall.raise(fight, (ceiling, kept), &without)?;
        }
        if fall.worth.is_some_and(|worth| {
            fall.is_sure(worth) && (worth >= enough || fights.iter().any(|own| own.is_simulated()))
        }) {
            break;
        }
    }
    Ok(fall)
}
