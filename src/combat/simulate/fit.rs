//! The changes to a plan that its lessons speak for.
//!
//! To a first order, a row gains the sum of what its picks are worth over the plan's. So a row's place and each of its tests
//! can be chosen in turn, by adding those gains up for every bound at once.

use super::edits::Edit;
use super::lessons::{Lesson, passes};
use super::plan::{MOST_ROWS_PER_MEMBER, MOST_TESTS, Row, Test, Vocabulary};
use super::probe::Profile;
use crate::combat::model::{Layout, Team};
use crate::run::each;
use itertools::Itertools;
use rustc_hash::FxHashSet;

/// Standard errors that are taken off a row's gain, since it is the best of many.
const DOUBT: f32 = 1.5;
/// A new row is fitted twice, the second time with this share of a usual gain taken off each pick. The first order flatters a
/// row that is often followed, since it spends what the later picks counted on.
const TOLLS: [f32; 2] = [0.0, 0.5];
/// For each pass over the lessons: whether it adds a test. Otherwise it chooses the oldest test again.
const PASSES: [bool; 9] = [false, true, false, true, false, true, false, false, false];
/// The last passes count a loss in full.
const STRICT_PASSES: usize = 3;
/// What one subject of one target takes in a pass, and one row in judging a lesson. In terms added up.
const TERMS_PER_LEVEL: u64 = 9;
const TERMS_PER_ROW: u64 = 30;

/// Over some picks: their gains, their losses, and the squares of both. A fourth lane fills out a vector.
#[derive(Clone, Copy, Default)]
struct Sums([f32; 4]);

impl Sums {
    #[inline]
    fn of(gain: f32) -> Self {
        Self([gain.max(0.0), -gain.min(0.0), gain * gain, 0.0])
    }

    #[inline]
    fn add(&mut self, sign: f32, other: Self) {
        for part in 0..self.0.len() {
            self.0[part] += sign * other.0[part];
        }
    }

    /// What a loss would have to count for the picks to break even, up to 1.
    fn ratio(self) -> f32 {
        (self.0[0] / self.0[1].max(f32::MIN_POSITIVE)).min(1.0)
    }

    /// With each loss counted at `strictness`. Below 1, it leads towards picks that lose less often.
    fn merit(self, strictness: f32, price: f32) -> f32 {
        let Self([gains, losses, squares, _]) = self;
        gains
            - strictness * losses
            - if strictness < 1.0 { 0.0 } else { price + DOUBT * squares.max(0.0).sqrt() }
    }
}

/// A lesson in which a row's move is open.
struct Case<'a> {
    /// Of the row that now decides it.
    place: usize,
    /// Each target's levels and gain, the best liked first.
    targets: &'a [(&'a [u8], Sums)],
}

/// For each lesson: the place of the row that decides it, and what its pick is worth.
type Picks = Vec<(usize, f32)>;

pub struct Fitter<'a> {
    lessons: &'a [Lesson],
    layout: &'a Layout,
    profiles: &'a [Profile],
    vocabulary: &'a Vocabulary,
    /// What a word must earn.
    price: f32,
    /// By subject: whether the lessons differ in it. Most of an imported game's are always 0.
    varies: Vec<bool>,
}

fn best_first(edits: Vec<(Edit, f64)>, least: f64) -> Vec<Edit> {
    let gaining = edits.into_iter().filter(|(_, worth)| *worth > least);
    gaining.sorted_by(|a, b| b.1.total_cmp(&a.1)).map(|(edit, _)| edit).collect()
}

impl<'a> Fitter<'a> {
    pub fn new(
        lessons: &'a [Lesson],
        layout: &'a Layout,
        profiles: &'a [Profile],
        vocabulary: &'a Vocabulary,
        price: f32,
    ) -> Self {
        let mut differences = vec![0; vocabulary.subjects.len()];
        for (lesson, target) in lessons.iter().cartesian_product(0..layout.fighters.len()) {
            let (own, first) = (lesson.levels(target), lessons[0].levels(0));
            for subject in 0..differences.len().min(own.len()).min(first.len()) {
                differences[subject] |= own[subject] ^ first[subject];
            }
        }
        let varies = differences.iter().map(|&bits| bits != 0).collect();
        Self { lessons, layout, profiles, vocabulary, price, varies }
    }

