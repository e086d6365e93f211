//! `den/rooms/*.txt`: room plans, each a heading and a picture in signs.

use super::{
    checks::Room,
    foes::{Foes, LAIRS},
    outline::{OUTLINES, Outline, STEPS, Square, square_to_rust, step},
};
use crate::words::variant;
use anyhow::{Error, Result, ensure};
use rimekit_build::res::Res;
use std::collections::{BTreeMap, BTreeSet};

const FOLDER: &str = "den/rooms";
const CHAPTERS: [&str; 3] = ["roots", "barrow", "rime"];
const DIFFICULTIES: [&str; 3] = ["easy", "medium", "hard"];
const PURPOSES: [&str; 12] = [
    "fight",
    "start",
    "boss",
    "treasure",
    "shop",
    "secret",
    "sacrifice",
    "curse",
    "mini_boss",
    "gambling",
    "vault",
    "skirmish",
];
/// Each with whether a wolf can walk over it unharmed.
const GROUNDS: [(char, &str, bool); 15] = [
    ('O', "Rock", false),
    ('X', "Block", false),
    ('_', "Pit", false),
    ('^', "Spikes", false),
    ('*', "Fire", false),
    ('"', "Moss", true),
    (',', "Bones", true),
    ('A', "Altar", true),
    ('G', "Idol", true),
    ('>', "Stairs", true),
    ('I', "Pedestal", true),
    ('&', "Roots", true),
    ('W', "Web", true),
    ('~', "Ice", true),
    ('L', "Brazier", false),
];
const OFFERS: [(char, &str); 7] = [
    ('I', "Item"),
    ('$', "ItemForSale"),
    ('%', "SupplyForSale"),
    ('?', "Supply"),
    ('0', "Coin"),
    ('C', "Chest"),
    ('M', "Master"),
];
const MOST_PLANS: usize = 255;
const MOST_FOES: usize = 12;
const MOST_OFFERS: usize = 8;
/// The video memory for the pictures of a room's foes: `beast_space` in `den/art.toml`.
const MOST_TILES: usize = 333;
const MOST_BRAZIERS: usize = 4;
/// The mini-boss of a plan that names none.
const USUAL_MINI_BOSS: &str = "golem";
/// Laying more would make a long frame.
const MOST_GROUND: usize = 110;
/// The fight plans that a chapter needs, plain and of each other shape: as many as a floor can use.
const FEWEST_PLANS: (usize, usize) = (18, 2);

struct Plan<'a> {
    res: &'a Res,
    file: &'a str,
    heading: usize,
    chapter: Option<usize>,
    purpose: &'static str,
    difficulty: &'static str,
    outline: &'static Outline,
    /// The place among the foes of the boss whose arena it is, or of its mini-boss.
    master: Option<usize>,
    /// Each row of the picture, with its line.
    rows: Vec<(usize, Vec<char>)>,
}

pub fn compile(res: &Res, foes: &Foes) -> Result<String> {
    let files = res.list(FOLDER, "txt");
    let mut plans = Vec::new();
    for file in &files {
        let own = read(res, file, foes)?;
        // An empty file takes its namesake's plans out of the game.
        let empties = res.plain().path(file).exists();
        ensure!(!own.is_empty() || empties, res.fault(file, 1, "there is no plan in this file"));
        plans.extend(own);
    }
    if let Some(extra) = plans.get(MOST_PLANS) {
        return Err(extra.fault(extra.heading, format!("there may be at most {MOST_PLANS} plans")));
    }
    let compiled = plans.iter().map(|plan| plan.to_rust(foes)).collect::<Result<Vec<_>>>()?;
    check_supply(res, &plans, foes)?;
    Ok(format!(
        "pub const MOST_FOE_TILES: u16 = {MOST_TILES};\n\
         static OUTLINES: [Outline; 7] = [{}];\npub static PLANS: [Plan; {}] = [\n{}\n];\n",
        OUTLINES.each_ref().map(Outline::to_rust).join(",\n"),
        compiled.len(),
        compiled.join(",\n"),
    ))
}

