//! Run's frame and its answer to the button.

use super::Row;
use crate::{run::cartridge, twin::Twin};
use anyhow::{Context, Result};
use rimefang::{
    input::Buttons,
    run::{Players, stage::DIRECTOR},
};
use rimefang_emulator::{Picture, Setup};

/// How long the bots go on in the last stage.
const POINTS_AT_TOP_SPEED: u16 = 30;

pub fn rows() -> Result<Vec<Row>> {
    let top = DIRECTOR.0.last().map_or(0, |(from, _)| from + POINTS_AT_TOP_SPEED);
    let (mut rows, mut lag_frames) = (Vec::new(), 0);
    for (name, players, pal) in [
        ("Run", Players::One, false),
        ("Race", Players::Two, false),
        ("Race on PAL", Players::Two, true),
    ] {
        let mut twin =
            cartridge::start(Twin::boot(&Setup { pal, ..Setup::default() })?, players, 0)?;
        cartridge::play(&mut twin, |twin| Ok(twin.status.score >= top))?;
        let work = format!("Busiest frame, {name}, up to top speed");
        rows.push(Row::new(work, "lines", twin.status.busiest_lines, 131, 85));
        lag_frames += twin.status.lag_frames;
    }
    rows.push(Row::new("Lag frames in those games", "frames", lag_frames, 0, 0));
    rows.push(Row::new("From the pad read to the picture showing it", "frames", latency()?, 2, 1));
    Ok(rows)
}

/// The emulator's frame begins with the vblank in which the pad is read, so this is the number of
/// pictures that are the same with and without a press.
fn latency() -> Result<u32> {
    let pictures = |held: Buttons| -> Result<Vec<Picture>> {
        let mut twin = cartridge::start(Twin::boot(&Setup::default())?, Players::One, 0)?;
        twin.wait(30)?;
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
