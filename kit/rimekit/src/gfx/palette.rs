//! The 64 colours, and fades.

use super::PaletteLine;

/// A colour as the VDP stores it: three bits each of blue, green and red.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct Colour(pub u16);

/// Sixteen colours, of which the first is never drawn.
pub type Palette = [Colour; 16];

/// A share in eighths, for fades and blends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

impl Level {
    /// No eighths.
    pub const NONE: Self = Self(0);
    /// All eight.
    pub const FULL: Self = Self(8);

    /// More than eight eighths count as eight.
    pub const fn eighths(eighths: u8) -> Self {
        if eighths < Self::FULL.0 { Self(eighths) } else { Self::FULL }
    }
}

/// For each level and each channel value to go to, the mix with a nibble as a colour stores it.
static MIXES: [[[u8; 16]; 8]; 9] = {
    let mut mixes = [[[0; 16]; 8]; 9];
    let mut index = 0;
    while index < 9 * 8 * 16 {
        let (level, to, nibble) = (index / 128, index / 16 % 8, index % 16);
        mixes[level][to][nibble] = ((nibble / 2 * (8 - level) + to * level + 4) / 8 * 2) as u8;
        index += 1;
    }
    mixes
};

/// For each level, what a fade to black makes of either byte of a colour.
static DIMMED: [[u8; 256]; 9] = {
    let mut dimmed = [[0; 256]; 9];
    let mut index = 0;
    while index < 9 * 256 {
        let (level, byte) = (index / 256, index % 256);
        dimmed[level][byte] = MIXES[level][byte >> 5][0] << 4 | MIXES[level][byte >> 1 & 7][0];
        index += 1;
    }
    dimmed
};

impl Colour {
    /// What every colour starts as.
    pub const BLACK: Self = Self(0);

    /// From red, green and blue, each 0 to 7.
    pub const fn new(red: u16, green: u16, blue: u16) -> Self {
        Self(blue << 9 | green << 5 | red << 1)
    }

    /// This colour in a fade to black.
    #[inline(always)]
    pub(super) fn dimmed(self, brightness: Level) -> Self {
        let table = &DIMMED[usize::from(brightness.0)];
        Self(u16::from_be_bytes(self.0.to_be_bytes().map(|byte| table[usize::from(byte)])))
    }

    /// This colour, moved `level` of the way to `other`.
    #[inline]
    #[must_use]
    pub const fn towards(self, other: Self, level: Level) -> Self {
        const fn mix(nibble: u8, row: u8, level: Level) -> u8 {
            MIXES[level.0 as usize].as_flattened()[(row & 0x70 | nibble & 15) as usize]
        }
        let ([blue, low], [to_blue, to_low]) = (self.0.to_be_bytes(), other.0.to_be_bytes());
        let green_and_red = mix(low >> 4, to_low >> 1, level) << 4 | mix(low, to_low << 3, level);
        Self(u16::from_be_bytes([mix(blue, to_blue << 3, level), green_and_red]))
    }
}

/// Sets each of some colours `level` of the way from one to another.
#[inline(never)]
pub fn blend(colours: &mut [Colour], from: &[Colour], to: &[Colour], level: Level) {
    for (colour, (from, to)) in colours.iter_mut().zip(from.iter().zip(to)) {
        *colour = from.towards(*to, level);
    }
}

/// All four palettes, under one brightness.
#[derive(Debug, Default)]
pub struct Palettes {
    lines: [Palette; 4],
    dimmed: [Palette; 4],
    brightness: Level,
    changed: bool,
}

impl Palettes {
    /// A palette to change. Colour 0 of the first fills the border.
    pub fn line(&mut self, line: PaletteLine) -> &mut Palette {
        self.changed = true;
        &mut self.lines[line as usize]
    }

    /// Sets a palette `level` of the way to one colour, which is quicker than a blend.
    #[inline(never)]
    pub fn veil(&mut self, line: PaletteLine, from: &Palette, veil: Colour, level: Level) {
        for (colour, from) in self.line(line).iter_mut().zip(from) {
            *colour = from.towards(veil, level);
        }
    }

    /// Fades the whole picture. At `Level::NONE` it is dark.
    pub fn set_brightness(&mut self, brightness: Level) {
        self.changed |= brightness != self.brightness;
        self.brightness = brightness;
    }

    /// As it was last set. It starts dark.
    pub const fn brightness(&self) -> Level {
        self.brightness
    }

    /// Whether the colours changed in this frame.
    pub const fn are_new(&self) -> bool {
        self.changed
    }

    /// The colours under the brightness, of a finished frame.
    #[inline]
    pub fn shown(&self) -> &[Palette; 4] {
        if self.brightness == Level::FULL { &self.lines } else { &self.dimmed }
    }

    /// Returns whether there is anything to upload.
    #[inline]
    pub(super) fn finish(&mut self) -> bool {
        if self.changed && self.brightness != Level::FULL {
            self.dim();
        }
        self.changed
    }

    #[inline(never)]
    fn dim(&mut self) {
        let colours = self.lines.as_flattened();
        for (dimmed, colour) in self.dimmed.as_flattened_mut().iter_mut().zip(colours) {
            *dimmed = colour.dimmed(self.brightness);
        }
    }

    /// Has a finished frame's colours sent, though they have not changed.
    pub(super) const fn send_again(&mut self) {
        self.changed = true;
    }

    #[inline]
    pub(super) fn retire(&mut self) {
        self.changed = false;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_blend_runs_from_one_colour_to_the_other() {
        let (from, to) = (Colour::new(7, 0, 2), Colour::new(1, 4, 6));
        assert_eq!(from.towards(to, Level::NONE), from);
        assert_eq!(from.towards(to, Level::eighths(4)), Colour::new(4, 2, 4));
        assert_eq!(from.towards(to, Level::FULL), to);
    }
}
