//! Builds cartridge images.

use anyhow::{Context, Error, Result, anyhow, ensure};
use rimekit_toolchain::{
    Built, Linker, Program, Rom, RomTooLarge,
    install::{self, Need},
    root, run, versions,
};
use std::{
    fs,
    path::{Path, PathBuf},
    sync::OnceLock,
};
use walkdir::WalkDir;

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

/// Builds the game, with a modder's resources if a folder is given.
pub fn build_game(modded: Option<&Path>, out: &Path) -> Result<Built> {
    let built = build(GAME, modded, out)?;
    if out == released() {
        fs::write(released_versions(), versions()?)?;
    }
    Ok(built)
}

/// Builds the programs that tests and the benchmark run, into `target/NAME.bin`.
pub fn build_helpers() -> Result<()> {
    let out = |program| root().join("target").join(program).with_extension("bin");
    [
        ("rimefang", "bench"),
        ("rimefang", "panic"),
        ("rimekit-test-roms", "workloads"),
        ("rimekit-test-roms", "samples"),
    ]
    .into_iter()
    .try_for_each(|(package, name)| {
        build(Program { package, name, ..GAME }, None, &out(name)).map(drop)
    })
}

fn build(program: Program, modded: Option<&Path>, out: &Path) -> Result<Built> {
    let mut cargo = linker()?.command(program, Some("linker.ld".as_ref()))?;
    cargo.env_remove("RIMEFANG_MOD");
    if let Some(folder) = modded {
        ensure!(folder.is_dir(), "{} is not a folder", folder.display());
        cargo.env("RIMEFANG_MOD", folder.canonicalize()?);
    }
    let built =
        linker()?.make(program, &mut cargo).map_err(|error| with_largest_files(error, modded))?;
    if program.name == GAME.name && !linker()?.is_tested() {
        compare_with_host(&built.rom, modded)?;
    }
    built.rom.write(out)?;
    Ok(built)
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

/// Adds a mod's largest files to the error of a ROM that is too large.
fn with_largest_files(error: Error, modded: Option<&Path>) -> Error {
    let Some(folder) = modded.filter(|_| error.is::<RomTooLarge>()) else { return error };
    let files =
        WalkDir::new(folder).into_iter().flatten().filter(|file| file.file_type().is_file());
    let mut sizes = Vec::from_iter(
        files.filter_map(|file| Some((file.metadata().ok()?.len(), file.into_path()))),
    );
    sizes.sort();
    let line = |(bytes, path): &(u64, PathBuf)| {
        format!("\n{:>6} KiB  {}", bytes.div_ceil(1024), path.display())
    };
    anyhow!(
        "{error}. The mod's largest files:{}",
        String::from_iter(sizes.iter().rev().take(8).map(line))
    )
}
