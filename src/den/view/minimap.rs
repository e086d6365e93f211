//! The map in the HUD. A plot is 8 x 4 pixels, so its tiles are drawn as rooms are found.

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
/// Four pixels in the cast's darkest colour.
const DARK: u16 = 0x1111;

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
        let home = Tile(art::MINIMAP.home.0 + u16::from(self.row * Plot::COLUMNS));
        let Some(words) = frame.stage_tiles(home, Plot::COLUMNS.into()) else { return };
        words.fill(Cell(DARK));
        let top =
            (game.floor.room(game.here).corner.0 / 10).saturating_sub(2).min(Plot::ROWS - 2 * ROWS);
        for (column, tile) in (0..).zip(words.as_chunks_mut::<16>().0) {
            for (half, words) in (0..).zip(tile.as_chunks_mut::<8>().0) {
                let plot = Plot::new(column, top + self.row * 2 + half);
                if let Some(room) = game.floor.room_at(plot) {
                    draw_plot(game, plot, room, words);
                }
            }
        }
        self.row += 1;
    }
}

/// A block in the colour of what is known, with a dash in the colour of its purpose.
#[inline(never)]
fn draw_plot(game: &Game, plot: Plot, room: RoomId, words: &mut [Cell; 8]) {
    let fill: u16 = match known(game, room) {
        None => return,
        Some(Known::Here) => 0x6666,
        Some(Known::Visited) => 0x3333,
        Some(Known::Seen) => 0x2222,
    };
    let dash = match game.floor.room(room).purpose {
        Purpose::Start | Purpose::Fight => fill,
        Purpose::Boss => 0x8888,
        Purpose::Treasure => 0xAAAA,
        Purpose::Shop | Purpose::Gambling => 0xCCCC,
        Purpose::Vault | Purpose::Skirmish | Purpose::Secret => 0xEEEE,
        Purpose::Sacrifice | Purpose::Curse | Purpose::MiniBoss => 0x9999,
    };
    let joined = |side| game.floor.room_at(plot.beside(side)) == Some(room);
    // The last column and row are left dark, unless the room goes on that way.
    let right = if joined(Side::East) { fill } else { fill & 0xFFF0 | 1 };
    let plain = [Cell(fill), Cell(right)];
    let dashed = [Cell(fill & 0xFF00 | dash & 0x00FF), Cell(dash & 0xF000 | right & 0x0FFF)];
    let rows = words.as_chunks_mut::<2>().0;
    rows[..3].fill(dashed);
    if joined(Side::South) {
        rows[3] = plain;
    }
}
