//! Works the camp with the pad, on the host or in the ROM.

mod career;
pub mod proof;
#[cfg(test)]
mod tests;

use crate::{
    host::with_saves,
    pad::{Pad, entry},
};
use anyhow::{Context, Result};
use rimefang::{
    camp::{Camp, Standing, stations::Station},
    shell::{App, Stage},
};
use rimekit::input::Buttons;
use rimekit_harness::Setup;

const KEYS_ON_A_ROW: u8 = 16;

pub fn camp(app: &App) -> Option<&Camp> {
    if let Stage::Camp(camp) = app.stage() { Some(camp) } else { None }
}

/// A console whose cartridge has this camp.
pub fn cartridge(standing: &Standing) -> Setup {
    with_saves(|saves| standing.restore(saves))
}

/// A console, and what a player does at it in the camp.
pub trait Visitor: Pad {
    /// From the title, with the cursor on RUN.
    fn enters_camp(&mut self) -> Result<()> {
        self.taps(Buttons::empty(), 1)?;
        self.taps(Buttons::DOWN, entry::CAMP)?;
        self.taps(Buttons::START, 1)?;
        self.watches_rewards()
    }

    fn watches_rewards(&mut self) -> Result<()> {
        camp(self.sees()).context("not in the camp")?;
        self.until(|app| camp(app)?.wolf_x().is_none().then(Buttons::empty))
    }

    fn walks_to(&mut self, station: Station) -> Result<()> {
        self.watches_rewards()?;
        self.until(|app| match station.place().x - camp(app)?.wolf_x()? {
            ..-8 => Some(Buttons::LEFT),
            9.. => Some(Buttons::RIGHT),
            _ => None,
        })
    }

    /// Walks to a station, and presses A there.
    fn visits(&mut self, station: Station) -> Result<()> {
        self.walks_to(station)?;
        self.taps(Buttons::empty(), 4)?;
        self.taps(Buttons::A, 1)
    }

    /// Moves a list's cursor to a row, and presses A on it.
    fn chooses_row(&mut self, row: u8) -> Result<()> {
        while camp(self.sees()).and_then(Camp::row).context("no list is open")? != row {
            self.taps(Buttons::DOWN, 1)?;
        }
        self.taps(Buttons::A, 1)
    }

    /// Opens the password's page, types these places in the alphabet, and presses Start.
    fn types(&mut self, letters: &[u8]) -> Result<()> {
        self.visits(Station::Password)?;
        self.taps(Buttons::A, 1)?;
        let mut key = 0;
        for &letter in letters {
            self.taps(Buttons::DOWN, (letter / KEYS_ON_A_ROW != key / KEYS_ON_A_ROW).into())?;
            self.taps(Buttons::RIGHT, (letter.wrapping_sub(key) % KEYS_ON_A_ROW).into())?;
            self.taps(Buttons::A, 1)?;
            key = letter;
        }
        self.taps(Buttons::START, 1)
    }
}

impl<Console: Pad> Visitor for Console {}
