//! What each move does, found by trying it on states that fights come to; and the first rows that this suggests.

use super::fights::Stream;
use super::plan::{Preference, Row, Subject, Test, Vocabulary};
use crate::combat::model::{Fighter, Halt, Layout, Model, Pick, Play, State, Team};
use crate::error::Result;
use crate::game::{Aim, Side};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::sync::Arc;

const FIGHTS: u64 = 24;
const MOST_DECISIONS: usize = 200;
/// States that each move is tried on.
const TRIES: usize = 24;
const MOSTLY: f64 = 0.9;

/// In the order in which a first plan tries them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Raises,
    Heals,
    Other,
    Harms,
}

/// One of the members' moves.
pub struct Profile {
    pub action: usize,
    pub makers: Team,
    pub aim: Aim,
    pub role: Role,
    /// Whether it costs no turn. Where every move has an `again`, for those who act twice, none is free.
    pub is_free: bool,
    pub uses_nothing: bool,
    /// The mean hp that it takes from the foes, or gives to the members.
    pub amount: f64,
    /// Tests under which it would do something.
    pub cues: Vec<Test>,
    /// All that a row for it may test.
    pub subjects: Vec<usize>,
}

/// Sums over the times that a move was tried.
#[derive(Default)]
struct Observed {
    count: f64,
    harm: f64,
    healing: f64,
    raises: bool,
    /// Of the times, those after which its maker went on to another move.
    free: f64,
    /// By whether it is the target's, and by counter: whether it rose.
    changes: BTreeMap<(bool, usize), bool>,
}

/// States in which a member decides, under play at random.
fn states(model: &Model, stream: Stream) -> Result<Vec<State>> {
    let (mut play, mut random) = (Play::new(model, None, stream.draws(0), ()), stream.generator());
    let (mut states, mut picks) = (Vec::new(), Vec::new());
    for fight in 0..FIGHTS {
        let mut state = model.start.clone();
        play.luck = stream.draws(fight);
        for _ in 0..MOST_DECISIONS {
            play.restart();
            if play.advance(&mut state)? != Halt::Decision {
                break;
            }
            states.push(state.clone());
            play.options(&state, &mut picks)?;
            let pick = picks[random.usize(..picks.len())];
            play.decide(&mut state, pick);
        }
    }
    random.shuffle(&mut states);
    Ok(states)
}

/// A profile of each move that some member has, and what rows can say about them.
#[derive(Clone)]
pub struct Repertoire {
    pub(super) profiles: Arc<[Profile]>,
    pub(super) vocabulary: Vocabulary,
}

impl Repertoire {
    /// The strongest loadout's model tells it most.
    pub fn probed(model: &Model, search: Stream) -> Result<Self> {
        let (stream, mut vocabulary) = (search.branch(0), Vocabulary::default());
        let (layout, states) = (&*model.layout, states(model, stream)?);
        let most_of = |field| states.iter().map(|state| state.fields[field]).max().unwrap_or(0);
        let most = (0..layout.field_count).map(most_of).collect();
        let mut prober = Prober {
            model,
            states: &states,
            most,
            vocabulary: &mut vocabulary,
            counters: FxHashMap::default(),
        };
        let moves = layout.members.flat_map(|member| {
            layout.fighters[member]
                .moves
                .iter()
                .enumerate()
                .map(move |(slot, own)| (own.index, (member, slot)))
        });
        let by_move = moves.into_group_map().into_iter().sorted();
        let profiles = by_move.map(|(_, makers)| prober.profile(&makers, stream)).try_collect()?;
        Ok(Self { profiles, vocabulary })
    }
}

struct Prober<'a> {
    model: &'a Model,
    states: &'a [State],
    /// By field, over those states.
    most: Vec<i64>,
    vocabulary: &'a mut Vocabulary,
    /// The subject for each letter, side and counter that has been asked for.
    counters: FxHashMap<(&'static str, Side, usize), Option<usize>>,
}

