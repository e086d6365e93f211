//! Bots play Run and Race in the ROM.

use super::lines::Watch;
use crate::{
    busiest::Busiest,
    camp::cartridge,
    pad::{Pad, entry},
    player::Player,
    proof::{fresh_seeds, progress},
    twin::Twin,
};
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use rimefang::{
    camp::Standing,
    outfit::Hero,
    run::{game::Game, hunt::STAGES, start::Rival},
    shell::{App, Screen, Stage},
};
use rimekit::input::Buttons;
use rimekit_harness::Setup;
use std::collections::{BTreeMap, BTreeSet};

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
    /// Race is above Camp, Records and Options, at the foot of the menu.
    const UPS_TO_RACE: usize = 4;
    twin.await_screen()?;
    twin.wait(wait)?;
    let ups = if entry == Entry::Race { UPS_TO_RACE } else { 0 };
    (0..ups).try_for_each(|_| twin.tap(Buttons::UP))?;
    if entry == Entry::Classic {
        twin.tap(Buttons::RIGHT)?;
    }
    twin.choose(entry::RUN)?;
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
            twin.choose(entry::RUN)?;
        }
        twin.step(player.buttons(twin.app()))?;
    }
    Ok(())
}

/// Lets the bots play, and retry, until `done`. Returns a report, and whether every frame kept
/// its budget and the sprites that must not be lost.
fn watch(
    twin: &mut Twin,
    name: &str,
    done: impl Fn(&Game, &Watch) -> bool,
) -> Result<(String, bool)> {
    const MOST_FRAMES: u32 = 40 * 60 * 60;
    let (mut player, mut watch, mut chases) =
        (Player::default(), Watch::default(), BTreeSet::new());
    let mut busiest = Busiest::default();
    while !done(game(twin.app()), &watch) {
        if twin.app().screen() == Screen::GameOver && twin.app().is_showing() {
            ensure!(watch.frames < MOST_FRAMES, "{name}: the bot keeps dying: {}", twin.status);
            twin.wait(60)?;
            twin.choose(entry::RUN)?;
        }
        let held = player.buttons(twin.app());
        watch.step(twin, held).with_context(|| name.to_owned())?;
        busiest.follow(twin, |app| {
            let game = game(app);
            let (stage, guard) = (game.stage().0, game.wolves[0].guard);
            format!("in stage {stage}, chase {:?}, guard {guard:?}", game.chase())
        });
        let game = game(twin.app());
        chases.extend(game.chase().map(|(chase, _)| (game.track.at(game.x()).night, chase.name())));
    }
    let holds = watch.faults.is_empty()
        && watch.hurried <= watch.frames / 1000
        && twin.status.lag_frames == 0
        && busiest.is_within_budget();
    let report = format!(
        "  {name}, seed {:04X}: {} frames, {} different chases, {} lag frames, busiest {} lines ({}); \
         {} frames lost decoration to a full line, {} to the clock, and {} anything else {:?}{}",
        twin.status.seed,
        watch.frames,
        chases.len(),
        twin.status.lag_frames,
        busiest.lines,
        busiest.place,
        watch.crowded,
        watch.hurried,
        watch.faults.len(),
        &watch.faults[..watch.faults.len().min(3)],
        busiest.excess()?
    );
    Ok((report, holds))
}

/// HUNT's day and night, a race with the ghost of that run, and Races. The wolf is Tor, who costs
/// most: he is dyed, and has frenzies in chases.
pub fn prove_half_an_hour(pal: bool) -> Result<String> {
    /// The summary's entry that races the ghost.
    const GHOST_ENTRY: u16 = 3;
    const RACE_FRAMES: u32 = 8 * 60 * 60;
    let mut standing = Standing::default();
    standing.ledger.hero = Hero::Tor;
    let setup = Setup { pal, ..cartridge(&standing) };
    let wait = u32::from(fresh_seeds(1).0 % 600);
    let mut twin = start(Twin::boot(&setup)?, Entry::Hunt, wait)?;
    ensure!(game(twin.app()).wolves[0].hero == Hero::Tor, "the camp did not send Tor");
    let lap = watch(&mut twin, "Day and night", |game, _| {
        usize::from(game.stage().0) >= STAGES.len() && game.chase().is_none()
    })?;
    while twin.app().screen() != Screen::GameOver {
        twin.wait(1)?;
    }
    twin.wait(60)?;
    twin.choose(GHOST_ENTRY)?;
    ensure!(
        game(twin.app()).rival == Rival::Ghost,
        "{}\nthe summary did not offer the ghost",
        lap.0
    );
    let ghost = watch(&mut twin, "Its ghost", |game, _| game.rival != Rival::Ghost)?;
    drop(twin);
    let mut twin = start(Twin::boot(&setup)?, Entry::Race, wait)?;
    let races = watch(&mut twin, "Races", |_, watch| watch.frames >= RACE_FRAMES)?;
    let report = [lap.0, ghost.0, races.0].join("\n");
    ensure!(lap.1 && ghost.1 && races.1, "{report}");
    Ok(report)
}

/// On each of 20 seeds the bot passes score 60, with all of the ROM's state equal to the host's in
/// every frame. The consoles and pads take turns.
pub fn prove_replays() -> Result<String> {
    const SEEDS: u32 = 20;
    let (bar, setups) = (progress("Seeds", SEEDS as usize), Setup::all());
    let replay = |number: u32| {
        let setup = &setups[number as usize % setups.len()];
        // The ticks before the press make the seed, so the regions' waits are kept apart.
        let wait = number * 11 + if setup.pal { 250 } else { 0 };
        let twin = Twin::boot(setup)?.compare_state();
        let mut twin = start(twin, [Entry::Hunt, Entry::Classic][number as usize % 2], wait)?;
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
