//! Grids of pixels, and PNGs read into them.

use super::colours::{Colour, Scale};
use crate::res::Res;
use anyhow::{Context, Result, ensure};
use png::{ColorType, Decoder, Transformations};
use std::io::Cursor;

/// A tile's side in pixels.
pub const TILE: usize = 8;
const LONGEST_SIDE: u32 = 2048;

/// Pixels, row by row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T> {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<T>,
}

impl<T: Copy + Default> Grid<T> {
    /// A rectangle of the grid. What lies outside it is transparent.
    pub fn part(&self, left: usize, top: usize, width: usize, height: usize) -> Self {
        let pixel = |x: usize, y: usize| {
            let inside = x < self.width && y < self.height;
            if inside { self.pixels[y * self.width + x] } else { T::default() }
        };
        let rows = (top..top + height).flat_map(|y| (left..left + width).map(move |x| pixel(x, y)));
        Self { width, height, pixels: rows.collect() }
    }

    /// The grid cut into parts of one size, in reading order.
    pub fn split(&self, width: usize, height: usize) -> Result<Vec<Self>> {
        ensure!(
            width * height > 0
                && self.width.is_multiple_of(width)
                && self.height.is_multiple_of(height),
            "its size, {} x {}, is not a multiple of {width} x {height}",
            self.width,
            self.height
        );
        let row = |y| (0..self.width).step_by(width).map(move |x| self.part(x, y, width, height));
        Ok((0..self.height).step_by(height).flat_map(row).collect())
    }

    pub fn with_pixels<U>(&self, pixels: impl IntoIterator<Item = U>) -> Grid<U> {
        Grid { width: self.width, height: self.height, pixels: pixels.into_iter().collect() }
    }

    /// The number, in reading order, of the tile that a pixel lies in.
    pub fn tile_of(&self, pixel: usize) -> usize {
        pixel / self.width / TILE * self.width.div_ceil(TILE) + pixel % self.width / TILE
    }

    /// Names a tile so that an artist can find it.
    pub fn tile_name(&self, tile: usize) -> String {
        let columns = self.width.div_ceil(TILE);
        format!("the tile at x {}, y {}", tile % columns * TILE, tile / columns * TILE)
    }
}

/// A PNG in the console's colours.
#[derive(Debug)]
pub struct Png {
    /// `None` is transparent.
    pub colours: Grid<Option<Colour>>,
    /// If it is indexed: its palette, and each pixel's index.
    pub indexed: Option<(Vec<Colour>, Vec<u8>)>,
}

impl Png {
    pub fn read(res: &Res, file: &str) -> Result<Self> {
        Self::decode(&res.bytes(file)?).with_context(|| res.path(file).display().to_string())
    }

    fn decode(file: &[u8]) -> Result<Self> {
        let (info, bytes) =
            samples(file, Transformations::ALPHA | Transformations::normalize_to_color8())?;
        let (width, height) = (info.width as usize, info.height as usize);
        let pixels = bytes.chunks(bytes.len() / (width * height)).map(|pixel| match *pixel {
            [grey, 128..=255] => Some([grey; 3]),
            [red, green, blue, 128..=255] => Some([red, green, blue]),
            _ => None,
        });
        let pixels = Vec::from_iter(pixels);
        let scale = Scale::of(pixels.iter().flatten().flatten().copied());
        let pixels = pixels.into_iter().map(|rgb| Some(scale.colour(rgb?)));
        let colours = Grid { width, height, pixels: pixels.collect() };
        let Some(palette) = info.palette.filter(|_| info.color_type == ColorType::Indexed) else {
            return Ok(Self { colours, indexed: None });
        };
        let palette = palette.as_chunks().0.iter().map(|&rgb| scale.colour(rgb)).collect();
        let (packed, bits) = (samples(file, Transformations::IDENTITY)?.1, info.bit_depth as usize);
        let indices = packed.chunks(packed.len() / height).flat_map(|row| {
            (0..width).map(move |x| row[x * bits / 8] << (x * bits % 8) >> (8 - bits))
        });
        Ok(Self { colours, indexed: Some((palette, indices.collect())) })
    }
}

fn samples(file: &[u8], form: Transformations) -> Result<(png::Info<'static>, Vec<u8>)> {
    let mut decoder = Decoder::new(Cursor::new(file));
    decoder.set_transformations(form);
    let mut reader = decoder.read_info()?;
    let (width, height) = reader.info().size();
    ensure!(
        width.max(height) <= LONGEST_SIDE,
        "its size, {width} x {height}, is over the limit of {LONGEST_SIDE} each way"
    );
    let mut bytes = vec![0; reader.output_buffer_size().context("it is too large")?];
    reader.next_frame(&mut bytes)?;
    Ok((reader.info().clone(), bytes))
}
