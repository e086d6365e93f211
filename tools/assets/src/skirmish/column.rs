//! The kinds of cell in the Skirmish's tables, and the Rust that each becomes.

use super::{FIGHTERS, Schema, Tables, checks};
use crate::words::{sentence, variant};
use anyhow::{Result, ensure};
use rimekit_build::res::Row;

const MOST_FOES: usize = 12;
const ROOMY_PLACES: usize = 2;

pub enum Column {
    /// Words for the screen, up to a length.
    Text(usize),
    Number(i32, i32),
    Flag,
    /// An enum's name, and its variants apart by spaces.
    Variant(&'static str, &'static str),
    /// The name of a row in another table.
    Link(&'static Schema),
    Optional(&'static Column),
    /// With what an empty cell means.
    Or(&'static Column, &'static str),
    /// Such as `Toad + 3 Imp/Bat`, where the seed chooses among the names that a `/` joins.
    Foes,
}

impl Column {
    pub fn rust(&self, row: &Row, column: &str, tables: &Tables) -> Result<String> {
        Ok(match self {
            Self::Text(longest) => format!("{:?}", sentence(row, column, *longest)?),
            Self::Number(least, most) => row.number(column, *least..=*most)?.to_string(),
            Self::Flag => row.flag(column)?.to_string(),
            Self::Variant(name, variants) => {
                let variants: Vec<_> = variants.split(' ').collect();
                match variants[row.choice(column, &variants)?] {
                    "self" => format!("{name}::Itself"),
                    chosen => format!("{name}::{}", variant(chosen)),
                }
            }
            Self::Link(schema) => {
                format!("{}Id({})", schema.row, row.choice(column, &tables.names(schema))?)
            }
            Self::Optional(_) if row.text(column).is_empty() => "None".to_owned(),
            Self::Optional(inner) => format!("Some({})", inner.rust(row, column, tables)?),
            Self::Or(_, rust) if row.text(column).is_empty() => (*rust).to_owned(),
            Self::Or(inner, _) => inner.rust(row, column, tables)?,
            Self::Foes => foes(row, column, tables)?,
        })
    }
}

fn foes(row: &Row, column: &str, tables: &Tables) -> Result<String> {
    let names = tables.names(&FIGHTERS);
    let fighters: Vec<_> = tables.rows(&FIGHTERS).collect();
    let breed = |name: &str, roomy| {
        let index = row.choice_in(column, name, &names)?;
        checks::fits(&fighters[index], roomy).map_err(|cause| row.fault(column, cause))?;
        Ok(format!("BreedId({index})"))
    };
    let mut foes = Vec::new();
    for group in row.text(column).split('+').map(str::trim) {
        let choices = group.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let digits = &group[..group.len() - choices.len()];
        let count = if digits.is_empty() { 1 } else { digits.parse().unwrap_or(usize::MAX) };
        ensure!(
            (1..=MOST_FOES - foes.len()).contains(&count),
            row.fault(column, format!("a fight has 1 to {MOST_FOES} foes"))
        );
        let roomy = foes.len() + count <= ROOMY_PLACES;
        let choices =
            choices.split('/').map(|name| breed(name, roomy)).collect::<Result<Vec<_>>>()?;
        foes.extend(std::iter::repeat_n(format!("&[{}]", choices.join(", ")), count));
    }
    Ok(format!("&[{}]", foes.join(", ")))
}
