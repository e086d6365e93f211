//! Run's fairness proof and its bots.

pub mod balance;
pub mod bot;
pub mod cartridge;
mod cross_check;
pub mod demos;
pub mod fairness;
mod grammar;
mod guards;
pub mod lines;
pub mod pace;
mod patterns;
mod picture;
mod plan;
pub mod show;
mod site;
mod solver;
pub mod survival;
mod table;
#[cfg(test)]
mod tests;

use anyhow::{Result, bail};
use rayon::prelude::*;
use rimefang::dice::Seed;
use rimekit_toolchain::root;
use std::path::PathBuf;

/// Fails if a generated file that the game includes is stale, and writes it afresh.
fn keep_fresh(name: &str, included: &[u8], fresh: &[u8]) -> Result<()> {
    if included != fresh {
        std::fs::write(root().join(name), fresh)?;
        bail!("{name} did not match the rules, and has been rewritten: prove again");
    }
    Ok(())
}

fn seeds(count: u16) -> impl ParallelIterator<Item = Seed> {
    crate::proof::fresh_seeds(count.into()).1.into_par_iter()
}

/// Where the proof leaves a picture.
fn picture_path(name: &str) -> PathBuf {
    root().join("target/proof").join(name).with_extension("png")
}
