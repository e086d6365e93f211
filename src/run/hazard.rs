//! Frogs, bees and icicles.
//!
//! Each moves by how far ahead of the wolf it is, never by the clock. So it always meets the wolf
//! in the same way, and one proof covers every meeting.

use rimekit::gfx::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hazard {
    /// Hops on the spot, and sits when the wolf is near.
    Frog,
    /// Must be jumped.
    LowBee,
    /// Must be run under.
    HighBee,
    /// Drops in front of the wolf and sticks in the ground.
    Icicle,
}

/// One turn of a bee's bobbing, a step for each 8 pixels of approach.
static BOB: [i8; 16] = [0, 2, 4, 5, 6, 5, 4, 2, 0, -2, -4, -5, -6, -5, -4, -2];

impl Hazard {
    /// Nearer than this, a frog stays down.
    pub const FROG_SETTLES: i16 = 56;
    /// An icicle lets go at this distance, and has struck at the next.
    pub const ICICLE_DROPS: i16 = 204;
    pub const ICICLE_STRIKES: i16 = 100;

    /// The middle of its lower edge, from the middle of its column's ground, when that lies `ahead`
    /// pixels in front of the wolf.
    #[inline]
    pub fn foot(self, ahead: i16) -> Point {
        let bob = || i16::from(BOB[usize::from((ahead >> 3) as u8 & 15)]);
        match self {
            Self::Frog => {
                let phase = (ahead - Self::FROG_SETTLES).max(0) & 127;
                Point::new(0, -((phase * (72 - phase)) >> 6).max(0))
            }
            Self::LowBee => Point::new(ahead >> 3, bob() / 2 - 8),
            Self::HighBee => Point::new(ahead >> 3, bob() - 40),
            Self::Icicle => {
                let whole = Self::ICICLE_DROPS - Self::ICICLE_STRIKES;
                let fallen = (Self::ICICLE_DROPS - ahead).clamp(0, whole);
                Point::new(0, (fallen * fallen - whole * whole) >> 6)
            }
        }
    }

    /// Half the width, and the height, of what hurts: well inside the picture.
    #[inline]
    pub const fn size(self) -> Point {
        match self {
            Self::Frog => Point::new(7, 13),
            Self::LowBee | Self::HighBee => Point::new(6, 11),
            Self::Icicle => Point::new(4, 19),
        }
    }
}
