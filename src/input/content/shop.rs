//! Shops from sheets.

use crate::error::{Result, bail, error};
use crate::formula::stat_name;
use crate::game::{ARMOR, DAMAGE, Decimal, HP, Item, Shop, Slot, Stat};
use crate::input::records::columns::LEFT_OUT;
use crate::input::records::prices::Prices;
use crate::input::records::stat_columns::{StatColumns, text_column};
use crate::input::records::table::Records;
use crate::input::sheet::cells::Row;
use crate::input::sheet::field::Field;
use crate::input::sheet::filter::SheetKind;
use crate::input::sheet::header::Wanted;
use crate::input::sheet::options::SheetOptions;
use crate::input::sheet::vocabulary::Vocabulary;
use crate::input::text::notes::Notes;
use crate::input::text::number::is_blank;
use crate::input::text::source::{Input, Source};
use crate::limits;
use crate::words::{grouped, listed, quoted};
use itertools::Itertools;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::Path;
use unicode_normalization::UnicodeNormalization;

/// In a game file the slot is known, so its column is not looked for.
pub fn wanted(with_slot: bool, options: &SheetOptions) -> Result<Wanted> {
    let mut wanted = Wanted::new(&[Field::Name, Field::Cost], &Field::STATS);
    if options.vocabulary.is_classic && options.vocabulary.traits.is_empty() {
        wanted.any_of = vec![Field::Damage, Field::Armor, Field::Hp];
    }
    if with_slot {
        wanted.required.push(Field::Slot);
        wanted.excused.push(Field::Slot);
    }
    if !options.vocabulary.player.contains(Field::Coin.name()) {
        wanted.optional.push(Field::Coin);
    }
    let wanted = wanted.choosing(options, false)?;
    Ok(if options.no_prices { wanted.without(Field::Cost) } else { wanted })
}

/// One shop from files in the puzzle's layout, or sheets. Each slot takes what is customary for its name.
pub fn read_shops(
    inputs: impl IntoIterator<Item = impl Into<Input>>,
    options: &SheetOptions,
    notes: &mut Notes,
) -> Result<Shop> {
    parse_shops(inputs.into_iter().map(|input| Source::read(input, limits::FILE_BYTES)), options, notes)
}

pub fn parse_shops(
    sources: impl IntoIterator<Item = Result<Source>>,
    options: &SheetOptions,
    notes: &mut Notes,
) -> Result<Shop> {
    let options = &options.for_kind(SheetKind::Shop);
    let (mut shelves, mut names) = (Shelves::default(), Vec::new());
    for source in sources {
        let source = source?;
        if source.name.ends_with(".toml") {
            return Err(error!("{} is a game file, not a sheet; open it as the game", source.name)
                .flags("--game FILE"));
        }
        let records = Records::read(&source, &wanted(true, options)?, options, notes)?;
        let own_slot = options
            .slot
            .clone()
            .unwrap_or_else(|| if source.is_frame { "shop".into() } else { file_slot(&source.name) });
        shelves.stock(&records, &own_slot, options, notes)?;
        check_size(shelves.items, shelves.slots.len(), &source.name)?;
        names.push(source.name);
    }
    let name = if names.len() == 1 { &names[0] } else { "the shop" };
    if shelves.items == 0 {
        bail!("{name} has no items for sale; {}", remedy_for_no_items(options));
    }
    shelves.warn_of_several_weapons(options, notes);
    finish_shop(Shop { slots: shelves.slots, columns: shelves.columns }, name, &options.vocabulary, notes)
}

/// The slot that a file with no slot column is.
pub fn file_slot(input: impl Into<Input>) -> String {
    let input = input.into();
    let name = input.name();
    let is_piped = input.path().is_none() || name == Source::STANDARD_INPUT || name.starts_with("/dev/");
    let stem = Path::new(&name).file_stem().filter(|_| !is_piped);
    stem.map_or("shop".into(), |stem| slot_name(&stem.to_string_lossy()))
}

/// Slots as they fill, from one sheet after another.
#[derive(Default)]
struct Shelves {
    slots: Vec<Slot>,
    index_of: HashMap<String, usize>,
    items: usize,
    columns: BTreeSet<String>,
    /// The slots that came from a column such as `type`, which may not mean a slot at all.
    inferred: HashSet<usize>,
}

impl Shelves {
    fn open(&mut self, written: &str) -> usize {
        *self.index_of.entry(slot_name(written)).or_insert_with_key(|name| {
            self.slots.push(Slot::customary(name));
            self.slots.len() - 1
        })
    }

