//! Writes assets as Rust statics, whose pixels and maps are included from files.

use super::{
    colours::Palette,
    cutting::Piece,
    data::Data,
    item::{Asset, CAPITALS, Form, Item, Pose},
    layout::{Group, ItemId, Layout},
    manifest::{Gap, Kind},
    tiles::{Map, TILE_BYTES},
};
use anyhow::Result;
use rimekit_formats::art::{SCROLL_GAP, WINDOW_GAP, WINDOW_GAP_STEP};
use std::{collections::HashMap, fs, path::Path};

/// Fewer tiles than this would save less than their padding and pointers take.
const FEWEST_PACKED: usize = 8;

#[derive(Debug, Default)]
pub struct Code {
    scenes: String,
    data: Data,
}

/// For each sprite that is loaded in one piece with its neighbours: all their pixels, and its first
/// tile among them.
type Runs = HashMap<ItemId, (Vec<u8>, usize)>;

fn tiles(pixels: String, home: impl std::fmt::Display) -> String {
    format!("Tiles {{ pixels: {pixels}, home: Tile({home}) }}")
}

fn packed_tiles(home: usize, tiles: usize, parts: &[String]) -> String {
    format!("PackedTiles {{ home: Tile({home}), tiles: {tiles}, parts: &[{}] }}", parts.join(", "))
}

