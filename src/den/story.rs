//! The opening and the ending: pictures, with words that are typed out beneath them.

use crate::ui::icons;
use crate::{
    art::{common::FONT, story as art},
    mode::{Mode, Outcome},
    sound::Tune,
    ui::panel,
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

type Page = (u8, [&'static str; 3]);

static PAGES: [Page; 7] = [
    (
        HEART,
        [
            "ONE NIGHT THE HEART OF THE WORLD",
            "CRACKED LIKE POND ICE, AND FELL.",
            "SPRING HAS NOT COME SINCE.",
        ],
    ),
    (
        MOUTH,
        [
            "ITS SHARDS LIE SIX FLOORS DOWN,",
            "WHERE THE HOLLOW STAG KEEPS WINTER.",
            "ONE WOLF GOES IN AFTER THEM.",
        ],
    ),
    (
        THAW,
        [
            "THE STAG FALLS. SHARD FINDS SHARD,",
            "AND THE HEART BEATS AGAIN.",
            "FAR ABOVE, SOMETHING DRIPS.",
        ],
    ),
    (THAW, ["THE WOLF CLIMBS OUT INTO THE SUN.", "THE END", "UNLOCKED: A COAT AND NEW ITEMS"]),
    (THAW, ["THE WOLF CLIMBS OUT INTO THE SUN.", "THE END", "UNLOCKED: THE LAST COAT, MORE ITEMS"]),
    (THAW, ["THE WOLF CLIMBS OUT INTO THE SUN.", "THE END", "UNLOCKED: THE LAST OF THE ITEMS"]),
    (THAW, ["THE WOLF CLIMBS OUT INTO THE SUN.", "THE END", "THANK YOU FOR PLAYING"]),
];

/// Two pages. A button skips the opening, and in the ending it turns a page once that is typed.
#[derive(Debug, Hash)]
pub struct Story {
    page: u8,
    last_page: u8,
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
    pub const fn opening() -> Self {
        Self { page: 0, last_page: 1, loaded_picture: HEART, ticks: 0, shown: None, ticked: false }
    }

    /// After `earlier_wins`, which decides what this one unlocks.
    pub fn ending(earlier_wins: u8) -> Self {
        Self { page: 2, last_page: 3 + earlier_wins.min(3), ..Self::opening() }
    }

    fn page(&self) -> &'static Page {
        &PAGES[usize::from(self.page)]
    }

    const fn is_opening(&self) -> bool {
        self.last_page == 1
    }
}

impl Mode for Story {
    fn load(&mut self, frame: &mut Frame, cues: &mut Cues) -> bool {
        self.loaded_picture = self.page().0;
        load_picture(self.loaded_picture, frame);
        cues.music(if self.is_opening() { Tune::Opening } else { Tune::Ending });
        true
    }

    fn tick(&mut self, input: &Input, _: &mut Cues) -> Option<Outcome> {
        (self.ticks, self.ticked) = (self.ticks + 1, true);
        let typing = 2 * self.page().1.iter().map(|line| line.len() as u16).sum::<u16>();
        let pressed = input.pads.iter().any(|pad| pad.pressed.intersects(Buttons::ABC));
        let read = self.ticks > typing + READING_TIME || (pressed && self.ticks > typing);
        if (pressed && self.is_opening()) || (read && self.page == self.last_page) {
            return Some(Outcome::Won);
        }
        if read {
            (self.page, self.ticks, self.shown) = (self.last_page, 0, None);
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
        for (row, line) in (FIRST_ROW..).step_by(2).zip(PAGES[usize::from(self.page)].1) {
            let within = |letters: u16| usize::from(letters.saturating_sub(start)).min(line.len());
            let (from, to, at) =
                (within(*shown), within(due), panel::centred(row, line.as_bytes()));
            if from < to {
                frame.window.print(Spot::new(at.column + from as u8, row), &FONT, &line[from..to]);
            }
            start += line.len() as u16;
        }
        *shown = due;
    }

    fn wants_reload(&self) -> bool {
        self.loaded_picture != self.page().0
    }

    fn describe(&self, frame: &mut Frame, row: u8) -> u8 {
        panel::controls(frame, row, &[(icons!("Ⓐ Ⓑ Ⓒ"), "GO ON")])
    }

    fn resume(&mut self, _: &mut Frame) {
        self.shown = None;
    }

    fn score(&self) -> u16 {
        0
    }
}
