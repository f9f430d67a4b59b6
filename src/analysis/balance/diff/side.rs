//! One game's answer for a boss, and what it learns from the other game's where luck could part them.
//!
//! Two simulated searches meet the same luck but may still find different loadouts and plays. So each side tries what
//! the other found, and takes it if it does as well there, to within the margins. What then still differs is the games'.

use crate::analysis::Answer;
use crate::analysis::balance::opponent::Opponent;
use crate::combat::{Basis, Chance, Measured, Wanted};
use crate::error::Result;
use crate::game::{Decimal, Tactic};
use crate::search::{Catalog, Pick, Searcher};

/// What does not exist is `None`.
#[derive(Debug, Clone, Default)]
pub struct Side {
    /// The cheapest win costs from the floor up to `cost`. The two are equal unless the search was bounded.
    pub floor: Option<Decimal>,
    pub cost: Option<Decimal>,
    pub win: Option<Pick>,
    /// The name of a cheaper win that the other side found.
    pub borrowed: Option<Box<str>>,
    pub loss: Option<Pick>,
    pub budget: Option<Decimal>,
    /// The best within the budget, if the game has one, and its loadout.
    pub chance: Option<Decimal>,
    pub best: Option<Pick>,
    pub margin: Decimal,
    pub basis: Basis,
}

impl Side {
    #[inline]
    pub fn of(answer: &Answer) -> Self {
        let Answer { win, loss, budget, basis, .. } = *answer;
        let cost = win.map(Pick::cost);
        let floor = match basis {
            Basis::Bounded => answer.win_floor,
            Basis::None => answer.win_floor.or(Some(Decimal::default())),
            _ => cost,
        };

        let (chance, best) =
            (answer.budget_chance.or(answer.best_chance), answer.budget_loadout.or(answer.best_loadout));
        Self { floor, cost, win, loss, budget, chance, best, basis, ..Self::default() }
    }
}

/// A loadout by name, which is how the other game knows it, with its play and its chance.
struct Find {
    name: String,
    play: Option<Vec<Tactic>>,
    chance: Chance,
}

impl Find {
    fn of(searcher: &mut Searcher, opponent: &Opponent, pick: Pick) -> Result<Self> {
        let (game, entrant) = (&opponent.solver.game, searcher.entrant(pick)?);

        let Measured { chance, tactics, .. } = searcher.evaluator.measure(
            entrant.fighter,
            entrant.opening.on(opponent.boss_hp),
            Wanted::default(),
        )?;
        let play = tactics.or(game.rules.battle.fixed_tactics().map(<[Tactic]>::to_vec));
        Ok(Self { name: Catalog::new(game).name(&searcher.loadout(pick)), play, chance })
    }

    /// Its cost and its chance in another game, if it is legal there and `is_wanted` at that cost.
    /// A play of that game's own is looked for only if this one's falls short of `enough`.
    fn tried(
        &self,
        opponent: &Opponent,
        is_wanted: impl Fn(Decimal) -> bool,
        enough: Decimal,
    ) -> Result<Option<(Decimal, Chance)>> {
        let Ok(loadout) = opponent.solver.read_loadout(&self.name, &opponent.line) else { return Ok(None) };
        let cost = Catalog::new(&opponent.solver.game).cost(&loadout);
        if !is_wanted(cost) {
            return Ok(None);
        }
        let mut chance = opponent.chance(&loadout, self.play.as_deref())?;
        if chance.bounds()[1] < enough && self.play.is_some() && opponent.has_choice() {
            chance = std::cmp::max_by_key(chance, opponent.chance(&loadout, None)?, |chance| chance.value);
        }
        Ok(Some((cost, chance)))
    }
}

/// Lets each side take the other's cheapest win and best chance.
pub fn reconcile(
    sides: &mut [Side; 2],
    mut searchers: [&mut Searcher; 2],
    opponents: &[Opponent; 2],
) -> Result<()> {
    let mut finds = Vec::new();
    for ((side, searcher), opponent) in sides.iter_mut().zip(&mut searchers).zip(opponents) {
        let mut find = |pick: Option<Pick>| pick.map(|pick| Find::of(searcher, opponent, pick)).transpose();
        let (win, best) = (find(side.win)?, find(side.best)?);
        side.margin = best.as_ref().map(|best| best.chance.margin).unwrap_or_default();
        finds.push((win, best));
    }
    for (own, (side, opponent)) in sides.iter_mut().zip(opponents).enumerate() {
        let (win, best) = &finds[1 - own];
        if let Some(find) = win {
            let enough = find.chance.bounds()[0].min(opponent.solver.game.rules.confidence);
            let enough =
                if opponents[0].solver.game.rules.confidence == opponents[1].solver.game.rules.confidence {
                    enough
                } else {
                    opponent.solver.game.rules.confidence
                };
            let tried = find.tried(opponent, |cost| side.cost.is_none_or(|own| cost < own), enough)?;
            if let Some((cost, _)) = tried.filter(|(_, chance)| chance.bounds()[1] >= enough) {
                (side.cost, side.floor, side.borrowed) =
                    (Some(cost), Some(cost), Some(find.name.as_str().into()));
            }
        }
        // Its own cheapest win may also do better than what its search for the best chance found.
        for find in [best, win, &finds[own].0].into_iter().flatten() {
            if side.chance < Some(find.chance.value) {
                let tried = find.tried(
                    opponent,
                    |cost| side.budget.is_none_or(|budget| cost <= budget),
                    find.chance.bounds()[0],
                )?;
                side.chance = side.chance.max(tried.map(|(_, chance)| chance.value));
            }
        }
    }
    Ok(())
}
