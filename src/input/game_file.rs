//! Game files: TOML that lays a player, rules, slots, potions and bosses over the classic game.

use super::header::Wanted;
use super::notes::Notes;
use super::records::{Filter, Records, read_sheet};
use super::source::Source;
use super::{roster, schema, shop};
use crate::error::{Error, Result, bail, error};
use crate::game::{Bosses, Game, Grid, Item, PotionShop, RosterRow, Shop, Slot, Stats};
use crate::limits;
use crate::words::{quoted, suggestion};
use itertools::Itertools;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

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
    name: String,
    folder: PathBuf,
    text: String,
    keys: schema::File,
    pub(crate) notes: Notes,
}

/// The keys that point a slot or the roster at a sheet.
struct SheetKeys<'a> {
    file: &'a Option<PathBuf>,
    sheet: &'a Option<String>,
    filter: &'a Option<BTreeMap<String, schema::Texts>>,
    columns: &'a Option<BTreeMap<String, String>>,
}

/// The sheet last read, since neighbouring slots often share one.
type LastSheet = Option<((PathBuf, Option<String>, Wanted), Records)>;

impl GameFile {
    /// Reads and checks the TOML. Paths in it are relative to the file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::parse(&Source::read(path, limits::GAME_FILE_BYTES)?, path.parent().unwrap_or(Path::new("")))
    }

    pub(super) fn parse(source: &Source, folder: &Path) -> Result<Self> {
        if source.is_workbook() {
            bail!("{} is a workbook, not a TOML game file; give it to --shop or --bosses", source.name);
        }
        let mut file = Self {
            name: source.name.clone(),
            folder: folder.into(),
            text: source.text()?,
            ..Self::default()
        };
        let versioned: schema::Versioned =
            toml::from_str(&file.text).map_err(|cause| file.toml_error(&cause))?;
        if let Some(version) = versioned.version.filter(|version| *version.get_ref() != schema::VERSION) {
            let place = file.place(version.span().start);
            bail!(
                "{place}: this lootsweep reads version {}, not {}; upgrade it, or correct `version`",
                schema::VERSION,
                version.get_ref()
            );
        }
        file.keys = toml::from_str(&file.text).map_err(|cause| file.toml_error(&cause))?;
        Ok(file)
    }

    fn place(&self, offset: usize) -> String {
        let before = self.text.get(..offset).unwrap_or(&self.text);
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        format!("{}, line {}, column {column}", self.name, before.matches('\n').count() + 1)
    }

    fn toml_error(&self, cause: &toml::de::Error) -> Error {
        let message = cause.message().trim();
        let mut names = message.split('`').skip(1).step_by(2);
        let error = match names.next() {
            Some(key) if message.starts_with("unknown field") => {
                error!("unknown key {}; {}", quoted(key), suggestion(key, names))
            }
            Some(key) if message.starts_with("missing field") => {
                error!("the key {} is missing; add it", quoted(key))
            }
            _ if message.contains("; ") => error!("{message}"),
            _ => error!("{message}; `lootsweep init` writes a game file to compare with"),
        };
        error.at(cause.span().map_or(self.name.clone(), |span| self.place(span.start)))
    }

    /// The game, with its shop read from the sheets.
    pub fn game(&mut self) -> Result<Game> {
        let mut game = self.game_without_shop();
        game.shop = self.shop()?.unwrap_or(game.shop);
        Ok(game)
    }

    /// The roster if the file names one, or else its ranges.
    pub fn bosses(&mut self) -> Result<Bosses> {
        Ok(self.roster()?.map_or_else(|| Bosses::of_grid(self.grid().unwrap_or_default()), Bosses::of_roster))
    }

    /// What reading the sheets decided or skipped so far, a line each: columns used, unpriced items, repeated names.
    pub fn notes(&self) -> &[String] {
        &self.notes.lines
    }

    pub(crate) fn game_without_shop(&self) -> Game {
        let (mut game, schema::File { player, rules, potions, .. }) = (Game::classic(), &self.keys);
        let stat = |key: &Option<schema::Stat>, classic| key.as_ref().map_or(classic, |stat| stat.0);
        let classic = game.player;
        game.player = Stats {
            hp: stat(&player.hp, classic.hp),
            damage: stat(&player.damage, classic.damage),
            armor: stat(&player.armor, classic.armor),
        };
        game.rules.hit = rules.hit.as_ref().map_or(game.rules.hit, |hit| hit.0.clone());
        game.rules.boss_hit = rules.boss_hit.as_ref().map(|hit| hit.0.clone());
        game.rules.first = rules.first.as_ref().map_or(game.rules.first, |first| first.0);
        game.potions.colors = potions.colors.as_ref().map_or(game.potions.colors, |colors| colors.0.clone());
        game.potions.table = potions.table.as_ref().map_or(game.potions.table, |table| table.0.clone());
        game.potion_shop = potions
            .price
            .as_ref()
            .map(|prices| PotionShop { prices: prices.0.clone(), stock: self.potion_stock() });
        game
    }

    /// It holds for a price given by a flag too.
    pub(crate) fn potion_stock(&self) -> u32 {
        self.keys.potions.stock.as_ref().map_or(PotionShop::DEFAULT_STOCK, |stock| stock.0)
    }

    /// `None` if the file gives no range.
    pub(crate) fn grid(&self) -> Option<Grid> {
        let (schema::BossKeys { hp, damage, armor, .. }, default) = (&self.keys.bosses, Grid::default());
        (hp.is_some() || damage.is_some() || armor.is_some()).then(|| Grid {
            hp: hp.as_ref().map_or(default.hp, |range| range.0.clone()),
            damage: damage.as_ref().map_or(default.damage, |range| range.0.clone()),
            armor: armor.as_ref().map_or(default.armor, |range| range.0.clone()),
        })
    }

    /// Every sheet that the file names, read or not.
    pub(crate) fn sheet_paths(&self) -> Vec<PathBuf> {
        let slots = self.keys.slots.iter().flatten().map(|slot| &slot.get_ref().file);
        slots.chain([&self.keys.bosses.file]).flatten().map(|file| resolve(&self.folder, file)).collect()
    }

    /// `None` if the file has no slots.
    pub(crate) fn shop(&mut self) -> Result<Option<Shop>> {
        let Some(listed) = &self.keys.slots else { return Ok(None) };
        let (mut slots, mut last_sheet, mut items): (Vec<Slot>, _, _) = (Vec::new(), None, 0);
        for keys in listed {
            let slot = read_slot(keys.get_ref(), &slots, &self.folder, &mut last_sheet, &mut self.notes);
            let slot = slot.map_err(|error| {
                error.at(format!("{}, slot {}", self.place(keys.span().start), quoted(&keys.get_ref().name)))
            })?;
            items += slot.items.len();
            shop::check_size(items, listed.len(), &self.name)?;
            slots.push(slot);
        }
        shop::finish_shop(slots, &self.name, &mut self.notes).map(Some)
    }

    /// `None` if the file names no roster.
    pub(crate) fn roster(&mut self) -> Result<Option<Vec<RosterRow>>> {
        let schema::BossKeys { file, sheet, r#where: filter, columns, .. } = &self.keys.bosses;
        let (keys, mut opened) = (SheetKeys { file, sheet, filter, columns }, None);
        let records = keys.open(&self.folder, roster::ROSTER, &mut opened, &mut self.notes);
        let rows = records.and_then(|records| {
            records.map(|records| roster::rows(records, &keys.filter(), &mut self.notes)).transpose()
        });
        rows.map_err(|error| error.at(format!("{}, [bosses]", self.name)))
    }
}

