//! The language by example, and its bounds and trends against brute force.

use super::{Bounds, Dice, Formula, Input, Number, Purpose, Trend};
use crate::error::{ErrorKind, Result};
use fastrand::Rng;
use itertools::{Itertools, iproduct};

fn value(text: &str) -> Result<Number> {
    Formula::parse(text, Purpose::Hit)?.value(&[])
}

#[track_caller]
fn assert_values(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let digits = Number::from_digits(expected.trim_start_matches('-')).unwrap();
        let expected = if expected.starts_with('-') { digits.negated() } else { digits };
        assert_eq!(value(text).unwrap(), expected, "{text}");
    }
}

#[test]
fn operators_bind_from_or_to_power() {
    assert_values(&[
        ("1 or 0 and 0", "1"),
        ("not 0 and 0", "0"),
        ("not 1 == 2", "1"),
        ("1 + 1 == 2", "1"),
        ("2 + 3 * 4", "14"),
        ("(2 + 3) * 4", "20"),
        ("10 - 3 - 2", "5"),
        ("12 / 3 / 2", "2"),
        ("-2 ^ 2", "-4"),
        ("2 ^ -2", "0.25"),
        ("2 ^ 3 ^ 2", "512"),
        ("2 * -3", "-6"),
        ("5 and -0.5", "1"),
        ("(1 < 2) + (2 <= 2) + (3 > 2) + (2 >= 3) + (1 != 1)", "3"),
        ("7 − 2", "5"),
    ]);
}

#[test]
fn numbers_are_exact() {
    assert_values(&[
        ("0.1 + 0.2 == 0.3", "1"),
        ("1 / 3 * 3", "1"),
        ("floor(1.1 * 100 - 10)", "100"),
        ("floor(0.94 ^ 40 * 10 ^ 12)", "84161631143"),
        ("0.94 ^ 40 * 50 ^ 40 == 47 ^ 40", "1"),
        ("9223372036854775807 + 1 - 9223372036854775807", "1"),
        ("(10 ^ 30 + 1) / 10 ^ 30 > 1", "1"),
        ("-(-9223372036854775807 - 1)", "9223372036854775808"),
        ("(4000000000 / 3) * (6000000000 / 8000000000)", "1000000000"),
        ("10 ^ 30 / 10 ^ 28", "100"),
        ("2 ^ (6 / 2)", "8"),
    ]);
}

#[test]
fn every_function() {
    assert_values(&[
        ("min(3, 1, 2)", "1"),
        ("MAX(-3, -1.5, -2)", "-1.5"),
        ("floor(-1.5)", "-2"),
        ("ceil(-1.5)", "-1"),
        ("ceil(1.000001)", "2"),
        ("round(2.5)", "3"),
        ("round(-2.5)", "-2"),
        ("abs(-0.25)", "0.25"),
        ("clamp(7, 1, 5) + clamp(-7, 1, 5) + clamp(2.5, 1, 5)", "8.5"),
        ("sqrt(2)", "1.414213"),
        ("sqrt(0.25) + sqrt(10 ^ 40)", "100000000000000000000.5"),
        ("if(0.1, 4, 5) + if(0, 40, 50)", "54"),
    ]);
}

#[test]
fn only_what_is_needed_is_worked_out() {
    assert_values(&[("if(1, 2, 1 / 0)", "2"), ("0 and 1 / 0", "0"), ("3 or 1 / 0", "1")]);
}

#[test]
fn steps_take_semicolons_lines_and_comments() {
    assert_values(&[
        ("x = 2; y = x * x; y + x", "6"),
        ("x = 2 # two\r\nx = x + 1\r\nx * 10", "30"),
        ("x = 2\n-x", "-2"),
        ("x = 2\n(x + 1) * 2", "6"),
        ("x = max(1,\n  5)\nx", "5"),
    ]);
}

