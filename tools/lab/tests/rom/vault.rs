//! The Vault, by pad presses alone.

use crate::pictures::assert_stored;
use anyhow::Result;
use rimefang::{
    app::{App, Screen, Stage},
    den::vault::{
        grid::Way,
        play::{Phase, Play},
        puzzle::Fate,
    },
    input::Buttons,
    save::Table,
};
use rimefang_emulator::Setup;
use rimefang_lab::{host::first, player::Player, trace::check_hardware, twin::Twin};

/// VAULT's place on the title menu.
const ENTRY: u16 = 2;

fn play(app: &App) -> &Play {
    match app.stage() {
        Stage::Vault(vault) => vault.play(),
        _ => panic!("no Vault is on"),
    }
}

/// Starts the series of seed 0000 from the title.
fn start(twin: &mut Twin) -> Result<()> {
    twin.await_screen()?;
    twin.press(&[Buttons::B, Buttons::START])?;
    twin.choose(ENTRY)
}

fn until(twin: &mut Twin, most: u32, done: impl FnMut(&App) -> bool) -> Result<()> {
    twin.play_until(&mut Player::default(), most, done)
}

fn give_up(twin: &mut Twin, answer: Buttons) -> Result<()> {
    twin.wait(10)?;
    twin.hold(first(Buttons::C), 12)?;
    twin.tap(Buttons::C | Buttons::B)?;
    twin.tap(answer)
}

/// The best record's crystals and undos.
fn record(twin: &mut Twin) -> Result<Option<(u16, u16)>> {
    twin.wait(30)?;
    assert_eq!(twin.app().screen(), Screen::GameOver);
    Ok(twin.app().saves().records(Table::Vault).next().map(|best| (best.score, best.tie_break)))
}

#[test]
fn the_series_is_won_from_the_title_with_no_lag() -> Result<()> {
    let mut twin = Twin::boot(&Setup::default())?;
    start(&mut twin)?;
    until(&mut twin, 15_000, |app| app.screen() == Screen::GameOver)?;
    assert_eq!(record(&mut twin)?, Some((16, 0)));
    assert_eq!(twin.status.lag_frames, 0);
    Ok(())
}

#[test]
fn the_rom_makes_and_plays_the_same_vaults_as_the_host() -> Result<()> {
    let mut twin = Twin::boot(&Setup::default())?.compare_state();
    start(&mut twin)?;
    until(&mut twin, 2000, |app| app.score() == 3)
}

#[test]
fn falling_undoing_restarting_and_giving_up_work_on_both_consoles() -> Result<()> {
    for pal in [false, true] {
        let mut twin = Twin::boot(&Setup { pal, ..Setup::default() })?;
        start(&mut twin)?;
        until(&mut twin, 2000, |app| app.score() == 3 && play(app).phase == Phase::Waiting)?;
        let leg_start = *play(twin.app()).puzzle.now();
        for way in Way::ALL.into_iter().cycle().take(200) {
            if play(twin.app()).puzzle.now().fate == Fate::Walking {
                twin.hold(first(way.button()), 30)?;
            }
        }
        twin.wait(60)?;
        let end = *play(twin.app()).puzzle.now();
        assert!(matches!(end.fate, Fate::Stranded | Fate::Caught), "{end:?}");
        twin.tap(Buttons::B)?;
        assert_eq!(play(twin.app()).puzzle.now().step, end.step - 1);
        twin.hold(first(Buttons::B), 61)?;
        twin.wait(90)?;
        assert_eq!(*play(twin.app()).puzzle.now(), leg_start);

        give_up(&mut twin, Buttons::B)?;
        assert_eq!(play(twin.app()).phase, Phase::Waiting, "B is no");
        give_up(&mut twin, Buttons::A)?;
        assert_eq!(record(&mut twin)?, Some((3, end.step.into())));
        assert_eq!(twin.status.lag_frames, 0);
        if !pal {
            check_hardware(&twin.setup, &twin.host.presses)?;
        }
    }
    Ok(())
}

#[test]
fn the_lesson_and_its_map_look_right() -> Result<()> {
    let mut twin = Twin::boot(&Setup::default())?;
    start(&mut twin)?;
    until(&mut twin, 200, |app| play(app).puzzle.now().step == 3)?;
    twin.wait(40)?;
    assert_stored("vault-lesson", &twin.rom.picture())?;
    twin.hold(first(Buttons::C), 16)?;
    assert_stored("vault-map", &twin.rom.picture())
}
