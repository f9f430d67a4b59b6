//! The bytes do not depend on the number of threads.

use crate::oracle::generate::{self, FIXED, RANDOM};
use fastrand::Rng;
use itertools::{Itertools, iproduct};
use lootsweep::{Format, Query, Search, Solver};

#[test]
fn every_thread_count_writes_the_same_bytes() {
    let pools =
        [1, 2, 5].map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap());
    let mut tables = 0;
    for (seed, recipe, search) in iproduct!(0..3, [FIXED, RANDOM], [Search::Full, Search::Pruned]) {
        let mut random = Rng::with_seed(seed);
        let mut game = generate::game(recipe, &mut random);
        game.rules.budget = None;
        let patched = generate::patched(&game, &mut random);
        let grid = generate::grid(&game, false, &mut random).0;
        let grid = grid.with_stat("damage", "3..8").unwrap().with_stat("agi", "1..4").unwrap();
        let written = pools.iter().map(|pool| {
            let [old, new] =
                [&game, &patched].map(|game| Solver::new(&game.in_library().with_search(search)).unwrap());
            let queries = [
                (Query::bosses(&old, &grid), Format::Csv),
                (Query::compact_bosses(&old, &grid), Format::JsonLines),
                (Query::items(&old, &grid), Format::Csv),
                (Query::diff(&old, &new, &grid), Format::Parquet),
            ];
            queries.map(|(query, format)| {
                let mut bytes = Vec::new();
                pool.install(|| query.write(format, &mut bytes))
                    .map(|()| bytes)
                    .map_err(|error| error.to_string())
            })
        });
        let written = written.collect_vec();
        assert!(written.iter().all_equal(), "{search:?}\n{game}");
        tables += written[0].iter().flatten().count();
    }
    assert!(tables >= 36, "{tables}");
}
