//! The room that the wolf is in: its ground, and all that foes can see and touch.

mod bolts;
mod grid;
mod ground;
mod hazards;
mod plans;
mod scent;

use super::{
    floor::Shape,
    foes::{Breed, Foe},
    shots::{Bolt, BoltKind},
    space::{Angle, Square, Vector},
};
use crate::dice::{Dice, Seed};
pub use grid::Grid;
pub use ground::{Gait, Ground};
use heapless::Vec;
pub use plans::{Area, Difficulty, MOST_FOE_TILES, Offer, PLANS, Plan};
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
        const POUNCE = 1 << 18;
        const CHOMP = 1 << 19;
        const CLANG = 1 << 20;
        const SNARE = 1 << 21;
        const IGNITE = 1 << 22;
        const WARD = 1 << 23;
        const BOSS_DOWN = 1 << 24;
        const HEARTBEAT = 1 << 25;
        const GALE = 1 << 26;
        const USE = 1 << 27;
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum PuffKind {
    #[default]
    Smoke,
    Splash,
    Blast,
    /// Smoke with flying chips.
    Burst,
    /// The chips of a hit.
    Chips,
    Clang,
    Bite,
    Thorn,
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

/// A foe that has just died, and is thrown away from the wolf. It harms nothing.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Body {
    pub at: Vector,
    pub breed: Breed,
    pub flies_west: bool,
    /// Ticks left.
    pub life: u8,
}

impl Body {
    pub const LIFE: u8 = 24;
    pub const BOSS_LIFE: u8 = 48;
    const NONE: Self = Self { at: Vector::ZERO, breed: Breed::ALL[0], flies_west: false, life: 0 };
}

/// A ring of light that spreads from a great moment, and harms nothing.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Wave {
    pub at: Vector,
    /// Ticks left.
    pub life: u8,
}

impl Wave {
    pub const LIFE: u8 = 24;
}

#[derive(Clone, Debug, Hash)]
pub struct Arena {
    /// The fight's own, which decide no room and no loot.
    pub dice: Dice,
    /// Where the wolf is, and how it is moving.
    pub quarry: Vector,
    pub quarry_velocity: Vector,
    /// What is added to the wolves' running.
    pub wind: Vector,
    /// What a burning foe loses twice a second.
    pub burn: i16,
    /// The foe whose turn it is, and so whose bolts are fired.
    pub attacker: Option<Breed>,
    /// The living foes but one.
    pub company: u8,
    /// Whether a foe follows the scent.
    pub hunted: bool,
    /// Whether a foe has just healed the others.
    pub mending: bool,
    /// Whether a bolt that seeks or returns has been fired in this room.
    pub steered_bolts: bool,
    /// Ticks for which everything stands still, so that a blow is felt.
    pub hit_stop: u8,
    /// The braziers, and how many of them are out.
    pub braziers: Vec<Square, 4, u8>,
    pub unlit: u8,
    pub noises: Noises,
    /// Ticks for which the picture still shakes.
    pub shake: u8,
    /// The floor's number, from 1.
    pub depth: u8,
    pub shape: Shape,
    /// Where prizes fall.
    pub middle: Square,
    /// The way down to the next floor, a Vault or a Skirmish, if one is open.
    pub stairs: Option<Square>,
    /// Foes that others have called up in this tick.
    pub births: Vec<(Breed, Vector), 4, u8>,
    pub puffs: [Puff; 6],
    next_puff: u8,
    /// The latest first.
    pub bodies: [Body; 2],
    pub wave: Wave,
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
            quarry_velocity: Vector::ZERO,
            wind: Vector::ZERO,
            burn: 0,
            attacker: None,
            company: 0,
            hunted: false,
            mending: false,
            steered_bolts: false,
            hit_stop: 0,
            braziers: Vec::new(),
            unlit: 0,
            noises: Noises::empty(),
            shake: 0,
            depth: 1,
            shape: Shape::default(),
            middle: Square::default(),
            stairs: None,
            births: Vec::new(),
            puffs: [Puff::default(); _],
            next_puff: 0,
            bodies: [Body::NONE; _],
            wave: Wave::default(),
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
        (self.shape, self.stairs) = (shape, None);
        self.grid.clear(shape);
        self.scent.forget();
        self.calm();
        self.braziers.clear();
        (self.unlit, self.hit_stop, self.hunted, self.steered_bolts) = (0, 0, false, false);
        (self.puffs, self.next_puff, self.shake) = ([Puff::default(); _], 0, 0);
        (self.bodies, self.wave) = ([Body::NONE; _], Wave::default());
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

    pub fn throw_body(&mut self, foe: &Foe) {
        let life = if foe.breed.is_boss() { Body::BOSS_LIFE } else { Body::LIFE };
        let body =
            Body { at: foe.at, breed: foe.breed, flies_west: foe.at.x < self.quarry.x, life };
        self.bodies = [body, self.bodies[0]];
    }

    pub const fn send_wave(&mut self, at: Vector) {
        self.wave = Wave { at, life: Wave::LIFE };
    }

    /// Ends whatever the foes have set going.
    pub fn calm(&mut self) {
        self.bolts.clear();
        self.births.clear();
        (self.wind, self.mending) = (Vector::ZERO, false);
    }

    /// Shows that a blow has glanced off.
    #[inline(never)]
    pub fn clang(&mut self, at: Vector) {
        self.puff(PuffKind::Clang, at);
        self.noises |= Noises::CLANG;
    }

    /// Where the wolf will be after some ticks, if it runs on.
    #[inline(never)]
    pub fn quarry_after(&self, ticks: u8) -> Vector {
        let (Vector { x, y }, ticks) = (self.quarry_velocity, i16::from(ticks));
        self.quarry + Vector::new(x * ticks, y * ticks)
    }

    /// Marks the ground that the wolf will be on when the mark is struck, if it runs on.
    pub fn mark_ahead(&mut self, kind: BoltKind) {
        self.mark(kind, self.quarry_after(kind.life()));
    }

    /// The middle of a place's square, if a foe could stand there.
    pub fn open_ground(&self, place: Vector) -> Option<Vector> {
        let open = place.x > 0 && place.y > 0 && !self.grid.at(place).stops(Gait::Feet);
        open.then(|| place.square().centre())
    }

    pub fn summon(&mut self, breed: Breed, at: Vector) {
        let _enough_for_one_tick = self.births.push((breed, at));
    }

    /// Open ground three or four squares from the wolf, if one try finds some.
    #[inline(never)]
    pub fn lurking_place(&mut self) -> Option<Vector> {
        let roll = self.dice.roll();
        let way = Angle(roll as u8).times(56 + (roll >> 8 & 15) as u8);
        self.open_ground(self.quarry + Vector::new(way.x << 4, way.y << 4))
    }
}