    /// Edits that should gain, the best first. New rows take ids from `next_id` on.
    pub fn edits(&self, rows: &[Row], next_id: &mut u32, work: &mut u64) -> Vec<Edit> {
        let (picks, mut drafts) = (self.picks(rows), Vec::new());
        let open: FxHashSet<_> = self
            .lessons
            .iter()
            .flat_map(|lesson| lesson.actions().map(|action| (lesson.member, action)))
            .collect();
        for profile in
            self.profiles.iter().filter(|_| rows.len() < MOST_ROWS_PER_MEMBER * self.layout.members.size())
        {
            let makers: Team =
                profile.makers.filter(|&member| open.contains(&(member, profile.action))).collect();
            for member in makers.map(Some).chain(makers.has_several().then_some(None)) {
                *next_id += 1;
                drafts.push(Row { member, tests: Default::default(), ..profile.usual_row(*next_id) });
            }
        }
        drafts
            .extend(rows.iter().filter(|row| open.iter().any(|&(_, action)| action == row.action)).cloned());
        let (found, more): (Vec<_>, Vec<_>) =
            each(&drafts, |draft| self.edits_of(draft, rows, &picks)).into_iter().unzip();
        *work += more.iter().sum::<u64>();
        best_first(found.concat(), self.worth(rows, &picks))
    }

    /// Those of some edits that should gain, the best first.
    pub fn screened(&self, rows: &[Row], edits: Vec<Edit>, work: &mut u64) -> Vec<Edit> {
        let worth = |rows: &[Row]| self.worth(rows, &self.picks(rows));
        let worths = each(&edits, |edit| worth(&edit.applied(rows)));
        *work += (1 + edits.len() as u64) * self.work_of_judging(rows);
        best_first(edits.into_iter().zip(worths).collect(), worth(rows))
    }

    fn work_of_judging(&self, rows: &[Row]) -> u64 {
        TERMS_PER_ROW * (self.lessons.len() * (2 + rows.len() / 2)) as u64
    }

    fn worth(&self, rows: &[Row], picks: &Picks) -> f64 {
        picks.iter().map(|(_, worth)| f64::from(*worth)).sum::<f64>()
            - f64::from(self.price) * self.vocabulary.words(rows)
    }

    fn named(&self, row: &Row) -> Team {
        let fighters = &self.layout.fighters;
        (0..fighters.len())
            .filter(|&other| row.target.is_none_or(|target| fighters[target].kind == fighters[other].kind))
            .collect()
    }

    #[inline(always)]
    fn targets(
        lesson: &'a Lesson,
        row: &Row,
        named: Team,
    ) -> impl Iterator<Item = (&'a [u8], f32)> + use<'a> {
        let action =
            if row.member.is_none_or(|member| member == lesson.member) { row.action } else { usize::MAX };
        let targets = lesson.targets(action, row.prefer).filter(move |(target, _)| named.has(*target));
        targets.map(|(target, worth)| (lesson.levels(target), worth))
    }

    fn picks(&self, rows: &[Row]) -> Picks {
        let named = rows.iter().map(|row| self.named(row)).collect_vec();
        let pick = |lesson: &'a Lesson| {
            let mut own = rows
                .iter()
                .enumerate()
                .filter(|(_, row)| row.member.is_none_or(|member| member == lesson.member));
            let followed = own.find_map(|(place, row)| {
                Some((
                    place,
                    Self::targets(lesson, row, named[place])
                        .find(|(levels, _)| passes(&row.tests, levels))?
                        .1,
                ))
            });
            followed.unwrap_or_else(|| (rows.len(), lesson.listed_worth()))
        };
        self.lessons.iter().map(pick).collect()
    }

