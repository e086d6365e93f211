//! Times the unpacking of each mode's art.

use core::hint::black_box;
use rimefang::art::{den, run, skirmish, title, vault};
use rimekit::{
    gfx::{Cell, Part},
    hw::debug,
};

pub fn measure() {
    unpack::<{ 64 * 16 }>(b"64 tiles");
    unpack::<{ 16 * 16 }>(b"16 tiles");
}

#[inline(never)]
fn unpack<const WORDS: usize>(name: &[u8]) {
    let scenes = [&title::TILES, &run::TILES, &den::TILES, &vault::TILES, &skirmish::TILES];
    let backdrops = run::BACKDROP.iter().map(|backdrop| &backdrop.tiles);
    let mut words = [Cell::BLANK; WORDS];
    debug::print(name);
    for &part in scenes.into_iter().chain(backdrops).flat_map(|tiles| tiles.parts) {
        let Part::Packed(mut packed) = part else { continue };
        while usize::from(packed.tiles) * 16 >= WORDS {
            debug::time(|| packed.unpack(black_box(&mut words)));
        }
    }
}
