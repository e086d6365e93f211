//! The camp: the pack's home, where all that the modes have earned is shown and spent.
//!
//! It reads what the modes keep and report. They know nothing of it.

mod credit;
mod heart;
mod herald;
mod keypad;
mod larder;
mod ledger;
mod list;
mod news;
mod outlook;
mod pack;
pub mod password;
mod portrait;
mod rows;
mod scene;
mod speech;
pub mod stations;
pub mod tables;
#[cfg(test)]
mod tests;

pub use credit::{bounty, set_out, settle};
pub use herald::Herald;
pub use ledger::{Bits, Ledger, Standing};
pub use news::News;
pub use outlook::Outlook;

use crate::{
    art::camp as art,
    save::Saves,
    sound::Tune,
    ui::{Keys, Text, panel, thaw},
};
use keypad::Keypad;
use list::List;
use rimekit::{
    audio::Cues,
    gfx::{Font, Frame, Level, PaletteLine, Plane, Point, SCREEN_ROWS, Spot},
    input::Buttons,
};
pub use rows::Subject;
use scene::Scene;
use speech::Speech;
use stations::Station;

/// The backdrop is looked at from this far down, so that its woods stand behind the camp.
const BACKDROP_TOP: i16 = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CampPage {
    Scene,
    List(Subject),
    Password,
}

/// Where the player goes from a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Destination {
    Page(CampPage),
    Title,
    BookOfItems,
    Finale,
}

#[derive(Debug, Hash)]
enum Page {
    Scene,
    List(List),
    Password(Keypad),
}

#[derive(Debug, Hash)]
pub struct Camp {
    standing: Standing,
    /// It keeps the wolf's place while another page is open.
    scene: Scene,
    page: Page,
    has_backdrop: bool,
    ticks: u16,
}

impl Camp {
    /// With the wolf at a station.
    #[inline(never)]
    pub fn new(at: Station, saves: &mut Saves) -> Self {
        let (standing, _) = settle(saves);
        let scene = Scene::new(at, &standing, Speech::after(&saves.reported));
        Self { standing, scene, page: Page::Scene, has_backdrop: false, ticks: 0 }
    }

    #[inline(never)]
    pub fn turn_to(&mut self, page: CampPage) {
        self.page = match page {
            CampPage::Scene => Page::Scene,
            CampPage::List(subject) => Page::List(List::new(subject, &self.standing)),
            CampPage::Password => Page::Password(Keypad::new(&self.standing)),
        };
    }

    /// Queues the page, behind a dark picture.
    #[inline(never)]
    pub fn load(&mut self, frame: &mut Frame, cues: &mut Cues) {
        if !core::mem::replace(&mut self.has_backdrop, true) {
            frame.load_tiles(&art::TILES);
            frame.load_tiles(&art::GOLD_FONT.tiles);
            frame.load_picture(&art::BACKDROP, Plane::Back, Spot::default());
        }
        cues.music(Tune::Camp);
        let is_scene = matches!(self.page, Page::Scene);
        colour(frame, &self.standing, if is_scene { Level::NONE } else { thaw::VEILED });
        let display = frame.display_mut();
        display.window_at_bottom = is_scene;
        display.window_rows = if is_scene { scene::PANEL_ROWS } else { SCREEN_ROWS };
        if is_scene {
            self.scene.load(frame, &self.standing);
        }
    }

    /// `held` is what either pad holds.
    #[inline(never)]
    pub fn tick(
        &mut self,
        keys: Keys,
        held: Buttons,
        saves: &mut Saves,
        cues: &mut Cues,
    ) -> Option<Destination> {
        self.ticks = self.ticks.wrapping_add(1);
        let standing = &mut self.standing;
        let ledger = standing.ledger;
        let back = Destination::Page(CampPage::Scene);
        let destination = match &mut self.page {
            Page::Scene => self.scene.tick(keys, held, standing, cues),
            Page::List(list) => list.tick(keys, standing, cues).then_some(back),
            Page::Password(keypad) => keypad.tick(keys, standing, saves, cues).then_some(back),
        };
        if standing.ledger != ledger {
            standing.write(saves);
        }
        destination
    }

    #[inline(never)]
    pub fn draw(&mut self, frame: &mut Frame) {
        match &mut self.page {
            Page::Scene => return self.scene.draw(frame, &self.standing, self.ticks),
            Page::List(list) => list.draw(frame, &self.standing, self.ticks),
            Page::Password(keypad) => keypad.draw(frame, self.ticks),
        }
        frame.scroll(Point::default(), Point::default());
    }

    /// For bots to read, as are the next two.
    pub const fn standing(&self) -> &Standing {
        &self.standing
    }

    /// Where the wolf is, unless a page or a reward is on show.
    pub fn wolf_x(&self) -> Option<i16> {
        matches!(self.page, Page::Scene).then(|| self.scene.wolf_x(&self.standing)).flatten()
    }

    /// The row under a list's cursor.
    pub const fn row(&self) -> Option<u8> {
        if let Page::List(list) = &self.page { Some(list.at) } else { None }
    }
}

/// The colours of the season. A shard thaws the camp once it has been seen to arrive.
#[inline(never)]
fn colour(frame: &mut Frame, standing: &Standing, veil: Level) {
    let shards = standing.ledger.seen.shards();
    thaw::colour_backdrop(&mut frame.palettes, shards, veil);
    *frame.palettes.line(PaletteLine::One) = thaw::season(art::SEASONS.each_ref(), shards);
}

/// The panel of three lines that every page has.
#[inline(never)]
fn caption(frame: &mut Frame, [first, second, third]: &[Text; 3]) {
    panel::tall_footer(&mut frame.window, &[first.as_ref(), second.as_ref(), third.as_ref()]);
}

fn font(is_chosen: bool) -> &'static Font {
    if is_chosen { &art::GOLD_FONT } else { &crate::art::common::FONT }
}