#[test]
fn the_longest_formula_works() {
    assert_values(&[(&format!("{}10", "1+".repeat(4_999)), "5009")]);
    assert_values(&[(&format!("{}0", "(1)+".repeat(2_000)), "2000")]);
}

#[test]
fn a_point_starts_a_number_unless_it_follows_a_side() {
    assert_values(&[(".5 + max(.25, 0)", "0.75"), ("1 and .5", "1")]);
    let formula = Formula::parse("a.2h*.5 + b.d6", Purpose::Hit).unwrap();
    assert_eq!(formula.reads().iter().map(|read| &read.name).collect_vec(), ["2h", "d6"]);
    assert_eq!(formula.place_of(&formula.reads()[1]), "character 11 of the hit formula");
}

#[test]
fn a_side_as_first_keeps_its_word() {
    for (written, text, truth) in [(" Player ", "player", 1), ("BOSS", "boss", 0)] {
        let formula = Formula::parse(written, Purpose::First).unwrap();
        assert_eq!((formula.text(), formula.value(&[]).unwrap()), (text, truth.into()));
    }
}

#[test]
fn a_message_rounds_a_number_but_never_to_zero() {
    let shown = ["2 / 3", "-1 / 8", "1 / 10 ^ 8", "2 ^ 53 + 1"].map(|text| value(text).unwrap().to_string());
    assert_eq!(shown, ["0.666667", "-0.125", "0.00000001", "9007199254740993"]);
}

#[test]
fn errors_point_at_their_place() {
    for (text, kind, words) in [
        ("1 + * 2", ErrorKind::Formula, ["character 5", "expected a stat"]),
        ("max(1, 2", ErrorKind::Formula, ["character 9", "closing bracket"]),
        ("x = 1\n2 + flor(x)", ErrorKind::Formula, ["line 2, character 5", "\"floor\"?"]),
        ("a.épée + agi", ErrorKind::Formula, ["character 10", "a.agi or b.agi"]),
        ("1 < 2 < 3", ErrorKind::Formula, ["character 7", "`and`"]),
        ("1 && 2", ErrorKind::Formula, ["character 3", "`and`"]),
        ("1 || 2", ErrorKind::Formula, ["found \"|| 2\"", "`or`"]),
        ("!1", ErrorKind::Formula, ["character 1 of the hit formula", "`not`"]),
        ("2 ** 3", ErrorKind::Formula, ["character 3", "write ^"]),
        ("1 = 2", ErrorKind::Formula, ["character 3", "write =="]),
        ("1 ? 2 : 3", ErrorKind::Formula, ["character 3", "if(test, yes, no)"]),
        ("12%", ErrorKind::Formula, ["character 3", "0.12"]),
        ("floor", ErrorKind::Formula, ["an opening bracket", "found the end"]),
        ("floor(a.x, 2)", ErrorKind::Formula, ["character 1", "floor(x)"]),
        ("d6 = 1; 2", ErrorKind::Formula, ["character 1", "cannot name a step"]),
        ("or = 1; 2", ErrorKind::Formula, ["character 1", "cannot name a step"]),
        ("2 * clamp(1, 2)", ErrorKind::Formula, ["character 5", "clamp(x, low, high)"]),
        ("1 + start(3)", ErrorKind::Formula, ["character 5", "start(a.NAME)"]),
        ("1 + attack()", ErrorKind::Formula, ["character 5", "only in an effect"]),
        ("d0", ErrorKind::Formula, ["character 1", "one side"]),
        ("4 + 1 / (2 - 2)", ErrorKind::Formula, ["character 7", "divides by zero"]),
        ("0 ^ -1", ErrorKind::Formula, ["character 3", "divides by zero"]),
        ("2 ^ 0.5", ErrorKind::Formula, ["character 3", "sqrt"]),
        ("1 + sqrt(-1)", ErrorKind::Formula, ["character 5", "negative"]),
        ("2 ^ 10001", ErrorKind::Limit, ["character 3", "10,000"]),
        ("(9 ^ 999) ^ 999", ErrorKind::Limit, ["character 11", "bits"]),
        ("1001d1000", ErrorKind::Limit, ["character 1", "the dice can total more"]),
        ("1 + 1000000d1000000", ErrorKind::Limit, ["character 5", "fewer or smaller dice"]),
    ] {
        let error = value(text).unwrap_err();
        assert!(
            error.kind() == kind && words.iter().all(|word| error.to_string().contains(word)),
            "{text}: {error:?}"
        );
    }
}

