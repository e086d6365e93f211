//! Which tiles show a column, in squares of 16 pixels.

use super::passage::Section;
use crate::{
    art::run::{GATE, GROUND, POST, SLOPE, TERRAIN},
    run::{
        stage::Scenery,
        track::{Column, Ground, Shelf, Slope},
        units::Height,
    },
};
use rimekit::gfx::{Cell, TileSet};

/// Lines of the plane above the course's top, which a rising camera brings into view.
pub const SKY: i16 = 64;
/// Slabs in a column: the sky's 4, the picture's 14, and one that a shake brings into view.
pub const SLABS: usize = 19;
const BOTTOM: usize = 17;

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

/// The rows of slabs in `ground.png`. A slope has two.
#[derive(Clone, Copy)]
enum Special {
    SandTop,
    SandBody,
    IceTop,
    IceBody,
    IceSlope,
    Kicker = 6,
    Vent = 8,
    Log,
}

/// Two columns of cells, in slabs.
type Cells = [[[Cell; 2]; SLABS]; 2];

/// The slab whose top is at a height; the first, for a height above the sky.
fn slab_at(height: Height) -> usize {
    usize::from((height.to_num::<i16>() + SKY).max(0) as u16 / 16)
}

/// Paints the half of `column` that lies next to `neighbour`.
#[inline(never)]
pub fn paint(
    cells: &mut Cells,
    column: &Column,
    neighbour: &Column,
    is_left: bool,
    terrain: Scenery,
    section: Option<Section>,
) {
    let side = usize::from(!is_left);
    match section {
        Some(section) => paint_passage(cells, section, side),
        None => *cells = [[[Cell::BLANK; _]; _]; _],
    }
    let middle = side + if column.number & 1 == 0 { 2 } else { 4 };
    let terrain = &TERRAIN[terrain as usize];
    let mut half = Half { cells, terrain, side, middle, is_outside: section.is_none() };
    let floor = half.lay_ground(column, neighbour);
    if column.ceiling != Column::OPEN_SKY {
        half.lay_wall(column, neighbour, floor);
    }
    if let Some(shelf) = column.shelf {
        half.lay_shelf(shelf, column, neighbour, floor);
    }
}

#[inline(never)]
fn paint_passage(cells: &mut Cells, section: Section, side: usize) {
    let gate = &GATE[section.scenery as usize].cells;
    for (nth, cells) in cells.iter_mut().enumerate() {
        let across = 2 * side + nth;
        let x =
            4 * usize::from(section.column) + if section.mirrored { 3 - across } else { across };
        for (cell, row) in cells.as_flattened_mut().iter_mut().zip(gate) {
            *cell = row[x].mirrored(section.mirrored);
        }
    }
}

/// The left or the right 16 pixels of a column.
struct Half<'a> {
    cells: &'a mut Cells,
    terrain: &'static TileSet<16, 18>,
    /// 0 for the left, and 1 for the right.
    side: usize,
    /// The terrain's square that it shows where its side is not open.
    middle: usize,
    /// Tiles with much empty space would make holes in a passage, so they are left out there.
    is_outside: bool,
}

