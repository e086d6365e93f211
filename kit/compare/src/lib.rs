//! Runs each `tN(u32) -> u32` of a Rust file on the host and on a 68000.

pub mod proof;
pub mod stand_in;

use anyhow::{Context, Result, ensure};
use rimekit_toolchain::{Linker, Program, Stack, bare, cargo, output, root};
use std::{
    fmt,
    fs::File,
    path::{Path, PathBuf},
    process::Command,
};

const SUBJECT: &str = "rimekit-subject";

/// How the cases are built for the 68000, and how long they run.
#[derive(Clone, Debug)]
pub struct Trial {
    /// For Cargo's `--config`.
    pub setting: Option<String>,
    pub seeds: u32,
}

impl Default for Trial {
    fn default() -> Self {
        Self { setting: None, seeds: 19 }
    }
}

impl Trial {
    /// With everything at an opt-level, which builds `core` again.
    pub fn all_at(level: &str) -> Self {
        Self::at("profile.release", level)
    }

    /// With only the cases' crate at an opt-level. Its generic code and the passes of LTO follow it.
    pub fn cases_at(level: &str) -> Self {
        Self::at(&format!("profile.release.package.{SUBJECT}"), level)
    }

    /// Tries fewer seeds, and only one at level 0, where code takes a hundred times as long.
    fn at(table: &str, level: &str) -> Self {
        let quotes = if level.parse::<u8>().is_ok() { "" } else { "\"" };
        let setting = format!("{table}.opt-level={quotes}{level}{quotes}");
        Self { setting: Some(setting), seeds: if level == "0" { 1 } else { 4 } }
    }
}

/// The folder of the kit's own cases.
pub fn cases() -> PathBuf {
    root().join("kit/compare/cases")
}

/// One case's results, each folded over the seeds.
#[derive(Debug)]
pub struct Comparison {
    pub name: String,
    pub host: u32,
    pub m68k: Result<Run>,
    /// What the linker found for the whole file.
    pub stack: Stack,
}

/// What a case gave on the 68000, and what it took.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    pub result: u32,
    pub cycles: u64,
    pub stack_bytes: u32,
}

impl Comparison {
    pub fn agrees(&self) -> bool {
        self.m68k.as_ref().is_ok_and(|run| run.result == self.host)
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:<5} host {:08x}  68000 ", self.name, self.host)?;
        match &self.m68k {
            Ok(Run { result, cycles, .. }) => write!(
                out,
                "{result:08x} {cycles:>11} cycles  {}",
                if self.agrees() { "same" } else { "DIFFERS" }
            ),
            Err(fault) => write!(out, "FAILS: {fault}"),
        }
    }
}

/// Builds a file of cases both ways and runs them.
pub fn compare(file: &Path, trial: &Trial) -> Result<Vec<Comparison>> {
    let file = file.canonicalize().with_context(|| format!("cannot read {}", file.display()))?;
    // Every file is built into the same two programs, so only one at a time.
    let turn = File::create(root().join("target/compare.lock"))?;
    turn.lock()?;
    let (subject, linker) = (Program::of(SUBJECT), Linker::from_source()?);
    let linker = trial.setting.iter().fold(linker, |linker, setting| linker.with_setting(setting));
    let script = Path::new("kit/toolchain/src/bare.ld");
    output(linker.command(subject, Some(script))?.env("RIMEKIT_CASES", &file))?;
    output(cargo("build").args(["--package", SUBJECT]).env("RIMEKIT_CASES", &file))?;
    let printed = output(
        Command::new(root().join("target/debug").join(SUBJECT)).arg(trial.seeds.to_string()),
    )?;
    ensure!(!printed.is_empty(), "{} has no `pub fn t0(seed: u32) -> u32`", file.display());
    let (program, stack) = (bare::Loaded::read(&subject.elf())?, Stack::of(&subject.elf())?);
    drop(turn);

    let run = |index: u32| {
        let outcome = bare::call(&program.image, program.entry, trial.seeds << 16 | index)?;
        ensure!(
            outcome.stack_bytes <= stack.bytes || !stack.hidden.is_empty(),
            "it takes {} bytes of stack, and the linker found only {}",
            outcome.stack_bytes,
            stack.bytes
        );
        Ok(Run { result: outcome.result, cycles: outcome.cycles, stack_bytes: outcome.stack_bytes })
    };
    let compare = |(index, line): (u32, &str)| {
        let (name, result) = line.split_once(' ').context("a case printed something")?;
        let host = u32::from_str_radix(result, 16)?;
        Ok(Comparison { name: name.into(), host, m68k: run(index), stack: stack.clone() })
    };
    (0..).zip(printed.lines()).map(compare).collect()
}

/// As [`compare`], but a case that differs is an error.
pub fn agreeing(file: &Path, trial: &Trial) -> Result<Vec<Comparison>> {
    let comparisons = compare(file, trial)?;
    let differing: Vec<_> =
        comparisons.iter().filter(|it| !it.agrees()).map(ToString::to_string).collect();
    ensure!(differing.is_empty(), "{}:\n{}", file.display(), differing.join("\n"));
    Ok(comparisons)
}
