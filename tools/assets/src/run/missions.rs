//! HUNT's missions.

use super::{SCENERIES, patterns::HAZARDS};
use anyhow::{Result, ensure};
use rimekit_build::res::{Res, Row};
use std::{collections::HashSet, fs, path::Path};

const COLUMNS: [&str; 8] =
    ["number", "text", "deed", "goal", "within", "prey", "scenery", "during"];
const DEEDS: [&str; 15] = [
    "Points", "Meat", "Arc", "Golden", "Coat", "Magnet", "Flip", "Bounce", "Launch", "Smash",
    "Bird", "Frenzy", "Hit", "Escape", "Visit",
];
const SPANS: [&str; 4] = ["Flight", "Frenzy", "Run", "Ever"];
const TIMES: [&str; 6] = ["Slide", "Gust", "Magnet", "Coat", "Chase", "Night"];
/// The pause has room for this many letters beside the count.
const LONGEST_TEXT: usize = 30;

pub fn compile(res: &Res, out: &Path) -> Result<()> {
    let table = res.table("run/missions.csv", &COLUMNS)?;
    ensure!(table.rows().len() > 0, res.fault("run/missions.csv", 1, "there is no mission"));
    let (mut source, mut numbers) =
        (String::from("pub static MISSIONS: &[Mission] = &[\n"), HashSet::new());
    for row in table.rows() {
        let number = row.number("number", 1..=127)?;
        ensure!(numbers.insert(number), row.fault("number", format!("{number} is used twice")));
        source += &format!("Mission {{ number: {number}, {} }},\n", mission(&row)?);
    }
    Ok(fs::write(out.join("run_missions.rs"), source + "];\n")?)
}

fn mission(row: &Row) -> Result<String> {
    let named = |column: &str, names: &[&'static str]| -> Result<Option<&str>> {
        let is_named = !row.text(column).is_empty();
        is_named.then(|| Ok(names[row.choice(column, names)?])).transpose()
    };
    let text = crate::words::sentence(row, "text", LONGEST_TEXT)?;
    let (deed, goal) = (DEEDS[row.choice("deed", &DEEDS)?], row.number("goal", 1..=9999)?);
    let span = named("within", &SPANS)?.unwrap_or("Run");
    let during = named("during", &TIMES)?.unwrap_or("Any");
    let scenery = named("scenery", &SCENERIES)?
        .map_or("None".into(), |name| format!("Some(Scenery::{name})"));
    let hazards = HAZARDS.iter().map(|hazard| hazard.1).filter(|name| !name.ends_with("Bee"));
    let prey = match named("prey", &hazards.chain(["Bee"]).collect::<Vec<_>>())? {
        None => String::new(),
        Some("Bee") => "Hazard::LowBee, Hazard::HighBee".into(),
        Some(name) => format!("Hazard::{name}"),
    };
    let strikes = matches!(deed, "Bounce" | "Smash");
    ensure!(strikes || prey.is_empty(), row.fault("prey", "only a bounce or a smash has prey"));
    Ok(format!(
        "text: {text:?}, deed: Deed::{deed}, goal: {goal}, span: Span::{span}, prey: &[{prey}], \
         scenery: {scenery}, during: During::{during}"
    ))
}
