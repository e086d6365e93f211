//! What HUNT's composer makes.

use crate::{
    dice::Seed,
    director::StageNumber,
    run::{
        body::Controls,
        chase::{Act, Chase},
        composer::Composer,
        game::Game,
        hazard::Hazard,
        hunt::{HuntStage, LOOP, STAGES},
        stage::Scenery,
        start::{Rules, Start},
        track::{Column, Slope},
        units::{COLUMN_WIDTH, pixels},
        wolf::METER_FULL,
    },
};

/// A day and most of a night.
fn columns(seed: u16) -> Vec<Column> {
    let (mut composer, mut stage) = (Composer::new(Seed(seed), StageNumber(0)), StageNumber(0));
    let next = |_| {
        stage = composer.due(stage);
        composer.column(stage)
    };
    (0..6000).map(next).collect()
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
        sights.and_then(|stage| stage.from_score)
    };
    assert_eq!(first(|column| column.pit), Some(5));
    assert_eq!(first(|column| column.hazard == Some(Hazard::Frog)), Some(10));
    assert_eq!(first(|column| column.hazard == Some(Hazard::LowBee)), Some(30));
}

#[test]
fn a_lap_has_every_scenery_and_every_act_of_every_chase() {
    for seed in [1, 2] {
        let columns = columns(seed);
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
fn a_seed_has_one_course_however_the_player_scores() {
    for seed in 0..4 {
        let course = |is_rich: bool| {
            let mut game = Game::new(Start::alone(Seed(seed), Rules::Hunt));
            let mut columns = Vec::new();
            while columns.len() < 1500 {
                let wolf = &mut game.wolves[0];
                wolf.coat = true;
                (wolf.score, wolf.meter) = if is_rich { (9000, METER_FULL) } else { (0, 0) };
                game.tick([Controls::default(); 2]);
                let newest = *game.source().upcoming();
                columns.extend((columns.last() != Some(&newest)).then_some(newest));
            }
            columns
        };
        assert!(course(true) == course(false), "{seed}");
    }
}

#[test]
fn nothing_comes_before_its_score_has_been_on_offer() {
    for columns in (0..8).map(columns) {
        let offered = |has: fn(&Column) -> bool| {
            columns.iter().take_while(|it| !has(it)).filter(|it| it.has_prize()).count()
        };
        assert!(offered(|column| column.pit) >= 5);
        assert!(offered(|column| column.hazard == Some(Hazard::Frog)) >= 10);
        assert!(offered(|column| column.hazard == Some(Hazard::LowBee)) >= 30);
    }
}

#[test]
fn meat_is_never_far_and_no_phrase_comes_three_times_running() {
    for seed in [0x7777, 0x06E3, 0x1234, 5, 6, 7] {
        let columns = columns(seed);
        let gap = columns.split(Column::has_prize).map(<[_]>::len).max().unwrap();
        assert!(gap as i16 * COLUMN_WIDTH < 6 * 60 * 3, "{gap} columns on seed {seed:04X}");
        let repeats = phrases(&columns).chunk_by(|a, b| a == b).map(<[_]>::len).max();
        assert!(repeats < Some(3), "{seed:04X}");
    }
}

/// The picture needs this long to bring a chaser from one strike to the next.
#[test]
fn a_chaser_has_time_between_its_strikes() {
    for seed in 0..6 {
        let strikes =
            columns(seed).into_iter().filter(|column| column.hazard.is_some_and(Hazard::is_chaser));
        for [first, next] in Vec::from_iter(strikes).array_windows() {
            let is_leap = matches!(next.hazard, Some(Hazard::WormHead | Hazard::Boulder));
            assert!(next.number - first.number >= if is_leap { 9 } else { 6 }, "{next:?}");
        }
    }
}

/// Also for CLASSIC, whose bees have the same moves.
#[test]
fn no_creature_in_sight_is_in_rock_and_none_that_walks_is_in_the_air() {
    use Hazard::*;
    for near in columns(3).windows(7) {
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
                Frog | Bat | Wisp | Hornet => assert!(
                    under.pit || column.perch() + pixels(foot.y) <= under.level,
                    "{hazard:?}"
                ),
                // These come from behind, from below or from above.
                Icicle | Fish | Snowball | WormHead | Coil | Rock | Owl | Feather | Lunge
                | Boulder => {}
            }
        }
    }
}
