//! Changes of colour or vertical scroll in mid-screen.

use super::{Colour, Level, PaletteLine};
use core::ops::RangeInclusive;
use heapless::Vec;

const CAPACITY: usize = 32;
/// The line interrupt comes this many lines before its change, for the slowest instruction to end
/// and the handler to get ready.
const LEAD: u8 = 3;

/// One write to the VDP, which is all that fits unseen between two lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Write {
    /// How far down the front and the back plane are looked at.
    Scroll([i16; 2]),
    /// One colour, with its place among all 64.
    Colour(u8, Colour),
    /// Two neighbouring colours, with the place of the first.
    Colours(u8, [Colour; 2]),
}

/// A write, and the first line that shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change {
    /// Counted from the top of the picture.
    pub line: u8,
    /// Whether its interrupt ends with it. One interrupt serves changes that follow closely.
    pub is_last: bool,
    /// What changes.
    pub write: Write,
}

/// What changes on the way down one picture. Like sprites, splits start afresh in each frame, and
/// the top of each picture has the frame's own palettes and scroll.
///
/// Add them from the top down. Each takes about four lines of the 68000's time, and one more for
/// every two colours.
///
/// ```
/// # use rimekit::gfx::{Colour, Frame, PaletteLine};
/// # let mut frame = Frame::default();
/// let under_water = [Colour::new(0, 2, 5), Colour::new(0, 1, 3)];
/// frame.splits.colours(160, PaletteLine::Two, 1, &under_water);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Splits {
    changes: Vec<Change, CAPACITY, u8>,
    /// The VDP's count of lines before each interrupt but the first.
    counts: Vec<u8, CAPACITY, u8>,
    /// The line of the latest interrupt, and the first line on which a further change can show.
    interrupt: u8,
    free: u8,
    /// The line that the latest call asked for.
    asked: u8,
    has_colours: bool,
}

impl Splits {
    /// The lines at which a change can show.
    pub const LINES: RangeInclusive<u8> = 16..=222;

    /// No changes.
    pub const fn new() -> Self {
        Self {
            changes: Vec::new(),
            counts: Vec::new(),
            interrupt: 0,
            free: 0,
            asked: 0,
            has_colours: false,
        }
    }

    /// From `line` down, gives a palette other colours, from its index `first` on. A fade dims them
    /// with the rest.
    ///
    /// Two colours change on each line, since a third would draw a dot, and they wait for those of
    /// an earlier call. Returns false, and changes nothing, if `line` is above that call's, or if
    /// the colours do not fit the palette, [`Self::LINES`] or the 32 writes of a frame.
    pub fn colours(
        &mut self,
        line: u8,
        palette: PaletteLine,
        first: u8,
        colours: &[Colour],
    ) -> bool {
        let writes = colours.len().div_ceil(2);
        if usize::from(first) + colours.len() > 16 || !self.make_room(line, writes) {
            return false;
        }
        let mut place = palette as u8 * 16 + first;
        let (pairs, odd) = colours.as_chunks();
        for &pair in pairs {
            self.push(Write::Colours(place, pair));
            (self.free, place) = (self.free + 1, place + 2);
        }
        if let &[colour] = odd {
            self.push(Write::Colour(place, colour));
            self.free += 1;
        }
        self.has_colours = true;
        true
    }

    /// From `line` down, looks at the planes from other heights, as the `y`s of
    /// [`Frame::scroll`](super::Frame::scroll) do: line `n` shows a plane's line `y + n`.
    ///
    /// It waits for earlier colours, so on a line that has both, call this first. It is refused as
    /// [`Self::colours`] is.
    pub fn scroll(&mut self, line: u8, front_y: i16, back_y: i16) -> bool {
        let fits = self.make_room(line, 1);
        if fits {
            self.push(Write::Scroll([front_y, back_y]));
        }
        fits
    }

    fn make_room(&mut self, line: u8, writes: usize) -> bool {
        let start = line.max(self.free);
        let fits = line >= self.asked.max(*Self::LINES.start())
            && usize::from(start) + writes <= usize::from(*Self::LINES.end()) + 1
            && self.changes.len() + writes <= CAPACITY;
        if fits {
            (self.asked, self.free) = (line, start);
        }
        fits
    }

