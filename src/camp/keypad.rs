//! The password's page: it shows this camp's, and takes another.

use super::{
    caption, font,
    ledger::Standing,
    password::{ALPHABET, CAMP_LETTERS, LETTERS, Password, Refusal},
};
use crate::{
    art::common::FONT,
    save::Saves,
    sound::Effect,
    ui::{
        Keys, Text, headline, icons,
        keys::{LEFT_RIGHT, UP_DOWN},
        panel::{corner, glyph_sprite, write},
    },
};
use rimekit::{
    audio::Cues,
    gfx::{Cell, Frame, SCREEN_COLUMNS, Spot},
    input::Buttons,
};

const HEADING: &str = "PASSWORD";
const GROUP: u8 = 5;
const ON_A_LINE: u8 = 25;
const CAMP_ROW: u8 = 6;
const BOOKS_ROW: u8 = CAMP_ROW + 3 + 2 * (CAMP_LETTERS as u8).div_ceil(ON_A_LINE);
const KEY_ROW: u8 = 17;
const KEYS_ON_A_ROW: u8 = 16;
const _: () = assert!(
    BOOKS_ROW + 2 * ((LETTERS - CAMP_LETTERS) as u8).div_ceil(ON_A_LINE) <= KEY_ROW,
    "res/camp: the password is too long for its page; use lower numbers for deeds, wares or beasts"
);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Step {
    Showing,
    /// With why the last try was refused.
    Typing(Option<Refusal>),
    /// Whether to replace a camp that has more: how complete that is, and the password's.
    Asking(u16, u16),
    Restored,
}

#[derive(Debug, Hash)]
pub struct Keypad {
    step: Step,
    letters: Password,
    /// How many have been typed, and the place of the next.
    length: u8,
    at: u8,
    /// The key under the cursor.
    column: u8,
    row: u8,
    is_stale: bool,
}

/// Where a letter stands.
#[inline(never)]
fn spot(nth: u8) -> Spot {
    let (row, nth) =
        nth.checked_sub(CAMP_LETTERS as u8).map_or((CAMP_ROW, nth), |it| (BOOKS_ROW, it));
    let along = nth % ON_A_LINE;
    Spot::new(5 + along + along / GROUP, row + 2 * (nth / ON_A_LINE))
}

const fn key(column: u8, row: u8) -> Spot {
    Spot::new(4 + 2 * column, KEY_ROW + 2 * row)
}

impl Keypad {
    pub fn new(standing: &Standing) -> Self {
        let (letters, length) = (standing.password(), LETTERS as u8);
        Self { step: Step::Showing, letters, length, at: 0, column: 0, row: 0, is_stale: true }
    }

    /// Returns whether the player leaves.
    #[inline(never)]
    pub fn tick(
        &mut self,
        keys: Keys,
        standing: &mut Standing,
        saves: &mut Saves,
        cues: &mut Cues,
    ) -> bool {
        self.is_stale |= keys.has(Buttons::ABC | Buttons::START);
        match self.step {
            Step::Showing if keys.chooses() => {
                cues.play(Effect::MenuChoose);
                (self.step, self.length) = (Step::Typing(None), 0);
            }
            Step::Showing => return keys.goes_back(),
            Step::Restored => return keys.goes_back() || keys.chooses(),
            Step::Typing(_) if keys.has(Buttons::START) => {
                self.submit(false, standing, saves, cues)
            }
            Step::Typing(_) => return self.edit(keys, cues),
            Step::Asking(..) if keys.has(Buttons::C) => self.submit(true, standing, saves, cues),
            Step::Asking(..) => return keys.goes_back(),
        }
        false
    }

    /// Returns whether B went back past the first letter.
    fn edit(&mut self, keys: Keys, cues: &mut Cues) -> bool {
        keys.turn(&mut self.column, KEYS_ON_A_ROW, LEFT_RIGHT, cues);
        keys.turn(&mut self.row, 2, UP_DOWN, cues);
        if keys.has(Buttons::A) && usize::from(self.at) < LETTERS {
            self.letters[usize::from(self.at)] = self.row * KEYS_ON_A_ROW + self.column;
            self.at += 1;
            self.length = self.length.max(self.at);
        } else if keys.has(Buttons::C) && self.at < self.length {
            self.at += 1;
        } else if keys.goes_back() {
            let Some(before) = self.at.checked_sub(1) else { return true };
            // B rubs out the last letter of an unfinished part. Other letters stay, so that a slip
            // can be mended without typing the rest again.
            if self.at == self.length && ![CAMP_LETTERS, LETTERS].contains(&self.at.into()) {
                self.length = before;
            }
            self.at = before;
        } else {
            return false;
        }
        cues.play(if keys.goes_back() { Effect::MenuBack } else { Effect::MenuChoose });
        self.step = Step::Typing(None);
        false
    }

