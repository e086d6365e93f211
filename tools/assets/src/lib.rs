//! Compiles `res/` into the Rust and the data that the game includes. `build.rs` runs it.

mod art;
mod fingerprint;
mod run;
mod sound;
mod vault;

pub mod director;

use anyhow::Result;
use rimefang_res::Res;
use std::path::Path;

/// Compiles one part of `res/` into files in a folder.
type Compiler = fn(&Res, &Path) -> Result<()>;

const COMPILERS: &[Compiler] =
    &[art::compile, fingerprint::compile, run::compile, sound::compile, vault::compile];

/// Writes everything that the game includes into `out`.
pub fn compile(res: &Res, out: &Path) -> Result<()> {
    COMPILERS.iter().try_for_each(|compile| compile(res, out))
}
