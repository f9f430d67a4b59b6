//! The fields that sheets hold, and the names that they go by.

use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;

/// Characters of a header that tell what it means.
pub const LONGEST_HEADER: usize = 200;

/// Those from the value on hold numbers, and those after the cost are stats.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    Slot,
    Name,
    /// The coin that a cost is counted in.
    Coin,
    /// The members who may take an item.
    For,
    Gear,
    Member,
    Foes,
    Party,
    Loadout,
    Move,
    Target,
    When,
    Prefer,
    Area,
    Wild,
    Boss,
    /// What a patch's row names: an item, a boss or the player.
    Kind,
    /// What a patch's row changes, and to what.
    Changed,
    Value,
    Level,
    Count,
    Wave,
    Fights,
    Cost,
    Damage,
    Armor,
    Hp,
    PlayerHp,
    PlayerDamage,
    PlayerArmor,
    Exp,
    Gold,
}

/// Each field's own name, and then its other names from the surest down, with a comma between ranks.
/// A later rank only counts when nothing better is there, since such columns may mean something else.
const NAMES: [(Field, &str); 32] = [
    (
        Field::Slot,
        "slot, type category, itemtype, equipmenttype equiptype geartype equipmentslot equipslot gearslot itemslot \
         slottype itemcategory слот тип категория 種類 種別 部位 タイプ 装備タイプ 类型 類型 tipo typ kategorie categoria \
         categoría catégorie emplacement",
    ),
    (
        Field::Name,
        "name, item, itemname boss bossname enemy monster, enemyname monstername foename weaponname armorname \
         displayname nome nombre nom 名前 名称 名稱 名字 이름 имя название наименование",
    ),
    // A column such as `unit` may mean anything, so this one is only ever chosen.
    (Field::Coin, "coin"),
    (Field::For, "for, usableby equippableby wearers"),
    (Field::Gear, "gear, startinggear startingequipment"),
    (Field::Member, "member, hero character actor, name who"),
    (Field::Foes, "foes, enemies monsters, foe enemy monster"),
    (Field::Party, "party"),
    (Field::Loadout, "loadout"),
    (Field::Move, "move, action skill ability"),
    (Field::Target, "target"),
    (Field::When, "when, condition if"),
    (Field::Prefer, "prefer"),
    (Field::Area, "area, zone region location, name"),
    (Field::Wild, "wild, enemies monsters foes"),
    (Field::Boss, "boss"),
    (Field::Kind, "kind"),
    (Field::Changed, "field, stat"),
    (Field::Value, "value, newvalue"),
    (
        Field::Level,
        "level, lv lvl, playerlevel, уровень レベル 等级 等級 레벨 nivel nível niveau livello stufe",
    ),
    (Field::Count, "count, quantity qty amount, enemycount foecount monstercount"),
    (Field::Wave, "wave"),
    (Field::Fights, "fights, battles"),
    (
        Field::Cost,
        "cost, price buy buyprice gold, , preço preco precio prix preis prezzo custo costo coût 价格 價格 価格 値段 가격 цена \
         стоимость",
    ),
    (
        Field::Damage,
        "damage, attack atk att dmg, bossdamage, ataque attaque angriff attacco dano daño danno dégâts schaden 攻撃 攻撃力 \
         こうげき 攻击 攻击力 攻擊 攻擊力 공격력 атака урон",
    ),
    (
        Field::Armor,
        "armor, armour defense defence def, bossarmor, defesa defensa défense difesa verteidigung rüstung armadura \
         armure 防御 防御力 守備力 ぼうぎょ 防禦 防禦力 방어력 защита броня",
    ),
    (
        Field::Hp,
        "hp, health hitpoints maxhp, bosshp, mhp hpmax maxhealth healthpoints life vida salud vie pv leben \
         lebenspunkte 体力 最大hp 生命 生命值 血量 체력 здоровье жизнь хп",
    ),
    (Field::PlayerHp, "player_hp"),
    (Field::PlayerDamage, "player_damage"),
    (Field::PlayerArmor, "player_armor"),
    (Field::Exp, "exp, xp experience, totalexp totalxp expreward xpreward rewardexp опыт 経験値 经验"),
    (Field::Gold, "gold, money coins gp, goldreward rewardgold"),
];

/// For each field, the rank of each of its names. Every cell of many rows is tried as a header.
static RANKS: LazyLock<[FxHashMap<&str, usize>; NAMES.len()]> = LazyLock::new(|| {
    NAMES.map(|(field, _)| {
        let ranks = field.ranks().enumerate();
        ranks.flat_map(|(rank, names)| names.split_ascii_whitespace().map(move |name| (name, rank))).collect()
    })
});

/// A header without its case, spacing or joining marks.
pub fn simplified(header: &str) -> String {
    let plain = if header.is_ascii() {
        Cow::Borrowed(header)
    } else {
        header.nfkc().take(4 * LONGEST_HEADER).collect()
    };
    let kept =
        plain.chars().filter(|&c| !c.is_whitespace() && !matches!(c, '_' | '-' | '.' | ':' | '*' | '#'));
    kept.take(LONGEST_HEADER).flat_map(char::to_lowercase).collect()
}

impl Field {
    pub const STATS: [Self; 3] = [Self::Hp, Self::Damage, Self::Armor];

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        NAMES.iter().map(|(field, _)| *field)
    }

    fn ranks(self) -> impl Iterator<Item = &'static str> {
        NAMES[self as usize].1.split(',')
    }

    pub fn name(self) -> &'static str {
        self.ranks().next().unwrap_or_default()
    }

    /// How well a simplified header names this field: 0 for the proper name, and higher for worse.
    pub fn rank(self, header: &str) -> Option<usize> {
        let rank = |header: &str| RANKS[self as usize].get(header).copied();
        match self {
            Self::Coin => None,
            Self::PlayerHp => Self::Hp.rank(header.strip_prefix("player")?),
            Self::PlayerDamage => Self::Damage.rank(header.strip_prefix("player")?),
            Self::PlayerArmor => Self::Armor.rank(header.strip_prefix("player")?),
            // "Price (gp)" is a cost, but "Damage (%)" is no damage.
            Self::Cost => rank(header).or_else(|| Some(rank(header.split_once(['(', '['])?.0)?.max(2))),
            // A list may be spread over columns, as `enemy1` or `foes.0.name`.
            _ if self.is_list() => {
                rank(header).or_else(|| Some(rank(header.split_once(char::is_numeric)?.0)? + 4))
            }
            _ => rank(header),
        }
    }

    pub fn goes_by(self, header: &str) -> bool {
        self.rank(&simplified(header)).is_some()
    }

    pub fn holds_numbers(self) -> bool {
        self >= Self::Value
    }

    pub fn is_stat(self) -> bool {
        self > Self::Cost
    }

    /// Whether it holds several names.
    pub fn is_list(self) -> bool {
        [Self::For, Self::Gear, Self::Member, Self::Foes, Self::Party, Self::Wild].contains(&self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_field_has_its_own_row_of_simplified_names() {
        for (place, field) in Field::all().enumerate() {
            assert_eq!(field as usize, place);
            let others = field.ranks().skip(1).flat_map(str::split_whitespace);
            others.for_each(|name| assert_eq!(simplified(name), name));
        }
    }
}
