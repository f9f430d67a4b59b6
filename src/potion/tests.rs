//! The plain enumerators for potions, and the fast paths held against them.

use super::{problem::Problem, *};
use crate::error::ErrorKind;
use crate::game::{Decimal, Potions};
use fastrand::Rng;
use itertools::Itertools;
use std::cmp::Reverse;

const BILLION: u32 = 1_000_000_000;

/// Every inventory of a sweep, in order.
pub fn plain_inventories(inventories: Inventories, colors: usize) -> Vec<Vec<u32>> {
    (0..colors)
        .map(|_| 0..=inventories.max)
        .multi_cartesian_product()
        .filter(|counts| counts.iter().sum::<u32>() <= inventories.max_total)
        .filter(|counts| !inventories.sorted || counts.iter().rev().is_sorted())
        .collect()
}

/// Every way to write `potions` as attacks of up to `largest`: the number of each size from 1.
fn partitions(potions: u32, largest: u32) -> impl Iterator<Item = Vec<u32>> {
    (2..=largest).map(move |size| 0..=potions / size).multi_cartesian_product().filter_map(move |larger| {
        let singles = potions.checked_sub(larger.iter().zip(2..).map(|(times, size)| times * size).sum())?;
        Some([vec![singles], larger].concat())
    })
}

/// Plays the attacks one by one, each from the fullest piles.
fn fits(counts: &[u32], sizes: &[u32]) -> bool {
    let mut piles = counts.to_vec();
    let mut attacks =
        sizes.iter().enumerate().flat_map(|(index, &times)| std::iter::repeat_n(index + 1, times as usize));
    attacks.all(|size| {
        piles.sort_by_key(|&pile| Reverse(pile));
        size <= piles.len()
            && piles[..size].iter_mut().all(|pile| pile.checked_sub(1).map(|less| *pile = less).is_some())
    })
}

/// The best total and the attacks of each size from 1, by trying every partition.
pub fn plain_plan(potions: &Potions, counts: &[u32]) -> (Decimal, Vec<u32>) {
    let total = |sizes: &[u32]| {
        sizes.iter().zip(&potions.table).map(|(&times, value)| i64::from(times) * value.micros()).sum()
    };
    let sign = if potions.minimize { -1 } else { 1 };
    let best = partitions(counts.iter().sum(), potions.table.len() as u32)
        .filter(|sizes| fits(counts, sizes))
        .max_by_key(|sizes| (sign * total(sizes), sizes.iter().rev().copied().collect_vec()))
        .unwrap();
    (Decimal::from_micros(total(&best)), best)
}

pub fn plain_greedy(potions: &Potions, counts: &[u32]) -> Decimal {
    let rounds = (0..counts.iter().copied().fold(0, u32::max))
        .map(|round| counts.iter().filter(|&&count| count > round).count());
    Decimal::from_micros(rounds.map(|colors| plain_plan(potions, &vec![1; colors]).0.micros()).sum())
}

/// Tables with many ties, with decimals, and with values so large that a plan packs into several words.
pub fn random_potions(random: &mut Rng, colors: usize, longest: usize) -> Potions {
    // The last two need plans of several words; the last has ties among them.
    let scales = [(1_000_000, 0), (250_000, 0), (1_000_000_000_000_000, 1), (999_999_999_999_999, 0)];
    let (unit, noise) = scales[random.usize(..scales.len())];
    let table = (1..=random.i64(1..=longest as i64))
        .map(|size| Decimal::from_micros(unit * random.i64(0..=4 * size) + noise))
        .collect();
    Potions { minimize: random.u8(..3) == 0, table, ..Potions::classic().with_color_count(colors).unwrap() }
}

