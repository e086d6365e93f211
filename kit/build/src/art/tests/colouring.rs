//! A picture is its colours, however an editor saved it.

use super::*;

const MANIFEST: &str = "
    walls = { kind = 'tileset', file = 'test/walls.png', line = 1 }
    floor = { kind = 'tileset', file = 'test/floor.png', line = 1, palette = 'walls' }
    icon = { kind = 'sheet', file = 'test/icon.png' }";

/// Each pixel's colour, or `None` for a hole.
type Pixels = Grid<Option<[u8; 3]>>;

#[derive(Clone, Copy, Debug)]
enum Saved {
    Rgba,
    /// Indexed, with the colours in the order in which they are met.
    Packed,
    HolesLast,
}

impl Scene {
    fn save(&self, name: &str, picture: &Pixels, how: Saved) -> &Self {
        let file = fs::File::create(self.0.path().join("test").join(name)).unwrap();
        let mut encoder = Encoder::new(file, picture.width as u32, picture.height as u32);
        let rgba = |pixel: &Option<[u8; 3]>| pixel.map_or([9, 9, 9, 0], |[r, g, b]| [r, g, b, 255]);
        let mut palette = Vec::new();
        picture.pixels.iter().for_each(|it| palette.extend((!palette.contains(it)).then_some(*it)));
        if let Saved::HolesLast = how {
            palette.sort_by_key(|&colour| std::cmp::Reverse(colour));
        }
        let bytes: Vec<u8> = if let Saved::Rgba = how {
            encoder.set_color(ColorType::Rgba);
            picture.pixels.iter().flat_map(rgba).collect()
        } else {
            encoder.set_color(ColorType::Indexed);
            encoder
                .set_palette(Vec::from_iter(palette.iter().flat_map(|it| rgba(it)[..3].to_vec())));
            if palette.contains(&None) {
                encoder.set_trns(Vec::from_iter(palette.iter().map(|it| rgba(it)[3])));
            }
            let index = |pixel| palette.iter().position(|it| it == pixel).unwrap() as u8;
            picture.pixels.iter().map(index).collect()
        };
        encoder.write_header().unwrap().write_image_data(&bytes).unwrap();
        self
    }
}

fn drawn(indices: &Grid<u8>) -> Pixels {
    indices.with_pixels(indices.pixels.iter().map(|&index| (index != 0).then(|| rgb(index))))
}

/// A game whose three pictures are these indices.
fn game(indices: &Grid<u8>) -> Scene {
    let game = Scene::new();
    game.indexed("walls.png", indices).indexed("floor.png", indices).indexed("icon.png", indices);
    game.build(MANIFEST).unwrap();
    game
}

/// The pixels and the colours of each entry.
fn outcome(game: &Scene, modded: Option<&Scene>) -> Vec<(Vec<u8>, Vec<colours::Palette>)> {
    let items = game.build_under(modded).unwrap().0.into_iter().flat_map(|asset| asset.items);
    items.map(|item| (item.pixels, item.colours)).collect()
}

#[test]
fn the_games_own_pictures_saved_again_change_nothing() {
    let with_holes = noise(16, 16, 12, 1);
    let opaque = with_holes.with_pixels(with_holes.pixels.iter().map(|index| index + 1));
    for indices in [with_holes, opaque] {
        let game = game(&indices);
        for how in [Saved::Rgba, Saved::Packed, Saved::HolesLast] {
            for name in ["walls.png", "floor.png", "icon.png"] {
                let modded = Scene::new();
                modded.save(name, &drawn(&indices), how);
                assert!(outcome(&game, Some(&modded)) == outcome(&game, None), "{name}, {how:?}");
            }
        }
    }
}

#[test]
fn a_new_colour_takes_the_index_of_the_one_that_it_was_painted_over() {
    let (indices, modded) = (noise(16, 16, 12, 1), Scene::new());
    let repainted =
        indices.with_pixels(indices.pixels.iter().map(|&it| if it == 5 { 40 } else { it }));
    let game = game(&indices);
    let mut wanted = outcome(&game, None);
    wanted[0].1[0][5] = colour(40);
    for how in [Saved::Rgba, Saved::Packed, Saved::HolesLast] {
        modded.save("walls.png", &drawn(&repainted), how);
        assert!(outcome(&game, Some(&modded)) == wanted, "{how:?}");
    }
}

#[test]
fn a_colour_that_could_not_be_shown_is_refused_by_name() {
    let indices = noise(16, 16, 3, 1);
    let yellow =
        indices.with_pixels(indices.pixels.iter().map(|&it| (it != 0).then_some([255, 255, 0])));
    for how in [Saved::Rgba, Saved::Packed, Saved::HolesLast] {
        for name in ["floor.png", "icon.png"] {
            let modded = Scene::new();
            modded.save(name, &yellow, how);
            let fault = format!("{:#}", game(&indices).build_under(Some(&modded)).unwrap_err());
            assert!(
                fault.contains(&format!("{name}: the tile at x 0, y 0 has the colour #FFFF00")),
                "{fault}"
            );
        }
    }
}

#[test]
fn no_colour_is_lost_on_another_tools_scale() {
    let indices = two_lines();
    for step in [32, 34, 36] {
        for how in [Saved::Rgba, Saved::Packed] {
            let stepped = |&index: &u8| Some(colour(index).0.map(|level| level * step));
            let scene = Scene::new();
            scene.save("a.png", &indices.with_pixels(indices.pixels.iter().map(stepped)), how);
            let built = scene.build("a = { kind = 'picture', file = 'test/a.png', line = [2, 3] }");
            let item = &built.unwrap().0[0].items[0];
            let Form::Map(map) = &item.form else { panic!("no map") };
            let own = |index: u8| item.colours.as_flattened()[usize::from(index)];
            let wanted = indices.pixels.iter().map(|&index| colour(index));
            assert!(shown(map, &item.pixels).into_iter().map(own).eq(wanted), "{step}, {how:?}");
        }
    }
}
