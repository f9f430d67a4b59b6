//! Reading a loadout that the user wrote, and saying which rule it breaks.

use crate::analysis::{Line, Lineup};
use crate::error::{Result, bail};
use crate::game::Bosses;
use crate::search::{Catalog, Legality, Loadout, Solver};
use crate::words::{counted, quoted};
use itertools::Itertools;

impl Solver {
    /// Reads a loadout for the first of `bosses`. Its errors are put at `place`.
    pub(crate) fn legal_loadout(&self, text: &str, bosses: &Bosses, place: &str) -> Result<Loadout> {
        let lineup = Lineup::new(self, bosses)?;
        // A boss with no level is met at the last, unless the loadout is legal and wins at a lower one.
        let last = self.game.levels.numbers().last().filter(|_| lineup.lacks_level(0));
        self.read_loadout(text, &lineup.line_at(0, last)).map_err(|error| error.at(place))
    }

    /// It must be legal.
    pub(crate) fn read_loadout(&self, text: &str, line: &Line) -> Result<Loadout> {
        let loadout = Catalog::new(&self.game).parse(text)?;
        self.check_legal(&loadout, line)?;
        Ok(loadout)
    }

    pub(crate) fn check_legal(&self, loadout: &Loadout, line: &Line) -> Result<()> {
        self.check_purchase(loadout)?;
        self.broken_rule(loadout, line)?.map_or(Ok(()), |rule| bail!("the loadout is not legal: {rule}"))
    }

    /// The rules that hold whatever the boss and the level.
    pub(crate) fn check_purchase(&self, loadout: &Loadout) -> Result<()> {
        let (game, catalog) = (&self.game, Catalog::new(&self.game));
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
        let items = loadout.positions.iter().map(|&position| catalog.item(position));
        if let Some(group) = items.filter_map(|item| item.group.as_ref()).duplicates().next() {
            bail!("the loadout is not legal: `exclusive` forbids two items of {}; drop one", quoted(group));
        }
        if let Some(stall) =
            game.potion_shop.as_ref().filter(|stall| loadout.potions.iter().any(|&count| count > stall.stock))
        {
            bail!("the loadout is not legal: only {} of each colour are for sale; take fewer", stall.stock);
        }
        Ok(())
    }

    /// What the loadout breaks in this fight alone, and the remedy.
    pub(crate) fn broken_rule(&self, loadout: &Loadout, line: &Line) -> Result<Option<String>> {
        let (matchup, catalog) = (&line.setting.matchup, Catalog::new(&self.game));
        let mut items = loadout.positions.iter().map(|&position| catalog.item(position));
        if let Some(item) = items.find(|item| !self.is_on_sale(&item.stats, &matchup.boss)) {
            return Ok(Some(format!("{} is not on sale by this boss's stage; drop it", quoted(&item.name))));
        }
        let mut legality = Legality::new(&self.game, &self.schema);
        legality.meet(&matchup.player);
        let rule = legality.broken_rule(&self.totals(loadout))?;
        Ok(rule.map(|rule| format!("it breaks `allow` {}; change it", quoted(rule.text()))))
    }
}
