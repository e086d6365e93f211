//! One row of the window, put together from words, numbers and small pictures.

use crate::{
    art::{
        common::FONT,
        skirmish::{BADGES, GOLD, ICONS},
    },
    skirmish::rules::{Fighter, tables::Icon},
    ui::panel::glyph,
};
use rimekit::gfx::{Cell, Font, PaletteLine, SCREEN_COLUMNS, Spot, Window, text::decimal};

/// The cells at each side that a television may not show.
pub const MARGIN: u8 = 2;

/// The gold font in the beasts' colours.
pub static GREEN: Font = Font { first: GOLD.first.in_line(PaletteLine::One), ..GOLD };

/// The pictures of `badges.png` that follow those of the buffs.
#[derive(Clone, Copy)]
pub enum Sign {
    Skull = 11,
    Alarm,
    Arrow = 14,
    GoldDot,
    GoldHead = 18,
    BlueHead,
    RedHead,
    GoldCaret,
    RedCaret,
}

impl Sign {
    pub fn cell(self) -> Cell {
        BADGES.picture(self as u16).cell
    }
}

/// The first of the four tiles of a picture of 16 x 16.
pub fn icon(icon: Icon) -> Cell {
    ICONS.picture(icon as u16).cell
}

/// The pictures of `icons.png` that follow those of the abilities.
pub const STANCE_ON: Cell = ICONS.picture(14).cell;
pub const FALLEN: Cell = ICONS.picture(15).cell;
pub const DOOMED: Cell = ICONS.picture(16).cell;

pub struct Line {
    cells: [Cell; SCREEN_COLUMNS as usize],
    column: u8,
    /// That of `text` and `number`.
    pub font: &'static Font,
}

impl Line {
    /// Blank, with the pen at the margin.
    #[inline(never)]
    pub fn new() -> Self {
        Self { cells: [Cell::BLANK; _], column: MARGIN, font: &FONT }
    }

    pub const fn at(&mut self, column: u8) -> &mut Self {
        self.column = column;
        self
    }

    pub const fn ink(&mut self, font: &'static Font) -> &mut Self {
        self.font = font;
        self
    }

    /// The cells left before the margin.
    pub const fn room(&self) -> usize {
        (SCREEN_COLUMNS - MARGIN).saturating_sub(self.column) as usize
    }

    #[inline(never)]
    pub fn cell(&mut self, cell: Cell) -> &mut Self {
        if self.room() != 0 {
            self.cells[usize::from(self.column)] = cell;
            self.column += 1;
        }
        self
    }

    #[inline(never)]
    fn write(&mut self, font: &Font, text: &[u8]) -> &mut Self {
        let free = usize::from(self.column)..usize::from(SCREEN_COLUMNS - MARGIN);
        let places = self.cells.get_mut(free).unwrap_or_default();
        places.iter_mut().zip(text).for_each(|(place, &ascii)| *place = glyph(font, ascii));
        self.column = (self.column + text.len() as u8).min(SCREEN_COLUMNS);
        self
    }

    #[inline(never)]
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.write(self.font, text.as_bytes())
    }

    #[inline(never)]
    pub fn centred(&mut self, text: &str) -> &mut Self {
        self.at((SCREEN_COLUMNS - text.len() as u8) / 2).text(text)
    }

    /// Nothing, unless there is room for all of it.
    #[inline(never)]
    pub fn fit(&mut self, text: &str) -> &mut Self {
        if text.len() <= self.room() { self.text(text) } else { self }
    }

    #[inline(never)]
    pub fn gold(&mut self, text: &str) -> &mut Self {
        self.write(&GOLD, text.as_bytes())
    }

    #[inline(never)]
    pub fn number(&mut self, number: u16) -> &mut Self {
        self.write(self.font, decimal::<5>(number, b' ').trim_ascii_start())
    }

    /// Words, and a number after them.
    #[inline(never)]
    pub fn count(&mut self, text: &str, number: impl Into<u16>) -> &mut Self {
        self.text(text).number(number.into())
    }

    pub fn sign(&mut self, sign: Sign) -> &mut Self {
        self.cell(sign.cell())
    }

    #[inline(never)]
    pub fn name(&mut self, fighter: &Fighter) -> &mut Self {
        self.text(fighter.breed.get().name)
    }

    /// The upper or the lower `half`, 0 or 1, of a picture of 16 x 16.
    #[inline(never)]
    pub fn picture(&mut self, first: Cell, half: u8) -> &mut Self {
        let left = first.after(half.into());
        self.cell(left).cell(left.after(2))
    }

    pub fn show(&self, window: &mut Window, row: u8) {
        self.show_part(window, Spot::new(0, row), SCREEN_COLUMNS);
    }

    /// Leaves the rest of the row as it is.
    #[inline(never)]
    pub fn show_part(&self, window: &mut Window, at: Spot, columns: u8) {
        let cells = self.cells.get(usize::from(at.column)..usize::from(at.column + columns));
        window.put(at, cells.unwrap_or_default().iter().copied());
    }
}
