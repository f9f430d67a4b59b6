//! The fields that sheets hold, and the names that they go by.

/// Characters of a header that tell what it means.
const LONGEST_HEADER: usize = 200;

/// Those after the cost are stats.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    Slot,
    Name,
    /// What a patch's row names: an item, a boss or the player.
    Kind,
    /// What a patch's row changes, and to what.
    Changed,
    Value,
    Foes,
    Level,
    /// The coin that a cost is counted in.
    Coin,
    Cost,
    Damage,
    Armor,
    Hp,
    PlayerHp,
    PlayerDamage,
    PlayerArmor,
}

/// A header without its case, spacing or joining marks.
pub fn simplified(header: &str) -> String {
    header
        .chars()
        .filter(|&c| !c.is_whitespace() && !"_-.:*#".contains(c))
        .take(LONGEST_HEADER)
        .flat_map(char::to_lowercase)
        .collect()
}

/// `base Atk` for `baseAtk`.
fn with_humps_apart(header: &str) -> String {
    let mut spaced = String::new();
    for c in header.chars().take(LONGEST_HEADER) {
        spaced.extend((c.is_uppercase() && spaced.ends_with(char::is_lowercase)).then_some(' '));
        spaced.push(c);
    }
    spaced
}

impl Field {
    /// The fields of shops and rosters that are found by their headers.
    pub const ALL: [Self; 9] = [
        Self::Slot,
        Self::Name,
        Self::Cost,
        Self::Damage,
        Self::Armor,
        Self::Hp,
        Self::PlayerHp,
        Self::PlayerDamage,
        Self::PlayerArmor,
    ];
    pub const STATS: [Self; 3] = [Self::Hp, Self::Damage, Self::Armor];

    pub fn name(self) -> &'static str {
        match self {
            Self::Slot => "slot",
            Self::Name => "name",
            Self::Kind => "kind",
            Self::Changed => "field",
            Self::Value => "value",
            Self::Foes => "foes",
            Self::Level => "level",
            Self::Coin => "coin",
            Self::Cost => "cost",
            Self::Damage => "damage",
            Self::Armor => "armor",
            Self::Hp => "hp",
            Self::PlayerHp => "player_hp",
            Self::PlayerDamage => "player_damage",
            Self::PlayerArmor => "player_armor",
        }
    }

    /// How well a simplified header names this field: 0 for the proper name, and higher for worse.
    pub fn rank(self, header: &str) -> Option<u8> {
        // The last group only counts when nothing better is there, since such columns often mean something else.
        let names: [&[&str]; 3] = match self {
            Self::Slot => [&["slot"], &["type", "category"], &["itemtype"]],
            Self::Name => [&["name"], &["item"], &["itemname", "boss", "bossname", "enemy", "monster"]],
            Self::Kind => [&["kind"], &[], &[]],
            Self::Changed => [&["field"], &["stat"], &[]],
            Self::Value => [&["value"], &["newvalue"], &[]],
            Self::Foes => [&["foes"], &["enemies", "monsters"], &[]],
            Self::Level => [&["level"], &["lv", "lvl"], &["playerlevel"]],
            // A column such as `unit` may mean anything, so this one is only ever chosen.
            Self::Coin => return None,
            Self::Cost => [&["cost"], &["price", "buy", "buyprice", "gold"], &[]],
            Self::Damage => [&["damage"], &["attack", "atk", "att", "dmg"], &["bossdamage"]],
            Self::Armor => [&["armor"], &["armour", "defense", "defence", "def"], &["bossarmor"]],
            Self::Hp => [&["hp"], &["health", "hitpoints", "maxhp"], &["bosshp"]],
            Self::PlayerHp => return Self::Hp.rank(header.strip_prefix("player")?),
            Self::PlayerDamage => return Self::Damage.rank(header.strip_prefix("player")?),
            Self::PlayerArmor => return Self::Armor.rank(header.strip_prefix("player")?),
        };
        let rank = |header| names.iter().position(|group| group.contains(&header)).map(|rank| rank as u8);
        // "Price (gp)" is a cost, but "Damage (%)" is no damage.
        rank(header)
            .or_else(|| rank(header.split_once(['(', '[']).filter(|_| self == Self::Cost)?.0).map(|_| 2))
    }

    pub fn goes_by(self, header: &str) -> bool {
        self.rank(&simplified(header)).is_some()
    }

    pub fn holds_numbers(self) -> bool {
        self >= Self::Cost || [Self::Level, Self::Value].contains(&self)
    }

    /// Whether a header such as `ATK Bonus`, `P-def`, `baseAtk` or `Hero HP` has one of this field's names in it.
    pub fn is_named_in(self, header: &str) -> bool {
        let spaced = with_humps_apart(header);
        let words = || spaced.split(|c: char| !c.is_alphabetic());
        let is_players = words().any(|word| ["player", "hero"].contains(&word.to_lowercase().as_str()));
        let owner = if is_players { "player" } else { "" };
        words().any(|word| self.goes_by(&format!("{owner}{word}")))
    }

    /// The header most likely to be this field. It is only ever suggested.
    pub fn likeliest<'a>(self, headers: impl Iterator<Item = &'a str> + Clone) -> Option<&'a str> {
        let hints = match self {
            Self::Name => "nome nombre nom title label 名前 名称 名稱 имя название",
            Self::Cost => "preço preco precio prix preis custo costo value 価格 价格 цена weight",
            Self::Damage => {
                "ataque attaque angriff attacco dano daño 攻撃力 攻击 атака урон dam power strength"
            }
            Self::Armor => {
                "defesa defensa défense difesa rüstung armadura 防御力 防御 защита броня defn dfn ac phys"
            }
            Self::Hp => "life vida vie leben pv mhp 体力 生命 здоровье",
            _ => "",
        };
        let hinted = hints
            .split_whitespace()
            .find_map(|hint| headers.clone().find(|header| simplified(header) == hint));
        let is_slip = |header: &&str| {
            self.name().len() > 3 && strsim::osa_distance(&simplified(header), self.name()) == 1
        };
        let named = || headers.clone().find(|header| self.is_named_in(header));
        // `costBuy` is surer than `weight`, but `attack speed` is not surer than `power`.
        let surest = if self == Self::Cost { named().or(hinted) } else { hinted.or_else(named) };
        surest.or_else(|| headers.clone().find(is_slip))
    }
}
