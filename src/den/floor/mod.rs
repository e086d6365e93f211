//! The plan of a floor: which rooms lie where. What fills them is chosen later, room by room.

mod grow;
mod shape;

use super::space::Side;
use heapless::Vec;
pub use shape::{Family, Shape};

/// Floors in a game; each chapter has two.
pub const FLOORS: u8 = 6;
/// The most rooms on a floor, the secret one included.
pub const MOST_ROOMS: usize = 22;

/// A place on the 9 x 8 map: ten times its row, plus its column from 1 to 9.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Plot(pub u8);

impl Plot {
    pub const START: Self = Self(35);
    pub const COLUMNS: u8 = 9;
    pub const ROWS: u8 = 8;

    /// From a column and a row that are both counted from 0.
    pub const fn new(column: u8, row: u8) -> Self {
        Self(row * 10 + column + 1)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::ROWS).flat_map(|row| (0..Self::COLUMNS).map(move |column| Self::new(column, row)))
    }

    #[inline]
    #[must_use]
    pub const fn beside(self, side: Side) -> Self {
        Self(self.0.wrapping_add_signed([1, 10, -1, -10][side as usize]))
    }
}

/// A room's number on its floor. The start is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct RoomId(pub u8);

impl RoomId {
    pub const START: Self = Self(0);

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// What a room is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Purpose {
    #[default]
    Start,
    Fight,
    Boss,
    Treasure,
    Shop,
    Secret,
    Sacrifice,
    Curse,
    MiniBoss,
    Gambling,
    Vault,
    Skirmish,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Room {
    /// The top left of the 2 x 2 plots that its shape is cut from.
    pub corner: Plot,
    pub shape: Shape,
    pub purpose: Purpose,
    /// The plot by which it was first reached.
    entry: Plot,
    /// Doors between it and the start.
    pub depth: u8,
    has_children: bool,
}

impl Room {
    /// Its plots, each with its number in reading order among the 2 x 2.
    pub fn plots(&self) -> impl Iterator<Item = (u8, Plot)> + use<> {
        let corner = self.corner.0;
        let plot = move |quarter: u8| Plot(corner.wrapping_add(Shape::step_to(quarter)));
        self.shape.quarters().iter().map(move |&quarter| (quarter, plot(quarter)))
    }
}

#[derive(Clone, Debug, Hash)]
pub struct Floor {
    /// A room's number, `EMPTY` or `OUTSIDE` for each plot, and for those that lie off the map.
    map: [u8; 128],
    pub rooms: Vec<Room, MOST_ROOMS, u8>,
    /// Plans that were thrown away before this one.
    pub retries: u8,
}

const EMPTY: u8 = 0xFE;
const OUTSIDE: u8 = 0xFF;

static BARE_MAP: [u8; 128] = {
    let mut map = [OUTSIDE; 128];
    let mut plot = 0;
    while plot < 80 {
        if plot % 10 != 0 {
            map[plot] = EMPTY;
        }
        plot += 1;
    }
    map
};

impl Default for Floor {
    fn default() -> Self {
        Self { map: BARE_MAP, rooms: Vec::new(), retries: 0 }
    }
}

impl Floor {
    #[inline]
    fn mark(&self, plot: Plot) -> u8 {
        self.map[usize::from(plot.0 & 127)]
    }

    #[inline]
    pub fn room_at(&self, plot: Plot) -> Option<RoomId> {
        let mark = self.mark(plot);
        (mark < EMPTY).then_some(RoomId(mark))
    }

    pub fn room(&self, id: RoomId) -> &Room {
        &self.rooms[id.index()]
    }

    /// Every way out of a room. Rooms that touch always have a door between them.
    #[inline(never)]
    pub fn exits(&self, id: RoomId) -> Vec<Exit, 8, u8> {
        let mut exits = Vec::new();
        for (quarter, plot) in self.room(id).plots() {
            for side in Side::ALL {
                if let Some(to) = self.room_at(plot.beside(side)).filter(|&to| to != id) {
                    let _eight_at_most = exits.push(Exit { plot, quarter, side, to });
                }
            }
        }
        exits
    }
}

/// A way from one plot of a room into another room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Exit {
    pub plot: Plot,
    pub quarter: u8,
    pub side: Side,
    pub to: RoomId,
}
