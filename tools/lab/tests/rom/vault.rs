//! The Vault, by pad presses alone.

use crate::pictures::assert_stored;
use anyhow::Result;
use rimefang::{
    den::{Scene, game::Prize, pack::Pack},
    save,
    shell::{App, Screen, Stage},
    vault::{
        grid::Way,
        play::{Play, VaultPhase},
        puzzle::Fate,
    },
};
use rimefang_lab::{
    busiest::MOST_LINES,
    den::{
        pilot::Pilot,
        staging::{continued, rooms},
    },
    host::first,
    pad::{Pad, entry},
    player::Player,
    trace::check_hardware,
    twin::Twin,
};
use rimekit::input::Buttons;
use rimekit_harness::Setup;

fn play(app: &App) -> &Play {
    match app.stage() {
        Stage::Vault(vault) => vault.play(),
        Stage::Den(den) if let Scene::Vault(vault) = den.scene() => vault.play(),
        _ => panic!("no Vault is on"),
    }
}

/// Starts the series of seed 0000 from the title.
fn start(twin: &mut Twin) -> Result<()> {
    twin.await_screen()?;
    twin.press(&[Buttons::B, Buttons::START])?;
    twin.choose(entry::VAULT)
}

fn until(twin: &mut Twin, most: u32, done: impl FnMut(&App) -> bool) -> Result<()> {
    twin.play_until(&mut Player::default(), most, done)
}

fn give_up(twin: &mut Twin, answer: Buttons) -> Result<()> {
    twin.wait(10)?;
    twin.tap(Buttons::C)?;
    twin.tap(Buttons::B)?;
    twin.tap(answer)
}

/// The best record's crystals and undos.
fn record(twin: &mut Twin) -> Result<Option<(u16, u16)>> {
    twin.wait(30)?;
    assert_eq!(twin.app().screen(), Screen::GameOver);
    Ok(twin
        .app()
        .saves()
        .records(save::VAULT_RECORDS)
        .next()
        .map(|best| (best.score, best.tie_break)))
}

/// PAL has the same rules in fewer frames, so it takes up NTSC's series at the last chapter.
#[test]
fn the_series_is_won_from_the_title_with_no_lag() -> Result<()> {
    let mut twin = Twin::boot(&Setup::default())?;
    start(&mut twin)?;
    until(&mut twin, 15_000, |app| app.score() == 19)?;
    let save = twin.host.battery.0.to_vec();
    let mut pal = Twin::boot(&Setup { pal: true, save, ..Setup::default() })?;
    pal.await_screen()?;
    pal.choose(entry::VAULT)?;
    for twin in [&mut twin, &mut pal] {
        until(twin, 6000, |app| app.screen() == Screen::GameOver)?;
        assert_eq!(record(twin)?, Some((24, 0)));
        let (lines, most) = (twin.status.busiest_lines, MOST_LINES[usize::from(twin.setup.pal)]);
        assert!(lines <= most, "{lines} lines");
        assert_eq!(twin.status.lag_frames, 0);
    }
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
        until(&mut twin, 2000, |app| app.score() == 3 && play(app).phase == VaultPhase::Waiting)?;
        let leg_start = *play(twin.app()).puzzle.now();
        for way in Way::ALL.into_iter().cycle().take(200) {
            if play(twin.app()).puzzle.now().fate == Fate::Walking {
                twin.tap(way.button())?;
                twin.wait(10)?;
            }
        }
        twin.wait(60)?;
        let end = *play(twin.app()).puzzle.now();
        assert!(end.fate.is_fatal(), "{end:?}");
        twin.tap(Buttons::B)?;
        assert_eq!(play(twin.app()).puzzle.now().step, end.step - 1);
        twin.hold(first(Buttons::B), 61)?;
        twin.wait(90)?;
        assert_eq!(*play(twin.app()).puzzle.now(), leg_start);

        give_up(&mut twin, Buttons::B)?;
        assert_eq!(play(twin.app()).phase, VaultPhase::Waiting, "B is no");
        give_up(&mut twin, Buttons::A)?;
        assert_eq!(record(&mut twin)?, Some((3, 1)));
        assert_eq!(twin.status.lag_frames, 0);
        if !pal {
            check_hardware(&twin.setup, &twin.host.presses)?;
        }
    }
    Ok(())
}

/// Continues a Den on its second floor, and walks into the Vault. Returns the pack at that moment.
fn enter_from_the_den() -> Result<(Twin, Pack)> {
    let mut twin = continued(crate::den::pack(), false)?;
    let mut explorer = Player::with(Pilot::explorer(false));
    twin.play_until(&mut explorer, 20_000, |app| app.screen() == Screen::Vault)?;
    twin.await_screen()?;
    let Stage::Den(den) = twin.app().stage() else { panic!("the Den is not on") };
    let pack = den.game().pack;
    Ok((twin, pack))
}

/// Back in the Den's room: the wolf's health, and how many items lie there for free.
fn back_in_the_den(twin: &mut Twin) -> Result<(u8, usize)> {
    until(twin, 2000, |app| rooms(app).is_some())?;
    assert_eq!((twin.app().screen(), twin.status.lag_frames), (Screen::Den, 0));
    let game = rooms(twin.app()).expect("the wolf is back");
    let gifts =
        game.loot.iter().filter(|loot| matches!(loot.prize, Prize::Item(_)) && loot.price == 0);
    Ok((game.pack.health, gifts.count()))
}

#[test]
fn a_vault_in_the_den_outlasts_a_power_cut_and_pays_an_item() -> Result<()> {
    let (mut twin, before) = enter_from_the_den()?;
    until(&mut twin, 2000, |app| !play(app).plays_itself() && play(app).puzzle.now().step == 5)?;
    twin.tap(Buttons::B)?;
    twin.wait(60)?;
    let left = (*play(twin.app()).puzzle.now(), 1);
    assert_eq!(twin.status.lag_frames, 0);
    let mut twin = Twin::boot(&Setup { save: twin.rom.save(), ..Setup::default() })?;
    twin.choose(entry::DEN)?;
    assert_eq!((*play(twin.app()).puzzle.now(), play(twin.app()).undos), left);
    assert_eq!(back_in_the_den(&mut twin)?, (before.health, 1));
    Ok(())
}

#[test]
fn giving_up_in_the_den_costs_a_heart() -> Result<()> {
    const HALVES: u8 = 2;
    let (mut twin, before) = enter_from_the_den()?;
    until(&mut twin, 2000, |app| !play(app).plays_itself() && play(app).puzzle.now().step == 5)?;
    give_up(&mut twin, Buttons::A)?;
    assert_eq!(back_in_the_den(&mut twin)?, (before.health - HALVES, 0));
    Ok(())
}

#[test]
fn the_first_lesson_and_the_first_vault_look_right() -> Result<()> {
    let mut twin = Twin::boot(&Setup::default())?;
    start(&mut twin)?;
    twin.wait(170)?;
    assert_stored("vault-lesson", &twin.rom.picture())?;
    until(&mut twin, 300, |app| !play(app).plays_itself() && play(app).puzzle.now().step == 3)?;
    twin.wait(40)?;
    assert_stored("vault-first", &twin.rom.picture())
}
