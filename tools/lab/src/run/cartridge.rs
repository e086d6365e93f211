//! Bots play Run and Race in the ROM.

use crate::{player::Player, proof::progress, twin::Twin};
use anyhow::{Result, bail, ensure};
use rayon::prelude::*;
use rimefang::{
    run::game::Game,
    shell::{App, Screen, Stage},
};
use rimekit::input::Buttons;
use rimekit_harness::Setup;
use std::collections::BTreeMap;

/// What can be started from the title.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    Hunt,
    Classic,
    Race,
}

/// The game of Run that is on.
pub fn game(app: &App) -> &Game {
    let Stage::Run(run) = app.stage() else { panic!("Run is not on") };
    run.game()
}

/// Starts Run or Race from the title after a wait, which picks the seed.
pub fn start(mut twin: Twin, entry: Entry, wait: u32) -> Result<Twin> {
    /// Race is above Records and Options, at the foot of the menu.
    const UPS_TO_RACE: usize = 3;
    twin.await_screen()?;
    twin.wait(wait)?;
    let ups = if entry == Entry::Race { UPS_TO_RACE } else { 0 };
    (0..ups).try_for_each(|_| twin.tap(Buttons::UP))?;
    if entry == Entry::Classic {
        twin.tap(Buttons::RIGHT)?;
    }
    twin.choose(0)?;
    Ok(twin)
}

/// Lets the bots play, and retry when they die, until `done` says so.
pub fn play(twin: &mut Twin, mut done: impl FnMut(&mut Twin) -> Result<bool>) -> Result<()> {
    const MOST_RETRIES: u32 = 60;
    let (mut player, mut retries) = (Player::default(), 0);
    while !done(twin)? {
        if twin.app().screen() == Screen::GameOver && twin.app().is_showing() {
            ensure!(retries < MOST_RETRIES, "the bots died {retries} times");
            retries += 1;
            twin.wait(60)?;
            twin.choose(0)?;
        }
        twin.step(player.buttons(twin.app()))?;
    }
    Ok(())
}

/// A quarter of an hour each of Run and Race on NTSC and PAL, on seeds that no test uses.
pub fn prove_an_hour() -> Result<String> {
    const TICKS: u32 = 15 * 60 * 60;
    let (bar, mut report) = (progress("Playing", 4 * TICKS as usize), Vec::new());
    let quarters = [false, true].map(|pal| [Entry::Hunt, Entry::Race].map(|entry| (pal, entry)));
    for (wait, &(pal, entry)) in (300..).step_by(37).zip(quarters.as_flattened()) {
        let mut twin = start(Twin::boot(&Setup { pal, ..Setup::default() })?, entry, wait)?;
        let mut best = 0;
        play(&mut twin, |twin| {
            best = twin.status.score.max(best);
            bar.set_position(u64::from(report.len() as u32 * TICKS + twin.status.ticks));
            Ok(twin.status.ticks >= TICKS || twin.status.lag_frames != 0)
        })?;
        let name = format!(
            "{} on {}",
            if entry == Entry::Race { "Race" } else { "Run" },
            if pal { "PAL" } else { "NTSC" }
        );
        if twin.status.lag_frames != 0 {
            bail!("{name}: {}", twin.status);
        }
        report.push(format!(
            "  {name}: no lag frame, busiest {} lines, best score {best}",
            twin.status.busiest_lines
        ));
    }
    bar.finish_and_clear();
    Ok(report.join("\n"))
}

/// On each of 20 seeds the bot passes score 60, with all of the ROM's state equal to the host's in
/// every frame. The consoles and pads take turns.
pub fn prove_replays() -> Result<String> {
    const SEEDS: u32 = 20;
    let (bar, setups) = (progress("Seeds", SEEDS as usize), Setup::all());
    let replay = |number: u32| {
        let twin = Twin::boot(&setups[number as usize % setups.len()])?.compare_state();
        let mut twin =
            start(twin, [Entry::Hunt, Entry::Classic][number as usize % 2], number * 13)?;
        play(&mut twin, |twin| Ok(twin.status.score > 60))?;
        bar.inc(1);
        Ok((twin.status.seed, twin.status.ticks))
    };
    let ticks: BTreeMap<u16, u32> =
        (0..SEEDS).into_par_iter().map(replay).collect::<Result<_>>()?;
    bar.finish_and_clear();
    ensure!(ticks.len() == SEEDS as usize, "only {} different seeds were played", ticks.len());
    Ok(format!(
        "  {SEEDS} seeds past score 60: host and ROM agree through {} ticks",
        ticks.values().sum::<u32>()
    ))
}
