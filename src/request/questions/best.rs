//! `best`.

use super::{Question, Status};
use crate::error::{Note, Result, bail};
use crate::formula::{Formula, Purpose};
use crate::game::{ARMOR, Role, Side, names_read};
use crate::limits;
use crate::query::Query;
use crate::request::form::{Form, Options};
use crate::request::options::{GameOptions, OneBoss, count_in, formula};
use crate::request::session::Session;

const USUAL_TOP: usize = 10;

pub struct Best {
    top: Option<usize>,
    boss: OneBoss,
    game: GameOptions,
}

impl Options for Best {
    fn read(form: &mut Form) -> Self {
        let top = form
            .flag("top", "N", "How many builds, up to 1,000 [default: 10]")
            .one(count_in(1..=limits::TOP));
        let help = "Rank by this formula over the player's totals; it needs a boss only if it reads one";
        let by = form.flag("by", "FORMULA", help).one(formula(Purpose::Score));
        let mut best = Self { top, boss: Options::read(form), game: Options::read(form) };
        best.game.score = by;
        best
    }
}

impl Question for Best {
    fn answer(&self, session: &mut Session) -> Result<Status> {
        let loaded = self.boss.load_game(&self.game, session)?;
        let (file, rules) = (&loaded.draft.file, &loaded.draft.game.rules);
        let score = self.game.score.clone().or_else(|| file.score());
        let top = self.top.or(file.top()).unwrap_or(USUAL_TOP);
        if score.as_ref().is_some_and(reads_bare_armor) {
            session.tell(Note::remark("in the score, armor alone is the boss's; write a.armor for the player's, or b.armor to say so"));
        }
        let reads_boss = |formula: &Formula| !names_read([Role::of_player(formula)], Side::Boss).is_empty();
        let boss = if score.as_ref().is_none_or(reads_boss) || self.boss.is_given() {
            Some(self.boss.pick(&self.game, &loaded, session)?)
        } else if rules.budget.as_ref().is_some_and(reads_boss) {
            bail!("the game's budget depends on the boss; pick one with --boss NAME, or give --budget N");
        } else {
            self.game.sheets.check_used(&loaded.draft.game, session)?;
            None
        };
        let solver = loaded.solver()?;
        session.write_solved(solver, Query::best_of(solver, boss, score, top))?;
        Ok(Status::Passed)
    }
}

fn reads_bare_armor(score: &Formula) -> bool {
    let mut words = score.text().split(|c: char| !c.is_alphanumeric() && c != '_' && c != '.');
    names_read([Role::of_player(score)], Side::Boss).contains(ARMOR)
        && words.any(|word| word.eq_ignore_ascii_case(ARMOR))
}
