//! The command line of the bots, solvers and proofs.

use anyhow::Result;
use clap::Parser;
use rimefang_lab::{PROOFS, proof};

/// Runs Rimefang's rules on the host.
#[derive(Parser)]
enum Command {
    /// Runs the exhaustive proofs, and exits with an error if one fails
    Prove {
        /// Only the proofs whose names start with this
        which: Option<String>,
    },
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Prove { which } => proof::run(PROOFS, &which.unwrap_or_default()),
    }
}