    /// Adds a write on the first free line.
    #[inline(always)]
    fn push(&mut self, write: Write) {
        let line = self.free;
        let previous = self.changes.last_mut();
        let is_first = previous.is_none();
        if let Some(previous) = previous.filter(|previous| line <= previous.line + LEAD + 1) {
            previous.is_last = false;
        } else {
            // The VDP takes up a new count only at an interrupt, so the first count of a picture
            // runs twice: it is half of the way, and its first interrupt changes nothing.
            let due = line - LEAD;
            let count = if is_first { (due - 1) / 2 } else { due - self.interrupt - 1 };
            self.interrupt = if is_first { 2 * count + 1 } else { due };
            let _no_more_than_the_changes = self.counts.push(count);
        }
        let _has_room = self.changes.push(Change { line, is_last: true, write });
    }

    /// Whether nothing changes in this picture.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    /// The writes, from the top down.
    #[inline]
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// The values for the VDP's line counter: the first for the vblank, and the next for each
    /// interrupt in turn.
    #[inline]
    pub fn counts(&self) -> &[u8] {
        &self.counts
    }

    /// Whether any colour changes.
    #[inline]
    pub const fn has_colours(&self) -> bool {
        self.has_colours
    }

    pub(super) fn dim(&mut self, brightness: Level) {
        for change in &mut self.changes {
            let colours = match &mut change.write {
                Write::Scroll(_) => &mut [],
                Write::Colour(_, colour) => core::slice::from_mut(colour),
                Write::Colours(_, pair) => pair,
            };
            colours.iter_mut().for_each(|colour| *colour = colour.dimmed(brightness));
        }
    }

    pub(super) fn clear(&mut self) {
        self.changes.clear();
        self.counts.clear();
        (self.free, self.asked, self.has_colours) = (0, 0, false);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RED: Colour = Colour::new(7, 0, 0);

    /// The lines on which a VDP interrupts, if each interrupt gives it the next count.
    fn interrupts(splits: &Splits) -> std::vec::Vec<u8> {
        let mut counts = splits.counts().iter().copied();
        let mut register = counts.next().unwrap_or(u8::MAX);
        let (mut counter, mut lines) = (register, vec![]);
        for line in 0..=224 {
            if counter == 0 {
                (counter, register) = (register, counts.next().unwrap_or(u8::MAX));
                lines.push(line);
            } else {
                counter -= 1;
            }
        }
        lines
    }

    #[test]
    fn each_group_of_changes_has_one_interrupt_just_before_it() {
        for (first, gap, length) in
            Splits::LINES.flat_map(|first| (1..40).map(move |gap| (first, gap, gap % 7 + 1)))
        {
            let mut splits = Splits::new();
            for line in (first..=222).step_by(gap) {
                splits.scroll(line, 1, 2);
                splits.colours(line, PaletteLine::One, 1, &[RED; 7][..length]);
            }
            let leaders =
                splits.changes().split_inclusive(|change| change.is_last).map(|group| group[0]);
            let interrupts = interrupts(&splits);
            assert_eq!(interrupts.len(), 1 + leaders.clone().count());
            for (change, interrupt) in leaders.zip(&interrupts[1..]) {
                assert!((LEAD..=LEAD + 1).contains(&(change.line - interrupt)), "{splits:?}");
            }
            assert!(splits.changes().iter().all(|change| Splits::LINES.contains(&change.line)));
        }
    }

    #[test]
    fn colours_go_two_to_a_line_and_wait_for_those_before() {
        let mut splits = Splits::new();
        assert!(splits.colours(100, PaletteLine::Two, 1, &[RED; 3]));
        assert!(splits.colours(100, PaletteLine::Three, 15, &[RED]));
        let writes: std::vec::Vec<_> =
            splits.changes().iter().map(|change| (change.line, change.write)).collect();
        let expected = [
            (100, Write::Colours(33, [RED; 2])),
            (101, Write::Colour(35, RED)),
            (102, Write::Colour(63, RED)),
        ];
        assert_eq!(writes, expected);
    }

    #[test]
    fn what_does_not_fit_is_refused_whole() {
        let mut splits = Splits::new();
        assert!(!splits.scroll(15, 0, 0) && !splits.scroll(223, 0, 0));
        assert!(!splits.colours(50, PaletteLine::One, 15, &[RED; 2]));
        assert!(!splits.colours(222, PaletteLine::One, 0, &[RED; 3]));
        assert!(splits.is_empty());
        assert!((0..4).all(|_| splits.colours(50, PaletteLine::One, 1, &[RED; 14])));
        assert!(!splits.scroll(49, 0, 0), "it is above the last");
        assert!(!splits.colours(99, PaletteLine::One, 0, &[RED; 9]), "four writes are left");
        assert!(splits.colours(99, PaletteLine::One, 0, &[RED; 8]));
    }
}
