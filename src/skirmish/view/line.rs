//! One row of the window, put together from words, numbers and small pictures.

use super::plates;
use crate::{
    art::skirmish::{BADGES, GOLD, SMALL_FONT, TALL},
    skirmish::rules::{Battle, Id},
    ui::panel::glyph,
};
use rimekit::gfx::{Cell, Font, SCREEN_COLUMNS, SCREEN_WIDTH, Sheet, Spot, Window, text::decimal};

/// The cells at each side that a television may not show.
pub const MARGIN: u8 = 2;

/// Moves the left edge of something so wide until all of it is clear of the margins.
#[inline(always)]
pub fn in_sight(left: i16, width: i16) -> i16 {
    let margin = i16::from(MARGIN) * 8;
    left.min(SCREEN_WIDTH - margin - width).max(margin)
}

/// The pictures of `badges.png` that follow those of the buffs.
#[derive(Clone, Copy)]
pub enum Sign {
    Skull = 11,
    Alarm,
    Everyone,
    Arrow,
    GoldDot,
    RedDot,
    Nobody,
}

impl Sign {
    pub fn cell(self) -> Cell {
        BADGES.picture(self as u16).cell
    }
}

/// The picture of a capital, a digit, `!` or `+` in `tall.png`.
pub const fn tall_picture(ascii: u8) -> Option<u16> {
    Some(match ascii {
        b'A'..=b'Z' => ascii - b'A',
        b'0'..=b'9' => ascii - b'0' + 26,
        b'!' => 36,
        b'+' => 37,
        _ => return None,
    } as u16)
}

/// The upper or the lower `half`, 0 or 1, of a tall letter.
pub fn tall_cell(ascii: u8, half: u8) -> Cell {
    tall_picture(ascii).map_or(Cell::BLANK, |letter| TALL.picture(letter).cell.after(half.into()))
}

pub struct Line {
    cells: [Cell; SCREEN_COLUMNS as usize],
    column: u8,
    pub font: &'static Font,
}

impl Line {
    /// Blank, with the pen at the margin.
    pub fn new() -> Self {
        Self::filled(Cell::BLANK)
    }

    /// A strip of the panel's colour, for words that stand over the arena.
    pub fn strip() -> Self {
        Self::filled(SMALL_FONT.first)
    }

    #[inline(never)]
    fn filled(cell: Cell) -> Self {
        Self { cells: [cell; _], column: MARGIN, font: &SMALL_FONT }
    }

    pub const fn at(&mut self, column: u8) -> &mut Self {
        self.column = column;
        self
    }

    /// The cells left before the margin.
    pub const fn room(&self) -> usize {
        (SCREEN_COLUMNS - MARGIN).saturating_sub(self.column) as usize
    }

    #[inline]
    pub fn cell(&mut self, cell: Cell) -> &mut Self {
        if let Some(place) = self.cells.get_mut(usize::from(self.column)) {
            *place = cell;
            self.column += 1;
        }
        self
    }

    #[inline(never)]
    fn write(&mut self, font: &Font, text: &[u8]) -> &mut Self {
        let places = self.cells.get_mut(usize::from(self.column)..).unwrap_or_default();
        places.iter_mut().zip(text).for_each(|(place, &ascii)| *place = glyph(font, ascii));
        self.column = (self.column + text.len() as u8).min(SCREEN_COLUMNS);
        self
    }

    /// The letters a to d in it stand for buttons.
    #[inline(never)]
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.write(self.font, text.as_bytes())
    }

    /// The first of the wordings that there is room for, with `spare` cells left after it.
    #[inline(never)]
    pub fn fit(&mut self, wordings: &[&str], spare: usize) -> &mut Self {
        let room = self.room().saturating_sub(spare);
        self.text(wordings.iter().find(|text| text.len() <= room).unwrap_or(&""))
    }

    #[inline(never)]
    pub fn gold(&mut self, text: &str) -> &mut Self {
        self.write(&GOLD, text.as_bytes())
    }

    #[inline(never)]
    pub fn number(&mut self, number: u16) -> &mut Self {
        self.write(self.font, decimal::<5>(number, b' ').trim_ascii_start())
    }

    #[inline(never)]
    pub fn tag(&mut self, id: Id) -> &mut Self {
        self.cell(plates::tag(id))
    }

    #[inline(never)]
    pub fn sign(&mut self, sign: Sign) -> &mut Self {
        self.cell(sign.cell())
    }

    /// A fighter's tag and name.
    #[inline(never)]
    pub fn name(&mut self, battle: &Battle, id: Id) -> &mut Self {
        self.tag(id).text(" ").text(battle[id].breed.get().name)
    }

    /// The upper or the lower `half`, 0 or 1, of a picture of 16 x 16.
    #[inline]
    pub fn icon(&mut self, sheet: &Sheet, picture: u16, half: u8) -> &mut Self {
        let left = sheet.first.after(picture * 4 + u16::from(half));
        self.cell(left).cell(left.after(2))
    }

    #[inline(never)]
    pub fn show(&self, window: &mut Window, row: u8) {
        window.put(Spot::new(0, row), self.cells.iter().copied());
    }
}
