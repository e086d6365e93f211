//! The last resort of a frame that runs long. The views plan their work by estimates, and this
//! catches the rare frame in which those fall short.

use rimekit::gfx::SpriteList;

/// The lines that the budget leaves spare, and those that one kind of sprite takes.
const SPARE_LINES: u8 = 22;
const DRAWING_LINES: u8 = 9;
/// What ends a frame, when it has something to load.
const ENDING_LINES: u8 = 8;

/// Whether one more kind of sprite that is only for show leaves a frame within its budget.
#[inline(always)]
pub fn has_time_to_decorate(sprites: &SpriteList) -> bool {
    sprites.has_time(SPARE_LINES + DRAWING_LINES + ENDING_LINES)
}

/// The same for what would be missed sooner.
#[inline(always)]
pub fn has_time_to_draw(sprites: &SpriteList) -> bool {
    sprites.has_time(SPARE_LINES + DRAWING_LINES)
}
