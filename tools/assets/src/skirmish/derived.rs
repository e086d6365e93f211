//! Fields that no cell holds as they are: a row's name in saves, and words made from its numbers.

use super::{FIGHTS, Tables};
use anyhow::Result;
use rimekit_build::res::Row;

/// The letters of a line of a panel.
const WIDTH: usize = 36;
const STEPS: i32 = 12;

pub fn key(row: &Row, _: &Tables) -> Result<String> {
    Ok(format!("key: Name::of({:?})", row.text("name")))
}

/// Stands for the foes of a fight that its line has no room for.
const MORE: &str = "more";

/// Joins as many of the parts as fit a line, and leaves the rest.
fn line(parts: &mut Vec<String>) -> String {
    let fits = (0..=parts.len()).rev().find(|&count| parts[..count].join(" ").len() <= WIDTH);
    Vec::from_iter(parts.drain(..fits.unwrap_or(0))).join(" ")
}

/// A buff explains itself from its numbers, so that no edit leaves its words behind.
pub fn buff(row: &Row, _: &Tables) -> Result<String> {
    let number = |column| row.number(column, -99..=99);
    let share = |eighths: i32| (eighths.abs() * 25 + 1) / 2;
    let (speed, might, guard) = (number("speed")?, number("might")?, number("guard")?);
    let (dodge, amount) = (number("dodge")?, number("amount")?);
    let way = |more: bool| if more { "more" } else { "less" };
    let unless = if row.flag("frontal")? { " unless flanked" } else { "" };
    let dodges = match dodge {
        32 => "Dodges all but flanks.".to_owned(),
        16 => "Dodges 1 blow in 2.".to_owned(),
        _ => format!("Dodges {dodge} blows in 32."),
    };
    let when = match row.name("when").as_str() {
        "dodge" => "On a dodge",
        "hit" => "On a hit",
        "hurt" => "When bitten",
        "death" => "As it falls",
        _ => "Each round",
    };
    let whom = match (row.name("to").as_str(), row.name("when").as_str()) {
        ("other", "hit") => "its target",
        ("other", "death") => "its killer",
        ("other", _) => "the attacker",
        ("friends", _) => "its side",
        ("foes", _) => "each enemy",
        _ => "it",
    };
    let effect = match row.name("does").as_str() {
        "damage" => format!("{when} {whom} takes {amount}."),
        "heal" => format!("{when} {whom} heals {amount}."),
        "shield" => format!("{when} {whom} shields {amount}."),
        _ => format!("{when} it leaves {}.", row.text("summons")),
    };
    let parts = [
        (speed != 0, format!("Speed {speed:+}.")),
        (might != 0, format!("Deals {}% {}.", share(might), way(might > 0))),
        (guard != 0, format!("Takes {}% {}{unless}.", share(guard), way(guard < 0))),
        (dodge != 0, dodges),
        (row.flag("stuns")?, "Loses its next turn.".to_owned()),
        (row.flag("steady")?, "Cannot be dazed.".to_owned()),
        (!row.text("when").is_empty(), effect),
    ];
    let mut parts = Vec::from_iter(parts.into_iter().filter_map(|(has, part)| has.then_some(part)));
    Ok(format!("text: {:?}", [(); 2].map(|()| line(&mut parts))))
}

/// A fight with no steps of its own takes those of its place among the rows.
pub fn fight(row: &Row, tables: &Tables) -> Result<String> {
    let mut first = row.number("first", 0..=STEPS)?;
    let mut last = row.number("last", 0..=STEPS)?.max(first);
    if first == 0 {
        let alike = tables.rows(&FIGHTS).filter(|other| other.name("place") == row.name("place"));
        let count = alike.clone().count() as i32;
        let nth = alike.take_while(|other| other.name("name") != row.name("name")).count() as i32;
        first = 1 + if row.name("place") == "den" { nth } else { nth * STEPS / count };
        last = if row.name("place") == "den" { first } else { (nth + 1) * STEPS / count };
    }
    let mut groups = Vec::from_iter(row.text("foes").split('+').map(|it| it.trim().to_owned()));
    let roster = |groups: &[String]| groups.join(", ");
    while roster(&groups).len() > WIDTH {
        groups.retain(|group| group != MORE);
        groups.pop();
        groups.push(MORE.to_owned());
    }
    let roster = roster(&groups);
    Ok(format!("first: {first}, last: {}, roster: {roster:?}", last.max(first)))
}
