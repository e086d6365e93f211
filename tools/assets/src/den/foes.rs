//! `den/foes.csv`: one row for each foe and boss, joined by name to its figure and its movement.

use crate::words::{sentence, variant};
use anyhow::{Context, Result, ensure};
use rimekit_build::res::{Res, Row};
use serde::Deserialize;
use std::{collections::BTreeMap, fs};

const FILE: &str = "den/foes.csv";
/// From `res/`. Each `pub(super) fn` in it is a movement.
const MOVEMENTS: &str = "../src/den/foes/movements.rs";
const MOST_BREEDS: usize = 64;
const FIGURES: [&str; 4] = ["", "guard", "runner", "boss"];
pub const LAIRS: [&str; 4] = ["roots", "barrow", "rime", "heart"];
const ARMOURS: [&str; 4] = ["", "shield", "hide", "guard"];
const ATTACKS: [&str; 26] = [
    "leap", "charge", "fan3", "fan5", "fan7", "ring", "spiral", "summon", "icefall", "blink",
    "inhale", "thorns", "snare", "shelter", "webs", "plunge", "parry", "blades", "lunge", "snuff",
    "flames", "tunnel", "breath", "slide", "wall", "gale",
];
/// The attacks that a mini-boss can make in passing. With none, it brings ice down.
const TRICKS: [&str; 11] =
    ["", "icefall", "fan3", "fan5", "fan7", "ring", "snare", "webs", "blades", "flames", "wall"];
const MOST_PHASES: usize = 4;
const LONGEST_ROUND: usize = 6;

pub struct Breed {
    pub name: String,
    /// What stands for it in room plans.
    pub sign: Option<char>,
    pub flies: bool,
    /// A boss's place in [`LAIRS`].
    pub lair: Option<usize>,
    /// The place in the table of what it splits into or summons.
    pub calls: Option<usize>,
    /// The video memory that its pictures take.
    pub tiles: usize,
    nature: String,
}

/// All that is read here of a figure's file.
#[derive(Deserialize)]
struct Figure {
    views: BTreeMap<String, View>,
}

#[derive(Deserialize)]
struct View {
    size: [usize; 2],
}

pub struct Foes {
    pub breeds: Vec<Breed>,
    movements: Vec<String>,
}

pub fn read(res: &Res) -> Result<Foes> {
    let columns =
        ["name", "sign", "health", "speed", "radius", "flies", "points", "calls", "title"];
    let table = res.table(FILE, &columns)?;
    let source = res.plain().path(MOVEMENTS);
    let source = fs::read_to_string(&source).with_context(|| source.display().to_string())?;
    let declared = source.lines().filter_map(|line| line.trim().strip_prefix("pub(super) fn "));
    let movements = declared.filter_map(|rest| Some(rest.split_once('(')?.0.to_owned())).collect();
    let mut foes = Foes { breeds: Vec::new(), movements };
    let rows: Vec<_> = table.rows().collect();
    for row in &rows {
        let breed = foes.read_row(res, row, &rows)?;
        let earlier = &foes.breeds;
        ensure!(
            earlier.len() < MOST_BREEDS,
            row.fault("name", format!("the table holds at most {MOST_BREEDS} foes"))
        );
        let named = earlier.iter().any(|other| variant(&other.name) == variant(&breed.name));
        ensure!(!named, row.fault("name", "this foe has a row already"));
        let taken = breed.sign.is_some() && earlier.iter().any(|other| other.sign == breed.sign);
        ensure!(!taken, row.fault("sign", "another foe has this sign"));
        foes.breeds.push(breed);
    }
    for (index, row) in rows.iter().enumerate() {
        let endless = foes.brood(index).nth(MOST_BREEDS).is_some();
        ensure!(!endless, row.fault("calls", "these foes would split into each other without end"));
    }
    for (index, lair) in LAIRS.iter().enumerate() {
        ensure!(
            foes.breeds.iter().any(|breed| breed.lair == Some(index)),
            res.fault(FILE, 1, format!("no boss has the lair `{lair}`"))
        );
    }
    Ok(foes)
}

