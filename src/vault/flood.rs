//! A flood over the floor, one step at a time and a whole row of bits at once.

use super::grid::{Line, Place, Places, SIDE, beside, columns};

#[derive(Clone, Copy, Default)]
struct Row {
    /// The tiles that the latest step reached.
    front: u32,
    /// The floor that no step has reached.
    dry: u32,
}

pub struct Flood {
    /// The grid's rows, with one of nothing above and two below, so that no edge is special.
    rows: [Row; SIDE as usize + 3],
    /// The first and last of `rows` that hold the front.
    top: usize,
    bottom: usize,
    steps: u8,
}

impl Flood {
    pub fn new(floor: &Places, from: Place) -> Self {
        let mut rows = [Row::default(); _];
        rows[1..].iter_mut().zip(&floor.0).for_each(|(row, &floor)| row.dry = floor);
        let top = usize::from(from.row) + 1;
        let first = &mut rows[top];
        first.front = 1 << from.column;
        first.dry &= !first.front;
        Self { rows, top, bottom: top, steps: 0 }
    }

    /// Takes a step, and returns whether it reached anything.
    #[inline(always)]
    fn advance(&mut self) -> bool {
        let near = self.rows.get_mut(self.top - 1..self.bottom + 3);
        let Some([first, rest @ ..]) = near else { return false };
        let (mut row, mut above, mut here) = (first, 0, 0);
        for next in rest {
            let below = next.front;
            row.front = beside(above, here, below) & row.dry;
            row.dry ^= row.front;
            (row, above, here) = (next, here, below);
        }
        let (mut top, mut bottom) = (self.top - 1, self.bottom + 1);
        while self.rows[top].front == 0 {
            if top == bottom {
                return false;
            }
            top += 1;
        }
        while self.rows[bottom].front == 0 {
            bottom -= 1;
        }
        (self.top, self.bottom, self.steps) = (top, bottom, self.steps.saturating_add(1));
        true
    }

    /// Floods as far as `goal`, stamping each step on `tiles`, and returns the steps taken.
    #[inline(never)]
    pub fn reach(&mut self, goal: Place, mut tiles: Option<&mut Line<Line<u8>>>) -> u8 {
        let (row, bit) = (usize::from(goal.row) + 1, 1 << goal.column);
        loop {
            if let Some(tiles) = &mut tiles {
                self.stamp_front(tiles);
            }
            if self.rows[row].dry & bit == 0 || !self.advance() {
                return self.steps;
            }
        }
    }

    /// Writes one more than its distance on each tile that the latest step reached.
    #[inline(never)]
    fn stamp_front(&self, tiles: &mut Line<Line<u8>>) {
        let stamp = self.steps + 1;
        for (row, tiles) in self.rows[self.top..=self.bottom].iter().zip(&mut tiles[self.top - 1..])
        {
            columns(row.front).for_each(|column| tiles[usize::from(column)] = stamp);
        }
    }

    /// Floods to the end, and returns the floor that stays dry.
    #[inline(never)]
    pub fn cut_off(&mut self) -> Places {
        while self.advance() {}
        Places(core::array::from_fn(|row| self.rows[row + 1].dry))
    }
}
