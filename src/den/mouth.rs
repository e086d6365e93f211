//! The menu at the Den's mouth, where a wolf that has won picks its coat.

use super::{pack::Progress, story, view::COATS};
use crate::{
    art::common::FONT,
    sound::{Effect, Tune},
    ui::{Keys, Text, panel},
};
use rimekit::{
    audio::Cues,
    gfx::{Frame, Spot},
    input::{Buttons, Input},
};

const ENTRY: Spot = Spot::new(12, 21);

#[derive(Debug, Hash)]
pub struct Mouth {
    coat: u8,
    coats: u8,
    keys: Keys,
    ticks: u16,
    stale: bool,
}

impl Mouth {
    pub fn new(progress: &Progress) -> Self {
        let coats = progress.wins.min(COATS.len() as u8 - 1) + 1;
        let coat = progress.coat.min(coats - 1);
        Self { coat, coats, keys: Keys::default(), ticks: 0, stale: true }
    }

    pub fn load(&self, frame: &mut Frame, cues: &mut Cues) {
        story::load_picture(story::MOUTH, frame);
        cues.music(Tune::Opening);
    }

    /// The coat, once the player has chosen.
    pub fn tick(&mut self, input: &Input, cues: &mut Cues) -> Option<u8> {
        self.ticks = self.ticks.wrapping_add(1);
        self.keys.advance(input);
        self.stale |=
            self.keys.turn(&mut self.coat, self.coats, [Buttons::LEFT, Buttons::RIGHT], cues);
        self.keys.chooses().then(|| {
            cues.play(Effect::MenuChoose);
            self.coat
        })
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        story::hold_still(frame);
        panel::cursor(&mut frame.sprites, ENTRY, self.ticks);
        if core::mem::take(&mut self.stale) {
            let coat = Text::from("COAT: < ").then(COATS[usize::from(self.coat)].0).then(" >  ");
            panel::write(&mut frame.window, ENTRY, &FONT, coat.as_ref());
            panel::write(&mut frame.window, Spot::new(10, 26), &FONT, b"A CHOOSE     B BACK");
        }
    }
}