/// The attacks of each size from 1, after checking that they spend exactly `counts` and are merged.
fn checked_sizes(potions: &Potions, counts: &[u32], plan: &Plan) -> Vec<u64> {
    let (mut spent, mut sizes) = (vec![0; counts.len()], vec![0; potions.table.len()]);
    for attack in plan.attacks() {
        let colors = attack
            .colors()
            .iter()
            .map(|name| potions.colors.iter().position(|color| color == name).unwrap())
            .collect_vec();
        assert!(colors.is_sorted_by(|a, b| a < b) && attack.times() > 0);
        assert_eq!(attack.damage(), potions.table[colors.len() - 1]);
        sizes[colors.len() - 1] += u64::from(attack.times());
        colors.into_iter().for_each(|color| spent[color] += attack.times());
    }
    assert_eq!(spent, counts);
    assert!(plan.attacks().iter().map(Attack::colors).all_unique());
    sizes
}

#[test]
fn plans_match_the_plain_enumerator() {
    let mut random = Rng::with_seed(1);
    for _ in 0..1500 {
        let counts = (0..random.usize(1..=6)).map(|_| random.u32(0..=4)).collect_vec();
        let potions = random_potions(&mut random, counts.len(), 6);
        let plan = potions.plan(&counts).unwrap();
        let (total, sizes) = plain_plan(&potions, &counts);
        assert_eq!(
            (plan.total(), checked_sizes(&potions, &counts, &plan)),
            (total, sizes.into_iter().map(u64::from).collect()),
            "{potions:?} {counts:?}"
        );
        assert_eq!(plan.greedy_total(), plain_greedy(&potions, &counts));
    }
}

/// Tables that make a search work hard: close calls, runs of exact ties, and sizes that leave a remainder.
fn hard_potions(random: &mut Rng, colors: usize) -> Potions {
    let (kind, step) = (random.u8(..6), random.u32(2..6));
    let (mut slope, mut height) = (0, 0);
    let mut value = |size: u32| match kind {
        0 => 3 * size * size + random.u32(0..=40),
        1 => size - random.u32(0..2),
        2 => size * u32::from(size.is_multiple_of(step)),
        3 => 50 * size * u32::from(size.is_multiple_of(step)) + random.u32(0..3),
        4 => (size / step).pow(2),
        _ => {
            slope += u32::from(random.u8(..6) == 0);
            height += slope;
            height.saturating_sub(random.u32(0..2) * random.u32(0..4))
        }
    };
    let table = (1..=colors as u32).map(|size| Decimal::from_units(value(size).into(), 2)).collect();
    Potions { minimize: random.u8(..4) == 0, table, ..Potions::classic().with_color_count(colors).unwrap() }
}

/// Counts up to `most`, from the largest: scattered, or in clusters of nearly equal ones.
fn random_shape(random: &mut Rng, colors: usize, most: u32) -> Vec<u32> {
    let spread = [most / 4, 1, 5, 50][random.usize(..4)].min(most / 4);
    let count = |_| random.u32(0..4) * (most / 4) + random.u32(0..=spread);
    (0..colors).map(count).sorted().rev().collect()
}

fn problem(potions: &Potions, shape: &[u32]) -> Problem {
    Problem::new(&Scores::new(potions, potions_in(shape)).unwrap().gains, shape)
}

#[test]
fn the_search_and_the_full_table_agree() {
    let mut random = Rng::with_seed(2);
    for round in 0..1200 {
        let colors = if round % 20 == 0 { random.usize(15..=64) } else { random.usize(1..=14) };
        let most = random.u32(4..=1_200 / colors as u32);
        let (potions, shape) = (hard_potions(&mut random, colors), random_shape(&mut random, colors, most));
        let sizes = exhaustive::solve(&problem(&potions, &shape));
        let planned = checked_sizes(&potions, &shape, &potions.plan(&shape).unwrap());
        assert_eq!(planned[..sizes.len()], sizes, "{potions:?} {shape:?}");
    }
}

