//! `diff`.

use super::{Question, Status};
use crate::analysis::{Change, Changes, changed_verdicts};
use crate::error::{Note, Result, bail};
use crate::game::{Bosses, Decimal, Game};
use crate::input::{GameOrShop, Input, SheetOptions, file_slot, read_game_or_shop};
use crate::query::Query;
use crate::request::form::{Form, Options};
use crate::request::load::Draft;
use crate::request::options::{GameOptions, ManyBosses, Sources, read_shard, share};
use crate::request::session::Session;
use crate::run::Shard;
use crate::search::Solver;
use crate::words::{counted, listed};
use itertools::Itertools;
use std::path::Path;
use std::sync::Arc;

const MOST_VERDICTS: usize = 20;

pub struct Diff {
    old: Option<Input>,
    new: Option<Input>,
    only: Vec<String>,
    min_change: Option<Decimal>,
    exit_code: bool,
    match_bosses: bool,
    shard: Shard,
    bosses: ManyBosses,
    game: GameOptions,
}

impl Options for Diff {
    fn read(form: &mut Form) -> Self {
        Self {
            old: form.positional("old", "OLD", "The game file or shop before the patch; alone, it is compared with itself after a patch, or else a ban, another play or tactics").input(),
            new: form.positional("new", "NEW", "The same after the patch; the bosses are its own unless flags give others").input(),
            only: form.flag("only", "CHANGE,...", "Only the rows with these kinds of change").choices(Change::names()).into_iter().map(Into::into).collect(),
            min_change: form.flag("min-change", "CHANCE", "The least difference in a boss's best affordable chance that is a change [default: 0.01]").one(share),
            exit_code: form.switch("exit-code", "Exit with status 1 if there is any row, or a boss was not answered"),
            match_bosses: form.switch("match-bosses", "Insist on pairing the two games' rosters by name, as is the default when both have one"),
            shard: read_shard(form),
            bosses: Options::read(form),
            game: Options::read(form),
        }
    }
}

impl Question for Diff {
    fn answer(&self, session: &mut Session) -> Result<Status> {
        let Sides { games, bosses, is_matched } = match (&self.old, &self.new) {
            (Some(old), Some(new)) => self.two_games(old, new, session)?,
            _ => self.one_game(session)?,
        };
        let solver = |game, input: Option<&Input>| {
            Solver::new(game)
                .map_err(|error| input.into_iter().fold(error, |error, input| error.at(input.name())))
        };
        let (old, new) = (solver(&games[0], self.old.as_ref())?, solver(&games[1], self.new.as_ref())?);
        let changes =
            Arc::new(self.min_change.into_iter().fold(Changes::only(&self.only), Changes::with_min_change));
        let query = Query::counted_diff([&old, &new], bosses.each_ref(), is_matched, changes.clone());
        let written = session.write_solved(&old, query.shard(self.shard));
        match session.telling(&new, written) {
            Ok(()) => {
                if session.wants_summary() && self.shard == Shard::WHOLE {
                    tell_verdicts([&old, &new], bosses.each_ref(), session);
                }
                // A check that passes in silence would hide the gap.
                let note = if changes.unanswered() > 0 { Note::warning } else { Note::summary };
                session.tell(note(changes.to_string()));
            }
            // The counts are incomplete, but a reader that left early must not hide a change from CI.
            Err(error) if error.is_closed_pipe() => {}
            Err(error) => return Err(error),
        }
        Ok(Status::failed_if(self.exit_code && changes.fails()))
    }
}

/// What is compared, old and then new.
struct Sides {
    games: [Game; 2],
    bosses: [Bosses; 2],
    is_matched: bool,
}

impl Diff {
    /// A game, and its patched self.
    fn one_game(&self, session: &mut Session) -> Result<Sides> {
        if !self.game.has_patch() && !self.game.has_restriction() {
            bail!(
                "there is nothing to compare with; give OLD and NEW, or change the one game with --set or --patch, or with --ban, --play or --tactics"
            );
        }
        let sources = match &self.old {
            Some(input) => self.side(input, input, session)?,
            None => self.game.sources(session)?,
        };
        let mut draft = self.game.unrestricted_drafts(vec![sources], session)?.remove(0);
        let mut before = draft.game.clone();
        before.rules.battle.tactics = None;
        self.game.restrict(&mut [&mut draft.game])?;
        if self.game.has_patch() && self.game.has_restriction() {
            session.tell(Note::remark(
                "the change is --set and --patch, so --ban, --play and --tactics hold on both sides",
            ));
            before = draft.game.clone();
        }
        let bosses = self.bosses.before_and_after(&self.game, &mut draft, session)?;
        let is_matched = bosses[0].roster.is_some() && !self.bosses.has_ranges();
        Ok(Sides { games: [before, draft.game], bosses, is_matched })
    }

