//! The columns around the wolf.

use super::{
    hazard::Hazard,
    stage::Scenery,
    units::{COLUMN_WIDTH, Distance, Height, Pace, pixels},
};

/// A slab 16 pixels thick, clear of the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shelf {
    /// Bears a wolf from above, and lets one through from below.
    Free,
    /// The same, but only for a moment.
    Crumbling,
    /// Solid, and so low that only a slide passes under it.
    Log,
}

/// Thirty-two pixels of the course. It takes 16 bytes, so that finding one needs no multiply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Column {
    /// The ground's top; over a pit, that of the last ground before it.
    pub level: Height,
    /// The underside of a hanging wall, or `OPEN_SKY`.
    pub ceiling: Height,
    pub shelf_top: Height,
    /// The height of a piece of meat, or `NO_MEAT`.
    pub meat: Height,
    pub pit: bool,
    pub shelf: Option<Shelf>,
    pub hazard: Option<Hazard>,
    pub pace: Pace,
    pub scenery: Scenery,
    /// Whether it belongs to a rest between phrases.
    pub resting: bool,
    /// How many were made before it, wrapping.
    pub number: u16,
}

impl Column {
    pub const OPEN_SKY: Height = pixels(-400);
    pub const NO_MEAT: Height = Height::ZERO;
    /// The range of the ground's top.
    pub const HIGHEST: Height = pixels(112);
    pub const LOWEST: Height = pixels(192);
    /// The thickness of a shelf, and the unit of every height in a column.
    pub const SLAB: Height = pixels(16);

    /// Bare ground.
    pub const fn flat(level: Height, pace: Pace) -> Self {
        Self {
            level,
            ceiling: Self::OPEN_SKY,
            shelf_top: Height::ZERO,
            meat: Self::NO_MEAT,
            pit: false,
            shelf: None,
            hazard: None,
            pace,
            scenery: Scenery::Forest,
            resting: false,
            number: 0,
        }
    }
}

/// A ring of columns as wide as the plane, addressed by pixel.
#[derive(Clone, Debug, Hash)]
pub struct Track([Column; Self::COLUMNS]);

impl Track {
    pub const COLUMNS: usize = 16;
    /// A column's pace takes over this far into it: the middle of a rest of three columns.
    pub const HANDOVER: i16 = COLUMN_WIDTH / 2;

    pub const fn filled(column: Column) -> Self {
        Self([column; _])
    }

    #[inline]
    const fn slot(x: i16) -> usize {
        (x as u16 / COLUMN_WIDTH as u16 % Self::COLUMNS as u16) as usize
    }

    #[inline]
    pub const fn at(&self, x: i16) -> &Column {
        &self.0[Self::slot(x)]
    }

    #[inline]
    pub const fn at_mut(&mut self, x: i16) -> &mut Column {
        &mut self.0[Self::slot(x)]
    }

    /// The middle of the column that holds `x`.
    #[inline]
    pub const fn middle(x: i16) -> i16 {
        x & -COLUMN_WIDTH | (COLUMN_WIDTH / 2)
    }

    #[inline]
    pub const fn pace(&self, at: Distance) -> Pace {
        self.at(at.pixel() - Self::HANDOVER).pace
    }

    /// Where the wolves are one tick after `at`.
    #[inline]
    pub const fn advance(&self, at: Distance) -> Distance {
        at.after(self.pace(at))
    }
}
