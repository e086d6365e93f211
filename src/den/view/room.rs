//! Walls and floor on the back plane, and what stands on them on the front one.

use super::decor;
use crate::{
    art::den as art,
    den::{
        game::Game,
        room::{Area, Grid, Ground},
        space::{Side, Square},
    },
};
use rimekit::gfx::{Cell, Frame, Plane, Spot, vram::PLANE_ROWS};

/// The picture of `props.png` that burns, and those that it shows in turn.
const FIRE: u16 = 6;
const FLAMES: [u16; 4] = [FIRE, FIRE + 1, FIRE + 2, FIRE + 1];

/// The work that one frame does in the dark: a row's plain squares count one each.
const EFFORT: u16 = 56;
const PROP_EFFORT: u16 = 1;
const POOL_EFFORT: u16 = 6;

/// The cells of `floor.png` across and down, and those after which a large room repeats its middle.
const FLOOR: Spot = Spot::new(34, 18);
const SEAM: Spot = Spot::new(29, 15);
const REPEATED_ROWS: u8 = 12;
/// The cells that a wall is thick.
const WALL: u8 = 3;

pub fn load_chapter(chapter: u8, frame: &mut Frame) {
    let chapter = usize::from(chapter);
    frame.load_tiles(&art::WALLS[chapter].tiles);
    frame.load_tiles(&art::CORNERS[chapter].tiles);
    frame.load_tiles(&art::FLOOR[chapter].tiles);
    frame.load_tiles(&art::PIT[chapter].tiles);
    frame.load_tiles(&art::ICE.tiles);
    frame.load_tiles(&art::PROPS[chapter].tiles);
}

#[derive(Debug, Default)]
pub struct Painter {
    /// The next band to paint: the two rows of tiles that show one row of squares.
    band: u8,
    /// The grid's changes that are on show.
    changes: u8,
    flame: u8,
    /// The cells across and down of this room, and of the larger of it and the one before. All
    /// beyond a room is kept blank, since it shows as the room slides.
    extent: Spot,
    painted: Spot,
}

impl Painter {
    pub fn begin(&mut self, game: &Game) {
        let outline = game.arena.shape.outline();
        // One row more than the room has, for the shake to show.
        let extent = Spot::new(outline.columns * 2 + 6, (outline.rows * 2 + 7).min(PLANE_ROWS));
        let painted =
            Spot::new(extent.column.max(self.extent.column), extent.row.max(self.extent.row));
        *self = Self { extent, painted, ..Self::default() };
    }

    /// Paints as much as a frame has time for, and returns whether all is done.
    pub fn paint(&mut self, game: &Game, frame: &mut Frame) -> bool {
        let (outline, areas) = (game.arena.shape.outline(), game.arena.shape.areas());
        let Spot { column: columns, row: rows } = self.painted;
        if self.band == 0 {
            self.changes = game.arena.grid.changes();
        }
        let mut effort = 0;
        while self.band * 2 <= rows {
            let top = Spot::new(0, (self.band * 2).saturating_sub(1));
            let count = (self.band * 2 + 1).min(rows) - top.row;
            let back = if effort < EFFORT {
                frame.stage_rows(Plane::Back, top, columns, count)
            } else {
                None
            };
            let Some((upper, lower)) = back.map(|cells| cells.split_at_mut(columns.into())) else {
                return false;
            };
            if columns > self.extent.column {
                upper.fill(Cell::BLANK);
                lower.fill(Cell::BLANK);
            }
            paint_back(game, areas, top.row, upper);
            if count == 2 {
                paint_back(game, areas, top.row + 1, lower);
            }
            let Some(front) = frame.stage_rows(Plane::Front, top, columns, count) else {
                return false;
            };
            front.fill(Cell::BLANK);
            effort += u16::from(columns / 2);
            if (2..outline.rows + 2).contains(&self.band) {
                effort += paint_front(game, self.band - 1, front);
            }
            self.band += 1;
            if self.band * 2 > rows {
                decor::load(game, frame);
            }
        }
        true
    }