    #[inline(never)]
    fn submit(
        &mut self,
        is_sure: bool,
        standing: &mut Standing,
        saves: &mut Saves,
        cues: &mut Cues,
    ) {
        self.step = match standing.with_password(&self.letters[..self.length.into()]) {
            Err(refusal) => Step::Typing(Some(refusal)),
            Ok(other) if !is_sure && standing.has_more_than(&other) => {
                Step::Asking(standing.percent(), other.percent())
            }
            Ok(other) => {
                *standing = other;
                standing.restore(saves);
                Step::Restored
            }
        };
        cues.play(if self.step == Step::Restored { Effect::Secret } else { Effect::Refuse });
    }

    #[inline(never)]
    fn lines(&self) -> [Text; 3] {
        let typing = icons!("Ⓐ Type  Ⓑ Back  Ⓒ Skip  Ⓢ Done");
        let lines = match self.step {
            Step::Showing => [
                "Write it down to take this camp",
                "to another cartridge or emulator",
                icons!("Ⓐ Enter a password  Ⓑ Back"),
            ],
            Step::Typing(None) => {
                ["Type the camp's letters, and the", "others too if you want them", typing]
            }
            Step::Typing(Some(Refusal::Unfinished)) => {
                ["That part is not finished", "Nothing has changed", typing]
            }
            Step::Typing(Some(Refusal::SlipInCamp)) => {
                ["There is a slip in the first part", "Nothing has changed", typing]
            }
            Step::Typing(Some(Refusal::SlipInBooks)) => {
                ["There is a slip in the second part", "Nothing has changed", typing]
            }
            Step::Asking(own, other) => {
                return [
                    "The password lacks things you have".into(),
                    Text::from("This camp: ")
                        .number(own)
                        .then("%. That one: ")
                        .number(other)
                        .then("%"),
                    icons!("Ⓑ Keep this camp  Ⓒ Replace it").into(),
                ];
            }
            Step::Restored => ["The camp is restored", "The pack is waiting", icons!("Ⓐ Go on")],
        };
        lines.map(Text::from)
    }

    #[inline(never)]
    fn write_page(&self, frame: &mut Frame) {
        headline::load(frame, HEADING);
        caption(frame, &self.lines());
        let window = &mut frame.window;
        write(window, Spot::new(5, CAMP_ROW - 2), &FONT, b"The camp");
        write(window, Spot::new(5, BOOKS_ROW - 2), &FONT, b"Books and missions (optional)");
        for (nth, &letter) in (0..).zip(&self.letters) {
            let letter = if nth < self.length { ALPHABET[usize::from(letter)] } else { b'.' };
            window.put(spot(nth), [font(nth < self.length).glyph(letter)]);
        }
        window.fill(Spot::new(0, KEY_ROW), SCREEN_COLUMNS, 3, Cell::BLANK);
        for (nth, &letter) in (0..).zip(ALPHABET).filter(|_| matches!(self.step, Step::Typing(_))) {
            window.put(key(nth % KEYS_ON_A_ROW, nth / KEYS_ON_A_ROW), [FONT.glyph(letter)]);
        }
    }

    #[inline(never)]
    pub fn draw(&mut self, frame: &mut Frame, ticks: u16) {
        if core::mem::take(&mut self.is_stale) {
            self.write_page(frame);
        }
        headline::draw(&mut frame.sprites, HEADING, 10, ticks);
        if let Step::Typing(_) = self.step {
            let (at, gold) = (corner(key(self.column, self.row)), font(true));
            let next =
                corner(spot(self.at.min(LETTERS as u8 - 1))).offset(0, 8 + (ticks >> 4 & 1) as i16);
            for (at, sign) in [(at.offset(-7, 0), b'['), (at.offset(7, 0), b']'), (next, b'^')] {
                frame.sprites.push(at, glyph_sprite(gold.glyph(sign)));
            }
        }
    }
}