/// The gap that holds a font's lower case, if it has both.
fn gap(font: &Item) -> Option<Gap> {
    font.entry.lower_case.filter(|_| font.pixels.len() > CAPITALS * TILE_BYTES)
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
    /// The palette that has been made for line 0.
    pub fn add_palette(&mut self, colours: &Palette) {
        self.define("static", "palette", false, vec![("Palette".to_owned(), palette(colours))]);
    }

    /// The scene without a name lies at the top of the module.
    pub fn add_scene(&mut self, scene: &str, assets: &[Asset], layout: &Layout) {
        if !scene.is_empty() {
            self.scenes += &format!("pub mod {} {{\nuse super::*;\n", scene.replace('-', "_"));
        }
        let mut runs = Runs::new();
        for group in &layout.groups {
            if let Some(name) = &group.name {
                let value = self.group(group, assets, &mut runs);
                self.define("static", name, false, vec![("PackedTiles".to_owned(), value)]);
            }
        }
        for (index, asset) in assets.iter().enumerate() {
            let (mut values, mut colours) = (Vec::new(), Vec::new());
            for (nth, item) in asset.items.iter().enumerate() {
                let home = layout.find((index, nth)).map_or(0, |(group, first)| group.home + first);
                values.push(self.value(item, home, runs.get(&(index, nth))));
                let lines = item.colours.len();
                colours.push((format!("[Palette; {lines}]"), list(&item.colours, palette)));
            }
            let Some(first) = asset.items.first() else {
                let item = if asset.kind == Kind::Poses {
                    "&[Pose]".to_owned()
                } else {
                    format!("{:?}", asset.kind)
                };
                self.define(
                    "static",
                    &asset.name,
                    false,
                    vec![(format!("[{item}; 0]"), "[]".to_owned())],
                );
                continue;
            };
            let is_stream = first.entry.kind == Kind::Stream;
            let is_array = is_stream || first.entry.each.is_some();
            self.define(if is_stream { "const" } else { "static" }, &asset.name, is_array, values);
            if !first.colours.is_empty() {
                self.define("static", &format!("{}_colours", asset.name), is_array, colours);
            }
        }
        if !scene.is_empty() {
            self.scenes += "}\n";
        }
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

    /// The `PackedTiles` that loads a whole group.
    fn group(&mut self, group: &Group, assets: &[Asset], runs: &mut Runs) -> String {
        let item = |&((index, nth), _): &(ItemId, usize)| &assets[index].items[nth];
        let is_sprite =
            |member: &_| matches!(item(member).form, Form::Sheet { .. } | Form::Poses(_));
        let mut parts = Vec::new();
        for run in group.members.chunk_by(|one, next| is_sprite(one) && is_sprite(next)) {
            let (first, home) = (run[0].1, group.home + run[0].1);
            if is_sprite(&run[0]) {
                let pixels = Vec::from_iter(run.iter().flat_map(|it| &item(it).pixels).copied());
                runs.extend(run.iter().map(|&(id, own)| (id, (pixels.clone(), own - first))));
                parts.push(format!("Part::Plain({})", tiles(self.data.words(&pixels), home)));
            } else {
                parts.extend(self.parts(item(&run[0]), home));
            }
        }
        packed_tiles(group.home, group.tiles, &parts)
    }

    /// What loads a map or a font.
    fn parts(&mut self, item: &Item, home: usize) -> Vec<String> {
        let count = item.tiles();
        if item.pixels.is_empty() {
            return Vec::new();
        } else if item.entry.is_packed() && count >= FEWEST_PACKED {
            return vec![format!("Part::Packed({})", self.data.packed(&item.pixels, home))];
        }
        let own = format!("Part::Plain({})", tiles(self.data.tiles(&item.pixels, 0, count), home));
        let lower_case = gap(item).map(|gap| {
            let pixels = self.data.tiles(&item.pixels, CAPITALS, 32);
            match gap {
                Gap::ScrollGap => format!("Part::Plain({})", tiles(pixels, SCROLL_GAP)),
                Gap::WindowGap => format!("Part::InWindow({})", tiles(pixels, WINDOW_GAP)),
            }
        });
        [own].into_iter().chain(lower_case).collect()
    }

    /// An item's `tiles` field.
    fn tiles_field(&mut self, item: &Item, home: usize, run: Option<&(Vec<u8>, usize)>) -> String {
        let (pixels, first) = run.map_or((&item.pixels, 0), |(pixels, first)| (pixels, *first));
        let value = match item.form {
            Form::Map(_) => packed_tiles(home, item.tiles(), &self.parts(item, home)),
            _ => tiles(self.data.tiles(pixels, first, item.tiles()), home),
        };
        format!("tiles: {value}")
    }

    /// An item's type and expression.
    fn value(
        &mut self,
        item: &Item,
        home: usize,
        run: Option<&(Vec<u8>, usize)>,
    ) -> (String, String) {
        let kind = item.entry.kind;
        let has_tiles =
            !matches!(kind, Kind::Palette | Kind::Own | Kind::Poses | Kind::Stream | Kind::Space);
        let tiles = if has_tiles { self.tiles_field(item, home, run) } else { String::new() };
        let first = format!("Cell({})", home as u16 | item.entry.attributes(0));
        let pieces = |pose: &Pose, skipped| list(&pose.pieces, |each| piece(each, skipped));
        let plain =
            |name: &str, fields: String| (name.to_owned(), format!("{name} {{ {fields} }}"));
        match &item.form {
            Form::Palette(colours) => ("Palette".to_owned(), palette(colours)),
            Form::Own(expression) => {
                let rust_type = item.entry.own_kind.map_or("", |own| own.rust_type);
                (rust_type.to_owned(), expression.clone())
            }
            Form::Font => {
                let from_space = |gap: u16| gap.wrapping_sub(home as u16);
                let places = match gap(item) {
                    Some(Gap::ScrollGap) => format!("new(32, {}, 1)", from_space(SCROLL_GAP)),
                    Some(Gap::WindowGap) => {
                        format!("new(32, {}, {WINDOW_GAP_STEP})", from_space(WINDOW_GAP))
                    }
                    None if item.tiles() == CAPITALS => "CAPITALS".to_owned(),
                    None => "MIXED_CASE".to_owned(),
                };
                plain("Font", format!("{tiles}, first: {first}, places: &Places::{places}"))
            }
            Form::Map(map) if kind == Kind::Picture => {
                let bytes = cells(map, item, home).into_iter().flat_map(u16::to_be_bytes);
                let (cells, columns) = (self.data.words(&Vec::from_iter(bytes)), map.columns);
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
                let tiles = tiles.trim_start_matches("tiles: ");
                let size = format!("SpriteSize::new({columns}, {rows})");
                let origin = format!("Point::new({}, {}), {}", -x, -y, -mirrored_x);
                (
                    "Sheet".to_owned(),
                    format!("Sheet::new({tiles}, {first}, {size}, {pictures}, {origin})"),
                )
            }
            Form::Poses(poses) if kind == Kind::Animation => {
                let pictures = list(poses, |pose| format!("&{}", pieces(pose, pose.first)));
                plain("Animation", format!("{tiles}, first: {first}, pictures: &{pictures}"))
            }
            Form::Poses(poses) => {
                let poses = list(poses, |pose| {
                    let (pixels, coat) = match &pose.coded {
                        Some(coded) => (
                            self.data.words(&coded.codes),
                            format!("Some({})", self.data.coat(&coded.coat)),
                        ),
                        None if item.entry.has_coats() => {
                            (self.data.words(item.pixels_of(pose)), "None".to_owned())
                        }
                        None => (
                            self.data.tiles(&item.pixels, pose.first, pose.tiles),
                            "None".to_owned(),
                        ),
                    };
                    format!("Pose::new({pixels}, &{}, {coat})", pieces(pose, 0))
                });
                ("&[Pose]".to_owned(), format!("&{poses}"))
            }
            Form::Room(tiles) if item.entry.double => {
                ("DoubleStream".to_owned(), format!("DoubleStream::new({first}, {})", tiles / 2))
            }
            Form::Room(_) if kind == Kind::Stream => {
                ("Stream".to_owned(), format!("Stream::new({first})"))
            }
            Form::Room(tiles) => plain("Space", format!("home: Tile({home}), tiles: {tiles}")),
        }
    }

    /// The last lines of the report.
    pub fn report(&self) -> String {
        let (plain, packed) = self.data.packed_bytes();
        format!(
            "Packing takes {plain} bytes of tiles to {packed}.\nArt takes {} bytes of ROM.\n",
            self.data.bytes()
        )
    }

    pub fn write(self, out: &Path) -> Result<()> {
        let sizes = format!(
            "/// The bytes of all packed tiles, before and after packing.\n\
             pub const PACKED_BYTES: (u32, u32) = {:?};\n",
            self.data.packed_bytes()
        );
        Ok(fs::write(out.join("art.rs"), self.scenes + &sizes + &self.data.write(out)?)?)
    }
}
