//! The pause panel's own part: its heading, its menu, and the question before progress is lost.

use super::{
    Next, PageName,
    playing::{Playing, Session, keep_report},
};
use crate::{
    mode::{Exit, Mode},
    sound::Effect,
    ui::{
        Keys, Text,
        panel::{self, centred, cursor, print},
    },
};
use heapless::Vec;
use rimekit::{
    audio::Cues,
    gfx::{Frame, SCREEN_COLUMNS, Spot, Window, text::hex},
    input::Buttons,
};

const HEADING_ROW: u8 = 1;
const MENU_ROW: u8 = 3;
/// Where the mode's own part starts.
pub const FIRST_MODE_ROW: u8 = MENU_ROW + 2;
/// Columns between two entries, which have room for the cursor.
const GAP: u8 = 3;

/// What the player chose.
#[derive(Clone, Copy, Debug)]
pub enum Choice {
    Resume,
    TurnPage,
    Leave(Next),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Entry {
    Resume,
    More,
    Exit(Exit),
    /// The answers to the question.
    No,
    Yes(Exit),
}

#[derive(Debug, Default, Hash)]
pub struct Pause {
    at: u8,
    page: u8,
    /// The exit that is being asked about, and the entry to go back to.
    asking: Option<(Exit, u8)>,
    /// Whether the heading and the menu have to be written again.
    stale: bool,
    /// Where the entry under the cursor starts.
    column: u8,
}

impl Pause {
    #[inline(never)]
    fn entries(&self, mode: &dyn Mode) -> Vec<Entry, 4, u8> {
        let [restart, quit] = [Exit::Restart, Exit::Quit].map(Entry::Exit);
        match self.asking {
            Some((exit, _)) => [Entry::No, Entry::Yes(exit)].into(),
            None if mode.pages() > 1 => [Entry::Resume, Entry::More, restart, quit].into(),
            None => [Entry::Resume, restart, quit].into(),
        }
    }

    pub fn tick(&mut self, keys: Keys, session: &mut Session, cues: &mut Cues) -> Option<Choice> {
        let (mode, playing, saves) =
            (&mut *session.mode, &mut *session.playing, &mut *session.saves);
        if keys.pressed.is_empty() {
            return None;
        }
        self.stale = true;
        let entries = self.entries(mode);
        let ways = [Buttons::LEFT | Buttons::UP, Buttons::RIGHT | Buttons::DOWN];
        keys.turn(&mut self.at, entries.len() as u8, ways, cues);
        let chosen = if keys.goes_back() { 0 } else { keys.chooses().then_some(self.at)? };
        match *entries.get(usize::from(chosen))? {
            Entry::Resume => {
                cues.play(Effect::MenuBack);
                Some(Choice::Resume)
            }
            Entry::More => {
                cues.play(Effect::MenuChoose);
                self.page = if self.page + 1 < mode.pages() { self.page + 1 } else { 0 };
                Some(Choice::TurnPage)
            }
            Entry::No => {
                cues.play(Effect::MenuBack);
                self.at = self.asking.take()?.1;
                None
            }
            Entry::Exit(exit) if !playing.is_finished && mode.warning(exit).is_some() => {
                cues.play(Effect::Refuse);
                (self.asking, self.at) = (Some((exit, self.at)), 0);
                None
            }
            Entry::Exit(exit) | Entry::Yes(exit) => {
                if exit == Exit::Restart || !playing.is_finished && !mode.suspend(saves) {
                    playing.finish(mode, saves);
                }
                keep_report(mode, saves);
                Some(Choice::Leave(match exit {
                    Exit::Restart => Next::Play(playing.game, Some(playing.seed)),
                    Exit::Quit => Next::Title(PageName::Menu),
                }))
            }
        }
    }

    /// Writes the mode's part on the empty panel, and returns the first row that is left free.
    pub fn paint(&mut self, frame: &mut Frame, mode: &dyn Mode) -> u8 {
        panel::rule(&mut frame.window, MENU_ROW - 1);
        panel::rule(&mut frame.window, MENU_ROW + 1);
        self.stale = true;
        match self.page {
            0 => mode.describe(frame, FIRST_MODE_ROW),
            page => mode.describe_page(page, frame, FIRST_MODE_ROW),
        }
    }

    /// Writes the heading and the menu if they have changed, on a panel that starts at row `top`.
    pub fn refresh(&mut self, window: &mut Window, top: u8, mode: &dyn Mode, playing: &Playing) {
        if !core::mem::take(&mut self.stale) {
            return;
        }
        let (heading, menu) = (top + HEADING_ROW, top + MENU_ROW);
        [heading, menu].into_iter().for_each(|row| panel::body(window, row..row + 1));
        if let Some(warning) = self.asking.and_then(|(exit, _)| mode.warning(exit)) {
            print(window, centred(heading, warning.as_bytes()), warning);
        } else {
            let at = print(window, Spot::new(2, heading), "PAUSED");
            if mode.pages() > 1 {
                let page = Text::from("  ").number(u16::from(self.page) + 1).then("/");
                print(window, at, page.number(mode.pages().into()));
            }
            print(window, Spot::new(29, heading), Text::from("SEED ").then(hex(playing.seed.0)));
        }
        let name = |entry: &Entry| match entry {
            Entry::Resume => "RESUME",
            Entry::More => "MORE",
            Entry::No => "KEEP IT",
            Entry::Exit(Exit::Restart) | Entry::Yes(Exit::Restart) => mode.restart_name(),
            Entry::Exit(Exit::Quit) | Entry::Yes(Exit::Quit) => "QUIT",
        };
        let entries = self.entries(mode);
        let gap = if entries.len() < 4 { GAP + 2 } else { GAP };
        let width: u8 = entries.iter().map(|entry| name(entry).len() as u8 + gap).sum();
        let mut at = Spot::new((SCREEN_COLUMNS + gap + 1).saturating_sub(width) / 2, menu);
        for (nth, entry) in (0..).zip(&entries) {
            if nth == self.at {
                self.column = at.column;
            }
            at = print(window, at, name(entry));
            at.column += gap;
        }
    }

    pub fn draw(&self, frame: &mut Frame, top: u8, ticks: u16) {
        cursor(&mut frame.sprites, Spot::new(self.column, top + MENU_ROW), ticks);
    }
}
