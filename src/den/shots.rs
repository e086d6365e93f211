//! Things in the air: the wolves' shots, and the bolts of their foes.

use super::{
    foes::Breed,
    space::{Angle, Side, Vector},
};

/// The most shots that the wolves have in the air: one for each bit of a lane.
pub const MOST_SHOTS: usize = 16;

/// The pictures of `res/den/shots.png` and then of `effects.png`, in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Look {
    Splinter,
    #[default]
    Shard,
    BigShard,
    Orb,
    Ring,
    Hail,
    Flake,
    Wisp,
    Star,
    Bubble,
    Lance,
    Halo,
    Boomerang,
    Seeker,
    Crystal,
    Spark,
    BeamAcross,
    BeamUpright,
    IceAcross,
    IceUpright,
    Bolt,
    BoltPulse,
    BigBolt,
    Mark,
    ClawAcross,
    ClawUpright,
    Sleet,
    Flame,
    Pebble,
    Snowball,
    FirePatch,
    FrostPatch,
    Web,
    Blade,
    SeekingFlame,
    Thorn,
    Stars,
    Clang,
    Bite,
    Ward,
}

impl Look {
    /// That of a weaker shot.
    #[must_use]
    pub const fn lesser(self) -> Self {
        match self {
            Self::BeamAcross | Self::IceAcross | Self::ClawAcross => self,
            _ => Self::Splinter,
        }
    }

    /// The same, flying this way. A beam has no slanted picture, and is then a row of beads.
    #[must_use]
    pub const fn flying(self, aim: Angle) -> Self {
        match (self, aim.side()) {
            (_, Some(Side::East | Side::West)) => self,
            (Self::BeamAcross, Some(_)) => Self::BeamUpright,
            (Self::IceAcross, Some(_)) => Self::IceUpright,
            (Self::ClawAcross, Some(_)) => Self::ClawUpright,
            (Self::BeamAcross, None) => Self::Orb,
            (Self::IceAcross, None) => Self::Crystal,
            (round, _) => round,
        }
    }
}

bitflags::bitflags! {
    /// What a shot does besides flying straight and hitting once.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Quirks: u32 {
        const PIERCE = 1 << 0;
        const HOMING = 1 << 1;
        /// Breaks into two splinters at its first hit.
        const SPLIT = 1 << 2;
        /// Stops bolts.
        const SHIELD = 1 << 3;
        /// Halves a foe's pace.
        const FROST = 1 << 4;
        /// Explodes where it ends.
        const BLAST = 1 << 5;
        /// Made by another shot or by an item, so that its hits set nothing off.
        const ECHO = 1 << 6;
        /// Flies over rocks.
        const SOAR = 1 << 7;
        /// Turns back to the wolf.
        const RETURN = 1 << 8;
        /// Hits harder with each foe that it passes through.
        const GROW = 1 << 9;
        /// Sends the bolts that it stops back.
        const REFLECT = 1 << 10;
        /// What it kills bursts into flakes.
        const SHATTER = 1 << 11;
        /// Stops a foe altogether.
        const FREEZE = 1 << 12;
        /// Its explosion throws sparks.
        const CLUSTER = 1 << 13;
        /// The last of a burst is a bomb.
        const COMET = 1 << 14;
        /// It has turned back.
        const HOMEWARD = 1 << 15;
        /// Sets a foe alight.
        const BURN = 1 << 16;
        /// Bounces off walls and rocks.
        const BOUNCE = 1 << 17;
        /// Hits harder the further it has flown.
        const SWELL = 1 << 18;
        /// Knocks a foe back, and may daze it.
        const HEAVY = 1 << 19;
        /// Hits half as hard again at close range.
        const CLOSE = 1 << 20;
        /// Each attack goes backwards too.
        const REAR = 1 << 21;
        /// Each attack goes to both sides too.
        const FLANKS = 1 << 22;
        /// Every fourth attack explodes.
        const FOURTH_BLASTS = 1 << 23;
        /// Every fourth attack hits three times as hard.
        const FOURTH_CRUSHES = 1 << 24;
    }
}

#[derive(Clone, Copy, Debug, Default, Hash)]
#[repr(C)]
pub struct Shot {
    pub at: Vector,
    pub velocity: Vector,
    pub quirks: Quirks,
    /// A bit for each foe that it has hit.
    pub struck: u16,
    pub damage: i16,
    /// Ticks left.
    pub life: u8,
    pub look: Look,
}

impl Shot {
    /// Turns a boomerang round, to hit all that it has hit once more.
    pub fn turn_back(&mut self) {
        self.quirks.toggle(Quirks::RETURN | Quirks::HOMEWARD);
        (self.velocity, self.struck) = (-self.velocity, 0);
    }

    /// Bounces off what it has met `across` or down its way, to hit all that it has hit once more.
    pub fn bounce(&mut self, across: bool) {
        let Vector { x, y } = self.velocity;
        self.at = self.at - self.velocity - self.velocity;
        self.velocity = if across { Vector::new(-x, y) } else { Vector::new(x, -y) };
        self.struck = 0;
    }

    /// Sends a boomerang back early, from a wall. Returns whether it was one.
    pub fn rebound(&mut self) -> bool {
        let returns = self.quirks.contains(Quirks::RETURN);
        if returns {
            self.turn_back();
            self.at = self.at + self.velocity + self.velocity;
        }
        returns
    }
}

/// The first two lie on the ground as a warning, and hurt only at their end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Hash)]
#[repr(u8)]
pub enum BoltKind {
    /// Ice or a snowball is about to fall here.
    Hail,
    /// A thorn is about to burst out here.
    Thorn,
    Plain,
    Big,
    /// It leaves a web where it ends.
    Web,
    /// It turns back at half its life.
    Returning,
    Seeking,
}

impl BoltKind {
    #[inline(always)]
    pub fn is_mark(self) -> bool {
        self <= Self::Thorn
    }

    /// Ticks that it lasts: an even number.
    pub const fn life(self) -> u8 {
        match self {
            Self::Hail => 50,
            Self::Thorn => 34,
            Self::Web => 56,
            Self::Returning => 2 * Bolt::TURNING_POINT,
            Self::Plain | Self::Big | Self::Seeking => 150,
        }
    }
}

/// A hostile shot.
#[derive(Clone, Copy, Debug, Hash)]
#[repr(C)]
pub struct Bolt {
    pub at: Vector,
    pub velocity: Vector,
    /// Ticks left: an even number.
    pub life: u8,
    pub kind: BoltKind,
    /// Whose it is, for the summary to name.
    pub owner: Option<Breed>,
}

impl Bolt {
    /// The ticks of life at which one that returns does so.
    pub const TURNING_POINT: u8 = 56;
}
