//! `cargo bench`: the release binary's speed and memory, as ratios to baselines in the same run.
//! `cargo bench -- chance wide` runs only those groups.
//!
//! Every command writes into `| cat >/dev/null`. A pair takes turns for several rounds, so that noise
//! falls on both, and the medians are compared. It needs a Unix shell and 3 GB of temporary space.

mod balance;
mod battles;
mod brute_force;
mod measure;
mod ordinary;
mod parties;
mod plain_party;
mod plain_table;
mod sampler;
mod shops;

use itertools::Itertools;
use measure::{Bench, FEW_ROUNDS, MANY_ROUNDS, ROUNDS, Work};
use std::io;

const BOSSES: &str = "lootsweep sweep bosses --hp 1..1000 --damage 1..100 --armor 0..99";
const CLASSIC: Work = ("the classic sweep", BOSSES);
const POTION_COLUMNS: &str = "--columns red,blue,green,yellow,gray,damage,greedy_damage,attacks_of_1,attacks_of_2,attacks_of_3,attacks_of_4,attacks_of_5";

const CONSOLE: &str = "-q --shop six.csv --player-hp 400 --player-damage 120 --player-armor 40";
const BUDGET: &str = "--budget '2000 * b.stage'";
const PLAIN_RULES: &str = "--hit 'max(1, (damage - armor) / 2)'";
/// What `sampler` plays out.
const CHANCE_RULES: &str = "--player-stat agi=60 \
    --hit 'v = max(0, a.damage - b.armor) / 2 * if(chance(0.04), 3, 1); amp = floor(v / 5); \
    chance(0.95) * round(v + roll(0, amp) + roll(0, amp) - amp)' \
    --first 'a.agi + roll(0, 4 + a.agi / 4) >= b.agi + roll(0, 4 + b.agi / 4)'";

const WIDE: &str = "-q --bosses foes.csv --player-hp 500 --player-stat atk=20 --player-stat def=10";
const SEVEN_STATS: &str = "--player-stat agi=20 --player-stat hit=80 --first 'a.agi >= b.agi'";
const SEVEN_RULES: &str = "--hit 'max(1, max(1, 4 * a.atk - 2 * b.def) * a.hit * (100 + 2 * a.crit) / 10000)' \
    --boss-hit 'max(1, max(1, 4 * a.atk - 2 * b.def) * (95 - b.eva) / 100)'";
const SEVEN_CHANCE_RULES: &str = "--hit 'v = max(1, 4 * a.atk - 2 * b.def) * (100 + 2 * a.crit) / 100; \
    chance(a.hit / 100) * (v + roll(0, v / 5))' \
    --boss-hit 'v = max(1, 4 * a.atk - 2 * b.def); chance((95 - b.eva) / 100) * (v + roll(0, v / 5))'";

/// A command that runs one of the baselines in this program.
fn baseline(name: &str) -> io::Result<String> {
    Ok(format!("'{}' {name}", std::env::current_exe()?.display()))
}

fn classic(bench: &Bench) -> io::Result<()> {
    bench.compare_with_copy(ROUNDS, ("The classic sweep: 10M bosses", BOSSES));
    let brute_force = baseline("brute-force")?;
    bench.check(&format!("{brute_force} | cmp - table"));
    bench.compare(1, ("The same", BOSSES), ("a rayon brute force", &brute_force));
    bench.compare(ROUNDS, ("As Parquet", &format!("{BOSSES} --format parquet")), CLASSIC);
    let potions = format!("{BOSSES} --potion-price 10 --potion-stock 3");
    bench.compare(ROUNDS, ("With potions for sale", &potions), CLASSIC);

    bench.write("eight.csv", &shops::even(8, 50))?;
    let eight = "lootsweep sweep bosses -q --shop eight.csv --hp 1..1000 --damage 151..250 --armor 100..199";
    bench.compare(ROUNDS, ("With 8 slots of 50 items", eight), CLASSIC);

    let compact = |hp: u64| format!("lootsweep sweep bosses --compact --hp 1..{hp}");
    let (long, short) = (compact(1_000_000_000), compact(10_000));
    bench.compare(MANY_ROUNDS, ("`--compact`, hp to a billion", &long), ("hp to 10,000", &short));
    bench.write("old.toml", "version = 1\nplayer.hp = 100")?;
    bench.write("new.toml", "version = 1\nplayer.hp = 120")?;
    let diff = |hp: u64| format!("lootsweep diff old.toml new.toml -q --dry-run --hp 1..{hp}");
    let (long, short) = (diff(100_000_000_000), diff(10_000));
    bench.compare(MANY_ROUNDS, ("`diff --dry-run`, hp to 10^11", &long), ("hp to 10,000", &short));
    Ok(())
}

