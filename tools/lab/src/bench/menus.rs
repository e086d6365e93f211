//! How long the menus keep a player waiting.

use super::Row;
use crate::twin::Twin;
use anyhow::{Result, ensure};
use rimefang::shell::Screen;
use rimekit::input::Buttons;
use rimekit_harness::Setup;

/// In video frames, up to the first in which the picture is lit and the pad is heeded.
pub fn rows() -> Result<Vec<Row>> {
    let mut first = Twin::at_title(&Setup::default())?;
    first.press(&[Buttons::START])?;
    first.run_and_fall(6)?;
    first.settle()?;

    let mut twin = Twin::boot(&Setup { save: first.rom.save(), ..Setup::default() })?;
    twin.await_screen()?;
    let power_on = twin.rom.frames();
    ensure!(twin.app().saves().has(rimefang::save::CLASSIC_GHOST), "the save to be read is empty");

    let before = first.rom.frames();
    first.tap(Buttons::START)?;
    first.wait_until(|twin| twin.app().is_showing() && twin.app().screen() == Screen::Run)?;
    Ok(vec![
        Row::new("Power-on to a title that takes input, with a save", "frames", power_on, 60, 30),
        Row::new("From retry to running", "frames", first.rom.frames() - before, 30, 15),
    ])
}
