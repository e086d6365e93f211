//! `cargo xtask play`.

use crate::rom;
use anyhow::{Context, Result};
use rimefang_smoke as smoke;
use rimekit_harness::{Gpgx, Setup};
use rimekit_toolchain::{
    install::{
        Need, {self},
    },
    paths, root, run,
};
use std::{env, fs, process::Command};

pub fn play() -> Result<()> {
    let has_display = ["DISPLAY", "WAYLAND_DISPLAY"]
        .iter()
        .any(|name| env::var_os(name).is_some_and(|it| !it.is_empty()));
    install::ensure(&[Need::Compilers, if has_display { Need::Blastem } else { Need::Emulators }])?;
    rom::build_game(None, &rom::released())?;
    if has_display {
        println!("In BlastEm the arrows are the pad, A S D its buttons A B C, and Enter is Start.");
        return run(Command::new(paths::blastem().context("BlastEm is not installed")?)
            .arg(rom::released()));
    }
    let mut console = Gpgx::boot(&fs::read(rom::released())?, &Setup::default())?;
    let status = smoke::play(&mut console, 6)?;
    let picture = root().join("target/play.png");
    console.picture().save(&picture)?;
    println!(
        "There is no display, so {} played {} ticks headless.",
        rom::released().display(),
        status.ticks
    );
    println!("Its last picture is {}", picture.display());
    Ok(())
}
