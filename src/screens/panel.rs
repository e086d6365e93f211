//! Panels, text and the cursor.
//!
//! In text, the lower-case letters a, b, c, d and s stand for the icons of A, B, C, the d-pad and
//! Start.

use crate::{
    art::common::{PANEL, PANEL_FONT},
    gfx::{Cell, Font, Frame, Point, SCREEN_COLUMNS, Spot, Sprite, SpriteList, SpriteSize, Window},
};
use core::ops::Range;

/// The places of the pieces in `panel.png`, whose first nine are a frame in reading order.
const TOP: usize = 0;
const MIDDLE: usize = 3;
const BOTTOM: usize = 6;
const CURSOR: usize = 9;
const ICONS: usize = 10;
const RULE: usize = 15;

fn piece(index: usize) -> Cell {
    PANEL.cells[0][index]
}

#[inline]
fn glyph(font: &Font, ascii: u8) -> Cell {
    match ascii {
        b'a'..=b'd' => piece(ICONS + usize::from(ascii - b'a')),
        b's' => piece(ICONS + 4),
        _ => font.glyph(ascii),
    }
}

/// Writes text in a font, and returns the spot after it.
#[inline(never)]
pub fn write(window: &mut Window, at: Spot, font: &Font, text: &[u8]) -> Spot {
    window.put(at, text.iter().map(|&ascii| glyph(font, ascii)))
}

/// Writes text on a panel, and returns the spot after it.
pub fn print(window: &mut Window, at: Spot, text: impl AsRef<[u8]>) -> Spot {
    write(window, at, &PANEL_FONT, text.as_ref())
}

/// Where `text` starts if it is to stand in the middle of a row.
pub fn centred(row: u8, text: &[u8]) -> Spot {
    Spot::new(SCREEN_COLUMNS.saturating_sub(text.len() as u8) / 2, row)
}

/// Lists buttons and what they do on the pause panel, and returns the first row left free.
pub fn controls(frame: &mut Frame, row: u8, lines: &[(&str, &str)]) -> u8 {
    let mut row = row + 1;
    for (buttons, action) in lines {
        print(&mut frame.window, Spot::new(14u8.saturating_sub(buttons.len() as u8), row), buttons);
        print(&mut frame.window, Spot::new(16, row), action);
        row += 2;
    }
    row
}

/// A panel that reaches from `margin` columns in on the left to as many on the right.
#[derive(Clone, Copy, Debug)]
pub struct Panel {
    pub margin: u8,
}

impl Panel {
    pub const FULL_WIDTH: Self = Self { margin: 0 };

    #[inline(never)]
    fn row(self, window: &mut Window, row: u8, sides: usize, inside: Cell) {
        let at = window.put(Spot::new(self.margin, row), [piece(sides)]);
        let width = SCREEN_COLUMNS - 2 * at.column;
        window.fill(at, width, 1, inside);
        window.put(Spot::new(at.column + width, row), [piece(sides + 2)]);
    }

    pub fn top(self, window: &mut Window, row: u8) {
        self.row(window, row, TOP, piece(TOP + 1));
    }

    /// Empty rows.
    pub fn body(self, window: &mut Window, rows: Range<u8>) {
        rows.for_each(|row| self.row(window, row, MIDDLE, piece(MIDDLE + 1)));
    }

    pub fn rule(self, window: &mut Window, row: u8) {
        self.row(window, row, MIDDLE, piece(RULE));
    }

    pub fn bottom(self, window: &mut Window, row: u8) {
        self.row(window, row, BOTTOM, piece(BOTTOM + 1));
    }

    /// The whole panel, empty, with its edges in the rows `top` and `bottom`.
    pub fn draw(self, window: &mut Window, top: u8, bottom: u8) {
        self.top(window, top);
        self.body(window, top + 1..bottom);
        self.bottom(window, bottom);
    }
}

/// The top left corner of a cell of the window.
pub fn corner(spot: Spot) -> Point {
    Point::new(i16::from(spot.column) * 8, i16::from(spot.row) * 8)
}

pub const fn glyph_sprite(cell: Cell) -> Sprite {
    Sprite { size: SpriteSize::new(1, 1), cell }
}

/// Shows text as sprites, which leave what lies behind them whole.
#[inline(never)]
pub fn float(sprites: &mut SpriteList, at: Spot, font: &Font, text: &[u8]) {
    let letters = (0..).step_by(8).zip(text).filter(|&(_, &ascii)| ascii != b' ');
    let at = corner(at);
    sprites.extend(letters.map(|(x, &ascii)| (at.offset(x, 0), glyph_sprite(glyph(font, ascii)))));
}

/// Shows the cursor, nudging the entry that starts at `entry`.
pub fn cursor(sprites: &mut SpriteList, entry: Spot, ticks: u16) {
    const NUDGE: [i16; 8] = [0, 0, 1, 2, 3, 3, 2, 1];
    let at = corner(entry).offset(NUDGE[usize::from(ticks >> 2 & 7)] - 14, 0);
    sprites.push(at, glyph_sprite(piece(CURSOR)));
}
