//! The ways through the menus.

use crate::pictures::assert_stored;
use anyhow::Result;
use rimefang::{
    dice::Seed,
    run::Rules,
    save,
    shell::{Screen, Stage},
};
use rimefang_lab::{
    host::first,
    pad::{Pad, entry},
    trace::check_hardware,
    twin::Twin,
};
use rimekit::input::Buttons;
use rimekit_harness::{PadKind, Setup};

const UP: Buttons = Buttons::UP;
const DOWN: Buttons = Buttons::DOWN;
const LEFT: Buttons = Buttons::LEFT;
const RIGHT: Buttons = Buttons::RIGHT;
const A: Buttons = Buttons::A;
const B: Buttons = Buttons::B;
const C: Buttons = Buttons::C;
const START: Buttons = Buttons::START;

fn title() -> Result<Twin> {
    Twin::at_title(&Setup::default())
}

/// Presses, and checks where that leads.
#[track_caller]
fn go(twin: &mut Twin, presses: &[Buttons], screen: Screen) {
    twin.press(presses).unwrap();
    assert_eq!(twin.app().screen(), screen, "after {presses:?}");
}

/// The same for a way out of the pause, which may ask first.
#[track_caller]
fn leave(twin: &mut Twin, presses: &[Buttons], screen: Screen) -> Result<()> {
    twin.press(presses)?;
    let answer: &[_] = if twin.app().screen() == Screen::Paused { &[RIGHT, A] } else { &[] };
    go(twin, answer, screen);
    Ok(())
}

#[test]
fn each_mode_starts_pauses_restarts_and_quits_with_no_late_frame() -> Result<()> {
    let modes = [Screen::Run, Screen::Den, Screen::Vault, Screen::Skirmish, Screen::Run];
    for pal in [false, true] {
        let mut twin = Twin::at_title(&Setup { pal, ..Setup::default() })?;
        for (place, screen) in modes.into_iter().enumerate() {
            go(&mut twin, &[vec![DOWN; place], vec![START]].concat(), screen);
            let seed = twin.app().seed();
            let late = |twin: &Twin| twin.rom.frames() as usize - twin.host.presses.len();
            let late_before = late(&twin);
            go(&mut twin, &[START], Screen::Paused);
            go(&mut twin, &[START], screen);
            assert_eq!(late(&twin), late_before, "{screen:?}");
            go(&mut twin, &[START], Screen::Paused);
            leave(&mut twin, &[LEFT, LEFT, A], screen)?;
            assert_eq!(twin.app().seed(), seed);
            leave(&mut twin, &[START, LEFT, C], Screen::Title)?;
        }
        assert_eq!(twin.status.lag_frames, 0);
    }
    Ok(())
}

#[test]
fn a_pause_of_any_length_holds_the_game_still() -> Result<()> {
    for pal in [false, true] {
        let mut twin = Twin::at_title(&Setup { pal, ..Setup::default() })?;
        go(&mut twin, &[START], Screen::Run);
        let state = |twin: &Twin| rimekit::digest::of(twin.app().stage());
        for length in 1..14 {
            twin.step(first(START))?;
            let paused = state(&twin);
            twin.wait(length)?;
            twin.step(first(B))?;
            assert_eq!((twin.app().screen(), state(&twin)), (Screen::Paused, paused));
            twin.wait_until(|twin| twin.app().screen() == Screen::Run)?;
            assert_ne!(state(&twin), paused);
            let display = twin.host.frame.display();
            assert!(display.window_rows < 10 && !display.window_at_bottom, "the panel has gone");
        }
    }
    Ok(())
}

#[test]
fn a_fresh_seed_comes_from_the_press_and_an_entered_one_stays() -> Result<()> {
    let mut twin = title()?;
    go(&mut twin, &[START], Screen::Run);
    let fresh = twin.app().seed();
    twin.run_and_fall(0)?;
    go(&mut twin, &[START], Screen::Run);
    assert_ne!(twin.app().seed(), fresh);
    go(&mut twin, &[START, LEFT, A], Screen::Title);

    go(&mut twin, &[B, DOWN, A, A, UP, UP, RIGHT, UP, START, START], Screen::Run);
    assert_eq!(twin.status.seed, 0xF021);
    twin.run_and_fall(0)?;
    go(&mut twin, &[START], Screen::Run);
    assert_eq!(twin.status.seed, 0xF021);

    go(&mut twin, &[START, LEFT, A], Screen::Title);
    let chosen = |twin: &Twin| match twin.app().stage() {
        Stage::Title(title) => title.chosen_seed(),
        _ => panic!("not at the title"),
    };
    assert_eq!(chosen(&twin), Some(Seed(0xF021)));
    go(&mut twin, &[B, B], Screen::Title);
    assert_eq!(chosen(&twin), None);
    Ok(())
}

#[test]
fn the_story_starts_after_15_seconds_and_then_a_demo_and_any_button_ends_it() -> Result<()> {
    let mut twin = title()?;
    let is_demo = |twin: &Twin| matches!(twin.app().stage(), Stage::Run(_));
    twin.wait_until(|twin| !twin.app().is_showing())?;
    assert_eq!(twin.status.ticks / 60, 15);
    twin.wait_until(is_demo)?;
    twin.wait(300)?;
    assert_eq!(twin.app().screen(), Screen::Title);
    go(&mut twin, &[C], Screen::Title);
    assert!(!is_demo(&twin));
    assert_eq!(twin.app().saves().best_score(save::HUNT_RECORDS), 0);
    Ok(())
}