    /// For a new row, or one of the plan's: the best ways to write it, or to drop it. Each comes with the plan's worth after it, less a doubt.
    fn edits_of(&self, draft: &Row, rows: &[Row], picks: &Picks) -> (Vec<(Edit, f64)>, u64) {
        let Some(profile) = self.profiles.iter().find(|profile| profile.action == draft.action) else {
            return Default::default();
        };
        let (others, place) = (
            rows.iter().filter(|row| row.id != draft.id).cloned().collect_vec(),
            rows.iter().position(|row| row.id == draft.id),
        );
        let without = place.map(|_| self.picks(&others));
        let (base, mut work) =
            (without.as_ref().unwrap_or(picks), if place.is_some() { self.work_of_judging(rows) } else { 0 });
        let worth = self.worth(&others, base);
        let subjects = profile.subjects.iter().copied().filter(|&subject| self.varies[subject]).collect_vec();
        let mut edits = Vec::from_iter(place.map(|_| (Edit::Remove(draft.id), worth)));
        for row in self.aims(draft, profile, base, &mut work) {
            let (mut gains, mut ends, named) = (Vec::new(), Vec::new(), self.named(&row));
            for (lesson, &(place, held)) in self.lessons.iter().zip(base) {
                let start = gains.len();
                gains
                    .extend(Self::targets(lesson, &row, named).map(|(levels, worth)| (levels, worth - held)));
                ends.extend((gains.len() > start).then_some((place, start..gains.len())));
            }
            let sizes = gains.iter().map(|(_, gain)| gain.abs()).filter(|size| *size > 0.0);
            let usual = sizes.clone().sum::<f32>() / sizes.count().max(1) as f32;
            for toll in TOLLS.into_iter().take(if place.is_some() { 1 } else { TOLLS.len() }) {
                let tolled = |gain: f32| Sums::of(if gain == 0.0 { 0.0 } else { gain - toll * usual });
                let (mut row, gains) =
                    (row.clone(), gains.iter().map(|&(levels, gain)| (levels, tolled(gain))).collect_vec());
                let cases = ends
                    .iter()
                    .map(|(place, span)| Case { place: *place, targets: &gains[span.clone()] })
                    .collect_vec();
                let (place, gain) =
                    self.fit(&mut row, place.unwrap_or(0), (&cases, others.len()), &subjects, &mut work);
                if gain <= 0.0 {
                    break;
                }
                edits.push((
                    Edit::Insert(row, others.get(place).map(|next| next.id)),
                    worth + f64::from(gain),
                ));
            }
        }
        (edits, work)
    }

    /// The row with the preference that does best, and with the named target that does.
    fn aims(&self, draft: &Row, profile: &Profile, base: &Picks, work: &mut u64) -> Vec<Row> {
        let mut promise = |row: Row| {
            let (named, mut sums) = (self.named(&row), Sums::default());
            for (lesson, (_, held)) in self.lessons.iter().zip(base) {
                let first = Self::targets(lesson, &row, named).find(|(levels, _)| passes(&row.tests, levels));
                first.into_iter().for_each(|(_, worth)| sums.add(1.0, Sums::of(worth - held)));
            }
            *work += TERMS_PER_ROW * self.lessons.len() as u64;
            (sums.0[0] / (sums.0[0] + sums.0[1] + self.price), row)
        };
        let preferring = profile
            .preferences(self.layout)
            .map(|prefer| Row { prefer, target: None, ..draft.clone() })
            .collect_vec();
        let naming = profile
            .kinds(self.layout)
            .into_iter()
            .map(|target| Row { target: Some(target), ..draft.clone() })
            .collect_vec();
        let best =
            |rows: Vec<Row>| rows.into_iter().rev().map(&mut promise).max_by(|a, b| a.0.total_cmp(&b.0));
        [preferring, naming]
            .into_iter()
            .filter_map(best)
            .filter(|(promise, _)| *promise > 0.0)
            .map(|(_, row)| row)
            .collect()
    }

    /// Sets the row's tests. Returns its place among `count` others, and its gain.
    fn fit(
        &self,
        row: &mut Row,
        mut place: usize,
        (cases, count): (&[Case], usize),
        subjects: &[usize],
        work: &mut u64,
    ) -> (usize, f32) {
        let (mut best, mut tests) = ((place, f32::MIN), row.tests.clone());
        let mut sums = Self::by_place(&tests, cases, count)[place];
        for (pass, adds) in PASSES.into_iter().enumerate() {
            let strictness = if pass + STRICT_PASSES < PASSES.len() { sums.ratio() } else { 1.0 };
            if tests.len() == MOST_TESTS || !(adds || tests.is_empty()) {
                tests.remove(0);
            } else if !adds && pass > 0 {
                continue;
            }
            tests.extend(
                self.best_test(&tests, place, cases, subjects, strictness, work)
                    .filter(|_| adds || pass > 0 || !row.tests.is_empty()),
            );
            let (by_place, price) = (
                Self::by_place(&tests, cases, count),
                self.price * (1.0 + self.vocabulary.words_of(&tests) as f32),
            );
            let best_at = |strictness: f32| {
                (0..=count)
                    .map(|place| (place, by_place[place].merit(strictness, price)))
                    .max_by(|a, b| a.1.total_cmp(&b.1))
                    .expect("there is a last place")
            };
            if best_at(1.0).1 > best.1 {
                (best, row.tests) = (best_at(1.0), tests.clone());
            }
            place = best_at(strictness).0;
            sums = by_place[place];
            *work += TERMS_PER_ROW * cases.len() as u64;
        }
        best
    }

