//! Pools, steps and envelopes against every roll, one by one.

use super::tests::{inputs, odds_above, random_formula};
use super::{Bounds, FixedParts, Formula, Number, Purpose, Span, Trend};
use fastrand::Rng;
use itertools::{Itertools, iproduct};
use std::collections::BTreeMap;

fn outcomes(text: &str) -> Vec<(Number, f64)> {
    Formula::parse(text, Purpose::Hit).unwrap().distribution(&[]).unwrap().outcomes()
}

/// `totals` are equally likely.
#[track_caller]
fn assert_spread(text: &str, totals: impl Iterator<Item = Number>) {
    let mut ways = BTreeMap::new();
    totals.for_each(|total| *ways.entry(total).or_insert(0.0) += 1.0);
    let (found, all) = (outcomes(text), ways.values().sum::<f64>());
    assert_eq!(found.iter().map(|(value, _)| value).collect_vec(), ways.keys().collect_vec(), "{text}");
    assert!(found.iter().all(|(value, odds)| (odds - ways[value] / all).abs() < 1e-14), "{text}: {found:?}");
}

#[test]
fn a_pool_is_the_totals_of_every_throw() {
    // Each with its faces, in halves.
    let dice: [(&str, &[i64]); 5] = [
        ("d4", &[2, 4, 6, 8]),
        ("2d2", &[4, 6, 6, 8]),
        ("d3 - 2", &[-2, 0, 2]),
        ("max(2, d4) / 2", &[2, 2, 3, 4]),
        ("7", &[14]),
    ];
    for ((die, faces), rolls) in iproduct!(dice, 0..=4_usize) {
        let throws = |count| std::iter::repeat_n(faces.iter().copied(), count).multi_cartesian_product();
        let total = |kept: &[i64]| Number::fraction(kept.iter().sum(), 2).reduced();
        assert_spread(&format!("sum({rolls}.5, {die})"), throws(rolls).map(|throw| total(&throw)));
        for kept in 0..=5 {
            let sorted = || throws(rolls).map(|throw| throw.into_iter().sorted().collect_vec());
            let (lowest, highest) = (..kept.min(rolls), rolls.saturating_sub(kept)..);
            assert_spread(
                &format!("lowest({kept}, {rolls}, {die})"),
                sorted().map(|throw| total(&throw[lowest])),
            );
            assert_spread(
                &format!("highest({kept}, {rolls}, {die})"),
                sorted().map(|throw| total(&throw[highest.clone()])),
            );
        }
        let exploded = |throw: Vec<i64>| {
            let last = throw.iter().position(|face| Some(face) != faces.last()).unwrap_or(rolls);
            total(&throw[..=last])
        };
        assert_spread(&format!("explode({die}, {rolls})"), throws(rolls + 1).map(exploded));
    }
}

#[test]
fn a_pool_may_roll_its_count_and_rolls_a_step_only_once() {
    let of = |totals: &[i64]| totals.iter().map(|&total| Number::from(total)).collect_vec().into_iter();
    assert_spread("sum(d2, d2)", of(&[1, 1, 2, 2, 2, 3, 3, 4]));
    assert_spread("r = d3; sum(2, r)", of(&[2, 4, 6]));
    assert_spread("sum(2, r = d2; r * r)", of(&[2, 5, 5, 8]));
    assert_spread("s = d2; highest(1, 2, r = d2; r * s)", of(&[1, 2, 2, 2, 2, 4, 4, 4]));
    assert_spread("pick(7, 7, d2)", of(&[7, 7, 7, 7, 1, 2]));
    assert_spread("sum(-1, d6)", of(&[0]));
    assert_spread("sum = d2; highest = 3; sum + highest", of(&[4, 5]));
    let plain = Formula::parse("sum(3, 2) + highest(2, 5, 10) + explode(100, 1)", Purpose::Budget).unwrap();
    assert_eq!(plain.value(&[]).unwrap(), 226.into());
}

#[test]
fn pools_too_large_to_list_have_the_odds_that_icepool_gives() {
    // A total, and the odds of it or more, from benches/peers/dice_icepool.py.
    for (text, total, odds) in [
        ("highest(3, 4, d6)", 12, 0.616512345679012),
        ("highest(10, 40, d10)", 92, 0.517667775325954),
        ("lowest(7, 25, 2d6)", 29, 0.542154685755761),
        ("highest(2, 300, d100)", 200, 0.802350336015727),
        ("explode(d6, 9)", 4, 0.5),
        ("explode(2d4, 3)", 5, 0.625),
        ("sum(30, d8 >= 6)", 11, 0.605381060969964),
        ("sum(2d4, d6)", 17, 0.53992408086134),
        ("highest(4, 9, explode(d10, 4))", 36, 0.510747892952),
    ] {
        let found = odds_above(&outcomes(text), &Number::from(i64::from(total)));
        assert!((found - odds).abs() < 1e-13, "{text}: {found}");
    }
}

