//! Tiles, and the word that shows one.

/// The number of an 8 x 8 tile in video memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tile(pub u16);

/// One of the four palettes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PaletteLine {
    /// Its first colour fills the border.
    Zero,
    /// Colours 16 to 31.
    One,
    /// Colours 32 to 47.
    Two,
    /// Colours 48 to 63.
    Three,
}

/// A tile with its palette, flips and priority, as planes and sprites take it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Cell(pub u16);

impl Cell {
    /// Tile 0, which is kept clear.
    pub const BLANK: Self = Self(0);
    const MIRROR: u16 = 1 << 11;
    const FLIP: u16 = 1 << 12;
    const LINE_SHIFT: u16 = 13;
    const PRIORITY: u16 = 1 << 15;

    /// Unflipped, and of low priority.
    pub const fn new(tile: Tile, line: PaletteLine) -> Self {
        Self(tile.0 | (line as u16) << Self::LINE_SHIFT)
    }

    /// The tile that it shows.
    pub const fn tile(self) -> Tile {
        Tile(self.0 & (Self::MIRROR - 1))
    }

    /// Another tile, with the same palette, flips and priority.
    #[must_use]
    pub const fn showing(self, tile: Tile) -> Self {
        Self(self.0 & !(Self::MIRROR - 1) | tile.0)
    }

    /// The same, `tiles` further on in video memory.
    #[must_use]
    pub const fn after(self, tiles: u16) -> Self {
        Self(self.0 + tiles)
    }

    /// Left and right swapped, if `mirror`.
    #[must_use]
    pub const fn mirrored(self, mirror: bool) -> Self {
        if mirror { Self(self.0 ^ Self::MIRROR) } else { self }
    }

    /// Upside down, if `flip`.
    #[must_use]
    pub const fn flipped(self, flip: bool) -> Self {
        if flip { Self(self.0 ^ Self::FLIP) } else { self }
    }

    /// In front of everything of low priority.
    #[must_use]
    pub const fn in_front(self) -> Self {
        Self(self.0 | Self::PRIORITY)
    }

    /// Behind everything of high priority.
    #[must_use]
    pub const fn behind(self) -> Self {
        Self(self.0 & !Self::PRIORITY)
    }

    /// In the colours of another palette.
    #[must_use]
    pub const fn in_line(self, line: PaletteLine) -> Self {
        Self(self.0 & !(3 << Self::LINE_SHIFT) | (line as u16) << Self::LINE_SHIFT)
    }
}
