//! Dust, sparkles and debris.

use super::Shot;
use crate::{
    art::run::{DEBRIS, DUST, SPARKLE},
    gfx::{Point, SpriteList},
};
use heapless::Deque;

/// So few that no line of the picture runs out of sprites.
const MOST: usize = 6;
const LIFE_TICKS: u16 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Dust,
    Sparkle,
    /// Thrown up, and pulled down.
    Debris,
}

#[derive(Clone, Copy, Debug)]
struct Effect {
    kind: Kind,
    /// Pixels a tick along the course.
    drift: i8,
    /// On the course.
    at: Point,
    born: u16,
}

/// Each is a function of its age, so a tick has nothing to move.
#[derive(Debug, Default)]
pub struct Effects {
    alive: Deque<Effect, MOST>,
    time: u16,
}

impl Effects {
    #[inline]
    pub fn tick(&mut self) {
        self.time = self.time.wrapping_add(1);
        if self
            .alive
            .front()
            .is_some_and(|oldest| self.time.wrapping_sub(oldest.born) >= LIFE_TICKS)
        {
            self.alive.pop_front();
        }
    }

    /// The oldest gives way if there is no room.
    #[inline(never)]
    pub fn add(&mut self, kind: Kind, at: Point, drift: i8) {
        if self.alive.is_full() {
            self.alive.pop_front();
        }
        let _has_room = self.alive.push_back(Effect { kind, drift, at, born: self.time });
    }

    #[inline(never)]
    pub fn draw(&self, sprites: &mut SpriteList, shot: &Shot) {
        for effect in &self.alive {
            let age = self.time.wrapping_sub(effect.born);
            if age >= LIFE_TICKS {
                continue;
            }
            let ticks = age as i16;
            let x = effect.at.x.wrapping_sub(shot.camera) + ticks * i16::from(effect.drift);
            let (sheet, picture, drop) = match effect.kind {
                Kind::Dust => (&DUST, age / 4, 0),
                Kind::Sparkle => (&SPARKLE, age / 4, -ticks / 2),
                Kind::Debris => (&DEBRIS, age / 4 % 2, (ticks * (ticks - 4)) >> 2),
            };
            let (at, sprite) =
                sheet.place(picture, Point::new(x, effect.at.y + drop - shot.shake), false);
            sprites.push(at, sprite);
        }
    }
}
