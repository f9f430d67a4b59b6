//! `cargo bench`: the release binary's speed and memory, as ratios to baselines in the same run.
//!
//! Every command writes into `| cat >/dev/null`. A pair takes turns for several rounds, so that noise
//! falls on both, and the medians are compared. It needs a Unix shell and 3 GB of temporary space.

mod brute_force;
mod measure;
mod shops;

use measure::{Bench, Usage};

const BOSSES: &str = "lootsweep sweep bosses --hp 1..1000 --damage 1..100 --armor 0..99";
const POTION_COLUMNS: &str = "--columns red,blue,green,yellow,gray,damage,greedy_damage,attacks_of_1,attacks_of_2,attacks_of_3,attacks_of_4,attacks_of_5";
const ROUNDS: usize = 21;
/// For commands that take seconds.
const FEW_ROUNDS: usize = 3;
/// For commands that take milliseconds.
const MANY_ROUNDS: usize = 51;

fn report(work: &str, usage: Usage, against: &str) {
    let Usage { seconds, cores, mebibytes } = usage;
    println!("| {work} | {seconds:.3} s | {cores:.1} | {mebibytes:.0} MiB | {against} |");
}

fn compare(
    bench: &Bench,
    rounds: usize,
    (work, command): (&str, &str),
    (baseline, baseline_command): (&str, &str),
) {
    let [ours, theirs] = bench.take_turns(rounds, [command, baseline_command]);
    let (ratio, seconds) = (ours.seconds / theirs.seconds, theirs.seconds);
    let ratio = if ratio < 0.1 { format!("{:.0}x faster than", 1.0 / ratio) } else { format!("{ratio:.2}x") };
    report(work, ours, &format!("{ratio} {baseline} ({seconds:.3} s)"));
}

fn compare_with_copy(bench: &Bench, rounds: usize, work: &str, command: &str) {
    bench.check(&format!("{command} > table; sync"));
    compare(bench, rounds, (work, command), ("a copy", "cat table"));
}

fn main() -> std::io::Result<()> {
    if std::env::args().any(|argument| argument == "brute-force") {
        return brute_force::write_sweep();
    }
    let bench = Bench::new()?;
    bench.write("eight.csv", &shops::eight_slots())?;
    bench.write("six.csv", &shops::six_slots())?;
    bench.write("roster.csv", &shops::roster())?;
    println!("| Work | Time | Cores busy | Memory | Ratio |\n|---|---|---|---|---|");

    compare_with_copy(&bench, ROUNDS, "10M bosses", BOSSES);
    let brute_force = format!("'{}' brute-force", std::env::current_exe()?.display());
    bench.check(&format!("{brute_force} | cmp - table"));
    compare(&bench, FEW_ROUNDS, ("10M bosses", BOSSES), ("a rayon brute force", &brute_force));
    let classic = ("the classic CSV", BOSSES);
    compare(&bench, ROUNDS, ("10M bosses as Parquet", &format!("{BOSSES} --format parquet")), classic);
    compare(
        &bench,
        ROUNDS,
        ("10M bosses, potions for sale", &format!("{BOSSES} --potion-price 10 --potion-stock 3")),
        classic,
    );
    let eight = "lootsweep sweep bosses -q --shop eight.csv --hp 1..1000 --damage 151..250 --armor 100..199";
    compare(&bench, FEW_ROUNDS, ("10M bosses, 8 slots of 50 items", eight), classic);
    let long = "lootsweep sweep bosses --hp 1..100000000 --damage 8 --armor 2";
    let [piped, unpiped] = bench.take_turns(FEW_ROUNDS, [long, &format!("{long} >/dev/null")]);
    report("100M bosses along hp alone", piped, "");
    report("The same, with no pipe", unpiped, "");
    let compact = |hp: u32| format!("lootsweep sweep bosses --compact --hp 1..{hp}");
    compare(
        &bench,
        MANY_ROUNDS,
        ("Compact, hp to a billion", &compact(1_000_000_000)),
        ("hp to 10,000", &compact(10_000)),
    );

    let potions = |max: u32, columns: &str| format!("lootsweep sweep potions --sorted --max {max} {columns}");
    compare_with_copy(&bench, ROUNDS, "8.3M inventories", &potions(60, POTION_COLUMNS));
    compare_with_copy(&bench, FEW_ROUNDS, "8.3M inventories with `plan`", &potions(60, ""));
    report("96.6M inventories", bench.take_turns(1, [&potions(100, POTION_COLUMNS)])[0], "");

    let game = "-q --shop six.csv --bosses roster.csv --player-hp 400 --player-damage 120 --player-armor 40 --hit 'max(1, (damage - armor) / 2)'";
    let (items, sweep) = (format!("lootsweep items {game}"), format!("lootsweep sweep bosses {game}"));
    compare(&bench, ROUNDS, ("`items`, 271 items and 200 bosses", &items), ("one sweep", &sweep));
    Ok(())
}