    fn stock(
        &mut self,
        records: &Records,
        own_slot: &str,
        options: &SheetOptions,
        notes: &mut Notes,
    ) -> Result<()> {
        let slot_heading = records.heading(Field::Slot);
        let only_slot = slot_heading.is_none().then(|| self.open(own_slot));
        let earlier_items = self.items;
        for (row, item) in items(records, options, &mut self.columns, notes)? {
            // An unpriced item still opens its slot, which keeps its place and its minimum. A stray note does not.
            if item.is_none()
                && [Field::Slot, Field::Name].iter().any(|&field| records.text(row, field).is_err())
            {
                continue;
            }
            let index = match only_slot {
                Some(index) => index,
                None => self.open(records.text(row, Field::Slot)?),
            };
            if slot_heading.is_some_and(|heading| !heading.eq_ignore_ascii_case("slot")) {
                self.inferred.insert(index);
            }
            self.items += usize::from(item.is_some());
            self.slots[index].items.extend(item);
        }
        for (line, section) in &records.sheet.sections {
            let index = self.open(section);
            if self.slots[index].items.is_empty() {
                notes.warn_of(&records.sheet.name, "empty section", quoted(section), || {
                    format!(
                        "{}: the section {} has nothing for sale",
                        records.sheet.place(*line),
                        quoted(section)
                    )
                });
            }
        }
        if self.items == earlier_items {
            warn_of_no_items(records, notes);
        }
        Ok(())
    }

    fn warn_of_several_weapons(&self, options: &SheetOptions, notes: &mut Notes) {
        const WORN: [&str; 9] =
            ["ring", "amulet", "neck", "charm", "accessor", "glove", "gauntlet", "trinket", "ammo"];
        let holds_weapons = |slot: &&Slot| {
            let weapons = slot.items.iter().filter(|item| {
                item.stats.get(DAMAGE).has_dice()
                    || *item.stats.get(DAMAGE) > *item.stats.get(ARMOR).max(Stat::ZERO)
            });
            2 * weapons.count() > slot.items.len() && !WORN.iter().any(|worn| slot.name.contains(worn))
        };
        let inferred = self.inferred.iter().sorted().map(|&index| &self.slots[index]);
        let joined = |name: &str| options.slot_tests.iter().position(|test| test.passes_text(name));
        let armed = inferred.filter(holds_weapons).map(|slot| &slot.name);
        let armed = armed.unique_by(|name| joined(name).ok_or(*name)).collect_vec();
        if armed.len() > 1 && armed.iter().any(|name| joined(name).is_none()) {
            notes.warn(format!(
                "each type of item became a slot, so the player can wield several weapons at once: {}; a game file's `where` makes them one slot",
                listed(armed, 10)
            ));
        }
    }
}

pub fn warn_of_no_items(records: &Records, notes: &mut Notes) {
    let cause = if records.has_only_a_header() { "has only a header" } else { "has no row that is for sale" };
    notes.warn(format!("{} {cause}, so adds no items", records.sheet.name));
}

pub fn remedy_for_no_items(options: &SheetOptions) -> String {
    options.remedy_for_no_rows("a name and a cost, or set `no_prices`")
}

/// One spelling for all the ways to write a slot, so that a stray capital does not make a second hand.
fn slot_name(written: &str) -> String {
    let name = written.nfkc().collect::<String>().to_lowercase().split_whitespace().join(" ");
    match name.trim_end_matches(['.', ':']) {
        "weapons" => "weapon".into(),
        "rings" => "ring".into(),
        "" => name,
        bare => bare.into(),
    }
}