#[test]
fn a_record_is_signed_raced_replayed_and_erased() -> Result<()> {
    let mut twin = title()?.compare_state();
    assert_stored("title", &twin.rom.picture())?;
    go(&mut twin, &[START], Screen::Run);
    twin.run_and_fall(6)?;
    let (score, seed) = (twin.app().score(), twin.app().seed());
    go(&mut twin, &[A], Screen::GameOver);
    go(&mut twin, &[DOWN, A, UP, A, DOWN, A, A], Screen::GameOver);
    let best = twin.app().saves().records(save::HUNT_RECORDS).next().expect("a record");
    assert_eq!((best.score, best.seed, &best.initials), (score, seed, b"ZNU"));

    go(&mut twin, &[DOWN, DOWN, DOWN, A], Screen::Run);
    assert_eq!(twin.app().seed(), seed, "the ghost's, from game over");
    for button in [C, A] {
        go(&mut twin, &[START, LEFT, A], Screen::Title);
        go(&mut twin, &[UP, UP, A], Screen::Other);
        go(&mut twin, &[button], Screen::Run);
        assert_eq!(twin.app().seed(), seed, "from the records, by {button:?}");
    }

    go(&mut twin, &[START, LEFT, A], Screen::Title);
    go(&mut twin, &[UP, UP, A], Screen::Other);
    go(&mut twin, &[RIGHT, RIGHT, C], Screen::Other);
    assert!(matches!(twin.app().stage(), Stage::Book(_)));
    go(&mut twin, &[B], Screen::Other);
    go(&mut twin, &[B], Screen::Title);
    go(&mut twin, &[DOWN, A], Screen::Other);
    go(&mut twin, &[LEFT, LEFT, DOWN, DOWN, A, DOWN, DOWN, DOWN, A, A], Screen::Other);
    assert_eq!(twin.app().saves().best_score(save::HUNT_RECORDS), score, "the first answer is no");
    go(&mut twin, &[A, RIGHT, A], Screen::Other);
    let next = Twin::boot(&Setup { save: twin.rom.save(), ..Setup::default() })?;
    let (saves, options) = (next.app().saves(), next.app().saves().options());
    assert_eq!((saves.best_score(save::HUNT_RECORDS), saves.has(save::HUNT_GHOST)), (0, false));
    assert_eq!((options.music, options.effects, options.reduced_flashing), (5, 7, true));
    Ok(())
}

#[test]
fn the_pages_keep_their_looks_and_the_hardware_rules() -> Result<()> {
    let mut twin = title()?;
    for name in ["options", "records"] {
        go(&mut twin, &[UP, START], Screen::Other);
        assert_stored(name, &twin.rom.picture())?;
        let before = twin.rom.frames();
        twin.hold(first(RIGHT), 40)?;
        twin.hold(first(DOWN), 40)?;
        assert_eq!(twin.rom.frames() - before, 80, "no frame is late");
        go(&mut twin, &[B], Screen::Title);
    }
    check_hardware(&twin.setup, &twin.host.presses)
}

#[test]
fn the_pad_that_starts_a_game_plays_it_and_pulling_it_pauses() -> Result<()> {
    let second = |buttons| [Buttons::empty(), buttons];
    let state = |twin: &Twin| rimekit::digest::of(twin.app().stage());
    let play = |pad: &dyn Fn(Buttons) -> [Buttons; 2], jump| {
        let mut twin = title()?;
        twin.step(pad(START))?;
        twin.settle()?;
        twin.hold(pad(jump), 90)?;
        twin.wait(2)?;
        twin.hold(pad(jump), 6)?;
        anyhow::Ok(twin)
    };
    let (jumped, idle) = (state(&play(&first, A)?), state(&play(&first, Buttons::empty())?));
    let mut twin = play(&second, A)?;
    assert!(state(&twin) == jumped && jumped != idle);

    twin.plug(PadKind::Unplugged);
    twin.wait(60)?;
    assert_eq!((twin.status.screen, state(&twin)), (Screen::Paused as u16, jumped));
    twin.plug(PadKind::Three);
    twin.tap(START)?;
    twin.wait(60)?;
    assert_eq!(state(&twin), jumped, "the player has a second to get ready");
    twin.wait_until(|twin| twin.app().screen() == Screen::Run)
}

#[test]
fn left_and_right_pick_run_s_rules_and_the_choice_is_saved() -> Result<()> {
    let rules = |twin: &Twin| match twin.app().stage() {
        Stage::Run(run) => run.game().rules,
        _ => panic!("Run is not on"),
    };
    let mut twin = title()?;
    go(&mut twin, &[START], Screen::Run);
    assert_eq!(rules(&twin), Rules::Hunt);
    go(&mut twin, &[START, LEFT, A], Screen::Title);
    go(&mut twin, &[RIGHT], Screen::Title);
    twin.reset()?;
    twin.choose(entry::RUN)?;
    assert_eq!(rules(&twin), Rules::Classic);
    Ok(())
}

#[test]
fn initials_that_are_cancelled_are_not_kept() -> Result<()> {
    let mut twin = title()?;
    go(&mut twin, &[START], Screen::Run);
    twin.run_and_fall(2)?;
    twin.settle()?;
    go(&mut twin, &[DOWN, A, UP, B], Screen::GameOver);
    let best = twin.app().saves().records(save::HUNT_RECORDS).next().expect("a record");
    assert_eq!(&best.initials, b"YOU");
    Ok(())
}