    /// Redraws a square that has changed, and keeps the fires burning.
    pub fn mend(&mut self, game: &Game, frame: &mut Frame) {
        let (grid, chapter) = (&game.arena.grid, usize::from(game.pack.chapter()));
        if self.changes != grid.changes() {
            let square = grid.change(self.changes);
            let corner = Spot::new(square.column() * 2 + 1, square.row() * 2 + 1);
            if let Some(cells) = frame.stage_rows(Plane::Front, corner, 2, 2) {
                cells.copy_from_slice(&cells_of(grid, square, chapter));
                self.changes = self.changes.wrapping_add(1);
            }
        }
        let flame = (game.ticks >> 3) as u8 & 3;
        if flame != core::mem::replace(&mut self.flame, flame) {
            let props = &art::PROPS[chapter];
            frame.put_tiles(
                &props.tiles_of(FLAMES[usize::from(flame)], props.picture(FIRE).cell.tile()),
            );
        }
    }
}

/// The first row or column of tiles of the wall before a square, and of the wall after one.
const fn wall_before(square: u8) -> u8 {
    square * 2 - 2
}

const fn wall_after(square: u8) -> u8 {
    square * 2 + 3
}

/// An L is two rooms, of which the tall one is painted over the wide one's wall.
fn paint_back(game: &Game, (body, leg): (Area, Option<Area>), row: u8, cells: &mut [Cell]) {
    let shape = game.arena.shape;
    let spans = |area: Area| (wall_before(area.top)..wall_after(area.bottom) + 3).contains(&row);
    if !spans(body) || body.left > 1 {
        cells.fill(Cell::BLANK);
    }
    if spans(body) {
        paint_strip(game, body, row, cells);
    }
    let Some(leg) = leg else { return };
    let shared_wall = if shape.flipped { wall_before(body.top) } else { wall_after(body.bottom) };
    let in_shared_wall = row.checked_sub(shared_wall).filter(|&depth| depth < 3);
    if !spans(body) || in_shared_wall.is_some() {
        paint_strip(game, leg, row, cells);
    }
    if let Some(depth) = in_shared_wall {
        let block = &art::CORNERS[usize::from(game.pack.chapter())].cells;
        let block = &block[usize::from(depth) + if shape.flipped { 3 } else { 0 }];
        let (column, corner) = match shape.mirrored {
            true => (wall_before(leg.left), &block[3..]),
            false => (wall_after(leg.right), &block[..3]),
        };
        cells[usize::from(column)..][..3].copy_from_slice(corner);
    }
}

/// One row of tiles across a walled rectangle.
#[inline(never)]
fn paint_strip(game: &Game, area: Area, row: u8, cells: &mut [Cell]) {
    let chapter = usize::from(game.pack.chapter());
    let piece = match (row - wall_before(area.top), row.checked_sub(wall_after(area.bottom))) {
        (depth @ 0..3, _) => depth,
        (_, Some(depth)) => 7 + depth,
        _ => 3 + ((row + 1) & 3),
    };
    let Some(walls) = art::WALLS[chapter].cells.get(usize::from(piece)) else { return };
    let cells =
        &mut cells[usize::from(wall_before(area.left))..usize::from(wall_after(area.right)) + 3];
    let Some((left, rest)) = cells.split_first_chunk_mut::<3>() else { return };
    let Some((middle, right)) = rest.split_last_chunk_mut::<3>() else { return };
    (*left, *right) = ([walls[0], walls[1], walls[2]], [walls[7], walls[8], walls[9]]);
    if (3..7).contains(&piece) {
        paint_floor(game, Spot::new(area.left * 2 - 2, row - WALL), middle);
    } else {
        // The wall's four cells double until they fill it.
        middle[..4].copy_from_slice(&walls[3..7]);
        let mut filled = 4;
        while filled < middle.len() {
            let (done, rest) = middle.split_at_mut(filled);
            let more = filled.min(rest.len());
            rest[..more].copy_from_slice(&done[..more]);
            filled += more;
        }
    }
}

/// Part of a row of the floor, from a cell counted from the floor's corner.
#[inline(always)]
fn paint_floor(game: &Game, from: Spot, cells: &mut [Cell]) {
    let outline = game.arena.shape.outline();
    let extra = Spot::new(outline.columns * 2 - FLOOR.column, outline.rows * 2 - FLOOR.row);
    let row = match from.row {
        row if row < SEAM.row => row,
        row if row < extra.row + WALL => row - REPEATED_ROWS,
        row => row - extra.row,
    };
    let floor = &art::FLOOR[usize::from(game.pack.chapter())].cells[usize::from(row)];
    if extra.column == 0 {
        return cells.copy_from_slice(&floor[usize::from(from.column)..][..cells.len()]);
    }
    let before_seam = usize::from(SEAM.column.saturating_sub(from.column)).min(cells.len());
    let (near, far) = cells.split_at_mut(before_seam);
    near.copy_from_slice(&floor[usize::from(from.column.min(SEAM.column))..][..near.len()]);
    let start = from.column.max(SEAM.column) - extra.column;
    far.copy_from_slice(&floor[usize::from(start)..][..far.len()]);
}

