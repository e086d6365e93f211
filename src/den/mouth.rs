//! The menu at the Den's mouth: continue or start anew, and in which coat.

use super::{
    pack::{Pack, Progress},
    story,
    view::{COATS, FLOOR_NAMES},
};
use crate::{
    art::common::FONT,
    sound::{Effect, Tune},
    ui::{Keys, panel},
};
use rimekit::{
    audio::Cues,
    gfx::{Frame, Spot},
    input::{Buttons, Input},
};

const FIRST_ENTRY: Spot = Spot::new(9, 19);

#[derive(Debug, Hash)]
pub struct Mouth {
    checkpoint: Option<Pack>,
    /// The entry under the cursor: continue, if there is a game to, and then new game.
    at: u8,
    /// Whether a new game has been chosen once, over a saved one.
    warned: bool,
    coat: u8,
    coats: u8,
    keys: Keys,
    ticks: u16,
    stale: bool,
}

impl Mouth {
    pub fn new(progress: &Progress) -> Self {
        let coats = progress.wins.min(COATS.len() as u8 - 1) + 1;
        let (checkpoint, coat) = (progress.checkpoint, progress.coat.min(coats - 1));
        Self {
            checkpoint,
            at: 0,
            warned: false,
            coat,
            coats,
            keys: Keys::default(),
            ticks: 0,
            stale: true,
        }
    }

    pub fn load(&self, frame: &mut Frame, cues: &mut Cues) {
        story::load_picture(story::MOUTH, frame);
        cues.music(Tune::Opening);
    }

    /// Once the player has chosen: the game to continue, if any, and the coat.
    pub fn tick(&mut self, input: &Input, cues: &mut Cues) -> Option<(Option<Pack>, u8)> {
        self.ticks = self.ticks.wrapping_add(1);
        self.keys.advance(input);
        let entries = 1 + u8::from(self.checkpoint.is_some());
        if self.keys.turn(&mut self.at, entries, [Buttons::UP, Buttons::DOWN], cues) {
            self.stale |= core::mem::take(&mut self.warned);
        }
        self.stale |=
            self.keys.turn(&mut self.coat, self.coats, [Buttons::LEFT, Buttons::RIGHT], cues);
        if self.keys.chooses() && self.at == 1 && !self.warned {
            (self.warned, self.stale) = (true, true);
            cues.play(Effect::Refuse);
            return None;
        }
        self.keys.chooses().then(|| {
            cues.play(Effect::MenuChoose);
            (self.checkpoint.filter(|_| self.at == 0), self.coat)
        })
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        story::hold_still(frame);
        let entry = |index: u8| Spot { row: FIRST_ENTRY.row + 2 * index, ..FIRST_ENTRY };
        panel::cursor(&mut frame.sprites, entry(self.at), self.ticks);
        if !core::mem::take(&mut self.stale) {
            return;
        }
        let mut write =
            |at, text: &str| panel::write(&mut frame.window, at, &FONT, text.as_bytes());
        if let Some(pack) = &self.checkpoint {
            let after = write(entry(0), "CONTINUE: ");
            write(after, FLOOR_NAMES[usize::from(pack.floor - 1)]);
        }
        write(entry(self.checkpoint.is_some().into()), "NEW GAME");
        if self.coats > 1 {
            let after = write(entry(2), "COAT: < ");
            let after = write(after, COATS[usize::from(self.coat)].0);
            write(after, " >  ");
        }
        let hint = if self.warned {
            "ERASE THE SAVED FLOOR? PRESS AGAIN"
        } else {
            "       A CHOOSE     B BACK        "
        };
        write(Spot::new(3, 26), hint);
    }
}
