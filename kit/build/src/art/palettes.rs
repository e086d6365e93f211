//! Finds the palette that a PNG is shown in, and reads it in that.

use super::{
    colours::{self, Colour, OPAQUE, Palette, padded},
    image::{Grid, Png},
    indexing::{self, Indexed, Kin},
    manifest::{Entry, Kind, Manifest},
};
use crate::res::Res;
use anyhow::{Context, Result, ensure};

/// The colours of line 0, which every scene shares.
#[derive(Debug)]
pub struct Shared {
    pub palette: Palette,
    /// The file that they are from, unless they were gathered from the pictures.
    pub file: Option<String>,
}

impl Shared {
    /// The first palette on line 0 that is always loaded, or else the colours of all PNGs on line 0.
    pub fn find(res: &Res, manifests: &[Manifest]) -> Result<Self> {
        let always = manifests.iter().filter(|it| it.is_always_loaded()).flat_map(|it| &it.entries);
        let is_it = |entry: &Entry| entry.kind == Kind::Palette && entry.lines() == [0];
        if let Some(named) = always.into_iter().find(|named| is_it(&named.entry)) {
            let file = named.entry.alternatives().swap_remove(0).file.unwrap_or_default();
            let palette = swatch(res, &file).context(named.whereabouts.clone())?;
            return Ok(Self { palette, file: Some(file) });
        }
        let mut found = vec![Colour::default()];
        for named in
            manifests.iter().flat_map(|it| &it.entries).filter(|it| it.entry.is_in_shared_palette())
        {
            for entry in named.entry.alternatives() {
                gather(res, &entry, &mut found).context(named.whereabouts.clone())?;
            }
        }
        Ok(Self { palette: padded(found), file: None })
    }
}

fn gather(res: &Res, entry: &Entry, found: &mut Vec<Colour>) -> Result<()> {
    let file = entry
        .file
        .as_ref()
        .context("a figure on line 0 needs a `palette` entry for its colours")?;
    let own = indexing::with_own_colours(&Png::read(res, file)?, 1, None);
    let own = own.context(res.path(file).display().to_string())?;
    for (index, colour) in (0..).zip(own.palettes[0]).skip(1) {
        if own.grid.pixels.contains(&index) && !found[1..].contains(&colour) {
            found.push(colour);
        }
    }
    ensure!(
        found.len() <= 1 + OPAQUE,
        "{}: with it, the PNGs on line 0 have {} colours, and the limit is {OPAQUE}; \
         give it a line of its own, such as `line = 1`",
        res.path(file).display(),
        found.len() - 1
    );
    Ok(())
}

/// The colours of a 16 x 1 PNG.
pub fn swatch(res: &Res, file: &str) -> Result<Palette> {
    colours::swatch(&Png::read(res, file)?).context(res.path(file).display().to_string())
}

/// What PNGs are read against.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub res: &'a Res,
    pub manifest: &'a Manifest,
    pub shared: &'a Shared,
}

impl Reader<'_> {
    /// An entry's indices, and the palettes that its PNG brings, if it is not shown in another's.
    pub fn read(self, entry: &Entry, file: &str) -> Result<(Grid<u8>, Vec<Palette>)> {
        let (res, lines, png) = (self.res, entry.lines().len(), Png::read(self.res, file)?);
        let shown_in = self.shown_in(entry)?;
        let mut kin = Kin { is_modded: res.is_from_mod(file), ..Kin::default() };
        for layer in [res.plain(), res.released()].iter().filter(|_| kin.is_modded) {
            let own =
                Png::read(layer, file).and_then(|it| indexing::with_own_colours(&it, lines, None));
            kin.namesakes.extend(own);
        }
        let read = match shown_in {
            Some((palettes, source)) => {
                kin.has_modded_palette = source.is_some_and(|it| res.is_from_mod(&it));
                indexing::in_palettes(&png, &palettes, &kin).map(|grid| (grid, Vec::new()))
            }
            None => indexing::with_own_colours(&png, lines, kin.namesakes.first())
                .map(|Indexed { grid, palettes }| (grid, palettes)),
        };
        let (grid, palettes) = read.context(res.path(file).display().to_string())?;
        Ok((self.brought_up_to_date(entry, file, grid, &kin.namesakes), palettes))
    }

    /// The palettes of another entry that this one is shown in, and the file that they are from.
    fn shown_in(self, entry: &Entry) -> Result<Option<(Vec<Palette>, Option<String>)>> {
        let Some(name) = &entry.palette else {
            let Shared { palette, file } = self.shared;
            return Ok(entry.is_in_shared_palette().then(|| (vec![*palette], file.clone())));
        };
        let mut all = self.manifest.with_colours(name)?.alternatives();
        ensure!(!all.is_empty(), "`{name}` has no picture to take a palette from");
        let owner = all.swap_remove(all.iter().position(|it| it.word == entry.word).unwrap_or(0));
        let file = owner.file.clone().unwrap_or_default();
        let palettes = match owner.kind {
            Kind::Palette => vec![swatch(self.res, &file)?],
            _ => self.read(&owner, &file)?.1,
        };
        let of_line = |line: &u8| {
            let rank = owner.lines().iter().position(|own| own == line);
            let rank = rank.or((owner.lines().len() == 1 && entry.lines().len() == 1).then_some(0));
            Ok(palettes
                [rank.with_context(|| format!("`{name}` has no colours for line {line}"))?])
        };
        Ok(Some((entry.lines().iter().map(of_line).collect::<Result<_>>()?, Some(file))))
    }

    /// A mod's picture that has the size of the last release's, where the game's has another now.
    fn brought_up_to_date(
        self,
        entry: &Entry,
        file: &str,
        grid: Grid<u8>,
        namesakes: &[Indexed],
    ) -> Grid<u8> {
        let size = |grid: &Grid<u8>| (grid.width, grid.height);
        let [Indexed { grid: now, .. }, Indexed { grid: then, .. }] = namesakes else {
            return grid;
        };
        if entry.kind == Kind::Font || size(&grid) != size(then) || size(now) == size(then) {
            return grid;
        }
        if entry.has_new_frames || grid.width > now.width || grid.height > now.height {
            self.res.note(file, "the game's has another layout now, and is shown in its place");
            return now.clone();
        }
        self.res.note(file, "the game's has grown, and fills the rest");
        let pixel = |(at, &own): (usize, &u8)| match (at % now.width, at / now.width) {
            (x, y) if x < grid.width && y < grid.height => grid.pixels[y * grid.width + x],
            _ => own,
        };
        now.with_pixels(now.pixels.iter().enumerate().map(pixel))
    }
}