/// Paints what is on one row of squares into two rows of cells, and returns the effort.
#[inline(never)]
fn paint_front(game: &Game, row: u8, cells: &mut [Cell]) -> u16 {
    let (grid, chapter) = (&game.arena.grid, usize::from(game.pack.chapter()));
    let (width, mut effort) = (cells.len() / 2, 0);
    for (column, &ground) in (0..).zip(grid.row(row)).take(width / 2 - 2) {
        if ground != Ground::Floor && ground != Ground::Wall {
            let (left, picture) =
                (usize::from(column) * 2 + 1, cells_of(grid, Square::new(column, row), chapter));
            if let Some([upper_left, upper_right, .., lower_left, lower_right]) =
                cells.get_mut(left..left + width + 2)
            {
                (*upper_left, *upper_right) = (picture[0], picture[1]);
                (*lower_left, *lower_right) = (picture[2], picture[3]);
            }
            effort +=
                if matches!(ground, Ground::Pit | Ground::Ice) { POOL_EFFORT } else { PROP_EFFORT };
        }
    }
    effort
}

/// The four cells of what is on a square, in reading order.
#[inline(always)]
fn cells_of(grid: &Grid, square: Square, chapter: usize) -> [Cell; 4] {
    let picture = match grid.get(square) {
        Ground::Floor | Ground::Wall | Ground::Doorway => return [Cell::BLANK; 4],
        Ground::Pit => return cells_of_pool(grid, square, &art::PIT[chapter].cells),
        Ground::Ice => return cells_of_pool(grid, square, &art::ICE.cells),
        Ground::Roots => return square_of(art::ROOTS.first),
        Ground::Snare => return square_of(art::SNARE.first),
        Ground::Web => return square_of(art::WEB.first),
        Ground::Brazier => return square_of(art::BRAZIER.first),
        Ground::LitBrazier => return square_of(art::LIT_BRAZIER.first),
        Ground::Rock => 0,
        Ground::Boulder => 1,
        Ground::MarkedRock => 2,
        Ground::Rubble => 3,
        Ground::Block => 4,
        Ground::Spikes => 5,
        Ground::Fire => FIRE,
        Ground::Ashes | Ground::BlueFire => 9,
        Ground::Pedestal => 10,
        Ground::Altar => 11,
        Ground::Idol => 12,
        Ground::Stairs => 13,
        Ground::Moss => 14,
        Ground::Bones => 15,
    };
    square_of(art::PROPS[chapter].first.after(picture * 4))
}

/// The cells of a sprite's picture, whose tiles go down before they go across.
#[inline(always)]
const fn square_of(first: Cell) -> [Cell; 4] {
    [first, first.after(2), first.after(1), first.after(3)]
}

/// Each quarter of a pit or of ice has a rim on the sides where there is no more of it, and under a
/// pit's north rim the far wall falls away for the whole square.
#[inline(never)]
fn cells_of_pool(grid: &Grid, square: Square, quarters: &[[Cell; 6]; 6]) -> [Cell; 4] {
    let ground = grid.get(square);
    let same = |square| grid.get(square) == ground;
    let (north, south) = (same(square.beside(Side::North)), same(square.beside(Side::South)));
    let upper = if north { &quarters[1] } else { &quarters[0] };
    let lower = &quarters[usize::from(north) + if south { 2 } else { 4 }];
    // The upper and the lower cell on one side, from three columns of the picture.
    let half = |side, [rim, open, corner]: [usize; 3]| {
        let beside = square.beside(side);
        if !same(beside) {
            return (upper[rim], lower[rim]);
        }
        let north_corner = north && !same(beside.beside(Side::North));
        let south_corner = south && !same(beside.beside(Side::South));
        (
            if north_corner { upper[corner] } else { upper[open] },
            if south_corner { lower[corner] } else { lower[open] },
        )
    };
    let (left, right) = (half(Side::West, [0, 1, 4]), half(Side::East, [3, 2, 5]));
    [left.0, right.0, left.1, right.1]
}
