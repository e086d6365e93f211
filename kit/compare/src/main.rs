//! `cargo xtask compare`.

use anyhow::{Result, ensure};
use clap::Parser;
use std::{path::PathBuf, process::ExitCode};

/// Runs each `pub fn tN(seed: u32) -> u32` of a Rust file on the host and on a 68000
#[derive(Parser)]
#[command(bin_name = "cargo xtask compare")]
struct Arguments {
    /// It may use `core`, `fixed`, `heapless` and `tinyrand`
    file: PathBuf,
    /// Builds for the 68000 at this level, in place of the ROM's, and tries fewer seeds
    #[arg(long, value_parser = rimekit_compare::proof::OPT_LEVELS)]
    opt_level: Option<String>,
}

fn main() -> ExitCode {
    rimekit_toolchain::exit_code(compare(Arguments::parse()))
}

fn compare(Arguments { file, opt_level }: Arguments) -> Result<()> {
    let trial = opt_level.as_deref().map(rimekit_compare::Trial::all_at).unwrap_or_default();
    let comparisons = rimekit_compare::compare(&file, &trial)?;
    comparisons.iter().for_each(|comparison| println!("{comparison}"));
    let differing = comparisons.iter().filter(|comparison| !comparison.agrees()).count();
    ensure!(differing == 0, "{differing} of {} cases differ", comparisons.len());
    Ok(())
}
