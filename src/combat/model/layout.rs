//! Who is in a matchup, which moves each has, and where their numbers are kept. It serves every loadout.

use super::library::Library;
use super::liveness::Liveness;
use super::rules::{MoveRules, SideRules, Source, truth};
use super::statuses::statuses;
use crate::combat::Matchup;
use crate::formula::{Assignment, Target};
use crate::game::{Aim, Commands, Foe, Game, HP, Hero, Interrupt, Move, PLAYER, SIDES, Side, Stats};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// A place in a state's row of numbers. The first two count those who stand, by side.
pub type Field = usize;

/// Some fighters, a bit each. Members come first, and then the foes of every wave.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Team(pub u64);

impl Team {
    #[inline]
    pub fn of(fighter: usize) -> Self {
        Self(1 << fighter)
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn has(self, fighter: usize) -> bool {
        self.0 >> fighter & 1 == 1
    }

    #[inline]
    pub fn first(self) -> usize {
        self.0.trailing_zeros() as usize
    }

    #[inline]
    pub fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    #[inline]
    pub fn size(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline]
    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline]
    pub fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub fn less(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl Iterator for Team {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let first = (!self.is_empty()).then(|| self.first());
        self.0 &= self.0.wrapping_sub(1);
        first
    }
}

impl FromIterator<usize> for Team {
    #[inline]
    fn from_iter<I: IntoIterator<Item = usize>>(fighters: I) -> Self {
        fighters.into_iter().map(Self::of).fold(Self(0), Self::or)
    }
}

pub struct Fighter {
    /// No other has it. A lone boss's is empty.
    pub name: String,
    /// Its name in the party or on the roster.
    pub kind: String,
    pub side: Side,
    /// Before items.
    pub stats: Stats,
    /// A foe's in an encounter. A member's comes with its loadout, and a lone boss's with each question.
    pub full_hp: i64,
    /// Those that can ever be open.
    pub moves: Vec<Arc<MoveRules>>,
    pub hp: Field,
    /// By counter of its side. The members share a pooled one's.
    pub counters: Vec<Field>,
}

pub struct Layout {
    pub fighters: Vec<Fighter>,
    pub members: Team,
    pub waves: Vec<Team>,
    /// By side: the stats that can change in this matchup, in alphabetical order.
    pub counters: [Vec<String>; 2],
    /// By side and counter: whether it is mostly 0.
    pub(super) statuses: [Vec<bool>; 2],
    pub field_count: usize,
    pub has_party: bool,
    pub(super) sides: [SideRules; 2],
    /// True when the members go first, where there is no initiative.
    pub(super) first: Source,
    pub(super) picks_ahead: bool,
    /// Each move that interrupts, by its maker and its place among the maker's, in the order tried.
    pub(super) interrupts: Vec<(usize, usize, Interrupt)>,
    pub(super) library: Library,
}

impl Layout {
    /// With `carries_over`, the members may come with counters from an earlier fight.
    pub fn new(game: &Game, matchup: &Matchup, carries_over: bool) -> Self {
        let (rules, has_party) = (&game.rules, game.has_party());
        let sides = SIDES.map(|side| SideRules::new(rules, side));
        let alone = [Hero { place: 0, name: PLAYER.into(), stats: matchup.player.clone() }];
        let boss = [Foe {
            name: String::new(),
            kind: matchup.boss_kind.clone(),
            wave: 0,
            hp: 0,
            stats: matchup.boss.clone(),
        }];
        let heroes = if has_party { &matchup.heroes[..] } else { &alone };
        let foes = if matchup.foes.is_empty() { &boss } else { &matchup.foes[..] };

        let (plain, mut made) = ([Move::new("Attack")], FxHashMap::default());
        let mut fighter = |name: &str, kind: &str, side: Side, stats: &Stats| {
            let listed = if rules.moves(side).is_empty() { &plain } else { rules.moves(side) };
            let usual_aim = if has_party { Aim::Foe } else { Aim::Front };
            let moves = listed.iter().enumerate().filter(|(_, own)| own.is_for(kind)).map(|(index, own)| {
                let make = || Arc::new(MoveRules::new(index, own, &sides[side as usize], usual_aim));
                made.entry((side, index)).or_insert_with(make).clone()
            });
            let (name, kind, stats, moves) = (name.into(), kind.into(), stats.clone(), moves.collect());
            Fighter { name, kind, side, stats, moves, full_hp: 0, hp: 0, counters: Vec::new() }
        };
        let mut fighters = heroes
            .iter()
            .map(|hero| fighter(&hero.name, &hero.name, Side::Player, &hero.stats))
            .collect_vec();
        for foe in foes {
            fighters
                .push(Fighter { full_hp: foe.hp, ..fighter(&foe.name, &foe.kind, Side::Boss, &foe.stats) });
        }
        let counters = Liveness::settle(game, &sides, &mut fighters, carries_over);
        let field_count = assign_fields(game, &counters, &mut fighters);

        let places = (heroes.len()..).zip(foes).chunk_by(|(_, foe)| foe.wave);
        let interrupting = fighters.iter().enumerate().flat_map(|(maker, fighter)| {
            fighter
                .moves
                .iter()
                .enumerate()
                .filter_map(move |(slot, own)| Some((own.index, (maker, slot, own.interrupt?))))
        });
        Self {
            members: (0..heroes.len()).collect(),
            waves: places.into_iter().map(|(_, wave)| wave.map(|(place, _)| place).collect()).collect(),
            interrupts: interrupting
                .sorted_by_key(|(index, _)| *index)
                .map(|(_, interrupt)| interrupt)
                .collect(),
            first: truth(Some(&rules.first)).expect("there is a formula"),
            picks_ahead: rules.battle.commands == Commands::Ahead,
            library: Library::default(),
            statuses: [0, 1].map(|side| statuses(&sides[side], &counters[side])),
            fighters,
            counters,
            field_count,
            has_party,
            sides,
        }
    }

