//! The camp in the ROM.

use crate::pictures::assert_stored;
use anyhow::Result;
use rimefang::{
    art::camp::{PROPS, WEATHER},
    camp::{Bits, Standing, stations::Station, tables::DEEDS},
    den::items::ITEMS,
    shell::Screen,
};
use rimefang_lab::{
    camp::{Visitor, camp, cartridge},
    host::first,
    pad::Pad,
    run::lines,
    trace::check_hardware_but_for_full_lines,
    twin::Twin,
};
use rimekit::{gfx::Sprite, input::Buttons};
use rimekit_harness::Setup;

/// With every deed done, and so every guest and flower there.
fn in_spring() -> Standing {
    let mut standing = Standing { meat: 3000, ..Standing::default() };
    DEEDS.iter().for_each(|deed| standing.ledger.done.add(deed.bit));
    standing.ledger.seen = standing.ledger.done;
    standing
}

#[test]
fn the_fullest_camp_is_walked_with_no_late_frame_and_within_the_hardware_rules() -> Result<()> {
    let mut twin = Twin::boot(&cartridge(&in_spring()))?;
    twin.enters_camp()?;
    twin.settle()?;
    assert_stored("camp-spring", &twin.rom.picture())?;
    let before = twin.rom.frames();
    for (buttons, frames) in [(Buttons::LEFT, 110), (Buttons::C, 20), (Buttons::RIGHT, 220)] {
        for _ in 0..frames {
            let lost = twin.step_and_look(first(buttons), |_, frame| lines::dropped(frame))?;
            let specks = [PROPS, WEATHER].map(|it| lines::tiles(it.tiles.home, it.tiles.count()));
            let is_speck =
                |(_, it): &(_, Sprite)| specks.iter().any(|tiles| tiles.contains(&it.cell.tile()));
            assert!(lost.iter().all(is_speck), "a full line loses one of {lost:?}");
        }
    }
    assert_eq!(twin.rom.frames() - before, 350, "no frame is late");
    check_hardware_but_for_full_lines(&twin.setup, &twin.host.presses)
}

#[test]
fn the_rom_shows_a_0_1_0_save_its_rewards_and_takes_a_password_as_the_host_does() -> Result<()> {
    let save = std::fs::read("../../tests/saves/played-0.1.0.sav")?;
    let mut twin = Twin::boot(&Setup { save, ..Setup::default() })?.compare_state();
    twin.taps(Buttons::empty(), 1)?;
    twin.taps(Buttons::UP, 3)?;
    twin.taps(Buttons::START, 1)?;
    while camp(twin.app()).is_some_and(|camp| camp.wolf_x().is_none()) {
        twin.taps(Buttons::C, 1)?;
    }
    assert_eq!(camp(twin.app()).unwrap().standing().ledger.seen.shards(), 1);
    twin.visits(Station::Beasts)?;
    twin.taps(Buttons::B, 1)?;
    twin.types(&in_spring().password()[..rimefang::camp::password::CAMP_LETTERS])?;
    twin.taps(Buttons::C, 3)?;
    twin.reset()?;
    assert_eq!(Standing::read(twin.app().saves()).ledger.done, in_spring().ledger.done);
    Ok(())
}

#[test]
fn with_a_full_camp_the_title_comes_in_45_frames_and_run_half_a_second_after_start() -> Result<()> {
    let mut standing = Standing { items: Bits([0xFF; _]), ..in_spring() };
    standing.items.0[ITEMS.len() / 8..].fill(0);
    let mut twin = Twin::boot(&cartridge(&standing))?;
    twin.await_screen()?;
    let title = twin.rom.frames();
    twin.wait(30)?;
    let pressed = twin.rom.frames();
    twin.taps(Buttons::START, 1)?;
    let start = twin.rom.frames() - pressed;
    assert_eq!(twin.app().screen(), Screen::Run);
    println!("the title after {title} frames, and Run after {start}");
    assert!(title <= 45 && start <= 30);
    Ok(())
}