impl Prober<'_> {
    fn observe(&self, makers: &[(usize, usize)], stream: Stream) -> Observed {
        let (model, layout, mut observed) = (self.model, &*self.model.layout, Observed::default());
        let mut play = Play::new(model, None, stream.draws(0), ());
        for (before, &(maker, slot)) in self.states.iter().take(8 * TRIES).zip(makers.iter().cycle()) {
            if observed.count >= TRIES as f64 && observed.harm + observed.healing > 0.0 {
                break;
            }
            let (own, mut before) = (&layout.fighters[maker].moves[slot], before.clone());
            // Another loadout may have what this one lacks.
            let spent = own
                .uses
                .iter()
                .filter_map(|(name, amount)| Some((layout.field(maker, name)?, *amount)))
                .collect_vec();
            spent.iter().for_each(|&(field, amount)| before.fields[field] = before.fields[field].max(amount));
            let hp = |team: Team, state: &State| {
                team.map(|fighter| state.fields[layout.fighters[fighter].hp] as f64).sum::<f64>()
            };
            let by_hurt = before
                .agenda
                .present
                .sorted_by_key(|&target| before.fields[layout.fighters[target].hp] - model.full_hp[target]);
            let tried = by_hurt.filter(|_| before.agenda.standing.has(maker)).find_map(|target| {
                let mut after = before.clone();
                play.try_out(maker, Pick::new(slot, target), &mut after).ok()?.then_some((target, after))
            });
            let Some((target, after)) = tried else { continue };
            observed.count += 1.0;
            observed.free += f64::from(u8::from(play.would_go_on(maker, slot, after.clone())));
            observed.harm += hp(layout.foes(), &before) - hp(layout.foes(), &after);
            observed.healing += hp(layout.members, &after) - hp(layout.members, &before);
            observed.raises |=
                !after.agenda.standing.less(before.agenda.standing).and(layout.members).is_empty();
            let has_target = own.aim != Aim::Oneself && (own.aim.is_at_opponents() || layout.has_party);
            for (is_targets, fighter) in
                [(true, target), (false, maker)].into_iter().filter(|&(is_targets, fighter)| {
                    if is_targets { has_target } else { fighter != target || !has_target }
                })
            {
                for (counter, &field) in layout.fighters[fighter].counters.iter().enumerate() {
                    if after.fields[field] != before.fields[field]
                        && spent.iter().all(|(own, _)| *own != field)
                    {
                        observed
                            .changes
                            .insert((is_targets, counter), after.fields[field] > before.fields[field]);
                    }
                }
            }
        }
        observed
    }

    /// `None` if it has no bound worth trying.
    fn subject(&mut self, new: Subject) -> Option<usize> {
        let subjects = &mut self.vocabulary.subjects;
        let known = subjects.iter().position(|known| *known == new);
        known.or_else(|| (!new.round.is_empty()).then(|| subjects.push(new)).map(|()| subjects.len() - 1))
    }

    fn hp(&mut self, letter: &str, team: Team) -> Option<usize> {
        let (text, full) = (format!("{letter}.hp"), team.map(|fighter| self.model.full_hp[fighter]).max()?);
        let is_mixed = team.size() > 1 && !team.and(self.model.layout.members).is_empty() && full > 10;
        let fields = self.model.layout.fighters.iter().map(|fighter| Some(fighter.hp)).collect();
        let subject = Subject::counting(text, fields, 1, full);
        self.subject(if is_mixed { subject.in_percent() } else { subject })
    }

    fn counter(&mut self, letter: &'static str, side: Side, counter: usize) -> Option<usize> {
        if let Some(&known) = self.counters.get(&(letter, side, counter)) {
            return known;
        }
        let layout = &self.model.layout;
        let field = |fighter: &Fighter| (fighter.side == side).then(|| fighter.counters[counter]);
        let fields = layout.fighters.iter().map(field).collect_vec();
        let most = fields.iter().flatten().map(|&field| self.most[field]).max()?;
        let text = format!("{letter}.{}", layout.counters[side as usize][counter]);
        let subject = self.subject(Subject::counting(text, fields, 0, most.max(1)));
        self.counters.insert((letter, side, counter), subject);
        subject
    }

    fn profile(&mut self, makers: &[(usize, usize)], stream: Stream) -> Result<Profile> {
        let (layout, observed) = (&*self.model.layout, self.observe(makers, stream));
        let own = &layout.fighters[makers[0].0].moves[makers[0].1];
        let makers: Team = makers.iter().map(|(member, _)| *member).collect();
        let (side, others) = if own.aim.is_at_opponents() {
            (Side::Boss, layout.foes())
        } else {
            (Side::Player, layout.members)
        };
        let is_on_maker = own.aim == Aim::Oneself || (side == Side::Player && !layout.has_party);
        let (own_hp, targets_hp) =
            (self.hp("a", makers), if is_on_maker { None } else { self.hp("b", others) });
        let largest_wave = layout.waves.iter().map(|wave| wave.size()).max().unwrap_or(0);
        let standing =
            [("a", layout.members.size()), ("b", if side == Side::Boss { largest_wave } else { 0 })];
        let mut subjects = vec![own_hp, targets_hp];
        subjects.extend(standing.map(|(letter, most)| {
            let fields = layout.fighters.iter().map(|fighter| Some(fighter.side as usize)).collect();
            self.subject(Subject::counting(format!("standing({letter})"), fields, 1, most as i64))
        }));
        subjects.extend(
            (0..layout.counters[0].len())
                .map(|counter| self.counter("a", Side::Player, counter))
                .collect_vec(),
        );
        let of_target = (0..layout.counters[side as usize].len()).filter(|_| !is_on_maker);
        subjects.extend(of_target.map(|counter| self.counter("b", side, counter)).collect_vec());

        let role = match observed {
            Observed { raises: true, .. } => Role::Raises,
            _ if own.aim == Aim::Fallen => Role::Raises,
            Observed { harm, .. } if harm > 0.0 => Role::Harms,
            Observed { healing, .. } if healing > 0.0 => Role::Heals,
            _ => Role::Other,
        };
        let mut cues = Vec::new();
        if role == Role::Heals {
            let subject = if side == Side::Boss || is_on_maker { own_hp } else { targets_hp };
            cues.extend(subject.map(|subject| Test {
                subject,
                bound: self.usual_bound(subject),
                is_low: true,
            }));
        }
        for (&(is_targets, counter), &has_risen) in &observed.changes {
            let subject = if is_targets {
                self.counter("b", side, counter)
            } else {
                self.counter("a", Side::Player, counter)
            };
            cues.extend(subject.map(|subject| Test { subject, bound: 0, is_low: has_risen }));
        }
        Ok(Profile {
            action: own.index,
            aim: own.aim,
            is_free: observed.free > MOSTLY * observed.count && role != Role::Harms,
            uses_nothing: own.uses.is_empty(),
            amount: observed.harm.max(observed.healing) / observed.count.max(1.0),
            subjects: subjects.into_iter().flatten().collect(),
            makers,
            role,
            cues,
        })
    }

    /// The first round bound that is 40% of the last.
    fn usual_bound(&self, subject: usize) -> usize {
        let Subject { bounds, round, .. } = &self.vocabulary.subjects[subject];
        round[round.partition_point(|&place| 5 * bounds[place] < 2 * bounds[round[round.len() - 1]])]
    }
}

