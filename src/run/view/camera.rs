//! What part of the course the picture shows.

use super::slabs::SKY;
use crate::run::{
    chase::Act,
    game::{Game, WOLF_X},
    start::Rival,
    track::Track,
    units::{COLUMN_WIDTH, Distance},
};
use rimekit::{
    clock::Behind,
    gfx::{Point, SCREEN_HEIGHT},
};

/// Where the wolves run in a chase, and while its chaser meets its end behind them.
const CHASED_X: i16 = 112;
/// A chaser that has gained on a wolf has this much of the picture.
const CORNERED_X: i16 = 144;
const ESCAPING_X: i16 = 176;
const ESCAPING_TICKS: u16 = 64;
/// The camera rises to keep paws below this line.
const HEADROOM: i16 = 60;
/// After a death it rises until the paws are on this line, below the summary.
const GRAVE_LINE: i16 = 212;
/// How far the picture is lifted, by the ticks that a shake has left.
static SHAKE: [u8; 16] = [0, 1, 0, 1, 0, 0, 2, 2, 0, 0, 3, 3, 0, 1, 5, 4];

/// The moment that a picture shows.
#[derive(Debug)]
pub struct Shot {
    /// The course's pixel at the picture's top left. Its x wraps.
    pub corner: Point,
    /// The wolves' place in the picture.
    pub wolf_x: i16,
    /// How far the wolves came in the latest tick, in 16ths of a pixel.
    pub speed: i16,
    /// Ticks since the course came to a stop, up to 63.
    pub stopped: u8,
    pub time: u16,
    pub behind: Behind,
    /// Whether nothing may flash or shake.
    pub calm: bool,
}

impl Shot {
    /// The place in the picture of a point on the course.
    #[inline]
    pub const fn place(&self, at: Point) -> Point {
        Point::new(at.x.wrapping_sub(self.corner.x), at.y - self.corner.y)
    }

    /// How far a pixel of the course is in front of the wolves.
    #[inline]
    pub const fn ahead(&self, x: i16) -> i16 {
        x.wrapping_sub(self.corner.x).wrapping_sub(self.wolf_x)
    }
}

#[derive(Debug, Default)]
pub struct Camera {
    at: Distance,
    /// The same, as `Game::x` counts, and in the tick before.
    x: i16,
    was_x: i16,
    speed: i16,
    /// The wolves' place in the picture, and how far the camera has risen.
    offset: Point,
    /// How much that changed in the latest tick.
    step: Point,
    shake: u8,
    stopped: u8,
    time: u16,
}

impl Camera {
    pub fn on(game: &Game) -> Self {
        let (x, offset) = (game.x(), Point::new(WOLF_X, 0));
        Self { at: game.at, x, was_x: x, offset, ..Self::default() }
    }

    /// `top` is the first line that no caption covers.
    pub fn tick(&mut self, game: &Game, top: i16) {
        self.time = self.time.wrapping_add(1);
        self.speed = game.at.0.wrapping_sub(self.at.0).to_bits() as i16;
        (self.at, self.was_x, self.x) = (game.at, self.x, game.x());
        self.stopped = if self.speed == 0 { (self.stopped + 1).min(63) } else { 0 };
        self.shake = self.shake.saturating_sub(1);
        let (wolf_x, haste) = match game.chase() {
            _ if self.speed == 0 => (self.offset.x, 0),
            Some((_, Act::Escape)) if game.act_ticks < ESCAPING_TICKS => (ESCAPING_X, 2),
            Some((_, Act::Escape)) | None => (WOLF_X, 1),
            Some(_) if game.race.is_none() && game.wolves[0].is_cornered => (CORNERED_X, 2),
            Some(_) => (CHASED_X, 1),
        };
        let players = &game.wolves[..1 + usize::from(game.rival == Rival::Player)];
        let living = players.iter().filter(|wolf| wolf.is_alive());
        let highest = living.map(|wolf| wolf.body.feet.to_num()).min();
        let short = (HEADROOM + top.min(24) - highest.unwrap_or(SCREEN_HEIGHT)).clamp(0, SKY)
            - self.offset.y;
        // It keeps up with a rising wolf, and comes down gently.
        let rise = if short > 0 { (short + 1) >> 1 } else { short >> 2 };
        let grave = game.track.at(self.x).level.to_num::<i16>();
        let rise = if game.is_running() {
            rise
        } else {
            ((GRAVE_LINE - grave).min(SKY) - self.offset.y).clamp(-2, i16::from(self.stopped >> 3))
        };
        self.step = Point::new((wolf_x - self.offset.x).clamp(-haste, haste), rise);
        self.offset = self.offset.offset(self.step.x, self.step.y);
    }

    pub fn shake(&mut self, ticks: u8) {
        self.shake = self.shake.max(ticks);
    }

    /// Whether a column's middle came within `distance` of the wolves in the latest tick, and where.
    #[inline]
    pub fn arrival(&self, distance: i16) -> Option<i16> {
        let edge = self.x.wrapping_add(distance + COLUMN_WIDTH / 2);
        let moved = self.x.wrapping_sub(self.was_x);
        (edge & (COLUMN_WIDTH - 1) < moved).then(|| Track::middle(edge).wrapping_sub(COLUMN_WIDTH))
    }

    #[inline(never)]
    pub fn shot(&self, behind: Behind, calm: bool) -> Shot {
        let fraction = self.at.0.frac().to_bits() as i16;
        let x = self.x.wrapping_add((fraction - behind.unseen(self.speed)) >> 4);
        let wolf_x = self.offset.x - behind.unseen(self.step.x);
        let shake = if calm { 0 } else { SHAKE[usize::from(self.shake) % SHAKE.len()].into() };
        let corner =
            Point::new(x.wrapping_sub(wolf_x), shake - self.offset.y + behind.unseen(self.step.y));
        let (speed, stopped, time) = (self.speed, self.stopped, self.time);
        Shot { corner, wolf_x, speed, stopped, time, behind, calm }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        dice::Seed,
        run::{Rules, start::Start, units::pixels},
    };

    #[test]
    fn it_keeps_the_highest_jump_in_the_picture_and_comes_down_again() {
        const WOLF_HEIGHT: i16 = 32;
        let mut game = Game::new(Start::alone(Seed(1), Rules::Classic));
        let mut camera = Camera::on(&game);
        let up = || (0..35).map(|tick: i16| 176 - 6 * tick);
        for feet in up().chain(up().rev()).chain([176; 20]) {
            game.wolves[0].body.feet = pixels(feet);
            camera.tick(&game, 0);
            let top = camera.shot(Behind::default(), false).corner.y;
            assert!(feet - WOLF_HEIGHT >= top, "{feet} under a top of {top}");
        }
        assert_eq!(camera.offset.y, 0);
    }
}
