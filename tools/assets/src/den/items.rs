//! `den/items.csv` and `den/synergies.csv`: one row for each item, and for each pair that makes more.

use super::hooks::{event, hook};
use crate::words::{sentence, variant};
use anyhow::{Result, ensure};
use rimekit_build::res::{Res, Row};

const ITEMS: &str = "den/items.csv";
const SYNERGIES: &str = "den/synergies.csv";
/// A set has a bit for each.
const MOST_ITEMS: usize = 128;
const MOST_SYNERGIES: usize = 32;
pub const STATS: [&str; 5] = ["hearts", "speed", "damage", "range", "rate"];
const OTHERS: [&str; 10] =
    ["name", "says", "pool", "wins", "power", "event", "effect", "amount", "chance", "charge"];
const POOLS: [&str; 5] = ["treasure", "shop", "boss", "dark", "skirmish"];
const POWERS: [&str; 31] = [
    "charge", "bombs", "beam", "ring", "claw", "flurry", "pierce", "homing", "split", "shield",
    "frost", "burn", "bounce", "swell", "heavy", "rear", "twin", "triple", "flight", "map",
    "revive", "light", "spring", "rend", "sapper", "greed", "bribe", "haggle", "both", "rage",
    "glass",
];
const QUIRKS: [&str; 20] = [
    "pierce", "homing", "split", "shield", "frost", "blast", "soar", "return", "grow", "reflect",
    "shatter", "freeze", "cluster", "comet", "burn", "bounce", "swell", "heavy", "rear", "flanks",
];
const ROLES: [&str; 10] = [
    "head", "back", "follows", "hunts", "fetches", "guards", "whirls", "stands", "mirrors", "zaps",
];
const LOOKS: [&str; 22] = [
    "splinter",
    "shard",
    "big_shard",
    "orb",
    "ring",
    "hail",
    "flake",
    "wisp",
    "star",
    "bubble",
    "lance",
    "halo",
    "boomerang",
    "seeker",
    "crystal",
    "spark",
    "beam_across",
    "ice_across",
    "sleet",
    "flame",
    "pebble",
    "snowball",
];

pub fn compile(res: &Res) -> Result<String> {
    let table = res.table(ITEMS, &[&STATS[..], &OTHERS].concat())?;
    ensure!(table.rows().len() > 0, res.fault(ITEMS, 1, "the table needs at least one item"));
    let (mut names, mut items, mut charms) = (Vec::new(), Vec::new(), 0);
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
        items.push(item(&row, &mut charms)?);
    }
    let synergies = synergies(res, &names)?;
    Ok(format!(
        "pub static ITEMS: [Item; {}] = [\n{}\n];\npub static SYNERGIES: [Synergy; {}] = [\n{}\n];\n",
        items.len(),
        items.join(",\n"),
        synergies.len(),
        synergies.join(",\n"),
    ))
}

/// A constant of the set `kind` with the names in a cell, which are parted by spaces.
fn flags(row: &Row, column: &str, kind: &str, names: &[&str]) -> Result<String> {
    let flag = |word| {
        let name = names[row.choice_in(column, word, names)?];
        Ok(format!(".union({kind}::{})", name.to_uppercase()))
    };
    let flags = row.text(column).split_whitespace().map(flag).collect::<Result<String>>()?;
    Ok(format!("{kind}::empty(){flags}"))
}

pub fn stats(row: &Row) -> Result<String> {
    let stats = STATS.iter().map(|stat| Ok(format!("{stat}: {}", row.number(stat, -12..=12)?)));
    Ok(format!("Stats {{ {} }}", stats.collect::<Result<Vec<_>>>()?.join(", ")))
}

pub fn powers(row: &Row) -> Result<String> {
    flags(row, "power", "Powers", &POWERS)
}

