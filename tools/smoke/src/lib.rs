//! The quick check that a ROM boots and plays.

use anyhow::{Context, Result, ensure};
use rimekit_harness::{B as JUMP, Emulator, Gpgx, START, Setup, Status, blastem::Blastem, header};

const TITLE: u16 = 0;
const RUN: u16 = 1;
/// Long enough for the title to start its demo, which plays Run with no pad.
const FRAMES_TO_DEMO: u32 = 1200;

/// Checks the image, plays it in Genesis Plus GX, and watches its demo in BlastEm. `passed` is told
/// of each step that passes.
pub fn check(rom: &[u8], mut passed: impl FnMut(String)) -> Result<()> {
    header::check(rom)?;
    passed(format!("header and checksum, {} KiB", rom.len() / 1024));
    for setup in Setup::all() {
        let name = format!("Genesis Plus GX, {}, {:?}-button pad", region(&setup), setup.pads);
        let status = play(&mut Gpgx::boot(rom, &setup)?, 40).context(name.clone())?;
        passed(format!(
            "{name}: {} ticks, busiest frame {} lines",
            status.ticks, status.busiest_lines
        ));
    }
    for pal in [false, true] {
        let setup = Setup { pal, ..Setup::default() };
        let name = format!("BlastEm, {}", region(&setup));
        let status =
            Blastem::headless(rom, &setup)?.hold(0, FRAMES_TO_DEMO).context(name.clone())?;
        passed(format!("{name}: {} ticks of the title and its demo", status.ticks));
    }
    Ok(())
}

fn region(setup: &Setup) -> &'static str {
    if setup.pal { "PAL" } else { "NTSC" }
}

/// Starts Run from the title, and jumps some times, twice a second.
pub fn play(console: &mut impl Emulator, jumps: u32) -> Result<Status> {
    let screen = console.hold(0, 40)?.screen;
    ensure!(screen == TITLE, "it starts on screen {screen}, not on the title");
    console.hold(START, 4)?;
    let mut status = console.hold(0, 50)?;
    ensure!(status.screen == RUN, "Start leads to screen {}, not to Run", status.screen);
    for _ in 0..jumps {
        console.hold(JUMP, 12)?;
        status = console.hold(0, 18)?;
    }
    ensure!(status.lag_frames == 0, "{} lag frames", status.lag_frames);
    Ok(status)
}
