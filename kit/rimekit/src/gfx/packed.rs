//! Tiles that take half the ROM, and are unpacked as they are loaded.
//!
//! The usual LZ formats copy from all that they have unpacked so far, which would have to stay in
//! RAM. This one looks only within a tile and into lists in ROM, so a load can stop after any tile.
//! `rimekit_formats::art` describes it.

use super::{Cell, Tile, Tiles};
use rimekit_formats::art::LONGEST_TILE;

/// The tiles of a picture, a tile set or a whole scene. They can be loaded, but not put.
#[derive(Clone, Copy, Debug)]
pub struct PackedTiles {
    /// Where the first belongs.
    pub home: Tile,
    /// How many tiles of video memory they take from there.
    pub tiles: u16,
    /// What has to be sent.
    pub parts: &'static [Part],
}

impl PackedTiles {
    /// How many tiles of video memory they take.
    pub const fn count(&self) -> u16 {
        self.tiles
    }
}

/// Some of a [`PackedTiles`].
#[derive(Clone, Copy, Debug)]
pub enum Part {
    /// Sprites, fonts, and whatever packing would not make smaller.
    Plain(Tiles),
    /// Tiles that lie one in each row of the window's map, beyond the picture's edge.
    InWindow(Tiles),
    /// The rest.
    Packed(Packed),
}

/// Eight pixels, as video memory takes them.
pub type PixelRow = [Cell; 2];

/// Packed tiles that lie side by side in video memory.
#[derive(Clone, Copy, Debug)]
pub struct Packed {
    /// Where the first belongs.
    pub home: Tile,
    /// How many there are.
    pub tiles: u16,
    /// Each tile's flags, and its places in the lists.
    pub bytes: &'static [u8],
    /// Their commonest rows.
    pub rows: &'static [PixelRow; 256],
    /// The commonest halves of their other rows.
    pub halves: &'static [u16; 256],
    /// The rows that are left.
    pub unlisted: &'static [PixelRow],
}

impl Packed {
    /// Fills `words` with the first tiles, which have 16 words each, and takes those off the front.
    #[inline(never)]
    pub fn unpack(&mut self, words: &mut [Cell]) {
        let tiles = words.as_chunks_mut().0.as_chunks_mut().0;
        self.home.0 += tiles.len() as u16;
        self.tiles = self.tiles.saturating_sub(tiles.len() as u16);
        let Self { bytes, rows, halves, unlisted, .. } = *self;
        let Some(last_start) = bytes.len().checked_sub(LONGEST_TILE) else { return };
        let mut reader = Reader { bytes, rows, halves, unlisted };
        // Going by addresses spares each row the counting of what is left.
        let taken = |reader: &Reader| reader.bytes.as_ptr().addr() - bytes.as_ptr().addr();
        let unpacked = tiles.iter_mut().try_for_each(|tile| {
            let start = Some(taken(&reader)).filter(|&start| start <= last_start)?;
            reader.bytes = &bytes[start..][..LONGEST_TILE];
            reader.tile(tile)
        });
        if unpacked.is_some() {
            (self.bytes, self.unlisted) = (&bytes[taken(&reader)..], reader.unlisted);
        }
    }
}

struct Reader {
    bytes: &'static [u8],
    rows: &'static [PixelRow; 256],
    halves: &'static [u16; 256],
    unlisted: &'static [PixelRow],
}

/// A tile's flags, a bit for each row. With a byte of its own for each test, that is one `btst`.
#[derive(Clone, Copy)]
struct Flags {
    high: u8,
    low: u8,
    differ: u8,
}

impl Reader {
    #[inline(always)]
    fn tile(&mut self, tile: &mut [PixelRow; 8]) -> Option<()> {
        let &[high, low, ..] = self.bytes.first_chunk::<LONGEST_TILE>()?;
        self.bytes = &self.bytes[2..];
        let flags = Flags { high, low, differ: high ^ low };
        if (high | low) & 1 == 0 {
            self.halves(&mut tile[0]);
            self.later_rows::<2>(flags, tile)
        } else {
            self.row(flags, tile, 0, 0)?;
            self.later_rows::<1>(flags, tile)
        }
    }

    /// Written out, since a loop would add a fifth to the time.
    #[inline(always)]
    fn later_rows<const BACK: usize>(
        &mut self,
        flags: Flags,
        tile: &mut [PixelRow; 8],
    ) -> Option<()> {
        self.row(flags, tile, 1, 0)?;
        self.row(flags, tile, 2, 2 - BACK)?;
        self.row(flags, tile, 3, 3 - BACK)?;
        self.row(flags, tile, 4, 4 - BACK)?;
        self.row(flags, tile, 5, 5 - BACK)?;
        self.row(flags, tile, 6, 6 - BACK)?;
        self.row(flags, tile, 7, 7 - BACK)
    }

    #[inline(always)]
    fn row(
        &mut self,
        flags: Flags,
        tile: &mut [PixelRow; 8],
        row: usize,
        repeats: usize,
    ) -> Option<()> {
        let has = |flags: u8| flags & 1 << row != 0;
        if !has(flags.high) {
            if has(flags.low) {
                tile[row] = self.rows[usize::from(self.bytes[0])];
                self.bytes = &self.bytes[1..];
            } else {
                tile[row] = tile[repeats];
            }
        } else if has(flags.differ) {
            self.halves(&mut tile[row]);
        } else {
            tile[row] = *self.unlisted.split_off_first()?;
        }
        Some(())
    }

    #[inline(always)]
    fn halves(&mut self, row: &mut PixelRow) {
        row[0] = Cell(self.halves[usize::from(self.bytes[0])]);
        row[1] = Cell(self.halves[usize::from(self.bytes[1])]);
        self.bytes = &self.bytes[2..];
    }
}

/// The rows in a file that the art compiler wrote. Rust compiles this sooner than a list of numbers.
#[doc(hidden)]
pub const fn pixel_rows<const ROWS: usize>(mut bytes: &[u8]) -> [PixelRow; ROWS] {
    let (mut rows, mut row) = ([[Cell::BLANK; 2]; ROWS], 0);
    while let [a, b, c, d, rest @ ..] = bytes {
        rows[row] = [Cell((*a as u16) << 8 | *b as u16), Cell((*c as u16) << 8 | *d as u16)];
        (bytes, row) = (rest, row + 1);
    }
    rows
}
