//! `cargo rimekit`.

mod build;
mod new;
mod shot;

use anyhow::{Context, Result};
use build::Build;
use clap::{Parser, Subcommand};
use rimekit_harness::{Script, play, smoke};
use rimekit_toolchain::install::{self, Need};
use std::{fs, path::PathBuf, process::ExitCode};

#[derive(Parser)]
#[command(bin_name = "cargo")]
enum Cargo {
    /// Starts, builds, runs and checks Sega Mega Drive games
    #[command(subcommand, version)]
    Rimekit(Command),
}

#[derive(Subcommand)]
enum Command {
    /// Starts a game: a sprite that moves, a line of text and a tune
    New(new::New),
    /// Makes NAME.bin beside Cargo.toml, and prints its path
    Build(Build),
    /// Builds the ROM and opens it in BlastEm; with no display, plays it headless
    Run(Build),
    /// Checks in both emulators, with no display, that a ROM boots and plays
    Smoke {
        /// [default: this game's, built afresh]
        rom: Option<PathBuf>,
        /// A file of presses, such as `60 start right+b:20`
        #[arg(long, value_name = "FILE")]
        script: Option<PathBuf>,
        #[command(flatten)]
        build: Build,
    },
    /// Builds the ROM, plays presses headless, and saves pictures and sound
    Shot(shot::Shot),
}

fn smoke(rom: PathBuf, script: Option<PathBuf>) -> Result<()> {
    let named = |path: &PathBuf| path.display().to_string();
    let read = |path| -> Result<Script> { fs::read_to_string(path)?.parse() };
    let script = script.map(|path| read(path.clone()).context(named(&path))).transpose()?;
    let image = fs::read(&rom).with_context(|| format!("cannot read {}", rom.display()))?;
    let needs = [Need::Emulators, Need::VirtualDisplay];
    install::ensure(if script.is_some() { &needs } else { &needs[..1] })?;
    smoke::check(&image, script.as_ref(), |step| println!("ok  {step}")).context(named(&rom))
}

fn perform(command: Command) -> Result<()> {
    match command {
        Command::New(new) => new.create(),
        Command::Build(build) => build.make().map(|rom| println!("{}", rom.display())),
        Command::Run(build) => play::open(&build.make()?, "90"),
        Command::Smoke { rom, script, build } => {
            smoke(rom.map_or_else(|| build.make(), Ok)?, script)
        }
        Command::Shot(shot) => shot.take(),
    }
}

fn main() -> ExitCode {
    let Cargo::Rimekit(command) = Cargo::parse();
    rimekit_toolchain::exit_code(perform(command))
}
