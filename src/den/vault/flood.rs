//! A flood over the floor, one step at a time and a whole row of bits at once.

use super::grid::{Place, Places, SIDE, beside, columns};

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
    top: u8,
    bottom: u8,
    steps: u8,
}

impl Flood {
    pub fn new(floor: &Places, from: Place) -> Self {
        let mut rows = [Row::default(); _];
        rows[1..].iter_mut().zip(&floor.0).for_each(|(row, &floor)| row.dry = floor);
        let first = &mut rows[usize::from(from.row) + 1];
        first.front = 1 << from.column;
        first.dry &= !first.front;
        Self { rows, top: from.row + 1, bottom: from.row + 1, steps: 0 }
    }

    /// Takes a step, and returns whether it reached anything.
    #[inline(never)]
    fn advance(&mut self) -> bool {
        let near = self.rows.get_mut(usize::from(self.top) - 1..usize::from(self.bottom) + 3);
        let Some([first, rest @ ..]) = near else { return false };
        let (mut row, mut above, mut here) = (first, 0, 0);
        for next in rest {
            let below = next.front;
            row.front = beside(above, here, below) & row.dry;
            row.dry ^= row.front;
            (row, above, here) = (next, here, below);
        }
        let (mut top, mut bottom) = (self.top - 1, self.bottom + 1);
        while self.rows[usize::from(top)].front == 0 {
            if top == bottom {
                return false;
            }
            top += 1;
        }
        while self.rows[usize::from(bottom)].front == 0 {
            bottom -= 1;
        }
        (self.top, self.bottom, self.steps) = (top, bottom, self.steps.saturating_add(1));
        true
    }

    /// Floods as far as `goal`, showing each step to `watch`, and returns the steps taken.
    #[inline]
    pub fn reach(&mut self, goal: Place, mut watch: impl FnMut(&Self)) -> u8 {
        let (row, bit) = (usize::from(goal.row) + 1, 1 << goal.column);
        watch(self);
        while self.rows[row].dry & bit != 0 && self.advance() {
            watch(self);
        }
        self.steps
    }

    /// Gives `visit` each tile that the latest step reached, and its distance.
    #[inline]
    pub fn visit_front(&self, mut visit: impl FnMut(Place, u8)) {
        let rows = &self.rows[usize::from(self.top)..=usize::from(self.bottom)];
        for (row, bits) in (self.top - 1..).zip(rows) {
            columns(bits.front).for_each(|column| visit(Place::new(column, row), self.steps));
        }
    }

    /// Floods to the end, and returns the floor that stays dry.
    pub fn cut_off(&mut self) -> Places {
        while self.advance() {}
        Places(core::array::from_fn(|row| self.rows[row + 1].dry))
    }
}
