//! How far each square of a room is from where the bot wants to be.

use rimefang::den::{
    room::{Gait, Grid},
    space::{Side, Square, Vector},
};
use std::collections::VecDeque;

const UNREACHED: u16 = u16::MAX;

pub struct Field(Box<[u16; Square::COUNT]>);

/// Whether a wolf can stand on a square unharmed.
pub fn is_safe(grid: &Grid, square: Square) -> bool {
    !grid.get(square).stops(Gait::Paws) && !grid.get(square).hurts()
}

impl Field {
    /// Spreads from `goals` over bare ground: it crosses no door, stair, altar or idol.
    pub fn new(grid: &Grid, goals: impl IntoIterator<Item = Square>) -> Self {
        let mut steps = Box::new([UNREACHED; Square::COUNT]);
        let mut frontier: VecDeque<_> =
            goals.into_iter().filter(|&goal| is_safe(grid, goal)).collect();
        frontier.iter().for_each(|goal| steps[goal.index()] = 0);
        while let Some(square) = frontier.pop_front() {
            for next in Side::ALL.map(|side| square.beside(side)) {
                if steps[next.index()] == UNREACHED && is_safe(grid, next) && !grid.get(next).acts()
                {
                    steps[next.index()] = steps[square.index()] + 1;
                    frontier.push_back(next);
                }
            }
        }
        Self(steps)
    }

    /// The way that is left from a place, in about sixteenths of a pixel; `None` if there is none.
    pub fn way_from(&self, at: Vector) -> Option<i32> {
        let here = at.square();
        let squares = Side::ALL.map(|side| here.beside(side)).into_iter().chain([here]);
        let reached = squares.filter(|square| self.0[square.index()] != UNREACHED);
        reached
            .map(|square| {
                i32::from(self.0[square.index()]) * 320 + i32::from((square.centre() - at).length())
            })
            .min()
    }
}
