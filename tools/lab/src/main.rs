//! The command line of the bots, solvers and proofs.

use anyhow::Result;
use clap::Parser;
use rimefang_lab::{PROOFS, proof};
use std::process::ExitCode;

/// Runs Rimefang's rules on the host.
#[derive(Parser)]
enum Command {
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
}

fn main() -> ExitCode {
    rimefang_toolchain::exit_code(perform(Command::parse()))
}

fn perform(command: Command) -> Result<()> {
    match command {
        Command::Bench { which } => rimefang_lab::bench::run(&which.unwrap_or_default()),
        Command::Prove { which } => proof::run(PROOFS, &which.unwrap_or_default()),
    }
}
