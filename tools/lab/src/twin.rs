//! The ROM in Genesis Plus GX and the game on the host, on the same presses.

use crate::{
    host::{Held, Host, IDLE},
    pad::Pad,
    player::Player,
};
use anyhow::{Context, Result, bail, ensure};
use rimefang::shell::App;
use rimekit::{
    digest,
    gfx::Frame,
    input::{self, Buttons},
};
use rimekit_harness::{Gpgx, PadKind, Setup, Status};
use rimekit_toolchain::root;
use std::{env, fs};

/// The ROM under test: the one that `RIMEFANG_ROM` names, or else the committed one.
pub fn rom() -> Result<Vec<u8>> {
    let path = env::var_os("RIMEFANG_ROM")
        .map_or_else(|| root().join("roms-out/rimefang.bin"), Into::into);
    fs::read(&path)
        .with_context(|| format!("cannot read {}: run `cargo xtask rom`", path.display()))
}

/// Bots read the host's state, and the ROM must follow: each frame their ticks, screens, scores and
/// seeds are compared, and after [`Twin::compare_state`] all of the rules' state too.
pub struct Twin {
    pub rom: Gpgx,
    pub host: Host,
    pub setup: Setup,
    /// The ROM's status block after the latest frame.
    pub status: Status,
    compares_state: bool,
}

impl Twin {
    pub fn boot(setup: &Setup) -> Result<Self> {
        let mut rom = Gpgx::boot(&rom()?, setup)?;
        let status = rom.step([0; 2])?;
        Ok(Self {
            rom,
            host: Host::boot(setup),
            setup: setup.clone(),
            status,
            compares_state: false,
        })
    }

    /// Hashing the state takes the ROM time, so lag frames and busy lines then mean nothing.
    #[must_use]
    pub fn compare_state(mut self) -> Self {
        self.rom.ask_for_digest();
        self.compares_state = true;
        self
    }

    pub fn app(&self) -> &App {
        &self.host.app
    }

    /// Plays one frame on both.
    pub fn step(&mut self, held: Held) -> Result<()> {
        self.step_and_look(held, |_, _| ())
    }

    /// Lets `look` see the host's frame while it still has its sprites.
    pub fn step_and_look<T>(
        &mut self,
        held: Held,
        look: impl FnOnce(&App, &Frame) -> T,
    ) -> Result<T> {
        let (kind, wired) = match self.setup.pads {
            PadKind::Six => (input::PadKind::SixButton, Buttons::all()),
            PadKind::Three => (input::PadKind::ThreeButton, Buttons::from_bits_retain(0xFF)),
            PadKind::Unplugged => (input::PadKind::Unplugged, Buttons::empty()),
        };
        self.host.app.set_pads([kind; 2]);
        let held = held.map(|buttons| buttons & wired);
        self.status = self.rom.step(held.map(|buttons| buttons.bits()))?;
        let seen = self.host.step_and_look(held, look);
        let (app, status) = (self.app(), &self.status);
        let on_host = (app.ticks(), app.screen() as u16, app.score(), app.seed().0);
        let in_rom = (status.ticks, status.screen, status.score, status.seed);
        ensure!(
            on_host == in_rom,
            "ticks, screen, score and seed are {on_host:?} on the host and {in_rom:?} in the ROM"
        );
        ensure!(
            !self.compares_state || digest::of(app) == status.digest,
            "the ROM's state differs from the host's at tick {}",
            status.ticks
        );
        Ok(seen)
    }

    pub fn hold(&mut self, held: Held, frames: u32) -> Result<()> {
        (0..frames).try_for_each(|_| self.step(held))
    }

    pub fn wait(&mut self, frames: u32) -> Result<()> {
        self.hold(IDLE, frames)
    }

    /// Presses Reset. The host starts again from what the ROM's save RAM then holds.
    pub fn reset(&mut self) -> Result<()> {
        self.setup.save = self.rom.save();
        self.rom.reset();
        // So that `step` waits for the first tick, and is not misled by the last.
        self.rom.frame([0; 2]);
        self.rom.frame([0; 2]);
        self.status = self.rom.step([0; 2])?;
        (self.host, self.compares_state) = (Host::boot(&self.setup), false);
        Ok(())
    }

    /// Puts another kind of pad, or none, into both ports.
    pub fn plug(&mut self, pads: PadKind) {
        self.setup.pads = pads;
        (0..2).for_each(|port| self.rom.plug(port, pads));
    }

    /// The most RAM in use since Reset: all but the gap of zeros that the stack has never reached.
    pub fn ram_used(&mut self) -> usize {
        let ram = self.rom.ram();
        ram.len() - ram.split(|&byte| byte != 0).map(<[u8]>::len).max().unwrap_or_default()
    }

    /// Lets the bots play until something is true, and fails if that takes more than `most` frames.
    pub fn play_until(
        &mut self,
        player: &mut Player,
        most: u32,
        mut done: impl FnMut(&App) -> bool,
    ) -> Result<()> {
        for _ in 0..most {
            if done(self.app()) {
                return Ok(());
            }
            self.step(player.buttons(self.app()))?;
        }
        bail!(
            "not there after {most} frames: screen {}, score {}",
            self.status.screen,
            self.status.score
        )
    }
}

impl Pad for Twin {
    fn sees(&self) -> &App {
        self.app()
    }

    fn holds(&mut self, held: Held) -> Result<()> {
        self.step(held)
    }
}
