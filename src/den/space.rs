//! Places and directions in a room. A place's high bytes are its square, so no division is needed.

use core::ops::{Add, Neg, Sub};

/// One pixel, in the sixteenths that a [`Vector`] counts.
pub const PIXEL: i16 = 16;
/// The side of a [`Square`].
pub const SQUARE: i16 = 16 * PIXEL;

/// Whether a gap of either sign is less than `reach`, in one comparison.
#[inline(always)]
pub const fn is_near(gap: i16, reach: i16) -> bool {
    (gap.wrapping_add(reach) as u16) < reach as u16 * 2
}

/// A place or a velocity, in sixteenths of a pixel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Vector {
    pub x: i16,
    pub y: i16,
}

impl Vector {
    pub const ZERO: Self = Self::new(0, 0);

    pub const fn new(x: i16, y: i16) -> Self {
        Self { x, y }
    }

    /// Whether `other` is less than `reach` away along both axes.
    #[inline(always)]
    pub fn within(self, other: Self, reach: i16) -> bool {
        is_near(self.x - other.x, reach) && is_near(self.y - other.y, reach)
    }

    /// The length, up to 12% too long.
    #[inline]
    pub fn length(self) -> i16 {
        let (x, y) = (self.x.abs(), self.y.abs());
        x.max(y) + (x.min(y) >> 1)
    }

    #[inline(always)]
    pub const fn square(self) -> Square {
        Square((self.y as u16 >> 3 & 0x3E0) | (self.x as u16 >> 8 & 31))
    }

    /// The nearest of the four directions.
    #[inline]
    pub const fn side(self) -> Side {
        match (self.x.abs() >= self.y.abs(), self.x >= 0, self.y >= 0) {
            (true, true, _) => Side::East,
            (true, false, _) => Side::West,
            (false, _, true) => Side::South,
            (false, _, false) => Side::North,
        }
    }

    /// The direction, by table.
    #[inline(never)]
    pub fn angle(self) -> Angle {
        let (mut x, mut y) = (self.x.unsigned_abs(), self.y.unsigned_abs());
        while (x | y) >= 128 {
            (x, y) = (x >> 3, y >> 3);
        }
        while (x | y) >= 32 {
            (x, y) = (x >> 1, y >> 1);
        }
        let quarter = ARCTANGENTS[usize::from((y << 5 | x) & 0x3FF)];
        let half = if self.x < 0 { 32 - quarter } else { quarter };
        Angle(if self.y < 0 { half.wrapping_neg() } else { half })
    }
}

impl Add for Vector {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vector {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Vector {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

/// Sixty-fourths of a turn, clockwise from east. Whole turns are ignored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Angle(pub u8);

/// 256 times the sine of each step of a quarter turn.
const QUARTER_SINE: [i16; 17] =
    [0, 25, 50, 74, 98, 121, 142, 162, 181, 198, 213, 226, 237, 245, 251, 255, 256];

static UNITS: [Vector; 64] = {
    let mut units = [Vector::ZERO; 64];
    let mut step = 0;
    while step < 16 {
        let (cos, sin) = (QUARTER_SINE[16 - step], QUARTER_SINE[step]);
        units[step] = Vector::new(cos, sin);
        units[step + 16] = Vector::new(-sin, cos);
        units[step + 32] = Vector::new(-cos, -sin);
        units[step + 48] = Vector::new(sin, -cos);
        step += 1;
    }
    units
};

/// The step of the first quarter turn that is nearest to (x, y), at `32 * y + x`.
static ARCTANGENTS: [u8; 1024] = {
    const fn miss(index: usize, step: usize) -> i16 {
        let (x, y) = ((index % 32) as i16, (index / 32) as i16);
        (x * QUARTER_SINE[step] - y * QUARTER_SINE[16 - step]).abs()
    }
    let mut table = [0; 1024];
    let mut index = 0;
    while index < 1024 {
        let mut step = 0;
        while step < 16 && miss(index, step + 1) < miss(index, step) {
            step += 1;
        }
        table[index] = step as u8;
        index += 1;
    }
    table
};

impl Angle {
    #[must_use]
    pub const fn turned(self, steps: i8) -> Self {
        Self(self.0.wrapping_add_signed(steps))
    }

