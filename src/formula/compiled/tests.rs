use super::{Compiled, Registers, Varying};
use crate::formula::tests::{inputs, random_formula};
use crate::formula::{Formula, Number, Purpose};
use fastrand::Rng;

const ROLLS: [&str; 11] = [
    "lowest(1, min(a.x, 5), d6)",
    "sum(min(a.x, 6) - 1, d4 / 2)",
    "d6",
    "2d4",
    "chance(0.3)",
    "chance(a.x / 7)",
    "chance(1 / (1 + a.x))",
    "roll(a.x / 2, 9)",
    "sum(2, r = d4; if(r == 4, r * r, 1))",
    "lowest(1, 3, d6)",
    "pick(1, 5, d4)",
];

fn compiled(random: &mut Rng, y: Varying) -> Compiled {
    let mut rolls = random.choose_multiple(ROLLS, 3);
    let formula = Formula::parse(&random_formula(4, &mut rolls, random), Purpose::Hit).unwrap();
    let reads: Vec<_> =
        formula.reads().iter().map(|read| if read.name == "x" { Varying::Counter } else { y }).collect();
    Compiled::new(formula, &reads)
}

#[test]
fn a_program_draws_what_exact_fractions_do() {
    let (mut random, mut programs) = (Rng::with_seed(1), 0);
    for case in 0..4_000 {
        let compiled = compiled(&mut random, Varying::Step([None, Some(4)][case % 2]));
        programs += usize::from(compiled.program.is_some());
        for x in [0, 1, 2, 5, i64::MAX / 3] {
            let (inputs, seed) = (
                inputs(&compiled.formula, &x.into(), &Number::fraction(random.i64(-9..9), 4)),
                random.u64(..),
            );
            let quick = compiled.draw(
                |read| inputs[read].number.clone(),
                &mut Registers::default(),
                &mut Rng::with_seed(seed),
                &mut 0,
            );
            let exact = compiled.formula.drawn(&inputs, &mut Rng::with_seed(seed), &mut 0);
            assert_eq!(quick.ok(), exact.ok(), "{} with {inputs:?}", compiled.formula.text());
        }
    }
    assert!(programs > 1_000, "{programs}");
}

#[test]
fn draws_and_tables_follow_the_distribution() {
    const DRAWS: usize = 1_000;
    let (mut random, mut tables) = (Rng::with_seed(2), 0);
    let pools = ["explode(d4, 2) + highest(2, 3, d6)", "if(a.x > 1, d6, 2d4) / if(b.y, 2, 1)"];
    let pools = pools.map(|text| Formula::parse(text, Purpose::Hit).unwrap());
    let written =
        pools.map(|formula| Compiled::new(formula.clone(), &vec![Varying::Counter; formula.reads().len()]));
    let all: Vec<_> = (0..300).map(|_| compiled(&mut random, Varying::Counter)).chain(written).collect();
    for (compiled, x) in itertools::iproduct!(all.iter().filter(|own| own.formula.rolls()), [3, 1, 0]) {
        let inputs = inputs(&compiled.formula, &x.into(), &(3 - x).into());
        let Ok(outcomes) = compiled.formula.distribution(&inputs).map(|all| all.outcomes()) else { continue };
        let (middle, _) = &outcomes[(outcomes.len() - 1) / 2];
        let odds: f64 = outcomes.iter().filter(|(value, _)| value <= middle).map(|(_, odds)| odds).sum();
        let mut check = |draw: &dyn Fn(&mut Rng) -> Number| {
            let drawn: Vec<_> = (0..DRAWS).map(|_| draw(&mut random)).collect();
            assert!(
                drawn.iter().all(|value| outcomes.binary_search_by(|(own, _)| own.cmp(value)).is_ok()),
                "{}",
                compiled.formula.text()
            );
            let share = drawn.iter().filter(|&value| value <= middle).count() as f64 / DRAWS as f64;
            assert!((share - odds).abs() < 0.07, "{}: {share} for {odds}", compiled.formula.text());
        };
        check(&|luck| compiled.formula.drawn(&inputs, luck, &mut 0).unwrap());
        if let Some(table) = compiled.table(|read| inputs[read].number.floor_capped()) {
            check(&|luck| Number::fraction(table.draw(luck), compiled.denominator().unwrap()));
            tables += 1;
        }
    }
    assert!(tables > 20, "{tables}");
}
