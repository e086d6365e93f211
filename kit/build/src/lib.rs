//! Compiles a game's `res/` into the Rust and the data that `rimekit::resources!` includes.
//!
//! A game's whole `build.rs` is `fn main() { rimekit_build::run() }`.
#![warn(missing_docs)]

pub mod art;
pub mod figures;
pub mod res;
pub mod sound;

use anyhow::Result;
use res::Res;
use std::{
    env,
    path::{Path, PathBuf},
};

/// Compiles the art and the sound in `res/`. A fault stops the build with its file, line and cause.
pub fn run() {
    run_with(Res::new("res", None), |res, out| {
        sound::compile(res, out).and_then(|()| art::compile(res, out))
    });
}

/// Like [`run`], for a game that has a mod or compiles more: `compile` writes into the folder given.
pub fn run_with(res: Res, compile: impl FnOnce(&Res, &Path) -> Result<()>) {
    println!("cargo::rerun-if-changed={}", res.plain().folders()[0].display());
    if res.is_modded() {
        // A mod's files are copied and unzipped with their old dates, by which Cargo would see no
        // change. It runs a script every time if that watches a file that is not there.
        println!("cargo::rerun-if-changed=always");
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    if let Err(fault) = figures::cache::kept_in(&out.join("figures.cache"), || compile(&res, &out))
    {
        format!("{fault:#}").lines().for_each(|line| println!("cargo::error={line}"));
    }
}
