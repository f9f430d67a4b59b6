//! A whole playthrough: the level and the gold at each boss, and where the player must grind.
//!
//! The party earns the mean reward of each random fight. Before a boss it buys the cheapest win in a shop where what it
//! holds costs only what selling would bring, so its purse is its gold and all that it could sell.

mod land;
mod pack;

pub use land::is_played_once;

use super::edge::{NoEdge, edge};
use super::opponent::{Buy, Opponent, unless_too_large};
use crate::analysis::Lineup;
use crate::combat::{Basis, Chance, Context, survival};
use crate::error::{ErrorKind, Message, Note, Result, error};
use crate::formula::Number;
use crate::game::{Bosses, Decimal, LEVEL};
use crate::run::{Progress, step};
use crate::search::{Catalog, Solver};
use crate::words::quoted;
use itertools::Itertools;
use land::{Land, Reward, Stretch};
use pack::Pack;

/// One area of the route.
#[derive(Debug, Clone, Default)]
pub struct Leg {
    pub area: String,
    pub fights: u32,
    /// On reaching the boss, before grinding and shopping.
    pub level: Option<i64>,
    pub gold: Decimal,
    /// Of the area's fights in a row, at the level and in the gear that it was entered with.
    pub survival: Option<Chance>,
    pub boss: Option<String>,
    /// The best that is affordable on arrival.
    pub chance: Option<Chance>,
    /// `None` if there is no boss, or no grinding is enough.
    pub shopping: Option<Shopping>,
    /// Of all but the survival. It is never stronger than the areas' before it.
    pub basis: Basis,
}

/// The fewest extra fights after which a win is affordable, and what is then bought.
#[derive(Debug, Clone)]
pub struct Shopping {
    pub grind: i64,
    /// After the grinding.
    pub level: Option<i64>,
    pub gold: Decimal,
    /// Less what is sold, so it may be negative.
    pub cost: Decimal,
    pub loadout: String,
}

impl Leg {
    /// What the whole row rests on.
    pub fn weakest_basis(&self) -> Basis {
        self.basis.weaker(self.survival.map_or(Basis::None, |survival| survival.basis))
    }
}

/// Rounded down to six places, and to the most that anything can cost.
fn amount(number: &Number) -> Decimal {
    let most = Number::from_micros(Decimal::MAX.micros());
    Decimal::from_micros(number.min(&most).floor_micros())
}

fn exactly(amount: Decimal) -> Number {
    Number::from_micros(amount.micros())
}

/// The fewest fights that earn `wanted` more, at `each`; `None` if none do.
fn fights_for(wanted: &Number, each: &Number) -> Option<i64> {
    match *wanted > Number::ZERO {
        true => (!each.is_zero()).then(|| wanted.over(each).ceil().floor_capped()),
        false => Some(0),
    }
}

struct Playthrough<'a> {
    land: &'a Land<'a>,
    lineup: Lineup<'a>,
    progress: &'a dyn Progress,
    earned: Reward,
    pack: Pack<'a>,
    basis: Basis,
}

/// Follows the game's route. `bosses` is the roster that its names are on.
pub fn campaign(solver: &Solver, bosses: &Bosses, progress: &dyn Progress) -> Result<Vec<Leg>> {
    let game = &solver.game;
    let Some(route) = &game.route else {
        return Err(error!(
            "the game has no route to follow; give one, with the columns area, wild, fights and boss"
        )
        .flags("--route FILE"));
    };
    let land = Land::new(game, route, bosses)?;
    let level = bosses.levels.as_ref().map_or(game.player.get(LEVEL).as_whole(), |levels| levels.first());
    let exp =
        land.levels.iter().find(|(own, _)| *own == level).map(|(_, exp)| exp.clone()).unwrap_or_default();
    let mut playthrough = Playthrough {
        land: &land,
        lineup: Lineup::new(solver, &land.bosses)?,
        progress,
        earned: Reward { exp, gold: exactly(route.gold) },
        pack: Pack::new(game, route.resale),
        basis: Basis::Exact,
    };
    progress.start(land.stretches.len() as u128, "areas");
    let leg = |stretch: &Stretch| {
        let leg = playthrough
            .cross(stretch)
            .map_err(|error| error.at(format!("area {}", quoted(&stretch.area.name))))?;
        step(progress, 1).map(|()| leg)
    };
    land.stretches.iter().map(leg).collect()
}

