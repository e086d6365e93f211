//! Other colours for the same figure.

use crate::figures::{
    file,
    ink::Ramp,
    raster::Raster,
    words::{Fault, Parsed, Words, position},
};

pub struct Coat {
    /// For each material.
    pub ramps: Vec<Ramp>,
    /// What each colour of the finished picture becomes.
    colours: [u8; 16],
    dither: bool,
}

impl Coat {
    pub fn plain(ramps: Vec<Ramp>) -> Self {
        Self { ramps, colours: std::array::from_fn(|colour| colour as u8), dither: false }
    }

    pub fn changed(&self, typed: &file::Coat, materials: &[String]) -> Parsed<Self> {
        let mut coat = Self { dither: typed.dither, ..Self::plain(self.ramps.clone()) };
        for (name, line) in &typed.materials {
            let material = position("material", name, materials).map_err(|e| Fault::at(line, e))?;
            coat.ramps[material] = Ramp::parse(line)?;
        }
        if let Some(line) = &typed.recolour {
            let mut words = Words::of(line);
            let (old, arrow, new) = (words.colours()?, words.take(">"), words.colours()?);
            if !arrow || old.len() != new.len() {
                return Err(words.fault("write as many new colours as old ones: `23e > 7fa`"));
            }
            words.end()?;
            old.iter().zip(new).for_each(|(&old, new)| coat.colours[usize::from(old)] = new);
        }
        Ok(coat)
    }

    /// Dithering clears every other pixel of the body, and leaves the outline whole.
    pub fn finish(&self, raster: &Raster, pixels: &mut [u8]) {
        for (pixel, colour) in pixels.iter_mut().enumerate() {
            let odd = (pixel % raster.width + pixel / raster.width) % 2 == 1;
            let clear = self.dither && odd && raster.surfaces[pixel].is_some();
            *colour = if clear { 0 } else { self.colours[usize::from(*colour)] };
        }
    }
}
