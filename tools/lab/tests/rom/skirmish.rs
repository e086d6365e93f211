//! The Skirmish, played in the ROM by pad presses alone.

use anyhow::{Context, Result};
use rimefang::{
    den::{items::Pool, pack::Pack},
    mode::Screen,
    skirmish::{Phase, rules::Side},
};
use rimefang_lab::{
    den::{
        pilot::Pilot,
        staging::{continued, rooms},
    },
    host::first,
    pad::{Pad, entry},
    player::Player,
    skirmish::{
        Bot, Habit, Leader,
        playthrough::{play, skirmish},
    },
    twin::Twin,
};
use rimekit::input::Buttons;
use rimekit_harness::Setup;

#[test]
fn a_journey_goes_on_from_the_title_through_a_reset_with_no_lag_frame() -> Result<()> {
    let mut twin = Twin::boot(&Setup::default())?;
    for wins in [1, 2] {
        twin.choose(entry::SKIRMISH)?;
        twin.play_until(&mut Player::default(), 20_000, |app| {
            play(app)
                .is_some_and(|play| play.phase == Phase::Map && play.journey.tally.wins == wins)
        })?;
        twin.wait(20)?;
        for button in [Buttons::C, Buttons::DOWN, Buttons::RIGHT, Buttons::B] {
            twin.tap(button)?;
            twin.wait(10)?;
        }
        assert!(twin.status.lag_frames == 0 && twin.status.score > 100 * u16::from(wins));
        twin.reset()?;
    }
    Ok(())
}

#[test]
fn on_pal_the_rom_and_the_host_agree_through_a_pause_and_a_fight() -> Result<()> {
    let mut twin = Twin::boot(&Setup { pal: true, ..Setup::default() })?.compare_state();
    let mut player = Player::default();
    twin.choose(entry::SKIRMISH)?;
    twin.play_until(&mut player, 600, |app| play(app).is_some_and(|p| p.phase == Phase::Round))?;
    for _ in 0..2 {
        twin.tap(Buttons::START)?;
        twin.wait(20)?;
    }
    twin.play_until(&mut player, 3000, |app| play(app).is_some_and(|p| p.journey.tally.wins == 1))
}

/// Walks a floor of the Den to its Skirmish and fights it. Returns how many wolves fought, the
/// Den's pack before and after, and whether it won a companion.
fn visit(floor: u8, leader: Leader) -> Result<(u8, [Pack; 2], bool)> {
    let mut pack = Pack { floor, ..crate::den::pack() };
    pack.keys.gain(9);
    let mut twin = continued(pack, false)?;
    let (mut before, mut bot) = (pack, Bot::default());
    twin.play_until(&mut Player::with(Pilot::explorer(false)), 30_000, |app| {
        before = rooms(app).map_or(before, |game| game.pack);
        app.screen() == Screen::Skirmish && app.is_showing()
    })?;
    let wolves = play(twin.app()).context("no Skirmish")?.battle.count(Side::Pack);
    bot.leader = leader;
    for _ in 0..10_000 {
        let Some(skirmish) = skirmish(twin.app()) else { break };
        twin.step(first(bot.buttons(skirmish)))?;
    }
    twin.play_until(&mut Player::default(), 600, |app| rooms(app).is_some())?;
    assert_eq!((twin.status.screen, twin.status.lag_frames), (Screen::Den as u16, 0));
    let game = rooms(twin.app()).context("not back in the Den")?;
    let prize = game.pack.items.iter().any(|id| id.item().pool == Pool::Skirmish);
    Ok((wolves, [before, game.pack], prize))
}

#[test]
fn in_the_den_a_win_brings_a_companion() -> Result<()> {
    let (wolves, [before, after], prize) = visit(3, Leader::Planner)?;
    assert_eq!((wolves, after.skirmishes_won, prize), (3, 1, true));
    assert_eq!(after.health, before.health);
    Ok(())
}

#[test]
fn in_the_den_a_loss_costs_a_heart() -> Result<()> {
    let (_, [before, after], prize) = visit(5, Leader::Habit(Habit::Idle))?;
    assert_eq!((after.health + 2, after.skirmishes_won, prize), (before.health, 0, false));
    Ok(())
}
