//! Missions and lessons, from run to run.

use super::hunt::{BARE, THORNS, Trial, bees};
use crate::{
    dice::Seed,
    outfit::Hero,
    run::{
        body::{Controls, Events},
        coach::Lesson,
        game::Game,
        missions::{MISSIONS, Missions, Span, Tidings},
        progress::Progress,
        start::{Rules, Start},
        units::Pace,
        wolf::METER_FULL,
    },
};

/// With all missions done but those that have these texts.
fn all_but(texts: &[&str]) -> Progress {
    let mut progress = Progress::default();
    let done = MISSIONS.iter().filter(|mission| !texts.contains(&mission.text));
    done.for_each(|mission| progress.mark_done(mission.number));
    progress
}

/// A run that bounces on three bees, and returns the missions that it was told were done.
fn bounce(progress: &mut Progress) -> Vec<&'static str> {
    let (mut trial, mut missions) = (Trial::dropped(&bees(Pace::ALL[0])), Missions::new(progress));
    let tick = |_| {
        trial.tick(Controls::default());
        missions.tick(&trial.wolf, &trial.track, trial.x);
        missions.tidings().map(|(Tidings::Done(text) | Tidings::Begun(text))| text)
    };
    let told = (0..200).filter_map(tick).collect();
    missions.enter(progress);
    told
}

#[test]
fn a_mission_counts_only_its_prey_and_only_some_add_up_over_runs() {
    let (flight, ever, bats) = (
        "Bounce on 3 bees in one flight",
        "Bounce on 10 bees in all",
        "Bounce on 3 bats in one flight",
    );
    let mut progress = all_but(&[flight, ever, bats, "Bounce 4 times without landing"]);
    let told = [(); 5].map(|()| bounce(&mut progress));
    assert_eq!(told, [vec![flight], vec![], vec![], vec![ever], vec![]]);
    assert_eq!(Missions::new(&progress).rows().map(|row| row.count).collect::<Vec<_>>(), [0, 0]);
}

#[test]
fn an_escape_replaces_the_missions_that_are_done_and_they_stay_done() {
    let (flight, next) = ("Bounce on 3 bees in one flight", MISSIONS[MISSIONS.len() - 1].text);
    let others = ["Bounce on 10 bees in all", "Bounce on 3 bats in one flight"];
    let mut progress = all_but(&[flight, others[0], others[1], next]);
    let (mut trial, mut missions) = (Trial::dropped(&bees(Pace::ALL[0])), Missions::new(&progress));
    let mut told = Vec::new();
    for tick in 0..1000 {
        match tick {
            ..200 => trial.tick(Controls::default()),
            500 => trial.wolf.events = Events::ESCAPED,
            _ => trial.wolf.events = Events::empty(),
        }
        missions.tick(&trial.wolf, &trial.track, trial.x);
        told.extend(missions.tidings().map(|tidings| (tick > 500, tidings)));
    }
    assert_eq!(told, [(false, Tidings::Done(flight)), (true, Tidings::Begun(next))]);
    let counts = Vec::from_iter(missions.rows().map(|row| (row.text, row.count)));
    assert!(counts.contains(&(next, 1)), "the escape that brought it counts for it");
    missions.enter(&mut progress);
    assert!(Missions::new(&progress).rows().map(|row| row.text).eq([others[0], others[1], next]));
}

#[test]
fn only_a_coat_s_hit_counts_for_the_coat_s_mission() {
    let is_done = |hero, coat| {
        let mut trial = Trial::new(&[BARE, BARE, THORNS]);
        (trial.wolf.hero, trial.wolf.coat, trial.wolf.meter) = (hero, coat, METER_FULL / 2);
        let mut missions = Missions::new(&all_but(&["Let an ice coat take a hit"]));
        let is_done = (0..100).any(|_| {
            trial.tick(Controls::default());
            missions.tick(&trial.wolf, &trial.track, trial.x);
            missions.tidings().is_some()
        });
        assert!(trial.events.contains(Events::HIT) && trial.wolf.is_alive());
        is_done
    };
    assert!(is_done(Hero::Sleet, true) && !is_done(Hero::Grim, false));
}

#[test]
fn there_are_at_least_sixty_missions_and_no_two_ask_the_same() {
    let asks = MISSIONS
        .iter()
        .map(|m| format!("{:?}", (m.deed, m.goal, m.span, m.prey, m.scenery, m.during)));
    assert_eq!(asks.collect::<std::collections::HashSet<_>>().len(), MISSIONS.len());
    assert!(MISSIONS.len() >= 60 && MISSIONS.iter().any(|mission| mission.span == Span::Frenzy));
}

#[test]
fn a_lesson_comes_back_in_every_run_until_it_is_done() {
    let mut progress = Progress::default();
    let mut first_lesson = |controls: Controls| {
        let before = progress.clone();
        let mut game =
            Game::new(Start { progress: Some(&before), ..Start::alone(Seed(1), Rules::Classic) });
        while game.coach.lesson().is_none() {
            game.tick([Controls::default(); 2]);
        }
        let lesson = game.coach.lesson();
        game.tick([controls; 2]);
        (0..20).for_each(|_| _ = game.tick([Controls { press: false, ..controls }; 2]));
        progress = game.progress(&before);
        lesson
    };
    let (idle, leap) = (Controls::default(), Controls { press: true, hold: true, down: false });
    let lessons = [idle, leap, idle, leap, leap, idle].map(&mut first_lesson);
    use Lesson::*;
    assert_eq!(lessons, [Hop, Hop, Leap, Leap, AirJump, AirJump].map(Some));
}
