//! Runs each `tN(u32) -> u32` of a Rust file on the host and on a 68000.

pub mod bare;

use anyhow::{Context, Result, ensure};
use rimekit_toolchain::{Linker, Program, cargo, gnu::output, image, root, symbols};
use std::{fmt, fs::File, path::Path, process::Command};

const SUBJECT: &str = "rimekit-subject";

/// One case's results, each folded over 19 seeds.
#[derive(Debug)]
pub struct Comparison {
    pub name: String,
    pub host: u32,
    /// The result and the cycles that it took, or what went wrong.
    pub m68k: Result<(u32, u64)>,
}

impl Comparison {
    pub fn agrees(&self) -> bool {
        self.m68k.as_ref().is_ok_and(|(result, _)| *result == self.host)
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:<5} host {:08x}  68000 ", self.name, self.host)?;
        match &self.m68k {
            Ok((result, cycles)) => write!(
                out,
                "{result:08x} {cycles:>11} cycles  {}",
                if self.agrees() { "same" } else { "DIFFERS" }
            ),
            Err(fault) => write!(out, "FAILS: {fault}"),
        }
    }
}

pub fn compare(file: &Path) -> Result<Vec<Comparison>> {
    let file = file.canonicalize().with_context(|| format!("cannot read {}", file.display()))?;
    // Every file is built into the same two programs, so only one at a time.
    let turn = File::create(root().join("target/compare.lock"))?;
    turn.lock()?;
    let subject = Program::of(SUBJECT);
    let script = Path::new("kit/compare/subject/bare.ld");
    output(Linker::from_source()?.command(subject, Some(script))?.env("RIMEKIT_CASES", &file))?;
    output(cargo("build").args(["--package", SUBJECT]).env("RIMEKIT_CASES", &file))?;
    let printed = output(&mut Command::new(root().join("target/debug").join(SUBJECT)))?;
    ensure!(!printed.is_empty(), "{} has no `pub fn t0(seed: u32) -> u32`", file.display());
    let (program, symbols) = (image(&subject.elf())?, symbols(&subject.elf())?);
    drop(turn);

    let entry = symbols
        .iter()
        .find(|symbol| symbol.name == "run_case")
        .context("run_case is not linked")?
        .address;
    let compare = |(index, line): (u32, &str)| {
        let (name, result) = line.split_once(' ').context("a case printed something")?;
        Ok(Comparison {
            name: name.into(),
            host: u32::from_str_radix(result, 16)?,
            m68k: bare::call(&program, entry, index).map(|it| (it.result, it.cycles)),
        })
    };
    (0..).zip(printed.lines()).map(compare).collect()
}
