//! The pages that ask about a save: whether to continue a game, and what to do with another mod's.

use super::{PageName, font};
use crate::{
    art::common::FONT,
    dice::Seed,
    mode::Game,
    save::Saves,
    shell::Next,
    sound::Effect,
    ui::{
        Keys, Text, headline,
        keys::UP_DOWN,
        panel::{centred, cursor, footer, write},
    },
};
use rimekit::{
    audio::Cues,
    gfx::{Cell, Frame, SCREEN_COLUMNS, Spot, SpriteList},
};

const TEXT_ROW: u8 = 9;
const ANSWERS_AT: Spot = Spot::new(11, 15);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Question {
    /// This game has one saved. A new one would be on this seed, or a fresh one.
    Continue(&'static Game, Option<Seed>),
    /// The cartridge has a save that may be another mod's.
    ForeignSave,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Answer {
    Continue(&'static Game),
    NewGame(&'static Game, Option<Seed>),
    Leave,
    Use,
    Erase,
    /// Takes back an answer that would lose progress.
    Keep,
}

impl Answer {
    /// Its name, and what it does.
    const fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Continue(_) => ("CONTINUE", "Go on where you left off."),
            Self::NewGame(..) => ("NEW GAME", "Give up the saved game."),
            Self::Leave => ("PLAY WITHOUT SAVING", "Leave the save as it is."),
            Self::Use => ("USE IT", "This mod goes on with that save."),
            Self::Erase => ("ERASE IT", "This mod saves in its place."),
            Self::Keep => ("KEEP IT", "Go back."),
        }
    }

    const fn loses_progress(self) -> bool {
        matches!(self, Self::NewGame(..) | Self::Erase)
    }
}

#[derive(Debug, Hash)]
pub struct QuestionPage {
    pub question: Question,
    at: u8,
    /// The place of the answer that is being asked about again.
    doubted: Option<u8>,
}

impl QuestionPage {
    pub const fn new(question: Question) -> Self {
        Self { question, at: 0, doubted: None }
    }

    /// The first answer never loses progress.
    #[inline(never)]
    fn answers(&self) -> heapless::Vec<Answer, 3, u8> {
        let all: heapless::Vec<_, 3, u8> = match self.question {
            Question::Continue(game, seed) => {
                [Answer::Continue(game), Answer::NewGame(game, seed)].into()
            }
            Question::ForeignSave => [Answer::Use, Answer::Leave, Answer::Erase].into(),
        };
        match self.doubted {
            Some(doubted) => [Answer::Keep, all[usize::from(doubted)]].into(),
            None => all,
        }
    }

    /// Puts the cursor on the answer that is likeliest to be right.
    pub fn open(&mut self, saves: &Saves) {
        self.at = (self.question == Question::ForeignSave && !saves.owner().is_empty()).into();
    }

    pub fn tick(&mut self, keys: Keys, saves: &mut Saves, cues: &mut Cues) -> Option<Next> {
        let answers = self.answers();
        keys.turn(&mut self.at, answers.len() as u8, UP_DOWN, cues);
        let answer = match (keys.goes_back(), self.doubted, self.question) {
            (false, ..) => *answers.get(usize::from(self.at)).filter(|_| keys.chooses())?,
            (true, Some(_), _) => Answer::Keep,
            (true, None, Question::ForeignSave) => Answer::Leave,
            (true, None, Question::Continue(..)) => return Some(Next::Page(PageName::Menu)),
        };
        if answer.loses_progress() && self.doubted.is_none() {
            cues.play(Effect::Refuse);
            (self.doubted, self.at) = (Some(self.at), 0);
            return None;
        }
        match answer {
            Answer::Continue(game) => return Some(Next::Continue(game)),
            Answer::NewGame(game, seed) => return Some(Next::Replace(game, seed)),
            Answer::Keep => {
                cues.play(Effect::MenuBack);
                (self.doubted, self.at) = (None, 0);
                self.open(saves);
                return None;
            }
            Answer::Leave => saves.erase(),
            Answer::Use => saves.claim(),
            Answer::Erase => {
                saves.erase();
                saves.claim();
            }
        }
        Some(Next::Page(PageName::Menu))
    }

    const fn heading(&self) -> &'static str {
        match self.question {
            Question::Continue(game, _) => game.name,
            Question::ForeignSave => "OLD SAVE",
        }
    }

    pub fn paint(&self, frame: &mut Frame, saves: &Saves) {
        headline::load(frame, self.heading());
        let [mut first, second] = match self.question {
            Question::Continue(game, _) => {
                ["You have a game in progress.".into(), (game.saved)(saves).unwrap_or_default()]
            }
            Question::ForeignSave if saves.owner().is_empty() => {
                ["The cartridge has a save from", "a mod of version 0.1.0"].map(Text::from)
            }
            Question::ForeignSave => {
                ["The cartridge has a save from".into(), Text::default().then(saves.owner())]
            }
        };
        if self.doubted.is_some() {
            first = match self.question {
                Question::Continue(..) => "This game will be lost for good:".into(),
                Question::ForeignSave => "It erases for good the save from".into(),
            };
        }
        let window = &mut frame.window;
        window.fill(Spot::new(0, TEXT_ROW), SCREEN_COLUMNS, 11, Cell::BLANK);
        for (row, line) in [(TEXT_ROW, first), (TEXT_ROW + 2, second)] {
            write(window, centred(row, line.as_ref()), &FONT, line.as_ref());
        }
        for (nth, answer) in (0..).zip(self.answers()) {
            let (name, effect) = answer.words();
            write(window, place(nth), font(nth == self.at), name.as_bytes());
            if nth == self.at {
                footer(window, effect.as_bytes());
            }
        }
    }

    pub fn draw(&self, sprites: &mut SpriteList, ticks: u16) {
        headline::draw(sprites, self.heading(), 36, ticks);
        cursor(sprites, place(self.at), ticks);
    }
}

const fn place(nth: u8) -> Spot {
    Spot { row: ANSWERS_AT.row + 2 * nth, ..ANSWERS_AT }
}