/// The rows that the filter keeps, each with its item if that is for sale. The columns that rules can name go in `known`.
pub fn items<'a>(
    records: &'a Records,
    options: &SheetOptions,
    known: &mut BTreeSet<String>,
    notes: &mut Notes,
) -> Result<Vec<(&'a Row, Option<Item>)>> {
    let (mut items, mut for_sale) = (Vec::new(), 0);
    let mut prices = Prices::new(records, options);
    let (rows, columns, vocabulary) =
        (records.rows(options, notes)?, StatColumns::new(records, options, false)?, &options.vocabulary);
    let group_column = vocabulary.exclusive.as_ref().and_then(|name| text_column(records, name));
    let (left_out_column, names) = (text_column(records, LEFT_OUT), columns.names());
    if !names.contains(HP) && names.is_disjoint(&vocabulary.player) && !records.has_only_a_header() {
        let stats = listed(&vocabulary.player, 10);
        notes.warn(format!("{} has no column for hp or a stat that is read ({stats}), so its items add nothing; --column STAT=HEADER names one", records.sheet.name));
    }
    group_column.into_iter().try_for_each(|column| records.check_column(column))?;
    columns.hint_at_rules(options, notes);
    columns.review(&rows, options, notes);
    prices.review(&rows, notes);
    records.warn_of_missing_stats(&rows, Field::Cost, notes);
    warn_of_filtered_stage(records, options, notes);
    known.extend(names);
    known.extend(group_column.and(vocabulary.exclusive.as_deref()).map(stat_name));
    for row in rows {
        let Some(cost) = prices.of(row, notes)? else {
            records.warn_of_row(row, "no price", "has no price, so is not for sale", notes);
            items.push((row, None));
            continue;
        };
        let [stats, _] = columns.read(row, notes)?;
        let is_useful = |(name, value): (&str, &Stat)| {
            (name == HP || vocabulary.player.contains(name)) && value > Stat::ZERO
        };
        if cost == Decimal::default() && !options.no_prices && stats.iter().any(is_useful) {
            let remark = "costs 0, so is free; if it is not sold, leave it out with --where or `where`";
            records.warn_of_row(row, "zero price", remark, notes);
        }
        let text =
            |column: Option<u32>| row.cell(column?).map(|cell| &*cell.text).filter(|text| !is_blank(text));
        let item = Item {
            stats,
            left_out: text(left_out_column).unwrap_or("").into(),
            ..Item::new(records.text(row, Field::Name)?, cost)
        };
        items.push((row, Some(item.in_group(text(group_column).unwrap_or("")))));
        for_sale += 1;
        check_size(for_sale, 0, &records.sheet.name)?;
    }
    Ok(items)
}

/// `--where chapter=2` is meant for the bosses, but it also takes the earlier chapters' items off sale.
fn warn_of_filtered_stage(records: &Records, options: &SheetOptions, notes: &mut Notes) {
    let Some(stage) =
        options.vocabulary.stage.as_ref().and_then(|stage| records.stats().find(|(name, _)| name == stage))
    else {
        return;
    };
    let flags = options
        .filter
        .iter()
        .filter(|condition| condition.column.is_optional && condition.only_for.is_none());
    for condition in flags.filter(|condition| records.column(&condition.column) == Some(stage.1.column)) {
        notes.warn(format!(
            "{}: {} is the game's `stage`, so --where also takes the items of earlier stages out of the shop; --boss-where chooses only the bosses, and --shop-where only the items",
            records.sheet.name,
            quoted(&condition.column.text)
        ));
    }
}

pub fn check_size(items: usize, slots: usize, source: &str) -> Result<()> {
    if items > limits::SHOP_ITEMS || slots > limits::SLOTS {
        bail!(Limit:
            "{source}: the shop is past the limit of {} items or {} slots; remove some",
            grouped(limits::SHOP_ITEMS),
            grouped(limits::SLOTS)
        );
    }
    Ok(())
}

/// Checks the size, and gives each repeated name a number.
pub fn finish_shop(
    Shop { mut slots, mut columns }: Shop,
    source: &str,
    vocabulary: &Vocabulary,
    notes: &mut Notes,
) -> Result<Shop> {
    for (index, rule) in vocabulary.traits.iter().enumerate() {
        let names = rule.add.iter().map(|(name, _)| name);
        if !notes.used_traits.contains(&index) && !names.clone().any(|name| vocabulary.boss.contains(name)) {
            notes.warn(format!("{source}: no item passes the `where` of the trait that adds {}; check its columns and values", listed(names.clone(), 5)));
        }
        columns.extend(names.map(String::from));
    }
    let names = slots.iter().flat_map(|slot| &slot.items).map(|item| item.name.clone()).collect_vec();
    check_size(names.len(), slots.len(), source)?;
    let written: HashSet<_> = names.iter().collect();
    let mut copies = HashMap::new();
    for (item, name) in slots.iter_mut().flat_map(|slot| &mut slot.items).zip(&names) {
        let copy = copies.entry(name).or_insert(0);
        *copy += 1;
        if *copy > 1 {
            while written.contains(&format!("{name} #{copy}")) {
                *copy += 1;
            }
            item.name = format!("{name} #{copy}");
            notes.warn_of(source, "repeated name", quoted(&item.name), || {
                format!(
                    "{source}: the name {} is repeated, so one is now {}",
                    quoted(name),
                    quoted(&item.name)
                )
            });
        }
    }
    Ok(Shop { slots, columns })
}
