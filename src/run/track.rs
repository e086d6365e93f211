//! The columns around the wolf.

use super::{
    body::HIND,
    chase::{Act, Chase},
    hazard::{Hazard, wave},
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
    /// Throws a wolf that lands on it.
    Branch,
    /// Rises and falls on the swell.
    Floe,
}

/// How the ground goes across a column: level, or by one slab.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slope {
    Flat,
    Up,
    Down,
}

/// What the ground is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ground {
    Firm,
    /// Weakens the jump of a wolf that stays on it, and then swallows it.
    Sand,
    /// Puts the wolf on its belly.
    Ice,
    /// A slope of ice that throws the wolf from its lip.
    Kicker,
    /// Throws a wolf that touches it.
    Geyser,
}

/// What a wolf can take in its jaws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Prize {
    Meat,
    Golden,
    /// An ice coat, which takes one hit.
    Coat,
    Magnet,
}

/// Thirty-two pixels of the course. It takes 32 bytes, so that finding one needs no multiply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Column {
    /// The ground's top at its right edge; over a pit, that of the last ground before it.
    pub level: Height,
    /// The underside of a hanging wall, or `OPEN_SKY`.
    pub ceiling: Height,
    pub shelf_top: Height,
    /// The height of its prize, or `NO_MEAT`.
    pub meat: Height,
    /// How far its hazard's perch is above `level`.
    pub lift: Height,
    /// How many were made before it, wrapping.
    pub number: u16,
    pub pit: bool,
    pub shelf: Option<Shelf>,
    pub hazard: Option<Hazard>,
    pub pace: Pace,
    pub scenery: Scenery,
    /// Whether it belongs to a rest between phrases.
    pub resting: bool,
    pub slope: Slope,
    pub ground: Ground,
    pub prize: Prize,
    /// Whether a wolf that lands on its hazard bounces. None does in CLASSIC.
    pub prey: bool,
    /// Whether an updraft fills it.
    pub gust: bool,
    /// Where on the swell its floe is, in pixels of approach.
    pub swell: u8,
    pub night: bool,
    pub chase: Option<Chase>,
    pub act: Act,
    #[doc(hidden)]
    pub padding: [u8; 5],
}

const _: () = assert!(size_of::<Column>() == 32);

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
            lift: Height::ZERO,
            slope: Slope::Flat,
            ground: Ground::Firm,
            prize: Prize::Meat,
            prey: false,
            gust: false,
            swell: 0,
            night: false,
            chase: None,
            act: Act::Warning,
            padding: [0; _],
        }
    }

    /// The ground's top at `x`, which lies in this column.
    #[inline]
    pub fn surface(&self, x: i16) -> Height {
        let to_edge = COLUMN_WIDTH - (x & (COLUMN_WIDTH - 1));
        let rise = Height::from_bits(to_edge * (Self::SLAB.to_bits() / COLUMN_WIDTH));
        match self.slope {
            Slope::Flat => self.level,
            Slope::Up => self.level + rise,
            Slope::Down => self.level - rise,
        }
    }

    /// The height from which its hazard's moves are counted.
    #[inline]
    pub fn perch(&self) -> Height {
        self.level - self.lift
    }

    /// The top of its floe, when its middle lies `ahead` pixels in front of the wolf.
    #[inline]
    pub fn floe_top(&self, ahead: i16) -> Height {
        self.shelf_top + pixels(wave(ahead + i16::from(self.swell)))
    }

    /// Whether a chaser is behind a wolf that is here.
    #[inline]
    pub fn is_chased(&self) -> bool {
        self.chase.is_some() && self.act != Act::Escape
    }

    /// The height of the bird that a frenzy puts up here. Birds are harmless, and no part of the course.
    #[inline]
    pub fn bird(&self) -> Option<Height> {
        /// The flock rises and dips, so that a leap on the beat takes all of it.
        static RISES: [u8; 8] = [20, 0, 20, 0, 58, 72, 58, 0];
        let rise = RISES[usize::from(self.number % 8)];
        (rise != 0 && self.hazard.is_none()).then(|| self.level - pixels(rise.into()))
    }

    #[inline]
    pub fn has_prize(&self) -> bool {
        self.meat != Self::NO_MEAT
    }
}

/// A ring of columns, addressed by pixel.
#[derive(Clone, Debug, Hash)]
pub struct Ring<const COLUMNS: usize>([Column; COLUMNS]);

/// The game's ring, which is as wide as the plane. The proof has a longer one.
pub type Track = Ring<16>;

/// Some of the track's columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ColumnSet(u16);

impl ColumnSet {
    pub const EMPTY: Self = Self(0);

    #[inline]
    pub const fn contains(self, x: i16) -> bool {
        self.0 & 1 << Track::slot(x) != 0
    }

    #[inline]
    pub const fn insert(&mut self, x: i16) {
        self.0 |= 1 << Track::slot(x);
    }

    #[inline]
    pub const fn remove(&mut self, x: i16) {
        self.0 &= !(1 << Track::slot(x));
    }
}

impl core::ops::BitOr for ColumnSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl<const COLUMNS: usize> Ring<COLUMNS> {
    pub const COLUMNS: usize = COLUMNS;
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

    /// Whether `x` is in a rest, with room to come down from any height before the next phrase.
    #[inline]
    pub fn is_haven(&self, x: i16) -> bool {
        let reach = [-HIND, COLUMN_WIDTH, 2 * COLUMN_WIDTH, 3 * COLUMN_WIDTH];
        reach.iter().all(|&ahead| self.at(x + ahead).resting)
    }

    /// Where the wolves are one tick after `at`.
    #[inline]
    pub const fn advance(&self, at: Distance) -> Distance {
        at.after(self.pace(at))
    }
}
