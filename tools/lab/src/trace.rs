//! Replays on the probe, for profiles and for the hardware's rules.

use crate::{
    host::{Held, IDLE},
    twin,
};
use anyhow::{Result, ensure};
use rimekit_harness::{
    Setup,
    probe::{Breach, Probe, Profile},
};
use rimekit_toolchain::{Program, gnu::tool, output, symbols};
use std::fmt::Write;

const FUNCTIONS_SHOWN: usize = 24;

/// Plays a replay, and hands over each frame's profile.
fn replay(mut probe: Probe, presses: &[Held], mut each: impl FnMut(Profile)) -> Result<Probe> {
    for held in presses {
        probe.step(held.map(|buttons| buttons.bits()))?;
        each(std::mem::take(&mut probe.profile));
    }
    Ok(probe)
}

/// Fails with each rule of docs/hardware.md that the ROM breaks during a replay, or if its
/// samples stutter.
pub fn check_hardware(setup: &Setup, presses: &[Held]) -> Result<()> {
    let probe = replay(Probe::boot(&twin::rom()?, setup), presses, drop)?;
    let gap = probe.dac().longest_gap();
    ensure!(gap <= 3.0, "the sample player leaves a gap of {gap:.2} periods");
    let breaches: Vec<_> = probe.breaches().iter().map(ToString::to_string).collect();
    ensure!(breaches.is_empty(), "{}", breaches.join("\n"));
    Ok(())
}

/// The same for a replay in which the caller has seen full lines lose decoration and nothing else.
pub fn check_hardware_but_for_full_lines(setup: &Setup, presses: &[Held]) -> Result<()> {
    check_hardware(setup, presses).or_else(|breaches| {
        let are_of_lines = breaches.to_string().lines().all(|line| line.starts_with("rule 45"));
        if are_of_lines { Ok(()) } else { Err(breaches) }
    })
}

/// Where the cycles went in some frames of a replay. Its reports need the ROM's build, for the names.
pub struct Cycles {
    all: Profile,
    frames: u64,
    busiest: Profile,
    busiest_frame: usize,
    breaches: Vec<Breach>,
}

impl Cycles {
    /// Replays from power-on, and counts the frames from `first` on.
    pub fn count(setup: &Setup, presses: &[Held], first: usize) -> Result<Self> {
        Self::count_on(Probe::boot(&twin::rom()?, setup), presses, first)
    }

    /// The same from a console's work RAM, whose battery RAM is in `setup`.
    pub fn count_from(setup: &Setup, ram: &[u8], presses: &[Held], first: usize) -> Result<Self> {
        /// By then the title is on, and waits for each vblank.
        const BOOT_FRAMES: usize = 40;
        let mut probe = replay(Probe::boot(&twin::rom()?, setup), &[IDLE; BOOT_FRAMES], drop)?;
        probe.take_over(ram);
        Ok(Self { breaches: Vec::new(), ..Self::count_on(probe, presses, first)? })
    }

    fn count_on(probe: Probe, presses: &[Held], first: usize) -> Result<Self> {
        let (mut all, mut busiest, mut frame) = (Profile::default(), (0, Profile::default()), 0);
        let probe = replay(probe, presses, |profile| {
            if frame >= first {
                all.absorb(&profile);
                if profile.cycles() > busiest.1.cycles() {
                    busiest = (frame, profile);
                }
            }
            frame += 1;
        })?;
        Ok(Self {
            all,
            frames: (presses.len() - first).max(1) as u64,
            busiest: busiest.1,
            busiest_frame: busiest.0,
            breaches: probe.breaches().to_vec(),
        })
    }

    pub fn by_function(&self) -> Result<String> {
        let (symbols, mut report) = (symbols(&Program::of("rimefang").elf())?, String::new());
        for (title, profile, frames) in [
            (format!("Mean of {} frames", self.frames), &self.all, self.frames),
            (format!("Frame {}, the busiest", self.busiest_frame), &self.busiest, 1),
        ] {
            writeln!(report, "{title}: {} cycles", profile.cycles() / frames)?;
            for (name, cycles) in profile.by_function(&symbols).into_iter().take(FUNCTIONS_SHOWN) {
                writeln!(report, "{:>9}  {name:.110}", cycles / frames)?;
            }
        }
        self.breaches.iter().try_for_each(|breach| writeln!(report, "Breaks {breach}"))?;
        Ok(report)
    }

    /// The code that ran, each instruction after its cycles in a mean frame and in the busiest.
    pub fn by_instruction(&self) -> Result<String> {
        let (all, busiest) = (self.all.by_instruction(), self.busiest.by_instruction());
        let code = output(
            tool("objdump").args(["-dC", "--no-show-raw-insn"]).arg(Program::of("rimefang").elf()),
        )?;
        let (mut listing, mut label) = (String::new(), None);
        for line in code.lines() {
            let Some((address, _)) = line.split_once(":\t") else {
                label = Some(line);
                continue;
            };
            let place = u32::from_str_radix(address.trim(), 16)?;
            let Some(&cycles) = all.get(&place) else { continue };
            label.take().iter().try_for_each(|label| writeln!(listing, "\n{label}"))?;
            let mean = cycles as f64 / self.frames as f64;
            writeln!(listing, "{mean:8.1} {:6} {line}", busiest.get(&place).unwrap_or(&0))?;
        }
        Ok(listing)
    }
}
