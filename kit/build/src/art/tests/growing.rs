//! A mod of the last release keeps building when the game's art grows.

use super::*;

/// Makes a game's files those of its last release.
fn release(game: &Scene) {
    let released = game.0.path().join("_released");
    fs::create_dir(&released).unwrap();
    fs::rename(game.0.path().join("test"), released.join("test")).unwrap();
    fs::create_dir(game.0.path().join("test")).unwrap();
}

const THEN: &str = "
    foes = { kind = 'sheet', file = 'test/{}.png', each = ['rat', 'bat'], size = [8, 8] }
    room = { kind = 'space', tiles = 4 }
    gone = { kind = 'space', tiles = 1 }";
const NOW: &str = "
    new = { kind = 'space', tiles = 2 }
    foes = { kind = 'sheet', file = 'test/{}.png', each = ['rat', 'bat', 'owl'], size = [8, 8], priority = true }
    room = { kind = 'space', tiles = 9 }";

#[test]
fn a_mod_gains_entries_keys_alternatives_and_pictures() {
    let (game, modded) = (Scene::new(), Scene::new());
    let sheet = |pictures: usize, seed| noise(8 * pictures, 8, 16, seed);
    game.indexed("rat.png", &sheet(2, 1)).indexed("bat.png", &sheet(2, 2)).build(THEN).unwrap();
    release(&game);
    game.indexed("rat.png", &sheet(3, 3)).indexed("bat.png", &sheet(3, 4));
    let plain = game.indexed("owl.png", &sheet(3, 5)).build(NOW).unwrap().0;
    modded.indexed("rat.png", &sheet(2, 6)).indexed("elk.png", &sheet(3, 7));
    let own = THEN.replace("'bat'", "'elk'").replace("tiles = 4", "tiles = 6");
    fs::write(modded.0.path().join("test/art.toml"), own).unwrap();

    let assets = game.build_under(Some(&modded)).unwrap().0;
    assert!(assets.iter().map(|asset| &asset.name).eq(["new", "foes", "room"]));
    let foes = &assets[1].items;
    assert!(foes.iter().map(item::Item::source).eq([
        "test/rat.png",
        "test/elk.png",
        "test/owl.png"
    ]));
    assert_eq!((foes[0].entry.attributes(0), assets[2].items[0].tiles()), (0x8000, 9));
    let own = sheet(2, 6).split(8, 8).unwrap().iter().flat_map(tiles::packed).collect();
    assert_eq!(foes[0].pixels, [own, plain[1].items[0].pixels[2 * TILE_BYTES..].to_vec()].concat());
}

#[test]
fn a_font_without_lower_case_takes_no_gap() {
    let (game, modded) = (Scene::new(), Scene::new());
    game.indexed("font.png", &noise(128, 48, 16, 1));
    modded.indexed("font.png", &noise(128, 32, 16, 2));
    game.build("font = { kind = 'font', file = 'test/font.png', lower_case = 'window-gap' }")
        .unwrap();
    for (modded, places) in
        [(None, "Places::new(32, 1311, 4)"), (Some(&modded), "Places::CAPITALS")]
    {
        let ((assets, layout), mut code) = (game.build_under(modded).unwrap(), Code::default());
        let out = tempfile::tempdir().unwrap();
        code.add_scene("test", &assets, &layout);
        code.write(out.path()).unwrap();
        let rust = fs::read_to_string(out.path().join("art.rs")).unwrap();
        assert!(rust.contains(places) && layout.end == 164, "{rust}");
        assert_eq!(rust.contains("Part::InWindow"), modded.is_none());
    }
}
