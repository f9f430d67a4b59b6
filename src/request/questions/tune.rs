//! `tune`.

use super::{Question, Status};
use crate::analysis::Tuning;
use crate::error::{Note, Result};
use crate::game::{Decimal, HP, checked_name};
use crate::query::Query;
use crate::request::form::{Form, Options};
use crate::request::options::{GameOptions, ManyBosses, count, read_shard, share};
use crate::request::session::Session;
use crate::run::Shard;
use std::ops::RangeInclusive;

pub struct Tune {
    stats: Vec<String>,
    share: Decimal,
    turns: Option<RangeInclusive<u32>>,
    prices: bool,
    shard: Shard,
    bosses: ManyBosses,
    game: GameOptions,
}

impl Options for Tune {
    fn read(form: &mut Form) -> Self {
        Self {
            stats: form
                .flag("stat", "STAT", "The stat of the bosses to change, or two like hp,damage [default: hp]")
                .list(checked_name),
            share: form
                .flag(
                    "share",
                    "SHARE",
                    "The most of the budget that a win may cost, like 0.8 or 80% [default: 1]",
                )
                .one(share)
                .unwrap_or(Decimal::ONE),
            turns: form
                .flag("turns", "MIN..MAX", "How long the cheapest win should last, like 5..20")
                .one(parse_turns),
            prices: form.switch("prices", "Also change the items' costs, until none is dead or a must-have"),
            shard: read_shard(form),
            bosses: Options::read(form),
            game: Options::read(form),
        }
    }
}

fn parse_turns(text: &str) -> Result<RangeInclusive<u32>> {
    let (least, most) = text.split_once("..").or(text.split_once(',')).unwrap_or((text, text));
    Ok(count(least)?..=count(most)?)
}

impl Tune {
    fn tuning(&self) -> Result<Tuning> {
        let tuning = if self.stats.is_empty() { Tuning::of([HP]) } else { Tuning::of(&self.stats) };
        let mut tuning = tuning?.with_share(self.share);
        if let Some(turns) = &self.turns {
            tuning = tuning.with_turns(turns.clone())?;
        }
        Ok(if self.prices { tuning.with_prices() } else { tuning })
    }
}

impl Question for Tune {
    fn answer(&self, session: &mut Session) -> Result<Status> {
        self.game.player.check_single()?;
        let (loaded, bosses) = self.bosses.load(&self.game, session)?;
        if self.share > Decimal::ONE {
            let (share, percent) = (self.share, self.share.percentage());
            session.tell(Note::remark(format!(
                "a share of {share} is {percent} of the budget, so wins may be unaffordable"
            )));
        }
        let solver = loaded.solver()?;
        session.write_solved(solver, Query::tune_with(solver, &bosses, self.tuning()?).shard(self.shard))?;
        Ok(Status::Passed)
    }
}
