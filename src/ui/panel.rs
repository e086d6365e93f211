//! Panels, text and the cursor.
//!
//! Text may hold the buttons' icons: see [`super::icon`].

use crate::art::common::{PANEL, PANEL_FONT};
use core::ops::Range;
use rimekit::gfx::{
    Cell, Font, Frame, Point, SCREEN_COLUMNS, SCREEN_WIDTH, Spot, Sprite, SpriteList, SpriteSize,
    Window,
};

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
pub fn glyph(font: &Font, ascii: u8) -> Cell {
    match ascii.wrapping_sub(super::icon::BUTTONS) {
        button @ 0..5 => piece(ICONS + usize::from(button)),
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
#[inline(never)]
pub fn controls(frame: &mut Frame, row: u8, lines: &[(&str, &str)]) -> u8 {
    let mut row = row + 1;
    for (buttons, action) in lines {
        print(&mut frame.window, Spot::new(14u8.saturating_sub(buttons.len() as u8), row), buttons);
        print(&mut frame.window, Spot::new(16, row), action);
        row += 2;
    }
    row
}

/// Writes lines in the middle of a panel, with air between them, and returns the first row left free.
pub fn lines(frame: &mut Frame, row: u8, lines: &[impl AsRef<[u8]>]) -> u8 {
    lines.iter().fold(row, |row, line| centred_line(&mut frame.window, row, line.as_ref()))
}

/// Returns the row of the next.
#[inline(never)]
fn centred_line(window: &mut Window, row: u8, line: &[u8]) -> u8 {
    print(window, centred(row, line), line);
    row + 2
}

/// One row of a panel, which is as wide as the screen.
#[inline(never)]
fn panel_row(window: &mut Window, row: u8, sides: usize, inside: usize) {
    window.fill(Spot::new(0, row), SCREEN_COLUMNS, 1, piece(inside));
    window.put(Spot::new(0, row), [piece(sides)]);
    window.put(Spot::new(SCREEN_COLUMNS - 1, row), [piece(sides + 2)]);
}

pub fn top(window: &mut Window, row: u8) {
    panel_row(window, row, TOP, TOP + 1);
}

/// Empty rows.
#[inline(never)]
pub fn body(window: &mut Window, rows: Range<u8>) {
    rows.for_each(|row| panel_row(window, row, MIDDLE, MIDDLE + 1));
}

pub fn rule(window: &mut Window, row: u8) {
    panel_row(window, row, MIDDLE, RULE);
}

pub fn bottom(window: &mut Window, row: u8) {
    panel_row(window, row, BOTTOM, BOTTOM + 1);
}

/// Whether a row of a panel has nothing on it.
pub fn is_empty(window: &Window, row: u8) -> bool {
    let [_, inside @ .., _] = &window.rows()[usize::from(row)];
    inside.iter().all(|&cell| cell == piece(MIDDLE + 1))
}

#[inline(never)]
pub fn copy_row(window: &mut Window, from: u8, to: u8) {
    let cells = window.rows()[usize::from(from)];
    window.put(Spot::new(0, to), cells);
}

/// Takes the empty ones out of these rows of a panel, and returns the row after those that are left.
pub fn close_up(window: &mut Window, rows: Range<u8>) -> u8 {
    let mut free = rows.start;
    for row in rows {
        if !is_empty(window, row) {
            copy_row(window, row, free);
            free += 1;
        }
    }
    free
}

/// A panel of one line along the bottom of the screen, with the text in its middle.
pub fn footer(window: &mut Window, text: &[u8]) {
    tall_footer(window, &[text]);
}

/// The same with any number of lines, and air between them. It takes two rows for each, and one more.
#[inline(never)]
pub fn tall_footer(window: &mut Window, lines: &[&[u8]]) {
    const LAST_ROW: u8 = 27;
    let first = LAST_ROW + 1 - 2 * lines.len() as u8;
    top(window, first - 1);
    body(window, first..LAST_ROW);
    bottom(window, LAST_ROW);
    lines.iter().fold(first, |row, line| centred_line(window, row, line));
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
#[inline(never)]
pub fn cursor(sprites: &mut SpriteList, entry: Spot, ticks: u16) {
    const NUDGE: [i16; 8] = [0, 0, 1, 2, 3, 3, 2, 1];
    let at = corner(entry).offset(NUDGE[usize::from(ticks >> 2 & 7)] - 14, 0);
    sprites.push(at, glyph_sprite(piece(CURSOR)));
}

/// Points at a row from both sides of a panel.
#[inline(never)]
pub fn flourish(sprites: &mut SpriteList, row: u8, ticks: u16) {
    let (y, inward) = (i16::from(row) * 8, 16 + (ticks >> 2 & 3) as i16 * 2);
    sprites.push(Point::new(inward, y), glyph_sprite(piece(CURSOR)));
    sprites
        .push(Point::new(SCREEN_WIDTH - 8 - inward, y), glyph_sprite(piece(CURSOR).mirrored(true)));
}
