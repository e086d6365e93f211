//! Compiles `res/` into the Rust and the data that the game includes. `build.rs` runs it.

mod art;
mod den;
mod fingerprint;
mod run;
mod skirmish;
mod sound;
mod vault;

pub mod director;

use anyhow::Result;
use rimefang_res::Res;
use std::{collections::BTreeMap, ffi::OsString, fs, path::Path};

/// Compiles one part of `res/` into files in a folder.
type Compiler = fn(&Res, &Path) -> Result<()>;

const COMPILERS: &[Compiler] =
    &[art::compile, den::compile, run::compile, skirmish::compile, sound::compile, vault::compile];

/// Writes everything that the game includes into `out`, in place of what was there.
pub fn compile(res: &Res, out: &Path) -> Result<()> {
    fs::read_dir(out)?.try_for_each(|stale| fs::remove_file(stale?.path()))?;
    COMPILERS.iter().try_for_each(|compile| compile(res, out))?;
    fingerprint::compile(res, out)
}

/// The files in `out`, by name.
pub fn outputs(out: &Path) -> Result<BTreeMap<OsString, Vec<u8>>> {
    let read = |file: fs::DirEntry| Ok((file.file_name(), fs::read(file.path())?));
    fs::read_dir(out)?.map(|file| read(file?)).collect()
}