#[test]
fn a_pool_past_the_limit_is_refused() {
    for text in ["sum(10 ^ 9, d6)", "highest(10 ^ 6, 10 ^ 7, d6)", "explode(d6, 10 ^ 12)", "sum(5000, d1000)"]
    {
        let error = Formula::parse(text, Purpose::Hit).unwrap().distribution(&[]).unwrap_err();
        assert!(error.to_string().contains("too many rolls"), "{text}: {error}");
    }
}

#[test]
fn attacks_written_out_cost_their_sum_and_not_their_product() {
    let attack = |roll: &str| format!("if({roll} == 20, 6d8 + 2, if({roll} >= 9, 3d8 + 2, 0))");
    let steps = (0..12)
        .map(|index| format!("r{index} = d20; x{index} = {}; ", attack(&format!("r{index}"))))
        .join("");
    let written = outcomes(&(steps + &(0..12).map(|index| format!("x{index}")).join(" + ")));
    let pooled = outcomes("sum(12, if(chance(0.05), 6d8 + 2, chance(11 / 19) * (3d8 + 2)))");
    assert!(written.iter().zip_eq(&pooled).all(|(a, b)| a.0 == b.0 && (a.1 - b.1).abs() < 1e-14));
}

#[test]
fn inputs_with_equal_fixed_parts_have_equal_spreads() {
    let (mut random, mut shared) = (Rng::with_seed(5), 0);
    for _ in 0..500 {
        let mut part = |roll| random_formula(2, &mut vec![roll], &mut random);
        let text =
            format!("p = {}; a.x - b.y + {} - p * p", part("d2"), part("chance(b.y / 4)").replace('2', "p"));
        let formula = Formula::parse(&text, Purpose::Hit).unwrap();
        let (parts, mut by_values) = (FixedParts::of(&formula), BTreeMap::new());
        for (x, y) in iproduct!(-1..4_i64, -1..4_i64) {
            let inputs = inputs(&formula, &x.into(), &y.into());
            let Some(values) = parts.values(&inputs) else { continue };
            let distribution = formula.distribution(&inputs).map(|distribution| distribution.outcomes()).ok();
            if let Some(earlier) = by_values.insert(values, distribution.clone()) {
                assert_eq!(earlier, distribution, "{text} at {x}, {y}");
                shared += 1;
            }
        }
    }
    assert!(shared > 500, "{shared}");
}

#[test]
fn steps_keep_their_meaning_wherever_they_are_moved() {
    let (mut random, mut varied) = (Rng::with_seed(3), 0);
    for _ in 0..1_000 {
        let mut part = |reads: [&str; 2], mut rolls: Vec<&str>| {
            random_formula(2, &mut rolls, &mut random).replace("a.x", reads[0]).replace("b.y", reads[1])
        };
        let steps =
            format!("p = d2; q = {}; r = d3; s = {}", part(["p", "1"], vec!["d4"]), part(["r", "q"], vec![]));
        let text = format!(
            "{steps}; {} - {} + {}",
            part(["s", "p"], vec![]),
            part(["q", "r"], vec![]),
            part(["2", "s"], vec![])
        );
        let value = |(two, three, four)| {
            Formula::parse(&text.replace("d2", two).replace("d3", three).replace("d4", four), Purpose::Hit)?
                .value(&[])
        };
        match iproduct!(["1", "2"], ["1", "2", "3"], ["1", "2", "3", "4"])
            .map(value)
            .try_collect::<_, Vec<_>, _>()
        {
            Ok(values) => {
                varied += usize::from(!values.iter().all_equal());
                assert_spread(&text, values.into_iter());
            }
            Err(_) => {
                assert!(Formula::parse(&text, Purpose::Hit).unwrap().distribution(&[]).is_err(), "{text}")
            }
        }
    }
    assert!(varied > 250, "{varied}");
}