/// Whatever is left of a best plan after dropping some attacks is the best plan for the potions that it uses.
#[test]
fn huge_plans_take_few_steps_and_their_parts_are_best() {
    let mut random = Rng::with_seed(3);
    for round in 0..300 {
        let colors = if round % 10 == 0 { 64 } else { random.usize(2..=16) };
        let (potions, shape) =
            (hard_potions(&mut random, colors), random_shape(&mut random, colors, BILLION));
        assert!(search::solve(&problem(&potions, &shape), 50_000).is_some(), "{potions:?} {shape:?}");
        let plan = potions.plan(&shape).unwrap();
        checked_sizes(&potions, &shape, &plan);

        let (mut part, mut sizes) = (vec![0; colors], vec![0; colors]);
        for attack in plan.attacks() {
            let times = attack.times().min(if colors == 64 { 1 } else { 12 });
            sizes[attack.colors().len() - 1] += u64::from(times);
            let used = potions.colors.iter().positions(|color| attack.colors().contains(color));
            used.for_each(|color| part[color] += times);
        }
        part.sort_by_key(|&count| Reverse(count));
        let best = exhaustive::solve(&problem(&potions, &part));
        assert_eq!(sizes[..best.len()], best, "{potions:?} {shape:?}");
    }
    assert_eq!(search::solve(&Problem::new(&[3, 5, 10, 20, 25], &[9; 5]), 3), None);
}

#[test]
fn billions_of_potions_have_known_plans() {
    let sizes = |table: &[u32], counts: &[u32]| {
        let table = table.iter().map(|&value| value.into()).collect();
        let potions = Potions { table, ..Potions::classic().with_color_count(counts.len()).unwrap() };
        let plan = potions.plan(counts).unwrap();
        (plan.total().to_string(), checked_sizes(&potions, counts, &plan))
    };
    let (full, half) = (BILLION, BILLION / 2);
    assert_eq!(sizes(&[1], &[full; 64]), ("64000000000".into(), vec![64_000_000_000]));
    assert_eq!(
        sizes(&[3, 5, 10, 20, 25], &[full, full, full, half, half]),
        ("20000000000".into(), vec![0, 0, 0, 1_000_000_000, 0])
    );
    // Every plan of even attacks ties, and each leaves one potion over.
    assert_eq!(
        sizes(&[0, 2, 0, 4, 0, 6], &[full, full, full, full, full, full - 1]),
        ("5999999998".into(), vec![1, 0, 0, 1, 0, 999_999_999])
    );
}

#[test]
fn the_lattice_matches_the_planner() {
    let mut random = Rng::with_seed(4);
    for round in 0..300 {
        let colors = random.usize(1..=6);
        let potions = random_potions(&mut random, colors, 7);
        let inventories = Inventories::up_to(random.u32(0..=6)).max_total(random.u32(0..60)).sorted();
        let shapes = Shapes::new(inventories, colors).unwrap();
        let scores = Scores::new(&potions, inventories.most_potions(colors)).unwrap();
        let mut lattice = Lattice::new(&shapes, &scores, round % 2 == 0).unwrap();
        let mut plans = Vec::new();
        for end in (0..shapes.len()).step_by(random.usize(1..30)).chain([shapes.len()]) {
            lattice.solve_until(end, |new| plans.extend_from_slice(new));
            assert_eq!(plans.len(), end as usize * lattice.packing.words);
            assert!(end == 0 || plans.ends_with(lattice.plan(end - 1)));
        }
        let (packing, mut gains) = (&lattice.packing, Vec::new());
        packing.unpack(&plans, &mut gains, |packed| packing.gain(packed));
        for (rank, (shape, packed)) in
            plain_inventories(inventories, colors).into_iter().zip_eq(plans.chunks(packing.words)).enumerate()
        {
            let plan = potions.plan(&shape).unwrap();
            let sizes =
                (1..=potions.table.len()).map(|size| packing.attacks_of(size)(packed) as u64).collect_vec();
            assert_eq!(
                (scores.total(gains[rank]), sizes),
                (plan.total(), checked_sizes(&potions, &shape, &plan))
            );
            assert_eq!(shapes.rank(shape), rank as u64);
        }
    }
}

