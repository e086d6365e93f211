//! Run's fairness proof and its bots.

pub mod bot;
pub mod cartridge;
mod cross_check;
pub mod demos;
pub mod fairness;
mod grammar;
mod picture;
mod plan;
mod site;
mod solver;
pub mod survival;
mod table;
#[cfg(test)]
mod tests;

use anyhow::{Result, bail};
use std::path::{Path, PathBuf};

fn project_path(name: &str) -> PathBuf {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2);
    root.unwrap_or(Path::new(".")).join(name)
}

/// Fails if a generated file that the game includes is stale, and writes it afresh.
fn keep_fresh(name: &str, included: &[u8], fresh: &[u8]) -> Result<()> {
    if included != fresh {
        std::fs::write(project_path(name), fresh)?;
        bail!("{name} did not match the rules, and has been rewritten: prove again");
    }
    Ok(())
}

/// Where the proof leaves a picture.
fn picture_path(name: &str) -> std::io::Result<PathBuf> {
    let folder = project_path("target/proof");
    std::fs::create_dir_all(&folder)?;
    Ok(folder.join(name).with_extension("png"))
}
