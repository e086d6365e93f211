//! Finds what may be at a place with one AND.

use crate::den::space::{SQUARE, Vector};

/// Which of 16 things lie across each column and each row. Those that lie across both may be at a
/// place, which spares testing every shot against every foe.
#[derive(Clone, Debug, Default)]
pub struct Lanes {
    columns: Axis,
    rows: Axis,
}

impl Lanes {
    #[inline]
    pub fn clear(&mut self) {
        *self = Self::default();
    }

    /// Notes the thing `bit` wherever is within `reach` of `at`.
    #[inline(always)]
    pub fn mark(&mut self, bit: u16, at: Vector, mut reach: i16) {
        while reach > SQUARE {
            self.mark_ends(bit, at, reach);
            reach -= SQUARE;
        }
        self.columns.mark(bit, at.x, reach);
        self.rows.mark(bit, at.y, reach);
    }

    #[cold]
    #[inline(never)]
    fn mark_ends(&mut self, bit: u16, at: Vector, reach: i16) {
        for side in [-reach, reach] {
            self.columns.0[lane(at.x + side)] |= bit;
            self.rows.0[lane(at.y + side)] |= bit;
        }
    }

    #[inline(always)]
    pub fn at(&self, at: Vector) -> u16 {
        self.columns.0[lane(at.x)] & self.rows.0[lane(at.y)]
    }
}

/// A lane for each square, and a spare at each end so that every square's has two neighbours.
#[derive(Clone, Debug)]
struct Axis([u16; 34]);

impl Default for Axis {
    fn default() -> Self {
        Self([0; _])
    }
}

#[inline(always)]
fn lane(place: i16) -> usize {
    usize::from(place as u16 >> 8 & 31) + 1
}

impl Axis {
    /// `reach` is a square at most.
    #[inline(always)]
    fn mark(&mut self, bit: u16, middle: i16, reach: i16) {
        let (lane, inset) = (lane(middle), middle & (SQUARE - 1));
        self.0[lane] |= bit;
        if inset < reach {
            self.0[lane - 1] |= bit;
        }
        if inset + reach >= SQUARE {
            self.0[lane + 1] |= bit;
        }
    }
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
        for (thing, reach) in [(Vector::new(700, 300), 330), (Vector::new(770, 250), 256)]
            .into_iter()
            .chain([40, 176, 257, 530].map(|reach| (Vector::new(600, 490), reach)))
        {
            let mut lanes = Lanes::default();
            lanes.mark(4, thing, reach);
            for at in (0..1500).step_by(9).flat_map(|x| (0..1400).map(move |y| Vector::new(x, y))) {
                assert!(!at.within(thing, reach) || lanes.at(at) == 4);
                assert!(at.within(thing, reach + SQUARE + 1) || lanes.at(at) == 0);
            }
        }
    }
}
