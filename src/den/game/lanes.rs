//! Finds what may be at a place with one AND.

use crate::den::space::{SQUARE, Vector};

/// Which of 16 things lie across each column and each row. Those that lie across both may be at a
/// place, which spares testing every shot against every foe.
#[derive(Clone, Debug, Default)]
pub struct Lanes {
    columns: [u16; 32],
    rows: [u16; 32],
}

impl Lanes {
    #[inline]
    pub fn clear(&mut self) {
        *self = Self::default();
    }

    /// Notes the thing `bit` wherever is within `reach` of `at`.
    #[inline(always)]
    pub fn mark(&mut self, bit: u16, at: Vector, reach: i16) {
        mark_lanes(&mut self.columns, bit, at.x, reach);
        mark_lanes(&mut self.rows, bit, at.y, reach);
    }

    #[inline(always)]
    pub fn at(&self, at: Vector) -> u16 {
        let lane = |place: i16| usize::from(place as u16 >> 8 & 31);
        self.columns[lane(at.x)] & self.rows[lane(at.y)]
    }
}

/// The lanes of both ends, and of every square's width from the first.
#[inline(always)]
fn mark_lanes(lanes: &mut [u16; 32], bit: u16, middle: i16, reach: i16) {
    let (mut place, end) = (middle - reach, middle + reach);
    while place < end {
        lanes[usize::from(place as u16 >> 8 & 31)] |= bit;
        place += SQUARE;
    }
    lanes[usize::from(end as u16 >> 8 & 31)] |= bit;
}

/// The numbers of the bits that are set, lowest first.
#[inline(always)]
pub fn bits(mut mask: u16) -> impl Iterator<Item = usize> {
    static LOWEST: [u8; 256] = {
        let (mut lowest, mut byte) = ([0; 256], 0usize);
        while byte < 256 {
            lowest[byte] = byte.trailing_zeros() as u8;
            byte += 1;
        }
        lowest
    };
    core::iter::from_fn(move || {
        let number = match mask as u8 {
            _ if mask == 0 => return None,
            0 => 8 + LOWEST[usize::from(mask >> 8)],
            low => LOWEST[usize::from(low)],
        };
        mask &= mask - 1;
        Some(number.into())
    })
}

/// Lanes are made afresh from the places of things, which are hashed themselves.
impl core::hash::Hash for Lanes {
    fn hash<H: core::hash::Hasher>(&self, _: &mut H) {}
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lanes_never_miss_a_thing_in_reach() {
        let (mut lanes, thing) = (Lanes::default(), Vector::new(700, 300));
        lanes.mark(4, thing, 330);
        for at in (0..1500).step_by(9).flat_map(|x| (0..900).map(move |y| Vector::new(x, y))) {
            assert!(!at.within(thing, 330) || lanes.at(at) == 4);
        }
        assert_eq!(lanes.at(Vector::new(1400, 300)), 0);
    }
}
