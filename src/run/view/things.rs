//! The meat and the hazards on the columns in sight.

use super::Shot;
use crate::{
    art::run::{BEE, FROG, ICICLE, MEAT},
    gfx::{Point, SCREEN_WIDTH, Sprite, SpriteList},
    run::{
        game::WOLF_X,
        hazard::Hazard,
        track::{Column, Track},
        units::COLUMN_WIDTH,
    },
};

/// No picture reaches further than this from its column's middle, leftwards.
const REACH: i16 = 12;

#[inline(never)]
pub fn draw(sprites: &mut SpriteList, track: &Track, shot: &Shot) {
    let meat = MEAT.place((shot.time / 6) % u16::from(MEAT.pictures), Point::default(), false);
    let mut x = Track::middle(shot.camera.wrapping_sub(REACH)).wrapping_sub(shot.camera);
    while x < SCREEN_WIDTH + REACH {
        let column = track.at(x.wrapping_add(shot.camera));
        if let Some(hazard) = column.hazard {
            let (at, sprite) = place(hazard, Point::new(x, shot.row(column.level)), shot.time);
            sprites.push(at, sprite);
        }
        if column.meat != Column::NO_MEAT {
            sprites.push(meat.0.offset(x, shot.row(column.meat)), meat.1);
        }
        x += COLUMN_WIDTH;
    }
}

/// `ground` is the middle of the column's ground, in the picture.
#[inline(always)]
fn place(hazard: Hazard, ground: Point, time: u16) -> (Point, Sprite) {
    let ahead = ground.x - WOLF_X;
    let foot = hazard.foot(ahead);
    let at = ground.offset(foot.x, foot.y);
    match hazard {
        Hazard::Frog => {
            const CROUCH: u16 = 2;
            const HOP: u16 = 3;
            let next = hazard.foot(ahead - 12).y;
            let picture = match foot.y {
                0 if next == 0 => time >> 4 & 1,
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
