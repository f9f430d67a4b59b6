//! Shapes of shop that random games seldom have, against a plain list of their loadouts. A test
//! build's halves are tiny, so these small shops are searched as trees.

use crate::search::full::forecast;
use crate::{Better, Bosses, Enemy, ErrorKind, Format, Game, Item, Query, Search, Slot, Solver};
use fastrand::Rng;
use itertools::Itertools;

/// An item's cost and stats, or a loadout's.
type Totals = Vec<i64>;

/// Each slot's items, and the most that it takes.
struct Shop(Vec<(Vec<Totals>, usize)>);

impl Shop {
    /// `slots` are each one's items and most.
    fn random(slots: &[(usize, usize)], mut item: impl FnMut() -> Totals) -> Self {
        Self(slots.iter().map(|&(items, most)| ((0..items).map(|_| item()).collect(), most)).collect())
    }

    /// The stats are `s1`, `s2` and so on.
    fn game(&self, hit: &str) -> Game {
        let slots = self.0.iter().enumerate().map(|(slot, (items, most))| {
            let item = |(index, totals): (usize, &Totals)| {
                let plain = Item::new(format!("{slot}-{index}"), (totals[0] as u32).into());
                (1..totals.len())
                    .fold(plain, |item, stat| item.with_stat(&format!("s{stat}"), totals[stat]).unwrap())
            };
            Slot::new(format!("slot{slot}"), 0..=*most, items.iter().enumerate().map(item))
        });
        let game = Game::classic().with_slots(slots).unwrap().with_player(1, 0, 0).unwrap();
        game.with_hit(hit).unwrap().with_boss_hit("1").unwrap()
    }

    /// Each loadout's totals, and its number of items.
    fn loadouts(&self) -> Vec<(Totals, usize)> {
        let picks =
            self.0.iter().map(|(items, most)| (0..=*most).flat_map(|taken| items.iter().combinations(taken)));
        let sum = |picks: Vec<Vec<&Totals>>| {
            let (items, width) = (picks.concat(), self.0[0].0[0].len());
            ((0..width).map(|stat| items.iter().map(|item| item[stat]).sum()).collect(), items.len())
        };
        picks.multi_cartesian_product().map(sum).collect()
    }
}

fn table(query: Query, columns: [&str; 2]) -> Vec<(i64, i64)> {
    let mut bytes = Vec::new();
    query.columns(columns).write(Format::Csv, &mut bytes).unwrap();
    let rows = csv::Reader::from_reader(&bytes[..]).into_deserialize::<(f64, f64)>().map(Result::unwrap);
    rows.map(|(first, second)| (first as i64, second as i64)).collect()
}

#[test]
fn a_ranking_is_exact_where_a_stat_has_no_direction() {
    let mut random = Rng::with_seed(1);
    for top in (1..=4).cycle().take(40) {
        let shop = Shop::random(&[(5, 1), (4, 2), (5, 1), (4, 1)], || {
            vec![random.i64(1..9), random.i64(0..4), random.i64(-1..4)]
        });
        let solver = Solver::new(&shop.game("a.s1 + a.s2")).unwrap();
        let score = |totals: &Totals| totals[2] - 3 * (totals[1] - 5).abs();
        let ranked = shop.loadouts().iter().map(|(totals, _)| (-score(totals), totals[0])).k_smallest(top);
        let query = Query::best_by(&solver, "a.s2 - 3 * abs(a.s1 - 5)", None, top).unwrap();
        assert_eq!(table(query, ["score", "cost"]), ranked.map(|(score, cost)| (-score, cost)).collect_vec());
    }
}

#[test]
fn a_formula_may_fail_on_totals_that_no_loadout_has() {
    // Each item has one stat or the other, so the best of both is past every loadout.
    let mut random = Rng::with_seed(2);
    let shop = Shop::random(&[(6, 1); 4], || {
        let (cost, bonus) = (random.i64(1..20), random.i64(1..=5));
        if random.bool() { vec![cost, bonus, 0] } else { vec![cost, 0, bonus] }
    });
    let game = shop.game("a.s1 + a.s2 + 0 * sqrt(20 - a.s1 - a.s2)").with_search(Search::Pruned);
    let game = ["s1", "s2"].iter().fold(game, |game, stat| game.with_better(stat, Better::More).unwrap());
    let (solver, loadouts) = (Solver::new(&game).unwrap(), shop.loadouts());
    for hp in 1..=21 {
        let wins = loadouts.iter().filter(|(totals, _)| totals[1] + totals[2] >= hp);
        let outcome = solver.fight_enemy(&Enemy::new("", hp).unwrap()).unwrap();
        let cheapest = wins.map(|(totals, _)| (totals[0] as u32).into()).min();
        assert_eq!(outcome.cheapest_win().map(|win| win.cost()), cheapest, "{hp} hp");
    }
}

#[test]
fn totals_wider_than_one_word_are_counted_exactly() {
    const STATS: usize = 7;
    let mut random = Rng::with_seed(3);
    let shop = Shop::random(&[(4, 1), (5, 2), (4, 1)], || {
        [random.i64(1..50)]
            .into_iter()
            .chain((0..STATS).map(|_| random.i64(-9_999_999..99_999_999)))
            .collect()
    });
    let hit = (1..=STATS).map(|stat| format!("a.s{stat}")).join(" + ");
    let solver = Solver::new(&shop.game(&hit).with_search(Search::Full)).unwrap();
    let bosses = Bosses::grid("100000000..1000000000:100000000", "0", "0").unwrap();
    let loadouts = shop.loadouts();
    let expected = (1..=10).map(|step| {
        let wins =
            loadouts.iter().filter(|(totals, _)| totals[1..].iter().sum::<i64>() >= step * 100_000_000);
        (wins.clone().count() as i64, wins.map(|(totals, _)| totals[0]).min().unwrap())
    });
    assert_eq!(table(Query::bosses(&solver, &bosses), ["wins", "min_win_cost"]), expected.collect_vec());
}

#[test]
fn a_forecast_refuses_a_shop_well_past_the_limit_and_none_within_it() {
    let mut random = Rng::with_seed(4);
    for slots in [&[(18, 6)][..], &[(9, 1); 4], &[(12, 1), (9, 2), (12, 1)]] {
        let shop = Shop::random(slots, || vec![1, random.i64(-20..25), random.i64(-20..25)]);
        let solver = Solver::new(&shop.game("a.s1 + a.s2")).unwrap();
        let check = |limit| forecast::check(&solver.schema, &solver.offer(0), limit);
        let loadouts = shop.loadouts();
        let classes = loadouts.iter().map(|(totals, _)| &totals[1..]).unique().count();
        let error = check(classes / 2).unwrap_err();
        assert!(
            error.kind() == ErrorKind::Limit && error.to_string().contains("distinct stat totals"),
            "{error}"
        );
        if let [_] = slots {
            let counted = loadouts.iter().map(|(totals, items)| (&totals[1..], items)).unique().count();
            assert!(check(classes).unwrap_err().to_string().contains("\"slot0\""), "{classes}, {counted}");
            check(counted).unwrap();
        } else {
            check(classes).unwrap();
        }
    }
}
