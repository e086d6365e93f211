//! The meat and the hazards on the columns in sight.

use super::Shot;
use crate::{
    art::run::{BEE, FROG, ICICLE, MEAT},
    run::{
        game::Game,
        hazard::Hazard,
        start::Rival,
        track::{Column, Track},
        units::{COLUMN_WIDTH, Height},
    },
};
use heapless::Vec;
use rimekit::gfx::{Point, SCREEN_WIDTH, Sprite, SpriteList};

/// No picture reaches further than this from its column's middle, leftwards.
const REACH: i16 = 12;
static WINGBEAT: [u16; 4] = [0, 1, 2, 1];

/// What the columns near the picture have on them, from the left, so that a frame need not look at
/// those. Each place is on the course.
#[derive(Debug, Default)]
pub struct Things {
    /// Each with the middle of its column's ground.
    hazards: Vec<(Point, Hazard), { Track::COLUMNS }, u16>,
    meat: Vec<Point, { Track::COLUMNS }, u16>,
    /// The left edge of the first column that has not been looked at.
    seen: i16,
}

impl Things {
    /// Forgets the meat in a column's `middle`.
    #[inline]
    pub fn bite(&mut self, middle: i16) {
        if let Some(eaten) = self.meat.iter().position(|at| at.x == middle) {
            self.meat.remove(eaten);
        }
    }

    #[inline(never)]
    pub fn draw(&mut self, sprites: &mut SpriteList, game: &Game, shot: &Shot) {
        if self.seen != game.frontier {
            self.catch_up(game, shot.camera);
        }
        for (ground, hazard) in self.hazards.iter().filter(|(at, _)| !game.is_struck(at.x)) {
            draw_hazard(sprites, *hazard, ground, game.rival == Rival::Player, shot);
        }
        let picture = shot.time % 32 * u16::from(MEAT.pictures) / 32;
        let (shift, meat) = MEAT.place(picture, Point::new(0, -shot.shake), false);
        let left = shot.camera.wrapping_sub(shift.x);
        for at in &self.meat {
            sprites.push(Point::new(at.x.wrapping_sub(left), at.y + shift.y), meat);
        }
    }

    #[inline(never)]
    fn catch_up(&mut self, game: &Game, camera: i16) {
        // With a column to spare, since the picture can move back as a Race's gap grows.
        let is_gone = |at: &Point| at.x.wrapping_sub(camera) < -REACH - COLUMN_WIDTH;
        while self.meat.first().is_some_and(is_gone) {
            self.meat.remove(0);
        }
        while self.hazards.first().is_some_and(|(ground, _)| is_gone(ground)) {
            self.hazards.remove(0);
        }
        while self.seen != game.frontier {
            let column = game.track.at(self.seen);
            let at = |height: Height| Point::new(Track::middle(self.seen), height.to_num());
            // Neither can hold more than the track has columns.
            let _fits = column.hazard.map(|hazard| self.hazards.push((at(column.perch()), hazard)));
            let _fits = (column.meat != Column::NO_MEAT).then(|| self.meat.push(at(column.meat)));
            self.seen = self.seen.wrapping_add(COLUMN_WIDTH);
        }
    }
}

/// A creature that is `waiting` for a second wolf stays as it met the first.
#[inline(never)]
fn draw_hazard(
    sprites: &mut SpriteList,
    hazard: Hazard,
    ground: &Point,
    waiting: bool,
    shot: &Shot,
) {
    let x = ground.x.wrapping_sub(shot.camera);
    if (-REACH..SCREEN_WIDTH + REACH).contains(&x) {
        let ahead = if waiting { (x - shot.wolf_x).max(0) } else { x - shot.wolf_x };
        let (at, sprite) = place(hazard, Point::new(x, ground.y - shot.shake), ahead, shot);
        sprites.push(at, sprite);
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
            WINGBEAT[usize::from(time >> 1 & 3)],
            at.offset(0, -hazard.size().y / 2),
            false,
        ),
        // It trembles at the top of the picture until its fall brings it lower.
        Hazard::Icicle if at.y <= ICICLE.origin.y => {
            ICICLE.place(0, Point::new(at.x + (time & 2) as i16 - 1, ICICLE.origin.y), false)
        }
        _ if hazard.is_prey() => FROG.place(0, at, false),
        _ => ICICLE.place(0, at, false),
    }
}
