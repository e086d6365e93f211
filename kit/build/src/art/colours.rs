//! From a PNG's colours to indices: 16 times the palette line's rank, plus the colour in it.

use super::image::{Grid, Png};
use anyhow::{Context, Result, bail, ensure};
use std::{cmp::Reverse, collections::BTreeSet, fmt};

/// What the console's DAC makes of 0 to 7.
pub const LEVELS: [u8; 8] = [0, 52, 87, 116, 144, 172, 206, 255];
/// The colours of a line that can be seen.
const OPAQUE: usize = 15;
/// Bounds the search for a way to share colours among lines.
const MOST_TRIES: u32 = 20_000;

/// Red, green and blue, each 0 to 7.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Colour(pub [u8; 3]);

pub type Palette = [Colour; 16];

impl Colour {
    pub fn nearest(rgb: [u8; 3]) -> Self {
        let level = |value: u8| (0..8u8).min_by_key(|&i| LEVELS[usize::from(i)].abs_diff(value));
        Self(rgb.map(|value| level(value).unwrap_or_default()))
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

impl fmt::Display for Colour {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|level| write!(out, "{level}"))
    }
}

fn padded(colours: impl IntoIterator<Item = Colour>) -> Palette {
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

/// The indices of a PNG that is drawn in a known palette.
pub fn in_palette(png: &Png, palette: &Palette) -> Result<Grid<u8>> {
    let grid = &png.colours;
    let index = |(pixel, colour): (usize, &Option<Colour>)| {
        let stored = png.indexed.as_ref().map(|(_, indices)| indices[pixel]);
        let Some(colour) = colour.filter(|_| stored != Some(0)) else { return Ok(0) };
        let mut candidates = stored.into_iter().chain(1..16);
        candidates.find(|&index| palette.get(usize::from(index)) == Some(&colour)).with_context(
            || {
                let tile = grid.tile_name(grid.tile_of(pixel));
                format!("{tile} has the colour {colour}, which is none of its palette's {OPAQUE}")
            },
        )
    };
    match grid.pixels.iter().enumerate().map(index).collect::<Result<Vec<u8>>>() {
        Ok(indices) => Ok(grid.with_pixels(indices)),
        // The palette may have been tuned since the picture was drawn.
        Err(_) if png.indexed.is_some() => Ok(with_own_colours(png, 1)?.0),
        Err(fault) => Err(fault),
    }
}

/// The indices of a PNG, and the palette of each of its lines.
pub fn with_own_colours(png: &Png, lines: usize) -> Result<(Grid<u8>, Vec<Palette>)> {
    let grid = &png.colours;
    let Some((palette, indices)) = &png.indexed else { return sorted_into_lines(grid, lines) };
    let seen = indices.iter().zip(&grid.pixels).map(|(&index, colour)| colour.map_or(0, |_| index));
    let indices = grid.with_pixels(seen);
    if let Some(pixel) = indices.pixels.iter().position(|&index| usize::from(index) >= lines * 16) {
        let (tile, index) = (grid.tile_name(grid.tile_of(pixel)), indices.pixels[pixel]);
        bail!("too many colours: {tile} has index {index}; the limit is {}", lines * 16 - 1);
    }
    let line = |line: usize| padded(palette.iter().copied().skip(line * 16));
    Ok((indices, (0..lines).map(line).collect()))
}

type Colours = BTreeSet<Colour>;

/// Gives each tile of an RGB picture a line that has all its colours.
fn sorted_into_lines(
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
