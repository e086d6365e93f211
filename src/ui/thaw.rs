//! How the title and the camp thaw as the shards return: night to dawn to spring, and snow to petals.

use crate::{
    art::title::{BACKDROP_COLOURS, SCENERY, THAWED_LAND, THAWED_SKY},
    dice::{Dice, Seed},
};
use rimekit::gfx::{
    Colour, Level, Palette, PaletteLine, Palettes, Point, Sheet, SpriteList, blend,
};

/// The shards that bring the dawn. As many again bring the spring.
const DAWN: u8 = 6;
const VEIL: Colour = Colour::new(0, 0, 3);
/// How far a backdrop sinks into blue so that text can be read on it.
pub const VEILED: Level = Level::eighths(6);
/// In each of four layers.
const FLAKES: usize = DAWN as usize;
/// Flakes wrap round a field a little larger than the screen, in 16ths of a pixel.
const FIELD: Point = Point::new(336 * 16, 232 * 16);
const SWAY: [i16; 16] = [0, 1, 2, 3, 3, 3, 2, 1, 0, -1, -2, -3, -3, -3, -2, -1];

/// A wave of 3 pixels either way, which repeats after 16 steps.
pub fn sway(step: u16) -> i16 {
    SWAY[usize::from(step & 15)]
}

#[inline(never)]
pub fn season([night, dawn, spring]: [&Palette; 3], shards: u8) -> Palette {
    const EIGHTHS: [u8; DAWN as usize + 1] = [0, 2, 3, 4, 5, 6, 8];
    let (from, to, step) =
        if shards <= DAWN { (night, dawn, shards) } else { (dawn, spring, shards - DAWN) };
    let mut colours = Palette::default();
    blend(&mut colours, from, to, Level::eighths(EIGHTHS[usize::from(step.min(DAWN))]));
    colours
}

/// Colours the title's backdrop, on lines 2 and 3.
#[inline(never)]
pub fn colour_backdrop(palettes: &mut Palettes, shards: u8, veil: Level) {
    // A veil would turn the day's colours to mud.
    let shards = if veil == Level::NONE { shards } else { 0 };
    let lines = [(PaletteLine::Two, &THAWED_SKY), (PaletteLine::Three, &THAWED_LAND)];
    for ((line, [dawn, spring]), night) in lines.into_iter().zip(&BACKDROP_COLOURS) {
        palettes.veil(line, &season([night, dawn, spring], shards), VEIL, veil);
    }
}

/// Turns the colours of that backdrop's stars, whatever the season has made of them.
#[inline(never)]
pub fn twinkle(palettes: &mut Palettes, frames: u16) {
    if frames.is_multiple_of(8) {
        let colours = [*palettes.line(PaletteLine::Two), *palettes.line(PaletteLine::Three)];
        SCENERY.turn_cycle(palettes, &colours, 1);
    }
}

#[derive(Debug, Hash)]
pub struct Weather([[Point; FLAKES]; 4]);

impl Default for Weather {
    #[inline(never)]
    fn default() -> Self {
        let (mut dice, mut layers) = (Dice::new(Seed::default()), [[Point::default(); _]; _]);
        for flake in layers.as_flattened_mut() {
            *flake =
                Point::new(dice.below(FIELD.x as u16) as i16, dice.below(FIELD.y as u16) as i16);
        }
        Self(layers)
    }
}

impl Weather {
    /// `moved` is how many pixels the camera has gone right.
    #[inline(never)]
    pub fn tick(&mut self, moved: i16) {
        let wrap = |place: i16, side: i16| match place {
            ..0 => place + side,
            _ if place >= side => place - side,
            _ => place,
        };
        // Each layer is nearer, and falls faster, than the one before.
        let Point { x: wind, y: fall } = SCENERY.weather;
        for (nearness, flakes) in (1..).zip(&mut self.0) {
            let (dx, dy) = ((wind - 20 * moved) * nearness / 4, fall * (nearness + 1) / 3);
            for flake in flakes {
                *flake = Point::new(wrap(flake.x + dx, FIELD.x), wrap(flake.y + dy, FIELD.y));
            }
        }
    }

    /// The snow thins until the dawn, and then petals come. `sheet` is `title/weather.png`.
    #[inline(never)]
    pub fn draw(&self, sprites: &mut SpriteList, sheet: &Sheet, shards: u8, ticks: u16) {
        let (first, count) =
            if shards < DAWN { (0, DAWN - shards) } else { (4, (shards - DAWN) / 2 + 2) };
        let mut phase = ticks >> 3;
        for (picture, flakes) in (first..).zip(&self.0) {
            let sprite = sheet.picture(picture);
            sprites.extend(flakes.iter().take(count.into()).map(|flake| {
                phase = phase.wrapping_add(5);
                (Point::new((flake.x >> 4) - 12 + sway(phase), (flake.y >> 4) - 8), sprite)
            }));
        }
    }
}
