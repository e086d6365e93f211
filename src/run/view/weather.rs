//! What drifts through a scenery: its weather, and its creature.

use super::Shot;
use crate::{
    art::run::{LIFE, SCENERY, WEATHER},
    gfx::{Point, SCREEN_WIDTH, SpriteList},
    run::stage::Scenery,
};

/// Particles in a field of 512 x 256 that wraps, in three depths. No two of a depth share a line.
static DEPTHS: [[(i16, i16); 4]; 3] = [
    [(20, 10), (300, 76), (150, 134), (420, 200)],
    [(390, 30), (110, 98), (250, 160), (490, 226)],
    [(170, 0), (460, 58), (320, 120), (50, 186)],
];
/// The creature comes round again after this many pixels.
const LIFE_ROUND: i16 = 512;

/// In 16ths of a pixel, wrapping.
#[derive(Debug, Default)]
pub struct Weather {
    blown: Point,
    step: Point,
    life: i16,
    life_step: i16,
}

impl Weather {
    /// `speed` is the ground's, in 16ths of a pixel. A change of scenery comes with a `gust`.
    #[inline]
    pub fn tick(&mut self, scenery: Scenery, speed: i16, gust: u8) {
        let scenery = &SCENERY[scenery as usize];
        self.step = scenery.weather.offset(-(speed >> 2) - 12 * i16::from(gust), 0);
        self.blown.x = self.blown.x.wrapping_add(self.step.x);
        self.blown.y = self.blown.y.wrapping_add(self.step.y);
        self.life_step = scenery.life.dx - (speed >> 3);
        // The fog swallows the creature, and the next comes in from the right.
        self.life = if gust < 7 { self.life.wrapping_add(self.life_step) } else { 0 };
    }

    #[inline(never)]
    pub fn draw(&self, sprites: &mut SpriteList, scenery: Scenery, depths: usize, shot: &Shot) {
        let shown =
            |place: i16, step| (place.wrapping_sub(shot.behind.unseen(step)) as u16 >> 3) as i16;
        // In halves of a pixel, so that the depths move at 1, 1.5 and 2 times the weather's speed.
        let halves = Point::new(shown(self.blown.x, self.step.x), shown(self.blown.y, self.step.y));
        let sheet = &WEATHER[scenery as usize];
        let mut moved = halves.offset(halves.x, halves.y);
        let pictures = [0, 1, 2 + (shot.time >> 4 & 1)];
        for (particles, picture) in DEPTHS.iter().zip(pictures).take(depths) {
            let (sprite, x, y) = (sheet.picture(picture), moved.x >> 2, moved.y >> 2);
            let place = |&(left, top): &(i16, i16)| {
                Point::new(((left + x) & 511) - 8, ((top + y) & 255) - 8)
            };
            sprites.extend(particles.iter().map(|particle| (place(particle), sprite)));
            moved = Point::new(moved.x.wrapping_add(halves.x), moved.y.wrapping_add(halves.y));
        }
        let x = ((shown(self.life, self.life_step) >> 1) + SCREEN_WIDTH + 48) & (LIFE_ROUND - 1);
        let at = Point::new(x - 16, SCENERY[scenery as usize].life.y);
        sprites.push(at, LIFE[scenery as usize].picture(shot.time >> 3 & 3));
    }
}
