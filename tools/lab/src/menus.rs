//! Working the menus of a [`Twin`], and their rows of the benchmark.

use crate::{bench::Row, player::Player, twin::Twin};
use anyhow::{Result, ensure};
use rimefang::{app::Screen, input::Buttons};
use rimefang_emulator::Setup;

/// Longer than a fade takes to brighten, or a panel to drop and listen.
const SETTLING_FRAMES: u32 = 24;
/// No load, and no run with nothing pressed, takes a minute.
const PATIENCE: u32 = 3600;

impl Twin {
    pub fn at_title(setup: &Setup) -> Result<Self> {
        let mut twin = Self::boot(setup)?;
        twin.settle()?;
        Ok(twin)
    }

    /// Presses nothing until something is true.
    pub fn wait_until(&mut self, done: impl Fn(&Self) -> bool) -> Result<()> {
        for _ in 0..PATIENCE {
            if done(self) {
                return Ok(());
            }
            self.wait(1)?;
        }
        anyhow::bail!("still on screen {} after a minute", self.status.screen)
    }

    /// Waits for the screen to take input, and for its picture to come to rest.
    pub fn settle(&mut self) -> Result<()> {
        self.await_screen()?;
        self.wait(SETTLING_FRAMES)
    }

    /// Taps each of `presses`, and lets the screen settle after the last.
    pub fn press(&mut self, presses: &[Buttons]) -> Result<()> {
        presses.iter().try_for_each(|&buttons| self.tap(buttons))?;
        self.settle()
    }

    /// Has the bot run to a score, and then lets go until the game is over.
    pub fn run_and_fall(&mut self, score: u16) -> Result<()> {
        self.play_until(&mut Player::default(), PATIENCE, |app| app.score() >= score)?;
        self.wait_until(|twin| twin.app().screen() == Screen::GameOver)
    }
}

/// In video frames, up to the first in which the picture is lit and the pad is heeded.
pub fn rows() -> Result<Vec<Row>> {
    let mut first = Twin::at_title(&Setup::default())?;
    first.press(&[Buttons::START])?;
    first.run_and_fall(6)?;
    first.settle()?;

    let mut twin = Twin::boot(&Setup { save: first.rom.save(), ..Setup::default() })?;
    twin.await_screen()?;
    let power_on = twin.rom.frames();
    ensure!(twin.app().saves().ghost() != &[0; _], "the save to be read is empty");

    let before = first.rom.frames();
    first.tap(Buttons::START)?;
    first.wait_until(|twin| twin.app().is_showing() && twin.app().screen() == Screen::Run)?;
    Ok(vec![
        Row::new("Power-on to a title that takes input, with a save", "frames", power_on, 60, 30),
        Row::new("From retry to running", "frames", first.rom.frames() - before, 30, 15),
    ])
}
