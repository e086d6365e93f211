//! Straight lines across the ground between the two sides.
//!
//! They are painted a column of tiles at a time, straight into the frame, so no picture of them is
//! kept in RAM. A column's tiles follow each other downwards, and so its words are two to a line.

use crate::{art::skirmish::CANVAS, skirmish::field::ROWS};
use core::ops::Range;
use heapless::Vec;
use rimekit::gfx::{Cell, Frame, PaletteLine, Spot, Tile, Window};

pub const COLUMNS: Range<u8> = 14..27;
const WIDTH: u8 = COLUMNS.end - COLUMNS.start;
const HEIGHT: u16 = (ROWS.end - ROWS.start) as u16;
const _: () =
    assert!(WIDTH as u16 * HEIGHT <= CANVAS.tiles, "skirmish/art.toml: `canvas` is small");

/// A line is painted in steps of one word, which is four pixels. The first and the last are level.
const STEPS: u8 = 2 * WIDTH;
const STEEPEST: i16 = 5;
const FRACTION_BITS: u8 = 7;
/// A line for each fighter, and the three engagements of one.
const MOST_STROKES: usize = 21;
const OUTLINE: u16 = 0x1111;

/// What a step does to one word: the pixels that it leaves, its outline, and its coloured core.
#[derive(Clone, Copy)]
struct Mask {
    kept: u16,
    outline: u16,
    core: u16,
}

/// The words of a step, from two lines above its higher end.
struct Stamp {
    masks: [Mask; STEEPEST as usize + 5],
    lines: usize,
}

const fn stamp(rise: i16) -> Stamp {
    let blank = Mask { kept: 0xFFFF, outline: 0, core: 0 };
    let mut stamp = Stamp { masks: [blank; _], lines: 0 };
    let thickness = if rise.abs() > 2 { 3 } else { 2 };
    let mut x = 0;
    while x < 4 {
        let pixel = 0xF000 >> (4 * x);
        let top = (rise * (2 * x + 1) + 4).div_euclid(8) - if rise < 0 { rise } else { 0 };
        let mut down = 0;
        while down < thickness + 2 {
            let line = (top + down) as usize;
            let mask = &mut stamp.masks[line];
            mask.kept &= !pixel;
            if down == 0 || down == thickness + 1 {
                mask.outline |= pixel & OUTLINE;
            } else {
                mask.core |= pixel;
            }
            if line >= stamp.lines {
                stamp.lines = line + 1;
            }
            down += 1;
        }
        x += 1;
    }
    stamp
}

static STAMPS: [Stamp; 2 * STEEPEST as usize + 1] = {
    let (mut stamps, mut nth) = ([const { stamp(0) }; _], 0);
    while nth < 2 * STEEPEST + 1 {
        stamps[nth as usize] = stamp(nth - STEEPEST);
        nth += 1;
    }
    stamps
};

#[derive(Clone, Copy, Debug)]
struct Stroke {
    /// From the canvas's top, where the next step begins.
    y: i16,
    slope: i16,
    /// Four pixels of its colour.
    ink: u16,
    is_dashed: bool,
}

#[derive(Debug, Default)]
pub struct Canvas {
    /// The last lies on top.
    strokes: Vec<Stroke, MOST_STROKES, u8>,
    columns_left: u8,
    is_shown: bool,
}

impl Canvas {
    /// Starts a new picture, with no lines.
    pub fn begin(&mut self) {
        self.strokes.clear();
        self.columns_left = WIDTH;
    }

    /// Adds a line between two lines of the picture, at the left and at the right.
    #[inline(never)]
    pub fn add(&mut self, ends: [i16; 2], colour: u8, is_dashed: bool) {
        let inside = |y: i16| (y - i16::from(ROWS.start) * 8).clamp(2, HEIGHT as i16 * 8 - 3);
        let [left, right] = ends.map(|y| inside(y) << FRACTION_BITS);
        let (y, slope) = (left + (1 << FRACTION_BITS >> 1), (right - left) / (STEPS as i16 - 2));
        self.strokes.push(Stroke { y, slope, ink: u16::from(colour) * 0x1111, is_dashed }).ok();
    }

    pub const fn is_painted(&self) -> bool {
        self.columns_left == 0
    }

    /// Paints the next column, and returns about how many lines of the frame that took.
    #[inline(never)]
    pub fn paint(&mut self, frame: &mut Frame) -> u8 {
        let column = WIDTH - self.columns_left;
        let home = Tile(CANVAS.home.0 + u16::from(column) * HEIGHT);
        let Some(words) = frame.stage_tiles(home, HEIGHT) else { return u8::MAX };
        words.fill(Cell::BLANK);
        for stroke in &mut self.strokes {
            stroke.step(words, column != 0, true);
            stroke.step(&mut words[1..], column != WIDTH - 1, !stroke.is_dashed);
        }
        self.columns_left -= 1;
        if self.is_painted() && !core::mem::replace(&mut self.is_shown, true) {
            show(&mut frame.window);
        }
        8 + 3 * self.strokes.len() as u8
    }

    pub fn hide(&mut self, window: &mut Window) {
        self.columns_left = 0;
        if core::mem::take(&mut self.is_shown) {
            window.fill(Spot::new(COLUMNS.start, ROWS.start), WIDTH, HEIGHT as u8, Cell::BLANK);
        }
    }
}

#[inline(never)]
fn show(window: &mut Window) {
    for (row, down) in ROWS.zip(0..) {
        let first = Cell::new(CANVAS.home, PaletteLine::Zero).after(down);
        let cells = (first.0..first.0 + u16::from(WIDTH) * HEIGHT).step_by(HEIGHT.into());
        window.put(Spot::new(COLUMNS.start, row), cells.map(Cell));
    }
}

impl Stroke {
    #[inline(always)]
    fn step(&mut self, words: &mut [Cell], slopes: bool, is_seen: bool) {
        let from = self.y >> FRACTION_BITS;
        self.y += if slopes { self.slope } else { 0 };
        let to = self.y >> FRACTION_BITS;
        if is_seen && let Some(stamp) = STAMPS.get((to - from + STEEPEST) as usize) {
            press(stamp, words, (from.min(to) - 2) as u16, self.ink);
        }
    }
}

#[inline(never)]
fn press(stamp: &Stamp, words: &mut [Cell], top: u16, ink: u16) {
    let lines = words.get_mut(usize::from(top * 2)..).unwrap_or_default().as_chunks_mut::<2>().0;
    for ([word, _], mask) in
        lines.iter_mut().zip(stamp.masks.get(..stamp.lines).unwrap_or_default())
    {
        word.0 = word.0 & mask.kept | mask.outline | mask.core & ink;
    }
}
