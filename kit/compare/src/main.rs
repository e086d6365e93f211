//! `cargo xtask compare`.

use anyhow::{Result, ensure};
use clap::Parser;
use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

/// Runs each `pub fn tN(seed: u32) -> u32` of a Rust file on the host and on a 68000
#[derive(Parser)]
#[command(bin_name = "cargo xtask compare")]
struct Arguments {
    /// It may use `core`, `fixed`, `heapless` and `tinyrand`
    file: PathBuf,
}

fn main() -> ExitCode {
    rimekit_toolchain::exit_code(compare(&Arguments::parse().file))
}

fn compare(file: &Path) -> Result<()> {
    let comparisons = rimekit_compare::compare(file)?;
    comparisons.iter().for_each(|comparison| println!("{comparison}"));
    let differing = comparisons.iter().filter(|comparison| !comparison.agrees()).count();
    ensure!(differing == 0, "{differing} of {} cases differ", comparisons.len());
    Ok(())
}
