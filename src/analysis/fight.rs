//! The answer for one boss, and the verdict on one loadout.

use super::{Line, Lineup, within::best_chance};
use crate::combat::{Account, Arena, Ending, Opening, Venue};
use crate::error::{Result, bail};
use crate::formula::stat_name;
use crate::game::{Boss, Bosses, Decimal, Enemy, Stat, Stats};
use crate::run::{Progress, Silent};
use crate::search::{Catalog, Legality, Loadout, Needs, Plan, Searcher, Solver};
use crate::words::{counted, quoted};
use itertools::Itertools;

/// A loadout, written out.
#[derive(Debug, Clone)]
pub struct Purchase {
    pub cost: Decimal,
    pub name: String,
    pub parts: Vec<String>,
    pub loadout: Loadout,
    /// The player's totals.
    pub stats: Stats,
}

impl Purchase {
    pub fn new(catalog: &Catalog, base: &Stats, loadout: Loadout) -> Self {
        Self {
            cost: catalog.cost(&loadout),
            name: catalog.name(&loadout),
            parts: catalog.parts(&loadout),
            stats: catalog.stats(base, &loadout),
            loadout,
        }
    }
}

/// How every loadout fares against one boss.
#[derive(Debug, Clone)]
pub struct Outcome {
    counts: Option<(u128, u128)>,
    cheapest_win: Option<Fight>,
    dearest_loss: Option<Fight>,
    win_floor: Option<Decimal>,
    is_exact: bool,
}

/// One loadout's fight with one boss.
#[derive(Debug, Clone)]
pub struct Fight {
    pub(crate) purchase: Purchase,
    pub(crate) account: Account,
}

/// One loadout's result.
pub struct Judged {
    pub purchase: Purchase,
    pub is_win: bool,
    pub chance: Decimal,
    pub ending: Option<Ending>,
}

impl Solver {
    /// Sets every loadout against `boss`.
    ///
    /// ```
    /// use lootsweep::{Boss, Game, Solver};
    ///
    /// let outcome = Solver::new(&Game::classic())?.fight(Boss::new(100, 8, 2)?)?;
    /// assert_eq!(outcome.cheapest_win().unwrap().cost(), 91.into());
    /// assert_eq!(outcome.dearest_loss().unwrap().cost(), 158.into());
    /// assert_eq!(outcome.wins() + outcome.losses(), 660);
    /// # Ok::<(), lootsweep::Error>(())
    /// ```
    pub fn fight(&self, boss: Boss) -> Result<Outcome> {
        self.fight_enemy(&boss.into())
    }

    /// As [`Solver::fight`], for a boss with any stats.
    pub fn fight_enemy(&self, enemy: &Enemy) -> Result<Outcome> {
        self.outcome(&Bosses::roster([enemy.clone()]), true, &Silent)
    }

    /// One loadout's fight. It is written as tables write it, and must be legal.
    ///
    /// ```
    /// use lootsweep::{Boss, Game, Solver};
    ///
    /// let fight = Solver::new(&Game::classic())?.fight_with("Greataxe | Platemail", &Boss::new(100, 8, 2)?.into())?;
    /// assert_eq!((fight.is_win(), fight.turns(), fight.hp_left()), (true, 17, 52));
    /// # Ok::<(), lootsweep::Error>(())
    /// ```
    pub fn fight_with(&self, loadout: &str, enemy: &Enemy) -> Result<Fight> {
        let bosses = Bosses::roster([enemy.clone()]);
        let (mut arena, line) = self.arena(&bosses, &Silent)?;
        self.fight_in(&mut arena, &line, self.read_loadout(loadout, &line)?, false)
    }

    /// Against the first of `bosses`.
    pub(crate) fn outcome(&self, bosses: &Bosses, counts: bool, progress: &dyn Progress) -> Result<Outcome> {
        let line = Lineup::new(self, bosses)?.line(0);
        let plan = Plan::new(
            self,
            bosses,
            Needs { counts, losses: true, floor: true, ..Needs::default() },
            progress,
        )?;
        let mut searcher = Searcher::new(&plan);
        searcher.meet(&line.setting)?;
        searcher.find_steps(&line.hp)?;
        let (step, is_exact) = (searcher.steps[0], searcher.is_exact);
        let mut fight = |pick| {
            let loadout = searcher.loadout(pick);
            self.fight_in(&mut searcher.arena, &line, loadout, false)
        };
        Ok(Outcome {
            counts: step.counts,
            win_floor: step.floor.or(step.win.map(|win| win.cost())),
            is_exact,
            cheapest_win: step.win.map(&mut fight).transpose()?,
            dearest_loss: step.loss.map(&mut fight).transpose()?,
        })
    }

