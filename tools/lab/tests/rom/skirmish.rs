//! The Skirmish, played in the ROM by pad presses alone.

use anyhow::Result;
use rimefang::{
    app::{App, Stage},
    den::skirmish::{Phase, Play, rules::Side},
    input::Buttons,
    mode::Screen,
};
use rimefang_emulator::Setup;
use rimefang_lab::{player::Player, twin::Twin};

/// SKIRMISH's place in the title's menu.
const ENTRY: u16 = 2;

fn play(app: &App) -> Option<&Play> {
    match app.stage() {
        Stage::Skirmish(skirmish) => Some(skirmish.play()),
        _ => None,
    }
}

fn is_over(app: &App) -> bool {
    app.screen() == Screen::GameOver
}

#[test]
fn the_ladder_is_climbed_from_the_title_with_no_lag_frame() -> Result<()> {
    let mut twin = Twin::boot(&Setup::default())?;
    twin.choose(ENTRY)?;
    let mut was_full = false;
    twin.play_until(&mut Player::default(), 60_000, |app| {
        let counts = play(app).map(|play| [Side::Pack, Side::Foes].map(|s| play.battle.count(s)));
        was_full |= counts == Some([5, 12]);
        is_over(app)
    })?;
    assert_eq!(play(twin.app()).map(|play| play.campaign.wins), Some(10));
    assert!(was_full && twin.status.score > 1000);
    assert_eq!(twin.status.lag_frames, 0);
    Ok(())
}

#[test]
fn on_pal_the_rom_and_the_host_agree_through_a_pause_and_a_fight() -> Result<()> {
    let mut twin = Twin::boot(&Setup { pal: true, ..Setup::default() })?.compare_state();
    let mut player = Player::default();
    twin.choose(ENTRY)?;
    twin.play_until(&mut player, 600, |app| play(app).is_some_and(|p| p.phase == Phase::Round))?;
    for _ in 0..2 {
        twin.tap(Buttons::START)?;
        twin.wait(20)?;
    }
    twin.play_until(&mut player, 3000, |app| play(app).is_some_and(|p| p.campaign.wins == 1))
}
