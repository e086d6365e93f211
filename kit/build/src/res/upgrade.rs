//! Brings a mod's table up to date, if it was copied from the last release and the game's has
//! gained columns or rows since.

use super::{
    Res,
    table::{Record, Row, Table},
};
use anyhow::Result;

/// The column by which rows are told apart. A table without it only gains empty columns.
const KEY: &str = "name";

fn find<'a>(table: &'a Table, row: &Row) -> Option<Row<'a>> {
    table.rows().find(|other| other.name(KEY) == row.name(KEY))
}

fn has(table: &Table, column: &str) -> bool {
    table.header.iter().any(|own| own == column)
}

/// A mod's table, which both the game and its last release have too.
pub fn table(res: &Res, name: &str, columns: &[&str]) -> Result<Table> {
    let (old, game) =
        (res.released().table_as_typed(name, &[])?, res.plain().table_as_typed(name, columns)?);
    let needed = Vec::from_iter(columns.iter().copied().filter(|column| has(&old, column)));
    let own = res.table_as_typed(name, &needed)?;
    let new_columns = Vec::from_iter(game.header.iter().filter(|column| !has(&old, column)));
    let is_keyed = [&old, &game, &own].iter().all(|table| has(table, KEY));
    let new_rows = Vec::from_iter(game.rows().filter(|row| is_keyed && find(&old, row).is_none()));
    let is_old = match new_columns[..] {
        [] => 2 * new_rows.iter().filter(|row| find(&own, row).is_some()).count() < new_rows.len(),
        _ => !new_columns.iter().any(|column| has(&own, column)),
    };
    if !is_old {
        return res.table_as_typed(name, columns);
    } else if !is_keyed {
        return Ok(own);
    }
    let header = Vec::from_iter(own.header.iter().chain(new_columns).cloned());
    let mut records =
        Vec::from_iter(own.rows().filter_map(|row| merged(&row, &old, &game, &header)));
    // A table that has kept few of the game's rows is the mod's own, and is not added to.
    let kept = old.rows().filter(|row| find(&own, row).is_some()).count();
    if 2 * kept > old.rows().len() {
        let key = header.iter().position(|column| column == KEY).unwrap_or_default();
        let mut next = 0;
        for row in game.rows() {
            let is_it = |record: &Record| super::table::plain(&record.cells[key]) == row.name(KEY);
            if let Some(place) = records.iter().position(is_it) {
                next = place + 1;
            } else if find(&old, &row).is_none() {
                let cells = header.iter().map(|column| row.text(column)).collect();
                records.insert(next, Record { place: row.record.place.clone(), cells });
                next += 1;
            }
        }
    }
    res.note(name, "it was written for an earlier version, so the game's fills in what is new");
    Ok(Table { header, records })
}

/// A mod's row, with the game's cell wherever it has left the released one alone. A row that it has
/// left alone goes if the game's has gone.
fn merged(row: &Row, old: &Table, game: &Table, header: &[String]) -> Option<Record> {
    let (then, now) = (find(old, row), find(game, row));
    let is_untouched = |column: &str| {
        !has(old, column) || then.is_some_and(|then| are_alike(then.text(column), row.text(column)))
    };
    if then.is_some() && now.is_none() && header.iter().all(|column| is_untouched(column)) {
        return None;
    }
    let cell = |column: &String| match now {
        Some(now) if is_untouched(column) && has(game, column) => now.text(column),
        _ => row.text(column),
    };
    Some(Record { place: row.record.place.clone(), cells: header.iter().map(cell).collect() })
}

/// Whether two cells differ only in what a spreadsheet does to them.
fn are_alike(one: &str, other: &str) -> bool {
    let meant = |cell: &str| match cell {
        "TRUE" => "yes".to_owned(),
        "FALSE" => "no".to_owned(),
        _ => super::plain_number(cell),
    };
    meant(one) == meant(other)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    /// A mod's table as it is read, when the game has added a column and a row and retuned the bat.
    fn read(modded: &str) -> Result<String> {
        let folder = tempfile::tempdir()?;
        for (layer, text) in [
            ("res/_released", "name,health\nrat,1\nbat,2\nimp,3\nogre,9"),
            ("res", "name,health,speed\nrat,1,5\nowl,4,6\nbat,7,8\nogre,9,1"),
            ("mod", modded),
        ] {
            fs::create_dir_all(folder.path().join(layer))?;
            fs::write(folder.path().join(layer).join("foes.csv"), text)?;
        }
        let res = Res::new(folder.path().join("res"), Some(folder.path().join("mod")));
        let columns = ["name", "health", "speed"];
        let table = res.table("foes.csv", &columns)?;
        Ok(Vec::from_iter(table.rows().map(|row| columns.map(|it| row.text(it)).join(",")))
            .join(" "))
    }

    #[test]
    fn an_old_table_keeps_its_changes_and_gains_the_games() -> Result<()> {
        let read_as = read("Health;Name\n20;rat\n2;bat\n3;imp\n30;elk")?;
        assert_eq!(read_as, "rat,20,5 owl,4,6 bat,7,8 elk,30,", "the ogre was taken out");
        Ok(())
    }

    #[test]
    fn a_table_of_today_or_of_the_mods_own_rows_is_used_whole() -> Result<()> {
        assert_eq!(
            read("name,health,speed\nrat,1,5\nbat,2,8\nogre,9,1")?,
            "rat,1,5 bat,2,8 ogre,9,1"
        );
        assert_eq!(read("name,health\nelk,30")?, "elk,30,");
        let fault = read("name,speed\nelk,30").unwrap_err().to_string();
        assert!(fault.ends_with("foes.csv:1: the header has no column `health`"), "{fault}");
        Ok(())
    }
}
