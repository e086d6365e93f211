//! Whole games in the ROM, by pad presses alone.

use super::{
    pilot::{Pilot, continuing},
    staging::rooms,
    unseen::Unseen,
};
use crate::{
    busiest::Busiest,
    pad::{Pad, entry},
    player::Player,
    twin::Twin,
};
use anyhow::{Context, Result, ensure};
use rimefang::{
    den::{pack::Pack, progress::Progress},
    dice::Seed,
    outfit::Hero,
    shell::{App, Screen},
};
use rimekit_harness::Setup;

/// Two hours: no game takes as long.
const MOST_FRAMES: u32 = 120 * 3600;
/// The most frames together for which a hostile thing may be unseen.
const MOST_UNSEEN: u32 = 2;

struct Account {
    seed: Seed,
    unseen: Unseen,
    busiest: Busiest,
}

pub(super) fn whereabouts(app: &App) -> String {
    rooms(app).map_or(format!("outside the rooms' play, on {:?}", app.screen()), |game| {
        let (floor, foes, bolts, shots) =
            (game.pack.floor, game.foe_count, game.arena.bolts.len(), game.shots.len());
        format!("on floor {floor}, with {foes} foes, {bolts} bolts and {shots} shots")
    })
}

/// Starts the game that the cartridge has, or else a new one, and plays it out.
fn play(twin: &mut Twin, delay: u32, pilot: Pilot) -> Result<Account> {
    twin.await_screen()?;
    twin.wait(delay)?;
    twin.choose(entry::DEN)?;
    let (seed, mut player) = (twin.app().seed(), Player::with(pilot));
    let mut account = Account { seed, unseen: Unseen::default(), busiest: Default::default() };
    for _ in 0..MOST_FRAMES {
        if twin.app().screen() == Screen::GameOver {
            break;
        }
        let step = twin.step_and_look(player.buttons(twin.app()), |app, frame| {
            rooms(app).into_iter().for_each(|_| account.unseen.watch(frame));
        });
        step.with_context(|| format!("seed {:04X}", seed.0))?;
        account.busiest.follow(twin, whereabouts);
    }
    ensure!(
        Progress::read(twin.app().saves()).wins == 1,
        "seed {:04X}: the bot did not win",
        seed.0
    );
    Ok(account)
}

/// Plays a game twice: undisturbed, for lag, and then comparing all state in every frame. The frames
/// waited at the title decide Sleet's seed. Any other wolf, whose fur takes time to draw, starts from
/// a save.
fn prove(delay: u32, pal: bool, hero: Hero, pilot: fn() -> Pilot) -> Result<String> {
    let saved = || continuing(Pack::new(Seed(delay as u16), 0).led_by(hero));
    let setup = Setup { pal, ..if hero == Hero::Sleet { Setup::default() } else { saved() } };
    let mut twin = Twin::boot(&setup)?;
    let Account { seed, unseen, busiest } = play(&mut twin, delay, pilot())?;
    let (status, ram, longest) = (twin.status, twin.ram_used(), unseen.longest);
    let (minutes, lag) = (status.ticks / 3600, status.lag_frames);
    let Busiest { lines, place, .. } = &busiest;
    let report = format!(
        "  Seed {:04X}, {hero:?}: the ending after {minutes} minutes; busiest frame {lines} lines ({place}), \
         {lag} lag frames, {ram} bytes of RAM; nothing hostile unseen for more than {longest} frames together.",
        seed.0
    );
    ensure!(busiest.is_within_budget(), "{report}{}", busiest.excess()?);
    ensure!(lag == 0 && longest <= MOST_UNSEEN, "{report}");
    drop(twin);
    play(&mut Twin::boot(&setup)?.compare_state(), delay, pilot())?;
    Ok(report)
}

pub fn alone() -> Result<String> {
    prove(0, false, Hero::Sleet, Pilot::default)
}

/// Through the Vaults and the Skirmishes too.
pub fn with_the_cub() -> Result<String> {
    prove(1, false, Hero::Moss, || Pilot::explorer(true))
}

pub fn on_pal() -> Result<String> {
    prove(2, true, Hero::Tor, || Pilot::explorer(true))
}
