//! HUNT's drawn phrases, from `res/run/patterns.txt`.

use super::{
    hazard::Hazard,
    track::{Column, Ground, Prize, Shelf, Slope},
    units::{Height, Pace, pixels},
};

/// A phrase, drawn as if it began on ground at the height of the start.
#[derive(Debug)]
pub struct Pattern {
    /// Where it begins in the file.
    pub line: u16,
    /// By how many slabs it may be raised and stay in the picture.
    pub headroom: u8,
    /// Patterns share those that are alike.
    pub cells: &'static [&'static Cell],
}

/// Patterns with one idea, which a stage asks for by name.
#[derive(Debug)]
pub struct PatternSet {
    /// The paces at which all of them are proved, as bits.
    pub paces: u8,
    /// Whether they are also proved on gentle terms.
    pub gentle: bool,
    /// The first is the plainest.
    pub patterns: &'static [Pattern],
}

/// One column of a pattern. Heights are in slabs from the top of the picture.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub level: u8,
    /// None over a pit.
    pub ground: Option<Ground>,
    pub slope: Slope,
    pub shelf: Option<(Shelf, u8)>,
    /// With its perch.
    pub hazard: Option<(Hazard, u8)>,
    /// With the slab in whose middle it lies.
    pub prize: Option<(Prize, u8)>,
    /// The underside of a hanging wall, or 0.
    pub ceiling: u8,
    pub gust: bool,
    /// From the first ice to the pattern's end.
    pub fast: bool,
}

impl Cell {
    /// As column number `index` of a pattern that is `raised` by so many slabs.
    pub fn column(&self, index: u8, raised: u8, pace: Pace) -> Column {
        /// Neighbouring floes are this far apart on the swell, so that they make one wave.
        const SWELL_STEP: u8 = 240;
        let height = |slabs: u8| -> Height { pixels(i16::from(slabs - raised) << 4) };
        let pace = if self.fast { pace.rushing() } else { pace };
        let mut column = Column::flat(height(self.level), pace);
        (column.slope, column.gust, column.pit) = (self.slope, self.gust, self.ground.is_none());
        column.ground = self.ground.unwrap_or(Ground::Firm);
        if let Some((shelf, top)) = self.shelf {
            (column.shelf, column.shelf_top) = (Some(shelf), height(top));
            column.swell = index.wrapping_mul(SWELL_STEP);
        }
        if let Some((hazard, perch)) = self.hazard {
            (column.hazard, column.prey) = (Some(hazard), hazard.is_prey());
            column.lift = column.level - height(perch);
        }
        if let Some((prize, slab)) = self.prize {
            (column.prize, column.meat) = (prize, height(slab) + pixels(8));
        }
        if self.ceiling != 0 {
            column.ceiling = height(self.ceiling);
        }
        column
    }
}

// `SETS`, and the `CELLS` that they are made of.
include!(concat!(env!("OUT_DIR"), "/run_patterns.rs"));
