//! The shapes of rooms.

/// Shapes that share their plans: the four Ls are one, mirrored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Family {
    Plain,
    /// A corridor from west to east.
    Across,
    /// A corridor from north to south.
    Down,
    Wide,
    Tall,
    Hall,
    /// As plans are written, it lacks its south-east quarter.
    Ell,
}

/// A family, and whether its plan is mirrored left to right and flipped top to bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub family: Family,
    pub mirrored: bool,
    pub flipped: bool,
}

impl Default for Shape {
    fn default() -> Self {
        Self::of(Family::Plain)
    }
}

impl Shape {
    pub const fn of(family: Family) -> Self {
        Self { family, mirrored: false, flipped: false }
    }

    /// Which of 2 x 2 plots it covers, numbered in reading order.
    pub const fn quarters(self) -> &'static [u8] {
        match (self.family, self.mirrored, self.flipped) {
            (Family::Plain | Family::Across | Family::Down, ..) => &[0],
            (Family::Wide, ..) => &[0, 1],
            (Family::Tall, ..) => &[0, 2],
            (Family::Hall, ..) => &[0, 1, 2, 3],
            (Family::Ell, false, false) => &[0, 1, 2],
            (Family::Ell, true, false) => &[0, 1, 3],
            (Family::Ell, false, true) => &[0, 2, 3],
            (Family::Ell, true, true) => &[1, 2, 3],
        }
    }

    /// How much higher a quarter's plot is numbered than the corner's.
    pub(super) const fn step_to(quarter: u8) -> u8 {
        [0, 1, 10, 11][quarter as usize & 3]
    }
}
