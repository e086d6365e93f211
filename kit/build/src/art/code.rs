//! Writes assets as Rust statics, whose pixels and maps are included from files.

use super::{
    colours::Palette,
    cutting::Piece,
    item::{Asset, Form, Item, Pose},
    layout::{Group, Layout},
    manifest::Kind,
    tiles::{Map, TILE_BYTES},
};
use anyhow::Result;
use std::{fs, path::Path};

#[derive(Debug, Default)]
pub struct Code {
    scenes: String,
    /// Each is stored once, however many scenes use it.
    data: Vec<Vec<u8>>,
}

/// Where an item's pixels lie in ROM, and in video memory.
#[derive(Clone, Copy)]
struct Whereabouts {
    data: usize,
    first: usize,
    home: usize,
}

impl Whereabouts {
    fn words(self, skipped: usize, tiles: usize) -> String {
        let (start, bytes) = ((self.first + skipped) * TILE_BYTES, tiles * TILE_BYTES);
        format!("Words::part(&DATA_{}, {start}, {bytes})", self.data)
    }

    fn tiles(self, tiles: usize) -> String {
        format!("Tiles {{ pixels: {}, home: Tile({}) }}", self.words(0, tiles), self.home)
    }
}

fn list<T>(items: impl IntoIterator<Item = T>, write: impl FnMut(T) -> String) -> String {
    format!("[{}]", Vec::from_iter(items.into_iter().map(write)).join(", "))
}

fn palette(colours: &Palette) -> String {
    list(colours, |colour| format!("Colour({})", colour.word()))
}

fn piece(piece: &Piece, skipped: usize) -> String {
    let Piece { x, mirrored_x, y, columns, rows, tile } = piece;
    let (size, tile) = (format!("SpriteSize::new({columns}, {rows})"), tile + skipped);
    format!("Piece {{ x: {x}, mirrored_x: {mirrored_x}, y: {y}, size: {size}, tile: {tile} }}")
}

fn cells(map: &Map, item: &Item, home: usize) -> Vec<u16> {
    let cells = map.cells.iter().map(|cell| {
        cell.tile.map_or(0, |tile| home + tile) as u16
            | cell.flips
            | item.entry.attributes(cell.line)
    });
    cells.collect()
}

impl Code {
    pub fn add_scene(&mut self, scene: &str, assets: &[Asset], layout: &Layout) {
        self.scenes += &format!("pub mod {} {{\nuse super::*;\n", scene.replace('-', "_"));
        for group in &layout.groups {
            if let Some(name) = &group.name {
                let (at, tiles) = self.store_group(group, assets);
                self.define("static", name, false, vec![("Tiles".to_owned(), at.tiles(tiles))]);
            }
        }
        for (index, asset) in assets.iter().enumerate() {
            let (mut values, mut colours) = (Vec::new(), Vec::new());
            for (nth, item) in asset.items.iter().enumerate() {
                let at = match layout.find((index, nth)) {
                    Some((group, first)) => {
                        let at = self.store_group(group, assets).0;
                        Whereabouts { first, home: at.home + first, ..at }
                    }
                    None => {
                        Whereabouts { data: self.store(item.pixels.clone()), first: 0, home: 0 }
                    }
                };
                values.push(self.value(item, at));
                let lines = item.colours.len();
                colours.push((format!("[Palette; {lines}]"), list(&item.colours, palette)));
            }
            let first = &asset.items[0];
            let is_stream = first.entry.kind == Kind::Stream;
            let is_array = is_stream || first.entry.each.is_some();
            self.define(if is_stream { "const" } else { "static" }, &asset.name, is_array, values);
            if !first.colours.is_empty() {
                self.define("static", &format!("{}_colours", asset.name), is_array, colours);
            }
        }
        self.scenes += "}\n";
    }

    /// `values` are types and expressions.
    fn define(&mut self, keyword: &str, name: &str, is_array: bool, values: Vec<(String, String)>) {
        let (mut type_name, mut value) = values[0].clone();
        if is_array {
            type_name = format!("[{type_name}; {}]", values.len());
            value = list(values, |(_, value)| value);
        }
        self.scenes += &format!("pub {keyword} {}: {type_name} = {value};\n", name.to_uppercase());
    }

