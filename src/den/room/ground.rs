//! What a square of a room is made of.

/// What something that moves is stopped by. These are the high bits of [`Ground`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Gait {
    /// A wolf on foot, who may step into harm and out of the room.
    Paws = 0x10,
    /// A foe on foot.
    Feet = 0x20,
    Shot = 0x40,
    Wings = 0x80,
}

/// The high bits say whom it stops, so that a test is one AND.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Ground {
    #[default]
    Floor = 0x00,
    Rubble = 0x01,
    Ashes = 0x02,
    Moss = 0x03,
    Bones = 0x04,
    Pedestal = 0x05,
    Altar = 0x06,
    Idol = 0x07,
    Stairs = 0x08,
    /// They grab a wolf that steps on them, and are then a snare.
    Roots = 0x09,
    Snare = 0x0A,
    Web = 0x0B,
    Ice = 0x0C,
    Spikes = 0x20,
    Pit = 0x30,
    Fire = 0x60,
    BlueFire = 0x61,
    Rock = 0x70,
    Boulder = 0x71,
    /// A rock that hides a prize.
    MarkedRock = 0x72,
    Block = 0x73,
    /// One that is out dims the room. `Arena::is_dark` says when that shields a boss.
    Brazier = 0x74,
    LitBrazier = 0x75,
    Doorway = 0xE0,
    Wall = 0xF0,
}

impl Ground {
    #[inline(always)]
    pub const fn stops(self, gait: Gait) -> bool {
        self as u8 & gait as u8 != 0
    }

    /// A wolf that flies is stopped only by what stops both paws and wings.
    #[inline(always)]
    pub const fn stops_wolf(self, flies: bool) -> bool {
        let gaits = Gait::Paws as u8 | if flies { Gait::Wings as u8 } else { 0 };
        self as u8 & gaits == gaits
    }

    pub const fn hurts(self) -> bool {
        matches!(self, Self::Spikes | Self::Fire | Self::BlueFire)
    }

    /// Whether stepping on to it does something.
    pub const fn acts(self) -> bool {
        matches!(self, Self::Doorway | Self::Stairs | Self::Altar | Self::Idol)
    }

    /// What a bomb leaves of it, if a bomb changes it.
    pub const fn ruin(self) -> Option<Self> {
        match self {
            Self::Rock | Self::Boulder | Self::MarkedRock | Self::Idol | Self::Altar => {
                Some(Self::Rubble)
            }
            Self::Fire | Self::BlueFire => Some(Self::Ashes),
            _ => None,
        }
    }
}
