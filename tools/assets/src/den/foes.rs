//! `den/foes.csv`: the figures of each foe. How each moves is code, so the names are fixed.

use crate::words::{shown, variant};
use anyhow::{Result, ensure};
use rimekit_build::res::{Res, Row};

const FILE: &str = "den/foes.csv";
/// In the order of their pictures in `den/art.toml`, bosses last.
const NAMES: [&str; 20] = [
    "rat",
    "beetle",
    "hound",
    "bat",
    "toad",
    "puffcap",
    "slime",
    "slimelet",
    "mole",
    "wisp",
    "moth",
    "imp",
    "urchin",
    "wraith",
    "golem",
    "spiderling",
    "gullet",
    "brood",
    "tusk",
    "hollow",
];
const FIRST_BOSS: usize = 16;

pub struct Breed {
    pub name: &'static str,
    /// The letter that stands for it in room plans.
    pub sign: Option<char>,
    pub flies: bool,
    /// The place in the list of what it splits into or summons.
    pub calls: Option<usize>,
    nature: String,
}

pub fn read(res: &Res) -> Result<Vec<Breed>> {
    let columns =
        ["name", "sign", "health", "speed", "radius", "flies", "points", "calls", "title"];
    let table = res.table(FILE, &columns)?;
    let mut breeds: Vec<Option<Breed>> = NAMES.iter().map(|_| None).collect();
    for row in table.rows() {
        let index = row.choice("name", &NAMES)?;
        ensure!(breeds[index].is_none(), row.fault("name", "this foe has a row already"));
        let breed = read_row(&row, index)?;
        let taken =
            breed.sign.is_some() && breeds.iter().flatten().any(|other| other.sign == breed.sign);
        ensure!(!taken, row.fault("sign", "another foe has this sign"));
        breeds[index] = Some(breed);
    }
    let missing = |name| res.fault(FILE, 1, format!("there is no row for `{name}`"));
    breeds.into_iter().zip(NAMES).map(|(breed, name)| breed.ok_or_else(|| missing(name))).collect()
}

fn read_row(row: &Row, index: usize) -> Result<Breed> {
    let (name, sign, boss) = (NAMES[index], row.name("sign"), index >= FIRST_BOSS);
    let letter = sign.len() == 1 && sign.chars().all(|sign| sign.is_ascii_lowercase());
    ensure!(
        if boss { sign.is_empty() } else { letter },
        row.fault("sign", "a boss has no sign, and any other foe one letter")
    );
    let calls = match row.name("calls").as_str() {
        "" => None,
        _ => Some(row.choice("calls", &NAMES[..FIRST_BOSS])?),
    };
    // A foe that split into its own kind, or an earlier one, could do so without end.
    ensure!(
        boss || calls.is_none_or(|young| young > index),
        row.fault("calls", "a foe splits only into one that comes later in the list")
    );
    let flies = row.flag("flies")?;
    let nature = format!(
        "Nature {{ title: {:?}, health: {}, speed: {}, radius: {}, gait: Gait::{}, points: {}, calls: {} }}",
        if boss { shown(row, "title", 14)? } else { String::new() },
        row.number("health", 1..=4000)?,
        row.number("speed", 0..=64)?,
        row.number("radius", 2..=24)?,
        if flies { "Wings" } else { "Feet" },
        row.number("points", 0..=255)?,
        calls.map_or("None".into(), |young| format!("Some(Breed::{})", variant(NAMES[young]))),
    );
    Ok(Breed { name, sign: sign.chars().next(), flies, calls, nature })
}

pub fn to_rust(breeds: &[Breed]) -> String {
    let names = NAMES.map(variant);
    let natures: Vec<_> = breeds.iter().map(|breed| breed.nature.as_str()).collect();
    format!(
        "#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]\n#[repr(u8)]\npub enum Breed {{ {} }}\n\
         impl Breed {{ pub const ALL: [Self; {count}] = [Self::{}]; }}\n\
         static NATURES: [Nature; {count}] = [\n{}\n];\n",
        names.join(", "),
        names.join(", Self::"),
        natures.join(",\n"),
        count = names.len(),
    )
}
