//! The rules of a Race.

use crate::{
    dice::Seed,
    run::{
        body::{Controls, Events},
        game::Game,
        race::{Call, FALL_POINTS, Race, START_POINTS, STOLEN_POINTS},
        start::Start,
    },
};

const IDLE: Controls = Controls { press: false, hold: false, down: false };

/// Plays a round in which only the wolf with this index jumps, and calls `look` after each tick.
fn round(race: Race, jumper: usize, mut look: impl FnMut(&Game, [u16; 2])) -> Race {
    let mut game = Game::new(Start::round(Seed(1), race));
    for tick in 0.. {
        let (mut controls, before) = ([IDLE; 2], game.wolves.map(|wolf| wolf.score));
        controls[jumper] = Controls { press: tick % 25 == 0, hold: true, down: false };
        let outcome = game.tick(controls);
        look(&game, before);
        if outcome.is_some() {
            break;
        }
    }
    game.race.unwrap()
}

#[test]
fn the_wolves_wait_for_the_count_and_a_prize_feeds_only_one() {
    let (mut calls, mut meals) = (Vec::new(), [0; 2]);
    round(Race::default(), 0, |game, _| {
        let call = game.race.unwrap().call();
        assert_eq!(matches!(call, Call::Count(_)), game.x() == 64, "{call:?}");
        calls.push(call);
        let ate = game.wolves.map(|wolf| wolf.events.contains(Events::ATE));
        assert!(!game.wolves.iter().all(|wolf| wolf.eaten().contains(game.x())));
        meals = [0, 1].map(|wolf| meals[wolf] + u16::from(ate[wolf]));
    });
    calls.dedup();
    assert_eq!(calls[..4], [Call::Count(3), Call::Count(2), Call::Count(1), Call::Go]);
    assert!(meals.iter().all(|&meals| meals > 0), "{meals:?}");
}

#[test]
fn a_fall_costs_points_and_not_the_game() {
    let mut falls = 0;
    round(Race::default(), 1, |game, before| {
        assert!(game.wolves.iter().all(|wolf| wolf.is_alive()));
        let events = game.wolves[0].events;
        if events.contains(Events::HIT) && !events.contains(Events::STUMBLED) {
            assert_eq!(game.wolves[0].score, before[0].saturating_sub(FALL_POINTS), "{events:?}");
            falls += 1;
        }
    });
    assert!(falls > 3, "{falls}");
}

#[test]
fn two_rounds_win_and_a_draw_is_run_again() {
    let winner = |rounds: &[[u16; 2]]| {
        let mut race = Some(Race::default());
        let mut last = Race::default();
        for &scores in rounds {
            last = race.expect("the Race is still open");
            while !last.tick(scores) {}
            race = last.next_round();
        }
        assert_eq!(race, None);
        last.winner()
    };
    assert_eq!(winner(&[[2, 1], [9, 0]]), Some(0));
    assert_eq!(winner(&[[2, 1], [3, 3], [0, 1], [4, 5]]), Some(1));
    assert_eq!(winner(&[[1, 1]; 5]), None);
}

#[test]
fn a_second_jump_that_comes_down_on_the_rival_robs_it_and_a_plain_jump_does_not() {
    for (presses, stolen) in [(&[0][..], 0), (&[0, 8], STOLEN_POINTS)] {
        let mut game = Game::new(Start::round(Seed(1), Race::default()));
        while game.race.unwrap().is_counting() {
            game.tick([IDLE; 2]);
        }
        for tick in 0..60 {
            game.tick([IDLE, Controls { press: presses.contains(&tick), ..IDLE }]);
        }
        assert_eq!(
            game.wolves.map(|wolf| wolf.score),
            [START_POINTS - stolen, START_POINTS + stolen]
        );
    }
}
