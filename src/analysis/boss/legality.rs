//! Reading a loadout that the user wrote, and saying which rule it breaks.

use crate::analysis::{Line, Lineup};
use crate::combat::Matchup;
use crate::error::{Result, bail};
use crate::game::{Bosses, Hero, Stats};
use crate::search::{Catalog, Loadout, Racks, Solver};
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
        let loadout = Catalog::new(&self.game).parse_for(text, &line.setting.matchup.heroes)?;
        self.check_legal(&loadout, line)?;
        Ok(loadout)
    }

    pub(crate) fn check_legal(&self, loadout: &Loadout, line: &Line) -> Result<()> {
        self.broken_rule(loadout, line)?.map_or(Ok(()), |rule| bail!("the loadout is not legal: {rule}"))
    }

    /// The rules that hold whatever the boss and the level.
    pub(crate) fn check_purchase(&self, loadout: &Loadout) -> Result<()> {
        let owners = loadout
            .copies()
            .map(|(owner, _)| owner)
            .dedup()
            .filter(|&owner| owner < self.game.shared_owner());
        let heroes =
            owners.map(|place| Hero { place, name: String::new(), stats: Stats::default() }).collect();
        let broken = Racks::new(self, &Matchup { heroes, ..Matchup::default() }).broken_purchase(loadout);
        broken.map_or(Ok(()), |rule| bail!("the loadout is not legal: {rule}"))
    }

    /// What the loadout breaks in this fight, and the remedy.
    pub(crate) fn broken_rule(&self, loadout: &Loadout, line: &Line) -> Result<Option<String>> {
        Racks::new(self, &line.setting.matchup).broken_rule(loadout)
    }
}
