//! Drawing what any number of blows add up to, and how many it takes to reach a total, in about constant time.
//!
//! A few blows are drawn one by one. For many, only the number of each *kind* is drawn. A blow with more outcomes than
//! kinds is cut into bands, and two kinds stand for each band, with its mean, variance and skew.

use super::blow::Blow;
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus as Luck;
use rand_distr::Binomial;
use smallvec::SmallVec;

const FEW_BLOWS: i64 = 256;
const BANDS: usize = 6;
/// More blows than this are never counted.
const MOST_BLOWS: i64 = 1 << 60;
/// A run of blows is cut no nearer to an end than this share of it.
const SHORTEST_PART: f64 = 1.0 / 16.0;

/// By kind.
type Counts = SmallVec<[u64; 2 * BANDS]>;

pub struct Sampler {
    /// Every damage here is in these units.
    unit: i64,
    mean: f64,
    /// Each damage, with the odds of it or less.
    outcomes: Vec<(i64, f64)>,
    /// Each kind's damage, and its odds given that no later kind has come up.
    kinds: Vec<(f64, f64)>,
}

fn binomial(count: u64, odds: f64, luck: &mut Luck) -> u64 {
    luck.sample(Binomial::new(count, odds).expect("odds are from 0 to 1"))
}

/// The odds of some outcomes, and their mean, variance and third moment.
fn moments(band: &[(i64, f64)]) -> [f64; 4] {
    let odds: f64 = band.iter().map(|(_, odds)| odds).sum();
    let mean_of = |value: &dyn Fn(f64) -> f64| {
        band.iter().map(|&(damage, own)| value(damage as f64) * own).sum::<f64>() / odds
    };
    let mean = mean_of(&|damage| damage);
    [odds, mean, mean_of(&|damage| (damage - mean).powi(2)), mean_of(&|damage| (damage - mean).powi(3))]
}

/// Halves the band that holds most of the variance, again and again. So a rare, huge blow gets one to itself.
fn bands(outcomes: &[(i64, f64)]) -> Vec<&[(i64, f64)]> {
    let spread = |band| {
        let [odds, _, variance, _] = moments(band);
        (odds * variance, band)
    };
    let mut bands = vec![spread(outcomes)];
    while bands.len() < BANDS {
        bands.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let Some((_, band)) = bands.pop_if(|(_, band)| band.len() > 1) else { break };
        let middle = band[0].0.midpoint(band[band.len() - 1].0);
        let (low, high) = band.split_at(band.partition_point(|&(damage, _)| damage <= middle));
        bands.extend([low, high].map(spread));
    }
    bands.into_iter().map(|(_, band)| band).collect()
}

fn kinds(outcomes: &[(i64, f64)]) -> Vec<(f64, f64)> {
    let as_they_are =
        |band: &[(i64, f64)]| band.iter().map(|&(damage, odds)| (damage as f64, odds)).collect();
    let of_band = |band: &[(i64, f64)]| {
        let [odds, mean, variance, third] = moments(band);
        if band.len() <= 2 || variance == 0.0 {
            return as_they_are(band);
        }
        let shift = third / variance / 2.0;
        let reach = (shift * shift + variance).sqrt();
        [-reach, reach].map(|side| (mean + shift + side, odds * (1.0 - shift / side) / 2.0)).into()
    };
    if outcomes.len() <= 2 * BANDS {
        as_they_are(outcomes)
    } else {
        bands(outcomes).into_iter().flat_map(of_band).collect()
    }
}

impl Sampler {
    pub fn new(blow: &Blow) -> Self {
        let mut outcomes: Vec<_> = blow.outcomes.iter().copied().filter(|&(_, odds)| odds > 0.0).collect();
        let mut kinds = kinds(&outcomes);
        kinds.retain(|&(_, odds)| odds > 0.0);
        let (mut outcomes_so_far, mut kinds_so_far) = (0.0, 0.0);
        for (_, odds) in &mut outcomes {
            outcomes_so_far += *odds;
            *odds = outcomes_so_far;
        }
        for (_, odds) in &mut kinds {
            kinds_so_far += *odds;
            *odds /= kinds_so_far;
        }
        Self { unit: blow.unit, mean: blow.mean, outcomes, kinds }
    }

    fn draw(&self, luck: &mut Luck) -> i64 {
        let share: f64 = luck.random();
        self.outcomes[self.outcomes[..self.outcomes.len() - 1].partition_point(|&(_, odds)| odds <= share)].0
    }

    fn counts(&self, mut blows: u64, luck: &mut Luck) -> Counts {
        let mut counts = Counts::from_elem(0, self.kinds.len());
        for (count, &(_, odds)) in counts.iter_mut().zip(&self.kinds).rev() {
            *count = binomial(blows, odds, luck);
            blows -= *count;
        }
        counts
    }

    fn damage_of(&self, counts: &Counts) -> f64 {
        counts.iter().zip(&self.kinds).map(|(&count, (damage, _))| count as f64 * damage).sum()
    }

    /// Held to `i64::MAX`.
    pub fn total(&self, blows: i64, luck: &mut Luck) -> i64 {
        let units = match self.outcomes[..] {
            [(only, _)] => only.saturating_mul(blows),
            _ if blows <= FEW_BLOWS => {
                (0..blows).fold(0_i64, |total, _| total.saturating_add(self.draw(luck)))
            }
            _ => self.damage_of(&self.counts(blows.min(MOST_BLOWS) as u64, luck)).round() as i64,
        };
        units.saturating_mul(self.unit)
    }

    /// The blows that it takes to deal `hp`, above zero.
    pub fn blows_to_deal(&self, hp: i64, luck: &mut Luck) -> i64 {
        let (mut left, mut blows) = ((hp - 1) / self.unit + 1, 0);
        if let [(only, _)] = self.outcomes[..] {
            return (left - 1).checked_div(only).map_or(MOST_BLOWS, |before| before + 1);
        }
        while left > 0 && blows < FEW_BLOWS && (blows > 0 || (left as f64) < self.mean * FEW_BLOWS as f64) {
            (left, blows) = (left - self.draw(luck), blows + 1);
        }
        // Half a unit less, since the kinds' damages are not whole.
        if left > 0 { blows + self.leap(left as f64 - 0.5, luck) } else { blows }
    }

    /// Takes ever longer runs of blows until one passes `left`, and then finds the place within it.
    /// Every order of a run's blows is as likely, so each falls before a cut with the same odds.
    fn leap(&self, mut left: f64, luck: &mut Luck) -> i64 {
        let (mut before, mut length) = (0, (left / self.mean) as u64 + 1);
        let mut run = loop {
            if length > MOST_BLOWS as u64 - before {
                return MOST_BLOWS;
            }
            let run = self.counts(length, luck);
            match self.damage_of(&run) {
                dealt if dealt >= left => break run,
                dealt => (left, before, length) = (left - dealt, before + length, 2 * length),
            }
        };
        while run.iter().sum::<u64>() > 1 {
            let cut = (left / self.damage_of(&run)).clamp(SHORTEST_PART, 1.0 - SHORTEST_PART);
            let first: Counts = run.iter().map(|&count| binomial(count, cut, luck)).collect();
            match self.damage_of(&first) {
                dealt if dealt >= left => run = first,
                dealt => {
                    (left, before) = (left - dealt, before + first.iter().sum::<u64>());
                    run.iter_mut().zip(first).for_each(|(count, first)| *count -= first);
                }
            }
        }
        before as i64 + 1
    }
}
