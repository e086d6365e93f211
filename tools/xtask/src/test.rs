//! `cargo xtask test`.

use crate::rom;
use anyhow::{Result, ensure};
use rimekit_toolchain::{
    cargo, cargo_for_68000,
    install::{self, Need},
    root, run, versions,
};
use std::{fs, path::Path, process::Command, thread, time::Instant};

/// Selects the tests of the ROM, which Cargo otherwise leaves out.
const ROM_TESTS: [&str; 2] = ["--test", "rom"];

fn step(name: &str, work: impl FnOnce() -> Result<()>) -> Result<()> {
    eprintln!("==> {name}");
    let start = Instant::now();
    work()?;
    eprintln!("    {name}: {:.0} s", start.elapsed().as_secs_f32());
    Ok(())
}

pub fn test(slow: bool) -> Result<()> {
    install::ensure(&[Need::Compilers, Need::Lints, Need::Emulators, Need::VirtualDisplay])?;
    let fresh = root().join("target/rimefang.bin");
    step("format", || run(cargo("fmt").args(["--all", "--check"])))?;
    step("linker", || rom::linker().map(drop))?;
    // The two sides build in different folders.
    both(build_for_the_host, || build_for_the_68000(&fresh))?;
    let cores = thread::available_parallelism()?.get();
    let tests = |targets: &[&str], threads: usize| {
        let mut tests = cargo("test");
        tests.args(targets).args(["--quiet", "--no-fail-fast", "--"]);
        tests.arg(format!("--test-threads={threads}"));
        run(tests.args(slow.then_some("--include-ignored")).env("RIMEFANG_ROM", &fresh))
    };
    // Many of the others are alone in their program, so they need the larger share to end as soon.
    step("tests", || both(|| tests(&ROM_TESTS, cores), || tests(&[], 2 * cores)))
}

/// Does two things at once, since neither would keep two cores busy.
fn both(one: impl FnOnce() -> Result<()> + Send, other: impl FnOnce() -> Result<()>) -> Result<()> {
    thread::scope(|scope| {
        let one = scope.spawn(one);
        let other = other();
        one.join().expect("a failure is an error").and(other)
    })
}

fn build_for_the_host() -> Result<()> {
    step("clippy for the host", || {
        lint(cargo("clippy").args(["--locked", "--all-targets"]), "dev")
    })?;
    step("building the tests", || {
        run(cargo("test").args(["--quiet", "--no-run", "--tests", "--benches"]))
    })
}

fn build_for_the_68000(fresh: &Path) -> Result<()> {
    step("clippy for the 68000", || {
        let mut clippy = cargo_for_68000("clippy");
        lint(
            clippy.args([
                "--package",
                "rimefang",
                "--package",
                "rimekit",
                "--package",
                "rimekit-test-roms",
                "--features",
                "rimefang/rom,rimekit-test-roms/rom",
            ]),
            "release",
        )
    })?;
    step("ROMs", || {
        rom::build_game(Some(&root().join("tests/mod")), &root().join("target/modded.bin"))?;
        rom::build_helpers()?;
        rom::build_game(None, fresh)?;
        check_released(fresh)
    })
}

/// Clippy builds an asset compiler of its own and runs it once, so optimising that does not pay.
fn lint(clippy: &mut Command, profile: &str) -> Result<()> {
    for package in ["rimefang-assets", "rimekit-build"] {
        clippy.args(["--config", &format!("profile.{profile}.package.{package}.opt-level=0")]);
    }
    run(clippy.args(["--quiet", "--", "--deny", "warnings"]))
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
