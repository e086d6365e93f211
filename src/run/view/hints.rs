//! Teaches the button in a player's first run: each hint stays until it has been tried.

use crate::{
    art::common::FONT,
    run::{
        body::{Events, Motion},
        units::pixels,
        wolf::Wolf,
    },
    ui::panel::centred,
};
use rimekit::gfx::{Cell, Frame, SCREEN_COLUMNS, Spot};

const LESSONS: [&str; 4] =
    ["TAP A, B OR C TO HOP", "HOLD IT TO LEAP", "PRESS AGAIN IN THE AIR", "NOW RUN FOR THE MEAT!"];
const ROW: u8 = 3;
/// A hint stays this long at least, and the last no longer.
const READING_TICKS: u8 = 110;
/// A player who gets this far needs no more hints, and walls may soon hang where they are written.
const SCORE_ENOUGH: u16 = 25;

#[derive(Debug)]
pub struct Hints {
    lesson: u8,
    ticks: u8,
    tried: bool,
    /// The lesson that the window shows.
    written: Option<u8>,
}

impl Hints {
    const OVER: u8 = LESSONS.len() as u8;

    pub const fn new(wanted: bool) -> Self {
        let (lesson, written) = if wanted { (0, None) } else { (Self::OVER, Some(Self::OVER)) };
        Self { lesson, ticks: 0, tried: false, written }
    }

    #[inline]
    pub fn tick(&mut self, wolf: &Wolf) {
        self.tried |= match self.lesson {
            Self::OVER => return,
            0 => wolf.events.contains(Events::JUMPED),
            1 => wolf.body.motion == Motion::Leaping && wolf.body.fall > pixels(-2),
            2 => wolf.events.contains(Events::FLIPPED),
            _ => true,
        };
        self.ticks = self.ticks.saturating_add(1);
        if !wolf.is_alive() || wolf.score >= SCORE_ENOUGH {
            self.lesson = Self::OVER;
        } else if self.tried && self.ticks >= READING_TICKS {
            (self.lesson, self.ticks, self.tried) = (self.lesson + 1, 0, false);
        }
    }

    pub const fn are_over(&self) -> bool {
        self.lesson == Self::OVER
    }

    /// The window has been cleared.
    pub fn forget(&mut self) {
        if !self.are_over() {
            self.written = None;
        }
    }

    /// Writes the lesson if the window does not show it, and says whether it did.
    #[inline]
    pub fn draw(&mut self, frame: &mut Frame) -> bool {
        let stale = self.written != Some(self.lesson);
        if stale {
            self.write(frame);
        }
        stale
    }

    #[inline(never)]
    fn write(&mut self, frame: &mut Frame) {
        self.written = Some(self.lesson);
        frame.window.fill(Spot::new(0, ROW), SCREEN_COLUMNS, 1, Cell::BLANK);
        let text = LESSONS.get(usize::from(self.lesson));
        frame.display_mut().window_rows = if text.is_some() { ROW + 1 } else { 0 };
        if let Some(text) = text {
            frame.window.print(centred(ROW, text.as_bytes()), &FONT, text);
        }
    }
}