#[test]
fn a_trend_that_is_proved_for_an_amount_holds_at_every_step() {
    let (mut random, mut beyond_signs) = (Rng::with_seed(5), 0);
    let mut any = |texts: &'static str| random.choice(texts.split('|').collect_vec()).unwrap();
    for _ in 0..1_500 {
        let text = format!(
            "v = {}; w = {}; r = {}; {}",
            any("a.x|max(0, 3 * a.x - b.y)|9 - a.x|a.x / 2|a.x * d2|floor(a.x * 1.5)"),
            any("floor(v / 3)|ceil(0.4 * v)|v / 2|round(v * 3 / 2)|min(v, 2)|floor(a.x / 2)"),
            any("roll(0, w)|roll(-w, w)|roll(w, 3)|roll(0, w) + roll(0, w)|0"),
            any(
                "v - w + r|chance(0.5) * (v - w + r)|if(chance(a.x / 9), v - 4, 0)|if(chance(0.5), round(v) - w - r, 1)|\
                (v - 4) * chance(a.x / 9)|(v - 4) * (b.y - 3) * chance(a.x / 9)|9 + w - v + r"
            ),
        );
        let formula = Formula::parse(&text, Purpose::Hit).unwrap();
        let parts: i64 = any("1|1|2").parse().unwrap();
        let (xs, y) = ((0..=9).map(|x| Number::fraction(x, parts).reduced()).collect_vec(), Number::from(2));
        let ranges = formula.reads().iter().map(|read| match read.name.as_str() {
            "x" => (Bounds::between(xs[0].clone(), xs[9].clone(), Trend::Rising), parts == 1),
            _ => (Bounds::between(y.clone(), y.clone(), Trend::Flat), true),
        });
        let (ranges, are_whole): (Vec<_>, Vec<_>) = ranges.unzip();
        let trend = formula.trend_of_amount(&ranges, &are_whole);
        beyond_signs += usize::from(trend != formula.bounds(&ranges).trend);
        let distributions =
            xs.iter().map(|x| formula.distribution(&inputs(&formula, x, &y)).unwrap().outcomes());
        for (before, after) in distributions.tuple_windows() {
            for (least, _) in before.iter().chain(&after).filter(|(value, _)| *value > Number::ZERO) {
                let gain = odds_above(&after, least) - odds_above(&before, least);
                let allowed = [Trend::Unknown, if gain > 0.0 { Trend::Rising } else { Trend::Falling }];
                assert!(gain.abs() < 1e-12 || allowed.contains(&trend), "{text} in 1/{parts}: {trend:?}");
            }
        }
    }
    assert!(beyond_signs > 150, "{beyond_signs}");
}

#[test]
fn an_envelope_lies_around_the_roll_of_every_input() {
    let (mut random, mut finite) = (Rng::with_seed(4), 0);
    let all = "d3;chance(a.x / 3);roll(b.y, a.x);roll(-40 * a.x, 40 * a.x);r;r;sum(a.x, d3 - b.y);highest(1, a.x, d4);\
        lowest(2, 3, roll(1, a.x));explode(roll(1, a.x), 1);explode(d3, a.x)";
    for _ in 0..2_500 {
        let mut rolls = all.split(';').collect_vec();
        random.shuffle(&mut rolls);
        let first = rolls.pop().unwrap();
        let text =
            format!("r = d4 * a.x; {first} + {}", random_formula(random.u32(0..=2), &mut rolls, &mut random));
        let formula = Formula::parse(&text, Purpose::Hit).unwrap();
        let [xs, ys] = [4, 1].map(|most| {
            let first = random.i64(-3..=6);
            (first..=first + random.i64(0..=most))
                .map(|halves| Number::fraction(halves, 2).reduced())
                .collect_vec()
        });
        let (least, most) =
            (inputs(&formula, &xs[0], &ys[0]), inputs(&formula, &xs[xs.len() - 1], &ys[ys.len() - 1]));
        let envelope = formula.envelope([&least, &most], random.choice([16, 200, 640]).unwrap());
        finite += usize::from(envelope.hull().high - envelope.hull().low < 1e9);
        for (x, y) in iproduct!(&xs, &ys) {
            let Ok(distribution) = formula.distribution(&inputs(&formula, x, y)) else { continue };
            let mut below = 0.0;
            for (value, odds) in distribution.outcomes() {
                let odds_of = |test: &dyn Fn(Span) -> bool| -> f64 {
                    envelope.atoms().iter().filter(|atom| test(atom.span)).map(|atom| atom.odds).sum()
                };
                let value = Span::of(&value);
                let is_around = odds_of(&|span| span.high >= value.low) > 1.0 - below - 1e-9
                    && odds_of(&|span| span.low <= value.high) > below + odds - 1e-9;
                assert!(is_around, "{text} at x {x} of {xs:?} and y {y} of {ys:?}: {value:?}");
                below += odds;
            }
        }
    }
    assert!(finite > 2_000, "{finite}");
}
