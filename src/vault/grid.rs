//! Places on the Vault's grid, and sets of them as rows of bits.

/// Tiles along each side of a Vault.
pub const SIDE: u8 = 20;

/// One value for each row of tiles, or for each tile of a row.
pub type Line<T> = [T; SIDE as usize];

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

    /// Columns and rows moved.
    pub const fn delta(self) -> (i8, i8) {
        match self {
            Self::Left => (-1, 0),
            Self::Up => (0, -1),
            Self::Down => (0, 1),
            Self::Right => (1, 0),
        }
    }

    #[must_use]
    pub const fn opposite(self) -> Self {
        Self::ALL[3 - self as usize]
    }
}

/// A tile's place. One just off the grid has a column or row of 20 or 255.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Place {
    pub column: u8,
    pub row: u8,
}

impl Place {
    pub const fn new(column: u8, row: u8) -> Self {
        Self { column, row }
    }

    #[must_use]
    pub const fn next(self, way: Way) -> Self {
        let (columns, rows) = way.delta();
        self.moved(columns, rows)
    }

    #[must_use]
    pub const fn moved(self, columns: i8, rows: i8) -> Self {
        Self::new(self.column.wrapping_add_signed(columns), self.row.wrapping_add_signed(rows))
    }

    /// The steps to `other` with nothing in the way.
    pub const fn steps_to(self, other: Self) -> u8 {
        self.column.abs_diff(other.column) + self.row.abs_diff(other.row)
    }

    /// The way to `other`, if it is a neighbour.
    pub fn way_to(self, other: Self) -> Option<Way> {
        Way::ALL.into_iter().find(|&way| self.next(way) == other)
    }
}

/// A set of places: bit `column` of each row.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Places(pub Line<u32>);

impl Places {
    /// Every place of the first `rows` rows.
    #[inline(never)]
    pub fn rows(rows: u8) -> Self {
        let mut places = Self::default();
        places.0.iter_mut().take(rows.into()).for_each(|row| *row = (1 << SIDE) - 1);
        places
    }

    #[inline]
    pub fn has(&self, place: Place) -> bool {
        let row = self.0.get(usize::from(place.row));
        place.column < SIDE && row.is_some_and(|row| row >> place.column & 1 != 0)
    }

    /// Adds a place of the grid, or takes it out if it is there.
    #[inline]
    pub fn toggle(&mut self, place: Place) {
        self.0[usize::from(place.row)] ^= 1 << place.column;
    }

    /// Quick for a sparse set.
    #[inline(never)]
    pub fn count(&self) -> u16 {
        self.0.iter().flat_map(|&row| columns(row)).count() as u16
    }

    /// Each row combined with the same row of `other`.
    #[must_use]
    pub fn with(&self, other: &Self, combine: impl Fn(u32, u32) -> u32) -> Self {
        Self(core::array::from_fn(|row| combine(self.0[row], other.0[row])))
    }

    /// The places beside these, with perhaps some past the right edge.
    #[must_use]
    pub fn neighbours(&self) -> Self {
        let at = |row: usize| self.0.get(row).copied().unwrap_or(0);
        Self(core::array::from_fn(|row| beside(at(row.wrapping_sub(1)), at(row), at(row + 1))))
    }
}

/// The bits of a row that lie beside a set bit of it, or of the row above or below.
#[inline(always)]
pub const fn beside(above: u32, row: u32, below: u32) -> u32 {
    above | row << 1 | row >> 1 | below
}

/// The columns whose bits are set in a row.
#[inline]
pub fn columns(mut row: u32) -> impl Iterator<Item = u8> {
    // The 68000 has no instruction that finds a bit.
    static LOWEST_BITS: [u8; 256] = {
        let (mut bits, mut byte) = ([0; _], 0);
        while byte < 256 {
            bits[byte] = byte.trailing_zeros() as u8;
            byte += 1;
        }
        bits
    };
    let mut passed = 0;
    core::iter::from_fn(move || {
        (row != 0).then(|| {
            while row as u8 == 0 {
                (row, passed) = (row >> 8, passed + 8);
            }
            let column = passed + LOWEST_BITS[usize::from(row as u8)];
            row &= row - 1;
            column
        })
    })
}
