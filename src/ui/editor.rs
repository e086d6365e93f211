//! Spelling a few letters with the pad: initials, or a seed.

use super::{
    Keys,
    keys::LEFT_RIGHT,
    panel::{corner, glyph_sprite},
};
use crate::{art::common::FONT, sound::Effect};
use rimekit::{
    audio::Cues,
    gfx::{Spot, SpriteList},
    input::Buttons,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    Done,
    Cancelled,
}

#[derive(Clone, Copy, Debug, Hash)]
pub struct Editor<const LETTERS: usize> {
    pub text: [u8; LETTERS],
    at: u8,
}

impl<const LETTERS: usize> Editor<LETTERS> {
    pub const fn new(text: [u8; LETTERS]) -> Self {
        Self { text, at: 0 }
    }

    /// Up and Down turn a letter; A and C go on to the next and B goes back; Start is done.
    /// Returns `None` until the spelling has ended.
    pub fn tick(&mut self, keys: Keys, alphabet: &[u8], cues: &mut Cues) -> Option<Edit> {
        if keys.chooses() {
            cues.play(Effect::MenuChoose);
            if keys.has(Buttons::START) || usize::from(self.at) + 1 == LETTERS {
                return Some(Edit::Done);
            }
            self.at += 1;
        } else if keys.goes_back() {
            cues.play(Effect::MenuBack);
            let Some(before) = self.at.checked_sub(1) else { return Some(Edit::Cancelled) };
            self.at = before;
        } else if !keys.pressed.is_empty() {
            keys.turn(&mut self.at, LETTERS as u8, LEFT_RIGHT, cues);
            let letter = &mut self.text[usize::from(self.at)];
            let mut index = alphabet.iter().position(|known| known == letter)? as u8;
            if keys.turn(&mut index, alphabet.len() as u8, [Buttons::DOWN, Buttons::UP], cues) {
                *letter = alphabet[usize::from(index)];
            }
        }
        None
    }

    /// Shows arrows above and below the letter in hand, for text that starts at `start`.
    pub fn draw_arrows(&self, sprites: &mut SpriteList, start: Spot, ticks: u16) {
        let (at, bob) = (corner(start).offset(i16::from(self.at) * 8, 0), (ticks >> 4 & 1) as i16);
        let up = FONT.glyph(b'^');
        sprites.push(at.offset(0, -7 - bob), glyph_sprite(up));
        sprites.push(at.offset(0, 7 + bob), glyph_sprite(up.flipped(true)));
    }
}
