//! The room that the wolf is in: its ground, and all that foes can see and touch.

mod grid;
mod ground;
mod plans;
mod scent;

use super::{
    floor::Shape,
    foes::Breed,
    shots::{Bolt, Look},
    space::{Angle, Square, Vector},
};
use crate::dice::{Dice, Seed};
pub use grid::Grid;
pub use ground::{Gait, Ground};
use heapless::Vec;
pub use plans::{Area, Difficulty, Offer, PLANS, Plan};
pub use scent::Scent;

/// The most hostile shots in the air.
pub const MOST_BOLTS: usize = 26;

bitflags::bitflags! {
    /// What was heard in a tick.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Noises: u32 {
        const HURT = 1 << 0;
        const ITEM = 1 << 1;
        const SECRET = 1 << 2;
        const BLAST = 1 << 3;
        const ROAR = 1 << 4;
        const DOOR_OPEN = 1 << 5;
        const DOOR_SHUT = 1 << 6;
        const HEART = 1 << 7;
        const KEY = 1 << 8;
        const COIN = 1 << 9;
        const DENIED = 1 << 10;
        const KILL = 1 << 11;
        const BEAM = 1 << 12;
        const HIT = 1 << 13;
        const BOLT = 1 << 14;
        const FUSE = 1 << 15;
        const SLOW = 1 << 16;
        const SPIT = 1 << 17;
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum PuffKind {
    #[default]
    Smoke,
    Splash,
    Blast,
}

/// A moment's smoke, which harms nothing.
#[derive(Clone, Copy, Debug, Default, Hash)]
#[repr(C)]
pub struct Puff {
    pub at: Vector,
    pub kind: PuffKind,
    /// Ticks left.
    pub life: u8,
}

impl Puff {
    pub const LIFE: u8 = 16;
}

#[derive(Clone, Debug, Hash)]
pub struct Arena {
    pub dice: Dice,
    /// Where the wolf is.
    pub quarry: Vector,
    pub noises: Noises,
    /// Ticks for which the picture still shakes.
    pub shake: u8,
    /// The floor's number, from 1.
    pub depth: u8,
    pub shape: Shape,
    /// Where prizes fall.
    pub middle: Square,
    /// Foes that others have called up in this tick.
    pub births: Vec<(Breed, Vector), 4, u8>,
    pub puffs: [Puff; 6],
    next_puff: u8,
    pub bolts: Vec<Bolt, MOST_BOLTS, u8>,
    pub grid: Grid,
    pub scent: Scent,
}

impl Default for Arena {
    #[inline(always)]
    fn default() -> Self {
        Self {
            dice: Dice::new(Seed::default()),
            quarry: Vector::ZERO,
            noises: Noises::empty(),
            shake: 0,
            depth: 1,
            shape: Shape::default(),
            middle: Square::default(),
            births: Vec::new(),
            puffs: [Puff::default(); _],
            next_puff: 0,
            bolts: Vec::new(),
            grid: Grid::default(),
            scent: Scent::default(),
        }
    }
}

impl Arena {
    /// Makes it a bare room with nothing in the air.
    #[inline(never)]
    pub fn clear(&mut self, shape: Shape) {
        self.shape = shape;
        self.grid.clear(shape);
        self.scent.forget();
        self.bolts.clear();
        self.births.clear();
        (self.puffs, self.next_puff, self.shake) = ([Puff::default(); _], 0, 0);
    }

    /// Replaces the oldest puff.
    #[inline(never)]
    pub fn puff(&mut self, kind: PuffKind, at: Vector) {
        let (this, next) = (self.next_puff, self.next_puff + 1);
        if let Some(puff) = self.puffs.get_mut(usize::from(this)) {
            *puff = Puff { at, kind, life: Puff::LIFE };
        }
        self.next_puff = if usize::from(next) < self.puffs.len() { next } else { 0 };
    }

    /// Fires `count` bolts, `apart` steps from each other, around `aim`. Deeper floors' are faster.
    #[inline(never)]
    pub fn volley(&mut self, at: Vector, aim: Angle, count: u8, apart: i8) {
        let (speed, look) =
            (21 + self.depth + self.depth / 2, if count > 4 { Look::BigBolt } else { Look::Bolt });
        let mut angle = aim.turned(-((count as i8 - 1) * apart / 2));
        for _ in 0..count {
            let _a_full_sky_spares_the_wolf =
                self.bolts.push(Bolt { at, velocity: angle.times(speed), life: 150, look });
            angle = angle.turned(apart);
        }
        self.noises |= Noises::BOLT;
    }

    /// Marks the ground where ice is about to fall.
    pub fn mark(&mut self, at: Vector) {
        let mark = Bolt { at, velocity: Vector::ZERO, life: Bolt::WARNING, look: Look::Mark };
        let _a_full_sky_spares_the_wolf = self.bolts.push(mark);
    }

    pub fn summon(&mut self, breed: Breed, at: Vector) {
        let _enough_for_one_tick = self.births.push((breed, at));
    }

    /// Open ground three or four squares from the wolf, if one try finds some.
    #[inline(never)]
    pub fn lurking_place(&mut self) -> Option<Vector> {
        let roll = self.dice.roll();
        let way = Angle(roll as u8).times(56 + (roll >> 8 & 15) as u8);
        let place = self.quarry + Vector::new(way.x << 4, way.y << 4);
        let open = place.x > 0 && place.y > 0 && !self.grid.at(place).stops(Gait::Feet);
        open.then(|| place.square().centre())
    }
}
