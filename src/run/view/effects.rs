//! Dust, sparkles and debris.

use super::Shot;
use crate::{
    art::run::{DEBRIS, DUST, SPARKLE},
    gfx::{Point, SpriteList},
};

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
        sprites.extend(self.ring.iter().filter(|effect| effect.ticks_left != 0).map(|effect| {
            let age = LIFE_TICKS - effect.ticks_left;
            let at = Point::new(effect.at.x.wrapping_sub(shot.camera), effect.at.y - shot.shake);
            let ticks = age as i16;
            match effect.kind {
                Kind::Dust => DUST.place(age / 4, at, false),
                Kind::Sparkle => SPARKLE.place(age / 4, at.offset(0, -(ticks >> 1)), false),
                Kind::Debris => {
                    DEBRIS.place(age / 4 % 2, at.offset(0, (ticks * (ticks - 4)) >> 2), false)
                }
            }
        }));
    }
}