/// `charms` counts the rows that have one, as `art.toml` does.
fn item(row: &Row, charms: &mut usize) -> Result<String> {
    let charge = row.number("charge", 0..=6)?;
    ensure!(
        (event(row)? == "use") == (charge > 0),
        row.fault(
            "charge",
            "an item has a charge of 1 or more if its event is `use`, and only then"
        )
    );
    let mut charm = "None".to_owned();
    if !row.text("charm").is_empty() {
        charm = format!(
            "Some(Charm {{ role: Role::{}, picture: {charms}, quirks: {} }})",
            variant(ROLES[row.choice("charm", &ROLES)?]),
            flags(row, "shots", "Quirks", &QUIRKS)?,
        );
        *charms += 1;
    }
    Ok(format!(
        "Item {{ name: {:?}, says: {:?}, pool: Pool::{}, wins: {}, stats: {}, \
         powers: {}, hook: {}, charm: {charm}, bombs: {}, charge: {charge} }}",
        sentence(row, "name", 14)?,
        sentence(row, "says", 29)?,
        variant(POOLS[row.choice("pool", &POOLS)?]),
        row.number("wins", 0..=9)?,
        stats(row)?,
        powers(row)?,
        hook(row)?,
        row.number("bombs", 0..=20)?,
    ))
}

fn synergies(res: &Res, items: &[String]) -> Result<Vec<String>> {
    let table = res.table(SYNERGIES, &["name", "says", "needs"])?;
    let own_items = res.plain().table(ITEMS, &["name"])?;
    let known = POWERS.iter().map(|&power| power.to_owned()).chain(items.iter().cloned());
    let known: Vec<_> = known.chain(own_items.rows().map(|row| row.name("name"))).collect();
    let mut synergies = Vec::new();
    for row in table.rows() {
        ensure!(
            synergies.len() < MOST_SYNERGIES,
            row.fault("name", format!("the table holds at most {MOST_SYNERGIES} synergies"))
        );
        let needs = row.text("needs").split('+').map(|need| row.choice_in("needs", need, &known));
        let needs = needs.collect::<Result<Vec<_>>>()?;
        ensure!(
            needs.len() == 2 && needs[0] != needs[1],
            row.fault("needs", "a synergy needs two powers or items, joined by `+`")
        );
        // One that needs an item which a mod has taken out goes with it.
        if needs.iter().all(|&need| need < POWERS.len() + items.len()) {
            synergies.push(synergy(&row, &needs)?);
        }
    }
    Ok(synergies)
}

/// `needs` are places among the powers and then the items.
fn synergy(row: &Row, needs: &[usize]) -> Result<String> {
    let power =
        |&need: &usize| Some(format!(".union(Powers::{})", POWERS.get(need)?.to_uppercase()));
    let item = |&need: &usize| Some(format!("ItemId({}),", need.checked_sub(POWERS.len())?));
    let sixteenths = |column: &str| {
        let percent = if row.text(column).is_empty() { 100 } else { row.number(column, 25..=300)? };
        Ok(format!("{column}: {}, ", (percent * 16 + 50) / 100))
    };
    let look = match row.text("look") {
        "" => "None".to_owned(),
        _ => format!("Some(Look::{})", variant(LOOKS[row.choice("look", &LOOKS)?])),
    };
    ensure!(
        !matches!(event(row)?, "pickup" | "use"),
        row.fault("event", "a synergy is neither picked up nor used")
    );
    Ok(format!(
        "Synergy {{ name: {:?}, says: {:?}, powers: Powers::empty(){}, items: &[{}], look: {look}, \
         gains: {}, loses: {}, fan: {}, burst: {}, {}hook: {} }}",
        sentence(row, "name", 14)?,
        sentence(row, "says", 29)?,
        needs.iter().filter_map(power).collect::<String>(),
        needs.iter().filter_map(item).collect::<String>(),
        flags(row, "gains", "Quirks", &QUIRKS)?,
        flags(row, "loses", "Quirks", &QUIRKS)?,
        row.number("fan", 0..=4)?,
        row.number("burst", -5..=3)?,
        ["damage", "speed", "life", "delay"]
            .map(sixteenths)
            .into_iter()
            .collect::<Result<String>>()?,
        hook(row)?,
    ))
}
