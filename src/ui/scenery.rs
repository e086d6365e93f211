//! How a backdrop moves and changes colour.

use rimekit::gfx::{Colour, Palette, PaletteLine, Palettes, Point};

/// A `scenery.toml`. Speeds are in 16ths of a pixel a tick, unless they say otherwise.
#[derive(Debug)]
#[repr(align(32))] // So that finding one in a list takes no multiply.
pub struct Scenery {
    /// The colour of the backdrop while a passage hides it.
    pub fog: Colour,
    /// From the top; they fill the screen.
    pub bands: &'static [Band],
    /// The backdrop's indices, 0 to 31, whose colours rotate.
    pub cycle: &'static [u8],
    /// The speed of particles.
    pub weather: Point,
    pub life: Life,
}

impl Scenery {
    /// Shows the cycle `turn` places on, for a backdrop that has these colours on lines 2 and 3.
    pub fn turn_cycle(&self, palettes: &mut Palettes, colours: &[Palette; 2], turn: u8) {
        let (first, rest) = self.cycle.split_at_checked(turn.into()).unwrap_or_default();
        for (&index, &source) in self.cycle.iter().zip(rest.iter().chain(first)) {
            let line =
                palettes.line(if index < 16 { PaletteLine::Two } else { PaletteLine::Three });
            line[usize::from(index % 16)] = colours.as_flattened()[usize::from(source % 32)];
        }
    }
}

/// A strip of a backdrop that scrolls as one.
#[derive(Clone, Copy, Debug)]
pub struct Band {
    pub rows: u8,
    /// In 64ths of the ground's.
    pub speed: u8,
    /// Its own speed.
    pub drift: i8,
    /// How much faster each line is than the one above, in 256ths of the ground's speed.
    pub spread: u8,
    /// The height in pixels of short, quick waves: haze, or water.
    pub ripple: u8,
    /// That of long, slow ones: an aurora, or a swell.
    pub sway: u8,
}

impl Band {
    /// The most that `ripple` and `sway` can be.
    pub const TALLEST_WAVE: u8 = 8;
}

/// The way of the creature that crosses a backdrop.
#[derive(Clone, Copy, Debug)]
pub struct Life {
    pub y: i16,
    pub dx: i16,
}
