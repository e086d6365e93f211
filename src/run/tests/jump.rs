//! How the jump feels, in numbers.

use crate::{
    dice::{Dice, Seed},
    run::{
        body::{Body, Controls, Events, GRACE_TICKS, Motion},
        generator::Generator,
        piece::Piece,
        stage::DIRECTOR,
        track::{Column, Track},
        units::{COLUMN_WIDTH, Distance, Height, Pace, pixels},
    },
};
use core::ops::Range;

const LEVEL: Height = pixels(160);

/// Each tick of a wolf that meets `pieces` after three bare columns, holding the button and Down
/// in the given ticks, until it dies or has passed.
fn play(pieces: &[Piece], held: &[Range<usize>], down: Range<usize>) -> Vec<(Body, Events)> {
    let mut track = Track::filled(Column::flat(LEVEL, Pace::ALL[0]));
    let columns =
        pieces.iter().flat_map(|&piece| (0..piece.width()).map(move |index| (piece, index)));
    let mut level = LEVEL;
    for (column, (piece, index)) in (3..16).zip(columns.chain(core::iter::repeat((Piece::Flat, 0))))
    {
        level += piece.descent();
        *track.at_mut(column * COLUMN_WIDTH) = piece.column(index, level, Pace::ALL[0]);
    }
    let (mut body, mut at) = (Body::standing(LEVEL), Distance::at_pixel(16));
    let mut ticks = Vec::new();
    for tick in 0..130 {
        let press = held.iter().any(|held| held.start == tick);
        let hold = held.iter().any(|held| held.contains(&tick));
        at = track.advance(at);
        let events = body.step(Controls { press, hold, down: down.contains(&tick) }, &track, at);
        ticks.push((body, events));
        if events.intersects(Events::DIED) {
            break;
        }
    }
    ticks
}

fn press(pieces: &[Piece], held: &[(usize, usize)]) -> Vec<(Body, Events)> {
    play(pieces, &held.iter().map(|&(from, ticks)| from..from + ticks).collect::<Vec<_>>(), 0..0)
}

fn height(held: &[(usize, usize)]) -> i16 {
    press(&[], held).iter().map(|(body, _)| (LEVEL - body.feet).to_num()).max().unwrap()
}

fn when(ticks: &[(Body, Events)], event: Events) -> Vec<usize> {
    (0..ticks.len()).filter(|&tick| ticks[tick].1.intersects(event)).collect()
}

#[test]
fn a_tap_hops_a_hold_leaps_and_a_second_press_goes_higher() {
    assert_eq!([1, 4, 6, 12, 22, 60].map(|ticks| height(&[(0, ticks)])), [34, 34, 34, 50, 59, 59]);
    assert_eq!(height(&[(0, 20), (22, 1)]), 92);
    assert!(
        press(&[], &[(0, 1)])[0].0.feet < LEVEL,
        "it leaves the ground in the tick of the press"
    );
}

#[test]
fn there_is_one_jump_in_the_air_for_each_from_the_ground() {
    let ticks = press(&[], &[(0, 5), (10, 1), (15, 1), (20, 1), (70, 5), (80, 1)]);
    assert_eq!(when(&ticks, Events::JUMPED), [0, 70]);
    assert_eq!(when(&ticks, Events::FLIPPED), [10, 80]);
}

#[test]
fn a_press_just_before_a_landing_is_a_jump_from_the_ground() {
    let grounded = when(&press(&[], &[(0, 22)]), Events::LANDED)[0] + 1;
    for early in 0..=usize::from(GRACE_TICKS) + 1 {
        let ticks = press(&[], &[(0, 22), (grounded - early, 10)]);
        let waits = early <= usize::from(GRACE_TICKS);
        assert_eq!(when(&ticks, Events::JUMPED).contains(&grounded), waits, "{early} early");
        assert_eq!(when(&ticks, Events::FLIPPED).is_empty(), waits, "{early} early");
    }
}

