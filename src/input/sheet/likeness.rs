//! What a column that goes by no known name is likely to be, judged by its header and its cells.

use super::cells::Row;
use super::field::{Field, LONGEST_HEADER, simplified};
use crate::formula::stat_name;
use crate::input::text::entry::Entry;
use crate::input::text::number::{is_amount, is_no_number, singular};
use itertools::Itertools;

/// Filled cells of a column that are looked at.
pub const SAMPLE: usize = 200;

/// Words that leave a stat what it is, as in `Base Attack`.
const NEUTRAL: &str = "base bonus max maximum min total value val stat stats power point points pts rating mod \
    modifier boost plus phys physical p 最大 基础 基礎 物理";
/// Words that leave a chance what it is, and make something else of hp, damage or armor.
const SHARES: &str = "chance rate pct percent";
/// Words for things other than hp, attack, defence and slots.
const OTHER: &str = "id no num number index idx unnamed key order game version year page icon sprite image name note \
    description desc comment text tag effect source from location town shop sold found drop troop rarity quality \
    element material color colour set for sell sale resale buy price cost gold coin money currency unit reward value \
    weight level lv lvl tier rank stage chapter act zone area floor depth difficulty exp xp experience next count stock quantity qty \
    stack durability use size hand handed req required requirement range ranged reach delay speed spd cooldown time duration \
    turn agi agility luck lck luk dex dexterity int intelligence wis wisdom cha mp mmp sp pp mana magic mag m mat mdf \
    matk mdef spell skill special res resist resistance crit critical accuracy acc hit evasion eva dodge regen heal \
    restore recovery growth mult multiplier scale scaling pierce piercing pen penetration reduction taken type fire \
    ice lightning poison опыт мана вес скорость 経験値 重量 重さ 素早さ 经验 速度";

pub const WEAPON: &str = "weapon";
const WEAPONS: &str = "weapon sword blade sabre saber rapier katana dagger knife knive axe mace club hammer maul flail \
    spear lance pike polearm halberd scythe staff stave rod wand bow sling whip claw gun pistol rifle оружие меч топор \
    лук 武器 剣 斧 槍 杖 弓 arma waffe arme";
const WORN: &str = "armor armour mail robe clothing clothe body chest torso coat cloak cape shield offhand helm helmet \
    hat cap circlet head glove gauntlet bracer bracelet belt leg boot shoe feet ring amulet necklace neck charm \
    accessory accessorie trinket relic gem rune ammo arrow potion consumable броня щит шлем кольцо 防具 盾 鎧 兜 装飾品 \
    armadura escudo rüstung armure";

/// From the least sure.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// As `Strength` for damage. It is only ever suggested.
    Faint,
    /// As `Power` or `Weapon Damage`.
    Likely,
    /// As `ATK Bonus`, or a slip of the pen.
    Plain,
}

fn has(list: &str, word: &str) -> bool {
    let stands_alone = |(at, word): (usize, &str)| {
        (at == 0 || list[..at].ends_with(' '))
            && list[at + word.len()..].chars().next().is_none_or(|c| c == ' ')
    };
    !word.is_empty()
        && [word, singular(word)]
            .iter()
            .any(|word| list.contains(word) && list.match_indices(word).any(stands_alone))
}

/// `base` and `atk` for `baseAtk.0`.
fn words(header: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in header.chars().take(LONGEST_HEADER) {
        spaced.extend((c.is_uppercase() && spaced.ends_with(char::is_lowercase)).then_some(' '));
        spaced.push(c);
    }
    let plain = stat_name(&spaced.replace('%', " pct "));
    plain
        .split(|c: char| c == '_' || c.is_numeric())
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}

/// Other words for a field: the likely, and the faint.
fn hints(field: Field) -> [&'static str; 2] {
    match field {
        Field::Name => ["title label", ""],
        Field::Slot => ["kind class group part", ""],
        Field::Cost => ["value worth gp", "weight"],
        Field::Damage => ["power pow pwr dam offense offence", "strength str might сила"],
        Field::Armor => ["guard protection prot defn dfn ac", "phys toughness"],
        Field::Hp => ["hearts", "vitality vit stamina"],
        Field::Foes => ["members", ""],
        Field::Count => ["", "number num"],
        Field::Wild | Field::Fights => ["encounters random", ""],
        Field::Gear => ["equipment", ""],
        Field::Gold => ["treasure chests", ""],
        Field::Prefer => ["preference", ""],
        _ => ["", ""],
    }
}

