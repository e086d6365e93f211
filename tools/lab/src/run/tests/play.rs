//! Whole games: scores, ghosts, races and dashes.

use crate::run::{
    bot::{Bot, Skill},
    survival::play,
};
use rimefang::{
    dice::Seed,
    director::StageNumber,
    mode::Outcome,
    outfit::Hero,
    run::{
        Ghost,
        body::Controls,
        game::Game,
        hunt::{LOOP, STAGES},
        stage::DIRECTOR,
        start::{Course, Rival, Rules, Start},
        track::Column,
    },
};

fn fresh(seed: Seed) -> Game {
    Game::new(Start::alone(seed, Rules::Classic))
}

const IDLE: Controls = Controls { press: false, hold: false, down: false };

#[test]
fn a_bot_passes_sixty_on_twenty_seeds() {
    for seed in 0..20 {
        let (game, _) =
            play(Skill::FLAWLESS, fresh(Seed(seed * 3001)), |game, _| game.score() > 60);
        assert!(game.score() > 60, "seed {seed} ended at {}", game.score());
    }
}

#[test]
fn an_idle_wolf_has_two_seconds_and_then_loses() {
    let mut game = fresh(Seed(1));
    let ticks = (1..3000).find(|_| game.tick([IDLE; 2]) == Some(Outcome::Lost));
    assert!(ticks.is_some_and(|ticks| ticks >= 180), "{ticks:?}");
}

/// Plays `first` and a race against its stored ghost side by side, the second with a better player.
#[test]
fn a_ghost_replays_exactly_whatever_its_rival_scores() {
    for seed in [3, 4, 5].map(Seed) {
        let (ended, _) = play(Skill::REGULAR, fresh(seed), |_, _| false);
        let ghost = Ghost::from_bytes(ended.recording().as_bytes(), Rules::Classic).unwrap();
        let (mut first, mut race) = (fresh(seed), Game::new(Start::against(&ghost)));
        let (mut player, mut rival) =
            (Bot::new(Skill::REGULAR, seed), Bot::new(Skill::FLAWLESS, seed));
        let mut scores_differed = false;
        while first.is_running() {
            first.tick([player.controls(&first, 0), IDLE]);
            race.tick([rival.controls(&race, 0), IDLE]);
            assert_eq!((race.at, race.wolves[1].body), (first.at, first.wolves[0].body));
            assert_eq!(race.source().upcoming(), first.source().upcoming());
            scores_differed |= race.score() != first.score();
        }
        assert!(
            scores_differed && !race.wolves[1].is_alive() && race.wolves[1].score == first.score()
        );
        // The race is a run of its own, whose ghost must follow the course that it had.
        let (race, _) = play(Skill::FLAWLESS, race, |_, ticks| ticks == 1500);
        assert!(race.tally.has_outrun);
        let again = Game::new(Start::against(race.recording()));
        let (again, _) = play(Skill::FLAWLESS, again, |game, _| game.x() == race.x());
        assert_eq!(again.wolves[1].body, race.wolves[0].body);
    }
}

#[test]
fn a_run_too_long_for_its_ghost_keeps_its_score() {
    let (mut game, mut bot) = (fresh(Seed(6)), Bot::new(Skill::FLAWLESS, Seed(6)));
    let mut bodies = Vec::new();
    for tick in 0..4200 {
        // Down has no effect in the air, but each change of it takes tape.
        let down = !game.wolves[0].body.is_grounded() && tick % 2 == 0;
        game.tick([Controls { down, ..bot.controls(&game, 0) }, IDLE]);
        bodies.push(game.wolves[0].body);
    }
    assert!(game.is_running() && game.score() > 40, "{}", game.score());
    let ghost = Ghost::from_bytes(game.recording().as_bytes(), Rules::Classic).unwrap();
    let (race, ticks) = play(Skill::FLAWLESS, Game::new(Start::against(&ghost)), |race, ticks| {
        let is_gone = race.rival == Rival::None;
        assert!(is_gone || ticks == 0 || race.wolves[1].body == bodies[ticks as usize - 1]);
        is_gone
    });
    assert!(race.is_running() && (1500..4200).contains(&ticks), "{ticks}");
}

