//! `plan`.

use super::{Question, Status};
use crate::error::{Result, bail, error};
use crate::game::Potions;
use crate::input::{Input, parse_whole};
use crate::limits;
use crate::query::Query;
use crate::request::form::{Form, Options, text};
use crate::request::options::{PotionOptions, open_game_file};
use crate::request::session::Session;
use crate::words::{grouped, position_of, quoted, suggestion};
use itertools::Itertools;

pub struct Plan {
    counts: Vec<String>,
    game: Option<Input>,
    potions: PotionOptions,
}

impl Options for Plan {
    fn read(form: &mut Form) -> Self {
        Self {
            counts: form
                .positional(
                    "counts",
                    "COUNT",
                    "How many potions of each colour: in colour order, or as COLOUR=COUNT",
                )
                .list(text),
            game: form.flag("game", "FILE", "A game file, for its colours and table").input(),
            potions: Options::read(form),
        }
    }
}

impl Question for Plan {
    fn answer(&self, session: &mut Session) -> Result<Status> {
        let (potions, counts) = self.load(session)?;
        session.write(Query::plan(&potions, &counts))?;
        Ok(Status::Passed)
    }
}

impl Plan {
    /// The potions, and how many there are of each colour.
    pub fn load(&self, session: &mut Session) -> Result<(Potions, Vec<u32>)> {
        let mut potions = self
            .potions
            .lay_over(open_game_file(self.game.as_ref(), None, session)?.game_without_shop().potions)?;
        let counts = if self.counts.iter().any(|count| count.contains('=')) {
            named_counts(&self.counts, &potions)?
        } else {
            self.counts.iter().map(|count| parse_count(count)).try_collect()?
        };
        if counts.len() > potions.colors.len() && !self.potions.sets_colors() {
            potions = potions.with_color_count(counts.len())?;
        }
        Ok((potions, counts))
    }
}

fn parse_count(text: &str) -> Result<u32> {
    let count = parse_whole(text)?;
    count.try_into().map_err(|_| {
        error!(
            Limit: "{count} is outside the limit for a number of potions; give 0 to {}",
            grouped(limits::PLAN_POTIONS)
        )
    })
}

fn named_counts(pairs: &[String], potions: &Potions) -> Result<Vec<u32>> {
    let (colors, mut counts) = (potions.colors.iter().map(String::as_str), vec![None; potions.colors.len()]);
    for pair in pairs {
        let Some((name, count)) = pair.rsplit_once('=') else {
            bail!(
                "{} has no colour, but other counts do; name them all, like red=2 blue=1, or none",
                quoted(pair)
            );
        };
        let Some(color) = position_of(name, colors.clone()) else {
            bail!("unknown colour {} (--colors names others); {}", quoted(name), suggestion(name, colors));
        };
        if counts[color].replace(parse_count(count).map_err(|error| error.at(name))?).is_some() {
            bail!("the colour {} is given twice; give it once", quoted(name));
        }
    }
    Ok(counts.into_iter().map(Option::unwrap_or_default).collect())
}
