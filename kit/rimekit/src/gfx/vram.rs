//! Where things lie in video memory. Every screen uses the same plan.

use super::Tile;
pub use rimekit_formats::art::TILE_COUNT;

/// A byte address in video memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct VramAddress(pub u16);

/// A plane's width in cells. It wraps at 512 pixels.
pub const PLANE_COLUMNS: u8 = 64;
/// The rows of a plane that may be drawn in; the scroll and sprite tables lie in the other 16.
pub const PLANE_ROWS: u8 = 48;
/// Bytes from one row of a plane to the next.
pub const ROW_BYTES: u8 = PLANE_COLUMNS * 2;
/// Both planes' horizontal scroll, line by line.
pub const SCROLL_TABLE: VramAddress = VramAddress(0xD800);
/// The list of sprites.
pub const SPRITE_TABLE: VramAddress = VramAddress(0xF800);
/// The 44 tiles after the sprite table, in rows of the back plane that are never in sight.
pub const SPARE_TILES: Tile = Tile(0xFA80 / 32);

/// A map of cells, by its address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u16)]
pub enum Plane {
    /// What is shown in place of plane A, in the rows that `Display` gives it.
    Window = 0xB000,
    /// Plane A.
    Front = 0xC000,
    /// Plane B.
    Back = 0xE000,
}

/// A cell's place in a plane or in the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Spot {
    /// From the left.
    pub column: u8,
    /// From the top.
    pub row: u8,
}

impl Spot {
    /// From its column and its row.
    pub const fn new(column: u8, row: u8) -> Self {
        Self { column, row }
    }
}

impl Plane {
    /// The address of a cell. Columns wrap, as the plane does.
    #[inline]
    pub const fn at(self, spot: Spot) -> VramAddress {
        let column = (spot.column % PLANE_COLUMNS) as u16;
        VramAddress(self as u16 + spot.row as u16 * ROW_BYTES as u16 + column * 2)
    }
}

impl From<Tile> for VramAddress {
    #[inline]
    fn from(tile: Tile) -> Self {
        Self(tile.0 << 5)
    }
}
