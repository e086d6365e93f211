//! Compiles the Vault's series.

use anyhow::{Result, ensure};
use rimekit_build::res::{Res, Row};
use std::{fmt::Write, fs, ops::RangeInclusive, path::Path};

const FILE: &str = "vault/series.csv";
const PICKS: &str = "vault/picks.csv";
const MOST_PICKS: usize = 256;
/// As many as the save has grades for.
const MOST_VAULTS: usize = 16;
const LONGEST_NAME: usize = 20;
const CHAPTERS: [&str; 4] = ["Frost", "Glass", "Moon", "Amber"];
/// What the screen shows at once.
const MOST_COLUMNS: i32 = 18;
const MOST_ROWS: i32 = 9;
/// The side of a floor of version 0.1.0, whose tables are scaled down.
const OLD_SIDE: i32 = 20;
const NEEDED: [&str; 9] =
    ["name", "rows", "holes", "detour", "most_detour", "islands", "plants", "ghosts", "hunters"];
const NUMBERS: [(&str, RangeInclusive<i32>); 6] = [
    ("islands", 0..=100),
    ("plants", 0..=100),
    ("glaze", 0..=8),
    ("switches", 0..=6),
    ("gates", 0..=8),
    ("ghosts", 0..=6),
];
/// The most spikes that the game gives, though a table of version 0.1.0 may ask for one more.
const MOST_HUNTERS: i32 = 3;

pub fn compile(res: &Res, out: &Path) -> Result<()> {
    Ok(fs::write(out.join("vault_series.rs"), series(res)?)?)
}

fn series(res: &Res) -> Result<String> {
    let table = res.table(FILE, &NEEDED)?;
    let count = table.rows().len();
    ensure!(
        (1..=MOST_VAULTS).contains(&count),
        res.fault(FILE, 1, format!("{count} Vaults; a series has 1 to {MOST_VAULTS}"))
    );
    let (mut plans, mut chapter) = (String::new(), 1);
    for (row, picks) in table.rows().zip(picks(res)?) {
        if !row.text("chapter").is_empty() {
            // The rows of a merged table may come in any order, but no chapter opens twice.
            chapter = row.number("chapter", 1..=CHAPTERS.len() as i32)?.max(chapter);
        }
        plans += &plan(res, &row, CHAPTERS[chapter as usize - 1])?;
        writeln!(plans, ", picks: &{picks:?} }},")?;
    }
    Ok(format!("[{plans}]"))
}

/// The seeds that each Vault of a series is dealt from.
fn picks(res: &Res) -> Result<[Vec<u16>; MOST_VAULTS]> {
    let mut picks = [const { Vec::new() }; _];
    for row in res.table(PICKS, &["number", "seeds"])?.rows() {
        let seeds = &mut picks[row.number("number", 1..=MOST_VAULTS as i32)? as usize - 1];
        for word in row.text("seeds").split_whitespace() {
            let fault = |_| row.fault("seeds", format!("`{word}` is no number from 0 to 65535"));
            seeds.push(word.parse().map_err(fault)?);
        }
        ensure!(seeds.len() <= MOST_PICKS, row.fault("seeds", format!("more than {MOST_PICKS}")));
    }
    Ok(picks)
}

/// The columns, rows and holes of a floor. One that the screen cannot hold keeps its share of holes.
fn size(res: &Res, row: &Row) -> Result<[i32; 3]> {
    let columns = match row.text("columns") {
        "" => MOST_COLUMNS,
        _ => row.number("columns", 12..=MOST_COLUMNS)?,
    };
    let (typed_rows, mut holes) =
        (row.number("rows", 6..=OLD_SIDE)?, row.number("holes", 0..=180)?);
    let rows = typed_rows.min(MOST_ROWS);
    let area = columns * rows;
    if typed_rows > rows || 2 * holes > area {
        let old_rows = if typed_rows > rows { typed_rows } else { OLD_SIDE };
        holes = (holes * area / (OLD_SIDE * old_rows)).min(area / 2);
        let name = row.text("name");
        res.note(FILE, format!("{name} is scaled to {columns} x {rows} tiles with {holes} holes"));
    }
    Ok([columns, rows, holes])
}

