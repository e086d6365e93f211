//! Places on the Vault's grid, and a value for each of them.

use super::byte_map::{ByteMap, Key};

/// The most tiles across and down: as many as the screen shows at once.
pub const COLUMNS: u8 = 18;
pub const ROWS: u8 = 9;
pub const AREA: usize = COLUMNS as usize * ROWS as usize;
/// A row with the border at its two ends.
pub const STRIDE: u8 = COLUMNS + 2;

/// A direction of a step or a throw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Way {
    Left,
    Up,
    #[default]
    Down,
    Right,
}

impl Way {
    pub const ALL: [Self; 4] = [Self::Left, Self::Up, Self::Down, Self::Right];

    #[must_use]
    pub const fn opposite(self) -> Self {
        Self::ALL[3 - self as usize]
    }

    /// What a step adds to a [`Place`], with wrapping.
    #[inline(always)]
    pub const fn offset(self) -> u8 {
        [u8::MAX, STRIDE.wrapping_neg(), STRIDE, 1][self as usize]
    }
}

/// A tile's place, counted row by row. The grid has a border of holes, so no edge is special, and
/// one byte holds any place, so no look at a [`Grid`] needs a bounds check.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place(pub u8);

/// Looked up, since a division takes the 68000 ten times as long.
static ROW_OF: [u8; 256] = coordinates().0;
static COLUMN_OF: [u8; 256] = coordinates().1;

const fn coordinates() -> ([u8; 256], [u8; 256]) {
    let (mut rows, mut columns, mut place) = ([0; 256], [0; 256], 0);
    while place < 256 {
        (rows[place], columns[place]) = (place as u8 / STRIDE, place as u8 % STRIDE);
        place += 1;
    }
    (rows, columns)
}

impl Place {
    /// Columns and rows count from 1; the border has 0.
    pub const fn new(column: u8, row: u8) -> Self {
        Self(row * STRIDE + column)
    }

    pub const fn column(self) -> u8 {
        COLUMN_OF[self.0 as usize]
    }

    pub const fn row(self) -> u8 {
        ROW_OF[self.0 as usize]
    }

    #[must_use]
    #[inline(always)]
    pub const fn next(self, way: Way) -> Self {
        Self(self.0.wrapping_add(way.offset()))
    }

    /// The steps to `other` with nothing in the way.
    #[inline(never)]
    pub const fn steps_to(self, other: Self) -> u8 {
        self.column().abs_diff(other.column()) + self.row().abs_diff(other.row())
    }

    /// The way to another place of its row or its column.
    pub const fn way_to(self, other: Self) -> Way {
        match (other.0 > self.0, other.0.abs_diff(self.0) >= STRIDE) {
            (false, false) => Way::Left,
            (false, true) => Way::Up,
            (true, true) => Way::Down,
            (true, false) => Way::Right,
        }
    }

    /// Every place of the rows that a floor can have.
    pub fn all() -> impl Iterator<Item = Self> {
        (STRIDE..(ROWS + 1) * STRIDE).map(Self)
    }
}

impl Key for Place {
    #[inline(always)]
    fn byte(self) -> u8 {
        self.0
    }
}

/// A value for each place.
pub type Grid<T> = ByteMap<Place, T>;

/// What lies on a place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tile {
    #[default]
    Hole,
    Ice,
    /// Nothing stops on it.
    Glaze,
    /// A step on it shuts the gates that are open, and opens the others.
    Switch,
    /// Open at the start of a leg.
    SunGate,
    /// Shut at the start of a leg.
    MoonGate,
    /// The first step on it makes all ice last longer.
    Hourglass,
}

impl Tile {
    /// The kind of gate that is open.
    pub const fn open_gate(is_switched: bool) -> Self {
        if is_switched { Self::MoonGate } else { Self::SunGate }
    }

    pub fn is_shut(self, is_switched: bool) -> bool {
        self == Self::open_gate(!is_switched)
    }
}

pub type Floor = Grid<Tile>;

impl Floor {
    /// Where a step or a throw ends: on the next place, or the first past the glaze there.
    #[inline(always)]
    pub fn landing(&self, from: Place, way: Way) -> Place {
        let mut to = from.next(way);
        while self[to] == Tile::Glaze {
            to = to.next(way);
        }
        to
    }
}