impl Profile {
    fn candidates(&self, layout: &Layout) -> Team {
        if self.aim.is_at_opponents() { layout.foes() } else { layout.members }
    }

    /// Those that can make a difference, the usual one first.
    pub fn preferences(&self, layout: &Layout) -> impl Iterator<Item = Preference> {
        let has_choice = self.aim.is_picked() && self.candidates(layout).has_several();
        [self.usual_row(0).prefer]
            .into_iter()
            .chain(Preference::ALL.into_iter().filter(move |_| has_choice))
            .unique()
    }

    /// A target of each name, if it can choose among several.
    pub fn kinds(&self, layout: &Layout) -> Vec<usize> {
        let kinds =
            self.candidates(layout).unique_by(|&fighter| &layout.fighters[fighter].kind).collect_vec();
        if kinds.len() > 1 && self.aim.is_picked() { kinds } else { Vec::new() }
    }

    /// The row that a player might first think of.
    pub fn usual_row(&self, id: u32) -> Row {
        let prefer = match self.role {
            _ if !self.aim.is_picked() => Preference::First,
            Role::Harms => Preference::Weakest,
            Role::Heals => Preference::MostHurt,
            Role::Other if self.aim.is_at_opponents() => Preference::Strongest,
            _ => Preference::First,
        };
        let tests = self
            .cues
            .iter()
            .copied()
            .take(usize::from(matches!(self.role, Role::Heals | Role::Other)))
            .collect();
        Row {
            id,
            member: (self.makers.size() == 1).then(|| self.makers.first()),
            action: self.action,
            target: None,
            tests,
            prefer,
        }
    }
}

/// Raise the fallen, heal the hurt, take what is free, and otherwise hit hardest.
pub fn first_rows(profiles: &[Profile]) -> Vec<Row> {
    let is_sound =
        |profile: &&Profile| profile.role != Role::Other || (profile.is_free && !profile.cues.is_empty());
    let order = |a: &&Profile, b: &&Profile| {
        (!a.is_free, a.role).cmp(&(!b.is_free, b.role)).then(b.amount.total_cmp(&a.amount))
    };
    let mut covered = Team(0);
    let is_reached = |profile: &&Profile| {
        let is_reached = !profile.makers.less(covered).is_empty();
        if profile.role == Role::Harms && profile.uses_nothing && profile.action == 0 {
            covered = covered.or(profile.makers);
        }
        is_reached
    };
    profiles
        .iter()
        .filter(is_sound)
        .sorted_by(order)
        .filter(is_reached)
        .zip(0..)
        .map(|(profile, id)| profile.usual_row(id))
        .collect()
}