    /// What a row with these tests picks, at each place that it could have.
    fn by_place(tests: &[Test], cases: &[Case], count: usize) -> Vec<Sums> {
        let mut sums = vec![Sums::default(); count + 1];
        for Case { place, targets } in cases {
            targets
                .iter()
                .find(|(levels, _)| passes(tests, levels))
                .into_iter()
                .for_each(|(_, gain)| sums[*place].add(1.0, *gain));
        }
        for place in (0..count).rev() {
            let later = sums[place + 1];
            sums[place].add(1.0, later);
        }
        sums
    }

    /// `None` if no test is worth adding.
    fn best_test(
        &self,
        tests: &[Test],
        place: usize,
        cases: &[Case],
        subjects: &[usize],
        strictness: f32,
        work: &mut u64,
    ) -> Option<Test> {
        let counts = subjects
            .iter()
            .map(|&subject| (subject, self.vocabulary.subjects[subject].bounds.len()))
            .collect_vec();
        let (untested, tested) =
            by_bound(tests, cases.iter().filter(|case| case.place >= place), &counts, work);
        let mut best = (untested.merit(strictness, 0.0) + 0.1 * self.price, None);
        for ((&subject, tested), is_low) in subjects.iter().zip(&tested).cartesian_product([false, true]) {
            for (bound, sums) in tested.iter().map(|both| both[usize::from(is_low)]).enumerate() {
                if sums.merit(strictness, self.price) > best.0 {
                    let test = Test { subject, bound, is_low };
                    let merit = sums.merit(strictness, self.price * self.vocabulary.words_of([&test]) as f32);
                    best = if merit > best.0 { (merit, Some(test)) } else { best };
                }
            }
        }
        best.1
    }
}

/// What a row with these tests picks: as it is, and with one more test. That is by subject, by bound, and by whether the
/// test is low. Each subject comes with its number of bounds.
fn by_bound<'c>(
    tests: &[Test],
    cases: impl Iterator<Item = &'c Case<'c>>,
    subjects: &[(usize, usize)],
    work: &mut u64,
) -> (Sums, Vec<Vec<[Sums; 2]>>) {
    // At first each has only how it differs from the bound before.
    let mut tested = subjects.iter().map(|(_, count)| vec![[Sums::default(); 2]; count + 1]).collect_vec();
    let (mut untested, mut passing) = (Sums::default(), Vec::new());
    for case in cases {
        passing.clear();
        passing.extend(case.targets.iter().filter(|(levels, _)| passes(tests, levels)));
        let Some(&&(_, first)) = passing.first() else { continue };
        untested.add(1.0, first);
        *work += TERMS_PER_LEVEL * (subjects.len() * passing.len()) as u64;
        for (&(subject, count), steps) in subjects.iter().zip(&mut tested) {
            // A target is picked at the bounds that it passes and no better liked one does.
            let (mut lowest, mut highest) = (count, 0);
            for (levels, gain) in &passing {
                let level = usize::from(levels[subject]);
                if level < lowest {
                    steps[level][1].add(1.0, *gain);
                    steps[std::mem::replace(&mut lowest, level)][1].add(-1.0, *gain);
                }
                if level > highest {
                    steps[std::mem::replace(&mut highest, level)][0].add(1.0, *gain);
                    steps[level][0].add(-1.0, *gain);
                }
            }
        }
    }
    for steps in &mut tested {
        steps.pop();
        for (bound, side) in (1..steps.len()).cartesian_product(0..2) {
            let before = steps[bound - 1][side];
            steps[bound][side].add(1.0, before);
        }
    }
    (untested, tested)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_bound_at_once_is_each_bound_by_itself() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..50 {
            let target = |_| ([random.u8(..=4), random.u8(..=4)], random.i8(-9..9));
            let all = (0..60).map(target).collect_vec();
            let targets =
                all.iter().map(|(levels, gain)| (&levels[..], Sums::of((*gain).into()))).collect_vec();
            let cases = targets.chunks(3).map(|targets| Case { place: 0, targets }).collect_vec();
            let held = Test { subject: 0, bound: 2, is_low: true };
            let (_, tested) = by_bound(&[held], cases.iter(), &[(1, 4)], &mut 0);
            for (bound, is_low) in (0..4).cartesian_product([false, true]) {
                let is_fit = |[first, second]: [u8; 2]| first <= 2 && (second <= bound) == is_low;
                let picks =
                    all.chunks(3).filter_map(|targets| targets.iter().find(|(levels, _)| is_fit(*levels)));
                let Sums([gains, losses, ..]) = tested[0][usize::from(bound)][usize::from(is_low)];
                assert_eq!(gains - losses, picks.map(|(_, gain)| f32::from(*gain)).sum::<f32>());
            }
        }
    }
}