    fn store(&mut self, bytes: Vec<u8>) -> usize {
        self.data.iter().position(|known| *known == bytes).unwrap_or_else(|| {
            self.data.push(bytes);
            self.data.len() - 1
        })
    }

    /// Stores a group's pixels, and returns where they are and how many tiles they make.
    fn store_group(&mut self, group: &Group, assets: &[Asset]) -> (Whereabouts, usize) {
        let mut pixels = Vec::new();
        for &((index, nth), first) in &group.members {
            pixels.resize(first * TILE_BYTES, 0);
            pixels.extend(&assets[index].items[nth].pixels);
        }
        let tiles = pixels.len() / TILE_BYTES;
        (Whereabouts { data: self.store(pixels), first: 0, home: group.home }, tiles)
    }

    /// An item's type and expression.
    fn value(&mut self, item: &Item, at: Whereabouts) -> (String, String) {
        let (home, kind) = (at.home, item.entry.kind);
        let tiles = format!("tiles: {}", at.tiles(item.tiles()));
        let first = format!("Cell({})", home as u16 | item.entry.attributes(0));
        let pieces = |pose: &Pose, skipped| list(&pose.pieces, |each| piece(each, skipped));
        let plain =
            |name: &str, fields: String| (name.to_owned(), format!("{name} {{ {fields} }}"));
        match &item.form {
            Form::Palette(colours) => ("Palette".to_owned(), palette(colours)),
            Form::Scenery(expression) => ("Scenery".to_owned(), expression.clone()),
            Form::Font => plain("Font", format!("{tiles}, first: {first}")),
            Form::Map(map) if kind == Kind::Picture => {
                let bytes = cells(map, item, home).into_iter().flat_map(u16::to_be_bytes);
                let (data, columns) = (self.store(bytes.collect()), map.columns);
                let cells = format!("Words::new(&DATA_{data})");
                plain("Picture", format!("{tiles}, cells: {cells}, columns: {columns}"))
            }
            Form::Map(map) => {
                let cells = cells(map, item, home);
                let rows = cells.chunks(map.columns);
                let name = format!("TileSet<{}, {}>", map.columns, rows.len());
                let rows = list(rows, |row| list(row, |cell| format!("Cell({cell})")));
                (name, format!("TileSet {{ {tiles}, cells: {rows} }}"))
            }
            Form::Sheet { piece: Piece { x, mirrored_x, y, columns, rows, .. }, pictures } => {
                plain(
                    "Sheet",
                    format!(
                        "{tiles}, first: {first}, size: SpriteSize::new({columns}, {rows}), \
                     pictures: {pictures}, origin: Point::new({}, {}), mirrored_origin_x: {}",
                        -x, -y, -mirrored_x
                    ),
                )
            }
            Form::Poses(poses) if kind == Kind::Animation => {
                let pictures = list(poses, |pose| format!("&{}", pieces(pose, pose.first)));
                plain("Animation", format!("{tiles}, first: {first}, pictures: &{pictures}"))
            }
            Form::Poses(poses) => {
                let poses = list(poses, |pose| {
                    let pixels = at.words(pose.first, pose.tiles);
                    format!("Pose {{ pixels: {pixels}, pieces: &{} }}", pieces(pose, 0))
                });
                ("&[Pose]".to_owned(), format!("&{poses}"))
            }
            Form::Room(_) if kind == Kind::Stream => {
                ("Stream".to_owned(), format!("Stream::new({first})"))
            }
            Form::Room(tiles) => plain("Space", format!("home: Tile({home}), tiles: {tiles}")),
        }
    }

    pub fn data_size(&self) -> usize {
        self.data.iter().map(Vec::len).sum()
    }

    pub fn write(mut self, out: &Path) -> Result<()> {
        for (number, bytes) in self.data.iter().enumerate() {
            let (name, file) = (format!("DATA_{number}"), format!("art-{number}.bin"));
            fs::write(out.join(&file), bytes)?;
            // Items without pixels store nothing that the code names.
            if self.scenes.contains(&format!("&{name},")) || !bytes.is_empty() {
                let (length, bytes) = (bytes.len(), format!("*include_bytes!(\"{file}\")"));
                self.scenes += &format!("static {name}: Even<[u8; {length}]> = Even({bytes});\n");
            }
        }
        Ok(fs::write(out.join("art.rs"), self.scenes)?)
    }
}
