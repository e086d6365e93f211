//! Decides which index each pixel of a PNG has. A picture is its colours, however it was saved:
//! the indices in the file count only where they are plainly the artist's.

use super::{
    colours::{Colour, OPAQUE, Palette, padded, sorted_into_lines},
    image::{Grid, Png},
};
use anyhow::{Result, bail};
use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

/// A picture as indices: 16 times the rank of the palette line, plus the colour in it.
#[derive(Clone, Debug)]
pub struct Indexed {
    pub grid: Grid<u8>,
    pub palettes: Vec<Palette>,
}

impl Indexed {
    /// The index of a pixel, if the picture is as large as `other`.
    fn hint<T>(&self, other: &Grid<T>, pixel: usize) -> Option<u8> {
        let is_alike = (self.grid.width, self.grid.height) == (other.width, other.height);
        is_alike.then(|| self.grid.pixels[pixel])
    }

    fn colour(&self, index: u8) -> Colour {
        self.palettes.as_flattened()[usize::from(index)]
    }

    /// Whether most of its colours are in `palettes`, but at other indices.
    fn is_shuffle_of(&self, palettes: &[Palette]) -> bool {
        let (known, used) = (palettes.as_flattened(), self.used());
        let has_moved = |&&index: &&u8| {
            let colour = self.colour(index);
            known.get(usize::from(index)) != Some(&colour) && known.contains(&colour)
        };
        2 * used.iter().filter(has_moved).count() > used.len()
    }

    /// Whether most of its palette is the same as `palettes`, index by index.
    fn is_near(&self, palettes: &[Palette]) -> bool {
        let pairs = self.palettes.as_flattened().iter().zip(palettes.as_flattened());
        2 * pairs.filter(|(own, other)| own == other).count() > 16 * palettes.len()
    }

    fn used(&self) -> BTreeSet<u8> {
        let mut used = [false; 256];
        self.grid.pixels.iter().for_each(|&index| used[usize::from(index)] = true);
        (0..=u8::MAX).filter(|&index| index % 16 != 0 && used[usize::from(index)]).collect()
    }
}

/// The indices as the file has them, if they follow the console's rules for so many lines.
pub fn as_stored(png: &Png, lines: usize) -> Option<Indexed> {
    let (palette, indices) = png.indexed.as_ref()?;
    let (colours, mut tile_lines) = (&png.colours, BTreeMap::new());
    let has_alpha = colours.pixels.contains(&None);
    let index = |(pixel, (&index, colour)): (usize, (&u8, &Option<Colour>))| {
        let line = usize::from(index / 16);
        match colour {
            None => Some(0),
            // The first of a line cannot be shown. Without alpha, that is how holes are drawn.
            Some(colour) if index % 16 == 0 => {
                (Some(colour) == palette.first() && (index != 0 || !has_alpha)).then_some(0)
            }
            Some(_) => {
                let is_alone =
                    lines == 1 || *tile_lines.entry(colours.tile_of(pixel)).or_insert(line) == line;
                (line < lines && is_alone).then_some(index)
            }
        }
    };
    let pixels = indices.iter().zip(&colours.pixels).enumerate().map(index);
    let grid = colours.with_pixels(pixels.collect::<Option<Vec<_>>>()?);
    let line = |line: usize| padded(palette.iter().copied().skip(line * 16));
    Some(Indexed { grid, palettes: (0..lines).map(line).collect() })
}

/// The colours that are seen, with holes where an artist's index 0 stands for them.
fn seen(png: &Png, stored: Option<&Indexed>) -> Grid<Option<Colour>> {
    let Some(stored) = stored else { return png.colours.clone() };
    let pixels = png.colours.pixels.iter().zip(&stored.grid.pixels);
    png.colours.with_pixels(pixels.map(|(colour, &index)| colour.filter(|_| index != 0)))
}

/// Finds each colour in `palettes`, with one line for each tile. Where a colour is there twice,
/// the first of `hints` that has one of its indices at that pixel decides.
fn by_colour(
    colours: &Grid<Option<Colour>>,
    palettes: &[Palette],
    hints: &[&Indexed],
) -> Result<Grid<u8>> {
    let place = |line: usize, colour| (1..16).find(|&index| palettes[line][index] == colour);
    let hinted = |pixel, colour| {
        let indices = hints.iter().filter_map(move |hint| hint.hint(colours, pixel));
        indices.filter(move |&index| {
            index % 16 != 0 && palettes.as_flattened().get(usize::from(index)) == Some(&colour)
        })
    };
    let opaque = || colours.pixels.iter().enumerate().filter_map(|(at, it)| Some((at, (*it)?)));
    // For each tile and line: how many pixels it lacks, and how many hints agree with it.
    let tiles = 1 + colours.tile_of(colours.pixels.len() - 1);
    let mut fits = vec![[(0, Reverse(0)); 4]; tiles];
    for (pixel, colour) in opaque().filter(|_| palettes.len() > 1) {
        let fit = &mut fits[colours.tile_of(pixel)];
        (0..palettes.len())
            .for_each(|line| fit[line].0 += usize::from(place(line, colour).is_none()));
        hinted(pixel, colour).take(1).for_each(|index| fit[usize::from(index / 16)].1.0 += 1);
    }
    let mut indices = vec![0; colours.pixels.len()];
    for (pixel, colour) in opaque() {
        let tile = colours.tile_of(pixel);
        let line = (0..palettes.len()).min_by_key(|&line| fits[tile][line]).unwrap_or_default();
        let found = hinted(pixel, colour).find(|&index| usize::from(index / 16) == line);
        let Some(index) = found.or_else(|| Some((16 * line + place(line, colour)?) as u8)) else {
            let known = Vec::from_iter(palettes[line][1..].iter().map(Colour::described));
            bail!(
                "{} has the colour {}, which is none of its palette's {OPAQUE}: {}",
                colours.tile_name(tile),
                colour.described(),
                known.join(", ")
            );
        };
        indices[pixel] = index;
    }
    Ok(colours.with_pixels(indices))
}

