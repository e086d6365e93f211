//! The book of items, opened from Records.

use super::{
    items::{ITEMS, ItemId, ItemSet, Pool, SYNERGIES},
    progress::Progress,
    view::icons as item_icons,
};
use crate::{
    art::den as art,
    mode::{Mode, Outcome, Setup},
    save::Saves,
    sound::Effect,
    ui::{Keys, Text, icons, panel},
};
use rimekit::{
    audio::Cues,
    clock::Behind,
    gfx::{Frame, Point, SCREEN_ROWS, Spot},
    input::{Buttons, Input},
};

const COLUMNS: u8 = 11;
const ROWS: u8 = 5;
const ON_A_PAGE: u8 = COLUMNS * ROWS;
const COUNT: u8 = ITEMS.len() as u8;
const NAME_ROW: u8 = 19;
/// Ticks for which each of an item's synergies is shown.
const READING_TIME: u16 = 128;

#[derive(Debug, Hash)]
pub struct Book {
    progress: Progress,
    withheld: ItemSet,
    /// The item under the cursor.
    at: u8,
    /// The page on show, and how many of its rows have been laid out.
    page: u8,
    laid: u8,
    keys: Keys,
    /// Since the cursor last moved.
    ticks: u16,
    stale: bool,
}

/// The lower left cell of an item's icon.
const fn spot(index: u8) -> Spot {
    Spot::new(4 + index % COLUMNS * 3, 4 + index % ON_A_PAGE / COLUMNS * 3)
}

const fn where_found(pool: Pool) -> &'static str {
    match pool {
        Pool::Treasure => "Look in treasure rooms",
        Pool::Shop => "Look in shops",
        Pool::Boss => "A boss may leave it",
        Pool::Dark => "Look in cursed and secret rooms",
        Pool::Skirmish => "Win a Skirmish in the Den",
    }
}

impl Book {
    pub fn start(setup: &Setup, saves: &Saves) -> Self {
        let progress = Progress::read(saves);
        Self {
            progress,
            withheld: ItemSet(setup.outfit.withheld),
            at: 0,
            page: 0,
            laid: 0,
            keys: Keys::default(),
            ticks: 0,
            stale: true,
        }
    }

    /// An item's synergies, by turns. A partner is named once it has been found.
    fn pairing(&self, id: ItemId) -> Option<Text> {
        let synergies = SYNERGIES.iter().filter(|synergy| synergy.takes(id));
        let synergy = synergies.cycle().nth((self.ticks / READING_TIME).into())?;
        let partner = self.progress.book.iter().find(|&other| other != id && synergy.takes(other));
        Some(match partner {
            Some(other) => {
                Text::from("With ").then(other.item().name).then(": ").then(synergy.name)
            }
            None => Text::from("Pairs with an item not yet found"),
        })
    }

    #[inline(never)]
    fn write_entry(&self, frame: &mut Frame) {
        let (id, none) = (ItemId(self.at), Text::default());
        let item = id.item();
        let lines = if self.progress.book.has(id) {
            [item.name.into(), item.says.into(), self.pairing(id).unwrap_or(none)]
        } else if self.withheld.has(id) {
            ["Locked".into(), "Buy it at the camp's larder".into(), none]
        } else if item.wins > self.progress.wins {
            let wins = (item.wins - self.progress.wins).into();
            ["Locked".into(), Text::from("Wins in the Den to go: ").number(wins), none]
        } else {
            ["Not found yet".into(), where_found(item.pool).into(), none]
        };
        panel::body(&mut frame.window, NAME_ROW..NAME_ROW + 5);
        panel::lines(frame, NAME_ROW, &lines);
    }

    /// Lays out the page's next row: one a frame, since a frame queues only so many loads.
    #[inline(never)]
    fn lay_row(&mut self, frame: &mut Frame) {
        let first = self.page * ON_A_PAGE + self.laid * COLUMNS;
        if self.laid == 0 {
            let title = Text::from("Book of items ").number(u16::from(self.page) + 1).then("/");
            let pages = COUNT.div_ceil(ON_A_PAGE).into();
            panel::print(&mut frame.window, Spot::new(2, 1), title.number(pages));
        }
        let row = spot(first).row;
        panel::body(&mut frame.window, row - 1..row + 1);
        for id in (first..COUNT).take(COLUMNS.into()).map(ItemId) {
            if self.progress.book.has(id) {
                let (slot, at) = (id.0 % ON_A_PAGE, Spot { row: row - 1, ..spot(id.0) });
                item_icons::show(&[(id, at)], art::BEAST_SPACE.home, slot.into(), frame);
            } else {
                panel::print(&mut frame.window, spot(id.0), "?");
            }
        }
        self.laid += 1;
    }
}

impl Mode for Book {
    fn load(&mut self, frame: &mut Frame, _: &mut Cues) -> bool {
        if self.laid == 0 {
            let window = &mut frame.window;
            panel::top(window, 0);
            panel::body(window, 1..SCREEN_ROWS - 1);
            panel::footer(window, icons!("✚ Browse     Ⓑ Back").as_bytes());
            panel::rule(window, NAME_ROW - 1);
            let found = Text::default().number(self.progress.book.iter().count() as u16);
            let found = found.then(" of ").number(COUNT.into());
            panel::print(window, Spot::new(38 - found.as_ref().len() as u8, 1), found);
        }
        self.lay_row(frame);
        self.laid == ROWS
    }

    fn tick(&mut self, input: &Input, cues: &mut Cues) -> Option<Outcome> {
        self.keys.advance(input);
        let before = self.at;
        self.keys.turn(&mut self.at, COUNT, [Buttons::LEFT, Buttons::RIGHT], cues);
        let (mut row, column) = (self.at / COLUMNS, self.at % COLUMNS);
        let rows = (COUNT - column).div_ceil(COLUMNS);
        self.keys.turn(&mut row, rows, [Buttons::UP, Buttons::DOWN], cues);
        self.at = row * COLUMNS + column;
        self.ticks = if self.at == before { (self.ticks + 1) % (60 * READING_TIME) } else { 0 };
        self.stale |= self.ticks.is_multiple_of(READING_TIME);
        if self.at / ON_A_PAGE != self.page {
            (self.page, self.laid) = (self.at / ON_A_PAGE, 0);
        }
        self.keys.goes_back().then(|| {
            cues.play(Effect::MenuBack);
            Outcome::Won
        })
    }

    fn draw(&mut self, frame: &mut Frame, _: Behind) {
        frame.scroll(Point::default(), Point::default());
        frame.display_mut().window_rows = SCREEN_ROWS;
        panel::cursor(&mut frame.sprites, spot(self.at), self.ticks);
        if self.laid < ROWS {
            self.lay_row(frame);
        } else if core::mem::take(&mut self.stale) {
            self.write_entry(frame);
        }
    }

    fn describe(&self, _: &mut Frame, row: u8) -> u8 {
        row
    }

    fn score(&self) -> u16 {
        0
    }
}
