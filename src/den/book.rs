//! The book of items, opened from Records.

use super::{
    items::{ITEMS, ItemId},
    pack::Progress,
    view::icons,
};
use crate::ui::icons;
use crate::{
    art::den as art,
    mode::{Mode, Outcome, Setup},
    save::Saves,
    sound::Effect,
    ui::{Keys, panel},
};
use rimekit::{
    audio::Cues,
    clock::Behind,
    gfx::{Frame, Point, SCREEN_ROWS, Spot, text},
    input::{Buttons, Input},
};

const COLUMNS: u8 = 11;
const NAME_ROW: u8 = 21;

#[derive(Debug, Hash)]
pub struct Book {
    progress: Progress,
    /// The item under the cursor, and how many have been laid out.
    at: u8,
    laid: u8,
    keys: Keys,
    ticks: u16,
    stale: bool,
}

const fn spot(index: u8) -> Spot {
    Spot::new(4 + index % COLUMNS * 3, 3 + index / COLUMNS * 3)
}

impl Book {
    pub fn start(_: &Setup, saves: &Saves) -> Self {
        Self {
            progress: Progress::read(saves),
            at: 0,
            laid: 0,
            keys: Keys::default(),
            ticks: 0,
            stale: true,
        }
    }

    fn write_entry(&self, frame: &mut Frame) {
        let (id, window) = (ItemId(self.at), &mut frame.window);
        let item = id.item();
        let lines = match self.progress.book.has(id) {
            true => [item.name, item.says],
            false if item.wins > self.progress.wins => ["LOCKED", "WIN IN THE DEN TO UNLOCK IT"],
            false => ["?", "NOT FOUND YET"],
        };
        panel::body(window, NAME_ROW..NAME_ROW + 3);
        for (row, line) in [NAME_ROW, NAME_ROW + 2].into_iter().zip(lines) {
            panel::print(window, panel::centred(row, line.as_bytes()), line);
        }
    }
}

impl Mode for Book {
    fn load(&mut self, frame: &mut Frame, _: &mut Cues) -> bool {
        if self.laid == 0 {
            let window = &mut frame.window;
            panel::top(window, 0);
            panel::body(window, 1..SCREEN_ROWS - 1);
            panel::footer(window, icons!("Ⓑ BACK").as_bytes());
            panel::rule(window, NAME_ROW - 1);
            panel::print(window, Spot::new(2, 1), "BOOK OF ITEMS");
            let found = text::decimal::<2>(self.progress.book.iter().count() as u16, b' ');
            let mut at = Spot::new(30, 1);
            for part in [&found[..], b" OF ", &text::decimal::<2>(ITEMS.len() as u16, b' ')] {
                at = panel::print(window, at, part);
            }
        }
        // A row at a time, since a frame queues only so many loads.
        for id in ItemId::all().skip(self.laid.into()).take(COLUMNS.into()) {
            if self.progress.book.has(id) {
                icons::show(id, art::BEAST_SPACE.home, id.0.into(), spot(id.0), frame);
            } else {
                panel::print(
                    &mut frame.window,
                    Spot { row: spot(id.0).row + 1, ..spot(id.0) },
                    "?",
                );
            }
            self.laid += 1;
        }
        usize::from(self.laid) == ITEMS.len()
    }

    fn tick(&mut self, input: &Input, cues: &mut Cues) -> Option<Outcome> {
        self.ticks = self.ticks.wrapping_add(1);
        self.keys.advance(input);
        let count = ITEMS.len() as u8;
        self.stale |= self.keys.turn(&mut self.at, count, [Buttons::LEFT, Buttons::RIGHT], cues);
        let (mut row, column) = (self.at / COLUMNS, self.at % COLUMNS);
        let rows = (count - column).div_ceil(COLUMNS);
        self.stale |= self.keys.turn(&mut row, rows, [Buttons::UP, Buttons::DOWN], cues);
        self.at = row * COLUMNS + column;
        self.keys.goes_back().then(|| {
            cues.play(Effect::MenuBack);
            Outcome::Won
        })
    }

    fn draw(&mut self, frame: &mut Frame, _: Behind) {
        frame.scroll(Point::default(), Point::default());
        frame.display_mut().window_rows = SCREEN_ROWS;
        panel::cursor(
            &mut frame.sprites,
            Spot { row: spot(self.at).row + 1, ..spot(self.at) },
            self.ticks,
        );
        if core::mem::take(&mut self.stale) {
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
