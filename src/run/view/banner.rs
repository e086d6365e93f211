//! A word or two in large letters, which drop in one after another.

use super::slot::Slot;
use crate::art::run::{LETTERS, TITLES};
use heapless::Vec;
use rimekit::gfx::{Frame, Point, SCREEN_WIDTH, Tile, vram::SPARE_TILES};

/// The pictures of `titles.png`. Any other character is a space.
const ALPHABET: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ123!";
/// Different letters in one banner. Half have room in the shell's spare tiles.
const MOST_LETTERS: usize = 8;
const LONGEST: usize = 12;
const PITCH: i16 = 21;
/// Below the score, the meter and what the wolf carries.
const TOP: i16 = 58;
/// Where a remark stands: beside the score, and above all that the wolf can reach.
const CORNER: Point = Point::new(10, 7);
/// How far above its place a letter is, by the ticks since it came.
static DROP: [i8; 8] = [10, 6, 3, 0, -3, -4, -3, -1];
const LEAVING_TICKS: u8 = 12;

#[derive(Debug, Default)]
pub struct Banner {
    /// Each different letter's picture, and its slot.
    letters: Vec<(u16, Slot), MOST_LETTERS, u8>,
    /// For each character, which of those it is.
    text: Vec<Option<u8>, LONGEST, u8>,
    age: u8,
    ticks: u8,
    is_remark: bool,
}

impl Banner {
    #[inline(never)]
    pub fn show(&mut self, text: &str, ticks: u8) {
        self.letters.clear();
        self.text.clear();
        (self.age, self.ticks, self.is_remark) = (0, ticks, false);
        for ascii in text.bytes() {
            let picture = match ascii {
                b'A'..=b'Z' => Some(usize::from(ascii - b'A')),
                _ => ALPHABET.iter().rposition(|&known| known == ascii),
            };
            let letter = picture.map(|picture| {
                let known = self.letters.iter().position(|letter| usize::from(letter.0) == picture);
                known.unwrap_or_else(|| {
                    let added = self.letters.push((picture as u16, Slot::default()));
                    debug_assert!(added.is_ok(), "too many different letters");
                    self.letters.len() - 1
                }) as u8
            });
            let added = self.text.push(letter);
            debug_assert!(added.is_ok(), "too long a banner");
        }
    }

    /// Shows up to nine letters in the corner, unless another banner stands.
    pub fn remark(&mut self, text: &str, ticks: u8) {
        if !self.is_showing() {
            self.show(text, ticks);
            self.is_remark = true;
        }
    }

    pub const fn is_in_corner(&self) -> bool {
        self.is_remark && self.is_showing()
    }

    pub const fn is_showing(&self) -> bool {
        self.age < self.ticks
    }

    pub const fn tick(&mut self) {
        self.age = self.age.saturating_add(1);
    }

    /// Other tiles have taken the place of its own.
    pub fn forget(&mut self) {
        self.letters.iter_mut().for_each(|(_, slot)| *slot = Slot::default());
    }

    /// `top` is the first line that no caption covers.
    #[inline]
    pub fn draw(&mut self, frame: &mut Frame, top: i16) {
        if self.is_showing() {
            self.draw_letters(frame, top);
        }
    }

    #[inline(never)]
    fn draw_letters(&mut self, frame: &mut Frame, top: i16) {
        // The letters leave as they came, from the left.
        let gone = LEAVING_TICKS.saturating_sub(self.ticks - self.age);
        let left = (SCREEN_WIDTH - PITCH * self.text.len() as i16) / 2 - 2;
        let first = if self.is_remark {
            CORNER.offset(0, top)
        } else {
            Point::new(left, TOP.max(top + 50))
        };
        let mut at = first.offset(PITCH * i16::from(gone), 0);
        for (letter, age) in self.text.iter().zip((0..=self.age).rev()).skip(gone.into()) {
            if let Some(nth) = *letter
                && let Some((picture, slot)) = self.letters.get_mut(usize::from(nth))
            {
                let first =
                    if usize::from(nth) < MOST_LETTERS / 2 { LETTERS.home } else { SPARE_TILES };
                let home =
                    Tile(first.0 + u16::from(nth % (MOST_LETTERS as u8 / 2)) * TITLES.size.tiles());
                let above = DROP.get(usize::from(age)).map_or(0, |&above| i16::from(above));
                slot.draw(frame, home, (&TITLES, *picture), at.offset(0, -above));
            }
            at.x += PITCH;
        }
    }
}
