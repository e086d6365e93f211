//! The picture behind the course, and how its bands move.

use super::{SINE, Shot};
use crate::{
    art::run::{BACKDROP, SCENERY, WEATHER},
    run::stage::Scenery,
    ui::scenery::Band,
};
use rimekit::gfx::{Frame, Lines, Plane, Point, Spot};

/// A sine of each height that a band's `ripple` or `sway` can have.
static WAVES: [[i8; 64]; Band::TALLEST_WAVE as usize + 1] = {
    let (mut waves, mut index) = ([[0; _]; _], 0);
    while index < (Band::TALLEST_WAVE as usize + 1) * 64 {
        let (height, step) = (index / 64, index % 64);
        waves[height][step] = ((SINE[step] as i16 * height as i16 + 32) >> 6) as i8;
        index += 1;
    }
    waves
};

pub fn load(frame: &mut Frame, scenery: Scenery) {
    frame.load_picture(&BACKDROP[scenery as usize], Plane::Back, Spot::default());
    frame.load_tiles(&WEATHER[scenery as usize].tiles);
}

/// Scrolls both planes. With no `scenery` in sight, the time is left for loading the next.
pub fn scroll(
    frame: &mut Frame,
    front: Point,
    scenery: Option<Scenery>,
    has_waves: bool,
    shot: &Shot,
) {
    let Some(scenery) = scenery else { return frame.scroll(front, Point::default()) };
    let bands = SCENERY[scenery as usize].bands;
    if !has_waves || bands.iter().all(|band| band.spread | band.ripple | band.sway == 0) {
        return frame.scroll_bands(front, bands.iter().map(|band| (band.rows, band_x(band, shot))));
    }
    let Some(mut lines) = frame.scroll_lines(front, Point::default()) else { return };
    let mut top = 0;
    for band in bands {
        scroll_band(&mut lines.back, top, band, shot);
        top += band.rows * 8;
    }
}

#[inline(always)]
fn band_x(band: &Band, shot: &Shot) -> i16 {
    let ground = (u32::from(shot.corner.x as u16) * u32::from(band.speed)) >> 6;
    let drift = (i32::from(shot.time as i16) * i32::from(band.drift)) >> 4;
    (ground as i16).wrapping_add(drift as i16)
}

#[inline(never)]
fn scroll_band(back: &mut Lines, top: u8, band: &Band, shot: &Shot) {
    let camera = u32::from(shot.corner.x as u16);
    let (x, lines) = (band_x(band, shot), top..top + band.rows * 8);
    // Ripples are short and quick, and a sway is long and slow.
    let (height, stride, mut step) = match band.ripple {
        0 => (band.sway, 1, (shot.time >> 1) as u8),
        ripple => (ripple, 7, shot.time as u8),
    };
    if band.spread != 0 {
        // In 65,536ths of a pixel, so that a line's pixels are the upper word.
        let (mut extra, gain) = (0u32, (camera * u32::from(band.spread)) << 8);
        back.each(lines, |_| {
            extra = extra.wrapping_add(gain);
            x.wrapping_add((extra >> 16) as i16)
        });
    } else if let Some(wave) = WAVES.get(usize::from(height)).filter(|_| height != 0) {
        back.each(lines, |_| {
            step = step.wrapping_add(stride);
            x.wrapping_add(wave[usize::from(step % 64)].into())
        });
    } else {
        back.band(lines, x);
    }
}
