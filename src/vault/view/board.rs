//! The maze on the front plane. Each tile has a look, which follows the rules' state.

use super::{FLOOR_TOP, TILE, debris::Debris, theme::Theme, words::HUD_ROWS};
use crate::{
    art::vault::{FLOOR, PIECES, RUIN},
    vault::{
        grid::{COLUMNS, Grid, Place, ROWS, STRIDE, Tile, Way},
        leg::Leg,
        maze::{Maze, Season},
        puzzle::Position,
    },
};
use rimekit::gfx::{Cell, Frame, Plane, Point, SCREEN_COLUMNS, Spot};

/// The steps for which a tile shows cracks.
pub const CRACKED_STEPS: u8 = 3;
/// A sweep of this radius has passed every tile.
const WHOLE: u8 = COLUMNS + ROWS;

/// The rows of `floor.png` for one season. Only the thaw has the last.
#[derive(Clone, Copy)]
enum Ground {
    Ice,
    Plant,
    Exit,
    Bridge,
}

/// The rows of `pieces.png`, whose columns are a whole tile and the cracked ones.
#[derive(Clone, Copy)]
pub enum Piece {
    Glaze,
    Switch,
    SwitchTurned,
    SunOpen,
    SunShut,
    MoonOpen,
    MoonShut,
    Hourglass,
    HourglassTaken,
}

/// The four cells of a tile.
pub type Block = [[Cell; 2]; 2];
/// An index into the board's blocks: 16 for each row of `floor.png`, and then 4 for each piece.
type Look = u8;
/// Columns of `floor.png`: four whole tiles, the cracked ones, two fronts that are seen over a
/// hole, and a ghost's lane across and down. The next is left blank.
const FIRST_CRACKED: Look = 4;
const FIRST_FRONT: Look = FIRST_CRACKED + CRACKED_STEPS;
const FIRST_LANE: Look = FIRST_FRONT + 2;
const NOTHING: Look = FIRST_LANE + 2;
const GROUNDS: u8 = 7;
const FIRST_PIECE: Look = 16 * GROUNDS;
const LOOKS: usize = FIRST_PIECE as usize + 4 * (Piece::HourglassTaken as usize + 1);
/// Columns of `ruin.png`: four pieces of wall, then the gate and the shrine, each three wide.
const GATE: u8 = 4;
const SHRINE: u8 = 7;
/// Its rows of cells: the frozen wall, and the thawed.
const WALL_ROWS: usize = 8;
static WALL: [u8; STRIDE as usize] = [2, 0, 1, 3, 0, 1, 0, 2, 1, 3, 3, 0, 2, 1, 0, 1, 3, 0, 1, 2];

/// The block at a column and a row of a tile set that is `width` cells wide.
#[inline(never)]
pub fn block(cells: &[Cell], width: usize, column: u8, row: u8) -> Block {
    let first = 2 * (usize::from(row) * width + usize::from(column));
    [[cells[first], cells[first + 1]], [cells[first + width], cells[first + width + 1]]]
}

pub fn piece(piece: u8, cracks: u8) -> Block {
    block(PIECES.cells.as_flattened(), PIECES.cells[0].len(), cracks, piece)
}

/// The middle of a tile, on the screen.
#[inline(never)]
pub const fn middle(place: Place) -> Point {
    Point::new(
        place.column() as i16 * TILE + TILE / 2,
        FLOOR_TOP + place.row() as i16 * TILE - TILE / 2,
    )
}

const fn ground(season: Season, ground: Ground) -> Look {
    16 * (season as u8 * Ground::Bridge as u8 + ground as u8)
}

#[derive(Debug)]
pub struct Board {
    blocks: [Block; LOOKS],
    /// Each plain tile's look while it is whole, in the season that was surveyed.
    faces: Grid<Look>,
    looks: Grid<Look>,
    /// The state that the looks follow.
    shown: Option<Position>,
    /// They follow it only this many steps from a centre, so that a change can sweep the floor.
    centre: Place,
    pub radius: u8,
    /// Whether the plane lacks the floor's latest looks, and the season that its wall is in.
    is_stale: bool,
    wall: Option<Season>,
}

