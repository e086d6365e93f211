//! Working the menus of a [`Twin`].

use crate::{pad::Pad, player::Player, twin::Twin};
use anyhow::Result;
use rimefang::shell::Screen;
use rimekit::input::Buttons;
use rimekit_harness::Setup;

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
