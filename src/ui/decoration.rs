//! The last resort of a frame that runs long.

use rimekit::gfx::SpriteList;

/// Whether one more kind of sprite that is only for show leaves a frame within its budget. The views
/// plan their work by estimates, and this catches the rare frame in which those fall short.
#[inline(always)]
pub fn has_time_to_decorate(sprites: &SpriteList) -> bool {
    /// What the budget leaves spare, what such sprites take, and what ends the frame.
    const LINES: u8 = 22 + 9 + 8;
    sprites.has_time(LINES)
}
