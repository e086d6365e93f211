//! The Heart's picture.

use super::{ledger::Bits, tables::SHARDS};
use crate::art::camp::HEART;
use rimekit::gfx::{Point, SpriteList};

#[inline(never)]
pub fn draw_shard(sprites: &mut SpriteList, picture: u8, middle: Point) {
    HEART.draw(sprites, picture.into(), middle, false);
}

/// With these of its shards, in front of the ice that holds their places.
#[inline(never)]
pub fn draw(sprites: &mut SpriteList, shards: &Bits, middle: Point) {
    for picture in (0..SHARDS).filter(|&bit| shards.has(bit)).chain([SHARDS]) {
        draw_shard(sprites, picture, middle);
    }
}
