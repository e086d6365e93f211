//! HUNT's patterns: pictures in text, in which a sign is 32 pixels wide and 16 high.

use super::{SPEEDS, sum};
use anyhow::{Result, anyhow, bail, ensure};
use rimekit_build::res::Res;
use std::{fmt::Write, fs, ops::RangeInclusive, path::Path};

const FILE: &str = "run/patterns.txt";
/// In slabs from the top of the picture: the ground that a pattern begins on, and where any may be.
const START: i32 = 11;
const LEVELS: RangeInclusive<i32> = 7..=12;
/// A pattern is not raised so far that any of it comes above this slab, among the scores.
const HIGHEST_SIGN: i32 = 4;
/// Nor so far that its ground comes above this one, and hides the scenery.
const HIGHEST_RAISED_GROUND: i32 = 9;
/// The proof's ring has room for no more.
const MOST_COLUMNS: usize = 56;

/// Each sign, with its ground and its slope.
const GROUNDS: [(char, &str, &str); 8] = [
    ('#', "Firm", "Flat"),
    ('/', "Firm", "Up"),
    ('\\', "Firm", "Down"),
    ('~', "Sand", "Flat"),
    ('_', "Ice", "Flat"),
    ('>', "Ice", "Down"),
    ('^', "Kicker", "Up"),
    ('G', "Geyser", "Flat"),
];
const SHELVES: [(char, &str); 5] =
    [('=', "Free"), ('-', "Crumbling"), ('H', "Log"), ('Y', "Branch"), ('u', "Floe")];
const PRIZES: [(char, &str); 2] = [('o', "Meat"), ('*', "Golden")];
pub const HAZARDS: [(char, &str); 20] = [
    ('f', "Frog"),
    ('b', "LowBee"),
    ('B', "HighBee"),
    ('i', "Icicle"),
    ('s', "Scarab"),
    ('v', "Bat"),
    ('p', "Penguin"),
    ('j', "Fish"),
    ('r', "Ram"),
    ('w', "Wisp"),
    ('x', "Thorns"),
    ('n', "Snowball"),
    ('M', "WormHead"),
    ('c', "Coil"),
    ('k', "Rock"),
    ('O', "Owl"),
    ('e', "Feather"),
    ('L', "Lunge"),
    ('D', "Boulder"),
    ('h', "Hornet"),
];

pub struct Set {
    pub name: String,
    /// The places in `SPEEDS` at which it is proved.
    pub paces: RangeInclusive<usize>,
    pub gentle: bool,
    patterns: Vec<Pattern>,
}

struct Pattern {
    line: usize,
    headroom: i32,
    /// The Rust of each.
    cells: Vec<String>,
}

pub struct Patterns {
    pub sets: Vec<Set>,
    pub sum: u16,
}

pub fn compile(res: &Res, out: &Path) -> Result<Patterns> {
    let cells = |sets: &[Set]| -> String {
        let heads = sets.iter().map(|set| format!("{}{:?}{}", set.name, set.paces, set.gentle));
        heads
            .chain(
                sets.iter()
                    .flat_map(|set| &set.patterns)
                    .map(|p| format!("{}{}", p.headroom, p.cells.concat())),
            )
            .collect()
    };
    let sets = read(res)?;
    ensure!(
        cells(&sets) == cells(&read(&res.plain())?),
        res.fault(FILE, 1, "a mod cannot change the patterns, which have to be proved; choose among them in run/hunt.csv")
    );
    let mut source = format!("pub static SETS: [PatternSet; {}] = [\n", sets.len());
    let mut shared: Vec<&str> = Vec::new();
    for Set { paces, gentle, patterns, .. } in &sets {
        let paces: u8 = paces.clone().map(|pace| 1 << pace).sum();
        writeln!(source, "PatternSet {{ paces: {paces}, gentle: {gentle}, patterns: &[")?;
        for Pattern { line, headroom, cells } in patterns {
            write!(source, "Pattern {{ line: {line}, headroom: {headroom}, cells: &[")?;
            for cell in cells {
                let index = shared.iter().position(|known| known == cell).unwrap_or_else(|| {
                    shared.push(cell);
                    shared.len() - 1
                });
                write!(source, "&CELLS[{index}],")?;
            }
            source += "] },\n";
        }
        source += "] },\n";
    }
    writeln!(source, "];\nstatic CELLS: [Cell; {}] = [\n{}];", shared.len(), shared.concat())?;
    fs::write(out.join("run_patterns.rs"), source)?;
    Ok(Patterns { sum: sum(&cells(&sets)), sets })
}

fn read(res: &Res) -> Result<Vec<Set>> {
    let text = res.text(FILE)?;
    let lines: Vec<_> = (1..).zip(text.lines().map(str::trim)).collect();
    let lines: Vec<_> = lines.into_iter().filter(|(_, line)| !line.starts_with(';')).collect();
    let mut sets: Vec<Set> = Vec::new();
    for mut block in lines.split(|(_, line)| line.is_empty()) {
        if let Some(((number, head), rest)) = block.split_first().filter(|b| b.0.1.starts_with('['))
        {
            sets.push(heading(head).map_err(|cause| res.fault(FILE, *number, cause))?);
            block = rest;
        }
        let Some(&(number, _)) = block.first() else { continue };
        let rows: Vec<Vec<char>> = block.iter().map(|(_, line)| line.chars().collect()).collect();
        let pattern = picture(number, &rows).map_err(|cause| res.fault(FILE, number, cause))?;
        let set = sets.last_mut().ok_or_else(|| res.fault(FILE, number, "no [set] has begun"))?;
        set.patterns.push(pattern);
    }
    Ok(sets)
}

