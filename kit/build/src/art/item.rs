//! Turns the entries of a manifest into tiles, which have no home yet, and their forms.

use super::{
    colours::{
        Palette, {self},
    },
    cutting::{Drawing, Piece, SPRITE_SIDE},
    image::{Grid, Png, TILE},
    layout::TILE_COUNT,
    manifest::{Entry, Kind, Manifest},
    scenery,
    tiles::{Map, TILE_BYTES, packed},
};
use crate::res::Res;
use anyhow::{Context, Result, ensure};

const CAST_PALETTE: &str = "palettes/cast.png";
const GLYPHS: usize = 64;
const MOST_PICTURES: usize = 255;
/// What fits the rows of a plane that may be drawn in.
const LARGEST_PICTURE: (usize, usize) = (512, 384);

/// One picture of an animation.
#[derive(Debug)]
pub struct Pose {
    pub pieces: Vec<Piece>,
    /// Where its tiles start among the item's, and how many they are.
    pub first: usize,
    pub tiles: usize,
}

#[derive(Debug)]
pub enum Form {
    Palette(Palette),
    /// As a Rust expression.
    Scenery(String),
    Map(Map),
    Font,
    Sheet {
        piece: Piece,
        pictures: usize,
    },
    Poses(Vec<Pose>),
    /// Tiles that are filled as the game runs.
    Room(usize),
}

/// An asset, or one alternative or copy of it.
#[derive(Debug)]
pub struct Item {
    pub entry: Entry,
    pub form: Form,
    pub pixels: Vec<u8>,
    /// The palettes that its PNG brought.
    pub colours: Vec<Palette>,
}

/// What one entry of the manifest gives.
#[derive(Debug)]
pub struct Asset {
    pub name: String,
    pub items: Vec<Item>,
}

pub fn build_all(res: &Res, manifest: &Manifest) -> Result<Vec<Asset>> {
    let mut assets = Vec::new();
    for named in &manifest.0 {
        let entries = match named.entry.kind {
            Kind::Stream => vec![named.entry.clone(); named.entry.copies()],
            _ => named.entry.alternatives(),
        };
        let items = entries.into_iter().map(|entry| Item::new(res, manifest, entry));
        let items = items.collect::<Result<Vec<_>>>().and_then(of_one_type);
        let items = items.context(named.whereabouts.clone())?;
        assets.push(Asset { name: named.name.clone(), items });
    }
    size_streams(&mut assets);
    Ok(assets)
}

/// A tile set's size is part of its type, which the items of an array must share.
fn of_one_type(items: Vec<Item>) -> Result<Vec<Item>> {
    let size = |item: &Item| match (&item.form, item.entry.kind) {
        (Form::Map(map), Kind::Tileset) => Some((map.columns, map.cells.len())),
        _ => None,
    };
    for pair in items.windows(2) {
        let (first, second) = (pair[0].source(), pair[1].source());
        ensure!(size(&pair[0]) == size(&pair[1]), "{first} and {second} differ in size");
    }
    Ok(items)
}

fn size_streams(assets: &mut [Asset]) {
    for index in 0..assets.len() {
        let items = assets.iter().flat_map(|asset| &asset.items);
        let fed = items.filter(|item| item.entry.stream.as_ref() == Some(&assets[index].name));
        if let Some(largest) = fed.map(Item::tiles).max() {
            assets[index].items.iter_mut().for_each(|copy| copy.form = Form::Room(largest));
        }
    }
}

impl Item {
    fn new(res: &Res, manifest: &Manifest, entry: Entry) -> Result<Self> {
        let form = Form::Room(entry.tiles.unwrap_or_default().into());
        let mut item = Self { entry, form, pixels: Vec::new(), colours: Vec::new() };
        if let Some(stream) = &item.entry.stream {
            manifest.find(stream, Kind::Stream)?;
        }
        if let Some(figures) = &item.entry.figure {
            let strips = figures.all().iter().map(|name| baked(res, name));
            let drawings = strips.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
            item.read_sprite(drawings).context(item.source())?;
        } else if let Some(file) = item.entry.file.clone() {
            if item.entry.kind == Kind::Scenery {
                item.form = Form::Scenery(scenery::expression(res, &file)?);
            } else {
                let (png, palette) = (Png::read(res, &file)?, item.palette(res, manifest)?);
                item.read_png(&png, palette).context(res.path(&file).display().to_string())?;
            }
        }
        let (tiles, limit) = (item.tiles(), item.limit());
        ensure!(tiles <= limit, "{}: {tiles} tiles are over the limit of {limit}", item.source());
        Ok(item)
    }

    /// The file or the figures that it is made from.
    pub fn source(&self) -> String {
        let figures = self.entry.figure.as_ref().map(|names| names.all().join(", "));
        figures.or(self.entry.file.clone()).unwrap_or_else(|| "its room".to_owned())
    }

    /// How many tiles of video memory it needs.
    pub fn tiles(&self) -> usize {
        match &self.form {
            Form::Room(tiles) => *tiles,
            Form::Poses(poses) if self.entry.kind == Kind::Poses => {
                poses.iter().map(|pose| pose.tiles).max().unwrap_or_default()
            }
            _ => self.pixels.len() / TILE_BYTES,
        }
    }

