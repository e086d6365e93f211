//! Each chapter's pictures and colours.

use crate::{art::vault as art, vault::series::Chapter};
use rimekit::gfx::{
    Cell, Colour, Frame, Level, Palette, PaletteLine, Plane, Spot, blend, vram::PLANE_COLUMNS,
};

/// The colours of the abyss that rotate, and the gold of the exits.
const LAMPS: usize = 12;
const GOLD: usize = 15;
/// The later chapters' abysses repeat every so many cells.
const ABYSS_COLUMNS: usize = 16;

#[derive(Debug)]
pub struct Theme {
    /// Its place among the alternatives of `art.toml`, which the first chapter is not one of.
    deep: Option<usize>,
    /// The cells that stand for the two rows of ice in `floor.png`.
    pub ice_rows: Option<&'static [Cell]>,
    pub wall: &'static [Cell],
    /// Frozen, and thawed.
    floor_colours: &'static [Palette; 2],
    abyss_colours: [&'static Palette; 2],
    /// Sixteenths of a pixel that the abyss moves in a tick.
    pub drift: u16,
}

const fn deep(index: usize, drift: u16) -> Theme {
    Theme {
        deep: Some(index),
        ice_rows: Some(art::DEEP_FLOOR[index].cells.as_flattened()),
        wall: art::DEEP_WALL[index].cells.as_flattened(),
        floor_colours: &art::DEEP_FLOOR_COLOURS[index],
        abyss_colours: [&art::DEEP_ABYSS_COLOURS[index][0], &art::DEEP_ABYSS_THAWED[index]],
        drift,
    }
}

/// In the order of [`Chapter`].
static THEMES: [Theme; 4] = [
    Theme {
        deep: None,
        ice_rows: None,
        wall: art::RUIN.cells.as_flattened(),
        floor_colours: &art::FLOOR_COLOURS,
        abyss_colours: [&art::ABYSS_COLOURS[0], &art::ABYSS_THAWED],
        drift: 0,
    },
    deep(0, 2),
    deep(1, 4),
    deep(2, 1),
];

impl Theme {
    pub fn of(chapter: Chapter) -> &'static Self {
        &THEMES[chapter as usize]
    }

    #[inline(never)]
    pub fn load(&self, frame: &mut Frame) {
        frame.load_tiles(&art::TILES);
        *frame.palettes.line(PaletteLine::One) = self.floor_colours[0];
        *frame.palettes.line(PaletteLine::Three) = self.floor_colours[1];
        let Some(index) = self.deep else {
            return frame.load_picture(&art::ABYSS, Plane::Back, Spot::default());
        };
        frame.load_tiles(&art::DEEP_FLOOR[index].tiles);
        frame.load_tiles(&art::DEEP_WALL[index].tiles);
        frame.load_tiles(&art::DEEP_ABYSS[index].tiles);
        for column in (0..PLANE_COLUMNS).step_by(ABYSS_COLUMNS) {
            frame.load_map(
                &art::DEEP_ABYSS[index],
                Plane::Back,
                Spot::new(column, super::words::HUD_ROWS),
            );
        }
    }

    /// Light runs through the abyss, and the exits glow. `warmth` is how thawed it looks, in eighths.
    #[inline(never)]
    pub fn light(&self, frame: &mut Frame, warmth: u8, beat: usize) {
        const GLOW: [u8; 8] = [0, 1, 2, 3, 4, 3, 2, 1];
        let ([frozen, thawed], palettes) = (self.abyss_colours, &mut frame.palettes);
        let abyss = palettes.line(PaletteLine::Two);
        match warmth {
            0 => *abyss = *frozen,
            8 => *abyss = *thawed,
            warmth => blend(abyss, frozen, thawed, Level::eighths(warmth)),
        }
        let lamps: [Colour; 4] =
            core::array::from_fn(|lamp| abyss[LAMPS + (lamp.wrapping_sub(beat) & 3)]);
        abyss[LAMPS..].copy_from_slice(&lamps);
        for (line, colours) in
            [PaletteLine::One, PaletteLine::Three].into_iter().zip(self.floor_colours)
        {
            let glow = Level::eighths(GLOW[beat & 7]);
            palettes.line(line)[GOLD] = colours[GOLD].towards(Colour::new(7, 7, 5), glow);
        }
    }
}