fn potions(bench: &Bench) -> io::Result<()> {
    let sweep = "lootsweep sweep potions --sorted --max 60";
    bench.compare_with_copy(ROUNDS, ("8.3M inventories", &format!("{sweep} {POTION_COLUMNS}")));
    bench.compare_with_copy(FEW_ROUNDS, ("The same with `plan`", sweep));
    let plan =
        |scale: u32| format!("lootsweep plan {}", [37, 80, 12, 100, 55].map(|n| n * scale).iter().join(","));
    let (large, small) = (plan(10_000_000), plan(1));
    bench.compare(MANY_ROUNDS, ("A plan of 2.8 billion potions", &large), ("one of 284", &small));
    Ok(())
}

fn console(bench: &Bench) -> io::Result<()> {
    let game = format!("{CONSOLE} --bosses roster.csv {PLAIN_RULES}");
    let sweep = format!("lootsweep sweep bosses {game}");
    let plain = ("the plain sweep", &*sweep);
    bench.write("renamed.csv", &shops::six_slots().replace("damage,armor", "might,ward"))?;
    bench.write("renamed-roster.csv", &shops::roster(1).replace("damage,armor", "might,ward"))?;
    let renamed = "lootsweep sweep bosses -q --shop renamed.csv --bosses renamed-roster.csv --player-hp 400 \
        --player-stat might=120 --player-stat ward=40 --hit 'max(1, (a.might - b.ward) / 2)'";
    bench.compare(MANY_ROUNDS, ("Console shop, stats renamed", renamed), plain);
    let allow = format!("{sweep} --allow 'hands <= 2'");
    bench.compare(MANY_ROUNDS, ("Console shop, `hands <= 2`", &allow), plain);
    bench.compare(MANY_ROUNDS, ("Console shop, ten stages", &format!("{sweep} --stage stage")), plain);
    bench.compare(ROUNDS, ("Console shop, `items`", &format!("lootsweep items {game}")), plain);
    let budgeted = format!("{sweep} {BUDGET}");
    for stat in ["hp", "damage"] {
        let tune = format!("lootsweep tune {game} {BUDGET} --stat {stat}");
        let work = format!("Console shop with a budget, `tune --stat {stat}`");
        bench.compare(ROUNDS, (&work, &tune), ("its sweep", &budgeted));
    }
    let [best, fight] =
        ["best --top 10", "fight"].map(|verb| format!("lootsweep {verb} {game} --boss 'boss 100'"));
    bench.compare(MANY_ROUNDS, ("Console shop, `best --top 10`", &best), ("`fight`", &fight));
    Ok(())
}

fn chance(bench: &Bench) -> io::Result<()> {
    let sweep =
        |roster: &str, rules: &str| format!("lootsweep sweep bosses {CONSOLE} --bosses {roster} {rules}");
    let (rolled, plain) = (sweep("roster.csv", CHANCE_RULES), sweep("roster.csv", PLAIN_RULES));
    bench.compare(FEW_ROUNDS, ("Console shop with chance", &rolled), ("the plain sweep", &plain));
    let budgeted = format!("{rolled} {BUDGET}");
    let tune = budgeted.replace("sweep bosses", "tune");
    bench.compare(1, ("The same with a budget, `tune`", &tune), ("its sweep", &budgeted));
    bench.write("tough.csv", &shops::roster(10))?;
    let tough = sweep("tough.csv", CHANCE_RULES).replace("--player-hp 400", "--player-hp 4000");
    bench.compare(
        FEW_ROUNDS,
        ("The same, ten times the hp on both sides", &tough),
        ("the usual hp", &rolled),
    );

    bench.write("few.csv", &sampler::roster())?;
    let (few, sampler) = (sweep("few.csv", CHANCE_RULES), baseline("sampler")?);
    bench.check(&format!("{few} --columns wins --no-header > wins"));
    bench.compare(1, ("Three of those bosses", &few), ("sampling 10,000 fights a class", &sampler));

    let rolled = format!("{BOSSES} --hit 'chance(0.9) * (max(1, damage - armor) + roll(0, 2))'");
    bench.compare_with_copy(FEW_ROUNDS, ("The classic sweep with chance", &rolled));
    Ok(())
}

