//! The console's colours, and how those of a picture are shared among palette lines.

use super::image::{Grid, Png};
use anyhow::{Result, bail, ensure};
use std::{cmp::Reverse, collections::BTreeSet};

/// What the console's DAC makes of 0 to 7.
pub const LEVELS: [u8; 8] = [0, 52, 87, 116, 144, 172, 206, 255];
/// The even steps that other tools and emulators give those levels.
const STEPS: [u8; 3] = [32, 34, 36];
/// How far a channel may lie from a level, and still be meant for it.
const NEAR: u8 = 4;
/// The colours of a line that can be seen.
pub const OPAQUE: usize = 15;
/// Bounds the search for a way to share colours among lines.
const MOST_TRIES: u32 = 20_000;

/// Red, green and blue, each 0 to 7.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Colour(pub [u8; 3]);

pub type Palette = [Colour; 16];

/// The level of each value of a channel.
pub struct Scale([u8; 256]);

impl Scale {
    /// The scale that all of these values lie on. If there is none, they round to the DAC's levels.
    pub fn of(values: impl IntoIterator<Item = u8>) -> Self {
        let mut used = [false; 256];
        values.into_iter().for_each(|value| used[usize::from(value)] = true);
        let nearest = |levels: &[u8; 8], value: u8| {
            (0..8u8)
                .map(|level| (levels[usize::from(level)].abs_diff(value), level))
                .min()
                .unwrap_or_default()
        };
        // White is the top level on any scale.
        let values = || (0..u8::MAX).filter(|&value| used[usize::from(value)]);
        let miss = |levels: &[u8; 8]| values().map(|value| nearest(levels, value).0).max();
        let even = STEPS.map(|step| std::array::from_fn(|level| step * level as u8));
        let fitting = [LEVELS].into_iter().chain(even).filter(|levels| miss(levels) <= Some(NEAR));
        let levels = fitting.min_by_key(miss).unwrap_or(LEVELS);
        Self(std::array::from_fn(|value| nearest(&levels, value as u8).1))
    }

    pub fn colour(&self, rgb: [u8; 3]) -> Colour {
        Colour(rgb.map(|value| self.0[usize::from(value)]))
    }
}

impl Colour {
    /// As a paint program shows it.
    pub fn described(&self) -> String {
        let [red, green, blue] = self.0.map(|level| LEVELS[usize::from(level)]);
        format!("#{red:02X}{green:02X}{blue:02X}")
    }

    /// As the VDP stores it.
    pub fn word(self) -> u16 {
        let [red, green, blue] = self.0.map(u16::from);
        blue << 9 | green << 5 | red << 1
    }

    fn lightness(self) -> u8 {
        let [red, green, blue] = self.0;
        3 * red + 6 * green + blue
    }
}

pub fn padded(colours: impl IntoIterator<Item = Colour>) -> Palette {
    let mut colours = colours.into_iter();
    std::array::from_fn(|_| colours.next().unwrap_or_default())
}

/// The colours of a 16 x 1 picture.
pub fn swatch(png: &Png) -> Result<Palette> {
    let Grid { width, height, ref pixels } = png.colours;
    ensure!((width, height) == (16, 1), "its size is {width} x {height}; a palette is 16 x 1");
    let indexed = |x: usize| {
        let (palette, indices) = png.indexed.as_ref()?;
        palette.get(usize::from(indices[x])).copied()
    };
    Ok(std::array::from_fn(|x| pixels[x].or(indexed(x)).unwrap_or_default()))
}

type Colours = BTreeSet<Colour>;

/// Gives each tile of an RGB picture a line that has all its colours.
pub fn sorted_into_lines(
    grid: &Grid<Option<Colour>>,
    count: usize,
) -> Result<(Grid<u8>, Vec<Palette>)> {
    let mut tiles = vec![Colours::new(); 1 + grid.tile_of(grid.pixels.len() - 1)];
    for (pixel, colour) in grid.pixels.iter().enumerate() {
        tiles[grid.tile_of(pixel)].extend(colour);
    }
    let mut needs = Vec::from_iter(BTreeSet::from_iter(&tiles));
    needs.sort_by_key(|colours| Reverse(colours.len()));
    let mut search = Search { needs: &needs, tries: 0, hardest: 0 };
    let Some(lines) = search.fit(0, vec![Colours::new(); count]) else {
        let need = needs[search.hardest];
        let tile = grid.tile_name(tiles.iter().position(|tile| tile == need).unwrap_or_default());
        bail!(
            "too many colours: the {} of {tile} do not fit, of {} in all; \
             the limit is {OPAQUE} in a tile and in each of {count} line(s)",
            need.len(),
            BTreeSet::from_iter(tiles.iter().flatten()).len()
        );
    };
    let palette = |line: &Colours| {
        let mut colours = Vec::from_iter(line.iter().copied());
        colours.sort_by_key(|colour| colour.lightness());
        padded([Colour::default()].into_iter().chain(colours))
    };
    let palettes = Vec::from_iter(lines.iter().map(palette));
    let line_of = |tile| lines.iter().position(|line| line.is_superset(tile)).unwrap_or_default();
    let tile_lines = Vec::from_iter(tiles.iter().map(line_of));
    let indices = grid.pixels.iter().enumerate().map(|(pixel, &colour)| {
        let line = tile_lines[grid.tile_of(pixel)];
        let index = (1..16).find(|&index| Some(palettes[line][index]) == colour);
        index.map_or(0, |index| (line * 16 + index) as u8)
    });
    Ok((grid.with_pixels(indices), palettes))
}

/// A depth-first search, which tries first the line that a tile adds least to.
struct Search<'a> {
    needs: &'a [&'a Colours],
    tries: u32,
    /// The furthest need that was reached.
    hardest: usize,
}

impl Search<'_> {
    fn fit(&mut self, from: usize, lines: Vec<Colours>) -> Option<Vec<Colours>> {
        let is_unmet = |&i: &usize| !lines.iter().any(|line| line.is_superset(self.needs[i]));
        let Some(next) = (from..self.needs.len()).find(is_unmet) else { return Some(lines) };
        self.hardest = self.hardest.max(next);
        let need = self.needs[next];
        let mut order = Vec::from_iter(0..lines.len());
        order.sort_by_key(|&line| need.difference(&lines[line]).count());
        order.into_iter().find_map(|line| {
            self.tries += 1;
            let mut grown = lines.clone();
            grown[line].extend(need);
            let fits = grown[line].len() <= OPAQUE && self.tries < MOST_TRIES;
            fits.then(|| self.fit(next + 1, grown)).flatten()
        })
    }
}
