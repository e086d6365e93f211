//! Removes tiles in random order, each only if the three exits stay connected.
//!
//! The exits cut the border into three arcs. Two exits are parted exactly when two arcs join
//! through holes, diagonals included, so union-find over the holes answers without a search.

use super::grid::{self, COLUMNS, Floor, Grid, Place, Tile, Way};
use crate::dice::Dice;
use core::ops::Range;

/// The rectangle that a Vault is carved from, in the middle of the grid's top, and its three exits.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Outline {
    pub columns: Range<u8>,
    pub rows: u8,
    /// The upper exit where the wolf starts.
    pub entrance: Place,
    pub lower: Place,
    /// The other upper exit.
    pub far: Place,
}

impl Outline {
    /// The upper exits lie at one side and the lower at the other, so both legs cross the floor.
    pub fn roll(columns: u8, rows: u8, dice: &mut Dice) -> Self {
        let first = 1 + (COLUMNS - columns) / 2;
        let is_mirrored = dice.heads();
        let mut exit = |column: u8, row: u8| {
            let column = column + u8::from(dice.heads());
            Place::new(first + if is_mirrored { columns - 1 - column } else { column }, row)
        };
        let (far, entrance, lower) = (exit(0, 1), exit(4, 1), exit(columns - 2, rows));
        Self { columns: first..first + columns, rows, entrance, lower, far }
    }

    pub fn has(&self, place: Place) -> bool {
        self.columns.contains(&place.column()) && (1..=self.rows).contains(&place.row())
    }

    pub fn is_exit(&self, place: Place) -> bool {
        place == self.entrance || place == self.lower || place == self.far
    }
}

const STRIDE: usize = grid::STRIDE as usize;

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
    pub floor: Floor,
    cells: Grid<Label>,
    /// Each label's parent. A root is the lowest label of its set, so an arc is always one.
    parents: [Label; 256],
    untried: u8,
    newest: Label,
}

impl Carving {
    /// An unbroken floor.
    #[inline(never)]
    pub fn new(outline: &Outline) -> Self {
        let Outline { ref columns, rows, entrance, lower, far } = *outline;
        let (mut floor, mut cells) = (Floor::default(), Grid::filled(RIGHT_ARC));
        let [left, right] = [entrance.min(far), entrance.max(far)].map(|exit| exit.next(Way::Up));
        let below = lower.next(Way::Down);
        let mut label = |places: Range<u8>, label| places.for_each(|it| cells[Place(it)] = label);
        label(0..left.0, LEFT_ARC);
        label(left.0..right.0, TOP_ARC);
        label(Place::new(0, rows + 1).0..below.0, LEFT_ARC);
        for row in 1..=rows {
            let [border, first, end] = [0, columns.start, columns.end].map(|x| Place::new(x, row));
            label(border.0..first.0, LEFT_ARC);
            label(first.0..end.0, UNTRIED);
            (first.0..end.0).for_each(|place| floor[Place(place)] = Tile::Ice);
        }
        for exit in [entrance, far, lower, left, right, below] {
            cells[exit] = KEPT;
        }
        let mut parents = [0; 256];
        parents[..5].copy_from_slice(&[UNTRIED, KEPT, TOP_ARC, LEFT_ARC, RIGHT_ARC]);
        Self { floor, cells, parents, untried: rows * columns.len() as u8 - 3, newest: RIGHT_ARC }
    }

    /// Makes a hole of a cell, unless that would join two arcs.
    #[inline(always)]
    fn open(&mut self, cell: usize) -> bool {
        let Some(near) = self.cells.0[cell - STRIDE - 1..].first_chunk_mut::<{ 2 * STRIDE + 3 }>()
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
                let cell = Place(rolls.roll() as u8);
                if self.cells[cell] == UNTRIED {
                    break cell;
                }
            };
            if self.open(cell.0.into()) {
                self.floor[cell] = Tile::Hole;
                holes -= 1;
            }
        }
        *dice = rolls;
    }
}
