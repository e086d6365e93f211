//! A ghost, which bounces along its lane a tile a step. Where it is depends on the step alone.

use super::grid::{Place, Way};

/// The most ghosts in one leg.
pub const MOST_GHOSTS: usize = 6;
/// The most tiles in a lane.
pub const LONGEST_LANE: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ghost {
    /// One end of its lane.
    pub first: Place,
    /// The way to the other end, and the steps there.
    pub way: Way,
    pub span: u8,
    /// How far through its round trip from `first` it is at step 0.
    pub phase: u8,
}

impl Ghost {
    fn place(&self, along: u8) -> Place {
        Place(self.first.0.wrapping_add(self.way.offset().wrapping_mul(along)))
    }

    #[inline(never)]
    pub fn at(&self, step: u8) -> Place {
        let trip = 2 * self.span;
        let along = (self.phase + step) % trip;
        self.place(along.min(trip - along))
    }

    pub fn lane(&self) -> impl Iterator<Item = Place> + use<> {
        let way = self.way;
        core::iter::successors(Some(self.first), move |place| Some(place.next(way)))
            .take(usize::from(self.span) + 1)
    }

    /// Whether it can touch a wolf that comes to `place` at `step`, from whichever side.
    pub fn may_meet(&self, place: Place, step: u8) -> bool {
        self.at(step) == place || self.at(step - 1) == place
    }

    /// Whether it touches a wolf that leaves `from` for `to` after `step`: they arrive together,
    /// or pass through each other.
    #[inline]
    pub fn touches(&self, from: Place, to: Place, step: u8) -> bool {
        let next = self.at(step + 1);
        next == to || next == from && self.at(step) == to
    }
}
