//! The opening and the ending: pictures, with words that are typed out beneath them.

use super::{items::ITEMS, winter::Winter};
use crate::{
    art::{common::FONT, story as art},
    mode::{Mode, Outcome},
    sound::Tune,
    ui::{Text, icons, panel},
};
use rimekit::{
    audio::Cues,
    clock::Behind,
    gfx::{Frame, PaletteLine, Plane, Point, SCREEN_ROWS, Spot},
    input::{Buttons, Input},
};

/// The rows of the window that the words take.
const FIRST_ROW: u8 = 19;
/// Ticks for which a page stays once it is typed.
const READING_TIME: u16 = 200;

/// Places in `res/story/art.toml`.
const HEART: u8 = 0;
pub const MOUTH: u8 = 1;
const THAW: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Page {
    Fall,
    Descent,
    Mending,
    Farewell { earlier_wins: u8, winter: Winter },
}

impl Page {
    const fn picture(self) -> u8 {
        match self {
            Self::Fall => HEART,
            Self::Descent => MOUTH,
            Self::Mending | Self::Farewell { .. } => THAW,
        }
    }

    #[inline(never)]
    fn lines(self) -> [Text; 3] {
        let lines = match self {
            Self::Fall => [
                "One night the Heart of the world",
                "cracked like pond ice, and fell.",
                "Spring has not come since.",
            ],
            Self::Descent => [
                "Four shards lie six floors down,",
                "where the Hollow Stag keeps winter.",
                "One wolf goes in after them.",
            ],
            Self::Mending => [
                "The Stag falls. Shard finds shard,",
                "and the Heart stirs.",
                "Far above, something drips.",
            ],
            Self::Farewell { earlier_wins, winter } => return farewell(earlier_wins, winter),
        };
        lines.map(Text::from)
    }
}

/// What a win has unlocked, and the winter that follows it.
fn farewell(earlier_wins: u8, winter: Winter) -> [Text; 3] {
    let wins = earlier_wins.saturating_add(1);
    let items = ITEMS.iter().any(|item| item.wins == wins);
    let reward = if items { "It has won new items." } else { "For a while, the world is green." };
    let next = match winter.next() {
        Some(next) => Text::from("But the ").then(next.name()).then(" is coming."),
        None => Text::from("No winter will be so long again."),
    };
    [Text::from("The wolf climbs out into the sun."), Text::from(reward), next]
}

/// Two pages. A button skips the opening, and in the ending it turns a page once that is typed.
#[derive(Debug, Hash)]
pub struct Story {
    page: Page,
    last_page: Page,
    lines: [Text; 3],
    loaded_picture: u8,
    ticks: u16,
    /// The letters that are in the window; `None` when it needs wiping.
    shown: Option<u16>,
    /// Whether a tick has passed since the last drawing, and so no panel is over the words.
    ticked: bool,
}

/// Loads a picture into the upper part of the screen.
pub fn load_picture(picture: u8, frame: &mut Frame) {
    frame.load_picture(&art::PICTURES[usize::from(picture)], Plane::Back, Spot::new(4, 3));
    *frame.palettes.line(PaletteLine::One) = art::PICTURES_COLOURS[usize::from(picture)][0];
}

/// Keeps the picture in place, under a window that covers the screen.
pub fn hold_still(frame: &mut Frame) {
    frame.scroll(Point::default(), Point::default());
    frame.display_mut().window_rows = SCREEN_ROWS;
}

impl Story {
    pub fn opening() -> Self {
        Self::of(Page::Fall, Page::Descent)
    }

    /// For a win in `winter` after `earlier_wins`, which decide what it unlocks.
    pub fn ending(earlier_wins: u8, winter: Winter) -> Self {
        Self::of(Page::Mending, Page::Farewell { earlier_wins, winter })
    }

    fn of(page: Page, last_page: Page) -> Self {
        let lines = page.lines();
        Self { page, last_page, lines, loaded_picture: HEART, ticks: 0, shown: None, ticked: false }
    }

    fn is_opening(&self) -> bool {
        self.last_page == Page::Descent
    }
}

impl Mode for Story {
    fn load(&mut self, frame: &mut Frame, cues: &mut Cues) -> bool {
        self.loaded_picture = self.page.picture();
        load_picture(self.loaded_picture, frame);
        cues.music(if self.is_opening() { Tune::Opening } else { Tune::Ending });
        true
    }

    fn tick(&mut self, input: &Input, _: &mut Cues) -> Option<Outcome> {
        (self.ticks, self.ticked) = (self.ticks + 1, true);
        let typing = 2 * self.lines.iter().map(|line| line.as_ref().len() as u16).sum::<u16>();
        let pressed = input.pads.iter().any(|pad| pad.pressed.intersects(Buttons::ABC));
        let read = self.ticks > typing + READING_TIME || (pressed && self.ticks > typing);
        if (pressed && self.is_opening()) || (read && self.page == self.last_page) {
            return Some(Outcome::Won);
        }
        if read {
            (self.page, self.ticks, self.shown) = (self.last_page, 0, None);
            self.lines = self.page.lines();
        }
        None
    }

    fn draw(&mut self, frame: &mut Frame, _: Behind) {
        hold_still(frame);
        if !core::mem::take(&mut self.ticked) || self.wants_reload() {
            return;
        }
        let Some(shown) = &mut self.shown else {
            frame.window.fill(Spot::new(0, FIRST_ROW), 40, 5, rimekit::gfx::Cell::BLANK);
            self.shown = Some(0);
            return;
        };
        // After a pause it catches up a few letters at a time.
        let due = (self.ticks / 2).min(*shown + 8);
        let mut start = 0;
        for (row, line) in (FIRST_ROW..).step_by(2).zip(self.lines.iter().map(Text::as_ref)) {
            let within = |letters: u16| usize::from(letters.saturating_sub(start)).min(line.len());
            let (from, to, at) = (within(*shown), within(due), panel::centred(row, line));
            if from < to {
                frame.window.print(Spot::new(at.column + from as u8, row), &FONT, &line[from..to]);
            }
            start += line.len() as u16;
        }
        *shown = due;
    }

    fn wants_reload(&self) -> bool {
        self.loaded_picture != self.page.picture()
    }

    fn describe(&self, frame: &mut Frame, row: u8) -> u8 {
        panel::controls(frame, row, &[(icons!("Ⓐ Ⓑ Ⓒ"), "Go on")])
    }

    fn resume(&mut self, _: &mut Frame) {
        self.shown = None;
    }

    fn score(&self) -> u16 {
        0
    }
}

#[test]
fn a_win_names_the_winter_that_it_opens() {
    let last_line = |winter| farewell(0, winter)[2].clone();
    assert_eq!(last_line(Winter::First).as_ref(), b"But the Crowned Winter is coming.");
    assert_eq!(last_line(Winter::Hungry).as_ref(), b"But the Endless Winter is coming.");
    assert_eq!(last_line(Winter::Endless).as_ref(), b"No winter will be so long again.");
}