/// As `[frogs] 3 to 5 gentle`.
fn heading(line: &str) -> Result<Set> {
    let wrong = || anyhow!("a set begins as `[frogs] 3 to 4.5`, with speeds from {SPEEDS:?}");
    let (name, rest) = line[1..].split_once(']').ok_or_else(wrong)?;
    let pace =
        |word: &str| SPEEDS.iter().position(|&speed| word.parse() == Ok(speed)).ok_or_else(wrong);
    let (from, to, gentle) = match rest.split_whitespace().collect::<Vec<_>>()[..] {
        [from, "to", to] => (from, to, false),
        [from @ "3", "to", to, "gentle"] => (from, to, true),
        _ => return Err(wrong()),
    };
    Ok(Set { name: name.to_owned(), paces: pace(from)?..=pace(to)?, gentle, patterns: Vec::new() })
}

/// Reads a picture, whose first column is the rest that it follows.
fn picture(line: usize, rows: &[Vec<char>]) -> Result<Pattern> {
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    ensure!(width <= MOST_COLUMNS, "over the limit of {MOST_COLUMNS} columns");
    let start = rows.iter().position(|row| row[0] == '#');
    let top = START - start.ok_or_else(|| anyhow!("the first column needs a `#`"))? as i32;
    let (mut before, mut cells) =
        (Edge { level: START, is_slope: false, is_pit: false }, Vec::new());
    let mut fast = false;
    for x in 1..width {
        let signs: Vec<_> =
            (top..).zip(rows).filter_map(|(y, row)| Some((y, *row.get(x)?))).collect();
        let cell = cell(&signs, &mut before, &mut fast);
        cells.push(cell.map_err(|cause| anyhow!("column {}: {cause}", x + 1))?);
    }
    // What comes out of the water or the depths has to stay near them.
    let is_anchored = rows.iter().flatten().any(|sign| "ujc".contains(*sign));
    let first_row = |signs: &dyn Fn(char) -> bool| {
        top + rows.iter().position(|row| row.iter().any(|&sign| signs(sign))).unwrap_or(0) as i32
    };
    let highest_ground = first_row(&|sign| GROUNDS.iter().any(|ground| ground.0 == sign));
    let headroom =
        (first_row(&|sign| sign != '.') - HIGHEST_SIGN).min(highest_ground - HIGHEST_RAISED_GROUND);
    let headroom = if is_anchored { 0 } else { headroom.max(0) };
    Ok(Pattern { line, headroom, cells })
}

/// The ground at a column's right edge.
struct Edge {
    level: i32,
    is_slope: bool,
    is_pit: bool,
}

fn cell(signs: &[(i32, char)], before: &mut Edge, fast: &mut bool) -> Result<String> {
    let mut fields = ["None"; 4].map(String::from);
    let (mut level, mut slope, mut ceiling, mut gust) = (before.level, "Flat", 0, false);
    let named = |table: &[(char, &'static str)], sign| {
        table.iter().find(|row| row.0 == sign).map(|row| row.1)
    };
    for &(y, sign) in signs {
        let (field, value) =
            if let Some(&(_, ground, shape)) = GROUNDS.iter().find(|row| row.0 == sign) {
                let (left, right) = (y + i32::from(shape == "Up"), y + i32::from(shape == "Down"));
                let joins =
                    before.is_pit || left == before.level || shape == "Flat" && !before.is_slope;
                ensure!(joins, "a slope must join the ground beside it without a step");
                ensure!(LEVELS.contains(&right), "the ground is too high or too low");
                (level, slope) = (right, shape);
                *fast |= ground == "Ice";
                (0, format!("Ground::{ground}"))
            } else if let Some(shelf) = named(&SHELVES, sign) {
                (1, format!("(Shelf::{shelf}, {y})"))
            } else if let Some(hazard) = named(&HAZARDS, sign) {
                (2, format!("(Hazard::{hazard}, {})", y + 1))
            } else if let Some(prize) = named(&PRIZES, sign) {
                (3, format!("(Prize::{prize}, {y})"))
            } else {
                match sign {
                    'W' => ceiling = y + 1,
                    '|' => gust = true,
                    '.' => {}
                    _ => bail!("`{sign}` stands for nothing"),
                }
                continue;
            };
        ensure!((1..=13).contains(&y), "`{sign}` is out of the picture");
        ensure!(fields[field] == "None", "`{sign}` is the second of its kind");
        fields[field] = format!("Some({value})");
    }
    let [ground, shelf, hazard, prize] = fields;
    *before = Edge { level, is_slope: slope != "Flat", is_pit: ground == "None" };
    Ok(format!(
        "Cell {{ level: {level}, ground: {ground}, slope: Slope::{slope}, shelf: {shelf}, \
         hazard: {hazard}, prize: {prize}, ceiling: {ceiling}, gust: {gust}, fast: {fast} }},\n"
    ))
}
