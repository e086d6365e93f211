//! Compiles the Vault's series.

use anyhow::{Result, ensure};
use rimekit_build::res::{Res, Row};
use std::{fmt::Write, fs, ops::RangeInclusive, path::Path};

const FILE: &str = "vault/series.csv";
/// The screen shows a Vault's number as one digit.
const MOST_VAULTS: usize = 9;
const LONGEST_NAME: usize = 20;
const NUMBERS: [(&str, RangeInclusive<i32>); 8] = [
    ("rows", 6..=20),
    ("holes", 0..=180),
    ("detour", 0..=60),
    ("most_detour", 0..=80),
    ("islands", 0..=100),
    ("plants", 0..=100),
    ("ghosts", 0..=4),
    ("hunters", 0..=4),
];

pub fn compile(res: &Res, out: &Path) -> Result<()> {
    Ok(fs::write(out.join("vault_series.rs"), series(res)?)?)
}

fn series(res: &Res) -> Result<String> {
    let columns: Vec<_> = NUMBERS.iter().map(|(column, _)| *column).chain(["name"]).collect();
    let table = res.table(FILE, &columns)?;
    let count = table.rows().len();
    ensure!(
        (1..=MOST_VAULTS).contains(&count),
        res.fault(FILE, 1, format!("{count} Vaults; a series has 1 to {MOST_VAULTS}"))
    );
    Ok(format!("[{}]", table.rows().map(plan).collect::<Result<String>>()?))
}

fn plan(row: Row) -> Result<String> {
    let name = crate::words::shown(&row, "name", LONGEST_NAME)?;
    let mut plan = format!("Plan {{ name: {name:?}");
    for (column, range) in NUMBERS {
        write!(plan, ", {column}: {}", row.number(column, range)?)?;
    }
    row.number("detour", 0..=row.number("most_detour", 0..=80)?)?;
    row.number("hunters", 0..=row.number("ghosts", 0..=4)?)?;
    Ok(plan + " },\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(rows: &str) -> Result<String> {
        let header = "Name;Rows;Holes;Detour;Most detour;Islands;Plants;Ghosts;Hunters\r\n";
        crate::with_mod(FILE, format!("{header}{rows}"), |res, _| series(res))
    }

    #[test]
    fn a_row_becomes_a_plan_or_a_fault_with_its_place() {
        let plans = read("Wolf’s Way;20;150;8;20;10;6;4;2").unwrap();
        assert!(plans.contains(r#"name: "WOLF'S WAY", rows: 20, holes: 150"#), "{plans}");
        for (rows, fault) in [
            ("A;21;150;8;20;10;6;4;2", ":2: column `rows`: 21 is outside 6 to 20"),
            ("A;20;150;8;20;10;6;1;2", ":2: column `hunters`: 2 is outside 0 to 1"),
            ("Éclair;20;150;8;20;10;6;4;2", ":2: column `name`"),
            ("", ":1: 0 Vaults"),
        ] {
            let error = read(rows).unwrap_err().to_string();
            assert!(error.contains(fault), "{error}");
        }
    }
}
