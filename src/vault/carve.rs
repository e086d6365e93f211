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
/// Above every set's name. Its parent is written but never read.
const NO_SET: Label = Label::MAX;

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

/// The place of each cell within the border, which spares a division for every hole.
static PLACES: [Place; CELLS] = {
    let (mut places, mut tile) = ([Place::new(0, 0); _], 0);
    while tile < SIDE as u16 * SIDE as u16 {
        let place = Place::new((tile % SIDE as u16) as u8, (tile / SIDE as u16) as u8);
        places[cell_of(place)] = place;
        tile += 1;
    }
    places
};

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
        // A hole at a side touches the corner after it, so one of the two speaks for both.
        let root = |side: usize, corner: usize| {
            let mut label = near[side];
            if label <= KEPT {
                label = near[corner];
                if label <= KEPT {
                    return NO_SET;
                }
            }
            while self.parents[usize::from(label)] != label {
                label = self.parents[usize::from(label)];
            }
            label
        };
        let roots = [
            root(1, 2),
            root(STRIDE + 2, 2 * STRIDE + 2),
            root(2 * STRIDE + 1, 2 * STRIDE),
            root(STRIDE, 0),
        ];
        let mut lowest = roots[0].min(roots[1]).min(roots[2]).min(roots[3]);
        if lowest <= RIGHT_ARC && roots.iter().any(|&root| root <= RIGHT_ARC && root != lowest) {
            near[STRIDE + 1] = KEPT;
            return false;
        }
        if lowest == NO_SET {
            self.newest += 1;
            lowest = self.newest;
            self.parents[usize::from(lowest)] = lowest;
        } else {
            roots.iter().for_each(|&root| self.parents[usize::from(root)] = lowest);
        }
        near[STRIDE + 1] = lowest;
        true
    }

    /// Removes `holes` more tiles, or as many as can go.
    #[inline(never)]
    pub fn remove(&mut self, mut holes: u8, dice: &mut Dice) {
        let mut rolls = *dice;
        while holes != 0 && self.untried != 0 {
            self.untried -= 1;
            let cell = loop {
                let cell = usize::from(rolls.roll()) & (CELLS - 1);
                if self.cells[cell] == UNTRIED {
                    break cell;
                }
            };
            if self.open(cell) {
                self.floor.toggle(PLACES[cell]);
                holes -= 1;
            }
        }
        *dice = rolls;
    }
}