    /// The fight with the best chance against the first of `bosses`, for at most `budget`.
    pub(crate) fn best_chance(
        &self,
        bosses: &Bosses,
        budget: Option<Decimal>,
        progress: &dyn Progress,
    ) -> Result<Option<Fight>> {
        let (line, plan) =
            (Lineup::new(self, bosses)?.line(0), Plan::new(self, bosses, Needs::default(), progress)?);
        let mut searcher = Searcher::new(&plan);
        searcher.meet(&line.setting)?;
        let loadout =
            best_chance(&mut searcher, line.hp.first(), budget)?.map(|(_, pick)| searcher.loadout(pick));
        loadout.map(|loadout| self.fight_in(&mut searcher.arena, &line, loadout, false)).transpose()
    }

    /// One that has met the first of `bosses`.
    pub(super) fn arena<'a>(
        &'a self,
        bosses: &'a Bosses,
        progress: &'a dyn Progress,
    ) -> Result<(Arena<'a>, Line<'a>)> {
        let line = Lineup::new(self, bosses)?.line(0);
        let mut arena = Arena::new(Venue::new(&self.game, &self.schema, bosses, progress));
        arena.meet(&line.setting.matchup);
        Ok((arena, line))
    }

    /// Against the first of `bosses`.
    pub(crate) fn fight_of(&self, bosses: &Bosses, loadout: Loadout, wants_log: bool) -> Result<Fight> {
        let (mut arena, line) = self.arena(bosses, &Silent)?;
        self.fight_in(&mut arena, &line, loadout, wants_log)
    }

    /// As [`Solver::fight_of`], with only the figures.
    pub(crate) fn judge(
        &self,
        bosses: &Bosses,
        loadout: Loadout,
        wants_ending: bool,
        progress: &dyn Progress,
    ) -> Result<Judged> {
        let (mut arena, line) = self.arena(bosses, progress)?;
        let fighter = arena.fighter(&self.schema.totals(&loadout.positions))?;
        let boss_hp = self.opening_of(&loadout)?.on(line.hp.first());
        let ending = wants_ending.then(|| arena.ending(fighter, boss_hp)).transpose()?;
        let (chance, is_win) = (arena.chance(fighter, boss_hp)?, arena.beats(fighter, boss_hp)?);
        let purchase = Purchase::new(&Catalog::new(&self.game), &line.setting.matchup.player, loadout);
        Ok(Judged { purchase, is_win, chance, ending })
    }

    pub(super) fn opening_of(&self, loadout: &Loadout) -> Result<Opening> {
        if loadout.potions.iter().all(|&count| count == 0) {
            return Ok(Opening::NONE);
        }
        Ok(Opening::of_percent(self.game.potions.plan(&loadout.potions)?.total()))
    }

    fn fight_in(&self, arena: &mut Arena, line: &Line, loadout: Loadout, wants_log: bool) -> Result<Fight> {
        let boss_hp = self.opening_of(&loadout)?.on(line.hp.first());
        let account = arena.account(&self.schema.totals(&loadout.positions), boss_hp, wants_log)?;
        Ok(Fight {
            purchase: Purchase::new(&Catalog::new(&self.game), &line.setting.matchup.player, loadout),
            account,
        })
    }

    /// Reads a loadout for the first of `bosses`. Its errors are put at `place`.
    pub(crate) fn legal_loadout(&self, text: &str, bosses: &Bosses, place: &str) -> Result<Loadout> {
        self.read_loadout(text, &Lineup::new(self, bosses)?.line(0)).map_err(|error| error.at(place))
    }

    /// It must be legal.
    pub(crate) fn read_loadout(&self, text: &str, line: &Line) -> Result<Loadout> {
        let loadout = Catalog::new(&self.game).parse(text)?;
        self.check_legal(&loadout, line)?;
        Ok(loadout)
    }

    pub(crate) fn check_legal(&self, loadout: &Loadout, line: &Line) -> Result<()> {
        let (game, matchup, catalog) = (&self.game, &line.setting.matchup, Catalog::new(&self.game));
        for (first, slot) in game.shop.placed_slots() {
            let held = loadout
                .positions
                .iter()
                .filter(|position| (first..first + slot.items.len()).contains(position))
                .count();
            if !(slot.min..=slot.max).contains(&held) {
                let (name, takes, held) = (quoted(&slot.name), slot.takes(), counted(held, "item"));
                bail!(
                    "the loadout is not legal: slot {name} takes {takes}, but has {held}; change the loadout or the slot"
                );
            }
        }
        let mut items = loadout.positions.iter().map(|&position| catalog.item(position));
        if let Some(group) = items.clone().filter_map(|item| item.group.as_ref()).duplicates().next() {
            bail!("the loadout is not legal: `exclusive` forbids two items of {}; drop one", quoted(group));
        }
        if let Some(item) = items.find(|item| !self.is_on_sale(&item.stats, &matchup.boss)) {
            bail!(
                "the loadout is not legal: {} is not on sale by this boss's stage; drop it",
                quoted(&item.name)
            );
        }
        if let Some(stall) =
            game.potion_shop.as_ref().filter(|stall| loadout.potions.iter().any(|&count| count > stall.stock))
        {
            bail!("the loadout is not legal: only {} of each colour are for sale; take fewer", stall.stock);
        }
        let mut legality = Legality::new(game, &self.schema);
        legality.meet(&matchup.player);
        match legality.broken_rule(&self.schema.totals(&loadout.positions))? {
            Some(rule) => {
                bail!("the loadout is not legal: it breaks `allow` {}; change it", quoted(rule.text()))
            }
            None => Ok(()),
        }
    }
}

