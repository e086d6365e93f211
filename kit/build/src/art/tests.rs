mod colouring;
mod growing;
mod storing;

use super::{
    colours::LEVELS,
    cutting::Drawing,
    image::Grid,
    item::{Asset, Form},
    tiles::{Map, TILE_BYTES},
    *,
};
use png::{BitDepth, ColorType, Encoder};
use tempfile::TempDir;

/// Noise with values below `limit`.
fn noise(width: usize, height: usize, limit: u8, seed: u32) -> Grid<u8> {
    let value = |at: usize| crc32fast::hash(&[seed, at as u32].map(u32::to_le_bytes).concat());
    let pixels = (0..width * height).map(|at| (value(at).wrapping_mul(0x9E37_79B1) >> 24) as u8);
    Grid { width, height, pixels: pixels.map(|pixel| pixel % limit).collect() }
}

/// Two lines of opaque colours, one for each tile in turn.
fn two_lines() -> Grid<u8> {
    let grid = noise(64, 16, 15, 1);
    let line = |at| grid.tile_of(at) as u8 % 2;
    grid.with_pixels(grid.pixels.iter().enumerate().map(|(at, pixel)| line(at) * 16 + pixel + 1))
}

fn colour(index: u8) -> colours::Colour {
    colours::Colour([index % 8, index / 8 % 8, 3])
}

fn rgb(index: u8) -> [u8; 3] {
    colour(index).0.map(|level| LEVELS[usize::from(level)])
}

/// A game with one scene, `test`.
struct Scene(TempDir);

impl Scene {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("test")).unwrap();
        Self(folder)
    }

    fn png(&self, name: &str, grid: &Grid<u8>, colour: ColorType, depth: BitDepth) -> &Self {
        let file = fs::File::create(self.0.path().join("test").join(name)).unwrap();
        let mut encoder = Encoder::new(file, grid.width as u32, grid.height as u32);
        encoder.set_color(colour);
        encoder.set_depth(depth);
        let pixels = grid.pixels.iter().copied();
        let bytes: Vec<u8> = match (colour, depth) {
            (ColorType::Rgb, BitDepth::Eight) => pixels.flat_map(rgb).collect(),
            (ColorType::Rgb, _) => pixels.flat_map(rgb).flat_map(|byte| [byte; 2]).collect(),
            (_, BitDepth::Four) => grid.pixels.chunks(2).map(|two| two[0] << 4 | two[1]).collect(),
            _ => pixels.collect(),
        };
        if colour == ColorType::Indexed {
            let count = if depth == BitDepth::Four { 16 } else { 64 };
            encoder.set_palette(Vec::from_iter((0..count).flat_map(rgb)));
        }
        encoder.write_header().unwrap().write_image_data(&bytes).unwrap();
        self
    }

    fn indexed(&self, name: &str, grid: &Grid<u8>) -> &Self {
        self.png(name, grid, ColorType::Indexed, BitDepth::Eight)
    }

    fn res(&self) -> Res {
        Res::new(self.0.path(), None)
    }

    fn build(&self, manifest: &str) -> Result<(Vec<Asset>, Layout)> {
        fs::write(self.0.path().join("test/art.toml"), manifest)?;
        self.build_under(None)
    }

    fn build_under(&self, modded: Option<&Self>) -> Result<(Vec<Asset>, Layout)> {
        let res = &Res::new(self.0.path(), modded.map(|it| it.0.path().into()));
        let manifest = &Manifest::read(res, "test", &[])?;
        let shared =
            &Shared { palette: std::array::from_fn(|index| colour(index as u8)), file: None };
        let assets = item::build_all(Reader { res, manifest, shared })?;
        let layout = Layout::new(manifest, &assets, 100)?;
        Ok((assets, layout))
    }
}

fn pixel(pixels: &[u8], tile: usize, x: usize, y: usize) -> u8 {
    pixels[tile * TILE_BYTES + y * 4 + x / 2] >> (4 - x % 2 * 4) & 15
}

/// The indices that the VDP would show for a map.
fn shown(map: &Map, pixels: &[u8]) -> Vec<u8> {
    let width = map.columns * 8;
    let at = |index: usize| {
        let (x, y) = (index % width, index / width);
        let cell = map.cells[y / 8 * map.columns + x / 8];
        let turn = |bit: u16| usize::from(cell.flips >> bit & 1) * 7;
        let colour = |tile| pixel(pixels, tile, (x % 8) ^ turn(11), (y % 8) ^ turn(12));
        cell.line as u8 * 16 + cell.tile.map_or(0, colour)
    };
    (0..map.cells.len() * 64).map(at).collect()
}

