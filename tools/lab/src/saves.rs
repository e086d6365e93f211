//! Saves through the whole game, with the power cut in every frame that writes.

use crate::{
    den::pilot::{continuing, items},
    host::{Held, Host, IDLE, first},
    pad::{Pad, entry},
    player::Player,
};
use rimefang::{
    den::pack::{Marks, Pack},
    dice::Seed,
    run::progress::Progress,
    save::{self, SECTIONS, Saves},
    shell::Screen,
};
use rimekit::input::Buttons;
use rimekit_harness::Setup;

/// Plays a frame, and has `check` look at the cartridge if it was written to.
fn step(host: &mut Host, held: Held, check: impl Fn(&Saves)) {
    let writes = host.app.saves().is_writing();
    host.step(held);
    if writes {
        check(&host.stored());
    }
}

fn step_until(
    host: &mut Host,
    check: impl Fn(&Saves),
    mut held: impl FnMut(&Host) -> Option<Held>,
) {
    for _ in 0..60_000 {
        let Some(held) = held(host) else { return };
        step(host, held, &check);
    }
    panic!("still on {:?}", host.app.screen());
}

/// The table and the ghost of the game that Start begins at the title.
fn run_has(saves: &Saves) -> (u16, bool) {
    let best = saves.best_score(save::HUNT_RECORDS).max(saves.best_score(save::CLASSIC_RECORDS));
    (best, saves.has(save::HUNT_GHOST) || saves.has(save::CLASSIC_GHOST))
}

/// Has the bot run to a score, and lets go until the summary. Returns the score.
fn run_to(host: &mut Host, score: u16, check: impl Fn(&Saves)) -> u16 {
    let mut player = Player::default();
    step_until(host, check, |host| {
        let held = if host.app.score() < score { player.buttons(&host.app) } else { IDLE };
        (host.app.screen() != Screen::GameOver).then_some(held)
    });
    host.app.score()
}

fn retry(host: &mut Host) {
    (0..10).for_each(|_| host.step(IDLE));
    host.tap(Buttons::START).unwrap();
    host.await_screen().unwrap();
}

#[test]
fn a_den_that_ends_has_its_checkpoint_or_its_record_at_every_moment() {
    let kit = items(&["elk heart", "iron fang", "firefly", "glass fang", "lead collar"]);
    let pack = Pack { floor: 4, score: 77, health: 1, items: kit, ..Pack::new(Seed(3), 0) };
    let mut host = Host::boot(&continuing(pack));
    host.choose(entry::DEN).unwrap();
    let has_ended = |saves: &Saves| saves.best_score(save::DEN_RECORDS) >= pack.score;
    let check = |saves: &Saves| assert_ne!(saves.has(save::DEN_GAME), has_ended(saves));
    let mut player = Player::default();
    step_until(&mut host, check, |host| {
        // The wolf walks to a fight, and stands still in it.
        let fights = crate::den::staging::rooms(&host.app).is_some_and(|game| game.foe_count > 0);
        let held = player.buttons(&host.app);
        (!has_ended(host.app.saves())).then_some(if fights { IDLE } else { held })
    });
    assert_eq!(host.app.screen(), Screen::Den, "the record does not wait for the summary");
    for buttons in [Buttons::START, Buttons::LEFT, Buttons::A].into_iter().chain([IDLE[0]; 30]) {
        [first(buttons), IDLE].into_iter().for_each(|held| step(&mut host, held, check));
    }
    assert_eq!(host.app.screen(), Screen::Title);
    assert_eq!(host.stored().records(save::DEN_RECORDS).count(), 1);
}

/// The next pad may have no top row, and B would spit only down.
#[test]
fn a_den_saved_while_aiming_with_six_buttons_goes_on_with_b_aiming_by_itself() {
    let six_buttons = Marks::WOLF_SIX_BUTTONS | Marks::CUB_SIX_BUTTONS;
    let pack = Pack { floor: 2, marks: six_buttons, ..Pack::new(Seed(3), 0) };
    let saves = Host::boot(&continuing(pack)).stored();
    let opened = Pack::saved(&saves).expect("the game is saved");
    assert_eq!((opened.floor, opened.marks), (2, Marks::empty()));
}

#[test]
fn a_best_run_and_its_ghost_are_saved_together_and_before_any_retry() {
    let mut host = Host::boot(&Setup::default());
    host.choose(entry::RUN).unwrap();
    let together = |saves: &Saves| assert_eq!(run_has(saves).0 > 0, run_has(saves).1);
    let score = run_to(&mut host, 3, together);
    step(&mut host, IDLE, together);
    step(&mut host, IDLE, together);
    step(&mut host, first(Buttons::START), together);
    step_until(&mut host, together, |host| (!host.app.is_showing()).then_some(IDLE));
    assert_eq!(run_has(&host.stored()), (score, true));
}

