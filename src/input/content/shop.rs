//! Shops from sheets.

use super::shelves::{Shelves, slot_name};
use crate::error::{Error, Result, bail, message};
use crate::formula::stat_name;
use crate::game::{Decimal, HP, Item, Shop, Side, Slot, Stat};
use crate::input::records::prices::Prices;
use crate::input::records::stat_columns::StatColumns;
use crate::input::records::table::Records;
use crate::input::sheet::cells::Row;
use crate::input::sheet::field::Field;
use crate::input::sheet::filter::{Condition, SheetKind};
use crate::input::sheet::header::Wanted;
use crate::input::sheet::likeness::is_slot;
use crate::input::sheet::options::SheetOptions;
use crate::input::sheet::vocabulary::Vocabulary;
use crate::input::text::notes::Notes;
use crate::input::text::source::{Input, Source};
use crate::limits;
use crate::words::{grouped, listed, quoted};
use itertools::Itertools;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::Path;

/// An item with something under this header is found, so a cost of 0 is meant.
const FOUND_IN: &str = "found_in";

/// What the sheets of one shop have between them.
#[derive(Default)]
pub struct Findings {
    /// The columns that rules can name.
    pub columns: BTreeSet<String>,
    /// What to stop with, if it turns out that nothing adds to the player's attack.
    doubt: Option<Error>,
}

/// In a game file the slot is known, so its column is not looked for.
pub fn wanted(with_slot: bool, options: &SheetOptions) -> Result<Wanted> {
    let vocabulary = &*options.vocabulary;
    let mut wanted = Wanted::new(&[Field::Name, Field::Cost], &[]).with_stats_of(Side::Player, vocabulary);
    let reads_any = [Field::Damage, Field::Armor].iter().any(|field| vocabulary.read.contains(field.name()));
    if vocabulary.is_classic && vocabulary.traits.is_empty() && reads_any {
        wanted.any_of = vec![Field::Damage, Field::Armor, Field::Hp];
    }
    if with_slot {
        wanted.required.push(Field::Slot);
        wanted.excused.push(Field::Slot);
    }
    wanted.grouped_by = Some(Field::Slot);
    let wanted = wanted
        .with_fields([Field::Coin].into_iter().chain(vocabulary.has_party().then_some(Field::For)))
        .choosing(options)?;
    Ok(if options.no_prices { wanted.without(Field::Cost) } else { wanted })
}

/// One shop from files in the puzzle's layout, or sheets. Each slot takes what is customary for its name.
pub fn read_shops(inputs: &[Input], options: &SheetOptions, notes: &mut Notes) -> Result<Shop> {
    parse_shops(inputs.iter().map(|input| Source::read(input, limits::FILE_BYTES)), options, notes)
}

pub fn parse_shops(
    sources: impl IntoIterator<Item = Result<Source>>,
    options: &SheetOptions,
    notes: &mut Notes,
) -> Result<Shop> {
    let options = &options.for_kind(SheetKind::Shop);
    let (mut shelves, mut findings, mut names) = (Shelves::default(), Findings::default(), Vec::new());
    for source in sources {
        let source = source?;
        let records = Records::read(&source, &wanted(true, options)?, options, notes)?;
        let own_slot = options.slot.clone().unwrap_or_else(|| own_slot(&source.name, source.is_frame));
        let items = items(&records, options, &mut findings, notes)?;
        let for_sale = items.iter().filter(|(_, item)| item.is_some()).map(|(row, _)| *row).collect_vec();
        // A lone key such as `items` above the rows is no slot either.
        let slots =
            for_sale.iter().map(|row| records.cell(row, Field::Slot).map_or(&*own_slot, |cell| &cell.text));
        if slots.into_iter().all_equal_value().is_ok_and(|slot| !is_slot(slot))
            && (!records.has(Field::Slot) || records.sheet.layout.has_objects())
        {
            records.check_ungrouped(&for_sale, options)?;
        }
        shelves.stock(&records, &own_slot, items, notes)?;
        if for_sale.is_empty() {
            warn_of_no_items(&records, notes);
        }
        check_size(shelves.items, shelves.slots.len(), &source.name)?;
        names.push(source.name);
    }
    let name = if names.len() == 1 { &names[0] } else { "the shop" };
    if shelves.items == 0 {
        bail!("{name} has no items for sale; {}", remedy_for_no_items(options));
    }
    let slots = shelves.by_family(options, notes).map_err(|error| error.at(name))?;
    finish_shop(slots, findings, name, &options.vocabulary, notes)
}

/// The slot that a file with no slot column is.
pub fn file_slot(input: &Input) -> String {
    own_slot(&input.name(), input.path().is_none())
}

