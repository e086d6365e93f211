//! The maze on the front plane, painted a few rows in each frame, outwards from the wolf.

use super::{TILE, debris::Debris};
use crate::{
    art::vault::{FLOOR, RUIN},
    vault::{
        grid::{Line, Place, Places, SIDE, columns},
        maze::{Maze, Season},
    },
};
use rimekit::gfx::{Cell, Frame, Plane, Point, SCREEN_COLUMNS, Spot};

/// Rows of tiles that the wall takes above the floor, and the shrine below it.
pub const MARGIN_ROWS: u8 = 2;
/// A band is a row of tiles on the plane, counted from the top of the wall.
const BANDS: u8 = SIDE + 2 * MARGIN_ROWS;
const BANDS_A_FRAME: u8 = 3;
/// The steps for which a tile shows cracks.
pub const CRACKED_STEPS: u8 = 3;

/// The rows of `floor.png` and `map.png`: plain ground and the first two frozen, then all thawed.
#[derive(Clone, Copy)]
pub enum Ground {
    Plant = 1,
    Exit,
    Bridge,
}

impl Season {
    /// The first row of `floor.png` and `map.png` for this season.
    pub(super) const fn first_ground(self) -> usize {
        self as usize * Ground::Bridge as usize
    }
}

/// The four cells of a tile.
type Block = [[Cell; 2]; 2];
/// Columns of `floor.png`: four whole tiles, the cracked ones, and two fronts seen over a hole.
const LOOKS: usize = 9;
const FIRST_CRACKED: u8 = 4;
const FIRST_FRONT: u8 = FIRST_CRACKED + CRACKED_STEPS;
/// Columns of `ruin.png`: four pieces of wall, then the gate and the shrine, each three wide.
const GATE: usize = 4;
const SHRINE: usize = 7;
static WALL: Line<u8> = [2, 0, 1, 3, 0, 1, 0, 2, 1, 3, 3, 0, 2, 1, 0, 1, 3, 0, 1, 2];

/// `floor.png` as blocks, 16 to a row, so that a ground and a look make one byte.
static BLOCKS: [Block; 7 * 16] = {
    let mut blocks = [[[Cell::BLANK; 2]; 2]; _];
    let mut index = 0;
    while index < 7 * LOOKS {
        let (row, column) = (index / LOOKS, index % LOOKS);
        blocks[row * 16 + column] = block(&FLOOR.cells, column, row);
        index += 1;
    }
    blocks
};

const fn block<const COLUMNS: usize>(cells: &[[Cell; COLUMNS]], x: usize, y: usize) -> Block {
    let (upper, lower) = (&cells[2 * y], &cells[2 * y + 1]);
    [[upper[2 * x], upper[2 * x + 1]], [lower[2 * x], lower[2 * x + 1]]]
}

/// A row of the grid, or nothing but zeros beyond its edge.
fn line(lines: &Line<Line<u8>>, row: u8) -> &Line<u8> {
    lines.get(usize::from(row)).unwrap_or(&[0; _])
}

/// A time that the floor can be shown at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moment {
    pub season: Season,
    pub step: u8,
}

/// The middle of a tile, on the plane.
pub const fn middle(place: Place) -> Point {
    let row = place.row.wrapping_add(MARGIN_ROWS);
    Point::new(place.column as i8 as i16 * TILE + TILE / 2, row as i16 * TILE + TILE / 2)
}

#[derive(Debug, Default)]
pub struct Board {
    /// Each tile's ground times 16, plus which of the whole looks it has.
    pub faces: Line<Line<u8>>,
    painted: [Option<Moment>; BANDS as usize],
    /// The moment at which every band was last found right.
    settled: Option<Moment>,
}

impl Board {
    pub fn survey(&mut self, maze: &Maze) {
        const WHOLE: [u8; 23] =
            [0, 1, 0, 2, 1, 0, 0, 3, 1, 0, 2, 0, 1, 1, 0, 2, 0, 1, 0, 3, 0, 2, 1];
        let looks = WHOLE.iter().cycle();
        self.faces.as_flattened_mut().iter_mut().zip(looks).for_each(|(face, look)| *face = *look);
        let mut exits = Places::default();
        let (down, up) = (maze.leg(Season::Frozen), maze.leg(Season::Thawed));
        [down.goal, up.goal].into_iter().for_each(|exit| exits.toggle(exit));
        let grounds = [
            (&maze.plants, Ground::Plant),
            (&exits, Ground::Exit),
            (&maze.bridges, Ground::Bridge),
        ];
        for (places, ground) in grounds {
            for (faces, &bits) in self.faces.iter_mut().zip(&places.0) {
                columns(bits).for_each(|column| faces[usize::from(column)] |= (ground as u8) << 4);
            }
        }
    }

