//! The room that the fighters leave on each line. A mark that would not fit is left out, so that
//! the console never has to drop a part of a fighter.

use crate::skirmish::Field;
use rimekit::gfx::{Cell, Point, SCREEN_COLUMNS, Sprite, SpriteList, SpriteSize};

/// A line holds 40 cells but only 20 sprites, so no sprite counts for less than this.
const LEAST_CELLS: u8 = 2;
/// The picture's rows, rounded up to a power of two so that an index needs no check.
const ROWS: usize = 32;

/// The cells of sprites taken in each row of the picture.
pub struct Margin([u8; ROWS]);

/// A sprite list that takes only what fits.
pub struct Marks<'a> {
    margin: &'a mut Margin,
    sprites: &'a mut SpriteList,
}

impl Margin {
    #[inline(never)]
    pub fn new(field: &Field) -> Self {
        let mut margin = Self([0; _]);
        margin.0.iter_mut().zip(field.cells_by_row()).for_each(|(row, cells)| *row = cells);
        if field.has_runners() {
            for actor in field.actors().iter().filter(|actor| actor.at != actor.stand) {
                let (lines, cells) = actor.sprites();
                let rows = margin.0.get_mut(row(lines.start)..row(lines.end + 7));
                rows.unwrap_or_default().iter_mut().for_each(|taken| *taken += cells);
            }
        }
        margin
    }

    /// Whether those who run by leave no room for a plate that starts on a line.
    #[inline]
    pub fn is_overrun(&self, line: i16) -> bool {
        self.0[row(line)].max(self.0[row(line + 7)]) > SCREEN_COLUMNS
    }

    pub const fn on<'a>(&'a mut self, sprites: &'a mut SpriteList) -> Marks<'a> {
        Marks { margin: self, sprites }
    }
}

#[inline(always)]
fn row(line: i16) -> usize {
    usize::from(line as u16 >> 3) % ROWS
}

impl Marks<'_> {
    /// A sprite of 8 x 8.
    #[inline(always)]
    pub fn push_small(&mut self, at: Point, cell: Cell) {
        self.push_over::<2>(at, Sprite { size: SpriteSize::new(1, 1), cell }, LEAST_CELLS);
    }

    /// A sprite that is 16 pixels tall.
    #[inline(never)]
    pub fn push(&mut self, at: Point, sprite: Sprite) {
        self.push_over::<3>(at, sprite, sprite.size.columns().max(LEAST_CELLS));
    }

    #[inline(always)]
    fn push_over<const TOUCHED: usize>(&mut self, at: Point, sprite: Sprite, cells: u8) {
        if let Some(rows) = self.margin.0[row(at.y)..].first_chunk_mut::<TOUCHED>()
            && rows.iter().all(|&taken| taken <= SCREEN_COLUMNS - cells)
        {
            rows.iter_mut().for_each(|taken| *taken += cells);
            self.sprites.push(at, sprite);
        }
    }
}
