//! Large letters. Their tiles go where no scene has any, so they can be shown over every game.

use crate::art::common::HEADLINE;
use rimekit::gfx::{Frame, Point, SCREEN_WIDTH, SpriteList, Tile, vram::SPARE_TILES};

/// What the spare tiles hold.
const MOST_LETTERS: u16 = 11;
/// The longest text that is shown whole, if it has a space.
pub const LONGEST: usize = MOST_LETTERS as usize + 1;
const LETTER_TILES: u16 = 4;
const ADVANCE: i16 = 15;
/// A ripple that runs through the letters now and then.
const RIPPLE: [i16; 8] = [1, 2, 3, 3, 3, 2, 1, 0];

/// The letters that are not spaces: each one's place in the line, and its picture in the sheet.
fn letters(text: &str) -> impl Iterator<Item = (u16, (i16, u16))> {
    let pictures = (0..).zip(text.bytes()).filter_map(|(place, ascii)| match ascii {
        b'A'..=b'Z' => Some((place, u16::from(ascii - b'A'))),
        b'a'..=b'z' => Some((place, u16::from(ascii - b'a'))),
        b'1'..=b'2' => Some((place, u16::from(ascii - b'1') + 26)),
        b'!' => Some((place, 28)),
        _ => None,
    });
    (0..MOST_LETTERS).zip(pictures)
}

/// Call it before [`draw`], and again when the text changes.
#[inline(never)]
pub fn load(frame: &mut Frame, text: &str) {
    for (nth, (_, picture)) in letters(text) {
        let home = Tile(SPARE_TILES.0 + nth * LETTER_TILES);
        frame.load_tiles(&HEADLINE.tiles_of(picture, home));
    }
}

/// Shows the text in the middle of the screen, with its top at `y`.
#[inline(never)]
pub fn draw(sprites: &mut SpriteList, text: &str, y: i16, ticks: u16) {
    let (sheet, left) =
        (HEADLINE.at(SPARE_TILES), (SCREEN_WIDTH - ADVANCE * text.len() as i16) / 2);
    for (nth, (place, _)) in letters(text) {
        let phase = (ticks / 2 % 128).wrapping_sub(16 + 2 * place as u16);
        let lift = RIPPLE.get(usize::from(phase)).copied().unwrap_or_default();
        sprites.push(Point::new(left + ADVANCE * place, y - lift), sheet.picture(nth));
    }
}
