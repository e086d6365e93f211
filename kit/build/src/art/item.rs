//! Turns the entries of a manifest into tiles, which have no home yet, and their forms.

use super::{
    coats::{self, Coded},
    colours::Palette,
    cutting::{Drawing, Piece, SPRITE_SIDE},
    image::{Grid, TILE},
    layout::TILE_COUNT,
    manifest::{Entry, Kind},
    palettes::{self, Reader},
    tiles::{Map, TILE_BYTES, packed},
};
use crate::res::Res;
use anyhow::{Context, Result, ensure};

/// The glyphs of a font without lower case, and with it.
pub const CAPITALS: usize = 64;
const MIXED_CASE: usize = 96;
/// What a vblank has time for beside the sprites, the palettes and the scrolling.
const MOST_STREAMED: usize = 160;
/// What a frame has room to recolour beside a scroll table.
const MOST_IN_A_COAT: usize = 48;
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
    /// What is stored in place of those tiles, if it is shared with other coats.
    pub coded: Option<Coded>,
}

#[derive(Debug)]
pub enum Form {
    Palette(Palette),
    /// As a Rust expression.
    Own(String),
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
    pub kind: Kind,
    pub items: Vec<Item>,
}

pub fn build_all(reader: Reader) -> Result<Vec<Asset>> {
    let mut assets = Vec::new();
    for named in &reader.manifest.entries {
        let entries = match named.entry.kind {
            Kind::Stream => vec![named.entry.clone(); named.entry.copies()],
            _ => named.entry.alternatives(),
        };
        let items = entries.into_iter().map(|entry| Item::new(reader, entry));
        let items = items.collect::<Result<Vec<_>>>().and_then(of_one_type);
        let mut items = items.context(named.whereabouts.clone())?;
        if named.entry.has_coats() {
            coats::share(&mut items);
        }
        assets.push(Asset { name: named.name.clone(), kind: named.entry.kind, items });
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
            for copy in &mut assets[index].items {
                copy.form = Form::Room(if copy.entry.double { 2 * largest } else { largest });
            }
        }
    }
}

impl Item {
    fn new(reader: Reader, entry: Entry) -> Result<Self> {
        let res = reader.res;
        let form = Form::Room(entry.tiles.unwrap_or_default().into());
        let mut item = Self { entry, form, pixels: Vec::new(), colours: Vec::new() };
        if let Some(figures) = &item.entry.figure {
            let strips = figures.all().iter().map(|name| baked(res, name));
            let drawings = strips.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
            item.read_sprite(drawings).context(item.source())?;
        } else if let Some(file) = item.entry.file.clone() {
            if let Some(own) = item.entry.own_kind {
                item.form = Form::Own((own.compile)(res, &file)?);
            } else if item.entry.kind == Kind::Palette {
                item.form = Form::Palette(palettes::swatch(res, &file)?);
            } else {
                let grid;
                (grid, item.colours) = reader.read(&item.entry, &file)?;
                item.read_grid(grid).context(res.path(&file).display().to_string())?;
            }
        }
        let (tiles, limit) = (item.tiles(), item.limit());
        ensure!(tiles <= limit, "{}: {tiles} tiles are over the limit of {limit}", item.source());
        if let Some(stream) = &item.entry.stream {
            let most = if item.entry.has_coats() { MOST_IN_A_COAT } else { MOST_STREAMED };
            ensure!(
                reader.manifest.stream(stream)?.double || tiles <= most,
                "{}: a pose of {tiles} tiles is over the {most} that one frame can send; \
                 give [{stream}] `double = true`",
                item.source()
            );
        }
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
            Form::Font if self.entry.lower_case.is_some() => CAPITALS,
            _ => self.pixels.len() / TILE_BYTES,
        }
    }

    pub fn pixels_of_pose(&self, nth: usize) -> &[u8] {
        let Form::Poses(poses) = &self.form else { return &[] };
        self.pixels_of(&poses[nth])
    }

    pub fn pixels_of(&self, pose: &Pose) -> &[u8] {
        &self.pixels[pose.first * TILE_BYTES..][..pose.tiles * TILE_BYTES]
    }

    fn limit(&self) -> usize {
        self.entry.limit.map_or(TILE_COUNT, usize::from)
    }

    fn read_grid(&mut self, grid: Grid<u8>) -> Result<()> {
        let Grid { width, height, .. } = grid;
        let [wanted_width, wanted_height] =
            self.entry.size.map_or([width, height], |size| size.map(usize::from));
        match self.entry.kind {
            Kind::Font => {
                let mut glyphs = grid.split(TILE, TILE)?;
                let count = glyphs.len();
                ensure!(
                    [CAPITALS, MIXED_CASE].contains(&count),
                    "it has {count} glyphs; a font has {CAPITALS}, or {MIXED_CASE} with lower case"
                );
                glyphs.truncate(if self.entry.capitals { CAPITALS } else { count });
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
            coded: None,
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