impl Board {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            blocks: [[[Cell::BLANK; 2]; 2]; _],
            faces: Grid::default(),
            looks: Grid::default(),
            shown: None,
            centre: Place(0),
            radius: 0,
            is_stale: false,
            wall: None,
        }
    }

    /// Takes on a chapter's pictures, with no tile on show.
    #[inline(never)]
    pub fn furnish(&mut self, theme: &Theme) {
        let width = FLOOR.cells[0].len();
        for (look, slot) in (0u8..).zip(&mut self.blocks) {
            let (row, column) = (look / 16, look % 16);
            *slot = match (look.checked_sub(FIRST_PIECE), theme.ice_rows) {
                (Some(look), _) => piece(look / 4, look % 4),
                _ if column >= NOTHING => [[Cell::BLANK; 2]; 2],
                (_, Some(ice)) if row == 0 || row == 3 => block(ice, width, column, row / 3),
                _ => block(FLOOR.cells.as_flattened(), width, column, row),
            };
        }
        self.looks.0.fill(NOTHING);
        (self.wall, self.is_stale) = (None, false);
    }

    /// Works out the faces of a season's tiles.
    #[inline(never)]
    pub fn survey(&mut self, maze: &Maze, season: Season) {
        const PATTERN: [u8; 23] =
            [0, 1, 0, 2, 1, 0, 0, 3, 1, 0, 2, 0, 1, 1, 0, 2, 0, 1, 0, 3, 0, 2, 1];
        let (frozen, leg) = (maze.leg(Season::Frozen), maze.leg(season));
        for (place, pattern) in Place::all().zip(PATTERN.iter().cycle()) {
            let kind = match frozen.floor[place] {
                _ if maze.plants[place] => Ground::Plant,
                Tile::Hole => Ground::Bridge,
                _ => Ground::Ice,
            };
            self.faces[place] = ground(season, kind) + pattern;
        }
        for ghost in &leg.ghosts {
            let lane = FIRST_LANE + u8::from(matches!(ghost.way, Way::Up | Way::Down));
            ghost.lane().for_each(|place| self.faces[place] = ground(season, Ground::Ice) + lane);
        }
        self.faces[leg.goal] = ground(season, Ground::Exit);
    }

    /// From now on the looks change outwards from a place, as the radius is raised.
    pub const fn sweep_from(&mut self, centre: Place) {
        (self.centre, self.radius, self.shown) = (centre, 0, None);
    }

    /// Whether the plane has all the looks.
    pub const fn is_painted(&self) -> bool {
        !self.is_stale
    }

    /// Whether the latest sweep is over.
    pub const fn is_whole(&self) -> bool {
        self.radius >= WHOLE
    }

    pub const fn widen(&mut self) {
        if self.radius <= WHOLE {
            (self.radius, self.shown) = (self.radius + 1, None);
        }
    }

    /// Brings the looks to a state. The tiles that go with a step fall as slabs.
    #[inline(never)]
    pub fn follow(&mut self, leg: &Leg, state: Position, debris: &mut Debris) {
        let earlier = self.shown.replace(state);
        let shows = |it: Position| (it.season, it.step, it.added_steps, it.is_switched);
        if earlier.map(shows) == Some(shows(state)) {
            return;
        }
        let has_stepped = earlier.is_some_and(|earlier| earlier.step < state.step);
        let (column, centre_row) = (self.centre.column(), self.centre.row());
        for row in 1..=ROWS {
            let Some(reach) = self.radius.checked_sub(row.abs_diff(centre_row)) else { continue };
            let first = Place::new(column.saturating_sub(reach).max(1), row);
            for place in (first.0..Place::new(COLUMNS.min(column + reach) + 1, row).0).map(Place) {
                let face = self.faces[place];
                let look = match (state.life(leg, place), leg.floor[place]) {
                    (0, _) => {
                        if has_stepped && self.looks[place] != NOTHING {
                            debris.drop_slab(middle(place), state.season);
                        }
                        NOTHING
                    }
                    (life @ ..=CRACKED_STEPS, Tile::Ice) => face & 0xF0 | (FIRST_FRONT - life),
                    (_, Tile::Ice) => face,
                    (life, _) => piece_look(leg, &state, place, life),
                };
                self.looks[place] = look;
            }
        }
        self.is_stale = true;
    }

    /// Sends the floor, or else the wall, if either has changed. Returns whether both were right.
    #[inline(never)]
    pub fn paint(&mut self, maze: &Maze, theme: &Theme, season: Season, frame: &mut Frame) -> bool {
        // The wall thaws when the sweep is well on its way there.
        let is_due = self.wall.is_none() || self.radius > ROWS + 4;
        if self.wall != Some(season) && is_due {
            if paint_wall(maze, theme, season, frame) {
                self.wall = Some(season);
            }
        } else if self.is_stale {
            self.is_stale = !self.paint_floor(maze, season, frame);
        } else {
            return true;
        }
        false
    }

    fn paint_floor(&self, maze: &Maze, season: Season, frame: &mut Frame) -> bool {
        let at = Spot::new(0, (FLOOR_TOP / 8) as u8);
        let Some(cells) = frame.stage_rows(Plane::Front, at, SCREEN_COLUMNS, 2 * (ROWS + 1)) else {
            return false;
        };
        let bands = bands(cells);
        let mut place = Place::new(0, 1);
        for [upper, lower] in bands.iter_mut() {
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let mut look = self.looks[place];
                if look == NOTHING {
                    let above = self.looks[place.next(Way::Up)];
                    if above != NOTHING {
                        look = front(above, season) + (place.0 & 1);
                    }
                }
                [*upper, *lower] = self.blocks[usize::from(look).min(LOOKS - 1)];
                place.0 += 1;
            }
        }
        let lower = maze.outline.lower;
        if maze.outline.rows != 0 {
            for (band, row) in bands.iter_mut().skip(maze.outline.rows.into()).zip(0..2) {
                frame_exit(band, lower, RUIN.cells.as_flattened(), SHRINE, 2 * season as u8 + row);
            }
        }
        true
    }
}

