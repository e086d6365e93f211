//! Scores and counters at the end of their range.

use crate::{
    dice::Seed,
    director::StageNumber,
    run::{
        Ghost,
        body::{Controls, Events},
        game::Game,
        generator::START_LEVEL,
        start::{Rules, Start},
        track::Column,
        units::COLUMN_WIDTH,
    },
};

#[test]
fn a_score_stops_at_its_limit() {
    let mut game = Game::new(Start::alone(Seed(1), Rules::Classic));
    game.wolves[0].score = u16::MAX - 1;
    for number in 3..7 {
        let column = game.track.at_mut(number as i16 * COLUMN_WIDTH);
        *column = Column { meat: START_LEVEL, number, ..*column };
    }
    let mut meals = 0;
    for _ in 0..70 {
        game.tick([Controls::default(); 2]);
        meals += u8::from(game.wolves[0].events.contains(Events::ATE));
    }
    assert_eq!(meals, 4);
    assert_eq!(game.score(), u16::MAX);
}

#[test]
fn a_ghost_stops_counting_columns_and_keeps_its_stages() {
    let mut ghost = Ghost::empty();
    ghost.begin(Seed(1), Rules::Classic, StageNumber(0), u16::MAX - 3);
    [0, 1, 1, 2, 3].into_iter().for_each(|stage| ghost.record_column(StageNumber(stage)));
    assert_eq!(ghost.columns(), u16::MAX);
    let stage_at = |made| ghost.stage_at(made, StageNumber(0));
    assert_eq!(stage_at(u16::MAX - 3), Some(StageNumber(0)));
    assert_eq!(stage_at(u16::MAX - 2), Some(StageNumber(1)));
    assert_eq!(stage_at(u16::MAX), None);
}
