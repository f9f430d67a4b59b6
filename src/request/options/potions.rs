//! The options for colours and the table.

use crate::error::Result;
use crate::game::{Decimal, Potions};
use crate::input::parse_whole;
use crate::request::form::{Form, Options, text};

pub struct PotionOptions {
    colors: Option<String>,
    table: Vec<Decimal>,
    minimize: bool,
}

impl Options for PotionOptions {
    fn read(form: &mut Form) -> Self {
        form.heading("Potions");
        Self {
            colors: form
                .flag(
                    "colors",
                    "N|A,B",
                    "How many colours there are, or their names [default: red,blue,green,yellow,gray]",
                )
                .one(text),
            table: form
                .flag(
                    "table",
                    "X,Y",
                    "The damage of an attack with 1, 2, ... colours, in percent [default: 3,5,10,20,25]",
                )
                .list(str::parse),
            minimize: form.switch("minimize", "Read the table as prices, and find the cheapest plan"),
        }
    }
}

impl PotionOptions {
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
        if !self.table.is_empty() {
            potions = potions.with_table(self.table.clone()).map_err(|error| error.at("--table"))?;
        }
        Ok(if self.minimize { potions.minimizing() } else { potions })
    }
}
