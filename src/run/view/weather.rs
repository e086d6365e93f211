//! What drifts through a scenery: its weather, and its creature.

use super::Shot;
use crate::{
    art::run::{LIFE, SCENERY, WEATHER},
    run::stage::Scenery,
};
use rimekit::gfx::{Point, SCREEN_WIDTH, Sprite, SpriteList};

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
    pub fn draw(&self, sprites: &mut SpriteList, scenery: Scenery, thick: bool, shot: &Shot) {
        let shown =
            |place: i16, step| (place.wrapping_sub(shot.behind.unseen(step)) as u16 >> 3) as i16;
        // In halves of a pixel, so that the depths move at 1, 1.5 and 2 times the weather's speed.
        let halves = Point::new(shown(self.blown.x, self.step.x), shown(self.blown.y, self.step.y));
        let sheet = &WEATHER[scenery as usize];
        draw_depth::<0>(sprites, sheet.picture(0), halves);
        draw_depth::<1>(sprites, sheet.picture(1), halves);
        if thick {
            draw_depth::<2>(sprites, sheet.picture(2 + (shot.time >> 4 & 1)), halves);
        }
        let x = ((shown(self.life, self.life_step) >> 1) + SCREEN_WIDTH + 48) & (LIFE_ROUND - 1);
        let at = Point::new(x - 16, SCENERY[scenery as usize].life.y);
        sprites.push(at, LIFE[scenery as usize].picture(shot.time >> 3 & 3));
    }
}

#[inline(always)]
fn draw_depth<const DEPTH: usize>(sprites: &mut SpriteList, sprite: Sprite, halves: Point) {
    let moved = |halves: i16| halves.wrapping_mul(DEPTH as i16 + 2) >> 2;
    let (x, y) = (moved(halves.x), moved(halves.y));
    let place =
        |&(left, top): &(i16, i16)| Point::new(((left + x) & 511) - 8, ((top + y) & 255) - 8);
    DEPTHS[DEPTH].iter().for_each(|particle| sprites.push(place(particle), sprite));
}