#[test]
fn duplicates_and_flips_are_stored_once_and_blanks_not_at_all() {
    let tile = noise(8, 8, 16, 2);
    let turns = [0, 7, 56, 63, 0];
    let at =
        |x: usize, y: usize| turns.get(x / 8).map_or(0, |turn| tile.pixels[(y * 8 + x % 8) ^ turn]);
    let picture =
        Grid { width: 48, height: 8, pixels: (0..48 * 8).map(|i| at(i % 48, i / 48)).collect() };
    let (map, pixels) = Map::new(&picture, 1).unwrap();
    assert_eq!(pixels.len(), TILE_BYTES);
    assert_eq!(shown(&map, &pixels), picture.pixels);
}

#[test]
fn a_picture_shows_the_same_colours_however_it_was_saved() {
    for (grid, form, depth) in [
        (two_lines(), ColorType::Indexed, BitDepth::Eight),
        (two_lines(), ColorType::Rgb, BitDepth::Eight),
        (two_lines(), ColorType::Rgb, BitDepth::Sixteen),
        (noise(16, 8, 16, 3), ColorType::Indexed, BitDepth::Four),
    ] {
        let manifest = "[a]\nkind = 'picture'\nfile = 'test/a.png'\nline = [2, 3]";
        let (assets, _) = Scene::new().png("a.png", &grid, form, depth).build(manifest).unwrap();
        let item = &assets[0].items[0];
        let Form::Map(map) = &item.form else { panic!("no map") };
        let own = |index: u8| item.colours.as_flattened()[usize::from(index)];
        let wanted = grid.pixels.iter().map(|&index| colour(index));
        assert!(shown(map, &item.pixels).into_iter().map(own).eq(wanted), "{depth:?}");
    }
}

#[test]
fn the_pieces_of_a_cut_picture_add_up_to_it_either_way_round() {
    for seed in 0..40 {
        let (width, height) = (9 + seed * 7 % 70, 5 + seed * 11 % 60);
        let mut grid = noise(width, height, 16, seed as u32);
        // A slanting empty corner, so that there is something to trim.
        (0..width * height)
            .filter(|i| i % width + i / width < seed)
            .for_each(|i| grid.pixels[i] = 0);
        let drawing = Drawing { grid, origin: Some([3, 4]) };
        let (pieces, pixels) = drawing.cut();
        for mirror in [false, true] {
            let mut canvas = vec![0; width * height];
            for piece in &pieces {
                assert!(piece.columns <= 4 && piece.rows <= 4);
                for (x, y) in
                    (0..piece.columns * 8).flat_map(|x| (0..piece.rows * 8).map(move |y| (x, y)))
                {
                    let colour =
                        pixel(&pixels, piece.tile + x / 8 * piece.rows + y / 8, x % 8, y % 8);
                    let mirrored = piece.mirrored_x + (piece.columns * 8 - 1 - x) as i16;
                    let across = 3 + if mirror { -1 - mirrored } else { piece.x + x as i16 };
                    if colour != 0 {
                        canvas[(4 + piece.y + y as i16) as usize * width + across as usize] +=
                            colour;
                    }
                }
            }
            assert_eq!(canvas, drawing.grid.pixels, "seed {seed}");
        }
    }
}

#[test]
fn alternatives_share_a_place_and_nothing_else_overlaps() {
    let scene = Scene::new();
    for (name, tiles) in [("a", 1), ("b", 2), ("c", 3)] {
        scene.indexed(&format!("{name}.png"), &noise(8 * tiles, 8, 16, 4));
    }
    let manifest = "
        turns = { kind = 'picture', file = 'test/{}.png', each = ['a', 'b', 'c'], copies = 2 }
        plain = { kind = 'sheet', file = 'test/b.png' }
        rat = { kind = 'sheet', file = 'test/a.png', slot = 'foes/cave' }
        bear = { kind = 'sheet', file = 'test/b.png', slot = 'foes/wood' }
        bat = { kind = 'sheet', file = 'test/c.png', slot = 'foes/cave' }
        hero = { kind = 'stream', copies = 2 }
        run = { kind = 'poses', file = 'test/c.png', stream = 'hero' }";
    let (assets, layout) = scene.build(manifest).unwrap();
    let homes = assets.iter().enumerate().map(|(index, asset)| {
        let home = |nth| layout.find((index, nth)).map(|(group, offset)| group.home + offset);
        Vec::from_iter((0..asset.items.len()).filter_map(home))
    });
    let wanted: [&[usize]; 7] =
        [&[102, 105, 102], &[100], &[107], &[107], &[108], &[111, 114], &[]];
    assert_eq!(Vec::from_iter(homes), wanted);
    assert_eq!(layout.end, 117);
}

