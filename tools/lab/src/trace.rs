//! Replays on the probe, for profiles and for the hardware's rules.

use crate::{host::Held, twin};
use anyhow::{Result, ensure};
use rimefang_emulator::Setup;
use rimefang_probe::{Probe, Profile};
use rimefang_toolchain::{elf, symbols};
use std::fmt::Write;

const FUNCTIONS_SHOWN: usize = 24;

/// Plays a replay from power-on, and hands over each frame's profile.
fn replay(setup: &Setup, presses: &[Held], mut each: impl FnMut(Profile)) -> Result<Probe> {
    let mut probe = Probe::boot(&twin::rom()?, setup);
    for held in presses {
        probe.step(held.map(|buttons| buttons.bits()))?;
        each(std::mem::take(&mut probe.profile));
    }
    Ok(probe)
}

/// Fails with each rule of docs/hardware.md that the ROM breaks during a replay.
pub fn check_hardware(setup: &Setup, presses: &[Held]) -> Result<()> {
    let breaches: Vec<_> =
        replay(setup, presses, drop)?.breaches().iter().map(ToString::to_string).collect();
    ensure!(breaches.is_empty(), "{}", breaches.join("\n"));
    Ok(())
}

/// A report on the frames of a replay from `first` on. It needs the ROM's build, for the names.
pub fn profile(setup: &Setup, presses: &[Held], first: usize) -> Result<String> {
    let (mut all, mut busiest, mut frame) = (Profile::default(), (0, Profile::default()), 0);
    let probe = replay(setup, presses, |profile| {
        if frame >= first {
            all.absorb(&profile);
            if profile.cycles() > busiest.1.cycles() {
                busiest = (frame, profile);
            }
        }
        frame += 1;
    })?;
    let (symbols, mut report) = (symbols(&elf("rimefang"))?, String::new());
    let frames = (presses.len() - first).max(1) as u64;
    let titles = [format!("Mean of {frames} frames"), format!("Frame {}, the busiest", busiest.0)];
    for (title, profile, frames) in [(&titles[0], &all, frames), (&titles[1], &busiest.1, 1)] {
        writeln!(report, "{title}: {} cycles", profile.cycles() / frames)?;
        for (function, cycles) in profile.by_function(&symbols).into_iter().take(FUNCTIONS_SHOWN) {
            writeln!(report, "{:>9}  {function:.110}", cycles / frames)?;
        }
    }
    probe.breaches().iter().try_for_each(|breach| writeln!(report, "Breaks {breach}"))?;
    Ok(report)
}
