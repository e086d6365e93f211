//! Run's frame and its answer to the button.

use super::Row;
use crate::{
    run::cartridge::{self, Entry},
    twin::Twin,
};
use anyhow::{Context, Result};
use rayon::prelude::*;
use rimefang::run::stage::DIRECTOR;
use rimekit::input::Buttons;
use rimekit_harness::{Picture, Setup};

/// How long the bots go on in the last stage.
const POINTS_AT_TOP_SPEED: u16 = 30;
/// Frames at the title, each of which gives another seed.
const WAITS: [u32; 4] = [0, 11, 29, 47];

pub fn rows() -> Result<Vec<Row>> {
    let top = DIRECTOR.0.last().map_or(0, |(from, _)| from + POINTS_AT_TOP_SPEED);
    let (mut rows, mut lag_frames) = (Vec::new(), 0);
    for (name, players, pal) in [
        ("Run", Entry::Classic, false),
        ("Race", Entry::Race, false),
        ("Race on PAL", Entry::Race, true),
    ] {
        let play = |wait| {
            let twin = Twin::boot(&Setup { pal, ..Setup::default() })?;
            let mut twin = cartridge::start(twin, players, wait)?;
            cartridge::play(&mut twin, |twin| Ok(twin.status.score >= top))?;
            Ok((twin.status.busiest_lines, twin.status.lag_frames))
        };
        let games: Vec<_> = WAITS.into_par_iter().map(play).collect::<Result<_>>()?;
        let busiest = games.iter().map(|game| game.0).max().unwrap_or_default();
        rows.push(Row::new(
            format!("Busiest frame, {name}, up to top speed"),
            "lines",
            busiest,
            131,
            85,
        ));
        lag_frames += games.iter().map(|game| game.1).sum::<u16>();
    }
    rows.push(Row::new("Lag frames in those games", "frames", lag_frames, 0, 0));
    rows.push(Row::new("From the pad read to the picture showing it", "frames", latency()?, 2, 1));
    Ok(rows)
}

/// The emulator's frame begins with the vblank in which the pad is read, so this is the number of
/// pictures that are the same with and without a press.
fn latency() -> Result<u32> {
    let pictures = |held: Buttons| -> Result<Vec<Picture>> {
        let mut twin = cartridge::start(Twin::boot(&Setup::default())?, Entry::Classic, 0)?;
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
