//! Game files: TOML that lays a player, rules, slots, potions and bosses over the classic game.

mod fights;
mod move_keys;
mod rule_keys;
mod schema;
mod sheet_keys;
mod sheets;
mod slots;
mod toml_text;
mod values;

use crate::error::{Result, bail, error};
use crate::formula::Formula;
use crate::game::{ARMOR, BattleRules, Bosses, DAMAGE, Game, Grid, PotionShop, Shop, Slot};
use crate::input::content::party::Recruit;
use crate::input::content::shop;
use crate::input::sheet::filter::{SheetKind, Test};
use crate::input::sheet::options::SheetOptions;
use crate::input::text::notes::Notes;
use crate::input::text::source::{Input, Source};
use crate::limits;
use crate::words::quoted;
use encoding_rs::Encoding;
use itertools::Itertools;
use sheet_keys::Home;
use slots::{Sheets, bare_slot, read_slot};
use std::collections::BTreeMap;
use std::path::Path;
use std::str::FromStr;
use toml_text::TomlText;

pub use sheets::GivenSheets;

/// What `init` writes.
pub const TEMPLATE: &str = include_str!("template.toml");

/// A parsed game file. Its sheets are read by [`GameFile::game`] and [`GameFile::bosses`].
/// The default is an empty one: the classic game.
///
/// ```
/// use lootsweep::{GameFile, Query, Solver};
///
/// let mut file = GameFile::open("examples/emberfall/game.toml")?;
/// let (solver, bosses) = (Solver::new(&file.game()?)?, file.bosses()?);
/// assert_eq!(Query::bosses(&solver, &bosses).count_rows()?, 20);
/// # Ok::<(), lootsweep::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct GameFile {
    toml: TomlText,
    home: Home,
    keys: schema::File,
    moves: BattleRules,
    /// `None` until the file is prepared, which reads the party.
    given: Option<GivenSheets>,
    party: Vec<Recruit>,
    /// What flags say about every sheet.
    pub(crate) overrides: SheetOptions,
    pub(crate) notes: Notes,
}

