//! Builds cartridge images.

use anyhow::{Context, Result, ensure};
use rimekit_toolchain::{
    Linker, Program, Rom, Stack, TARGET,
    install::{self, Need},
    root, run, versions,
};
use std::{
    fs,
    path::{Path, PathBuf},
    sync::OnceLock,
};

const GAME: Program = Program { features: "rom", ..Program::of("rimefang") };

/// The ROM that is committed.
pub fn released() -> PathBuf {
    root().join("roms-out/rimefang.bin")
}

/// The versions of the compilers that built the released ROM.
pub fn released_versions() -> PathBuf {
    released().with_file_name("built-with.txt")
}

/// Prepares the linker once. Asking Cargo again would wait for any build of the host's tools.
pub fn linker() -> Result<&'static Linker> {
    static LINKER: OnceLock<Linker> = OnceLock::new();
    if let Some(linker) = LINKER.get() {
        return Ok(linker);
    }
    Linker::from_source().map(|linker| LINKER.get_or_init(|| linker))
}

pub struct Built {
    path: PathBuf,
    used: usize,
    padded: usize,
}

/// Builds the game, with a modder's resources if a folder is given.
pub fn build_game(modded: Option<&Path>, out: &Path) -> Result<Built> {
    let built = build(GAME, modded, out)?;
    if out == released() {
        fs::write(released_versions(), versions()?)?;
    }
    Ok(built)
}

/// Builds the programs in tests/roms into `target/NAME.bin`.
pub fn build_helpers() -> Result<()> {
    let out = |program| root().join("target").join(program).with_extension("bin");
    ["bench", "panic"]
        .into_iter()
        .try_for_each(|name| build(Program { name, ..GAME }, None, &out(name)).map(drop))
}

fn build(program: Program, modded: Option<&Path>, out: &Path) -> Result<Built> {
    let mut cargo = linker()?.command(program, Some("linker.ld".as_ref()))?;
    cargo.env_remove("RIMEFANG_MOD");
    if let Some(folder) = modded {
        ensure!(folder.is_dir(), "{} is not a folder", folder.display());
        cargo.env("RIMEFANG_MOD", folder.canonicalize()?);
    }
    linker()?.build(&mut cargo)?;
    let rom = Rom::seal(&program.elf())?;
    if program.name == GAME.name && !linker()?.is_tested() {
        compare_with_host(&rom, modded)?;
    }
    rom.write(out)?;
    Ok(Built { path: out.into(), used: rom.used, padded: rom.bytes.len() })
}

/// Plays every mode in a ROM from untested compilers, beside the same rules on the host.
fn compare_with_host(rom: &Rom, modded: Option<&Path>) -> Result<()> {
    let agreed = root().join("target/agreed.bin");
    if fs::read(&agreed).is_ok_and(|bytes| bytes == rom.bytes) {
        return Ok(());
    }
    eprintln!("The compilers are untested, so the ROM is compared with the host in every mode");
    install::ensure(&[Need::Gpgx])?;
    let trial = agreed.with_extension(format!("{}", std::process::id()));
    rom.write(&trial)?;
    let mut lab = rimekit_toolchain::cargo("run");
    lab.args(["--quiet", "--package", "rimefang-lab", "prove", "compiler-rom"]);
    lab.env("RIMEFANG_ROM", &trial).env_remove("RIMEFANG_MOD");
    if let Some(folder) = modded {
        lab.env("RIMEFANG_MOD", folder.canonicalize()?);
    }
    run(&mut lab).inspect_err(|_| _ = fs::remove_file(&trial)).context(
        "the ROM does not play as the host does, or could not be compared, so it is not written. \
         Use the compilers of Debian 12 or 13, in a container if need be",
    )?;
    Ok(fs::rename(trial, agreed)?)
}

impl Built {
    /// The assets' sizes, the map of video memory, what a mod's files did, and the use of ROM and RAM.
    pub fn describe(&self) -> Result<String> {
        let stack = Stack::of(&GAME.elf())?;
        Ok(format!(
            "{}\n{}\nROM: {} KiB (the budget is 1024), padded to {} KiB\nRAM: {} KiB, with\n{stack}",
            asset_report()?.trim_end(),
            self.path.display(),
            self.used.div_ceil(1024),
            self.padded / 1024,
            stack.ram_bytes().div_ceil(1024),
        ))
    }
}

/// What the asset compiler wrote last.
fn asset_report() -> Result<String> {
    let builds = fs::read_dir(root().join("target").join(TARGET).join("release/build"))?;
    let outs = builds.flatten().map(|build| build.path().join("out"));
    let written = |out: &Path| out.join("report.txt").metadata().ok()?.modified().ok();
    let latest = outs.filter_map(|out| Some((written(&out)?, out))).max();
    let (_, out) = latest.context("the asset compiler left no report")?;
    Ok(fs::read_to_string(out.join("report.txt"))? + &fs::read_to_string(out.join("mod.txt"))?)
}
