//! Where the planes are looked at: whole, in bands of rows, or line by line.

use super::{Cell, Frame, Point, SCREEN_HEIGHT, SCREEN_ROWS, Shape, display::Scrolling};
use core::ops::Range;

const LINES: usize = SCREEN_HEIGHT as usize;
/// The scroll table has a word for each plane on each line.
const LINE_BYTES: u8 = 4;

/// Both planes' horizontal scroll on each line of one picture, from [`Frame::scroll_lines`].
#[derive(Debug)]
pub struct LineScroll<'frame> {
    /// Plane A's.
    pub front: Lines<'frame>,
    /// Plane B's.
    pub back: Lines<'frame>,
}

/// One plane's `x` on each line of the picture. Lines past the last are left out.
#[derive(Debug)]
pub struct Lines<'frame>(&'frame mut [Cell; LINES]);

impl Lines<'_> {
    /// Looks at some lines from one `x`.
    #[inline]
    pub fn band(&mut self, lines: Range<u8>, x: i16) {
        fill(self.words(lines), scroll_word(x));
    }

    /// Looks at each of some lines from the `x` that a function gives for its number.
    #[inline(always)]
    pub fn each(&mut self, lines: Range<u8>, mut x_of: impl FnMut(u8) -> i16) {
        let first = lines.start;
        for (word, line) in self.words(lines).iter_mut().zip(first..) {
            *word = scroll_word(x_of(line));
        }
    }

    #[inline(always)]
    fn words(&mut self, lines: Range<u8>) -> &mut [Cell] {
        self.0.get_mut(lines.start.into()..LINES.min(lines.end.into())).unwrap_or_default()
    }
}

/// A frame takes one of these three calls. Make it first, while the vblank's budget has room: a
/// call that finds none leaves the planes where they were.
impl Frame {
    /// Looks at each plane from a point, which is then the picture's top left corner.
    pub fn scroll(&mut self, front: Point, back: Point) {
        let shape = Shape::line(2);
        if let Some(table) = self.stage_scroll(Scrolling::Whole, [front.y, back.y], shape) {
            table.copy_from_slice(&[scroll_word(front.x), scroll_word(back.x)]);
        }
    }

    /// Like [`Self::scroll`], with the back plane in bands from the top: each is a number of rows
    /// and its `x`.
    #[inline(always)]
    pub fn scroll_bands(&mut self, front: Point, bands: impl IntoIterator<Item = (u8, i16)>) {
        let shape = Shape { length: SCREEN_ROWS.into(), runs: 2, step: 8 * LINE_BYTES, stride: 2 };
        let Some(table) = self.stage_scroll(Scrolling::Rows, [front.y, 0], shape) else { return };
        let (front_rows, mut back_rows) = table.split_at_mut(SCREEN_ROWS.into());
        front_rows.fill(scroll_word(front.x));
        for (rows, x) in bands {
            let Some(band) = back_rows.split_off_mut(..usize::from(rows)) else { return };
            band.fill(scroll_word(x));
        }
    }

    /// Like [`Self::scroll`], and then any line of either plane can be given an `x` of its own: for
    /// waves, haze or a floor in perspective.
    ///
    /// ```
    /// # use rimekit::gfx::{Frame, Point};
    /// # let mut frame = Frame::default();
    /// if let Some(mut lines) = frame.scroll_lines(Point::new(80, 0), Point::new(20, 0)) {
    ///     lines.back.band(0..64, 5);
    ///     lines.back.each(160..224, |line| 20 + i16::from(line % 4));
    /// }
    /// ```
    pub fn scroll_lines(&mut self, front: Point, back: Point) -> Option<LineScroll<'_>> {
        let shape = Shape { length: LINES as u16, runs: 2, step: LINE_BYTES, stride: 2 };
        let table = self.stage_scroll(Scrolling::Lines, [front.y, back.y], shape)?;
        let [front_lines, back_lines] = table.as_chunks_mut().0 else { return None };
        fill(front_lines, scroll_word(front.x));
        fill(back_lines, scroll_word(back.x));
        Some(LineScroll { front: Lines(front_lines), back: Lines(back_lines) })
    }
}

/// The VDP takes how far a plane is moved right, which is the opposite of where it is looked at.
const fn scroll_word(x: i16) -> Cell {
    Cell(x.wrapping_neg() as u16)
}

/// Sixteen words a turn, which is three times as quick as `slice::fill`.
#[inline(never)]
fn fill(words: &mut [Cell], word: Cell) {
    let (blocks, rest) = words.as_chunks_mut();
    blocks.fill([word; 16]);
    rest.fill(word);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_keep_the_planes_x_unless_given_another() {
        let mut frame = Frame::default();
        let mut lines = frame.scroll_lines(Point::new(3, 0), Point::new(5, 0)).unwrap();
        lines.back.band(10..31, 7);
        lines.back.each(220..255, i16::from);
        lines.front.band(230..240, 9);
        assert_eq!(*lines.front.0, [scroll_word(3); LINES]);
        let x_of = |line| match line {
            10..31 => 7,
            220.. => line as i16,
            _ => 5,
        };
        assert_eq!(*lines.back.0, core::array::from_fn(|line| scroll_word(x_of(line))));
    }

    #[test]
    fn a_refused_table_leaves_the_kind_of_scroll_as_it_was() {
        let mut frame = Frame::default();
        while frame.stage_tiles(Default::default(), 8).is_some() {}
        assert!(frame.scroll_lines(Point::default(), Point::default()).is_none());
        assert_eq!(frame.display().scrolling, Scrolling::Whole);
    }
}