fn wide(bench: &Bench) -> io::Result<()> {
    bench.write("foes.csv", &shops::wide_roster())?;
    bench.write("three.csv", &shops::wide(3, 6, 50))?;
    bench.write("seven.csv", &shops::wide(7, 6, 50))?;
    let three =
        format!("lootsweep sweep bosses {WIDE} --shop three.csv --hit 'max(1, 4 * a.atk - 2 * b.def)'");
    bench.compare(FEW_ROUNDS, ("6 slots of 50, three stats", &three), CLASSIC);
    let seven = |verb: &str, shop: &str, rules: &str| {
        format!("lootsweep {verb} {WIDE} --shop {shop} {SEVEN_STATS} {rules}")
    };
    let sweep = |shop| seven("sweep bosses", shop, SEVEN_RULES);
    bench.compare(FEW_ROUNDS, ("6 slots of 50, seven stats", &sweep("seven.csv")), CLASSIC);

    for (work, slots, items) in [("Refusing 6 slots of 500", 6, 500), ("Refusing 10 slots of 50", 10, 50)] {
        bench.write("huge.csv", &shops::wide(7, slots, items))?;
        bench.write("refuse.sh", &format!("{} 2>&1 | grep 'cannot hold the shop'", sweep("huge.csv")))?;
        bench.compare(1, (&format!("{work}, seven stats"), "sh refuse.sh"), CLASSIC);
    }

    // These take too long on the whole roster.
    bench.write("foes.csv", &shops::wide_roster().lines().step_by(39).join("\n"))?;
    let rolled = seven("sweep bosses", "seven.csv", SEVEN_CHANCE_RULES);
    bench.compare(1, ("Seven stats, 5 bosses, with misses and variance", &rolled), CLASSIC);
    bench.compare(1, ("Seven stats, 5 bosses, `items`", &seven("items", "seven.csv", SEVEN_RULES)), CLASSIC);
    Ok(())
}

fn cliffs(bench: &Bench) -> io::Result<()> {
    bench.write("five-by-10.csv", &shops::five_slots(10))?;
    bench.write("five-by-100.csv", &shops::five_slots(100))?;
    let fight = "lootsweep fight -q --shop five-by-100.csv --hp 3000 --damage 80 --armor 10 \
        --columns min_win_cost,max_loss_cost";
    bench.compare(FEW_ROUNDS, ("5 slots of 100 with hp, one boss", fight), CLASSIC);

    let small = "-q --shop five-by-10.csv --hp 100..10000:100";
    let [weak, strong] = ["1..100", "101..200"]
        .map(|damage| format!("lootsweep sweep bosses {small} --armor 1..20 --damage {damage}"));
    bench.compare(FEW_ROUNDS, ("5 slots of 10 with hp, damage 1 to 100", &weak), ("101 to 200", &strong));
    let [items, sweep] = ["items", "sweep bosses"]
        .map(|verb| format!("lootsweep {verb} {small} --damage 20..200:10 --armor 0..50:10"));
    bench.compare(FEW_ROUNDS, ("5 slots of 10 with hp, `items`", &items), ("its sweep", &sweep));

    let giant = "lootsweep fight --hp 1000000 --damage 3000 --armor 0 --player-hp 1000000 --player-damage 3000 \
        --hit 'v = max(1, damage - armor); chance(0.9) * (v + roll(0, v / 5))'";
    bench.compare(FEW_ROUNDS, ("One boss of a million hp, hits of 3,000", giant), CLASSIC);

    bench.write("one.csv", &shops::even(1, 10_000))?;
    bench.write("two.csv", &shops::even(2, 10_000))?;
    let [pairs, slots] = ["one.csv --slot slot0=0..2", "two.csv"]
        .map(|shop| format!("lootsweep fight -q --hp 300 --damage 80 --armor 10 --shop {shop}"));
    bench.compare(FEW_ROUNDS, ("Up to 2 of 10,000 items", &pairs), ("two slots of 1", &slots));
    Ok(())
}

type Group = fn(&Bench) -> io::Result<()>;

const GROUPS: [(&str, Group); 11] = [
    ("classic", classic),
    ("battles", battles::battles),
    ("parties", parties::parties),
    ("balance", balance::balance),
    ("potions", potions),
    ("console", console),
    ("chance", chance),
    ("wide", wide),
    ("ordinary", ordinary::ordinary),
    ("vast", ordinary::vast),
    ("cliffs", cliffs),
];

fn main() -> io::Result<()> {
    let asked = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect_vec();
    match asked.first().map(String::as_str) {
        Some("brute-force") => return brute_force::write_sweep(),
        Some("sampler") => return sampler::check_wins(),
        Some("plain-party") => return plain_party::print_chance(&asked[1]),
        Some("plain-battle") => return plain_table::print_chance(&asked[1]),
        Some("plain-cheapest") => return plain_table::print_cheapest_win(&asked[1]),
        _ => {}
    }
    let bench = Bench::new()?;
    bench.write("six.csv", &shops::six_slots())?;
    bench.write("roster.csv", &shops::roster(1))?;
    println!("| Work | Time | Cores busy | Memory | Ratio |\n|---|---|---|---|---|");
    for (name, group) in GROUPS {
        if asked.is_empty() || asked.iter().any(|wanted| wanted == name) {
            group(&bench)?;
        }
    }
    Ok(())
}