impl Foes {
    /// A breed, what it calls, what that calls, and so on.
    pub fn brood(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(index), |&index| self.breeds[index].calls)
    }

    fn read_row(&self, res: &Res, row: &Row, rows: &[Row]) -> Result<Breed> {
        let (name, sign) = (row.name("name"), row.name("sign"));
        let usable = |word: &str| {
            word.starts_with(|first: char| first.is_ascii_lowercase())
                && word.chars().all(|letter| letter.is_ascii_alphanumeric())
        };
        ensure!(
            name.split('_').all(usable) && name != "self",
            row.fault("name", "a name is words of letters and digits, each starting with a letter")
        );
        let figure = FIGURES[row.choice("figure", &FIGURES)?];
        let boss = figure == "boss";
        let signed = sign.len() == 1 && sign.chars().all(|it| matches!(it, 'a'..='z' | '1'..='9'));
        ensure!(
            if boss { sign.is_empty() } else { signed },
            row.fault("sign", "a boss has no sign, and any other foe one letter or a digit from 1")
        );
        let names: Vec<_> = rows.iter().map(|row| row.name("name")).collect();
        let calls = match row.text("calls") {
            "" => None,
            _ => Some(row.choice("calls", &names)?),
        };
        ensure!(
            calls.is_none_or(|young| rows[young].name("figure") != "boss"),
            row.fault("calls", "nothing calls a boss")
        );
        let lair = boss.then(|| row.choice("lair", &LAIRS)).transpose()?;
        let mind = match lair {
            Some(lair) => format!("Boss {{ lair: {lair}, phases: &[{}] }}", phases(row)?),
            None => {
                let movement = &self.movements[row.choice("moves", &self.movements)?];
                format!("Lesser(Movement::{})", variant(movement))
            }
        };
        let trick = if boss { 0 } else { row.choice("attacks", &TRICKS)? };
        let trick = attack_named(TRICKS[trick.max(1)]);
        // `art.toml` picks the rows of each list in the same way.
        let place = |kinds: &[&str]| {
            let earlier = &rows[..self.breeds.len()];
            earlier.iter().filter(|row| kinds.contains(&row.name("figure").as_str())).count()
        };
        let (beast, shadow) = (place(&FIGURES[..2]), place(&FIGURES[..3]));
        let pictures = match figure {
            "boss" => format!("Boss({})", place(&["boss"])),
            "runner" => format!("Runner {{ runner: {}, shadow: {shadow} }}", place(&["runner"])),
            "guard" => {
                format!(
                    "Beast {{ beast: {beast}, guard: Some({}), shadow: {shadow} }}",
                    place(&["guard"])
                )
            }
            _ => format!("Beast {{ beast: {beast}, guard: None, shadow: {shadow} }}"),
        };
        let guards = |row: &Row| row.name("figure") == "boss" && row.name("armour") == "guard";
        let earlier_guards = rows[..self.breeds.len()].iter().filter(|row| guards(row)).count();
        let boss_guard = guards(row).then_some(earlier_guards);
        let (flies, tiles) = (row.flag("flies")?, tiles(res, row, figure)?);
        let optional = |column, longest| match row.text(column) {
            "" => Ok(None),
            _ => sentence(row, column, longest).map(Some),
        };
        let nature = format!(
            "Nature {{ title: {:?}, hint: {:?}, health: {}, speed: {}, radius: {}, gait: Gait::{}, \
             points: {}, calls: {}, traits: Traits::{}, mind: Mind::{mind}, trick: {trick}, \
             figure: Figure::{pictures}, boss_guard: {boss_guard:?}, \
             tiles: {tiles} }}",
            optional("title", 14)?.map_or_else(|| sentence(row, "name", 14), Ok)?,
            optional("hint", 28)?.unwrap_or_default(),
            row.number("health", 1..=20_000)?,
            row.number("speed", 0..=64)?,
            row.number("radius", 2..=24)?,
            if flies { "Wings" } else { "Feet" },
            row.number("points", 0..=255)?,
            calls.map_or("None".into(), |young| format!("Some(Breed::{})", variant(&names[young]))),
            ["empty()", "SHIELD", "HIDE", "empty()"][row.choice("armour", &ARMOURS)?],
        );
        Ok(Breed { name, sign: sign.chars().next(), flies, lair, calls, tiles, nature })
    }

    pub fn to_rust(&self) -> String {
        let names: Vec<_> = self.breeds.iter().map(|breed| variant(&breed.name)).collect();
        let natures: Vec<_> = self.breeds.iter().map(|breed| breed.nature.as_str()).collect();
        let movements: Vec<_> = self.movements.iter().map(|name| variant(name)).collect();
        let arm =
            |name: &String| format!("Movement::{} => self.{name}(arena, roll),\n", variant(name));
        let derive = "#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]\n#[repr(u8)]";
        format!(
            "{derive}\npub enum Breed {{ {} }}\n\
             impl Breed {{ pub const ALL: [Self; {count}] = [Self::{}];\n\
             pub const NAMES: [&str; {count}] = {names:?}; }}\n\
             static NATURES: [Nature; {count}] = [\n{}\n];\n\
             {derive}\npub enum Movement {{ {} }}\n\
             impl Foe {{ fn follow(&mut self, movement: Movement, arena: &mut Arena, roll: Roll) {{\n\
             match movement {{\n{}}} }} }}\n",
            names.join(", "),
            names.join(", Self::"),
            natures.join(",\n"),
            movements.join(", "),
            self.movements.iter().map(arm).collect::<String>(),
            count = names.len(),
        )
    }
}

