//! Call-outs and titles, on the ground between the two sides.

use super::canvas::COLUMNS;
use crate::{
    art::{common::FONT, skirmish::TALL},
    mode::Outcome,
    skirmish::{Phase, Play, rules::Side},
};
use rimekit::gfx::{Cell, SCREEN_COLUMNS, Spot, Window};

const TITLE_ROW: u8 = 11;

/// The picture of a letter, a digit, `!` or `+` in `tall.png`.
pub const fn tall_picture(ascii: u8) -> Option<u16> {
    Some(match ascii.to_ascii_uppercase() {
        letter @ b'A'..=b'Z' => letter - b'A',
        digit @ b'0'..=b'9' => digit - b'0' + 26,
        b'!' => 36,
        b'+' => 37,
        _ => return None,
    } as u16)
}

/// The cells that the words on show take.
#[derive(Clone, Copy, Debug, Default)]
pub struct Banner {
    at: Spot,
    columns: u8,
}

impl Banner {
    #[inline(never)]
    pub fn write(&mut self, play: &Play, window: &mut Window) {
        window.fill(self.at, core::mem::take(&mut self.columns), 2, Cell::BLANK);
        let title = |words: &'static str, row| {
            (words, Spot::new((SCREEN_COLUMNS + 1 - words.len() as u8) / 2, row), true)
        };
        let (words, at, is_tall) = match (play.phase, play.show.call) {
            (Phase::Round, Some(call)) => {
                let column = match call.over.side() {
                    Side::Pack => COLUMNS.start,
                    Side::Foes => COLUMNS.end - call.words.len() as u8,
                };
                (call.words, Spot::new(column, play.field[call.over].row - 2), call.loud)
            }
            (Phase::Arrival, _) => title(play.journey.fight.get().name, TITLE_ROW),
            (Phase::Verdict(Outcome::Won), _) => title("VICTORY!", TITLE_ROW),
            (Phase::Verdict(Outcome::Lost), _) => title("DEFEAT", TITLE_ROW),
            (Phase::Retreat, _) => title("RETREAT!", TITLE_ROW),
            (Phase::Ending, _) => title("THE PACK COMES HOME", 7),
            _ => return,
        };
        *self = Self { at, columns: words.len() as u8 };
        if !is_tall {
            window.print(Spot { row: at.row + 1, ..at }, &FONT, words);
            return;
        }
        for half in 0..2 {
            let cell = |letter| TALL.picture(letter).cell.after(half);
            let cells = words.bytes().map(|ascii| tall_picture(ascii).map_or(Cell::BLANK, cell));
            window.put(Spot { row: at.row + half as u8, ..at }, cells);
        }
    }
}
