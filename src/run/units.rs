//! Run's measures of place and speed.

use fixed::types::{I10F6, U12F4};

/// Pixels down from the top of the picture, or pixels a tick downwards.
pub type Height = I10F6;

/// A whole number of pixels as a height.
pub const fn pixels(count: i16) -> Height {
    Height::from_bits(count << Height::FRAC_NBITS)
}

pub const TICKS_A_SECOND: u16 = 60;

/// The width of a column in pixels.
pub const COLUMN_WIDTH: i16 = 32;

/// A place along the course. It wraps at 4,096 pixels, a whole number of planes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Distance(pub U12F4);

impl Distance {
    pub const fn at_pixel(x: i16) -> Self {
        Self(U12F4::from_bits((x as u16) << U12F4::FRAC_NBITS))
    }

    #[inline]
    pub const fn pixel(self) -> i16 {
        (self.0.to_bits() >> U12F4::FRAC_NBITS) as i16
    }

    /// One tick further on.
    #[inline]
    #[must_use]
    pub const fn after(self, pace: Pace) -> Self {
        Self(self.0.wrapping_add(pace.speed()))
    }

    /// How many pixels ahead `x` lies, across the wrap.
    #[inline]
    pub const fn to(self, x: i16) -> i16 {
        x.wrapping_sub(self.pixel()) << 4 >> 4
    }
}

/// A speed, in halves of a pixel a tick from 3.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pace(u8);

impl Pace {
    /// Those at which courses are proved: 3 to 5.
    pub const ALL: [Self; 5] = [Self(0), Self(1), Self(2), Self(3), Self(4)];
    pub const TOP: Self = Self::ALL[Self::ALL.len() - 1];
    /// That of an ice slide at the top pace, or of a frenzy. Nothing is faster.
    pub const FASTEST: Self = Self(7);
    /// Every speed, and so every distance, is a multiple of this.
    pub const GRAIN: U12F4 = U12F4::lit("0.5");

    /// Pixels a tick.
    #[inline]
    pub const fn speed(self) -> U12F4 {
        U12F4::from_bits((self.0 as u16 + 6) * Self::GRAIN.to_bits())
    }

    /// A pixel and a half more, as on ice and in a frenzy.
    #[inline]
    #[must_use]
    pub const fn rushing(self) -> Self {
        if self.0 + 3 > Self::FASTEST.0 { Self::FASTEST } else { Self(self.0 + 3) }
    }

    /// Its place among all paces, from the slowest.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// This pace in a set of paces.
    #[inline]
    pub const fn bit(self) -> u8 {
        1 << self.0
    }
}
