//! Makes mods from a seed. Every row of every table, and every room, is changed at random; whatever
//! the build then refuses is put back. What is left is as wild as the build allows.

use anyhow::{Context, Result, bail};
use rimefang::dice::{Dice, Seed};
use rimekit_build::res::Res;
use std::{
    collections::BTreeSet,
    fs,
    ops::Range,
    path::{Path, PathBuf},
};

const TABLES: [&str; 4] = ["den", "run", "skirmish", "vault"];
const ROOMS: &str = "den/rooms";
/// These join a row to its art, or to other rows.
const KEPT_COLUMNS: [&str; 4] = ["name", "figure", "charm", "number"];
/// The usual ends of a column's range.
const EXTREMES: [i32; 12] = [0, 1, 2, 4, 9, 12, -12, 20, 24, 64, 99, 250];

/// One file of a mod, line by line.
struct Draft {
    path: PathBuf,
    plain: Vec<String>,
    lines: Vec<String>,
    /// The rows or the plans that are still changed.
    changed: Vec<Range<usize>>,
}

fn pick<'a, T>(dice: &mut Dice, among: &'a [T]) -> &'a T {
    &among[usize::from(dice.below(among.len() as u16))]
}

impl Draft {
    fn of(plain: &Res, folder: &Path, name: &str) -> Result<Self> {
        let lines = Vec::from_iter(plain.text(name)?.lines().map(String::from));
        Ok(Self { path: folder.join(name), plain: lines.clone(), lines, changed: Vec::new() })
    }

    /// Gives cells the values of others in their column, or numbers from the ends of a range.
    fn change_rows(&mut self, dice: &mut Dice) -> Result<()> {
        let text = self.plain.join("\n");
        let mut reader = csv::ReaderBuilder::new().flexible(true).from_reader(text.as_bytes());
        let header = reader.headers()?.clone();
        let rows = reader.records().collect::<Result<Vec<_>, _>>()?;
        let columns =
            Vec::from_iter((0..header.len()).filter(|&it| !KEPT_COLUMNS.contains(&&header[it])));
        let boldness = 1 + dice.below(3);
        for row in &rows {
            let mut cells =
                Vec::from_iter((0..header.len()).map(|it| row.get(it).unwrap_or("").to_owned()));
            for _ in 0..boldness {
                let column = *pick(dice, &columns);
                let other = pick(dice, &rows).get(column).unwrap_or("");
                let is_extreme = other.parse::<i32>().is_ok() && dice.chance(1, 2);
                cells[column] =
                    if is_extreme { pick(dice, &EXTREMES).to_string() } else { other.to_owned() };
            }
            let line = row.position().context("a row has a place")?.line() as usize - 1;
            let mut writer = csv::Writer::from_writer(Vec::new());
            writer.write_record(cells)?;
            self.lines[line] = String::from_utf8(writer.into_inner()?)?.trim_end().to_owned();
            self.changed.push(line..line + 1);
        }
        Ok(())
    }

    /// Scatters signs over each plan, some of them with a ring of another around them.
    fn change_plans(&mut self, dice: &mut Dice, signs: &[u8]) {
        let headings =
            Vec::from_iter((0..self.plain.len()).filter(|&it| self.plain[it].starts_with('=')));
        for heading in headings {
            let rows = self.plain[heading + 1..].iter().take_while(|row| is_of_plan(row));
            let mut rows = Vec::from_iter(rows.map(|row| row.clone().into_bytes()));
            for _ in 0..1 + dice.below(3) {
                let y = usize::from(dice.below(rows.len() as u16));
                let x = usize::from(dice.below(rows[y].len() as u16));
                let (ring, reach) = (*pick(dice, b"OX_^*"), usize::from(dice.below(2)));
                let middle = *pick(dice, signs);
                for (down, row) in
                    rows.iter_mut().enumerate().filter(|(it, _)| it.abs_diff(y) <= reach)
                {
                    let near = row
                        .iter_mut()
                        .enumerate()
                        .filter(|(it, sign)| it.abs_diff(x) <= reach && **sign != b'#');
                    near.for_each(|(across, sign)| {
                        *sign = if (across, down) == (x, y) { middle } else { ring }
                    });
                }
            }
            self.changed.push(heading..heading + 1 + rows.len());
            for (line, row) in self.lines[heading + 1..].iter_mut().zip(rows) {
                *line = String::from_utf8_lossy(&row).into_owned();
            }
        }
    }

