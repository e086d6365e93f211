//! The VDP's tables lie in the planes' last rows, which a panel must never uncover as it comes and goes.

use crate::{
    den::pilot::{continuing, items},
    endure::MODES,
    host::{Host, IDLE, first},
    pad::Pad,
    player::Player,
};
use rimefang::{
    den::pack::Pack,
    dice::{Dice, Seed},
};
use rimekit::{
    gfx::{Frame, Level, SCREEN_HEIGHT, vram::PLANE_ROWS},
    input::Buttons,
};
use rimekit_harness::Setup;

/// With the rows that hold the tables.
const PLANE_HEIGHT: i16 = 512;

fn shows_the_tables(frame: &Frame) -> bool {
    let display = frame.display();
    let covered = i16::from(display.window_rows) * 8;
    let mut lines =
        if display.window_at_bottom { 0..SCREEN_HEIGHT - covered } else { covered..SCREEN_HEIGHT };
    let is_a_table = |y: i16| y.rem_euclid(PLANE_HEIGHT) >= i16::from(PLANE_ROWS) * 8;
    frame.palettes.brightness() != Level::NONE
        && lines.any(|line| display.vertical_scroll().iter().any(|down| is_a_table(line + down)))
}

#[test]
fn no_pause_or_turn_of_its_pages_uncovers_the_vdp_s_tables() {
    let kit = items(&["elk heart", "bear pelt", "honeycomb", "iron fang"]);
    let den = continuing(Pack { items: kit, health: 18, ..Pack::new(Seed(7), 0) });
    for (mode, pal) in (0..MODES).flat_map(|mode| [(mode, false), (mode, true)]) {
        let mut host = Host::boot(&Setup { pal, ..den.clone() });
        let (mut player, mut dice) = (Player::default(), Dice::new(Seed(mode)));
        host.choose(mode).unwrap();
        for pause in 0..100 {
            for _ in 0..dice.below(200) {
                let held = player.buttons(&host.app);
                host.step(held);
            }
            if !host.app.screen().is_play() || !host.app.is_showing() {
                continue;
            }
            // To MORE, or where there is none to RESTART.
            let turns = [Buttons::RIGHT, Buttons::A, Buttons::A, Buttons::A];
            for buttons in [Buttons::START].into_iter().chain(turns).chain([Buttons::B]) {
                for frame in 0..2 + dice.below(30) {
                    host.step(if frame == 0 { first(buttons) } else { IDLE });
                    assert!(
                        !shows_the_tables(&host.frame),
                        "mode {mode}, PAL {pal}, pause {pause}"
                    );
                }
            }
        }
    }
}
