//! The title, whose night scene lies behind the menu, the records and the options.

mod menu;
mod night;
mod options;
mod records;

use super::Next;
use crate::{
    art::{common::FONT, title::GOLD_FONT},
    dice::Seed,
    save::{Saves, Table},
    sound::Tune,
    ui::Keys,
};
use menu::Menu;
use night::Night;
use options::OptionsPage;
use records::RecordsPage;
use rimekit::{
    audio::Cues,
    gfx::{Font, Frame, Level, SCREEN_ROWS},
};

const VEIL: Level = Level::eighths(6);

/// The font of a line, by whether the cursor is on it.
fn font(chosen: bool) -> &'static Font {
    if chosen { &GOLD_FONT } else { &FONT }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PageName {
    Menu,
    Records(Table),
    Options,
}

#[derive(Debug, Hash)]
enum Page {
    Menu,
    Records(RecordsPage),
    Options(OptionsPage),
}

#[derive(Debug, Hash)]
pub struct Title {
    night: Night,
    /// It keeps its cursor and its seed while another page is open.
    menu: Menu,
    page: Page,
    /// Whether the page's text is behind its state.
    stale: bool,
}

impl Title {
    pub(crate) fn new(page: PageName, chosen_seed: Option<Seed>) -> Self {
        let (night, menu) = (Night::new(), Menu::new(page, chosen_seed));
        let mut title = Self { night, menu, page: Page::Menu, stale: false };
        title.turn_to(page);
        title
    }

    pub(crate) fn turn_to(&mut self, page: PageName) {
        self.page = match page {
            PageName::Menu => Page::Menu,
            PageName::Records(table) => Page::Records(RecordsPage::new(table)),
            PageName::Options => Page::Options(OptionsPage::default()),
        };
    }

    pub const fn page(&self) -> PageName {
        match &self.page {
            Page::Menu => PageName::Menu,
            Page::Records(page) => PageName::Records(page.table()),
            Page::Options(_) => PageName::Options,
        }
    }

    /// The seed that the player entered, if any.
    pub const fn chosen_seed(&self) -> Option<Seed> {
        self.menu.chosen_seed()
    }

    /// Paints the page, behind a dark picture, and loads the scene unless it is there.
    #[inline(never)]
    pub(crate) fn load(&mut self, frame: &mut Frame, saves: &Saves, cues: &mut Cues) {
        let is_menu = matches!(self.page, Page::Menu);
        self.night.load(frame, if is_menu { Level::NONE } else { VEIL });
        frame.display_mut().window_rows = SCREEN_ROWS;
        if is_menu {
            Night::paint_foreground(&mut frame.window);
        }
        self.paint(frame, saves);
        cues.music(Tune::Title);
    }

    fn paint(&mut self, frame: &mut Frame, saves: &Saves) {
        self.stale = false;
        match &self.page {
            Page::Menu => self.menu.paint(&mut frame.window),
            Page::Records(page) => page.paint(frame, saves),
            Page::Options(page) => page.paint(frame, saves),
        }
    }

    #[inline(never)]
    pub(crate) fn tick(&mut self, keys: Keys, saves: &mut Saves, cues: &mut Cues) -> Option<Next> {
        self.night.tick(matches!(self.page, Page::Menu), cues);
        self.stale |= !keys.pressed.is_empty();
        match &mut self.page {
            Page::Menu => self.menu.tick(keys, cues),
            Page::Records(page) => page.tick(keys, saves, cues),
            Page::Options(page) => page.tick(keys, saves, cues),
        }
    }

    #[inline(never)]
    pub(crate) fn draw(&mut self, frame: &mut Frame, saves: &Saves) {
        self.night.draw_sky(frame);
        if self.stale {
            self.paint(frame, saves);
        }
        let ticks = self.night.ticks();
        match &self.page {
            Page::Menu => self.menu.draw(&mut frame.sprites, saves, ticks),
            Page::Records(page) => page.draw(&mut frame.sprites, saves, ticks),
            Page::Options(page) => page.draw(&mut frame.sprites, ticks),
        }
        self.night.draw_snow(&mut frame.sprites);
        if matches!(self.page, Page::Menu) {
            self.night.draw_foreground(frame);
        }
    }
}
