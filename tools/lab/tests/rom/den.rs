//! The Den in the ROM. `cargo xtask prove den-rom` plays whole games.

use crate::saves::{format_1, with_save};
use rimefang::{
    den::{floor::Purpose, pack::Pack},
    dice::Seed,
    save::{self, Saves},
    shell::Screen,
};
use rimefang_lab::{
    den::{
        pilot::{Pilot, continuing, items},
        staging::{continued, rooms},
    },
    pad::{Pad, entry},
    player::Player,
    twin::Twin,
};
use rimekit::input::Buttons;

/// A strong wolf at the start of the second floor.
pub fn pack() -> Pack {
    let kit =
        items(&["iron fang", "lead collar", "glass fang", "twin tails", "firefly", "forked twig"]);
    Pack { floor: 2, items: kit, ..Pack::new(Seed(4), 0) }
}

fn pair() -> Player {
    let mut pilot = Pilot::explorer(true);
    pilot.wolf.route.takes_trials = false;
    Player::with(pilot)
}

#[test]
fn two_players_fight_to_the_boss_with_no_lag_frame() {
    let mut twin = continued(pack(), false).unwrap();
    let beaten =
        |game: &rimefang::den::game::Game| game.purpose() == Purpose::Boss && game.foe_count == 0;
    twin.play_until(&mut pair(), 14_000, |app| rooms(app).is_some_and(beaten)).unwrap();
    assert_eq!(rooms(twin.app()).map(|game| game.wolves.len()), Some(2));
    assert_eq!(twin.status.lag_frames, 0);
}

#[test]
fn the_rom_and_the_host_agree_and_reset_keeps_the_room() {
    let mut twin = continued(pack(), true).unwrap().compare_state();
    twin.play_until(&mut pair(), 3000, |app| app.score() > 15).unwrap();
    twin.tap(Buttons::START).unwrap();
    assert_eq!(twin.app().screen(), Screen::Paused);
    let place = |twin: &Twin| rooms(twin.app()).map(|game| (game.here, game.pack.health));
    let before = place(&twin);
    twin.reset().unwrap();
    twin.choose(entry::DEN).unwrap();
    twin.play_until(&mut Player::default(), 100, |app| rooms(app).is_some()).unwrap();
    assert_eq!(place(&twin), before);
}

#[test]
fn a_save_from_before_the_den_is_whole_after_the_den_has_saved_a_floor() {
    let kept = |saves: &Saves| {
        (
            Vec::from_iter(saves.records(save::CLASSIC_RECORDS)),
            saves.options(),
            saves.bytes(save::CLASSIC_GHOST).to_vec(),
        )
    };
    let checkpoint = Pack::saved;
    let mut twin = Twin::boot(&with_save(format_1().unwrap())).unwrap();
    let before = kept(twin.app().saves());
    assert_eq!((before.0.len(), &before.1.initials, before.2[1599]), (3, b"A.Z", 228 ^ 3));
    assert_eq!(checkpoint(twin.app().saves()), None);

    twin.choose(entry::DEN).unwrap();
    twin.play_until(&mut Player::default(), 20_000, |app| {
        checkpoint(app.saves()).is_some() && !app.saves().is_writing()
    })
    .unwrap();
    twin.reset().unwrap();
    assert_eq!(checkpoint(twin.app().saves()).map(|pack| pack.floor), Some(1));
    assert_eq!(kept(twin.app().saves()), before);
    // The host has read all this from the ROM's save RAM, and the ROM must hold the same.
    twin.compare_state().wait(2).unwrap();
}

#[test]
fn the_menu_can_be_left_and_asks_before_a_new_game_erases_the_saved_one() -> anyhow::Result<()> {
    let saved = |twin: &Twin| Pack::saved(twin.app().saves());
    let mut twin = Twin::at_title(&continuing(pack()))?;
    twin.press(&[Buttons::DOWN, Buttons::START])?;
    twin.press(&[Buttons::DOWN, Buttons::START])?;
    crate::pictures::assert_stored("den-warning", &twin.rom.picture())?;
    twin.press(&[Buttons::B, Buttons::B])?;
    assert_eq!((twin.app().screen(), saved(&twin)), (Screen::Title, Some(pack())));
    twin.press(&[Buttons::START])?;
    twin.press(&[Buttons::DOWN, Buttons::A, Buttons::DOWN, Buttons::A])?;
    assert_eq!(twin.app().screen(), Screen::Den);
    assert_ne!(saved(&twin), Some(pack()));
    Ok(())
}