    /// Brings bands from `first` down to `moment`, those nearest to the `focus` row first, and
    /// returns whether all of them are right.
    pub fn paint(&mut self, scene: &mut Painting, first: u8, focus: u8) -> bool {
        if self.settled == Some(scene.moment) {
            return true;
        }
        self.settled = None;
        let (focus, end) = (focus + MARGIN_ROWS, scene.maze.rows + 2 * MARGIN_ROWS);
        let mut allowed = BANDS_A_FRAME;
        for away in 0..(focus + 1).max(end - focus) {
            for band in [focus.wrapping_sub(away), focus + away + 1] {
                if (first..end).contains(&band)
                    && self.painted[usize::from(band)] != Some(scene.moment)
                {
                    if allowed == 0 || !self.paint_band(scene, band) {
                        return false;
                    }
                    allowed -= 1;
                }
            }
        }
        self.settled = (first == 0).then_some(scene.moment);
        true
    }

    #[inline(never)]
    fn paint_band(&mut self, scene: &mut Painting, band: u8) -> bool {
        let Painting { frame, maze, moment, debris } = scene;
        let at = Spot::new(0, 2 * band);
        let Some(cells) = frame.stage_rows(Plane::Front, at, SCREEN_COLUMNS, 2) else {
            return false;
        };
        let ([upper, lower], _) = cells.as_chunks_mut::<2>().0.as_chunks_mut() else {
            return false;
        };
        let mut strip = Strip { upper, lower };
        let earlier = self.painted[usize::from(band)].replace(*moment);
        let ruin_row = 2 * moment.season as usize;
        let (down, up) = (maze.leg(Season::Frozen), maze.leg(Season::Thawed));
        let Some(row) = band.checked_sub(MARGIN_ROWS) else {
            let ruin_row = ruin_row + usize::from(band);
            for (column, &piece) in WALL.iter().enumerate() {
                strip.put(column, block(&RUIN.cells, piece.into(), ruin_row));
            }
            [down.start, up.goal].into_iter().for_each(|exit| strip.frame(exit, GATE, ruin_row));
            return true;
        };
        self.paint_floor(&mut strip, maze, *moment, row);
        if let Some(below) = row.checked_sub(maze.rows) {
            strip.frame(up.start, SHRINE, ruin_row + usize::from(below));
        } else if let Some(earlier) = earlier
            && earlier.season == moment.season
            && earlier.step < moment.step
        {
            let timers = &maze.leg(moment.season).falls_at[usize::from(row)];
            for (column, &falls_at) in (0..SIDE).zip(timers) {
                if falls_at == moment.step {
                    debris.drop_slab(middle(Place::new(column, row)), moment.season);
                }
            }
        }
        true
    }

    #[inline(never)]
    fn paint_floor(&self, strip: &mut Strip, maze: &Maze, moment: Moment, row: u8) {
        let (timers, above) = (&maze.leg(moment.season).falls_at, row.wrapping_sub(1));
        let (timers, timers_above) = (line(timers, row), line(timers, above));
        let (faces, faces_above) = (line(&self.faces, row), line(&self.faces, above));
        let blocks = &BLOCKS[16 * moment.season.first_ground()..][..64];
        for column in 0..usize::from(SIDE) {
            let face = faces[column];
            let look = match timers[column].saturating_sub(moment.step) {
                0 if timers_above[column] <= moment.step => LOOKS as u8,
                0 => faces_above[column] & 0xF0 | (FIRST_FRONT + (column as u8 & 1)),
                life @ ..=CRACKED_STEPS => face & 0xF0 | (FIRST_FRONT - life),
                _ => face,
            };
            strip.put(column, blocks[usize::from(look & 63)]);
        }
    }
}

/// What painting needs, in one argument.
pub struct Painting<'a> {
    pub frame: &'a mut Frame,
    pub maze: &'a Maze,
    pub moment: Moment,
    pub debris: &'a mut Debris,
}

/// The two rows of cells of one band.
struct Strip<'a> {
    upper: &'a mut Line<[Cell; 2]>,
    lower: &'a mut Line<[Cell; 2]>,
}

impl Strip<'_> {
    #[inline(always)]
    fn put(&mut self, column: usize, [upper, lower]: Block) {
        (self.upper[column], self.lower[column]) = (upper, lower);
    }

    /// Puts three pieces of `ruin.png` in line with an exit.
    fn frame(&mut self, exit: Place, first_piece: usize, ruin_row: usize) {
        for piece in 0..3 {
            let block = block(&RUIN.cells, first_piece + piece, ruin_row);
            self.put(usize::from(exit.column) - 1 + piece, block);
        }
    }
}
