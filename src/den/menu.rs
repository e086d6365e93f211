//! The menu before a new game, where a wolf that has won picks its winter and its coat.

use super::{pack::Progress, story, view::COATS, winter::Winter};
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

/// The rows of the winter and of the coat.
const ENTRIES: [Spot; 2] = [Spot::new(9, 18), Spot::new(9, 23)];
const RULE_ROW: u8 = 20;

#[derive(Debug, Hash)]
pub struct StartMenu {
    /// The entry under the cursor.
    at: u8,
    /// For each entry, what is chosen, and how many there are to choose from.
    choices: [(u8, u8); 2],
    keys: Keys,
    ticks: u16,
    stale: bool,
}

impl StartMenu {
    pub fn new(progress: &Progress) -> Self {
        let (winters, coats) =
            (progress.winters_open(), progress.wins.min(COATS.len() as u8 - 1) + 1);
        let choices = [(progress.winter, winters), (progress.coat, coats)];
        let choices = choices.map(|(chosen, count)| (chosen.min(count - 1), count));
        Self { at: 0, choices, keys: Keys::default(), ticks: 0, stale: true }
    }

    pub fn load(&self, frame: &mut Frame, cues: &mut Cues) {
        story::load_picture(story::MOUTH, frame);
        cues.music(Tune::Opening);
    }

    /// The winter and the coat, once the player has chosen.
    pub fn tick(&mut self, input: &Input, cues: &mut Cues) -> Option<(Winter, u8)> {
        self.ticks = self.ticks.wrapping_add(1);
        self.keys.advance(input);
        self.keys.turn(&mut self.at, ENTRIES.len() as u8, [Buttons::UP, Buttons::DOWN], cues);
        let (chosen, count) = &mut self.choices[usize::from(self.at)];
        self.stale |= self.keys.turn(chosen, *count, [Buttons::LEFT, Buttons::RIGHT], cues);
        self.keys.chooses().then(|| {
            cues.play(Effect::MenuChoose);
            (Winter::numbered(self.choices[0].0), self.choices[1].0)
        })
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        story::hold_still(frame);
        panel::cursor(&mut frame.sprites, ENTRIES[usize::from(self.at)], self.ticks);
        if !core::mem::take(&mut self.stale) {
            return;
        }
        let [(winter, _), (coat, _)] = self.choices;
        let (window, winter) = (&mut frame.window, Winter::numbered(winter));
        window.fill(Spot { column: 0, ..ENTRIES[0] }, SCREEN_COLUMNS, 6, Cell::BLANK);
        let number = Text::from("< ").number(winter as u16 + 1).then(". ");
        let coat = Text::from("< Coat: ").then(COATS[usize::from(coat)].0);
        for (at, entry) in ENTRIES.into_iter().zip([number.then(winter.name()), coat]) {
            panel::write(window, at, &FONT, entry.then(" >").as_ref());
        }
        let also = if winter > Winter::Crowned { "Also: " } else { "" };
        let rule = Text::from(also).then(winter.rule());
        for (row, line) in
            [(RULE_ROW, rule.as_ref()), (26, icons!("Ⓐ Begin     Ⓑ Back").as_bytes())]
        {
            panel::write(window, panel::centred(row, line), &FONT, line);
        }
    }
}
