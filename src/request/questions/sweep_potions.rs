//! `sweep potions`.

use super::{Question, Status};
use crate::error::Result;
use crate::input::Input;
use crate::potion::Inventories;
use crate::query::Query;
use crate::request::form::{Form, Options};
use crate::request::options::{PotionOptions, count, open_game_file, read_shard};
use crate::request::session::Session;
use crate::run::Shard;

pub struct SweepPotions {
    max: Option<u32>,
    max_total: Option<u32>,
    sorted: bool,
    shard: Shard,
    game: Option<Input>,
    potions: PotionOptions,
}

impl Options for SweepPotions {
    fn read(form: &mut Form) -> Self {
        Self {
            max: form.flag("max", "N", "The most potions of each colour [default: 5]").one(count),
            max_total: form.flag("max-total", "N", "The most potions in all").one(count),
            sorted: form.switch(
                "sorted",
                "Only inventories whose counts never rise from left to right: one for each shape",
            ),
            shard: read_shard(form),
            game: form.flag("game", "FILE", "A game file, for its colours and table").input(),
            potions: Options::read(form),
        }
    }
}

impl Question for SweepPotions {
    fn answer(&self, session: &mut Session) -> Result<Status> {
        let potions = self
            .potions
            .lay_over(open_game_file(self.game.as_ref(), None, session)?.game_without_shop().potions)?;
        let all = Inventories::up_to(self.max.unwrap_or(5)).max_total(self.max_total.unwrap_or(u32::MAX));
        session.write(
            Query::potions(&potions, if self.sorted { all.sorted() } else { all }).shard(self.shard),
        )?;
        Ok(Status::Passed)
    }
}
