//! The ROM of the game whose tests are running.

use anyhow::Result;
use rimekit_toolchain::{
    install::{self, Need},
    output,
};
use std::{fs, process::Command};

/// Has `cargo rimekit build` bring the package's ROM up to date, and returns it. It also installs
/// the emulators if they are missing.
pub fn fresh_rom() -> Result<Vec<u8>> {
    install::ensure(&[Need::Emulators])?;
    let path = output(Command::new("cargo").args(["rimekit", "build"]))?;
    Ok(fs::read(path.trim_end())?)
}
