//! How far each square of a room is from where the bot wants to be.

use rimefang::den::{
    room::{Gait, Grid},
    space::{Side, Square, Vector},
};

const UNREACHED: u8 = u8::MAX;
/// The steps beyond the wolf to which a field for one decision is spread.
const MARGIN: u8 = 6;

#[derive(Clone, Debug)]
pub struct Field([u8; Square::COUNT]);

/// Whether a wolf can stand on a square unharmed.
pub fn is_safe(grid: &Grid, square: Square) -> bool {
    !grid.get(square).stops(Gait::Paws) && !grid.get(square).hurts()
}

impl Field {
    /// Spreads from `goals` over the whole room. It crosses no door, stair, altar or idol, nor
    /// what is `shunned`.
    pub fn new(grid: &Grid, goals: impl IntoIterator<Item = Square>, shunned: &[Square]) -> Self {
        Self::spread(grid, goals, shunned, None)
    }

    /// The same, but only far enough for a wolf `at` a place to choose its next move.
    pub fn towards(grid: &Grid, goals: impl IntoIterator<Item = Square>, at: Vector) -> Self {
        Self::spread(grid, goals, &[], Some(at.square()))
    }

    fn spread(
        grid: &Grid,
        goals: impl IntoIterator<Item = Square>,
        shunned: &[Square],
        wolf: Option<Square>,
    ) -> Self {
        let mut steps = [UNREACHED; Square::COUNT];
        let mut frontier = Vec::with_capacity(256);
        frontier.extend(goals.into_iter().filter(|&goal| is_safe(grid, goal)));
        frontier.iter().for_each(|goal| steps[goal.index()] = 0);
        let mut taken = 0;
        while let Some(&square) = frontier.get(taken) {
            taken += 1;
            let step = steps[square.index()].min(UNREACHED - 2) + 1;
            if wolf.is_some_and(|wolf| step.saturating_sub(MARGIN) > steps[wolf.index()]) {
                break;
            }
            for next in Side::ALL.map(|side| square.beside(side)) {
                if steps[next.index()] == UNREACHED
                    && is_safe(grid, next)
                    && !grid.get(next).acts()
                    && !shunned.contains(&next)
                {
                    steps[next.index()] = step;
                    frontier.push(next);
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
