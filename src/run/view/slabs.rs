//! Which slabs of `terrain.png` show a column, 16 pixels at a time.

use crate::{
    art::run::TERRAIN,
    run::{
        stage::Scenery,
        track::{Column, Shelf},
        units::Height,
    },
};
use rimekit::gfx::Cell;

/// Slabs in a column: the picture's 14, and one that a shake brings into view.
pub const SLABS: usize = 15;
const BOTTOM: usize = 13;
/// Halves of slabs in a row of the picture.
const ACROSS: usize = 8;

/// The rows of slabs in `terrain.png`.
#[derive(Clone, Copy)]
enum Slab {
    Ornament,
    Top,
    EvenBody,
    OddBody,
    Deep,
    Underside,
    Shelf,
    Crumbling,
    Spikes,
}

/// Two columns of two cells.
type Square = [[Cell; 2]; 2];

const SQUARES_EACH: usize = (Slab::Spikes as usize + 1) * ACROSS;

/// Each terrain's halves of slabs, row by row, with their cells in the order in which they are sent.
static SQUARES: [[Square; SQUARES_EACH]; TERRAIN.len()] = {
    let mut squares = [[[[Cell::BLANK; _]; _]; _]; _];
    let mut index = 0;
    while index < TERRAIN.len() * SQUARES_EACH {
        let (terrain, square) = (index / SQUARES_EACH, index % SQUARES_EACH);
        let (cells, x, y) = (&TERRAIN[terrain].cells, square % ACROSS * 2, square / ACROSS * 2);
        squares[terrain][square] =
            [[cells[y][x], cells[y + 1][x]], [cells[y][x + 1], cells[y + 1][x + 1]]];
        index += 1;
    }
    squares
};

/// The slab whose top is at a height; the first, for a height above the picture.
pub fn slab_at(height: Height) -> usize {
    usize::from(height.to_bits().max(0) as u16 / Column::SLAB.to_bits() as u16)
}

/// Two columns of cells, in slabs.
type Cells = [[[Cell; 2]; SLABS]; 2];

/// Paints the half of `column` that lies next to `neighbour`.
#[inline(never)]
pub fn paint(
    cells: &mut Cells,
    column: &Column,
    neighbour: &Column,
    is_left: bool,
    terrain: Scenery,
) {
    let (side, edge) = if is_left { (0, 0) } else { (1, ACROSS - 1) };
    let middle = side + if column.number & 1 == 0 { 2 } else { 4 };
    let squares = &SQUARES[terrain as usize];
    *cells = [[[Cell::BLANK; _]; _]; _];
    Half { cells, edge: &squares[edge..], middle: &squares[middle..] }.lay(column, neighbour);
}

/// The left or the right 16 pixels of a column.
struct Half<'a> {
    cells: &'a mut Cells,
    /// The squares from the first that it shows, when its side is open and when it is not.
    edge: &'a [Square],
    middle: &'a [Square],
}

impl Half<'_> {
    #[inline(always)]
    fn lay(&mut self, column: &Column, neighbour: &Column) {
        let body = |slab: usize| if slab & 1 == 0 { Slab::EvenBody } else { Slab::OddBody };
        if column.pit {
            self.put(BOTTOM, Slab::Spikes, false);
            self.put(BOTTOM + 1, Slab::Deep, false);
        } else {
            let top = slab_at(column.level);
            let buried_from = if neighbour.pit { SLABS } else { slab_at(neighbour.level) };
            if column.hazard.is_none() && column.shelf.is_none() && has_ornament(column.number) {
                self.put(top - 1, Slab::Ornament, column.number & 2 == 0);
            }
            self.put(top, Slab::Top, top < buried_from);
            for slab in top + 1..SLABS {
                self.put(
                    slab,
                    if slab < BOTTOM { body(slab) } else { Slab::Deep },
                    slab < buried_from,
                );
            }
        }
        if let Some(last) = slab_at(column.ceiling).checked_sub(1) {
            let open_from = slab_at(neighbour.ceiling);
            for slab in 0..=last {
                self.put(
                    slab,
                    if slab < last { body(slab) } else { Slab::Underside },
                    slab >= open_from,
                );
            }
        }
        if let Some(shelf) = column.shelf {
            let look = if shelf == Shelf::Crumbling { Slab::Crumbling } else { Slab::Shelf };
            let open = (neighbour.shelf, neighbour.shelf_top) != (column.shelf, column.shelf_top);
            self.put(slab_at(column.shelf_top), look, open);
        }
    }

    #[inline(always)]
    fn put(&mut self, slab: usize, look: Slab, open: bool) {
        let squares = if open { self.edge } else { self.middle };
        [self.cells[0][slab], self.cells[1][slab]] = squares[look as usize * ACROSS];
    }
}

/// About three columns in eight, in no pattern that the eye finds.
fn has_ornament(number: u16) -> bool {
    number.wrapping_mul(0x9E37) < 0x6000
}
