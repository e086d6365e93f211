//! The meat and the hazards on the columns in sight.

use super::Shot;
use crate::{
    art::run::{BEE, FROG, ICICLE, MEAT},
    gfx::{Point, SCREEN_WIDTH, Sprite, SpriteList},
    run::{
        hazard::Hazard,
        track::{Column, Track},
        units::COLUMN_WIDTH,
    },
};

/// No picture reaches further than this from its column's middle, leftwards.
const REACH: i16 = 12;

/// A creature that is `waiting` for a second wolf stays as it met the first.
#[inline(never)]
pub fn draw(sprites: &mut SpriteList, track: &Track, shot: &Shot, waiting: bool) {
    const RING: i16 = Track::COLUMNS as i16 * COLUMN_WIDTH;
    let meat = MEAT.place(shot.time % 32 * u16::from(MEAT.pictures) / 32, Point::default(), false);
    let mut middle = (REACH - COLUMN_WIDTH / 2).wrapping_sub(shot.camera);
    for column in track.ring() {
        middle = middle.wrapping_add(COLUMN_WIDTH);
        if column.hazard.is_none() && column.meat == Column::NO_MEAT {
            continue;
        }
        // Past the picture's right edge the ring still holds columns that have gone by.
        let x = (middle & (RING - 1)) - REACH;
        if x >= SCREEN_WIDTH + REACH {
            continue;
        }
        if let Some(hazard) = column.hazard {
            let ahead = if waiting { (x - shot.wolf_x).max(0) } else { x - shot.wolf_x };
            let (at, sprite) = place(hazard, Point::new(x, shot.row(column.level)), ahead, shot);
            sprites.push(at, sprite);
        }
        if column.meat != Column::NO_MEAT {
            sprites.push(meat.0.offset(x, shot.row(column.meat)), meat.1);
        }
    }
}

/// `ground` is the middle of the column's ground, in the picture.
#[inline(always)]
fn place(hazard: Hazard, ground: Point, ahead: i16, shot: &Shot) -> (Point, Sprite) {
    let (mut foot, time) = (hazard.foot(ahead), shot.time);
    // When the course stops, what was falling comes down by itself.
    let falls =
        || hazard == Hazard::Frog || hazard == Hazard::Icicle && ahead < Hazard::ICICLE_DROPS;
    if shot.stopped != 0 && falls() {
        foot.y = (foot.y + i16::from(shot.stopped).pow(2) / 8).min(0);
    }
    let at = ground.offset(foot.x, foot.y);
    match hazard {
        Hazard::Frog => {
            const CROUCH: u16 = 2;
            const HOP: u16 = 3;
            let next = hazard.foot(ahead - 12).y;
            let picture = match foot.y {
                0 if next == 0 || shot.stopped != 0 => time >> 4 & 1,
                0 => CROUCH,
                lift => HOP + u16::from(next > lift),
            };
            FROG.place(picture, at, false)
        }
        Hazard::LowBee | Hazard::HighBee => BEE.place(
            [0, 1, 2, 1][usize::from(time >> 1 & 3)],
            at.offset(0, -hazard.size().y / 2),
            false,
        ),
        // It trembles at the top of the picture until its fall brings it lower.
        Hazard::Icicle if at.y <= ICICLE.origin.y => {
            ICICLE.place(0, Point::new(at.x + (time & 2) as i16 - 1, ICICLE.origin.y), false)
        }
        Hazard::Icicle => ICICLE.place(0, at, false),
    }
}
