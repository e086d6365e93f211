//! The pause panel's own part: its heading and its menu.

use super::{Next, PageName, overlay::Choice};
use crate::{
    mode::Mode,
    shell::stage::Match,
    sound::Effect,
    ui::{
        Keys,
        panel::{
            cursor, print, {self},
        },
    },
};
use rimekit::{
    audio::Cues,
    gfx::{Frame, Spot, SpriteList, text::hex},
    input::Buttons,
};

const MENU_ROW: u8 = 3;
/// Each with its column.
const ENTRIES: [(u8, &str); 3] = [(6, "RESUME"), (17, "RESTART"), (29, "QUIT")];

#[derive(Debug, Default, Hash)]
pub struct Pause {
    at: u8,
}

impl Pause {
    pub fn tick(&mut self, keys: Keys, playing: &Match, cues: &mut Cues) -> Option<Choice> {
        let ways = [Buttons::LEFT | Buttons::UP, Buttons::RIGHT | Buttons::DOWN];
        keys.turn(&mut self.at, ENTRIES.len() as u8, ways, cues);
        if keys.goes_back() || keys.chooses() && self.at == 0 {
            cues.play(Effect::MenuBack);
            return Some(Choice::Resume);
        }
        let restart = Next::Play(playing.game, Some(playing.seed));
        let next = if self.at == 1 { restart } else { Next::Title(PageName::Menu) };
        keys.chooses().then_some(Choice::Leave(next))
    }

    /// Writes on the empty panel, and returns the first row that is left free.
    pub fn paint(frame: &mut Frame, mode: &dyn Mode, playing: &Match) -> u8 {
        let window = &mut frame.window;
        print(window, Spot::new(2, 1), "PAUSED");
        let at = print(window, Spot::new(29, 1), "SEED ");
        print(window, at, hex(playing.seed.0));
        panel::rule(window, MENU_ROW - 1);
        for (column, name) in ENTRIES {
            print(window, Spot::new(column, MENU_ROW), name);
        }
        panel::rule(window, MENU_ROW + 1);
        mode.describe(frame, MENU_ROW + 2)
    }

    pub fn draw(&self, sprites: &mut SpriteList, ticks: u16) {
        cursor(sprites, Spot::new(ENTRIES[usize::from(self.at)].0, MENU_ROW), ticks);
    }
}