    /// `None` for a stat that stays as it is for the whole fight.
    pub fn field(&self, fighter: usize, name: &str) -> Option<Field> {
        let fighter = &self.fighters[fighter];
        match self.counters[fighter.side as usize].binary_search_by(|counter| counter.as_str().cmp(name)) {
            Ok(counter) => Some(fighter.counters[counter]),
            Err(_) => (name == HP).then_some(fighter.hp),
        }
    }

    pub fn foes(&self) -> Team {
        self.waves.iter().copied().fold(Team(0), Team::or)
    }

    /// Those on a fighter's side, and on the other, of every wave.
    #[inline(always)]
    pub fn sides_of(&self, fighter: usize) -> [Team; 2] {
        let own = if self.members.has(fighter) { self.members.0 } else { !self.members.0 };
        [Team(own), Team(!own)]
    }

    /// Each member's field for a counter, or the one that they share.
    pub fn fields_of_members(&self, name: &str) -> Vec<Field> {
        self.members.filter_map(|member| self.field(member, name)).dedup().collect()
    }

    /// Whether some effect may raise a counter of this name.
    pub fn may_rise(&self, counter: &str) -> bool {
        let of_moves = self.fighters.iter().flat_map(|fighter| &fighter.moves).map(|own| &own.effect);
        let mut statements =
            self.sides[0].effects().into_iter().chain(of_moves).flat_map(|effect| effect.iter());
        statements.any(|own| matches!(&own.target, Target::Stat { name, how, .. } if name == counter && *how != Assignment::Subtract))
    }

    /// Whether a foe that has fallen can still matter.
    pub fn reaches_fallen_foes(&self) -> bool {
        let reaches = |fighter: &Fighter, own: &MoveRules| {
            own.aim == Aim::All || (fighter.side == Side::Boss && own.aim == Aim::Fallen)
        };
        !self.interrupts.is_empty()
            || self.fighters.iter().any(|fighter| fighter.moves.iter().any(|own| reaches(fighter, own)))
    }
}

/// Returns how many fields there are.
fn assign_fields(game: &Game, counters: &[Vec<String>; 2], fighters: &mut [Fighter]) -> usize {
    let (pooled, mut pools, mut count) = (game.pooled_stats(), FxHashMap::default(), SIDES.len());
    let mut next = || {
        count += 1;
        count - 1
    };
    for fighter in fighters {
        fighter.hp = next();
        for name in &counters[fighter.side as usize] {
            let is_pooled = fighter.side == Side::Player && pooled.contains(name.as_str());
            fighter.counters.push(if is_pooled {
                *pools.entry(name).or_insert_with(&mut next)
            } else {
                next()
            });
        }
    }
    count
}
