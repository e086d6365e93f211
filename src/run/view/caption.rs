//! The strip along the top of the picture: the missions at the start, a lesson, or news of a mission.

use crate::{
    run::{game::Game, missions::Tidings},
    ui::{Text, panel},
};
use rimekit::gfx::{Frame, SCREEN_COLUMNS, Spot};

const MISSIONS_TICKS: u8 = 170;
const NEWS_TICKS: u8 = 150;
const TOLD_TICKS: u8 = 220;

#[derive(Clone, Copy, Debug, Default)]
enum Content {
    #[default]
    Nothing,
    Missions,
    Line(&'static str),
    /// A mission's text, and a word on it.
    Mission(&'static str, &'static str),
}

impl Content {
    /// Texts are told apart by where they are, which is quicker than by what they say.
    fn is(self, other: Self) -> bool {
        match (self, other) {
            (Self::Nothing, Self::Nothing) | (Self::Missions, Self::Missions) => true,
            (Self::Line(one), Self::Line(other)) => core::ptr::eq(one, other),
            (Self::Mission(one, word), Self::Mission(other, other_word)) => {
                core::ptr::eq(one, other) && word.len() == other_word.len()
            }
            _ => false,
        }
    }

    const fn rows(self) -> u8 {
        match self {
            Self::Nothing => 0,
            Self::Line(_) | Self::Mission(..) => 3,
            Self::Missions => 7,
        }
    }
}

#[derive(Debug, Default)]
pub struct Caption {
    wanted: Content,
    /// What the window has, and how many of its rows have been written.
    written: (Content, u8),
    /// What shows while no lesson does, and its ticks left.
    news: (Content, u8),
    /// The lines that it covers, which catch up with its rows slowly enough for the eye to follow.
    height: i16,
}

impl Caption {
    pub const fn list_missions(&mut self) {
        self.news = (Content::Missions, MISSIONS_TICKS);
    }

    pub const fn tell(&mut self, text: &'static str) {
        self.news = (Content::Line(text), TOLD_TICKS);
    }

    pub fn tick(&mut self, game: &Game) {
        match game.missions.tidings() {
            Some(Tidings::Done(text)) => self.news = (Content::Mission(text, "DONE"), NEWS_TICKS),
            Some(Tidings::Begun(text)) => self.news = (Content::Mission(text, "NEW"), NEWS_TICKS),
            None => {}
        }
        let lesson = game.coach.lesson();
        // A mission that is done waits for the lesson to end. The list is of no use by then.
        if lesson.is_none() || matches!(self.news.0, Content::Missions) {
            self.news.1 = self.news.1.saturating_sub(1);
        }
        self.wanted = match lesson {
            _ if !game.is_running() => Content::Nothing,
            Some(lesson) => Content::Line(lesson.text()),
            None if self.news.1 != 0 => self.news.0,
            None => Content::Nothing,
        };
        self.height += (i16::from(self.wanted.rows()) * 8 - self.height).clamp(-4, 8);
    }

    /// The first line that it leaves free.
    pub const fn height(&self) -> i16 {
        self.height
    }

    pub fn is_unrolling(&self) -> bool {
        !self.written.0.is(self.wanted) || self.written.1 < self.wanted.rows()
    }

    /// The window has been cleared.
    pub const fn forget(&mut self) {
        self.written.1 = 0;
    }

    /// Unrolls a row in each frame.
    #[inline]
    pub fn draw(&mut self, frame: &mut Frame, game: &Game) {
        if !self.written.0.is(self.wanted) {
            self.written = (self.wanted, 0);
            frame.display_mut().window_rows = 0;
        }
        if self.written.1 < self.wanted.rows() {
            self.write_row(frame, game);
        }
    }

    #[inline(never)]
    fn write_row(&mut self, frame: &mut Frame, game: &Game) {
        let (row, window) = (self.written.1, &mut frame.window);
        match row {
            0 => panel::top(window, row),
            _ if row + 1 == self.wanted.rows() => panel::bottom(window, row),
            _ => panel::body(window, row..row + 1),
        }
        match self.wanted {
            _ if row % 2 == 0 => {}
            Content::Nothing => {}
            Content::Line(text) => {
                _ = panel::print(window, panel::centred(row, text.as_bytes()), text)
            }
            Content::Mission(text, word) => {
                panel::print(window, Spot::new(2, row), text);
                panel::print(window, Spot::new(SCREEN_COLUMNS - 2 - word.len() as u8, row), word);
            }
            Content::Missions => {
                if let Some(mission) = game.missions.rows().nth(usize::from(row / 2)) {
                    let after = panel::print(window, Spot::new(2, row), mission.text);
                    let count =
                        Text::default().number(mission.count).then("/").number(mission.goal);
                    let column = SCREEN_COLUMNS - 2 - count.as_ref().len() as u8;
                    if mission.count != 0 && after.column < column {
                        panel::print(window, Spot::new(column, row), count);
                    }
                }
            }
        }
        self.written.1 += 1;
        frame.display_mut().window_rows = self.written.1;
    }
}
