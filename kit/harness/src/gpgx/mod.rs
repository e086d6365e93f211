//! Genesis Plus GX, a frame at a time: for play, pictures, sound, saves and lag.

mod core;

use crate::{Emulator, PadKind, Picture, Setup, Sound, Status, status};
use anyhow::Result;
use libretro_sys::{MEMORY_SAVE_RAM, MEMORY_SYSTEM_RAM};
use std::mem::offset_of;

/// A console in Genesis Plus GX. Several may run at once.
pub struct Gpgx {
    core: core::Core,
    frames: u32,
    recording: bool,
}

impl Gpgx {
    /// The speeds of the 68000, in per cent, that the core offers beyond the console's own. Older
    /// releases, such as Debian 12's, pass over those above 200.
    pub const OVERCLOCKS: [u16; 10] = [125, 150, 175, 200, 250, 300, 350, 400, 450, 500];

    /// Switches a console on. It has not run yet.
    pub fn boot(rom: &[u8], setup: &Setup) -> Result<Self> {
        let mut console =
            Self { core: core::Core::load(rom, setup.pal)?, frames: 0, recording: false };
        (0..2).for_each(|port| console.plug(port, setup.pads));
        anyhow::ensure!(
            !console.core.memory(MEMORY_SYSTEM_RAM).is_empty(),
            "this Genesis Plus GX is too old to show work RAM, as that of Ubuntu 22.04 is: set \
             RIMEKIT_GPGX to a newer core, such as RetroArch downloads"
        );
        let mut noise = 0x2545_F491_u32;
        console.core.memory(MEMORY_SYSTEM_RAM).fill_with(|| {
            noise = noise.wrapping_mul(0x2C92_77B5).wrapping_add(0xAC56_4B05);
            (noise >> 24) as u8
        });
        let battery = console.core.memory(MEMORY_SAVE_RAM).iter_mut().skip(1).step_by(2);
        battery.zip(&setup.save).for_each(|(cell, &byte)| *cell = byte);
        Ok(console)
    }

    /// Changes what is in port 0 or 1.
    pub fn plug(&mut self, port: u32, pad: PadKind) {
        let device = match pad {
            PadKind::Three => 257,
            PadKind::Six => 513,
            PadKind::Unplugged => 0,
        };
        self.core.plug(port, device);
    }

    /// Runs one video frame, which starts with its vblank, with these buttons held on the two pads.
    pub fn frame(&mut self, held: [u16; 2]) {
        self.core.peripherals.held = held;
        if !self.recording {
            self.core.peripherals.sound.samples.clear();
        }
        self.core.run();
        self.frames += 1;
    }

    /// Runs until the game has made its next frame, which takes one video frame unless it is busy.
    pub fn step(&mut self, held: [u16; 2]) -> Result<Status> {
        status::next_tick(self.status(), || {
            self.frame(held);
            let now = self.status();
            if now.fault != 0 && now.magic == status::MAGIC {
                // The report takes a moment to write, and the fault screen to show.
                (0..30).for_each(|_| self.frame(held));
            }
            Ok(self.status())
        })
    }

    /// Plays the presses of a [`Script`](crate::Script), and returns the status after them.
    pub fn play(&mut self, script: &str) -> Result<Status> {
        let script: crate::Script = script.parse()?;
        script.frames().try_fold(self.status(), |_, held| self.step(held))
    }

    /// Flips a 50/60 Hz switch.
    pub fn set_pal(&mut self, pal: bool) {
        let peripherals = &mut self.core.peripherals;
        (peripherals.pal, peripherals.settings_changed) = (pal, true);
    }

    /// Sets the core's CPU Speed to one of [`Self::OVERCLOCKS`]. It starts 100 frames after power-on.
    pub fn overclock(&mut self, percent: u16) {
        let peripherals = &mut self.core.peripherals;
        peripherals.overclock = std::ffi::CString::new(format!("{percent}%")).ok();
        peripherals.settings_changed = true;
    }

    /// Presses the Reset button.
    pub fn reset(&mut self) {
        self.core.reset();
    }

    /// Video frames since power-on.
    pub const fn frames(&self) -> u32 {
        self.frames
    }

    /// Work RAM, in the 68000's order. The core keeps each word's bytes swapped.
    pub fn ram(&mut self) -> Vec<u8> {
        self.core
            .memory(MEMORY_SYSTEM_RAM)
            .as_chunks()
            .0
            .iter()
            .flat_map(|&[low, high]| [high, low])
            .collect()
    }

    /// The status block as it stands.
    pub fn status(&mut self) -> Status {
        let ram = self.core.memory(MEMORY_SYSTEM_RAM);
        Status::read(|offset| ram[offset ^ 1])
    }

    /// Has the game keep a digest of its state in the status block, until Reset.
    pub fn ask_for_digest(&mut self) {
        self.core.memory(MEMORY_SYSTEM_RAM)[offset_of!(Status, digest_wanted)] = 1;
    }

    /// The battery RAM's bytes, packed.
    pub fn save(&mut self) -> Vec<u8> {
        self.core.memory(MEMORY_SAVE_RAM).iter().skip(1).step_by(2).copied().collect()
    }

    /// The latest picture.
    pub fn picture(&self) -> Picture {
        self.core.peripherals.picture()
    }

    /// Keeps the sound from now until `take_sound`.
    pub fn record(&mut self) {
        self.take_sound();
        self.recording = true;
    }

    /// The sound since `record`, or else of the latest frame.
    pub fn take_sound(&mut self) -> Sound {
        self.recording = false;
        std::mem::take(&mut self.core.peripherals.sound)
    }
}

impl Emulator for Gpgx {
    fn hold(&mut self, buttons: u16, frames: u32) -> Result<Status> {
        (0..frames).try_fold(self.status(), |_, _| self.step([buttons, 0]))
    }
}
