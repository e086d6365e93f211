//! `den/items.csv`: one row for each item.

use crate::words::{shown, variant};
use anyhow::{Result, ensure};
use rimekit_build::res::{Res, Row};

const FILE: &str = "den/items.csv";
/// A save has a bit for each.
const MOST_ITEMS: usize = 64;
const STATS: [&str; 5] = ["hearts", "speed", "damage", "range", "rate"];
const OTHERS: [&str; 10] =
    ["name", "says", "pool", "wins", "power", "event", "effect", "amount", "chance", "charge"];
const POOLS: [&str; 4] = ["treasure", "shop", "boss", "dark"];
const POWERS: [&str; 14] = [
    "", "charge", "bombs", "beam", "ring", "pierce", "homing", "split", "shield", "frost", "twin",
    "flight", "map", "revive",
];
const EVENTS: [&str; 8] = ["", "pickup", "shot", "hit", "kill", "hurt", "clear", "use"];
/// Each with its greatest amount.
const EFFECTS: [(&str, i32); 12] = [
    ("heal", 24),
    ("coins", 99),
    ("bombs", 99),
    ("keys", 99),
    ("nova", 8),
    ("spark", 4),
    ("zap", 255),
    ("smite", 255),
    ("freeze", 4),
    ("slow", 30),
    ("ghost", 4),
    ("reroll", 1),
];

pub fn compile(res: &Res) -> Result<String> {
    let table = res.table(FILE, &[&STATS[..], &OTHERS].concat())?;
    ensure!(table.rows().len() > 0, res.fault(FILE, 1, "the table needs at least one item"));
    let mut names = Vec::new();
    let mut items = Vec::new();
    for row in table.rows() {
        ensure!(
            items.len() < MOST_ITEMS,
            row.fault("name", format!("the table holds at most {MOST_ITEMS} items"))
        );
        ensure!(
            !names.contains(&row.name("name")),
            row.fault("name", "another item has this name")
        );
        names.push(row.name("name"));
        items.push(item(&row)?);
    }
    Ok(format!("pub static ITEMS: [Item; {}] = [\n{}\n];\n", items.len(), items.join(",\n")))
}

fn item(row: &Row) -> Result<String> {
    let stats = STATS.iter().map(|stat| Ok(format!("{stat}: {}", row.number(stat, -12..=12)?)));
    let powers = match POWERS[row.choice("power", &POWERS)?] {
        "" => "empty()".to_owned(),
        power => power.to_uppercase(),
    };
    let event = EVENTS[row.choice("event", &EVENTS)?];
    let charge = row.number("charge", 0..=6)?;
    ensure!(
        (event == "use") == (charge > 0),
        row.fault(
            "charge",
            "an item has a charge of 1 or more if its event is `use`, and only then"
        )
    );
    Ok(format!(
        "Item {{ name: {:?}, says: {:?}, pool: Pool::{}, wins: {}, stats: Stats {{ {} }}, \
         powers: Powers::{powers}, hook: {}, charge: {charge} }}",
        shown(row, "name", 14)?,
        shown(row, "says", 29)?,
        variant(POOLS[row.choice("pool", &POOLS)?]),
        row.number("wins", 0..=9)?,
        stats.collect::<Result<Vec<_>>>()?.join(", "),
        hook(row, event)?,
    ))
}

fn hook(row: &Row, event: &str) -> Result<String> {
    if event.is_empty() {
        ensure!(row.text("effect").is_empty(), row.fault("event", "an effect needs an event"));
        return Ok("None".to_owned());
    }
    let (effect, most) = EFFECTS[row.choice("effect", &EFFECTS.map(|(name, _)| name))?];
    // The wolf can shoot and hit for as long as it likes, and be hurt for as long as it is healed.
    let allowed: &[&str] = match event {
        "shot" => &["nova", "spark"],
        "hit" => &["nova", "spark", "zap"],
        "hurt" => &["nova", "spark", "zap", "smite", "freeze", "slow", "ghost"],
        _ => &[effect],
    };
    ensure!(
        allowed.contains(&effect),
        row.fault(
            "effect",
            format!("`{effect}` at `{event}` could be had without end; use {}", allowed.join(", "))
        )
    );
    let percent = match row.text("chance") {
        "" => 100,
        _ => row.percent("chance", 1..=100)?,
    };
    ensure!(
        percent == 100 || !matches!(event, "pickup" | "use"),
        row.fault("chance", format!("an effect at `{event}` always happens"))
    );
    Ok(format!(
        "Some(Hook {{ event: Events::{}, effect: Effect::{}, amount: {}, chance: {} }})",
        event.to_uppercase(),
        variant(effect),
        row.number("amount", 1..=most)?,
        (percent * 128 + 50) / 100,
    ))
}
