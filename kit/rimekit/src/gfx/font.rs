//! Fonts, and the one that every program has.

use super::{
    Cell, Colour, Even, Frame, PackedTiles, PaletteLine, Part, Tile, Tiles, Words,
    vram::SPARE_TILES,
};
use rimekit_formats::art::{SCROLL_GAP, WINDOW_GAP, WINDOW_GAP_STEP};

const TILE_BYTES: usize = 32;
/// Glyphs come in three banks of this many: signs and digits, capitals, and lower case.
const BANK: usize = 32;

/// The glyphs of ASCII, 8 x 8 each. One that has capitals only shows them for lower case too.
#[derive(Clone, Copy, Debug)]
pub struct Font {
    /// The glyphs that lie side by side, from the space on. Any others load with the scene's `TILES`.
    pub tiles: Tiles,
    /// The space, with the palette and the priority.
    pub first: Cell,
    /// Each character's tile, counted from the space's.
    pub places: &'static Places,
}

/// Where each character of a [`Font`] lies. A table is quicker than any test for case.
#[derive(Debug)]
pub struct Places([u16; 128]);

impl Places {
    /// For 96 glyphs side by side.
    pub const MIXED_CASE: Self = Self::new(BANK as u16, 2 * BANK as u16, 1);

    /// For 64 glyphs side by side.
    pub const CAPITALS: Self = {
        let (mut places, mut ascii) = (Self::MIXED_CASE, b'`');
        while ascii < 128 {
            places.0[ascii as usize] = glyph_number(ascii, 2 * BANK as u16);
            ascii += 1;
        }
        places
    };

    /// For capitals and lower case that start this many tiles after the space. The glyphs of the
    /// lower case lie `step` tiles apart.
    pub const fn new(capitals: u16, lower_case: u16, step: u16) -> Self {
        let (mut places, mut nth) = ([(b'?' - b' ') as u16; 128], 0);
        while nth < BANK {
            places[BANK + nth] = nth as u16;
            places[2 * BANK + nth] = capitals.wrapping_add(nth as u16);
            places[3 * BANK + nth] = lower_case.wrapping_add(nth as u16 * step);
            nth += 1;
        }
        Self(places)
    }
}

/// The place of a character among this many glyphs.
const fn glyph_number(ascii: u8, glyphs: u16) -> u16 {
    let (own, capital) = (ascii.wrapping_sub(b' '), ascii.to_ascii_uppercase().wrapping_sub(b' '));
    match () {
        () if (own as u16) < glyphs => own as u16,
        () if (capital as u16) < glyphs => capital as u16,
        () => (b'?' - b' ') as u16,
    }
}

impl Font {
    /// The kit's own font: white with a dark edge. [`Frame::load_built_in_font`] loads it.
    pub const BUILT_IN: Self = Self {
        tiles: bank(0, SPARE_TILES.0),
        first: Cell::new(SPARE_TILES, PaletteLine::Three).in_front(),
        places: &Places::new(
            SCROLL_GAP.wrapping_sub(SPARE_TILES.0),
            WINDOW_GAP.wrapping_sub(SPARE_TILES.0),
            WINDOW_GAP_STEP,
        ),
    };

    /// The cell that shows a character. What the font lacks is a question mark.
    #[inline]
    pub const fn glyph(&self, ascii: u8) -> Cell {
        let known = if ascii.is_ascii() { ascii } else { b'?' };
        Cell(self.first.0.wrapping_add(self.places.0[known as usize]))
    }
}

const EDGE: u8 = 14;
const INK: u8 = 15;

static BUILT_IN_PIXELS: Even<[u8; 3 * BANK * TILE_BYTES]> = Even(edged(include_bytes!("font.txt")));

const fn bank(nth: usize, home: u16) -> Tiles {
    let pixels = Words::part(&BUILT_IN_PIXELS, nth * BANK * TILE_BYTES, BANK * TILE_BYTES);
    Tiles { pixels, home: Tile(home) }
}

/// The tiles of a drawing in `#` and `.`, 16 glyphs wide, with an edge around the ink of each.
const fn edged(drawing: &[u8]) -> [u8; 3 * BANK * TILE_BYTES] {
    // One bit for each pixel, with a blank row above and below each glyph.
    let mut ink = [[0u8; 10]; 3 * BANK];
    let (mut at, mut pixel) = (0, 0);
    while at < drawing.len() {
        if matches!(drawing[at], b'#' | b'.') {
            let (x, y) = (pixel % 128, pixel / 128);
            ink[y / 8 * 16 + x / 8][1 + y % 8] |= ((drawing[at] == b'#') as u8) << (x % 8);
            pixel += 1;
        }
        at += 1;
    }
    let mut tiles = [0; _];
    while pixel > 0 {
        pixel -= 1;
        let (rows, y, bit) = (&ink[pixel / 64], pixel / 8 % 8, 1 << (pixel % 8));
        let near = rows[y] | rows[y + 1] | rows[y + 2];
        let is_edge = (near << 1 | near | near >> 1) & bit != 0;
        let colour = if rows[y + 1] & bit != 0 { INK } else { EDGE * is_edge as u8 };
        tiles[pixel / 2] |= colour << (4 - pixel % 2 * 4);
    }
    tiles
}

impl Frame {
    /// Loads [`Font::BUILT_IN`], and sets colours 14 and 15 of palette line 3, which it is drawn in.
    ///
    /// It takes none of the tiles that `art.toml` lays out. It lies in [`SPARE_TILES`] and in the two
    /// gaps that a font's `lower_case` key can name.
    pub fn load_built_in_font(&mut self) {
        static PARTS: [Part; 3] = [
            Part::Plain(bank(0, SPARE_TILES.0)),
            Part::Plain(bank(1, SCROLL_GAP)),
            Part::InWindow(bank(2, WINDOW_GAP)),
        ];
        self.load_tiles(&PackedTiles { home: SPARE_TILES, tiles: BANK as u16, parts: &PARTS });
        let line = self.palettes.line(PaletteLine::Three);
        line[usize::from(EDGE)] = Colour::new(0, 0, 1);
        line[usize::from(INK)] = Colour::new(7, 7, 7);
    }
}