/// What else is known of a PNG.
#[derive(Default)]
pub struct Kin {
    /// Whether it is a mod's.
    pub is_modded: bool,
    /// The pictures that it replaces: the game's own, and then that of the game's last release.
    pub namesakes: Vec<Indexed>,
    /// Whether a mod has replaced the palette that it is shown in.
    pub has_modded_palette: bool,
}

/// The indices of a PNG that is shown in known palettes.
pub fn in_palettes(png: &Png, palettes: &[Palette], kin: &Kin) -> Result<Grid<u8>> {
    let stored = as_stored(png, palettes.len());
    // An editor that packs a palette puts a colour that is meant to be seen at index 0.
    let stored = stored.filter(|it| {
        !it.is_shuffle_of(palettes)
            || !palettes[0][1..].contains(&it.colour(0))
            || it.colour(0) == palettes[0][0]
    });
    // A game's own picture follows its palette, when that is tuned or a mod replaces it.
    let own = stored.as_ref().filter(|_| !kin.is_modded);
    if let Some(own) = own.filter(|_| kin.has_modded_palette) {
        return Ok(own.grid.clone());
    }
    let colours = seen(png, stored.as_ref());
    let hints = Vec::from_iter(stored.iter().chain(&kin.namesakes));
    by_colour(&colours, palettes, &hints).or_else(|fault| {
        // So does a mod's that was drawn in the colours of the picture that it replaces.
        let mut as_drawn =
            kin.namesakes.iter().flat_map(|it| by_colour(&colours, &it.palettes, &hints));
        as_drawn
            .next()
            .or(own.filter(|it| it.is_near(palettes)).map(|it| it.grid.clone()))
            .ok_or(fault)
    })
}

/// The indices of a PNG that brings its own colours. Those of the picture that it replaces keep
/// their indices, which the game may cycle, blend, or show other pictures in.
pub fn with_own_colours(png: &Png, lines: usize, namesake: Option<&Indexed>) -> Result<Indexed> {
    let is_shuffled =
        |it: &Indexed| namesake.is_some_and(|other| it.is_shuffle_of(&other.palettes));
    if let Some(stored) = as_stored(png, lines).filter(|it| !is_shuffled(it)) {
        return Ok(stored);
    }
    if let Some(namesake) = namesake {
        let palettes = with_new_colours(&png.colours, namesake);
        if let Ok(grid) = by_colour(&png.colours, &palettes, &[namesake]) {
            return Ok(Indexed { grid, palettes });
        }
    }
    let (grid, palettes) = sorted_into_lines(&png.colours, lines)?;
    Ok(Indexed { grid, palettes })
}

/// The namesake's palettes, with each new colour in place of one that is no longer used: if it
/// can be, the one that it was painted over.
fn with_new_colours(colours: &Grid<Option<Colour>>, namesake: &Indexed) -> Vec<Palette> {
    let (mut palettes, was_used) = (namesake.palettes.clone(), namesake.used());
    let mut covers = BTreeMap::<Colour, BTreeMap<u8, usize>>::new();
    for (pixel, colour) in colours.pixels.iter().enumerate() {
        if let Some(colour) = colour {
            let old = namesake.hint(colours, pixel).unwrap_or_default();
            *covers.entry(*colour).or_default().entry(old).or_default() += 1;
        }
    }
    let indices = (0..16 * palettes.len() as u8).filter(|index| index % 16 != 0);
    let (kept, mut free): (Vec<_>, Vec<_>) =
        indices.partition(|&index| covers.contains_key(&namesake.colour(index)));
    covers.retain(|&colour, _| kept.iter().all(|&index| namesake.colour(index) != colour));
    let mut new = Vec::from_iter(covers);
    new.sort_by_key(|(_, covered)| Reverse(covered.values().max().copied()));
    for (colour, covered) in new {
        let merit = |index: &u8| (covered.get(index).copied(), was_used.contains(index));
        let Some(index) = free.iter().copied().max_by_key(merit) else { break };
        free.retain(|&other| other != index);
        palettes.as_flattened_mut()[usize::from(index)] = colour;
    }
    palettes
}