    fn limit(&self) -> usize {
        self.entry.limit.map_or(TILE_COUNT, usize::from)
    }

    /// The palette that its PNG is drawn in, unless it brings its own.
    fn palette(&self, res: &Res, manifest: &Manifest) -> Result<Option<Palette>> {
        let file = match &self.entry.palette {
            None if self.entry.lines() != [0] || self.entry.kind == Kind::Palette => {
                return Ok(None);
            }
            None => CAST_PALETTE.to_owned(),
            Some(name) => {
                let first = manifest.find(name, Kind::Palette)?.alternatives().swap_remove(0);
                first.file.unwrap_or_default()
            }
        };
        let palette = colours::swatch(&Png::read(res, &file)?);
        palette.map(Some).context(res.path(&file).display().to_string())
    }

    fn read_png(&mut self, png: &Png, palette: Option<Palette>) -> Result<()> {
        if self.entry.kind == Kind::Palette {
            self.form = Form::Palette(colours::swatch(png)?);
            return Ok(());
        }
        let grid;
        (grid, self.colours) = match palette {
            Some(palette) => (colours::in_palette(png, &palette)?, Vec::new()),
            None => colours::with_own_colours(png, self.entry.lines().len())?,
        };
        let Grid { width, height, .. } = grid;
        let [wanted_width, wanted_height] =
            self.entry.size.map_or([width, height], |size| size.map(usize::from));
        match self.entry.kind {
            Kind::Font => {
                let glyphs = grid.split(TILE, TILE)?;
                ensure!(glyphs.len() == GLYPHS, "it has {} glyphs, not {GLYPHS}", glyphs.len());
                (self.form, self.pixels) = (Form::Font, glyphs.iter().flat_map(packed).collect());
            }
            Kind::Picture | Kind::Tileset => {
                ensure!(
                    (width, height) == (wanted_width, wanted_height),
                    "its size is {width} x {height}; it must be {wanted_width} x {wanted_height}"
                );
                let (widest, tallest) = LARGEST_PICTURE;
                ensure!(
                    self.entry.kind == Kind::Tileset || width <= widest && height <= tallest,
                    "its size, {width} x {height}, is over the limit of {widest} x {tallest}"
                );
                let (map, pixels) = Map::new(&grid, self.limit())?;
                (self.form, self.pixels) = (Form::Map(map), pixels);
            }
            _ => {
                let origin = self.entry.origin;
                let grids = grid.split(wanted_width, wanted_height)?;
                self.read_sprite(grids.into_iter().map(|grid| Drawing { grid, origin }).collect())?;
            }
        }
        Ok(())
    }

    fn read_sprite(&mut self, mut drawings: Vec<Drawing>) -> Result<()> {
        let pictures = drawings.len();
        ensure!(
            (1..=MOST_PICTURES).contains(&pictures),
            "it has {pictures} pictures; the limit is 1 to {MOST_PICTURES}"
        );
        drawings.iter_mut().for_each(|drawing| self.recolour(&mut drawing.grid));
        self.form = if self.entry.kind == Kind::Sheet {
            let pieces = Vec::from_iter(drawings.iter().map(|each| each.whole(&mut self.pixels)));
            let piece = pieces[0];
            let Grid { width, height, .. } = drawings[0].grid;
            ensure!(
                width.max(height) <= SPRITE_SIDE,
                "pictures of {width} x {height} are over a sheet's limit of {SPRITE_SIDE} each \
                 way; an `animation` takes any size"
            );
            ensure!(
                pieces.iter().all(|&other| Piece { tile: 0, ..other } == piece),
                "the pictures of a sheet must have one size and one origin"
            );
            Form::Sheet { piece, pictures }
        } else {
            Form::Poses(drawings.iter().map(|drawing| self.add_pose(drawing)).collect())
        };
        Ok(())
    }

    fn recolour(&self, grid: &mut Grid<u8>) {
        for pixel in &mut grid.pixels {
            let swap = self.entry.recolour.iter().find(|[from, _]| from == pixel);
            *pixel = swap.map_or(*pixel, |[_, to]| *to);
        }
    }

    /// Cuts a picture, and shares its tiles with an earlier one that has the same.
    fn add_pose(&mut self, drawing: &Drawing) -> Pose {
        let (pieces, pixels) = drawing.cut();
        let end = self.pixels.len();
        let earlier =
            (0..end).step_by(TILE_BYTES).find(|&at| self.pixels[at..].starts_with(&pixels));
        if earlier.is_none() {
            self.pixels.extend(&pixels);
        }
        Pose {
            pieces,
            first: earlier.unwrap_or(end) / TILE_BYTES,
            tiles: pixels.len() / TILE_BYTES,
        }
    }
}

fn baked(res: &Res, name: &str) -> Result<Vec<Drawing>> {
    let strip = crate::figures::bake(res, name)?;
    let (width, height) = (strip.width, strip.height);
    let origin = Some([strip.origin.0 as i16, strip.origin.1 as i16]);
    let drawing = |pixels| Drawing { grid: Grid { width, height, pixels }, origin };
    Ok(strip.pictures.into_iter().map(drawing).collect())
}