#[test]
fn a_purpose_limits_what_is_read_and_rolled() {
    for (text, purpose, is_allowed) in [
        ("hands + hp", Purpose::Allow, true),
        ("b.level", Purpose::Allow, false),
        ("a.hp", Purpose::Score, true),
        ("b.hp", Purpose::Score, false),
        ("a.hp", Purpose::Budget, false),
        ("d6", Purpose::Strikes, true),
        ("d6", Purpose::Delay, false),
        ("chance(0.5)", Purpose::Budget, false),
        ("Boss", Purpose::First, true),
        ("boss", Purpose::Hit, false),
    ] {
        assert_eq!(Formula::parse(text, purpose).is_ok(), is_allowed, "{text} as {purpose:?}");
    }
}

#[test]
fn dice_have_their_distributions() {
    // Each value's ways of coming about. The stat is d2+10.
    let cases: [(&str, &[(i64, u32)]); 13] = [
        ("2d3", &[(2, 1), (3, 2), (4, 3), (5, 2), (6, 1)]),
        ("d2 - d2", &[(-1, 1), (0, 2), (1, 1)]),
        ("r = d2; r - r", &[(0, 1)]),
        ("max(d3, d3)", &[(1, 1), (2, 3), (3, 5)]),
        ("roll(-0.5, 1.9)", &[(-1, 1), (0, 1), (1, 1)]),
        ("roll(5, 2)", &[(5, 1)]),
        ("roll(1, d2)", &[(1, 3), (2, 1)]),
        ("chance(0.25)", &[(0, 3), (1, 1)]),
        ("chance(7) + chance(-1)", &[(1, 1)]),
        ("chance(0.5) and d3 > 1", &[(0, 2), (1, 1)]),
        ("if(chance(1), 3, 1 / 0)", &[(3, 1)]),
        ("a.weapon + a.weapon", &[(22, 1), (23, 2), (24, 1)]),
        ("2 * dice(a.weapon)", &[(2, 1), (4, 1)]),
    ];
    let weapon = Input { number: 10.into(), dice: vec![Dice { sides: 2, count: 1 }] };
    for (text, ways) in cases {
        let formula = Formula::parse(text, Purpose::Hit).unwrap();
        let outcomes = formula.distribution(std::slice::from_ref(&weapon)).unwrap().outcomes();
        let all: u32 = ways.iter().map(|(_, ways)| ways).sum();
        assert_eq!(outcomes.len(), ways.len(), "{text}");
        for ((value, odds), &(expected, ways)) in outcomes.iter().zip(ways) {
            assert!(
                *value == expected.into() && (odds - f64::from(ways) / f64::from(all)).abs() < 1e-15,
                "{text}"
            );
        }
    }
}

#[test]
fn large_rolls_are_weighed_in_runs_where_pair_by_pair_would_pass_the_limit() {
    // The number of values, the least, and its odds.
    for (text, values, least, odds) in [
        ("d3000 + d3000", 5_999, 2, 1.0 / 9e6),
        ("3000 + d3000 - d3000", 5_999, 1, 1.0 / 9e6),
        ("d3000 > d3000", 2, 0, 3_001.0 / 6_000.0),
        ("d1000000", 1_000_000, 1, 1e-6),
    ] {
        let outcomes =
            Formula::parse(text, Purpose::Hit).unwrap().distribution(&[]).unwrap().whole_outcomes();
        assert_eq!((outcomes.len(), outcomes[0].0), (values, least), "{text}");
        assert!((outcomes[0].1 - odds).abs() < 1e-12, "{text}");
    }
}

