//! The title, whose night scene lies behind the menu, the records and the options.

mod menu;
mod night;
mod options;
mod question;
mod records;
mod tale;

use super::Next;
use crate::{
    art::{common::FONT, title::GOLD_FONT},
    camp::{self, Outlook},
    dice::Seed,
    mode::Game,
    save::Saves,
    sound::Tune,
    ui::{Keys, thaw::VEILED},
};
use menu::Menu;
use night::Night;
use options::OptionsPage;
pub use question::Question;
use question::QuestionPage;
use records::RecordsPage;
use rimekit::{
    audio::Cues,
    gfx::{Font, Frame, Level, SCREEN_ROWS},
};
use tale::Tale;

/// The font of a line, by whether the cursor is on it.
fn font(chosen: bool) -> &'static Font {
    if chosen { &GOLD_FONT } else { &FONT }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PageName {
    Menu,
    /// With its tab, from 0.
    Records(u8),
    Options,
    Question(Question),
    /// What the title tells when it is left alone, from 0.
    Tale(u8),
}

/// Starts a game on a seed or a fresh one, unless there is a saved game to ask about first.
fn begin(game: &'static Game, seed: Option<Seed>, saves: &Saves) -> Next {
    match (game.saved)(saves) {
        Some(_) => Next::Page(PageName::Question(Question::Continue(game, seed))),
        None => Next::Play(game, seed),
    }
}

#[derive(Debug, Hash)]
enum Page {
    Menu,
    Records(RecordsPage),
    Options(OptionsPage),
    Question(QuestionPage),
    Tale(Tale),
}

#[derive(Debug, Hash)]
pub struct Title {
    night: Night,
    /// It keeps its cursor and its seed while another page is open.
    menu: Menu,
    page: Page,
    outlook: Outlook,
    /// Whether the page's text has to be written again.
    stale: bool,
}

impl Title {
    pub(super) fn new(page: PageName, chosen_seed: Option<Seed>) -> Self {
        let (night, menu) = (Night::new(), Menu::new(page, chosen_seed));
        let mut title =
            Self { night, menu, page: Page::Menu, outlook: Outlook::default(), stale: false };
        title.turn_to(page);
        title
    }

    pub(super) fn turn_to(&mut self, page: PageName) {
        self.page = match page {
            PageName::Menu => Page::Menu,
            PageName::Records(tab) => Page::Records(RecordsPage::new(tab)),
            PageName::Question(question) => Page::Question(QuestionPage::new(question)),
            PageName::Tale(nth) => Page::Tale(Tale::new(nth)),
            PageName::Options => Page::Options(OptionsPage::default()),
        };
    }

    pub const fn page(&self) -> PageName {
        match &self.page {
            Page::Menu => PageName::Menu,
            Page::Records(page) => PageName::Records(page.tab),
            Page::Question(page) => PageName::Question(page.question),
            Page::Options(_) => PageName::Options,
            Page::Tale(tale) => PageName::Tale(tale.nth),
        }
    }

    /// The page that follows a demo or a book which this one has opened.
    pub(super) const fn sequel(&self) -> PageName {
        if let Page::Tale(tale) = &self.page { tale.sequel() } else { self.page() }
    }

    /// The seed that the player entered, if any.
    pub const fn chosen_seed(&self) -> Option<Seed> {
        self.menu.chosen_seed()
    }

    /// Paints the page, behind a dark picture, and loads the scene unless it is there.
    #[inline(never)]
    pub(super) fn load(&mut self, frame: &mut Frame, saves: &mut Saves, cues: &mut Cues) {
        let is_menu = matches!(self.page, Page::Menu);
        // The menu may follow a game, ERASE SAVES or an answer about a mod's save.
        if is_menu || !self.night.is_loaded() {
            self.outlook = Outlook::of(&camp::settle(saves).0);
        }
        if !matches!(&self.page, Page::Tale(tale) if tale.load_picture(frame)) {
            self.night.load(frame, &self.outlook, if is_menu { Level::NONE } else { VEILED });
        }
        frame.display_mut().window_rows = SCREEN_ROWS;
        if is_menu {
            Night::paint_foreground(&mut frame.window);
        }
        if let Page::Question(page) = &mut self.page {
            page.open(saves);
        }
        self.paint(frame, saves);
        cues.music(Tune::Title);
    }

    fn paint(&mut self, frame: &mut Frame, saves: &Saves) {
        self.stale = false;
        match &mut self.page {
            Page::Menu => self.menu.paint(&mut frame.window, saves, &self.outlook),
            Page::Tale(tale) => tale.paint(frame),
            Page::Question(page) => page.paint(frame, saves),
            Page::Records(page) => page.paint(frame, saves),
            Page::Options(page) => page.paint(frame, saves),
        }
    }

    #[inline(never)]
    pub(super) fn tick(&mut self, keys: Keys, saves: &mut Saves, cues: &mut Cues) -> Option<Next> {
        self.night.tick(matches!(self.page, Page::Menu), cues);
        self.stale |= !keys.pressed.is_empty();
        match &mut self.page {
            Page::Menu => self.menu.tick(keys, saves, cues),
            Page::Tale(tale) => tale.tick(keys),
            Page::Question(page) => page.tick(keys, saves, cues),
            Page::Records(page) => page.tick(keys, saves, cues),
            Page::Options(page) => page.tick(keys, saves, cues),
        }
    }

    #[inline(never)]
    pub(super) fn draw(&mut self, frame: &mut Frame, saves: &Saves) {
        if !self.night.is_loaded() {
            return frame.scroll(Default::default(), Default::default());
        }
        self.night.draw_sky(frame);
        if self.stale {
            self.paint(frame, saves);
        }
        let ticks = self.night.ticks();
        match &self.page {
            Page::Menu => self.menu.draw(&mut frame.sprites, saves, &self.outlook, ticks),
            Page::Tale(tale) => tale.draw(&mut frame.sprites, ticks),
            Page::Records(page) => page.draw(&mut frame.sprites, saves, ticks),
            Page::Question(page) => page.draw(&mut frame.sprites, ticks),
            Page::Options(page) => page.draw(&mut frame.sprites, ticks),
        }
        self.night.draw_weather(&mut frame.sprites, self.outlook.shards);
        if matches!(self.page, Page::Menu) {
            self.night.draw_foreground(frame);
        }
    }
}