fn attack_named(attack: &str) -> String {
    match attack.strip_prefix("fan") {
        Some(bolts) => format!("Attack::Fan({bolts})"),
        None => format!("Attack::{}", variant(attack)),
    }
}

/// A boss's rounds of attacks, which are parted by `/`.
fn phases(row: &Row) -> Result<String> {
    let round = |text: &str| {
        let attack = |word| {
            let attack = ATTACKS[row.choice_in("attacks", word, &ATTACKS)?];
            let calls = !matches!(attack, "summon" | "shelter") || !row.text("calls").is_empty();
            ensure!(calls, row.fault("calls", format!("`{attack}` needs a foe to call")));
            Ok(attack_named(attack))
        };
        let attacks = text.split_whitespace().map(attack).collect::<Result<Vec<_>>>()?;
        ensure!(
            (1..=LONGEST_ROUND).contains(&attacks.len()),
            row.fault("attacks", format!("a phase has 1 to {LONGEST_ROUND} attacks"))
        );
        Ok(format!("&[{}]", attacks.join(", ")))
    };
    let rounds = row.text("attacks").split('/').map(round).collect::<Result<Vec<_>>>()?;
    ensure!(
        rounds.len() <= MOST_PHASES,
        row.fault("attacks", format!("a boss has at most {MOST_PHASES} phases"))
    );
    Ok(rounds.join(", "))
}

/// The tiles of all that is loaded for a foe, with its shadow. A boss's own poses are streamed.
fn tiles(res: &Res, row: &Row, figure: &str) -> Result<usize> {
    let file = format!("figures/{}.toml", row.name("name").replace('_', "-"));
    ensure!(res.path(&file).exists(), row.fault("name", format!("there is no figure `{file}`")));
    let views = res.toml::<Figure>(&file)?.views;
    let no_view = || row.fault("name", format!("`{file}` has no view `den`"));
    let [width, height] = views.get("den").ok_or_else(no_view)?.size;
    let (pictures, largest) = match figure {
        "boss" => (2, 80),
        "runner" => (10, 32),
        "guard" => (8, 32),
        _ => (7, 32),
    };
    ensure!(
        width.max(height) <= largest,
        row.fault("figure", format!("`{file}` is {width} x {height}, and {largest} is the most"))
    );
    Ok(pictures * (width / 8) * (height / 8))
}
