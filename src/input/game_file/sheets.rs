//! Reading a game's sheets in order. The tactics and the party come first, since they say what the others are read for.

use super::sheet_keys::{SheetKeys, conditions};
use super::values::{self, Names};
use super::{GameFile, schema};
use crate::error::{Error, Result, bail};
use crate::formula::Formula;
use crate::game::{Game, LEVEL, Member, Rules, Stats};
use crate::input::content::levels::parse_levels;
use crate::input::content::party::{Gear, Recruit, enlist, parse_party};
use crate::input::content::route::parse_route;
use crate::input::content::tactics::parse_tactics;
use crate::input::sheet::header::check_choice;
use crate::input::sheet::options::SheetOptions;
use crate::input::sheet::vocabulary::{Trait, Vocabulary};
use crate::input::text::notes::Notes;
use crate::input::text::source::{Input, Source};
use crate::limits;
use itertools::Itertools;
use std::path::PathBuf;
use std::sync::Arc;
use toml::Spanned;

/// Sheets to read in place of those that the game file names.
#[derive(Debug, Clone, Default)]
pub struct GivenSheets {
    pub party: Option<Input>,
    pub levels: Option<Input>,
    pub tactics: Option<Input>,
    pub route: Option<Input>,
}

/// A sheet's contents, how to read them, and the section of the game file that names it.
pub type Opened = (Source, SheetOptions, Option<&'static str>);

impl schema::Player {
    pub fn stats(&self) -> Stats {
        let mut stats = values::classic_stats(&self.hp, &self.damage, &self.armor);
        self.level.iter().for_each(|level| stats.set(LEVEL, level.0.clone()));
        self.stats.iter().for_each(|more| stats.overlay(&more.0));
        stats
    }
}

impl GameFile {
    /// Sets the file to read its sheets as `options` say, for the rules that `change` makes of its own, and for one more
    /// formula. It reads the tactics and the party.
    pub(crate) fn prepare(
        &mut self,
        given: GivenSheets,
        options: SheetOptions,
        change: impl FnOnce(Rules) -> Rules,
        score: Option<Formula>,
    ) -> Result<()> {
        self.overrides = options;
        if let Some(input) = &given.tactics {
            let source = Source::read(input, limits::FILE_BYTES)?;
            let columns = self
                .overrides
                .columns
                .iter()
                .filter(|choice| check_choice(choice, &Vocabulary::default()).is_ok());
            let options = SheetOptions { columns: columns.cloned().collect(), ..self.overrides.clone() };
            let game = Game::classic().with_tactics(parse_tactics(&source, &options, &mut self.notes)?);
            self.moves.tactics = game.map_err(|error| error.at(&source.name))?.rules.battle.tactics;
        }
        let schema::File { party, levels, route, .. } = &self.keys;
        self.moves.has_party = given.party.is_some() || party.file.is_some() || party.members.is_some();
        let mut vocabulary =
            self.vocabulary(&change(self.keys.rules.rules(&self.moves)), score.or(self.score()).as_ref());
        vocabulary.has_route = given.route.is_some() || route.file.is_some();
        vocabulary.has_levels = given.levels.is_some() || levels.file.is_some();
        let mut choices = self.overrides.columns.iter();
        choices
            .try_for_each(|choice| check_choice(choice, &vocabulary))
            .map_err(|error| error.at("--column"))?;
        self.overrides.vocabulary = vocabulary.into();

        self.party = self.read_party(given.party.as_ref())?;
        let gear = self
            .party
            .iter()
            .filter_map(|recruit| recruit.gear.clone())
            .chain(self.gear(&self.keys.player.gear));
        let gear = gear.map(|gear| gear.list).collect();
        let vocabulary = Arc::make_mut(&mut self.overrides.vocabulary);
        (vocabulary.members, vocabulary.gear) =
            (self.party.iter().map(|recruit| recruit.member.name.clone()).collect(), gear);
        self.given = Some(given);
        Ok(())
    }

    pub(super) fn prepare_as_it_is(&mut self) -> Result<()> {
        match self.given {
            Some(_) => Ok(()),
            None => self.prepare(GivenSheets::default(), SheetOptions::default(), |rules| rules, None),
        }
    }

    /// What these rules, in place of the file's own, want from its sheets.
    fn vocabulary(&self, rules: &Rules, score: Option<&Formula>) -> Vocabulary {
        let traits = self
            .keys
            .traits
            .iter()
            .map(|rule| Trait { filter: conditions(&rule.r#where, true), add: rule.add.0.clone() });
        Vocabulary::new(rules, score, traits.collect())
    }

    fn gear(&self, key: &Option<Spanned<Names>>) -> Option<Gear> {
        key.as_ref()
            .map(|key| Gear { list: key.get_ref().0.clone(), place: self.toml.place(key.span().start) })
    }

    /// The members that are written in the game file come before those of its sheet.
    fn read_party(&mut self, given: Option<&Input>) -> Result<Vec<Recruit>> {
        let mut party = Vec::new();
        for spanned in self.keys.party.members.iter().flatten().filter(|_| given.is_none()) {
            let keys = spanned.get_ref();
            let member = Member {
                stats: keys.stats(),
                ..Member::new(keys.name.as_ref().map_or("", |name| name.get_ref()))
            };
            let recruit = Recruit { member, gear: self.gear(&keys.gear) };
            enlist(&mut party, recruit).map_err(|error| error.at(self.toml.place(spanned.span().start)))?;
        }
        let sheet = self.open_sheet(given, self.keys.party.sheet(), "party")?;
        self.read(sheet, |source, options, notes| parse_party(source, &mut party, options, notes))?;
        if party.is_empty() && self.moves.has_party {
            bail!("{}, [party]: it has no members; add one", self.toml.name);
        }
        Ok(party)
    }

    /// Gives a game that has its shop the party, the starting gear, the levels and the route.
    pub(crate) fn complete(&mut self, mut game: Game) -> Result<Game> {
        let equipped = |Recruit { member, gear }: &Recruit| {
            Ok(Member {
                gear: gear.as_ref().map(|gear| gear.items(&game.shop)).transpose()?,
                ..member.clone()
            })
        };
        let members: Vec<_> = self.party.iter().map(equipped).collect::<Result<_>>()?;
        if !members.is_empty() {
            game = game.with_party(members)?;
        }
        if let Some(gear) = self.gear(&self.keys.player.gear) {
            game.party.gear = gear.items(&game.shop)?;
        }
        let given = self.given.clone().unwrap_or_default();
        let sheet = self.open_sheet(given.levels.as_ref(), self.keys.levels.sheet(), "levels")?;
        if let Some(levels) = self.read(sheet, parse_levels)? {
            game = game.with_levels(levels)?;
        }
        let sheet = self.open_sheet(given.route.as_ref(), self.keys.route.sheet(), "route")?;
        let Some(mut route) = self.read(sheet, parse_route)? else { return Ok(game) };
        let schema::RouteKeys { gold, resale, .. } = &self.keys.route;
        if let Some(resale) = resale {
            route = route
                .with_resale(resale.get_ref().0)
                .map_err(|error| error.at(self.toml.place(resale.span().start)))?;
        }
        Ok(game.with_route(route.with_gold(gold.as_ref().map(|gold| gold.0).unwrap_or_default())))
    }

    /// The `given` sheet, or else the one that a section's `keys` name, if any.
    pub(super) fn open_sheet(
        &self,
        given: Option<&Input>,
        keys: SheetKeys,
        section: &'static str,
    ) -> Result<Option<Opened>> {
        let priced = |own| self.overrides.over(SheetOptions { coins: self.pricing(None).coins, ..own });
        if let Some(input) = given {
            return Ok(Some((
                Source::read(input, limits::FILE_BYTES)?,
                priced(SheetOptions::default()),
                None,
            )));
        }
        let open = |(path, own): (PathBuf, _)| {
            Ok((Source::read(&path, limits::FILE_BYTES)?, priced(own), Some(section)))
        };
        let opened = keys.resolve(&self.home).and_then(|sheet| sheet.map(open).transpose());
        opened.map_err(|error| self.at_section(error, Some(section)))
    }

    fn read<T>(
        &mut self,
        sheet: Option<Opened>,
        parse: impl FnOnce(&Source, &SheetOptions, &mut Notes) -> Result<T>,
    ) -> Result<Option<T>> {
        let Some((source, options, section)) = sheet else { return Ok(None) };
        parse(&source, &options, &mut self.notes).map(Some).map_err(|error| self.at_section(error, section))
    }

    pub(super) fn at_section(&self, error: Error, section: Option<&str>) -> Error {
        section.into_iter().fold(error, |error, section| error.at(format!("{}, [{section}]", self.toml.name)))
    }

    /// Every sheet that the file names, read or not.
    pub(crate) fn sheet_paths(&self) -> Vec<PathBuf> {
        let schema::File { slots, bosses, levels, party, route, .. } = &self.keys;
        let slots = slots.iter().flatten().map(|slot| slot.get_ref().sheet());
        let encounters = bosses.encounters.iter().map(|keys| keys.0.sheet());
        let sheets = slots.chain([bosses.sheet()]).chain(encounters).chain([
            levels.sheet(),
            party.sheet(),
            route.sheet(),
        ]);
        sheets.filter_map(|keys| keys.path(&self.home.folder)).collect_vec()
    }
}
