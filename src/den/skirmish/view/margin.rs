//! The room that the fighters leave on each line. A mark that would not fit is left out, so that
//! the console never has to drop a part of a fighter.

use crate::{
    den::skirmish::Field,
    gfx::{Point, SCREEN_COLUMNS, SCREEN_ROWS, Sprite, SpriteList},
};

/// A line holds 40 cells but only 20 sprites, so no sprite counts for less than this.
const LEAST_CELLS: u8 = 2;

/// The cells of sprites taken in each row of the picture.
pub struct Margin([u8; SCREEN_ROWS as usize]);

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
                margin.rows(lines.start, lines.end).iter_mut().for_each(|row| *row += cells);
            }
        }
        margin
    }

    #[inline]
    fn rows(&mut self, top: i16, end: i16) -> &mut [u8] {
        let row = |line: i16| usize::from(line as u16 >> 3);
        self.0.get_mut(row(top)..row(end + 7)).unwrap_or_default()
    }

    pub const fn on<'a>(&'a mut self, sprites: &'a mut SpriteList) -> Marks<'a> {
        Marks { margin: self, sprites }
    }
}

impl Marks<'_> {
    #[inline(never)]
    pub fn push(&mut self, at: Point, sprite: Sprite) {
        let cells = sprite.size.columns().max(LEAST_CELLS);
        let rows = self.margin.rows(at.y, at.y + i16::from(sprite.size.rows() << 3));
        if rows.iter().all(|taken| taken + cells <= SCREEN_COLUMNS) {
            rows.iter_mut().for_each(|taken| *taken += cells);
            self.sprites.push(at, sprite);
        }
    }
}
