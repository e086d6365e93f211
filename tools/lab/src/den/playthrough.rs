//! Whole games in the ROM, by pad presses alone.

use super::pilot::Pilot;
use crate::{player::Player, twin::Twin};
use anyhow::{Context, Result, ensure};
use rimefang::{den::pack::Progress, dice::Seed, shell::Screen};
use rimekit_harness::Setup;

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
    let progress = Progress::read(twin.app().saves());
    ensure!(progress.wins == 1, "seed {:04X}: the bot died", seed.0);
    Ok((twin, seed))
}

/// Plays a game twice: undisturbed, for lag, and then comparing all state in every frame.
fn prove(delay: u32, pal: bool, pilot: fn() -> Pilot) -> Result<String> {
    let boot = || Twin::boot(&Setup { pal, ..Setup::default() });
    let (mut twin, seed) = play(boot()?, delay, pilot())?;
    let (status, ram) = (twin.status, twin.ram_used());
    let (minutes, lines, lag) = (status.ticks / 3600, status.busiest_lines, status.lag_frames);
    let report = format!(
        "  Seed {:04X}: the ending after {minutes} minutes; busiest frame {lines} lines, {lag} lag frames, {ram} bytes of RAM.",
        seed.0
    );
    ensure!(lag == 0, "{report}");
    drop(twin);
    play(boot()?.compare_state(), delay, pilot())?;
    Ok(report)
}

pub fn alone() -> Result<String> {
    prove(0, false, Pilot::default)
}

/// Through every optional room too.
pub fn with_the_cub() -> Result<String> {
    prove(1, false, || Pilot::explorer(true))
}

pub fn on_pal() -> Result<String> {
    prove(2, true, || Pilot::explorer(true))
}
