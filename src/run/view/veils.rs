//! The backdrops' colours under fog and under a flash, worked out when the game is built.

use crate::art::run::{BACKDROP_COLOURS, SCENERY};
use rimekit::gfx::{Colour, Level, Palette};

const SCENERIES: usize = SCENERY.len();

/// For each backdrop, each scenery's fog, and each thickness in eighths.
pub static FOGGED: [[[[Palette; 2]; 9]; SCENERIES]; SCENERIES] = {
    let mut table = [[[BACKDROP_COLOURS[0]; _]; _]; _];
    let mut index = 0;
    while index < SCENERIES * SCENERIES * 9 {
        let (backdrop, fog, eighths) = (index / 9 / SCENERIES, index / 9 % SCENERIES, index % 9);
        table[backdrop][fog][eighths] = veiled(backdrop, SCENERY[fog].fog, eighths as u8);
        index += 1;
    }
    table
};

pub static FLASHED: [[Palette; 2]; SCENERIES] = {
    let (mut table, mut backdrop) = (BACKDROP_COLOURS, 0);
    while backdrop < SCENERIES {
        table[backdrop] = veiled(backdrop, Colour::new(7, 7, 7), 4);
        backdrop += 1;
    }
    table
};

const fn veiled(backdrop: usize, veil: Colour, eighths: u8) -> [Palette; 2] {
    let mut lines = BACKDROP_COLOURS[backdrop];
    let mut rest = lines.as_flattened_mut();
    while let [colour, later @ ..] = rest {
        *colour = colour.towards(veil, Level::eighths(eighths));
        rest = later;
    }
    lines
}
