//! The map in the HUD. A plot is 6 x 4 pixels, so its tiles are drawn as rooms are found.

use crate::{
    art::den as art,
    den::{
        floor::{Plot, Purpose, RoomId},
        game::Game,
        items::Powers,
        space::Side,
    },
    gfx::{Cell, Frame, Tile},
};

/// Rows of tiles, each with two rows of plots: the six around the wolf.
pub const ROWS: u8 = 3;
pub const COLUMNS: u8 = 7;
/// Two pixels in the cast's darkest colour.
const DARK: u8 = 0x11;

/// One line of pixels across the map, two to a byte.
type Line = [u8; COLUMNS as usize * 4];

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
    match visit.plan {
        _ if room == game.here => Some(Known::Here),
        Some(_) => Some(Known::Visited),
        None => ((visit.seen && !hidden) || game.build.powers.contains(Powers::MAP))
            .then_some(Known::Seen),
    }
}

#[derive(Debug, Default)]
pub struct Minimap {
    /// What the map was last drawn for: the doors' count of changes, and whether all is revealed.
    shown: Option<(u8, bool)>,
    /// The next row of plots to draw.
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
            let [blocks, gaps] = &mut [[DARK; _]; 2];
            draw_plots(game, top + self.row * 2 + half, blocks, gaps);
            let halves = words.as_chunks_mut::<8>().0.iter_mut().skip(half.into()).step_by(2);
            let lines = blocks.as_chunks().0.iter().zip(gaps.as_chunks().0);
            for (words, (&block, &gap)) in halves.zip(lines) {
                let ([a, b], [c, d]) = (pack(block), pack(gap));
                *words = [a, b, a, b, a, b, c, d];
            }
        }
        self.row += 1;
    }
}

#[inline(always)]
const fn pack([a, b, c, d]: [u8; 4]) -> [Cell; 2] {
    [Cell(u16::from_be_bytes([a, b])), Cell(u16::from_be_bytes([c, d]))]
}

/// Blocks in the colour of what is known, each with a dash in the colour of its purpose. The gaps
/// right of them and below are left dark, unless the room goes on that way.
#[inline(never)]
fn draw_plots(game: &Game, row: u8, blocks: &mut Line, gaps: &mut Line) {
    let places = blocks[1..].as_chunks_mut().0.iter_mut().zip(gaps[1..].as_chunks_mut().0);
    for (column, (block, gap)) in (0..Plot::COLUMNS).zip(places) {
        let plot = Plot::new(column, row);
        let Some(room) = game.floor.room_at(plot) else { continue };
        let fill: u8 = match known(game, room) {
            None => continue,
            Some(Known::Here) => 0x66,
            Some(Known::Visited) => 0x33,
            Some(Known::Seen) => 0x22,
        };
        let dash = match game.floor.room(room).purpose {
            _ if room == game.here => fill,
            Purpose::Start | Purpose::Fight => fill,
            Purpose::Boss => 0x88,
            Purpose::Treasure => 0xAA,
            Purpose::Shop | Purpose::Gambling => 0xCC,
            Purpose::Vault | Purpose::Skirmish | Purpose::Secret => 0xEE,
            Purpose::Sacrifice | Purpose::Curse | Purpose::MiniBoss => 0x99,
        };
        let joined = |side| game.floor.room_at(plot.beside(side)) == Some(room);
        let right = if joined(Side::East) { fill } else { fill & 0xF0 | DARK & 0x0F };
        *block = [fill & 0xF0 | dash & 0x0F, dash, right];
        if joined(Side::South) {
            *gap = [fill, fill, right];
        }
    }
}
