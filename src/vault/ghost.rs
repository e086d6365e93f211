//! A ghost, which bounces along its lane a tile a step. Where it is depends on the step alone.

use super::grid::{Place, Places, Way};

/// The most ghosts in one leg.
pub const MOST_GHOSTS: usize = 4;
/// Shorter lanes only twitch, and longer ones are hard to count along.
const LANE_LENGTHS: core::ops::RangeInclusive<u8> = 3..=9;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ghost {
    /// The lane's upper or left end.
    pub first: Place,
    /// The lane's lower or right end.
    pub last: Place,
    /// How far through its round trip from `first` it is at step 0.
    pub phase: u8,
}

impl Ghost {
    /// A ghost that is on `place` at `step`, about to go `way` if its lane lets it. The lane runs
    /// from hole to hole; `None` if its length is unfit.
    pub fn passing(floor: &Places, place: Place, step: u8, way: Way) -> Option<Self> {
        let end = |way| {
            let mut end = place;
            while floor.has(end.next(way)) {
                end = end.next(way);
            }
            end
        };
        let (ahead, behind) = (end(way), end(way.opposite()));
        let span = ahead.steps_to(behind);
        if !LANE_LENGTHS.contains(&(span + 1)) {
            return None;
        }
        let trip = 2 * span;
        let (first, last, along) = match way {
            Way::Down | Way::Right => (behind, ahead, behind.steps_to(place)),
            Way::Up | Way::Left => (ahead, behind, trip - ahead.steps_to(place)),
        };
        Some(Self { first, last, phase: (along + trip - step % trip) % trip })
    }

    pub fn at(&self, step: u8) -> Place {
        let Self { first, last, phase } = *self;
        let trip = 2 * first.steps_to(last);
        let along = ((u16::from(phase) + u16::from(step)) % u16::from(trip)) as u8;
        let along = along.min(trip - along);
        if first.row == last.row {
            Place::new(first.column + along, first.row)
        } else {
            Place::new(first.column, first.row + along)
        }
    }

    /// Whether its lane shares a tile with the straight line from `first` to `last`.
    #[inline]
    pub fn crosses(&self, first: Place, last: Place) -> bool {
        self.first.row <= last.row
            && first.row <= self.last.row
            && self.first.column <= last.column
            && first.column <= self.last.column
    }

    /// Whether it touches a wolf that leaves `from` for `to` after `step`: they arrive together,
    /// or pass through each other.
    #[inline]
    pub fn touches(&self, from: Place, to: Place, step: u8) -> bool {
        self.crosses(to, to) && {
            let next = self.at(step + 1);
            next == to || next == from && self.at(step) == to
        }
    }
}