/// Whether `text` is one letter off `name`, or the long or short form of it, as `agility` is of `agi`.
pub fn is_slip(text: &str, name: &str) -> bool {
    let is_near = name.len() > 3 && text.get(..1) == name.get(..1) && strsim::osa_distance(text, name) == 1;
    let is_cut = |long: &str, short: &str| short.len() == 3 && long.len() > 4 && long.starts_with(short);
    let digits = |text: &str| text.chars().filter(|c| c.is_numeric()).collect::<String>();
    (is_near || is_cut(text, name) || is_cut(name, text)) && digits(text) == digits(name)
}

/// How much a header looks like the field or the stat called `name`.
pub fn likeness(header: &str, name: &str) -> Option<Likeness> {
    let mut words = words(header);
    let owner =
        words.iter().position(|word| ["player", "hero"].contains(&&**word)).filter(|_| words.len() > 1);
    owner.map(|place| words.remove(place));
    let own_name = name.strip_prefix("player_");
    if own_name.is_some() && owner.is_none() {
        return None;
    }
    let name = simplified(own_name.unwrap_or(name));
    // A stat that the rules call `atk` may be `Attack` in the sheet.
    let field = Field::all().find(|field| field.name() == name);
    let field = field.or_else(|| Field::STATS.into_iter().find(|field| field.rank(&name).is_some()));
    let is_name = |text: &str| text == name || field.is_some_and(|field| field.rank(text).is_some());
    let is_joined = |text: &str| {
        let bare = |word| text.strip_prefix(word).or_else(|| text.strip_suffix(word));
        NEUTRAL.split_ascii_whitespace().filter_map(bare).any(is_name)
    };
    let is_neutral = |word: &String| has(NEUTRAL, word) || (field.is_none() && has(SHARES, word));
    // In `armor_class.base`, the armor is only where the value is kept.
    let is_path = header.rsplit_once('.').is_some_and(|(_, last)| simplified(last) == name);
    let is_other = |word: &String| {
        !is_neutral(word) && (has(OTHER, word) || has(SHARES, word) || (is_a_stat(word) && !is_path))
    };
    let [likely, faint] = field.map(hints).unwrap_or_default();
    let of_run = |(start, end): (usize, usize)| {
        let (run, mut rest) = (words[start..end].concat(), words[..start].iter().chain(&words[end..]));
        let found = match () {
            () if is_name(&run) || is_joined(&run) => Likeness::Plain,
            () if is_slip(&run, &name) && (field.is_none() || !has(OTHER, &run)) => Likeness::Plain,
            () if has(likely, &run) => Likeness::Likely,
            () if has(faint, &run) => Likeness::Faint,
            () => return None,
        };
        match rest.clone().all(is_neutral) {
            true => Some(found),
            false => {
                (!rest.any(|word| is_other(word) && !is_name(word))).then_some(found.min(Likeness::Likely))
            }
        }
    };
    let runs = (0..words.len())
        .flat_map(|start| (start + 1..=words.len().min(start + 3)).map(move |end| (start, end)));
    runs.filter_map(of_run).max()
}

fn is_a_stat(word: &str) -> bool {
    Field::STATS.iter().any(|field| field.rank(word).is_some())
}

/// Whether a header says that it is the player's, as `Hero HP` does.
pub fn is_players(header: &str) -> bool {
    words(header).iter().any(|word| ["player", "hero"].contains(&&**word))
}

/// Whether a header is known to be something other than hp, attack, defence or a slot.
pub fn is_known(header: &str) -> bool {
    let words = words(header);
    words.is_empty() || words.iter().any(|word| has(OTHER, word) || has(SHARES, word))
}

fn last_word_is_in(list: &str, name: &str) -> bool {
    let ends_with = |word: &str| list.split_ascii_whitespace().any(|known| singular(word).ends_with(known));
    words(name).last().is_some_and(|word| has(list, word) || ends_with(word))
}

