//! The project's commands. It does not depend on the game, so that a slip in `res/` cannot disable it.

mod dist;
mod rom;
mod test;

use anyhow::{Context, Result};
use clap::{Args, Parser};
use rimefang_smoke as smoke;
use rimekit_toolchain::{
    cargo,
    install::{self, Need},
    root, run,
};
use std::{
    env, ffi::OsString, fs, os::unix::process::CommandExt, path::PathBuf, process::ExitCode,
};

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "Builds, plays and tests Rimefang")]
enum Command {
    /// Builds the ROM and opens it in BlastEm; with no display, plays it headless
    Play,
    /// Checks format and lints, and runs every test on the host and in the emulators
    Test {
        /// Runs the slow tests too, which build the ROM and the kit many times over
        #[arg(long)]
        slow: bool,
    },
    /// Builds the ROM, and prints its use of ROM, RAM and video memory
    Rom {
        /// A folder whose files replace their namesakes in res/
        #[arg(long, value_name = "DIR")]
        res: Option<PathBuf>,
        /// [default: roms-out/rimefang.bin, or with --res roms-out/modded.bin]
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
        /// Prints the whole map of video memory, and the calls of the deepest stack
        #[arg(long)]
        map: bool,
    },
    /// Checks in both emulators, with no display, that a ROM boots and plays
    Smoke {
        /// [default: roms-out/rimefang.bin]
        rom: Option<PathBuf>,
    },
    /// Measures every budget, beside SGDK's figures, and fails if a Must is missed
    Bench(Forwarded),
    /// Runs each `tN` of a Rust file on the host and on a 68000, and fails if one differs
    Compare(Forwarded),
    /// Takes pictures, GIFs and WAVs from a replay
    Shot(Forwarded),
    /// Runs the exhaustive proofs
    Prove(Forwarded),
    /// Plays for hours in every mode, with resets and pads pulled, and fails on any fault
    Endure(Forwarded),
    /// Makes a zip with the ROM, the player's manual and checksums
    Dist {
        /// [default: target/rimefang.zip]
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
    },
    /// Draws the six floors of a Den as one picture
    Floors(Forwarded),
    /// Takes pictures of the Den's every foe, boss, room and synergy, and of its ending
    Gallery(Forwarded),
    /// Plots how long bots of three skills live in Run
    Survival(Forwarded),
    /// Draws a figure's contact sheet and GIF
    Figure(Forwarded),
}

/// Arguments for another of the tools, which has its own `--help`.
#[derive(Args)]
#[command(disable_help_flag = true)]
struct Forwarded {
    #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
    arguments: Vec<OsString>,
}

impl Forwarded {
    /// Builds a tool, and runs it in the user's folder, where their paths make sense.
    fn to(&self, name: &str, first: &[&str]) -> Result<()> {
        // Cargo chooses the tests' features only when it is asked for examples or tests too.
        // With any others, the game would be compiled a second time.
        run(cargo("build").args(["--quiet", "--examples", "--bin", name]))?;
        run(std::process::Command::new(root().join("target/debug").join(name))
            .args(first)
            .args(&self.arguments))
    }

    /// Hands over to the lab, with the ROM built afresh.
    fn to_lab(&self, subcommand: &str) -> Result<()> {
        install::ensure(&[Need::Compilers, Need::Emulators])?;
        rom::build_game(None, &rom::released())?;
        self.to("rimefang-lab", &[subcommand])
    }
}

fn perform(command: Command) -> Result<()> {
    match command {
        Command::Play => {
            install::ensure(&[Need::Compilers])?;
            rom::build_game(None, &rom::released())?;
            rimekit_harness::play::open(&rom::released(), "60 start 90 b:12 18 b:12 18 b:12")
        }
        Command::Test { slow } => test::test(slow),
        Command::Rom { res, out, map } => {
            install::ensure(&[Need::Compilers])?;
            let usual = if res.is_some() {
                rom::released().with_file_name("modded.bin")
            } else {
                rom::released()
            };
            let out = out.unwrap_or(usual);
            let built = rom::build_game(res.as_deref(), &out)?;
            println!("{}\n{}", built.describe(map), out.display());
            Ok(())
        }
        Command::Smoke { rom } => {
            let path = rom.unwrap_or_else(rom::released);
            let rom = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
            install::ensure(&[Need::Emulators])?;
            smoke::check(&rom, |step| println!("ok  {step}"))
                .with_context(|| path.display().to_string())
        }
        Command::Bench(arguments) => {
            install::ensure(&[Need::Compilers])?;
            rom::build_helpers()?;
            arguments.to_lab("bench")
        }
        Command::Compare(arguments) => {
            install::ensure(&[Need::Compilers])?;
            arguments.to("rimekit-compare", &[])
        }
        Command::Shot(arguments) => arguments.to_lab("shot"),
        Command::Prove(arguments) => arguments.to_lab("prove"),
        Command::Endure(arguments) => arguments.to_lab("endure"),
        Command::Dist { out } => {
            install::ensure(&[Need::Compilers])?;
            rom::build_game(None, &rom::released())?;
            dist::dist(&out.unwrap_or_else(|| root().join("target/rimefang.zip")))
        }
        Command::Floors(arguments) => arguments.to("rimefang-lab", &["floors"]),
        Command::Gallery(arguments) => arguments.to_lab("gallery"),
        Command::Survival(arguments) => arguments.to("rimefang-lab", &["survival"]),
        Command::Figure(arguments) => arguments.to("rimefang-sheet", &[]),
    }
}

/// The settings that name tools may begin with the game's name as well as with the kit's. To set
/// the kit's, this starts the command again.
fn pass_on_settings() -> Result<()> {
    let value = |name| {
        let kits = format!("RIMEKIT_{name}");
        let value = env::var_os(format!("RIMEFANG_{name}"))?;
        env::var_os(&kits).is_none().then_some((kits, value))
    };
    let settings = Vec::from_iter(["GCC_PREFIX", "BLASTEM", "GPGX"].into_iter().filter_map(value));
    if settings.is_empty() {
        return Ok(());
    }
    let mut again = std::process::Command::new(env::current_exe()?);
    Err(again.args(env::args_os().skip(1)).envs(settings).exec().into())
}

fn main() -> ExitCode {
    rimekit_toolchain::exit_code(pass_on_settings().and_then(|()| perform(Command::parse())))
}
