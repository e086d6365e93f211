//! Compiles the Den's tables and room plans.

mod checks;
mod foes;
mod hooks;
mod items;
mod outline;
mod rooms;
#[cfg(test)]
mod tests;
mod wolves;

use crate::director;
use anyhow::{Result, ensure};
use rimekit_build::res::Res;
use std::{fs, path::Path};

pub fn compile(res: &Res, out: &Path) -> Result<()> {
    let foes = foes::read(res)?;
    fs::write(out.join("den_foes.rs"), foes.to_rust())?;
    fs::write(out.join("den_rooms.rs"), rooms::compile(res, &foes)?)?;
    fs::write(out.join("den_items.rs"), items::compile(res)?)?;
    fs::write(out.join("den_wolves.rs"), wolves::compile(res)?)?;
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
