//! Parties: a sheet of heroes, with their stats and what they own at the start.

use super::levels::{level_of, wanted_of_player};
use crate::error::{Result, bail, error};
use crate::game::{HP, LEVEL, Member, Shop, Stat};
use crate::input::records::stat_columns::StatColumns;
use crate::input::records::table::Records;
use crate::input::sheet::field::Field;
use crate::input::sheet::filter::SheetKind;
use crate::input::sheet::header::Wanted;
use crate::input::sheet::options::SheetOptions;
use crate::input::text::list::spelled;
use crate::input::text::notes::Notes;
use crate::input::text::source::Source;
use crate::limits;
use crate::words::quoted;

/// A list of items as it was written. Its names mean nothing until the shop is read.
#[derive(Debug, Clone)]
pub struct Gear {
    pub list: String,
    pub place: String,
}

impl Gear {
    pub fn items(&self, shop: &Shop) -> Result<Vec<String>> {
        let known = shop.items().map(|item| item.name.as_str());
        spelled(&self.list, known, "the shop has no item").map_err(|error| error.at(&self.place))
    }
}

#[derive(Debug, Clone)]
pub struct Recruit {
    pub member: Member,
    pub gear: Option<Gear>,
}

/// Adds a member whose name is its own.
pub fn enlist(party: &mut Vec<Recruit>, recruit: Recruit) -> Result<()> {
    let name = &recruit.member.name;
    let is_taken = party
        .iter()
        .take(limits::ROSTERED_MEMBERS)
        .any(|other| other.member.name.to_lowercase() == name.to_lowercase());
    if name.is_empty() || is_taken {
        return Err(error!("the name {} is empty or already taken; give each member its own", quoted(name)));
    }
    party.push(recruit);
    Ok(())
}

/// Adds at least one member, in the file's order.
pub fn parse_party(
    source: &Source,
    party: &mut Vec<Recruit>,
    options: &SheetOptions,
    notes: &mut Notes,
) -> Result<()> {
    let options = &options.for_kind(SheetKind::Player).without_traits();
    let wanted = Wanted {
        row_nouns: &["member", "hero", "character", "actor"],
        ..wanted_of_player(Field::Name, options)
    };
    let records = Records::read(
        source,
        &wanted.with_fields([Field::Level, Field::Gear]).choosing(options)?,
        options,
        notes,
    )?;
    let (rows, columns) = (records.rows(options, notes)?, StatColumns::new(&records, options, false)?);
    if rows.is_empty() {
        bail!(
            "{} has no members; {}",
            records.sheet.name,
            options.remedy_for_no_rows("a name, hp and stats")
        );
    }
    if records.stats().next().is_none() {
        records.unexplained(HP, &rows, options).map_or(Ok(()), Err)?;
    }
    columns.check_percentages(&rows, options)?;
    for row in rows {
        let [mut stats, _] = columns.read(row, notes)?;
        if records.cell(row, Field::Level).is_some() {
            stats.set(LEVEL, Stat::whole(level_of(&records, row)?));
        }
        let gear = records
            .list(row, Field::Gear, " | ")?
            .map(|list| Gear { list, place: records.place(row, Field::Gear) });
        let member = Member { stats, ..Member::new(records.text(row, Field::Name)?) };
        enlist(party, Recruit { member, gear }).map_err(|error| records.locate(row, Field::Name, error))?;
    }
    Ok(())
}
