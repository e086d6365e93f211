//! The ground of the room that the wolf is in.

use super::{Gait, Ground};
use crate::den::{
    floor::Shape,
    space::{PIXEL, Side, Square, Vector},
};

/// How far ahead of its middle a foe feels for what is in its way.
const WHISKER: i16 = 7 * PIXEL;

#[derive(Clone, Debug)]
pub struct Grid {
    squares: [Ground; Square::COUNT],
    /// The latest changes, as a ring, so that the view redraws only those.
    log: [Square; 32],
    logged: u8,
}

impl Default for Grid {
    #[inline(always)]
    fn default() -> Self {
        Self { squares: [Ground::Wall; _], log: [Square::default(); _], logged: 0 }
    }
}

/// The squares follow from the room's plan and the changes.
impl core::hash::Hash for Grid {
    fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
        (self.logged, self.change(self.logged.wrapping_sub(1))).hash(state);
    }
}

impl Grid {
    /// Makes it a bare room.
    pub fn clear(&mut self, shape: Shape) {
        self.squares.fill(Ground::Wall);
        let (body, leg) = shape.areas();
        for area in [Some(body), leg].into_iter().flatten() {
            for row in area.top..=area.bottom {
                let (left, right) = (Square::new(area.left, row), Square::new(area.right, row));
                self.squares[left.index()..=right.index()].fill(Ground::Floor);
            }
        }
    }

    #[inline(always)]
    pub fn get(&self, square: Square) -> Ground {
        self.squares[square.index()]
    }

    #[inline(always)]
    pub fn at(&self, place: Vector) -> Ground {
        self.get(place.square())
    }

    /// A row, from column 0.
    pub fn row(&self, row: u8) -> &[Ground] {
        &self.squares[Square::new(0, row & 31).index()..][..32]
    }

    /// Sets a square of a room that is not on show yet.
    pub fn lay(&mut self, square: Square, ground: Ground) {
        self.squares[square.index()] = ground;
    }

    pub fn alter(&mut self, square: Square, ground: Ground) {
        self.lay(square, ground);
        self.log[usize::from(self.logged & 31)] = square;
        self.logged = self.logged.wrapping_add(1);
    }

    /// How many changes there have been, wrapping.
    pub const fn changes(&self) -> u8 {
        self.logged
    }

    /// The square of one of the last 32 changes.
    pub const fn change(&self, number: u8) -> Square {
        self.log[(number & 31) as usize]
    }

    /// The first square of wall from `hub` towards `side`.
    pub fn wall_from(&self, mut hub: Square, side: Side) -> Square {
        while self.get(hub) != Ground::Wall {
            hub = hub.beside(side);
        }
        hub
    }

    /// Whether a foe that takes a step would be stopped across, and then down.
    #[inline(always)]
    pub fn stops(&self, at: Vector, step: Vector, gait: Gait) -> (bool, bool) {
        let ahead = |step: i16| if step < 0 { step - WHISKER } else { step + WHISKER };
        let across = step.x != 0 && self.at(Vector::new(at.x + ahead(step.x), at.y)).stops(gait);
        let x = if across { at.x } else { at.x + step.x };
        (across, step.y != 0 && self.at(Vector::new(x, at.y + ahead(step.y))).stops(gait))
    }
}