/// What hangs into the hole below a tile. All but a bridge have that of their season's ice.
#[inline(always)]
fn front(above: Look, season: Season) -> Look {
    const THAWED: Look = ground(Season::Thawed, Ground::Ice);
    const BRIDGE: Look = ground(Season::Thawed, Ground::Bridge);
    FIRST_FRONT
        + match above {
            ..THAWED => 0,
            THAWED..BRIDGE => THAWED,
            BRIDGE..FIRST_PIECE => BRIDGE,
            FIRST_PIECE.. => ground(season, Ground::Ice),
        }
}

#[inline(never)]
fn piece_look(leg: &Leg, state: &Position, place: Place, life: u8) -> Look {
    let piece = match (leg.floor[place], state.is_switched) {
        (Tile::Switch, false) => Piece::Switch,
        (Tile::Switch, true) => Piece::SwitchTurned,
        (Tile::SunGate, false) => Piece::SunOpen,
        (Tile::SunGate, true) => Piece::SunShut,
        (Tile::MoonGate, false) => Piece::MoonShut,
        (Tile::MoonGate, true) => Piece::MoonOpen,
        (Tile::Hourglass, _) if state.added_steps == 0 => Piece::Hourglass,
        (Tile::Hourglass, _) => Piece::HourglassTaken,
        // No one stops on glaze, so its timer is of no concern.
        (Tile::Glaze | Tile::Ice | Tile::Hole, _) => return FIRST_PIECE,
    };
    FIRST_PIECE + 4 * piece as u8 + (CRACKED_STEPS + 1).saturating_sub(life)
}

/// The two rows of cells of a row of tiles.
type Band = [[[Cell; 2]; STRIDE as usize]; 2];

fn bands(cells: &mut [Cell]) -> &mut [Band] {
    cells.as_chunks_mut().0.as_chunks_mut().0.as_chunks_mut().0
}

#[inline(never)]
fn paint_wall(maze: &Maze, theme: &Theme, season: Season, frame: &mut Frame) -> bool {
    let Some(cells) = frame.stage_rows(Plane::Front, Spot::new(0, HUD_ROWS), SCREEN_COLUMNS, 4)
    else {
        return false;
    };
    let (wall, width) = (theme.wall, theme.wall.len() / WALL_ROWS);
    for (band, row) in bands(cells).iter_mut().zip(2 * season as u8..) {
        for (column, &piece) in WALL.iter().enumerate() {
            [band[0][column], band[1][column]] = block(wall, width, piece, row);
        }
        if maze.outline.rows != 0 {
            frame_exit(band, maze.outline.entrance, wall, GATE, row);
            frame_exit(band, maze.outline.far, wall, GATE, row);
        }
    }
    true
}

/// Puts three blocks of a wall's tile set in line with an exit.
#[inline(never)]
fn frame_exit(band: &mut Band, exit: Place, wall: &[Cell], first: u8, row: u8) {
    for piece in 0..3 {
        let column = usize::from(exit.column() - 1 + piece);
        [band[0][column], band[1][column]] =
            block(wall, wall.len() / WALL_ROWS, first + piece, row);
    }
}
