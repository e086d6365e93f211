//! What the console makes of packed tiles and shared coats is what was drawn.

use super::{super::pack::Packer, *};
use rimekit::gfx::{Cell, Coat, Even, Packed, Tile, Words, pixel_rows};

fn bytes(words: &[Cell]) -> Vec<u8> {
    words.iter().flat_map(|word| word.0.to_be_bytes()).collect()
}

/// Tiles with every kind of row: repeated, dithered, common, half common and unique.
fn tiles(seed: u32) -> Vec<u8> {
    let count = 8 * (1 + seed as usize * 37 % 300);
    let (ways, values) = (noise(count, 1, 6, seed), noise(4 * count, 1, 255, !seed));
    let mut rows = vec![[0; 4]; 2];
    for (way, &own) in ways.pixels.iter().zip(values.pixels.as_chunks::<4>().0) {
        rows.push(match way {
            0 => rows[rows.len() - 1],
            1 | 2 => rows[rows.len() - 2],
            3 => own.map(|byte| byte % 3),
            4 => own.map(|byte| byte % 11),
            _ => own,
        });
    }
    rows[2..].concat()
}

#[test]
fn packed_tiles_unpack_whole_in_steps_of_any_size() {
    let mut packer = Packer::default();
    let all = Vec::from_iter((0..24).map(|seed| (tiles(seed), packer.pack(&tiles(seed)))));
    assert!(packer.rows.len() < all.len(), "lists are shared");
    let of_rows = |rows: &[u32]| Vec::from_iter(rows.iter().flat_map(|row| row.to_be_bytes()));
    for (step, (pixels, packed)) in (1..).zip(all) {
        let mut halves = packer.halves[packed.halves].clone();
        halves.resize(256, 0);
        let unlisted = packed.unlisted.iter().map(|&row| pixel_rows::<1>(&of_rows(&[row]))[0]);
        let mut left = Packed {
            home: Tile(0),
            tiles: (pixels.len() / TILE_BYTES) as u16,
            bytes: packed.bytes.leak(),
            rows: Box::leak(Box::new(pixel_rows(&of_rows(&packer.rows[packed.rows])))),
            halves: halves.leak().first_chunk().unwrap(),
            unlisted: Vec::from_iter(unlisted).leak(),
        };
        let mut words = vec![Cell(0xBAD); pixels.len() / 2];
        words.chunks_mut(16 * step).for_each(|words| left.unpack(words));
        assert!(bytes(&words) == pixels && left.tiles == 0, "step {step}");
    }
}

#[test]
fn coats_share_their_codes_and_come_out_exactly() {
    let scene = Scene::new();
    // No swap of indices gives the second coat: half of the first's colour 1 becomes 15.
    let (plain, spots) = (noise(96, 32, 6, 1), noise(96, 32, 2, 2));
    let pixels = || plain.pixels.iter().zip(&spots.pixels);
    scene.indexed("plain.png", &plain.with_pixels(pixels().map(|(own, _)| own + 1)));
    let spotted = pixels().map(|(&own, &spot)| if own + spot == 0 { 15 } else { 9 - own });
    scene.indexed("spotted.png", &plain.with_pixels(spotted));
    let manifest = "
        run = { kind = 'poses', file = 'test/{}.png', size = [32, 32], coats = ['plain', 'spotted'], stream = 's' }
        s = { kind = 'stream' }";
    let items = &scene.build(manifest).unwrap().0[0].items;
    for nth in 0..3 {
        let coded = |item: usize| match &items[item].form {
            Form::Poses(poses) => poses[nth].coded.as_ref().unwrap(),
            _ => panic!("no poses"),
        };
        assert_eq!(coded(0).codes, coded(1).codes);
        for (coat, item) in items.iter().enumerate() {
            let codes: &Even<[u8; 512]> =
                Box::leak(Box::new(Even(*coded(coat).codes.first_chunk().unwrap())));
            let mut words = [Cell::BLANK; 256];
            Coat::new(coded(coat).coat.first_chunk().unwrap())
                .colour(Words::new(codes), &mut words);
            assert_eq!(bytes(&words), item.pixels_of_pose(nth));
        }
    }
}