#[test]
fn a_roll_past_the_limit_of_values_or_of_pairs_is_refused() {
    for text in ["d1000 + 1000 * d1001", "max(d3000, d3000)", "d9000 * d9000", "roll(0, 1000000)"] {
        let error = Formula::parse(text, Purpose::Hit).unwrap().distribution(&[]).unwrap_err();
        assert!(error.to_string().contains("too many rolls"), "{text}: {error}");
    }
}

#[test]
fn damage_is_rounded_down_and_capped_whatever_the_step_of_its_roll() {
    let damages = |text| {
        let distribution = Formula::parse(text, Purpose::Hit).unwrap().distribution(&[]).unwrap();
        distribution.whole_outcomes().iter().map(|(damage, _)| *damage).collect_vec()
    };
    assert_eq!(damages("1.5 * d4"), [1, 3, 4, 6]);
    assert_eq!(damages("2 ^ 62 * d3"), [1 << 62, i64::MAX]);
}

#[test]
fn a_branch_that_is_never_taken_does_not_hide_a_trend() {
    let rising = [Bounds::between(1.into(), 9.into(), Trend::Rising)];
    for text in ["if(a.x > 0, a.x, -a.x)", "if(a.x > 9, -a.x, a.x)"] {
        assert_eq!(
            Formula::parse(text, Purpose::Hit).unwrap().bounds(&rising).trend,
            Trend::Rising,
            "{text}"
        );
    }
}

#[test]
fn long_fractions_count_against_the_work_of_a_roll() {
    let distribution = |text| Formula::parse(text, Purpose::Hit).unwrap().distribution(&[]);
    assert_eq!(distribution("floor(0.94 ^ 40 * roll(1, 1000))").unwrap().outcomes().len(), 85);
    for text in ["roll(1, 999) * 0.9 ^ 999 + roll(1, 999) * 0.7 ^ 999", "abs(0.94 ^ 999 * roll(1, 999999))"] {
        assert_eq!(distribution(text).unwrap_err().kind(), ErrorKind::Limit, "{text}");
    }
}

/// Over `a.x` and `b.y`. Each of `rolls` may be used once.
pub fn random_formula(depth: u32, rolls: &mut Vec<&str>, random: &mut Rng) -> String {
    if depth == 0 || random.u8(..6) == 0 {
        let leaf = random.choice(["a.x", "a.x", "a.x", "b.y", "0", "1", "2", "0.5", "(-3)"]).unwrap();
        return if random.u8(..4) == 0 { rolls.pop().unwrap_or(leaf) } else { leaf }.into();
    }
    let shapes = "(@ + @);(@ - @);(@ * @);(@ / @);(@ ^ 2);(@ ^ 3);(@ ^ -1);(@ ^ -2);(0.5 ^ floor(@));(@ < @);(@ >= @);(@ == @);\
        (@ != @);(@ and @);(@ or @);(not @);min(@, @);max(@, @);floor(@);ceil(@);round(@);abs(@);sqrt(abs(@));\
        clamp(@, @, @);if(@, @, @);(@ ^ clamp(floor(@), -2, 2))";
    let mut parts = random.choice(shapes.split(';').collect_vec()).unwrap().split('@');
    let opening = parts.next().unwrap().to_string();
    parts.fold(opening, |text, part| text + &random_formula(depth - 1, rolls, random) + part)
}

pub fn inputs(formula: &Formula, x: &Number, y: &Number) -> Vec<Input> {
    let input = |name: &str| Input { number: if name == "x" { x } else { y }.clone(), dice: Vec::new() };
    formula.reads().iter().map(|read| input(&read.name)).collect()
}