    fn put_back(&mut self, nth: usize) -> Result<()> {
        let lines = self.changed.remove(nth);
        self.lines[lines.clone()].clone_from_slice(&self.plain[lines]);
        self.write()
    }

    fn write(&self) -> Result<()> {
        self.path.parent().map(fs::create_dir_all).transpose()?;
        Ok(fs::write(&self.path, self.lines.join("\n"))?)
    }
}

fn is_of_plan(row: &str) -> bool {
    !row.is_empty() && !row.contains([' ', ';', '='])
}

/// How many rows and plans of a mod are changed, and how many changes the build refused.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub accepted: usize,
    pub refused: usize,
}

/// Writes a mod into `folder` that changes one in `share` of the rows and plans, before refusals.
/// Fails if the build refuses anything without a file and a line.
pub fn write(seed: Seed, share: u16, folder: &Path) -> Result<Tally> {
    let own = rimekit_toolchain::root().join("res");
    let (plain, mut dice, mut drafts) = (Res::new(&own, None), Dice::new(seed), Vec::new());
    for name in TABLES.iter().flat_map(|mode| plain.list(mode, "csv")) {
        let mut draft = Draft::of(&plain, folder, &name)?;
        draft.change_rows(&mut dice)?;
        drafts.push(draft);
    }
    let rooms = plain.list(ROOMS, "txt").into_iter().map(|name| Draft::of(&plain, folder, &name));
    let mut rooms = rooms.collect::<Result<Vec<_>>>()?;
    let rows = rooms.iter().flat_map(|draft| &draft.plain).filter(|row| is_of_plan(row));
    let signs = BTreeSet::from_iter(rows.flat_map(|row| row.bytes()).filter(|&sign| sign != b'#'));
    rooms
        .iter_mut()
        .for_each(|draft| draft.change_plans(&mut dice, &Vec::from_iter(signs.clone())));
    drafts.extend(rooms);
    for draft in &mut drafts {
        draft.write()?;
        for nth in (0..draft.changed.len()).rev().filter(|_| !dice.chance(1, share)) {
            draft.put_back(nth)?;
        }
    }
    let out = tempfile::tempdir()?;
    let (res, mut refused) = (Res::new(own, Some(folder.into())), 0);
    // The last compiles the art, which is slow and which nothing here changes.
    let compilers = &rimefang_assets::COMPILERS[..rimefang_assets::COMPILERS.len() - 1];
    for compile in compilers {
        while let Err(fault) = compile(&res, out.path()) {
            refused += 1;
            put_back_culprit(&mut drafts, &format!("{fault:#}"), &mut dice)?;
        }
    }
    Ok(Tally { accepted: drafts.iter().map(|draft| draft.changed.len()).sum(), refused })
}

/// Puts back the row or the plan that a fault names. If that is as the game has it, the fault lies
/// between two rows: then one of the same mode's tables goes, the nearest above if there is one.
fn put_back_culprit(drafts: &mut [Draft], fault: &str, dice: &mut Dice) -> Result<()> {
    let mut parts = fault.split(':');
    let (path, line) = (
        Path::new(parts.next().unwrap_or("")),
        parts.next().and_then(|it| it.parse::<usize>().ok()),
    );
    let line = line.with_context(|| format!("this refusal names no line: {fault}"))? - 1;
    if let Some(draft) = drafts.iter_mut().find(|draft| draft.path == path)
        && let Some(nth) = draft.changed.iter().position(|lines| lines.contains(&line))
    {
        return draft.put_back(nth);
    }
    let of_mode = |path: &Path| {
        TABLES.iter().position(|mode| path.iter().rev().take(3).any(|part| part == *mode))
    };
    let is_suspect = |draft: &Draft| {
        draft.path.extension() == Some("csv".as_ref())
            && of_mode(&draft.path) == of_mode(path)
            && !draft.changed.is_empty()
    };
    let suspects = Vec::from_iter((0..drafts.len()).filter(|&it| is_suspect(&drafts[it])));
    if suspects.is_empty() {
        bail!("no change explains this refusal: {fault}");
    }
    let draft = &mut drafts[*pick(dice, &suspects)];
    let above = draft.changed.iter().rposition(|lines| draft.path == path && lines.start < line);
    let nth = above.unwrap_or(dice.below(draft.changed.len() as u16).into());
    draft.put_back(nth)
}