    fn two_games(&self, old: &Input, new: &Input, session: &mut Session) -> Result<Sides> {
        let sources = vec![self.side(old, old, session)?, self.side(new, old, session)?];
        let (mut old, mut new) =
            self.game.drafts(sources, session)?.into_iter().collect_tuple().expect("there are two");
        if self.game.has_patch() {
            session.tell(Note::remark(
                "--set and --patch change both OLD and NEW; give one game to see what they change",
            ));
        }
        let (bosses, is_matched) = self.both_bosses([&mut old, &mut new], session)?;
        Ok(Sides { games: [old.game, new.game], bosses, is_matched })
    }

    /// Patches both drafts, and returns the old game's bosses and the new one's, and whether they are two rosters.
    fn both_bosses(&self, [old, new]: [&mut Draft; 2], session: &mut Session) -> Result<([Bosses; 2], bool)> {
        // One roster may have to serve both games' rules.
        let [old_words, new_words] = [&old.file, &new.file].map(|file| file.overrides.vocabulary.clone());
        new.file.overrides.vocabulary = new_words.as_ref().clone().with(&old_words).into();
        old.file.overrides.vocabulary = old_words.as_ref().clone().with(&new_words).into();
        if self.match_bosses && self.bosses.is_given() {
            bail!(
                "--match-bosses takes each roster from its own game file; drop --bosses and the ranges, or drop --match-bosses"
            );
        }
        let bosses = self.bosses.finish(&self.game, new, session)?;
        let own_roster = if self.bosses.is_given() { None } else { self.bosses.read_roster(old, session)? };
        let has_own_roster = own_roster.is_some();
        if self.match_bosses || (has_own_roster && bosses.roster.is_some()) {
            let own = self.bosses.patched(own_roster, &self.game, old, session);
            return Ok(([own.map_err(|error| error.at("in OLD"))?, bosses], true));
        }
        if !old.patch.is_empty() {
            let roster = self.bosses.read_roster(new, session)?;
            old.apply_patch(roster, true, session).map_err(|error| error.at("in OLD"))?;
        }
        let differ = has_own_roster != bosses.roster.is_some() || old.file.grid() != new.file.grid();
        if differ && !self.bosses.is_given() {
            session.tell(Note::warning("the two games' bosses differ, and both fight NEW's, since only two rosters can be paired; give the bosses to fight with --bosses FILE or --hp RANGE"));
        }
        Ok(([bosses.clone(), bosses], false))
    }

    fn side(&self, input: &Input, old: &Input, session: &mut Session) -> Result<Sources> {
        if !self.game.shop.is_empty() {
            bail!("a diff takes its shops from OLD and NEW; drop --shop");
        }
        // The flags' sheets may make sense only under this game's rules.
        let extension = input.path().and_then(Path::extension);
        if self.game.game.is_none()
            && extension.is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
        {
            return Ok(Sources { file: self.game.open(Some(input), session)?, shop: None });
        }
        let rules = self.game.open(self.game.game.as_ref(), session)?;
        // Two versions of one slot must not be told apart by their files' names.
        let options = SheetOptions { slot: Some(file_slot(old)), ..rules.shop_options() };
        match session.read_one(input, |notes| read_game_or_shop(input, &options, notes))? {
            GameOrShop::Shop(shop) => Ok(Sources { file: rules, shop: Some(shop) }),
            GameOrShop::Game(_) if self.game.game.is_some() => bail!(
                "--game gives the rules for two shops, but {} is a game file; drop --game",
                input.name()
            ),
            GameOrShop::Game(mut file) => {
                self.game.prepare(&mut file, session)?;
                file.sheet_paths().iter().for_each(|sheet| session.will_read(sheet));
                Ok(Sources { file: *file, shop: None })
            }
        }
    }
}

/// The table is already written, so a failure here is no failure of the diff.
fn tell_verdicts(solvers: [&Solver; 2], bosses: [&Bosses; 2], session: &mut Session) {
    let progress = session.progress();
    let changed = changed_verdicts(solvers, bosses, &*progress);
    progress.finish();
    match changed {
        Ok(Some(items)) if items.is_empty() => {}
        Ok(Some(items)) => {
            session.tell(Note::summary(format!(
                "{} changed: {}",
                counted(items.len(), "verdict"),
                listed(&items, MOST_VERDICTS)
            )));
        }
        Ok(None) | Err(_) => session.tell(Note::remark(
            "the items' verdicts were not compared, as that would take long; run `items` on each side",
        )),
    }
}