/// The purposes and shapes that a floor's rooms can have, each with the most plans that it takes.
fn demand() -> impl Iterator<Item = (&'static str, &'static str, usize)> {
    let fights = OUTLINES.iter().map(|outline| {
        (
            "fight",
            outline.name,
            if outline.name == "plain" { FEWEST_PLANS.0 } else { FEWEST_PLANS.1 },
        )
    });
    let others = PURPOSES[1..].iter().map(|&purpose| (purpose, "plain", 1));
    fights.chain(others).chain([("boss", "hall", 1)])
}

/// Every room that a floor can have must find a plan that the floor has not used.
fn check_supply(res: &Res, plans: &[Plan], foes: &Foes) -> Result<()> {
    for (boss, breed) in foes.breeds.iter().enumerate() {
        let Some(lair) = breed.lair else { continue };
        let chapter = lair.min(CHAPTERS.len() - 1);
        for shape in ["plain", "hall"] {
            let suits = |plan: &Plan| {
                (plan.purpose, plan.outline.name) == ("boss", shape)
                    && plan.chapter.is_none_or(|of| of == chapter)
                    && plan.master.is_none_or(|master| master == boss)
            };
            ensure!(
                plans.iter().any(suits),
                "{}: `{}` of `{}` has no `boss {shape}` plan",
                res.path(FOLDER).display(),
                breed.name,
                LAIRS[lair],
            );
        }
    }
    for (purpose, shape, fewest) in demand() {
        for (index, chapter) in CHAPTERS.iter().enumerate() {
            let suits = |plan: &&Plan| {
                (plan.purpose, plan.outline.name) == (purpose, shape)
                    && plan.chapter.is_none_or(|of| of == index)
            };
            let count = plans.iter().filter(suits).count();
            let folder = res.path(FOLDER);
            ensure!(
                count >= fewest,
                "{}: `{chapter}` has {count} `{purpose} {shape}` plans, and needs {fewest}",
                folder.display()
            );
        }
    }
    Ok(())
}

fn read<'a>(res: &'a Res, file: &'a str, foes: &Foes) -> Result<Vec<Plan<'a>>> {
    let mut plans: Vec<Plan> = Vec::new();
    for (line, text) in (1..).zip(res.text(file)?.lines()) {
        let text = text.split(';').next().unwrap_or_default().trim();
        if let Some(words) = text.strip_prefix('=') {
            plans.push(Plan::headed(res, file, line, words, foes)?);
        } else if !text.is_empty() {
            let stray = || {
                res.fault(
                    file,
                    line,
                    "a plan starts with a heading, such as `= roots easy`; a note starts with `;`",
                )
            };
            let signs = text.chars().filter(|sign| !sign.is_whitespace()).collect();
            plans.last_mut().ok_or_else(stray)?.rows.push((line, signs));
        }
    }
    Ok(plans)
}