pub fn odds_above(outcomes: &[(Number, f64)], least: &Number) -> f64 {
    outcomes.iter().filter(|(value, _)| value >= least).map(|(_, odds)| odds).sum()
}

#[test]
fn a_spread_is_the_values_of_every_roll() {
    let (mut random, mut varied) = (Rng::with_seed(1), 0);
    for _ in 0..1_500 {
        let text = random_formula(3, &mut vec!["d2", "d3", "d4"], &mut random);
        let evaluate = |text: &str| {
            let formula = Formula::parse(text, Purpose::Hit).unwrap();
            (inputs(&formula, &Number::fraction(3, 2), &(-2).into()), formula)
        };
        let values =
            iproduct!(["1", "2"], ["1", "2", "3"], ["1", "2", "3", "4"]).map(|(two, three, four)| {
                let (inputs, formula) =
                    evaluate(&text.replace("d2", two).replace("d3", three).replace("d4", four));
                formula.value(&inputs)
            });
        let (inputs, formula) = evaluate(&text);
        let Ok(values) = values.collect::<Result<Vec<_>>>() else {
            assert!(formula.distribution(&inputs).is_err(), "{text}");
            continue;
        };
        let expected = values.into_iter().sorted().dedup_with_count().collect_vec();
        let outcomes = formula.distribution(&inputs).unwrap().outcomes();
        assert_eq!(outcomes.len(), expected.len(), "{text}");
        for ((value, odds), (ways, expected)) in outcomes.iter().zip(&expected) {
            assert!(value == expected && (odds - *ways as f64 / 24.0).abs() < 1e-14, "{text}");
        }
        varied += usize::from(outcomes.len() > 1);
    }
    assert!(varied > 300, "{varied}");
}

#[test]
fn bounds_hold_every_value_and_trends_every_step() {
    let (mut random, mut proved) = (Rng::with_seed(2), 0);
    for _ in 0..4_000 {
        let mut rolls = vec![
            "d3",
            "chance(a.x / 3)",
            "roll(b.y, a.x)",
            "sum(a.x, d2)",
            "highest(1, a.x, d3)",
            "explode(d2, a.x)",
        ];
        random.shuffle(&mut rolls);
        let text = random_formula(random.u32(1..=3), &mut rolls, &mut random);
        let formula = Formula::parse(&text, Purpose::Hit).unwrap();
        let [xs, ys] = [6, 2].map(|most| {
            let first = random.i64(-5..=4);
            (first..=first + random.i64(1..=most)).map(|halves| Number::fraction(halves, 2)).collect_vec()
        });
        let ranges = formula.reads().iter().map(|read| {
            let (values, trend) = if read.name == "x" { (&xs, Trend::Rising) } else { (&ys, Trend::Flat) };
            Bounds::between(values[0].clone(), values[values.len() - 1].clone(), trend)
        });
        let Bounds { range, trend } = formula.bounds(&ranges.collect_vec());
        proved += usize::from([Trend::Rising, Trend::Falling].contains(&trend));
        for y in &ys {
            let distributions = xs.iter().filter_map(|x| formula.distribution(&inputs(&formula, x, y)).ok());
            let distributions = distributions.map(|distribution| distribution.outcomes()).collect_vec();
            let case = format!("{text} with x in {xs:?} and y {y}: {range:?}, {trend:?}");
            for (value, _) in distributions.iter().flatten() {
                assert!(range.as_ref().is_none_or(|(low, high)| low <= value && value <= high), "{case}");
            }
            for (before, after) in distributions.iter().tuple_windows() {
                for (least, _) in before.iter().chain(after) {
                    let gain = odds_above(after, least) - odds_above(before, least);
                    let allowed = [Trend::Unknown, if gain > 0.0 { Trend::Rising } else { Trend::Falling }];
                    assert!(gain.abs() < 1e-12 || allowed.contains(&trend), "{case}");
                }
            }
        }
    }
    assert!(proved > 800, "{proved}");
}
