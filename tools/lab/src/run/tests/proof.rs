//! The quick part of the proof; `cargo xtask prove` has all of it.

use crate::run::{
    demos,
    fairness::pit,
    guards, patterns,
    plan::Plan,
    site::{Progress, Site, Terms},
    solver,
    table::{self, Proved},
};
use rimefang::{
    dice::{Dice, Seed},
    run::{
        DEMO_BYTES, DEMOS,
        body::Motion,
        phrases::TABLE,
        piece::Piece,
        stage::{DIRECTOR, Stage},
        units::{Height, Pace},
    },
};

const STALE: &str = "is stale: run `cargo xtask prove run`";

#[test]
fn the_table_was_proved_on_this_physics() {
    assert_eq!(TABLE[..2], table::physics_sum().to_be_bytes(), "the table of phrases {STALE}");
    let mut dice = Dice::new(Seed(4));
    for terms in Terms::all() {
        let (pace, gentle) = (terms.pace, terms == Terms::GENTLE);
        let widest = Stage {
            pace,
            gentle,
            density: 6,
            longest_pit: 8,
            features: &Piece::ALL,
            ..*DIRECTOR.at(0)
        };
        let phrases = table::phrases_of(&widest);
        for _ in 0..40 {
            let phrase = dice.pick(&phrases).unwrap();
            let proved = phrase.iter().fold(Proved::empty(), |proved, &piece| proved.with(piece));
            assert!(
                proved.plans.iter().any(|(met, _)| *met == terms),
                "{phrase:?} on {terms:?}: the table {STALE}"
            );
        }
    }
}

#[test]
fn the_wolf_lives_through_the_demos() {
    let lives = DEMOS.chunks(DEMO_BYTES).all(demos::lives_through);
    assert!(lives, "the file of demos is stale: run `cargo xtask prove run-demos`");
}

#[test]
fn each_pattern_is_proved_at_one_of_its_paces() {
    let cases = patterns::cases();
    for (index, cases) in cases.chunk_by(|a, b| a.pattern.line == b.pattern.line).enumerate() {
        cases[index % cases.len()].prove().unwrap();
    }
}

#[test]
fn a_doomed_bounce_and_a_rest_too_short_for_a_guard_are_refused() {
    patterns::refuse_a_doomed_bounce().unwrap();
    guards::refuse_a_shorter_rest().unwrap();
}

/// The proof finds its throws by dropping wolves. Wolves that play must come to no others.
#[test]
fn random_presses_find_no_throw_that_the_proof_has_missed() {
    let (mut dice, mut found) = (Dice::new(Seed(5)), 0);
    for case in patterns::cases().iter().step_by(5) {
        let site = Site::of_pattern(case.pattern, case.terms);
        let throws = patterns::throws(&site);
        for mut runner in site.entries.repeat(10) {
            let mut hold = false;
            loop {
                let (flips, before) = (dice.chance(1, 14), runner.body);
                hold ^= flips;
                if site.step(&mut runner, flips && hold, hold) != Progress::Going {
                    break;
                }
                if runner.body.motion == Motion::Bouncing
                    && runner.body.fall < before.fall.min(Height::ZERO)
                {
                    assert!(throws.contains(&runner), "{runner:?} at line {}", case.pattern.line);
                    found += 1;
                }
            }
        }
    }
    assert!(found > 1000, "{found}");
}

#[test]
fn a_pit_one_column_too_long_is_refused_and_never_made() {
    let pace = Pace::ALL[0];
    assert!(solver::solve(&Site::new(&pit(6), Terms::fair(pace))).is_some());
    assert_eq!(solver::solve(&Site::new(&pit(7), Terms::fair(pace))), None);
    let reckless = Stage { pace, gentle: false, longest_pit: 8, ..*DIRECTOR.at(0) };
    let phrases = table::phrases_of(&reckless);
    assert!(phrases.contains(&pit(6)) && !phrases.contains(&pit(7)));
}

/// The check follows attempts that meet only once. Playing each of them singly must agree.
#[test]
fn the_check_agrees_with_playing_every_attempt() {
    let site = Site::new(&pit(5), Terms::fair(Pace::ALL[0]));
    let gets_through = |plan: &Plan, mut runner, lateness: &[i16]| {
        let ends = (0..).map(|tick| {
            let (press, hold) = plan.button(lateness, tick);
            site.step(&mut runner, press, hold)
        });
        ends.into_iter().find(|&end| end != Progress::Going) == Some(Progress::Through)
    };
    let slips: Vec<_> = (0..625).map(|n| [1, 5, 25, 125].map(|unit| n / unit % 5 - 2)).collect();
    let verdicts = (8..26).map(|press| {
        let plan = Plan(vec![press, press + 22, press + 32, press + 37]);
        let is_sound = site
            .entries
            .iter()
            .all(|&entry| slips.iter().all(|slip| gets_through(&plan, entry, slip)));
        assert_eq!(plan.flaw(&site).is_none(), is_sound, "{plan:?}");
        is_sound
    });
    let verdicts: Vec<_> = verdicts.collect();
    assert!(verdicts.contains(&true) && verdicts.contains(&false), "{verdicts:?}");
}
