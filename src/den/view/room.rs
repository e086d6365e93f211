//! Walls and floor on the back plane, and what stands on them on the front one.

use crate::{
    art::den as art,
    den::{
        game::Game,
        room::{Area, Grid, Ground},
        space::{Side, Square},
    },
    gfx::{Cell, Frame, Plane, Spot, vram::PLANE_ROWS},
};

/// The picture of `props.png` that burns, and those that it shows in turn.
const FIRE: u16 = 6;
const FLAMES: [u16; 4] = [FIRE, FIRE + 1, FIRE + 2, FIRE + 1];

/// The work that one frame does in the dark: a row's plain squares count one each.
const EFFORT: u16 = 90;
const PROP_EFFORT: u16 = 1;
const PIT_EFFORT: u16 = 4;

/// For each chapter, a long strip of floor in its upper and its lower half: mostly the four plain
/// squares of `floor.png`. Each row of a room is copied from another place in it.
static FLOORS: [[[Cell; 256]; 2]; 3] = {
    let (mut floors, mut column, mut noise) = ([[[Cell::BLANK; 256]; 2]; 3], 0, 1u16);
    while column < 256 {
        if column % 2 == 0 {
            noise = noise.wrapping_mul(25173).wrapping_add(13849);
        }
        let variety = (noise >> 14) as usize + if noise >> 8 & 15 == 0 { 4 } else { 0 };
        let mut strip = 0;
        while strip < 6 {
            floors[strip / 2][strip % 2][column] =
                art::FLOOR[strip / 2].cells[strip % 2][variety * 2 + column % 2];
            strip += 1;
        }
        column += 1;
    }
    floors
};

pub fn load_chapter(chapter: u8, frame: &mut Frame) {
    let chapter = usize::from(chapter);
    frame.load_tiles(&art::WALLS[chapter].tiles);
    frame.load_tiles(&art::CORNERS[chapter].tiles);
    frame.load_tiles(&art::FLOOR[chapter].tiles);
    frame.load_tiles(&art::PIT[chapter].tiles);
    frame.load_tiles(&art::PROPS[chapter].tiles);
}

#[derive(Debug, Default)]
pub struct Painter {
    /// The next band to paint: the two rows of tiles that show one row of squares.
    band: u8,
    /// The grid's changes that are on show.
    changes: u8,
    flame: u8,
}

impl Painter {
    /// Paints as much as a frame has time for, and returns whether all is done.
    pub fn paint(&mut self, game: &Game, frame: &mut Frame) -> bool {
        let (outline, areas) = (game.arena.shape.outline(), game.arena.shape.areas());
        // One row more than the room has, for the shake to show.
        let (columns, rows) = (outline.columns * 2 + 6, (outline.rows * 2 + 7).min(PLANE_ROWS));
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
        let start = ((row - 1) >> 1).wrapping_mul(23).wrapping_add(game.here.0 << 3) % 96;
        middle.copy_from_slice(
            &FLOORS[chapter][usize::from(!row & 1)][usize::from(start * 2)..][..middle.len()],
        );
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
            effort += if ground == Ground::Pit { PIT_EFFORT } else { PROP_EFFORT };
        }
    }
    effort
}

/// The four cells of what is on a square, in reading order.
#[inline(always)]
fn cells_of(grid: &Grid, square: Square, chapter: usize) -> [Cell; 4] {
    let picture = match grid.get(square) {
        Ground::Floor | Ground::Wall | Ground::Doorway => return [Cell::BLANK; 4],
        Ground::Pit => return cells_of_pit(grid, square, chapter),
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
    let first = art::PROPS[chapter].first.after(picture * 4);
    [first, first.after(2), first.after(1), first.after(3)]
}

/// Each quarter of a pit has a rim on the sides where there is no more pit.
#[inline(always)]
fn cells_of_pit(grid: &Grid, square: Square, chapter: usize) -> [Cell; 4] {
    let pit = &art::PIT[chapter].cells;
    [
        quarter_of_pit(
            grid,
            square,
            [Side::North, Side::West],
            [pit[0][0], pit[0][1], pit[1][0], pit[1][1], pit[1][5]],
        ),
        quarter_of_pit(
            grid,
            square,
            [Side::North, Side::East],
            [pit[0][3], pit[0][2], pit[1][3], pit[1][2], pit[1][4]],
        ),
        quarter_of_pit(
            grid,
            square,
            [Side::South, Side::West],
            [pit[3][0], pit[3][1], pit[2][0], pit[2][1], pit[0][5]],
        ),
        quarter_of_pit(
            grid,
            square,
            [Side::South, Side::East],
            [pit[3][3], pit[3][2], pit[2][3], pit[2][2], pit[0][4]],
        ),
    ]
}

#[inline(always)]
fn quarter_of_pit(
    grid: &Grid,
    square: Square,
    [upright, across]: [Side; 2],
    cells: [Cell; 5],
) -> Cell {
    let [corner, level_rim, upright_rim, depths, speck] = cells;
    let (beyond, beside) = (square.beside(upright), square.beside(across));
    match (grid.get(beside) == Ground::Pit, grid.get(beyond) == Ground::Pit) {
        (false, false) => corner,
        (true, false) => level_rim,
        (false, true) => upright_rim,
        (true, true) if grid.get(beyond.beside(across)) == Ground::Pit => depths,
        (true, true) => speck,
    }
}
