//! The whole mode under a pad, with no emulator.

use super::ability;
use crate::{
    host::{Host, IDLE},
    pad::{Pad, entry},
    player::Player,
    skirmish::playthrough::play,
};
use rimefang::{
    save::{self, Fact},
    shell::Screen,
    skirmish::{Lesson, Phase, Play, rules::Id},
};
use rimekit::{gfx::Frame, input::Buttons as B};
use rimekit_harness::Setup;

const MOST_FRAMES: u32 = 60_000;

fn on(host: &Host) -> &Play {
    play(&host.app).expect("a Skirmish is on")
}

fn begin(save: &[u8]) -> Host {
    let mut host = Host::boot(&Setup { save: save.into(), ..Setup::default() });
    host.choose(entry::SKIRMISH).unwrap();
    host
}

/// No sprite is dropped, from the table or from a line.
fn check_sprites(frame: &Frame) {
    assert_eq!(crate::run::lines::dropped(frame), []);
    assert!(frame.sprites.room() > 0);
}

fn play_until(host: &mut Host, mut is_there: impl FnMut(&Host) -> bool) {
    let mut player = Player::default();
    for _ in 0..MOST_FRAMES {
        if host.app.is_showing() && is_there(host) {
            return;
        }
        host.step_and_look(player.buttons(&host.app), |_, frame| check_sprites(frame));
    }
    panic!("stuck in {:?}", on(host).phase);
}

fn await_forecast(host: &mut Host) {
    while on(host).phase != Phase::Orders || on(host).is_forecasting() {
        host.step(IDLE);
    }
}

fn at_first_orders() -> Host {
    let mut host = begin(&[]);
    play_until(&mut host, |host| on(host).phase == Phase::Orders);
    await_forecast(&mut host);
    host
}

fn tap(host: &mut Host, buttons: &[B]) {
    buttons.iter().for_each(|&button| host.tap(button).unwrap());
}

#[test]
fn a_journey_goes_on_after_a_power_cut_on_each_leg_and_is_gone_once_it_has_ended() {
    let mut host = begin(&[]);
    for (phase, wins) in [(Phase::Arrival, 0), (Phase::Rewards, 1), (Phase::Map, 4)] {
        play_until(&mut host, |host| {
            (on(host).phase, on(host).journey.tally.wins) == (phase, wins)
        });
        let cut = begin(&host.battery.0);
        let [before, after] = [&host, &cut].map(|host| {
            let (Play { journey, battle, .. }, seed) = (on(host), host.app.seed());
            let fighters = Vec::from_iter(Id::all().map(|id| battle[id]));
            (on(host).phase, seed, journey.tally, journey.map, journey.pack.clone(), fighters)
        });
        assert_eq!(before, after);
        host = cut;
    }
    play_until(&mut host, |host| host.app.screen() == Screen::GameOver);
    let (tally, saves) = (on(&host).journey.tally, host.app.saves());
    assert_eq!(saves.reported.amounts[Fact::Fights as usize], u16::from(tally.wins));
    assert_eq!(saves.reported.amounts[Fact::Stretches as usize], u16::from(tally.wins / 4));
    (0..9).for_each(|_| host.step(IDLE));
    let mut anew = begin(&host.battery.0);
    assert_eq!(on(&anew).journey.tally.wins, 0);
    assert_eq!(anew.app.saves().best_score(save::SKIRMISH_RECORDS), tally.score);
    play_until(&mut anew, |host| on(host).phase == Phase::Rewards);
    let objectives = anew.app.saves().reported.amounts[Fact::Objectives as usize];
    assert!(objectives > 1 && u32::from(objectives) == tally.goals.count_ones(), "they add up");
}

#[test]
fn a_fight_goes_on_in_its_round_after_a_power_cut() {
    let fighters = |host: &Host| Vec::from_iter(Id::all().map(|id| on(host).battle[id]));
    let mut host = at_first_orders();
    // Grim switches a stance on, which the log must hold too.
    tap(&mut host, &[B::A, B::LEFT, B::A, B::B]);
    for (wins, round) in [(0, 2), (0, 3), (1, 2), (3, 4)] {
        let is_there = |host: &Host| {
            let play = on(host);
            (play.phase, play.journey.tally.wins, play.battle.round())
                == (Phase::Orders, wins, round)
        };
        play_until(&mut host, is_there);
        let mut cut = begin(&host.battery.0);
        cut.tap(B::A).unwrap();
        await_forecast(&mut cut);
        assert!(is_there(&cut));
        assert_eq!(fighters(&cut), fighters(&host));
        host = cut;
    }
}

#[test]
fn quitting_in_the_moment_of_a_win_keeps_it() {
    let mut host = begin(&[]);
    play_until(&mut host, |host| on(host).phase == Phase::Growth(Id(1)));
    host.tap(B::START).unwrap();
    (0..20).for_each(|_| host.step(IDLE));
    tap(&mut host, &[B::LEFT, B::A]);
    host.await_screen().unwrap();
    let host = begin(&host.battery.0);
    assert_eq!((on(&host).phase, on(&host).journey.tally.wins), (Phase::Rewards, 1));
}

#[test]
fn a_lesson_stays_until_it_is_done_and_then_never_comes_back() {
    let mut host = at_first_orders();
    tap(&mut host, &[B::A, B::B]);
    assert_eq!(on(&host).lesson, Some(Lesson::Orders));
    tap(&mut host, &[B::DOWN, B::A, B::B, B::B, B::A]);
    (0..9).for_each(|_| host.step(IDLE));
    let mut host = begin(&host.battery.0);
    host.tap(B::A).unwrap();
    await_forecast(&mut host);
    assert!(on(&host).lesson.is_some_and(|lesson| lesson != Lesson::Orders));
}

#[test]
fn orders_are_remembered_and_a_stance_takes_no_turn() {
    let mut host = at_first_orders();
    // Grim, the second, switches his last skill on, and then takes the one before it.
    tap(&mut host, &[B::A, B::LEFT, B::A, B::LEFT, B::LEFT, B::B, B::B, B::A]);
    assert_eq!(on(&host).phase, Phase::Round);
    await_forecast(&mut host);
    let grim = &on(&host).battle[Id(1)];
    assert!(grim.has(ability("Dig in").get().buff.unwrap()) && grim.practice.0[0] == 1);
    assert_eq!(on(&host).battle[Id(0)].order.ability, ability("Snap"));
}

#[test]
fn every_fighter_can_be_inspected_and_no_order_changes() {
    let mut host = at_first_orders();
    let before = rimekit::digest::of(&on(&host).battle);
    host.tap(B::C).unwrap();
    let standing = Vec::from_iter(Id::all().filter(|&id| on(&host).battle[id].stands()));
    let mut seen = Vec::from_iter(standing.iter().map(|_| {
        tap(&mut host, &[B::DOWN, B::RIGHT]);
        on(&host).inspection.unwrap().id
    }));
    seen.sort();
    host.tap(B::B).unwrap();
    assert_eq!((seen, on(&host).inspection), (standing, None));
    assert_eq!(rimekit::digest::of(&on(&host).battle), before);
}