/// With no lane beside the gain, only the order of the candidates breaks a tie.
#[test]
fn the_lattice_breaks_ties_when_the_gain_fills_its_word() {
    let inventories = Inventories::up_to(4).sorted();
    let shapes = Shapes::new(inventories, 4).unwrap();
    for units in (0..4).map(|_| 0..=2).multi_cartesian_product() {
        let table = units.iter().map(|units| Decimal::from_micros(units * 249_999_999_999_999_999)).collect();
        let potions = Potions { table, ..Potions::classic().with_color_count(4).unwrap() };
        let mut lattice = Lattice::new(&shapes, &Scores::new(&potions, 16).unwrap(), false).unwrap();
        lattice.solve_until(shapes.len(), |_| ());
        for (rank, shape) in (0..).zip(plain_inventories(inventories, 4)) {
            let sizes = (1..=4).map(|size| lattice.packing.attacks_of(size)(lattice.plan(rank)) as u32);
            assert_eq!(sizes.collect_vec(), plain_plan(&potions, &shape).1, "{units:?} {shape:?}");
        }
    }
}

#[test]
fn inventories_are_numbered_in_order() {
    for (colors, max, max_total) in itertools::iproduct!(1..=4, 0..=3, [0, 2, 5, 99]) {
        let inventories = Inventories::up_to(max).max_total(max_total);
        let index = InventoryIndex::new(inventories, colors).unwrap();
        let mut stepped = vec![0; colors];
        for (number, counts) in (0..index.len()).zip_eq(plain_inventories(inventories, colors)) {
            assert_eq!((&index.nth(number), &stepped), (&counts, &counts));
            index.advance(&mut stepped);
        }
    }
}

#[test]
fn a_whole_lattice_keeps_every_plan() {
    let mut potions = Potions::classic();
    potions.table[3] = "20000000000.000001".parse().unwrap();
    let (shapes, scores) =
        (Shapes::new(Inventories::up_to(3), 5).unwrap(), Scores::new(&potions, 15).unwrap());
    let (mut lattice, mut solved) = (Lattice::new(&shapes, &scores, false).unwrap(), Vec::new());
    lattice.solve_until(6, |new| solved.extend_from_slice(new));
    assert_eq!((lattice.next_shape(), lattice.packing.words), (&[2, 0, 0, 0, 0][..], 2));
    lattice.solve_until(shapes.len(), |new| solved.extend_from_slice(new));
    assert!((0..shapes.len()).zip_eq(solved.chunks(2)).all(|(rank, plan)| lattice.plan(rank) == plan));
    assert_eq!(lattice.take_plans(), solved);
}

#[test]
fn runs_end_at_the_neighbour_or_the_total() {
    let shapes = Shapes::new(Inventories::up_to(9).max_total(20), 3).unwrap();
    assert_eq!([[5, 4, 1], [9, 8, 1], [2, 2, 2]].map(|shape| shapes.run_after(&shape)), [3, 2, 0]);
    let scores = Scores::new(&Potions::classic(), 10).unwrap();
    assert_eq!([0, 1, 2, 3, 4].map(|place| scores.greedy_step(place)), [3, 3, 4, 10, 5]);
}

#[test]
fn sizes_are_refused_just_past_their_limits() {
    let potions = Potions::classic();
    assert_eq!(
        [&[BILLION; 5][..], &[0, BILLION + 1], &[u32::MAX; 5], &[1; 6]]
            .map(|counts| potions.plan(counts).err().map(|error| error.kind())),
        [None, Some(ErrorKind::Limit), Some(ErrorKind::Limit), Some(ErrorKind::Input)]
    );
    assert_eq!(
        [0, 1, 9].map(|over| Inventories::check_rows(10_u64.pow(18) + over).is_ok()),
        [true, false, false]
    );
    let fits = |max, streaming| {
        let shapes = Shapes::new(Inventories::up_to(max), 5).unwrap();
        Lattice::new(&shapes, &Scores::new(&potions, 1_000).unwrap(), streaming).is_ok()
    };
    assert_eq!(
        [fits(107, false), fits(108, false), fits(198, true), fits(199, true)],
        [true, false, true, false]
    );
}