impl<'a> Plan<'a> {
    fn headed(
        res: &'a Res,
        file: &'a str,
        heading: usize,
        words: &str,
        foes: &Foes,
    ) -> Result<Self> {
        let (purpose, difficulty, outline) = (PURPOSES[0], DIFFICULTIES[1], &OUTLINES[0]);
        let mut plan = Self {
            res,
            file,
            heading,
            chapter: None,
            purpose,
            difficulty,
            outline,
            master: None,
            rows: Vec::new(),
        };
        let mut named = BTreeSet::new();
        for word in words.to_lowercase().replace('-', "_").replace(',', " ").split_whitespace() {
            let among = |names: &[&'static str]| names.iter().copied().find(|name| *name == word);
            let kind = if let Some(chapter) = CHAPTERS.iter().position(|name| *name == word) {
                plan.chapter = Some(chapter);
                "chapter"
            } else if let Some(outline) = OUTLINES.iter().find(|outline| outline.name == word) {
                plan.outline = outline;
                "shape"
            } else if let Some(purpose) = among(&PURPOSES) {
                plan.purpose = purpose;
                "purpose"
            } else if let Some(master) = foes.breeds.iter().position(|breed| breed.name == word) {
                plan.master = Some(master);
                "foe"
            } else {
                let unknown = || {
                    plan.fault(
                        heading,
                        format!("`{word}` is no chapter, shape, purpose, difficulty or foe"),
                    )
                };
                plan.difficulty = among(&DIFFICULTIES).ok_or_else(unknown)?;
                "difficulty"
            };
            ensure!(
                named.insert(kind),
                plan.fault(heading, format!("`{word}` is a second {kind}"))
            );
        }
        let (purpose, shape) = (plan.purpose, plan.outline.name);
        ensure!(
            demand().any(|room| (room.0, room.1) == (purpose, shape)),
            plan.fault(heading, format!("no floor ever has a `{purpose}` room that is `{shape}`"))
        );
        if purpose == "mini_boss" && plan.master.is_none() {
            let usual = foes.breeds.iter().position(|breed| breed.name == USUAL_MINI_BOSS);
            plan.master = Some(usual.ok_or_else(|| plan.fault(heading, "name its mini-boss"))?);
        }
        let fits = |master: usize| {
            purpose == if foes.breeds[master].lair.is_some() { "boss" } else { "mini_boss" }
        };
        ensure!(
            plan.master.is_none_or(fits),
            plan.fault(heading, "only a boss's room names a boss, and a mini-boss's any other foe")
        );
        Ok(plan)
    }

    fn fault(&self, line: usize, cause: impl std::fmt::Display) -> Error {
        self.res.fault(self.file, line, cause)
    }

    fn fault_at(&self, (column, row): Square, cause: &str) -> Error {
        self.fault(self.rows[row - 1].0, format!("column {column}: {cause}"))
    }

    /// The signs on the floor, once the picture is known to have its shape.
    fn signs(&self) -> Result<BTreeMap<Square, char>> {
        let Outline { name, size: (columns, rows), .. } = *self.outline;
        let count = self.rows.len();
        ensure!(
            count == rows,
            self.fault(
                self.heading,
                format!("a {name} room has {rows} rows, and this has {count}")
            )
        );
        let mut signs = BTreeMap::new();
        for (row, (line, text)) in (1..).zip(&self.rows) {
            let count = text.len();
            ensure!(
                count == columns,
                self.fault(
                    *line,
                    format!("a {name} room has {columns} columns, and this row has {count}")
                )
            );
            for (square, &sign) in (1..).map(|column| (column, row)).zip(text) {
                let floor = self.outline.is_floor(square);
                ensure!(
                    floor == (sign != '#'),
                    self.fault_at(square, "`#` goes where the shape has wall, and only there")
                );
                if floor {
                    signs.insert(square, sign);
                }
            }
        }
        Ok(signs)
    }

    /// The squares that a wolf can walk to from the first door, unharmed.
    fn reachable(&self, signs: &BTreeMap<Square, char>) -> BTreeSet<Square> {
        let open = |square: &Square| {
            signs
                .get(square)
                .is_some_and(|sign| GROUNDS.iter().all(|ground| ground.0 != *sign || ground.2))
        };
        let mut reached = BTreeSet::new();
        let mut frontier = self.outline.thresholds()[..1].to_vec();
        while let Some(square) = frontier.pop() {
            if open(&square) && reached.insert(square) {
                frontier.extend(STEPS.map(|way| step(square, way)));
            }
        }
        reached
    }

    fn to_rust(&self, table: &Foes) -> Result<String> {
        let breeds = &table.breeds;
        let signs = self.signs()?;
        let (reached, doors) = (self.reachable(&signs), self.outline.thresholds());
        if let Some(&door) = doors.iter().find(|door| !reached.contains(door)) {
            return Err(self.fault_at(door, "the door here cannot be reached from every other"));
        }
        let room = Room { purpose: self.purpose, signs: &signs, reached: &reached };
        let flies = |sign| breeds.iter().any(|breed| breed.sign == Some(sign) && breed.flies);
        room.check(flies).map_err(|(square, cause)| {
            square.map_or_else(|| self.fault(self.heading, cause), |at| self.fault_at(at, cause))
        })?;
        let (mut ground, mut foes, mut offers, mut cast) =
            (vec![], vec![], vec![], BTreeSet::new());
        for (&square, &sign) in signs.iter().filter(|(_, sign)| **sign != '.') {
            let entry =
                |kind: &str, name: &str| format!("({}, {kind}::{name})", square_to_rust(square));
            let lying = GROUNDS.iter().find(|ground| ground.0 == sign).map(|ground| ground.1);
            let offer = OFFERS.iter().find(|offer| offer.0 == sign).map(|offer| offer.1);
            let breed = breeds.iter().position(|breed| breed.sign == Some(sign));
            let known = lying.or(offer).is_some() || breed.is_some();
            ensure!(known, self.fault_at(square, &format!("`{sign}` is no sign")));
            // The sign of a foe hides its ground, which would leave a hole in a sheet of ice.
            let icy = STEPS.iter().filter(|&&way| signs.get(&step(square, way)) == Some(&'~'));
            let on_ice = (breed.is_some() || sign == 'M') && icy.count() > 2;
            if let Some(name) = lying.or(on_ice.then_some("Ice")) {
                let boulder = name == "Rock" && (square.0 * 5 + square.1 * 7) % 3 == 0;
                ground.push(entry("Ground", if boulder { "Boulder" } else { name }));
            }
            offers.extend(offer.map(|name| entry("Offer", name)));
            if let Some(index) = breed {
                let near =
                    |door: &Square| door.0.abs_diff(square.0) + door.1.abs_diff(square.1) < 3;
                ensure!(
                    !doors.iter().any(near),
                    self.fault_at(square, "a foe must be 3 steps from every door")
                );
                ensure!(
                    breeds[index].flies || reached.contains(&square),
                    self.fault_at(square, "this foe cannot be reached")
                );
                cast.extend(table.brood(index));
                foes.push(entry("Breed", &variant(&breeds[index].name)));
            }
        }
        let masters = signs.values().filter(|&&sign| sign == 'M').count();
        let wanted = usize::from(matches!(self.purpose, "boss" | "mini_boss"));
        ensure!(
            masters == wanted,
            self.fault(self.heading, "boss and mini-boss rooms have one `M`, and others none")
        );
        ensure!(
            self.purpose != "boss" || foes.is_empty(),
            self.fault(self.heading, "a boss starts alone")
        );
        // An arena that names no boss may have any.
        let comes = |&master: &usize| match self.master {
            Some(named) => named == master,
            None => self.purpose == "boss" && breeds[master].lair.is_some(),
        };
        let casts =
            (0..breeds.len()).filter(comes).map(|master| &cast | &table.brood(master).collect());
        let tiles_of = |cast: BTreeSet<usize>| cast.iter().map(|&breed| breeds[breed].tiles).sum();
        let tiles = casts.chain([cast.clone()]).map(tiles_of).max();
        let master =
            self.master.map(|master| format!("Some(Breed::{})", variant(&breeds[master].name)));
        for (count, most, what) in [
            (foes.len() + masters, MOST_FOES, "foes"),
            (
                tiles.unwrap_or_default(),
                MOST_TILES,
                "tiles of pictures for its foes and their young",
            ),
            (signs.values().filter(|&&sign| sign == 'L').count(), MOST_BRAZIERS, "braziers"),
            (offers.len(), MOST_OFFERS, "things to take"),
            (ground.len(), MOST_GROUND, "squares that are not bare"),
        ] {
            ensure!(
                count <= most,
                self.fault(
                    self.heading,
                    format!("this room has {count} {what}, and {most} is the most")
                )
            );
        }
        Ok(format!(
            "Plan {{ chapter: {:?}, purpose: Purpose::{}, family: Family::{}, difficulty: Difficulty::{}, \
             master: {}, middle: {}, ground: &[{}], foes: &[{}], offers: &[{}] }}",
            self.chapter,
            variant(self.purpose),
            variant(self.outline.name),
            variant(self.difficulty),
            master.as_deref().unwrap_or("None"),
            square_to_rust(self.middle(&reached)?),
            ground.join(", "),
            foes.join(", "),
            offers.join(", "),
        ))
    }

    /// The open square nearest the middle. A special room needs space around it for its prizes.
    fn middle(&self, reached: &BTreeSet<Square>) -> Result<Square> {
        let (column, row) = (self.outline.size.0.div_ceil(2), self.outline.size.1.div_ceil(2));
        if self.purpose != "fight" {
            let mut around =
                (column - 2..=column + 2).flat_map(|x| (row - 2..=row + 2).map(move |y| (x, y)));
            if let Some(shut) = around.find(|square| !reached.contains(square)) {
                return Err(self.fault_at(shut, "the middle 5 x 5 of a special room must be open"));
            }
        }
        let nearest =
            reached.iter().min_by_key(|(x, y)| x.abs_diff(column).pow(2) + y.abs_diff(row).pow(2));
        Ok(nearest.copied().unwrap_or((column, row)))
    }
}