impl Outcome {
    /// How many loadouts win; 0 if they were not [counted](Outcome::is_counted).
    pub fn wins(&self) -> u128 {
        self.counts.map_or(0, |(wins, _)| wins)
    }

    /// How many loadouts lose; 0 if they were not [counted](Outcome::is_counted).
    pub fn losses(&self) -> u128 {
        self.counts.map_or(0, |(_, losses)| losses)
    }

    /// False after a [pruned](crate::Search::Pruned) search, which a shop past the class limit gets.
    pub fn is_counted(&self) -> bool {
        self.counts.is_some()
    }

    /// False if a [bounded](crate::Search::Bounded) search gave only the cheapest win and the dearest loss that it found.
    pub fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// A cost below which nothing wins: the cheapest win's, if that [is exact](Outcome::is_exact). `None` if nothing wins.
    pub fn win_floor(&self) -> Option<Decimal> {
        self.win_floor
    }

    /// The least gold that wins; `None` if nothing does.
    pub fn cheapest_win(&self) -> Option<&Fight> {
        self.cheapest_win.as_ref()
    }

    /// The most gold that still loses; `None` if nothing does.
    pub fn dearest_loss(&self) -> Option<&Fight> {
        self.dearest_loss.as_ref()
    }
}

impl Fight {
    /// What the loadout costs.
    pub fn cost(&self) -> Decimal {
        self.purchase.cost
    }

    /// The loadout as tables write it: `Longsword | Chainmail | 2x red potion`.
    pub fn loadout(&self) -> &str {
        &self.purchase.name
    }

    /// The names of its items in shop order, like `Club` or `3x Herb`, and then one like `2x red potion` for each colour.
    pub fn items(&self) -> &[String] {
        &self.purchase.parts
    }

    /// The player's total of a stat; `None` if neither the player nor an item has it.
    pub fn stat(&self, name: &str) -> Option<&Stat> {
        self.purchase.stats.given(&stat_name(name))
    }

    /// Whether the chance of winning reaches the game's confidence.
    pub fn is_win(&self) -> bool {
        self.account.is_win
    }

    /// The chance of winning, to six places: 1 or 0 in a game without chance.
    pub fn chance(&self) -> Decimal {
        self.account.chance
    }

    /// [`Fight::chance`] before it is rounded, which is right to within 1e-11, or 1e-10 in a battle.
    pub fn unrounded_chance(&self) -> f64 {
        self.account.unrounded_chance
    }

    /// The player's turns. With chance, [`Fight::mean_turns`] rounded.
    pub fn turns(&self) -> i64 {
        self.account.ending.turns.rounded()
    }

    /// The player's hp at the end, never below 0. With chance, the mean over the fights won, rounded.
    pub fn hp_left(&self) -> i64 {
        self.account.ending.hp_left.rounded()
    }

    /// With chance, the mean of the player's turns over the fights won, to six places.
    pub fn mean_turns(&self) -> f64 {
        self.account.ending.turns.to_f64()
    }
}
