//! The colours, the table of attacks, and potions for sale.

use super::{Decimal, binomial};
use crate::error::{Result, bail, error};
use crate::limits;
use crate::words::{counted, grouped, quoted};
use itertools::Itertools;

/// The colours of potions, and what an attack of each size is worth.
#[derive(Debug, Clone)]
pub struct Potions {
    pub(crate) colors: Vec<String>,
    pub(crate) table: Vec<Decimal>,
    pub(crate) minimize: bool,
}

impl Potions {
    /// `table[k - 1]` is the damage of an attack with `k` colours. Both lists need 1 to 64 entries.
    pub fn new<S: Into<String>>(
        colors: impl IntoIterator<Item = S>,
        table: impl IntoIterator<Item = Decimal>,
    ) -> Result<Self> {
        Self::classic()
            .with_colors(colors.into_iter().map(Into::into).collect())?
            .with_table(table.into_iter().collect())
    }

    /// Reads the table as prices: the best plan is then the cheapest.
    #[must_use]
    pub fn minimizing(mut self) -> Self {
        self.minimize = true;
        self
    }

    pub(crate) fn with_colors(mut self, colors: Vec<String>) -> Result<Self> {
        check_length(colors.len(), "colour")?;
        if let Some(twice) = colors.iter().duplicates_by(|name| name.to_lowercase()).next() {
            bail!("the colour {} is listed twice; give each colour its own name", quoted(twice));
        }
        for name in &colors {
            let lower = name.to_lowercase();
            let totals = ["potions", "damage", "greedy_damage", "cost", "greedy_cost", "plan"];
            if totals.contains(&lower.as_str())
                || lower.strip_prefix("attacks_of_").is_some_and(|size| size.parse::<u32>().is_ok())
            {
                bail!("the colour {} has the name of a column; rename it", quoted(name));
            }
            if name.is_empty() {
                bail!("a colour has no name; name it, or remove the stray comma");
            }
        }
        self.colors = colors;
        Ok(self)
    }

    /// Keeps the first `count` colours, adding `color6` and so on if there are too few.
    pub(crate) fn with_color_count(self, count: usize) -> Result<Self> {
        check_length(count, "colour")?;
        let name = |index| self.colors.get(index).cloned().unwrap_or_else(|| format!("color{}", index + 1));
        let colors = (0..count).map(name).collect();
        self.with_colors(colors)
    }

    pub(crate) fn with_table(mut self, table: Vec<Decimal>) -> Result<Self> {
        check_length(table.len(), "table value")?;
        self.table = table;
        Ok(self)
    }

    /// What follows a table value in prose.
    pub(crate) fn unit(&self) -> &'static str {
        if self.minimize { "" } else { "%" }
    }

    /// What the totals are called.
    pub(crate) fn total_name(&self) -> &'static str {
        if self.minimize { "cost" } else { "damage" }
    }
}

fn check_length(length: usize, noun: &str) -> Result<()> {
    if !(1..=limits::COLORS).contains(&length) {
        bail!("{} is outside the limit; give 1 to {}", counted(length, noun), limits::COLORS);
    }
    Ok(())
}

/// Potions for sale beside the gear.
#[derive(Debug, Clone)]
pub struct PotionShop {
    /// One for all colours, or one for each.
    pub prices: Vec<Decimal>,
    pub stock: u32,
}

impl PotionShop {
    pub const DEFAULT_STOCK: u32 = 2;

    pub fn price(&self, color: usize) -> Decimal {
        self.prices[color % self.prices.len()]
    }

    pub fn inventory_count(&self, potions: &Potions) -> Option<u128> {
        (u128::from(self.stock) + 1).checked_pow(potions.colors.len() as u32)
    }

    pub fn check(&self, potions: &Potions) -> Result<()> {
        let colors = potions.colors.len();
        if potions.minimize {
            let error = error!(
                "minimising cannot go with a potion price, since potions in a fight deal damage; drop one of them"
            );
            return Err(error.flags("--minimize, --potion-price"));
        }
        if ![1, colors].contains(&self.prices.len()) {
            let (prices, colors) = (counted(self.prices.len(), "potion price"), counted(colors, "colour"));
            let error = error!("there are {prices} for {colors}; give one price, or one for each colour");
            return Err(error.flags("--potion-price"));
        }
        if binomial(u128::from(self.stock) + colors as u128, colors as u128)
            .is_none_or(|shapes| shapes > limits::STOCK_SHAPES)
        {
            let error = error!(
                Limit: "a stock of {} in {} is past the limit of {} sorted inventories; lower the stock or the colours",
                self.stock,
                counted(colors, "colour"),
                grouped(limits::STOCK_SHAPES)
            );
            return Err(error.flags("--potion-stock, --colors"));
        }
        Ok(())
    }
}