pub enum GameOrShop {
    Game(Box<GameFile>),
    Shop(Shop),
}

/// Tells the two apart by the extension or, for a pipe, by the contents.
pub fn read_game_or_shop(path: &Path, notes: &mut Notes) -> Result<GameOrShop> {
    let source = Source::read(path, limits::FILE_BYTES)?;
    let is_small = source.bytes.len() as u64 <= limits::GAME_FILE_BYTES;
    let is_toml =
        || source.text().is_ok_and(|text| text.parse::<toml::Table>().is_ok_and(|table| !table.is_empty()));
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
        GameFile::open(path)
    } else if is_small && is_toml() {
        GameFile::parse(&source, path.parent().unwrap_or(Path::new("")))
    } else {
        return shop::parse_shop(&source, notes).map(GameOrShop::Shop);
    }
    .map(|file| GameOrShop::Game(file.into()))
}

/// A path written on Windows works elsewhere too.
fn resolve(folder: &Path, file: &Path) -> PathBuf {
    let as_written = folder.join(file);
    if as_written.exists() { as_written } else { folder.join(file.to_string_lossy().replace('\\', "/")) }
}

fn read_slot(
    keys: &schema::Slot,
    earlier: &[Slot],
    folder: &Path,
    last_sheet: &mut LastSheet,
    notes: &mut Notes,
) -> Result<Slot> {
    let schema::Slot { name, min, max, items, file, sheet, r#where: filter, columns } = keys;
    let [min, max] =
        [(min, 0), (max, 1)].map(|(count, default)| count.as_ref().map_or(default, |count| count.0 as usize));
    if min > max {
        bail!("its min of {min} is above its max of {max}; raise `max`");
    }
    if name.trim().is_empty()
        || earlier.iter().any(|slot| slot.name.to_lowercase() == name.trim().to_lowercase())
    {
        bail!("its name is empty or already taken; give each slot its own");
    }
    if items.is_none() && file.is_none() {
        bail!("it has no items; give it `items` or `file`");
    }
    let inline = items.iter().flatten().map(|item| match item.name.trim() {
        "" => bail!("an item has an empty name; name it"),
        name => Ok(Item::new(
            name,
            item.cost.0,
            Stats { hp: item.hp.0, damage: item.damage.0, armor: item.armor.0 },
        )),
    });
    let mut items: Vec<_> = inline.try_collect()?;
    let keys = SheetKeys { file, sheet, filter, columns };
    if let Some(records) = keys.open(folder, shop::ONE_SLOT, last_sheet, notes)? {
        items.extend(shop::items(records, &keys.filter(), notes)?.into_iter().filter_map(|(_, item)| item));
    }
    Ok(Slot { name: name.trim().into(), min, max, items })
}

impl SheetKeys<'_> {
    fn filter(&self) -> Filter {
        self.filter.iter().flatten().map(|(column, values)| (column.clone(), values.0.clone())).collect()
    }

    fn open<'a>(
        &self,
        folder: &Path,
        wanted: Wanted,
        last: &'a mut LastSheet,
        notes: &mut Notes,
    ) -> Result<Option<&'a Records>> {
        let Some(file) = self.file else {
            if self.sheet.is_some() || self.filter.is_some() || self.columns.is_some() {
                bail!("`sheet`, `where` and `columns` need a sheet to apply to; add `file`");
            }
            return Ok(None);
        };
        let key = (
            resolve(folder, file),
            self.sheet.clone(),
            wanted.choosing(self.columns.as_ref().unwrap_or(&BTreeMap::new()))?,
        );
        last.take_if(|(last, _)| *last != key);
        if last.is_none() {
            let (path, worksheet, wanted) = &key;
            let sheet =
                read_sheet(&Source::read(path, limits::FILE_BYTES)?, worksheet.as_deref(), wanted, notes)?;
            let records = Records::new(sheet, wanted)?;
            *last = Some((key, records));
        }
        Ok(last.as_ref().map(|(_, records)| records))
    }
}