#[test]
fn a_ghost_of_other_rules_is_refused() {
    let mut bytes = *fresh(Seed(1)).recording().as_bytes();
    assert!(Ghost::from_bytes(&bytes, Rules::Classic).is_some());
    bytes[0] ^= 1;
    for foreign in [bytes, [0; _], [0xFF; _]] {
        assert_eq!(Ghost::from_bytes(&foreign, Rules::Classic), None);
    }
}

/// Either wolf may be the faster in a frenzy, and the ghost must not mind.
#[test]
fn a_ghost_of_hunt_ends_as_it_did_and_the_lead_is_the_difference() {
    let (ended, _) = play(Skill::GOOD, Game::new(Start::alone(Seed(4), Rules::Hunt)), |game, _| {
        game.tally.frenzies == 2
    });
    let ended = (0..)
        .scan(ended, |game, _| game.tick([IDLE; 2]).is_none().then(|| game.clone()))
        .last()
        .unwrap();
    let ghost = Ghost::from_bytes(ended.recording().used_bytes(), Rules::Hunt).unwrap();
    assert!(Ghost::from_bytes(ghost.as_bytes(), Rules::Classic).is_none());
    let (mut race, mut bot) =
        (Game::new(Start::against(&ghost)), Bot::new(Skill::REGULAR, Seed(9)));
    let mut paces_differed = false;
    while race.wolves[1].is_alive() {
        race.wolves[0].coat = true;
        if !paces_differed {
            // Two good bots would fill their meters at the same meat.
            race.wolves[0].meter = 0;
        }
        race.tick([bot.controls(&race, 0), IDLE]);
        paces_differed |= race.wolves[0].is_frenzied() != race.wolves[1].is_frenzied();
        assert!(race.gap(&race.wolves[1]).abs() < 8);
    }
    let (was, is) = (ended.wolves[0], race.wolves[1]);
    assert_eq!((is.at, is.body, is.score, paces_differed), (was.at, was.body, was.score, true));
    assert_eq!(race.lead(), Some(i32::from(race.score()) - i32::from(was.score)));
    race.wolves[0].score = u16::MAX;
    assert!(race.lead() > Some(40_000));
}

/// A ghost notes only where each stage first began. The run starts two stages before the laps end.
#[test]
fn a_ghost_race_that_outlasts_the_laps_goes_round_again_as_a_plain_run_does() {
    let course = Course::Endless(StageNumber((2 * STAGES.len() - LOOP - 2) as u8));
    let stages = |start: Start| {
        let (mut game, mut bot) = (Game::new(start), Bot::new(Skill::FLAWLESS, Seed(1)));
        let stages = Vec::from_iter((0..5000).map(|_| {
            game.tick([bot.controls(&game, 0), IDLE]);
            game.stage()
        }));
        (game, stages)
    };
    let (ran, plain) = stages(Start { course, ..Start::alone(Seed(4), Rules::Hunt) });
    assert!(plain.windows(2).any(|pair| pair[1] < pair[0]), "it never went round");
    assert!(stages(Start::against(ran.recording())).1 == plain);
}

#[test]
fn a_ghost_that_shunned_meat_earns_its_rival_no_rank() {
    let (mut slow, mut bot) = (fresh(Seed(0x1234)), Bot::new(Skill::FLAWLESS, Seed(1)));
    for _ in 0..3600 {
        slow.wolves[0].score = 0;
        slow.tick([bot.controls(&slow, 0), IDLE]);
    }
    let (race, _) =
        play(Skill::FLAWLESS, Game::new(Start::against(slow.recording())), |_, ticks| {
            ticks == 3500
        });
    // A plain run leaves the first stage as soon as it has the points for the second.
    let second = DIRECTOR.0[1].0;
    assert!(race.score() > 40 && race.ranked_score() <= second + 1, "{}", race.ranked_score());
}