    /// Turned at most `limit` steps towards `goal`.
    #[must_use]
    pub fn towards(self, goal: Self, limit: i8) -> Self {
        let shortest = (goal.0.wrapping_sub(self.0) << 2) as i8 >> 2;
        self.turned(shortest.clamp(-limit, limit))
    }

    /// The nearest of the eight directions.
    #[must_use]
    pub const fn eighth(self) -> Self {
        Self(self.0.wrapping_add(4) & 56)
    }

    /// The side that it points at squarely, if it does.
    pub const fn side(self) -> Option<Side> {
        if self.0 & 15 == 0 { Some(Side::from_bits(self.0 >> 4)) } else { None }
    }

    /// So many pixels this way: 127 at most.
    #[inline(never)]
    pub fn pixels(self, pixels: u8) -> Vector {
        let way = self.times(pixels);
        Vector::new(way.x * PIXEL, way.y * PIXEL)
    }

    /// A vector this way. `length` is at most 127, so that the products fit a word.
    #[inline]
    pub fn times(self, length: u8) -> Vector {
        let unit = UNITS[usize::from(self.0 & 63)];
        let scale = |part: i16| (part * i16::from(length) + 128) >> 8;
        Vector::new(scale(unit.x), scale(unit.y))
    }
}

/// One of the four directions, or the wall that lies that way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Side {
    East,
    #[default]
    South,
    West,
    North,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::East, Self::South, Self::West, Self::North];

    /// The side of the two low bits.
    #[inline]
    pub const fn from_bits(bits: u8) -> Self {
        match bits & 3 {
            0 => Self::East,
            1 => Self::South,
            2 => Self::West,
            _ => Self::North,
        }
    }

    /// Turned clockwise by quarters.
    #[must_use]
    pub const fn turned(self, quarters: u8) -> Self {
        Self::from_bits(self as u8 + quarters)
    }

    #[must_use]
    pub const fn opposite(self) -> Self {
        self.turned(2)
    }

    /// As a wolf faces: in eighths of a turn, clockwise from east.
    pub const fn eighths(self) -> u8 {
        self as u8 * 2
    }

    pub const fn angle(self) -> Angle {
        Angle(self as u8 * 16)
    }

    #[inline]
    pub const fn times(self, length: i16) -> Vector {
        match self {
            Self::East => Vector::new(length, 0),
            Self::South => Vector::new(0, length),
            Self::West => Vector::new(-length, 0),
            Self::North => Vector::new(0, -length),
        }
    }

    pub const fn is_across(self) -> bool {
        matches!(self, Self::East | Self::West)
    }
}

/// One 16-pixel square of a room, in a grid of 32 x 32. Column and row 0 are wall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Square(u16);

impl Square {
    pub const COUNT: usize = 1024;

    pub const fn new(column: u8, row: u8) -> Self {
        Self((row as u16) << 5 | column as u16)
    }

    pub const fn column(self) -> u8 {
        self.0 as u8 & 31
    }

    pub const fn row(self) -> u8 {
        (self.0 >> 5) as u8 & 31
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize & (Self::COUNT - 1)
    }

    pub const fn centre(self) -> Vector {
        let (column, row) = (self.column() as i16, self.row() as i16);
        Vector::new(column * SQUARE + SQUARE / 2, row * SQUARE + SQUARE / 2)
    }

    #[inline]
    #[must_use]
    pub const fn beside(self, side: Side) -> Self {
        const STEPS: &[i16; 4] = &[1, 32, -1, -32];
        Self(self.0.wrapping_add_signed(STEPS[side as usize]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_aimed_shot_flies_within_six_degrees_of_its_mark() {
        for (x, y) in (-40..40).flat_map(|x| (-30..30).map(move |y| (x * 131 + 7, y * 113 + 5))) {
            let flight = Vector::new(x, y).angle().times(100);
            let turn = f64::from(y).atan2(x.into()) - f64::from(flight.y).atan2(flight.x.into());
            assert!(turn.cos() > 6f64.to_radians().cos(), "{x}, {y}");
        }
    }
}
