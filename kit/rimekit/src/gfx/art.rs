//! The forms in which the asset compiler puts art into the ROM.

use super::{Cell, PackedTiles, Tile};

/// Bytes at an even address, as DMA needs them.
#[derive(Debug)]
#[repr(C, align(2))]
pub struct Even<Bytes: ?Sized>(pub Bytes);

/// Big-endian words in ROM, ready for video memory.
#[derive(Clone, Copy, Debug)]
pub struct Words(&'static [u8]);

impl Words {
    /// All of these bytes.
    pub const fn new(bytes: &'static Even<[u8]>) -> Self {
        Self(&bytes.0)
    }

    /// `length` bytes from `start` on. Both are even.
    pub const fn part(bytes: &'static Even<[u8]>, start: usize, length: usize) -> Self {
        assert!(start.is_multiple_of(2) && length.is_multiple_of(2));
        Self(bytes.0.split_at(start).1.split_at(length).0)
    }

    /// How many words there are.
    pub const fn count(self) -> u16 {
        (self.0.len() / 2) as u16
    }

    /// The first `words`, and the rest.
    #[inline]
    pub const fn split_at(self, words: u16) -> (Self, Self) {
        let (first, rest) = self.0.split_at(words as usize * 2);
        (Self(first), Self(rest))
    }

    /// Two pixels to a byte, if they are tiles.
    pub const fn bytes(self) -> &'static [u8] {
        self.0
    }
}

/// Tiles, and where in video memory they belong.
#[derive(Clone, Copy, Debug)]
pub struct Tiles {
    /// Sixteen words to a tile.
    pub pixels: Words,
    /// Where the first belongs.
    pub home: Tile,
}

impl Tiles {
    /// How many tiles there are.
    pub const fn count(&self) -> u16 {
        self.pixels.count() / 16
    }
}

/// Tiles of video memory that the game fills itself.
#[derive(Clone, Copy, Debug)]
pub struct Space {
    /// The first of them.
    pub home: Tile,
    /// How many there are.
    pub tiles: u16,
}

/// Tiles, and the cells that show them as a table: `cells[row][column]`.
#[derive(Debug)]
pub struct TileSet<const COLUMNS: usize, const ROWS: usize> {
    /// What has to be loaded before its cells are shown.
    pub tiles: PackedTiles,
    /// With their palette lines, flips and priority.
    pub cells: [[Cell; COLUMNS]; ROWS],
}

/// A map of cells, row by row, with the tiles that it shows.
#[derive(Clone, Copy, Debug)]
pub struct Picture {
    /// Its distinct tiles.
    pub tiles: PackedTiles,
    /// Its map.
    pub cells: Words,
    /// Its width in cells.
    pub columns: u8,
}
