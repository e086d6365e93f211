//! What a player does with the first pad, on the host or in the ROM.

use crate::host::{Held, IDLE, first, is_asking};
use anyhow::{Result, bail};
use rimefang::shell::App;
use rimekit::input::Buttons;

/// Longer than any load, and than the camp takes to show every reward.
const PATIENCE: u32 = 20_000;

/// The places in the title's menu.
pub mod entry {
    pub const RUN: u16 = 0;
    pub const DEN: u16 = 1;
    pub const VAULT: u16 = 2;
    pub const SKIRMISH: u16 = 3;
    pub const RACE: u16 = 4;
    pub const CAMP: u16 = 5;
    pub const RECORDS: u16 = 6;
    pub const OPTIONS: u16 = 7;
}

pub trait Pad {
    fn sees(&self) -> &App;

    /// Plays one frame.
    fn holds(&mut self, held: Held) -> Result<()>;

    /// Holds what `held` gives in each frame, until that is `None`.
    fn until(&mut self, mut held: impl FnMut(&App) -> Option<Buttons>) -> Result<()> {
        for _ in 0..PATIENCE {
            let Some(buttons) = held(self.sees()) else { return Ok(()) };
            self.holds(first(buttons))?;
        }
        bail!("stuck on {:?}", self.sees().screen())
    }

    /// Waits out fades and loading.
    fn await_screen(&mut self) -> Result<()> {
        self.until(|app| (!app.is_showing()).then(Buttons::empty))
    }

    /// Presses buttons for a frame, and lets go for one.
    fn tap(&mut self, buttons: Buttons) -> Result<()> {
        self.holds(first(buttons))?;
        self.holds(IDLE)
    }

    /// Taps, and waits out any fade.
    fn taps(&mut self, buttons: Buttons, times: u16) -> Result<()> {
        (0..times).try_for_each(|_| self.tap(buttons))?;
        self.await_screen()
    }

    /// Starts a menu's [`entry`], from the first, and waits until it takes input. A saved game goes on.
    fn choose(&mut self, entry: u16) -> Result<()> {
        self.await_screen()?;
        self.taps(Buttons::DOWN, entry)?;
        self.taps(Buttons::START, 1)?;
        self.taps(Buttons::START, is_asking(self.sees()).into())
    }
}
