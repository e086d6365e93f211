//! What drifts through a scenery: its weather, its creature, and streaks at speed.

use super::{Shot, slot::Slot};
use crate::{
    art::run::{LIFE, LIFE_SLOT, SCENERY, STREAK, WEATHER},
    run::stage::Scenery,
    ui::has_time_to_decorate,
};
use core::ops::Range;
use rimekit::gfx::{Frame, Point, SCREEN_WIDTH, Sprite, SpriteList};

/// Particles in a field of 512 x 256 that wraps, in three depths. No two of a depth share a line.
static DEPTHS: [[(i16, i16); 5]; 3] = [
    [(20, 10), (300, 60), (470, 108), (150, 150), (380, 200)],
    [(390, 30), (110, 82), (250, 128), (30, 180), (490, 226)],
    [(170, 0), (460, 48), (240, 96), (340, 146), (50, 196)],
];
/// Streaks in the same field, each with the speed from which it shows, in 16ths of a pixel.
static STREAKS: [(i16, i16, i16); 8] = [
    (0, 70, 72),
    (270, 150, 72),
    (140, 40, 80),
    (400, 108, 80),
    (70, 170, 88),
    (330, 56, 88),
    (200, 124, 96),
    (460, 88, 96),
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
    life_slot: Slot,
}

impl Weather {
    /// `speed` is the ground's, in 16ths of a pixel.
    #[inline]
    pub fn tick(&mut self, scenery: Scenery, speed: i16) {
        let scenery = &SCENERY[scenery as usize];
        self.step = scenery.weather.offset(-(speed >> 2), 0);
        self.blown.x = self.blown.x.wrapping_add(self.step.x);
        self.blown.y = self.blown.y.wrapping_add(self.step.y);
        self.life_step = scenery.life.dx - (speed >> 3);
        self.life = self.life.wrapping_add(self.life_step);
    }

    /// There is no weather in the part of the picture's width that is `indoors`, nor over a caption,
    /// which ends at `top`.
    #[inline(never)]
    pub fn draw(
        &mut self,
        frame: &mut Frame,
        scenery: Scenery,
        indoors: Range<i16>,
        top: i16,
        shot: &Shot,
    ) {
        let rushed = shot.corner.x.wrapping_mul(3);
        for &(x, y, _) in STREAKS.iter().take_while(|streak| shot.speed >= streak.2) {
            frame
                .sprites
                .push(Point::new((x.wrapping_sub(rushed) & 511) - 32, y), STREAK.picture(0));
        }
        let shown =
            |place: i16, step| (place.wrapping_sub(shot.behind.unseen(step)) as u16 >> 3) as i16;
        let x = ((shown(self.life, self.life_step) >> 1) + SCREEN_WIDTH + 48) & (LIFE_ROUND - 1);
        if x < SCREEN_WIDTH + 16 && !indoors.contains(&(x - 8)) {
            let (sheet, y) = (&LIFE[scenery as usize], SCENERY[scenery as usize].life.y);
            self.life_slot.draw(
                frame,
                LIFE_SLOT.home,
                (sheet, shot.time >> 3 & 3),
                Point::new(x - 16, y),
            );
        }
        // In halves of a pixel, so that the depths move at 1, 1.5 and 2 times the weather's speed.
        let halves = Point::new(shown(self.blown.x, self.step.x), shown(self.blown.y, self.step.y));
        let sheet = &WEATHER[scenery as usize];
        let pictures = [0, 1, 2 + (shot.time >> 4 & 1)];
        for ((particles, picture), speed) in DEPTHS.iter().zip(pictures).zip(2..) {
            if !has_time_to_decorate(&frame.sprites) {
                return;
            }
            let moved =
                Point::new(halves.x.wrapping_mul(speed) >> 2, halves.y.wrapping_mul(speed) >> 2);
            draw_depth(&mut frame.sprites, particles, sheet.picture(picture), moved, &indoors, top);
        }
    }
}

#[inline(never)]
fn draw_depth(
    sprites: &mut SpriteList,
    particles: &[(i16, i16)],
    sprite: Sprite,
    moved: Point,
    indoors: &Range<i16>,
    top: i16,
) {
    let place =
        |&(x, y): &(i16, i16)| Point::new(((x + moved.x) & 511) - 8, ((y + moved.y) & 255) - 8);
    let top = if top == 0 { -8 } else { top };
    sprites.extend(
        particles
            .iter()
            .map(place)
            .filter(|at| at.y >= top && !indoors.contains(&at.x))
            .map(|at| (at, sprite)),
    );
}
