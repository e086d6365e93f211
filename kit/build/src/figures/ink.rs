//! Turns lit surfaces into pixel art: hard tones, creases, an outline, and no stray pixels.

use crate::figures::{
    raster::{Raster, Surface},
    words::{Line, Parsed, Words},
};

pub const OUTLINE: u8 = 1;
/// The light at which each further tone begins, for ramps of one to four tones.
const STEPS: [&[f32]; 4] = [&[], &[0.3], &[0.15, 0.72], &[-0.05, 0.45, 0.88]];
/// How much nearer another group must be, in pixels, to draw a crease beside itself.
const CREASE: f32 = 1.3;
/// The same within one group.
const FOLD: f32 = 5.0;

/// A material's colours.
#[derive(Clone)]
pub struct Ramp {
    crease: u8,
    /// Dark to light.
    tones: Vec<u8>,
}

impl Ramp {
    pub fn parse(line: &Line) -> Parsed<Self> {
        let mut words = Words::of(line);
        let (crease, tones) = (words.colours()?, words.colours()?);
        words.end()?;
        match crease[..] {
            [crease] if tones.len() <= STEPS.len() => Ok(Self { crease, tones }),
            _ => {
                Err(words
                    .fault("a material is one crease colour, then one to four tones: `2 3456`"))
            }
        }
    }

    fn tone(&self, light: f32, far: bool) -> u8 {
        let tone = STEPS[self.tones.len() - 1].iter().filter(|&&step| light >= step).count();
        self.tones[if far { tone.saturating_sub(self.tones.len() / 2) } else { tone }]
    }
}

impl Surface {
    fn joins(&self, other: &Self) -> bool {
        self.group == other.group && self.side.zip(other.side).is_none_or(|(a, b)| a == b)
    }

    fn is_creased_by(&self, other: &Self) -> bool {
        if self.joins(other) {
            other.nearness - self.nearness > FOLD
        } else if self.side.is_some() && self.side == other.side && self.group != other.group {
            // Legs of one side cross at the same depth, so the order of their groups decides.
            self.group < other.group
        } else {
            other.nearness - self.nearness > CREASE
        }
    }
}

impl Raster {
    fn beside(&self, pixel: usize) -> impl Iterator<Item = Surface> {
        self.around(pixel).filter_map(|other| self.surfaces[other])
    }

    /// Drops surfaces that touch nothing, and fills gaps of one pixel.
    pub fn tidy(&mut self) {
        for pixel in 0..self.surfaces.len() {
            match self.beside(pixel).count() {
                0 if !self.has_corner_neighbour(pixel) => self.surfaces[pixel] = None,
                4 if self.surfaces[pixel].is_none() => {
                    self.surfaces[pixel] =
                        self.beside(pixel).min_by(|a, b| a.nearness.total_cmp(&b.nearness));
                }
                _ => {}
            }
        }
    }

    fn has_corner_neighbour(&self, pixel: usize) -> bool {
        self.surfaces[pixel].is_some()
            && self.around(pixel).any(|next| {
                let across = |corner: &usize| *corner != pixel && corner + pixel != 2 * next;
                self.around(next).filter(across).any(|corner| self.surfaces[corner].is_some())
            })
    }

    pub fn ink(&self, ramps: &[Ramp]) -> Vec<u8> {
        let tone = |pixel: usize| {
            self.surfaces[pixel].map_or(0, |surface| {
                // Sharing light with the neighbours melts a group's shapes into one form.
                let joined = self.beside(pixel).filter(|other| surface.joins(other));
                let (sum, count) = joined
                    .fold((surface.light * 2.0, 2.0), |(sum, count), other| {
                        (sum + other.light, count + 1.0)
                    });
                ramps[surface.material].tone(sum / count, surface.far)
            })
        };
        let mut pixels: Vec<u8> = (0..self.surfaces.len()).map(tone).collect();
        let mut creased = vec![false; pixels.len()];
        for (pixel, surface) in self.surfaces.iter().enumerate() {
            if let Some(surface) = surface
                && self.beside(pixel).any(|other| surface.is_creased_by(&other))
            {
                (pixels[pixel], creased[pixel]) = (ramps[surface.material].crease, true);
            }
        }
        self.absorb_strays(&mut pixels, &creased);
        for (pixel, colour) in pixels.iter_mut().enumerate() {
            if *colour == 0 && self.beside(pixel).next().is_some() {
                *colour = OUTLINE;
            }
        }
        for pixel in 0..pixels.len() {
            if pixels[pixel] == 0 && self.around(pixel).filter(|&p| pixels[p] != 0).count() == 4 {
                pixels[pixel] = OUTLINE;
            }
        }
        pixels
    }

    /// A pixel unlike all eight around it takes the commonest colour of its own material there.
    fn absorb_strays(&self, pixels: &mut [u8], creased: &[bool]) {
        for pixel in 0..pixels.len() {
            let Some(surface) = self.surfaces[pixel] else { continue };
            let row = [pixel - 1, pixel, pixel + 1].into_iter();
            let mut block = row.flat_map(|at| [at - self.width, at, at + self.width]);
            if block.any(|other| other != pixel && pixels[other] == pixels[pixel]) {
                continue;
            }
            let kin = self.around(pixel).filter(|&other| {
                !creased[other]
                    && self.surfaces[other].is_some_and(|it| it.material == surface.material)
            });
            let votes = |&one: &usize| kin.clone().filter(|&p| pixels[p] == pixels[one]).count();
            if let Some(commonest) = kin.clone().max_by_key(votes) {
                pixels[pixel] = pixels[commonest];
            }
        }
    }
}