#[test]
fn a_ghost_runs_out_of_the_picture_when_the_player_dies() {
    let (long, _) = play(Skill::FLAWLESS, fresh(Seed(2)), |_, ticks| ticks == 1200);
    let mut race = Game::new(Start::against(long.recording()));
    while race.tick([IDLE; 2]).is_none() {}
    assert!(race.gap(&race.wolves[1]) < -300, "{}", race.gap(&race.wolves[1]));
    assert!(!race.tally.has_outrun);
}

/// The ghosts were recorded by 0.1.0's rules, and each is followed by what those rules made of it:
/// its ticks, its score, and a sum of the wolf's paws and the newest column in every tick.
#[test]
fn classic_replays_the_ghosts_of_0_1_0_tick_for_tick() {
    for stored in
        include_bytes!("../../../../../tests/saves/ghosts-0.1.0.bin").chunks(Ghost::BYTES + 6)
    {
        let (bytes, expected) = stored.split_at(Ghost::BYTES);
        let ghost =
            Ghost::from_bytes(bytes, Rules::Classic).expect("its rules are still CLASSIC's");
        // Only the presses are taken from the ghost: the course comes from the seed and the score.
        let (mut tape, mut game) = (Game::new(Start::against(&ghost)), fresh(ghost.seed()));
        let (mut ticks, mut sum) = (0u16, 0u16);
        while let Some(controls) = tape.replay() {
            game.tick([controls; 2]);
            let newest = game.track.at(game.frontier.wrapping_sub(32));
            let heights = [
                game.wolves[0].body.feet,
                newest.level,
                newest.meat,
                newest.shelf_top,
                newest.ceiling,
            ];
            let kinds = [
                newest.pit.into(),
                newest.hazard.map_or(9, |it| it as u16),
                game.score(),
                game.x() as u16,
            ];
            let words = heights.map(|height| height.to_bits() as u16).into_iter().chain(kinds);
            (ticks, sum) =
                (ticks + 1, words.fold(sum, |sum, word| sum.rotate_left(3).wrapping_add(word)));
        }
        assert_eq!([ticks, game.score(), sum].map(u16::to_be_bytes).as_flattened(), expected);
        assert_eq!(game.recording().as_bytes(), bytes);
    }
}

#[test]
fn a_dash_is_won_on_bare_ground_after_about_twenty_seconds() {
    for chapter in 0..4 {
        let mut game = Game::new(Start::dash(Seed(9), chapter));
        let mut bot = Bot::new(Skill::FLAWLESS, Seed(9));
        let end = (1..).find_map(|tick| Some((tick, game.tick([bot.controls(&game, 0), IDLE])?)));
        assert!(matches!(end, Some((900..1400, Outcome::Won))), "{end:?}");
        assert!(game.score() > 8, "{}", game.score());
        let ahead = (0..8).map(|column| game.track.at(game.x() + 32 * column));
        assert!(ahead.into_iter().all(|column| column.resting && column.meat == Column::NO_MEAT));
    }
}

#[test]
fn a_ghost_keeps_the_perk_that_it_ran_with() {
    let start = Start { hero: Hero::Moss, ..Start::alone(Seed(4), Rules::Hunt) };
    let (ran, _) = play(Skill::FLAWLESS, Game::new(start), |_, ticks| ticks == 900);
    let (race, _) = play(Skill::FLAWLESS, Game::new(Start::against(ran.recording())), |race, _| {
        race.rival == Rival::None
    });
    assert_eq!(race.wolves.map(|wolf| wolf.hero), [Hero::Sleet, Hero::Moss]);
    assert_eq!(race.wolves[1].score, ran.score());
}

#[test]
fn even_an_idle_wolf_comes_to_the_end_of_the_finale_once_the_credits_are_over() {
    let mut game = Game::new(Start::finale(Seed(1)));
    let end = (1..9000).find_map(|tick| Some((tick, game.tick([IDLE; 2])?)));
    assert!(matches!(end, Some((4400..6000, Outcome::Won))), "{end:?}");
}
