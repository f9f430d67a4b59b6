//! The flags for colours and the table.

use crate::error::Result;
use crate::game::{Decimal, Potions};
use crate::input::parse_whole;

#[derive(clap::Args)]
#[command(next_help_heading = "Potions")]
pub struct PotionFlags {
    /// How many colours there are, or their names [default: red,blue,green,yellow,gray]
    #[arg(long, value_name = "N|A,B")]
    colors: Option<String>,
    /// The damage of an attack with 1, 2, ... colours, in percent [default: 3,5,10,20,25]
    #[arg(long, value_name = "X,Y", value_delimiter = ',', allow_hyphen_values = true)]
    table: Option<Vec<Decimal>>,
    /// Read the table as prices, and find the cheapest plan
    #[arg(long)]
    minimize: bool,
}

impl PotionFlags {
    pub fn sets_colors(&self) -> bool {
        self.colors.is_some()
    }

    pub fn lay_over(&self, mut potions: Potions) -> Result<Potions> {
        if let Some(colors) = &self.colors {
            let changed = if colors.chars().all(|c| c.is_ascii_digit() || "+-. ".contains(c)) {
                parse_whole(colors).and_then(|count| potions.with_color_count(count.max(0) as usize))
            } else {
                potions.with_colors(colors.split(',').map(|name| name.trim().into()).collect())
            };
            potions = changed.map_err(|error| error.at("--colors"))?;
        }
        if let Some(table) = &self.table {
            potions = potions.with_table(table.clone()).map_err(|error| error.at("--table"))?;
        }
        Ok(if self.minimize { potions.minimizing() } else { potions })
    }
}
