//! Whole games in the ROM, by pad presses alone.

use super::pilot::Pilot;
use crate::{player::Player, twin::Twin};
use anyhow::{Context, Result, ensure};
use rimefang::{app::Screen, den::pack::Progress, dice::Seed};
use rimefang_emulator::Setup;
use std::fmt::Write;

/// Two hours: no game takes as long.
const MOST_FRAMES: u32 = 120 * 3600;

/// Starts a new game after `delay` frames at the title, which decides its seed, and plays it out.
fn play(mut twin: Twin, delay: u32, pilot: Pilot) -> Result<(Twin, Seed)> {
    twin.await_screen()?;
    twin.wait(delay)?;
    twin.choose(1)?;
    let seed = twin.app().seed();
    let played = twin
        .play_until(&mut Player::with(pilot), MOST_FRAMES, |app| app.screen() == Screen::GameOver);
    played.with_context(|| format!("seed {:04X}", seed.0))?;
    let progress = Progress::from_save(twin.app().saves().den());
    ensure!(progress.wins == 1, "seed {:04X}: the bot died", seed.0);
    Ok((twin, seed))
}

/// Each game is played twice: comparing all state in every frame, and then undisturbed, for lag.
pub fn prove() -> Result<String> {
    let mut report = String::new();
    for (delay, what, pal) in [
        (0, "the wolf alone", false),
        (1, "with the cub, every room", false),
        (2, "with the cub, on PAL", true),
    ] {
        let pilot = || match delay {
            0 => Pilot::default(),
            _ => Pilot::explorer(true),
        };
        let boot = || Twin::boot(&Setup { pal, ..Setup::default() });
        let (mut twin, seed) = play(boot()?, delay, pilot())?;
        let (status, ram) = (twin.status, twin.ram_used());
        drop(twin);
        play(boot()?.compare_state(), delay, pilot())?;
        let (minutes, lines, lag) = (status.ticks / 3600, status.busiest_lines, status.lag_frames);
        writeln!(
            report,
            "  Seed {:04X}, {what}: the ending after {minutes} minutes; busiest frame {lines} lines, {lag} lag frames, {ram} bytes of RAM.",
            seed.0
        )?;
        ensure!(lag == 0, "{report}the game lagged");
    }
    Ok(report.trim_end().to_owned())
}