impl GameFile {
    /// Reads and checks the TOML. Paths in it are relative to the file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_in(path.as_ref(), None)
    }

    /// As [`Self::open`], with the encoding to use if the file is not UTF-8.
    pub(crate) fn open_in(path: &Path, encoding: Option<&'static Encoding>) -> Result<Self> {
        let source = Source::read(path, limits::GAME_FILE_BYTES)?;
        Self::parse(&source, path.parent().unwrap_or(Path::new("")), encoding)
    }

    pub(super) fn parse(source: &Source, folder: &Path, encoding: Option<&'static Encoding>) -> Result<Self> {
        if source.is_workbook() {
            return Err(error!(
                "{} is a workbook, not a TOML game file; read it as a shop or a roster",
                source.name
            )
            .flags("--shop FILE or --bosses FILE"));
        }
        let mut notes = Notes::default();
        let toml = TomlText::of(source, encoding)?;
        let table = toml.parse()?;
        if table.get_ref().keys().all(|key| key.get_ref() == "version") {
            notes.warn(format!("{} is empty, so this is the classic game", source.name));
        }
        let versioned: schema::Versioned = toml.keys(table.clone())?;
        if let Some(version) = versioned.version.filter(|version| *version.get_ref() != schema::VERSION) {
            let place = toml.place(version.span().start);
            bail!(
                "{place}: this lootsweep reads version {}, not {}; upgrade it, or correct `version`",
                schema::VERSION,
                version.get_ref()
            );
        }
        let keys: schema::File = toml.keys(table)?;
        let moves = move_keys::read_moves(&keys.moves, &keys.boss_moves, &toml)?;
        if let Some(name) = &keys.player.name {
            bail!(
                "{}: only a member has a name; drop it, or list `members` in [party]",
                toml.place(name.span().start)
            );
        }
        let home =
            Home { folder: folder.into(), encoding: keys.encoding.as_ref().map(|encoding| encoding.0) };
        Ok(Self { toml, home, keys, moves, notes, ..Self::default() })
    }

    /// Takes the moves from another TOML file, for each side that it has some for.
    pub(crate) fn replace_moves(&mut self, input: &Input) -> Result<()> {
        let source = Source::read(input, limits::GAME_FILE_BYTES)?;
        let toml = TomlText::of(&source, self.overrides.encoding)?;
        let keys: move_keys::MoveFile = toml.keys(toml.parse()?)?;
        let read = move_keys::read_moves(&keys.moves, &keys.boss_moves, &toml)?;
        if read.is_empty() {
            bail!("{} has no moves; add [[moves]] or [[boss_moves]]", source.name);
        }
        for (own, new) in [(&mut self.moves.moves, read.moves), (&mut self.moves.boss_moves, read.boss_moves)]
        {
            if !new.is_empty() {
                *own = new;
            }
        }
        Ok(())
    }

    /// What `best` ranks by, and how many it lists, if the file says.
    pub(crate) fn score(&self) -> Option<Formula> {
        self.keys.rules.by.as_ref().map(|score| score.0.clone())
    }

    pub(crate) fn top(&self) -> Option<usize> {
        self.keys.rules.top.as_ref().map(|top| top.0 as usize)
    }

    /// The game, with its shop and its levels read from the sheets.
    pub fn game(&mut self) -> Result<Game> {
        self.prepare_as_it_is()?;
        let mut game = self.game_without_shop();
        game.shop = self.shop()?.unwrap_or(game.shop);
        self.complete(game)
    }

    /// The encounters if the file names some, or else its roster, or else its ranges.
    pub fn bosses(&mut self) -> Result<Bosses> {
        self.prepare_as_it_is()?;
        Ok(self
            .read_fights(None, None)?
            .map_or_else(|| Bosses::of_grid(self.grid().unwrap_or_default()), Bosses::of_roster))
    }

    /// What reading the sheets decided or skipped so far, a line each: columns used, unpriced items, repeated names.
    pub fn notes(&self) -> &[String] {
        self.notes.lines()
    }

    pub(crate) fn game_without_shop(&self) -> Game {
        let (mut game, schema::File { player, rules, potions, shop, .. }) = (Game::classic(), &self.keys);
        game.player.overlay(&player.stats());
        game.title = self.keys.title.as_ref().map_or(game.title, |title| title.0.clone());
        game.boss_noun = self.keys.boss_noun.as_ref().map_or(game.boss_noun, |noun| noun.0.clone());
        game.rules = rules.rules(&self.moves);
        game.potions.colors = potions.colors.as_ref().map_or(game.potions.colors, |colors| colors.0.clone());
        game.potions.table = potions.table.as_ref().map_or(game.potions.table, |table| table.0.clone());
        game.cost_unit = shop.cost_unit.as_ref().map_or(game.cost_unit, |unit| unit.0.clone());
        game.potion_shop = potions
            .price
            .as_ref()
            .map(|prices| PotionShop { prices: prices.0.clone(), stock: self.potion_stock() });
        game
    }

    /// Whether the file says anything of potions.
    pub(crate) fn has_potions(&self) -> bool {
        self.keys.potions.colors.is_some() || self.keys.potions.table.is_some()
    }

    /// It holds for a price given by a flag too.
    pub(crate) fn potion_stock(&self) -> u32 {
        self.keys.potions.stock.as_ref().map_or(PotionShop::DEFAULT_STOCK, |stock| stock.0)
    }

    /// `None` if the file gives no range.
    pub(crate) fn grid(&self) -> Option<Grid> {
        let (schema::BossKeys { hp, damage, armor, stats, .. }, mut grid) =
            (&self.keys.bosses, Grid::default());
        grid.hp = hp.as_ref().map_or(grid.hp, |range| range.0.clone());
        for (name, axis) in [(DAMAGE, damage), (ARMOR, armor)] {
            grid.stats.extend(axis.as_ref().map(|axis| (name.into(), axis.0.clone())));
        }
        grid.stats.extend(stats.iter().flat_map(|stats| stats.0.clone()));
        (hp.is_some() || damage.is_some() || armor.is_some() || stats.is_some()).then_some(grid)
    }

    /// How to read a shop that replaces the file's slots.
    pub(crate) fn shop_options(&self) -> SheetOptions {
        let stems = self.bare_slots().into_iter().map(|slot| slot.name.trim_end_matches('s').to_string());
        let namesakes = Test::one_of(stems.flat_map(|stem| [format!("{stem}s"), stem]));
        let slot_tests = self.slot_tests().flatten().cloned().chain([namesakes]).collect();
        self.overrides.over(SheetOptions { slot_tests, ..self.pricing(None) })
    }

    /// What `[shop]` says, unless a slot has its own `no_prices`.
    fn pricing(&self, no_prices: Option<bool>) -> SheetOptions {
        SheetOptions {
            coins: self.keys.shop.coins.as_ref().map(|coins| coins.0.clone()).unwrap_or_default(),
            no_prices: no_prices.or(self.keys.shop.no_prices).unwrap_or(false),
            ..SheetOptions::default()
        }
    }

    /// The file's slots with their limits and no items. No sheet is read.
    pub(crate) fn bare_slots(&self) -> Vec<Slot> {
        self.keys.slots.iter().flatten().map(|keys| bare_slot(keys.get_ref())).collect()
    }

    /// The first slot whose `where` tests one column, and takes this text in it.
    pub(crate) fn slot_taking(&self, kind: &str) -> Option<usize> {
        self.slot_tests().position(|test| test.is_some_and(|test| test.passes_text(kind)))
    }

    /// For each slot, the test of its `where`, if that has just one.
    fn slot_tests(&self) -> impl Iterator<Item = Option<&Test>> {
        let slots = self.keys.slots.iter().flatten();
        slots
            .map(|keys| Some(&keys.get_ref().r#where.iter().flat_map(BTreeMap::values).exactly_one().ok()?.0))
    }

    /// `None` if the file has no slots.
    pub(crate) fn shop(&mut self) -> Result<Option<Shop>> {
        let Some(listed) = &self.keys.slots else { return Ok(None) };
        let (mut slots, mut sheets, mut items) = (Vec::new(), Sheets::default(), 0);
        for spanned in listed {
            let keys = spanned.get_ref();
            let shared = self.overrides.over(self.pricing(keys.no_prices)).for_kind(SheetKind::Shop);
            let slot = read_slot(keys, &slots, &self.home, &shared, &mut sheets, &mut self.notes);
            let slot = slot.map_err(|error| {
                error.at(format!("{}, slot {}", self.toml.place(spanned.span().start), quoted(&keys.name)))
            })?;
            items += slot.items.len();
            shop::check_size(items, listed.len(), &self.toml.name)?;
            slots.push(slot);
        }
        sheets.check_strays().map_err(|error| error.at(&self.toml.name))?;
        shop::finish_shop(
            slots,
            sheets.findings,
            &self.toml.name,
            &self.overrides.vocabulary,
            &mut self.notes,
        )
        .map(Some)
    }
}

/// Reads a game file's text. Paths in it are relative to the current folder.
///
/// ```
/// let mut file: lootsweep::GameFile = "[rules]\nstrikes = 2".parse()?;
/// let solver = lootsweep::Solver::new(&file.game()?)?;
/// assert_eq!(solver.fight(lootsweep::Boss::new(4, 1, 2)?)?.cheapest_win().unwrap().turns(), 1);
/// # Ok::<(), lootsweep::Error>(())
/// ```
impl FromStr for GameFile {
    type Err = crate::Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.len() as u64 > limits::GAME_FILE_BYTES {
            bail!(Limit: "the game's text is larger than the limit of {} MiB; move its items to sheets", limits::GAME_FILE_BYTES >> 20);
        }
        Self::parse(&Source::new("the game's text", text), Path::new(""), None)
    }
}

pub enum GameOrShop {
    Game(Box<GameFile>),
    Shop(Shop),
}

/// Tells the two apart by the extension or, for a pipe, by the contents.
pub fn read_game_or_shop(input: &Input, options: &SheetOptions, notes: &mut Notes) -> Result<GameOrShop> {
    let (source, path) = (Source::read(input, limits::FILE_BYTES)?, input.path().unwrap_or(Path::new("")));
    let is_small = source.bytes.len() as u64 <= limits::GAME_FILE_BYTES;
    let is_toml =
        || source.utf8().is_ok_and(|text| text.parse::<toml::Table>().is_ok_and(|table| !table.is_empty()));
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
        GameFile::open_in(path, options.encoding)
    } else if is_small && is_toml() {
        GameFile::parse(&source, path.parent().unwrap_or(Path::new("")), None)
    } else {
        return shop::parse_shops([Ok(source)], options, notes).map(GameOrShop::Shop);
    }
    .map(|file| GameOrShop::Game(file.into()))
}
