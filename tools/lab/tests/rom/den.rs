//! The Den in the ROM. `cargo xtask prove den-rom` plays whole games.

use rimefang::{
    app::Screen,
    den::{
        floor::Purpose,
        pack::{Pack, Progress},
    },
    dice::Seed,
    input::Buttons,
};
use rimefang_lab::{
    den::{
        gallery::{continued, rooms},
        pilot::{Pilot, items},
    },
    player::Player,
};

fn pack() -> Pack {
    let kit =
        items(&["iron fang", "lead collar", "glass fang", "twin tails", "firefly", "forked twig"]);
    Pack { floor: 2, items: kit, ..Pack::new(Seed(4), 0) }
}

fn pair() -> Player {
    let mut pilot = Pilot::explorer(true);
    pilot.wolf.curious = false;
    Player::with(pilot)
}

#[test]
fn two_players_fight_to_the_boss_with_no_lag_frame() {
    let mut twin = continued(pack(), false).unwrap();
    let beaten =
        |game: &rimefang::den::game::Game| game.purpose() == Purpose::Boss && game.foe_count == 0;
    twin.play_until(&mut pair(), 9000, |app| rooms(app).is_some_and(beaten)).unwrap();
    assert_eq!(rooms(twin.app()).map(|game| game.wolves.len()), Some(2));
    assert_eq!(twin.status.lag_frames, 0);
}

#[test]
fn the_rom_and_the_host_agree_and_reset_keeps_the_floor() {
    let mut twin = continued(pack(), true).unwrap().compare_state();
    twin.play_until(&mut pair(), 3000, |app| app.score() > 15).unwrap();
    twin.tap(Buttons::START).unwrap();
    assert_eq!(twin.app().screen(), Screen::Paused);
    twin.reset().unwrap();
    assert_eq!(Progress::from_save(twin.app().saves().den()).checkpoint, Some(pack()));
}