/// The one slot that a kind of item such as `Longsword` or `heavy armor` shares with its like.
pub fn family(kind: &str) -> Option<&'static str> {
    let words = words(kind);
    let (last, others) = words.split_last()?;
    if last_word_is_in(WEAPONS, kind) {
        return others
            .iter()
            .all(|word| !has("off offhand side sub second secondary", word))
            .then_some(WEAPON);
    }
    // `leg armor` is worn beside a robe.
    let is_plain = others.iter().all(|word| has("light medium heavy cloth leather chain plate", word));
    let families =
        [("armor", "armor armour mail robe clothing clothe"), ("helmet", "helmet helm hat cap circlet")];
    families.into_iter().find(|(_, kinds)| is_plain && has(kinds, last)).map(|(slot, _)| slot)
}

/// Whether a name is a usual one for a slot.
pub fn is_slot(name: &str) -> bool {
    last_word_is_in(WEAPONS, name) || last_word_is_in(WORN, name)
}

/// The first of a column's cells that hold something.
pub fn sample<'a>(heading: &Entry, rows: impl IntoIterator<Item = &'a Row>) -> Vec<&'a str> {
    let cells = rows.into_iter().filter_map(|row| row.cell(heading.column)).map(|cell| &*cell.text);
    cells.filter(|text| !is_no_number(text)).take(SAMPLE).collect()
}

/// Whether most cells are numbers or dice, and not all of them 0.
pub fn are_amounts(cells: &[&str]) -> bool {
    let amounts = cells.iter().filter(|text| is_amount(text)).collect_vec();
    2 * amounts.len() >= cells.len()
        && amounts.iter().any(|text| text.contains(|c: char| c.is_numeric() && c != '0'))
}

/// The column most likely to be the field or the stat `name`. It is only ever suggested.
pub fn likeliest<'a>(
    name: &str,
    holds_numbers: bool,
    headings: impl Iterator<Item = &'a Entry>,
    rows: &[&Row],
) -> Option<&'a Entry> {
    let fitness = |heading: &Entry| {
        let (cells, by_header) = (sample(heading, rows.iter().copied()), likeness(&heading.text, name));
        if holds_numbers {
            return by_header
                .filter(|_| cells.is_empty() || cells.iter().any(|text| is_amount(text)))
                .map(|by| (true, Some(by)));
        }
        let is_words = !cells.is_empty() && !are_amounts(&cells);
        // An id such as `e01` is the last resort for a name.
        let is_prose = cells.iter().any(|text| !text.contains(char::is_numeric))
            && !words(&heading.text).contains(&"id".into());
        let is_name = name == Field::Name.name() && 2 * cells.iter().unique().count() > cells.len();
        (is_words && (by_header.is_some() || is_name)).then_some((is_prose, by_header))
    };
    let fitting = headings.take(SAMPLE).filter_map(|heading| Some((fitness(heading)?, heading)));
    fitting.min_by_key(|(fitness, _)| std::cmp::Reverse(*fitness)).map(|(_, heading)| heading)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_header_is_like_a_stat_unless_a_word_makes_it_something_else() {
        for (name, plain, likely, unlike) in [
            (
                "damage",
                "ATK Bonus,baseAtk,dmg.0,damgae,patk,物理攻撃力",
                "Power,Weapon Damage",
                "AttackDelay,Magic Attack,atk%",
            ),
            ("armor", "P-def,DefenseBoost", "AC,armor_class.base", "Armor Piercing,sp_def,armor_id"),
            ("hp", "Base HP,stats.hit_points", "Hearts", "hp_regen,hpregen,mp"),
            ("might", "mihgt,Might Bonus", "", "weight,light"),
            ("atk", "Attack", "", "attack_speed"),
            ("agi", "Agility", "", "magic"),
            ("crit", "Crit Rate,crit %", "", "crit_damage"),
            ("player_hp", "Hero HP", "", "Base HP"),
        ] {
            for (headers, expected) in
                [(plain, Some(Likeness::Plain)), (likely, Some(Likeness::Likely)), (unlike, None)]
            {
                for header in headers.split_terminator(',') {
                    assert_eq!(likeness(header, name), expected, "{header}");
                }
            }
        }
    }
}
