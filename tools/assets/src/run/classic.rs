//! CLASSIC's score table.

use super::{SCENERIES, gentle, longest_pit, pace, sum};
use crate::director;
use anyhow::Result;
use rimekit_build::res::{Res, Row};
use std::{fs, path::Path};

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
    let sum = sum(&table);
    let source = format!(
        "pub static DIRECTOR: Director<Stage> = {table};\npub const DIRECTOR_SUM: u16 = {sum};\n"
    );
    Ok(fs::write(out.join("run.rs"), source)?)
}

fn stage(row: Row) -> Result<String> {
    let scenery = SCENERIES[row.choice("scenery", &SCENERIES)?];
    let pace = pace(&row)?;
    let gentle = gentle(&row, pace)?;
    let (density, rest) = (row.number("density", 2..=6)?, row.number("rest", 3..=12)?);
    let (meat, longest_pit) = (row.number("meat", 1..=8)?, longest_pit(&row)?);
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

#[cfg(test)]
mod tests {
    use super::*;

    /// Compiles the project's table after an edit.
    fn compiled(edit: impl Fn(String) -> String) -> Result<String> {
        let name = "run/director.csv";
        crate::with_mod(name, edit(Res::new("../../res", None).text(name)?), |res, out| {
            compile(res, out)?;
            Ok(fs::read_to_string(out.join("run.rs"))?)
        })
    }

    #[test]
    fn a_spreadsheets_copy_gives_the_same_stages_and_keeps_ghosts() {
        let resaved = |text: String| text.replace(',', ";").replace('.', ",").to_uppercase();
        assert_eq!(compiled(resaved).unwrap(), compiled(|text| text).unwrap());
    }

    #[test]
    fn a_stage_that_is_not_proved_is_refused_with_its_line() {
        for (first_row, message) in [
            ("0,forest,6,no,4,5,8,0", ":2: column `speed`: courses are proved only at"),
            ("0,forest,4,yes,4,5,8,0", ":2: column `gentle`: gentle courses are proved only"),
            ("0,forest,3,no,4,2,8,0", ":2: column `rest`: 2 is outside 3 to 12"),
            ("0,forest,3,no,4,5,8,1", ":2: column `longest_pit`: a pit has at least 2"),
            ("1,forest,3,no,4,5,8,0", ":2: column `from_score`: the first stage must begin at 0"),
            ("0,forest,3,no,4,5,8,0", ":3: column `from_score`: 0 must be above 0"),
        ] {
            let edit = |text: String| text.replacen('\n', &format!("\n{first_row}\n"), 1);
            let fault = compiled(edit).unwrap_err().to_string();
            assert!(fault.contains(message), "{fault}");
        }
    }
}
