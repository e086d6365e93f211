//! HUNT's score table.

use super::{CHASES, SCENERIES, SPEEDS, gentle, longest_pit, pace, patterns::Patterns, sum};
use anyhow::{Result, bail, ensure};
use rimekit_build::res::{Res, Row};
use std::{fs, path::Path};

const FILE: &str = "run/hunt.csv";
const FINALE_FILE: &str = "run/finale.csv";
const COLUMNS: [&str; 15] = [
    "from_score",
    "scenery",
    "night",
    "speed",
    "gentle",
    "least_seconds",
    "most_seconds",
    "rest",
    "patterns",
    "rolls",
    "longest_pit",
    "pieces",
    "gift",
    "chase",
    "climax",
];
/// Stages are numbered in a byte, through the table and once more round its loop.
const MOST_STAGES: usize = 100;
const MOST_FINALE_STAGES: usize = 20;
const GIFTS: [&str; 3] = ["coat", "magnet", "golden"];
/// What a rolled phrase may hold besides ledges and pits. Prey comes only in patterns, whose every
/// bounce is proved.
const PIECES: [(&str, &str); 5] = [
    ("shelves", "Piece::Shelf"),
    ("walls", "Piece::Wall, Piece::Gorge"),
    ("logs", "Piece::Log"),
    ("crumbling", "Piece::Crumble"),
    ("icicles", "Piece::Icicle"),
];

pub fn compile(res: &Res, patterns: &Patterns, out: &Path) -> Result<()> {
    let (stages, first_night) = stages(res, FILE, MOST_STAGES, patterns)?;
    let (finale, _) = self::stages(res, FINALE_FILE, MOST_FINALE_STAGES, patterns)?;
    let source = format!(
        "pub static STAGES: &[HuntStage] = &[\n{stages}];\npub const LOOP: usize = {first_night};\n\
         pub const HUNT_SUM: u16 = {};\npub static FINALE: &[HuntStage] = &[\n{finale}];\n",
        sum(&stages) ^ patterns.sum
    );
    Ok(fs::write(out.join("run_hunt.rs"), source)?)
}

/// The Rust of a table's rows, and the place of the first that is by night, or else 0.
fn stages(res: &Res, file: &str, most: usize, patterns: &Patterns) -> Result<(String, usize)> {
    let table = res.table(file, &COLUMNS)?;
    ensure!(table.rows().len() > 0, res.fault(file, 1, "the table needs at least one stage"));
    let (mut stages, mut first_night, mut before) = (String::new(), None, 0);
    for (index, row) in table.rows().enumerate() {
        let has_score = !row.text("from_score").is_empty();
        let from = has_score.then(|| row.number("from_score", 0..=9999)).transpose()?;
        let fault = |cause: String| row.fault("from_score", cause);
        ensure!(index < most, fault(format!("over the limit of {most} stages")));
        match from {
            Some(1..) if index == 0 => bail!(fault("the first stage must begin at 0".into())),
            Some(from) if index > 0 && from <= before => {
                bail!(fault(format!("{from} must be above {before}")))
            }
            from => before = from.unwrap_or(before),
        }
        let is_chase = !row.text("chase").is_empty();
        if first_night.is_none() && row.flag("night")? {
            first_night = Some(index);
        }
        let opens = index == 0 || first_night == Some(index);
        ensure!(!(is_chase && opens), row.fault("chase", "a lap cannot begin with a chase"));
        stages += &format!("HuntStage {{ from_score: {from:?}, {} }},\n", stage(&row, patterns)?);
    }
    Ok((stages, first_night.unwrap_or(0)))
}

fn words<'a>(row: &Row<'a>, column: &str) -> impl Iterator<Item = &'a str> {
    row.text(column).split([' ', ',', ';']).filter(|word| !word.is_empty())
}

/// `None`, or `Some` of what `source` makes of the variant that a cell names.
fn optional(
    row: &Row,
    column: &str,
    names: &[&str],
    source: impl Fn(String) -> Result<String>,
) -> Result<String> {
    if row.text(column).is_empty() {
        return Ok("None".into());
    }
    Ok(format!("Some({})", source(crate::words::variant(names[row.choice(column, names)?]))?))
}

fn stage(row: &Row, patterns: &Patterns) -> Result<String> {
    let scenery = SCENERIES[row.choice("scenery", &SCENERIES)?];
    let pace = pace(row)?;
    let (gentle, night) = (gentle(row, pace)?, row.flag("night")?);
    let names: Vec<_> = patterns.sets.iter().map(|set| &set.name).collect();
    let set = |column: &str, word: &str| {
        let index = row.choice_in(column, word, &names)?;
        let set = &patterns.sets[index];
        let (from, to) = (SPEEDS[*set.paces.start()], SPEEDS[*set.paces.end()]);
        let unproved = |terms: String| row.fault(column, format!("`{word}` is {terms}"));
        ensure!(
            set.paces.contains(&pace),
            unproved(format!("proved only at speeds {from} to {to}"))
        );
        ensure!(set.gentle || !gentle, unproved("not gentle".into()));
        Ok(format!("&SETS[{index}]"))
    };
    let sets =
        words(row, "patterns").map(|word| set("patterns", word)).collect::<Result<Vec<_>>>()?;
    ensure!(!sets.is_empty(), row.fault("patterns", "a stage needs a set of patterns"));
    let piece = |word| Ok(PIECES[row.choice_in("pieces", word, &PIECES.map(|piece| piece.0))?].1);
    let features = words(row, "pieces").map(piece).collect::<Result<Vec<_>>>()?.join(", ");
    let longest_pit = longest_pit(row)?;
    let most = row.number("most_seconds", 1..=600)?;
    let least = if row.text("least_seconds").is_empty() {
        most
    } else {
        row.number("least_seconds", 1..=most)?
    };
    let [shortest, longest] = [least, most].map(|seconds| seconds * 15 * (pace as i32 + 6) / 16);
    let (rest, rolls) = (row.number("rest", 4..=12)?, row.number("rolls", 0..=8)?);
    let gift = optional(row, "gift", &GIFTS, |gift| Ok(format!("Prize::{gift}")))?;
    let chase = optional(row, "chase", &CHASES, |chase| {
        Ok(format!("(Chase::{chase}, {})", set("climax", row.text("climax"))?))
    })?;
    Ok(format!(
        "rolled: Stage {{ scenery: Scenery::{scenery}, pace: Pace::ALL[{pace}], gentle: {gentle}, \
         longest_pit: {longest_pit}, density: 6, rest: {rest}, meat: 8, features: &[{features}] }}, \
         rolls: {rolls}, sets: &[{}], shortest: {shortest}, longest: {longest}, gift: {gift}, \
         night: {night}, chase: {chase}",
        sets.join(", ")
    ))
}
