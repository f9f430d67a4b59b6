//! The best plan of every shape, in rank order.
//!
//! An attack of size `k` may always take the `k` most plentiful colours, so
//! `best(c) = max over k of gain[k] + best(c less one of its k largest)`. The largest count falls by
//! at most one, so a sweep that streams needs only two *slabs* of shapes with equal largest count.
//! Preferring the largest `k` among equal totals gives the tie rule: every best plan's largest attack
//! is a candidate, and removing it leaves a best plan.

use super::{Scores, Shapes, shapes::too_large_to_hold};
use crate::error::Result;
use crate::limits;

/// Runs `work`, as far as it is inlined, with the processor's widest instructions. The baseline ones cannot
/// compare 64-bit words.
fn with_wide_vectors(work: impl FnOnce()) {
    pulp::Arch::new().dispatch(work);
}

/// A plan as a few words that add up: the gain in the top bits of the first, then a lane for the
/// attacks of each size from the largest. The classic game needs one word.
#[derive(Clone)]
pub struct Packing {
    pub words: usize,
    gain_shift: u32,
    /// By size from 1: word, shift and mask.
    lanes: Vec<(usize, u32, i64)>,
    /// One attack of each size from 1, packed.
    attacks: Vec<i64>,
}

impl Packing {
    pub fn new(scores: &Scores, most_potions: u32) -> Self {
        let bits = |most: u64| u64::BITS - most.leading_zeros();
        let gain_shift = 63 - bits(scores.highest_total as u64).max(1);
        let (mut word, mut free, mut lanes) = (0, gain_shift, Vec::new());
        for size in (1..=scores.gains.len() as u64).rev() {
            let width = bits(u64::from(most_potions) / size);
            if width > free {
                (word, free) = (word + 1, 63);
            }
            free -= width;
            lanes.push((word, free, (1 << width) - 1));
        }
        lanes.reverse();
        let words = word + 1;
        let mut attacks = vec![0; words * lanes.len()];
        // An attack larger than any inventory is never added, and need not fit.
        for ((packed, &(word, shift, _)), gain) in
            attacks.chunks_mut(words).zip(&lanes).zip(&scores.gains).take(most_potions as usize)
        {
            packed[0] = gain << gain_shift;
            packed[word] += 1 << shift;
        }
        Self { words, gain_shift, lanes, attacks }
    }

    pub fn gain(&self, plan: &[i64]) -> i64 {
        self.gains()(plan)
    }

    /// Reads the gain from a plan.
    pub fn gains(&self) -> impl Fn(&[i64]) -> i64 + use<> {
        let shift = self.gain_shift;
        move |plan| plan[0] >> shift
    }

    /// Sets `values` to what `read` gives for each of `plans`.
    pub fn unpack<T: Copy + Default>(&self, plans: &[i64], values: &mut Vec<T>, read: impl Fn(&[i64]) -> T) {
        values.resize(plans.len() / self.words, T::default());
        if self.words > 1 {
            return values
                .iter_mut()
                .zip(plans.chunks_exact(self.words))
                .for_each(|(value, plan)| *value = read(plan));
        }
        // With the length known, the compiler can work on several plans at once.
        let values = &mut values[..];
        with_wide_vectors(
            #[inline(always)]
            move || {
                for (value, plan) in values.iter_mut().zip(plans) {
                    *value = read(std::slice::from_ref(plan));
                }
            },
        );
    }

    /// Reads the number of attacks of `size` from a plan.
    pub fn attacks_of(&self, size: usize) -> impl Fn(&[i64]) -> i64 + use<> {
        let (word, shift, mask) = self.lanes.get(size - 1).copied().unwrap_or_default();
        move |plan| (plan[word] as u64 >> shift) as i64 & mask
    }
}

pub struct Lattice<'a> {
    shapes: &'a Shapes,
    pub packing: Packing,
    streaming: bool,
    /// The plans of the ranks from `first_rank` up to `next_rank`.
    plans: Vec<i64>,
    first_rank: u64,
    next_rank: u64,
    next_shape: Vec<u32>,
    ranks: Vec<u64>,
}

impl<'a> Lattice<'a> {
    /// A streaming lattice forgets each slab once the slab after the next begins.
    pub fn new(shapes: &'a Shapes, scores: &Scores, streaming: bool) -> Result<Self> {
        let packing = Packing::new(scores, shapes.most_potions());
        let two_slabs =
            |largest: u32| shapes.slab_start(largest + 1) - shapes.slab_start(largest.saturating_sub(1));
        let held = if streaming { (0..=shapes.max()).map(two_slabs).fold(0, u64::max) } else { shapes.len() };
        let mut plans = Vec::new();
        let words = u128::from(held) * packing.words as u128;
        if words * 8 > limits::LATTICE_BYTES || plans.try_reserve_exact(words as usize).is_err() {
            return Err(too_large_to_hold());
        }
        let (next_shape, ranks) = (vec![0; shapes.colors()], vec![0; scores.gains.len()]);
        Ok(Self { shapes, packing, streaming, plans, first_rank: 0, next_rank: 0, next_shape, ranks })
    }

    pub fn next_shape(&self) -> &[u32] {
        &self.next_shape
    }

    /// The plans still held, in rank order. Nothing more can be solved afterwards.
    pub fn take_plans(&mut self) -> Vec<i64> {
        std::mem::take(&mut self.plans)
    }

    /// The plan of a shape that is solved and still held.
    pub fn plan(&self, rank: u64) -> &[i64] {
        &self.plans[(rank - self.first_rank) as usize * self.packing.words..][..self.packing.words]
    }

