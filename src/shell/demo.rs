//! The caption over the title's demos.

use crate::{
    art::common::FONT,
    ui::panel::{centred, float},
};
use rimekit::gfx::SpriteList;

/// The longest that a demo goes on.
pub const TICKS: u16 = 20 * 60;
const INVITATION: &[u8] = b"PRESS START";

#[inline(never)]
pub fn draw(sprites: &mut SpriteList, ticks: u16) {
    if ticks % 64 < 44 {
        float(sprites, centred(7, INVITATION), &FONT, INVITATION);
    }
}