#[test]
fn faults_name_the_file_the_tile_and_the_limit() {
    let scene = Scene::new();
    scene.indexed("two.png", &two_lines()).indexed("mixed.png", &noise(8, 8, 32, 5));
    scene.indexed("odd.png", &noise(12, 8, 16, 6)).indexed("big.png", &noise(512, 168, 16, 7));
    scene.png("rgb.png", &two_lines(), ColorType::Rgb, BitDepth::Eight);
    fs::write(scene.0.path().join("test/text.png"), "not a picture").unwrap();
    for (kind, file, keys, message) in [
        ("picture", "two.png", "line = 1", "the limit is 15"),
        ("picture", "rgb.png", "line = 1", "of 30 in all; the limit is 15"),
        ("picture", "rgb.png", "", "the tile at x 8, y 0 has the colour #"),
        ("picture", "mixed.png", "line = [1, 2]", "of the tile at x 0, y 0 do not fit"),
        ("picture", "odd.png", "", "12 x 8, is not a multiple of 8 x 8"),
        ("tileset", "odd.png", "size = [16, 8]", "12 x 8; it must be 16 x 8"),
        ("picture", "big.png", "limit = 65", "limit of 65, from the tile at x 8, y 8 on"),
        ("picture", "big.png", "", "the scene needs 1444 and the limit is 1408"),
        ("sheet", "big.png", "size = [64, 8]", "over a sheet's limit of 32"),
        ("font", "mixed.png", "line = 1", "too many colours"),
        ("palette", "odd.png", "", "a palette is 16 x 1"),
        ("picture", "text.png", "", "signature"),
        ("font", "odd.png", "", "not a multiple of 8 x 8"),
        ("font", "big.png", "", "it has 1344 glyphs; a font has 64, or 96 with lower case"),
        (
            "poses",
            "big.png",
            "size = [256, 168]\nstream = 's'\n[s]\nkind = 'stream'",
            "give [s] `double = true`",
        ),
    ] {
        let manifest = format!("\n[a]\nkind = '{kind}'\nfile = 'test/{file}'\n{keys}");
        let fault = format!("{:#}", scene.build(&manifest).unwrap_err());
        assert!(
            ["art.toml:2: [a]", file, message].iter().all(|part| fault.contains(part)),
            "{fault}"
        );
    }
}

#[test]
fn homes_outside_the_layout_take_none_of_it_and_may_not_overlap() {
    let scene = Scene::new();
    scene.indexed("a.png", &noise(32, 32, 16, 4));
    let manifest = |home| {
        format!(
            "hero = {{ kind = 'stream', copies = 2, home = 1688 }}
            run = {{ kind = 'poses', file = 'test/a.png', stream = 'hero' }}
            dust = {{ kind = 'sheet', file = 'test/a.png', home = {home} }}"
        )
    };
    let layout = scene.build(&manifest(1792)).unwrap().1;
    let homes = [(0, 0), (0, 1), (2, 0)].map(|item| layout.find(item).unwrap().0.home);
    assert_eq!((homes, layout.end), ([1688, 1704, 1792], 100));
    for (home, message) in [(1700, "and [hero] has 1688..1704"), (1720, "must keep it within")] {
        let fault = scene.build(&manifest(home)).unwrap_err().to_string();
        assert!(fault.contains(message), "{fault}");
    }
}

#[test]
fn a_small_game_needs_one_manifest_and_no_palette_or_sound() {
    let (scene, out) = (Scene::new(), tempfile::tempdir().unwrap());
    let compiled = |second: Grid<u8>| {
        scene.png("a.png", &noise(16, 16, 9, 1), ColorType::Rgb, BitDepth::Eight);
        scene.png("b.png", &second, ColorType::Rgb, BitDepth::Eight);
        let manifest = "a = { kind = 'sheet', file = 'test/a.png' }\nb = { kind = 'picture', file = 'test/b.png' }";
        fs::write(scene.0.path().join("art.toml"), manifest)?;
        crate::sound::compile(&scene.res(), out.path())?;
        compile(&scene.res(), out.path())?;
        anyhow::Ok(fs::read_to_string(out.path().join("art.rs"))?)
    };
    let rust = compiled(noise(16, 16, 15, 2)).unwrap();
    let palette = rust.lines().find(|line| line.starts_with("pub static PALETTE")).unwrap();
    assert!((0..15).all(|index| palette.contains(&format!("Colour({})", colour(index).word()))));
    assert!(rust.contains("\npub static A: Sheet") && !rust.contains("pub mod"));
    let others = noise(16, 16, 9, 2);
    let fault =
        compiled(others.with_pixels(others.pixels.iter().map(|index| index + 9))).unwrap_err();
    assert!(format!("{fault:#}").contains("b.png: with it, the PNGs on line 0 have 18 colours"));
}
