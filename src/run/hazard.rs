//! Creatures, sharp things, and what the chasers throw.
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
    /// Rolls towards the wolf.
    Scarab,
    /// Swoops down to its perch and up again.
    Bat,
    /// Toboggans towards the wolf.
    Penguin,
    /// Leaps from a pit, and is at its highest as the wolf passes.
    Fish,
    /// Charges at the last moment, and is too tall for a careless hop.
    Ram,
    /// Circles its perch.
    Wisp,
    Thorns,
    /// Flung over the wolf from behind.
    Snowball,
    /// The sandworm itself, which leaps over the wolf and turns on it.
    WormHead,
    /// A hump of the sandworm's back.
    Coil,
    /// Drops as an icicle does.
    Rock,
    /// The great owl itself, in a dive.
    Owl,
    /// Flies level, at the wolf.
    Feather,
    /// The jaws of a chaser that darts from behind to a marked spot.
    Lunge,
    /// The cave-in's boulder, which bounds over the wolf and buries itself in front.
    Boulder,
    /// Hovers where the next prey would be, and has a back full of spines.
    Hornet,
}

/// Up to 6 pixels either way, and once round in 128 pixels of approach.
#[inline]
pub(super) fn wave(ahead: i16) -> i16 {
    static TURN: [i8; 16] = [0, 2, 4, 5, 6, 5, 4, 2, 0, -2, -4, -5, -6, -5, -4, -2];
    TURN[usize::from((ahead >> 3) as u8 & 15)].into()
}

impl Hazard {
    /// Nearer than this, a frog stays down.
    const FROG_SETTLES: i16 = 56;
    /// An icicle lets go at this distance, and has struck at the next.
    pub const ICICLE_DROPS: i16 = 204;
    pub const ICICLE_STRIKES: i16 = 100;

    pub const RAM_CHARGES: i16 = 72;
    pub const SNOWBALL_LANDS: i16 = 120;
    /// A coil begins to rise at this distance, and is up at the next.
    const WORM_STIRS: i16 = 200;
    const WORM_IS_UP: i16 = 136;

    /// The middle of its lower edge, from the middle of its column's perch, when that lies `ahead`
    /// pixels in front of the wolf.
    #[inline]
    pub fn foot(self, ahead: i16) -> Point {
        let square = |value: i16| value.wrapping_mul(value);
        match self {
            Self::Frog => {
                let phase = (ahead - Self::FROG_SETTLES).max(0) & 127;
                Point::new(0, -((phase * (72 - phase)) >> 6).max(0))
            }
            // It stays over its own column, as the next may be rock.
            Self::LowBee => Point::new(ahead.clamp(-48, 48) >> 3, wave(ahead) / 2 - 8),
            Self::HighBee => Point::new(ahead.clamp(-48, 48) >> 3, wave(ahead) - 40),
            Self::Icicle | Self::Rock => {
                let whole = Self::ICICLE_DROPS - Self::ICICLE_STRIKES;
                let fallen = (Self::ICICLE_DROPS - ahead).clamp(0, whole);
                Point::new(0, (fallen * fallen - whole * whole) >> 6)
            }
            Self::Scarab => Point::new(ahead.clamp(-32, 152) >> 2, 0),
            Self::Bat => Point::new(ahead >> 2, -8 - (square(ahead >> 1) >> 6).min(64)),
            Self::Penguin => Point::new(ahead.clamp(-24, 136) >> 1, 0),
            Self::Fish => {
                let from_top = ((ahead + 64) & 127) - 64;
                Point::new(from_top >> 2, (square(from_top) >> 6) - 8)
            }
            Self::Ram => Point::new(ahead.clamp(-16, Self::RAM_CHARGES) >> 1, 0),
            Self::Wisp => Point::new(2 * wave(ahead), -8 - wave(ahead + 32)),
            Self::Thorns | Self::WormHead | Self::Lunge | Self::Boulder => Point::new(0, 0),
            Self::Hornet => Point::new(0, wave(ahead) / 2 - 8),
            Self::Snowball => {
                let flight = (ahead - Self::SNOWBALL_LANDS).clamp(0, 176);
                Point::new(-2 * flight - (flight >> 1), -((flight * (272 - flight)) >> 7))
            }
            Self::Coil => {
                Point::new(0, ahead.clamp(Self::WORM_IS_UP, Self::WORM_STIRS) - Self::WORM_IS_UP)
            }
            Self::Owl => Point::new(ahead >> 2, -6 - (square(ahead >> 1) >> 6)),
            Self::Feather => Point::new(ahead >> 1, -8),
        }
    }

    /// Whether a wolf that lands on it in HUNT bounces. All else is sharp.
    #[inline]
    pub const fn is_prey(self) -> bool {
        !matches!(self, Self::Icicle | Self::Thorns | Self::Feather | Self::Hornet)
    }

    /// Whether it is a chaser in person.
    #[inline]
    pub const fn is_chaser(self) -> bool {
        matches!(self, Self::WormHead | Self::Owl | Self::Lunge | Self::Boulder)
    }

    /// Half the width, and the height, of what hurts: well inside the picture.
    #[inline]
    pub const fn size(self) -> Point {
        match self {
            Self::Frog => Point::new(7, 13),
            Self::LowBee | Self::HighBee => Point::new(6, 11),
            Self::Icicle => Point::new(4, 19),
            Self::Scarab => Point::new(9, 16),
            Self::Bat => Point::new(8, 12),
            Self::Penguin => Point::new(11, 11),
            Self::Fish | Self::Thorns => Point::new(8, 14),
            Self::Ram => Point::new(11, 26),
            Self::Wisp => Point::new(7, 12),
            Self::Snowball => Point::new(11, 22),
            Self::WormHead => Point::new(12, 36),
            Self::Coil => Point::new(12, 16),
            Self::Rock => Point::new(11, 20),
            Self::Owl => Point::new(12, 28),
            Self::Feather => Point::new(10, 6),
            Self::Lunge => Point::new(12, 28),
            Self::Boulder => Point::new(14, 28),
            Self::Hornet => Point::new(7, 12),
        }
    }
}
