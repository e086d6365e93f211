//! The way to the wolf from every square, for foes that hunt round rocks.

use super::{Gait, Grid};
use crate::den::space::{Side, Square};
use heapless::Deque;

/// Squares searched in a tick. A plain room is searched through three times a second.
const PACE: u8 = 6;

/// A breadth-first search that never ends: each sweep overwrites the last, a little at a time.
#[derive(Clone, Debug)]
pub struct Scent {
    /// The sweep that reached each square, times four, plus the side that leads back. 0 if none has.
    trail: [u8; Square::COUNT],
    frontier: Deque<Square, 64>,
    sweep: u8,
}

impl Default for Scent {
    #[inline(always)]
    fn default() -> Self {
        Self { trail: [0; _], frontier: Deque::new(), sweep: 0 }
    }
}

/// It shows in where the hunters go, and they are hashed.
impl core::hash::Hash for Scent {
    fn hash<H: core::hash::Hasher>(&self, _: &mut H) {}
}

impl Scent {
    pub fn forget(&mut self) {
        self.trail.fill(0);
        self.frontier.clear();
        self.sweep = 0;
    }

    pub fn spread(&mut self, grid: &Grid, wolf: Square) {
        if self.frontier.is_empty() {
            self.sweep = self.sweep.wrapping_add(4).max(4);
            self.trail[wolf.index()] = self.sweep;
            let _was_empty = self.frontier.push_back(wolf);
        }
        let sweep = self.sweep;
        for _ in 0..PACE {
            let Some(square) = self.frontier.pop_front() else { return };
            for side in Side::ALL {
                let next = square.beside(side);
                let trail = &mut self.trail[next.index()];
                if *trail & !3 != sweep && !grid.get(next).stops(Gait::Feet) {
                    *trail = sweep | side.opposite() as u8;
                    let _the_next_sweep_mends_it = self.frontier.push_back(next);
                }
            }
        }
    }

    pub fn lead(&self, from: Square) -> Option<Side> {
        let trail = self.trail[from.index()];
        (trail != 0).then_some(Side::from_bits(trail))
    }
}
