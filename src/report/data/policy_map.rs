//! An exact plan as maps over the player's hp and the boss's, one for each foe. `types.js` has the shapes.
//!
//! A map is a stack of layers, one for each combination of counters. A layer's cell has every move that its states
//! take, so the page can show any choice of counters by joining layers, and never hides a move.

use crate::combat::{Situation, StatePlan};
use crate::game::{Decimal, Rules, SIDES};
use indexmap::IndexSet;
use itertools::Itertools;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

/// Along the player's hp and along the boss's. More would be too small to point at.
const MOST_CELLS: [i64; 2] = [32, 48];
/// Past this, neighbouring values of a counter share a layer. A layer takes a few hundred bytes of the page.
const MOST_LAYERS: usize = 200;

/// Something other than hp in which a plan's states differ: a counter, or the order of the round.
struct Counter {
    name: String,
    /// Its distinct values, rising.
    values: Vec<String>,
    /// For each situation, a place in `values`.
    places: Vec<usize>,
    /// How many neighbouring values share a layer.
    band: usize,
}

impl Counter {
    fn new<T: Ord + ToString>(name: String, own: impl Iterator<Item = T> + Clone) -> Self {
        let values = own.clone().sorted().dedup().collect_vec();
        let places = own.map(|value| values.partition_point(|other| *other < value)).collect();
        Self { name, values: values.iter().map(T::to_string).collect(), places, band: 1 }
    }

    fn all(rules: &Rules, situations: &[&Situation]) -> Vec<Self> {
        let mut counters = Vec::new();
        for side in SIDES {
            for (place, counter) in rules.counters(side).into_iter().enumerate() {
                let own = situations.iter().map(|one| one.counters[side as usize][place]);
                counters.push(Self::new(format!("{} {counter}", side.name()), own));
            }
        }
        let orders = situations.iter().map(|one| if one.goes_first { "first" } else { "second" });
        counters.push(Self::new("player goes".into(), orders));
        counters.retain(|counter| counter.values.len() > 1);
        counters
    }

    fn bands(&self) -> Vec<String> {
        let in_words = |band: &[String]| [&band[0], &band[band.len() - 1]].iter().dedup().join(" to ");
        self.values.chunks(self.band).map(in_words).collect()
    }
}

fn layer_of(counters: &[Counter], situation: usize) -> Vec<usize> {
    counters.iter().map(|counter| counter.places[situation] / counter.band).collect()
}

fn map_of(rules: &Rules, foe: &str, situations: &[&Situation]) -> Value {
    let mut counters = Counter::all(rules, situations);
    while (0..situations.len()).map(|place| layer_of(&counters, place)).unique().nth(MOST_LAYERS).is_some() {
        let finest = counters.iter_mut().max_by_key(|counter| counter.values.len().div_ceil(counter.band));
        finest.expect("layers differ in some counter").band *= 2;
    }

    let decisions = situations.iter().flat_map(|situation| &situation.decisions);
    let most = decisions.fold([1, 1], |most, one| [0, 1].map(|side| one.hp[side].max(most[side])));
    let size = [0, 1].map(|side| (most[side] - 1) / MOST_CELLS[side] + 1);
    let [rows, columns] = [0, 1].map(|side| ((most[side] - 1) / size[side] + 1) as usize);
    let mut layers = BTreeMap::new();
    let mut chances: Vec<Option<[Decimal; 2]>> = vec![None; rows * columns];
    for (place, situation) in situations.iter().enumerate() {
        let layer =
            layers.entry(layer_of(&counters, place)).or_insert_with(|| vec![BTreeSet::new(); rows * columns]);
        for decision in &situation.decisions {
            let [row, column] = [0, 1].map(|side| ((decision.hp[side] - 1) / size[side]) as usize);
            let cell = row * columns + column;
            layer[cell].insert(decision.action);
            let [low, high] = chances[cell].unwrap_or([decision.chance; 2]);
            chances[cell] = Some([low.min(decision.chance), high.max(decision.chance)]);
        }
    }

    let mut move_sets = IndexSet::new();
    let layers = layers.into_iter().map(|(bands, cells)| {
        let runs = cells.into_iter().dedup_with_count();
        json!([bands, runs.flat_map(|(count, moves)| [count, move_sets.insert_full(moves).0]).collect_vec()])
    });
    let layers = layers.collect_vec();
    // Rounded outwards to whole percentages, and left as bounds: a cell has many states.
    let percents = chances
        .iter()
        .map(|span| span.map(|[low, high]| [low.micros() / 10_000, (high.micros() + 9_999) / 10_000]));
    json!({
        "foe": foe,
        "most": most,
        "size": size,
        "counters": counters.iter().map(|counter| json!([counter.name, counter.bands()])).collect_vec(),
        "moveSets": move_sets.iter().collect_vec(),
        "layers": layers,
        "percents": percents.collect_vec(),
    })
}

/// `None` if the player never has a move.
pub fn policy_maps(rules: &Rules, tactics: &StatePlan) -> Option<Value> {
    let facing = |foe| tactics.situations.iter().filter(|one| one.foe == foe).collect_vec();
    let foes = tactics.situations.iter().map(|one| one.foe.as_str()).unique();
    let maps = foes.map(|foe| map_of(rules, foe, &facing(foe))).collect_vec();
    (!maps.is_empty()).then(|| json!({ "moves": tactics.moves, "maps": maps }))
}
