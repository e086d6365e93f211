//! `cargo xtask test`.

use crate::{
    install::{self, Need},
    rom,
};
use anyhow::{Result, ensure};
use rimefang_toolchain::{cargo, cargo_for_68000, prepare_linker, root, run, versions};
use std::{fs, path::Path, time::Instant};

fn step(name: &str, work: impl FnOnce() -> Result<()>) -> Result<()> {
    eprintln!("==> {name}");
    let start = Instant::now();
    work()?;
    eprintln!("    {name}: {:.0} s", start.elapsed().as_secs_f32());
    Ok(())
}

pub fn test() -> Result<()> {
    install::ensure(&[Need::Compilers, Need::Lints, Need::Emulators, Need::VirtualDisplay])?;
    let deny = ["--", "--deny", "warnings"];
    let fresh = root().join("target/rimefang.bin");
    step("format", || run(cargo("fmt").args(["--all", "--check"])))?;
    step("clippy for the host", || {
        run(cargo("clippy").args(["--quiet", "--locked", "--all-targets"]).args(deny))
    })?;
    step("clippy for the 68000", || {
        let mut clippy = cargo_for_68000("clippy", &prepare_linker()?);
        run(clippy.args(["--quiet", "--package", "rimefang", "--features", "rom"]).args(deny))
    })?;
    step("ROMs", || {
        rom::build_game(Some(&root().join("tests/mod")), &root().join("target/modded.bin"))?;
        rom::build_helpers()?;
        rom::build_game(None, &fresh)?;
        check_released(&fresh)
    })?;
    step("tests", || {
        run(cargo("test").args(["--quiet", "--no-fail-fast"]).env("RIMEFANG_ROM", &fresh))
    })
}

/// Other versions of the compilers give other bytes, so those are not compared.
fn check_released(fresh: &Path) -> Result<()> {
    let built_with = fs::read_to_string(rom::released_versions())?;
    if built_with != versions()? {
        eprintln!(
            "The committed ROM is not compared, since other compilers built it:\n{built_with}"
        );
        return Ok(());
    }
    ensure!(
        fs::read(fresh)? == fs::read(rom::released())?,
        "roms-out/rimefang.bin is stale: run `cargo xtask rom`, and commit it"
    );
    Ok(())
}
