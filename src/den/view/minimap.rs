//! The map in the HUD. A plot is 6 x 4 pixels, so its tiles are drawn as rooms are found.

use crate::{
    art::den as art,
    den::{
        floor::{Plot, Purpose, RoomId},
        game::Game,
        items::Powers,
        space::Side,
    },
};
use rimekit::gfx::{Cell, Frame, Tile};

/// Rows of tiles, each with two rows of plots: the six around the wolf.
pub const ROWS: u8 = 3;
pub const COLUMNS: u8 = 7;
/// Four pixels in the cast's darkest colour.
const DARK: u16 = 0x1111;

/// One line of pixels across the map: three words for each two plots.
type Line = [[u16; 3]; Plot::COLUMNS.div_ceil(2) as usize];

/// How much the player knows of a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Known {
    Here,
    Visited,
    Seen,
}

pub fn known(game: &Game, room: RoomId) -> Option<Known> {
    let visit = &game.visits.0[room.index()];
    let hidden = game.floor.room(room).purpose == Purpose::Secret && !visit.unsealed;
    match visit.entered {
        _ if room == game.here => Some(Known::Here),
        true => Some(Known::Visited),
        false => ((visit.seen && !hidden) || game.build.powers.contains(Powers::MAP))
            .then_some(Known::Seen),
    }
}

#[derive(Debug, Default)]
pub struct Minimap {
    /// What the map was last drawn for: the doors' count of changes, and whether all is revealed.
    shown: Option<(u8, bool)>,
    /// The next row of tiles to draw.
    row: u8,
}

impl Minimap {
    /// Draws a row of tiles if the map is out of date, and returns whether it was.
    #[inline]
    pub fn update(&mut self, game: &Game, frame: &mut Frame) -> bool {
        let now = Some((game.door_changes, game.build.powers.contains(Powers::MAP)));
        if self.shown != now {
            (self.shown, self.row) = (now, 0);
        }
        let stale = self.row < ROWS;
        if stale {
            self.draw_row(game, frame);
        }
        stale
    }

    #[inline(never)]
    fn draw_row(&mut self, game: &Game, frame: &mut Frame) {
        let home = Tile(art::MINIMAP.home.0 + u16::from(self.row * COLUMNS));
        let Some(words) = frame.stage_tiles(home, COLUMNS.into()) else { return };
        let top =
            (game.floor.room(game.here).corner.0 / 10).saturating_sub(2).min(Plot::ROWS - 2 * ROWS);
        for half in 0..2 {
            let [blocks, gaps] = &mut [[[DARK; _]; _]; 2];
            draw_plots(game, top + self.row * 2 + half, blocks, gaps);
            let halves = words.as_chunks_mut::<8>().0.iter_mut().skip(half.into()).step_by(2);
            let (blocks, gaps) = (blocks.as_flattened(), gaps.as_flattened());
            let lines = blocks.as_chunks().0.iter().zip(gaps.as_chunks().0);
            for (words, (&[a, b], &[c, d])) in halves.zip(lines) {
                let (a, b) = (Cell(a), Cell(b));
                *words = [a, b, a, b, a, b, Cell(c), Cell(d)];
            }
        }
        self.row += 1;
    }
}

/// Blocks in the colour of what is known, each with a dash in the colour of its purpose. The gaps
/// right of them and below are left dark, unless the room goes on that way.
#[inline(never)]
fn draw_plots(game: &Game, row: u8, blocks: &mut Line, gaps: &mut Line) {
    for column in 0..Plot::COLUMNS {
        let plot = Plot::new(column, row);
        let Some(room) = game.floor.room_at(plot) else { continue };
        let fill: u16 = match known(game, room) {
            None => continue,
            Some(Known::Here) => 0x6666,
            Some(Known::Visited) => 0x3333,
            Some(Known::Seen) => 0x2222,
        };
        let dash = match game.floor.room(room).purpose {
            _ if room == game.here => fill,
            Purpose::Start | Purpose::Fight => fill,
            Purpose::Boss => 0x8888,
            Purpose::Treasure => 0xAAAA,
            Purpose::Shop | Purpose::Gambling => 0xCCCC,
            Purpose::Vault | Purpose::Skirmish | Purpose::Secret => 0xEEEE,
            Purpose::Sacrifice | Purpose::Curse | Purpose::MiniBoss => 0x9999,
        };
        let joined = |side| game.floor.room_at(plot.beside(side)) == Some(room);
        let right = if joined(Side::East) { fill } else { fill & 0xF0F0 | DARK & 0x0F0F };
        let lay = |line: &mut Line, dash: u16| {
            let [first, shared, last] = &mut line[usize::from(column / 2)];
            if column % 2 == 0 {
                (*first, *shared) = (fill & 0xF000 | dash & 0x0FFF, right & 0xFF00 | DARK & 0x00FF);
            } else {
                *shared = *shared & 0xFF00 | fill & 0x00F0 | dash & 0x000F;
                *last = dash & 0xFF00 | right & 0x00FF;
            }
        };
        lay(blocks, dash);
        if joined(Side::South) {
            lay(gaps, fill);
        }
    }
}