impl<'a> Playthrough<'a> {
    fn opponent(&self, place: usize, exp: &Number) -> Opponent<'a> {
        let line = self.lineup.line_at(place as u64, self.land.level_at(exp));
        Opponent::new(&self.lineup, (place as u64, line), self.progress)
    }

    fn cross(&mut self, stretch: &Stretch) -> Result<Leg> {
        let (area, survival) = (stretch.area, self.survival(stretch)?);
        self.earned = self.earned.and(&i64::from(area.fights).into(), &stretch.mean);
        self.earned.gold = self.earned.gold.plus(&exactly(area.gold));
        let (level, gold) = (self.land.level_at(&self.earned.exp), amount(&self.earned.gold));
        let mut leg =
            Leg { area: area.name.clone(), fights: area.fights, level, gold, survival, ..Leg::default() };
        if let Some((place, reward)) = &stretch.boss {
            let name = &self.land.bosses.enemies()[*place].name;
            leg.boss = Some(name.clone());
            if unless_too_large(self.face(*place, &stretch.mean, &mut leg))?.is_none() {
                let warning = format!(
                    "{} is too large to answer exactly, so the route goes on as if it were won",
                    quoted(name)
                );
                self.lineup.solver.note(Note::warning(warning));
                self.basis = Basis::None;
            }
            self.earned = self.earned.and(&Number::ONE, reward);
        }
        Ok(Leg { basis: self.basis, ..leg })
    }

    /// `None`, and a warning, if the fights cannot be played in a row.
    fn survival(&self, Stretch { area, wild, .. }: &Stretch) -> Result<Option<Chance>> {
        let opponents = wild
            .iter()
            .map(|&(weight, place)| (weight, self.opponent(place, &self.earned.exp)))
            .collect_vec();
        let Some((_, first)) = opponents.first() else { return Ok(Some(Chance::exact(Decimal::ONE))) };
        let (solver, worn) = (self.lineup.solver, self.pack.worn(first)?);
        let met = |(weight, opponent): &(u32, Opponent)| {
            (f64::from(*weight), opponent.line.setting.matchup.clone(), opponent.boss_hp)
        };
        let context = Context::new(&solver.game, &solver.schema, &self.land.bosses, self.progress);
        match survival(context, &solver.totals(&worn), &opponents.iter().map(met).collect_vec(), area.fights)
        {
            Err(error) if error.kind() == ErrorKind::Limit => {
                solver.note(Note::warning(Message::from("survival is not measured: ") + error.with_flags()));
                Ok(None)
            }
            chance => chance.map(Some),
        }
    }

    /// Grinds and shops for the boss.
    fn face(&mut self, place: usize, mean: &Reward, leg: &mut Leg) -> Result<()> {
        let shop = Solver::new(&self.pack.shop())?;
        let purse = self.earned.gold.plus(&exactly(self.pack.worth()));
        let on_arrival = self.opponent(place, &self.earned.exp).in_game(&shop);
        let (best, (win, basis)) =
            (on_arrival.best_chance(amount(&purse))?, self.grind(place, &shop, mean, &purse)?);
        self.basis = self.basis.weaker(best.basis).weaker(basis);
        leg.chance = best.buy.map(|buy| buy.chance);
        let Some((grind, buy)) = win else { return Ok(()) };
        if grind == 0 && leg.chance.is_none_or(|chance| chance.value < buy.chance.value) {
            leg.chance = Some(buy.chance);
        }
        self.earned = self.earned.and(&grind.into(), mean);
        let (level, gold) = (self.land.level_at(&self.earned.exp), amount(&self.earned.gold));
        let (loadout, cost) = (Catalog::new(&shop.game).name(&buy.loadout), self.pack.trade(&buy));
        self.earned.gold = self.earned.gold.minus(&exactly(cost));
        leg.shopping = Some(Shopping { grind, level, gold, cost, loadout });
        Ok(())
    }

    /// The fewest extra fights after which a win is affordable, and that win. One search serves all the fights at a level.
    fn grind(
        &self,
        place: usize,
        shop: &Solver,
        mean: &Reward,
        purse: &Number,
    ) -> Result<(Option<(i64, Buy)>, Basis)> {
        let to_levels = self
            .land
            .levels
            .iter()
            .filter_map(|(_, exp)| fights_for(&exp.minus(&self.earned.exp), &mean.exp));
        let mut starts: Vec<_> = [0].into_iter().chain(to_levels).collect();
        starts.dedup();
        let at = |stage: usize| {
            let most = match starts.get(stage + 1) {
                None if !mean.gold.is_zero() => Decimal::MAX,
                end => amount(&purse.plus(&mean.gold.times(&(end.unwrap_or(&1) - 1).into()))),
            };
            (self.opponent(place, &self.earned.and(&starts[stage].into(), mean).exp).in_game(shop), most)
        };
        let (mut stage, mut basis, mut first) = (0, Basis::Exact, None);
        while stage < starts.len() {
            let (opponent, most) = at(stage);
            let win = opponent.cheapest_win(most)?;
            basis = basis.weaker(win.basis);
            first = win.buy.map(|buy| (starts[stage], buy));
            if first.is_some() {
                break;
            }
            // A higher level need not be stronger, so exact searches try each. Simulated ones are too slow for that,
            // and any win is far quicker to find than the cheapest.
            if basis != Basis::Exact && !opponent.has_staircase() {
                let fails = |next: i64| {
                    let (opponent, most) = at(next as usize);
                    Ok(next == stage as i64 || !opponent.has_win(most)?)
                };
                stage = match edge(stage as i64, [stage as i64, starts.len() as i64 - 1], false, &fails) {
                    Ok(last_loss) => last_loss as usize,
                    Err(NoEdge::Failed(_, error)) => return Err(error),
                    Err(_) => break,
                };
            }
            stage += 1;
        }
        let with_gold = |(start, buy): (i64, Buy)| {
            Some((fights_for(&exactly(buy.cost).minus(purse), &mean.gold)?.max(start), buy))
        };
        Ok((first.and_then(with_gold), basis))
    }
}
