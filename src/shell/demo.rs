//! The caption over the title's demo.

use crate::{
    art::common::FONT,
    ui::{
        headline,
        panel::{centred, float},
    },
};
use rimekit::gfx::{Frame, SpriteList};

const HEADLINE: &str = "DEMO";
const INVITATION: &[u8] = b"PRESS START";

pub fn load(frame: &mut Frame) {
    headline::load(frame, HEADLINE);
}

#[inline(never)]
pub fn draw(sprites: &mut SpriteList, ticks: u16) {
    headline::draw(sprites, HEADLINE, 12, ticks);
    if ticks % 64 < 44 {
        float(sprites, centred(4, INVITATION), &FONT, INVITATION);
    }
}