/// Its literal, which is left open for the picks.
fn plan(res: &Res, row: &Row, chapter: &str) -> Result<String> {
    let name = crate::words::sentence(row, "name", LONGEST_NAME)?;
    let [columns, rows, holes] = size(res, row)?;
    let mut plan = format!("Plan {{ name: {name:?}, chapter: Chapter::{chapter}");
    write!(plan, ", columns: {columns}, rows: {rows}, holes: {holes}")?;
    for (column, range) in NUMBERS {
        write!(plan, ", {column}: {}", row.number(column, range)?)?;
    }
    // A table of 0.1.0 is merged with the game's cell by cell, so its pairs may no longer agree.
    let detour = row.number("detour", 0..=60)?;
    let most_detour = row.number("most_detour", 0..=80)?.max(detour);
    let hunters = row.number("hunters", 0..=4)?.min(MOST_HUNTERS);
    write!(plan, ", detour: {detour}, most_detour: {most_detour}, hunters: {hunters}")?;
    let hourglass = row.number("hourglass", 0..=1)? == 1;
    write!(plan, ", hourglass: {hourglass}")?;
    let [switches, gates] = [row.number("switches", 0..=8)?, row.number("gates", 0..=8)?];
    ensure!(
        (switches == 0) == (gates == 0),
        row.fault("switches", "a Vault has both `switches` and `gates`, or neither")
    );
    ensure!(
        !hourglass || gates + row.number("ghosts", 0..=6)? > 0,
        row.fault("hourglass", "it needs `gates` or `ghosts` to be spent on")
    );
    Ok(plan)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(rows: &str) -> Result<String> {
        let header = "Name;Rows;Holes;Detour;Most detour;Islands;Plants;Ghosts;Hunters\r\n";
        crate::with_mod(FILE, format!("{header}{rows}"), |res, _| series(res))
    }

    #[test]
    fn an_edited_table_of_the_first_release_keeps_its_edits_and_gains_the_new_vaults() {
        let released = include_str!("../../../res/_released/vault/series.csv");
        let edited = released
            .replace("Winter's Root,20,165,20,80,10,6,4,3", "Winter's Root,20,165,30,80,10,6,4,4");
        let mut lines = Vec::from_iter(edited.lines());
        lines.swap(2, 7);
        let plans = crate::with_mod(FILE, lines.join("\n"), |res, _| series(res)).unwrap();
        assert_eq!(plans.lines().count(), 13, "{plans}");
        assert!(plans.contains("detour: 30, most_detour: 30, hunters: 3"), "{plans}");
    }

    #[test]
    fn picks_go_to_their_vault_or_are_refused_with_their_place() {
        let read =
            |rows| crate::with_mod(PICKS, format!("Number;Seeds\n{rows}"), |res, _| picks(res));
        assert_eq!(read("2; 7  65535").unwrap()[..2], [vec![], vec![7, 65535]]);
        let error = read("2;7 C385").unwrap_err().to_string();
        assert!(error.contains(":2: column `seeds`: `C385` is no number"), "{error}");
    }

    #[test]
    fn a_row_becomes_a_plan_or_a_fault_with_its_place() {
        let plans = read("Wolf’s Way;20;150;8;20;10;6;4;2").unwrap();
        assert!(plans.contains(r#""Wolf's Way", chapter: Chapter::Frost"#), "{plans}");
        assert!(plans.contains("columns: 18, rows: 9, holes: 60"), "{plans}");
        for (rows, fault) in [
            ("A;21;150;8;20;10;6;4;2", ":2: column `rows`: 21 is outside 6 to 20"),
            ("A;20;150;8;20;10;6;4;5", ":2: column `hunters`: 5 is outside 0 to 4"),
            ("Éclair;20;150;8;20;10;6;4;2", ":2: column `name`"),
            ("", ":1: 0 Vaults"),
        ] {
            let error = read(rows).unwrap_err().to_string();
            assert!(error.contains(fault), "{error}");
        }
    }
}
