//! Checking a battle's rules against the shop and the bosses that they will meet.

use super::counters::SIDES;
use super::rules::{Role, Side};
use super::stats::HP;
use super::{Aim, Move};
use super::{Bosses, Enemy, Game, Stat};
use crate::error::{Note, Result, error};
use crate::formula::{Bounds, Formula, Number, Origin, Read, Trend};
use crate::words::{listed, quoted};
use itertools::Itertools;

/// Moves that one note names.
const MOST_NAMED: usize = 10;

impl Game {
    pub(crate) fn is_battle(&self, bosses: &Bosses) -> bool {
        self.rules.is_battle() || self.owns_repeating() || bosses.enemies().iter().any(Enemy::is_encounter)
    }

    /// Whether anything on that side has the stat.
    pub(super) fn gives(&self, side: Side, stat: &str, bosses: &Bosses) -> bool {
        match side {
            Side::Boss => {
                let mut foes = bosses.enemies().iter().flat_map(Enemy::stats_of_each);
                bosses.axis(stat).is_some() || foes.any(|stats| stats.given(stat).is_some())
            }
            Side::Player => {
                let mut players = bosses
                    .enemies()
                    .iter()
                    .map(|enemy| &enemy.player)
                    .chain([&self.player])
                    .chain(self.levels.players())
                    .chain(self.members_stats());
                bosses.player_stats.contains_key(stat)
                    || self.has_sheet_with(stat)
                    || players.any(|stats| stats.given(stat).is_some())
            }
        }
    }

    /// Whether a level, a member or an item was written with the stat, and not just given it by a flag.
    pub(crate) fn has_sheet_with(&self, stat: &str) -> bool {
        let members = self.party.members.iter().map(|member| &member.stats);
        let mut givers =
            self.levels.all_rows().chain(members).chain(self.shop.items().map(|item| &item.stats));
        givers.any(|stats| stats.given(stat).is_some())
    }

    /// False for a counter that nothing gives, which starts at 0 and has no column.
    pub(crate) fn shows(&self, side: Side, stat: &str, bosses: &Bosses) -> bool {
        self.rules.battle.is_empty()
            || self.gives(side, stat, bosses)
            || !self.rules.counters(side).contains(stat)
    }

    /// Refuses what a battle cannot have, and returns a line for each likely slip.
    pub(crate) fn check_battle(&self, bosses: &Bosses) -> Result<Vec<Note>> {
        self.check_party(bosses)?;
        if !self.is_battle(bosses) {
            return Ok(Vec::new());
        }
        if self.rules.delay.text() != "1" {
            let error = error!(
                "a battle goes in rounds, so has no `delay`; drop it, and let a slow side lose turns with `can_act`, as in chance(a.speed / max(a.speed, b.speed))"
            );
            return Err(error.flags("--delay, --can-act"));
        }
        let mut notes = self.rules.slips();
        // One boss picked from a roster is expected to lack the others' moves.
        let is_picked = bosses.names_in_whole.is_some();
        for side in SIDES.into_iter().filter(|&side| !bosses.is_aside && (side == Side::Player || !is_picked))
        {
            let reach = Reach::new(self, bosses, side);
            let closed = self
                .rules
                .moves(side)
                .iter()
                .filter(|own| !own.is_banned && own.aim != Some(Aim::All) && reach.is_never_open(own))
                .collect_vec();
            if !closed.is_empty() {
                let names = listed(closed.iter().map(|own| quoted(&own.name)).unique(), MOST_NAMED);
                notes.push(Note::remark(format!("the {} can never make the {} {names} in these fights; if that is not meant, check `when`, `uses` and the stats that they read", side.name(), if closed.len() == 1 { "move" } else { "moves" })));
            }
        }
        Ok(notes)
    }
}

/// What the stats that one side's moves read can be, over every loadout and boss.
struct Reach<'a> {
    game: &'a Game,
    bosses: &'a Bosses,
    actor: Side,
    /// By side.
    rising: [Vec<&'a str>; 2],
    counters: [Vec<&'a str>; 2],
}

impl<'a> Reach<'a> {
    fn new(game: &'a Game, bosses: &'a Bosses, actor: Side) -> Self {
        let counters = SIDES.map(|side| game.rules.counters(side).into_iter().collect());
        Self {
            game,
            bosses,
            actor,
            rising: SIDES.map(|side| game.rules.rising_counters(side).collect()),
            counters,
        }
    }

    /// The least and the most, in millionths.
    fn ends(&self, role: Role, read: &Read) -> [i128; 2] {
        if read.origin == Origin::Standing {
            return [0, i64::MAX.into()];
        }
        let (side, name) = (role.side_of(read), read.name.as_str());
        let most_of = |stat: &Stat| i128::from(stat.number().micros()) + stat.highest_roll() * 1_000_000;
        let samples = match side {
            Side::Boss if name == HP => return [0, i64::MAX.into()],
            Side::Boss => self.bosses.samples(name),
            Side::Player => self.bosses.player_samples(name, self.game),
        };
        let bonus = |value: &dyn Fn(&Stat) -> i64| {
            if side == Side::Player {
                self.game.shop.highest_sum(|item| value(item.stats.get(name)))
            } else {
                0
            }
        };
        let least = samples.iter().map(|stat| i128::from(stat.number().micros())).min().unwrap_or(0)
            - bonus(&|stat| -stat.number().micros());
        let most = samples.iter().map(most_of).max().unwrap_or(0) + bonus(&|stat| most_of(stat) as i64);
        match read.origin {
            Origin::Present if self.rising[side as usize].contains(&name) => [0, i64::MAX.into()],
            Origin::Present if name == HP || self.counters[side as usize].contains(&name) => [0, most],
            _ => [least, most],
        }
    }

    fn bounds(&self, formula: &Formula, own: &Move) -> Bounds {
        let role = own.roles(formula, self.actor).next().expect("a target has a side");
        let number =
            |micros: i128| Number::from_micros(micros.clamp(i64::MIN.into(), i64::MAX.into()) as i64);
        let known = |read: &Read| {
            self.ends(role, read)
                .into_iter()
                .all_equal_value()
                .ok()
                .map(|micros| Stat::of_micros(micros as i64).input())
        };
        let formula = formula.given(known);
        let inputs = formula
            .reads()
            .iter()
            .map(|read| self.ends(role, read).map(number))
            .map(|[low, high]| Bounds::between(low, high, Trend::Flat));
        formula.bounds(&inputs.collect_vec())
    }

    fn is_never_open(&self, own: &Move) -> bool {
        let has_no_weight =
            |weight| self.bounds(weight, own).range.is_some_and(|(_, most)| most <= Number::ZERO);
        own.affordable.iter().chain(&own.when).any(|test| !self.bounds(test, own).may_be_true())
            || own.weight.as_ref().is_some_and(has_no_weight)
    }
}
