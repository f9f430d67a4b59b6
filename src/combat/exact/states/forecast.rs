//! About how large a fight's graph is, told from a few fights played at random.

use crate::combat::model::{Draws, Halt, Model, Play, Policy};
use crate::error::Result;
use fastrand::Rng;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::hash::BuildHasher;

const FIGHTS: u64 = 100;
/// Decisions after which a fight is dropped.
const MOST_DECISIONS: usize = 300;

/// States that a round begins in.
#[derive(Clone, Copy, Default)]
pub struct Forecast {
    /// Each wave's is the product of the values that each field is seen to have. Few fights come to more, and most to far fewer.
    pub most: f64,
    /// Between that and Chao's estimate, which is from how many states were seen once and twice, and is mostly too low.
    pub likely: f64,
}

pub fn forecast(model: &Model, policy: Option<&Policy>) -> Result<Forecast> {
    let (mut play, mut random) = (Play::new(model, None, Draws::of_fight(0, 0), ()), Rng::with_seed(0));
    let (mut state, mut picks, mut sightings) =
        (model.start.clone(), Vec::new(), FxHashMap::<u64, u32>::default());
    let mut seen = vec![vec![FxHashSet::default(); state.fields.len()]; model.layout.waves.len()];
    for fight in 0..FIGHTS {
        state.clone_from(&model.start);
        play.luck = Draws::of_fight(0, fight);
        for _ in 0..MOST_DECISIONS {
            play.restart();
            if play.advance(&mut state)? != Halt::Decision {
                break;
            }
            if play.rounds > 0 {
                // The first two fields only count those who stand.
                let values = seen[usize::from(state.agenda.wave)].iter_mut().zip(&state.fields).skip(2);
                values.for_each(|(values, &field)| _ = values.insert(field));
                *sightings.entry(FxBuildHasher.hash_one(&state.fields)).or_default() += 1;
            }
            play.options(&state, &mut picks)?;
            let pick = match policy.filter(|_| picks.len() > 1) {
                Some(policy) => play.members_pick(policy, play.decider(&state), &state),
                None => picks[random.usize(..picks.len())],
            };
            play.decide(&mut state, pick);
        }
    }
    let of_wave = |fields: &Vec<FxHashSet<i64>>| {
        fields.iter().map(|values| values.len().max(1) as f64).product::<f64>()
    };
    let [once, twice] =
        [1, 2].map(|times| sightings.values().filter(|&&count| count == times).count() as f64);
    let least = sightings.len() as f64 + once * (once - 1.0) / (2.0 * (twice + 1.0));
    let most: f64 = seen.iter().map(of_wave).sum();
    Ok(Forecast { most, likely: (least * most.min(50.0 * least)).sqrt() })
}
