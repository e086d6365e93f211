//! Saves, from one power-on to the next.

use anyhow::Result;
use rimefang::{
    save::{self, Record},
    shell::Screen,
};
use rimefang_lab::{
    host::Host,
    player::Player,
    twin::{Twin, rom},
};
use rimekit::{input::Buttons, save::SAVE_RAM_BYTES};
use rimekit_harness::{Emulator, Gpgx, START, Setup, Status, blastem::Blastem, header};
use rimekit_toolchain::root;
use std::{fs, process::Command};

const FRAMES_TO_LOAD: u32 = 40;

pub fn with_save(save: Vec<u8>) -> Setup {
    Setup { save, ..Setup::default() }
}

/// A cartridge's save RAM, with records, a ghost and options in the first format.
pub fn format_1() -> Result<Vec<u8>> {
    let mut save = fs::read(root().join("tests/saves/format-1.sav"))?;
    save.resize(SAVE_RAM_BYTES, 0xFF);
    Ok(save)
}

fn best(setup: &Setup) -> Option<Record> {
    Host::boot(setup).app.saves().records(save::HUNT_RECORDS).next()
}

/// Taps each button, with time between for a screen to load.
pub fn press(console: &mut dyn Emulator, presses: &[Buttons]) -> Result<Status> {
    for buttons in presses {
        console.hold(0, FRAMES_TO_LOAD)?;
        console.hold(buttons.bits(), 4)?;
    }
    console.hold(0, FRAMES_TO_LOAD)
}

/// The seed on which the records page starts a race with the ghost, if it has one.
fn ghost_seed(console: &mut dyn Emulator) -> Result<Option<u16>> {
    let status = press(console, &[Buttons::UP, Buttons::UP, Buttons::START, Buttons::C])?;
    Ok((status.screen == Screen::Run as u16).then_some(status.seed))
}

/// Runs with nothing pressed, again and again, until a game ends with a score.
fn set_a_record(console: &mut dyn Emulator) -> Result<Status> {
    let mut status = press(console, &[Buttons::START])?;
    for _ in 0..1000 {
        match (status.screen == Screen::GameOver as u16, status.score) {
            (true, 0) => drop(console.hold(START, 4)?),
            (true, _) => return console.hold(0, FRAMES_TO_LOAD),
            (false, _) => {}
        }
        status = console.hold(0, 10)?;
    }
    anyhow::bail!("no game ended with a score")
}

#[test]
fn a_record_and_its_ghost_survive_the_quickest_retry_and_a_power_cycle() -> Result<()> {
    let mut twin = Twin::at_title(&Setup::default())?;
    twin.press(&[Buttons::START])?;
    twin.run_and_fall(6)?;
    let ended = twin.status;
    twin.press(&[Buttons::START])?;
    twin.wait_until(|twin| !twin.app().saves().is_writing())?;
    assert_eq!((twin.app().screen(), twin.status.lag_frames), (Screen::Run, 0));
    let next = with_save(twin.rom.save());
    assert_eq!(best(&next).map(|record| record.score), Some(ended.score));
    assert_eq!(ghost_seed(&mut Gpgx::boot(&rom()?, &next)?)?, Some(ended.seed));
    assert_eq!(ghost_seed(&mut Gpgx::boot(&rom()?, &Setup::default())?)?, None);
    Ok(())
}

#[test]
fn a_run_that_is_quit_keeps_its_record() -> Result<()> {
    let mut twin = Twin::at_title(&Setup::default())?;
    twin.press(&[Buttons::START])?;
    twin.play_until(&mut Player::default(), 3600, |app| app.score() >= 4)?;
    let score = twin.app().score();
    twin.press(&[Buttons::START, Buttons::LEFT, Buttons::A])?;
    assert_eq!(best(&with_save(twin.rom.save())).map(|record| record.score), Some(score));
    Ok(())
}

#[test]
fn a_record_set_in_one_genesis_plus_gx_process_is_there_in_the_next() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let status_after = |steps: &str| {
        let mut shot = Command::new(env!("CARGO_BIN_EXE_rimefang-lab"));
        shot.args(["shot", "--save"]).arg(folder.path().join("battery")).args(steps.split(' '));
        anyhow::Ok(String::from_utf8(shot.arg("status").output()?.stdout)?)
    };
    let ended = status_after("40 start 40 score:8 1200")?;
    let racing_the_ghost = status_after("40 up up start 40 c 40")?;
    let seed = ended.strip_prefix("screen 5, ").and_then(|rest| rest.split(',').next());
    assert!(
        seed.is_some_and(|seed| racing_the_ghost.starts_with(&format!("screen 1, {seed}"))),
        "{ended}{racing_the_ghost}"
    );
    Ok(())
}

#[test]
fn a_record_set_in_one_blastem_process_is_there_in_the_next() -> Result<()> {
    let mut first = Blastem::with_keyboard(&rom()?, &Setup::default())?;
    let ended = set_a_record(&mut first)?;
    let next = with_save(first.quit()?);
    assert_eq!(best(&next).map(|record| record.score), Some(ended.score));
    assert_eq!(ghost_seed(&mut Blastem::with_keyboard(&rom()?, &next)?)?, Some(ended.seed));
    Ok(())
}

#[test]
fn with_no_save_ram_it_says_so_and_plays_on() -> Result<()> {
    // Genesis Plus GX supplies save RAM, declared or not, to any ROM that leaves room for it.
    let mut image = rom()?;
    image.resize(0x40_0000, 0xFF);
    image[0x1B0..0x1BC].fill(b' ');
    image[0x1A4..0x1A8].copy_from_slice(&0x3F_FFFF_u32.to_be_bytes());
    let mut whole = Gpgx::boot(&rom()?, &Setup::default())?;
    whole.hold(0, FRAMES_TO_LOAD)?;
    let with_saves = whole.picture();
    let mut console = Gpgx::boot(&header::with_checksum(image), &Setup::default())?;
    console.hold(0, FRAMES_TO_LOAD)?;
    assert!(console.picture() != with_saves, "the title says nothing");
    crate::pictures::assert_stored("saving-off", &console.picture())?;
    set_a_record(&mut console)?;
    assert_eq!(press(&mut console, &[Buttons::START])?.screen, Screen::Run as u16);
    Ok(())
}
