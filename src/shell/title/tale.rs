//! What the title tells when it is left alone: the story, and a word on each mode before its demo.

use super::PageName;
use crate::{
    art::{common::FONT, story},
    shell::{Next, stage::DEMOS},
    ui::{
        Keys, headline,
        panel::{centred, write},
    },
};
use rimekit::gfx::{Frame, PaletteLine, Plane, Spot, SpriteList};

const STORY_TICKS: u16 = 330;
const PREFACE_TICKS: u16 = 240;

#[derive(Clone, Copy)]
enum Sight {
    /// A place in `res/story/art.toml`.
    Picture(u8),
    /// A heading, and then a place in `DEMOS`.
    Demo(&'static str, u8),
}

static PAGES: [(Sight, [&str; 3]); 7] = [
    (
        Sight::Picture(0),
        [
            "The Heart of the world broke",
            "into twelve shards, and fell.",
            "Spring has not come since.",
        ],
    ),
    (
        Sight::Picture(1),
        [
            "The pack sank into winter sleep.",
            "One wolf stayed awake,",
            "and went looking for the shards.",
        ],
    ),
    (
        Sight::Demo("RUN", 0),
        [
            "Giants took four shards.",
            "Outrun them with one button,",
            "and bring meat home to the pack.",
        ],
    ),
    (
        Sight::Demo("DEN", 1),
        [
            "Four shards lie six floors down.",
            "Fight through with one life,",
            "and with whatever you find.",
        ],
    ),
    (
        Sight::Demo("VAULT", 2),
        [
            "Two are sealed in the ice.",
            "Each step breaks the floor,",
            "so think before you take it.",
        ],
    ),
    (
        Sight::Demo("SKIRMISH", 3),
        ["Two are held by an army.", "Give the pack its orders,", "and fight it out by turns."],
    ),
    (
        Sight::Picture(2),
        [
            "Bring the shards to the CAMP.",
            "Wake the pack, mend the Heart,",
            "and run into the spring.",
        ],
    ),
];

#[derive(Debug, Hash)]
pub struct Tale {
    pub nth: u8,
    ticks: u16,
}

impl Tale {
    pub const fn new(nth: u8) -> Self {
        Self { nth, ticks: 0 }
    }

    fn sight(&self) -> Sight {
        PAGES[usize::from(self.nth)].0
    }

    pub const fn sequel(&self) -> PageName {
        if self.nth as usize + 1 < PAGES.len() {
            PageName::Tale(self.nth + 1)
        } else {
            PageName::Menu
        }
    }

    /// Returns false if it has none, and stands before the title's own scene.
    pub fn load_picture(&self, frame: &mut Frame) -> bool {
        let Sight::Picture(picture) = self.sight() else { return false };
        frame.load_picture(&story::PICTURES[usize::from(picture)], Plane::Back, Spot::new(4, 3));
        *frame.palettes.line(PaletteLine::One) = story::PICTURES_COLOURS[usize::from(picture)][0];
        true
    }

    pub fn tick(&mut self, keys: Keys) -> Option<Next> {
        self.ticks += 1;
        match self.sight() {
            _ if !keys.pressed.is_empty() => Some(Next::Title(PageName::Menu)),
            Sight::Picture(_) => (self.ticks >= STORY_TICKS).then_some(Next::Title(self.sequel())),
            Sight::Demo(_, demo) => {
                (self.ticks >= PREFACE_TICKS).then_some(Next::Play(DEMOS[usize::from(demo)], None))
            }
        }
    }

    pub fn paint(&self, frame: &mut Frame) {
        let (sight, lines) = &PAGES[usize::from(self.nth)];
        let first = match sight {
            Sight::Picture(_) => 19,
            Sight::Demo(heading, _) => {
                headline::load(frame, heading);
                12
            }
        };
        for (row, line) in (first..).step_by(2).zip(lines) {
            write(&mut frame.window, centred(row, line.as_bytes()), &FONT, line.as_bytes());
        }
    }

    pub fn draw(&self, sprites: &mut SpriteList, ticks: u16) {
        if let Sight::Demo(heading, _) = self.sight() {
            headline::draw(sprites, heading, 56, ticks);
        }
    }
}
