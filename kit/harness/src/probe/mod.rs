//! A 68000 and a Z80 on a watched bus. It draws and plays nothing: it times every access to the hardware,
//! checks it against the rules in docs/hardware.md, and counts the cycles of each instruction.

mod beam;
mod bus;
mod pads;
mod profile;
mod sound;
mod sprites;
#[cfg(test)]
mod tests;
mod vdp;
mod watch;
mod z80;

use crate::{Setup, Status};
use anyhow::{Result, bail};
use beam::Beam;
use bus::Bus;
use m68k::{CpuCore, CpuType, StepResult};
pub use profile::Profile;
pub use sound::Dac;
pub use watch::Breach;

/// A console whose every access to the hardware is checked.
pub struct Probe {
    cpu: CpuCore,
    bus: Bus,
    /// The cycles of each instruction since this was last taken.
    pub profile: Profile,
}

impl Probe {
    /// Switches it on. It has not run yet.
    pub fn boot(rom: &[u8], setup: &Setup) -> Self {
        let (mut cpu, mut bus) = (CpuCore::new(), Bus::new(rom, setup));
        cpu.set_cpu_type(CpuType::M68000);
        cpu.reset(&mut bus);
        Self { cpu, bus, profile: Profile::default() }
    }

    /// Runs from one vblank's start to the next.
    pub fn frame(&mut self, held: [u16; 2]) -> Result<()> {
        self.bus.pads.held = held;
        self.run_until(self.bus.watch.beam.next_vblank(self.bus.watch.now))
    }

    /// Presses Reset some cycles into a frame, whatever the program is in the middle of, and runs
    /// until the game has started again.
    pub fn reset_after(&mut self, cycles: u16) -> Result<Status> {
        self.run_until(self.bus.watch.now + u64::from(cycles))?;
        self.bus.reset();
        self.cpu.reset(&mut self.bus);
        // Until RAM is cleared, the status block is that of the game before.
        (0..3).try_for_each(|_| self.frame([0; 2]))?;
        self.step([0; 2])
    }

    /// Takes over the work RAM of another console that runs the same ROM, such as a
    /// [`Gpgx`](crate::Gpgx) hours into a game, so that its next frames can be profiled. Both must be
    /// waiting for a vblank. The chips keep their own state, so breaches then mean nothing.
    pub fn take_over(&mut self, ram: &[u8]) {
        self.bus.ram.copy_from_slice(ram);
    }

    fn run_until(&mut self, end: u64) -> Result<()> {
        loop {
            let stolen = self.bus.run_z80();
            if self.cpu.stopped == 0 && stolen != 0 {
                self.bus.watch.now += stolen;
                self.profile.add(self.cpu.pc, stolen);
            }
            self.bus.vdp.catch_up(&mut self.bus.watch);
            if self.bus.watch.now >= end {
                return Ok(());
            }
            self.cpu.set_irq(self.bus.vdp.interrupt_level());
            // Stepping does not wake a CPU that `stop` has put to sleep.
            if self.cpu.stopped != 0 && self.cpu.check_interrupts() {
                let woken = self.bus.watch.now;
                self.bus.watch.now = woken + self.cpu.execute(&mut self.bus, 1) as u64;
            }
            let (start, place) = (self.bus.watch.now, self.cpu.pc);
            self.bus.watch.place = place;
            match self.cpu.step(&mut self.bus) {
                StepResult::Ok { cycles } => {
                    let cycles = cycles as u64 + std::mem::take(&mut self.bus.watch.stalled);
                    self.bus.watch.now = start + cycles;
                    self.profile.add(place, cycles);
                }
                StepResult::Stopped => self.bus.watch.now = end.min(Beam::next_line(start)),
                other => bail!("{other:?} at ${place:06X}"),
            }
        }
    }

    /// Runs until the game has made its next frame.
    pub fn step(&mut self, held: [u16; 2]) -> Result<Status> {
        crate::status::next_tick(self.status(), || self.frame(held).map(|()| self.status()))
    }

    fn status(&self) -> Status {
        Status::read(|offset| self.bus.ram[offset])
    }

    /// What the sample player has played since power-on or Reset.
    pub const fn dac(&self) -> &Dac {
        &self.bus.sound.dac
    }

    /// The cycles for which the Z80 has had the 68000's bus, in all.
    pub const fn stolen_cycles(&self) -> u64 {
        self.bus.z80.stolen
    }

    /// The first breach of each rule so far.
    pub fn breaches(&self) -> &[Breach] {
        &self.bus.watch.breaches
    }
}
