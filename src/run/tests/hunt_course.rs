//! What HUNT's composer makes.

use crate::{
    dice::Seed,
    director::StageNumber,
    run::{
        chase::{Act, Chase},
        composer::Composer,
        hazard::Hazard,
        hunt::{HuntStage, LOOP, STAGES},
        stage::Scenery,
        track::{Column, Slope},
        units::{COLUMN_WIDTH, pixels},
    },
};

/// A day and most of a night, for a wolf whose score stays as it is.
fn course(seed: u16, score: u16) -> Vec<(StageNumber, Column)> {
    let (mut composer, mut stage) = (Composer::new(Seed(seed), StageNumber(0)), StageNumber(0));
    let next = |_| {
        stage = composer.due(stage, score);
        (stage, composer.column(stage))
    };
    (0..6000).map(next).collect()
}

fn columns(seed: u16, score: u16) -> Vec<Column> {
    course(seed, score).into_iter().map(|(_, column)| column).collect()
}

fn phrases(columns: &[Column]) -> Vec<Vec<Column>> {
    let unnumbered =
        |phrase: &[Column]| phrase.iter().map(|&c| Column { number: 0, ..c }).collect();
    columns
        .split(|column| column.resting)
        .filter(|phrase| !phrase.is_empty())
        .map(unnumbered)
        .collect()
}

#[test]
fn it_opens_with_pits_at_5_frogs_at_10_and_bees_at_30() {
    let first = |has: fn(&Column) -> bool| {
        let sights = STAGES.iter().find(|stage| {
            let cells = stage.sets.iter().flat_map(|set| set.patterns).flat_map(|it| it.cells);
            cells.map(|cell| cell.column(0, 0, stage.rolled.pace)).any(|column| has(&column))
        });
        sights.map(|stage| stage.from_score)
    };
    assert_eq!(first(|column| column.pit), Some(5));
    assert_eq!(first(|column| column.hazard == Some(Hazard::Frog)), Some(10));
    assert_eq!(first(|column| column.hazard == Some(Hazard::LowBee)), Some(30));
}

#[test]
fn a_lap_has_every_scenery_and_every_act_of_every_chase_whatever_the_score() {
    for score in [0, u16::MAX] {
        let columns = columns(1, score);
        let day = &columns[..columns.iter().position(|column| column.night).unwrap()];
        let sceneries = day.chunk_by(|a, b| a.scenery == b.scenery).map(|run| run[0].scenery);
        assert_eq!(Vec::from_iter(sceneries), Scenery::ALL);
        let mut acts: Vec<_> = day.iter().filter_map(|c| Some((c.chase?, c.act))).collect();
        acts.dedup();
        let all = [Act::Warning, Act::Pursuit, Act::Climax, Act::Escape];
        assert_eq!(acts, Chase::ALL.map(|chase| all.map(|act| (chase, act))).concat());
    }
}

#[test]
fn the_night_goes_round_for_ever() {
    let mut number = StageNumber(0);
    for passed in 0..1000usize {
        let index =
            passed.checked_sub(LOOP).map_or(passed, |past| LOOP + past % (STAGES.len() - LOOP));
        assert!(core::ptr::eq(HuntStage::numbered(number), &STAGES[index]), "{passed}");
        number = HuntStage::due(number, u16::MAX, 0);
    }
}

#[test]
fn a_seed_gives_each_scenery_the_same_phrases_however_the_player_scores() {
    let [slow, fast] = [0, u16::MAX].map(|score| columns(2, score));
    for scenery in &Scenery::ALL[1..] {
        let opening = |columns: &[Column]| {
            let gate = columns.iter().position(|column| column.scenery == *scenery).unwrap();
            phrases(&columns[gate..gate + 110])[..5].to_vec()
        };
        assert_eq!(opening(&slow), opening(&fast), "{scenery:?}");
    }
}

#[test]
fn meat_is_never_far_and_no_phrase_comes_three_times_running() {
    for seed in [0x7777, 0x06E3, 0x1234, 5, 6, 7] {
        let columns = columns(seed, 0);
        let fast = columns.split(Column::has_prize).map(<[_]>::len).max().unwrap();
        assert!(fast as i16 * COLUMN_WIDTH < 6 * 60 * 3, "{fast} columns on seed {seed:04X}");
        let repeats = phrases(&columns).chunk_by(|a, b| a == b).map(<[_]>::len).max();
        assert!(repeats < Some(3), "{seed:04X}");
    }
}

/// Also for CLASSIC, whose bees have the same moves.
#[test]
fn no_creature_in_sight_is_in_rock_and_none_that_walks_is_in_the_air() {
    use Hazard::*;
    for near in columns(3, u16::MAX).windows(7) {
        let (column, Some(hazard)) = (near[3], near[3].hazard) else { continue };
        for ahead in -64..256 {
            let foot = hazard.foot(ahead);
            let under = near[((3 * COLUMN_WIDTH + COLUMN_WIDTH / 2 + foot.x).clamp(0, 223)
                / COLUMN_WIDTH) as usize];
            match hazard {
                LowBee | HighBee => assert!(foot.x.abs() + hazard.size().x < COLUMN_WIDTH / 2),
                Scarab | Penguin | Ram | Thorns if column.shelf.is_some() => {
                    assert_eq!((under.shelf, under.shelf_top), (column.shelf, column.perch()));
                }
                Scarab | Penguin | Ram | Thorns => {
                    assert_eq!(
                        (under.pit, under.level, under.slope),
                        (false, column.perch(), Slope::Flat),
                        "{hazard:?}"
                    );
                }
                Frog | Bat | Wisp => assert!(
                    under.pit || column.perch() + pixels(foot.y) <= under.level,
                    "{hazard:?}"
                ),
                // These come from behind, from below or from above.
                Icicle | Fish | Snowball | WormHead | Coil | Rock | Owl | Feather => {}
            }
        }
    }
}
