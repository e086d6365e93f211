//! Tiles as video memory holds them, and maps of them without duplicates or flips.

use super::image::{Grid, TILE};
use anyhow::{Result, ensure};
use std::collections::HashMap;

pub const TILE_BYTES: usize = 32;
const MIRROR: u16 = 1 << 11;
const FLIP: u16 = 1 << 12;

/// The bytes of a tile, whose pixels may be of any line.
pub fn packed(tile: &Grid<u8>) -> Vec<u8> {
    turned(tile, 0)
}

fn turned(tile: &Grid<u8>, flips: u16) -> Vec<u8> {
    let across = if flips & MIRROR == 0 { 0 } else { TILE - 1 };
    let down = if flips & FLIP == 0 { 0 } else { (TILE - 1) * TILE };
    let pixel = |index: usize| tile.pixels[index ^ across ^ down] & 15;
    (0..TILE_BYTES).map(|byte| pixel(byte * 2) << 4 | pixel(byte * 2 + 1)).collect()
}

/// One cell of a [`Map`].
#[derive(Clone, Copy, Debug)]
pub struct MapCell {
    /// Which of the map's tiles it shows, unless it is blank.
    pub tile: Option<usize>,
    pub flips: u16,
    /// The rank of its palette line among the picture's.
    pub line: usize,
}

#[derive(Debug)]
pub struct Map {
    pub cells: Vec<MapCell>,
    pub columns: usize,
}

impl Map {
    /// A picture's map, and the pixels of its distinct tiles, which may number up to `limit`.
    pub fn new(picture: &Grid<u8>, limit: usize) -> Result<(Self, Vec<u8>)> {
        let mut known = HashMap::from([(vec![0; TILE_BYTES], (None, 0))]);
        let (mut cells, mut pixels, mut first_over) = (Vec::new(), Vec::new(), None);
        for (number, tile) in picture.split(TILE, TILE)?.iter().enumerate() {
            let mut lines = tile.pixels.iter().filter(|&i| i % 16 != 0).map(|i| i / 16);
            let line = lines.next().unwrap_or_default();
            ensure!(
                lines.all(|other| other == line),
                "{} mixes palette lines; the limit is one line of 15 colours in a tile",
                picture.tile_name(number)
            );
            let bytes = packed(tile);
            if !known.contains_key(&bytes) {
                let index = pixels.len() / TILE_BYTES;
                for flips in [0, MIRROR, FLIP, MIRROR | FLIP] {
                    known.entry(turned(tile, flips)).or_insert((Some(index), flips));
                }
                first_over = first_over.or((index == limit).then_some(number));
                pixels.extend(&bytes);
            }
            let (tile, flips) = known[&bytes];
            cells.push(MapCell { tile, flips, line: line.into() });
        }
        ensure!(
            first_over.is_none(),
            "{} distinct tiles are over the limit of {limit}, from {} on",
            pixels.len() / TILE_BYTES,
            picture.tile_name(first_over.unwrap_or_default())
        );
        Ok((Self { cells, columns: picture.width / TILE }, pixels))
    }
}
