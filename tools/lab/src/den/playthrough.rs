//! Whole games in the ROM, by pad presses alone.

use super::{gallery::rooms, pilot::Pilot, unseen::Unseen};
use crate::{player::Player, twin::Twin};
use anyhow::{Context, Result, ensure};
use rimefang::{den::pack::Progress, dice::Seed, shell::Screen};
use rimekit_harness::Setup;

/// Two hours: no game takes as long.
const MOST_FRAMES: u32 = 120 * 3600;
/// The most frames together for which a hostile thing may be unseen.
const MOST_UNSEEN: u32 = 2;

/// Starts a new game after `delay` frames at the title, which decides its seed, and plays it out.
fn play(twin: &mut Twin, delay: u32, pilot: Pilot) -> Result<(Seed, Unseen)> {
    twin.await_screen()?;
    twin.wait(delay)?;
    twin.choose(1)?;
    let (seed, mut player, mut unseen) =
        (twin.app().seed(), Player::with(pilot), Unseen::default());
    for _ in 0..MOST_FRAMES {
        if twin.app().screen() == Screen::GameOver {
            break;
        }
        let step = twin.step_and_look(player.buttons(twin.app()), |app, frame| {
            rooms(app).into_iter().for_each(|_| unseen.watch(frame));
        });
        step.with_context(|| format!("seed {:04X}", seed.0))?;
    }
    ensure!(
        Progress::read(twin.app().saves()).wins == 1,
        "seed {:04X}: the bot did not win",
        seed.0
    );
    Ok((seed, unseen))
}

/// Plays a game twice: undisturbed, for lag, and then comparing all state in every frame.
fn prove(delay: u32, pal: bool, pilot: fn() -> Pilot) -> Result<String> {
    let boot = || Twin::boot(&Setup { pal, ..Setup::default() });
    let mut twin = boot()?;
    let (seed, unseen) = play(&mut twin, delay, pilot())?;
    let longest = unseen.longest;
    let (status, ram) = (twin.status, twin.ram_used());
    let (minutes, lines, lag) = (status.ticks / 3600, status.busiest_lines, status.lag_frames);
    let report = format!(
        "  Seed {:04X}: the ending after {minutes} minutes; busiest frame {lines} lines, {lag} lag frames, \
         {ram} bytes of RAM; nothing hostile unseen for more than {longest} frames together.",
        seed.0
    );
    ensure!(lag == 0 && longest <= MOST_UNSEEN, "{report}");
    drop(twin);
    play(&mut boot()?.compare_state(), delay, pilot())?;
    Ok(report)
}

pub fn alone() -> Result<String> {
    prove(0, false, Pilot::default)
}

/// Through the Vaults and the Skirmishes too.
pub fn with_the_cub() -> Result<String> {
    prove(1, false, || Pilot::explorer(true))
}

pub fn on_pal() -> Result<String> {
    prove(2, true, || Pilot::explorer(true))
}
