//! Opens a ROM for a person to play.

use crate::{Gpgx, Setup};
use anyhow::{Context, Result};
use rimekit_toolchain::{
    install::{self, Need},
    paths, root, run,
};
use std::{env, fs, path::Path, process::Command};

/// Opens a ROM in BlastEm. With no display, it plays a [`Script`](crate::Script) headless, and
/// names a picture of where that ends.
pub fn open(rom: &Path, headless: &str) -> Result<()> {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    if is_set("DISPLAY") || is_set("WAYLAND_DISPLAY") {
        install::ensure(&[Need::Blastem])?;
        println!("In BlastEm the arrows are the pad, A S D its buttons A B C, and Enter is Start.");
        return run(Command::new(paths::blastem().context("BlastEm is not installed")?).arg(rom));
    }
    install::ensure(&[Need::Gpgx])?;
    let mut console = Gpgx::boot(&fs::read(rom)?, &Setup::default())?;
    let status = console.play(headless)?;
    let picture = root().join("target/play.png");
    console.picture().save(&picture)?;
    println!("There is no display, so {} played {} ticks headless.", rom.display(), status.ticks);
    println!("Its last picture is {}", picture.display());
    Ok(())
}