#[test]
fn a_run_that_is_switched_off_in_the_pause_keeps_all_its_meat() {
    let (mut host, mut player) = (Host::boot(&Setup::default()), Player::default());
    host.choose(entry::RUN).unwrap();
    let meat = |host: &Host| host.stored().get::<Progress>(save::RUN).unwrap_or_default().meat;
    let eaten = |host: &Host| u32::from(crate::run::cartridge::game(&host.app).tally.meat);
    step_until(
        &mut host,
        |_| (),
        |host| (eaten(host) < meat(host) + 5).then(|| player.buttons(&host.app)),
    );
    host.tap(Buttons::START).unwrap();
    (0..30).for_each(|_| host.step(IDLE));
    assert_eq!(meat(&host), eaten(&host));
}

#[test]
fn the_title_s_seed_holds_for_a_retry_after_a_ghost_of_another_seed() {
    let mut host = Host::boot(&Setup::default());
    host.choose(entry::RUN).unwrap();
    run_to(&mut host, 3, |_| ());
    (0..60).for_each(|_| host.step(IDLE));
    let mut host = Host::boot(&Setup { save: host.battery.0.to_vec(), ..Setup::default() });
    host.await_screen().unwrap();
    let (up, start) = (Buttons::UP, Buttons::START);
    let mut seeds = Vec::new();
    // The seed and the game; the ghost, which is the third entry from the end; and RETRY.
    for presses in [&[Buttons::B, up, start, start][..], &[up, up, up, start], &[start]] {
        presses.iter().for_each(|&buttons| host.taps(buttons, 1).unwrap());
        seeds.push(host.app.seed().0);
        host.until(|app| (app.screen() != Screen::GameOver).then(Buttons::empty)).unwrap();
        (0..60).for_each(|_| host.step(IDLE));
    }
    assert!(matches!(seeds[..], [0x1000, ghost, 0x1000] if ghost != 0x1000), "{seeds:04X?}");
}

#[test]
fn a_thumb_that_goes_on_jumping_does_not_skip_the_summary() {
    let mut host = Host::boot(&Setup::default());
    host.choose(entry::RUN).unwrap();
    run_to(&mut host, 3, |_| ());
    for frame in 0..140 {
        host.step(if frame % 10 == 0 { first(Buttons::A) } else { IDLE });
        assert_eq!(host.app.screen(), Screen::GameOver);
    }
    (0..30).for_each(|_| host.step(IDLE));
    host.tap(Buttons::A).unwrap();
    host.await_screen().unwrap();
    assert_eq!(host.app.screen(), Screen::Run);
}

#[test]
fn a_thumb_that_never_stops_is_heard_in_the_end() {
    let mut host = Host::boot(&Setup::default());
    host.choose(entry::RUN).unwrap();
    run_to(&mut host, 3, |_| ());
    for frame in 0..300 {
        host.step(if frame % 10 == 0 { first(Buttons::A) } else { IDLE });
    }
    assert_eq!(host.app.screen(), Screen::Run);
}

#[test]
fn after_a_save_state_the_last_save_wins_and_the_records_since_are_kept() {
    let [mut present, mut state] = [(); 2].map(|()| Host::boot(&Setup::default()));
    present.choose(entry::RUN).unwrap();
    state.choose(entry::RUN).unwrap();
    let mut scores = vec![];
    for score in [2, 3] {
        scores.push(run_to(&mut present, score, |_| ()));
        retry(&mut present);
    }
    // A save state brings back work RAM, and leaves the cartridge's as it is.
    state.battery = present.battery;
    scores.push(run_to(&mut state, 2 * scores[0].max(scores[1]), |_| ()));
    retry(&mut state);
    scores.sort_by_key(|&score| u16::MAX - score);
    let saves = state.stored();
    let records = saves.records(save::HUNT_RECORDS).chain(saves.records(save::CLASSIC_RECORDS));
    assert_eq!(Vec::from_iter(records.map(|record| record.score)), scores);
}

#[test]
fn erasing_is_whole_or_not_at_all() {
    let save = std::fs::read("../../tests/saves/played-0.1.0.sav").unwrap();
    let mut host = Host::boot(&Setup { save, ..Setup::default() });
    let kept = |saves: &Saves| SECTIONS.iter().filter(|&&section| saves.has(section)).count();
    host.choose(entry::OPTIONS).unwrap();
    let before = kept(&host.stored());
    let answers = [Buttons::UP, Buttons::UP, Buttons::A, Buttons::RIGHT, Buttons::A];
    for held in answers.into_iter().chain([IDLE[0]; 3]).flat_map(|buttons| [first(buttons), IDLE]) {
        step(&mut host, held, |saves| assert!([before, 1].contains(&kept(saves))));
    }
    assert!(before >= 8 && kept(&host.stored()) == 1, "only the options are left");
}
