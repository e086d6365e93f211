//! Paints columns into the wrapping front plane, just out of sight.

use crate::{
    art::run::TERRAIN,
    gfx::{Cell, Frame, Plane, SCREEN_WIDTH, Spot, TileSet},
    run::{
        game::Game,
        stage::Scenery,
        track::{Column, Shelf},
        units::{COLUMN_WIDTH, Height},
    },
};

/// Slabs in a column: the picture's 14, and one that a shake brings into view.
const SLABS: usize = 15;
const BOTTOM: usize = 13;
/// Columns are painted by halves, so that no frame pays for a whole one.
const HALF: i16 = COLUMN_WIDTH / 2;
/// How far out of sight a half is painted, when the frame has time.
const EARLY: i16 = 10;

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

/// How much of the course the plane shows.
#[derive(Debug, Default)]
pub struct Terrain {
    /// The left edge of the next half to paint.
    painted: i16,
    /// Crumbling ledges left of this have been wiped.
    wiped: i16,
}

impl Terrain {
    /// Paints the next half if it is due, and says whether it did. A `busy` frame paints only what
    /// it shows.
    #[inline]
    pub fn paint(
        &mut self,
        frame: &mut Frame,
        game: &Game,
        camera: i16,
        scenery: Scenery,
        busy: bool,
    ) -> bool {
        let (x, due) = (self.painted, SCREEN_WIDTH + if busy { 0 } else { EARLY });
        let is_due = x.wrapping_sub(camera) < due && x != game.frontier;
        let painted = is_due && paint(frame, game, x, &TERRAIN[scenery as usize]);
        if painted {
            self.painted = x.wrapping_add(HALF);
        }
        painted
    }

    /// Wipes a crumbling ledge that lies left of `fallen`.
    #[inline]
    pub fn wipe(&mut self, frame: &mut Frame, game: &Game, fallen: i16) {
        if self.wiped == fallen {
            return;
        }
        let column = game.track.at(self.wiped);
        if column.shelf == Some(Shelf::Crumbling) {
            let at = spot(self.wiped, slab_at(column.shelf_top));
            let Some(cells) = frame.stage_rows(Plane::Front, at, 4, 2) else { return };
            cells.fill(Cell::BLANK);
        }
        self.wiped = self.wiped.wrapping_add(COLUMN_WIDTH);
    }
}

fn spot(x: i16, slab: usize) -> Spot {
    Spot::new((x >> 3) as u8, slab as u8 * 2)
}

/// The slab whose top is at a height; the first, for a height above the picture.
fn slab_at(height: Height) -> usize {
    usize::from(height.to_bits().max(0) as u16 / Column::SLAB.to_bits() as u16)
}

#[inline(never)]
fn paint(frame: &mut Frame, game: &Game, x: i16, tiles: &TileSet<16, 18>) -> bool {
    let staged = frame.stage_columns(Plane::Front, spot(x, 0), 2, 2 * SLABS as u8);
    let Some([cells]) =
        staged.map(|cells| cells.as_chunks_mut().0.as_chunks_mut().0.as_chunks_mut().0)
    else {
        return false;
    };
    let left = x & -COLUMN_WIDTH;
    let column = game.column(left);
    let (towards, half, edge) =
        if x == left { (-COLUMN_WIDTH, 0, 0) } else { (COLUMN_WIDTH, 1, 7) };
    let middle = half + if column.number & 1 == 0 { 2 } else { 4 };
    Half { cells, tiles, edge, middle }.paint(column, game.column(left.wrapping_add(towards)));
    true
}

/// The left or the right 16 pixels of a column.
struct Half<'a> {
    /// Two columns of cells, in slabs.
    cells: &'a mut [[[Cell; 2]; SLABS]; 2],
    tiles: &'a TileSet<16, 18>,
    /// Which half of a slab it shows, across the tile set, when its side is open and when it is not.
    edge: usize,
    middle: usize,
}

impl Half<'_> {
    #[inline(always)]
    fn paint(&mut self, column: &Column, neighbour: &Column) {
        *self.cells = [[[Cell::BLANK; _]; _]; _];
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
        let across = if open { self.edge } else { self.middle } % 8;
        let [upper, lower] = &self.tiles.cells.as_chunks().0[look as usize];
        let pair = |row: &[Cell; 16]| row.as_chunks::<2>().0[across];
        let ([a, b], [c, d]) = (pair(upper), pair(lower));
        (self.cells[0][slab], self.cells[1][slab]) = ([a, c], [b, d]);
    }
}

/// About three columns in eight, in no pattern that the eye finds.
fn has_ornament(number: u16) -> bool {
    number.wrapping_mul(0x9E37) < 0x6000
}
