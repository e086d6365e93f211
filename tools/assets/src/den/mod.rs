//! Compiles the Den's tables and room plans.

mod foes;
mod items;
mod outline;
mod rooms;
#[cfg(test)]
mod tests;

use crate::director;
use anyhow::{Result, ensure};
use rimefang_res::{Res, Row};
use std::{fs, path::Path};

pub fn compile(res: &Res, out: &Path) -> Result<()> {
    let breeds = foes::read(res)?;
    fs::write(out.join("den_foes.rs"), foes::to_rust(&breeds))?;
    fs::write(out.join("den_rooms.rs"), rooms::compile(res, &breeds)?)?;
    fs::write(out.join("den_items.rs"), items::compile(res)?)?;
    Ok(fs::write(out.join("den_director.rs"), mixes(res)?)?)
}

fn mixes(res: &Res) -> Result<String> {
    const COLUMNS: [&str; 4] = ["easy", "medium", "hard", "champions"];
    director::compile(res, "den/director.csv", &COLUMNS, |row| {
        let [easy, medium, hard, champions] = COLUMNS.map(|column| row.number(column, 0..=16));
        let (easy, medium, champions) = (easy?, medium?, champions?);
        ensure!(
            easy + medium + hard? == 16,
            row.fault("hard", "easy, medium and hard must add up to 16")
        );
        Ok(format!("Mix {{ easy: {easy}, medium: {medium}, champions: {champions} }}"))
    })
}

/// Text as the font shows it.
fn words(row: &Row, column: &str, longest: usize) -> Result<String> {
    let text = row.text(column).to_uppercase();
    ensure!(
        text.chars().all(|letter| (' '..='_').contains(&letter)),
        row.fault(column, "the font has only plain letters, digits and signs")
    );
    ensure!(
        (1..=longest).contains(&text.len()),
        row.fault(column, format!("it must have 1 to {longest} letters"))
    );
    Ok(text)
}

/// `mini_boss` as `MiniBoss`.
fn variant(name: &str) -> String {
    name.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}
