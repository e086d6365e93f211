//! Removes tiles in random order, each only if the three exits stay connected.
//!
//! The exits cut the border into three arcs. Two exits are parted exactly when two arcs join
//! through holes, diagonals included, so union-find over the holes answers without a search.

use super::grid::{Place, Places, SIDE};
use crate::dice::Dice;

/// The three exits of a Vault.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Exits {
    /// The upper exit where the wolf starts.
    pub entrance: Place,
    pub lower: Place,
    /// The other upper exit.
    pub far: Place,
}

impl Exits {
    pub fn roll(dice: &mut Dice, rows: u8) -> Self {
        let mut column = |first: u8, choices: u16| first + dice.below(choices) as u8;
        let (left, right) = (Place::new(column(2, 4), 0), Place::new(column(14, 4), 0));
        let lower = Place::new(column(8, 4), rows - 1);
        let (entrance, far) = if dice.heads() { (left, right) } else { (right, left) };
        Self { entrance, lower, far }
    }
}

/// A row of the grid with its border.
const STRIDE: usize = SIDE as usize + 2;
/// A power of two, so that a cell is one roll cut with AND.
const CELLS: usize = 512;

/// What a cell holds: one of the two kinds of tile, or the name of a set of holes.
type Label = u8;
const UNTRIED: Label = 0;
const KEPT: Label = 1;
const TOP_ARC: Label = 2;
const LEFT_ARC: Label = 3;
const RIGHT_ARC: Label = 4;

/// A floor from which tiles are being removed.
#[derive(Clone)]
pub struct Carving {
    pub floor: Places,
    untried: u16,
    cells: [Label; CELLS],
    /// Each label's parent. A root is the lowest label of its set, so an arc is always one.
    parents: [Label; 256],
    newest: Label,
}

const fn cell_of(place: Place) -> usize {
    (place.row as usize + 1) * STRIDE + place.column as usize + 1
}

impl Carving {
    /// An unbroken floor of `rows` rows.
    pub fn new(rows: u8, exits: Exits) -> Self {
        let mut cells = [UNTRIED; CELLS];
        let (entrance, lower, far) =
            (cell_of(exits.entrance), cell_of(exits.lower), cell_of(exits.far));
        let (left, right) = (entrance.min(far) - STRIDE, entrance.max(far) - STRIDE);
        let under = (usize::from(rows) + 1) * STRIDE;
        cells[..left].fill(LEFT_ARC);
        cells[left..right].fill(TOP_ARC);
        cells[right..STRIDE].fill(RIGHT_ARC);
        for row in cells[STRIDE..under].chunks_exact_mut(STRIDE) {
            (row[0], row[STRIDE - 1]) = (LEFT_ARC, RIGHT_ARC);
        }
        cells[under..lower + STRIDE].fill(LEFT_ARC);
        cells[lower + STRIDE..].fill(RIGHT_ARC);
        for exit in [entrance, far, lower, left, right, lower + STRIDE] {
            cells[exit] = KEPT;
        }
        let mut parents = [0; 256];
        parents[..5].copy_from_slice(&[UNTRIED, KEPT, TOP_ARC, LEFT_ARC, RIGHT_ARC]);
        let untried = u16::from(rows) * u16::from(SIDE) - 3;
        Self { floor: Places::rows(rows), untried, cells, parents, newest: RIGHT_ARC }
    }

    /// Makes a hole of a cell, unless that would join two arcs.
    #[inline(always)]
    fn open(&mut self, cell: usize) -> bool {
        let Some(near) = self.cells[cell - STRIDE - 1..].first_chunk_mut::<{ 2 * STRIDE + 3 }>()
        else {
            return false;
        };
        let (mut roots, mut found) = ([0; 8], 0);
        let (mut lowest, mut latest) = (Label::MAX, UNTRIED);
        let mut parts_exits = false;
        let mut meet = |mut label: Label| {
            if label > KEPT && label != latest {
                latest = label;
                while self.parents[usize::from(label)] != label {
                    label = self.parents[usize::from(label)];
                }
                if label != lowest {
                    parts_exits |= label.max(lowest) <= RIGHT_ARC;
                    lowest = lowest.min(label);
                    roots[found & 7] = label;
                    found += 1;
                }
            }
        };
        for offset in [0, 1, 2, STRIDE + 2, 2 * STRIDE + 2, 2 * STRIDE + 1, 2 * STRIDE, STRIDE] {
            meet(near[offset]);
        }
        if parts_exits {
            near[STRIDE + 1] = KEPT;
            return false;
        }
        if found == 0 {
            self.newest += 1;
            lowest = self.newest;
            self.parents[usize::from(lowest)] = lowest;
        }
        for &root in roots.iter().take(found) {
            self.parents[usize::from(root)] = lowest;
        }
        near[STRIDE + 1] = lowest;
        true
    }

    /// Removes `holes` more tiles, or as many as can go.
    #[inline(never)]
    pub fn remove(&mut self, mut holes: u8, dice: &mut Dice) {
        let mut rolls = *dice;
        while holes != 0 && self.untried != 0 {
            let cell = rolls.roll() & (CELLS as u16 - 1);
            if self.cells[usize::from(cell)] == UNTRIED {
                self.untried -= 1;
                if self.open(cell.into()) {
                    let (row, column) = (cell / STRIDE as u16, cell % STRIDE as u16);
                    self.floor.toggle(Place::new(column as u8 - 1, row as u8 - 1));
                    holes -= 1;
                }
            }
        }
        *dice = rolls;
    }
}
