//! Dust, sparkles and debris, and the points that a wolf leaves behind it.

use super::{Shot, hud::spell_large};
use crate::{
    art::{
        common::FONT,
        run::{DEBRIS, DUST, SHARD, SPARKLE},
    },
    ui::panel::glyph_sprite,
};
use rimekit::gfx::{Point, Sprite, SpriteList, text};

const MOST: usize = 8;
const LIFE_TICKS: u16 = 16;
const NUMBER_TICKS: u8 = 30;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Dust,
    Sparkle,
    /// Thrown up, and pulled down.
    Debris,
    /// The same, of ice.
    Shard,
}

/// Each kind's sprite at each age, from where it began.
static LOOKS: [[(Point, Sprite); LIFE_TICKS as usize]; 4] = {
    let mut looks = [[DUST.place(0, Point::new(0, 0), false); _]; _];
    let mut age = 0;
    while age < LIFE_TICKS {
        let (ticks, place) = (age as i16, age as usize);
        looks[Kind::Dust as usize][place] = DUST.place(age / 4, Point::new(0, 0), false);
        looks[Kind::Sparkle as usize][place] =
            SPARKLE.place(age / 4, Point::new(0, -(ticks >> 1)), false);
        looks[Kind::Debris as usize][place] =
            DEBRIS.place(age / 4 % 2, Point::new(0, (ticks * (ticks - 4)) >> 2), false);
        looks[Kind::Shard as usize][place] =
            SHARD.place(0, Point::new(0, (ticks * (ticks - 16)) >> 1), age & 4 != 0);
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
    /// The number's digits, the height on the course that it began at, and its ticks left.
    number: ([u8; 3], i16, u8),
}

impl Effects {
    #[inline]
    pub fn tick(&mut self) {
        for effect in self.ring.iter_mut().filter(|effect| effect.ticks_left != 0) {
            effect.ticks_left -= 1;
            effect.at.x = effect.at.x.wrapping_add(effect.drift.into());
        }
        self.number.2 = self.number.2.saturating_sub(1);
    }

    /// The oldest gives way if there is no room.
    #[inline(never)]
    pub fn add(&mut self, kind: Kind, at: Point, drift: i8) {
        self.ring[usize::from(self.next) % MOST] =
            Effect { at, ticks_left: LIFE_TICKS, drift, kind };
        self.next = self.next.wrapping_add(1);
    }

    /// One for each drift.
    pub fn scatter(&mut self, kind: Kind, at: Point, drifts: &[i8]) {
        for &drift in drifts {
            self.add(kind, at.offset(0, i16::from(drift & 3) * 3 - 4), drift);
        }
    }

    /// Shows points won, at a height on the course.
    pub fn count(&mut self, points: u16, height: i16) {
        self.number = (text::decimal(points.min(999), b' '), height, NUMBER_TICKS);
    }

    /// It drifts back from under the wolf, where it hides nothing that is still to come.
    #[inline(never)]
    pub fn draw_number(&self, sprites: &mut SpriteList, shot: &Shot) {
        if let (digits, height, left @ 1..) = self.number {
            let drifted = i16::from(NUMBER_TICKS - left).min(20);
            let at = Point::new(shot.wolf_x - 20 - drifted, height - shot.corner.y);
            sprites.push(at.offset(-8, 4), glyph_sprite(FONT.glyph(b'+')));
            spell_large(sprites, digits.trim_ascii_start(), at);
        }
    }

    /// Two wolves leave their lines room for only half of them.
    #[inline(never)]
    pub fn draw(&self, sprites: &mut SpriteList, is_halved: bool, shot: &Shot) {
        for effect in &self.ring[..MOST >> u8::from(is_halved)] {
            if effect.ticks_left != 0 {
                let look = &LOOKS[effect.kind as usize]
                    [usize::from((LIFE_TICKS - effect.ticks_left) % LIFE_TICKS)];
                sprites.push(shot.place(effect.at).offset(look.0.x, look.0.y), look.1);
            }
        }
    }
}
