//! Run's tables and patterns.
//!
//! No table can make an unfair course: phrases and patterns are proved at every speed that is
//! accepted here, and a stage only chooses among them.

mod classic;
mod hunt;
mod missions;
mod patterns;

use anyhow::{Result, ensure};
use rimekit_build::res::{Res, Row};
use std::path::Path;

const SCENERIES: [&str; 6] = ["Forest", "Dunes", "Cavern", "Glacier", "Sea", "Peak"];
pub const CHASES: [&str; 4] = ["avalanche", "sandworm", "cave_in", "owl"];
const SPEEDS: [f64; 5] = [3.0, 3.5, 4.0, 4.5, 5.0];

pub fn compile(res: &Res, out: &Path) -> Result<()> {
    classic::compile(res, out)?;
    hunt::compile(res, &patterns::compile(res, out)?, out)?;
    missions::compile(res, out)
}

/// The place of a row's speed among those that are proved.
fn pace(row: &Row) -> Result<usize> {
    let speed = row.decimal("speed", 0.0..=99.0)?;
    let unproved =
        || row.fault("speed", format!("courses are proved only at {SPEEDS:?}, not at {speed}"));
    SPEEDS.iter().position(|&proved| proved == speed).ok_or_else(unproved)
}

fn gentle(row: &Row, pace: usize) -> Result<bool> {
    let gentle = row.flag("gentle")?;
    ensure!(!gentle || pace == 0, row.fault("gentle", "gentle courses are proved only at speed 3"));
    Ok(gentle)
}

fn longest_pit(row: &Row) -> Result<i32> {
    let longest_pit = row.number("longest_pit", 0..=8)?;
    ensure!(longest_pit != 1, row.fault("longest_pit", "a pit has at least 2 columns; 0 is none"));
    Ok(longest_pit)
}

/// What a ghost knows a table by. The sum of a source must never change, or stored ghosts are lost.
fn sum(source: &str) -> u16 {
    source.bytes().fold(0, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    /// Compiles Run's files after an edit of one, and returns HUNT's stages.
    fn compiled(name: &str, edit: impl Fn(String) -> String) -> Result<String> {
        crate::with_mod(name, edit(Res::new("../../res", None).text(name)?), |res, out| {
            compile(res, out)?;
            Ok(fs::read_to_string(out.join("run_hunt.rs"))?)
        })
    }

    #[test]
    fn a_spreadsheets_copy_of_hunt_gives_the_same_stages() {
        let resaved = |text: String| {
            text.replace(',', ";").replace('.', ",").replace('\n', "\r\n").to_uppercase()
        };
        assert_eq!(
            compiled("run/hunt.csv", resaved).unwrap(),
            compiled("run/hunt.csv", |text| text).unwrap()
        );
    }

    #[test]
    fn what_is_not_proved_or_not_known_is_refused_with_its_line() {
        for (name, from, to, message) in [
            (
                "run/hunt.csv",
                "0,forest,no,3,yes",
                "0,forest,no,5,no",
                ":2: column `patterns`: `hills` is proved only at speeds 3 to 4",
            ),
            ("run/hunt.csv", ",hills,", ",bees,", ":2: column `patterns`: `bees` is not gentle"),
            (
                "run/hunt.csv",
                ",hills,",
                ",hils,",
                ":2: column `patterns`: `hils` is none of hills, pits",
            ),
            ("run/hunt.csv", ",4,hills,", ",3,hills,", ":2: column `rest`: 3 is outside 4 to 12"),
            (
                "run/missions.csv",
                "2,Bounce on a frog",
                "1,Bounce on a frog",
                ":3: column `number`: 1 is used twice",
            ),
            ("run/patterns.txt", "\n###", "\n#.#", "a mod cannot change the patterns"),
            ("run/patterns.txt", "\n###", "\n#?#", "column 2: `?` stands for nothing"),
        ] {
            let fault = compiled(name, |text| text.replacen(from, to, 1)).unwrap_err().to_string();
            assert!(fault.contains(message), "{fault}");
        }
    }
}