impl Half<'_> {
    /// Returns the highest slab that it has filled.
    fn lay_ground(&mut self, column: &Column, neighbour: &Column) -> usize {
        if column.pit {
            self.put(BOTTOM, Slab::Spikes, false);
            self.put(BOTTOM + 1, Slab::Deep, false);
            return BOTTOM;
        }
        let facing_edge = if self.side == 0 { neighbour.level } else { neighbour.surface(0) };
        let buried_from = if neighbour.pit { SLABS } else { slab_at(facing_edge) };
        let is_down = column.slope == Slope::Down;
        let top = slab_at(column.level) - usize::from(is_down);
        let is_flat = column.slope == Slope::Flat;
        let (surface, body) = match column.ground {
            Ground::Firm => (None, None),
            Ground::Sand => (Some(Special::SandTop), Some(Special::SandBody)),
            Ground::Ice if is_flat => (Some(Special::IceTop), Some(Special::IceBody)),
            Ground::Ice => (Some(Special::IceSlope), Some(Special::IceBody)),
            Ground::Kicker => (Some(Special::Kicker), Some(Special::IceBody)),
            Ground::Geyser => (Some(Special::Vent), None),
        };
        // Sand and ice lie in a bed of the scenery's own rock.
        let bed = top + 1 + usize::from(!is_flat);
        for slab in top + 1..SLABS {
            match body {
                Some(body) if slab == bed => {
                    self.copy(slab, &GROUND, self.side, body as usize, false)
                }
                _ if slab >= BOTTOM => self.put(slab, Slab::Deep, slab < buried_from),
                _ if slab & 1 == 0
                    && slab >= buried_from
                    && is_flat
                    && let Some(square) = self.find(column.number, slab) =>
                {
                    self.copy(slab, self.terrain, square, Slab::EvenBody as usize, false);
                }
                _ => self.put(slab, rock(slab), slab < buried_from),
            }
        }
        // A slope down is a slope up in a mirror.
        let side = self.side ^ usize::from(is_down);
        for row in 0..1 + usize::from(!is_flat) {
            match surface {
                Some(surface) => {
                    self.copy(top + row, &GROUND, side, surface as usize + row, is_down)
                }
                None if is_flat => self.put(top, Slab::Top, top < buried_from),
                None => self.copy(top + row, &SLOPE[column.scenery as usize], side, row, is_down),
            }
        }
        let is_bare = surface.is_none() && column.hazard.is_none() && column.shelf.is_none();
        if is_bare && is_flat && self.is_outside && has_ornament(column.number) {
            self.put(top - 1, Slab::Ornament, column.number & 2 == 0);
        }
        top
    }

    /// The square of the terrain that shows something buried here, in about one place in six. Each
    /// is drawn into the body that belongs at that place.
    fn find(&self, number: u16, slab: usize) -> Option<usize> {
        let is_here = number.wrapping_add(slab as u16 * 5).wrapping_mul(0x6A0D) < 0x2C00;
        match self.middle {
            3 if is_here => Some(1),
            4 if is_here => Some(6),
            _ => None,
        }
    }

    fn lay_wall(&mut self, column: &Column, neighbour: &Column, floor: usize) {
        let (under, open_from) = (slab_at(column.ceiling), slab_at(neighbour.ceiling));
        for slab in 0..under {
            let look = if slab + 1 < under { rock(slab) } else { Slab::Underside };
            self.put(slab, look, slab >= open_from);
        }
        if open_from < under {
            self.prop(under, floor);
        }
    }

    fn lay_shelf(&mut self, shelf: Shelf, column: &Column, neighbour: &Column, floor: usize) {
        let slab = slab_at(column.shelf_top);
        let open = (neighbour.shelf, neighbour.shelf_top) != (column.shelf, column.shelf_top);
        match shelf {
            Shelf::Free => self.put(slab, Slab::Shelf, open),
            Shelf::Crumbling => return self.put(slab, Slab::Crumbling, open),
            Shelf::Log => {
                self.copy(slab, &GROUND, usize::from(!open), Special::Log as usize, self.side == 1);
            }
            // These two are sprites, since they move.
            Shelf::Branch => {}
            Shelf::Floe => return,
        }
        if open {
            self.prop(slab + 1, floor);
        }
    }

    /// A thin post behind the wolves, so that nothing hangs in the air.
    fn prop(&mut self, from: usize, floor: usize) {
        let post = [0, 1].map(|row| POST.cells[row][0].mirrored(self.side == 1));
        if let Some(cells) = self.cells[self.side].get_mut(from..floor).filter(|_| self.is_outside)
        {
            cells.fill(post);
        }
    }

    #[inline(never)]
    fn put(&mut self, slab: usize, look: Slab, open: bool) {
        let square = if open { 7 * self.side } else { self.middle };
        self.copy(slab, self.terrain, square, look as usize, false);
    }

    /// Copies the square of a tile set that is `across` squares from its left, in a `row` of slabs.
    #[inline(always)]
    fn copy<const COLUMNS: usize, const ROWS: usize>(
        &mut self,
        slab: usize,
        set: &TileSet<COLUMNS, ROWS>,
        across: usize,
        row: usize,
        mirror: bool,
    ) {
        let [upper, lower] = &set.cells.as_chunks().0[row];
        let (upper, lower) = (upper.as_chunks::<2>().0[across], lower.as_chunks::<2>().0[across]);
        let pair = |nth: usize| [upper[nth].mirrored(mirror), lower[nth].mirrored(mirror)];
        let pairs = if mirror { [pair(1), pair(0)] } else { [pair(0), pair(1)] };
        [self.cells[0][slab], self.cells[1][slab]] = pairs;
    }
}

const fn rock(slab: usize) -> Slab {
    if slab & 1 == 0 { Slab::EvenBody } else { Slab::OddBody }
}

/// About three columns in eight, in no pattern that the eye finds.
fn has_ornament(number: u16) -> bool {
    number.wrapping_mul(0x9E37) < 0x6000
}
