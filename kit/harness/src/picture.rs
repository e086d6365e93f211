//! A picture from an emulator, and its files.

use anyhow::{Context, Result, ensure};
use std::{
    collections::BTreeSet,
    fs::{self, File},
    io::{BufReader, BufWriter},
    path::Path,
};

/// Red, green and blue for each pixel, row by row.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Picture {
    /// In pixels.
    pub width: usize,
    /// From the top left.
    pub pixels: Vec<[u8; 3]>,
}

pub(crate) fn create(path: &Path) -> Result<BufWriter<File>> {
    path.parent().map(fs::create_dir_all).transpose()?;
    Ok(BufWriter::new(
        File::create(path).with_context(|| format!("cannot write {}", path.display()))?,
    ))
}

impl Picture {
    /// In pixels.
    pub fn height(&self) -> usize {
        self.pixels.len() / self.width.max(1)
    }

    /// The colour at a place, from the top left.
    pub fn pixel(&self, x: usize, y: usize) -> [u8; 3] {
        self.pixels[y * self.width..][..self.width][x]
    }

    /// Whether it is all of one colour.
    pub fn is_blank(&self) -> bool {
        self.pixels.windows(2).all(|pair| pair[0] == pair[1])
    }

    /// How many different colours it has.
    pub fn colours(&self) -> usize {
        self.pixels.iter().collect::<BTreeSet<_>>().len()
    }

    /// With each pixel `zoom` times as wide and as high.
    #[must_use]
    pub fn enlarged(&self, zoom: usize) -> Self {
        let rows = self.pixels.chunks(self.width).flat_map(|row| std::iter::repeat_n(row, zoom));
        let pixels = rows.flatten().flat_map(|&pixel| std::iter::repeat_n(pixel, zoom)).collect();
        Self { width: self.width * zoom, pixels }
    }

    /// Pictures of one size side by side, `across` to a row.
    pub fn sheet(pictures: &[Self], across: usize) -> Self {
        let Some(first) = pictures.first() else { return Self::default() };
        let width = first.width * across.min(pictures.len());
        let mut pixels = Vec::new();
        for band in pictures.chunks(across) {
            for row in 0..first.height() {
                let end = pixels.len() + width;
                pixels.extend(
                    band.iter()
                        .flat_map(|picture| &picture.pixels[row * first.width..][..first.width]),
                );
                pixels.resize(end, [0; 3]);
            }
        }
        Self { width, pixels }
    }

    /// Writes a PNG.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let mut encoder =
            png::Encoder::new(create(path.as_ref())?, self.width as u32, self.height() as u32);
        encoder.set_color(png::ColorType::Rgb);
        Ok(encoder.write_header()?.write_image_data(self.pixels.as_flattened())?)
    }

    /// Reads what `save` wrote.
    pub fn open(path: &Path) -> Result<Self> {
        let file = File::open(path).with_context(|| path.display().to_string())?;
        let mut reader = png::Decoder::new(BufReader::new(file)).read_info()?;
        let mut bytes = vec![0; reader.output_buffer_size().context("the picture is too large")?];
        let info = reader.next_frame(&mut bytes)?;
        ensure!(info.color_type == png::ColorType::Rgb, "{} is not RGB", path.display());
        Ok(Self { width: info.width as usize, pixels: bytes.as_chunks().0.to_vec() })
    }

    /// Writes a looping GIF that shows each picture for some hundredths of a second.
    pub fn save_film(pictures: &[Self], hundredths: u16, path: impl AsRef<Path>) -> Result<()> {
        let first = pictures.first().context("a film needs a picture")?;
        let (width, height) = (first.width as u16, first.height() as u16);
        let mut encoder = gif::Encoder::new(create(path.as_ref())?, width, height, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        for picture in pictures {
            let frame = gif::Frame::from_rgb(width, height, picture.pixels.as_flattened());
            encoder.write_frame(&gif::Frame { delay: hundredths, ..frame })?;
        }
        Ok(())
    }
}