    /// Solves the shapes below rank `end`, and hands their plans to `solved`, some at a time.
    pub fn solve_until(&mut self, end: u64, mut solved: impl FnMut(&[i64])) {
        while self.next_rank < end {
            let largest = self.next_shape[0];
            if self.streaming && self.next_rank == self.shapes.slab_start(largest) {
                let keep_from = self.shapes.slab_start(largest.saturating_sub(1));
                self.plans.drain(..(keep_from - self.first_rank) as usize * self.packing.words);
                self.first_rank = keep_from;
            }
            let (known, slab_end) = (self.plans.len(), end.min(self.shapes.slab_start(largest + 1)));
            self.plans.resize(known + (slab_end - self.next_rank) as usize * self.packing.words, 0);
            while self.next_rank < slab_end {
                let most = slab_end - self.next_rank;
                match self.runs_in_triangle(most) {
                    0 => self.solve_run(most),
                    runs => with_wide_vectors(
                        #[inline(always)]
                        || self.solve_triangle(runs),
                    ),
                }
            }
            solved(&self.plans[known..]);
        }
    }

    /// Solves the next shape and, up to `most` in all, those after it whose attacks leave the next ranks.
    /// That holds while only the last count rises, and it is neither zero nor level with its neighbour.
    fn solve_run(&mut self, most: u64) {
        let (words, last) = (self.packing.words, self.next_shape.len() - 1);
        let sizes = self.shapes.ranks_after_attacks(&self.next_shape, self.next_rank, &mut self.ranks);
        let run = if self.next_shape[last] == 0 {
            1
        } else {
            most.min(self.shapes.run_after(&self.next_shape).max(1).into())
        };

        let (plans, first) = (&mut self.plans[..], (self.next_rank - self.first_rank) as usize);
        let attacks = self.ranks[..sizes]
            .iter()
            .map(|rank| (rank - self.first_rank) as usize)
            .zip(self.packing.attacks.chunks_exact(words));
        for row in 0..run as usize {
            if words == 1 {
                let best = attacks.clone().map(|(rest, attack)| plans[rest + row] + attack[0]).max();
                plans[first + row] = best.unwrap_or(0);
                continue;
            }
            // The first word holds the gain, and of equals the last, which is the largest attack, wins.
            let best = attacks.clone().max_by_key(|(rest, attack)| plans[(rest + row) * words] + attack[0]);
            if let Some((rest, attack)) = best {
                for word in 0..words {
                    plans[(first + row) * words + word] = plans[(rest + row) * words + word] + attack[word];
                }
            }
        }
        self.next_rank += run;
        self.next_shape[last] += run as u32 - 1;
        self.shapes.advance(&mut self.next_shape);
    }

    /// How many whole runs [`Self::solve_triangle`] can take from here, within `most` shapes.
    fn runs_in_triangle(&self, most: u64) -> usize {
        let [.., third_last, second_last @ (1..), 0] = self.next_shape[..] else { return 0 };
        if self.packing.words > 1 || self.shapes.is_capped() {
            return 0;
        }
        let mut shapes = 0;
        let fits = |count: &u32| {
            shapes += u64::from(*count) + 1;
            shapes <= most
        };
        (second_last..third_last).take_while(fits).count()
    }

    /// The shapes that differ only in their last two counts, `a` and `b`, form a triangle with a run for
    /// each `a`. While `a` is below the count before it, an attack that takes neither leaves the same place in
    /// an earlier triangle, so it is tried on all these runs in one pass.
    #[inline(always)]
    fn solve_triangle(&mut self, runs: usize) {
        let others = self.next_shape.len() - 2;
        let sizes = self.shapes.ranks_after_attacks(&self.next_shape, self.next_rank, &mut self.ranks);
        let first_count = self.next_shape[others] as usize;
        let counts = first_count..first_count + runs;
        let rows = counts.clone().map(|count| count + 1).sum();
        let (known, new) = self.plans.split_at_mut((self.next_rank - self.first_rank) as usize);
        let (new, attacks) = (&mut new[..rows], &self.packing.attacks);
        let start = |size: usize| (self.ranks[size] - self.first_rank) as usize;

        for (plan, rest) in new.iter_mut().zip(&known[start(0)..]) {
            *plan = rest + attacks[0];
        }
        for (size, attack) in attacks.iter().enumerate().take(sizes.min(others)).skip(1) {
            for (plan, rest) in new.iter_mut().zip(&known[start(size)..]) {
                *plan = (*plan).max(rest + attack);
            }
        }
        if let [all_but_one, larger @ ..] = attacks.get(others..).unwrap_or_default() {
            let (mut new, mut rests) = (new, &known[start(others)..]);
            for count in counts {
                // These attacks leave the run before: (a - 1, b) and (a - 1, b - 1).
                let (run, before) = (&mut new[..=count], &rests[..count]);
                run[0] = run[0].max(before[0] + all_but_one);
                // With no attack of every colour, the other is tried twice.
                let (all, shift) = larger.first().map_or((all_but_one, 1), |all| (all, 0));
                for (plan, pair) in run[1..].iter_mut().zip(before.windows(2)) {
                    *plan = (*plan).max(pair[1] + all_but_one).max(pair[shift] + all);
                }
                // From (a, a), taking one of the two leaves (a, a - 1).
                run[count] = run[count].max(rests[2 * count - 1] + all_but_one);
                if let [all] = larger {
                    run[count] = run[count].max(before[count - 1] + all);
                }
                (new, rests) = (&mut new[count + 1..], &rests[count..]);
            }
        }
        self.next_rank += rows as u64;
        self.next_shape[others] += runs as u32;
    }
}
