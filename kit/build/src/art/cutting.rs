//! Cuts pictures into hardware sprites.

use super::{
    image::{Grid, TILE},
    tiles::{TILE_BYTES, packed},
};
use std::ops::Range;

/// A hardware sprite's longest side in pixels.
pub const SPRITE_SIDE: usize = 32;

/// One picture of a sprite.
#[derive(Debug)]
pub struct Drawing {
    pub grid: Grid<u8>,
    /// The point that it is placed by and mirrored about. Without one, it is mirrored in its box.
    pub origin: Option<[i16; 2]>,
}

/// One hardware sprite of a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    /// From the origin to its top left corner.
    pub x: i16,
    pub mirrored_x: i16,
    pub y: i16,
    pub columns: usize,
    pub rows: usize,
    /// Its first tile, counted from the picture's first.
    pub tile: usize,
}

impl Drawing {
    /// The whole picture as one sprite, whose tiles are added to `pixels`.
    pub fn whole(&self, pixels: &mut Vec<u8>) -> Piece {
        self.piece(0..self.grid.width, 0..self.grid.height, pixels)
    }

    /// Covers what is opaque with few sprites and few tiles. Returns them and their pixels.
    pub fn cut(&self) -> (Vec<Piece>, Vec<u8>) {
        let (mut pieces, mut pixels) = (Vec::new(), Vec::new());
        let all_across = 0..self.grid.width;
        for band in strips(self.bounds(&all_across, &(0..self.grid.height)).1) {
            for across in strips(self.bounds(&all_across, &band).0) {
                let (across, down) = self.bounds(&across, &band);
                if !down.is_empty() {
                    // Its last row of tiles stays in the band, or it would count on the next one's lines.
                    let height = down.len().next_multiple_of(TILE);
                    let top = down.start.min(band.start + SPRITE_SIDE - height);
                    pieces.push(self.piece(across, top..down.end, &mut pixels));
                }
            }
        }
        (pieces, pixels)
    }

    /// The smallest rectangle that holds the opaque pixels of another.
    fn bounds(&self, across: &Range<usize>, down: &Range<usize>) -> (Range<usize>, Range<usize>) {
        let opaque = |x: usize, y: usize| self.grid.pixels[y * self.grid.width + x] != 0;
        (
            trimmed(across, |x| down.clone().any(|y| opaque(x, y))),
            trimmed(down, |y| across.clone().any(|x| opaque(x, y))),
        )
    }

    fn piece(&self, across: Range<usize>, down: Range<usize>, pixels: &mut Vec<u8>) -> Piece {
        let part = self.grid.part(across.start, down.start, across.len(), down.len());
        let (columns, rows) = (part.width.div_ceil(TILE), part.height.div_ceil(TILE));
        let tile = pixels.len() / TILE_BYTES;
        for column in 0..columns {
            for row in 0..rows {
                pixels.extend(packed(&part.part(column * TILE, row * TILE, TILE, TILE)));
            }
        }
        let [origin_x, origin_y] = self.origin.unwrap_or_default().map(i32::from);
        let (x, y) = (across.start as i32 - origin_x, down.start as i32 - origin_y);
        let axis_doubled = if self.origin.is_some() { 0 } else { self.grid.width as i32 };
        let mirrored_x = (axis_doubled - x - (columns * TILE) as i32) as i16;
        Piece { x: x as i16, mirrored_x, y: y as i16, columns, rows, tile }
    }
}

fn trimmed(range: &Range<usize>, keep: impl Fn(usize) -> bool) -> Range<usize> {
    let mut kept = range.clone().filter(|&at| keep(at));
    let Some(first) = kept.next() else { return 0..0 };
    first..kept.next_back().unwrap_or(first) + 1
}

fn strips(range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    range.clone().step_by(SPRITE_SIDE).map(move |start| start..range.end.min(start + SPRITE_SIDE))
}
