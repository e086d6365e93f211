//! How long the game keeps a player waiting.

use super::{
    Row,
    log::{FRAME_CYCLES, Log},
};
use crate::{
    pad::{Pad, entry},
    twin::Twin,
};
use anyhow::{Context, Result, ensure};
use rimefang::{save::Saves, shell::Screen};
use rimekit::{digest, input::Buttons};
use rimekit_harness::{Picture, Setup};

/// Run's wolf is under way by then.
const RUNNING: u32 = 200;

/// In video frames, up to the first in which the picture is lit and the pad is heeded.
pub fn rows() -> Result<Vec<Row>> {
    let mut first = Twin::at_title(&Setup::default())?;
    first.choose(entry::RUN)?;
    first.run_and_fall(6)?;
    first.wait(RUNNING)?;

    let mut twin = Twin::boot(&Setup { save: first.rom.save(), ..Setup::default() })?;
    twin.await_screen()?;
    let is_blank = digest::of(twin.app().saves()) == digest::of(&Saves::default());
    ensure!(!is_blank, "the save to be read is empty");

    let before = first.rom.frames();
    first.tap(Buttons::START)?;
    first.wait_until(|twin| twin.app().is_showing() && twin.app().screen() == Screen::Run)?;
    let made = |part, name| anyhow::Ok(Log::of(part)?.heaviest(name)?.1.div_ceil(FRAME_CYCLES));
    Ok(vec![
        Row::new("Press to picture", "frames", latency()?, 1),
        Row::new("Power-on to the title, with a save", "frames", twin.rom.frames(), 45),
        Row::new("Retry", "frames", first.rom.frames() - before, 30),
        Row::new("A Den floor made, on the worst seed", "frames", made("den", "den floor")?, 45),
        Row::new("A Vault made, on the worst seed", "frames", made("vault", "vault")?, 45),
    ])
}

/// The emulator's frame begins with the vblank in which the pad is read, so this is the number of
/// pictures that are the same with and without a press.
fn latency() -> Result<u32> {
    let pictures = |held: Buttons| -> Result<Vec<Picture>> {
        let mut twin = Twin::boot(&Setup::default())?;
        twin.choose(entry::RUN)?;
        twin.wait(RUNNING)?;
        let next = |_| {
            twin.rom.frame([held.bits(), 0]);
            twin.rom.picture()
        };
        Ok((0..5).map(next).collect())
    };
    let (idle, pressed) = (pictures(Buttons::empty())?, pictures(Buttons::A)?);
    let same = idle.iter().zip(&pressed).position(|(idle, pressed)| idle != pressed);
    Ok(same.context("a press changes nothing in the picture")? as u32)
}
