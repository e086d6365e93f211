//! The command line of the bots, solvers and proofs.

use anyhow::Result;
use clap::Parser;
use rimefang_lab::{PROOFS, den, proof, run};
use std::{path::PathBuf, process::ExitCode};

/// Runs Rimefang's rules on the host.
#[derive(Parser)]
enum Command {
    /// Plays for hours in every mode, with resets and pads pulled
    Endure(rimefang_lab::endure::Trial),
    /// Takes pictures, GIFs, WAVs and profiles from a scripted replay
    Shot(rimefang_lab::shot::Script),
    /// Measures every budget, and exits with an error if a Must is missed
    Bench {
        /// Only the parts whose names start with this
        which: Option<String>,
    },
    /// Runs the exhaustive proofs, and exits with an error if one fails
    Prove {
        /// Only the proofs whose names start with this
        which: Option<String>,
    },
    /// Draws the six floors of a Den as one picture
    Floors {
        /// Four hex digits, as the game shows them
        #[arg(value_parser = |text: &str| u16::from_str_radix(text, 16))]
        seed: u16,
        /// Where to write the PNG
        #[arg(default_value = "target/floors.png")]
        out: PathBuf,
    },
    /// Plays the Den in the ROM, and takes pictures of every foe, boss, room and synergy, and of the ending
    Gallery {
        /// Where to write the sheets
        #[arg(default_value = "target/gallery")]
        folder: PathBuf,
        /// Only these sheets: foes, elders, bosses, hazards, charms, wolves, floors, shapes, rooms,
        /// synergies, pause, book, ending
        #[arg(long, value_delimiter = ',')]
        only: Vec<String>,
    },
    /// Plays Run with bots of three skills, and plots how long they live
    Survival {
        /// Games for each bot
        #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u16).range(1..))]
        games: u16,
        /// Where to write the plot
        #[arg(long, default_value = "docs/pictures/survival.svg")]
        plot: PathBuf,
    },
}

fn main() -> ExitCode {
    rimekit_toolchain::exit_code(perform(Command::parse()))
}

fn perform(command: Command) -> Result<()> {
    match command {
        Command::Endure(trial) => rimefang_lab::endure::run(&trial),
        Command::Shot(script) => rimefang_lab::shot::run(&script),
        Command::Bench { which } => rimefang_lab::bench::run(&which.unwrap_or_default()),
        Command::Prove { which } => proof::run(PROOFS, &which.unwrap_or_default()),
        Command::Floors { seed, out } => den::chart::write(rimefang::dice::Seed(seed), &out),
        Command::Gallery { folder, only } => den::gallery::write(&folder, &only),
        Command::Survival { games, plot } => run::survival::report(games, &plot),
    }
}
