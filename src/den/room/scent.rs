//! The way to the wolf from every square, for foes that hunt round rocks.

use super::{Gait, Grid};
use crate::den::space::{Side, Square};

/// Squares searched on a beat. A plain room is searched through twice a second.
const PACE: u8 = 8;
const RING: u16 = 64;

/// A breadth-first search that never ends: each sweep overwrites the last, a little at a time.
#[derive(Clone, Debug)]
pub struct Scent {
    /// The sweep that reached each square, times four, plus the side that leads back. 0 if none has.
    trail: [u8; Square::COUNT],
    /// A ring, with the counts of the squares put in and taken out.
    frontier: [Square; RING as usize],
    added: u16,
    taken: u16,
    sweep: u8,
}

impl Default for Scent {
    #[inline(always)]
    fn default() -> Self {
        Self { trail: [0; _], frontier: [Square::default(); _], added: 0, taken: 0, sweep: 0 }
    }
}

/// It shows in where the hunters go, and they are hashed.
impl core::hash::Hash for Scent {
    fn hash<H: core::hash::Hasher>(&self, _: &mut H) {}
}

impl Scent {
    pub fn forget(&mut self) {
        self.trail.fill(0);
        (self.added, self.taken, self.sweep) = (0, 0, 0);
    }

    #[inline(never)]
    pub fn spread(&mut self, grid: &Grid, wolf: Square) {
        if self.added == self.taken {
            self.sweep = self.sweep.wrapping_add(4).max(4);
            self.trail[wolf.index()] = self.sweep;
            (self.frontier[0], self.added, self.taken) = (wolf, 1, 0);
        }
        for _ in 0..PACE {
            let square = self.frontier[usize::from(self.taken % RING)];
            self.reach(grid, square, Side::East);
            self.reach(grid, square, Side::South);
            self.reach(grid, square, Side::West);
            self.reach(grid, square, Side::North);
            self.taken += 1;
            if self.added == self.taken {
                return;
            }
        }
    }

    #[inline(always)]
    fn reach(&mut self, grid: &Grid, from: Square, side: Side) {
        let square = from.beside(side);
        let trail = &mut self.trail[square.index()];
        if *trail ^ self.sweep > 3 && !grid.get(square).stops(Gait::Feet) {
            *trail = self.sweep | side.opposite() as u8;
            self.frontier[usize::from(self.added % RING)] = square;
            self.added += 1;
        }
    }

    pub fn lead(&self, from: Square) -> Option<Side> {
        let trail = self.trail[from.index()];
        (trail != 0).then_some(Side::from_bits(trail))
    }
}
