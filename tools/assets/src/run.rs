//! Run's score table.
//!
//! No table can make an unfair course: phrases are proved at every speed that is accepted here,
//! and a stage only chooses among them.

use crate::director;
use anyhow::{Result, ensure};
use rimefang_res::{Res, Row};
use std::{fs, path::Path};

const SCENERIES: [&str; 4] = ["Forest", "Dunes", "Cavern", "Glacier"];
const SPEEDS: [f64; 5] = [3.0, 3.5, 4.0, 4.5, 5.0];
const SETTINGS: [&str; 7] =
    ["scenery", "speed", "gentle", "density", "rest", "meat", "longest_pit"];
/// Each switch, and the faces that it adds to the die.
const SWITCHES: [(&str, &[&str]); 7] = [
    ("shelves", &["Shelf"]),
    ("frogs", &["Frog", "Frog"]),
    ("bees", &["LowBee", "HighBee"]),
    ("walls", &["Wall", "Gorge"]),
    ("logs", &["Log"]),
    ("crumbling", &["Crumble", "Crumble"]),
    ("icicles", &["Icicle", "Icicle"]),
];

pub fn compile(res: &Res, out: &Path) -> Result<()> {
    let columns = [&SETTINGS[..], &SWITCHES.map(|(name, _)| name)].concat();
    let table = director::compile(res, "run/director.csv", &columns, stage)?;
    let sum = table.bytes().fold(0u16, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
    let source = format!(
        "pub static DIRECTOR: Director<Stage> = {table};\npub const DIRECTOR_SUM: u16 = {sum};\n"
    );
    Ok(fs::write(out.join("run.rs"), source)?)
}

fn stage(row: Row) -> Result<String> {
    let scenery = SCENERIES[row.choice("scenery", &SCENERIES)?];
    let speed = row.decimal("speed", 0.0..=99.0)?;
    let unproved =
        || row.fault("speed", format!("courses are proved only at {SPEEDS:?}, not at {speed}"));
    let pace = SPEEDS.iter().position(|&proved| proved == speed).ok_or_else(unproved)?;
    let gentle = row.flag("gentle")?;
    ensure!(!gentle || pace == 0, row.fault("gentle", "gentle courses are proved only at speed 3"));
    let (density, rest) = (row.number("density", 2..=6)?, row.number("rest", 3..=12)?);
    let (meat, longest_pit) = (row.number("meat", 1..=8)?, row.number("longest_pit", 0..=8)?);
    ensure!(longest_pit != 1, row.fault("longest_pit", "a pit has at least 2 columns; 0 is none"));
    let mut features = String::new();
    for (name, pieces) in SWITCHES {
        if row.flag(name)? {
            features.extend(pieces.iter().map(|piece| format!("Piece::{piece}, ")));
        }
    }
    Ok(format!(
        "Stage {{ scenery: Scenery::{scenery}, pace: Pace::ALL[{pace}], longest_pit: {longest_pit}, \
         gentle: {gentle}, density: {density}, rest: {rest}, meat: {meat}, features: &[{features}] }}"
    ))
}
