//! About how large a fight's graph is, told from a few fights played at random.

use crate::combat::model::{Draws, Halt, Model, Play, Policy};
use crate::error::Result;
use fastrand::Rng;
use rustc_hash::FxHashSet;

const FIGHTS: u64 = 100;
/// Decisions after which a fight is dropped.
const MOST_DECISIONS: usize = 300;

/// Each wave's is the product of the values that each field is seen to have. Few fights come to more, and most to far fewer.
pub fn forecast_nodes(model: &Model, policy: Option<&Policy>) -> Result<f64> {
    let (mut play, mut random) = (Play::new(model, None, Draws::of_fight(0, 0), ()), Rng::with_seed(0));
    let (mut state, mut picks) = (model.start.clone(), Vec::new());
    let mut seen = vec![vec![FxHashSet::default(); state.fields.len()]; model.layout.waves.len()];
    for fight in 0..FIGHTS {
        state.clone_from(&model.start);
        play.luck = Draws::of_fight(0, fight);
        for _ in 0..MOST_DECISIONS {
            play.restart();
            if play.advance(&mut state)? != Halt::Decision {
                break;
            }
            // The first two fields only count those who stand.
            seen[usize::from(state.agenda.wave)]
                .iter_mut()
                .zip(&state.fields)
                .skip(2)
                .for_each(|(values, &field)| _ = values.insert(field));
            play.options(&state, &mut picks)?;
            let pick = picks[random.usize(..picks.len())];
            play.decide(&mut state, pick);
        }
    }
    let states: f64 = seen
        .iter()
        .map(|fields| fields.iter().map(|values| values.len().max(1) as f64).product::<f64>())
        .sum();
    Ok(if policy.is_some() { states / 4.0 } else { states })
}
