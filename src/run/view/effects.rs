//! Dust, sparkles and debris.

use super::Shot;
use crate::art::run::{DEBRIS, DUST, SPARKLE};
use rimekit::gfx::{Point, Sprite, SpriteList};

/// So few that no line of the picture runs out of sprites.
const MOST: usize = 4;
const LIFE_TICKS: u16 = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Dust,
    Sparkle,
    /// Thrown up, and pulled down.
    Debris,
}

/// Each kind's sprite at each age, from where it began.
static LOOKS: [[(Point, Sprite); LIFE_TICKS as usize]; 3] = {
    let mut looks = [[DUST.place(0, Point::new(0, 0), false); _]; _];
    let mut age = 0;
    while age < LIFE_TICKS {
        let (ticks, place) = (age as i16, age as usize);
        looks[Kind::Dust as usize][place] = DUST.place(age / 4, Point::new(0, 0), false);
        looks[Kind::Sparkle as usize][place] =
            SPARKLE.place(age / 4, Point::new(0, -(ticks >> 1)), false);
        looks[Kind::Debris as usize][place] =
            DEBRIS.place(age / 4 % 2, Point::new(0, (ticks * (ticks - 4)) >> 2), false);
        age += 1;
    }
    looks
};

#[derive(Clone, Copy, Debug, Default)]
struct Effect {
    /// On the course.
    at: Point,
    ticks_left: u16,
    /// Pixels a tick along the course.
    drift: i8,
    kind: Kind,
}

#[derive(Debug, Default)]
pub struct Effects {
    ring: [Effect; MOST],
    next: u8,
}

impl Effects {
    #[inline]
    pub fn tick(&mut self) {
        for effect in self.ring.iter_mut().filter(|effect| effect.ticks_left != 0) {
            effect.ticks_left -= 1;
            effect.at.x = effect.at.x.wrapping_add(effect.drift.into());
        }
    }

    /// The oldest gives way if there is no room.
    #[inline]
    pub fn add(&mut self, kind: Kind, at: Point, drift: i8) {
        self.ring[usize::from(self.next) % MOST] =
            Effect { at, ticks_left: LIFE_TICKS, drift, kind };
        self.next = self.next.wrapping_add(1);
    }

    #[inline(never)]
    pub fn draw(&self, sprites: &mut SpriteList, shot: &Shot) {
        for effect in &self.ring {
            if effect.ticks_left != 0 {
                let look = &LOOKS[effect.kind as usize]
                    [usize::from((LIFE_TICKS - effect.ticks_left) % LIFE_TICKS)];
                let at =
                    Point::new(effect.at.x.wrapping_sub(shot.camera), effect.at.y - shot.shake);
                sprites.push(at.offset(look.0.x, look.0.y), look.1);
            }
        }
    }
}
