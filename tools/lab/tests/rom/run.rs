//! Run and Race in the ROM.

use crate::pictures::assert_stored;
use anyhow::Result;
use rimefang::{run::stage::Scenery, shell::Screen};
use rimefang_lab::{
    busiest::MOST_LINES,
    pad::{Pad, entry},
    player::Player,
    run::cartridge::{Entry, game, play, start},
    twin::Twin,
};
use rimekit::input::Buttons;
use rimekit_harness::{Picture, Setup};

fn console(pal: bool) -> Setup {
    Setup { pal, ..Setup::default() }
}

#[test]
fn a_race_into_its_second_round_is_the_same_on_the_host_tick_for_tick() -> Result<()> {
    let mut twin = start(Twin::boot(&console(true))?.compare_state(), Entry::Race, 0)?;
    play(&mut twin, |twin| {
        Ok(game(twin.app()).race.is_some_and(|race| race.round == 1 && !race.is_counting()))
    })
}

#[test]
fn each_scenery_of_classic_keeps_its_picture_and_has_forty_colours() -> Result<()> {
    /// Long enough to come through the passage.
    const SETTLED: u32 = 360;
    const CLASSIC_SCENERIES: usize = 4;
    let mut twin = start(Twin::boot(&console(false))?, Entry::Classic, 0)?;
    let (mut pictures, mut frames) = (Vec::new(), 0);
    play(&mut twin, |twin| {
        let game = game(twin.app());
        let has_come = game.track.at(game.x()).scenery == Scenery::ALL[pictures.len()];
        frames = if has_come && game.is_running() { frames + 1 } else { 0 };
        let ahead = (1..7).map(|column| game.track.at(game.x().wrapping_add(32 * column)));
        if frames > SETTLED && ahead.into_iter().any(|column| column.hazard.is_some()) {
            pictures.push(twin.rom.picture());
        }
        Ok(pictures.len() == CLASSIC_SCENERIES)
    })?;
    assert_eq!(twin.status.lag_frames, 0);
    for (scenery, picture) in Scenery::ALL.iter().zip(&pictures) {
        assert_stored(&format!("run-{scenery:?}").to_lowercase(), picture)?;
    }
    let colours: Vec<_> = pictures.iter().map(Picture::colours).collect();
    assert!(colours.iter().all(|&colours| colours >= 40), "{colours:?}");
    Ok(())
}

/// `prove` goes through the other chases, and through Races.
#[test]
fn the_first_chase_and_the_passage_after_it_keep_to_the_budget() -> Result<()> {
    for (pal, most_lines) in [false, true].into_iter().zip(MOST_LINES) {
        let mut twin = start(Twin::boot(&console(pal))?, Entry::Hunt, 0)?;
        let mut frames = 0;
        play(&mut twin, |twin| {
            let game = game(twin.app());
            frames += u32::from(game.track.at(game.x()).scenery == Scenery::Dunes);
            Ok(frames > 300)
        })?;
        let status = &twin.status;
        assert!(status.lag_frames == 0 && status.busiest_lines <= most_lines, "{status}");
    }
    Ok(())
}

/// How far the ground, in the picture's last lines, moves in each frame of the run-up.
fn scroll_steps(pal: bool, frames: usize) -> Result<Vec<usize>> {
    let mut twin = start(Twin::boot(&console(pal))?, Entry::Classic, 0)?;
    twin.wait(10)?;
    let mut before = twin.rom.picture();
    let step = |_| {
        twin.wait(1)?;
        let now = twin.rom.picture();
        let ground = 184 * now.width..200 * now.width;
        let alike = |&step: &usize| {
            ground.clone().filter(|at| now.pixels[*at] == before.pixels[at + step]).count()
        };
        let step = (0..16).max_by_key(alike).unwrap_or_default();
        before = now;
        Ok(step)
    };
    (0..frames).map(step).collect()
}

#[test]
fn pal_runs_as_fast_as_ntsc_and_as_evenly() -> Result<()> {
    const FRAMES_A_SECOND: [f64; 2] = [59.923, 49.701];
    let (ntsc, pal) = (scroll_steps(false, 60)?, scroll_steps(true, 50)?);
    assert!(ntsc.iter().all(|&step| step == 3), "{ntsc:?}");
    assert!(pal.iter().all(|step| (3..=4).contains(step)), "{pal:?}");
    let speed =
        |steps: &[usize], rate| steps.iter().sum::<usize>() as f64 / steps.len() as f64 * rate;
    let ratio = speed(&pal, FRAMES_A_SECOND[1]) / speed(&ntsc, FRAMES_A_SECOND[0]);
    assert!((ratio - 1.0).abs() < 0.01, "{ratio}");
    Ok(())
}

#[test]
fn a_ghost_from_ntsc_dies_on_pal_where_it_did() -> Result<()> {
    let mut twin = start(Twin::boot(&console(false))?, Entry::Hunt, 0)?;
    play(&mut twin, |twin| Ok(twin.status.score >= 12))?;
    twin.wait_until(|twin| twin.app().screen() == Screen::GameOver)?;
    let (place, wolf) = (game(twin.app()).x(), game(twin.app()).wolves[0]);
    twin.wait(120)?;
    let setup = Setup { save: twin.rom.save(), ..console(true) };
    drop(twin);

    let mut twin = Twin::boot(&setup)?.compare_state();
    twin.await_screen()?;
    twin.tap(Buttons::UP)?;
    twin.tap(Buttons::UP)?;
    twin.choose(entry::RUN)?;
    twin.tap(Buttons::C)?;
    twin.await_screen()?;
    twin.play_until(&mut Player::default(), 3000, |app| !game(app).wolves[1].is_alive())?;
    let race = game(twin.app());
    assert_eq!((race.wolves[1].body, race.wolves[1].events), (wolf.body, wolf.events));
    // The frame may have had one more tick.
    assert!([0, 3].contains(&(race.x() - place)), "{} after {place}", race.x());
    Ok(())
}

/// Entering a record is slow, so it must not share a PAL frame with the run's last tick.
#[test]
fn a_record_on_pal_keeps_to_the_budget_whichever_tick_ends_the_run() -> Result<()> {
    for pause in 0..6 {
        let mut twin = start(Twin::boot(&console(true))?, Entry::Classic, 0)?;
        play(&mut twin, |twin| Ok(twin.status.score >= 1))?;
        // A pause moves the end to another of PAL's six ticks, and changes nothing else.
        twin.tap(Buttons::START)?;
        twin.wait(20 + pause)?;
        twin.tap(Buttons::START)?;
        twin.wait_until(|twin| twin.app().screen() == Screen::GameOver)?;
        twin.wait(5)?;
        assert!(twin.status.busiest_lines <= MOST_LINES[1], "{}", twin.status);
    }
    Ok(())
}
