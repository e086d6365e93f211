//! Compiles `res/` into the Rust and the data that the game includes. `build.rs` runs it.

mod camp;
mod den;
mod director;
mod identity;
mod run;
mod scenery;
mod skirmish;
#[cfg(test)]
mod tests;
mod vault;
mod words;

use anyhow::Result;
use rimekit_build::{
    art,
    res::{Res, receipt},
    sound,
};
use std::{collections::BTreeMap, ffi::OsString, fs, path::Path};

/// Compiles one part of `res/` into files in a folder.
pub type Compiler = fn(&Res, &Path) -> Result<()>;

/// Art comes last: it is the slowest, and finds some of its files by the names in tables.
pub const COMPILERS: &[Compiler] = &[
    identity::compile,
    den::compile,
    camp::compile,
    run::compile,
    skirmish::compile,
    sound::compile,
    vault::compile,
    art,
];

fn art(res: &Res, out: &Path) -> Result<()> {
    art::compile_with(res, out, &[scenery::KIND])
}

/// Writes everything that the game includes into `out`, in place of what was there. For a mod, it
/// returns an account of what each file did.
pub fn compile(res: &Res, out: &Path) -> Result<Option<String>> {
    fs::read_dir(out)?.try_for_each(|stale| fs::remove_file(stale?.path()))?;
    let files = res.survey(|| COMPILERS.iter().try_for_each(|compile| compile(res, out)))?;
    Ok(res.is_modded().then(|| receipt::write(&files)))
}

/// The files in `out`, by name.
pub fn outputs(out: &Path) -> Result<BTreeMap<OsString, Vec<u8>>> {
    let read = |file: fs::DirEntry| Ok((file.file_name(), fs::read(file.path())?));
    fs::read_dir(out)?.map(|file| read(file?)).collect()
}

/// What a mod of one file compiles to, or its fault.
#[cfg(test)]
fn with_mod<T>(
    name: &str,
    content: impl AsRef<[u8]>,
    compile: impl FnOnce(&Res, &Path) -> Result<T>,
) -> Result<T> {
    let (modded, out) = (tempfile::tempdir()?, tempfile::tempdir()?);
    put(modded.path(), name, content)?;
    compile(&Res::new("../../res", Some(modded.path().into())), out.path())
}

/// Writes a file of a mod.
#[cfg(test)]
fn put(modded: &Path, name: &str, content: impl AsRef<[u8]>) -> Result<()> {
    let path = modded.join(name);
    path.parent().map(fs::create_dir_all).transpose()?;
    Ok(fs::write(path, content)?)
}
