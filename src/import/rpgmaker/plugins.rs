//! Which of a project's plugins change battles. Their text is searched, and never run.

use serde::Deserialize;
use std::fs;
use std::path::Path;

/// The engine's methods that decide a fight. Plugins that only show one have no cause to name them.
const RULES: &str = "makeDamageValue evalDamageFormula applyVariance applyCritical applyGuard calcElementRate \
    itemHit itemEva itemCri makeActionOrders makeSpeed makeActionTimes makeTargets selectAllActions \
    paramBase paramPlus paramRate paramMax traitObjects skillMpCost regenerateHp maxBattleMembers";

#[derive(Deserialize)]
struct Plugin {
    name: String,
    status: bool,
}

fn text(path: &Path) -> Option<String> {
    Some(String::from_utf8_lossy(&fs::read(path).ok()?).into_owned())
}

/// It sets one of those methods, or holds its name as a string, as obfuscated plugins do.
fn changes_rules(source: &str) -> bool {
    let is_set = |after: &str| after.starts_with(['\'', '"']) || after.trim_start().starts_with('=');
    RULES.split(' ').any(|rule| source.split(rule).skip(1).any(is_set))
}

/// The names of those that are on, given the project's `js` folder. One with no source is judged by its name.
pub fn battle_plugins(folder: &Path) -> Option<Vec<String>> {
    let list = text(&folder.join("plugins.js"))?;
    let plugins: Vec<Plugin> = serde_json::from_str(list.get(list.find('[')?..=list.rfind(']')?)?).ok()?;
    let changes_battles = |name: &String| match text(&folder.join(format!("plugins/{name}.js"))) {
        Some(source) => changes_rules(&source),
        None => name.to_lowercase().contains("battle"),
    };
    Some(plugins.into_iter().filter(|one| one.status).map(|one| one.name).filter(changes_battles).collect())
}
