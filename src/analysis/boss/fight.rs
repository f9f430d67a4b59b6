//! One loadout's fight.

use crate::analysis::{Line, Lineup};
use crate::combat::{Account, Basis, Context, Detail, Evaluator};
use crate::error::Result;
use crate::formula::stat_name;
use crate::game::{Bosses, Decimal, Enemy, Stat, Stats, Tactic};
use crate::run::{Progress, Silent};
use crate::search::{Catalog, Loadout, Solver};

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

/// One loadout's fight with one boss.
#[derive(Debug, Clone)]
pub struct Fight {
    pub(crate) purchase: Purchase,
    pub(crate) account: Account,
}

impl Solver {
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
        let loadout = self.legal_loadout(loadout, &bosses, "the loadout")?;
        self.fight_of(&self.levelled(&bosses, Some(&loadout), &Silent)?, loadout, false)
    }

    /// One that has met the first of `bosses`.
    pub(super) fn evaluator<'a>(
        &'a self,
        bosses: &'a Bosses,
        progress: &'a dyn Progress,
    ) -> Result<(Evaluator<'a>, Line<'a>)> {
        let line = Lineup::new(self, bosses)?.line(0);
        let mut evaluator = Evaluator::new(Context::new(&self.game, &self.schema, bosses, progress));
        evaluator.meet(&line.setting.matchup);
        Ok((evaluator, line))
    }

    /// Against the first of `bosses`.
    pub(crate) fn fight_of(&self, bosses: &Bosses, loadout: Loadout, wants_log: bool) -> Result<Fight> {
        let (mut evaluator, line) = self.evaluator(bosses, &Silent)?;
        self.fight_in(&mut evaluator, &line, loadout, wants_log)
    }

    /// As [`Self::fight_of`], under the rows that a search found with the loadout, if it was simulated.
    #[cfg(feature = "page")]
    pub(crate) fn fight_under(
        &self,
        bosses: &Bosses,
        loadout: Loadout,
        play: Option<&[Tactic]>,
    ) -> Result<Fight> {
        let (mut evaluator, line) = self.evaluator(bosses, &Silent)?;
        if let (Evaluator::Battle(battle), Some(rows)) = (&mut evaluator, play) {
            battle.adopt(
                &self.totals(&loadout),
                self.opening_of(&loadout)?.on(line.hp.first()),
                rows.into(),
            )?;
        }
        self.fight_in(&mut evaluator, &line, loadout, false)
    }

    /// Gives a battle its plan as rows of tactics, and the log of one fight under them. It is against the first of `bosses`.
    pub(crate) fn advise(
        &self,
        bosses: &Bosses,
        fight: &mut Fight,
        is_thorough: bool,
        progress: &dyn Progress,
    ) -> Result<()> {
        let ((mut evaluator, line), loadout) = (self.evaluator(bosses, progress)?, &fight.purchase.loadout);
        evaluator.advise(
            &self.totals(loadout),
            self.opening_of(loadout)?.on(line.hp.first()),
            &mut fight.account,
            is_thorough,
        )
    }

    pub(super) fn fight_in(
        &self,
        evaluator: &mut Evaluator,
        line: &Line,
        loadout: Loadout,
        wants_log: bool,
    ) -> Result<Fight> {
        let boss_hp = self.opening_of(&loadout)?.on(line.hp.first());
        let account = evaluator.account(&self.totals(&loadout), boss_hp, wants_log)?;
        Ok(Fight {
            purchase: Purchase::new(&Catalog::new(&self.game), &line.setting.matchup.player, loadout),
            account,
        })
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
        self.account.chance.value
    }

    /// What the chance rests on.
    pub fn basis(&self) -> Basis {
        self.account.chance.basis
    }

    /// The half-width of a simulated chance's 99% interval; 0 if it is exact.
    pub fn margin(&self) -> Decimal {
        self.account.chance.margin
    }

    /// The rows of tactics that a simulated chance was measured under.
    pub fn tactics(&self) -> Option<&[Tactic]> {
        let Detail::Battle(tale) = &self.account.detail else { return None };
        tale.advice.as_ref().map(|advice| &advice.rows[..])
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