fn own_slot(name: &str, is_frame: bool) -> String {
    let is_named = !is_frame && name != Source::STANDARD_INPUT && !name.starts_with("/dev/");
    Path::new(name)
        .file_stem()
        .filter(|_| is_named)
        .map_or("shop".into(), |stem| slot_name(&stem.to_string_lossy()))
}

pub fn warn_of_no_items(records: &Records, notes: &mut Notes) {
    let cause = if records.has_only_a_header() { "has only a header" } else { "has no row that is for sale" };
    notes.warn(format!("{} {cause}, so adds no items", records.sheet.name));
}

pub fn remedy_for_no_items(options: &SheetOptions) -> String {
    options.remedy_for_no_rows("a name and a cost, or set `no_prices`")
}

/// The rows that the filter keeps, each with its item if that is for sale or someone's gear.
pub fn items<'a>(
    records: &'a Records,
    options: &SheetOptions,
    findings: &mut Findings,
    notes: &mut Notes,
) -> Result<Vec<(&'a Row, Option<Item>)>> {
    let options = &without_stage_filter(records, options);
    let (mut items, mut prices, vocabulary) =
        (Vec::new(), Prices::new(records, options), &options.vocabulary);
    let (rows, columns) = (records.rows(options, notes)?, StatColumns::new(records, options, false)?);
    let group_column = vocabulary.exclusive.as_ref().and_then(|name| records.text_column(name));
    let (found_column, names) = (records.text_column(FOUND_IN), columns.names());
    if names.is_disjoint(&vocabulary.attack) && findings.doubt.is_none() {
        findings.doubt = vocabulary.main_attack().and_then(|stat| records.unexplained(stat, &rows, options));
    }
    let read = &vocabulary.player & &vocabulary.read;
    if !names.contains(HP) && names.is_disjoint(&read) && !read.is_empty() && !records.has_only_a_header() {
        let stats = listed(&read, 10);
        notes.warn(message!("{} has no column for hp or a stat that is read ({stats}), so its items add nothing; --column STAT=HEADER names one", records.sheet.name));
    }
    group_column.into_iter().try_for_each(|column| records.check_column(column))?;
    columns.hint_at_rules(options, notes);
    columns.check_percentages(&rows, options)?;
    prices.check_coins(&rows)?;
    findings.columns.extend(names);
    findings.columns.extend(group_column.and(vocabulary.exclusive.as_deref()).map(stat_name));
    let mut kept = 0;
    for row in rows {
        let is_gear = || records.cell(row, Field::Name).is_some_and(|name| vocabulary.is_gear(&name.text));
        let mut item = match prices.of(row, notes)? {
            Some(cost) => Item::new(records.text(row, Field::Name)?, cost),
            None if is_gear() => Item::unpriced(records.text(row, Field::Name)?),
            None => {
                if row.cells.len() > 1 || records.cell(row, Field::Name).is_some() {
                    records.warn_of_row(row, "no price", "has no price, so is not for sale", notes);
                }
                items.push((row, None));
                continue;
            }
        };
        [item.stats, _] = columns.read(row, notes)?;
        item.left_out = row.text(records.left_out).into();
        item.wearers = records.members(row, Field::For, vocabulary)?.unwrap_or_default();
        let is_useful = |(name, value): (&str, &Stat)| {
            (name == HP || vocabulary.player.contains(name)) && value > Stat::ZERO
        };
        let is_free =
            item.cost == Decimal::default() && !options.no_prices && row.text(found_column).is_empty();
        if is_free && item.stats.iter().any(is_useful) && !is_gear() {
            let remark = "costs 0, so is free; if it is not sold, leave it out with --where, or `where` in the game file";
            records.warn_of_row(row, "zero price", remark, notes);
        }
        items.push((row, Some(item.in_group(row.text(group_column)))));
        kept += 1;
        check_size(kept, 0, &records.sheet.name)?;
    }
    Ok(items)
}

/// `--where chapter=2` picks that stage's bosses, for whom the items of earlier stages are on sale too.
fn without_stage_filter(records: &Records, options: &SheetOptions) -> SheetOptions {
    let stage = records.stats().find(|(name, _)| options.vocabulary.stage.as_deref() == Some(name));
    let picks_bosses = |test: &Condition| {
        test.column.is_optional
            && test.only_for.is_none()
            && stage.is_some_and(|(_, own)| records.column(&test.column) == Some(own.column))
    };
    let mut options = options.clone();
    options.filter.retain(|test| !picks_bosses(test));
    options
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
    mut slots: Vec<Slot>,
    Findings { mut columns, doubt }: Findings,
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
    let shop = Shop { slots, columns };
    match doubt {
        Some(doubt) if !shop.stat_names().iter().any(|name| vocabulary.attack.contains(*name)) => Err(doubt),
        _ => Ok(shop),
    }
}
