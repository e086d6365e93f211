//! Sets of the parts of the processor that an instruction may use apart from each other.

use super::operand::{Register, Size};
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

/// Three for each register, and the flags. Bits 0 to 15 stand for the low bytes of d0 to a7, 16 to
/// 31 for their second bytes, 32 to 47 for their upper words, and the next four for the flags.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lanes(u64);

impl Lanes {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u64::MAX);
    pub const NEGATIVE: Self = Self(1 << 48);
    pub const ZERO: Self = Self(2 << 48);
    /// The carry and the overflow.
    pub const CARRY: Self = Self(4 << 48);
    pub const EXTEND: Self = Self(8 << 48);
    /// What a move or a comparison sets.
    pub const CONDITIONS: Self = Self(7 << 48);
    pub const FLAGS: Self = Self(15 << 48);
    /// What a call may spoil: d0, d1, a0, a1 and the flags.
    pub const SCRATCH: Self = Self::registers(0b0000_0011_0000_0011).with(Self::FLAGS);
    /// What a call keeps, the stack pointer aside: d2 to d7, and a2 to a6.
    pub const KEPT: Self = Self::registers(0b0111_1100_1111_1100);

    /// Whole registers, by a bit for each from d0 up.
    pub const fn registers(list: u16) -> Self {
        Self(list as u64 * 0x1_0001_0001)
    }

    /// A bit for each register that has a lane here.
    pub const fn list(self) -> u16 {
        (self.0 | self.0 >> 16 | self.0 >> 32) as u16
    }

    /// All of each register that has a lane here.
    pub const fn whole_registers(self) -> Self {
        Self::registers(self.list())
    }

    /// The lanes of a register that hold any of these bits.
    pub const fn holding(register: Register, bits: u32) -> Self {
        let lanes = (bits & 0xFF != 0) as u64
            | ((bits & 0xFF00 != 0) as u64) << 16
            | ((bits >> 16 != 0) as u64) << 32;
        Self(lanes << register.0)
    }

    pub const fn of(register: Register, size: Size) -> Self {
        Self::holding(register, size.mask())
    }

    pub const fn whole(register: Register) -> Self {
        Self::of(register, Size::Long)
    }

    /// `|`, for constants.
    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub const fn touches(self, register: Register) -> bool {
        self.meets(Self::whole(register))
    }
}

impl BitOr for Lanes {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.with(other)
    }
}

impl BitOrAssign for Lanes {
    fn bitor_assign(&mut self, other: Self) {
        *self = self.with(other);
    }
}

impl BitAnd for Lanes {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Lanes {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