#[test]
fn so_is_one_just_after_an_edge() {
    let drop = [Piece::LedgeDown];
    let edge = press(&drop, &[]).iter().position(|(body, _)| !body.is_grounded()).unwrap();
    for late in 1..=usize::from(GRACE_TICKS) + 1 {
        let wanted =
            if late <= usize::from(GRACE_TICKS) { Events::JUMPED } else { Events::FLIPPED };
        assert_eq!(when(&press(&drop, &[(edge + late, 5)]), wanted), [edge + late]);
    }
}

#[test]
fn each_piece_treats_an_idle_wolf_as_it_looks() {
    for piece in Piece::ALL {
        let expected = match piece {
            Piece::StepUp | Piece::LedgeUp | Piece::Log => Events::CRASHED,
            Piece::Pit | Piece::Isle | Piece::Gorge | Piece::Crumble => Events::FELL,
            Piece::Frog | Piece::LowBee | Piece::Icicle => Events::STUNG,
            _ => Events::empty(),
        };
        let pieces = if expected == Events::FELL { &[piece; 2][..] } else { &[piece] };
        assert_eq!(press(pieces, &[]).last().unwrap().1, expected, "{piece:?}");
    }
}

#[test]
fn what_hangs_punishes_a_jump() {
    for (piece, death) in [(Piece::Wall, Events::CRASHED), (Piece::HighBee, Events::STUNG)] {
        assert_eq!(press(&[piece], &[(10, 12)]).last().unwrap().1, death);
    }
}

#[test]
fn a_slide_passes_under_a_log_and_cannot_stand_up_there() {
    let ticks = play(&[Piece::Log], &[40..45, 90..91], 25..35);
    assert_eq!(when(&ticks, Events::SLID), [25]);
    assert_eq!(when(&ticks, Events::DIED | Events::JUMPED), [90]);
}

#[test]
fn the_meat_under_a_log_is_for_a_slide_alone() {
    let meat = LEVEL - pixels(8);
    let mut sliding = Body::standing(LEVEL);
    sliding.motion = Motion::Sliding;
    let on_top = Body::standing(Piece::Log.column(1, LEVEL, Pace::TOP).shelf_top);
    assert!(sliding.reaches(meat) && !on_top.reaches(meat));
}

#[test]
fn a_crumbling_ledge_bears_a_wolf_that_keeps_hopping() {
    let ticks = press(&[Piece::Crumble, Piece::Crumble], &[(36, 2), (64, 2)]);
    assert_eq!(when(&ticks, Events::JUMPED), [36, 64]);
    assert!(when(&ticks, Events::DIED).is_empty());
}

/// A press in the air looks ahead for a landing only where this says that there may be one.
#[test]
fn no_landing_is_overlooked() {
    let (mut dice, mut landings, mut spared) = (Dice::new(Seed(7)), 0, 0);
    let stage = &DIRECTOR.0.last().expect("there are stages").1;
    let mut generator = Generator::new(Seed(7), stage);
    let mut track = Track::filled(*generator.upcoming());
    for _ in 0..200 {
        (0..Track::COLUMNS as i16).for_each(|it| *track.at_mut(it * 32) = generator.column(stage));
        for _ in 0..200 {
            let mut at = Distance::at_pixel(dice.below(512) as i16);
            let mut body = Body::standing(Height::from_bits(dice.below(200 * 64) as i16));
            (body.motion, body.fall) =
                (Motion::Falling, Height::from_bits(dice.below(7 * 64) as i16));
            let is_near = body.is_near_footing(&track, at.pixel());
            let lands = (0..GRACE_TICKS).any(|_| {
                let events = body.step(Controls::default(), &track, at);
                at = track.advance(at);
                events.contains(Events::LANDED)
            });
            assert!(is_near || !lands, "{body:?} at {at:?}");
            (landings, spared) = (landings + u32::from(lands), spared + u32::from(!is_near));
        }
    }
    assert!(landings > 1000 && spared > 10_000, "{landings} landings, {spared} spared");
}
