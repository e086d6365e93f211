//! The gaps in video memory that glyphs can use, and the format of packed tiles.
//!
//! A packed tile is two bytes of flags, and then the bytes that its eight rows call for. Bit n of
//! the first byte, and of the second, are the high and the low bit of row n's [`Row`]. The rows
//! that no list helps with lie in an array of their own, so that they stay at even addresses.

/// Tiles that fit below the window's map, where the art compiler lays scenes out.
pub const TILE_COUNT: u16 = 1408;
/// The first of 32 tiles after the scroll table, in rows of the front plane that are never in sight.
pub const SCROLL_GAP: u16 = 0xDB80 / 32;
/// The first of 32 tiles in the window's map: one in each row, beyond the picture's right edge.
pub const WINDOW_GAP: u16 = 0xB060 / 32;
/// From one of those tiles to the next.
pub const WINDOW_GAP_STEP: u16 = 4;

/// How one row of eight pixels is packed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Row {
    /// No bytes: it repeats the row above.
    ///
    /// On a tile's first row it is read as [`Row::Halves`], and marks a dithered tile: there a
    /// repeat is of the row two above, where there is one.
    Repeat = 0,
    /// One byte: its place in the list of rows.
    Listed = 1,
    /// Two bytes: the places of its halves in the list of halves.
    Halves = 2,
    /// No bytes: it is the next of the unlisted rows.
    Unlisted = 3,
}

/// The most bytes of one tile. The last tile is padded to as many, so that one test of the length
/// serves for a whole tile.
pub const LONGEST_TILE: usize = 18;
