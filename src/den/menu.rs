//! The menu before a new game, where a wolf that has won picks its winter.

use super::{progress::Progress, story, winter::Winter};
use crate::{
    art::common::FONT,
    sound::{Effect, Tune},
    ui::{Keys, Text, icons, panel},
};
use rimekit::{
    audio::Cues,
    gfx::{Cell, Frame, SCREEN_COLUMNS, Spot},
    input::{Buttons, Input},
};

const WINTER_ROW: u8 = 19;
const RULE_ROW: u8 = 22;
const KEYS_ROW: u8 = 25;

#[derive(Debug, Hash)]
pub struct StartMenu {
    /// The winter that is chosen, from 0, and how many are open.
    winter: u8,
    winters: u8,
    keys: Keys,
    stale: bool,
}

impl StartMenu {
    pub fn new(progress: &Progress) -> Self {
        let winters = progress.winters_open();
        Self {
            winter: progress.winter.min(winters - 1),
            winters,
            keys: Keys::default(),
            stale: true,
        }
    }

    pub fn load(&self, frame: &mut Frame, cues: &mut Cues) {
        story::load_picture(story::MOUTH, frame);
        cues.music(Tune::Opening);
    }

    /// The winter, once the player has chosen.
    pub fn tick(&mut self, input: &Input, cues: &mut Cues) -> Option<Winter> {
        self.keys.advance(input);
        self.stale |=
            self.keys.turn(&mut self.winter, self.winters, [Buttons::LEFT, Buttons::RIGHT], cues);
        self.keys.chooses().then(|| {
            cues.play(Effect::MenuChoose);
            Winter::numbered(self.winter)
        })
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        story::hold_still(frame);
        if !core::mem::take(&mut self.stale) {
            return;
        }
        let (window, winter) = (&mut frame.window, Winter::numbered(self.winter));
        window.fill(Spot::new(0, WINTER_ROW), SCREEN_COLUMNS, KEYS_ROW - WINTER_ROW, Cell::BLANK);
        let name =
            Text::from("< ").number(winter as u16 + 1).then(". ").then(winter.name()).then(" >");
        let rule =
            Text::from(if winter > Winter::Crowned { "Also: " } else { "" }).then(winter.rule());
        let keys = icons!("Ⓐ Begin     Ⓑ Back").as_bytes();
        for (row, line) in
            [(WINTER_ROW, name.as_ref()), (RULE_ROW, rule.as_ref()), (KEYS_ROW, keys)]
        {
            panel::write(window, panel::centred(row, line), &FONT, line);
        }
    }
}
