//! The whole game on the host, a frame at a time, with no picture or sound.

use crate::pad::Pad;
use anyhow::Result;
use rimefang::{
    save::{Edition, Saves},
    shell::{App, PageName, Stage},
};
use rimekit::{audio::Cues, clock::Region, gfx::Frame, input::Buttons, save::Memory};
use rimekit_harness::Setup;

/// What both pads hold during one frame.
pub type Held = [Buttons; 2];

/// Nothing held.
pub const IDLE: Held = [Buttons::empty(); 2];

/// Buttons on the first pad alone.
pub const fn first(buttons: Buttons) -> Held {
    [buttons, Buttons::empty()]
}

/// Whether the title is asking about a saved game.
pub fn is_asking(app: &App) -> bool {
    matches!(app.stage(), Stage::Title(title) if matches!(title.page(), PageName::Question(_)))
}

/// A console whose cartridge has what `write` puts into a blank save.
pub fn with_saves(write: impl FnOnce(&mut Saves)) -> Setup {
    let (mut battery, mut saves) = (Memory::default(), Saves::default());
    saves.open(&mut battery);
    write(&mut saves);
    saves.write_some(&mut battery, u16::MAX);
    Setup { save: battery.0.to_vec(), ..Setup::default() }
}

pub struct Host {
    pub app: Box<App>,
    pub frame: Box<Frame>,
    pub battery: Memory,
    /// What was held in each frame so far: with the setup, a replay.
    pub presses: Vec<Held>,
}

impl Host {
    /// Switches the game on. As in the ROM, its first frame is made before the pads are read.
    pub fn boot(setup: &Setup) -> Self {
        let mut battery = Memory::default();
        battery.0.iter_mut().zip(&setup.save).for_each(|(cell, &byte)| *cell = byte);
        let region = if setup.pal { Region::Pal } else { Region::Ntsc };
        let app = Box::new(App::new(region));
        let mut host = Self { app, frame: Box::default(), battery, presses: Vec::new() };
        host.step(IDLE);
        host
    }

    /// What the next power-on would find on the cartridge.
    pub fn stored(&self) -> Saves {
        let mut saves = Saves::default();
        saves.load(&mut self.battery.clone(), Edition::THIS);
        saves
    }

    pub fn step(&mut self, held: Held) {
        self.step_and_look(held, |_, _| ());
    }

    /// Lets `look` see the frame while it still has its sprites.
    pub fn step_and_look<T>(&mut self, held: Held, look: impl FnOnce(&App, &Frame) -> T) -> T {
        self.app.frame(held, &mut self.frame, &mut Cues::default(), &mut self.battery);
        let seen = look(&self.app, &self.frame);
        self.frame.finish();
        self.frame.retire();
        self.presses.push(held);
        seen
    }
}

impl Pad for Host {
    fn sees(&self) -> &App {
        &self.app
    }

    fn holds(&mut self, held: Held) -> Result<()> {
        self.step(held);
        Ok(())
    }
}
